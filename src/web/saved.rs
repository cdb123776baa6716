//! Brings a removed figure's session back from the bytes that its element kept.

use js_sys::{Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use super::js_bytes::Cursor;
use super::slices;
use crate::pace::{Pace, finish};
use crate::session::Saved;
use crate::text::Language;

/// A saved session, read back into wasm memory. The shim must mount it or free it.
#[wasm_bindgen]
pub struct Restored(pub(super) Saved);

#[wasm_bindgen]
impl Restored {
    #[wasm_bindgen(js_name = betweenFrames, unchecked_return_type = "Promise<Restored | undefined>")]
    pub fn between_frames(bytes: Uint8Array, is_wanted: Function) -> Promise {
        slices::promise(Language::English, Some(is_wanted), async |pace| {
            Ok(Self(Saved::read(Cursor::new(bytes), pace).await?).into())
        })
    }

    /// Reads without pausing, for a script's call, which must take effect before its next one.
    pub fn now(bytes: Uint8Array) -> Result<Self, JsError> {
        let saved = finish(Saved::read(Cursor::new(bytes), &Pace::default()));
        saved.map(Self).map_err(|reason| JsError::new(reason.english()))
    }
}
