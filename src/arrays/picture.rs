//! The picture whose patches the keys are.

use serde::{Deserialize, Serialize};

use super::{Array, Key, RawArrays, Sizes};
use crate::cloud::Grid;
use crate::pace::Pace;
use crate::text::{Message, arrays};

/// Pixels along the longer side of the picture that is drawn. A model's 224 would look blocky.
const SIDE: usize = 448;
const MAX_SIDE: usize = 4096;

/// An RGBA image, row by row.
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

/// How to read `image`.
#[derive(Serialize, Deserialize)]
pub struct PictureLayout {
    /// Along the batch, the rows, the columns and the channels.
    sizes: [usize; 4],
    strides: [usize; 4],
    /// The entries that are black and white.
    range: [f64; 2],
}

pub fn read_grid(raw: &RawArrays, keys: usize) -> Result<Option<Grid>, Message> {
    let Some(grid) = raw.get(Key::Grid) else {
        return raw.get(Key::Image).map_or(Ok(None), |_| Err(arrays::lacks("image", "grid")));
    };
    let mut sides = Vec::new();
    grid.read(0, 1, grid.len().min(3), &mut sides);
    let is_count = |side: &f64| *side >= 1.0 && side.fract() == 0.0;
    match sides[..] {
        [rows, columns] if sides.iter().all(is_count) && rows * columns <= keys as f64 => {
            let (rows, columns) = (rows as usize, columns as usize);
            Ok(Some(Grid { front: keys - rows * columns, rows, columns }))
        }
        _ => Err(arrays::bad_grid(keys)),
    }
}

impl PictureLayout {
    pub async fn new(image: &Array, sizes: Sizes, pace: &Pace) -> Result<Self, Message> {
        // Which of the array's axes are the batch, the rows, the columns and the channels.
        let axes = match image.shape[..] {
            [_, _] => [None, Some(0), Some(1), None],
            [_, _, 1 | 3 | 4] => [None, Some(0), Some(1), Some(2)],
            [1 | 3 | 4, _, _] => [None, Some(1), Some(2), Some(0)],
            [_, _, _, 1 | 3 | 4] => [0, 1, 2, 3].map(Some),
            [_, 1 | 3 | 4, _, _] => [0, 2, 3, 1].map(Some),
            _ => [None; 4],
        };
        let along = |all: &[usize]| axes.map(|axis| axis.map_or(1, |axis| all[axis]));
        let [items, height, width, _] = along(&image.shape);
        if axes[1].is_none() || ![1, sizes.items].contains(&items) || height.max(width) > MAX_SIDE {
            return Err(arrays::bad_shape("image", image.shape_text(), &arrays::picture(MAX_SIDE)));
        }
        let [lowest, highest] = super::values::check_entries(Key::Image, image, pace).await?;
        let range = match (lowest, highest) {
            (0.0.., ..=1.0) if image.is_float() => [0.0, 1.0],
            (0.0.., ..=255.0) => [0.0, 255.0],
            // It was normalised by an unknown mean and deviation.
            _ => [lowest, highest],
        };
        Ok(Self { sizes: along(&image.shape), strides: along(&image.strides()), range })
    }

    /// One item's picture, interpolated to the size at which it is drawn.
    pub fn picture(&self, image: &Array, item: usize) -> Picture {
        let ([items, rows, columns, channels], strides) = (self.sizes, self.strides);
        let [height, width] = [rows, columns].map(|side| (side * SIDE).div_ceil(rows.max(columns)));
        // The two source pixels round a pixel's centre, and the share of the second.
        let between = |index: usize, count: usize, of: usize| {
            let at = ((index as f64 + 0.5) * of as f64 / count as f64 - 0.5).max(0.0);
            ([at as usize, (at as usize + 1).min(of - 1)], at.fract())
        };
        let across: Vec<_> = (0..width).map(|x| between(x, width, columns)).collect();
        let ([black, white], mut pixels) = (self.range, vec![[255; 4]; width * height]);
        for (y, line) in pixels.chunks_mut(width).enumerate() {
            let (sources, down) = between(y, height, rows);
            for channel in 0..3 {
                let start = item % items * strides[0] + channel % channels * strides[3];
                let mut two = Vec::new();
                for row in sources {
                    image.read(start + row * strides[1], strides[2], columns, &mut two);
                }
                let column = |x: usize| two[x] + down * (two[columns + x] - two[x]);
                for (pixel, &([left, right], share)) in line.iter_mut().zip(&across) {
                    let entry = column(left) + share * (column(right) - column(left));
                    pixel[channel] = (255.0 * (entry - black) / (white - black) + 0.5) as u8;
                }
            }
        }
        Picture { width, height, pixels }
    }

    /// One item's picture alone, with the channels last.
    pub async fn of_item(&self, image: &Array, item: usize, pace: &Pace) -> Result<Array, Message> {
        let start = item % self.sizes[0] * self.strides[0];
        image.gather(start, &self.sizes[1..], &self.strides[1..], pace).await
    }
}
