//! A derived value remembers its inputs, and is reused for as long as they stay the same.

use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::settings::Refusal;

/// A shared value that equals only itself, so that it makes a cheap key.
#[derive(Serialize, Deserialize)]
pub struct Shared<T>(Rc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(value))
    }

    /// While it is not yet shared.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        Rc::get_mut(&mut self.0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub struct Keyed<K, V> {
    key: K,
    pub value: Shared<V>,
}

impl<K: Clone, V> Clone for Keyed<K, V> {
    fn clone(&self) -> Self {
        Self { key: self.key.clone(), value: self.value.clone() }
    }
}

impl<K: PartialEq, V> Keyed<K, V> {
    pub fn derive(
        previous: Option<&Self>,
        key: K,
        compute: impl FnOnce(&K) -> Result<V, Refusal>,
    ) -> Result<Self, Refusal> {
        let value = match previous {
            Some(previous) if previous.key == key => previous.value.clone(),
            _ => Shared::new(compute(&key)?),
        };
        Ok(Self { key, value })
    }
}

impl<K: PartialEq, V> Keyed<K, OnceCell<V>> {
    /// For a value that is computed only if a panel asks for it.
    pub fn lazy(previous: Option<&Self>, key: K) -> Self {
        let reused = previous.filter(|previous| previous.key == key).map(|old| old.value.clone());
        Self { value: reused.unwrap_or_else(|| Shared::new(OnceCell::new())), key }
    }
}

impl<K, V> Deref for Keyed<K, V> {
    type Target = V;

    fn deref(&self) -> &V {
        &self.value
    }
}
