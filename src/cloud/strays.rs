//! Strays: outliers so far from the other points that they would shrink the shape to a dot.

use super::Point;
use super::read::Labels;
use crate::text::{Message, files};

/// How many strays were left out.
#[derive(Clone, Copy)]
pub enum Strays {
    Counted(usize),
    /// They were found in a sample of a very large file, so their total is unknown.
    Uncounted,
}

impl Strays {
    pub fn notice(self) -> Message {
        match self {
            Self::Counted(count) => files::strays(count),
            Self::Uncounted => files::some_strays(),
        }
    }
}

/// A few points are strays if leaving them out makes the cloud this many times as large in view…
const MIN_GAIN: f64 = 3.0;
/// …and this much more for each hundredth of the points that they are.
const GAIN_PER_PERCENT: f64 = 0.5;
/// At least this many points are kept.
const MIN_INLIERS: usize = 5;
/// The sentinel that surveys write for a missing coordinate.
const NO_DATA: f64 = -9999.0;

fn sorted(numbers: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut numbers: Vec<f64> = numbers.collect();
    numbers.sort_unstable_by(f64::total_cmp);
    numbers
}

/// The indices of all but the strays, in order. A point of a named part is a stray only if it is far
/// from that part too, so no part that was measured is left out.
pub fn inliers(points: &[Point], labels: Option<&Labels>) -> Vec<usize> {
    // It is a sentinel only on an axis whose other values are nowhere near it.
    let uses_sentinel = |axis: usize| {
        points.iter().all(|it| it[axis] == NO_DATA || it[axis] > 0.9 * NO_DATA)
            && points.iter().any(|it| it[axis] != NO_DATA)
    };
    let has_sentinel = [0, 1, 2].map(uses_sentinel);
    let mut measured: Vec<usize> = (0..points.len())
        .filter(|&i| (0..3).all(|axis| !has_sentinel[axis] || points[i][axis] != NO_DATA))
        .collect();
    if measured.len() < MIN_INLIERS {
        return (0..points.len()).collect();
    }
    let mut is_kept = vec![false; points.len()];
    let keep_inliers = |members: &[usize], is_kept: &mut [bool]| {
        let (centre, limit) = bounds(&members.iter().map(|&i| points[i]).collect::<Vec<_>>());
        members.iter().for_each(|&i| is_kept[i] |= distance(centre, &points[i]) <= limit);
    };
    keep_inliers(&measured, &mut is_kept);
    if let Some(labels) = labels {
        let mut parts = vec![Vec::new(); labels.names.len()];
        measured.iter().for_each(|&i| parts[labels.of_point[i] as usize].push(i));
        for (members, name) in parts.iter().zip(&labels.names) {
            if !name.is_empty() && members.iter().any(|&i| !is_kept[i]) {
                keep_inliers(members, &mut is_kept);
            }
        }
    }
    measured.retain(|&i| is_kept[i]);
    measured
}

/// The Chebyshev distance, halved so that it cannot overflow.
fn distance(centre: Point, point: &Point) -> f64 {
    (0..3).map(|axis| (point[axis] / 2.0 - centre[axis] / 2.0).abs()).fold(0.0, f64::max)
}

/// The points' median, and the `distance` from it beyond which a point is a stray.
fn bounds(points: &[Point]) -> (Point, f64) {
    let median = |axis: usize| sorted(points.iter().map(|point| point[axis]))[points.len() / 2];
    let centre = [0, 1, 2].map(median);
    // A scanner may write thousands of misses as one place, which says nothing of the shape's size.
    let radii = sorted(points.iter().map(|it| distance(centre, it)).filter(|&it| it > 0.0));
    let count = radii.len();
    let Some(mut last) = count.checked_sub(1) else { return (centre, 0.0) };
    let mut best = radii[last];
    for kept in (count / 2 + 1).max(MIN_INLIERS)..count {
        let cost = radii[kept - 1]
            * (MIN_GAIN + GAIN_PER_PERCENT * 100.0 * (count - kept) as f64 / count as f64);
        if cost < best {
            (best, last) = (cost, kept - 1);
        }
    }
    // The cheapest cut may go through the shape, so it moves out to a gap.
    let is_before_gap = |&at: &usize| radii[at + 1] > f64::min(1.15 * radii[at], 2.0 * radii[last]);
    (centre, radii[(last..count - 1).find(is_before_gap).unwrap_or(count - 1)])
}
