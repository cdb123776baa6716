//! Arrays to pass on: all of them, or only what one head or one layer needs.

use super::axes::Axis::{Column, Head, Row};
use super::key::NUMBERS;
use super::{Array, Arrays, Key};
use crate::packed::{Buffer, npz};
use crate::text::Message;

/// An item of the batch, a layer, and one of its heads or else all.
pub type Excerpt = (usize, usize, Option<usize>);

impl Arrays {
    /// As an NPZ. `source` becomes the title of arrays that have none.
    pub fn to_npz<B: Buffer>(
        &self,
        only: Option<Excerpt>,
        source: Option<&str>,
    ) -> Result<B, Message> {
        let mut changed = only.map(|only| self.excerpt(only)).unwrap_or_default();
        let title = source.filter(|_| !self.has(Key::Title));
        changed.extend(title.map(|title| (Key::Title, Array::of_text(title))));
        let kept = self.raw.iter().filter(|(key, _)| changed.iter().all(|(other, _)| other != key));
        let all = kept.chain(changed.iter().map(|(key, array)| (*key, array)));
        npz::write(&Vec::from_iter(all.map(|(key, array)| (key.name(), array.to_npy()))))
    }

    /// The arrays that differ in an excerpt. Their numbers keep their type, and so are exact.
    fn excerpt(&self, (item, layer, head): Excerpt) -> Vec<(Key, Array)> {
        let cut = |(key, array): (Key, &Array)| {
            let layout = self.shapes.layout(key)?;
            let (_, [start, ..]) = self.locate(key, [item, layer, head.unwrap_or(0)], 0)?;
            let heads = if head.is_some() { 1 } else { layout.size(Head) };
            let sizes = [1, heads, layout.size(Row), layout.size(Column)];
            let strides = [0, layout.stride(Head), layout.stride(Row), layout.stride(Column)];
            let axes = match key {
                Key::AttentionMask if array.shape.len() > 2 => 4,
                Key::Q | Key::K | Key::V | Key::Weights | Key::Bias | Key::Mask => 3,
                Key::QScale | Key::KScale | Key::VScale => 3,
                Key::Points | Key::QueryPoints => 2,
                Key::Names | Key::QueryNames | Key::Labels => 1,
                Key::PaddingMask | Key::AttentionMask => 1,
                _ => return None,
            };
            Some((key, array.gather(start, &sizes[4 - axes..], &strides[4 - axes..])))
        };
        let mut arrays: Vec<_> = self.raw.iter().filter_map(cut).collect();
        let axes = if self.has(Key::Q) { "head token dim" } else { "head query key" };
        arrays.push((Key::Axes, Array::of_text(axes)));
        for ((key, numbers), index) in
            NUMBERS.into_iter().zip(self.numbers()).zip([Some(item), Some(layer), head])
        {
            arrays.push((key, Array::of_numbers(index.map_or(numbers, |it| &numbers[it..=it]))));
        }
        let picture = self.picture_layout.as_ref().zip(self.raw.get(Key::Image));
        arrays.extend(picture.map(|(layout, image)| (Key::Image, layout.of_item(image, item))));
        arrays
    }
}
