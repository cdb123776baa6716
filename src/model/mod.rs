//! The mathematics above the kernel: a head, the fixed rules, the networks and their training.
//! Nothing here depends on settings, point identities or shuffles.

mod adam;
pub mod cost;
pub mod grammar;
mod head;
pub mod learner;
#[cfg(test)]
mod learning_tests;
pub mod network;
mod normalisation;
mod operand;
pub mod pooling;
pub mod rooms;
pub mod rules;
pub mod scaling;
pub mod sentences;
pub mod task;
mod weighting;

pub use head::{Derivation, Head, Positions, Query, Rows, Score, Scoring};
pub use normalisation::{Normalisation, Point};
pub use operand::Operand;
pub use weighting::{Unnormalised, Weighting, is_empty_row};
