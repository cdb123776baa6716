//! One reader a format. A file's content, never its name, decides which.

mod contents;
mod decode;
mod foreign;
mod lines;
mod off;
mod table;

pub use contents::{Contents, Labels};

use super::pace::Pace;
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
    let text = decode::decode(bytes, &mut contents.notices, pace).await?;
    if text.trim_start().is_empty() {
        return Err(files::empty());
    }
    foreign::check_text(&text)?;
    if off::recognises(&text) {
        off::read(&text, &mut contents, pace).await?;
    } else {
        table::read(&text, &mut contents, pace).await?;
    }
    contents.finish(pace).await
}

#[cfg(test)]
mod tests;
