//! Which way is up in a file.

use serde::{Deserialize, Serialize};

use super::Point;

/// A file's vertical axis.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Up {
    Z,
    Y,
    X,
    MinusZ,
    MinusY,
    MinusX,
}

impl Up {
    /// Rotates a point so that this axis becomes z. It never mirrors.
    pub fn upright(self, [x, y, z]: Point) -> Point {
        match self {
            Self::Z => [x, y, z],
            Self::Y => [x, -z, y],
            Self::X => [-z, y, x],
            Self::MinusZ => [x, -y, -z],
            Self::MinusY => [x, z, -y],
            Self::MinusX => [z, y, -x],
        }
    }

    /// The inverse of `upright`. That is a quarter or a half turn, so three more undo it.
    pub fn as_stored(self, point: Point) -> Point {
        self.upright(self.upright(self.upright(point)))
    }
}
