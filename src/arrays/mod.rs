//! The user's own attention: Q, K and V, or weights alone, for any number of layers and heads.

mod array;
mod builder;
mod json;
mod npz;
mod shapes;
#[cfg(test)]
pub mod tests;
mod values;

pub use array::Array;
pub use builder::ArrayBuilder;
pub use npz::pack;

use serde::{Deserialize, Serialize};

use crate::attention::{Error, Matrix};
use crate::pace::Pace;
use crate::packed::MAX_UNPACKED;
use crate::text::{Message, arrays, files};

/// Layers times heads.
pub const MAX_HEADS: u32 = 4096;
/// A notice lists at most this many unknown names.
const MAX_IGNORED: usize = 8;

/// The arrays that a file or an object may hold.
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

/// In the enum's order.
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
    fn name(self) -> &'static str {
        KEYS[self as usize].1
    }

    fn is_text(self) -> bool {
        matches!(self, Self::Names | Self::Labels | Self::QueryNames)
    }
}

/// Arrays as they were read, not yet checked against each other.
#[derive(Default, Serialize, Deserialize)]
pub struct RawArrays {
    arrays: [Option<Array>; KEYS.len()],
    /// The names that are no `Key`.
    ignored: Vec<Message>,
    notices: Vec<Message>,
}

impl RawArrays {
    /// The key with this name. An unknown name is remembered for a notice.
    pub fn key_or_ignore(&mut self, name: &str) -> Option<Key> {
        let key = KEYS.iter().find(|(_, known)| *known == name).map(|(key, _)| *key);
        if key.is_none() && self.ignored.len() < MAX_IGNORED {
            self.ignored.push(files::excerpt(name).into());
        }
        key
    }

    pub fn insert(&mut self, key: Key, array: Array) {
        self.arrays[key as usize] = Some(array);
    }

    /// How many more bytes the arrays may take.
    pub fn budget(&self) -> usize {
        MAX_UNPACKED.saturating_sub(self.iter().map(|(_, array)| array.bytes.len()).sum())
    }

    fn get(&self, key: Key) -> Option<&Array> {
        self.arrays[key as usize].as_ref()
    }

    fn iter(&self) -> impl Iterator<Item = (Key, &Array)> {
        KEYS.iter().filter_map(|&(key, _)| Some((key, self.get(key)?)))
    }

    pub async fn validate(mut self, pace: &Pace) -> Result<Arrays, Message> {
        shapes::squeeze_batch(&mut self);
        let sizes = shapes::check(&self)?;
        values::check_entries(&self, pace).await?;
        let mut notices = std::mem::take(&mut self.notices);
        let widest_query = values::check_rows(&self, sizes, &mut notices, pace).await?;
        if !self.ignored.is_empty() {
            notices.push(arrays::ignored(&Message::list(self.ignored.clone())));
        }
        Ok(Arrays { raw: self, sizes, notices, widest_query })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sizes {
    pub layers: usize,
    pub heads: usize,
    pub queries: usize,
    pub keys: usize,
}

/// Arrays whose shapes fit together, and from which every row of attention can be computed.
#[derive(Serialize, Deserialize)]
pub struct Arrays {
    raw: RawArrays,
    pub sizes: Sizes,
    pub notices: Vec<Message>,
    /// The first of the queries with the most unmasked keys.
    pub widest_query: usize,
}

/// Whether the bytes begin as a JSON object or an NPZ.
pub fn recognises(bytes: &[u8]) -> bool {
    json::recognises(bytes) || npz::recognises(bytes)
}

/// The error is a clause for `files::cannot_read`.
pub async fn read(bytes: &[u8], pace: &Pace) -> Result<Arrays, Message> {
    let raw = if json::recognises(bytes) {
        json::read(bytes, pace).await?
    } else {
        npz::read(bytes, pace).await?
    };
    raw.validate(pace).await
}

impl Arrays {
    pub fn has(&self, key: Key) -> bool {
        self.raw.get(key).is_some()
    }

    /// Whether this is cross-attention: the queries and the keys are different sets.
    pub fn is_cross(&self) -> bool {
        self.sizes.queries != self.sizes.keys
            || self.has(Key::QueryNames)
            || self.has(Key::QueryPoints)
    }

    /// The listed rows of an array's matrix for `[layer, head]`, if there is such an array.
    pub fn rows(
        &self,
        key: Key,
        head: [usize; 2],
        rows: &[usize],
    ) -> Result<Option<Matrix>, Error> {
        self.raw.get(key).map(|array| array.matrix(head, rows)).transpose()
    }

    pub fn texts(&self, key: Key) -> Option<Vec<String>> {
        self.raw.get(key).map(Array::texts)
    }

    pub fn to_npz(&self) -> Vec<u8> {
        npz::write(&self.raw)
    }
}
