//! Numbers and labels in binary records.

use std::borrow::Cow;

use super::Contents;
use crate::pace::Pace;
use crate::text::{Message, number};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Signed,
    Unsigned,
    Float,
    /// NumPy's strings: bytes, or UTF-32.
    Bytes,
    Characters,
    /// Padding, or a type that holds no coordinate or label.
    Opaque,
}

#[derive(Clone, Copy)]
pub struct Scalar {
    pub kind: Kind,
    pub size: usize,
    pub big_endian: bool,
}

impl Scalar {
    pub fn is_number(self) -> bool {
        match self.kind {
            Kind::Signed | Kind::Unsigned => matches!(self.size, 1 | 2 | 4 | 8),
            Kind::Float => matches!(self.size, 2 | 4 | 8),
            _ => false,
        }
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rev().fold(0, append)
        }
    }

    /// For a scalar that `is_number`, from exactly `size` bytes.
    pub fn number(self, bytes: &[u8]) -> f64 {
        let (bits, unused) = (self.bits(bytes), 64 - 8 * self.size as u32);
        match (self.kind, self.size) {
            (Kind::Float, 2) => half_precision(bits),
            (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
            (Kind::Float, _) => f64::from_bits(bits),
            (Kind::Signed, _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }

    /// Exactly as stored, but for the padding.
    pub fn text(self, bytes: &[u8]) -> String {
        let text = match self.kind {
            Kind::Bytes => String::from_utf8_lossy(bytes),
            Kind::Characters => {
                bytes.chunks(4).filter_map(|c| char::from_u32(self.bits(c) as u32)).collect()
            }
            _ if self.is_number() => label_of(self.number(bytes)).into(),
            _ => Cow::Borrowed(""),
        };
        text.trim_end_matches('\0').into()
    }
}

/// A numeric label as text. A missing one is no label.
pub fn label_of(number: f64) -> String {
    if number.is_finite() { number::exact(number) } else { String::new() }
}

fn half_precision(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64 / 1024.0);
    let size = match exponent {
        0 => fraction * 2f64.powi(-14),
        31 => f64::NAN,
        _ => (1.0 + fraction) * 2f64.powi(exponent - 15),
    };
    if bits >> 15 == 1 { -size } else { size }
}

/// Where one field of every point is.
#[derive(Clone, Copy)]
pub struct Column {
    pub scalar: Scalar,
    pub start: usize,
    pub stride: usize,
}

/// Reads `count` points. The caller has checked that `data` holds them all.
pub async fn read_points(
    data: &[u8],
    count: usize,
    axes: &[Column],
    label: Option<Column>,
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    for i in 0..count {
        let bytes =
            |column: &Column| &data[column.start + i * column.stride..][..column.scalar.size];
        let mut point = [0.0; 3];
        for (coordinate, column) in point.iter_mut().zip(axes) {
            *coordinate = column.scalar.number(bytes(column));
        }
        let text = label.map(|column| column.scalar.text(bytes(&column)));
        contents.add_point(point, text.as_deref().map(str::trim))?;
        pace.reached(i, count);
        pace.work(label.map_or(8, |column| 32 + column.scalar.size)).await;
    }
    Ok(())
}
