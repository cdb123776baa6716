//! Numbered lines with any ending, and the numbers on them.

use crate::cloud::Point;
use crate::pace::Pace;
use crate::text::{Message, files};

pub const MAX_LINE: usize = 1 << 20;

#[derive(Clone)]
pub struct Lines<'a> {
    pub rest: &'a str,
    /// The number of the line last returned, from 1.
    pub number: usize,
    /// The line last returned has no ending, so the file may have been cut short in it.
    pub is_cut: bool,
    total: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let (length, with_ending) = line_length(self.rest.as_bytes());
        let line = &self.rest[..length];
        self.rest = &self.rest[with_ending..];
        self.number += 1;
        self.is_cut = with_ending == length;
        Some(line)
    }
}

/// The first line's length without and with its ending: LF, CR LF, CR or CR CR LF.
pub fn line_length(bytes: &[u8]) -> (usize, usize) {
    let length = bytes.iter().position(|&b| b == b'\n' || b == b'\r').unwrap_or(bytes.len());
    let ending = match bytes[length..] {
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        [b'\r', b'\r', b'\n', ..] => 3,
        _ => 1,
    };
    (length, length + ending)
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0, is_cut: false, total: text.len() }
    }

    /// For a body that follows a header of so many lines.
    pub fn after(text: &'a str, lines: usize) -> Self {
        Self { number: lines, ..Self::new(text) }
    }

    /// Enough of the start of `text` to tell what kind of file it is.
    pub fn head(text: &'a str) -> Self {
        let Some(after) = text.as_bytes().get(1 << 18..) else { return Self::new(text) };
        Self::new(&text[..(1 << 18) + line_length(after).0])
    }

    /// The next line. Reports progress, and refuses a line that is too long.
    pub async fn paced(&mut self, pace: &Pace) -> Result<Option<&'a str>, Message> {
        let Some(line) = self.next() else { return Ok(None) };
        if line.len() > MAX_LINE {
            return Err(files::long_line(self.number));
        }
        pace.reached(self.total - self.rest.len(), self.total);
        pace.work(line.len()).await;
        Ok(Some(line))
    }

    /// The next line that holds more than a `#` comment.
    pub async fn content(&mut self, pace: &Pace) -> Result<Option<&'a str>, Message> {
        while let Some(line) = self.paced(pace).await? {
            let line = without_comment(line);
            if !line.is_empty() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    pub fn number_in(&self, word: &str) -> Result<f64, Message> {
        parse_number(word)
            .or_else(|| word.replacen(',', ".", 1).parse::<f64>().ok())
            .ok_or_else(|| files::not_a_number(self.number, files::quoted_cell(word)))
    }

    /// The first `count` words of a line, up to four. The rest are 0.
    pub fn numbers_in(&self, line: &str, count: usize) -> Result<[f64; 4], Message> {
        let (mut words, mut numbers) = (line.split_ascii_whitespace(), [0.0; 4]);
        for (found, number) in numbers.iter_mut().take(count).enumerate() {
            *number = self
                .number_in(words.next().ok_or_else(|| files::ragged(self.number, found, count))?)?;
        }
        Ok(numbers)
    }

    pub fn point_in(&self, line: &str) -> Result<Point, Message> {
        self.numbers_in(line, 3).map(|[x, y, z, _]| [x, y, z])
    }
}

pub fn without_comment(line: &str) -> &str {
    // Old Windows programs print NaN as "1.#QNAN".
    let mut hashes = line.match_indices('#').map(|(at, _)| at);
    line[..hashes.find(|&at| !line[..at].ends_with('.')).unwrap_or(line.len())].trim()
}

/// A plain number, or NaN for the ways that programs write a missing one.
pub fn parse_number(word: &str) -> Option<f64> {
    const MISSING: [&str; 13] =
        ["", "na", "n/a", "n.a.", "null", "none", "nil", "missing", "<na>", "?", "–", "—", "∞"];
    word.parse::<f64>().ok().or_else(|| {
        let bare = word.trim_start_matches(['-', '+']);
        let missing = MISSING.iter().any(|token| bare.eq_ignore_ascii_case(token))
            || bare.starts_with("nan(")
            || bare.starts_with("1.#")
            || is_spreadsheet_error(bare);
        (missing && !word.is_empty()).then_some(f64::NAN)
    })
}

pub fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!"];
    errors.iter().any(|error| text.starts_with(error))
}
