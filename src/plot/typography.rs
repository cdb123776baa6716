//! Text sizes, and an estimate of text widths that needs no browser.

pub const TEXT_SIZE: f64 = 12.0;
pub const SMALLEST_TEXT_SIZE: f64 = 8.5;
const CUT_TEXT_SIZE: f64 = 10.0;

/// Whether `c` is a full-width character, as Chinese ones are.
pub fn is_wide(c: char) -> bool {
    c >= '\u{2E80}'
}

/// The width of `text` at a font size. It errs on the large side, so that it holds for wide fonts.
pub fn text_width(text: &str, size: f64) -> f64 {
    let ems = |c: char| match c {
        'm' | 'w' | 'M' | 'W' | '…' | '@' | '%' => 1.0,
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | '.' | ',' | '\'' | '[' | ']' | '₀'..='₉' => {
            0.42
        }
        '·' | ':' | ';' | '!' | '-' | '/' | '(' | ')' | 'ᵢ' | 'ⱼ' => 0.4,
        'A'..='Z' | '#' => 0.76,
        '−' | '×' | '+' | '=' | '≥' | '≤' | '→' | '∞' => 0.84,
        _ if is_wide(c) => 1.04,
        _ => 0.64,
    };
    size * text.chars().map(ems).sum::<f64>()
}

/// The width of `text` at the usual size.
pub fn label_width(text: &str) -> f64 {
    text_width(text, TEXT_SIZE)
}

/// The largest font size, up to `max_size`, at which `text` fits in `width`.
pub fn shrink_to_fit(text: &str, max_size: f64, width: f64) -> f64 {
    max_size.min(width / text_width(text, 1.0))
}

/// The font size at which a label fits in `width`, unless that is too small to read.
pub fn font_size_to_fit(text: &str, width: f64) -> Option<f64> {
    Some(shrink_to_fit(text, TEXT_SIZE, width)).filter(|&size| size >= SMALLEST_TEXT_SIZE)
}

/// A name and its font size in `width`. It is cut short if need be, while two characters are left.
pub fn fit_name(name: &str, width: f64) -> Option<(String, f64)> {
    if let Some(size) = font_size_to_fit(name, width) {
        return Some((name.into(), size));
    }
    let cut = ellipsize(name, width * TEXT_SIZE / CUT_TEXT_SIZE);
    (cut.chars().count() > 2).then_some((cut, CUT_TEXT_SIZE))
}

pub fn without_subscript(name: &str) -> &str {
    name.trim_end_matches(|c| ('₀'..='₉').contains(&c))
}

/// Cuts `name` to fit in `width`. It keeps the subscript that tells repeated words apart.
pub fn ellipsize(name: &str, width: f64) -> String {
    if label_width(name) <= width {
        return name.into();
    }
    let word = without_subscript(name);
    let subscript = &name[word.len()..];
    let mut cuts =
        word.char_indices().rev().map(|(end, _)| format!("{}…{subscript}", &word[..end]));
    cuts.find(|cut| label_width(cut) <= width).unwrap_or_else(|| "…".into())
}
