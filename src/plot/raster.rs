//! Dots painted straight into an image, for clouds too large to draw one circle at a time.

use super::drawing::{Image, Rect, Xy};
use super::palette::Colour;

pub struct Raster {
    area: Rect,
    ratio: f64,
    image: Image,
    /// For `speck`: how near the dot in each pixel is.
    nearness: Vec<f32>,
}

impl Raster {
    /// Transparent, and with the same pixels as the device.
    pub fn new(area: Rect, ratio: f64) -> Self {
        let pixels = |from: f64, to: f64| ((to * ratio).round() - (from * ratio).round()).max(1.0);
        let width = pixels(area.x, area.right()) as usize;
        let height = pixels(area.y, area.bottom()) as usize;
        let image = Image { width, height, pixels: vec![[0; 4]; width * height] };
        Self { area, ratio, image, nearness: Vec::new() }
    }

    #[inline(always)]
    fn pixel(&self, [x, y]: Xy) -> Xy {
        [(x - self.area.x) * self.ratio, (y - self.area.y) * self.ratio]
    }

    /// A smooth disc over what is there.
    pub fn disc(&mut self, at: Xy, radius: f64, colour: Colour) {
        let ([x, y], edge) = (self.pixel(at), radius * self.ratio + 0.5);
        let Image { width, height, pixels } = &mut self.image;
        for row in (y - edge) as usize..((y + edge + 1.0) as usize).min(*height) {
            let dy = row as f64 + 0.5 - y;
            for col in (x - edge) as usize..((x + edge + 1.0) as usize).min(*width) {
                let dx = col as f64 + 0.5 - x;
                let cover = edge - (dx * dx + dy * dy).sqrt();
                let pixel = &mut pixels[row * *width + col];
                if cover >= 1.0 {
                    *pixel = colour.opaque();
                } else if cover > 0.0 {
                    let alpha = cover + f64::from(pixel[3]) / 255.0 * (1.0 - cover);
                    let under = Colour([pixel[0], pixel[1], pixel[2]]);
                    *pixel = under.towards(colour, cover / alpha).opaque();
                    pixel[3] = (alpha * 255.0) as u8;
                }
            }
        }
    }

    /// Makes room for `speck`, and gives the side of one in device pixels.
    pub fn prepare_specks(&mut self, size: f64) -> usize {
        self.nearness = vec![f32::MIN; self.image.pixels.len()];
        (size * self.ratio).round().max(1.0) as usize
    }

    /// A small square, hidden by nearer ones, so that the points need no sorting.
    #[inline(always)]
    pub fn speck(&mut self, at: Xy, side: usize, nearness: f32, colour: Colour) {
        let [x, y] = self.pixel(at);
        // Left of the image wraps round to far right of it.
        let corner = |centre: f64| (centre as i32 as usize).wrapping_sub(side / 2);
        let (left, top) = (corner(x), corner(y));
        let Image { width, height, pixels } = &mut self.image;
        if left >= width.saturating_sub(side) || top >= height.saturating_sub(side) {
            return;
        }
        for row in top..top + side {
            let span = row * *width + left..row * *width + left + side;
            for (nearest, pixel) in self.nearness[span.clone()].iter_mut().zip(&mut pixels[span]) {
                if nearness > *nearest {
                    (*nearest, *pixel) = (nearness, colour.opaque());
                }
            }
        }
    }

    pub fn finish(self) -> Image {
        self.image
    }
}
