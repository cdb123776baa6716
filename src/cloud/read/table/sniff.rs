//! Working out, from its first rows, how a table is laid out.

use super::numbers::Decimal;
use super::records::{Cells, Delimiter, SPACES, Splitter, comment};
use super::summary;
use crate::cloud::read::lines::{Lines, MAX_LINE};
use crate::text::{Message, files};

pub const SAMPLE_ROWS: usize = 400;
const MAX_COLUMNS: usize = 10_000;
/// In order of preference, where two fit equally.
const DELIMITERS: [Delimiter; 7] =
    [&['\t'], &[';'], &[','], &['|'], &['&'], &[',', '，', '、', '；'], SPACES];

pub struct Row<'a> {
    pub line: usize,
    pub cells: Cells<'a>,
    pub is_comment: bool,
}

impl Row<'_> {
    /// How many cells are numbers. Missing-value marks count; empty cells do not.
    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| is_number(cell)).count()
    }

    /// The number of cells, without empty ones at the end.
    pub fn filled(&self) -> usize {
        filled(&self.cells)
    }

    /// Whether the line had quotation marks. Only then are its cells copied.
    pub fn is_quoted(&self) -> bool {
        matches!(self.cells[0], std::borrow::Cow::Owned(_))
    }

    /// Whether it has more words than numbers.
    pub fn is_mostly_words(&self) -> bool {
        let words = self
            .cells
            .iter()
            .filter(|cell| !is_number(cell))
            .map(|cell| cell.split_whitespace().count());
        words.sum::<usize>() > self.numbers()
    }

    /// Whether it has two numbers or more. A cell that holds several shows a wrong delimiter.
    fn could_be_a_point(&self) -> bool {
        let several = |cell: &str| cell.contains(' ') && cell.split_whitespace().all(is_number);
        !self.is_comment && self.numbers() >= 2 && !self.cells.iter().any(|cell| several(cell))
    }
}

pub fn filled(cells: &Cells) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

pub fn is_number(cell: &str) -> bool {
    !cell.ends_with([',', '，']) && Decimal::Point.parse(cell).is_some()
}

/// A table's first rows, split at its delimiter.
pub struct Sample<'a> {
    pub text: &'a str,
    pub delimiter: Delimiter,
    /// The usual number of cells in a row of numbers.
    pub width: usize,
    pub rows: Vec<Row<'a>>,
}

impl Sample<'_> {
    /// The rows from this index on, without comments.
    pub fn rows_from(&self, index: usize) -> Vec<&Row<'_>> {
        self.rows[index..].iter().filter(|row| !row.is_comment).collect()
    }
}

/// Takes the delimiter that gives the most rows of numbers with one width.
pub fn sniff(text: &str) -> Result<Sample<'_>, Message> {
    let mut best: Option<(usize, Sample)> = None;
    let mut failure = None;
    for delimiter in DELIMITERS {
        let rows = first_rows(text, delimiter, &mut failure);
        let widths: Vec<usize> =
            rows.iter().filter(|row| row.could_be_a_point()).map(|row| row.cells.len()).collect();
        let votes = |width: &usize| (widths.iter().filter(|&w| w == width).count(), *width);
        if let Some((votes, width)) = widths.iter().map(votes).max()
            && best.as_ref().is_none_or(|(most, _)| votes > *most)
        {
            best = Some((votes, Sample { text, delimiter, width, rows }));
        }
    }
    best.map(|(_, sample)| sample).ok_or_else(|| failure.unwrap_or_else(files::no_numbers))
}

fn first_rows<'a>(
    text: &'a str,
    delimiter: Delimiter,
    failure: &mut Option<Message>,
) -> Vec<Row<'a>> {
    let mut splitter = Splitter::new(delimiter);
    let mut lines = Lines::head(text);
    let (mut rows, mut comments) = (Vec::<Row>::new(), 0);
    while let Some(line) = lines.next().filter(|_| rows.len() < SAMPLE_ROWS + comments) {
        if line.len() > MAX_LINE {
            *failure = Some(files::long_line(lines.number));
            break;
        }
        let is_comment = comment(line).is_some();
        let mut row = Row { line: lines.number, cells: Vec::new(), is_comment };
        let split = match comment(line) {
            Some(text) => splitter.split(text, &mut Lines::new(""), &mut row.cells).or(Ok(())),
            None => splitter.split(line, &mut lines, &mut row.cells),
        };
        if let Err(cause) = split {
            *failure = Some(cause);
        } else if row.cells.len() > MAX_COLUMNS {
            *failure = Some(files::too_many_columns(row.line, MAX_COLUMNS));
        } else if row.filled() > 0 && !summary::is_total_row(&row.cells) {
            comments += usize::from(is_comment);
            rows.push(row);
        }
    }
    rows
}
