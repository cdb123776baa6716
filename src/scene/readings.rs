//! What panels ask of a scene: the query's row seen in several ways, and other rows.

use super::listing::{Asker, Inputs, Listing};
use super::subject::rule_projections;
use super::{Path, Scene, spread};
use crate::attention::{Error, Row, Temperature, maximum, softmax};
use crate::cloud::{FEW, Point, Silhouette};
use crate::model::rules::Projections;
use crate::model::{Omega, Query, Weighting, pooling};
use crate::settings::Pooling;
use crate::text::{Message, number, panels};

impl Scene {
    /// The number of keys.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn is_signed(&self) -> bool {
        self.head.weighting == Weighting::Signed
    }

    pub fn querying_point(&self) -> Option<usize> {
        self.settings.probe.0.is_none().then_some(self.query)
    }

    /// The same, unless an arrow speaks for it.
    pub fn plain_query(&self) -> Option<usize> {
        self.querying_point().filter(|_| self.settings.arrow.is_none())
    }

    pub fn describe_query(&self) -> Message {
        match self.asker() {
            Asker::Point(point) => match self.settings.arrow {
                Some(arrow) => panels::arrow_at(number::vector(&arrow.0)),
                None => self.queries.describe(point),
            },
            Asker::Probe(place) => panels::probe_at(number::vector(&place)),
        }
    }

    /// The query's weight on a key.
    pub fn weight(&self, key: usize) -> f64 {
        self.row.weights[self.keys.slot_of[key]]
    }

    /// The row of one of the queries, or else of whatever is querying.
    pub fn row_of(&self, query: Option<usize>) -> Result<Row, Error> {
        match query.filter(|_| query != self.querying_point()) {
            Some(point) => {
                self.head.read(&Query::Row(self.queries.slot_of[point]), self.settings.temperature)
            }
            None => Ok(Row::clone(&self.row)),
        }
    }

    pub fn omega(&self, row: &Row) -> Omega {
        self.head.weighting.omega(&row.scores, self.settings.temperature)
    }

    /// The q of whatever is querying, if there are any.
    pub fn q(&self) -> Option<Vec<f64>> {
        match self.listing.query(self.asker()).ok()? {
            Query::Row(slot) => Some(self.head.q_and_k()?[0].row(slot).into()),
            Query::Outside(q) => Some(q),
        }
    }

    /// Empty without V.
    pub fn value_of(&self, key: usize) -> &[f64] {
        self.head.v.as_ref().map_or(&[], |v| v.row(self.keys.slot_of[key]))
    }

    /// V in list order, for panels that need `PlacesAsValues`.
    pub fn value_places(&self) -> &[Point] {
        self.head.v.as_ref().map_or(&[], |v| v.as_slice().as_chunks().0)
    }

    pub fn value_place(&self, key: usize) -> Point {
        self.value_places()[self.keys.slot_of[key]]
    }

    pub fn query_value_place(&self) -> Point {
        self.settings.probe.0.unwrap_or_else(|| self.value_place(self.query))
    }

    pub fn value_silhouette(&self) -> &Silhouette {
        self.value_silhouette.get_or_init(|| Silhouette::of(self.value_places()))
    }

    /// Up to `FEW` keys with the largest weights, largest first.
    pub fn most_consulted(&self, count: usize) -> &[usize] {
        &self.heaviest.get_or_init(|| self.heaviest_keys(FEW))[..count.min(self.len())]
    }

    pub fn heaviest_keys(&self, count: usize) -> Vec<usize> {
        // By identity, so that ties fall the same way in any list order.
        let sizes: Vec<f64> = (0..self.len()).map(|key| self.weight(key).abs()).collect();
        heaviest(&sizes, count, -1.0)
    }

    /// The query's total weight on each part.
    pub fn shares(&self) -> Vec<f64> {
        let (mut shares, part_of) = (vec![0.0; self.keys.parts.len()], &self.keys.part_of[..]);
        // A running sum, since neighbours in the list mostly share a part.
        let (mut part, mut sum) = (0, 0.0);
        for (&point, weight) in self.keys.order.iter().zip(&self.row.weights) {
            if part_of[point] != part {
                shares[part] += std::mem::take(&mut sum);
                part = part_of[point];
            }
            sum += weight;
        }
        shares[part] += sum;
        shares
    }

    /// About the largest weight at T = 1, where the head is not one whose scale is known.
    pub fn peak_weight(&self) -> f64 {
        *self.peak.get_or_init(|| {
            let count = if self.head.derivation.is_some() {
                0
            } else {
                self.affordable_rows(1 << 17).clamp(1, 32)
            };
            let peak = |point: usize| {
                let scores = self.head.scores(&Query::Row(self.queries.slot_of[point])).ok()?;
                Some(maximum(&softmax(&scores, Temperature::ONE)))
            };
            spread(self.queries.len(), count).into_iter().filter_map(peak).fold(0.0, f64::max)
        })
    }

    /// yᵢ from T = 0 to ∞. Signed weights have no such path.
    pub fn path(&self) -> &Path {
        self.path.get_or_init(|| {
            let steps = if self.len() > 10_000 { 4 } else { 18 };
            let between =
                (-steps..=steps).map(|i| (100f64.ln() * f64::from(i) / f64::from(steps)).exp());
            let stop = |t: f64| {
                let t = Temperature::new(t).ok().filter(|_| !self.is_signed())?;
                let weights = self.head.weighting.weights(&self.row.scores, t).ok()?;
                Some((t, self.head.mix(&weights).ok()?))
            };
            [0.0].into_iter().chain(between).chain([f64::INFINITY]).filter_map(stop).collect()
        })
    }

    /// What a point would read under another layer, or else whatever is querying.
    pub fn pooled(&self, pooling: Pooling, point: Option<usize>) -> Result<Row, Error> {
        match (pooling, &self.head.v, point.or(self.querying_point())) {
            (Pooling::Attention, ..) | (_, None, _) => self.row_of(point),
            (Pooling::Max, Some(v), _) => Ok(pooling::max(v)),
            (Pooling::Constant, Some(v), Some(own)) => pooling::constant(v, self.keys.slot_of[own]),
            (Pooling::Mean | Pooling::Constant, Some(v), _) => pooling::mean(v),
        }
    }

    /// The query's row under each rule of the setting `heads`. They share W_V.
    pub fn rule_rows(&self) -> &[Row] {
        let (Inputs::Features(h, own), design, sides) = &self.listing.key else { return &[] };
        let row = |&rule| -> Result<Row, Message> {
            let w = Projections { wv: own.wv.clone(), ..rule_projections(rule, &self.settings)? };
            let listing = Listing::new(&Inputs::Features(h.clone(), w), *design, sides.clone())?;
            Ok(listing.head.read(&listing.query(self.asker())?, self.settings.temperature)?)
        };
        self.rule_rows.get_or_init(|| self.settings.heads.iter().flat_map(row).collect())
    }
}

/// The indices of up to `count` weights above `least`, largest first.
pub fn heaviest(weights: &[f64], count: usize, mut least: f64) -> Vec<usize> {
    let (mut top, mut from) = (Vec::<usize>::new(), 0);
    while let Some(skipped) = weights[from..].iter().position(|&weight| weight > least) {
        let index = from + skipped;
        top.insert(top.partition_point(|&other| weights[other] >= weights[index]), index);
        top.truncate(count);
        (least, from) = (top.get(count - 1).map_or(least, |&last| weights[last]), index + 1);
    }
    top
}
