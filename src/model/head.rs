//! One head of attention, as the figure runs it: `readable.rs`'s steps, plus masks and variants.

use super::rules::Projections;
use super::{Operand, Weighting};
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

/// A matrix with a row for each query, read one row at a time. All of it could take gigabytes.
pub type Rows = Box<dyn Fn(usize) -> Vec<f64>>;

/// Where the scores come from.
pub enum Scoring {
    /// Queries and keys, and the function that scores a pair.
    QueryKey { q: Operand, k: Operand, by: Score },
    /// Ready-made weights. Their logarithms serve as scores, and each row keeps its own total.
    Weights(Rows),
    /// The mean of these heads' weights. Its scores tell only which keys every head masks.
    Mean(Vec<Head>),
}

/// How list positions enter the scores. The arrays are the queries' positions, then the keys'.
pub enum Positions {
    None,
    /// A bias that lowers the score in proportion to the distance in the list.
    Penalty([Vec<usize>; 2]),
    /// A causal mask: a query attends to no later key. The last query is level with the last key.
    Causal([Vec<usize>; 2]),
}

/// The H and the W from which a head's Q, K and V came.
pub struct Derivation {
    pub h: Matrix,
    pub w: Projections,
}

pub struct Head {
    pub scoring: Scoring,
    /// Replaces 1 / √d_k, as PyTorch's `scale` does.
    pub scale: Option<f64>,
    /// Added to the scores. It is −∞ where a key is masked.
    pub bias: Option<Rows>,
    pub positions: Positions,
    pub weighting: Weighting,
    pub v: Option<Operand>,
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
    pub fn mean(heads: Vec<Self>) -> Self {
        Self {
            weighting: heads[0].weighting,
            scoring: Scoring::Mean(heads),
            scale: None,
            bias: None,
            positions: Positions::None,
            v: None,
            derivation: None,
        }
    }

    /// The rough cost of one query–key pair, in multiplications.
    pub fn width(&self) -> usize {
        match &self.scoring {
            Scoring::QueryKey { q, .. } => q.cols(),
            Scoring::Weights(_) => 0,
            // Each head has its own softmax.
            Scoring::Mean(heads) => heads.iter().map(|head| head.width() + 64).sum(),
        }
    }

    /// Q and K. `None` for ready-made weights, and for a mean.
    pub fn q_and_k(&self) -> Option<[&Operand; 2]> {
        match &self.scoring {
            Scoring::QueryKey { q, k, .. } => Some([q, k]),
            Scoring::Weights(_) | Scoring::Mean(_) => None,
        }
    }

    /// V, if it is held whole, as it always is under the fixed rules and where it is narrow.
    pub fn values(&self) -> Option<&Matrix> {
        self.v.as_ref()?.held()
    }

    /// Q, K and a factor for Q, if this is the attention that the fused kernel computes.
    pub fn as_standard(&self) -> Option<([&Operand; 2], f64)> {
        // No `..` here, so that adding a field forces a look at this function.
        let Self { scoring, scale: _, bias, positions, weighting, v: _, derivation: _ } = self;
        match (scoring, bias, positions, weighting) {
            (
                Scoring::QueryKey { q, k, by: Score::Dot },
                None,
                Positions::None,
                Weighting::Softmax,
            ) => Some(([q, k], self.rescaling().unwrap_or(1.0))),
            _ => None,
        }
    }

    /// The factor that turns q·k / √d_k into `scale` × q·k.
    fn rescaling(&self) -> Option<f64> {
        let Scoring::QueryKey { k, by: Score::Dot, .. } = &self.scoring else { return None };
        Some(self.scale? * (k.cols() as f64).sqrt())
    }

    /// The query's row of S. A masked key scores −∞.
    pub fn scores(&self, query: &Query) -> Result<Vec<f64>, Error> {
        let mut scores = match (&self.scoring, query) {
            (Scoring::QueryKey { q, k, by }, Query::Row(i)) => by.scores(&q.row(*i), k)?,
            (Scoring::QueryKey { k, by, .. }, Query::Outside(q)) => by.scores(q, k)?,
            (Scoring::Weights(weights), Query::Row(i)) => {
                weights(*i).into_iter().map(f64::ln).collect()
            }
            (Scoring::Weights(_), Query::Outside(_)) => return Err(Error::NoKeys),
            (Scoring::Mean(heads), _) => {
                merge_rows(heads, |head| head.mask_scores(query), f64::max)?
            }
        };
        if let Some(factor) = self.rescaling() {
            scores.iter_mut().for_each(|score| *score *= factor);
        }
        for (score, offset) in scores.iter_mut().zip(self.offsets(query)) {
            *score += offset;
        }
        Ok(scores)
    }

    /// A cheap stand-in for `scores`, without the dot products, that is −∞ for the same keys.
    fn mask_scores(&self, query: &Query) -> Result<Vec<f64>, Error> {
        let Some([_, k]) = self.q_and_k() else { return self.scores(query) };
        let mut offsets = self.offsets(query);
        offsets.resize(k.rows(), 0.0);
        Ok(offsets)
    }

