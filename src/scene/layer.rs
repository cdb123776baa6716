//! One attention layer, applied to the points in one list order.
//!
//! A *point* is an identity, counted from 0. A *slot* is a place in the list.

use super::rules::{Projections, features};
use crate::attention::{
    Error, Matrix, Row, Temperature, exponentials, normalise, project, scaled_dot_products,
    variants, weighted_sum,
};
use crate::cloud::Point;
use crate::random::{inverse, permutation};
use crate::settings::{Extra, Forget, Score, Settings, Weighting};

/// With `extra=position`, the score lost between the two ends of the list.
pub const POSITION_PENALTY: f64 = 8.0;

/// Everything about a layer but its features.
#[derive(Clone, PartialEq)]
pub struct Design {
    pub w: Projections,
    pub score: Score,
    pub weighting: Weighting,
    pub extra: Extra,
    pub shuffle: u32,
    pub forget: Forget,
}

impl Design {
    pub fn new(settings: &Settings, w: Projections) -> Self {
        let &Settings { score, weighting, extra, shuffle, forget, .. } = settings;
        Self { w, score, weighting, extra, shuffle: shuffle.0, forget }
    }
}

#[derive(Clone, PartialEq)]
pub struct Query {
    pub q: Vec<f64>,
    pub position: usize,
}

/// Who asks: a point, in self-attention, or a place of its own, in cross-attention.
#[derive(Clone, Copy)]
pub enum Asker {
    Point(usize),
    Probe(Point),
}

impl Asker {
    pub fn query_in(self, layer: &Layer) -> Result<Query, Error> {
        Ok(match self {
            Self::Point(point) => layer.query(point),
            // A probe comes after the whole list, so a causal mask hides nothing from it.
            Self::Probe(place) => {
                let q = project(&features(&[place])?, &layer.design.w.wq)?;
                Query { q: q.row(0).to_vec(), position: layer.len() }
            }
        })
    }
}

pub struct Layer {
    pub design: Design,
    /// The point in each slot.
    pub order: Vec<usize>,
    /// Each point's slot.
    pub slot_of: Vec<usize>,
    pub h: Matrix,
    pub q: Matrix,
    pub k: Matrix,
    pub v: Matrix,
}

impl Layer {
    /// Shuffles H first and computes everything from PH, as a real layer would.
    pub fn new(original: &Matrix, design: Design) -> Result<Self, Error> {
        let order = permutation(original.rows(), design.shuffle);
        let h = original.select(&order);
        let for_values = if design.forget == Forget::Values { original } else { &h };
        let (q, k) = (project(&h, &design.w.wq)?, project(&h, &design.w.wk)?);
        let v = project(for_values, &design.w.wv)?;
        Ok(Self { slot_of: inverse(&order), order, h, q, k, v, design })
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether this is the attention that the fused kernel computes.
    pub fn is_standard(&self) -> bool {
        let Design { score, weighting, extra, .. } = self.design;
        (score, weighting, extra) == (Score::Dot, Weighting::Softmax, Extra::None)
    }

    /// A position belongs to a point, unless the shuffle forgot it and left it in the slot.
    pub fn position(&self, slot: usize) -> usize {
        if self.design.forget == Forget::Extra { slot } else { self.order[slot] }
    }

    pub fn query(&self, point: usize) -> Query {
        let slot = self.slot_of[point];
        Query { q: self.q.row(slot).to_vec(), position: self.position(slot) }
    }

    pub fn scores(&self, query: &Query) -> Result<Vec<f64>, Error> {
        let mut scores = match self.design.score {
            Score::Dot => scaled_dot_products(&query.q, &self.k)?,
            Score::Distance => variants::negative_distances(&query.q, &self.k)?,
        };
        let ahead = |slot: usize| self.position(slot) as f64 - query.position as f64;
        let slots = scores.iter_mut().enumerate();
        match self.design.extra {
            Extra::None => {}
            Extra::Position => {
                slots
                    .for_each(|(j, s)| *s -= POSITION_PENALTY * ahead(j).abs() / self.len() as f64);
            }
            Extra::Causal => {
                slots.filter(|&(j, _)| ahead(j) > 0.0).for_each(|(_, s)| *s = f64::NEG_INFINITY);
            }
        }
        Ok(scores)
    }

    pub fn weights(&self, scores: &[f64], t: Temperature) -> Result<Vec<f64>, Error> {
        match self.design.weighting {
            Weighting::Softmax => Ok(normalise(exponentials(scores, t))),
            Weighting::Softplus => Ok(normalise(variants::softplus(scores, t))),
            Weighting::Signed => variants::signed_weights(scores, t),
        }
    }

    pub fn weigh(&self, scores: Vec<f64>, t: Temperature) -> Result<Row, Error> {
        let weights = self.weights(&scores, t)?;
        Ok(Row { output: weighted_sum(&weights, &self.v)?, scores, weights })
    }

    pub fn read(&self, query: &Query, t: Temperature) -> Result<Row, Error> {
        self.weigh(self.scores(query)?, t)
    }
}
