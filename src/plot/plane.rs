//! Vectors with two components as places in a drawing, and back.

use super::drawing::{Rect, Xy};

/// An arrow's tip keeps this far from the edge, so that it can be seen and held.
const MARGIN: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Plane {
    pub area: Rect,
    pub origin: Xy,
    /// Pixels a unit.
    pub zoom: f64,
}

impl Plane {
    pub fn place(&self, [x, y]: Xy) -> Xy {
        [self.origin[0] + self.zoom * x, self.origin[1] - self.zoom * y]
    }

    /// At the nearest place that is on show, with no more digits than a pixel is worth.
    pub fn vector(&self, at: Xy) -> Xy {
        let ([x, y], per_unit) = (
            self.area.grown(-MARGIN).clamp(at),
            10f64.powi((self.zoom.log10() - 0.3).ceil() as i32),
        );
        [x - self.origin[0], self.origin[1] - y]
            .map(|pixels| (pixels / self.zoom * per_unit).round() / per_unit)
    }

    /// As far from the origin towards a place as is on show.
    pub fn towards(&self, at: Xy) -> Xy {
        let (inside, by) =
            (self.area.grown(-MARGIN).clamp(at), [0, 1].map(|c| at[c] - self.origin[c]));
        let share =
            |c: usize| if inside[c] == at[c] { 1.0 } else { (inside[c] - self.origin[c]) / by[c] };
        let share = share(0).min(share(1)).clamp(0.0, 1.0);
        [0, 1].map(|c| self.origin[c] + share * by[c])
    }
}
