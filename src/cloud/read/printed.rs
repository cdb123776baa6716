//! Arrays, tensors and lists as Python prints them, turned into plain rows.

use crate::pace::Pace;
use crate::text::{Message, files};

const OPENING: [char; 2] = ['[', '('];
/// The first bracket comes this soon, after a prompt or a name.
const LEAD: usize = 120;

/// Two brackets open, with no cell of a table before them.
pub fn recognises(text: &str) -> bool {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(LEAD).collect();
    let before_cells = start.split([',', ';']).next().unwrap_or_default();
    ["[[", "[(", "([", "(("].iter().filter_map(|it| before_cells.split_once(it)).any(|(_, rest)| {
        rest.trim_start_matches(OPENING)
            .starts_with(|c: char| c.is_ascii_digit() || "-+.n'".contains(c))
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    List,
    /// As in `np.float64(0.5)`: what is inside belongs to the list around it.
    Call,
    /// As in `shape=(9, 3)`, or after `...` in a row.
    Ignored,
}

pub async fn rows(text: &str, notices: &mut Vec<Message>, pace: &Pace) -> Result<String, Message> {
    let (mut rows, mut row, mut open) = (String::new(), String::new(), Vec::new());
    let (mut is_abridged, mut arrays, mut has_rows) = (false, 0usize, false);
    for piece in text.split_inclusive(|c: char| c.is_whitespace() || "[](),，".contains(c)) {
        let mark = piece.chars().next_back().unwrap_or_default();
        let word = &piece[..piece.len() - mark.len_utf8()];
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
            has_rows = !row.is_empty();
            rows.extend(has_rows.then(|| std::mem::take(&mut row) + "\n"));
        }
        pace.work(piece.len()).await;
    }
    notices.extend(is_abridged.then(files::abridged));
    notices.extend((arrays > 1).then(|| files::joined(arrays)));
    if open.is_empty() { Ok(rows) } else { Err(files::ends_early()) }
}
