//! Tables of points: CSV, TSV, XYZ, TXT and PTS.

mod heading;
mod layout;
mod numbers;
mod records;
mod sniff;
mod summary;

use super::Contents;
use super::lines::{Lines, MAX_LINE};
use crate::cloud::Point;
use crate::cloud::csv::{read_csv_comment, unescape_formula};
use crate::pace::Pace;
use crate::text::{Message, files};
use layout::Layout;
use records::{Cells, Splitter, comment};

/// Counts lines of one kind, for a notice.
#[derive(Default)]
struct Tally {
    count: usize,
    first_line: Option<usize>,
}

impl Tally {
    fn add(&mut self, line: usize) {
        self.count += 1;
        self.first_line.get_or_insert(line);
    }
}

pub async fn read(text: &str, contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let sample = sniff::sniff(text)?;
    let layout = layout::layout(&sample, contents)?;
    let mut splitter = Splitter::new(sample.delimiter);
    let mut lines = Lines::new(text);
    let mut cells = Cells::new();
    let (mut ignored_lines, mut total_rows) = (Tally::default(), Tally::default());
    let mut last_point_line = 0;
    let mut declared: Option<u64> = None;
    while let Some(line) = lines.paced(pace).await? {
        let number = lines.number;
        // Where rows begin with a name, "#1" may be one.
        let is_comment = comment(line).is_some();
        let may_be_name =
            layout.starts_with_name && layout.header_line.is_some_and(|it| it < number);
        if is_comment && !(may_be_name && is_whole_point(line, &mut splitter, &layout)) {
            read_csv_comment(line, contents);
            continue;
        }
        // pandas may end a table with "[100 rows x 3 columns]", whether or not it printed them all.
        if line.ends_with(" columns]") {
            let is_whole = line.starts_with(&format!("[{} rows", contents.points.len()));
            contents.notices.extend((!is_whole).then(files::abridged));
            continue;
        }
        if is_markdown_rule(line) {
            continue;
        }
        let next_line = lines.clone();
        if let Err(cause) = splitter.split(line, &mut lines, &mut cells) {
            contents.add_row(Err(cause), None, lines.is_cut)?;
            pace.work(MAX_LINE).await;
            continue;
        }
        pace.work(next_line.rest.len() - lines.rest.len()).await;
        let filled = sniff::filled(&cells);
        if filled == 0 || Some(number) == layout.header_line {
            continue;
        }
        if summary::is_total_row(&cells) {
            total_rows.add(number);
            continue;
        }
        let in_preamble = number < layout.first_line && !is_comment;
        // A PTS file starts each scan with its count.
        let may_count = in_preamble || (cells.len() == 1 && declared.is_some());
        let count = if filled == 1 && may_count { cells[0].parse::<u64>().ok() } else { None };
        if let Some(count) = count {
            declared = Some(declared.unwrap_or(0).saturating_add(count));
        }
        if in_preamble || count.is_some() || is_prose(&cells, &layout) {
            ignored_lines.add(number);
            continue;
        }
        if layout.label_takes_rest && filled > layout.width {
            let label = cells.split_off(layout.width - 1).join(" ");
            cells.push(label.into());
        }
        let label = layout.label.map(|c| cells.get(c).map_or("", |cell| unescape_formula(cell)));
        // Two stray quotation marks must not swallow the rows between them.
        let point = point_in(&cells, &layout, number).inspect_err(|_| lines = next_line);
        contents.add_row(point, label, lines.is_cut)?;
        last_point_line = number;
    }
    if summary::ends_in_sum(&contents.points) {
        contents.remove_last();
        total_rows.add(last_point_line);
    }
    if let Some(first) = total_rows.first_line {
        contents.notices.push(files::summary_rows(total_rows.count, first));
    }
    if let Some(first) = ignored_lines.first_line {
        contents.notices.push(files::ignored_lines(ignored_lines.count, first));
    }
    if let Some(declared) = declared.filter(|&count| count != contents.points.len() as u64) {
        contents.notices.push(files::count_differs(declared, contents.points.len()));
    }
    if layout.standardise {
        contents.standardise(pace).await;
    }
    Ok(())
}

fn is_markdown_rule(line: &str) -> bool {
    line.starts_with('|') && line.contains("--") && line.chars().all(|c| "|-: ".contains(c))
}

fn is_whole_point(line: &str, splitter: &mut Splitter, layout: &Layout) -> bool {
    let mut cells = Cells::new();
    splitter.split(line, &mut Lines::new(""), &mut cells).is_ok()
        && cells.len() == layout.width
        && point_in(&cells, layout, 0).is_ok()
}

/// A footer or a repeated header: words, and no number where a coordinate belongs.
fn is_prose(cells: &Cells, layout: &Layout) -> bool {
    let coordinates = || layout.axes.iter().filter_map(|&c| cells.get(c));
    let is_short = cells.len() < layout.min_width;
    coordinates().all(|cell| layout.decimal.parse(cell).is_none())
        && (is_short || coordinates().any(|cell| !cell.is_empty()))
}

fn point_in(cells: &Cells, layout: &Layout, line: usize) -> Result<Point, Message> {
    if cells.len() < layout.min_width || sniff::filled(cells) > layout.width {
        let expected = if layout.width == usize::MAX { layout.min_width } else { layout.width };
        return Err(files::ragged(line, cells.len(), expected));
    }
    let mut point = [0.0; 3];
    for (coordinate, &column) in point.iter_mut().zip(&layout.axes) {
        let cell = &cells[column];
        *coordinate = match layout.decimal.parse(cell) {
            Some(number) => number,
            None if cell.is_empty() => f64::NAN,
            None => return Err(files::not_a_number(line, files::quoted_cell(cell))),
        };
    }
    Ok(point)
}
