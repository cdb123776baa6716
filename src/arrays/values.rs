//! Checks that attention can be computed from the arrays' numbers, and notes what they are like.

use serde::{Deserialize, Serialize};

use super::axes::{Axis, LEADING, Layout};
use super::key::{MASKS, NUMBERS};
use super::shapes::{Shapes, Sizes};
use super::{Array, Key, MAX_HEADS, MAX_ITEMS, RawArrays};
use crate::pace::Pace;
use crate::text::{Message, arrays, number};

/// The largest entry allowed. With it no score overflows, and outputs fit `f32`.
const MAX_MAGNITUDE: f64 = 1e15;
/// Half precision rounds a row's sum by up to this much.
const SUM_TOLERANCE: f64 = 5e-3;
const ENTRIES_AT_ONCE: usize = 4096;
/// An additive mask or a bias masks a key from here down. This is −1e4 in bfloat16.
pub const MASKING: f64 = -9984.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Values {
    /// For each of `MASKS`, the entry that leaves a key unmasked: 1, or 0 if the mask is additive
    /// or marks padding.
    pub unmasked: [f64; MASKS.len()],
    /// `None` without `weights`.
    pub sums: Option<Sums>,
    /// What the items, the layers and the heads are called: from 1 up, unless the arrays say.
    pub numbers: [Vec<u32>; 3],
}

/// The sums of the given weights.
#[derive(Serialize, Deserialize)]
pub struct Sums {
    /// The lowest and the highest sum of a row that is not empty.
    lowest: f64,
    highest: f64,
    pub empty_rows: usize,
    pub columns_are_one: bool,
}

impl Values {
    /// Refuses the first entry that is out of range for its array.
    pub async fn new(raw: &RawArrays, shapes: &Shapes, pace: &Pace) -> Result<Self, Message> {
        let (mut values, Sizes { items, layers, heads, .. }) = (Self::default(), shapes.sizes);
        for (axis, count) in [items, layers, heads].into_iter().enumerate() {
            values.numbers[axis] = numbering(raw, NUMBERS[axis], count)?;
        }
        for (key, array) in raw.iter().filter(|(key, _)| !key.is_text()) {
            let Some(layout) = shapes.layout(key) else { continue };
            let rows = RowReader::new(key, array, layout);
            if let Some(mask) = MASKS.iter().position(|&mask| mask == key) {
                values.unmasked[mask] = check_mask(rows, pace).await?;
            } else if key == Key::Weights {
                values.sums = Some(check_weights(rows, pace).await?);
            } else if key == Key::IsCausal || !array.has_small_integers() {
                check_entries(key, array, pace).await?;
            }
        }
        Ok(values)
    }
}

/// The numbers that `key` gives to `count` items, layers or heads. They must be whole and ascending.
fn numbering(raw: &RawArrays, key: Key, count: usize) -> Result<Vec<u32>, Message> {
    let Some(array) = raw.get(key) else { return Ok((1..=count as u32).collect()) };
    let max = if key == Key::ItemNumbers { MAX_ITEMS } else { MAX_HEADS };
    let mut numbers = Vec::new();
    array.read(0, 1, array.len(), &mut numbers);
    let is_valid = |x: &f64| x.fract() == 0.0 && (1.0..=max.into()).contains(x);
    if numbers.len() != count
        || !numbers.iter().all(is_valid)
        || !numbers.is_sorted_by(|a, b| a < b)
    {
        return Err(arrays::bad_numbers(key.name(), count, max as usize));
    }
    Ok(numbers.into_iter().map(|number| number as u32).collect())
}

impl Sums {
    pub fn rows_are_one(&self) -> bool {
        is_one(self.lowest) && is_one(self.highest)
    }

    pub fn rows_are_at_most_one(&self) -> bool {
        self.highest <= 1.0 + SUM_TOLERANCE
    }

