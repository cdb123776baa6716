//! Says which data, and which head of them, a figure shows.

use super::Scene;
use crate::text::{Message, files, panels};

impl Scene {
    /// Names a layer's head, from their indices.
    pub fn describe_head(&self, [layer, head]: [usize; 2]) -> Message {
        match self.dataset.grid_numbers() {
            [[1], heads] => panels::head_alone(heads[head] as usize),
            [layers, heads] => panels::layer_and_head(layers[layer] as usize, heads[head] as usize),
        }
    }

    /// The item and the head, where there are others, or were.
    pub fn whereabouts(&self) -> impl Iterator<Item = Message> + use<> {
        let (number, count) = (self.settings.item as usize, self.batch_size());
        let item = match self.dataset.arrays().map(|arrays| &arrays.numbers()[0]) {
            Some(numbers) if numbers[count - 1] as usize != count => {
                Some(panels::lone_item(number))
            }
            _ => (count > 1).then(|| panels::item(number, count)),
        };
        let has_others = self.dataset.grid_numbers() != [[1], [1]];
        item.into_iter().chain(has_others.then(|| self.describe_head(self.head_index())))
    }

    /// Where own arrays came from: their title, or else the name of their file.
    pub fn source(&self) -> Option<Message> {
        let arrays = self.dataset.arrays().filter(|_| self.has_own_arrays())?;
        let name = self.file.as_ref()?.name();
        let is_nameless = [files::inline(), files::unnamed(), files::pasted()].contains(name);
        arrays.title().map(Message::from).or((!is_nameless).then(|| name.clone()))
    }
}
