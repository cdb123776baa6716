//! NumPy's NPY: a matrix with a row a point, a batch of them, or a structured array.

mod matrix;
mod python;
mod structured;

use super::Contents;
use super::binary::{Column, Kind, Scalar, read_points};
use super::lines::MAX_LINE;
use crate::pace::Pace;
use crate::text::{Message, files};
use python::Literal;

pub const MAGIC: &[u8] = b"\x93NUMPY";

fn invalid() -> Message {
    files::bad_header("NPY", 1usize)
}

/// From a type such as `<f4`.
pub fn scalar(code: &str) -> Result<Scalar, Message> {
    let bare = code.trim_start_matches(['<', '>', '|', '=']);
    let (letter, rest) = bare.split_at_checked(1).ok_or_else(invalid)?;
    let (kind, unit) = match letter {
        "O" => return Err(files::pickled()),
        "f" => (Kind::Float, 1),
        "i" => (Kind::Signed, 1),
        "u" => (Kind::Unsigned, 1),
        "S" => (Kind::Bytes, 1),
        "U" => (Kind::Characters, 4),
        _ => (Kind::Opaque, 1),
    };
    let size =
        rest.split('[').next().and_then(|digits| digits.parse::<u16>().ok()).ok_or_else(invalid)?;
    Ok(Scalar { kind, size: usize::from(size) * unit, big_endian: code.starts_with('>') })
}

fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = match bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [_, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    rest.split_at_checked(length as usize)
}

pub struct Header<'a> {
    /// A type such as `<f4`, or a structured array's fields.
    pub descr: &'a Literal<'a>,
    pub shape: Vec<u64>,
    pub is_fortran: bool,
}

/// Hands a file's header, and the data after it, to `read`.
pub fn with_header<'d, T>(
    bytes: &'d [u8],
    read: impl FnOnce(Header, &'d [u8]) -> Result<T, Message>,
) -> Result<T, Message> {
    let (header, data) = split(bytes).ok_or_else(|| files::header_ends_early("NPY"))?;
    let header = String::from_utf8_lossy(&header[..header.len().min(MAX_LINE)]);
    let header = Literal::parse(&header).ok_or_else(invalid)?;
    let shape = header.get("shape").and_then(Literal::shape).ok_or_else(invalid)?;
    let is_fortran = header.get("fortran_order").and_then(Literal::atom) == Some("True");
    read(Header { descr: header.get("descr").ok_or_else(invalid)?, shape, is_fortran }, data)
}

/// `item` says which cloud of a batch.
pub async fn read(
    bytes: &[u8],
    item: usize,
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    let (array, data) = with_header(bytes, |header, data| {
        let array = match header.descr {
            Literal::Atom(code) => matrix::layout(code, &header, data, item, contents)?,
            Literal::Items(fields) => {
                structured::layout(fields, &header.shape, data.len(), &mut contents.notices)?
            }
        };
        Ok((array, data))
    })?;
    read_points(data, array.count, &array.axes, array.label, contents, pace).await?;
    if array.standardise {
        contents.standardise(pace).await;
    }
    Ok(())
}

/// One cloud's labels from an array of their own, if it has one for each point of the batch.
pub fn relabel(bytes: &[u8], item: usize, contents: &mut Contents) -> Result<(), Message> {
    with_header(bytes, |header, data| {
        let (scalar, count) =
            (scalar(header.descr.atom().ok_or_else(invalid)?)?, contents.points.len());
        let entries = data.chunks_exact(scalar.size.max(1));
        if entries.len() != count * (1 + contents.others)
            || (header.is_fortran && contents.others > 0)
        {
            return Err(files::labels_differ(entries.len(), count));
        }
        contents.relabel(&mut entries.skip(item * count).take(count).map(|it| scalar.text(it)))
    })
}

struct Array {
    count: usize,
    axes: Vec<Column>,
    label: Option<Column>,
    standardise: bool,
}

fn bad_shape(shape: &[u64]) -> Message {
    let sizes: Vec<String> = shape.iter().map(u64::to_string).collect();
    files::bad_shape(files::excerpt(&sizes.join(", ")))
}

/// The number of points, once it is sure that they are all there.
fn complete(declared: u64, record: u64, available: usize) -> Result<usize, Message> {
    match available as u64 / record.max(1) {
        _ if declared == 0 => Err(files::no_points()),
        found if found < declared => Err(files::vertices_end_early(declared, found)),
        _ => Ok(declared as usize),
    }
}
