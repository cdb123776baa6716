//! NumPy's NPZ, as bytes or, inside a page or a link, as base64.

use super::{Array, Given, zip};
use crate::attention::Matrix;
use crate::cloud::read::binary::{Kind, Scalar};
use crate::pace::Pace;
use crate::text::{Message, arrays};

/// How a ZIP begins in base64.
const BASE64_MAGIC: &[u8] = b"UEsDB";

/// Any other ZIP, such as a spreadsheet, is left for the cloud readers to name.
pub fn recognises(bytes: &[u8]) -> bool {
    let names_array = || bytes[..bytes.len().min(512)].windows(4).any(|it| it == b".npy");
    (bytes.starts_with(zip::MAGIC) && names_array())
        || bytes.trim_ascii_start().starts_with(BASE64_MAGIC)
}

pub async fn read(mut bytes: &[u8], given: &mut Given, pace: &Pace) -> Result<(), Message> {
    let decoded;
    if !bytes.starts_with(zip::MAGIC) {
        decoded = from_base64(bytes, pace).await;
        bytes = &decoded;
    }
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

/// Either alphabet. Whatever else is there is skipped, and the checksums notice any loss.
async fn from_base64(text: &[u8], pace: &Pace) -> Vec<u8> {
    let (mut bytes, mut bits, mut count) = (Vec::new(), 0u32, 0);
    for chunk in text.chunks(1 << 16) {
        for &letter in chunk {
            let six = match letter {
                b'A'..=b'Z' => letter - b'A',
                b'a'..=b'z' => letter - b'a' + 26,
                b'0'..=b'9' => letter - b'0' + 52,
                b'+' | b'-' => 62,
                b'/' | b'_' => 63,
                _ => continue,
            };
            (bits, count) = (bits << 6 | u32::from(six), count + 6);
            if count >= 8 {
                count -= 8;
                bytes.push((bits >> count) as u8);
            }
        }
        pace.work(chunk.len()).await;
    }
    bytes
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
