//! One head of attention: m queries, n keys, and for each query a row of scores.

use super::Weighting;
use super::rules::Projections;
use crate::attention::variants::negative_distances;
use crate::attention::{Error, Matrix, Row, Temperature, long_row, scaled_dot_products};

/// With `Positions::Penalty`, the score lost between the two ends of the list.
const POSITION_PENALTY: f64 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Score {
    Dot,
    Distance,
}

pub enum Scoring {
    Compared {
        q: Matrix,
        k: Matrix,
        by: Score,
    },
    /// Weights from elsewhere. Their logarithms are scores that give them back at T = 1.
    Given(Matrix),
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
    /// True where a query may consult a key.
    pub mask: Option<Matrix<bool>>,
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
            Scoring::Given(_) => None,
        }
    }

    /// Q and K, if this is the attention that the fused kernel computes.
    pub fn as_standard(&self) -> Option<[&Matrix; 2]> {
        // Every field is named, so that a new one must be given its say.
        let Self { scoring, mask, positions, weighting, v: _, derivation: _ } = self;
        match (scoring, mask, positions, weighting) {
            (
                Scoring::Compared { q, k, by: Score::Dot },
                None,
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
            (Scoring::Given(weights), Query::Row(i)) => {
                weights.row(*i).iter().map(|w| w.ln()).collect()
            }
            (Scoring::Given(_), Query::Outside(_)) => return Err(Error::NoKeys),
        };
        if let (Some(mask), Query::Row(i)) = (&self.mask, query) {
            hide(&mut scores, mask.row(*i).iter().copied());
        }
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

    /// A row that its masks and zeros together leave with no key.
    pub fn blind_query(&self) -> Option<usize> {
        let given = if let Scoring::Given(weights) = &self.scoring { Some(weights) } else { None };
        let size = given.map(|it| [it.rows(), it.cols()]);
        let [m, n] = size.or(self.mask.as_ref().map(|it| [it.rows(), it.cols()]))?;
        let is_open = |i: usize, j: usize| {
            given.is_none_or(|weights| weights.row(i)[j] > 0.0)
                && self.mask.as_ref().is_none_or(|mask| mask.row(i)[j])
                && !matches!(&self.positions, Positions::Causal([q, k]) if k[j] > q[i])
        };
        (0..m).find(|&i| !(0..n).any(|j| is_open(i, j)))
    }

    /// Without V, the output is empty.
    pub fn weigh(&self, scores: Vec<f64>, t: Temperature) -> Result<Row, Error> {
        let weights = self.weighting.weights(&scores, t)?;
        Ok(Row { output: self.mix(&weights)?, scores, weights })
    }

    pub fn mix(&self, weights: &[f64]) -> Result<Vec<f64>, Error> {
        self.v.as_ref().map_or(Ok(Vec::new()), |v| long_row::weighted_sum(weights, v))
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
