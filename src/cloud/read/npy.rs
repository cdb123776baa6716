//! NumPy's NPY: a matrix with a row a point, or a structured array.

use super::Contents;
use super::binary::{Column, Kind, Scalar, read_points};
use super::lines::MAX_LINE;
use super::names::{Fields, Role, named_label, role};
use super::python::Literal;
use crate::pace::Pace;
use crate::text::{Message, files};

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

pub async fn read(bytes: &[u8], contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let notices = &mut contents.notices;
    let (array, data) = with_header(bytes, |Header { descr, shape, is_fortran }, data| {
        let array = match descr {
            Literal::Atom(code) => matrix(code, &shape, is_fortran, data.len(), notices)?,
            Literal::Items(fields) => structured(fields, &shape, data.len(), notices)?,
        };
        Ok((array, data))
    })?;
    read_points(data, array.count, &array.axes, array.label, contents, pace).await?;
    if array.standardise {
        contents.standardise(pace).await;
    }
    Ok(())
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

fn matrix(
    code: &str,
    shape: &[u64],
    is_fortran: bool,
    available: usize,
    notices: &mut Vec<Message>,
) -> Result<Array, Message> {
    let scalar = scalar(code)?;
    if !scalar.is_number() {
        return Err(files::bad_type(files::excerpt(code)));
    }
    let (rows, columns) =
        match shape.iter().copied().filter(|&size| size != 1).collect::<Vec<_>>()[..] {
            _ if shape.contains(&0) => return Err(files::no_points()),
            [columns @ 2..=3] => (1, columns),
            [columns @ 4..=16] if shape.len() > 1 && shape.last() == Some(&columns) => (1, columns),
            [rows, columns] => (rows, columns),
            _ => return Err(bad_shape(shape)),
        };
    // PointNet's code keeps a cloud as 3 × n.
    let is_transposed = (rows == 3 && columns > 3) || ((2..=9).contains(&rows) && columns > 16);
    let (points, width) = if is_transposed { (columns, rows) } else { (rows, columns) };
    let count = complete(points, width.saturating_mul(scalar.size as u64), available)?;
    let width = width as usize;
    notices.extend(is_transposed.then(files::transposed));
    notices.extend((width == 2).then(files::flat));
    notices.extend((width > 3).then(|| files::first_three(width)));
    let (across, down) = if is_fortran != is_transposed { (count, 1) } else { (1, width) };
    let column =
        |c: usize| Column { scalar, start: c * across * scalar.size, stride: down * scalar.size };
    Ok(Array {
        count,
        axes: (0..width.min(3)).map(column).collect(),
        label: None,
        standardise: false,
    })
}

fn structured(
    fields: &[Literal],
    shape: &[u64],
    available: usize,
    notices: &mut Vec<Message>,
) -> Result<Array, Message> {
    // Name, type and offset. A field of three numbers, such as `pos`, stands for x, y and z.
    let (mut named, mut vectors, mut record) = (Vec::new(), Vec::new(), 0u64);
    for field in fields {
        let [name, code, sizes @ ..] = field.items().ok_or_else(invalid)? else {
            return Err(invalid());
        };
        let scalar = scalar(code.atom().ok_or_else(|| files::bad_type("nested"))?)?;
        let sizes = sizes.first().map_or(Some(Vec::new()), Literal::shape).ok_or_else(invalid)?;
        let count = sizes.into_iter().fold(1, u64::saturating_mul);
        let name = name.atom().unwrap_or_default();
        if count == 1 && (scalar.is_number() || matches!(role(name), Role::Label | Role::Class)) {
            named.push((name, scalar, record));
        } else if count == 3 && scalar.is_number() && vectors.is_empty() {
            let offset = |axis: u64| record.saturating_add(axis * scalar.size as u64);
            vectors =
                vec![("x", scalar, offset(0)), ("y", scalar, offset(1)), ("z", scalar, offset(2))];
        }
        record = record.saturating_add(count.saturating_mul(scalar.size as u64));
    }
    named.extend(vectors);
    if shape.iter().filter(|&&size| size != 1).count() > 1 {
        return Err(bad_shape(shape));
    }
    let count = complete(shape.iter().product(), record, available)?;

    let names = || named.iter().map(|field| field.0);
    let by_name = Fields::named(names(), notices);
    let standardise = by_name.is_err();
    let Fields { axes, label } = by_name.or_else(|missing| {
        let axes: Vec<usize> =
            (0..named.len()).filter(|&i| !role(named[i].0).is_tag()).take(3).collect();
        notices.push(files::standardised(&Message::list(
            axes.iter().map(|&i| files::excerpt(named[i].0).into()),
        )));
        let label = named_label(&names().map(role).collect::<Vec<_>>());
        if axes.len() < 2 { Err(missing) } else { Ok(Fields { axes, label }) }
    })?;
    let column = |i: usize| Column {
        scalar: named[i].1,
        start: named[i].2 as usize,
        stride: record as usize,
    };
    Ok(Array {
        count,
        axes: axes.into_iter().map(column).collect(),
        label: label.map(column),
        standardise,
    })
}
