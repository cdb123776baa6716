//! Choosing which points to show.

use super::read::Labels;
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

/// Up to `count` indices, chosen by hashing each point with its label, so that the order of the file
/// makes no difference. Every label is kept, unless there are more than `count / 2` of them.
pub async fn by_hash(
    points: &[Point],
    labels: Option<&Labels>,
    count: usize,
    pace: &Pace,
) -> Vec<usize> {
    let hash_name = |name: &String| name.bytes().fold(0, |hash, b| mix(hash ^ u64::from(b)));
    let name_hashes: Vec<u64> = labels.iter().flat_map(|it| &it.names).map(hash_name).collect();
    let hash_of = |i: usize| {
        let label = labels.map_or(0, |labels| name_hashes[labels.of_point[i] as usize]);
        hash_point(mix(SEED ^ label), points[i]) >> 1
    };
    let mut drawn = bottom_k(points.len(), hash_of, count, pace).await;
    let Some(labels) = labels.filter(|labels| 2 * labels.names.len() <= count) else {
        return drawn;
    };
    // Each label's point with the lowest hash goes first, and may push out the last that were drawn.
    let mut firsts = vec![(u64::MAX, 0); labels.names.len()];
    for (i, &label) in labels.of_point.iter().enumerate() {
        firsts[label as usize] = firsts[label as usize].min((hash_of(i), i));
        pace.tick().await;
    }
    drawn.retain(|&i| firsts[labels.of_point[i] as usize].1 != i);
    let firsts = firsts.into_iter().filter(|&(hash, _)| hash != u64::MAX).map(|(_, i)| i);
    firsts.chain(drawn).take(count).collect()
}

/// The `count` indices in `0..n` with the lowest hashes, lowest first. Hashes have 63 bits: the top
/// bit marks the repeats of a hash, so that they come after all the others.
async fn bottom_k(
    n: usize,
    hash_of: impl Fn(usize) -> u64,
    count: usize,
    pace: &Pace,
) -> Vec<usize> {
    const REPEAT: u64 = 1 << 63;
    let trim = |lowest: &mut Vec<(u64, usize)>| {
        lowest.sort_unstable();
        for i in (1..lowest.len()).rev() {
            if lowest[i].0 == lowest[i - 1].0 {
                lowest[i].0 |= REPEAT;
            }
        }
        lowest.sort_unstable();
        lowest.truncate(count);
    };
    let mut lowest = Vec::new();
    let mut cutoff = u64::MAX;
    for i in 0..n {
        let hash = hash_of(i);
        if hash <= cutoff {
            lowest.push((hash, i));
        }
        if lowest.len() == 2 * count {
            trim(&mut lowest);
            cutoff = lowest[count - 1].0;
        }
        pace.tick().await;
    }
    trim(&mut lowest);
    lowest.into_iter().map(|(_, i)| i).collect()
}
