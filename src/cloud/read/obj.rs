//! Wavefront OBJ: vertices, and faces if there are any.

use super::Contents;
use super::lines::{Lines, MAX_LINE, without_comment};
use crate::pace::Pace;
use crate::text::{Message, files};

/// The format's commoner statements. Of all of them, only `v` and `f` are read.
const KEYWORDS: [&str; 12] =
    ["v", "vn", "vt", "vp", "f", "l", "p", "o", "g", "s", "mtllib", "usemtl"];

/// Whether most of the lines are such statements.
pub fn recognises(text: &str) -> bool {
    let (mut known, mut unknown, mut has_geometry, mut continues) = (0, 0, false, false);
    for line in Lines::head(text).map(without_comment).filter(|line| !line.is_empty()) {
        let keyword = line.split_ascii_whitespace().next().unwrap_or_default();
        if !std::mem::replace(&mut continues, line.ends_with('\\')) {
            *if KEYWORDS.contains(&keyword) { &mut known } else { &mut unknown } += 1;
            has_geometry |= matches!(keyword, "v" | "vn" | "vt" | "f" | "mtllib");
        }
    }
    has_geometry && known >= unknown
}

pub async fn read(text: &str, contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let mut lines = Lines::new(text);
    let (mut corners, mut statement) = (Vec::new(), String::new());
    // A face may name a vertex that comes later, so the highest is checked at the end.
    let (mut highest, mut highest_line) = (0, 0);
    while let Some(line) = lines.content(pace).await? {
        statement += line;
        if statement.len() < MAX_LINE
            && statement.ends_with('\\')
            && statement.starts_with(['v', 'f'])
        {
            statement.replace_range(statement.len() - 1.., " ");
            continue;
        }
        let (keyword, rest) = statement.split_once([' ', '\t']).unwrap_or((&statement, ""));
        if keyword == "v" {
            contents.add_row(lines.point_in(rest), None, lines.is_cut)?;
        } else if keyword == "f" {
            corners.clear();
            let so_far = contents.points.len();
            for word in rest.split_ascii_whitespace() {
                let index: i32 = (word.split('/').next().and_then(|index| index.parse().ok()))
                    .ok_or_else(|| files::not_a_number(lines.number, files::quoted_cell(word)))?;
                // Indices count from 1, and negative ones back from the latest vertex.
                let corner = f64::from(index) + if index < 0 { so_far as f64 } else { -1.0 };
                if corner < 0.0 {
                    return Err(bad_index(lines.number, index, so_far));
                }
                if index > highest {
                    (highest, highest_line) = (index, lines.number);
                }
                corners.push(corner);
            }
            if corners.len() < 3 && lines.rest.is_empty() {
                return Err(files::ragged(lines.number, corners.len() + 1, 4usize));
            }
            contents.add_face(&corners, usize::MAX)?;
        }
        statement.clear();
    }
    if highest as usize > contents.points.len() {
        return Err(bad_index(highest_line, highest, contents.points.len()));
    }
    Ok(())
}

fn bad_index(line: usize, index: i32, vertices: usize) -> Message {
    files::at_line(line, &files::bad_face(index.to_string(), vertices))
}
