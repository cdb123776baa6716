//! What the NumPy export needs beyond a snapshot, in the original order.

use serde::Serialize;

use super::Scene;
use crate::attention::Matrix;
use crate::model::Scoring;
use crate::model::rules::projections;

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

impl ExportData {
    /// Under a fixed rule it has only `heads`, since a snapshot has H and the three W.
    pub fn of(scene: &Scene) -> Self {
        let mut data = Self::default();
        if scene.attention.head.derivation.is_some() {
            for &rule in &scene.settings.heads {
                if let Ok(w) = projections(rule, scene.settings.score, scene.settings.weighting) {
                    data.heads.push([rows(&w.wq), rows(&w.wk)]);
                }
            }
        } else if let Some(original) = scene.attention.unshuffled() {
            match &original.head.scoring {
                Scoring::QueryKey { q, k, .. } => (data.q, data.k) = (Some(rows(q)), Some(rows(k))),
                Scoring::Weights(weights) => data.weights = Some(rows(weights)),
            }
            data.v = original.head.v.as_ref().map(rows);
            data.mask = original.head.mask.as_ref().map(|mask| rows(&mask.map(f64::from)));
        }
        data
    }
}
