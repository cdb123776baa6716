//! The only browser code. `exports.rs` is the boundary with JavaScript, and `figure` joins the
//! parts. Each part keeps its own state; what happens in which order is decided in `session`.

mod attributes;
mod authoring;
mod canvas;
mod controls;
mod dom;
mod events;
mod exports;
mod figure;
mod file_buffer;
mod frames;
mod host;
mod input;
mod js_bytes;
mod listeners;
mod loader;
mod messages;
mod objects;
mod panel;
mod paste_box;
mod patch;
mod picks;
mod pictures;
mod renderer;
mod saved;
mod slices;
mod template;
mod training;
mod waiting;
