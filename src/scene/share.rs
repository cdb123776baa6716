//! The part of the user's own arrays that goes into a link or a saved page.

use super::dataset::DataKind;
use super::{Scene, caption};
use crate::pace::Pace;
use crate::packed::Buffer;
use crate::text::Message;

/// Whether own arrays hold more than the head on show.
pub fn has_other_heads(scene: &Scene) -> bool {
    scene.has_own_arrays() && (scene.dataset.grid() != [1, 1] || scene.batch_size() > 1)
}

/// Own arrays as an NPZ that names its source, perhaps with only the head on show.
pub async fn to_npz<B: Buffer>(
    scene: &Scene,
    is_head_only: bool,
    pace: &Pace,
) -> Result<Option<B>, Message> {
    let DataKind::Arrays { arrays, item } = &scene.dataset.kind else { return Ok(None) };
    if !scene.has_own_arrays() {
        return Ok(None);
    }
    let (layer, head) = scene.attention.head_index();
    let (only, source) = (is_head_only.then_some((*item, layer, head)), caption::source(scene));
    arrays.share(only, source.as_ref().map(Message::english), pace).await.map(Some)
}
