//! A LiDAR sweep with no header: KITTI's x, y, z and reflectance, and nuScenes' ring after them.

use super::Contents;
use super::binary::{Column, Kind, Scalar, read_points};
use crate::pace::Pace;
use crate::text::{Message, files};

/// In metres.
const RANGE: std::ops::Range<f32> = 0.01..2000.0;

/// How many numbers a point has. Nothing but their sense says that a file is a sweep.
pub fn width(bytes: &[u8]) -> Option<usize> {
    let fits = |&width: &usize| {
        let records = bytes.chunks_exact(4 * width);
        let (mut far, mut count, mut surrounds) = (0, 0, false);
        for record in records.clone().step_by(records.len() / 1000 + 1) {
            let number =
                |at: usize| record.as_chunks().0.get(at).map_or(0.0, |&it| f32::from_le_bytes(it));
            let reach = number(0).abs() + number(1).abs() + number(2).abs();
            let is_sound =
                reach < RANGE.end && (0.0..=255.0).contains(&number(3)) && number(4).fract() == 0.0;
            if !is_sound && !reach.is_nan() {
                return false;
            }
            (far, count) = (far + usize::from(reach > RANGE.start), count + 1);
            // Without a negative number, any column would pass for the reflectance.
            surrounds |= number(1) < 0.0;
        }
        count >= 16 && 2 * far > count && surrounds && bytes.len().is_multiple_of(4 * width)
    };
    [4, 5].into_iter().find(fits)
}

pub async fn read(
    bytes: &[u8],
    width: usize,
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    let scalar = Scalar { kind: Kind::Float, size: 4, big_endian: false };
    let axes = [0, 4, 8].map(|start| Column { scalar, start, stride: 4 * width });
    contents.notices.push(files::sweep(width));
    read_points(bytes, bytes.len() / (4 * width), &axes, None, contents, pace).await
}
