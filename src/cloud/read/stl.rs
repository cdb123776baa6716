//! STL, as text or binary: three vertices for each triangle.

use super::Contents;
use super::lines::Lines;
use crate::pace::Pace;
use crate::text::{Message, files};

const HEADER: usize = 84;
const RECORD: usize = 50;

/// Binary STL has no signature, but it states its own size.
pub fn recognises_binary(bytes: &[u8]) -> bool {
    let count = bytes
        .get(HEADER - 4..)
        .and_then(|it| it.first_chunk())
        .map_or(0, |&it| u32::from_le_bytes(it));
    count > 0 && (bytes.len() - HEADER) / RECORD == count as usize
}

pub fn recognises_text(text: &str) -> bool {
    let words = || Lines::head(text).filter_map(|line| line.split_ascii_whitespace().next());
    let is = |word: &str, wanted: &str| word.eq_ignore_ascii_case(wanted);
    words().next().is_some_and(|it| is(it, "solid")) && words().take(8).any(|it| is(it, "facet"))
}

fn close_triangle(contents: &mut Contents) -> Result<(), Message> {
    let count = contents.points.len();
    contents.add_face(&[3.0, 2.0, 1.0].map(|back| count as f64 - back), count)
}

pub async fn read_binary(
    bytes: &[u8],
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    for record in bytes[HEADER..].as_chunks::<RECORD>().0 {
        // The first three numbers are the normal.
        for corner in record.as_chunks::<4>().0[3..].as_chunks::<3>().0 {
            contents.add_point(corner.map(|it| f32::from_le_bytes(it).into()), None)?;
        }
        close_triangle(contents)?;
        pace.work(RECORD).await;
    }
    Ok(())
}

pub async fn read_text(text: &str, contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let (mut lines, mut corners, mut is_closed) = (Lines::new(text), 0, false);
    while let Some(line) = lines.content(pace).await? {
        let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        is_closed = keyword.eq_ignore_ascii_case("endsolid");
        corners = if keyword.eq_ignore_ascii_case("vertex") { corners + 1 } else { 0 };
        if corners > 0 {
            contents.add_row(lines.point_in(rest), None, lines.is_cut)?;
        }
        if corners == 3 {
            close_triangle(contents)?;
        }
    }
    if is_closed { Ok(()) } else { Err(files::ends_early()) }
}
