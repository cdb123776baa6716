//! Everything that Rust says to a reader, in both languages.

#[macro_use]
mod message;
pub mod arrays;
pub mod files;
pub mod finding;
pub mod learning;
pub mod lesson;
pub mod number;
pub mod order;
pub mod panels;
pub mod refusals;
pub mod travel;

pub use message::{Language, Message, escape, pick_language, unescape};
