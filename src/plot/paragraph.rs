//! Sets tokens as running text.

use super::typography::{TEXT_SIZE, ellipsize, is_wide, text_width};
use super::{Rect, bidi};
use crate::scene::{Sequence, evenly_spaced};
use crate::text::Language;

const SIZE: f64 = 13.5;
/// A sentence or two is set larger.
const SHORT: usize = 40;
const SHORT_SIZE: f64 = 16.0;
/// Above each line, for the weights that are printed.
pub const LEADING: f64 = 11.0;
const MARGIN: f64 = 3.0;
const SPACE: f64 = 3.5;
const NARROWEST: f64 = 260.0;
const MAX_LINES: f64 = 120.0;

pub struct Token {
    pub point: usize,
    pub text: String,
    pub size: f64,
    pub area: Rect,
    pub starts_word: bool,
}

/// How many of these tokens a canvas can hold, even on a phone.
pub fn capacity(side: &Sequence, language: Language) -> usize {
    let room = |&point: &usize| {
        let width = text_width(&text_of(side, point, "", language), SIZE).min(NARROWEST) + SPACE;
        // The longer the words, the more is left over at the end of a line.
        width * (1.0 + width / NARROWEST)
    };
    let sample = evenly_spaced(side.len(), 256);
    (MAX_LINES * NARROWEST * sample.len() as f64 / sample.iter().map(room).sum::<f64>()) as usize
}

/// Lays these points out from `top` down. The pieces of a word touch, and stay on one line.
pub fn set(
    side: &Sequence,
    points: &[usize],
    language: Language,
    width: f64,
    top: f64,
) -> Vec<Token> {
    let width = width.max(NARROWEST / 2.0);
    let given = |point: usize| side.names.get(point).map_or("", |name| name.given.get(language));
    // A tokeniser puts a space before each word. Without any, each name is a word.
    let has_spaces = points.iter().any(|&point| given(point).starts_with(' '));
    let size = if side.len() <= SHORT { SHORT_SIZE } else { SIZE };
    let height = (1.4 * size).round();
    let mut tokens: Vec<Token> = Vec::new();
    let (mut x, mut y, mut word_start) = (MARGIN, top + LEADING, 0);
    for (index, &point) in points.iter().enumerate() {
        let before = index.checked_sub(1).map_or("", |before| given(points[before]));
        let text = text_of(side, point, before, language);
        let is_chinese = text.starts_with(is_wide);
        let is_word = !has_spaces || given(point).starts_with(char::is_whitespace);
        let starts_word = is_word || is_chinese || side.is_special(point);
        if starts_word {
            word_start = index;
            x += if x > MARGIN && !is_chinese { SPACE } else { 0.0 };
        }
        let text = ellipsize(&text, (width - 4.0 * MARGIN) * TEXT_SIZE / size);
        let area = Rect::new(x, y, text_width(&text, size) + 1.5, height);
        tokens.push(Token { point, text, size, area, starts_word });
        let word_left = tokens[word_start].area.x;
        if area.right() > width - MARGIN && x > MARGIN {
            // A word that is longer than a line is broken.
            let fits = area.right() - word_left <= width - 2.0 * MARGIN;
            word_start = if fits { word_start } else { index };
            let shift = tokens[word_start].area.x - MARGIN;
            y += LEADING + height;
            for Token { area, .. } in &mut tokens[word_start..] {
                (area.x, area.y) = (area.x - shift, y);
            }
        }
        x = tokens[index].area.right() + 0.5;
    }
    bidi::reorder(side, &mut tokens, width);
    tokens
}

/// The token's name, without a character that the one before has already shown.
fn text_of(side: &Sequence, point: usize, before: &str, language: Language) -> String {
    let name = side.names.get(point).map_or_else(|| side.tag(point), |name| name.word.clone());
    let name = name.get(language);
    let carried = before.chars().last().zip(name.strip_prefix('…'));
    match carried.and_then(|(last, rest)| rest.strip_prefix(last)) {
        Some(rest) => format!("·{rest}"),
        None => name.into(),
    }
}
