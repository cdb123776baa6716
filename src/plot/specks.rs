//! A large cloud as small squares. Each has a key, and where they overlap the highest key wins, so
//! they need no sorting and each pixel is coloured once.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use super::camera::Camera;
use super::drawing::Drawing;
use super::raster::Raster;
use super::scale::{DEPTHS, STEPS, Scale, Tints};
use crate::cloud::Point;

/// Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
const ROUNDER: f32 = 12_582_912.0;
const BATCH: usize = 256;

pub fn draw(
    drawing: &mut Drawing,
    camera: &Camera,
    (points, weights): (&[Point], &[f64]),
    scale: Scale,
    tints: &Tints,
) {
    let size = if points.len() > 40_000 { 1.5 } else { 2.0 };
    let side = (size * drawing.ratio).round().max(1.0) as usize;
    // Until the end, its pixels are keys.
    let mut raster = Raster::new(camera.footprint(size), drawing.ratio);
    // Only a speck's last pixel is marked: spreading those later is cheaper than filling squares.
    let seen = |point: Point| {
        let [x, y] = raster.pixel(camera.place(point)).map(|it| it + side as f64 / 2.0 - 1.0);
        [x, y, camera.nearness(point)]
    };
    let origin = seen([0.0; 3]);
    let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(seen);
    let view = [0, 1, 2].map(|k| {
        [axes[0][k] - origin[k], axes[1][k] - origin[k], axes[2][k] - origin[k], origin[k]]
            .map(|it| it as f32)
    });

    let (mut columns, mut marks) = ([[0.0; BATCH]; 4], [[0; BATCH]; 3]);
    for (points, weights) in points.chunks(BATCH).zip(weights.chunks(BATCH)) {
        let count = points.len().min(weights.len()).min(BATCH);
        for i in 0..count {
            let [x, y, z] = points[i];
            (columns[0][i], columns[1][i], columns[2][i], columns[3][i]) =
                (x as f32, y as f32, z as f32, weights[i] as f32);
        }
        project(&columns, &view, 1.0 / scale.cap as f32, &mut marks);
        let [xs, ys, keys] = &marks;
        for i in 0..count {
            // Left of the image wraps round to far right of it.
            let (x, y) = (xs[i] as usize, ys[i] as usize);
            if x < raster.width && y < raster.height {
                raise(&mut raster.pixels[y * raster.width + x], keys[i]);
            }
        }
    }
    for _ in 1..side {
        spread(&mut raster.pixels, 1);
        spread(&mut raster.pixels, raster.width);
    }
    for pixel in &mut raster.pixels {
        let key = u32::from_le_bytes(*pixel);
        if key != 0 {
            *pixel = tints.at(key as usize & 0xFFFF).opaque();
        }
    }
    raster.hand_over(drawing);
}

/// From x, y, z and a weight to a column, a row and a key, whose low half is an index into the
/// tints. It is `Scale::level` and `Tints::get`, eight at a time.
#[inline(never)]
fn project(
    columns: &[[f32; BATCH]; 4],
    view: &[[f32; 4]; 3],
    per_cap: f32,
    marks: &mut [[u32; BATCH]; 3],
) {
    dispatch!(Level::new(), simd => {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let offset = f32x8::splat(simd, ROUNDER).to_bits();
        for i in 0..BATCH / 8 {
            macro_rules! column { ($c:expr) => { f32x8::load_array_ref(simd, &columns[$c].as_chunks().0[i]) } }
            let (x, y, z, weight) = (column!(0), column!(1), column!(2), column!(3));
            macro_rules! along { ($k:expr) => { x * view[$k][0] + y * view[$k][1] + z * view[$k][2] + view[$k][3] } }
            macro_rules! whole { ($x:expr) => { ($x + ROUNDER).to_bits() - offset } }
            let nearness = along!(2).min(one).max(-one);
            let size = (weight.abs() * per_cap).min(one).sqrt();
            let level = weight.simd_lt(zero).select(-size, size);
            let depth = (nearness + 1.0) * ((DEPTHS - 1) as f32 / 2.0) + ROUNDER - ROUNDER;
            let tint = whole!(depth * (2 * STEPS + 1) as f32 + (level + 1.0) * STEPS as f32);
            // Heavy points show through the light ones in front of them.
            let priority = whole!((nearness + size + 3.0) * 4096.0);
            marks[0].as_chunks_mut().0[i] = whole!(along!(0)).to_array();
            marks[1].as_chunks_mut().0[i] = whole!(along!(1)).to_array();
            marks[2].as_chunks_mut().0[i] = ((priority << 16) + tint).to_array();
        }
    })
}

#[inline(always)]
fn raise(pixel: &mut [u8; 4], key: u32) {
    *pixel = u32::from_le_bytes(*pixel).max(key).to_le_bytes();
}

/// Each key also takes the place `back` before its own, unless a higher one is there.
fn spread(keys: &mut [[u8; 4]], back: usize) {
    for at in back..keys.len() {
        let key = u32::from_le_bytes(keys[at]);
        raise(&mut keys[at - back], key);
    }
}
