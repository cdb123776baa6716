//! Checks that the arrays' shapes fit together.

use serde::{Deserialize, Serialize};

use super::axes::Axis::{self, *};
use super::axes::{Axes, LEADING, Layout};
use super::key::{KEYS, NUMBERS};
use super::{Array, Key, MAX_HEADS, MAX_ITEMS, RawArrays};
use crate::text::{Message, arrays};

/// These have no axis in common with the others, and are checked where they are read.
const OWN_SHAPES: [Key; 3] = [Key::Axes, Key::Image, Key::Grid];
/// The largest d_k or d_v.
const MAX_WIDTH: usize = 8192;
/// The most entries in one head's Q, K or V.
const MAX_ENTRIES: usize = 1 << 23;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sizes {
    /// In the batch.
    pub items: usize,
    pub layers: usize,
    pub heads: usize,
    pub queries: usize,
    pub keys: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Shapes {
    pub sizes: Sizes,
    /// Indexed by `Key`.
    layouts: Vec<Option<Layout>>,
    /// How the shapes were read, if `axes` did not say.
    pub assumption: Option<Message>,
}

impl Shapes {
    pub fn new(raw: &RawArrays) -> Result<Self, Message> {
        let (main, array) = main_array(raw)?;
        let axes = Axes::new(raw, main, &array.shape)?;
        let assumption = axes.assumption(main, array);
        // Shapes that do not fit are often shapes that were misread.
        let explained = |why| match &assumption {
            Some(assumption) => arrays::after_assuming(&why, assumption),
            None => why,
        };
        let mut checker = ShapeChecker { raw, axes, main, layouts: vec![None; KEYS.len()] };
        let sizes = checker.check().map_err(explained)?;
        Ok(Self { sizes, layouts: checker.layouts, assumption })
    }

    pub fn layout(&self, key: Key) -> Option<Layout> {
        self.layouts[key as usize]
    }
}

/// `q` or `weights`, whichever there is.
fn main_array(raw: &RawArrays) -> Result<(Key, &Array), Message> {
    match (raw.get(Key::Q), raw.get(Key::K), raw.get(Key::Weights)) {
        (Some(q), Some(_), None) => Ok((Key::Q, q)),
        (None, None, Some(weights)) => Ok((Key::Weights, weights)),
        (_, _, Some(_)) => Err(arrays::both_kinds()),
        (Some(_), None, None) => Err(arrays::lacks("q", "k")),
        (None, Some(_), None) => Err(arrays::lacks("k", "q")),
        (None, None, None) => {
            let present = raw.iter().map(|(key, _)| Message::verbatim(key.name()));
            Err(arrays::no_attention(&Message::list(present.chain(raw.ignored.clone()))))
        }
    }
}

struct ShapeChecker<'a> {
    raw: &'a RawArrays,
    axes: Axes,
    main: Key,
    /// Indexed by `Key`.
    layouts: Vec<Option<Layout>>,
}