    pub fn notices(&self) -> impl Iterator<Item = Message> {
        let [lowest, highest] = [self.lowest, self.highest].map(number::significant);
        let sums = if self.rows_are_one() {
            None
        } else if self.columns_are_one {
            Some(arrays::columns_sum_to_one())
        } else if lowest == highest {
            Some(arrays::rows_sum_to(lowest))
        } else {
            Some(arrays::uneven_rows(lowest, highest))
        };
        sums.into_iter().chain((self.empty_rows > 0).then(|| arrays::empty_rows(self.empty_rows)))
    }
}

/// Whether a sum of weights is 1, but for their rounding.
pub fn is_one(sum: f64) -> bool {
    (sum - 1.0).abs() <= SUM_TOLERANCE
}

/// Reads each row of each of an array's matrices in turn.
struct RowReader<'a> {
    key: Key,
    array: &'a Array,
    layout: Layout,
    rows_read: usize,
    /// Where the current row begins in the array, and its index in its matrix.
    start: usize,
    index: usize,
    row: Vec<f64>,
}

impl<'a> RowReader<'a> {
    fn new(key: Key, array: &'a Array, layout: Layout) -> Self {
        Self { key, array, layout, rows_read: 0, start: 0, index: 0, row: Vec::new() }
    }

    /// Returns false after the last row.
    async fn advance(&mut self, pace: &Pace) -> bool {
        let (layout, columns) = (self.layout, self.layout.size(Axis::Column));
        if self.rows_read * columns == self.array.len() {
            return false;
        }
        self.index = self.rows_read % layout.size(Axis::Row);
        let mut matrix = self.rows_read / layout.size(Axis::Row);
        let [item, layer, head] = LEADING.map(|axis| {
            let index = matrix % layout.size(axis);
            matrix /= layout.size(axis);
            index
        });
        self.start = layout.row_start([item, layer, head, self.index]);
        self.row.clear();
        self.array.read(self.start, layout.stride(Axis::Column), columns, &mut self.row);
        self.rows_read += 1;
        pace.reached(self.rows_read * columns, self.array.len());
        pace.work(columns).await;
        true
    }

    fn is_last_of_matrix(&self) -> bool {
        self.index + 1 == self.layout.size(Axis::Row)
    }

    /// Refuses the current row's first entry that is not allowed.
    fn require(&self, is_allowed: impl Fn(f64) -> bool) -> Result<(), Message> {
        let Some(column) = self.row.iter().position(|&x| !is_allowed(x)) else { return Ok(()) };
        let at = self.start + column * self.layout.stride(Axis::Column);
        Err(bad_entry(self.key, self.array, at, self.row[column]))
    }
}

fn bad_entry(key: Key, array: &Array, at: usize, entry: f64) -> Message {
    let path = format!("{}{}", key.name(), array.index_text(at));
    let text = if entry.is_nan() { "NaN".into() } else { number::significant(entry) };
    match key {
        _ if MASKS.contains(&key) => arrays::bad_mask(path, text),
        Key::IsCausal => arrays::not_a_flag(path, text),
        _ if !entry.is_finite() => arrays::not_finite(path, text),
        _ if entry.abs() > MAX_MAGNITUDE => arrays::huge(path, text),
        _ => arrays::negative(path, text),
    }
}

/// Checks that each entry is in range. Returns the lowest and the highest.
pub async fn check_entries(key: Key, array: &Array, pace: &Pace) -> Result<[f64; 2], Message> {
    let is_allowed = |x: f64| match key {
        Key::IsCausal => x == 0.0 || x == 1.0,
        Key::Bias => x <= MAX_MAGNITUDE,
        _ => x.abs() <= MAX_MAGNITUDE,
    };
    let (mut entries, count) = (Vec::new(), array.len());
    let (mut lowest, mut highest) = (f64::MAX, f64::MIN);
    for start in (0..count).step_by(ENTRIES_AT_ONCE) {
        entries.clear();
        array.read(start, 1, ENTRIES_AT_ONCE.min(count - start), &mut entries);
        for (at, &entry) in entries.iter().enumerate() {
            if !is_allowed(entry) {
                return Err(bad_entry(key, array, start + at, entry));
            } else if !(lowest..=highest).contains(&entry) {
                (lowest, highest) = (lowest.min(entry), highest.max(entry));
            }
        }
        pace.reached(start, count);
        pace.work(entries.len()).await;
    }
    Ok([lowest, highest])
}

