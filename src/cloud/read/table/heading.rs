//! Telling a table's header and its first point from titles, units and comments.

use super::records::SPACES;
use super::sniff::{Row, SAMPLE_ROWS, Sample, is_number};
use crate::cloud::read::names::{Role, role};
use crate::text::{Message, files};

/// A header this near the top outranks any numbers above it, such as a date.
const HEADER_WITHIN: usize = 10;
const PROSE: [&str; 12] = [
    "the", "of", "from", "my", "scan", "cloud", "points", "data", "export", "exported", "file",
    "model",
];

pub struct Header {
    pub line: usize,
    pub names: Vec<String>,
    /// The last name is a list, as COLMAP's `TRACK[]` is, so rows may have any length.
    pub ends_in_list: bool,
}

/// Whether the row has names for x and y.
fn names_axes(row: &Row) -> bool {
    (0..2).all(|axis| row.cells.iter().any(|cell| role(cell) == Role::Axis(axis)))
}

/// The index of the first row that is a point.
fn first_point(sample: &Sample) -> Option<usize> {
    let rows = &sample.rows;
    let usual = || rows.iter().filter(|row| !row.is_comment && row.cells.len() == sample.width);
    let is_numeric =
        |c: usize| 2 * usual().filter(|row| is_number(&row.cells[c])).count() > usual().count();
    let numeric: Vec<usize> = (0..sample.width).filter(|&c| is_numeric(c)).collect();
    let is_point = |row: &Row| {
        let is_word = |&&c: &&usize| !row.cells[c].is_empty() && !is_number(&row.cells[c]);
        // One word among the numbers is a mistake to report. "Scan 3 of 12" is a title.
        let words_allowed = usize::from(row.cells.len() == sample.width);
        !row.is_comment
            && row.cells.len() >= sample.width
            && row.numbers() >= 2
            && numeric.iter().filter(is_word).count() <= words_allowed
            && !names_axes(row)
    };
    let header = rows
        .iter()
        .take(HEADER_WITHIN)
        .position(|row| !row.is_comment && row.numbers() == 0 && names_axes(row));
    let from = |start: usize| (start..rows.len()).find(|&i| is_point(&rows[i]));
    header.and_then(from).or_else(|| from(0))
}

/// Whether words between spaces are more likely a title than the columns' names.
fn reads_as_title(row: &Row, next_line: usize) -> bool {
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    row.line + 1 < next_line
        || row.cells.iter().any(|word| PROSE.contains(&word.to_ascii_lowercase().as_str()))
        || (is_capitalised(&row.cells[0]) && !row.cells.iter().all(|word| is_capitalised(word)))
}

/// The header, if there is one, and the sample's rows of points.
pub fn header_and_data<'a>(
    sample: &'a Sample,
    notices: &mut Vec<Message>,
) -> Result<(Option<Header>, Vec<&'a Row<'a>>), Message> {
    let rows = &sample.rows;
    let start = first_point(sample).ok_or_else(files::no_numbers)?;
    let data = sample.rows_from(start);
    if sample.delimiter != SPACES && is_numeric_header(&data) {
        notices.push(files::numeric_header());
        let names = data[0].cells.iter().map(|cell| cell.to_string()).collect();
        let header = Header { line: data[0].line, names, ends_in_list: false };
        return Ok((Some(header), data[1..].to_vec()));
    }

    let (finder, above) = (HeaderFinder::new(sample, &data), &rows[..start]);
    let with_axes = above.iter().rposition(|row| finder.is_header_with_axes(row));
    let found = with_axes.or_else(|| above.iter().rposition(|row| finder.is_plain_header(row)));
    if with_axes.is_none() && (found.is_none() || sample.delimiter == SPACES) {
        // A long preamble may fill the sample, and says nothing of what comes after.
        let from = if rows.len() < SAMPLE_ROWS { found.map_or(0, |at| at + 1) } else { start };
        check_is_table(&sample.rows_from(from))?;
    }
    let Some(at) = found else { return Ok((None, data)) };
    let header = finder.read(&rows[at], notices)?;
    let start = (at + 1..start).find(|&i| is_point_with_gaps(&rows[i])).unwrap_or(start);
    Ok((Some(header), sample.rows_from(start)))
}

/// Judges whether a row above the first point is the header of the rows in `data`.
struct HeaderFinder<'a> {
    sample: &'a Sample<'a>,
    data: &'a [&'a Row<'a>],
    has_row_names: bool,
}

