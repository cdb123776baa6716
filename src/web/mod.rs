//! The only browser code. `exports.rs` is the boundary with JavaScript; `figure.rs` is the hub.

mod attributes;
mod authoring;
mod canvas;
mod capture;
mod controls;
mod dom;
mod exports;
mod fields;
mod figure;
mod frame;
mod host;
mod intake;
mod keys;
mod listeners;
mod loading;
mod messages;
mod objects;
mod panel;
mod patch;
mod pointer;
mod saved;
mod training;
mod wanted;
