//! The softmax temperature.

use super::Error;

/// The T in `softmax(S / T)`: 0, a positive number, or infinity.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Temperature(f64);

impl Temperature {
    /// Only the highest score counts, and ties share evenly.
    pub const ZERO: Self = Self(0.0);
    /// Plain scaled dot-product attention.
    pub const ONE: Self = Self(1.0);
    /// Every key counts the same, so the output is the mean.
    pub const INFINITE: Self = Self(f64::INFINITY);

    /// Checks a number.
    ///
    /// # Errors
    /// [`Error::Temperature`] if it is negative or NaN.
    pub fn new(value: f64) -> Result<Self, Error> {
        // `abs` turns −0 into 0, which would otherwise flip the sign of S / T.
        if value >= 0.0 { Ok(Self(value.abs())) } else { Err(Error::Temperature) }
    }

    /// The number.
    pub fn get(self) -> f64 {
        self.0
    }
}
