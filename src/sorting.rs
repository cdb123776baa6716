//! Sorting by index.

use std::cmp::Ordering;

/// The indices of `keys`, from the smallest key to the largest. Equal keys keep their order.
pub fn argsort<K: PartialOrd>(keys: impl IntoIterator<Item = K>) -> Vec<usize> {
    let keys: Vec<K> = keys.into_iter().collect();
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_by(|&a, &b| keys[a].partial_cmp(&keys[b]).unwrap_or(Ordering::Equal));
    order
}
