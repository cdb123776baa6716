//! Points so far from the rest that they would shrink the shape to a dot.

use super::Point;

/// A few points are strays if leaving them out makes the cloud this many times as large in view…
const LEAST_GAIN: f64 = 3.0;
/// …and this much more for each hundredth of the points that they are.
const GAIN_A_PERCENT: f64 = 2.0;
/// Fewer points than this have no bulk.
const LEAST_BULK: usize = 5;

fn sorted(keys: &mut dyn Iterator<Item = u64>) -> Vec<(u64, usize)> {
    let mut all: Vec<_> = keys.zip(0..).collect();
    all.sort_unstable();
    all
}

/// Numbers are sorted by their bits, which shares its code with the sampling's sort.
fn median(points: &[Point], axis: usize) -> f64 {
    let ordered = |x: f64| if x.is_sign_negative() { !x.to_bits() } else { x.to_bits() | 1 << 63 };
    points[sorted(&mut points.iter().map(|point| ordered(point[axis])))[points.len() / 2].1][axis]
}

/// The indices of all but the strays, in order.
pub fn bulk(points: &[Point]) -> Vec<usize> {
    let centre = [0, 1, 2].map(|axis| median(points, axis));
    let reach = |point: &Point| {
        (0..3).map(|axis| (point[axis] / 2.0 - centre[axis] / 2.0).abs()).fold(0.0, f64::max)
    };
    // A scanner may write thousands of misses as one place, which says nothing of the shape's size.
    let reaches = sorted(&mut points.iter().map(|it| reach(it).to_bits()).filter(|&it| it > 0));
    let count = reaches.len();
    let mut limit = reaches.last().map_or(0.0, |it| f64::from_bits(it.0));
    let mut best = limit;
    for kept in (count / 2 + 1).max(LEAST_BULK)..count {
        let (reach, percent) =
            (f64::from_bits(reaches[kept - 1].0), 100.0 * (count - kept) as f64 / count as f64);
        let cost = reach * (LEAST_GAIN + GAIN_A_PERCENT * percent);
        if cost < best {
            (best, limit) = (cost, reach);
        }
    }
    (0..points.len()).filter(|&i| reach(&points[i]) <= limit).collect()
}
