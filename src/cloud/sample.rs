//! Choosing which points to show.

use super::{Point, hash_point, minus, normal, squared_length};
use crate::pace::Pace;
use crate::random::{Random, mix};

const SEED: u64 = 2017;

/// `count` random points spread by area, each with the vertex nearest to it.
/// Empty if the triangles have no area.
pub async fn by_area(
    vertices: &[Point],
    triangles: &[[u32; 3]],
    count: usize,
    pace: &Pace,
) -> Vec<(Point, usize)> {
    let corners = |triangle: [u32; 3]| triangle.map(|i| vertices[i as usize]);
    let mut total = 0.0;
    let mut running_area = Vec::with_capacity(triangles.len());
    for &triangle in triangles {
        total += squared_length(normal(corners(triangle))).sqrt();
        running_area.push(total);
        pace.tick().await;
    }
    let mut random = Random::new(SEED);
    let mut samples = Vec::new();
    while total > 0.0 && samples.len() < count {
        let at = random.uniform() * total;
        let triangle = triangles[running_area.partition_point(|&area| area < at)];
        let (r, s) = (random.uniform().sqrt(), random.uniform());
        let (u, v, w) = (1.0 - r, r * (1.0 - s), r * s);
        let [a, b, c] = corners(triangle);
        let point = [0, 1, 2].map(|k| a[k] + v * (b[k] - a[k]) + w * (c[k] - a[k]));
        let closest = if u >= v && u >= w { 0 } else { 1 + usize::from(w > v) };
        samples.push((point, triangle[closest] as usize));
        pace.work(16).await;
    }
    samples
}

/// `count` of the random `points`, spread evenly by farthest-point sampling.
/// That is quadratic, so a large sample, which looks solid anyway, stays random.
pub fn evenly(points: &[Point], count: usize) -> Vec<usize> {
    let oversampling = match count {
        ..=2048 => 8,
        2049..=4096 => 2,
        _ => return (0..count).collect(),
    };
    let candidates = &points[..(count * oversampling).max(2048).min(points.len())];
    let mut gaps = vec![f64::MAX; candidates.len()];
    let mut chosen = vec![0];
    while chosen.len() < count {
        let last = candidates[chosen[chosen.len() - 1]];
        let (mut farthest, mut widest) = (0, -1.0);
        for (i, (gap, &point)) in gaps.iter_mut().zip(candidates).enumerate() {
            let distance = squared_length(minus(point, last));
            if distance < *gap {
                *gap = distance;
            }
            if *gap > widest {
                (farthest, widest) = (i, *gap);
            }
        }
        chosen.push(farthest);
    }
    chosen
}

/// A point's place in the draw. `label` is a hash of its label.
pub fn ticket(point: &Point, label: u64) -> u64 {
    hash_point(mix(SEED ^ label), *point) >> 1
}

/// Up to `count` indices, in an order drawn from the coordinates and labels alone, so that
/// the order of the file makes no difference. Repeats of a point come after all the others.
pub async fn by_hash(
    points: &[Point],
    label_of: &dyn Fn(usize) -> u64,
    count: usize,
    pace: &Pace,
) -> Vec<usize> {
    const REPEAT: u64 = 1 << 63;
    let trim = |tickets: &mut Vec<(u64, usize)>| {
        tickets.sort_unstable();
        for i in (1..tickets.len()).rev() {
            if tickets[i].0 == tickets[i - 1].0 {
                tickets[i].0 |= REPEAT;
            }
        }
        tickets.sort_unstable();
        tickets.truncate(count);
    };
    let mut tickets = Vec::new();
    let mut cutoff = u64::MAX;
    for (i, point) in points.iter().enumerate() {
        let id = ticket(point, label_of(i));
        if id <= cutoff {
            tickets.push((id, i));
        }
        if tickets.len() == 2 * count {
            trim(&mut tickets);
            cutoff = tickets[count - 1].0;
        }
        pace.tick().await;
    }
    trim(&mut tickets);
    tickets.into_iter().map(|(_, i)| i).collect()
}
