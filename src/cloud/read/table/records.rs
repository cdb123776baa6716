//! Splitting a table's lines into cells.

use std::borrow::Cow;

use crate::cloud::read::lines::{Lines, MAX_LINE, is_spreadsheet_error};
use crate::text::{Message, files};

/// Any of these characters. The first is ASCII.
pub type Delimiter = &'static [char];

/// Stands for any run of white space.
pub const SPACES: Delimiter = &[' '];

pub type Cells<'a> = Vec<Cow<'a, str>>;

pub struct Splitter {
    pub delimiter: Delimiter,
    quoted: csv_core::Reader,
}

/// The text after a comment mark, if the line is a comment.
pub fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let text = ["#", "//", "%"].iter().find_map(|mark| line.strip_prefix(mark));
    text.filter(|_| !is_spreadsheet_error(line))
}

fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\x1A' | '\0')
    })
}

/// The bare numbers of a point written as (1, 2, 3), [1 2 3], P1: 1, 2, 3, P_{1} = (1, 2, 3) or
/// <Vector (1, 2, 3)>.
fn strip_point_syntax(line: &str) -> &str {
    const CLOSING: [char; 3] = [')', ']', '）'];
    let Some((name, rest)) = line.split_once(['(', '[', '（', ':', '：']) else { return line };
    let (name, rest) = (name.trim(), rest.trim_start_matches([' ', '(', '（']));
    // After a small letter, as in x = (1, 2, 3), an equals sign begins a list of one coordinate.
    let is_point_name = name.starts_with(|c: char| c.is_uppercase() && !"XYZ".contains(c));
    let name = name.strip_suffix('=').filter(|_| is_point_name).map_or(name, str::trim_end);
    // A word such as "origin" or "date" begins a remark, and no point.
    let is_name = name.ends_with("Vector")
        || (name.starts_with(char::is_alphabetic)
            && name.chars().skip(1).all(|c| c.is_ascii_digit() || "_{}".contains(c)));
    let is_opened = line[..line.len() - rest.len()].contains(['(', '[', '（']);
    let inside = if is_opened {
        rest.trim_end_matches([' ', ',', '，', '>']).strip_suffix(CLOSING)
    } else {
        Some(rest).filter(|_| is_name)
    };
    let starts_as_number =
        |it: &&str| name.is_empty() || it.starts_with(|c: char| c.is_numeric() || c == '-');
    inside
        .filter(|it| (is_name || name.is_empty()) && !it.contains(CLOSING))
        .filter(starts_as_number)
        .unwrap_or(line)
}

impl Splitter {
    pub fn new(delimiter: Delimiter) -> Self {
        Self {
            delimiter,
            quoted: csv_core::ReaderBuilder::new().delimiter(delimiter[0] as u8).build(),
        }
    }

    /// Splits `line`. A quoted cell may take further lines from `lines`.
    pub fn split<'a>(
        &mut self,
        line: &'a str,
        lines: &mut Lines<'a>,
        cells: &mut Cells<'a>,
    ) -> Result<(), Message> {
        cells.clear();
        // LaTeX ends a row with two backslashes.
        let row = line.trim_end().trim_end_matches(r"\hline").trim_end().strip_suffix(r"\\");
        let line = strip_point_syntax(row.unwrap_or(line));
        if line.contains('"') {
            // A quotation mark that is never closed takes no line but its own.
            let mut ahead = lines.clone();
            self.split_quoted(line, &mut ahead, cells)?;
            *lines = ahead;
        } else if self.delimiter == SPACES {
            let line = line.trim_end().trim_end_matches([',', ';']);
            cells.extend(line.split_whitespace().map(|cell| trim(cell).into()));
        } else {
            cells.extend(line.split(self.delimiter).map(|cell| trim(cell).into()));
        }
        if self.delimiter == SPACES {
            cells.retain(|cell| !cell.is_empty());
            cells.truncate(cells.iter().position(|cell| cell == "#").unwrap_or(cells.len()));
        } else if let Some(Cow::Borrowed(last)) = cells.last_mut()
            && let Some((before, _)) = last.split_once(" # ")
        {
            *last = trim(before);
        }
        Ok(())
    }

    fn split_quoted<'a>(
        &mut self,
        line: &'a str,
        lines: &mut Lines<'a>,
        cells: &mut Cells<'a>,
    ) -> Result<(), Message> {
        let first_line = lines.number;
        let (mut bytes, mut ends) = (Vec::new(), Vec::new());
        let (mut written, mut ended) = (0, 0);
        let mut piece = self.to_strict_csv(line);
        self.quoted.reset();
        loop {
            piece.push('\n');
            bytes.resize(written + piece.len(), 0);
            ends.resize(ended + piece.len(), 0);
            let (result, _, new_bytes, new_ends) = self.quoted.read_record(
                piece.as_bytes(),
                &mut bytes[written..],
                &mut ends[ended..],
            );
            (written, ended) = (written + new_bytes, ended + new_ends);
            if result == csv_core::ReadRecordResult::Record {
                break;
            }
            let next = lines.next().filter(|next| written + next.len() < MAX_LINE);
            piece = next.ok_or_else(|| files::open_quote(first_line))?.into();
        }
        let mut start = 0;
        for &end in &ends[..ended] {
            cells.push(trim(&String::from_utf8_lossy(&bytes[start..end])).to_string().into());
            start = end;
        }
        Ok(())
    }

    /// Rewrites a line as strict CSV: one delimiter, and no space before an opening quote.
    fn to_strict_csv(&self, line: &str) -> String {
        let mut strict = String::with_capacity(line.len() + 1);
        let mut inside_quotes = false;
        for c in line.chars() {
            inside_quotes ^= c == '"';
            let starts_cell = strict.is_empty() || strict.ends_with(self.delimiter);
            match c {
                ' ' if starts_cell && !inside_quotes => {}
                '\t' if self.delimiter == SPACES && !inside_quotes => strict.push(' '),
                _ if self.delimiter.contains(&c) && !inside_quotes => {
                    strict.push(self.delimiter[0])
                }
                _ => strict.push(c),
            }
        }
        strict
    }
}
