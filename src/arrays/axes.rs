//! What each axis of an array stands for: as `axes` says, or else by the number of axes.

use serde::{Deserialize, Serialize};

use super::{Array, Key, RawArrays};
use crate::text::{Message, arrays, files};

/// In Q, K and V, a row is a token. In weights and masks, a row is a query and a column a key.
#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Batch,
    Layer,
    Head,
    Row,
    Column,
}

use Axis::*;

/// The axes that choose a matrix. A `HeadIndex` has this order.
pub const LEADING: [Axis; 3] = [Batch, Layer, Head];

/// Where an array's entries lie along each `Axis`. One that the array lacks has size 1.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Layout {
    sizes: [usize; 5],
    strides: [usize; 5],
}

impl Layout {
    /// Matches `axes` to the array's from the last, as broadcasting does. `None` if the array has
    /// further axes, longer than 1.
    pub fn new(array: &Array, axes: &[Axis]) -> Option<Self> {
        let (mut layout, mut axes) = (Self { sizes: [1; 5], strides: [1; 5] }, axes.iter().rev());
        for (&size, stride) in array.shape.iter().zip(array.strides()).rev() {
            match axes.next().map(|&axis| axis as usize) {
                Some(axis) => (layout.sizes[axis], layout.strides[axis]) = (size, stride),
                None if size == 1 => {}
                None => return None,
            }
        }
        Some(layout)
    }

    pub fn size(&self, axis: Axis) -> usize {
        self.sizes[axis as usize]
    }

    pub fn stride(&self, axis: Axis) -> usize {
        self.strides[axis as usize]
    }

    /// Where a row begins, from its indices along the first four axes.
    pub fn row_start(&self, indices: [usize; 4]) -> usize {
        indices.iter().zip(self.strides).map(|(index, stride)| index * stride).sum()
    }
}

/// The axes of `q`, `k` and `v`, or of `weights`.
pub struct Axes {
    order: Vec<Axis>,
    are_given: bool,
}

impl Axes {
    /// `main` is `q` or `weights`.
    pub fn new(raw: &RawArrays, main: Key, shape: &[usize]) -> Result<Self, Message> {
        let Some(given) = raw.get(Key::Axes) else {
            // A batch of one is left out, so that the other arrays need not have that axis.
            let has_batch = matches!(shape, [(2..), (2..), _, _, _]);
            let order = if has_batch { vec![Layer, Batch, Head] } else { vec![Layer, Head] };
            return Ok(Self { order: [order, vec![Row, Column]].concat(), are_given: false });
        };
        let (text, mut order) = (given.texts().join(" "), Vec::new());
        let bad = || match main {
            Key::Weights => arrays::bad_axes(files::excerpt(&text), "query key"),
            _ => arrays::bad_axes(files::excerpt(&text), "token dim"),
        };
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            let axis = match (word, main) {
                ("batch", _) => Batch,
                ("layer", _) => Layer,
                ("head", _) => Head,
                ("token", Key::Q) | ("query", Key::Weights) => Row,
                ("dim", Key::Q) | ("key", Key::Weights) => Column,
                _ => return Err(bad()),
            };
            if order.contains(&axis) {
                return Err(bad());
            }
            order.push(axis);
        }
        if !order.contains(&Row) || !order.contains(&Column) {
            return Err(bad());
        }
        Ok(Self { order, are_given: true })
    }

    /// The axes of `q`, `k`, `v` or `weights`, or `None` if the shape has too few or too many.
    pub fn of_matrices(&self, key: Key, main: Key, shape: &[usize]) -> Option<Vec<Axis>> {
        let mut order = self.order.clone();
        if key == Key::V && main == Key::Weights {
            // Tokens come before components, even where keys come before queries.
            let matrix_axes = order.iter_mut().filter(|axis| !LEADING.contains(axis));
            matrix_axes.zip([Row, Column]).for_each(|(axis, new)| *axis = new);
        }
        match shape.len() {
            ..2 => None,
            _ if !self.are_given => Some(self.of_scores(shape)),
            count if count == order.len() => Some(order),
            // One matrix for all heads.
            2 if key != main => Some(vec![Row, Column]),
            _ => None,
        }
    }

    /// The axes of a mask or a bias, which end in queries and keys as PyTorch's do.
    pub fn of_scores(&self, shape: &[usize]) -> Vec<Axis> {
        match shape {
            [1, _, _, _, _] if !self.are_given => vec![Batch, Layer, Head, Row, Column],
            // A Hugging Face model's tuple.
            [_, _, _, _, _] if !self.are_given => vec![Layer, Batch, Head, Row, Column],
            _ => {
                let leading = self.order.iter().copied().filter(|axis| LEADING.contains(axis));
                leading.chain([Row, Column]).collect()
            }
        }
    }

    /// How many axes were named, if any were.
    pub fn given_count(&self) -> Option<usize> {
        self.are_given.then_some(self.order.len())
    }

    /// Says how the shape of `q` or `weights` was read, if it is ambiguous and `axes` is not given.
    pub fn assumption(&self, main: Key, array: &Array) -> Option<Message> {
        let leading = &array.shape[..array.shape.len().saturating_sub(2)];
        if self.are_given || leading.iter().all(|&size| size == 1) {
            return None;
        }
        let describe = |(&size, axis): (&usize, &Axis)| match (axis, main) {
            (Batch, _) => arrays::items(size),
            (Layer, _) => arrays::layers(size),
            (Head, _) => arrays::heads(size),
            (Row, Key::Weights) => arrays::queries(size),
            (Row, _) => arrays::tokens(size),
            (Column, Key::Weights) => arrays::keys(size),
            (Column, _) => arrays::components(size),
        };
        let order = self.of_scores(&array.shape);
        let axes = array.shape.iter().zip(&order[order.len() - array.shape.len()..]);
        let reading = Message::list(axes.filter(|&(&size, _)| size > 1).map(describe));
        Some(arrays::read_as(main.name(), array.shape_text(), &reading))
    }
}
