//! The part of the user's own arrays that goes into a link, a saved page or a picture.

use super::dataset::DataKind;
use super::{Scene, caption, defaults};
use crate::pace::Pace;
use crate::packed::Buffer;
use crate::settings::{Change, Panel, Refusal};
use crate::text::Message;

/// Whether own arrays hold more than the head on show.
pub fn has_other_heads(scene: &Scene) -> bool {
    scene.has_own_arrays() && (scene.dataset.grid() != [1, 1] || scene.batch_size() > 1)
}

/// The scene for a picture of one head: without the panels that show them all. Where it has no
/// others, the usual ones stand in.
pub fn without_other_heads(scene: &Scene) -> Result<Scene, Refusal> {
    let of_one_head = |mut panels: Vec<Panel>| {
        panels.retain(|panel| ![Panel::Ranking, Panel::Overview].contains(panel));
        panels
    };
    let own = of_one_head(scene.panels());
    let panels = if own.is_empty() { of_one_head(defaults::panels(scene)) } else { own };
    scene.with(&[Change::Panels(Some(panels))])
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
