//! The figure's settings. `table.rs` declares each one once.
//!
//! Text from an attribute, a URL, a control or a script is parsed where it arrives, into a typed
//! [`Change`]. A change that cannot be made is a [`Refusal`], which becomes a sentence where it is
//! shown.

#[macro_use]
mod choice;
#[macro_use]
mod setting;
mod action;
mod controls;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod generated;
mod number_input;
mod panels;
mod refusal;
mod syntax;
mod table;
#[cfg(test)]
mod tests;

pub use action::Action;
pub use choice::Choice;
pub use controls::Control;
pub use number_input::{parse_number, parse_whole};
pub use panels::{Need, Panel};
pub use refusal::{Refusal, Requester};
pub use setting::{as_texts, changes_setting};
pub use syntax::{MAX_ENTRY, PROBE_REACH, PointRef, parse_entry};
pub use table::{
    Change, Direction, Extra, Forget, Hide, Lang, Pooling, Rank, SceneName, Setting, Settings,
    Step, Theme,
};
