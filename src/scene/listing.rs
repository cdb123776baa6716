//! A head on a list. The shuffle, and what it forgets, are applied here and never in the model.

use super::learning::run_on;
use super::{Shared, Side};
use crate::arrays::{Arrays, Key};
use crate::attention::{Error, Matrix, Temperature, project};
use crate::cloud::Point;
use crate::model::learner::Learner;
use crate::model::rules::{Projections, features};
use crate::model::{Derivation, Head, Positions, Query, Score, Scoring, Weighting};
use crate::settings::{Extra, Forget, Settings};
use crate::text::{Message, refusals};

/// What a head is made of, in the original order.
#[derive(Clone, PartialEq)]
pub enum Inputs {
    Features(Shared<Matrix>, Projections),
    /// With the layer and the head.
    Arrays(Shared<Arrays>, [usize; 2]),
    /// A model, which reads the keys' places.
    Learned(Shared<Learner>),
}

/// Everything about a head but its inputs and its list.
#[derive(Clone, Copy, PartialEq)]
pub struct Design {
    pub score: Score,
    pub weighting: Weighting,
    pub extra: Extra,
    pub forget: Forget,
    /// A query, and the q that it has instead of its own.
    pub arrow: Option<(usize, [f64; 2])>,
}

impl Design {
    pub fn of(
        &Settings { score, weighting, extra, forget, arrow, .. }: &Settings,
        query: usize,
    ) -> Self {
        Self { score, weighting, extra, forget, arrow: arrow.map(|it| (query, it.0)) }
    }
}

/// Who asks: one of the queries, or a place of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Asker {
    Point(usize),
    Probe(Point),
}

pub struct Listing {
    pub head: Head,
    /// In self-attention these are one and the same.
    pub queries: Shared<Side>,
    pub keys: Shared<Side>,
    /// The q that an arrow has taken the place of.
    pub own_q: Option<[f64; 2]>,
}

impl Listing {
    /// Shuffles the inputs first and computes everything from them, as a real layer would.
    pub fn new(inputs: &Inputs, design: Design, sides: [Shared<Side>; 2]) -> Result<Self, Message> {
        let Design { score, weighting, extra, forget, arrow } = design;
        let [queries, keys] = sides;
        // What a shuffle forgets stays in its slot, instead of following its point.
        let rows_for = |what: Forget, side: &Side| {
            if forget == what { (0..side.len()).collect() } else { side.order.clone() }
        };
        let extra_rows = || [&queries, &keys].map(|side| rows_for(Forget::Extra, side));
        let positions = match extra {
            Extra::None => Positions::Unknown,
            Extra::Position => Positions::Penalty(extra_rows()),
            Extra::Causal => Positions::Causal(extra_rows()),
        };
        let value_rows = rows_for(Forget::Values, &keys);
        let mut head = match inputs {
            Inputs::Features(original, w) => {
                let h = original.select(&keys.order);
                let (q, k) = (project(&h, &w.wq)?, project(&h, &w.wk)?);
                Head {
                    scoring: Scoring::Compared { q, k, by: score },
                    v: Some(project(&original.select(&value_rows), &w.wv)?),
                    derivation: Some(Derivation { h, w: w.clone() }),
                    mask: None,
                    positions,
                    weighting,
                }
            }
            Inputs::Learned(learner) => {
                // Q, K and V come before the temperature, so any will do.
                let network = run_on(learner, &keys, Temperature::ONE);
                let [q, k, v] = match network.mix.head() {
                    Some(head) => [&head.q, &head.k, &head.v].map(|it| it.y.value.map(f64::from)),
                    // A blank head stands in where there is no attention, and `Need::Head` hides it.
                    None => Matrix::zeros(keys.len(), 1).map(|it| [it.clone(), it.clone(), it])?,
                };
                let scoring = Scoring::Compared { q, k, by: score };
                Head { scoring, mask: None, positions, weighting, v: Some(v), derivation: None }
            }
            Inputs::Arrays(arrays, at) => {
                let rows = |key, rows: &[usize]| arrays.rows(key, *at, rows);
                let square = |key, [down, across]: [&Vec<usize>; 2]| {
                    rows(key, down).map(|it| it.map(|matrix| matrix.select_columns(across)))
                };
                let weights = square(Key::Weights, [&queries.order, &keys.order])?;
                let scoring = match rows(Key::Q, &queries.order)?.zip(rows(Key::K, &keys.order)?) {
                    Some((q, k)) => Scoring::Compared { q, k, by: score },
                    None => Scoring::Given(weights.ok_or(Error::NoKeys)?),
                };
                let mask = square(Key::Mask, extra_rows().each_ref())?;
                let mask = mask.map(|mask| mask.map(|allowed| allowed != 0.0));
                let v = rows(Key::V, &value_rows)?;
                Head { scoring, mask, positions, weighting, v, derivation: None }
            }
        };
        let own_q = match (&mut head.scoring, arrow) {
            (Scoring::Compared { q, .. }, Some((query, arrow))) => {
                <&mut [f64; 2]>::try_from(q.row_mut(queries.slot_of[query]))
                    .ok()
                    .map(|own| std::mem::replace(own, arrow))
            }
            _ => None,
        };
        match head.blind_query() {
            Some(slot) => Err(refusals::blind_query(&queries.describe(queries.order[slot]))),
            None => Ok(Self { head, queries, keys, own_q }),
        }
    }

    pub fn is_self_attention(&self) -> bool {
        self.queries == self.keys
    }

    /// How many rows cost about as much as `pairs` scores of the fixed rules do.
    pub fn affordable_rows(&self, pairs: usize) -> usize {
        let widths = self.head.q_and_k().map(|[q, _]| q).into_iter().chain(&self.head.v);
        pairs / self.keys.len() / (widths.map(Matrix::cols).sum::<usize>() / 20).max(1)
    }

    /// A probe is refused before this where the head has no features to give it.
    pub fn query(&self, asker: Asker) -> Result<Query, Error> {
        Ok(match (asker, &self.head.derivation) {
            (Asker::Point(point), _) => Query::Row(self.queries.slot_of[point]),
            (Asker::Probe(place), Some(Derivation { w, .. })) => {
                Query::Outside(project(&features(&[place])?, &w.wq)?.row(0).to_vec())
            }
            (Asker::Probe(_), None) => Query::Row(0),
        })
    }
}
