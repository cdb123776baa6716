//! What the NumPy export needs beyond a snapshot, in the original order.

use serde::Serialize;

use super::Scene;
use super::subject::rule_projections;
use crate::attention::Matrix;
use crate::model::Scoring;

type Rows = Vec<Vec<f64>>;

#[derive(Serialize, Default)]
pub struct ExportData {
    q: Option<Rows>,
    k: Option<Rows>,
    v: Option<Rows>,
    weights: Option<Rows>,
    mask: Option<Rows>,
    /// `[W_Q, W_K]` for each rule in the setting `heads`.
    heads: Vec<[Rows; 2]>,
}

fn rows(matrix: &Matrix) -> Rows {
    matrix.iter_rows().map(Vec::from).collect()
}

impl Scene {
    /// Under a fixed rule it has only `heads`, since a snapshot has H and the three W.
    pub fn ingredients(&self) -> ExportData {
        let mut data = ExportData::default();
        if self.head.derivation.is_some() {
            for &rule in &self.settings.heads {
                if let Ok(w) = rule_projections(rule, &self.settings) {
                    data.heads.push([rows(&w.wq), rows(&w.wk)]);
                }
            }
        } else if let Some(listing) = self.unshuffled() {
            match &listing.head.scoring {
                Scoring::Compared { q, k, .. } => (data.q, data.k) = (Some(rows(q)), Some(rows(k))),
                Scoring::Given(weights) => data.weights = Some(rows(weights)),
            }
            data.v = listing.head.v.as_ref().map(rows);
            data.mask = listing.head.mask.as_ref().map(|mask| rows(&mask.map(f64::from)));
        }
        data
    }
}
