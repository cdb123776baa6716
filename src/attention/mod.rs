//! The mathematics. Start at `readable.rs`: it is the lesson's formula, line by line.

mod error;
mod fused;
mod matrix;
mod readable;
mod temperature;

pub use error::Error;
pub use fused::fused_attention;
pub use matrix::Matrix;
pub use readable::{Attention, Row, attention, attention_row, project};
pub use temperature::Temperature;
