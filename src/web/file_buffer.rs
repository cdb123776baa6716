//! A file's bytes in wasm memory. All figures share that memory, so they share one budget.

use std::cell::Cell;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::packed::{MAX_ARRAYS, check_size};
use crate::text::{Message, files};

const BUDGET: usize = 2 * MAX_ARRAYS;

thread_local! {
    static IN_USE: Cell<usize> = const { Cell::new(0) };
}

#[derive(Default)]
pub struct FileBuffer(Vec<u8>);

impl FileBuffer {
    pub fn of(data: &JsValue) -> Result<Self, Message> {
        let mut buffer = Self::default();
        buffer.append(data)?;
        Ok(buffer)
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
        // The limit depends on the format, which the file's first bytes tell.
        let header = if start == 0 { &bytes.subarray(0, 8).to_vec() } else { &self.0 };
        check_size(header, start as f64 + f64::from(bytes.length()))?;
        let length = bytes.length() as usize;
        if IN_USE.get() + length > BUDGET {
            return Err(files::too_many_at_once(BUDGET >> 20));
        }
        self.0.try_reserve(length).map_err(|_| files::out_of_memory())?;
        IN_USE.set(IN_USE.get() + length);
        self.0.resize(start + length, 0);
        bytes.copy_to(&mut self.0[start..]);
        Ok(())
    }

    /// Once the file has begun: refuses it if `size` is too large, and otherwise makes room for it.
    pub fn reserve(&mut self, size: f64) -> Result<(), Message> {
        check_size(&self.0, size)?;
        let missing = (size as usize).saturating_sub(self.0.len());
        self.0.try_reserve_exact(missing).map_err(|_| files::out_of_memory())
    }

    pub fn as_slice(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for FileBuffer {
    fn drop(&mut self) {
        IN_USE.set(IN_USE.get() - self.0.len());
    }
}
