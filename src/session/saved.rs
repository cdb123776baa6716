//! A session as bytes.
//!
//! wasm memory is not garbage-collected, so a figure that leaves the page frees all of its own
//! and hands these to its element, in case it is put back. They never outlive the page.
//!
//! The layout is a length, a `Saved` of that length in postcard, and the numbers of any arrays.

use std::io::{BufWriter, Read, Write};

use postcard::ser_flavors::Size;
use serde::{Deserialize, Serialize};

use super::{Markup, SamplingChoices, Session};
use crate::pace::Pace;
use crate::packed::{Buffer, read_exact, write_all};
use crate::scene::{File, Scene, SceneState, Shared};
use crate::settings::Refusal;
use crate::text::Message;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    scene: SceneState,
    markup: Markup,
    is_markup_file: bool,
    /// The markup's own file, if the scene has another. Starting over goes back to it.
    displaced_file: Option<Shared<File>>,
    sampling: SamplingChoices,
}

fn as_message(error: impl ToString) -> Message {
    error.to_string().into()
}

impl Saved {
    pub async fn write<B: Buffer>(&self, pace: &Pace) -> Result<B, Message> {
        let files = self.scene.file.iter().chain(&self.displaced_file);
        let arrays = files.filter_map(|file| file.arrays());
        let numbers = Vec::from_iter(arrays.flat_map(|arrays| arrays.raw.bytes()));
        let length = postcard::serialize_with_flavor(self, Size::default()).map_err(as_message)?;
        let size = size_of::<usize>() + length + numbers.iter().map(|it| it.len()).sum::<usize>();
        let mut writer = B::writer(size)?;
        writer.write_all(&length.to_le_bytes()).map_err(as_message)?;
        postcard::to_io(self, BufWriter::new(&mut writer)).map_err(as_message)?;
        for bytes in numbers {
            write_all(&mut writer, bytes, pace).await.map_err(as_message)?;
        }
        Ok(B::written(writer))
    }

    pub async fn read(mut reader: impl Read, pace: &Pace) -> Result<Self, Message> {
        let mut length = [0; size_of::<usize>()];
        reader.read_exact(&mut length).map_err(as_message)?;
        let bytes = read_exact(&mut reader, usize::from_le_bytes(length), pace).await?;
        let mut saved: Self = postcard::from_bytes(&bytes).map_err(as_message)?;
        let files = saved.scene.file.iter_mut().chain(&mut saved.displaced_file);
        for arrays in files.filter_map(|file| file.get_mut()?.arrays_mut()) {
            arrays.raw.refill(&mut reader, pace).await?;
        }
        Ok(saved)
    }
}

impl Session {
    pub fn save(&self) -> Saved {
        let (markup, sampling) = (self.markup.clone(), self.sampling.clone());
        let is_markup_file = self.markup_file == self.scene.file;
        let displaced_file = self.markup_file.clone().filter(|_| !is_markup_file);
        Saved { scene: self.scene.state(), markup, is_markup_file, displaced_file, sampling }
    }

    pub fn restore(
        Saved { scene, markup, is_markup_file, displaced_file, sampling }: Saved,
    ) -> Result<Self, Refusal> {
        let markup_file = if is_markup_file { scene.file.clone() } else { displaced_file };
        Ok(Self { markup, markup_file, sampling, ..Self::new(Scene::new(scene)?) })
    }
}
