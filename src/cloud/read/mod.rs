//! One reader a format. A file's content, never its name, decides which.

pub mod binary;
mod contents;
mod decode;
mod foreign;
mod header;
mod lines;
mod names;
pub mod npy;
mod obj;
mod off;
mod pcd;
mod ply;
mod python;

mod table;

pub use contents::{Contents, Labels};

use crate::pace::Pace;
use crate::text::{Message, files};

pub const MAX_BYTES: usize = 64 << 20;

/// Takes a float, since a file's size need not fit wasm's 32-bit `usize`.
pub fn check_size(bytes: f64) -> Result<(), Message> {
    if bytes > MAX_BYTES as f64 { Err(files::too_many_bytes(MAX_BYTES >> 20)) } else { Ok(()) }
}

/// The error is the cause, as a clause for `files::cannot_read`.
pub async fn read(bytes: &[u8], pace: &Pace) -> Result<Contents, Message> {
    check_size(bytes.len() as f64)?;
    foreign::check_bytes(bytes)?;
    let mut contents = Contents::default();
    // A binary body can look like UTF-16, but then its header has given it away already.
    let is_known =
        bytes.starts_with(npy::MAGIC) || ply::recognises(bytes) || pcd::recognises(bytes);
    let wide = if is_known { None } else { decode::from_utf16(bytes, pace).await };
    let bytes = wide.as_ref().map_or(bytes, String::as_bytes);
    if bytes.starts_with(npy::MAGIC) {
        npy::read(bytes, &mut contents, pace).await?;
    } else if ply::recognises(bytes) {
        ply::read(bytes, &mut contents, pace).await?;
    } else if pcd::recognises(bytes) {
        pcd::read(bytes, &mut contents, pace).await?;
    } else {
        read_text(bytes, &mut contents, pace).await?;
    }
    contents.finish(pace).await
}

async fn read_text(bytes: &[u8], contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let text = decode::decode(bytes, &mut contents.notices, pace).await?;
    if text.trim_start().is_empty() {
        return Err(files::empty());
    }
    foreign::check_text(&text)?;
    if off::recognises(&text) {
        off::read(&text, contents, pace).await
    } else if obj::recognises(&text) {
        obj::read(&text, contents, pace).await
    } else {
        table::read(&text, contents, pace).await
    }
}

/// Reads any bytes at all, and checks what every reader promises.
#[cfg(any(test, fuzzing))]
pub fn exercise(bytes: &[u8]) -> bool {
    let Ok(contents) = crate::pace::finish(read(bytes, &Pace::default())) else { return false };
    let count = contents.points.len();
    assert!(count > 0 && contents.points.as_flattened().iter().all(|x| x.is_finite()));
    assert!(contents.triangles.as_flattened().iter().all(|&corner| (corner as usize) < count));
    assert!(contents.labels.is_none_or(|labels| labels.of_point.len() == count));
    true
}

#[cfg(test)]
mod tests;
