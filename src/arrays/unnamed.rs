//! Attention weights that are not called `weights`: an NPY, or an NPZ's array under another name.
//! Points are saved the same way, so only the numbers tell the two apart.

use super::{Array, Arrays, Key, RawArrays, npz};
use crate::cloud::read::{PointsIn, find_points, is_points_name};
use crate::pace::Pace;
use crate::packed::npy::Npy;
use crate::packed::npz::Npz;
use crate::packed::{with_capacity, write_all};
use crate::text::{Message, files};

/// A file with an array that the cloud readers would take for points.
pub struct Unnamed<'a> {
    bytes: &'a [u8],
    /// `None` in an NPY.
    name: Option<String>,
    shape: Vec<u64>,
}

pub fn find(bytes: &[u8]) -> Option<Unnamed<'_>> {
    if let Ok(npy) = Npy::parse(bytes) {
        return Some(Unnamed { bytes, name: None, shape: npy.shape });
    }
    let mut archive = Npz::open(bytes)?;
    Some(match find_points(&mut archive)? {
        PointsIn::Array(index) => {
            let name = Some(archive.names().swap_remove(index));
            Unnamed { bytes, name, shape: archive.shape(index) }
        }
        // With no shape, it is never weights.
        PointsIn::Axes(_) | PointsIn::Either(..) => {
            Unnamed { bytes, name: None, shape: Vec::new() }
        }
    })
}

impl Unnamed<'_> {
    /// `None` unless the array is plainly attention.
    pub async fn read_as_weights(&self, pace: &Pace) -> Option<Arrays> {
        let [.., rows, columns] = self.shape[..] else { return None };
        let is_narrow = columns <= 3;
        if is_narrow && (rows != columns || self.name.as_deref().is_some_and(is_points_name)) {
            return None;
        }
        let arrays = Arrays::new(self.read(pace).await.ok()?, pace).await.ok()?;
        let sums = arrays.values.sums.as_ref()?;
        let is_attention = if is_narrow {
            // The three unit vectors are more likely points.
            let last_row = arrays.weights([0; 3], rows as usize - 1);
            sums.rows_are_one() && last_row.iter().any(|weight| weight.fract() != 0.0)
        } else {
            // An attention sink leaves each row less than 1.
            sums.rows_are_one()
                || sums.columns_are_one
                || (rows == columns && sums.rows_are_at_most_one())
        };
        is_attention.then_some(arrays)
    }

    async fn read(&self, pace: &Pace) -> Result<RawArrays, Message> {
        if self.name.is_some() {
            return npz::read(self.bytes, self.name.as_deref(), pace).await;
        }
        let (mut raw, mut file) = (RawArrays::default(), with_capacity(self.bytes.len())?);
        write_all(&mut file, self.bytes, pace).await.map_err(|_| files::out_of_memory())?;
        raw.insert(Key::Weights, Array::from_npy(Key::Weights, file, pace).await?)?;
        Ok(raw)
    }
}
