//! What another program needs to compute a figure's numbers again, in the original order.

use serde::Serialize;

use super::Scene;
use super::subject::rule_projections;
use crate::attention::Matrix;
use crate::model::Scoring;

type Rows = Vec<Vec<f64>>;

#[derive(Serialize, Default)]
pub struct Ingredients {
    q: Option<Rows>,
    k: Option<Rows>,
    v: Option<Rows>,
    weights: Option<Rows>,
    mask: Option<Rows>,
    /// W_Q and W_K of each rule in the setting `heads`.
    heads: Vec<Rows>,
}

fn rows(matrix: &Matrix) -> Rows {
    matrix.iter_rows().map(Vec::from).collect()
}

impl Scene {
    /// Under fixed rules only the heads' matrices, since a snapshot has the rest.
    pub fn ingredients(&self) -> Ingredients {
        let mut all = Ingredients::default();
        if self.head.derivation.is_some() {
            for w in self.settings.heads.iter().flat_map(|&it| rule_projections(it, &self.settings))
            {
                all.heads.extend([rows(&w.wq), rows(&w.wk)]);
            }
        } else if let Some(listing) = self.unshuffled() {
            match &listing.head.scoring {
                Scoring::Compared { q, k, .. } => (all.q, all.k) = (Some(rows(q)), Some(rows(k))),
                Scoring::Given(weights) => all.weights = Some(rows(weights)),
            }
            all.v = listing.head.v.as_ref().map(rows);
            all.mask = listing.head.mask.as_ref().map(|mask| rows(&mask.map(f64::from)));
        }
        all
    }
}
