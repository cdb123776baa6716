//! Finding a table's header, and the columns that hold coordinates and labels.

use std::ops::Range;

use super::heading::{header_and_data, is_numbered};
use super::numbers::Decimal;
use super::records::SPACES;
use super::sniff::{Row, Sample, is_number};
use crate::cloud::read::Contents;
use crate::cloud::read::label_guess::{self, LabelGuess};
use crate::cloud::read::lines::Lines;
use crate::cloud::read::names::{Role, named_axes, named_label, role};
use crate::text::{Message, files};

pub struct Layout {
    /// Where the points begin.
    pub first_line: usize,
    pub header_line: Option<usize>,
    /// The most cells in a row. `usize::MAX` if rows end in a list.
    pub width: usize,
    /// A row may stop short of `width`, but not of this.
    pub min_width: usize,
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
    let ends_in_list = header.as_ref().is_some_and(|header| header.ends_in_list);
    let (first_line, width) = (data[0].line, sample.width.max(names.len()));
    let columns = Columns {
        sample,
        first_line,
        width,
        names,
        roles: names.iter().map(|name| role(name)).collect(),
        rows: data.into_iter().filter(|row| row.cells.len() >= sample.width).collect(),
    };

    let (axes, standardise) = match named_axes(&columns.roles) {
        Some(axes) => (axes, false),
        None => columns.guess_axes(notices)?,
    };
    match axes.len() {
        0 | 1 => return Err(files::no_numbers()),
        2 => notices.push(files::flat()),
        _ => {}
    }
    let decimal = columns.decimal_mark(&axes, notices);

    let last_axis = axes.iter().copied().max().unwrap_or(0);
    let last_numeric = columns.numeric().last().copied().unwrap_or(0);
    let text_column = columns.text_column(&axes)?;
    let mut label = named_label(&columns.roles);
    if label.is_none() {
        contents.label_guess = text_column.map(LabelGuess::text_column);
        label = text_column;
    }
    let is_last_unnamed = names.get(last_numeric).is_none_or(|name| is_number(name));
    if label.is_none() && last_numeric > last_axis && is_last_unnamed && !ends_in_list {
        let after_z = columns.numbers(last_axis + 1..last_numeric + 1, decimal);
        label = label_guess::try_last_column(&after_z, last_numeric, contents);
    }

    // Between spaces, a missing cell shifts the rest left, so every number must be there.
    let can_shift = sample.delimiter == SPACES && !ends_in_list;
    let last_needed = if can_shift { last_numeric.max(last_axis) } else { last_axis };
    Ok(Layout {
        first_line,
        header_line: header.as_ref().map(|header| header.line),
        width: if ends_in_list { usize::MAX } else { width },
        min_width: last_needed + 1,
        label,
        label_takes_rest: can_shift && label == Some(width - 1) && !columns.is_numeric(width - 1),
        starts_with_name: !columns.is_numeric(0),
        axes,
        standardise,
        decimal,
    })
}

/// The sample's points, column by column.
struct Columns<'a> {
    sample: &'a Sample<'a>,
    first_line: usize,
    width: usize,
    /// Empty without a header, as `roles` is.
    names: &'a [String],
    roles: Vec<Role>,
    /// Without those that are too short.
    rows: Vec<&'a Row<'a>>,
}

impl Columns<'_> {
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().filter_map(move |row| row.cells.get(column)).map(|cell| &**cell)
    }

    fn filled(&self, column: usize) -> usize {
        self.cells(column).filter(|cell| !cell.is_empty()).count()
    }

    fn is_numeric(&self, column: usize) -> bool {
        2 * self.cells(column).filter(|cell| is_number(cell)).count() > self.filled(column)
    }

    fn numeric(&self) -> Vec<usize> {
        (0..self.width).filter(|&column| self.is_numeric(column)).collect()
    }

    /// These columns of each row that has them all. A cell that is no number gives NaN.
    fn numbers(&self, columns: Range<usize>, decimal: Decimal) -> Vec<Vec<f64>> {
        let rows = self.rows.iter().filter_map(|row| row.cells.get(columns.clone()));
        rows.map(|row| row.iter().map(|it| decimal.parse(it).unwrap_or(f64::NAN)).collect())
            .collect()
    }

    /// Where no names say x and y: the first three columns of measurements, and whether to
    /// standardise them, as named measurements may be in different units.
    fn guess_axes(&self, notices: &mut Vec<Message>) -> Result<(Vec<usize>, bool), Message> {
        let mut numeric = self.numeric();
        if self.names.is_empty() && numeric.len() > 16 {
            // The sample of a very wide table has only a few of its rows, so count them in the text.
            let lines = Lines::new(self.sample.text).skip(self.first_line - 1);
            let rows = lines.filter(|line| !line.trim().is_empty()).take(10).count();
            if rows < 10 {
                return Err(files::point_a_column(rows, numeric.len()));
            }
        }
        if numeric.first() == Some(&0)
            && (self.roles.first() == Some(&Role::Index)
                || (numeric.len() > 3 && is_numbered(&self.rows)))
        {
            notices.push(files::index_column());
            numeric.remove(0);
        }
        numeric.retain(|&c| !self.roles.get(c).is_some_and(|role| role.is_categorical()));
        let axes = numeric[..numeric.len().min(3)].to_vec();
        let names = axes.iter().filter_map(|&c| self.names.get(c));
        let standardise = names.clone().any(|name| !is_number(name));
        if standardise {
            let names = Message::list(names.map(|name| files::excerpt(name).into()));
            notices.push(files::standardised(&names));
        } else if numeric.len() > 3 {
            notices.push(files::first_three(numeric.len()));
        }
        Ok((axes, standardise))
    }

    fn decimal_mark(&self, axes: &[usize], notices: &mut Vec<Message>) -> Decimal {
        let cells = || axes.iter().flat_map(|&column| self.cells(column));
        let decimal = Decimal::of(cells());
        if cells().any(|cell| cell.contains(',') && is_number(cell)) {
            let is_comma = decimal == Decimal::Comma;
            notices.push(if is_comma { files::decimal_commas() } else { files::grouping_commas() });
        }
        decimal
    }

    /// The first column of text that is neither an axis nor an index. It may hold the labels.
    fn text_column(&self, axes: &[usize]) -> Result<Option<usize>, Message> {
        let is_text = |&c: &usize| self.filled(c) > 0 && !self.is_numeric(c) && !axes.contains(&c);
        let found =
            (0..self.width).filter(is_text).find(|&c| self.roles.get(c) != Some(&Role::Index));
        // "1 2 3m" is a point with a faulty z, not a flat one with a label.
        let starts_as_number =
            |cell: &str| cell.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        if self.names.is_empty()
            && axes == [0, 1]
            && found == Some(2)
            && self.cells(2).all(starts_as_number)
        {
            let cell = files::quoted_cell(self.cells(2).next().unwrap_or_default());
            return Err(files::not_a_number(self.first_line, cell));
        }
        Ok(found)
    }
}