impl ShapeChecker<'_> {
    /// Lays out each array, and then checks it against the others. `KEYS` has `q`, `k` and `weights`
    /// before the arrays whose layout depends on their sizes.
    fn check(&mut self) -> Result<Sizes, Message> {
        for (key, array) in self.raw.iter().filter(|(key, _)| !OWN_SHAPES.contains(key)) {
            let layout = self.axes_of(key, array).and_then(|axes| Layout::new(array, &axes));
            self.layouts[key as usize] = Some(layout.ok_or_else(|| self.bad_shape(key))?);
        }
        let [items, layers, heads] = LEADING.map(|axis| self.size(self.longest(axis), axis));
        for (key, _) in self.raw.iter() {
            if let Some(scaled) = key.scaled() {
                self.check_row_scales(key, scaled)?;
            } else {
                self.check_matrix(key)?;
                LEADING.into_iter().try_for_each(|axis| self.check_broadcast(key, axis))?;
            }
        }
        if layers.saturating_mul(heads) > MAX_HEADS as usize {
            return Err(arrays::too_many_heads(self.main.name(), MAX_HEADS as usize));
        } else if items > MAX_ITEMS as usize {
            return Err(arrays::too_many_items(self.main.name(), MAX_ITEMS as usize));
        }
        Ok(Sizes { items, layers, heads, queries: self.queries(), keys: self.keys() })
    }

    fn size(&self, key: Key, axis: Axis) -> usize {
        self.layouts[key as usize].map_or(1, |layout| layout.size(axis))
    }

    fn queries(&self) -> usize {
        self.size(self.main, Row)
    }

    fn keys(&self) -> usize {
        if self.main == Key::Q { self.size(Key::K, Row) } else { self.size(self.main, Column) }
    }

    /// The array that decides how many items, layers or heads there are.
    fn longest(&self, axis: Axis) -> Key {
        let longer = |a: Key, b: Key| if self.size(b, axis) > self.size(a, axis) { b } else { a };
        [Key::K, Key::V, Key::Bias, Key::Mask].into_iter().fold(self.main, longer)
    }

    fn axes_of(&self, key: Key, Array { shape, .. }: &Array) -> Option<Vec<Axis>> {
        let points = |count: usize| match shape[..] {
            [.., rows, 2 | 3] if rows == count => Some(vec![Batch, Row, Column]),
            [.., 2 | 3, columns] if columns == count => Some(vec![Batch, Column, Row]),
            [.., _, 2 | 3] => Some(vec![Batch, Row, Column]),
            _ => None,
        };
        match (key, shape.len()) {
            (Key::Q | Key::K | Key::V | Key::Weights, _) => {
                self.axes.of_matrices(key, self.main, shape)
            }
            (Key::QScale | Key::KScale | Key::VScale, _) => {
                self.axes.of_matrices(key.scaled()?, self.main, shape)
            }
            (Key::Axes | Key::Scale | Key::IsCausal | Key::RoundingError | Key::Title, _) => {
                Some(Vec::new())
            }
            _ if NUMBERS.contains(&key) => Some(vec![Column]),
            (_, 0) => None,
            (Key::Bias | Key::Mask, _) => Some(self.axes.of_scores(shape)),
            (Key::Points, _) => points(self.keys()),
            (Key::QueryPoints, _) => points(self.queries()),
            // Hugging Face's models take these two shapes as well.
            (Key::AttentionMask, 3) => Some(vec![Batch, Row, Column]),
            (Key::AttentionMask, 4) => Some(vec![Batch, Head, Row, Column]),
            _ => Some(vec![Batch, Column]),
        }
    }

    fn bad_shape(&self, key: Key) -> Message {
        let expected = match (key, self.axes.given_count()) {
            (Key::Q | Key::K | Key::V | Key::Weights, Some(count)) => arrays::as_axes_say(count),
            (Key::Q, _) => arrays::with_heads("(m, d_k)"),
            (Key::K, _) => arrays::with_heads("(n, d_k)"),
            (Key::V, _) => arrays::with_heads("(n, d_v)"),
            (Key::Weights | Key::Bias | Key::Mask, _) => arrays::with_heads("(m, n)"),
            (Key::Scale | Key::IsCausal | Key::RoundingError | Key::Title, _) => {
                arrays::one_value()
            }
            (Key::QScale | Key::KScale | Key::VScale, _) => arrays::with_heads("(n, 1)"),
            (Key::Points | Key::QueryPoints, _) => arrays::points_shape(),
            _ => arrays::flat_list(),
        };
        arrays::bad_shape(key.name(), self.shape(key), &expected)
    }

    fn shape(&self, key: Key) -> String {
        self.raw.get(key).map(Array::shape_text).unwrap_or_default()
    }

    fn mismatch(&self, key: Key, other: Key, rule: &Message) -> Result<(), Message> {
        Err(arrays::mismatch(key.name(), self.shape(key), other.name(), self.shape(other), rule))
    }

    /// Checks an array's rows and columns.
    fn check_matrix(&self, key: Key) -> Result<(), Message> {
        let (m, n) = (self.queries(), self.keys());
        let (rows, columns) = (self.size(key, Row), self.size(key, Column));
        let of_keys = if self.main == Key::Q { Key::K } else { Key::Weights };
        match key {
            Key::K if columns != self.size(Key::Q, Column) => {
                self.mismatch(key, Key::Q, &arrays::same_width())
            }
            Key::V | Key::Points if rows != n => {
                self.mismatch(key, of_keys, &arrays::one_per_key(n))
            }
            Key::Names | Key::Labels | Key::PaddingMask | Key::AttentionMask if columns != n => {
                self.mismatch(key, of_keys, &arrays::one_per_key(n))
            }
            Key::QueryPoints if rows != m => {
                self.mismatch(key, self.main, &arrays::one_per_query(m))
            }
            Key::QueryNames if columns != m => {
                self.mismatch(key, self.main, &arrays::one_per_query(m))
            }
            Key::Bias | Key::Mask | Key::AttentionMask
                if ![1, n].contains(&columns) || ![1, m].contains(&rows) =>
            {
                self.mismatch(key, of_keys, &arrays::mask_shape(m, n))
            }
            Key::Q | Key::K | Key::V if columns > MAX_WIDTH => {
                Err(arrays::too_wide(key.name(), self.shape(key), MAX_WIDTH))
            }
            Key::Q | Key::K | Key::V if rows * columns > MAX_ENTRIES => {
                Err(arrays::too_large(key.name(), MAX_ENTRIES))
            }
            _ => Ok(()),
        }
    }

    fn check_row_scales(&self, key: Key, scaled: Key) -> Result<(), Message> {
        let fits = |axis| [1, self.size(scaled, axis)].contains(&self.size(key, axis));
        if self.raw.get(scaled).is_none() {
            Err(arrays::lacks(key.name(), scaled.name()))
        } else if self.size(key, Column) == 1 && [Batch, Layer, Head, Row].into_iter().all(fits) {
            Ok(())
        } else {
            self.mismatch(key, scaled, &arrays::one_per_row())
        }
    }

    /// An axis of size 1 broadcasts, and several query heads may share a key head.
    fn check_broadcast(&self, key: Key, axis: Axis) -> Result<(), Message> {
        let longest = self.longest(axis);
        let (size, total) = (self.size(key, axis), self.size(longest, axis));
        let is_grouped = axis == Head && matches!(key, Key::K | Key::V);
        match axis {
            _ if size == 1 || size == total => Ok(()),
            _ if is_grouped && total.is_multiple_of(size) => Ok(()),
            _ if is_grouped => self.mismatch(key, longest, &arrays::grouped_heads()),
            Batch => self.mismatch(key, longest, &arrays::same_batch()),
            _ => self.mismatch(key, longest, &arrays::same_heads()),
        }
    }
}
