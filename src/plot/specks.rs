//! The fast path for large clouds: each point is a small square, a speck.
//!
//! A depth buffer holds a priority in the high half of each entry and a colour's index in the low
//! half. The highest entry wins, so points need no sorting and each pixel is coloured once.

use std::hint::black_box;

use fearless_simd::{Level, dispatch, f32x4, f64x2, prelude::*, u32x4, u32x8};

use super::camera::Camera;
use super::drawing::Drawing;
use super::raster::Raster;
use super::scale::{DEPTHS, DotColours, STEPS, WeightScale};
use crate::cloud::Point;
use crate::rounding::ROUNDER_32;

const LANES: usize = 8;

pub fn draw(
    drawing: &mut Drawing,
    camera: &Camera,
    (points, weights): (&[Point], &[f64]),
    scale: WeightScale,
    colours: &DotColours,
) {
    let size = if points.len() > 40_000 { 1.5 } else { 2.0 };
    let side = (size * drawing.ratio).round().max(1.0) as usize;
    let mut raster = Raster::new(camera.footprint(size), drawing.ratio);
    // Only a speck's bottom right pixel is written. Dilating later is cheaper than filling squares.
    let project = |point: Point| {
        let [x, y] = raster.pixel(camera.project(point)).map(|it| it + side as f64 / 2.0 - 1.0);
        [x, y, camera.nearness(point)]
    };
    let origin = project([0.0; 3]);
    let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(project);
    // The projection as a 3 × 4 matrix, whose rows give x, y and nearness.
    let view = std::array::from_fn(|row| {
        let [x, y, z] = axes.map(|axis| (axis[row] - origin[row]) as f32);
        [x, y, z, origin[row] as f32]
    });

    // The first entry after the image takes the specks that fall outside it.
    let mut depth_buffer = vec![0; raster.pixels.len() + LANES];
    let (size, inverse_cap) = ([raster.width as u32, raster.height as u32], 1.0 / scale.cap as f32);
    // The second pass covers a tail of fewer than four points. Writing a speck twice does no harm.
    for from in [0, points.len() - 4] {
        let fours = (points[from..].as_chunks().0, weights[from..].as_chunks().0);
        write_depths(fours, view, size, inverse_cap, &mut depth_buffer);
    }
    depth_buffer[raster.pixels.len()] = 0;
    for _ in 1..side {
        dilate(&mut depth_buffer, 1);
        dilate(&mut depth_buffer, raster.width);
    }
    for (pixel, &entry) in raster.pixels.iter_mut().zip(&depth_buffer) {
        if entry != 0 {
            *pixel = colours.0[entry as usize & 0xFFFF].rgba();
        }
    }
    raster.add_to(drawing);
}

