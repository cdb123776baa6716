//! The query on show: its row, and what panels read from that row.

use std::cell::OnceCell;
use std::rc::Rc;

use super::attention_map::QuerySource;
use super::bins::ShownRow;
use super::{AttentionMap, Defect, Shared};
use crate::arrays::is_one;
use crate::attention::{Error, Row, Temperature};
use crate::cloud::{FEW, Point};
use crate::model::rules::Rule;
use crate::model::{Query, Unnormalised, is_empty_row, pooling};
use crate::settings::Pooling;
use crate::text::{Message, number, panels};

/// yᵢ at a range of temperatures.
pub type Path = Vec<(Temperature, Vec<f64>)>;

pub struct ActiveQuery {
    /// Which of the queries is picked. A probe may take its place.
    pub index: usize,
    pub row: Row,
    /// In list order. Empty if the head can mask no key.
    masked: Vec<bool>,
    query: Query,
    attention: Shared<AttentionMap>,
    source: QuerySource,
    temperature: Temperature,
    /// Shared between temperatures, since it does not depend on the current one.
    path: Rc<OnceCell<Path>>,
    top_keys: OnceCell<Vec<usize>>,
    shuffle_defect: OnceCell<Defect>,
}

impl ActiveQuery {
    pub(super) fn new(
        attention: &Shared<AttentionMap>,
        index: usize,
        probe: Option<Point>,
        temperature: Temperature,
        old: Option<&Self>,
    ) -> Result<Self, Error> {
        let source = probe.map_or(QuerySource::Point(index), QuerySource::Probe);
        let query = attention.query(source)?;
        // Scores come before the temperature, so moving its slider need not compute them again.
        let (scores, path) = match old {
            Some(old) if old.attention == *attention && old.source == source => {
                (old.row.scores.clone(), old.path.clone())
            }
            _ => (attention.head.scores(&query)?, Rc::default()),
        };
        Ok(Self {
            index,
            row: attention.head.attend_with_scores(&query, scores, temperature)?,
            masked: attention.head.masked(&query),
            query,
            attention: attention.clone(),
            source,
            temperature,
            path,
            top_keys: OnceCell::new(),
            shuffle_defect: OnceCell::new(),
        })
    }

    /// The query's point, or `None` if the query is a probe.
    pub fn point(&self) -> Option<usize> {
        (self.source == QuerySource::Point(self.index)).then_some(self.index)
    }

    /// The same, unless an arrow has replaced its q.
    pub fn unedited_point(&self) -> Option<usize> {
        self.point().filter(|_| self.attention.options.arrow.is_none())
    }

    pub fn describe(&self) -> Message {
        match (self.source, self.attention.options.arrow) {
            (QuerySource::Probe(position), _) => panels::probe_at(number::vector(&position)),
            (_, Some((_, arrow))) => panels::arrow_at(number::vector(&arrow)),
            (QuerySource::Point(point), None) => self.attention.queries.describe(point),
        }
    }

    /// The query vector. `None` where only weights were given.
    pub fn q(&self) -> Option<Vec<f64>> {
        match &self.query {
            Query::Row(slot) => Some(self.attention.head.q_and_k()?[0].row(*slot).into()),
            Query::Outside(q) => Some(q.clone()),
        }
    }

    /// The query's position among the values, for panels that need `Rules`.
    pub fn value_position(&self) -> Point {
        match self.source {
            QuerySource::Point(point) => self.attention.value_position(point),
            QuerySource::Probe(position) => position,
        }
    }

    /// Its weight on a key.
    pub fn weight(&self, key: usize) -> f64 {
        self.row.weights[self.attention.keys.slot_of[key]]
    }

