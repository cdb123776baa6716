//! One head of attention, as the figure runs it: `readable.rs`'s steps, plus masks and variants.

use super::Weighting;
use super::rules::Projections;
use crate::attention::variants::negative_distances;
use crate::attention::{Error, Matrix, Row, Temperature, scaled_dot_products, weighted_sum};

/// With `Positions::Penalty`, the score lost between the two ends of the list.
const POSITION_PENALTY: f64 = 8.0;

/// The score function.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Score {
    Dot,
    Distance,
}

/// Where the scores come from.
pub enum Scoring {
    /// Queries and keys, and the function that scores a pair.
    QueryKey { q: Matrix, k: Matrix, by: Score },
    /// Ready-made weights. Their logarithms serve as scores, which reproduce them at T = 1.
    Weights(Matrix),
}

/// How list positions enter the scores. The arrays are the queries' positions, then the keys'.
pub enum Positions {
    None,
    /// A bias that lowers the score in proportion to the distance in the list.
    Penalty([Vec<usize>; 2]),
    /// A causal mask: a query attends to no later key.
    Causal([Vec<usize>; 2]),
}

/// The H and the W from which a head's Q, K and V came.
pub struct Derivation {
    pub h: Matrix,
    pub w: Projections,
}

pub struct Head {
    pub scoring: Scoring,
    /// True where a query may attend to a key.
    pub mask: Option<Matrix<bool>>,
    pub positions: Positions,
    pub weighting: Weighting,
    pub v: Option<Matrix>,
    pub derivation: Option<Derivation>,
}

#[derive(Clone, PartialEq)]
pub enum Query {
    /// A row of Q.
    Row(usize),
    /// A q that is not in Q. Its position is after the whole list, so no key is masked for it.
    Outside(Vec<f64>),
}

impl Head {
    /// `None` for ready-made weights.
    pub fn q_and_k(&self) -> Option<[&Matrix; 2]> {
        match &self.scoring {
            Scoring::QueryKey { q, k, .. } => Some([q, k]),
            Scoring::Weights(_) => None,
        }
    }

    /// Q and K, if this is the attention that the fused kernel computes.
    pub fn as_standard(&self) -> Option<[&Matrix; 2]> {
        // No `..` here, so that adding a field forces a look at this function.
        let Self { scoring, mask, positions, weighting, v: _, derivation: _ } = self;
        match (scoring, mask, positions, weighting) {
            (
                Scoring::QueryKey { q, k, by: Score::Dot },
                None,
                Positions::None,
                Weighting::Softmax,
            ) => Some([q, k]),
            _ => None,
        }
    }

    /// The query's row of S. A masked key scores −∞.
    pub fn scores(&self, query: &Query) -> Result<Vec<f64>, Error> {
        let mut scores = match (&self.scoring, query) {
            (Scoring::QueryKey { q, k, by }, Query::Row(i)) => by.scores(q.row(*i), k)?,
            (Scoring::QueryKey { k, by, .. }, Query::Outside(q)) => by.scores(q, k)?,
            (Scoring::Weights(weights), Query::Row(i)) => {
                weights.row(*i).iter().map(|w| w.ln()).collect()
            }
            (Scoring::Weights(_), Query::Outside(_)) => return Err(Error::NoKeys),
        };
        if let (Some(mask), Query::Row(i)) = (&self.mask, query) {
            apply_mask(&mut scores, mask.row(*i).iter().copied());
        }
        let n = scores.len();
        let query_position = |positions: &[usize]| match query {
            Query::Row(i) => positions[*i],
            Query::Outside(_) => n,
        };
        match &self.positions {
            Positions::None => {}
            Positions::Penalty([of_queries, of_keys]) => {
                let position = query_position(of_queries);
                for (score, key) in scores.iter_mut().zip(of_keys) {
                    *score -= POSITION_PENALTY * key.abs_diff(position) as f64 / n as f64;
                }
            }
            Positions::Causal([of_queries, of_keys]) => {
                let position = query_position(of_queries);
                apply_mask(&mut scores, of_keys.iter().map(|&key| key <= position));
            }
        }
        Ok(scores)
    }

    /// The first query for which every key is masked, or has a ready-made weight of 0.
    pub fn fully_masked_query(&self) -> Option<usize> {
        let given =
            if let Scoring::Weights(weights) = &self.scoring { Some(weights) } else { None };
        let (m, n) = match (given, &self.mask) {
            (Some(weights), _) => (weights.rows(), weights.cols()),
            (None, Some(mask)) => (mask.rows(), mask.cols()),
            (None, None) => return None,
        };
        let is_allowed = |i: usize, j: usize| {
            given.is_none_or(|weights| weights.row(i)[j] > 0.0)
                && self.mask.as_ref().is_none_or(|mask| mask.row(i)[j])
                && !matches!(&self.positions, Positions::Causal([q, k]) if k[j] > q[i])
        };
        (0..m).find(|&i| !(0..n).any(|j| is_allowed(i, j)))
    }

    /// The weights and the output that follow from a row of scores.
    pub fn weigh(&self, scores: Vec<f64>, t: Temperature) -> Result<Row, Error> {
        let weights = self.weighting.weights(&scores, t)?;
        Ok(Row { output: self.mix(&weights)?, scores, weights })
    }

    /// `yᵢ = Σⱼ Aᵢⱼ vⱼ`, or an empty vector without V.
    pub fn mix(&self, weights: &[f64]) -> Result<Vec<f64>, Error> {
        self.v.as_ref().map_or(Ok(Vec::new()), |v| weighted_sum(weights, v))
    }

    /// One query's scores, weights and output.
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

fn apply_mask(scores: &mut [f64], allowed: impl Iterator<Item = bool>) {
    for (score, is_allowed) in scores.iter_mut().zip(allowed) {
        if !is_allowed {
            *score = f64::NEG_INFINITY;
        }
    }
}
