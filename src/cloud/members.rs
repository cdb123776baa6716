//! The tokens or points that come with the user's own arrays. Names, labels and coordinates are
//! each optional.

use serde::{Deserialize, Serialize};

use super::parts::{arrange, choose_examples, height_bands, labelled_part};
use super::read::Labels;
use super::{Cloud, FEW, Part, Point};
use crate::text::{Message, files};

/// In a text of more tokens than this, punctuation is shown with the word before it.
pub const SHORT_TEXT: usize = 16;

/// A member's name, in three forms.
#[derive(Clone)]
pub struct Name {
    pub given: Message,
    /// `given`, trimmed and shortened, with a symbol for a name that is all white space.
    pub word: Message,
    /// `word`, made unique in its list.
    pub shown: Message,
}

/// Keys that are the patches of a picture, row by row, after some that are not.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Grid {
    /// How many keys come before the patches: a class token and any registers.
    pub front: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Grid {
    /// A key's row and column.
    pub fn place(self, key: usize) -> Option<[usize; 2]> {
        key.checked_sub(self.front).map(|patch| [patch / self.columns, patch % self.columns])
    }
}

impl Name {
    pub fn new(name: Message) -> Self {
        Self { shown: name.clone(), word: name.clone(), given: name }
    }

    /// The names of a whole list. In a long text, punctuation gets the word before it. A name that
    /// still occurs more than once gets its position as a subscript.
    pub fn all(given: Vec<String>) -> Vec<Self> {
        let words: Vec<String> = given.iter().map(|name| visible(name)).collect();
        let is_word = |index: &usize| !given[*index].chars().all(is_punctuation);
        let is_text = |index: &usize| is_word(index) && !is_special(&words[*index]);
        let in_context = |index: usize| match (index.saturating_sub(3)..index).rfind(is_text) {
            Some(before) if given.len() > SHORT_TEXT && !is_word(&index) => {
                format!("({}) {}", words[before], words[index])
            }
            _ => words[index].clone(),
        };
        let shown = Labels::from_iter((0..given.len()).map(in_context));
        let mut counts = vec![0; shown.names.len()];
        shown.of_point.iter().for_each(|&text| counts[text as usize] += 1);
        let name = |(index, (given, word)): (usize, (String, String))| {
            let at = shown.of_point[index] as usize;
            let mut text = shown.names[at].clone();
            if counts[at] > 1 {
                let subscript = |digit: u8| char::from_u32(0x2080 + u32::from(digit - b'0'));
                text.extend((index + 1).to_string().bytes().filter_map(subscript));
            }
            Self { given: given.into(), word: word.into(), shown: text.into() }
        };
        given.into_iter().zip(words).enumerate().map(name).collect()
    }
}

/// Whether this is a special token, such as `[CLS]`, `</s>` or `<|endoftext|>`. `<unk>`, `[MASK]`
/// and bytes such as `<0xE8>` are not, since they stand for text.
fn is_special(word: &str) -> bool {
    let between = |open, close| word.strip_prefix(open)?.strip_suffix(close);
    let is_capitals = |inner: &&str| !inner.contains(char::is_lowercase);
    between('<', '>').or(between('[', ']').filter(is_capitals)).is_some_and(|inner| {
        let is_text = ["unk", "mask"].iter().any(|it| inner.eq_ignore_ascii_case(it));
        inner.contains(char::is_alphabetic) && !inner.starts_with("0x") && !is_text
    })
}

/// Whether this is punctuation or a space, in the Latin-1, general, CJK or full-width range.
fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric()
        && matches!(c, '\0'..='\u{FF}' | '\u{2000}'..='\u{206F}' | '\u{3000}'..='\u{303F}' | '\u{FF00}'..='\u{FF65}')
}

/// A token without the spaces round it, or a symbol if it is only white space.
fn visible(name: &str) -> String {
    match files::excerpt(name.trim()) {
        word if !word.is_empty() => word,
        _ if name.contains('\n') => "\\n".into(),
        _ => "␣".into(),
    }
}

impl Cloud {
    /// Whether `word` is the point's name, its part's name or its label, in either language.
    pub fn is_called(&self, point: usize, word: &str) -> bool {
        // The travel group's questions go by their names without the question mark.
        let bare = |text: &str| match text.trim().trim_end_matches(['?', '？']) {
            "" => text.trim().to_lowercase(),
            bare => bare.to_lowercase(),
        };
        let is_it = |text: &str| bare(text) == bare(word);
        let class = self.classes.get(point).map(|&class| super::room::class_name(class));
        let names = self.names.get(point).into_iter().flat_map(|name| [&name.given, &name.shown]);
        let class_token = self.grid.filter(|grid| point < grid.front).map(|_| self.tag(point));
        let mut names = names.chain([&self.part(point).name]).chain(&class).chain(&class_token);
        names.any(|name| is_it(name.english()) || is_it(name.chinese()))
            || self.label(point).is_some_and(is_it)
    }

    /// The first point with this name, preferring the same case. A part's name gives its `example`.
    pub fn point_called(&self, word: &str) -> Option<usize> {
        let exact = self.names.iter().position(|name| name.given.english().trim() == word.trim());
        let examples = self.parts.iter().map(|part| part.example).filter(|_| !self.is_named());
        exact.or_else(|| examples.chain(0..self.len()).find(|&point| self.is_called(point, word)))
    }

    /// Whether it is a model's own token, and no part of the text or the picture.
    pub fn is_special(&self, point: usize) -> bool {
        self.grid.is_some_and(|grid| point < grid.front)
            || self.names.get(point).is_some_and(|name| is_special(name.word.english()))
    }

    /// Moves each part's example off `padding`, if the part has another point.
    pub fn with_examples_outside(mut self, padding: &[usize]) -> Self {
        let is_padding = |point: usize| padding.binary_search(&point).is_ok();
        for (point, &part) in self.part_of.iter().enumerate() {
            if is_padding(self.parts[part].example) && !is_padding(point) {
                self.parts[part].example = point;
            }
        }
        self
    }

    /// A cloud of `count` members. They stay in the given order if named, few, or `keeps_order`.
    pub fn of_members(
        count: usize,
        points: Vec<Point>,
        names: Vec<Name>,
        labels: Option<Vec<String>>,
        keeps_order: bool,
    ) -> Self {
        let keeps_order = keeps_order || !names.is_empty() || count <= FEW;
        let (part_of, parts) = match labels.map(Labels::from_iter) {
            Some(Labels { names, of_point }) => (
                of_point.iter().map(|&part| part as usize).collect(),
                names.iter().map(|label| labelled_part(label)).collect(),
            ),
            None if !keeps_order && !points.is_empty() => height_bands(&points),
            None => {
                (vec![0; count], vec![Part { label: None, name: Message::default(), example: 0 }])
            }
        };
        let mut cloud = Self { points, part_of, parts, names, ..Self::default() };
        cloud.arranged = if keeps_order { (0..count).collect() } else { arrange(&cloud) };
        if cloud.has_coordinates() && !cloud.is_named() {
            choose_examples(&mut cloud);
        } else {
            (0..count).rev().for_each(|i| cloud.parts[cloud.part_of[i]].example = i);
        }
        cloud
    }
}
