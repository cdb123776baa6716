//! Whether a column with no name holds the parts. Text and arrays go by these same rules.

use super::{Contents, Labels};
use crate::cloud::Up;

/// A column with more different values than this holds names or measurements.
const MAX_PARTS: usize = 50;

#[derive(Clone, Copy)]
pub struct Guess {
    pub column: usize,
    /// Bare numbers could be anything, so they must be whole, vary, and repeat.
    is_doubtful: bool,
}

impl Guess {
    pub fn text(column: usize) -> Self {
        Self { column, is_doubtful: false }
    }

    /// For the labels so far. Once it is false, no more are added, and it stays so.
    pub fn stands(self, labels: Option<&Labels>) -> bool {
        let names = labels.map_or(&[][..], |it| &it.names);
        let is_whole = |name: &String| name.is_empty() || name.parse::<i64>().is_ok();
        names.len() <= MAX_PARTS && (!self.is_doubtful || names.last().is_none_or(is_whole))
    }

    pub fn is_borne_out(self, labels: &Labels) -> bool {
        self.stands(Some(labels))
            && (!self.is_doubtful || (2..=labels.of_point.len() / 2).contains(&labels.names.len()))
    }
}

/// From what follows z in the first rows, of which `column` is the last. Returns it, if it is to
/// be read as the labels.
pub fn last_column(after_z: &[Vec<f64>], column: usize, contents: &mut Contents) -> Option<usize> {
    let most =
        |test: fn(&[f64]) -> bool| 2 * after_z.iter().filter(|it| test(it)).count() > after_z.len();
    let ends_whole = most(|row| row.last().is_some_and(|it| it.fract() == 0.0));
    let ends_in_colour = most(|row| match *row {
        [r, g, _] | [_, _, _, r, g, _] => r.fract() == 0.0 && g.fract() == 0.0,
        // Intensity and colour, as in PTS, unless it is colour and a part.
        [_, r, g, last] => {
            r.fract() == 0.0 && g.fract() == 0.0 && r.max(g) > 1.0 && last >= MAX_PARTS as f64
        }
        _ => false,
    });
    // ShapeNet-Part has a unit normal, and then the part.
    let is_shapenet =
        most(|row| matches!(*row, [a, b, c, _] if (a * a + b * b + c * c - 1.0).abs() < 0.01));
    if !ends_whole || ends_in_colour {
        return None;
    }
    contents.guess = Some(Guess { column, is_doubtful: !is_shapenet });
    contents.usual_up = is_shapenet.then_some(Up::Y);
    Some(column)
}
