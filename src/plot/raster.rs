//! Paints dots into an image, which is faster than a canvas call for each when there are many.

use fearless_simd::{Level, dispatch, f32x4, i32x4, prelude::*, u8x16, u32x4};

use super::drawing::{Drawing, Image, Rect, Xy};
use super::palette::Colour;
use crate::rounding::ROUNDER_32;

pub struct Raster {
    area: Rect,
    ratio: f64,
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Raster {
    /// A transparent image over `area`, with one pixel for each of the device's.
    pub fn new(area: Rect, ratio: f64) -> Self {
        let [left, top, right, bottom] =
            [area.x, area.y, area.right(), area.bottom()].map(|css| (css * ratio).round());
        let [width, height] = [right - left, bottom - top].map(|pixels| pixels.max(4.0));
        let area = Rect::new(left / ratio, top / ratio, width / ratio, height / ratio);
        let (width, height) = (width as usize, height as usize);
        Self { area, ratio, width, height, pixels: vec![[0; 4]; width * height] }
    }

    /// A position in the drawing, in the image's pixels.
    pub fn pixel(&self, [x, y]: Xy) -> Xy {
        [(x - self.area.x) * self.ratio, (y - self.area.y) * self.ratio]
    }

    /// Paints an antialiased disc, in vertical strips of four SIMD lanes.
    pub fn disc(&mut self, at: Xy, radius: f64, colour: Colour) {
        let ([x, y], edge) = (self.pixel(at), radius * self.ratio + 0.5);
        let span = |centre: f64, size| {
            nearest_pixel(centre - edge, size)..nearest_pixel(centre + edge, size)
        };
        let (mut columns, rows) = (span(x, self.width), span(y, self.height));
        dispatch!(Level::new(), simd => while !columns.is_empty() {
            // At the right edge the strip moves left, and skips the pixels that are not its own.
            let left = columns.start.min(self.width - 4);
            let lanes = f32x4::from_slice(simd, &[0.5, 1.5, 2.5, 3.5]);
            let is_own = lanes.simd_gt((columns.start - left) as f32);
            let dx = is_own.select(lanes + (left as f64 - x) as f32, f32x4::splat(simd, 1e9));
            for row in rows.clone() {
                let dy = (row as f64 + 0.5 - y) as f32;
                let four = self.pixels[row * self.width + left..][..4].as_flattened_mut();
                let (under, cover) = (u8x16::from_slice(simd, four), -(dx * dx + dy * dy).sqrt() + edge as f32);
                blend(under.bitcast(), colour, cover).bitcast::<u8x16<_>>().store_slice(four);
            }
            columns.start += 4;
        })
    }

    pub fn fill_rect(&mut self, rect: Rect, colour: Colour) {
        let span = |from: f64, length: f64, size: usize| {
            let from = nearest_pixel(from, size);
            from..size.min(from + (length * self.ratio + 0.5) as usize)
        };
        let [left, top] = self.pixel([rect.x, rect.y]);
        let columns = span(left, rect.width, self.width);
        for row in span(top, rect.height, self.height) {
            self.pixels[row * self.width..][columns.clone()].fill(colour.rgba());
        }
    }

    /// Stretches an image over `rect`, without smoothing.
    pub fn stretch(&mut self, rect: Rect, image: &Image) {
        let [[left, top], [right, bottom]] =
            [[rect.x, rect.y], [rect.right(), rect.bottom()]].map(|corner| self.pixel(corner));
        let xs = nearest_pixel(left, self.width)..nearest_pixel(right, self.width);
        let ys = nearest_pixel(top, self.height)..nearest_pixel(bottom, self.height);
        let columns: Vec<usize> = (0..xs.len()).map(|x| x * image.width / xs.len()).collect();
        for (down, y) in ys.clone().enumerate() {
            let row = &image.pixels[down * image.height / ys.len() * image.width..];
            for (pixel, &column) in
                self.pixels[y * self.width..][xs.clone()].iter_mut().zip(&columns)
            {
                *pixel = row[column];
            }
        }
    }

    pub fn add_to(self, drawing: &mut Drawing) {
        let Self { area, width, height, pixels, .. } = self;
        drawing.image(area, Image { width, height, pixels });
    }
}

/// Alpha-blends `colour` over four pixels. `cover` is clamped to between 0 and 1.
fn blend<S: Simd>(under: u32x4<S>, colour: Colour, cover: f32x4<S>) -> u32x4<S> {
    let (simd, paint) = (under.simd, u32::from_le_bytes(colour.rgba()));
    // Clamped as integers: floats from 0 up order as their bits do, and a float `min` is slow in wasm.
    let bits = cover.bitcast::<i32x4<S>>().max(0).min(1f32.to_bits() as i32);
    let (cover, opacity): (f32x4<S>, f32x4<S>) =
        (bits.bitcast(), (under >> 24).bitcast::<i32x4<S>>().to_float());
    let alpha = (f32x4::splat(simd, 255.0) - opacity) * cover + opacity;
    let share = (cover * (255.0 * 256.0) / (alpha + 1e-9) + ROUNDER_32).to_bits() & 0x1FF;
    // Red and blue are mixed in one multiplication, since a spare byte lies between them.
    let mixed = |mask: u32| {
        ((under & mask) * (u32x4::splat(simd, 256) - share) + share * (paint & mask)) >> 8 & mask
    };
    mixed(0xFF_00FF) | mixed(0xFF00) | (alpha + ROUNDER_32).to_bits() << 24
}

/// Rounds to a pixel boundary from 0 to `size`.
fn nearest_pixel(place: f64, size: usize) -> usize {
    ((place + 0.5) as usize).min(size)
}

#[cfg(test)]
mod tests {
    use super::super::drawing::Mark;
    use super::*;

    #[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
    fn a_disc_has_its_area_and_its_colour_up_to_the_edge() {
        let mut drawing = Drawing::new(20.0, 20.0, 1.5);
        let mut raster = Raster::new(drawing.area, drawing.ratio);
        raster.disc([9.3, 10.0], 4.0, Colour([200, 100, 0]));
        raster.disc([-50.0, 90.0], 4.0, Colour([0; 3]));
        raster.add_to(&mut drawing);
        let Mark::Image(_, Image { pixels, .. }) = &drawing.marks[0].0 else { panic!("no image") };
        let area: f64 = pixels.iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum();
        assert!((area / (std::f64::consts::PI * 36.0) - 1.0).abs() < 0.01, "{area}");
        for [red, green, blue, _] in pixels.iter().filter(|pixel| pixel[3] > 0) {
            assert_eq!([*red, *green, *blue], [200, 100, 0]);
        }
    }

    #[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
    fn an_edge_cuts_a_disc_and_changes_nothing_else() {
        let drawn = |width: f64| {
            let mut raster = Raster::new(Rect::new(0.0, 0.0, width, 12.0), 1.0);
            raster.disc([7.2, 6.0], 4.6, Colour([200, 100, 0]));
            raster.disc([9.4, 7.1], 2.3, Colour([0, 50, 250]));
            raster.pixels.chunks(raster.width).map(|row| row[..9].to_vec()).collect::<Vec<_>>()
        };
        assert_eq!(drawn(20.0)[7][8], [0, 50, 250, 255]);
        for width in 9..14 {
            assert_eq!(drawn(width.into()), drawn(20.0));
        }
    }
}
