//! A LiDAR sweep with no header: KITTI's x, y, z and reflectance, and nuScenes' ring after them.

use super::Contents;
use super::columns::{Column, PointColumns};
use crate::pace::Pace;
use crate::packed::scalar::Scalar;
use crate::text::{Message, files};

/// How far from the sensor a real point may be, in metres.
const RANGE: std::ops::Range<f32> = 0.01..2000.0;
const MIN_POINTS: usize = 16;
/// About this many points are checked.
const SAMPLE: usize = 1000;

/// 4 for KITTI and 5 for nuScenes. Only plausible numbers show that a file is a sweep at all.
pub fn floats_per_point(bytes: &[u8]) -> Option<usize> {
    [4, 5]
        .into_iter()
        .find(|width| bytes.len().is_multiple_of(4 * width) && is_sweep(bytes, *width))
}

fn is_sweep(bytes: &[u8], width: usize) -> bool {
    let records = bytes.chunks_exact(4 * width);
    let step = records.len() / SAMPLE + 1;
    let (mut checked, mut off_origin, mut has_negative_y) = (0, 0, false);
    for record in records.step_by(step) {
        let mut numbers = [0.0; 5];
        for (number, &float) in numbers.iter_mut().zip(record.as_chunks().0) {
            *number = f32::from_le_bytes(float);
        }
        let [x, y, z, reflectance, ring] = numbers;
        let distance = x.abs() + y.abs() + z.abs();
        let is_plausible =
            distance < RANGE.end && (0.0..=255.0).contains(&reflectance) && ring.fract() == 0.0;
        if !is_plausible && !distance.is_nan() {
            return false;
        }
        checked += 1;
        off_origin += usize::from(distance > RANGE.start);
        // Without a negative number, any column would pass for the reflectance.
        has_negative_y |= y < 0.0;
    }
    checked >= MIN_POINTS && 2 * off_origin > checked && has_negative_y
}

pub async fn read(
    bytes: &[u8],
    width: usize,
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    contents.notices.push(files::sweep(width));
    let stride = 4 * width;
    let axes = [0, 4, 8].map(|start| Column { scalar: Scalar::F32, start, stride });
    let columns = PointColumns { count: bytes.len() / stride, axes: axes.into(), label: None };
    columns.read(bytes, contents, pace).await
}
