//! Centring and scaling a point cloud.

pub type Point = [f64; 3];

/// The shift and scale that centre a cloud's bounding box, and make its longest half-extent 1.
#[derive(Clone, Copy)]
pub struct Normalisation {
    pub centre: Point,
    pub half_extent: f64,
}

impl Normalisation {
    pub fn around(points: impl Iterator<Item = Point>) -> Self {
        let (mut low, mut high) = ([f64::MAX; 3], [f64::MIN; 3]);
        for point in points {
            for axis in 0..3 {
                // Plain comparisons are faster in wasm than `f64::min` and `f64::max`.
                if point[axis] < low[axis] {
                    low[axis] = point[axis];
                }
                if point[axis] > high[axis] {
                    high[axis] = point[axis];
                }
            }
        }
        // Halving first keeps coordinates near f64's limit from overflowing.
        let half_extent = (0..3).map(|axis| high[axis] / 2.0 - low[axis] / 2.0).fold(0.0, f64::max);
        Self {
            centre: std::array::from_fn(|axis| low[axis] / 2.0 + high[axis] / 2.0),
            half_extent: if half_extent > 0.0 { half_extent } else { 1.0 },
        }
    }

    pub fn apply(&self, point: Point) -> Point {
        std::array::from_fn(|axis| (point[axis] - self.centre[axis]) / self.half_extent)
    }
}
