//! Arrays to pass on: all of them, or only what one head or one layer needs.

use super::axes::Axis::{Column, Head, Row};
use super::key::NUMBERS;
use super::{Array, Arrays, Key, RawArrays, Shapes, Values};
use crate::pace::{Pace, finish};
use crate::packed::{Buffer, npz};
use crate::text::{self, Message};

/// An item of the batch, a layer, and one of its heads or else all.
pub type Excerpt = (usize, usize, Option<usize>);

impl Arrays {
    /// All the arrays as an NPZ, without pausing.
    pub fn to_npz<B: Buffer>(&self) -> Result<B, Message> {
        finish(self.share(None, None, &Pace::default()))
    }

    /// The arrays, or `only` an excerpt, as an NPZ. `source` is the title if they have none.
    pub async fn share<B: Buffer>(
        &self,
        only: Option<Excerpt>,
        source: Option<&str>,
        pace: &Pace,
    ) -> Result<B, Message> {
        let mut changed = match only {
            Some(only) => self.excerpt(only, pace).await?,
            None => RawArrays::default(),
        };
        if let Some(title) = source.filter(|_| !self.has(Key::Title)) {
            changed.insert(Key::Title, Array::of_text(title))?;
        }
        let kept = self.raw.iter().filter(|&(key, _)| changed.get(key).is_none());
        let all = kept.chain(changed.iter());
        let members = Vec::from_iter(all.map(|(key, array)| (key.name(), array.to_npy())));
        npz::write_paced(&members, pace).await
    }

    /// The arrays that differ in an excerpt. Their numbers keep their type, and so are exact.
    async fn excerpt(
        &self,
        (item, layer, head): Excerpt,
        pace: &Pace,
    ) -> Result<RawArrays, Message> {
        let mut arrays = RawArrays::default();
        for (key, array) in self.raw.iter() {
            let Some(layout) = self.shapes.layout(key) else { continue };
            let Some((_, [start, ..])) = self.locate(key, [item, layer, head.unwrap_or(0)], 0)
            else {
                continue;
            };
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
                _ => continue,
            };
            let (sizes, strides) = (&sizes[4 - axes..], &strides[4 - axes..]);
            arrays.insert(key, array.gather(start, sizes, strides, pace).await?)?;
        }
        let axes = if self.has(Key::Q) { "head token dim" } else { "head query key" };
        arrays.insert(Key::Axes, Array::of_text(axes))?;
        // What a mask means is told from all of it, and one head's part may look like something else.
        let values = Values::new(&arrays, &Shapes::new(&arrays)?, pace).await;
        if !values.is_ok_and(|it| it.unmasked == self.values.unmasked) {
            return Err(text::arrays::not_alone());
        }
        for (axis, index) in [Some(item), Some(layer), head].into_iter().enumerate() {
            if let Some(index) = index.filter(|_| self.are_several()[axis]) {
                let number = Array::of_numbers(&self.numbers()[axis][index..=index]);
                arrays.insert(NUMBERS[axis], number)?;
            }
        }
        if let Some((layout, image)) = self.picture_layout.as_ref().zip(self.raw.get(Key::Image)) {
            arrays.insert(Key::Image, layout.of_item(image, item, pace).await?)?;
        }
        Ok(arrays)
    }
}
