//! Promises that wait for one thing. They resolve at the latest when their owner goes.

use js_sys::{Function, Promise};
use wasm_bindgen::JsValue;

#[derive(Default)]
pub struct Waiting(Vec<Function>);

impl Waiting {
    pub fn promise(&mut self) -> Promise {
        Promise::new(&mut |resolve, _| self.0.push(resolve))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn resolve(&mut self) {
        for resolve in self.0.drain(..) {
            let _ = resolve.call0(&JsValue::UNDEFINED);
        }
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.resolve();
    }
}
