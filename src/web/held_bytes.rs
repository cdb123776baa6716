//! A file's bytes in wasm memory. All figures share that memory, so they share one allowance.

use std::cell::Cell;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::cloud::read::check_size;
use crate::text::{Message, files};

const ALLOWANCE: usize = 512 << 20;

thread_local! {
    static IN_USE: Cell<usize> = const { Cell::new(0) };
}

#[derive(Default)]
pub struct HeldBytes(Vec<u8>);

impl HeldBytes {
    pub fn of(data: &JsValue) -> Result<Self, Message> {
        let mut held = Self::default();
        held.append(data).map(|()| held)
    }

    pub fn of_text(text: String) -> Self {
        IN_USE.set(IN_USE.get() + text.len());
        Self(text.into_bytes())
    }

    /// Checks the size before copying anything.
    pub fn append(&mut self, data: &JsValue) -> Result<(), Message> {
        if !data.is_instance_of::<Uint8Array>() && !js_sys::ArrayBuffer::is_view(data) {
            return Err(files::not_bytes());
        }
        let (bytes, start) = (data.unchecked_ref::<Uint8Array>(), self.0.len());
        check_size(start as f64 + f64::from(bytes.length()))?;
        let length = bytes.length() as usize;
        if IN_USE.get() + length > ALLOWANCE || self.0.try_reserve(length).is_err() {
            return Err(files::too_many_at_once(ALLOWANCE >> 20));
        }
        IN_USE.set(IN_USE.get() + length);
        self.0.resize(start + length, 0);
        bytes.copy_to(&mut self.0[start..]);
        Ok(())
    }

    pub fn as_slice(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for HeldBytes {
    fn drop(&mut self) {
        IN_USE.set(IN_USE.get() - self.0.len());
    }
}
