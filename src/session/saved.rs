//! A session as bytes.
//!
//! wasm memory is not garbage-collected, so a figure that leaves the page frees all of its own
//! and hands these to its element, in case it is put back. They never outlive the page.

use serde::{Deserialize, Serialize};

use super::{Markup, SamplingChoices, Session};
use crate::packed::with_capacity;
use crate::scene::{Scene, SceneState};
use crate::settings::Refusal;
use crate::text::Message;

#[derive(Serialize, Deserialize)]
struct Saved {
    scene: SceneState,
    markup: Markup,
    sampling: SamplingChoices,
}

fn as_message(error: postcard::Error) -> Message {
    error.to_string().into()
}

impl Session {
    pub fn save(&self) -> Result<Vec<u8>, Message> {
        let (markup, sampling) = (self.markup.clone(), self.sampling.clone());
        let saved = Saved { scene: self.scene.state(), markup, sampling };
        // A buffer that doubled as it grew could run out of memory on large arrays.
        let size = self.scene.file.as_ref().map_or(0, |file| file.byte_size());
        postcard::to_io(&saved, with_capacity(size + (1 << 16))?).map_err(as_message)
    }

    pub fn restore(bytes: &[u8]) -> Result<Self, Refusal> {
        let Saved { scene, markup, sampling } = postcard::from_bytes(bytes).map_err(as_message)?;
        Ok(Self { markup, sampling, ..Self::new(Scene::new(scene)?) })
    }
}
