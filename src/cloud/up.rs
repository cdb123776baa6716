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
    /// Turned, never mirrored, so that this axis becomes z.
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

    /// Back to the file's own axes. Each turn is a quarter or a half, so three more undo it.
    pub fn as_stored(self, point: Point) -> Point {
        self.upright(self.upright(self.upright(point)))
    }
}
