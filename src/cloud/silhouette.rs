//! The profile that points sweep when they turn about the vertical.

use super::Point;

const BANDS: usize = 64;

/// For each band of heights, the largest distance from the z axis and the largest |z|. A camera can
/// be fitted to these few pairs in every frame, however many points there are.
pub struct Silhouette(pub Vec<[f64; 2]>);

impl Silhouette {
    pub fn of(points: &[Point]) -> Self {
        let top = points.iter().fold(f64::MIN_POSITIVE, |top, point| point[2].abs().max(top));
        let mut bands = vec![[0.0f64; 2]; BANDS + 1];
        for &[x, y, z] in points {
            let [radius, height] = &mut bands[(z.abs() / top * BANDS as f64) as usize];
            (*radius, *height) = (radius.max((x * x + y * y).sqrt()), height.max(z.abs()));
        }
        Self(bands)
    }
}
