//! Checks that the arrays' shapes fit together. Leading axes broadcast as NumPy's do.

use super::{Array, KEYS, Key, MAX_HEADS, RawArrays, Sizes};
use crate::cloud::MAX_SHOWN;
use crate::text::{Message, arrays};

/// In one head's matrix. A figure holds a few copies of each, in `f64`.
const MAX_ENTRIES: usize = 1 << 24;

/// The size of an axis, and the array that it was taken from, for an error to name.
#[derive(Clone, Copy)]
struct Axis {
    size: usize,
    from: Key,
}

/// Of five axes, drops a batch of one. Stacking a model's layers leaves it between them and the heads.
pub fn squeeze_batch(raw: &mut RawArrays) {
    for array in raw.arrays.iter_mut().flatten() {
        match array.shape[..] {
            [_, 1, _, _, _] => array.shape.remove(1),
            [1, _, _, _, _] => array.shape.remove(0),
            _ => continue,
        };
    }
}

pub fn check(raw: &RawArrays) -> Result<Sizes, Message> {
    let (queries, keys) = queries_and_keys(raw)?;
    for (key, array) in raw.iter() {
        check_axes_and_type(key, array)?;
    }
    let shape = |key: Key| raw.get(key).map(Array::shape_text).unwrap_or_default();
    let mismatch = |key: Key, other: Key, rule: Message| {
        Err(arrays::mismatch(key.name(), shape(key), other.name(), shape(other), &rule))
    };
    let [mut layers, mut heads] = [Axis { size: 1, from: keys.from }; 2];
    for (key, array) in raw.iter() {
        let (rows, columns) = (array.rows(), array.columns());
        let length = if key.is_text() { columns } else { rows };
        match key {
            Key::K if raw.get(Key::Q).is_some_and(|q| q.columns() != columns) => {
                return mismatch(key, Key::Q, arrays::same_width());
            }
            Key::V | Key::Points | Key::Names | Key::Labels if length != keys.size => {
                return mismatch(key, keys.from, arrays::one_per_key(keys.size));
            }
            Key::QueryPoints | Key::QueryNames if length != queries.size => {
                return mismatch(key, queries.from, arrays::one_per_query(queries.size));
            }
            Key::Mask if columns != keys.size || (rows != queries.size && rows != 1) => {
                return mismatch(key, keys.from, arrays::mask_shape(queries.size, keys.size));
            }
            _ => {}
        }
        for (axis, size) in [(&mut layers, array.layers()), (&mut heads, array.heads())] {
            if axis.size == 1 {
                *axis = Axis { size, from: key };
            } else if size != 1 && size != axis.size {
                return mismatch(key, axis.from, arrays::same_heads());
            }
        }
        let broadcast_rows = if key == Key::Mask { queries.size } else { rows };
        if broadcast_rows.saturating_mul(columns) > MAX_ENTRIES {
            return Err(arrays::too_large(key.name(), MAX_ENTRIES));
        }
    }
    if layers.size.saturating_mul(heads.size) > MAX_HEADS as usize {
        return Err(arrays::too_many_heads(keys.from.name(), MAX_HEADS as usize));
    }
    if let Some(axis) = [queries, keys].into_iter().find(|axis| axis.size > MAX_SHOWN) {
        return Err(arrays::too_long(axis.from.name(), shape(axis.from), MAX_SHOWN));
    }
    Ok(Sizes { layers: layers.size, heads: heads.size, queries: queries.size, keys: keys.size })
}

/// How many queries and keys there are, from either `q` and `k` or `weights`.
fn queries_and_keys(raw: &RawArrays) -> Result<(Axis, Axis), Message> {
    let axis = |size, from| Axis { size, from };
    match (raw.get(Key::Q), raw.get(Key::K), raw.get(Key::Weights)) {
        (Some(q), Some(k), None) => Ok((axis(q.rows(), Key::Q), axis(k.rows(), Key::K))),
        (None, None, Some(weights)) => {
            Ok((axis(weights.rows(), Key::Weights), axis(weights.columns(), Key::Weights)))
        }
        (_, _, Some(_)) => Err(arrays::both_kinds()),
        (Some(_), None, None) => Err(arrays::lacks("q", "k")),
        (None, Some(_), None) => Err(arrays::lacks("k", "q")),
        (None, None, None) => {
            let present = raw.iter().map(|(key, _)| Message::verbatim(key.name()));
            let found = Message::list(present.chain(raw.ignored.clone()));
            let known = Message::list(KEYS.map(|(_, name)| Message::verbatim(name)));
            Err(arrays::no_attention(&found, &known))
        }
    }
}

/// What can be checked of one array without the others.
fn check_axes_and_type(key: Key, array: &Array) -> Result<(), Message> {
    let axes = array.shape.len();
    let with_heads = |shape: &str| ((2..=4).contains(&axes), arrays::with_heads(shape));
    let (fits, expected) = match key {
        Key::Q => with_heads("(m, d_k)"),
        Key::K => with_heads("(n, d_k)"),
        Key::V => with_heads("(n, d_v)"),
        Key::Weights => with_heads("(m, n)"),
        Key::Mask => ((1..=4).contains(&axes), arrays::with_heads("(m, n)")),
        Key::Points | Key::QueryPoints => {
            (matches!(array.shape[..], [_, 2 | 3]), arrays::points_shape())
        }
        Key::Names | Key::Labels | Key::QueryNames => (axes == 1, arrays::flat_list()),
    };
    if !fits {
        Err(arrays::bad_shape(key.name(), array.shape_text(), &expected))
    } else if !key.is_text() && !array.scalar.is_number() {
        Err(arrays::holds_text(key.name()))
    } else {
        Ok(())
    }
}
