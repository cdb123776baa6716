//! Finding a table's header, and the columns that hold coordinates and labels.

use super::names::{Role, role};
use super::numbers::Decimal;
use super::records::SPACES;
use super::sniff::{Row, Sample, is_number};
use crate::text::{Message, files};

pub struct Layout {
    /// Where the points begin.
    pub first_line: usize,
    pub header_line: Option<usize>,
    pub width: usize,
    /// A row may stop short of `width`, but not of this.
    pub least_width: usize,
    /// The columns of x, y and, if there is one, z.
    pub axes: Vec<usize>,
    pub label: Option<usize>,
    pub label_is_guessed: bool,
    pub standardise: bool,
    pub decimal: Decimal,
}

struct Header {
    line: usize,
    names: Vec<String>,
}

pub fn layout(sample: &Sample, notices: &mut Vec<Message>) -> Result<Layout, Message> {
    let (header, data) = header_and_data(sample, notices)?;
    let names = header.as_ref().map_or(&[][..], |header| &header.names);
    let width = sample.width.max(names.len());
    let full: Vec<&Row> = data.iter().copied().filter(|r| r.cells.len() >= sample.width).collect();
    let column = |c: usize| full.iter().filter_map(move |row| row.cells.get(c)).map(|c| &**c);
    let filled = |c: usize| column(c).filter(|cell| !cell.is_empty()).count();
    let is_numeric = |c: usize| 2 * column(c).filter(|cell| is_number(cell)).count() > filled(c);
    let roles: Vec<Role> = names.iter().map(|name| role(name)).collect();
    let named = |wanted: Role| roles.iter().position(|&role| role == wanted);

    let mut numeric: Vec<usize> = (0..width).filter(|&c| is_numeric(c)).collect();
    let last_numeric = numeric.last().copied().unwrap_or(0);
    let mut standardise = false;
    let axes: Vec<usize> = if let (Some(x), Some(y)) = (named(Role::Axis(0)), named(Role::Axis(1)))
    {
        [x, y].into_iter().chain(named(Role::Axis(2)).or(named(Role::Height))).collect()
    } else {
        let is_data = |&c: &usize| !matches!(roles.get(c), Some(Role::Index | Role::Label));
        if named(Role::Index) == Some(0) && numeric.first() == Some(&0) {
            notices.push(files::index_column());
        } else if names.is_empty() && numeric.len() > 3 && numeric[0] == 0 && counts_up(&full) {
            notices.push(files::index_column());
            numeric.remove(0);
        }
        numeric.retain(is_data);
        let axes = numeric[..numeric.len().min(3)].to_vec();
        standardise = axes.iter().any(|&c| names.get(c).is_some_and(|name| !is_number(name)));
        if standardise {
            let used = axes.iter().filter_map(|&c| names.get(c));
            notices
                .push(files::standardised(&Message::list(used.map(|n| files::excerpt(n).into()))));
        } else if numeric.len() > 3 {
            notices.push(files::first_three(numeric.len()));
        }
        axes
    };
    match axes.len() {
        0 | 1 => return Err(files::no_numbers()),
        2 => notices.push(files::flat()),
        _ => {}
    }

    let cells = || axes.iter().flat_map(|&c| column(c));
    let decimal = Decimal::of(cells());
    if cells().any(|cell| cell.contains(',') && is_number(cell)) {
        let is_comma = decimal == Decimal::Comma;
        notices.push(if is_comma { files::decimal_commas() } else { files::grouping_commas() });
    }
    let is_text = |&c: &usize| filled(c) > 0 && !is_numeric(c) && !axes.contains(&c);
    let guess = (0..width).filter(is_text).find(|&c| roles.get(c) != Some(&Role::Index));
    let last_axis = axes.iter().copied().max().unwrap_or(0);
    // Between spaces, a missing cell shifts the rest left, so every number must be there.
    let last_needed =
        if sample.delimiter == SPACES { last_numeric.max(last_axis) } else { last_axis };
    Ok(Layout {
        first_line: data[0].line,
        header_line: header.as_ref().map(|header| header.line),
        width,
        least_width: last_needed + 1,
        label: named(Role::Label).or(guess),
        label_is_guessed: named(Role::Label).is_none(),
        axes,
        standardise,
        decimal,
    })
}

fn header_and_data<'a>(
    sample: &'a Sample,
    notices: &mut Vec<Message>,
) -> Result<(Option<Header>, Vec<&'a Row<'a>>), Message> {
    let rows = &sample.rows;
    let rows_from = |at: usize| rows[at..].iter().filter(|row| !row.is_comment).collect::<Vec<_>>();
    let names_axes =
        |row: &Row| (0..2).all(|axis| row.cells.iter().any(|cell| role(cell) == Role::Axis(axis)));
    let is_point = |row: &Row| {
        !row.is_comment && row.cells.len() >= sample.width && row.numbers() >= 2 && !names_axes(row)
    };
    let start = rows.iter().position(is_point).ok_or_else(files::no_numbers)?;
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
        let names_all = |row: &Row| row.cells.iter().filter(|c| c.is_empty()).count() <= 1;
        above.iter().rposition(|r| !r.is_comment && fits(r) && r.numbers() == 0 && names_all(r))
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
    let has_gaps = |row: &Row| !row.is_comment && row.cells.len() > 1 && row.numbers() > 0;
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

/// Whether the first column runs 0, 1, 2… or 1, 2, 3…
fn counts_up(rows: &[&Row]) -> bool {
    let from =
        |first: usize| rows.iter().zip(first..).all(|(row, i)| row.cells[0] == i.to_string());
    rows.len() >= 2 && (from(0) || from(1))
}
