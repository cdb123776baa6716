//! Data in a wrapper: NumPy's ZIP archives, and the base64 that rides in a link or in a page.

mod inflate;
pub mod zip;

use crate::pace::Pace;
use crate::text::{Message, files};

/// In bytes, for all that one file holds.
pub const MAX_UNPACKED: usize = 256 << 20;

/// How a ZIP and a gzip begin in base64.
const OPENINGS: [&[u8]; 2] = [b"UEsDB", b"H4sI"];
/// As `CompressionStream` writes it, with no file name.
const GZIP_HEADER: usize = 10;

pub fn is_base64(bytes: &[u8]) -> bool {
    OPENINGS.iter().any(|opening| bytes.trim_ascii_start().starts_with(opening))
}

/// The file inside text that `is_base64`.
pub async fn open(text: &[u8], pace: &Pace) -> Result<Vec<u8>, Message> {
    let bytes = from_base64(text, pace).await;
    if bytes.starts_with(b"PK") {
        return zip::entries(&bytes).is_some().then_some(bytes).ok_or_else(files::cut_in_transit);
    }
    let parts = bytes.get(GZIP_HEADER..).and_then(|rest| rest.split_last_chunk::<8>());
    let (packed, &[a, b, c, d, ..]) = parts.ok_or_else(files::cut_in_transit)?;
    let file = inflate::unpack(packed, true, u32::from_le_bytes([a, b, c, d]), MAX_UNPACKED, pace);
    file.await.map_err(|_| files::cut_in_transit())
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
