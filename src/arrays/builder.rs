//! Builds an array from nested lists, as JSON and JavaScript have them.

use super::Key;
use super::array::{Array, Data, Texts, check_shape};
use crate::packed::scalar::{Scalar, number_as_label};
use crate::packed::{MAX_ARRAYS, with_capacity};
use crate::text::{Message, arrays, files};

/// Takes lists and entries in reading order, and refuses the first that breaks the shape. The
/// lists round the first entry give that shape, so an array that is too large is refused there.
pub struct ArrayBuilder {
    key: Key,
    /// How many bytes the array may take.
    budget: usize,
    shape: Vec<u64>,
    /// The index of the next item, in each list that has begun and not ended.
    index: Vec<usize>,
    /// The numbers' type, from the first number on.
    scalar: Option<Scalar>,
    bytes: Vec<u8>,
    texts: Texts,
    has_entries: bool,
}

impl ArrayBuilder {
    pub fn new(key: Key, budget: usize) -> Self {
        Self {
            key,
            budget,
            shape: Vec::new(),
            index: Vec::new(),
            scalar: None,
            bytes: Vec::new(),
            texts: Texts::default(),
            has_entries: false,
        }
    }

    /// Whether the next item is inside a list, and should be a string.
    pub fn expects_name(&self) -> bool {
        matches!(self.key, Key::Names | Key::QueryNames) && !self.index.is_empty()
    }

    pub fn begin_list(&mut self, length: usize) -> Result<(), Message> {
        match self.shape.get(self.index.len()) {
            Some(&expected) if expected == length as u64 => {}
            Some(&expected) => {
                return Err(arrays::ragged(self.key.name(), self.path(), length, expected));
            }
            None if self.has_entries => {
                return Err(arrays::uneven_depth(self.key.name(), self.path()));
            }
            None => {
                self.shape.push(length as u64);
                check_shape(self.key, &self.shape)?;
            }
        }
        self.index.push(0);
        Ok(())
    }

    pub fn end_list(&mut self) {
        self.index.pop();
        self.advance(1);
    }

    pub fn push_number(&mut self, number: f64) -> Result<(), Message> {
        self.push_numbers(Scalar::F64, &number.to_le_bytes())
    }

    pub fn push_bool(&mut self, is_true: bool) -> Result<(), Message> {
        self.push_numbers(Scalar::BOOL, &[is_true.into()])
    }

    /// The array keeps the type of its numbers. If they have several, it becomes `f64`.
    pub fn push_numbers(&mut self, scalar: Scalar, bytes: &[u8]) -> Result<(), Message> {
        let mut entries = bytes.chunks_exact(scalar.size);
        if self.key.is_text() {
            return entries.try_for_each(|it| self.push_text(number_as_label(scalar.number(it))));
        }
        self.begin_entries()?;
        match self.scalar {
            None => self.convert_to(scalar)?,
            Some(own) if own != scalar && own != Scalar::F64 => self.convert_to(Scalar::F64)?,
            Some(_) => {}
        }
        self.append(scalar, bytes);
        self.advance(entries.len());
        Ok(())
    }

    pub fn push_text(&mut self, text: String) -> Result<(), Message> {
        if !self.key.is_text() {
            return Err(self.wrong_type(&format!("“{}”", files::excerpt(&text))));
        }
        self.begin_entries()?;
        self.advance(1);
        self.texts.push(self.key, text)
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
        let data = match self.scalar {
            Some(scalar) => Data::Numbers(scalar, self.bytes),
            None => Data::Texts(self.texts),
        };
        Array { shape: self.shape.iter().map(|&it| it as usize).collect(), is_fortran: false, data }
    }

    /// The next item, as `q[2][0]`.
    pub fn path(&self) -> String {
        self.index.iter().fold(self.key.name().into(), |path, index| format!("{path}[{index}]"))
    }

    /// Makes room for the whole array in this type, and moves the numbers so far into it.
    fn convert_to(&mut self, scalar: Scalar) -> Result<(), Message> {
        let size = self.shape.iter().copied().fold(scalar.size as u64, u64::saturating_mul);
        if size > self.budget as u64 {
            return Err(arrays::too_many_bytes(self.key.name(), MAX_ARRAYS >> 20));
        }
        let bytes = std::mem::replace(&mut self.bytes, with_capacity(size as usize)?);
        if let Some(old) = self.scalar.replace(scalar) {
            self.append(old, &bytes);
        }
        Ok(())
    }

    fn append(&mut self, scalar: Scalar, bytes: &[u8]) {
        if self.scalar == Some(scalar) {
            return self.bytes.extend_from_slice(bytes);
        }
        for entry in bytes.chunks_exact(scalar.size) {
            self.bytes.extend_from_slice(&scalar.number(entry).to_le_bytes());
        }
    }

    fn begin_entries(&mut self) -> Result<(), Message> {
        self.has_entries = true;
        if self.index.len() != self.shape.len() {
            return Err(arrays::uneven_depth(self.key.name(), self.path()));
        }
        Ok(())
    }

    fn advance(&mut self, items: usize) {
        if let Some(innermost) = self.index.last_mut() {
            *innermost += items;
        }
    }
}