/// Checks and sums the weights. A padding query's row may be zeros or NaN. Any other must be finite,
/// and not negative.
async fn check_weights(mut rows: RowReader<'_>, pace: &Pace) -> Result<Sums, Message> {
    let mut sums = Sums { lowest: f64::MAX, highest: 0.0, empty_rows: 0, columns_are_one: true };
    let mut column_sums = vec![0.0; rows.layout.size(Axis::Column)];
    while rows.advance(pace).await {
        if rows.row.iter().all(|&weight| weight == 0.0 || weight.is_nan()) {
            sums.empty_rows += 1;
        } else {
            rows.require(|weight| (0.0..=MAX_MAGNITUDE).contains(&weight))?;
            let mut sum = 0.0;
            for (column_sum, weight) in column_sums.iter_mut().zip(&rows.row) {
                *column_sum += weight;
                sum += weight;
            }
            (sums.lowest, sums.highest) = (sums.lowest.min(sum), sums.highest.max(sum));
        }
        if rows.is_last_of_matrix() {
            // A padding key's column is empty.
            sums.columns_are_one &= column_sums.iter().all(|&sum| sum == 0.0 || is_one(sum));
            column_sums.fill(0.0);
        }
    }
    if sums.highest > 0.0 { Ok(sums) } else { Err(arrays::no_weight()) }
}

/// Where one of a mask's two values occurs, which tells whether the mask is inverted.
struct Pattern {
    occurs: bool,
    is_only_above_diagonal: bool,
    fills_upper_triangle: bool,
    is_in_last_row: bool,
}

impl Pattern {
    const EMPTY: Self = Self {
        occurs: false,
        is_only_above_diagonal: true,
        fills_upper_triangle: true,
        is_in_last_row: false,
    };

    fn add_row(&mut self, rows: &RowReader, value: f64) {
        let (lower, upper) = rows.row.split_at(rows.row.len().min(rows.index + 1));
        let occurs = rows.row.contains(&value);
        self.occurs |= occurs;
        self.is_only_above_diagonal &= !lower.contains(&value);
        self.fills_upper_triangle &= upper.iter().all(|&entry| entry == value);
        self.is_in_last_row |= occurs && rows.is_last_of_matrix();
    }

    /// Whether the value marks only later keys, as the masked entries of a causal mask do. Left
    /// padding can also lie above the diagonal of a wide matrix, but fills no triangle.
    fn marks_later_keys(&self) -> bool {
        self.is_only_above_diagonal && (self.fills_upper_triangle || !self.is_in_last_row)
    }
}

/// Checks a mask, and returns the entry that leaves a key unmasked.
async fn check_mask(mut rows: RowReader<'_>, pace: &Pace) -> Result<f64, Message> {
    let (mut zeros, mut ones, mut is_additive) = (Pattern::EMPTY, Pattern::EMPTY, false);
    while rows.advance(pace).await {
        zeros.add_row(&rows, 0.0);
        ones.add_row(&rows, 1.0);
        is_additive |= rows.row.iter().any(|&entry| entry <= MASKING);
        rows.require(|x| {
            x == 0.0 || if is_additive { x <= MASKING && !ones.occurs } else { x == 1.0 }
        })?;
    }
    // Floats that are all 0 are an additive mask that hides nothing. A tokeniser's is never additive.
    let may_be_additive =
        rows.array.is_float() && (rows.key == Key::Mask || rows.array.shape.len() > 2);
    let keeps_zeros =
        rows.key == Key::PaddingMask || is_additive || (may_be_additive && !ones.occurs);
    let (unmasked, pattern) = if keeps_zeros { (0.0, zeros) } else { (1.0, ones) };
    if !pattern.occurs {
        Err(arrays::all_masked(rows.key.name()))
    } else if rows.layout.size(Axis::Row) > 1 && pattern.marks_later_keys() {
        Err(arrays::inverted(rows.key.name()))
    } else {
        Ok(unmasked)
    }
}
