//! The encodings and containers that clouds and arrays share: base64, gzip, NPZ, NPY and text.

pub mod charset;
pub mod npy;
pub mod npz;
mod python_literal;
pub mod scalar;

use std::io::{self, Cursor, ErrorKind, Read, Seek, Write};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use flate2::bufread::GzDecoder;
use zip::ZipArchive;

use crate::pace::Pace;
use crate::text::{Message, files};

/// The most bytes of a cloud's file, or of JSON.
pub const MAX_FILE: usize = 64 << 20;
/// The most bytes that a cloud's file may unpack to.
pub const MAX_UNPACKED: usize = 256 << 20;
/// The most bytes of attention arrays, in all.
pub const MAX_ARRAYS: usize = 512 << 20;

/// This many bytes are processed between two pauses.
const CHUNK: usize = 1 << 16;

/// The most bytes of a file that begins with `start`.
fn size_limit(start: &[u8]) -> usize {
    // A file whose start has not arrived yet may be an NPZ.
    let may_begin = |magic: &[u8]| start.iter().zip(magic).all(|(a, b)| a == b);
    if may_begin(npz::MAGIC) || may_begin(npy::MAGIC) { MAX_ARRAYS } else { MAX_FILE }
}

/// Refuses a file that begins with `start` and is too large. `size` is a float, since it need not
/// fit wasm's 32-bit `usize`.
pub fn check_size(start: &[u8], size: f64) -> Result<(), Message> {
    let limit = size_limit(start);
    // An archive's directory comes on top of its arrays.
    let directory = if limit == MAX_ARRAYS { CHUNK } else { 0 };
    if size > (limit + directory) as f64 { Err(files::too_many_bytes(limit >> 20)) } else { Ok(()) }
}

/// A fallible `Vec::with_capacity`, since a failed allocation would trap in wasm.
pub fn with_capacity(bytes: usize) -> Result<Vec<u8>, Message> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(bytes).map_err(|_| files::out_of_memory())?;
    Ok(buffer)
}

/// The destination for a file whose size is known beforehand: a `Vec`, or a JavaScript array.
pub trait Buffer {
    type Writer: Write + Seek;

    fn writer(size: usize) -> Result<Self::Writer, Message>;
    fn written(writer: Self::Writer) -> Self;
}

impl Buffer for Vec<u8> {
    type Writer = Cursor<Self>;

    fn writer(size: usize) -> Result<Self::Writer, Message> {
        with_capacity(size).map(Cursor::new)
    }

    fn written(writer: Self::Writer) -> Self {
        writer.into_inner()
    }
}

/// `Write::write_all` with pauses.
pub async fn write_all(writer: &mut impl Write, bytes: &[u8], pace: &Pace) -> io::Result<()> {
    for chunk in bytes.chunks(CHUNK) {
        writer.write_all(chunk)?;
        pace.copied(chunk.len()).await;
    }
    Ok(())
}

/// The next `length` bytes, read with pauses.
pub async fn read_exact(reader: impl Read, length: usize, pace: &Pace) -> Result<Vec<u8>, Message> {
    let mut bytes = with_capacity(length)?;
    let read = read_to_end(reader.take(length as u64), &mut bytes, pace, |_, _| true).await;
    if read.is_ok() && bytes.len() == length { Ok(bytes) } else { Err(files::ends_early()) }
}

/// Whether the bytes are a ZIP or a gzip in base64, as links and saved pages carry them.
pub fn is_base64(bytes: &[u8]) -> bool {
    let text = bytes.trim_ascii_start();
    text.starts_with(b"UEsDB") || text.starts_with(b"H4sI")
}

/// The file inside text that `is_base64`. A gzip is decompressed, and a ZIP is left as it is.
pub async fn unpack_base64(text: &[u8], pace: &Pace) -> Result<Vec<u8>, Message> {
    let bytes = decode_base64(text, pace).await.map_err(|_| files::cut_in_transit())?;
    if bytes.starts_with(npz::MAGIC) {
        ZipArchive::new(Cursor::new(&bytes[..])).map_err(|_| files::cut_in_transit())?;
        return Ok(bytes);
    }
    let report = |gzip: &GzDecoder<&[u8]>, file: &[u8]| {
        pace.reached(bytes.len() - gzip.get_ref().len(), bytes.len());
        check_size(file, file.len() as f64).is_ok()
    };
    let mut file = Vec::new();
    match read_to_end(GzDecoder::new(&bytes[..]), &mut file, pace, report).await {
        Ok(()) => Ok(file),
        Err(error) => Err(match error.kind() {
            ErrorKind::FileTooLarge => files::unpacks_too_large(size_limit(&file) >> 20),
            ErrorKind::OutOfMemory => files::out_of_memory(),
            _ => files::cut_in_transit(),
        }),
    }
}

/// Decodes standard or URL-safe base64. Padding, line breaks and any punctuation that
/// stuck to a link are skipped, since the checksums catch real damage.
async fn decode_base64(text: &[u8], pace: &Pace) -> Result<Vec<u8>, base64::DecodeError> {
    let (mut bytes, mut symbols) = (Vec::with_capacity(text.len() / 4 * 3 + 3), Vec::new());
    // A table, since a branch on each byte would be mispredicted half of the time.
    let symbol_of: [u8; 256] = std::array::from_fn(|byte| match byte as u8 {
        b'+' | b'-' => b'+',
        b'/' | b'_' => b'/',
        byte => byte * u8::from(byte.is_ascii_alphanumeric()),
    });
    for chunk in text.chunks(CHUNK) {
        symbols.extend(chunk.iter().map(|&byte| symbol_of[usize::from(byte)]));
        if symbols.contains(&0) {
            symbols.retain(|&symbol| symbol != 0);
        }
        let whole_groups = symbols.len() / 4 * 4;
        BASE64_STANDARD_NO_PAD.decode_vec(&symbols[..whole_groups], &mut bytes)?;
        symbols.drain(..whole_groups);
        pace.work(chunk.len()).await;
    }
    BASE64_STANDARD_NO_PAD.decode_vec(&symbols[..], &mut bytes)?;
    Ok(bytes)
}

/// `Read::read_to_end` with pauses. After each chunk, `may_go_on` gets the reader and the bytes so
/// far, and can end it with `FileTooLarge`.
async fn read_to_end<R: Read>(
    mut reader: R,
    bytes: &mut Vec<u8>,
    pace: &Pace,
    may_go_on: impl Fn(&R, &[u8]) -> bool,
) -> io::Result<()> {
    let mut chunk = vec![0; CHUNK];
    loop {
        let length = reader.read(&mut chunk)?;
        if length == 0 {
            return Ok(());
        }
        bytes.try_reserve(length)?;
        bytes.extend_from_slice(&chunk[..length]);
        if !may_go_on(&reader, bytes) {
            return Err(ErrorKind::FileTooLarge.into());
        }
        pace.work(length / 4).await;
    }
}

#[cfg(test)]
mod tests;
