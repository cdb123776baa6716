//! The queries, or the keys, in one list order.
//!
//! A *point* is an identity, counted from 0. A *slot* is an index in the list, and a *rank* an
//! index along the heatmap's axis.

use std::cell::OnceCell;
use std::ops::Deref;

use super::Shared;
use crate::cloud::{Cloud, Silhouette};
use crate::random::{inverse, permutation};

pub struct Sequence {
    pub cloud: Shared<Cloud>,
    /// The point in each slot.
    pub order: Vec<usize>,
    /// Each point's slot.
    pub slot_of: Vec<usize>,
    /// Each point's rank in the cloud's own arrangement, unless the list's order is on show.
    arranged_ranks: Option<Vec<usize>>,
    silhouette: OnceCell<Silhouette>,
}

impl Sequence {
    pub fn new(cloud: Shared<Cloud>, shuffle: u32, shows_list_order: bool) -> Self {
        let order = permutation(cloud.len(), shuffle);
        let arranged_ranks = (!shows_list_order).then(|| inverse(&cloud.arranged));
        Self { slot_of: inverse(&order), order, cloud, arranged_ranks, silhouette: OnceCell::new() }
    }

    pub fn unshuffled(&self) -> Self {
        Self::new(self.cloud.clone(), 0, true)
    }

    /// The points, in the order of the heatmap's axis.
    pub fn shown_order(&self) -> &[usize] {
        if self.arranged_ranks.is_some() { &self.arranged } else { &self.order }
    }

    /// Each point's index in `shown_order`.
    pub fn shown_ranks(&self) -> &[usize] {
        self.arranged_ranks.as_ref().unwrap_or(&self.slot_of)
    }

    /// The index of `point` among some points in shown order, or of its neighbour if it is left out.
    pub fn closest(&self, shown: impl Iterator<Item = usize>, point: usize) -> Option<usize> {
        let rank = self.shown_ranks();
        let distance = |&(_, other): &(usize, usize)| rank[other].abs_diff(rank[point]);
        shown.enumerate().min_by_key(distance).map(|(at, _)| at)
    }

    pub fn silhouette(&self) -> &Silhouette {
        self.silhouette.get_or_init(|| Silhouette::of(&self.points))
    }
}

impl Deref for Sequence {
    type Target = Cloud;

    fn deref(&self) -> &Cloud {
        &self.cloud
    }
}
