//! Fits many keys into a picture. A bin of neighbouring keys shows its largest weight, so that a
//! peak survives. A mean would wash it out, and a sum would stripe bins of unequal size.

use std::borrow::Cow;
use std::ops::Range;

use super::Sequence;

/// A weight in a picture, or `None` where the key is masked.
pub type Cell = Option<f32>;

/// One of `count` nearly equal runs of the indices below `n`. `count` is at most `n`.
pub fn bin(index: usize, count: usize, n: usize) -> Range<usize> {
    index * n / count..(index + 1) * n / count
}

/// Bins a matrix with rows of `columns` cells down to at most `most` columns and rows. Returns the
/// cells, and how many columns they have.
pub fn shrink(cells: &[Cell], columns: usize, most: [usize; 2]) -> (Cow<'_, [Cell]>, usize) {
    let rows = cells.len() / columns;
    let [across, down] = [columns.min(most[0]), rows.min(most[1])];
    if [across, down] == [columns, rows] {
        return (cells.into(), columns);
    }
    let mut shrunk: Vec<Cell> = vec![None; across * down];
    for (y, peaks) in shrunk.chunks_mut(across).enumerate() {
        for row in bin(y, down, rows).map(|row| &cells[row * columns..]) {
            for (x, peak) in peaks.iter_mut().enumerate() {
                for &cell in &row[bin(x, across, columns)] {
                    if cell.map(f32::abs) > peak.map(f32::abs) {
                        *peak = cell;
                    }
                }
            }
        }
    }
    (shrunk.into(), across)
}

/// One query's row, as pictures read it: by key, and in the order on show.
#[derive(Clone, Copy)]
pub struct ShownRow<'a> {
    pub keys: &'a Sequence,
    /// In list order.
    pub weights: &'a [f64],
    /// Likewise, or empty if no key can be masked.
    pub masked: &'a [bool],
}

impl ShownRow<'_> {
    /// `None` if the key is masked.
    pub fn weight(&self, key: usize) -> Option<f64> {
        let slot = self.keys.slot_of[key];
        (self.masked.get(slot) != Some(&true)).then(|| self.weights[slot])
    }

    /// The key that stands for one of `count` bins. It is masked only if all in the bin are.
    pub fn heaviest(&self, index: usize, count: usize) -> usize {
        let members = &self.keys.shown_order()[bin(index, count, self.keys.shown_len())];
        let (mut heaviest, mut largest, slot_of) = (members[0], -1.0, &self.keys.slot_of[..]);
        for &key in members {
            let size = self.weights[slot_of[key]].abs();
            if size > largest && self.weight(key).is_some() {
                (heaviest, largest) = (key, size);
            }
        }
        heaviest
    }

    pub fn cells(self, count: usize) -> impl Iterator<Item = Cell> {
        (0..count).map(move |index| self.weight(self.heaviest(index, count)).map(|it| it as f32))
    }
}
