//! A cloud as CSV that reads back as the same cloud. Links and saved figures carry this.

use super::{Cloud, Point};
use crate::text::number::{exact, short};

/// A mesh's outline travels in comment lines, which other programs skip.
const OUTLINE: &str = "# outline ";

impl Cloud {
    pub fn to_csv(&self) -> String {
        let is_labelled = self.label(0).is_some();
        let mut csv = String::from(if is_labelled { "x,y,z,label\n" } else { "x,y,z\n" });
        for (i, point) in self.points.iter().enumerate() {
            csv += &point.map(exact).join(",");
            if let Some(label) = self.label(i) {
                csv.extend([",\"", &label.replace('"', "\"\""), "\""]);
            }
            csv.push('\n');
        }
        for ends in &self.outline {
            let numbers: Vec<String> = ends.as_flattened().iter().map(|&x| short(x, 3)).collect();
            csv.extend([OUTLINE, &numbers.join(" ").replace('−', "-"), "\n"]);
        }
        csv
    }
}

pub fn outline_in(line: &str) -> Option<[Point; 2]> {
    // An outline is of a scaled cloud, so it is never far from the origin.
    let near = |word: &str| word.parse().ok().filter(|x: &f64| x.abs() <= 10.0);
    let numbers: Vec<f64> =
        line.strip_prefix(OUTLINE)?.split(' ').map(near).collect::<Option<_>>()?;
    numbers.as_chunks().0.try_into().ok()
}
