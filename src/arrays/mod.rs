//! The user's own attention: Q, K and V, or weights alone, for a batch of layers of heads.

mod array;
mod axes;
mod builder;
mod excerpt;
mod json;
mod key;
mod npz;
mod padding;
mod picture;
mod raw;
mod shapes;
#[cfg(test)]
pub mod tests;
mod unnamed;
mod values;

use array::Array;
pub use builder::ArrayBuilder;
pub use key::Key;
pub use npz::pack;
pub use picture::Picture;
pub use raw::RawArrays;
pub use shapes::Sizes;
pub use values::is_one;

use serde::{Deserialize, Serialize};

use crate::attention::Matrix;
use crate::cloud::{self, Grid};
use crate::pace::Pace;
use crate::packed::with_capacity;
use crate::text::{Message, arrays, files, number};
use axes::{Axis, LEADING};
use key::{MASKS, NUMBERS, SCALED};
use picture::{PictureLayout, read_grid};
use shapes::Shapes;
use values::{MASKING, Values};

/// Layers times heads.
pub const MAX_HEADS: u32 = 16_384;
/// In a batch.
pub const MAX_ITEMS: u32 = 4096;

/// In characters.
const MAX_TITLE: usize = 160;

/// An item of the batch, a layer and a head, all counted from 0.
pub type HeadIndex = [usize; 3];

/// Arrays whose shapes fit together, and from which every row of attention can be computed.
#[derive(Serialize, Deserialize)]
pub struct Arrays {
    pub raw: RawArrays,
    shapes: Shapes,
    values: Values,
    pub grid: Option<Grid>,
    picture_layout: Option<PictureLayout>,
    pub notices: Vec<Message>,
}

/// Whether the bytes begin as a JSON object or an NPZ.
pub fn recognises(bytes: &[u8]) -> bool {
    json::recognises(bytes) || npz::recognises(bytes)
}

/// `None` for a file that is left to the cloud readers. The error is a clause for
/// `files::cannot_read`.
pub async fn read(bytes: &[u8], pace: &Pace) -> Result<Option<Arrays>, Message> {
    let raw = if let Some(unnamed) = unnamed::find(bytes) {
        return Ok(unnamed.read_as_weights(pace).await);
    } else if json::recognises(bytes) {
        json::read(bytes, pace).await
    } else if npz::recognises(bytes) {
        npz::read(bytes, None, pace).await
    } else {
        return Ok(None);
    };
    match async { Arrays::new(raw?, pace).await }.await {
        Err(_) if cloud::read::is_gltf(bytes) => Ok(None),
        result => result.map(Some),
    }
}

impl Arrays {
    pub async fn new(mut raw: RawArrays, pace: &Pace) -> Result<Self, Message> {
        let mut notices = std::mem::take(&mut raw.notices);
        for key in [Key::Scale, Key::Bias] {
            if raw.get(Key::Weights).is_some() && raw.remove(key).is_some() {
                notices.push(arrays::already_in_weights(key.name()));
            }
        }
        let shapes = Shapes::new(&raw)?;
        let values = Values::new(&raw, &shapes, pace).await?;
        let grid = read_grid(&raw, shapes.sizes.keys)?;
        let picture_layout = match raw.get(Key::Image) {
            Some(image) => Some(PictureLayout::new(image, shapes.sizes, pace).await?),
            None => None,
        };
        notices.extend(shapes.assumption.as_ref().map(arrays::assumed));
        notices.extend(values.sums.iter().flat_map(|sums| sums.notices()));
        if !raw.ignored.is_empty() {
            notices.push(arrays::ignored(&Message::list(raw.ignored.clone())));
        }
        let mut arrays = Self { raw, shapes, values, grid, picture_layout, notices };
        arrays.notices.extend(arrays.rounding_notice());
        // PyTorch lines up the first query with the first key, and a cache the last with the last.
        if arrays.is_causal() && arrays.sizes().queries != arrays.sizes().keys {
            return Err(arrays::causal_is_ambiguous(arrays.sizes().queries, arrays.sizes().keys));
        }
        // Memory that runs out later, while a head is drawn, would trap.
        with_capacity(arrays.working_memory())?;
        Ok(arrays)
    }

