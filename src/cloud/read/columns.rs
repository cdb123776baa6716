//! Reads points from strided columns of binary data, as NPY, PCD and LiDAR files have them.

use super::Contents;
use crate::pace::Pace;
use crate::packed::scalar::Scalar;
use crate::text::Message;

/// Where one field of every point is, in bytes.
#[derive(Clone, Copy)]
pub struct Column {
    pub scalar: Scalar,
    pub start: usize,
    pub stride: usize,
}

impl Column {
    pub fn entry(self, data: &[u8], point: usize) -> &[u8] {
        &data[self.start + point * self.stride..][..self.scalar.size]
    }
}

pub struct PointColumns {
    pub count: usize,
    /// x, y and, if there is one, z.
    pub axes: Vec<Column>,
    pub label: Option<Column>,
}

impl PointColumns {
    /// The caller has checked that `data` holds all `count` points.
    pub async fn read(
        &self,
        data: &[u8],
        contents: &mut Contents,
        pace: &Pace,
    ) -> Result<(), Message> {
        for i in 0..self.count {
            let mut point = [0.0; 3];
            for (coordinate, column) in point.iter_mut().zip(&self.axes) {
                *coordinate = column.scalar.number(column.entry(data, i));
            }
            let label = self.label.map(|column| column.scalar.text(column.entry(data, i)));
            contents.add_point(point, label.as_deref().map(str::trim))?;
            pace.reached(i, self.count);
            pace.work(self.label.map_or(8, |column| 32 + column.scalar.size)).await;
        }
        Ok(())
    }
}
