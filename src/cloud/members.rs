//! A set that comes with the reader's own arrays: names, labels and places, each optional.

use super::read::Labels;
use super::source::{arrange, choose_examples, height_bands, labelled_part};
use super::{Cloud, FEW, Part, Point};
use crate::text::{Message, files};

#[derive(Clone)]
pub struct Name {
    pub given: Message,
    /// Short, visible, and unlike any other.
    pub shown: Message,
}

impl Name {
    pub fn new(name: Message) -> Self {
        Self { shown: name.clone(), given: name }
    }

    /// A word that comes more than once gets its place in the list as a subscript.
    pub fn all(given: Vec<String>) -> Vec<Self> {
        let shown = Labels::from_iter(given.iter().map(|name| visible(name)));
        let mut counts = vec![0; shown.names.len()];
        shown.of_point.iter().for_each(|&word| counts[word as usize] += 1);
        let name = |(index, (given, &word)): (usize, (String, &u32))| {
            let mut text = shown.names[word as usize].clone();
            if counts[word as usize] > 1 {
                let subscript = |digit: u8| char::from_u32(0x2080 + u32::from(digit - b'0'));
                text.extend((index + 1).to_string().bytes().filter_map(subscript));
            }
            Self { given: given.into(), shown: text.into() }
        };
        given.into_iter().zip(&shown.of_point).enumerate().map(name).collect()
    }
}

/// A tokeniser's words come with spaces round them, and some are nothing else.
fn visible(name: &str) -> String {
    match files::excerpt(name.trim()) {
        word if !word.is_empty() => word,
        _ if name.contains('\n') => "\\n".into(),
        _ => "␣".into(),
    }
}

impl Cloud {
    /// By its name, its part or its label, in either language.
    pub fn is_called(&self, point: usize, word: &str) -> bool {
        let is_it = |text: &str| {
            text.trim()
                .trim_end_matches(['?', '？'])
                .eq_ignore_ascii_case(word.trim().trim_end_matches(['?', '？']))
        };
        let class = self.classes.get(point).map(|&class| super::room::class_name(class));
        let names = self.names.get(point).into_iter().flat_map(|name| [&name.given, &name.shown]);
        let mut names = names.chain([&self.part(point).name]).chain(&class);
        names.any(|name| is_it(name.english()) || is_it(name.chinese()))
            || self.label(point).is_some_and(is_it)
    }

    /// For a part, its typical point.
    pub fn point_called(&self, word: &str) -> Option<usize> {
        let examples = self.parts.iter().map(|part| part.example).filter(|_| !self.is_named());
        examples.chain(0..self.len()).find(|&point| self.is_called(point, word))
    }

    /// Named members stay in the order given, and so do all if `keeps_order`.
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
