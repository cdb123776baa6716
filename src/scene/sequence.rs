//! The queries, or the keys, in one list order.
//!
//! A *point* is an identity, counted from 0. A *slot* is an index in the list, and a *rank* an
//! index along the heatmap's axis.

use std::cell::OnceCell;
use std::ops::Deref;

use super::Shared;
use crate::cloud::{Cloud, Silhouette};
use crate::random::{inverse, permutation};
use crate::settings::Hide;

pub struct Sequence {
    pub cloud: Shared<Cloud>,
    /// The point in each slot.
    pub order: Vec<usize>,
    /// Each point's slot.
    pub slot_of: Vec<usize>,
    /// The points that pictures leave out, rising.
    pub hidden: Vec<usize>,
    /// Whether pictures follow `order`, and not the cloud's own arrangement.
    shows_list_order: bool,
    /// The points on show and each point's rank, unless those are `order` and `slot_of`.
    shown: Option<[Vec<usize>; 2]>,
    silhouette: OnceCell<Silhouette>,
}

impl Sequence {
    pub fn new(cloud: Shared<Cloud>, shuffle: u32, shows_list_order: bool, hide: Hide) -> Self {
        let order = permutation(cloud.len(), shuffle);
        let is_hidden = |&point: &usize| match hide {
            Hide::None => false,
            Hide::Special => cloud.is_special(point),
            Hide::First => cloud.is_special(point) || point == 0,
        };
        let is_filler = |point: &usize| cloud.filler.binary_search(point).is_ok();
        let mut hidden =
            Vec::from_iter((0..cloud.len()).filter(|it| is_hidden(it) || is_filler(it)));
        if hidden.len() == cloud.len() {
            hidden.clear();
        }
        let shown = (!shows_list_order || !hidden.is_empty()).then(|| {
            let (mut shown, mut ranks) = (Vec::new(), vec![0; cloud.len()]);
            for &point in if shows_list_order { &order } else { &cloud.arranged } {
                // A hidden point has the rank of a neighbour.
                ranks[point] = shown.len().min(cloud.len() - hidden.len() - 1);
                shown.extend(hidden.binary_search(&point).is_err().then_some(point));
            }
            [shown, ranks]
        });
        Self {
            slot_of: inverse(&order),
            order,
            cloud,
            hidden,
            shows_list_order,
            shown,
            silhouette: OnceCell::new(),
        }
    }

    /// Each slot's original position or, where a shuffle leaves positions behind, its own.
    pub fn positions(&self, stay: bool) -> Vec<usize> {
        if stay { (0..self.len()).collect() } else { self.order.clone() }
    }

    pub fn unshuffled(&self) -> Self {
        Self::new(self.cloud.clone(), 0, true, Hide::None)
    }

    /// Which tokens could be hidden: the special ones or, if there are none, the first, which such a
    /// model uses as its attention sink.
    pub fn hideable(&self) -> Option<Hide> {
        match (0..self.names.len().max(1)).any(|point| self.is_special(point)) {
            true => Some(Hide::Special),
            false => (self.is_named() && !self.has_coordinates()).then_some(Hide::First),
        }
    }

    pub fn is_hidden(&self, point: usize) -> bool {
        self.hidden.binary_search(&point).is_ok()
    }

    /// Whether the setting `hide` leaves any out, besides padding that is never drawn.
    pub fn hides_tokens(&self) -> bool {
        self.hidden.len() > self.filler.len()
    }

    /// The points that are not hidden, in the order of the heatmap's axis.
    pub fn shown_order(&self) -> &[usize] {
        self.shown.as_ref().map_or(&self.order, |[order, _]| order)
    }

    pub fn shown_len(&self) -> usize {
        self.shown_order().len()
    }

    /// Each point's index in `shown_order`.
    pub fn shown_ranks(&self) -> &[usize] {
        self.shown.as_ref().map_or(&self.slot_of, |[_, ranks]| ranks)
    }

    /// The shown point that is `by` places after `point`, or the one at that end. `point` itself may
    /// be hidden.
    pub fn step(&self, point: usize, by: isize) -> usize {
        let all = if self.shows_list_order { &self.order } else { &self.cloud.arranged };
        let before = all.iter().take_while(|&&it| it != point);
        let rank = before.filter(|&&it| !self.is_hidden(it)).count();
        // A hidden point's rank is that of the next shown one, which is a step forward already.
        let by = if self.is_hidden(point) && by > 0 { by - 1 } else { by };
        self.shown_order()[rank.saturating_add_signed(by).min(self.shown_len() - 1)]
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
