//! What a loaded file turned out to be.

use serde::{Deserialize, Serialize};

use super::Shared;
use crate::arrays::{self, Arrays};
use crate::cloud::Source;
use crate::pace::Pace;
use crate::packed;
use crate::text::{Message, files};

#[derive(Serialize, Deserialize)]
pub enum File {
    /// One cloud, or a batch.
    Clouds(Vec<Source>),
    Arrays(Message, Shared<Arrays>),
    /// The name of a file that could not be read. The figure stays empty, since a built-in shape
    /// would be mistaken for the file's content.
    Missing(Message),
}

impl File {
    /// `seg_file` is a file of labels that came with it.
    pub async fn read(
        bytes: &[u8],
        seg_file: Option<&[u8]>,
        name: Message,
        pace: &Pace,
    ) -> Result<Self, Message> {
        let unpacked;
        let bytes = if packed::is_base64(bytes) {
            unpacked = packed::unpack_base64(bytes, pace)
                .await
                .map_err(|cause| files::cannot_read(&name, &cause))?;
            &unpacked
        } else {
            bytes
        };
        match arrays::read(bytes, pace).await.transpose() {
            Some(arrays) => Self::of_arrays(name, arrays),
            None => Source::read(bytes, seg_file, name, pace).await.map(Self::Clouds),
        }
    }

    pub fn of_arrays(name: Message, read: Result<Arrays, Message>) -> Result<Self, Message> {
        let arrays = read.map_err(|cause| files::cannot_read(&name, &cause))?;
        Ok(Self::Arrays(name, Shared::new(arrays)))
    }

    pub fn name(&self) -> &Message {
        match self {
            Self::Clouds(sources) => &sources[0].name,
            Self::Arrays(name, _) | Self::Missing(name) => name,
        }
    }

    /// The arrays' `title`, or else the file's name.
    pub fn title(&self) -> Message {
        let own = self.arrays().and_then(Arrays::title);
        own.map_or_else(|| self.name().clone(), Message::from)
    }

    pub fn clouds(&self) -> &[Source] {
        if let Self::Clouds(sources) = self { sources } else { &[] }
    }

    pub fn arrays(&self) -> Option<&Arrays> {
        if let Self::Arrays(_, arrays) = self { Some(arrays) } else { None }
    }

    /// `None` once the arrays are shared.
    pub fn arrays_mut(&mut self) -> Option<&mut Arrays> {
        if let Self::Arrays(_, arrays) = self { arrays.get_mut() } else { None }
    }

    /// Roughly how much memory it takes.
    pub fn byte_size(&self) -> usize {
        match self {
            Self::Arrays(_, arrays) => arrays.byte_size(),
            _ => self.clouds().iter().map(|cloud| size_of_val(&cloud.points[..])).sum(),
        }
    }

    /// Adds a notice to the data. Call it before the arrays are shared.
    pub fn with_notice(mut self, notice: &Message) -> Self {
        if let Self::Clouds(sources) = &mut self {
            sources.iter_mut().for_each(|it| it.notices.push(notice.clone()));
        } else if let Some(arrays) = self.arrays_mut() {
            arrays.notices.push(notice.clone());
        }
        self
    }
}

/// Reads any bytes at all as arrays, and checks that what is accepted can be computed and saved.
#[cfg(any(test, fuzzing))]
pub fn exercise(bytes: &[u8]) -> bool {
    use crate::pace::finish;
    use crate::settings::Change;
    let pace = Pace::default();
    let Ok(Some(arrays)) = finish(arrays::read(bytes, &pace)) else { return false };
    assert!(finish(arrays::read(&arrays.to_npz::<Vec<u8>>().unwrap(), &pace)).unwrap().is_some());
    let [item, layer, head] = arrays.numbers().each_ref().map(|it| it[it.len() - 1]);
    let last =
        [Change::Item(item), Change::Layer(layer), Change::Head(Some(head)), Change::Shuffle(1)];
    let file = Shared::new(File::Arrays(Message::default(), Shared::new(arrays)));
    let scene = super::Scene::new(Default::default()).unwrap();
    let scene = scene.with_file(file, &last).unwrap();
    assert!(scene.query.row.weights.iter().all(|weight| (0.0..=1e20).contains(weight)));
    assert!(scene.query.row.output.iter().all(|y| y.is_finite()));
    assert!(scene.query.shuffle_defect().weights.is_finite());
    true
}
