//! Checks that attention can be computed from the arrays' numbers.

use super::{Key, RawArrays, Sizes};
use crate::pace::Pace;
use crate::text::{Message, arrays, number};

/// Small enough that no score overflows, and that outputs fit `f32`.
const MAX_MAGNITUDE: f64 = 1e15;
/// Half precision rounds a row's sum by up to this much.
const SUM_TOLERANCE: f64 = 5e-3;

/// Refuses the first entry that is out of range for its array.
pub async fn check_entries(raw: &RawArrays, pace: &Pace) -> Result<(), Message> {
    let mut row = Vec::new();
    for (key, array) in raw.iter().filter(|(key, _)| !key.is_text()) {
        let rows = array.len() / array.columns();
        for index in 0..rows {
            row.clear();
            array.read_row(index, &mut row);
            if let Some(column) = row.iter().position(|&entry| !is_allowed(key, entry)) {
                let path = format!("{}{}", key.name(), array.index_text(index, Some(column)));
                return Err(bad_entry(key, path, row[column]));
            }
            pace.reached(index, rows);
            pace.work(row.len()).await;
        }
    }
    Ok(())
}

fn is_allowed(key: Key, entry: f64) -> bool {
    match key {
        Key::Mask => entry == 0.0 || entry == 1.0,
        Key::Weights => (0.0..=MAX_MAGNITUDE).contains(&entry),
        _ => entry.abs() <= MAX_MAGNITUDE,
    }
}

fn bad_entry(key: Key, path: String, entry: f64) -> Message {
    let text = if entry.is_nan() { "NaN".into() } else { number::significant(entry) };
    match key {
        Key::Mask => arrays::bad_mask(path, text),
        _ if !entry.is_finite() => arrays::not_finite(path, text),
        _ if entry.abs() > MAX_MAGNITUDE => arrays::huge(path, text),
        _ => arrays::negative(path, text),
    }
}

/// Refuses a query with no key left to attend to, and adds a notice if rows of weights do not sum
/// to 1. Returns the first query with the most keys, in the first head.
pub async fn check_rows(
    raw: &RawArrays,
    sizes: Sizes,
    notices: &mut Vec<Message>,
    pace: &Pace,
) -> Result<usize, Message> {
    let factors: Vec<_> = [Key::Mask, Key::Weights]
        .into_iter()
        .filter_map(|key| Some((key, raw.get(key)?)))
        .collect();
    if factors.is_empty() {
        return Ok(0);
    }
    let heads_differ = factors.iter().any(|(_, array)| array.layers() * array.heads() > 1);
    let head_count = if heads_differ { sizes.layers * sizes.heads } else { 1 };
    // `product` is the query's row of the mask times its row of the weights.
    let (mut row, mut product) = (Vec::new(), vec![0.0; sizes.keys]);
    let (mut widest_query, mut most_keys) = (0, 0);
    let (mut uneven_rows, mut first_uneven) = (0usize, None);
    for head in (0..head_count).map(|index| [index / sizes.heads, index % sizes.heads]) {
        for query in 0..sizes.queries {
            product.fill(1.0);
            for &(key, array) in &factors {
                let flat_row = array.flat_row(head, query);
                let index = || array.index_text(flat_row, None);
                row.clear();
                array.read_row(flat_row, &mut row);
                product.iter_mut().zip(&row).for_each(|(product, x)| *product *= x);
                let sum: f64 = product.iter().sum();
                match key {
                    Key::Mask if sum == 0.0 => return Err(arrays::fully_masked(index())),
                    Key::Weights if sum == 0.0 => return Err(arrays::all_zero(index())),
                    Key::Weights if (sum - 1.0).abs() > SUM_TOLERANCE => {
                        uneven_rows += 1;
                        first_uneven.get_or_insert_with(|| (index(), sum));
                    }
                    _ => {}
                }
            }
            if head == [0, 0] {
                let keys = product.iter().filter(|&&x| x > 0.0).count();
                if keys > most_keys {
                    (widest_query, most_keys) = (query, keys);
                }
            }
            pace.work(2 * sizes.keys).await;
        }
    }
    if let Some((index, sum)) = first_uneven {
        notices.push(arrays::uneven_rows(uneven_rows, index, number::significant(sum)));
    }
    Ok(widest_query)
}
