//! One head, with its queries and keys in list order.
//!
//! The shuffle, and what it forgets to move, are applied here and never in the model.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use super::models::{forward, input_for};
use super::{Sequence, Shared, evenly_spaced};
use crate::arrays::{Arrays, HeadIndex, Key};
use crate::attention::variants::distance;
use crate::attention::{Error, Matrix, Row, Temperature, project};
use crate::cloud::{Point, Silhouette};
use crate::model::learner::Learner;
use crate::model::rules::{Projections, Rule, features, projections};
use crate::model::{Derivation, Head, Operand, Positions, Query, Rows, Score, Scoring, Weighting};
use crate::settings::{Extra, Forget, Refusal, Settings};
use crate::text::Message;

/// What a head is computed from, in the original order.
#[derive(Clone, PartialEq)]
pub enum HeadInputs {
    /// H, and W_Q, W_K and W_V.
    Features(Shared<Matrix>, Projections),
    Arrays(Shared<Arrays>, HeadIndex),
    /// All the heads of an item's layer.
    Mean(Shared<Arrays>, [usize; 2]),
    /// A model, which reads the keys' coordinates or words.
    Model(Shared<Learner>),
}

/// The settings that say how a head computes.
#[derive(Clone, Copy, PartialEq)]
pub struct HeadOptions {
    pub score: Score,
    pub weighting: Weighting,
    pub extra: Extra,
    pub forget: Forget,
    /// A query's index, and the vector that replaces its q.
    pub arrow: Option<(usize, [f64; 2])>,
    /// Whether own arrays' V is read. Weights alone do without it.
    pub has_values: bool,
}

impl HeadOptions {
    pub fn new(settings: &Settings, query: usize) -> Self {
        let &Settings { score, weighting, extra, forget, arrow, .. } = settings;
        Self { score, weighting, extra, forget, arrow: arrow.map(|q| (query, q)), has_values: true }
    }

    /// The original row of `what` for each slot. What a shuffle forgets stays in its slot.
    fn rows_of(&self, what: Forget, sequence: &Sequence) -> Vec<usize> {
        sequence.positions(self.forget == what)
    }
}

/// Where a row's q comes from: one of the queries, or a position outside the list.
#[derive(Clone, Copy, PartialEq)]
pub enum QuerySource {
    Point(usize),
    Probe(Point),
}

pub struct AttentionMap {
    pub head: Head,
    /// In self-attention, the same `Sequence` as `keys`.
    pub queries: Shared<Sequence>,
    pub keys: Shared<Sequence>,
    /// The q that an arrow has replaced.
    pub replaced_q: Option<[f64; 2]>,
    pub(super) inputs: HeadInputs,
    pub(super) options: HeadOptions,
    pub(super) sharp_temperature: OnceCell<Option<Temperature>>,
    value_silhouette: OnceCell<Silhouette>,
    peak_weight: OnceCell<f64>,
    /// The last result of `query_peak`, with its query.
    query_peak: Cell<Option<(usize, Option<f64>)>>,
}

impl AttentionMap {
    pub(super) fn new(
        inputs: HeadInputs,
        options: HeadOptions,
        [queries, keys]: [Shared<Sequence>; 2],
    ) -> Result<Self, Refusal> {
        let mut head = shuffled_head(&inputs, &options, &queries, &keys)?;
        let mut replaced_q = None;
        if let (Scoring::QueryKey { q: Operand::Held(q), .. }, Some((query, arrow))) =
            (&mut head.scoring, options.arrow)
            && let Ok(q) = <&mut [f64; 2]>::try_from(q.row_mut(queries.slot_of[query]))
        {
            replaced_q = Some(std::mem::replace(q, arrow));
        }
        Ok(Self {
            head,
            queries,
            keys,
            replaced_q,
            inputs,
            options,
            sharp_temperature: OnceCell::new(),
            value_silhouette: OnceCell::new(),
            peak_weight: OnceCell::new(),
            query_peak: Cell::new(None),
        })
    }

    /// The same lists and options, on other inputs.
    pub(super) fn with_inputs(&self, inputs: HeadInputs) -> Option<Self> {
        Self::new(inputs, self.options, [self.queries.clone(), self.keys.clone()]).ok()
    }

    /// With another fixed rule's W_Q and W_K, and the same W_V.
    pub(super) fn with_rule(&self, rule: Rule) -> Option<Self> {
        let HeadInputs::Features(h, own) = &self.inputs else { return None };
        let w = projections(rule, self.options.score, self.options.weighting).ok()?;
        self.with_inputs(HeadInputs::Features(h.clone(), Projections { wv: own.wv.clone(), ..w }))
    }

