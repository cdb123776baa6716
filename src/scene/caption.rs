//! Says which data, and which head of them, a figure shows.

use super::Scene;
use crate::settings::Setting;
use crate::text::{Message, files, panels};

/// Names the item and the head on show, each only if the data, or the model that they were cut
/// from, have more than one.
pub fn item_and_head(scene: &Scene) -> impl Iterator<Item = Message> + use<> {
    let (number, count) = (scene.settings.item as usize, scene.batch_size());
    let [items, layers, heads] = scene.dataset.are_several();
    let item = match count > 1 && scene.max_number(Setting::Item) == Some(count) {
        true => Some(panels::item(number, count)),
        false => items.then(|| panels::lone_item(number)),
    };
    item.into_iter().chain(
        (layers || heads)
            .then(|| panels::sentence(&scene.dataset.describe_head(scene.attention.head_index()))),
    )
}

/// `source`, and then `item_and_head`.
pub fn heading(scene: &Scene) -> Message {
    let source = source(scene).map(|source| panels::sentence(&source));
    Message::sentences(source.into_iter().chain(item_and_head(scene)))
}

/// Where own arrays came from: their title, or else the name of their file.
pub fn source(scene: &Scene) -> Option<Message> {
    let title = scene.file.as_ref().filter(|_| scene.has_own_arrays())?.title();
    Some(title).filter(|it| {
        ![files::inline(), files::unnamed(), files::pasted(), Message::default()].contains(it)
    })
}
