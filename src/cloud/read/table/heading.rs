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
    /// As COLMAP's does. Its rows may then have any length.
    pub ends_in_list: bool,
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
        return Ok((
            Some(Header { line: data[0].line, names, ends_in_list: false }),
            data[1..].to_vec(),
        ));
    }

    let names_of = |row: &Row| -> Vec<String> {
        let is_unit = |cell: &str| sample.delimiter == SPACES && cell.starts_with(['(', '[']);
        // As in "# columns: id x y z".
        let lead = row
            .cells
            .iter()
            .take(3)
            .position(|it| row.is_comment && it.ends_with(':'))
            .map_or(0, |at| at + 1);
        row.cells[lead..]
            .iter()
            .filter(|cell| !is_unit(cell))
            .map(|cell| cell.to_string())
            .collect()
    };
    // R leaves its column of row names out of the header.
    let has_row_names = is_numbered(&data)
        || (are_names(&data) && (data.len() >= 5 || !is_number(&data[0].cells[0])));
    let lacks_index = |row: &Row| {
        names_of(row).len() + 1 == data[0].filled() && (has_row_names || row.is_quoted())
    };
    // Between spaces, a title or a comment can have any number of words.
    let fits = |row: &Row| names_of(row).len() == sample.width || lacks_index(row);
    let is_loose = |row: &Row| row.is_comment || sample.delimiter == SPACES;
    let leads_with_x = |row: &Row| {
        names_of(row).iter().map(|it| role(it)).find(|&it| it != Role::Index) == Some(Role::Axis(0))
    };
    let above = &rows[..start];
    let with_axes = above
        .iter()
        .rposition(|row| names_axes(row) && (!is_loose(row) || fits(row) || leads_with_x(row)));
    let with_names = || {
        let is_title = |row: &Row| sample.delimiter == SPACES && reads_as_title(row, data[0].line);
        // Only an index column may lack a name, and empty columns at the end.
        let columns = row_length(&data);
        let names_all = |row: &Row| {
            row.numbers() == 0 && row.cells.iter().take(columns).skip(1).all(|it| !it.is_empty())
        };
        above
            .iter()
            .rposition(|row| !row.is_comment && fits(row) && names_all(row) && !is_title(row))
    };
    let header = with_axes.or_else(with_names);
    if with_axes.is_none() && (header.is_none() || sample.delimiter == SPACES) {
        // A long preamble may fill the sample, and says nothing of what comes after.
        check_is_table(&rows_from(if rows.len() < SAMPLE_ROWS {
            header.map_or(0, |at| at + 1)
        } else {
            start
        }))?;
    }
    let Some(at) = header else { return Ok((None, data)) };
    let (mut names, columns) = (names_of(&rows[at]), data[0].filled());
    let list = names.iter().position(|name| name.contains("[]"));
    if lacks_index(&rows[at]) && role(&names[0]) != Role::Index {
        notices.push(files::index_column());
        names.insert(0, String::new());
    } else if names.len() < columns && !is_loose(&rows[at]) {
        return Err(files::ragged(data[0].line, columns, names.len()));
    } else if is_loose(&rows[at]) && (names.len() != sample.width || list.is_some()) {
        notices.extend(
            list.is_none().then(|| files::header_misfit(rows[at].line, names.len(), sample.width)),
        );
        names.truncate(list.unwrap_or(sample.width));
    }
    // Under a header, a first row with gaps is a point to skip, not a title.
    let is_units =
        |row: &Row| row.cells.iter().filter(|it| !it.is_empty() && !is_number(it)).count() >= 2;
    let has_gaps =
        |row: &Row| !row.is_comment && row.cells.len() > 1 && row.numbers() > 0 && !is_units(row);
    let start = (at + 1..start).find(|&i| has_gaps(&rows[i])).unwrap_or(start);
    Ok((
        Some(Header { line: rows[at].line, names, ends_in_list: list.is_some() }),
        rows_from(start),
    ))
}

/// Up to the last column that has anything in it.
fn row_length(rows: &[&Row]) -> usize {
    rows.iter().map(|row| row.filled()).max().unwrap_or(0)
}

/// Prose has numbers in it too.
fn check_is_table(rows: &[&Row]) -> Result<(), Message> {
    let wordy = rows.iter().filter(|row| row.is_mostly_words()).count();
    let numeric = rows.iter().filter(|row| row.numbers() > 1 && !row.is_mostly_words()).count();
    let is_one_point = wordy == 0 && rows.iter().any(|row| row.numbers() > 2);
    if numeric >= wordy.max(2) || is_one_point { Ok(()) } else { Err(files::not_a_cloud()) }
}

/// pandas names unnamed columns 0, 1, 2…, which looks like a point.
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
