//! A cloud as CSV that reads back as the same cloud. Links and saved figures carry this.

use super::creases::MAX_CREASES;
use super::read::Contents;
use super::{Cloud, Population, Strays};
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
    pub fn remarks(&self) -> String {
        let mut lines = match self.sample_of {
            None => String::new(),
            Some(Population::Surface) => [SAMPLE, SURFACE, "\n"].concat(),
            Some(Population::Points(total)) => format!("{SAMPLE}{total}\n"),
        };
        match self.strays {
            Some(Strays::Counted(count)) => lines += &format!("{STRAYS}{count}\n"),
            Some(Strays::Some) => lines.extend([STRAYS, "some\n"]),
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

/// A spreadsheet would run it, unless an apostrophe comes first.
fn looks_like_formula(label: &str) -> bool {
    let bare = label.trim_start_matches('\'');
    bare.starts_with(['=', '+', '-', '@', '\t', '\r']) && bare.parse::<i64>().is_err()
}

pub fn without_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|label| looks_like_formula(label)).unwrap_or(cell)
}

/// Takes in a comment line, if it is one of `remarks`.
pub fn read_remark(line: &str, contents: &mut Contents) -> Option<()> {
    if let Some(whole) = line.strip_prefix(SAMPLE) {
        contents.sample_of = Some(if whole == SURFACE {
            Population::Surface
        } else {
            Population::Points(whole.parse().ok()?)
        });
    }
    if let Some(count) = line.strip_prefix(STRAYS) {
        contents.notices.push(count.parse().map_or(Strays::Some, Strays::Counted).notice());
    }
    if let Some(numbers) = line.strip_prefix(STRAY_NUMBERS) {
        let numbers = numbers.split_whitespace().map(|word| word.parse().ok());
        contents.stray_numbers =
            numbers.collect::<Option<Vec<u32>>>().filter(|it| it.is_sorted())?;
    }
    // An outline is of a scaled cloud, so it is never far from the origin.
    let near = |word: &str| word.parse::<f64>().ok().filter(|x| x.abs() <= 10.0);
    let numbers: Vec<f64> =
        line.strip_prefix(OUTLINE)?.split(' ').map(near).collect::<Option<_>>()?;
    let ends = numbers.as_chunks().0.try_into().ok()?;
    (contents.outline.len() < MAX_CREASES).then(|| contents.outline.push(ends))
}
