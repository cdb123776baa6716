//! Arrays as they were read, not yet checked against each other.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::key::{KEYS, may_change_weights};
use super::{Array, Key};
use crate::pace::Pace;
use crate::packed::{MAX_ARRAYS, npy};
use crate::text::{Message, arrays, files};

/// A notice lists at most this many unknown names.
const MAX_IGNORED: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub struct RawArrays {
    arrays: Vec<(Key, Array)>,
    /// How many bytes they take as NPY files.
    pub(super) size: usize,
    /// The names that are no `Key`.
    pub(super) ignored: Vec<Message>,
    pub(super) notices: Vec<Message>,
}

impl RawArrays {
    /// The key with this name. An unknown name is remembered for a notice, or refused if leaving
    /// its array out could give wrong weights.
    pub fn key(&mut self, name: &str) -> Result<Option<Key>, Message> {
        let key = Key::named(name);
        if key.is_none() && may_change_weights(name) {
            return Err(arrays::not_understood(files::excerpt(name)));
        } else if key.is_none() && self.ignored.len() < MAX_IGNORED {
            self.ignored.push(files::excerpt(name).into());
        }
        Ok(key)
    }

    /// Adds an array. It counts at its size when saved, so that whatever is saved can be loaded.
    pub fn insert(&mut self, key: Key, array: Array) -> Result<(), Message> {
        let size = array.to_npy().1.len();
        if size > self.budget() {
            return Err(arrays::too_many_bytes(key.name(), MAX_ARRAYS >> 20));
        }
        self.size += npy::HEADER_SIZE + size;
        self.remove(key);
        self.arrays.push((key, array));
        Ok(())
    }

    /// How many bytes the next array's data may take.
    pub fn budget(&self) -> usize {
        MAX_ARRAYS.saturating_sub(self.size + npy::HEADER_SIZE)
    }

    pub(super) fn get(&self, key: Key) -> Option<&Array> {
        self.arrays.iter().find(|(own, _)| *own == key).map(|(_, array)| array)
    }

    pub(super) fn remove(&mut self, key: Key) -> Option<Array> {
        self.arrays.extract_if(.., |(own, _)| *own == key).next().map(|(_, array)| array)
    }

    /// The numbers of each array, which serde leaves out.
    pub fn bytes(&self) -> impl Iterator<Item = &[u8]> {
        self.arrays.iter().map(|(_, array)| array.bytes())
    }

    /// Fills deserialised arrays with what `bytes` gave.
    pub async fn refill(&mut self, mut reader: impl Read, pace: &Pace) -> Result<(), Message> {
        for (_, array) in &mut self.arrays {
            array.refill(&mut reader, pace).await?;
        }
        Ok(())
    }

    /// In the order of `KEYS`.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Key, &Array)> {
        KEYS.iter().filter_map(|&(key, _)| Some((key, self.get(key)?)))
    }
}
