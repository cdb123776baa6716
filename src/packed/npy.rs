//! NumPy's NPY: a header that is a Python dictionary, and then the array's bytes.

use super::python_literal::Literal;
use super::scalar::{Kind, Scalar};
use crate::text::{Message, files};

pub const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER: usize = 1 << 20;

pub struct Npy<'a> {
    pub dtype: Dtype,
    /// As the header states it. Nothing has yet checked that `data` is as long.
    pub shape: Vec<u64>,
    pub is_fortran: bool,
    pub data: &'a [u8],
}

pub enum Dtype {
    /// A type string such as `<f4`, for `parse_scalar`.
    Plain(String),
    Structured(Vec<Field>),
}

/// One field of a structured array: `count` scalars under one name.
pub struct Field {
    pub name: String,
    pub scalar: Scalar,
    pub count: u64,
}

fn invalid() -> Message {
    files::bad_header("NPY", 1usize)
}

impl<'a> Npy<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Message> {
        let (header, data) = split_header(bytes).ok_or_else(|| files::header_ends_early("NPY"))?;
        let header = String::from_utf8_lossy(&header[..header.len().min(MAX_HEADER)]);
        let header = Literal::parse(&header).ok_or_else(invalid)?;
        let shape = header.get("shape").and_then(Literal::shape).ok_or_else(invalid)?;
        let is_fortran = header.get("fortran_order").and_then(Literal::atom) == Some("True");
        let dtype = match header.get("descr").ok_or_else(invalid)? {
            Literal::Atom(code) => Dtype::Plain(code.to_string()),
            Literal::Items(fields) => {
                Dtype::Structured(fields.iter().map(parse_field).collect::<Result<_, _>>()?)
            }
        };
        Ok(Self { dtype, shape, is_fortran, data })
    }

    /// Each entry's bytes in C order, or `None` if the data are not all there.
    pub fn entries(&self, size: usize) -> Option<impl ExactSizeIterator<Item = &'a [u8]>> {
        let count = self.shape.iter().copied().fold(1, u64::saturating_mul);
        let count =
            usize::try_from(count).ok().filter(|&it| it <= self.data.len() / size.max(1))?;
        let offset = move |mut index: usize| {
            let mut reversed = 0;
            for length in self.shape.iter().rev().map(|&length| length as usize) {
                (reversed, index) = (reversed * length + index % length, index / length);
            }
            reversed
        };
        let entry = move |index| if self.is_fortran { offset(index) } else { index };
        Some((0..count).map(move |index| &self.data[entry(index) * size..][..size]))
    }

    /// The type string of an array that is not structured.
    pub fn plain_dtype(&self) -> Result<&str, Message> {
        match &self.dtype {
            Dtype::Plain(code) => Ok(code),
            Dtype::Structured(_) => Err(files::bad_type("structured")),
        }
    }
}

/// The header and the data. The header's length takes two bytes in version 1, and four after it.
fn split_header(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = match bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [_, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    rest.split_at_checked(length as usize)
}

/// From `('x', '<f4')` or `('pos', '<f4', (3,))`.
fn parse_field(field: &Literal) -> Result<Field, Message> {
    let Some([name, code, shape @ ..]) = field.items() else { return Err(invalid()) };
    let scalar = parse_scalar(code.atom().ok_or_else(|| files::bad_type("nested"))?)?;
    let count = match shape.first() {
        Some(shape) => shape.shape().ok_or_else(invalid)?.into_iter().fold(1, u64::saturating_mul),
        None => 1,
    };
    Ok(Field { name: name.atom().unwrap_or_default().into(), scalar, count })
}

/// From a type string such as `<f4`: a byte order, a letter and a size.
pub fn parse_scalar(code: &str) -> Result<Scalar, Message> {
    let unordered = code.trim_start_matches(['<', '>', '|', '=']);
    let (letter, rest) = unordered.split_at_checked(1).ok_or_else(invalid)?;
    let (kind, unit) = match letter {
        "O" => return Err(files::pickled()),
        "b" => (Kind::Bool, 1),
        "f" => (Kind::Float, 1),
        "i" => (Kind::Signed, 1),
        "u" => (Kind::Unsigned, 1),
        "S" => (Kind::Bytes, 1),
        "U" => (Kind::Utf32, 4),
        _ => (Kind::Opaque, 1),
    };
    // Dates end in a unit, as in `M8[ns]`.
    let digits = rest.split('[').next().unwrap_or_default();
    let size = digits.parse::<i32>().ok().and_then(|size| size.checked_mul(unit));
    let size = size.and_then(|size| usize::try_from(size).ok()).ok_or_else(invalid)?;
    Ok(Scalar { kind, size, big_endian: code.starts_with('>') })
}

/// A shape as Python prints it: `(12, 9, 64)` or `(9,)`.
pub fn format_shape(shape: &[usize]) -> String {
    let sizes: Vec<String> = shape.iter().map(usize::to_string).collect();
    format!("({}{})", sizes.join(", "), if sizes.len() == 1 { "," } else { "" })
}

/// The length of what `header` returns. NumPy wants a multiple of 64.
pub const HEADER_SIZE: usize = 192;

/// The start of an NPY file.
pub fn header(scalar: Scalar, shape: &[usize], is_fortran: bool) -> Vec<u8> {
    let order = if scalar.big_endian { '>' } else { '<' };
    let (letter, size) = match scalar.kind {
        Kind::Signed => ('i', scalar.size),
        Kind::Unsigned => ('u', scalar.size),
        Kind::Float => ('f', scalar.size),
        Kind::Bool => ('b', scalar.size),
        Kind::Utf32 => ('U', scalar.size / 4),
        Kind::Bytes => ('S', scalar.size),
        Kind::BrainFloat | Kind::Opaque => ('V', scalar.size),
    };
    let (shape, fortran) = (format_shape(shape), if is_fortran { "True" } else { "False" });
    let header = format!(
        "{{'descr': '{order}{letter}{size}', 'fortran_order': {fortran}, 'shape': {shape}}}"
    );
    let header = format!("{header:<width$}\n", width = HEADER_SIZE - MAGIC.len() - 5);
    [MAGIC, &[1, 0], &(header.len() as u16).to_le_bytes(), header.as_bytes()].concat()
}
