//! Which query, key, item, layer and head are selected. Settings name them by numbers, which count
//! from 1 and may have gaps, and the code uses indices.

use super::{File, Scene, Sequence};
use crate::cloud::FEW;
use crate::settings::{Change, Direction, Panel, PointRef, Rank, SceneName, Setting, Settings};

/// How many points of a larger cloud a table lists.
pub const TABLE_POINTS: usize = 6;

/// Replaces an item, layer or head of 1, the default, by the first that the arrays have.
pub fn start_at_first(settings: &mut Settings, file: Option<&File>) {
    let (SceneName::File, Some(File::Arrays(_, arrays))) = (settings.scene, file) else { return };
    let chosen = [&mut settings.item, &mut settings.layer].into_iter().chain(&mut settings.head);
    for (number, numbers) in chosen.zip(arrays.numbers()).filter(|(number, _)| **number == 1) {
        *number = numbers[0];
    }
}

impl Scene {
    /// The change that selects this point as the query.
    pub fn pick_query(&self, point: usize) -> Change {
        Change::Query(Some(PointRef::Number(self.queries.number(point))))
    }

    /// The change that selects this key as the second point.
    pub fn pick_other(&self, point: usize) -> Change {
        Change::Other(Some(PointRef::Number(self.keys.number(point))))
    }

    /// The highest number that this setting accepts. `None` unless it selects something in the data.
    pub fn max_number(&self, setting: Setting) -> Option<usize> {
        match (setting, self.head_numbers(setting)) {
            (_, Some(numbers)) => numbers.last().map(|&last| last as usize),
            (Setting::Query, _) => Some(self.queries.last_number()),
            (Setting::Other, _) => Some(self.keys.last_number()),
            (Setting::Item, _) => Some(self.batch_size()),
            _ => None,
        }
    }

    /// Whether the numbering skips this number, as it does for a stray point or a left-out layer.
    pub fn is_gap(&self, setting: Setting, number: u32) -> bool {
        match (setting, self.head_numbers(setting)) {
            (_, Some(numbers)) => !numbers.contains(&number),
            (Setting::Query, _) => self.queries.point_numbered(number).is_none(),
            (Setting::Other, _) => self.keys.point_numbered(number).is_none(),
            _ => false,
        }
    }

    fn head_numbers(&self, setting: Setting) -> Option<&[u32]> {
        match setting {
            Setting::Item => Some(&self.dataset.arrays()?.numbers()[0]),
            Setting::Layer => Some(self.dataset.grid_numbers()[0]),
            Setting::Head => Some(self.dataset.grid_numbers()[1]),
            _ => None,
        }
    }

    /// The queries and the keys that get rows in a table, in list order: all of a few, or else the
    /// query and its heaviest keys. Where rows of weights are slow to compute, one query will do.
    pub fn table_points(&self) -> [Vec<usize>; 2] {
        let few = |side: &Sequence, is_wanted: &dyn Fn(usize) -> bool| -> Vec<usize> {
            side.order.iter().copied().filter(|&it| side.len() <= FEW || is_wanted(it)).collect()
        };
        let top = self.query.top_keys(TABLE_POINTS - 1);
        let is_self = self.is_self_attention();
        let keys =
            few(&self.keys, &|key| (is_self && key == self.query.index) || top.contains(&key));
        let queries =
            if is_self { keys.clone() } else { few(&self.queries, &|it| it == self.query.index) };
        let is_quick = queries.len() <= self.attention.affordable_rows(1 << 20);
        [if is_quick { queries } else { vec![self.query.index] }, keys]
    }

    pub fn shows_column(&self) -> bool {
        self.settings.direction == Direction::Column
    }

    /// Whether the figure is about a key as well as a query, so that a click may pick one.
    pub fn has_pair(&self) -> bool {
        self.shows_column()
            || (self.settings.rank == Rank::Pair && self.panels().contains(&Panel::Ranking))
    }

    /// Whether pictures mark the second point. A default that nobody picked would only confuse.
    pub fn shows_other(&self) -> bool {
        self.shows_column() || (self.has_pair() && self.settings.other.is_some())
    }

    /// Whether the first of a pair has been picked, and the second not yet.
    pub fn awaits_other(&self) -> bool {
        self.has_pair() && self.settings.query.is_some() && self.settings.other.is_none()
    }
}
