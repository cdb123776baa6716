//! The mathematics. Start at `readable.rs`: it is the lesson's formula, line by line.

mod error;
mod fused;
#[cfg(feature = "figure")]
pub(crate) mod long_row;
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
    fused::{Exp2, Sampler, rounded_max},
    readable::{exponentials, maximum, normalise, scaled_dot_products, softmax, weighted_sum},
};
