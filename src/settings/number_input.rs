//! Numbers as people type them.

const FRACTIONS: [(char, f64); 18] = [
    ('½', 1.0 / 2.0),
    ('⅓', 1.0 / 3.0),
    ('⅔', 2.0 / 3.0),
    ('¼', 1.0 / 4.0),
    ('¾', 3.0 / 4.0),
    ('⅕', 1.0 / 5.0),
    ('⅖', 2.0 / 5.0),
    ('⅗', 3.0 / 5.0),
    ('⅘', 4.0 / 5.0),
    ('⅙', 1.0 / 6.0),
    ('⅚', 5.0 / 6.0),
    ('⅐', 1.0 / 7.0),
    ('⅛', 1.0 / 8.0),
    ('⅜', 3.0 / 8.0),
    ('⅝', 5.0 / 8.0),
    ('⅞', 7.0 / 8.0),
    ('⅑', 1.0 / 9.0),
    ('⅒', 1.0 / 10.0),
];

/// Full-width characters and the true minus sign, as ASCII.
pub fn to_ascii(text: &str) -> String {
    let ascii = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        '。' | '｡' => '.',
        '−' | '–' => '-',
        '、' => ',',
        _ => c,
    };
    text.trim().chars().map(ascii).collect()
}

/// The number of commas, if they group the digits in thousands.
fn thousands_commas(digits: &str) -> Option<usize> {
    let is_group = |group: &str, lengths: &[usize]| {
        lengths.contains(&group.len()) && group.bytes().all(|b| b.is_ascii_digit())
    };
    let mut groups = digits.trim_start_matches(['-', '+']).split(',');
    groups.next().filter(|first| is_group(first, &[1, 2, 3]) && !first.starts_with('0'))?;
    groups.try_fold(0, |count, group| is_group(group, &[3]).then_some(count + 1))
}

/// `1,000` is a thousand to some readers, and one to others.
pub fn is_ambiguous(text: &str) -> bool {
    to_ascii(text).split(['/', ' ', '(', ')']).any(|part| thousands_commas(part) == Some(1))
}

/// `½` or `-1½`, which a phone's keyboard offers and autocorrect writes.
fn mixed_number(text: &str) -> Option<f64> {
    let (whole, part) =
        FRACTIONS.iter().find_map(|&(glyph, part)| Some((text.strip_suffix(glyph)?, part)))?;
    let (sign, whole) = whole.strip_prefix('-').map_or((1.0, whole), |whole| (-1.0, whole));
    let whole: u32 = if whole.is_empty() { 0 } else { whole.trim().parse().ok()? };
    Some(sign * (f64::from(whole) + part))
}

fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    let (whole, has_point) = text.split_once('.').map_or((text, false), |(whole, _)| (whole, true));
    match thousands_commas(whole) {
        Some(1) if !has_point => None,
        Some(_) => text.replacen(',', "", whole.matches(',').count()).parse::<f64>().ok(),
        None => text.replace(',', ".").parse::<f64>().ok(),
    }
}

/// `0.5`, `0,5`, `０。５`, `1/2`, `½`, `-ln 2` or `∞`. As in the papers, `log` is `ln`.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = to_ascii(text).to_ascii_lowercase().replace('∞', "inf");
    let fraction = |text: &str| match text.split_once('/') {
        Some((above, below)) => Some(decimal(above)? / decimal(below).filter(|&x| x != 0.0)?),
        None => mixed_number(text).or_else(|| decimal(text)),
    };
    let (sign, size) = text.strip_prefix('-').map_or((1.0, &text[..]), |size| (-1.0, size.trim()));
    let number = match ["ln", "log"].iter().find_map(|name| size.strip_prefix(name)) {
        // "ln 2/3" could be read in two ways.
        Some(of) if of.contains('/') && !(of.trim().starts_with('(') && of.ends_with(')')) => {
            return None;
        }
        Some(of) => sign * fraction(of.trim_matches([' ', '(', ')']))?.ln(),
        None => fraction(&text)?,
    };
    (!number.is_nan()).then_some(number)
}

/// Where only a whole number can be meant, `1,000` is a thousand.
pub fn parse_whole(text: &str) -> Option<f64> {
    let text = to_ascii(text);
    let is_grouped = thousands_commas(&text).is_some();
    parse_number(&if is_grouped { text.replace(',', "") } else { text })
        .filter(|number| number.fract() == 0.0)
}
