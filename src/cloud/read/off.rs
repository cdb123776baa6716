//! OFF and its relatives (COFF, NOFF…), whose extra columns are ignored.

use super::Contents;
use super::lines::{Lines, without_comment};
use crate::pace::Pace;
use crate::text::{Message, files};

/// What follows the keyword: ModelNet glues the counts to it.
fn after_keyword(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(['S', 'T', 'C', 'N']);
    let rest = rest.strip_prefix("OFF").or_else(|| rest.strip_prefix("off"))?.trim_start();
    let is_header = rest.starts_with("BINARY") || !rest.starts_with(char::is_alphabetic);
    (is_header && !rest.contains([',', ';'])).then_some(rest)
}

pub fn recognises(text: &str) -> bool {
    let first = Lines::head(text).map(without_comment).find(|line| !line.is_empty());
    first.and_then(after_keyword).is_some()
}

pub async fn read(text: &str, contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let mut lines = Lines::new(text);
    let mut counts = lines.content(pace).await?.and_then(after_keyword).unwrap_or_default();
    if counts.is_empty() {
        counts = lines.content(pace).await?.ok_or_else(|| files::header_ends_early("OFF"))?;
    }
    let mut counts = counts.split_ascii_whitespace().map(str::parse::<u64>);
    let (Some(Ok(vertices)), Some(Ok(faces))) = (counts.next(), counts.next()) else {
        return Err(files::bad_header("OFF", lines.number));
    };
    for done in 0..vertices {
        let ends_early = || files::vertices_end_early(vertices, done);
        let line = lines.content(pace).await?.ok_or_else(ends_early)?;
        let point = lines.point_in(line);
        let cut_short = point.is_err() && lines.rest.is_empty() && done + 1 < vertices;
        contents.add_point(if cut_short { Err(ends_early()) } else { point }?, None)?;
    }
    let mut corners = Vec::new();
    for done in 0..faces {
        let ends_early = || files::faces_end_early(faces, done);
        let line = lines.content(pace).await?.ok_or_else(ends_early)?;
        let mut words = line.split_ascii_whitespace();
        let first = words.next().unwrap_or_default();
        let count: usize =
            first.parse().map_err(|_| files::not_a_number(lines.number, files::excerpt(first)))?;
        corners.clear();
        for word in words.take(count) {
            corners.push(lines.number_in(word)?);
        }
        if corners.len() < count {
            let short = || files::ragged(lines.number, corners.len() + 1, count.saturating_add(1));
            return Err(if lines.rest.is_empty() { ends_early() } else { short() });
        }
        let added = contents.add_face(&corners, contents.points.len());
        added.map_err(|cause| files::at_line(lines.number, &cause))?;
    }
    Ok(())
}
