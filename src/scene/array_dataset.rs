//! The dataset of one item of arrays: its queries and keys, and the pair that it opens on.

use super::dataset::{DataKind, Dataset};
use super::drawn_points::DrawnPoints;
use super::{Shared, evenly_spaced};
use crate::arrays::{Arrays, Key, Sizes};
use crate::cloud::{Cloud, Name, Up};

/// The most entries of A that the search for a default query looks at.
const SEARCHED_ENTRIES: usize = 1 << 21;

impl Dataset {
    /// `names` are the queries', then the keys'.
    pub fn of_arrays(
        arrays: Shared<Arrays>,
        item: usize,
        [query_names, names]: [Vec<Name>; 2],
        up: Up,
    ) -> Self {
        let Sizes { queries: m, keys: n, .. } = arrays.sizes();
        let padding = arrays.padding(item);
        let DrawnPoints { sides: [query_points, points], is_flat, filler } =
            DrawnPoints::new(&arrays, item, up, &padding);
        // A mask, a bias or a grid is about the order of the list.
        let in_order = arrays.has_bias() || arrays.grid.is_some();
        let members = |count, points, names, labels| Cloud {
            is_flat,
            ..Cloud::of_members(count, points, names, labels, in_order)
        };
        let keys = members(n, points, names, arrays.texts(Key::Labels, item));
        let keys = Shared::new(
            Cloud { grid: arrays.grid, filler, ..keys }.with_examples_outside(&padding),
        );
        let queries = if arrays.is_cross() {
            Shared::new(members(m, query_points, query_names, None))
        } else {
            keys.clone()
        };
        let kind = DataKind::Arrays { arrays: arrays.clone(), item };
        let padding = if arrays.is_cross() { Vec::new() } else { padding };
        let mut dataset = Self { padding, ..Self::of_clouds([queries, keys], kind) };
        let is_shape = dataset.queries.has_coordinates() && !dataset.queries.is_named();
        if in_order || !is_shape || arrays.has_empty_rows() {
            dataset.default_query = dataset.widest_query(&arrays, item);
        }
        dataset.default_other = dataset.unmasked_other(&arrays, item);
        Self { notices: arrays.notices.clone(), ..dataset }
    }

    /// Among a sample of the queries that are not padding, the one with the most keys to attend to.
    fn widest_query(&self, arrays: &Arrays, item: usize) -> usize {
        let real = Vec::from_iter((0..self.queries.len()).filter(|&query| !self.is_padding(query)));
        let sample = evenly_spaced(real.len(), SEARCHED_ENTRIES / self.keys.len());
        let places = [vec![0], sample, vec![real.len() - 1]].concat();
        arrays.widest_query(item, &Vec::from_iter(places.into_iter().map(|place| real[place])))
    }

    /// `default_other` if the default query may attend to it, or else the next key that it may.
    fn unmasked_other(&self, arrays: &Arrays, item: usize) -> usize {
        let (query, n) = (self.default_query, self.keys.len());
        let bias = arrays.bias([item, 0, 0], query);
        let is_another =
            |&key: &usize| bias[key].is_finite() && (arrays.is_cross() || key != query);
        let after_query = (1..=n).map(|step| (query + step) % n);
        [self.default_other]
            .into_iter()
            .chain(after_query)
            .find(is_another)
            .unwrap_or((query + 1) % n)
    }
}
