//! Says which data, and which head of them, a figure shows.

use super::Scene;
use super::dataset::DataKind;
use crate::pace::Pace;
use crate::packed::Buffer;
use crate::text::{Message, files, panels};

impl Scene {
    /// Names a layer's head, or its mean, from their indices.
    pub fn describe_head(&self, (layer, head): (usize, Option<usize>)) -> Message {
        let [layers, heads] = self.dataset.grid_numbers();
        match (layers, head.map(|head| heads[head] as usize)) {
            ([1], Some(head)) => panels::head_alone(head),
            ([1], None) => panels::mean_alone(heads.len()),
            (_, Some(head)) => panels::layer_and_head(layers[layer] as usize, head),
            (_, None) => panels::layer_and_mean(layers[layer] as usize, heads.len()),
        }
    }

    /// Names the item and the head on show, each only if the data, or the model that they were cut
    /// from, have more than one.
    pub fn item_and_head(&self) -> impl Iterator<Item = Message> + use<> {
        let (number, count) = (self.settings.item as usize, self.batch_size());
        let item = match self.dataset.arrays().map(|arrays| &arrays.numbers()[0]) {
            Some(numbers) if numbers[count - 1] as usize != count => {
                Some(panels::lone_item(number))
            }
            _ => (count > 1).then(|| panels::item(number, count)),
        };
        let has_others = self.dataset.grid_numbers() != [[1], [1]];
        item.into_iter()
            .chain(has_others.then(|| panels::sentence(&self.describe_head(self.head_index()))))
    }

    /// `source`, and then `item_and_head`.
    pub fn heading(&self) -> Message {
        let source = self.source().map(|source| panels::sentence(&source));
        Message::sentences(source.into_iter().chain(self.item_and_head()))
    }

    /// Whether own arrays hold more than the head on show.
    pub fn has_other_heads(&self) -> bool {
        self.has_own_arrays() && (self.dataset.grid() != [1, 1] || self.batch_size() > 1)
    }

    /// Own arrays as an NPZ that names its source, perhaps with only the head on show.
    pub async fn arrays_to_share<B: Buffer>(
        &self,
        is_head_only: bool,
        pace: &Pace,
    ) -> Result<Option<B>, Message> {
        let DataKind::Arrays { arrays, item } = &self.dataset.kind else { return Ok(None) };
        if !self.has_own_arrays() {
            return Ok(None);
        }
        let (layer, head) = self.head_index();
        let (only, source) = (is_head_only.then_some((*item, layer, head)), self.source());
        arrays.share(only, source.as_ref().map(Message::english), pace).await.map(Some)
    }

    /// Where own arrays came from: their title, or else the name of their file.
    pub fn source(&self) -> Option<Message> {
        let title = self.file.as_ref().filter(|_| self.has_own_arrays())?.title();
        Some(title).filter(|it| {
            ![files::inline(), files::unnamed(), files::pasted(), Message::default()].contains(it)
        })
    }
}
