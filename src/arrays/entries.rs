//! Whether the numbers are ones that attention can be computed from.

use super::shapes::{first_row, row_count};
use super::{Array, Arrays, Key, Sizes};
use crate::pace::Pace;
use crate::text::{Message, arrays, number};

/// Small enough that no score overflows, and that outputs fit `f32`.
const LARGEST: f64 = 1e15;
/// Half precision rounds a row's sum by up to this much.
const SUM_TOLERANCE: f64 = 5e-3;

pub async fn check(arrays: &mut Arrays, pace: &Pace) -> Result<(), Message> {
    for (key, array) in arrays.given.iter().filter(|(key, _)| !key.is_text()) {
        check_numbers(key, array, pace).await?;
    }
    check_rows(arrays, pace).await
}

async fn check_numbers(key: Key, array: &Array, pace: &Pace) -> Result<(), Message> {
    let (rows, mut row) = (array.len() / array.columns(), Vec::new());
    let allowed = if key == Key::Weights { 0.0..=LARGEST } else { -LARGEST..=LARGEST };
    let is_bad =
        |x: &f64| if key == Key::Mask { *x != 0.0 && *x != 1.0 } else { !allowed.contains(x) };
    for index in 0..rows {
        row.clear();
        array.read_row(index, &mut row);
        if let Some(column) = row.iter().position(is_bad) {
            let place = key.word().to_string() + &array.index_text(index * row.len() + column, 0);
            let entry = row[column];
            let text = if entry.is_nan() { "NaN".into() } else { number::significant(entry) };
            return Err(match key {
                Key::Mask => arrays::bad_mask(place, text),
                _ if !entry.is_finite() => arrays::not_finite(place, text),
                _ if entry.abs() > LARGEST => arrays::huge(place, text),
                _ => arrays::negative(place, text),
            });
        }
        pace.reached(index, rows);
        pace.work(row.len()).await;
    }
    Ok(())
}

/// Every query must have a key to consult. Weights should sum to 1 over those.
async fn check_rows(arrays: &mut Arrays, pace: &Pace) -> Result<(), Message> {
    let Sizes { layers, heads, queries, .. } = arrays.sizes;
    let (mask, weights) = (arrays.given.get(Key::Mask), arrays.given.get(Key::Weights));
    let present: Vec<(Key, &Array)> = [Key::Mask, Key::Weights]
        .into_iter()
        .zip([mask, weights])
        .filter_map(|it| Some((it.0, it.1?)))
        .collect();
    let Some(&(_, last)) = present.last() else { return Ok(()) };
    let varies = present.iter().any(|(_, array)| array.len() > row_count(array) * array.columns());
    let (mut row, mut product) = (Vec::new(), Vec::new());
    let (mut widest, mut uneven) = ((0, 0), None);
    for head in 0..if varies { layers * heads } else { 1 } {
        for query in 0..queries {
            let index =
                |it: &Array| first_row(it, [head / heads, head % heads]) + query % row_count(it);
            let place = |array: &Array| array.index_text(index(array) * array.columns(), 1);
            product.clear();
            product.resize(last.columns(), 1.0);
            for &(key, array) in &present {
                row.clear();
                array.read_row(index(array), &mut row);
                product.iter_mut().zip(&row).for_each(|(product, x)| *product *= x);
                if product.iter().all(|&x| x == 0.0) {
                    let place = place(array).replace("[]", "");
                    return Err(match key {
                        Key::Mask => arrays::fully_masked(place),
                        _ => arrays::all_zero(place),
                    });
                }
            }
            let (sum, open) = (product.iter().sum::<f64>(), product.iter().filter(|&&x| x > 0.0));
            if weights.is_some() && (sum - 1.0).abs() > SUM_TOLERANCE {
                uneven.get_or_insert_with(|| (place(last), sum, 0usize)).2 += 1;
            }
            if head == 0 {
                widest = std::cmp::max_by_key((open.count(), query), widest, |it| it.0);
            }
            pace.work(2 * product.len()).await;
        }
    }
    arrays.widest_query = widest.1;
    let notice = |(place, sum, count)| arrays::uneven_rows(count, place, number::significant(sum));
    arrays.notices.extend(uneven.map(notice));
    Ok(())
}
