//! NumPy's NPZ.

use super::{Array, Given};
use crate::attention::Matrix;
use crate::cloud::read::binary::{Kind, Scalar};
use crate::pace::Pace;
use crate::packed::zip;
use crate::text::{Message, arrays};

/// Any other ZIP, such as a spreadsheet, is left for the cloud readers to name.
pub fn recognises(bytes: &[u8]) -> bool {
    let names_array = || bytes[..bytes.len().min(512)].windows(4).any(|it| it == b".npy");
    bytes.starts_with(zip::MAGIC) && names_array()
}

pub async fn read(bytes: &[u8], given: &mut Given, pace: &Pace) -> Result<(), Message> {
    // Counted apart from the arrays, since a file may hold more than its array.
    let mut room = given.room();
    for entry in zip::entries(bytes).ok_or_else(arrays::broken_archive)? {
        let Some(key) = given.key(entry.name.trim_end_matches(".npy")) else { continue };
        let file =
            entry.unpack(room, pace).await.map_err(|it| arrays::in_array(key.word(), &it))?;
        room -= file.len();
        given.add(key, Array::from_npy(key.word(), &file, pace).await?);
    }
    Ok(())
}

pub fn write(given: &Given) -> Vec<u8> {
    zip::write(given.iter().map(|(key, array)| (format!("{}.npy", key.word()), array.to_npy())))
}

/// Any matrices, such as a model's weights.
pub fn pack<'a>(matrices: impl Iterator<Item = (&'a str, &'a Matrix<f32>)>) -> Vec<u8> {
    let file = |(name, matrix): (&str, &Matrix<f32>)| {
        let array = Array {
            shape: vec![matrix.rows(), matrix.cols()],
            scalar: Scalar { kind: Kind::Float, size: 4, big_endian: false },
            bytes: matrix.as_slice().iter().flat_map(|x| x.to_le_bytes()).collect(),
        };
        (format!("{name}.npy"), array.to_npy())
    };
    zip::write(matrices.map(file))
}
