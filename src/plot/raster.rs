//! Dots painted straight into an image, where a canvas call for each would be slower.

use super::drawing::{Drawing, Image, Rect, Xy};
use super::palette::Colour;

pub struct Raster {
    area: Rect,
    ratio: f64,
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Raster {
    /// Transparent, and with the same pixels as the device.
    pub fn new(area: Rect, ratio: f64) -> Self {
        let [left, top, right, bottom] =
            [area.x, area.y, area.right(), area.bottom()].map(|css| (css * ratio).round());
        let [width, height] = [right - left, bottom - top].map(|pixels| pixels.max(1.0));
        let area = Rect::new(left / ratio, top / ratio, width / ratio, height / ratio);
        let (width, height) = (width as usize, height as usize);
        Self { area, ratio, width, height, pixels: vec![[0; 4]; width * height] }
    }

    #[inline(always)]
    pub fn pixel(&self, [x, y]: Xy) -> Xy {
        [(x - self.area.x) * self.ratio, (y - self.area.y) * self.ratio]
    }

    /// A smooth disc over what is there.
    pub fn disc(&mut self, at: Xy, radius: f64, colour: Colour) {
        let [x, y] = self.pixel(at);
        let (x, y, edge) = (x as f32 - 0.5, y as f32 - 0.5, (radius * self.ratio) as f32 + 0.5);
        let within = |centre: f32, size: usize| {
            ((centre - edge + 1.0) as usize).min(size)..((centre + edge + 1.0) as usize).min(size)
        };
        let (columns, paint) = (within(x, self.width), u32::from_le_bytes(colour.opaque()));
        for row in within(y, self.height) {
            let (mut dx, dy) = (columns.start as f32 - x, row as f32 - y);
            for pixel in &mut self.pixels[row * self.width..][columns.clone()] {
                let cover = whole((256.0 * (edge - (dx * dx + dy * dy).sqrt())).into()) as i32;
                if cover > 0 {
                    let under = u32::from_le_bytes(*pixel);
                    *pixel = over(under, paint, cover.min(256) as u32).to_le_bytes();
                }
                dx += 1.0;
            }
        }
    }

    pub fn block(&mut self, rect: Rect, colour: Colour) {
        let within = |from: f64, length: f64, size: usize| {
            let from = ((from + 0.5) as usize).min(size);
            from..size.min(from + whole(length * self.ratio) as usize)
        };
        let [left, top] = self.pixel([rect.x, rect.y]);
        let columns = within(left, rect.width, self.width);
        for row in within(top, rect.height, self.height) {
            self.pixels[row * self.width..][columns.clone()].fill(colour.opaque());
        }
    }

    pub fn add_to(self, drawing: &mut Drawing) {
        let Self { area, width, height, pixels, .. } = self;
        drawing.image(area, Image { width, height, pixels });
    }
}

/// A pixel after `paint` has covered so many 256ths of it, and one at least.
#[inline(always)]
fn over(under: u32, paint: u32, cover: u32) -> u32 {
    const LOW_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
    // In 256ths of a level.
    let alpha = 255 * cover + (under >> 24) * (256 - cover);
    let share = u64::from(255 * 256 * cover / alpha);
    // All channels at once, with room between them.
    let apart = |pixel: u32| (u64::from(pixel) << 24 | u64::from(pixel)) & LOW_BYTES;
    let mixed = (apart(under) * (256 - share) + apart(paint) * share) >> 8 & LOW_BYTES;
    (mixed >> 24 | mixed) as u32 & 0xFF_FFFF | (alpha >> 8) << 24
}

/// Rounds a small number to a whole one by adding 1.5 × 2⁵². In wasm, `as` costs several checks.
#[inline(always)]
pub fn whole(x: f64) -> u32 {
    (x + 6_755_399_441_055_744.0).to_bits() as u32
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
}
