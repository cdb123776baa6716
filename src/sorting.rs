//! Sorting by index. Each use of std's sorts compiles to kilobytes, so most callers share this one.

use std::cmp::Ordering;

/// The indices of `keys`, from the smallest key to the largest. Equal keys keep their order.
pub fn argsort<K: PartialOrd>(keys: impl IntoIterator<Item = K>) -> Vec<usize> {
    let keys: Vec<K> = keys.into_iter().collect();
    sort_indices(keys.len(), &|a, b| keys[a].partial_cmp(&keys[b]).unwrap_or(Ordering::Equal))
}

fn sort_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}