    /// With the same matrices, on the features of other points.
    pub(super) fn with_points(&self, points: &[Point]) -> Option<Self> {
        let HeadInputs::Features(_, w) = &self.inputs else { return None };
        self.with_inputs(HeadInputs::Features(Shared::new(features(points).ok()?), w.clone()))
    }

    /// The same head on the list in its original order.
    pub fn unshuffled(&self) -> Option<Self> {
        let sides = [&self.queries, &self.keys].map(|side| Shared::new(side.unshuffled()));
        Self::new(self.inputs.clone(), self.options, sides).ok()
    }

    pub fn is_signed(&self) -> bool {
        self.head.weighting == Weighting::Signed
    }

    /// The head's query for `source`. A probe needs W_Q, and a scene that lacks one is refused later.
    pub(super) fn query(&self, source: QuerySource) -> Result<Query, Error> {
        Ok(match (source, &self.head.derivation) {
            (QuerySource::Point(point), _) => Query::Row(self.queries.slot_of[point]),
            (QuerySource::Probe(position), Some(Derivation { w, .. })) => {
                Query::Outside(project(&features(&[position])?, &w.wq)?.row(0).to_vec())
            }
            (QuerySource::Probe(_), None) => Query::Row(0),
        })
    }

    pub(super) fn row(&self, source: QuerySource, t: Temperature) -> Result<Row, Error> {
        self.head.attend(&self.query(source)?, t)
    }

    /// How many rows cost about as much as `pairs` scores of the fixed rules do.
    pub(super) fn affordable_rows(&self, pairs: usize) -> usize {
        let width = self.head.width() + self.head.v.as_ref().map_or(0, Operand::cols);
        pairs / self.keys.len() / (width / 20).max(1)
    }

    /// The indices of the layer on show and, unless that is a mean, of its head.
    pub fn head_index(&self) -> (usize, Option<usize>) {
        match self.inputs {
            HeadInputs::Arrays(_, [_, layer, head]) => (layer, Some(head)),
            HeadInputs::Mean(_, [_, layer]) => (layer, None),
            _ => (0, Some(0)),
        }
    }

    /// What computing one row costs, for `Pace::work`.
    pub(super) fn row_cost(&self) -> usize {
        self.keys.len() * (16 + self.head.width() / 4)
    }

    /// A key's value. Empty without V.
    pub fn value(&self, key: usize) -> Cow<'_, [f64]> {
        self.head.v.as_ref().map(|v| v.row(self.keys.slot_of[key])).unwrap_or_default()
    }

    /// V in list order, for panels that need `Rules`.
    pub fn value_positions(&self) -> &[Point] {
        self.head.values().map_or(&[], |v| v.as_slice().as_chunks().0)
    }

    pub fn value_position(&self, key: usize) -> Point {
        self.value_positions()[self.keys.slot_of[key]]
    }

    pub fn value_silhouette(&self) -> &Silhouette {
        self.value_silhouette.get_or_init(|| Silhouette::of(self.value_positions()))
    }

    /// The largest weight at T = 1 in a sample of rows. 0 for the fixed rules, whose scale is known.
    pub fn peak_weight(&self) -> f64 {
        if self.head.derivation.is_some() {
            return 0.0;
        }
        *self.peak_weight.get_or_init(|| {
            let count = self.affordable_rows(1 << 17).clamp(1, 32);
            evenly_spaced(self.queries.len(), count)
                .into_iter()
                .filter_map(|point| self.row_peak(point, 0))
                .fold(0.0, f64::max)
        })
    }

    /// `row_peak` among all the keys. It is kept, since every frame asks while T moves.
    pub fn query_peak(&self, point: usize) -> Option<f64> {
        let known = self.query_peak.get().filter(|&(query, _)| query == point);
        let (_, peak) = known.unwrap_or_else(|| (point, self.row_peak(point, 0)));
        self.query_peak.set(Some((point, peak)));
        peak
    }

    /// A query's largest weight at T = 1, among the keys from `first` on that are not hidden.
    pub fn row_peak(&self, point: usize, first: usize) -> Option<f64> {
        let weights =
            self.head.row(&Query::Row(self.queries.slot_of[point]), Temperature::ONE).ok()?;
        let shown = self.keys.shown_order().iter().filter(|&&key| key >= first);
        Some(shown.map(|&key| weights[self.keys.slot_of[key]]).fold(0.0, f64::max))
    }
}

