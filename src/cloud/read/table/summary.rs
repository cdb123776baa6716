//! Tells a spreadsheet's totals and averages from its points.

use super::records::Cells;
use super::sniff::is_number;
use crate::cloud::Point;

const WORDS: [&str; 22] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "average",
    "avg",
    "mean",
    "summe",
    "gesamt",
    "gesamtergebnis",
    "合計",
    "總計",
    "小計",
    "總和",
    "加總",
    "合计",
    "总计",
    "小计",
    "总和",
    "総計",
    "平均",
    "平均值",
];
/// Among fewer points, one could be the sum of the others by chance.
const FEWEST_SUMMED: usize = 5;

/// Whether numbers follow a word for a total, as in "Total:" and "leg Total".
pub fn is_total_row(cells: &Cells) -> bool {
    let first = cells.iter().find(|cell| !cell.is_empty());
    let word =
        first.and_then(|cell| cell.trim_end_matches([':', '：']).split_whitespace().next_back());
    word.is_some_and(|word| WORDS.iter().any(|it| it.eq_ignore_ascii_case(word)))
        && cells.iter().filter(|cell| is_number(cell)).count() > 1
}

/// Whether the last point is the sum of the others, and lies beyond them all.
pub fn ends_in_sum(points: &[Point]) -> bool {
    let Some((last, others)) = points.split_last() else { return false };
    let (mut sums, mut extents) = ([0.0; 3], [0.0; 3]);
    for point in others {
        for axis in (0..3).filter(|&axis| point[axis].is_finite()) {
            sums[axis] += point[axis];
            extents[axis] = point[axis].abs().max(extents[axis]);
        }
    }
    // A spreadsheet adds its numbers before it rounds them.
    let is_sum = |axis: usize| {
        (last[axis] - sums[axis]).abs() <= 1e-2 * extents[axis] + 1e-4 * sums[axis].abs()
    };
    others.len() >= FEWEST_SUMMED
        && (0..3).all(is_sum)
        && (0..3).any(|axis| last[axis].abs() > 1.5 * extents[axis])
}
