//! Whether the arrays' shapes fit together. Leading axes broadcast as NumPy's do.

use super::{Array, Given, KEYS, Key, MAX_HEADS, Sizes};
use crate::cloud::MAX_SHOWN;
use crate::text::{Message, arrays};

/// In one head's matrix. A figure holds a few copies of each, in `f64`.
const MAX_ENTRIES: usize = 1 << 24;

/// The size of an axis, counted from the last. One that is not there has size 1.
fn axis(array: &Array, from_end: usize) -> usize {
    array.shape.iter().rev().nth(from_end).copied().unwrap_or(1)
}

pub fn row_count(array: &Array) -> usize {
    axis(array, 1)
}

/// Where a head's matrix begins, in rows.
pub fn first_row(array: &Array, [layer, head]: [usize; 2]) -> usize {
    (layer % axis(array, 3) * axis(array, 2) + head % axis(array, 2)) * row_count(array)
}

pub fn check(given: &mut Given) -> Result<Sizes, Message> {
    for array in given.arrays.iter_mut().flatten() {
        // Stacking a model's layers leaves its batch of one between them and the heads.
        if let Some(batch) =
            [1, 0].into_iter().find(|&at| array.shape.len() == 5 && array.shape[at] == 1)
        {
            array.shape.remove(batch);
        }
    }
    let ((of_queries, queries), (of_keys, keys)) =
        match [Key::Q, Key::K, Key::Weights].map(|key| given.get(key)) {
            [Some(q), Some(k), None] => ((Key::Q, row_count(q)), (Key::K, row_count(k))),
            [None, None, Some(w)] => ((Key::Weights, row_count(w)), (Key::Weights, w.columns())),
            [_, _, Some(_)] => return Err(arrays::both_kinds()),
            [Some(_), None, _] => return Err(arrays::lacks("q", "k")),
            [None, Some(_), _] => return Err(arrays::lacks("k", "q")),
            _ => {
                let present = given.iter().map(|(key, _)| Message::verbatim(key.word()));
                let found = Message::list(present.chain(given.ignored.clone()));
                let keys = Message::list(KEYS.map(|(_, word)| Message::verbatim(word)));
                return Err(arrays::no_attention(&found, &keys));
            }
        };
    for (key, array) in given.iter() {
        check_alone(key, array)?;
    }
    let shape = |key: Key| given.get(key).map(Array::shape_text).unwrap_or_default();
    let misfit = |key: Key, with: Key, rule: Message| {
        Err(arrays::misfit(key.word(), shape(key), with.word(), shape(with), &rule))
    };
    // For layers and for heads: how many, and which array said so.
    let mut leading = [(1, Key::Q); 2];
    for (key, array) in given.iter() {
        let (rows, columns) = (row_count(array), array.columns());
        match key {
            Key::K if given.get(Key::Q).is_some_and(|q| q.columns() != columns) => {
                misfit(key, Key::Q, arrays::same_width())
            }
            Key::V | Key::Points if rows != keys => misfit(key, of_keys, arrays::one_a_key(keys)),
            Key::Names | Key::Labels if columns != keys => {
                misfit(key, of_keys, arrays::one_a_key(keys))
            }
            Key::QueryPoints if rows != queries => {
                misfit(key, of_queries, arrays::one_a_query(queries))
            }
            Key::QueryNames if columns != queries => {
                misfit(key, of_queries, arrays::one_a_query(queries))
            }
            Key::Mask if columns != keys || (rows != queries && rows != 1) => {
                misfit(key, of_keys, arrays::mask_shape(queries, keys))
            }
            _ => Ok(()),
        }?;
        for (known, size) in leading.iter_mut().zip([axis(array, 3), axis(array, 2)]) {
            if known.0 == 1 {
                *known = (size, key);
            } else if size != 1 && size != known.0 {
                misfit(key, known.1, arrays::same_heads())?;
            }
        }
        let rows = if key == Key::Mask { queries } else { rows };
        if rows.saturating_mul(columns) > MAX_ENTRIES {
            return Err(arrays::too_large(key.word(), MAX_ENTRIES));
        }
    }
    let [layers, heads] = leading.map(|(size, _)| size);
    if layers.saturating_mul(heads) > MAX_HEADS as usize {
        return Err(arrays::too_many_heads(of_keys.word(), MAX_HEADS as usize));
    }
    match [(of_queries, queries), (of_keys, keys)].into_iter().find(|it| it.1 > MAX_SHOWN) {
        Some((key, _)) => Err(arrays::too_long(key.word(), shape(key), MAX_SHOWN)),
        None => Ok(Sizes { layers, heads, queries, keys }),
    }
}

fn check_alone(key: Key, array: &Array) -> Result<(), Message> {
    let axes = array.shape.len();
    let with_heads = |shape: &str| ((2..=4).contains(&axes), arrays::with_heads(shape));
    let (fits, wanted) = match key {
        Key::Q => with_heads("(m, d_k)"),
        Key::K => with_heads("(n, d_k)"),
        Key::V => with_heads("(n, d_v)"),
        Key::Weights => with_heads("(m, n)"),
        Key::Mask => ((1..=4).contains(&axes), arrays::with_heads("(m, n)")),
        Key::Points | Key::QueryPoints => (matches!(array.shape[..], [_, 2 | 3]), arrays::places()),
        Key::Names | Key::Labels | Key::QueryNames => (axes == 1, arrays::flat_list()),
    };
    if !fits {
        Err(arrays::bad_shape(key.word(), array.shape_text(), &wanted))
    } else if !key.is_text() && !array.scalar.is_number() {
        Err(arrays::holds_text(key.word()))
    } else {
        Ok(())
    }
}