    /// A notice that the arrays were quantised, if they were.
    fn rounding_notice(&self) -> Option<Message> {
        let is_quantised = SCALED.iter().any(|&(_, scales)| self.has(scales));
        match self.row(Key::RoundingError, [0; 3], 0).as_deref() {
            Some(&[error]) if error > 0.0 => Some(arrays::rounded_by(number::significant(error))),
            error => (is_quantised || error.is_some()).then(arrays::rounded),
        }
    }

    /// About how many bytes a figure needs besides the arrays: the kernel's copies of a head, and pictures.
    fn working_memory(&self) -> usize {
        let layouts =
            [Key::Q, Key::K, Key::V].into_iter().filter_map(|key| self.shapes.layout(key));
        let entries: usize = layouts.map(|it| it.size(Axis::Row) * it.size(Axis::Column)).sum();
        4 * size_of::<f32>() * entries + (16 << 20)
    }

    pub fn byte_size(&self) -> usize {
        self.raw.size
    }

    /// Whether some queries were given no weights, as padding is.
    pub fn has_empty_rows(&self) -> bool {
        self.values.sums.as_ref().is_some_and(|sums| sums.empty_rows > 0)
    }

    pub fn sizes(&self) -> Sizes {
        self.shapes.sizes
    }

    pub fn has(&self, key: Key) -> bool {
        self.raw.get(key).is_some()
    }

    /// Whether this is cross-attention: the queries and the keys are different sets.
    pub fn is_cross(&self) -> bool {
        self.sizes().queries != self.sizes().keys
            || self.has(Key::QueryNames)
            || self.has(Key::QueryPoints)
    }

    /// An array, and the start, stride and length of one row of its matrix for this head. Indices
    /// are scaled down to a shorter axis, which covers both broadcasting and grouped heads.
    fn locate(&self, key: Key, head: HeadIndex, row: usize) -> Option<(&Array, [usize; 3])> {
        let (layout, Sizes { items, layers, heads, .. }) = (self.shapes.layout(key)?, self.sizes());
        let own =
            |axis: usize| head[axis] * layout.size(LEADING[axis]) / [items, layers, heads][axis];
        let start = layout.row_start([own(0), own(1), own(2), row % layout.size(Axis::Row)]);
        Some((self.raw.get(key)?, [start, layout.stride(Axis::Column), layout.size(Axis::Column)]))
    }

    /// Appends a row, if there is such an array.
    fn read_row(&self, key: Key, head: HeadIndex, row: usize, into: &mut Vec<f64>) {
        if let Some((array, [start, step, count])) = self.locate(key, head, row) {
            array.read(start, step, count, into);
        }
    }

    fn row(&self, key: Key, head: HeadIndex, row: usize) -> Option<Vec<f64>> {
        let mut numbers = Vec::new();
        self.read_row(key, head, row, &mut numbers);
        Some(numbers).filter(|it| !it.is_empty())
    }

    /// The length of an array's rows, if there is such an array.
    pub fn width(&self, key: Key) -> Option<usize> {
        Some(self.shapes.layout(key)?.size(Axis::Column))
    }

    /// The listed rows of an array's matrix for this head. A missing array has none.
    pub fn rows(
        &self,
        key: Key,
        head: HeadIndex,
        rows: impl ExactSizeIterator<Item = usize>,
    ) -> Matrix {
        let cols = self.width(key).unwrap_or(1);
        let mut numbers = Vec::with_capacity(rows.len() * cols);
        let scales = SCALED.iter().find(|(array, scales)| *array == key && self.has(*scales));
        for row in rows {
            self.read_row(key, head, row, &mut numbers);
            if let Some(&(_, scales)) = scales {
                self.read_row(scales, head, row, &mut numbers);
                let scale = numbers.pop().unwrap_or(1.0);
                numbers.iter_mut().rev().take(cols).for_each(|number| *number *= scale);
            }
        }
        Matrix::new(numbers, cols).unwrap_or(Matrix::empty())
    }

