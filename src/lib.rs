//! Scaled dot-product attention with a temperature:
//!
//! ```text
//! S = Q Kᵀ / √d_k      A = softmax_row(S / T)      Y = A V
//! ```
//!
//! [`attention`] follows the formula in `f64` and returns the weights too.
//! [`fused_attention`] is the fast `f32` SIMD path and never stores them.
//!
//! ```
//! use point_attention::{Matrix, Temperature, attention};
//!
//! let q = Matrix::from_rows(&[[1.0]])?;
//! let k = Matrix::from_rows(&[[0.0], [2f64.ln()], [0.0]])?;
//! let v = Matrix::from_rows(&[[10.0], [20.0], [40.0]])?;
//!
//! let result = attention(&q, &k, &v, Temperature::ONE)?;
//! assert_eq!(result.weights.row(0), [0.25, 0.5, 0.25]);
//! assert_eq!(result.output.row(0), [22.5]);
//! # Ok::<(), point_attention::Error>(())
//! ```
//!
//! The default feature `figure` adds the browser element, which has no Rust API.
//! Turn default features off for the kernel alone.

#[cfg(feature = "figure")]
mod arrays;
mod attention;
#[cfg(feature = "figure")]
mod clock;
#[cfg(feature = "figure")]
mod cloud;
#[cfg(feature = "figure")]
mod model;
#[cfg(feature = "figure")]
mod pace;
#[cfg(feature = "figure")]
mod packed;
#[cfg(feature = "figure")]
mod plot;
#[cfg(feature = "figure")]
mod random;
mod rounding;
#[cfg(feature = "figure")]
mod scene;
#[cfg(feature = "figure")]
mod session;
#[cfg(feature = "figure")]
mod settings;
#[cfg(feature = "figure")]
mod sorting;
#[cfg(feature = "figure")]
mod text;
#[cfg(feature = "figure")]
mod web;

pub use attention::{
    Attention, Error, Matrix, Row, Temperature, attention, attention_row, fused_attention, project,
};

/// The way in for `tests/fuzz`. It exists only under `cargo fuzz`.
#[cfg(fuzzing)]
pub fn fuzz_read(bytes: &[u8]) {
    cloud::read::exercise(bytes);
    scene::exercise(bytes);
}
