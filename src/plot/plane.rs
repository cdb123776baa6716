//! Maps two-dimensional vectors to the pixels of their chart, and back. Unlike the chart's own map it
//! does not clamp, so an arrow that ends outside keeps its direction.

use super::drawing::{Rect, Xy, lerp};

/// An arrow's tip keeps this far from the edge, so that it can be seen and held.
const MARGIN: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Plane {
    pub area: Rect,
    pub origin: Xy,
    /// Pixels per unit, on both axes.
    pub zoom: f64,
}

impl Plane {
    pub fn place(&self, [x, y]: Xy) -> Xy {
        [self.origin[0] + self.zoom * x, self.origin[1] - self.zoom * y]
    }

    /// The vector at the nearest visible position, with no more digits than a pixel is worth.
    pub fn vector(&self, at: Xy) -> Xy {
        let [x, y] = self.area.expand(-MARGIN).clamp(at);
        let precision = 10f64.powi((self.zoom.log10() - 0.3).ceil() as i32);
        let component = |pixels: f64| (pixels / self.zoom * precision).round() / precision;
        [component(x - self.origin[0]), component(self.origin[1] - y)]
    }

    /// The end of the visible part of the line from the origin to `at`.
    pub fn towards(&self, at: Xy) -> Xy {
        let (inside, origin) = (self.area.expand(-MARGIN).clamp(at), self.origin);
        let share = |axis: usize| {
            if inside[axis] == at[axis] {
                1.0
            } else {
                (inside[axis] - origin[axis]) / (at[axis] - origin[axis])
            }
        };
        lerp(origin, at, share(0).min(share(1)).clamp(0.0, 1.0))
    }
}