    /// Whether each key is masked for the query. Empty where the head has no bias and no positions.
    pub fn masked(&self, query: &Query) -> Vec<bool> {
        if let Scoring::Mean(heads) = &self.scoring {
            return merge_rows(heads, |head| Ok(head.masked(query)), |a, b| a && b)
                .unwrap_or_default();
        }
        self.offsets(query).into_iter().map(f64::is_infinite).collect()
    }

    fn bias(&self, query: &Query) -> Vec<f64> {
        match (&self.bias, query) {
            (Some(bias), Query::Row(i)) => bias(*i),
            _ => Vec::new(),
        }
    }

    /// What the bias and the positions add to each score. Empty if there are neither.
    fn offsets(&self, query: &Query) -> Vec<f64> {
        let mut offsets = self.bias(query);
        let (Positions::Penalty([of_queries, of_keys]) | Positions::Causal([of_queries, of_keys])) =
            &self.positions
        else {
            return offsets;
        };
        let (m, n) = (of_queries.len(), of_keys.len());
        let position = if let Query::Row(i) = query { of_queries[*i] } else { m };
        offsets.resize(n, 0.0);
        for (offset, &key) in offsets.iter_mut().zip(of_keys) {
            *offset -= match self.positions {
                Positions::Causal(_) if key + m > position + n => f64::INFINITY,
                Positions::Causal(_) => 0.0,
                _ => POSITION_PENALTY * key.abs_diff(position) as f64 / n as f64,
            };
        }
        offsets
    }

    /// The query's ready-made weights, with 0 where the bias masks a key.
    pub fn given_weights(&self, query: &Query) -> Option<Vec<f64>> {
        let (Scoring::Weights(rows), Query::Row(i)) = (&self.scoring, query) else { return None };
        let mut weights = rows(*i);
        for (weight, bias) in weights.iter_mut().zip(self.bias(query)) {
            if bias.is_infinite() {
                *weight = 0.0;
            }
        }
        Some(weights)
    }

    /// The query's row of A, from its row of S.
    pub fn weights(
        &self,
        query: &Query,
        scores: &[f64],
        t: Temperature,
    ) -> Result<Vec<f64>, Error> {
        if let Scoring::Mean(heads) = &self.scoring {
            let sums = merge_rows(heads, |head| head.row(query, t), |a, b| a + b)?;
            return Ok(sums.iter().map(|sum| sum / heads.len() as f64).collect());
        }
        let Some(given) = self.given_weights(query) else {
            return self.weighting.weights(scores, t);
        };
        let total: f64 = given.iter().sum();
        match (self.weighting, &self.positions) {
            // The general case would give the same, but for rounding.
            (Weighting::Softmax, Positions::None) if t == Temperature::ONE => Ok(given),
            (Weighting::Signed, _) => self.weighting.weights(scores, t),
            _ => Ok(self.weighting.weights(scores, t)?.iter().map(|share| total * share).collect()),
        }
    }

    /// The query's row of A.
    pub fn row(&self, query: &Query, t: Temperature) -> Result<Vec<f64>, Error> {
        self.weights(query, &self.scores(query)?, t)
    }

    /// The weights and the output that follow from the query's scores.
    pub fn attend_with_scores(
        &self,
        query: &Query,
        scores: Vec<f64>,
        t: Temperature,
    ) -> Result<Row, Error> {
        let weights = self.weights(query, &scores, t)?;
        Ok(Row { output: self.output(&weights)?, scores, weights })
    }

    /// `yᵢ = Σⱼ Aᵢⱼ vⱼ`, or an empty vector without V.
    pub fn output(&self, weights: &[f64]) -> Result<Vec<f64>, Error> {
        let Some(v) = &self.v else { return Ok(Vec::new()) };
        let (mut y, mut first) = (vec![0.0; v.cols()], 0);
        for block in v.blocks() {
            let part = weighted_sum(&weights[first..], &block)?;
            y.iter_mut().zip(part).for_each(|(y, part)| *y += part);
            first += block.rows();
        }
        Ok(y)
    }

    /// One query's scores, weights and output.
    pub fn attend(&self, query: &Query, t: Temperature) -> Result<Row, Error> {
        self.attend_with_scores(query, self.scores(query)?, t)
    }
}

/// A row from each head, merged key by key.
fn merge_rows<T: Copy>(
    heads: &[Head],
    row: impl Fn(&Head) -> Result<Vec<T>, Error>,
    merge: impl Fn(T, T) -> T,
) -> Result<Vec<T>, Error> {
    heads[1..].iter().try_fold(row(&heads[0])?, |merged, head| {
        Ok(merged.into_iter().zip(row(head)?).map(|(a, b)| merge(a, b)).collect())
    })
}

impl Score {
    fn scores(self, q: &[f64], k: &Operand) -> Result<Vec<f64>, Error> {
        let score = match self {
            Self::Dot => scaled_dot_products,
            Self::Distance => negative_distances,
        };
        let blocks: Result<Vec<_>, _> = k.blocks().map(|keys| score(q, &keys)).collect();
        Ok(blocks?.concat())
    }
}
