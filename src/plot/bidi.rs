//! Puts running text with Arabic or Hebrew in reading order.

use unicode_bidi::{Direction, ParagraphBidiInfo, get_base_direction};

use super::paragraph::Token;
use crate::scene::Sequence;

/// Stands for a special token or a line break, which have no direction of their own.
const NEUTRAL: &str = "\u{FFFC}";
const RIGHT_TO_LEFT_MARK: char = '\u{200F}';

/// Whether the text runs from the right, as its first letter tells.
pub fn is_right_to_left(side: &Sequence) -> bool {
    let words = side.names.iter().enumerate().filter(|&(point, _)| !side.is_special(point));
    let mut directions = words.map(|(_, name)| get_base_direction(name.given.english()));
    directions.find(|it| *it != Direction::Mixed) == Some(Direction::Rtl)
}

/// Reorders each line of `tokens`, which were set from left to right within `width`.
pub fn reorder(side: &Sequence, tokens: &mut [Token], width: f64) {
    let (mut text, mut offsets) = (String::new(), Vec::new());
    for token in tokens.iter() {
        let is_blank =
            side.names.get(token.point).is_some_and(|it| it.given.english().trim().is_empty());
        let gap = text.len();
        text.extend(token.starts_word.then_some(' '));
        offsets.push([gap, text.len()]);
        // Without the marks that keep a name's direction from spreading in a sentence.
        let own = token.text.trim_matches('\u{200E}');
        text +=
            if is_blank || own.is_empty() || side.is_special(token.point) { NEUTRAL } else { own };
    }
    let bidi = ParagraphBidiInfo::new(&text, None);
    if !bidi.has_rtl() {
        return;
    }
    let mut offsets = offsets.into_iter();
    for line in tokens.chunk_by_mut(|a, b| a.area.y == b.area.y) {
        // A line's pieces are each token's gap and then the token itself.
        let (mut levels, mut widths, mut right) = (Vec::new(), Vec::new(), line[0].area.x);
        for (token, offsets) in line.iter().zip(&mut offsets) {
            levels.extend(offsets.map(|offset| bidi.levels[offset]));
            widths.extend([token.area.x - right, token.area.width]);
            right = token.area.right();
        }
        let mut x = if bidi.paragraph_level.is_rtl() { width - right } else { line[0].area.x };
        for piece in ParagraphBidiInfo::reorder_visual(&levels) {
            if piece % 2 == 1 {
                let token = &mut line[piece / 2];
                token.area.x = x;
                if levels[piece].is_rtl() && !token.text.contains(char::is_alphanumeric) {
                    // Between these, a bracket is drawn mirrored.
                    token.text = format!("{RIGHT_TO_LEFT_MARK}{}{RIGHT_TO_LEFT_MARK}", token.text);
                }
            }
            x += widths[piece];
        }
    }
}
