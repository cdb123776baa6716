//! Pure mathematics over matrices. Nothing here knows of settings, identities or shuffles.

mod head;
pub mod pooling;
pub mod rules;
pub mod scaling;
mod weighting;

pub use head::{Derivation, Head, Positions, Query, Score, Scoring};
pub use weighting::{Omega, Weighting};
