//! Attention, readable and fused. Start at `readable.rs`: it is the lesson's formula, line by line.
//!
//! Here and in `model/network`, a function that is generic over `Simd` is `#[inline(always)]`.
//! `dispatch!` turns the CPU's vector features on only for code that is inlined into it.

mod error;
mod exp;
mod fused;
mod matrix;
mod readable;
mod temperature;
#[cfg(feature = "figure")]
pub(crate) mod variants;

pub use error::Error;
pub use fused::fused_attention;
pub use matrix::Matrix;
pub use readable::{Attention, Row, attention, attention_row, project};
pub use temperature::Temperature;
#[cfg(feature = "figure")]
pub(crate) use {
    fused::{Exp2, PeakKernel, rounded_max},
    readable::{exponentials, maximum, normalise, scaled_dot_products, softmax, weighted_sum},
};
