//! Arrays from an NPZ file, and matrices to one.

use super::array::check_shape;
use super::{Array, Key, RawArrays, json};
use crate::attention::Matrix;
use crate::pace::Pace;
use crate::packed::npz::{self, Npz};
use crate::packed::scalar::Scalar;
use crate::packed::{Buffer, MAX_ARRAYS, npy};
use crate::text::{Message, arrays, files};

/// Whether the bytes begin as an NPZ, even one that is cut short. Any other ZIP, such as a
/// spreadsheet, is left for the cloud readers to name.
pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(npz::MAGIC) && bytes.windows(4).take(512).any(|word| word == b".npy")
}

/// The array called `weights_name` is read as `weights`.
pub async fn read(
    bytes: &[u8],
    weights_name: Option<&str>,
    pace: &Pace,
) -> Result<RawArrays, Message> {
    let mut archive = Npz::open(bytes).ok_or_else(files::broken_archive)?;
    let (mut raw, mut members, mut size) = (RawArrays::default(), Vec::new(), 0u64);
    // The headers come first, so that what is too large is refused before anything is unpacked.
    for (index, name) in archive.names().iter().enumerate() {
        let key = if Some(&name[..]) == weights_name { Some(Key::Weights) } else { raw.key(name)? };
        let Some(key) = key else { continue };
        check_shape(key, &archive.shape(index))?;
        size = size.saturating_add(archive.size(index));
        if size > MAX_ARRAYS as u64 {
            return Err(arrays::too_many_bytes(key.name(), MAX_ARRAYS >> 20));
        }
        members.push((index, key));
    }
    for (index, key) in members {
        let file = archive.read(index, pace).await;
        let file = file.map_err(|why| arrays::in_array(key.name(), &why))?;
        let mut array = Array::from_npy(key, file, pace).await?;
        // `Array::to_npy` saves a list of strings as JSON where padding them would take too much
        // room. A title is one string, whatever it begins with.
        if key != Key::Title
            && let ([], [text]) = (&array.shape[..], array.texts())
            && text.starts_with('[')
        {
            array = json::read_array(key, text, pace).await?;
        }
        raw.insert(key, array)?;
    }
    Ok(raw)
}

/// An NPZ of any named matrices, such as a model's weights.
pub fn pack<'a, B: Buffer>(
    matrices: impl Iterator<Item = (&'a str, &'a Matrix<f32>)>,
) -> Result<B, Message> {
    npz::write(&Vec::from_iter(matrices.map(|(name, matrix)| {
        let header = npy::header(Scalar::F32, &[matrix.rows(), matrix.cols()], false);
        (name, (header, matrix.as_slice().iter().flat_map(|x| x.to_le_bytes()).collect()))
    })))
}
