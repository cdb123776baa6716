//! A session as bytes.
//!
//! wasm memory is not garbage-collected, so a figure that leaves the page frees all of its own
//! and hands these to its element, in case it is put back. They never outlive the page.

use serde::{Deserialize, Serialize};

use super::{Markup, SamplingChoices, Session};
use crate::packed::with_capacity;
use crate::scene::{File, Scene, Shared};
use crate::settings::{Refusal, Setting, Settings};
use crate::text::Message;

/// `F` is a file, borrowed while saving.
#[derive(Serialize, Deserialize)]
struct Saved<F> {
    /// Each setting's text.
    settings: Vec<String>,
    file: Option<F>,
    markup: Markup,
    sampling: SamplingChoices,
}

fn as_message(error: postcard::Error) -> Message {
    error.to_string().into()
}

impl Session {
    pub fn save(&self) -> Result<Vec<u8>, Message> {
        let saved = Saved {
            settings: Setting::all().map(|setting| self.scene.settings.text(setting)).collect(),
            file: self.scene.file.as_deref(),
            markup: self.markup.clone(),
            sampling: self.sampling.clone(),
        };
        // A buffer that doubled as it grew could run out of memory on large arrays.
        let size =
            if let Some(File::Arrays(_, arrays)) = saved.file { arrays.byte_size() } else { 0 };
        postcard::to_io(&saved, with_capacity(size + (1 << 16))?).map_err(as_message)
    }

    pub fn restore(bytes: &[u8]) -> Result<Self, Refusal> {
        let saved: Saved<File> = postcard::from_bytes(bytes).map_err(as_message)?;
        let mut settings = Settings::default();
        for (setting, text) in Setting::all().zip(&saved.settings) {
            settings.assign(setting.parse(text)?);
        }
        let scene = Scene::new(settings, saved.file.map(Shared::new))?;
        Ok(Self { markup: saved.markup, sampling: saved.sampling, ..Self::new(scene) })
    }
}
