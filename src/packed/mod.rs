//! The encodings and containers that clouds and arrays share: base64, gzip, NPZ, NPY and text.

pub mod charset;
pub mod npy;
pub mod npz;
mod python_literal;
pub mod scalar;

use std::io::{self, Cursor, ErrorKind, Read};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use flate2::bufread::GzDecoder;
use zip::ZipArchive;

use crate::pace::Pace;
use crate::text::{Message, files};

/// The most bytes that one file may unpack to.
pub const MAX_UNPACKED: usize = 256 << 20;

/// This many bytes are processed between two pauses.
const CHUNK: usize = 1 << 16;

/// Whether the bytes are a ZIP or a gzip in base64, as links and saved pages carry them.
pub fn is_base64(bytes: &[u8]) -> bool {
    let text = bytes.trim_ascii_start();
    text.starts_with(b"UEsDB") || text.starts_with(b"H4sI")
}

/// The file inside text that `is_base64`. A gzip is decompressed, and a ZIP is left as it is.
pub async fn unpack_base64(text: &[u8], pace: &Pace) -> Result<Vec<u8>, Message> {
    let bytes = decode_base64(text, pace).await.map_err(|_| files::cut_in_transit())?;
    if bytes.starts_with(npz::MAGIC) {
        ZipArchive::new(Cursor::new(&bytes)).map_err(|_| files::cut_in_transit())?;
        return Ok(bytes);
    }
    let report = |gzip: &GzDecoder<&[u8]>, _| {
        pace.reached(bytes.len() - gzip.get_ref().len(), bytes.len());
    };
    let file = read_to_end(GzDecoder::new(&bytes[..]), MAX_UNPACKED, pace, report).await;
    file.map_err(|error| match error.kind() {
        ErrorKind::OutOfMemory => files::unpacks_too_large(MAX_UNPACKED >> 20),
        _ => files::cut_in_transit(),
    })
}

/// Takes the standard alphabet or the URL-safe one. Padding, line breaks and any punctuation that
/// stuck to a link are skipped, since the checksums catch real damage.
async fn decode_base64(text: &[u8], pace: &Pace) -> Result<Vec<u8>, base64::DecodeError> {
    let mut symbols = Vec::with_capacity(text.len());
    for chunk in text.chunks(CHUNK) {
        symbols.extend(chunk.iter().filter_map(|&byte| match byte {
            b'+' | b'-' => Some(b'+'),
            b'/' | b'_' => Some(b'/'),
            _ => byte.is_ascii_alphanumeric().then_some(byte),
        }));
        pace.work(chunk.len()).await;
    }
    BASE64_STANDARD_NO_PAD.decode(symbols)
}

/// `Read::read_to_end` with pauses, and with `OutOfMemory` past `limit` bytes. It trusts no size in
/// a header. After each chunk, `report` gets the reader and the length so far.
async fn read_to_end<R: Read>(
    mut reader: R,
    limit: usize,
    pace: &Pace,
    report: impl Fn(&R, usize),
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while reader.by_ref().take(CHUNK as u64).read_to_end(&mut bytes)? > 0 {
        if bytes.len() > limit {
            return Err(ErrorKind::OutOfMemory.into());
        }
        report(&reader, bytes.len());
        pace.work(CHUNK).await;
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests;
