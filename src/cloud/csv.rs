//! A cloud as CSV that reads back as the same cloud. Links and saved figures carry this.

use super::creases::MAX_CREASES;
use super::read::Contents;
use super::{Cloud, Point, Population, Strays};
use crate::text::number::{exact, short};

const OUTLINE: &str = "# outline ";
const SAMPLE: &str = "# sample of ";
const STRAYS: &str = "# strays ";
const STRAY_NUMBERS: &str = "# stray numbers";
const SURFACE: &str = "a surface";

impl Cloud {
    /// A plain table, for any program.
    pub fn to_csv(&self) -> String {
        let is_labelled = self.label(0).is_some();
        let mut csv = String::from(if is_labelled { "x,y,z,label\n" } else { "x,y,z\n" });
        for (i, point) in self.points.iter().enumerate() {
            csv += &point.map(exact).join(",");
            if let Some(label) = self.label(i) {
                let opening = if looks_like_formula(label) { ",\"'" } else { ",\"" };
                csv.extend([opening, &label.replace('"', "\"\""), "\""]);
            }
            csv.push('\n');
        }
        csv
    }

    /// Comment lines to follow the table, with what a figure shows besides the points.
    pub fn csv_comments(&self) -> String {
        let mut lines = match self.sample_of {
            None => String::new(),
            Some(Population::Surface) => format!("{SAMPLE}{SURFACE}\n"),
            Some(Population::Points(total)) => format!("{SAMPLE}{total}\n"),
        };
        match self.strays {
            Some(Strays::Counted(count)) => lines += &format!("{STRAYS}{count}\n"),
            Some(Strays::Uncounted) => lines.extend([STRAYS, "some\n"]),
            None => {}
        }
        let gaps = (1..=self.last_number() as u32).filter(|&it| self.point_numbered(it).is_none());
        let gaps: String = gaps.map(|number| format!(" {number}")).collect();
        if !gaps.is_empty() {
            lines.extend([STRAY_NUMBERS, &gaps, "\n"]);
        }
        for ends in &self.outline {
            let numbers: Vec<String> = ends.as_flattened().iter().map(|&x| short(x, 3)).collect();
            lines.extend([OUTLINE, &numbers.join(" ").replace('−', "-"), "\n"]);
        }
        lines
    }
}

/// Whether a spreadsheet would run the label as a formula. `to_csv` puts an apostrophe before those.
fn looks_like_formula(label: &str) -> bool {
    let bare = label.trim_start_matches('\'');
    bare.starts_with(['=', '+', '-', '@', '\t', '\r']) && bare.parse::<i64>().is_err()
}

/// Removes the apostrophe that `to_csv` put before a label.
pub fn unescape_formula(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|label| looks_like_formula(label)).unwrap_or(cell)
}

/// Reads a comment line that `csv_comments` wrote. Any other line, or a damaged one, is ignored.
pub fn read_csv_comment(line: &str, contents: &mut Contents) {
    if let Some(population) = line.strip_prefix(SAMPLE) {
        if population == SURFACE {
            contents.sample_of = Some(Population::Surface);
        } else if let Ok(total) = population.parse() {
            contents.sample_of = Some(Population::Points(total));
        }
    } else if let Some(count) = line.strip_prefix(STRAYS) {
        contents.notices.push(count.parse().map_or(Strays::Uncounted, Strays::Counted).notice());
    } else if let Some(numbers) = line.strip_prefix(STRAY_NUMBERS) {
        let numbers: Result<Vec<u32>, _> = numbers.split_whitespace().map(str::parse).collect();
        if let Some(numbers) = numbers.ok().filter(|it| it.is_sorted()) {
            contents.stray_numbers = numbers;
        }
    } else if contents.outline.len() < MAX_CREASES {
        contents.outline.extend(line.strip_prefix(OUTLINE).and_then(parse_segment));
    }
}

/// The two ends of a line of the outline.
fn parse_segment(text: &str) -> Option<[Point; 2]> {
    // An outline is of a scaled cloud, so it is never far from the origin.
    let near = |word: &str| word.parse::<f64>().ok().filter(|x| x.abs() <= 10.0);
    let numbers: Vec<f64> = text.split(' ').map(near).collect::<Option<_>>()?;
    numbers.as_chunks().0.try_into().ok()
}
