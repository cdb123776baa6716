//! What a loaded file turned out to be.

use super::Shared;
use crate::arrays::{self, Arrays};
use crate::cloud::Source;
use crate::pace::Pace;
use crate::packed;
use crate::text::{Message, files};

pub enum File {
    Cloud(Source),
    Arrays(Message, Shared<Arrays>),
}

impl File {
    pub async fn read(bytes: &[u8], name: Message, pace: &Pace) -> Result<Self, Message> {
        let opened;
        let bytes = if packed::is_base64(bytes) {
            opened = packed::open(bytes, pace)
                .await
                .map_err(|cause| files::cannot_read(&name, &cause))?;
            &opened
        } else {
            bytes
        };
        if arrays::recognises(bytes) {
            Self::of_arrays(name, arrays::read(bytes, pace).await)
        } else {
            Source::read(bytes, name, pace).await.map(Self::Cloud)
        }
    }

    pub fn of_arrays(name: Message, read: Result<Arrays, Message>) -> Result<Self, Message> {
        let arrays = read.map_err(|cause| files::cannot_read(&name, &cause))?;
        Ok(Self::Arrays(name, Shared::new(arrays)))
    }

    pub fn name(&self) -> &Message {
        match self {
            Self::Cloud(Source { name, .. }) | Self::Arrays(name, _) => name,
        }
    }
}

/// Reads any bytes at all as arrays, and checks that what is accepted can be computed and saved.
#[cfg(any(test, fuzzing))]
pub fn exercise(bytes: &[u8]) -> bool {
    use crate::pace::finish;
    use crate::settings::{Settings, change};
    let pace = Pace::default();
    let Ok(arrays) = finish(arrays::read(bytes, &pace)) else { return false };
    assert!(finish(arrays::read(&arrays.to_npz(), &pace)).is_ok());
    let last = [("layer", arrays.sizes.layers), ("head", arrays.sizes.heads), ("shuffle", 1)];
    let file = Shared::new(File::Arrays(Message::default(), Shared::new(arrays)));
    let scene = super::Scene::new(Settings::default(), None, |_| Ok(())).unwrap();
    let scene =
        scene.with_source(file, &last.map(|(name, it)| change(name, it.to_string()))).unwrap();
    assert!((scene.row.weights.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(scene.row.output.iter().all(|y| y.is_finite()));
    assert!(scene.shuffle_defect().weights.is_finite());
    true
}
