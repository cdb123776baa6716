//! Where the points that come with own arrays are drawn.

use crate::arrays::{Arrays, Key, Sizes};
use crate::cloud::{Normalisation, Point, Up};

pub struct DrawnPoints {
    /// The queries' and the keys', centred and scaled together.
    pub sides: [Vec<Point>; 2],
    /// All have just two coordinates.
    pub is_flat: bool,
    /// The padding, if it all lies in one place, as zeros do. It is moved onto a real point, so that
    /// it has no say in the picture's centre and scale.
    pub filler: Vec<usize>,
}

impl DrawnPoints {
    pub fn new(arrays: &Arrays, item: usize, up: Up, padding: &[usize]) -> Self {
        let place = |row: &[f64]| match *row {
            [x, y, z] => up.upright([x, y, z]),
            _ => [row[0], 0.0, row[1]],
        };
        let Sizes { queries, keys, .. } = arrays.sizes();
        let given = [(Key::QueryPoints, queries), (Key::Points, keys)];
        let mut sides: [Vec<Point>; 2] = given.map(|(key, count)| {
            arrays.rows(key, [item, 0, 0], 0..count).iter_rows().map(place).collect()
        });
        let filler = move_filler(&mut sides[1], padding);
        let normalisation = Normalisation::around(sides.iter().flatten().copied());
        sides.iter_mut().flatten().for_each(|point| *point = normalisation.apply(*point));
        let is_flat = given.iter().all(|&(key, _)| arrays.width(key) != Some(3));
        Self { sides, is_flat, filler }
    }
}

fn move_filler(points: &mut [Point], padding: &[usize]) -> Vec<usize> {
    let Some(real) = (0..points.len()).find(|it| padding.binary_search(it).is_err()) else {
        return Vec::new();
    };
    if padding.len() < 2 || padding.iter().any(|&it| points[it] != points[padding[0]]) {
        return Vec::new();
    }
    padding.iter().for_each(|&it| points[it] = points[real]);
    padding.into()
}
