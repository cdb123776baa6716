//! Finding a table's header, and the columns that hold coordinates and labels.

use super::heading::{header_and_data, is_numbered};
use super::numbers::Decimal;
use super::records::SPACES;
use super::sniff::{Row, Sample, is_number};
use crate::cloud::read::names::{Role, named_axes, named_label, role};
use crate::cloud::read::{
    Contents,
    label_guess::{self, LabelGuess},
    lines::Lines,
};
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

    /// Between spaces, a last label may be several words.
    pub label_takes_rest: bool,
    pub starts_with_name: bool,
    pub standardise: bool,
    pub decimal: Decimal,
}

pub fn layout(sample: &Sample, contents: &mut Contents) -> Result<Layout, Message> {
    let notices = &mut contents.notices;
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
    // The sample of a very wide table has only a few of its rows.
    let row_count = || {
        Lines::new(sample.text)
            .skip(data[0].line - 1)
            .filter(|it| !it.trim().is_empty())
            .take(10)
            .count()
    };
    let mut standardise = false;
    let axes = if let Some(axes) = named_axes(&roles) {
        axes
    } else {
        let is_data = |&c: &usize| !roles.get(c).is_some_and(|role| role.is_categorical());
        if named(Role::Index) == Some(0) && numeric.first() == Some(&0) {
            notices.push(files::index_column());
        } else if names.is_empty()
            && numeric.len() > 16
            && let rows @ ..=9 = row_count()
        {
            return Err(files::point_a_column(rows, numeric.len()));
        } else if numeric.len() > 3 && numeric[0] == 0 && is_numbered(&full) {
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
    // "1 2 3m" is a point with a faulty z, not a flat one with a label.
    let starts_as_number =
        |cell: &str| cell.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    if names.is_empty() && axes == [0, 1] && guess == Some(2) && column(2).all(starts_as_number) {
        return Err(files::not_a_number(
            data[0].line,
            files::quoted_cell(column(2).next().unwrap_or_default()),
        ));
    }
    let last_axis = axes.iter().copied().max().unwrap_or(0);
    let ends_in_list = header.as_ref().is_some_and(|it| it.ends_in_list);
    let is_unnamed = last_numeric > last_axis
        && names.get(last_numeric).is_none_or(|it| is_number(it))
        && !ends_in_list;
    let label = named_label(&roles).or_else(|| {
        contents.label_guess = guess.map(LabelGuess::text_column);
        let after_z = |row: &&Row| {
            row.cells[last_axis + 1..=last_numeric]
                .iter()
                .map(|it| decimal.parse(it).unwrap_or(f64::NAN))
                .collect()
        };
        let whole_rows = full.iter().filter(|row| is_unnamed && row.cells.len() > last_numeric);
        guess.or_else(|| {
            label_guess::try_last_column(
                &whole_rows.map(after_z).collect::<Vec<_>>(),
                last_numeric,
                contents,
            )
        })
    });
    // Between spaces, a missing cell shifts the rest left, so every number must be there.
    let last_needed = if sample.delimiter == SPACES && !ends_in_list {
        last_numeric.max(last_axis)
    } else {
        last_axis
    };
    Ok(Layout {
        first_line: data[0].line,
        header_line: header.as_ref().map(|header| header.line),
        width: if ends_in_list { usize::MAX } else { width },
        least_width: last_needed + 1,
        label,
        label_takes_rest: sample.delimiter == SPACES
            && label == Some(width - 1)
            && !is_numeric(width - 1)
            && !ends_in_list,
        starts_with_name: !is_numeric(0),
        axes,
        standardise,
        decimal,
    })
}
