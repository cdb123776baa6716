//! Numbers as spreadsheets and people write them.

use crate::cloud::read::lines::parse_number;
use crate::cloud::read::names::half_width;

/// Which of `.` and `,` is the decimal mark where a cell such as 1,234 could have either.
#[derive(Clone, Copy, PartialEq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    /// Goes by the first cell that can be read only one way.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut guess = Self::Point;
        for cell in cells {
            let (Some(point), Some(comma)) = (Self::Point.parse(cell), Self::Comma.parse(cell))
            else {
                continue;
            };
            let Some(last) = cell.rfind(['.', ',']).filter(|_| point.is_finite()) else { continue };
            let mark = char::from(cell.as_bytes()[last]);
            let repeated = cell.matches(mark).count() > 1;
            let style = if (mark == ',') != repeated { Self::Comma } else { Self::Point };
            if point == comma {
                return style;
            } else if style == Self::Comma {
                guess = style;
            }
        }
        guess
    }

    /// NaN for a cell marked as missing, `None` for text or nothing.
    pub fn parse(self, cell: &str) -> Option<f64> {
        if self == Self::Point
            && let Some(number) = cell.parse::<f64>().ok()
        {
            return Some(number);
        }
        self.parse_written(cell).or_else(|| parse_number(cell))
    }

    fn parse_written(self, cell: &str) -> Option<f64> {
        // Accounting formats write −1.5 as (1.5) or as 1.5-.
        let negated = cell
            .strip_prefix('(')
            .and_then(|it| it.strip_suffix(')'))
            .or_else(|| cell.strip_suffix('-'));
        let (mut text, cell) = negated.map_or((String::new(), cell), |size| ("-".into(), size));
        for c in cell.trim_start_matches(['\'', '=']).trim_matches(['\'', '"']).chars() {
            match half_width(c) {
                '−' | '–' => text.push('-'),
                '。' => text.push('.'),
                'd' | 'D' => text.push('e'),
                '\u{A0}' | '\u{202F}' | '\u{2009}' | '\'' | '’' => {}
                c @ ('0'..='9' | '.' | ',' | '-' | '+' | 'e' | 'E') => text.push(c),
                _ => return None,
            }
        }
        let (decimal, grouping) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let read = |decimal: char, grouping: char| {
            let (whole, fraction) = text.split_once(decimal).unwrap_or((&text, ""));
            if whole.contains(grouping) && !is_grouped(whole, grouping) {
                return None;
            }
            let point = if text.contains(decimal) { "." } else { "" };
            format!("{}{point}{fraction}", whole.replace(grouping, "")).parse::<f64>().ok()
        };
        read(decimal, grouping).or_else(|| read(grouping, decimal))
    }
}

fn is_grouped(whole: &str, mark: char) -> bool {
    let mut groups = whole.trim_start_matches(['-', '+']).split(mark);
    let digits = |group: &str| group.bytes().all(|b| b.is_ascii_digit());
    groups.next().is_some_and(|g| (1..=3).contains(&g.len()) && !g.starts_with('0') && digits(g))
        && groups.all(|group| group.len() == 3 && digits(group))
}