    pub fn shown_row(&self) -> ShownRow<'_> {
        ShownRow { keys: &self.attention.keys, weights: &self.row.weights, masked: &self.masked }
    }

    /// Its weight on the keys that are hidden.
    pub fn hidden_weight(&self) -> f64 {
        self.attention.keys.hidden.iter().map(|&key| self.weight(key)).sum()
    }

    pub fn masked_count(&self) -> usize {
        self.masked.iter().filter(|&&is_masked| is_masked).count()
    }

    pub fn is_empty(&self) -> bool {
        is_empty_row(&self.row.scores)
    }

    /// How many weights were given as 0, though their keys are not masked.
    pub fn given_zeros(&self) -> usize {
        self.row.scores.iter().filter(|score| score.is_infinite()).count() - self.masked_count()
    }

    /// Up to `count` keys on show with the largest weights, largest first.
    pub fn find_top_keys(&self, count: usize) -> Vec<usize> {
        // By identity, so that ties fall the same way in any list order.
        let keys = &self.attention.keys;
        let sizes = keys.slot_of.iter().map(|&slot| self.row.weights[slot].abs());
        let mut top = top_k(sizes, count + keys.hidden.len(), -1.0);
        top.retain(|&key| !keys.is_hidden(key));
        top.truncate(count);
        top
    }

    /// The same for at most `FEW`, which several panels ask for in every frame.
    pub fn top_keys(&self, count: usize) -> &[usize] {
        let top = self.top_keys.get_or_init(|| self.find_top_keys(FEW));
        &top[..count.min(top.len())]
    }

    /// Each part's share of the row's weight. Signed weights are summed, and not normalised.
    pub fn part_shares(&self) -> Vec<f64> {
        let keys = &self.attention.keys;
        let mut shares = vec![0.0; keys.parts.len()];
        let mut slots = &keys.slot_of[..];
        // A part's points mostly stand together, and a run's sum stays in a register.
        for run in keys.part_of.chunk_by(|a, b| a == b) {
            let own = slots.split_off(..run.len()).unwrap_or_default();
            shares[run[0]] += own.iter().map(|&slot| self.row.weights[slot]).sum::<f64>();
        }
        let total: f64 = shares.iter().sum();
        if total > 0.0 && !self.attention.is_signed() {
            shares.iter_mut().for_each(|share| *share /= total);
        }
        shares
    }

    /// yᵢ from T = 0 to ∞. Empty if the weights are signed, or do not sum to 1.
    pub fn path(&self) -> &Path {
        self.path.get_or_init(|| {
            let sum: f64 = self.row.weights.iter().sum();
            if self.attention.is_signed() || !is_one(sum) {
                return Path::new();
            }
            let steps = if self.attention.keys.len() > 10_000 { 4 } else { 18 };
            let between = (-steps..=steps).map(|i| 100f64.powf(f64::from(i) / f64::from(steps)));
            let output_at = |t: f64| {
                let (t, head) = (Temperature::new(t).ok()?, &self.attention.head);
                let weights = head.weights(&self.query, &self.row.scores, t).ok()?;
                Some((t, head.output(&weights).ok()?))
            };
            [0.0].into_iter().chain(between).chain([f64::INFINITY]).filter_map(output_at).collect()
        })
    }

    /// Another query's row at the same temperature, or its own for `None`.
    pub fn row_of(&self, query: Option<usize>) -> Result<Row, Error> {
        match query {
            Some(point) if query != self.point() => {
                self.attention.row(QuerySource::Point(point), self.temperature)
            }
            _ => Ok(self.row.clone()),
        }
    }

    /// The same, with another layer in place of attention.
    pub fn pooled(&self, pooling: Pooling, query: Option<usize>) -> Result<Row, Error> {
        let AttentionMap { head, keys, .. } = &*self.attention;
        match (pooling, head.values(), query.or(self.point())) {
            (Pooling::Attention, ..) | (_, None, _) => self.row_of(query),
            (Pooling::Max, Some(v), _) => Ok(pooling::max(v)),
            (Pooling::Constant, Some(v), Some(own)) => pooling::constant(v, keys.slot_of[own]),
            (Pooling::Mean | Pooling::Constant, Some(v), _) => pooling::mean(v),
        }
    }

    /// Its row under another fixed rule, if the head has one.
    pub(super) fn row_with_rule(&self, rule: Rule) -> Option<Row> {
        self.attention.with_rule(rule)?.row(self.source, self.temperature).ok()
    }

    /// A row's weights before they are divided by their sum.
    pub fn omega(&self, row: &Row) -> Unnormalised {
        self.omegas(&[row]).remove(0)
    }

    /// The same for the rows of one table, of which all are rescaled or none.
    pub fn omegas(&self, rows: &[&Row]) -> Vec<Unnormalised> {
        let (weighting, t) = (self.attention.head.weighting, self.temperature);
        let rescale = rows.iter().any(|row| weighting.needs_rescaling(&row.scores, t));
        rows.iter().map(|row| weighting.omega(&row.scores, t, rescale)).collect()
    }

    /// How far the weights and outputs are from those of another map of the same points.
    pub fn defect_from(&self, original: &AttentionMap) -> Option<Defect> {
        Defect::between([original, &self.attention], self.source, self.temperature).ok()
    }

    /// The same, against the list in its original order.
    pub fn shuffle_defect(&self) -> Defect {
        let measure = || self.defect_from(&self.attention.unshuffled()?);
        *self.shuffle_defect.get_or_init(|| measure().unwrap_or_default())
    }
}

/// The indices of up to `count` weights above `floor`, largest first. Of equals, the first wins.
pub fn top_k(weights: impl Iterator<Item = f64>, count: usize, mut floor: f64) -> Vec<usize> {
    let mut top: Vec<(usize, f64)> = Vec::new();
    for (index, weight) in weights.enumerate() {
        if weight > floor {
            top.insert(top.partition_point(|&(_, other)| other >= weight), (index, weight));
            top.truncate(count);
            if top.len() == count {
                floor = top.last().map_or(floor, |&(_, least)| least);
            }
        }
    }
    top.into_iter().map(|(index, _)| index).collect()
}
