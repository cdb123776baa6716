//! Telling a table's header and its first point from titles, units and comments.

use super::records::SPACES;
use super::sniff::{Row, Sample, is_number};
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
}

fn names_axes(row: &Row) -> bool {
    (0..2).all(|axis| row.cells.iter().any(|cell| role(cell) == Role::Axis(axis)))
}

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

/// Between spaces, three words may be three columns' names, or a title.
fn reads_as_title(row: &Row, next_line: usize) -> bool {
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    row.line + 1 < next_line
        || row.cells.iter().any(|word| PROSE.contains(&word.to_ascii_lowercase().as_str()))
        || (is_capitalised(&row.cells[0]) && !row.cells.iter().all(|word| is_capitalised(word)))
}

pub fn header_and_data<'a>(
    sample: &'a Sample,
    notices: &mut Vec<Message>,
) -> Result<(Option<Header>, Vec<&'a Row<'a>>), Message> {
    let rows = &sample.rows;
    let rows_from = |at: usize| rows[at..].iter().filter(|row| !row.is_comment).collect::<Vec<_>>();
    let start = first_point(sample).ok_or_else(files::no_numbers)?;
    let data = rows_from(start);
    if sample.delimiter != SPACES && is_numeric_header(&data) {
        notices.push(files::numeric_header());
        let names = data[0].cells.iter().map(|cell| cell.to_string()).collect();
        return Ok((Some(Header { line: data[0].line, names }), data[1..].to_vec()));
    }

    let names_of = |row: &Row| -> Vec<String> {
        let is_unit = |cell: &str| sample.delimiter == SPACES && cell.starts_with(['(', '[']);
        row.cells.iter().filter(|cell| !is_unit(cell)).map(|cell| cell.to_string()).collect()
    };
    // Between spaces, a title or a comment can have any number of words.
    let fits = |row: &Row| names_of(row).len() == sample.width;
    let is_loose = |row: &Row| row.is_comment || sample.delimiter == SPACES;
    let above = &rows[..start];
    let with_axes = above.iter().rposition(|row| {
        let names = names_of(row);
        names_axes(row) && (!is_loose(row) || fits(row) || role(&names[0]) == Role::Axis(0))
    });
    let with_names = || {
        let is_title = |row: &Row| sample.delimiter == SPACES && reads_as_title(row, data[0].line);
        // Only an index column may lack a name.
        let names_all =
            |row: &Row| row.numbers() == 0 && row.cells[1..].iter().all(|it| !it.is_empty());
        above
            .iter()
            .rposition(|row| !row.is_comment && fits(row) && names_all(row) && !is_title(row))
    };
    let Some(at) = with_axes.or_else(with_names) else { return Ok((None, data)) };

    let mut names = names_of(&rows[at]);
    let filled = |row: &Row| row.cells.iter().rposition(|c| !c.is_empty()).map_or(0, |c| c + 1);
    if names.len() + 1 == sample.width && counts_up(&data) {
        // R leaves its column of row names out of the header.
        notices.push(files::index_column());
        names.insert(0, String::new());
    } else if names.len() < filled(data[0]) && !is_loose(&rows[at]) {
        return Err(files::ragged(data[0].line, filled(data[0]), names.len()));
    } else if is_loose(&rows[at]) {
        names.truncate(sample.width);
    }
    // Under a header, a first row with gaps is a point to skip, not a title.
    let is_units =
        |row: &Row| row.cells.iter().filter(|it| !it.is_empty() && !is_number(it)).count() >= 2;
    let has_gaps =
        |row: &Row| !row.is_comment && row.cells.len() > 1 && row.numbers() > 0 && !is_units(row);
    let start = (at + 1..start).find(|&i| has_gaps(&rows[i])).unwrap_or(start);
    Ok((Some(Header { line: rows[at].line, names }), rows_from(start)))
}

/// pandas names unnamed columns 0, 1, 2…, which looks like a point.
fn is_numeric_header(data: &[&Row]) -> bool {
    let has_index = data[0].cells[0].is_empty();
    let names = data[0].cells.iter().skip(usize::from(has_index));
    let is_decimal = |row: &&Row| row.cells.iter().any(|cell| cell.contains(['.', ',']));
    data.len() > 1
        && names.enumerate().all(|(i, name)| *name == i.to_string())
        && (has_index || data[1..].iter().any(is_decimal))
}

/// Whether the first column counts up by 1: from 0 or 1, or for long enough from anywhere.
pub fn counts_up(rows: &[&Row]) -> bool {
    let Some(Ok(first)) = rows.first().map(|row| row.cells[0].parse::<u32>()) else { return false };
    rows.len() >= if first <= 1 { 2 } else { 5 }
        && rows.iter().zip(u64::from(first)..).all(|(row, i)| row.cells[0] == i.to_string())
}
