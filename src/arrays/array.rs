//! One array of any shape, kept in the type and the order that it came in.

use std::io::Read;
use std::sync::LazyLock;

use half::f16;
use serde::{Deserialize, Serialize};

use super::Key;
use crate::cloud::MAX_SHOWN;
use crate::pace::Pace;
use crate::packed::npy::{self, Npy};
use crate::packed::npz::NpyParts;
use crate::packed::scalar::{Kind, Scalar};
use crate::packed::{read_exact, with_capacity};
use crate::text::{Message, arrays, files};

/// A batch, layers, heads, rows and columns.
pub const MAX_AXES: usize = 5;
/// The most bytes in one array of strings.
const MAX_TEXT_BYTES: usize = 32 << 20;
/// About what a `String` takes besides its text.
const STRING_OVERHEAD: usize = 16;
/// NumPy pads every string to the longest. Strings that would take more are saved as JSON.
const MAX_PADDED_BYTES: usize = 8 << 20;

/// Every `f16` as an `f32`. wasm has no instruction to convert them, and a table is faster.
static F16_TO_F32: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..=u16::MAX).map(|bits| f16::from_bits(bits).to_f32()).collect());

#[derive(Serialize, Deserialize)]
pub struct Array {
    pub shape: Vec<usize>,
    /// Column-major order: the first axis runs fastest.
    pub is_fortran: bool,
    pub data: Data,
}