/// Writes each point's entry at its pixel, unless a higher one is there. This is
/// `WeightScale::level` and `DotColours::get`, four points at a time.
fn write_depths(
    (points, weights): (&[[Point; 4]], &[[f64; 4]]),
    view: [[f32; 4]; 3],
    [width, height]: [u32; 2],
    inverse_cap: f32,
    depth_buffer: &mut [u32],
) {
    dispatch!(Level::new(), simd => {
        // V8 rebuilds a vector constant at every use. `black_box` makes it load these from memory.
        let splat = |x: f32| f32x4::splat(simd, x);
        let all = [ROUNDER_32, inverse_cap, 1.0, 3.0, 4096.0, (DEPTHS - 1) as f32 / 2.0, STEPS as f32, (2 * STEPS + 1) as f32];
        let [rounder, inverse_cap, one, three, ranks, depths, steps, ramp] = black_box(all.map(splat));
        let view = black_box(view.map(|row| row.map(splat)));
        let [width, height] = black_box([width, height].map(|it| u32x4::splat(simd, it)));
        let outside = width * height;
        for (four, weights) in points.iter().zip(weights) {
            macro_rules! narrow { ($a:expr, $b:expr) => { f64x2::from_slice(simd, &$a[..2]).narrow(f64x2::from_slice(simd, &$b[..2])) } }
            let numbers = four.as_flattened();
            let (x, y) = narrow!(numbers, numbers[3..]).deinterleave(narrow!(numbers[6..], numbers[9..]));
            let z = narrow!(numbers[1..], numbers[4..]).unzip_high(narrow!(numbers[7..], numbers[10..]));
            let weight = narrow!(weights, weights[2..]);
            macro_rules! along { ($k:expr) => { x * view[$k][0] + y * view[$k][1] + z * view[$k][2] + view[$k][3] } }
            macro_rules! round { ($x:expr) => { ($x + rounder).to_bits() - rounder.to_bits() } }
            // Positive floats order as their bits do, and a float `min` spends its time on NaN.
            macro_rules! capped { ($x:expr) => { f32x4::from_bits($x.abs().to_bits().min(one.to_bits())) } }
            let (nearness, size) = (along!(2), capped!(weight * inverse_cap).sqrt());
            let nearness = capped!(nearness).copysign(nearness);
            let depth = (nearness + one) * depths + rounder - rounder;
            let colour = round!(depth * ramp + (size.copysign(weight) + one) * steps);
            // Heavy points show through the light ones in front of them.
            let priority = round!((nearness + size + three) * ranks);
            // A negative coordinate wraps to a huge one, so one comparison checks both edges.
            let (across, down) = (round!(along!(0)), round!(along!(1)));
            let is_inside = across.simd_lt(width) & down.simd_lt(height);
            let (at, entry) = (is_inside.select(down * width + across, outside), (priority << 16) + colour);
            macro_rules! keep { ($($lane:expr),*) => { $(let held = &mut depth_buffer[at[$lane] as usize]; *held = entry[$lane].max(*held);)* } }
            keep!(0, 1, 2, 3);
        }
    })
}

/// Copies each entry to the index `back` before its own, unless a higher one is there.
fn dilate(depth_buffer: &mut [u32], back: usize) {
    dispatch!(Level::new(), simd => {
        let mut at = 0;
        while let Some(&later) = depth_buffer[at + back..].first_chunk() {
            let Some(earlier) = depth_buffer[at..].first_chunk_mut() else { return };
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

    const OFF_PICTURE: Point = [0.0, 0.0, 50.0];

    #[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
    fn a_speck_has_the_place_and_the_tint_that_a_disc_would() {
        let scene = crate::scene::tests::scene("");
        let palette = Palette { weight: Colour([40, 120, 190]), ..Palette::default() };
        let (scale, colours) = (WeightScale::of(&scene), &palette.tables().keys);
        for (&point, &weight) in scene.keys.points.iter().zip(&scene.query.row.weights) {
            let mut drawing = Drawing::new(200.0, 200.0, 1.0);
            let camera = Camera::for_keys(&scene, drawing.area);
            // Neither a lighter point in the same place nor one off the picture may show.
            let (points, weights) = (
                [OFF_PICTURE, OFF_PICTURE, OFF_PICTURE, OFF_PICTURE, point, point],
                [1.0, 1.0, 1.0, 1.0, weight, 0.0],
            );
            draw(&mut drawing, &camera, (&points, &weights), scale, colours);
            let Mark::Image(area, image) = &drawing.marks[0].0 else { panic!("no image") };
            let painted: Vec<_> =
                image.pixels.iter().enumerate().filter(|it| it.1[3] > 0).collect();
            assert_eq!(painted.len(), 4);
            let [x, y] = camera.project(point);
            for (at, pixel) in painted {
                let [across, down] = [at % image.width, at / image.width].map(|it| it as f64 + 0.5);
                assert!((area.x + across - x).abs().max((area.y + down - y).abs()) < 1.01);
                assert_eq!(*pixel, colours.get(scale.level(weight), camera.nearness(point)).rgba());
            }
        }
    }
}
