//! Arrays from an NPZ file, and back.

use super::{Array, RawArrays};
use crate::attention::Matrix;
use crate::pace::Pace;
use crate::packed::npy;
use crate::packed::npz::{self, Npz};
use crate::packed::scalar::Scalar;
use crate::text::{Message, arrays, files};

/// Whether the bytes begin as an NPZ, even one that is cut short. Any other ZIP, such as a
/// spreadsheet, is left for the cloud readers to name.
pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(npz::MAGIC) && bytes.windows(4).take(512).any(|word| word == b".npy")
}

pub async fn read(bytes: &[u8], pace: &Pace) -> Result<RawArrays, Message> {
    let mut archive = Npz::open(bytes).ok_or_else(files::broken_archive)?;
    let mut raw = RawArrays::default();
    for (index, name) in archive.names().iter().enumerate() {
        let Some(key) = raw.key_or_ignore(name) else { continue };
        let file =
            archive.read(index, pace).await.map_err(|why| arrays::in_array(key.name(), &why))?;
        raw.insert(key, Array::from_npy(name, &file, pace).await?);
    }
    Ok(raw)
}

pub fn write(raw: &RawArrays) -> Vec<u8> {
    npz::write(raw.iter().map(|(key, array)| (key.name(), array.to_npy())))
}

/// An NPZ of any named matrices, such as a model's weights.
pub fn pack<'a>(matrices: impl Iterator<Item = (&'a str, &'a Matrix<f32>)>) -> Vec<u8> {
    npz::write(matrices.map(|(name, matrix)| {
        let data: Vec<u8> = matrix.as_slice().iter().flat_map(|x| x.to_le_bytes()).collect();
        (name, npy::write(Scalar::F32, &[matrix.rows(), matrix.cols()], &data))
    }))
}
