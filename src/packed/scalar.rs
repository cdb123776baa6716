//! The type of one entry in binary data, which is known only at run time.

use half::{bf16, f16};
use serde::{Deserialize, Serialize};

use crate::text::number;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Signed,
    Unsigned,
    Float,
    /// bfloat16.
    BrainFloat,
    Bool,
    /// NumPy's byte strings.
    Bytes,
    /// NumPy's Unicode strings.
    Utf32,
    /// Padding, or a type that holds no coordinate or label.
    Opaque,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scalar {
    pub kind: Kind,
    /// In bytes.
    pub size: usize,
    pub big_endian: bool,
}

impl Scalar {
    pub const BOOL: Self = Self::new(Kind::Bool, 1);
    pub const BF16: Self = Self::new(Kind::BrainFloat, 2);
    pub const I16: Self = Self::new(Kind::Signed, 2);
    pub const F16: Self = Self::new(Kind::Float, 2);
    pub const F32: Self = Self::new(Kind::Float, 4);
    pub const F64: Self = Self::new(Kind::Float, 8);

    /// Little-endian.
    pub const fn new(kind: Kind, size: usize) -> Self {
        Self { kind, size, big_endian: false }
    }

    pub fn is_float(self) -> bool {
        matches!(self.kind, Kind::Float | Kind::BrainFloat)
    }

    pub fn is_number(self) -> bool {
        match self.kind {
            Kind::Signed | Kind::Unsigned => matches!(self.size, 1 | 2 | 4 | 8),
            Kind::Float => matches!(self.size, 2 | 4 | 8),
            Kind::BrainFloat => self.size == 2,
            Kind::Bool => self.size == 1,
            _ => false,
        }
    }

    /// Up to eight bytes as an unsigned integer.
    fn bits(self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rev().fold(0, append)
        }
    }

    /// Reads exactly `size` bytes. The scalar must be one that `is_number`.
    pub fn number(self, bytes: &[u8]) -> f64 {
        let bits = self.bits(bytes);
        match (self.kind, self.size) {
            (Kind::BrainFloat, _) => bf16::from_bits(bits as u16).into(),
            (Kind::Float, 2) => f16::from_bits(bits as u16).into(),
            (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
            (Kind::Float, _) => f64::from_bits(bits),
            (Kind::Signed, 1) => (bits as i8).into(),
            (Kind::Signed, 2) => (bits as i16).into(),
            (Kind::Signed, 4) => (bits as i32).into(),
            (Kind::Signed, _) => bits as i64 as f64,
            _ => bits as f64,
        }
    }

    /// Reads `size` bytes as a name or a label, without the NULs that pad a string.
    pub fn text(self, bytes: &[u8]) -> String {
        let text = match self.kind {
            Kind::Bytes => bytes_as_text(bytes),
            Kind::Utf32 => {
                bytes.chunks(4).filter_map(|c| char::from_u32(self.bits(c) as u32)).collect()
            }
            Kind::Bool => return (self.bits(bytes) != 0).to_string(),
            _ if self.is_number() => return number_as_label(self.number(bytes)),
            _ => String::new(),
        };
        text.trim_end_matches('\0').into()
    }
}

/// A numeric label as text. NaN and infinities mean that there is no label.
pub fn number_as_label(number: f64) -> String {
    if number.is_finite() { number::exact(number) } else { String::new() }
}

/// UTF-8, with any other byte as `\xe8`. A tokeniser may split a character, and its parts differ.
pub fn bytes_as_text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}
