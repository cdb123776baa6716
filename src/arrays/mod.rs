//! The reader's own attention: Q, K and V, or weights alone, for any number of layers and heads.

mod array;
mod entries;
mod json;
mod nested;
mod npz;
mod shapes;
#[cfg(test)]
pub mod tests;

pub use array::Array;
pub use nested::Nested;
pub use npz::pack;

use crate::attention::{Error, Matrix};
use crate::pace::Pace;
use crate::packed::MAX_UNPACKED;
use crate::text::{Message, arrays, files};

/// Layers times heads.
pub const MAX_HEADS: u32 = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Q,
    K,
    V,
    Weights,
    Mask,
    Points,
    Names,
    Labels,
    QueryNames,
    QueryPoints,
}

const KEYS: [(Key, &str); 10] = [
    (Key::Q, "q"),
    (Key::K, "k"),
    (Key::V, "v"),
    (Key::Weights, "weights"),
    (Key::Mask, "mask"),
    (Key::Points, "points"),
    (Key::Names, "names"),
    (Key::Labels, "labels"),
    (Key::QueryNames, "query_names"),
    (Key::QueryPoints, "query_points"),
];

impl Key {
    fn word(self) -> &'static str {
        KEYS[self as usize].1
    }

    fn is_text(self) -> bool {
        matches!(self, Self::Names | Self::Labels | Self::QueryNames)
    }
}

/// Arrays as a reader hands them over, not yet checked against each other.
#[derive(Default)]
pub struct Given {
    arrays: [Option<Array>; KEYS.len()],
    /// The first few names that are no key.
    ignored: Vec<Message>,
}

impl Given {
    pub fn key(&mut self, name: &str) -> Option<Key> {
        let key = KEYS.iter().find(|(_, word)| *word == name).map(|(key, _)| *key);
        if key.is_none() && self.ignored.len() < 8 {
            self.ignored.push(files::excerpt(name).into());
        }
        key
    }

    pub fn add(&mut self, key: Key, array: Array) {
        self.arrays[key as usize] = Some(array);
    }

    pub fn room(&self) -> usize {
        MAX_UNPACKED.saturating_sub(self.iter().map(|(_, array)| array.bytes.len()).sum())
    }

    fn get(&self, key: Key) -> Option<&Array> {
        self.arrays[key as usize].as_ref()
    }

    fn iter(&self) -> impl Iterator<Item = (Key, &Array)> {
        KEYS.iter().filter_map(|&(key, _)| Some((key, self.get(key)?)))
    }

    pub async fn check(mut self, pace: &Pace) -> Result<Arrays, Message> {
        let sizes = shapes::check(&mut self)?;
        let notices = (!self.ignored.is_empty())
            .then(|| arrays::ignored(&Message::list(std::mem::take(&mut self.ignored))));
        let mut arrays = Arrays { given: self, sizes, notices: Vec::new(), widest_query: 0 };
        entries::check(&mut arrays, pace).await?;
        arrays.notices.extend(notices);
        Ok(arrays)
    }
}

#[derive(Clone, Copy)]
pub struct Sizes {
    pub layers: usize,
    pub heads: usize,
    pub queries: usize,
    pub keys: usize,
}

/// Arrays that fit together, and of which every row can be computed.
pub struct Arrays {
    given: Given,
    pub sizes: Sizes,
    pub notices: Vec<Message>,
    /// The first of the queries that may consult the most keys.
    pub widest_query: usize,
}

pub fn recognises(bytes: &[u8]) -> bool {
    json::recognises(bytes) || npz::recognises(bytes)
}

/// The error is the cause, as a clause for `files::cannot_read`.
pub async fn read(bytes: &[u8], pace: &Pace) -> Result<Arrays, Message> {
    let mut given = Given::default();
    if json::recognises(bytes) {
        json::read(bytes, &mut given, pace).await?;
    } else {
        npz::read(bytes, &mut given, pace).await?;
    }
    given.check(pace).await
}

impl Arrays {
    pub fn has(&self, key: Key) -> bool {
        self.given.get(key).is_some()
    }

    pub fn is_cross(&self) -> bool {
        self.sizes.queries != self.sizes.keys
            || self.has(Key::QueryNames)
            || self.has(Key::QueryPoints)
    }

    /// The listed rows of an array's matrix for `[layer, head]`.
    pub fn rows(&self, key: Key, at: [usize; 2], rows: &[usize]) -> Result<Option<Matrix>, Error> {
        let matrix = |array: &Array| match shapes::row_count(array) {
            // One row of a mask serves every query.
            1 => array.matrix(shapes::first_row(array, at), &vec![0; rows.len()]),
            _ => array.matrix(shapes::first_row(array, at), rows),
        };
        self.given.get(key).map(matrix).transpose()
    }

    pub fn texts(&self, key: Key) -> Option<Vec<String>> {
        self.given.get(key).map(|array| (0..array.len()).map(|i| array.text(i)).collect())
    }

    pub fn to_npz(&self) -> Vec<u8> {
        npz::write(&self.given)
    }
}