#[derive(Serialize, Deserialize)]
pub enum Data {
    /// serde cannot pause, so these bytes are saved apart: see `bytes` and `refill`.
    Numbers(Scalar, #[serde(skip)] Vec<u8>),
    Texts(Texts),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Texts {
    strings: Vec<String>,
    size: usize,
}

impl Texts {
    /// Adds a string, within the limit. `key` names the array in the error.
    pub fn push(&mut self, key: Key, text: String) -> Result<(), Message> {
        self.size += text.len() + STRING_OVERHEAD;
        self.strings.push(text);
        if self.size > MAX_TEXT_BYTES {
            return Err(arrays::too_much_text(key.name(), MAX_TEXT_BYTES >> 20));
        }
        Ok(())
    }
}

/// Refuses a shape that no array may have, whatever the others are.
pub fn check_shape(key: Key, shape: &[u64]) -> Result<(), Message> {
    let longest = shape.iter().copied().max().unwrap_or(1);
    if shape.contains(&0) {
        Err(arrays::empty(key.name()))
    } else if shape.len() > MAX_AXES {
        Err(arrays::too_deep(key.name()))
    } else if longest > MAX_SHOWN as u64 {
        Err(arrays::too_long(key.name(), longest, MAX_SHOWN))
    } else {
        Ok(())
    }
}

impl Array {
    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    /// How many entries lie between neighbours along each axis.
    pub fn strides(&self) -> Vec<usize> {
        let faster = |axis: usize| {
            if self.is_fortran { &self.shape[..axis] } else { &self.shape[axis + 1..] }
        };
        (0..self.shape.len()).map(|axis| faster(axis).iter().product()).collect()
    }

    pub fn is_float(&self) -> bool {
        matches!(self.data, Data::Numbers(scalar, _) if scalar.is_float())
    }

    /// Whether its type alone keeps every entry within the limits.
    pub fn has_small_integers(&self) -> bool {
        matches!(self.data, Data::Numbers(scalar, _) if !scalar.is_float() && scalar.size <= 4)
    }

    /// Empty for an array of numbers.
    pub fn texts(&self) -> &[String] {
        if let Data::Texts(texts) = &self.data { &texts.strings } else { &[] }
    }

    /// Appends `count` numbers to `into`: the entry at `start`, and every `step`th after it.
    pub fn read(&self, start: usize, step: usize, count: usize, into: &mut Vec<f64>) {
        let Data::Numbers(scalar, bytes) = &self.data else { return };
        let bytes = &bytes[start * scalar.size..];
        // The usual types have loops of their own, which are several times as fast.
        match (*scalar, step) {
            (Scalar::F16, 1) => {
                let entries = bytes.as_chunks().0[..count].iter();
                let table = &F16_TO_F32[..];
                into.extend(entries.map(|&x| f64::from(table[usize::from(u16::from_le_bytes(x))])));
            }
            (Scalar::I16, 1) => {
                let entries = bytes.as_chunks().0[..count].iter();
                into.extend(entries.map(|&x| f64::from(i16::from_le_bytes(x))));
            }
            (Scalar::F32, 1) => {
                let entries = bytes.as_chunks().0[..count].iter();
                into.extend(entries.map(|&x| f64::from(f32::from_le_bytes(x))));
            }
            (Scalar::F64, 1) => {
                into.extend(bytes.as_chunks().0[..count].iter().map(|&x| f64::from_le_bytes(x)));
            }
            _ => {
                let entries = bytes.chunks_exact(scalar.size).step_by(step).take(count);
                into.extend(entries.map(|entry| scalar.number(entry)));
            }
        }
    }

    /// Copies a strided view into a new array, like PyTorch's `as_strided` and `contiguous`.
    pub async fn gather(
        &self,
        start: usize,
        shape: &[usize],
        strides: &[usize],
        pace: &Pace,
    ) -> Result<Self, Message> {
        let at = |mut index: usize| {
            shape.iter().zip(strides).rev().fold(start, |at, (size, stride)| {
                let along = index % size;
                index /= size;
                at + along * stride
            })
        };
        let count: usize = shape.iter().product();
        let data = match &self.data {
            Data::Numbers(scalar, bytes) => {
                // Where a row's entries are neighbours, it is copied in one piece.
                let run = if strides.last() == Some(&1) { shape[shape.len() - 1] } else { 1 };
                let mut gathered = with_capacity(count * scalar.size)?;
                for first in (0..count).step_by(run).map(at) {
                    gathered.extend_from_slice(&bytes[first * scalar.size..][..run * scalar.size]);
                    pace.copied(run * scalar.size).await;
                }
                Data::Numbers(*scalar, gathered)
            }
            Data::Texts(Texts { strings, size }) => Data::Texts(Texts {
                strings: (0..count).map(|index| strings[at(index)].clone()).collect(),
                size: *size,
            }),
        };
        Ok(Self { shape: shape.into(), is_fortran: false, data })
    }

    /// The bytes of its numbers. Empty for strings.
    pub fn bytes(&self) -> &[u8] {
        if let Data::Numbers(_, bytes) = &self.data { bytes } else { &[] }
    }

    /// Fills a deserialised array with what `bytes` gave.
    pub async fn refill(&mut self, reader: impl Read, pace: &Pace) -> Result<(), Message> {
        let count = self.len();
        if let Data::Numbers(scalar, bytes) = &mut self.data {
            *bytes = read_exact(reader, count * scalar.size, pace).await?;
        }
        Ok(())
    }

    pub fn of_text(text: &str) -> Self {
        let data = Data::Texts(Texts { strings: vec![text.into()], size: text.len() });
        Self { shape: Vec::new(), is_fortran: false, data }
    }

    pub fn of_numbers(numbers: &[u32]) -> Self {
        let bytes = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        let data = Data::Numbers(Scalar::new(Kind::Unsigned, 4), bytes);
        Self { shape: vec![numbers.len()], is_fortran: false, data }
    }

    pub fn shape_text(&self) -> String {
        npy::format_shape(&self.shape)
    }

    /// An entry's index as Python writes it, such as `[0, 3]`.
    pub fn index_text(&self, entry: usize) -> String {
        let index = |(stride, size): (usize, &usize)| (entry / stride % size).to_string();
        let indices: Vec<String> = self.strides().into_iter().zip(&self.shape).map(index).collect();
        if indices.is_empty() { String::new() } else { format!("[{}]", indices.join(", ")) }
    }

    /// Reads an NPY file. Numbers stay in its buffer, so that a large array is never held twice.
    pub async fn from_npy(key: Key, mut file: Vec<u8>, pace: &Pace) -> Result<Self, Message> {
        let named = |why| arrays::in_array(key.name(), &why);
        let npy = Npy::parse(&file).map_err(named)?;
        check_shape(key, &npy.shape)?;
        let (scalar, entries) = typed_data(&npy).map_err(named)?;
        let (shape, is_fortran) =
            (npy.shape.iter().map(|&it| it as usize).collect(), npy.is_fortran);
        let data = if key.is_text() {
            let mut texts = Texts::default();
            for entry in entries.chunks_exact(scalar.size) {
                texts.push(key, scalar.text(entry))?;
                pace.work(entry.len()).await;
            }
            Data::Texts(texts)
        } else if scalar.is_number() {
            let (start, length) = (file.len() - npy.data.len(), entries.len());
            file.drain(..start);
            file.truncate(length);
            Data::Numbers(scalar, file)
        } else {
            return Err(arrays::holds_text(key.name()));
        };
        Ok(Self { shape, is_fortran, data })
    }

    pub fn to_npy(&self) -> NpyParts<'_> {
        let header = |scalar| npy::header(scalar, &self.shape, self.is_fortran);
        if let Data::Numbers(scalar, bytes) = &self.data {
            return (header(*scalar), bytes.into());
        }
        let width = 4 * self.texts().iter().map(|text| text.chars().count()).fold(1, usize::max);
        if width.saturating_mul(self.len()) > MAX_PADDED_BYTES {
            let json = self.json(&self.strides(), 0).into_bytes();
            return (npy::header(Scalar::new(Kind::Bytes, json.len()), &[], false), json.into());
        }
        let mut bytes = Vec::new();
        for (index, text) in self.texts().iter().enumerate() {
            bytes.extend(text.chars().flat_map(|c| u32::from(c).to_le_bytes()));
            bytes.resize((index + 1) * width, 0);
        }
        (header(Scalar::new(Kind::Utf32, width)), bytes.into())
    }

    /// The strings as nested JSON lists, from `start` and along the last `strides.len()` axes.
    fn json(&self, strides: &[usize], start: usize) -> String {
        let Some((stride, inner)) = strides.split_first() else {
            return serde_json::to_string(&self.texts()[start]).unwrap_or_default();
        };
        let length = self.shape[self.shape.len() - strides.len()];
        let items: Vec<String> =
            (0..length).map(|i| self.json(inner, start + i * stride)).collect();
        format!("[{}]", items.join(","))
    }
}

/// The entries' type and exactly their bytes, if they are numbers or strings and are all there.
fn typed_data<'a>(npy: &Npy<'a>) -> Result<(Scalar, &'a [u8]), Message> {
    let code = npy.plain_dtype()?;
    // NumPy has no bfloat16, and saves JAX's as two opaque bytes.
    let scalar = if code.ends_with("V2") { Scalar::BF16 } else { npy::parse_scalar(code)? };
    let is_string = matches!(scalar.kind, Kind::Bytes | Kind::Utf32) && scalar.size > 0;
    if !scalar.is_number() && !is_string {
        return Err(files::bad_type(files::excerpt(code)));
    }
    let length = npy.shape.iter().copied().fold(scalar.size as u64, u64::saturating_mul);
    let data = usize::try_from(length).ok().and_then(|length| npy.data.get(..length));
    Ok((scalar, data.ok_or_else(files::ends_early)?))
}
