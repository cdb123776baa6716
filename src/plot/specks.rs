//! A large cloud as small squares. Each has a key, and where they overlap the highest key wins, so
//! they need no sorting and each pixel is coloured once.

use fearless_simd::{Level, dispatch, f32x8, prelude::*, u32x8};

use super::camera::Camera;
use super::drawing::Drawing;
use super::raster::Raster;
use super::scale::{DEPTHS, STEPS, Scale, Tints};
use crate::cloud::Point;

/// Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
const ROUNDER: f32 = 12_582_912.0;
const BATCH: usize = 256;
const LANES: usize = 8;

pub fn draw(
    drawing: &mut Drawing,
    camera: &Camera,
    (points, weights): (&[Point], &[f64]),
    scale: Scale,
    tints: &Tints,
) {
    let size = if points.len() > 40_000 { 1.5 } else { 2.0 };
    let side = (size * drawing.ratio).round().max(1.0) as usize;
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

    // The first key beyond the image takes the specks that miss it.
    let mut keys = vec![0; raster.pixels.len() + LANES];
    let (mut columns, mut marks) = ([[0.0; BATCH]; 4], [[0; BATCH]; 2]);
    for (points, weights) in points.chunks(BATCH).zip(weights.chunks(BATCH)) {
        let count = points.len().min(weights.len()).min(BATCH);
        for i in 0..count {
            let [x, y, z] = points[i];
            (columns[0][i], columns[1][i], columns[2][i], columns[3][i]) =
                (x as f32, y as f32, z as f32, weights[i] as f32);
        }
        let size = [raster.width as u32, raster.height as u32];
        project(&columns, view, size, 1.0 / scale.cap as f32, &mut marks);
        for i in 0..count {
            let key = &mut keys[marks[0][i] as usize];
            *key = marks[1][i].max(*key);
        }
    }
    keys[raster.pixels.len()] = 0;
    for _ in 1..side {
        spread(&mut keys, 1);
        spread(&mut keys, raster.width);
    }
    for (pixel, &key) in raster.pixels.iter_mut().zip(&keys) {
        if key != 0 {
            *pixel = tints.at(key as usize & 0xFFFF).opaque();
        }
    }
    raster.add_to(drawing);
}

/// From x, y, z and a weight to a pixel's index and a key, whose low half is an index into the
/// tints. It is `Scale::level` and `Tints::get`, eight at a time.
#[inline(never)]
fn project(
    columns: &[[f32; BATCH]; 4],
    view: [[f32; 4]; 3],
    [width, height]: [u32; 2],
    per_cap: f32,
    marks: &mut [[u32; BATCH]; 2],
) {
    dispatch!(Level::new(), simd => {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let (offset, beyond) = (f32x8::splat(simd, ROUNDER).to_bits(), u32x8::splat(simd, width * height));
        for i in 0..BATCH / LANES {
            macro_rules! column { ($c:expr) => { f32x8::load_array_ref(simd, &columns[$c].as_chunks().0[i]) } }
            let (x, y, z, weight) = (column!(0), column!(1), column!(2), column!(3));
            macro_rules! along { ($k:expr) => { x * view[$k][0] + y * view[$k][1] + z * view[$k][2] + view[$k][3] } }
            macro_rules! whole { ($x:expr) => { ($x + ROUNDER).to_bits() - offset } }
            // In wasm, `min` spends most of its time on NaN.
            macro_rules! capped { ($x:expr) => {{ let x = $x; one.simd_lt(x).select(one, x) }} }
            let nearness = -capped!(-capped!(along!(2)));
            let size = capped!(weight.abs() * per_cap).sqrt();
            let level = weight.simd_lt(zero).select(-size, size);
            let depth = (nearness + 1.0) * ((DEPTHS - 1) as f32 / 2.0) + ROUNDER - ROUNDER;
            let tint = whole!(depth * (2 * STEPS + 1) as f32 + (level + 1.0) * STEPS as f32);
            // Heavy points show through the light ones in front of them.
            let priority = whole!((nearness + size + 3.0) * 4096.0);
            // Left of the image wraps round to far right of it.
            let (across, down) = (whole!(along!(0)), whole!(along!(1)));
            let is_inside = across.simd_lt(width) & down.simd_lt(height);
            marks[0].as_chunks_mut().0[i] = is_inside.select(down * width + across, beyond).to_array();
            marks[1].as_chunks_mut().0[i] = ((priority << 16) + tint).to_array();
        }
    })
}

/// Each key also takes the place `back` before its own, unless a higher one is there.
#[inline(never)]
fn spread(keys: &mut [u32], back: usize) {
    dispatch!(Level::new(), simd => {
        let mut at = 0;
        while let Some(&later) = keys[at + back..].first_chunk() {
            let Some(earlier) = keys[at..].first_chunk_mut() else { return };
            *earlier = u32x8::load_array_ref(simd, earlier).max(u32x8::load_array_ref(simd, &later)).to_array();
            at += LANES;
        }
    })
}

#[cfg(test)]
mod tests {
    use super::super::drawing::Mark;
    use super::super::palette::{Colour, Palette};
    use super::*;

    #[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
    fn a_speck_has_the_place_and_the_tint_that_a_disc_would() {
        let scene = crate::scene::tests::scene("");
        let palette = Palette { weight: Colour([40, 120, 190]), ..Palette::default() };
        let (scale, tints) = (Scale::of(&scene), &palette.ramps().tints[0]);
        for (&point, &weight) in scene.keys.points.iter().zip(&scene.row.weights) {
            let mut drawing = Drawing::new(200.0, 200.0, 1.0);
            let camera = Camera::for_keys(&scene, drawing.area);
            // Neither a lighter point in the same place nor one off the picture may show.
            let (points, weights) = ([point, point, [0.0, 0.0, 50.0]], [weight, 0.0, 1.0]);
            draw(&mut drawing, &camera, (&points, &weights), scale, tints);
            let Mark::Image(area, image) = &drawing.marks[0].0 else { panic!("no image") };
            let painted: Vec<_> =
                image.pixels.iter().enumerate().filter(|it| it.1[3] > 0).collect();
            assert_eq!(painted.len(), 4);
            let [x, y] = camera.place(point);
            for (at, pixel) in painted {
                let [across, down] = [at % image.width, at / image.width].map(|it| it as f64 + 0.5);
                assert!((area.x + across - x).abs().max((area.y + down - y).abs()) < 1.01);
                assert_eq!(*pixel, tints.get(scale.level(weight), camera.nearness(point)).opaque());
            }
        }
    }
}
