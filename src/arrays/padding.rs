//! Tells from the masks which tokens are padding.

use super::axes::Axis;
use super::key::MASKS;
use super::values::MASKING;
use super::{Arrays, Key};

/// About how many entries of a head's mask are read. That is all, unless very many tokens are hidden
/// from themselves, and then a mask that is not for padding shows in its first rows.
const MAX_ENTRIES: usize = 1 << 16;

impl Arrays {
    /// An item's keys that are padding, rising.
    pub fn padding(&self, item: usize) -> Vec<usize> {
        let mut padding = self.hidden_from_all(Key::Bias, item, &|bias| bias <= MASKING);
        for (key, unmasked) in MASKS.into_iter().zip(self.values.unmasked) {
            padding.extend(self.hidden_from_all(key, item, &|entry| entry != unmasked));
        }
        padding.sort_unstable();
        padding.dedup();
        if padding.len() < self.sizes().keys { padding } else { Vec::new() }
    }

    /// The tokens that a mask hides from themselves, if it hides them from every other query too.
    /// Otherwise none, since it is a graph without self-loops or the like.
    fn hidden_from_all(&self, key: Key, item: usize, hides: &dyn Fn(f64) -> bool) -> Vec<usize> {
        let Some(layout) = self.shapes.layout(key) else { return Vec::new() };
        let mut entry = Vec::new();
        let mut is_hidden = |[layer, head, query]: [usize; 3], token: usize| {
            if let Some((array, [start, step, count])) =
                self.locate(key, [item, layer, head], query)
            {
                array.read(start + step * (token % count), step, 1, &mut entry);
            }
            entry.pop().is_some_and(hides)
        };
        let tokens: Vec<usize> =
            (0..self.sizes().keys).filter(|&it| is_hidden([0, 0, it], it)).collect();
        // The first few, in which alternating patterns show, and the last, which a causal mask leaves open.
        let rows = (MAX_ENTRIES / tokens.len().max(1)).max(8);
        let samples = [(Axis::Layer, 2), (Axis::Head, 4), (Axis::Row, rows)];
        let [layers, heads, rows] = samples.map(|(axis, count)| {
            let last = layout.size(axis) - 1;
            (0..last.min(count)).chain([last])
        });
        for layer in layers {
            for head in heads.clone() {
                for query in rows.clone() {
                    if !tokens.iter().all(|&token| is_hidden([layer, head, query], token)) {
                        return Vec::new();
                    }
                }
            }
        }
        tokens
    }
}
