//! How each kind of value is read from text and written back.

use super::Choice;
use super::number_input::{is_ambiguous, parse_number, parse_whole, to_ascii};
use crate::attention::{Matrix, Temperature};
use crate::cloud::Point;
use crate::text::{Message, number, refusals};

/// Small enough that no score or output can overflow, even in `f32`.
pub const MAX_ENTRY: f64 = 1e6;
const MAX_COLUMNS: usize = 16;
/// The probe stays this close to the centre, along each axis.
pub const PROBE_REACH: f64 = 1.5;

/// The text form of a `T`. What `print` writes, `parse` reads back as the same value.
pub trait Syntax<T> {
    fn parse(&self, text: &str) -> Option<T>;
    fn print(&self, value: &T) -> String;
    fn domain(&self) -> Domain;
}

/// The values that a syntax accepts. Refusals, the reference and the generated types describe it.
#[derive(Clone)]
pub enum Domain {
    Whole(u32, u32),
    /// A number of that domain, or a name.
    OrName(Box<Domain>),
    Degrees(u32),
    Temperature,
    Url,
    Text,
    Words(Vec<&'static str>),
    List(Vec<&'static str>),
    /// A list of words, each with a number.
    Counts(Vec<&'static str>),
    Matrix,
    Position,
    Vector,
    /// A keyword such as `auto`, or else a value.
    KeywordOr(&'static str, Box<Domain>),
}

impl Domain {
    /// Whether scripts get the value as a number.
    pub fn is_numeric(&self) -> bool {
        match self {
            Self::Whole(..) | Self::Degrees(_) | Self::Temperature => true,
            Self::KeywordOr(_, domain) | Self::OrName(domain) => domain.is_numeric(),
            _ => false,
        }
    }

    /// Whether a comma could be a decimal mark.
    pub fn has_decimals(&self) -> bool {
        match self {
            Self::Degrees(_) | Self::Temperature => true,
            Self::KeywordOr(_, domain) => domain.has_decimals(),
            _ => false,
        }
    }

    /// Values for tests to try.
    #[cfg(test)]
    pub fn examples(&self) -> Vec<String> {
        match self {
            Self::Whole(low, high) => {
                vec![low.to_string(), (low + 1).to_string(), high.to_string()]
            }
            Self::Words(words) | Self::List(words) => {
                words.iter().map(|&word| word.into()).collect()
            }
            Self::KeywordOr(keyword, domain) => {
                [vec![keyword.to_string()], domain.examples()].concat()
            }
            Self::Counts(words) => vec![format!("{}:1", words[0]), "none".into()],
            Self::OrName(domain) => [domain.examples(), vec!["leg".into()]].concat(),
            _ => vec!["1".into()],
        }
    }

    pub fn describe(&self) -> Message {
        match self {
            Self::Whole(low, high) => refusals::whole(*low as usize, *high as usize),
            Self::OrName(domain) => refusals::or_name(&domain.describe()),
            Self::Degrees(limit) => refusals::degrees(*limit as usize),
            Self::Temperature => refusals::temperature("inf"),
            Self::Url => refusals::url(),
            Self::Text => refusals::text(),
            Self::Words(words) => words.join(", ").into(),
            Self::List(words) => refusals::list_of(words.join(", ")),
            Self::Counts(words) => refusals::list_of(format!("{}:1", words.join(":1, "))),
            Self::Matrix => refusals::matrix(MAX_COLUMNS),
            Self::Position => refusals::position(number::exact(PROBE_REACH)),
            Self::Vector => refusals::vector(),
            Self::KeywordOr(keyword, domain) => match &**domain {
                Self::Words(words) => format!("{keyword}, {}", words.join(", ")).into(),
                domain => refusals::keyword_or(*keyword, &domain.describe()),
            },
        }
    }
}

/// A whole number from the first to the second.
pub struct Whole(pub u32, pub u32);

impl Syntax<u32> for Whole {
    fn parse(&self, text: &str) -> Option<u32> {
        let range = f64::from(self.0)..=f64::from(self.1);
        parse_whole(text).filter(|number| range.contains(number)).map(|number| number as u32)
    }

    fn print(&self, value: &u32) -> String {
        value.to_string()
    }

    fn domain(&self) -> Domain {
        Domain::Whole(self.0, self.1)
    }
}

/// Refers to one of the queries or the keys. A scene turns a name into a number.
#[derive(Debug, Clone, PartialEq)]
pub enum PointRef {
    Number(u32),
    /// By its name or its part.
    Name(String),
}

pub struct NumberOrName(pub Whole);

impl Syntax<PointRef> for NumberOrName {
    fn parse(&self, text: &str) -> Option<PointRef> {
        // "inf" and "log2" are words here.
        let is_number = is_ambiguous(text) || parse_number(text).is_some_and(f64::is_finite);
        if text.is_empty() || (is_number && !text.starts_with(char::is_alphabetic)) {
            return self.0.parse(text).map(PointRef::Number);
        }
        Some(PointRef::Name(text.into()))
    }

    fn print(&self, value: &PointRef) -> String {
        match value {
            PointRef::Number(number) => number.to_string(),
            PointRef::Name(name) => name.clone(),
        }
    }

    fn domain(&self) -> Domain {
        Domain::OrName(Box::new(self.0.domain()))
    }
}

/// An angle of up to so many degrees either way.
pub struct Degrees(pub u32);

impl Syntax<f64> for Degrees {
    fn parse(&self, text: &str) -> Option<f64> {
        parse_number(text).filter(|angle| angle.abs() <= self.0.into())
    }

    fn print(&self, value: &f64) -> String {
        number::exact(*value)
    }

    fn domain(&self) -> Domain {
        Domain::Degrees(self.0)
    }
}

/// A number from 0 to ∞, both included.
pub struct NonNegative;

impl Syntax<Temperature> for NonNegative {
    fn parse(&self, text: &str) -> Option<Temperature> {
        Temperature::new(parse_number(text)?).ok()
    }

    fn print(&self, value: &Temperature) -> String {
        number::exact(value.get())
    }

    fn domain(&self) -> Domain {
        Domain::Temperature
    }
}

/// Any text. Whoever uses it checks that it is of this domain.
pub struct Text(pub Domain);

impl Syntax<String> for Text {
    fn parse(&self, text: &str) -> Option<String> {
        Some(text.into())
    }

    fn print(&self, value: &String) -> String {
        value.clone()
    }

    fn domain(&self) -> Domain {
        self.0.clone()
    }
}

/// One of an enum's words.
pub struct Word;

impl<T: Choice> Syntax<T> for Word {
    fn parse(&self, text: &str) -> Option<T> {
        T::from_word(text)
    }

    fn print(&self, value: &T) -> String {
        value.as_str().into()
    }

    fn domain(&self) -> Domain {
        Domain::Words(T::words())
    }
}

/// Several of an enum's words, or `none`. A repeated one counts once.
pub struct Words;

impl<T: Choice> Syntax<Vec<T>> for Words {
    fn parse(&self, text: &str) -> Option<Vec<T>> {
        let mut items = Vec::new();
        for word in items_of(text) {
            let item = T::from_word(word)?;
            if !items.contains(&item) {
                items.push(item);
            }
        }
        Some(items)
    }

    fn print(&self, value: &Vec<T>) -> String {
        print_list(value.iter().map(|item| item.as_str().into()))
    }

    fn domain(&self) -> Domain {
        Domain::List(T::words())
    }
}

/// Some of an enum's words with a number each, as in `max:20,mean:5`, or `none`.
pub struct Counts(pub Whole);

impl<T: Choice> Syntax<Vec<(T, u32)>> for Counts {
    fn parse(&self, text: &str) -> Option<Vec<(T, u32)>> {
        let pair = |item: &str| {
            let (word, count) = item.split_once(':')?;
            Some((T::from_word(word)?, self.0.parse(count)?))
        };
        items_of(text).map(pair).collect()
    }

    fn print(&self, value: &Vec<(T, u32)>) -> String {
        print_list(value.iter().map(|(item, count)| format!("{}:{count}", item.as_str())))
    }

    fn domain(&self) -> Domain {
        Domain::Counts(T::words())
    }
}

fn items_of(list: &str) -> impl Iterator<Item = &str> {
    let items = list.split(',').flat_map(str::split_whitespace);
    items.filter(|item| !item.eq_ignore_ascii_case("none"))
}

fn print_list(items: impl Iterator<Item = String>) -> String {
    items.reduce(|list, item| format!("{list},{item}")).unwrap_or_else(|| "none".into())
}

/// One number of a matrix or a vector.
pub fn parse_entry(text: &str) -> Option<f64> {
    parse_number(text).filter(|entry| entry.abs() <= MAX_ENTRY)
}

/// Numbers with commas between entries, and semicolons between rows.
pub struct Entries;

impl Syntax<Matrix> for Entries {
    fn parse(&self, text: &str) -> Option<Matrix> {
        let parse_row = |row: &str| row.split(',').map(parse_entry).collect::<Option<Vec<_>>>();
        let rows = to_ascii(text).split(';').map(parse_row).collect::<Option<Vec<_>>>()?;
        let cols = rows[0].len();
        let is_grid = cols <= MAX_COLUMNS && rows.iter().all(|row| row.len() == cols);
        Matrix::new(rows.concat(), cols).ok().filter(|_| is_grid)
    }

    fn print(&self, value: &Matrix) -> String {
        value.iter_rows().map(print_row).collect::<Vec<_>>().join(";")
    }

    fn domain(&self) -> Domain {
        Domain::Matrix
    }
}

impl Syntax<[f64; 2]> for Entries {
    fn parse(&self, text: &str) -> Option<[f64; 2]> {
        parse_vector(text)
    }

    fn print(&self, value: &[f64; 2]) -> String {
        print_row(value)
    }

    fn domain(&self) -> Domain {
        Domain::Vector
    }
}

/// A position within `PROBE_REACH` of the centre.
pub struct Position;

impl Syntax<Point> for Position {
    fn parse(&self, text: &str) -> Option<Point> {
        parse_vector(text).filter(|position| position.iter().all(|x| x.abs() <= PROBE_REACH))
    }

    fn print(&self, value: &Point) -> String {
        print_row(value)
    }

    fn domain(&self) -> Domain {
        Domain::Position
    }
}

fn parse_vector<const N: usize>(text: &str) -> Option<[f64; N]> {
    let matrix: Matrix = Entries.parse(text)?;
    matrix.as_slice().try_into().ok()
}

fn print_row(row: &[f64]) -> String {
    row.iter().map(|&x| number::exact(x)).collect::<Vec<_>>().join(",")
}

/// A keyword that stands for `None`, or else a value.
pub struct Optional<S> {
    /// The first is the one that is printed.
    keywords: &'static [&'static str],
    value: S,
}

/// `auto` leaves the choice to the scene.
pub const fn auto_or<S>(value: S) -> Optional<S> {
    Optional { keywords: &["auto", "自動"], value }
}

pub const fn mean_or<S>(value: S) -> Optional<S> {
    Optional { keywords: &["mean", "平均"], value }
}

pub const fn none_or<S>(value: S) -> Optional<S> {
    Optional { keywords: &["none"], value }
}

impl<T, S: Syntax<T>> Syntax<Option<T>> for Optional<S> {
    fn parse(&self, text: &str) -> Option<Option<T>> {
        if self.keywords.contains(&to_ascii(text).to_ascii_lowercase().as_str()) {
            return Some(None);
        }
        self.value.parse(text).map(Some)
    }

    fn print(&self, value: &Option<T>) -> String {
        value.as_ref().map_or(self.keywords[0].into(), |value| self.value.print(value))
    }

    fn domain(&self) -> Domain {
        Domain::KeywordOr(self.keywords[0], Box::new(self.value.domain()))
    }
}
