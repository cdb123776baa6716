type Point = [f64; 3];

/// The centring and scaling that make a cloud's longest half-extent 1.
#[derive(Clone, Copy)]
pub struct Frame {
    pub centre: Point,
    pub half_extent: f64,
}

impl Frame {
    pub fn around(points: impl Iterator<Item = Point>) -> Self {
        let (mut low, mut high) = ([f64::MAX; 3], [f64::MIN; 3]);
        for point in points {
            for axis in 0..3 {
                low[axis] = if point[axis] < low[axis] { point[axis] } else { low[axis] };
                high[axis] = if point[axis] > high[axis] { point[axis] } else { high[axis] };
            }
        }
        // Halving first keeps coordinates near f64's limit from overflowing.
        let half_extent = (0..3).map(|axis| high[axis] / 2.0 - low[axis] / 2.0).fold(0.0, f64::max);
        Self {
            centre: [0, 1, 2].map(|axis| low[axis] / 2.0 + high[axis] / 2.0),
            half_extent: if half_extent > 0.0 { half_extent } else { 1.0 },
        }
    }

    pub fn apply(&self, [x, y, z]: Point) -> Point {
        let (centre, half) = (self.centre, self.half_extent);
        [(x - centre[0]) / half, (y - centre[1]) / half, (z - centre[2]) / half]
    }
}
