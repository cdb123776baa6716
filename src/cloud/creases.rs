//! A mesh's sharp edges. Drawn faintly, they turn a fog of samples back into an object.

use std::cmp::Reverse;

use super::{Point, hash_point, minus, normal, squared_length};

/// Larger meshes are scans, whose creases are noise.
const MAX_TRIANGLES: usize = 60_000;
pub const MAX_CREASES: usize = 900;
/// Faces that meet at more than 40° make a crease.
const COS_CREASE: f64 = 0.766;

pub fn creases(vertices: &[Point], triangles: &[[u32; 3]]) -> Vec<[Point; 2]> {
    if triangles.len() > MAX_TRIANGLES {
        return Vec::new();
    }
    let corners = |t: usize| triangles[t].map(|i| vertices[i as usize]);
    let ends = |edge: usize| [0, 1].map(|end| corners(edge / 3)[(edge + end) % 3]);
    // CAD files repeat their vertices, so edges are matched by position, not by index.
    let hash = |[a, b]: [Point; 2]| hash_point(1, a).wrapping_add(hash_point(1, b));
    let mut edges = Vec::from_iter((0..3 * triangles.len()).map(|edge| (hash(ends(edge)), edge)));
    edges.sort_unstable();

    let mut sharp: Vec<(Reverse<u64>, usize)> = Vec::new();
    for shared in edges.chunk_by(|a, b| a.0 == b.0) {
        let first = normal(corners(shared[0].1 / 3));
        let bends = |&(_, edge): &(u64, usize)| {
            let other = normal(corners(edge / 3));
            let cosine: f64 = (0..3).map(|k| first[k] * other[k]).sum();
            cosine.abs() < COS_CREASE * (squared_length(first) * squared_length(other)).sqrt()
        };
        if shared.len() == 1 || shared.iter().any(bends) {
            let [a, b] = ends(shared[0].1);
            sharp.push((Reverse(squared_length(minus(a, b)).to_bits()), shared[0].1));
        }
    }
    sharp.sort_unstable();
    sharp.iter().take(MAX_CREASES).map(|&(_, edge)| ends(edge)).collect()
}
