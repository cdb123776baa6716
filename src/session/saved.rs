//! A session as bytes.
//!
//! wasm memory is not garbage-collected, so a figure that leaves the page frees all of its own
//! and hands these to its element, in case it is put back. They never outlive the page.

use std::io::BufWriter;

use postcard::ser_flavors::Size;
use serde::{Deserialize, Serialize};

use super::{Markup, SamplingChoices, Session};
use crate::packed::Buffer;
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
    pub fn save<B: Buffer>(&self) -> Result<B, Message> {
        let (markup, sampling) = (self.markup.clone(), self.sampling.clone());
        let saved = Saved { scene: self.scene.state(), markup, sampling };
        let size = postcard::serialize_with_flavor(&saved, Size::default()).map_err(as_message)?;
        let writer = postcard::to_io(&saved, BufWriter::new(B::writer(size)?));
        // `to_io` has flushed it.
        Ok(B::written(writer.map_err(as_message)?.into_parts().0))
    }

    pub fn restore(bytes: &[u8]) -> Result<Self, Refusal> {
        let Saved { scene, markup, sampling } = postcard::from_bytes(bytes).map_err(as_message)?;
        Ok(Self { markup, sampling, ..Self::new(Scene::new(scene)?) })
    }
}