impl<'a> HeaderFinder<'a> {
    fn new(sample: &'a Sample, data: &'a [&'a Row]) -> Self {
        let has_row_names = is_numbered(data)
            || (are_names(data) && (data.len() >= 5 || !is_number(&data[0].cells[0])));
        Self { sample, data, has_row_names }
    }

    /// The row's cells, without units or a lead-in such as that of "# columns: id x y z".
    fn names(&self, row: &Row) -> Vec<String> {
        let is_unit = |cell: &str| self.sample.delimiter == SPACES && cell.starts_with(['(', '[']);
        let colon = row.cells.iter().take(3).position(|it| row.is_comment && it.ends_with(':'));
        let cells = &row.cells[colon.map_or(0, |at| at + 1)..];
        cells.iter().filter(|cell| !is_unit(cell)).map(|cell| cell.to_string()).collect()
    }

    /// Whether the row names every column but the first. R leaves its row names out of the header.
    fn lacks_index(&self, row: &Row) -> bool {
        self.names(row).len() + 1 == self.data[0].filled()
            && (self.has_row_names || row.is_quoted())
    }

    fn fits_width(&self, row: &Row) -> bool {
        self.names(row).len() == self.sample.width || self.lacks_index(row)
    }

    /// Whether the row's cells may be just words, as in a comment, or a title between spaces.
    fn may_be_prose(&self, row: &Row) -> bool {
        row.is_comment || self.sample.delimiter == SPACES
    }

    fn is_header_with_axes(&self, row: &Row) -> bool {
        let first_role = || self.names(row).iter().map(|it| role(it)).find(|&it| it != Role::Index);
        names_axes(row)
            && (!self.may_be_prose(row)
                || self.fits_width(row)
                || first_role() == Some(Role::Axis(0)))
    }

    /// Whether the row names each column. Only an index and empty last columns may lack a name.
    fn is_plain_header(&self, row: &Row) -> bool {
        !row.is_comment
            && self.fits_width(row)
            && row.numbers() == 0
            && row.cells.iter().take(row_length(self.data)).skip(1).all(|it| !it.is_empty())
            && !(self.sample.delimiter == SPACES && reads_as_title(row, self.data[0].line))
    }

    /// Takes the row as the header, and lines its names up with the columns.
    fn read(&self, row: &Row, notices: &mut Vec<Message>) -> Result<Header, Message> {
        let (first, width) = (self.data[0], self.sample.width);
        let mut names = self.names(row);
        let list = names.iter().position(|name| name.contains("[]"));
        if self.lacks_index(row) && role(&names[0]) != Role::Index {
            notices.push(files::index_column());
            names.insert(0, String::new());
        } else if !self.may_be_prose(row) {
            if names.len() < first.filled() {
                return Err(files::ragged(first.line, first.filled(), names.len()));
            }
        } else if let Some(list) = list {
            names.truncate(list);
        } else if names.len() != width {
            notices.push(files::header_misfit(row.line, names.len(), width));
            names.truncate(width);
        }
        Ok(Header { line: row.line, names, ends_in_list: list.is_some() })
    }
}

/// Whether a row under the header is a point with missing values, and not a title or a row of units.
fn is_point_with_gaps(row: &Row) -> bool {
    let words = row.cells.iter().filter(|it| !it.is_empty() && !is_number(it)).count();
    !row.is_comment && row.cells.len() > 1 && row.numbers() > 0 && words < 2
}

/// The number of columns, without empty ones at the end.
fn row_length(rows: &[&Row]) -> usize {
    rows.iter().map(|row| row.filled()).max().unwrap_or(0)
}

/// Refuses prose that merely has some numbers in it.
fn check_is_table(rows: &[&Row]) -> Result<(), Message> {
    let wordy = rows.iter().filter(|row| row.is_mostly_words()).count();
    let numeric = rows.iter().filter(|row| row.numbers() > 1 && !row.is_mostly_words()).count();
    let is_one_point = wordy == 0 && rows.iter().any(|row| row.numbers() > 2);
    if numeric >= wordy.max(2) || is_one_point { Ok(()) } else { Err(files::not_a_cloud()) }
}

/// Whether the first row is pandas' default header, 0, 1, 2…, which looks like a point.
fn is_numeric_header(data: &[&Row]) -> bool {
    let has_index = data[0].cells[0].is_empty();
    let mut names = data[0].cells.iter().skip_while(|name| role(name) == Role::Index).peekable();
    let counted = (0..)
        .take_while(|i: &usize| names.next_if(|name| **name == i.to_string()).is_some())
        .count();
    // Columns that were added later have names of their own, and empty ones have none.
    let is_name = |name: &str| role(name).is_categorical() || (has_index && !is_number(name));
    let is_decimal = |row: &&Row| row.cells.iter().any(|cell| cell.contains(['.', ',']));
    data.len() > 1
        && counted > 1
        && names.all(|name| is_name(name))
        && (has_index || data[1..].iter().any(is_decimal))
}

/// Whether the first cells all differ, and none has a fraction.
fn are_names(rows: &[&Row]) -> bool {
    let is_new = |at: usize| rows[..at].iter().all(|row| row.cells[0] != rows[at].cells[0]);
    let is_name = |cell: &str| cell.parse::<u64>().is_ok() || !is_number(cell);
    (0..rows.len()).all(|at| is_name(&rows[at].cells[0]) && is_new(at))
}

/// Whether the first column counts up by 1, or has different whole numbers before three of decimals.
pub fn is_numbered(rows: &[&Row]) -> bool {
    let Some(Ok(first)) = rows.first().map(|row| row.cells[0].parse::<u32>()) else { return false };
    let counts_up =
        rows.iter().zip(u64::from(first)..).all(|(row, i)| row.cells[0] == i.to_string());
    let has_decimals = (1..=3)
        .all(|c| rows.iter().any(|row| row.cells.get(c).is_some_and(|it| it.contains(['.', ',']))));
    match rows.len() {
        0 | 1 => false,
        2..5 => counts_up && first <= 1,
        _ => counts_up || (has_decimals && are_names(rows)),
    }
}
