//! A LiDAR sweep with no header: KITTI's x, y, z and reflectance, and nuScenes' ring after them.

use super::Contents;
use super::columns::{Column, PointColumns};
use crate::pace::Pace;
use crate::packed::scalar::Scalar;
use crate::text::{Message, files};

/// How far from the sensor a real point may be, in metres.
const RANGE: std::ops::Range<f32> = 0.01..2000.0;
const MIN_POINTS: usize = 16;
/// At least this many points are checked, if there are so many.
const SAMPLE: usize = 1000;

/// 4 for KITTI and 5 for nuScenes. Only plausible numbers show that a file is a sweep at all.
pub fn floats_per_point(bytes: &[u8]) -> Result<Option<usize>, Message> {
    match [4, 5].map(|width| Reading::of(bytes, width)) {
        // By chance, no column would be whole numbers among fractions.
        [_, Some(five)] if five.has_fractions => Ok(Some(5)),
        [Some(_), Some(_)] => Err(files::two_sweeps(bytes.len() / 16, bytes.len() / 20)),
        // Without a negative number, any column would pass for the reflectance.
        [Some(four), None] => Ok(four.has_negative_y.then_some(4)),
        [None, five] => Ok(five.filter(|it| it.has_negative_y).map(|_| 5)),
    }
}

/// What the coordinates are like, if the bytes are read as records of some width.
#[derive(Default)]
struct Reading {
    has_negative_y: bool,
    has_fractions: bool,
}

impl Reading {
    /// `None` if records of `width` floats make no plausible sweep.
    fn of(bytes: &[u8], width: usize) -> Option<Self> {
        if !bytes.len().is_multiple_of(4 * width) {
            return None;
        }
        let records = bytes.chunks_exact(4 * width);
        // A step that shared a factor with the other width would keep landing on its true points.
        let step = records.len() / SAMPLE / 20 * 20 + 1;
        let (mut reading, mut checked, mut off_origin) = (Self::default(), 0, 0);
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
                return None;
            }
            checked += 1;
            off_origin += usize::from(distance > RANGE.start);
            reading.has_negative_y |= y < 0.0;
            reading.has_fractions |= distance.fract() > 0.0;
        }
        (checked >= MIN_POINTS && 2 * off_origin > checked).then_some(reading)
    }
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
