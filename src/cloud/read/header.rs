//! The text header in front of a body that may be binary, as in PLY and PCD.

use std::borrow::Cow;

use super::lines::{MAX_LINE, line_length};
use crate::text::{Message, files};

pub struct Header<'a> {
    format: &'static str,
    /// What follows the lines taken so far.
    pub rest: &'a [u8],
    pub line: usize,
    taken: usize,
    uses_bare_cr: bool,
}

impl<'a> Header<'a> {
    pub fn new(format: &'static str, bytes: &'a [u8]) -> Self {
        let rest = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        Self { format, rest, line: 0, taken: 0, uses_bare_cr: true }
    }

    /// The next line that is not blank. Comments may be in any encoding.
    pub fn next_line(&mut self) -> Result<Cow<'a, str>, Message> {
        loop {
            if self.rest.is_empty() {
                return Err(files::header_ends_early(self.format));
            }
            let (length, mut with_ending) =
                line_length(&self.rest[..self.rest.len().min(MAX_LINE)]);
            let (line, ending) = (&self.rest[..length], &self.rest[length..with_ending]);
            // Where every line ends in a bare CR, an LF after the last is the body's first byte.
            let is_last = line.starts_with(b"end_header") || line.starts_with(b"DATA");
            if self.uses_bare_cr && is_last && !ending.is_empty() {
                with_ending = length + 1;
            }
            self.uses_bare_cr &= ending == b"\r";
            (self.rest, self.line, self.taken) =
                (&self.rest[with_ending..], self.line + 1, self.taken + with_ending);
            if self.taken >= MAX_LINE {
                return Err(files::bad_header(self.format, self.line));
            } else if !line.trim_ascii().is_empty() {
                return Ok(String::from_utf8_lossy(line.trim_ascii()));
            }
        }
    }

    /// The error for the line last taken.
    pub fn invalid(&self) -> Message {
        if self.rest.is_empty() {
            files::header_ends_early(self.format)
        } else {
            files::bad_header(self.format, self.line)
        }
    }
}
