//! Builds an array from nested lists, as JSON and JavaScript have them.

use super::Key;
use super::array::{Array, MAX_AXES};
use crate::packed::MAX_UNPACKED;
use crate::packed::scalar::{Kind, Scalar, number_as_label};
use crate::text::{Message, arrays, files};

/// In characters.
const MAX_NAME: usize = 10_000;

/// Takes lists and entries in reading order, and refuses the first that breaks the shape.
pub struct ArrayBuilder {
    key: Key,
    /// How many bytes the array may take.
    budget: usize,
    /// Each axis's length, once a list along it has ended.
    shape: Vec<Option<usize>>,
    /// The index of the next item, in each list that has begun and not ended.
    index: Vec<usize>,
    /// As little-endian `f64`s.
    numbers: Vec<u8>,
    texts: Vec<String>,
    /// In characters. NumPy pads every string to the longest.
    longest_text: usize,
}

impl ArrayBuilder {
    pub fn new(key: Key, budget: usize) -> Self {
        let (shape, index, numbers, texts) = Default::default();
        Self { key, budget, shape, index, numbers, texts, longest_text: 1 }
    }

    pub fn begin_list(&mut self) -> Result<(), Message> {
        if self.index.len() == self.shape.len() {
            if !self.numbers.is_empty() || !self.texts.is_empty() {
                return Err(arrays::uneven_depth(self.key.name(), self.path()));
            } else if self.shape.len() == MAX_AXES {
                return Err(arrays::too_deep(self.key.name()));
            }
            self.shape.push(None);
        }
        self.index.push(0);
        Ok(())
    }

    pub fn end_list(&mut self) -> Result<(), Message> {
        let length = self.index.pop().unwrap_or(0);
        let expected = *self.shape[self.index.len()].get_or_insert(length);
        if expected == 0 {
            return Err(arrays::empty(self.key.name()));
        } else if length != expected {
            return Err(arrays::ragged(self.key.name(), self.path(), length, expected));
        }
        self.advance();
        Ok(())
    }

    pub fn push_number(&mut self, number: f64) -> Result<(), Message> {
        if self.key.is_text() {
            return self.push_text(number_as_label(number));
        }
        self.numbers.extend_from_slice(&number.to_le_bytes());
        self.end_entry(self.numbers.len())
    }

    pub fn push_text(&mut self, text: String) -> Result<(), Message> {
        if !self.key.is_text() {
            return Err(self.wrong_type(&format!("“{}”", files::excerpt(&text))));
        }
        self.longest_text = self.longest_text.max(text.chars().count());
        if self.longest_text > MAX_NAME {
            return Err(arrays::long_name(self.path(), MAX_NAME));
        }
        self.texts.push(text);
        // Four bytes a character in the array, and about 32 for each `String` until then.
        self.end_entry(self.texts.len().saturating_mul(4 * self.longest_text + 32))
    }

    /// The error for the next item, when it is something such as `null`.
    pub fn wrong_type(&self, found: &str) -> Message {
        if self.key.is_text() {
            arrays::not_a_name(self.path(), found)
        } else {
            arrays::not_a_number(self.path(), found)
        }
    }

    pub fn finish(self) -> Array {
        let shape = self.shape.into_iter().flatten().collect();
        if !self.key.is_text() {
            return Array { shape, scalar: Scalar::F64, bytes: self.numbers };
        }
        let scalar = Scalar { kind: Kind::Utf32, size: 4 * self.longest_text, big_endian: false };
        let mut bytes = Vec::new();
        for (index, text) in self.texts.iter().enumerate() {
            bytes.extend(text.chars().flat_map(|c| u32::from(c).to_le_bytes()));
            bytes.resize((index + 1) * scalar.size, 0);
        }
        Array { shape, scalar, bytes }
    }

    /// The next item, as `q[2][0]`.
    fn path(&self) -> String {
        self.index.iter().fold(self.key.name().into(), |path, index| format!("{path}[{index}]"))
    }

    fn end_entry(&mut self, total_bytes: usize) -> Result<(), Message> {
        if self.index.len() != self.shape.len() {
            return Err(arrays::uneven_depth(self.key.name(), self.path()));
        } else if total_bytes > self.budget {
            return Err(files::unpacks_too_large(MAX_UNPACKED >> 20));
        }
        self.advance();
        Ok(())
    }

    fn advance(&mut self) {
        if let Some(innermost) = self.index.last_mut() {
            *innermost += 1;
        }
    }
}
