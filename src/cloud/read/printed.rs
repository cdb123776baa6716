//! Arrays, tensors and lists as Python prints them, turned into plain rows.

use super::lines::{Lines, without_comment};
use crate::pace::Pace;
use crate::text::{Message, files};

const OPENING: [char; 2] = ['[', '('];
/// The first bracket comes this soon, after a prompt or a name.
const LEAD: usize = 120;
const MAX_TRANSPOSED: usize = 16;

/// Whether the text has two opening brackets and then a number, with no table before them.
pub fn recognises(text: &str) -> bool {
    let code = Lines::head(text).flat_map(|line| without_comment(line).chars());
    let start: String =
        code.filter(|c| !c.is_whitespace()).take(LEAD).take_while(|&c| c != '"').collect();
    let is_number =
        |text: &str| text.starts_with(|c: char| c.is_ascii_digit() || "-+.".contains(c));
    let opens = |pair: &&str| {
        start
            .split(pair)
            .skip(1)
            .map(|it| it.trim_start_matches(OPENING))
            .any(|it| is_number(it) || it.starts_with(['n', '\'']))
    };
    !is_number(&start) && ["[[", "[(", "([", "(("].iter().any(opens)
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    List,
    /// As in `np.float64(0.5)`: what is inside belongs to the list around it.
    Call,
    /// As in `shape=(9, 3)`, or after `...` in a row.
    Ignored,
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || "[](),，".contains(c)
}

/// Transposes up to `MAX_TRANSPOSED` rows of one length, if `is_shape` accepts their count and length.
pub fn transposed(rows: &str, is_shape: fn(usize, usize) -> bool) -> Option<String> {
    let lines = rows.lines().filter(|row| !row.trim().is_empty()).map(str::split_whitespace);
    let mut axes: Vec<_> = lines.take(MAX_TRANSPOSED + 1).collect();
    let count = axes.first()?.clone().count();
    let fits = axes.len() <= MAX_TRANSPOSED
        && is_shape(axes.len(), count)
        && axes.iter().all(|axis| axis.clone().count() == count)
        && !rows.contains('"');
    let point = |_| Vec::from_iter(axes.iter_mut().flat_map(Iterator::next)).join(" ") + "\n";
    fits.then(|| (0..count).map(point).collect())
}

/// Whether the shape is 3 × n, in which PointNet's code keeps a cloud.
pub fn is_three_by_n(rows: usize, columns: usize) -> bool {
    rows == 3 && columns > 3
}

pub async fn to_rows(
    text: &str,
    notices: &mut Vec<Message>,
    pace: &Pace,
) -> Result<String, Message> {
    // `lone_rows` has the lists that are not nested. They may be shapes, so they are a last resort.
    let [mut rows, mut lone_rows, mut row] = [const { String::new() }; 3];
    let mut open = Vec::new();
    let (mut is_abridged, mut arrays, mut has_rows) = (false, 0usize, false);
    let code = text
        .split_inclusive(['\n', '\r'])
        .map(|line| line.find('#').map_or(line, |at| &line[..at]));
    for piece in code.flat_map(|line| line.split_inclusive(ends_word)) {
        let mark = piece.chars().next_back().unwrap_or_default();
        let word = piece.strip_suffix(ends_word).unwrap_or(piece);
        if OPENING.contains(&mark) {
            open.push(match word {
                "" => Bracket::List,
                _ if word.ends_with('=') && mark == '(' => Bracket::Ignored,
                _ if word.ends_with('=') => Bracket::List,
                _ => Bracket::Call,
            });
            continue;
        }
        match open.iter_mut().rev().take(8).find(|it| **it != Bracket::Call) {
            Some(Bracket::List) if word == "..." && row.is_empty() => is_abridged = true,
            Some(list @ Bracket::List) if word == "..." => *list = Bracket::Ignored,
            Some(Bracket::List) if !word.is_empty() && !word.contains('=') => {
                row.extend([&word.replace('\'', "\""), " "])
            }
            _ => {}
        }
        if matches!(mark, ']' | ')') && open.pop().is_some_and(|it| it != Bracket::Call) {
            arrays += usize::from(row.is_empty() && has_rows);
            let is_inner = open.iter().rev().take(8).any(|&it| it == Bracket::List);
            has_rows = is_inner && !row.is_empty();
            let finished = (!row.is_empty()).then(|| std::mem::take(&mut row) + "\n");
            if is_inner { &mut rows } else { &mut lone_rows }.extend(finished);
        }
        pace.work(piece.len()).await;
    }
    notices.extend(is_abridged.then(files::abridged));
    notices.extend((arrays > 1).then(|| files::joined(arrays)));
    if !open.is_empty() {
        return Err(files::ends_early());
    }
    let turned = transposed(&rows, is_three_by_n).inspect(|_| notices.push(files::transposed()));
    Ok(turned.unwrap_or(if rows.is_empty() { lone_rows } else { rows }))
}