/// Shuffles the inputs first and computes everything from them, as a real layer would.
fn shuffled_head(
    inputs: &HeadInputs,
    options: &HeadOptions,
    queries: &Sequence,
    keys: &Sequence,
) -> Result<Head, Message> {
    let extra_rows = || [queries, keys].map(|side| options.rows_of(Forget::Extra, side));
    let value_rows = options.rows_of(Forget::Values, keys);
    let positions = match options.extra {
        Extra::None | Extra::Nearest => Positions::None,
        Extra::Position => Positions::Penalty(extra_rows()),
        Extra::Causal => Positions::Causal(extra_rows()),
    };
    let (weighting, by) = (options.weighting, options.score);
    let head = |scoring, v| Head {
        scoring,
        scale: None,
        bias: None,
        positions,
        weighting,
        v,
        derivation: None,
    };
    Ok(match inputs {
        HeadInputs::Features(original, w) => {
            let h = original.select(&keys.order);
            let [q, k] = [project(&h, &w.wq)?, project(&h, &w.wk)?].map(Operand::Held);
            let v = Operand::Held(project(&original.select(&value_rows), &w.wv)?);
            let bias = (options.extra == Extra::Nearest).then(|| {
                let (cloud, [listed, _]) = (keys.cloud.clone(), extra_rows());
                Box::new(move |slot| nearest_mask(&cloud.points, &listed, slot)) as Rows
            });
            Head {
                bias,
                derivation: Some(Derivation { h, w: w.clone() }),
                ..head(Scoring::QueryKey { q, k, by }, Some(v))
            }
        }
        HeadInputs::Model(learner) => {
            // Q, K and V come before the temperature, so any will do.
            let input = input_for(learner, keys, options.forget);
            let network = forward(learner, &input, Temperature::ONE);
            let [q, k, v] = match network.mix.head() {
                Some(head) => [&head.q, &head.k, &head.v].map(|it| it.y.value.map(f64::from)),
                // A blank head stands in where there is no attention. No panel may show it.
                None => Matrix::zeros(keys.len(), 1).map(|m| [m.clone(), m.clone(), m])?,
            }
            .map(Operand::Held);
            let bias = input.bias.map(|bias| {
                Box::new(move |slot| bias.row(slot).iter().copied().map(f64::from).collect())
                    as Rows
            });
            Head { bias, ..head(Scoring::QueryKey { q, k, by }, Some(v)) }
        }
        &HeadInputs::Mean(ref arrays, [item, layer]) => {
            let options = HeadOptions { has_values: false, ..*options };
            let head = |head| {
                let inputs = HeadInputs::Arrays(arrays.clone(), [item, layer, head]);
                shuffled_head(&inputs, &options, queries, keys)
            };
            Head::mean((0..arrays.sizes().heads).map(head).collect::<Result<_, _>>()?)
        }
        &HeadInputs::Arrays(ref arrays, at) => {
            let operand = |key, order: &[usize]| {
                let (arrays, order) = (arrays.clone(), order.to_vec());
                let shape = [order.len(), arrays.width(key)?];
                let read = move |slots: &[usize]| {
                    arrays.rows(key, at, slots.iter().map(|&slot| order[slot]))
                };
                Some(Operand::new(shape, Box::new(read)))
            };
            let reordered =
                |read: fn(&Arrays, HeadIndex, usize) -> Vec<f64>, order: [Vec<usize>; 2]| -> Rows {
                    let (arrays, [down, across]) = (arrays.clone(), order);
                    Box::new(move |slot| {
                        let row = read(&arrays, at, down[slot]);
                        across.iter().map(|&key| row[key]).collect()
                    })
                };
            let scoring = match operand(Key::Q, &queries.order).zip(operand(Key::K, &keys.order)) {
                Some((q, k)) => Scoring::QueryKey { q, k, by },
                None => {
                    let order = [queries.order.clone(), keys.order.clone()];
                    Scoring::Weights(reordered(Arrays::weights, order))
                }
            };
            let bias = arrays.has_bias().then(|| reordered(Arrays::bias, extra_rows()));
            let v = if options.has_values { operand(Key::V, &value_rows) } else { None };
            Head { scale: arrays.scale(), bias, ..head(scoring, v) }
        }
    })
}

/// One row of the mask that hides all but a point's ⌈√n⌉ nearest. It keeps every tie, so that the
/// result does not depend on the list's order.
fn nearest_mask(points: &[Point], listed: &[usize], slot: usize) -> Vec<f64> {
    let distances: Vec<f64> =
        listed.iter().map(|&key| distance(&points[listed[slot]], &points[key])).collect();
    let last = (listed.len() as f64).sqrt().ceil() as usize - 1;
    let reach = *distances.clone().select_nth_unstable_by(last, f64::total_cmp).1 + 1e-9;
    distances.iter().map(|&it| if it <= reach { 0.0 } else { f64::NEG_INFINITY }).collect()
}
