//! Matrices as MATLAB writes and displays them, turned into plain rows.

use super::lines::Lines;
use super::printed::{is_three_by_n, transposed};
use crate::pace::Pace;
use crate::text::{Message, files};

/// A literal, or the first line that only MATLAB would display, comes within this many lines.
const LEAD_LINES: usize = 20;

fn without_comment(line: &str) -> &str {
    line.split('%').next().unwrap_or(line).trim()
}

fn first_lines(text: &str) -> impl Iterator<Item = &str> {
    Lines::head(text).map(without_comment).take(LEAD_LINES)
}

/// The exponent in a line such as `1.0e+03 *`, which scales the rows under it.
fn common_factor(line: &str) -> Option<&str> {
    line.strip_suffix('*')?.trim_end().strip_prefix("1.0").filter(|it| it.starts_with('e'))
}

/// As in `Columns 1 through 7`, where a matrix is wider than the window.
fn begins_block(line: &str) -> bool {
    line.starts_with("Columns 1 through") || line.starts_with("Columns 1 and")
}

/// Whether the text has one pair of brackets round several rows, as in `P = [1 2 3; 4 5 6]`.
fn is_literal(text: &str) -> bool {
    let code = first_lines(text).collect::<Vec<_>>().join("\n");
    let Some((before, after)) = code.split_once('[') else { return false };
    let (inside, after) = after.split_once(']').unwrap_or((after, ""));
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    let first_row =
        inside.trim_start().trim_start_matches("...").trim_start().split([';', '\n']).next();
    (before.trim_end().ends_with('=') || (before.trim().is_empty() && !after.contains('[')))
        && inside.trim().contains([';', '\n'])
        && !inside.contains(['[', '('])
        && first_row
            .is_some_and(|row| row.split([' ', '\t', ',']).filter(|it| is_number(it)).count() > 1)
}

pub fn recognises(text: &str) -> bool {
    first_lines(text).any(|line| common_factor(line).is_some() || begins_block(line))
        || is_literal(text)
}

pub async fn to_rows(
    text: &str,
    notices: &mut Vec<Message>,
    pace: &Pace,
) -> Result<String, Message> {
    let (rows, is_transposed) = if is_literal(text) {
        literal(text, pace).await?
    } else {
        (displayed(text, pace).await?, false)
    };
    // Many rows of three, with a `'`, are 3 × n, which would be turned back anyway.
    let is_wide = |rows, columns| matches!(rows, 2 | 3) || (4..columns).contains(&rows);
    let is_shape = if is_transposed { is_wide } else { is_three_by_n };
    Ok(transposed(&rows, is_shape).inspect(|_| notices.push(files::transposed())).unwrap_or(rows))
}

/// The rows between the brackets, and whether a `'` follows them.
async fn literal(text: &str, pace: &Pace) -> Result<(String, bool), Message> {
    let mut code = String::new();
    for line in Lines::new(text).map(without_comment) {
        // Three dots continue a row on the next line.
        code.extend(line.split_once("...").map_or([line, "\n"], |(start, _)| [start, " "]));
        pace.work(line.len()).await;
    }
    let brackets = code.split_once('[').and_then(|(_, rest)| rest.split_once(']'));
    let (inside, after) = brackets.ok_or_else(files::ends_early)?;
    if is_literal(after) {
        return Err(files::several_matrices());
    }
    let mut rows = String::new();
    for row in inside.split([';', '\n']) {
        rows.extend([&row.replace(',', " "), "\n"]);
        pace.work(row.len()).await;
    }
    Ok((rows, after.trim_start_matches('.').starts_with('\'')))
}

/// Writes each factor into the numbers under it, as their exponent, which keeps them exact.
async fn displayed(text: &str, pace: &Pace) -> Result<String, Message> {
    let (mut lines, mut rows, mut exponent) = (Lines::new(text), String::new(), "");
    while let Some(line) = lines.paced(pace).await?.map(without_comment) {
        if begins_block(line) {
            return Err(files::blocks_of_columns());
        } else if common_factor(line).is_some() || line.contains('=') {
            exponent = common_factor(line).unwrap_or_default();
        } else {
            for word in line.split_whitespace() {
                let is_scaled = word.ends_with(|c: char| c.is_ascii_digit());
                rows.extend([word, if is_scaled { exponent } else { "" }, " "]);
            }
        }
        // Lines keep their numbers, for the errors.
        rows.push('\n');
    }
    Ok(rows)
}
