//! Builds an array from nested lists, as JSON and JavaScript have them.

use super::array::{Array, MAX_AXES};
use super::{Key, MAX_UNPACKED};
use crate::cloud::read::binary::{Kind, Scalar, label_of};
use crate::text::{Message, arrays, files};

const MAX_NAME: usize = 10_000;

pub struct Nested {
    key: Key,
    /// How many bytes the array may take.
    room: usize,
    /// Each axis's length, once a list along it has closed.
    shape: Vec<Option<usize>>,
    /// The items so far in each list that is open.
    open: Vec<usize>,
    has_entries: bool,
    numbers: Vec<u8>,
    texts: Vec<String>,
    longest: usize,
}

impl Nested {
    pub fn new(key: Key, room: usize) -> Self {
        let (shape, open, numbers, texts) = Default::default();
        Self { key, room, shape, open, has_entries: false, numbers, texts, longest: 1 }
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The item about to be read, as `q[2][0]`.
    fn place(&self) -> String {
        self.open.iter().fold(self.key.word().into(), |place, at| format!("{place}[{at}]"))
    }

    pub fn open(&mut self) -> Result<(), Message> {
        if self.open.len() == self.shape.len() {
            if self.has_entries {
                return Err(arrays::uneven_depth(self.key.word(), self.place()));
            } else if self.shape.len() == MAX_AXES {
                return Err(arrays::too_deep(self.key.word()));
            }
            self.shape.push(None);
        }
        self.open.push(0);
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), Message> {
        let found = self.open.pop().unwrap_or(0);
        match *self.shape[self.open.len()].get_or_insert(found) {
            0 => Err(arrays::empty(self.key.word())),
            length if length != found => {
                Err(arrays::ragged(self.key.word(), self.place(), found, length))
            }
            _ => {
                self.open.last_mut().into_iter().for_each(|count| *count += 1);
                Ok(())
            }
        }
    }

    pub fn number(&mut self, number: f64) -> Result<(), Message> {
        if self.key.is_text() {
            return self.text(label_of(number));
        }
        self.numbers.extend_from_slice(&number.to_le_bytes());
        self.count_entry(self.numbers.len())
    }

    pub fn text(&mut self, text: String) -> Result<(), Message> {
        if !self.key.is_text() {
            return Err(self.foreign(&format!("“{}”", files::excerpt(&text))));
        }
        self.longest = self.longest.max(text.chars().count());
        if self.longest > MAX_NAME {
            return Err(arrays::long_name(self.place(), MAX_NAME));
        }
        self.texts.push(text);
        // Each is also a `String` for now.
        self.count_entry(self.texts.len().saturating_mul(4 * self.longest + 32))
    }

    /// The refusal of an item such as `null`.
    pub fn foreign(&self, what: &str) -> Message {
        if self.key.is_text() {
            arrays::not_a_name(self.place(), what)
        } else {
            arrays::not_a_number(self.place(), what)
        }
    }

    fn count_entry(&mut self, bytes: usize) -> Result<(), Message> {
        self.has_entries = true;
        if self.open.len() != self.shape.len() {
            return Err(arrays::uneven_depth(self.key.word(), self.place()));
        } else if bytes > self.room {
            return Err(files::unpacks_too_large(MAX_UNPACKED >> 20));
        }
        self.open.last_mut().into_iter().for_each(|count| *count += 1);
        Ok(())
    }

    pub fn finish(self) -> Array {
        let shape = self.shape.into_iter().flatten().collect();
        let scalar = |kind, size| Scalar { kind, size, big_endian: false };
        if !self.key.is_text() {
            return Array { shape, scalar: scalar(Kind::Float, 8), bytes: self.numbers };
        }
        let mut bytes = Vec::new();
        for (index, text) in self.texts.iter().enumerate() {
            bytes.extend(text.chars().flat_map(|c| u32::from(c).to_le_bytes()));
            bytes.resize((index + 1) * 4 * self.longest, 0);
        }
        Array { shape, scalar: scalar(Kind::Characters, 4 * self.longest), bytes }
    }
}
