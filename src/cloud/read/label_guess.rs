//! Guesses whether a column with no name holds the labels. Text and arrays go by the same rules.

use super::labels::whole_float;
use super::{Contents, Labels};
use crate::cloud::Up;

/// A column with more different values than this holds names or measurements.
const MAX_PARTS: usize = 50;

/// A column that is being read as labels, until its values show otherwise.
#[derive(Clone, Copy)]
pub struct LabelGuess {
    pub column: usize,
    /// Bare numbers could be anything, so they must be whole, vary, and repeat.
    is_doubtful: bool,
}

impl LabelGuess {
    pub fn text_column(column: usize) -> Self {
        Self { column, is_doubtful: false }
    }

    /// Whether the labels so far could be labels. Only the newest name is checked, since no more are
    /// added once this is false.
    pub fn is_plausible(self, labels: &Labels) -> bool {
        let is_whole = |name: &String| {
            name.is_empty()
                || name.parse::<i64>().is_ok()
                || whole_float(name).is_some_and(|number| number.abs() < 1e15)
        };
        labels.names.len() <= MAX_PARTS
            && (!self.is_doubtful || labels.names.last().is_none_or(is_whole))
    }

    /// Whether the column holds labels, once all of it has been read.
    pub fn is_confirmed(self, labels: &Labels) -> bool {
        let varies_and_repeats = (2..=labels.of_point.len() / 2).contains(&labels.names.len());
        self.is_plausible(labels) && (!self.is_doubtful || varies_and_repeats)
    }
}

/// Returns the last `column` if it may be the labels, and records the guess in `contents`.
/// `after_z` has, for each of the first rows, the numbers that follow z.
pub fn try_last_column(
    after_z: &[Vec<f64>],
    column: usize,
    contents: &mut Contents,
) -> Option<usize> {
    let in_most_rows = |test: fn(&[f64]) -> bool| {
        2 * after_z.iter().filter(|row| test(row)).count() > after_z.len()
    };
    if !in_most_rows(ends_in_whole_number) || in_most_rows(ends_in_colour) {
        return None;
    }
    let is_shapenet = in_most_rows(is_normal_and_part);
    contents.label_guess = Some(LabelGuess { column, is_doubtful: !is_shapenet });
    contents.usual_up = is_shapenet.then_some(Up::Y);
    Some(column)
}

fn ends_in_whole_number(row: &[f64]) -> bool {
    row.last().is_some_and(|last| last.fract() == 0.0)
}

fn ends_in_colour(row: &[f64]) -> bool {
    match *row {
        [r, g, _] | [_, _, _, r, g, _] => r.fract() == 0.0 && g.fract() == 0.0,
        // Intensity and colour, as in PTS, unless it is colour and a part.
        [_, r, g, last] => {
            r.fract() == 0.0 && g.fract() == 0.0 && r.max(g) > 1.0 && last >= MAX_PARTS as f64
        }
        _ => false,
    }
}

/// ShapeNet-Part has a unit normal, and then the part.
fn is_normal_and_part(row: &[f64]) -> bool {
    matches!(*row, [x, y, z, _] if (x * x + y * y + z * z - 1.0).abs() < 0.01)
}
