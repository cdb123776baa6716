//! The kernel's tests again, for `wasm-pack test --headless --chrome`.
#![cfg(target_arch = "wasm32")]

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

#[path = "fused.rs"]
mod fused;
#[path = "lesson.rs"]
mod lesson;
