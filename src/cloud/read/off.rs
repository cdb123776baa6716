//! Geomview's OFF. Its keyword is `[ST][C][N][4][n]OFF`, or missing. Extra columns are ignored.

use super::Contents;
use super::lines::{Lines, without_comment};
use crate::pace::Pace;
use crate::text::{Message, files};

const PREFIXES: [char; 6] = ['S', 'T', 'C', 'N', '4', 'n'];

/// The keyword's prefix, and what follows the keyword: ModelNet glues the counts to it.
fn around_keyword(line: &str) -> Option<(&str, &str)> {
    let (prefix, rest) = line.split_at(line.find(|c| !PREFIXES.contains(&c))?);
    let rest = rest.strip_prefix("OFF").or_else(|| rest.strip_prefix("off"))?.trim_start();
    let is_header = rest.starts_with("BINARY") || !rest.starts_with(char::is_alphabetic);
    (is_header && !rest.contains([',', ';'])).then_some((prefix, rest))
}

/// Geomview may wrap an object in braces, and put its appearance first.
fn unwrapped(text: &str) -> &str {
    let is_wrapped = text.starts_with(['{', '=']) || text.starts_with("appearance");
    let keyword = text.find("OFF").filter(|_| is_wrapped);
    keyword.map_or(text, |at| &text[text[..at].trim_end_matches(PREFIXES).len()..])
}

fn whole_numbers(line: &str) -> Vec<usize> {
    line.split_ascii_whitespace().take(8).map_while(|word| word.parse().ok()).collect()
}

pub fn recognises(text: &str) -> bool {
    let mut lines =
        Lines::new(unwrapped(text)).map(without_comment).filter(|line| !line.is_empty());
    let first = lines.next().unwrap_or_default();
    // With no keyword, the counts give it away: after that many vertices comes a face, or the end.
    match whole_numbers(first)[..] {
        _ if first.split_ascii_whitespace().nth(3).is_some() => around_keyword(first).is_some(),
        [vertices, 0, 0] if vertices >= 10 => lines.count() == vertices,
        [vertices, faces, ..] if faces > 0 => {
            let face = whole_numbers(lines.nth(vertices).unwrap_or_default());
            matches!(face[..], [corners, a, b, c, ..] if corners >= 3 && a.max(b).max(c) < vertices)
        }
        _ => around_keyword(first).is_some(),
    }
}

pub async fn read(text: &str, contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let mut lines = Lines::new(unwrapped(text));
    let first = lines.content(pace).await?.unwrap_or_default();
    let (prefix, rest) = around_keyword(first).unwrap_or_else(|| {
        contents.notices.push(files::off_without_keyword());
        ("", first)
    });
    // The dimension, and the numbers of vertices and faces, on as many lines as they like.
    let mut counts: Vec<&str> = if prefix.contains('n') { Vec::new() } else { vec!["3"] };
    counts.extend(rest.split_ascii_whitespace().take(3));
    while counts.len() < 3 && counts.last() != Some(&"BINARY") {
        let line = lines.content(pace).await?.ok_or_else(|| files::header_ends_early("OFF"))?;
        counts.extend(line.split_ascii_whitespace().take(3));
    }
    let is_homogeneous = prefix.contains('4');
    let [Ok(dimension @ 2..=3), Ok(vertices), Ok(faces), ..] =
        counts.iter().map(|it| it.parse()).collect::<Vec<Result<u64, _>>>()[..]
    else {
        return Err(files::bad_header("OFF", lines.number));
    };
    let dimension = dimension as usize;
    contents.notices.extend((dimension == 2).then(files::flat));
    for done in 0..vertices {
        let ends_early = || files::vertices_end_early(vertices, done);
        let line = lines.content(pace).await?.ok_or_else(ends_early)?;
        let point = lines.numbers_in(line, dimension + usize::from(is_homogeneous)).map(|it| {
            let divisor = if is_homogeneous { it[dimension] } else { 1.0 };
            [it[0], it[1], if dimension == 3 { it[2] } else { 0.0 }].map(|x| x / divisor)
        });
        if point.is_err() && lines.rest.is_empty() && done + 1 < vertices {
            return Err(ends_early());
        }
        contents.add_row(point, None, lines.is_cut)?;
    }
    let mut corners = Vec::new();
    for done in 0..faces {
        let ends_early = || files::faces_end_early(faces, done);
        let line = lines.content(pace).await?.ok_or_else(ends_early)?;
        let mut words = line.split_ascii_whitespace();
        let first = words.next().unwrap_or_default();
        let count: usize = first
            .parse()
            .map_err(|_| files::not_a_number(lines.number, files::quoted_cell(first)))?;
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
