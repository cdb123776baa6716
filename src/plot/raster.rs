//! Dots painted straight into an image, for clouds too large to draw one circle at a time.

use super::drawing::{Image, Rect, Xy};
use super::palette::Colour;

pub struct Raster {
    area: Rect,
    ratio: f64,
    image: Image,
}

impl Raster {
    /// Transparent, and with the same pixels as the device.
    pub fn new(area: Rect, ratio: f64) -> Self {
        let pixels = |from: f64, to: f64| ((to * ratio).round() - (from * ratio).round()).max(1.0);
        let width = pixels(area.x, area.right()) as usize;
        let height = pixels(area.y, area.bottom()) as usize;
        let image = Image { width, height, pixels: vec![[0; 4]; width * height] };
        Self { area, ratio, image }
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

    /// Squares of `size` CSS pixels. Where they overlap, the highest key wins, so they need no
    /// sorting, and each pixel is coloured once. No key is 0.
    #[inline(always)]
    pub fn specks(
        &mut self,
        size: f64,
        specks: impl Iterator<Item = (Xy, u32)>,
        colour_of: impl Fn(u32) -> Colour,
    ) {
        let (width, height) = (self.image.width, self.image.height);
        let side = (size * self.ratio).round().max(1.0) as usize;
        let mut keys = vec![0; width * height];
        for (at, key) in specks {
            let [x, y] = self.pixel(at);
            // Left of the image wraps round to far right of it.
            let (x, y) = (x as i32 as usize, y as i32 as usize);
            let (left, top) = (x.wrapping_sub(side / 2), y.wrapping_sub(side / 2));
            let corner = top.wrapping_mul(width).wrapping_add(left);
            // A dense cloud hides most of its points, and a look at the centre finds that out.
            if left < width.saturating_sub(side)
                && top < height.saturating_sub(side)
                && keys[y * width + x] < key
            {
                for row in 0..side {
                    keys[corner + row * width..][..side]
                        .iter_mut()
                        .for_each(|old| *old = key.max(*old));
                }
            }
        }
        for (pixel, &key) in self.image.pixels.iter_mut().zip(&keys).filter(|(_, key)| **key != 0) {
            *pixel = colour_of(key).opaque();
        }
    }

    pub fn finish(self) -> Image {
        self.image
    }
}