    /// The names or the labels of one item of the batch.
    pub fn texts(&self, key: Key, item: usize) -> Option<Vec<String>> {
        let (array, [start, step, count]) = self.locate(key, [item, 0, 0], 0)?;
        Some(array.texts()[start..].iter().step_by(step).take(count).cloned().collect())
    }

    pub fn picture(&self, item: usize) -> Option<Picture> {
        Some(self.picture_layout.as_ref()?.picture(self.raw.get(Key::Image)?, item))
    }

    /// Where the arrays came from, in their author's words.
    pub fn title(&self) -> Option<String> {
        Some(files::printable(self.raw.get(Key::Title)?.texts().first()?, MAX_TITLE))
    }

    /// The numbers by which the settings choose an item, a layer and a head.
    pub fn numbers(&self) -> &[Vec<u32>; 3] {
        &self.values.numbers
    }

    /// Whether there are several items, layers and heads, or were before these were cut out.
    pub fn are_several(&self) -> [bool; 3] {
        std::array::from_fn(|axis| self.numbers()[axis].len() > 1 || self.has(NUMBERS[axis]))
    }

    pub fn scale(&self) -> Option<f64> {
        Some(self.row(Key::Scale, [0; 3], 0)?[0])
    }

    fn is_causal(&self) -> bool {
        self.row(Key::IsCausal, [0; 3], 0).is_some_and(|flag| flag == [1.0])
    }

    /// A query's given weights. Those of a padding query are 0. Empty without `weights`.
    pub fn weights(&self, head: HeadIndex, query: usize) -> Vec<f64> {
        let mut weights = self.row(Key::Weights, head, query).unwrap_or_default();
        weights.iter_mut().filter(|weight| weight.is_nan()).for_each(|weight| *weight = 0.0);
        weights
    }

    pub fn has_mask(&self) -> bool {
        MASKS.iter().any(|&mask| self.has(mask)) || self.is_causal()
    }

    /// Whether `bias` can return anything but zeros.
    pub fn has_bias(&self) -> bool {
        self.has(Key::Bias) || self.has_mask()
    }

    /// Whether `bias` may differ from one query to another.
    pub fn has_bias_by_query(&self) -> bool {
        let mut layouts = MASKS.iter().chain([&Key::Bias]).filter_map(|&it| self.shapes.layout(it));
        self.is_causal() || layouts.any(|layout| layout.size(Axis::Row) > 1)
    }

    /// What is added to a query's scores: the bias, and −∞ where any mask hides the key.
    pub fn bias(&self, head: HeadIndex, query: usize) -> Vec<f64> {
        let n = self.sizes().keys;
        // One column broadcasts.
        let row = |key| {
            self.row(key, head, query).map(|it| if it.len() < n { vec![it[0]; n] } else { it })
        };
        let mut bias = row(Key::Bias).unwrap_or(vec![0.0; n]);
        bias.iter_mut().filter(|it| **it <= MASKING).for_each(|it| *it = f64::NEG_INFINITY);
        for (key, unmasked) in MASKS.into_iter().zip(self.values.unmasked) {
            for (bias, entry) in bias.iter_mut().zip(row(key).unwrap_or_default()) {
                if entry != unmasked {
                    *bias = f64::NEG_INFINITY;
                }
            }
        }
        if self.is_causal() {
            bias[query + 1..].fill(f64::NEG_INFINITY);
        }
        bias
    }

    /// Of the `candidates`, the first query with the most keys to attend to, in an item's first head.
    pub fn widest_query(&self, item: usize, candidates: &[usize]) -> usize {
        let open_keys = |&query: &usize| {
            let (bias, weights) =
                (self.bias([item, 0, 0], query), self.weights([item, 0, 0], query));
            let is_open = |key: usize| bias[key].is_finite() && weights.get(key) != Some(&0.0);
            (0..bias.len()).filter(|&key| is_open(key)).count()
        };
        // `max_by_key` takes the last of equals.
        candidates.iter().copied().rev().max_by_key(open_keys).unwrap_or(0)
    }
}
