//! One head of attention: m queries, n keys, and for each query a row of scores.

use super::Weighting;
use super::rules::Projections;
use crate::attention::variants::negative_distances;
use crate::attention::{Error, Matrix, Row, Temperature, scaled_dot_products, weighted_sum};

/// With `Positions::Penalty`, the score lost between the two ends of the list.
const POSITION_PENALTY: f64 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Score {
    Dot,
    Distance,
}

pub enum Scoring {
    Compared { q: Matrix, k: Matrix, by: Score },
}

/// What the scores know besides content. Each has the queries' positions, then the keys'.
pub enum Positions {
    Unknown,
    /// The farther apart, the lower the score.
    Penalty([Vec<usize>; 2]),
    /// A query consults no later key.
    Causal([Vec<usize>; 2]),
}

/// The H and the W from which a head's Q, K and V came.
pub struct Derivation {
    pub h: Matrix,
    pub w: Projections,
}

pub struct Head {
    pub scoring: Scoring,
    pub positions: Positions,
    pub weighting: Weighting,
    pub v: Option<Matrix>,
    pub derivation: Option<Derivation>,
}

#[derive(Clone, PartialEq)]
pub enum Query {
    Row(usize),
    /// A q of its own. It comes after the whole list, so no mask hides anything from it.
    Outside(Vec<f64>),
}

impl Head {
    pub fn q_and_k(&self) -> Option<[&Matrix; 2]> {
        match &self.scoring {
            Scoring::Compared { q, k, .. } => Some([q, k]),
        }
    }

    /// Q and K, if this is the attention that the fused kernel computes.
    pub fn as_standard(&self) -> Option<[&Matrix; 2]> {
        // Every field is named, so that a new one must be given its say.
        let Self { scoring, positions, weighting, v: _, derivation: _ } = self;
        match (scoring, positions, weighting) {
            (
                Scoring::Compared { q, k, by: Score::Dot },
                Positions::Unknown,
                Weighting::Softmax,
            ) => Some([q, k]),
            _ => None,
        }
    }

    /// A masked key scores −∞.
    pub fn scores(&self, query: &Query) -> Result<Vec<f64>, Error> {
        let mut scores = match (&self.scoring, query) {
            (Scoring::Compared { q, k, by }, Query::Row(i)) => by.scores(q.row(*i), k)?,
            (Scoring::Compared { k, by, .. }, Query::Outside(q)) => by.scores(q, k)?,
        };
        let n = scores.len();
        let own = |positions: &[usize]| if let Query::Row(i) = query { positions[*i] } else { n };
        match &self.positions {
            Positions::Unknown => {}
            Positions::Penalty([of_queries, of_keys]) => {
                for (score, key) in scores.iter_mut().zip(of_keys) {
                    *score -= POSITION_PENALTY * key.abs_diff(own(of_queries)) as f64 / n as f64;
                }
            }
            Positions::Causal([of_queries, of_keys]) => {
                hide(&mut scores, of_keys.iter().map(|&key| key <= own(of_queries)));
            }
        }
        Ok(scores)
    }

    /// Without V, the output is empty.
    pub fn weigh(&self, scores: Vec<f64>, t: Temperature) -> Result<Row, Error> {
        let weights = self.weighting.weights(&scores, t)?;
        Ok(Row { output: self.mix(&weights)?, scores, weights })
    }

    pub fn mix(&self, weights: &[f64]) -> Result<Vec<f64>, Error> {
        self.v.as_ref().map_or(Ok(Vec::new()), |v| weighted_sum(weights, v))
    }

    pub fn read(&self, query: &Query, t: Temperature) -> Result<Row, Error> {
        self.weigh(self.scores(query)?, t)
    }
}

impl Score {
    fn scores(self, q: &[f64], k: &Matrix) -> Result<Vec<f64>, Error> {
        match self {
            Self::Dot => scaled_dot_products(q, k),
            Self::Distance => negative_distances(q, k),
        }
    }
}

fn hide(scores: &mut [f64], allowed: impl Iterator<Item = bool>) {
    for (score, _) in scores.iter_mut().zip(allowed).filter(|(_, allowed)| !allowed) {
        *score = f64::NEG_INFINITY;
    }
}
