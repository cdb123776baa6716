//! What the NumPy export needs beyond a snapshot, in the original order.

use serde::Serialize;

use super::Scene;
use crate::attention::Matrix;
use crate::model::rules::projections;
use crate::model::{Operand, Scoring};
use crate::settings::Need;

const MAX_ENTRIES: usize = 1 << 20;

type Rows = Vec<Vec<f64>>;

#[derive(Serialize, Default)]
pub struct ExportData {
    /// The point in each slot, and the two that are picked, all counted from 0.
    listed: Vec<usize>,
    query: usize,
    other: usize,
    tabulated: [Vec<usize>; 2],
    /// In list order: each word's row of the embedding, and the position that the model is told.
    words: Vec<usize>,
    positions: Vec<usize>,
    q: Option<Rows>,
    k: Option<Rows>,
    v: Option<Rows>,
    weights: Option<Rows>,
    scale: Option<f64>,
    /// 1 where a query may attend to a key. This and the bias may have one row for all queries.
    mask: Option<Rows>,
    bias: Option<Rows>,
    /// `[W_Q, W_K]` for each rule in the setting `heads`.
    heads: Vec<[Rows; 2]>,
}

fn rows(matrix: &Matrix) -> Rows {
    matrix.iter_rows().map(Vec::from).collect()
}

fn all_rows(operand: &Operand) -> Rows {
    operand.blocks().flat_map(|block| rows(&block)).collect()
}

fn bias_rows(scene: &Scene) -> usize {
    let is_shared = scene.dataset.arrays().is_some_and(|it| !it.has_bias_by_query());
    if is_shared { 1 } else { scene.queries.len() }
}

impl ExportData {
    /// Whether a snippet can hold the head's numbers.
    pub fn fits(scene: &Scene) -> bool {
        let head = &scene.attention.head;
        let matrices = head.q_and_k().into_iter().flatten().chain(&head.v);
        let rows = match head.q_and_k() {
            Some(_) => head.bias.as_ref().map_or(0, |_| bias_rows(scene)),
            None => scene.queries.len(),
        };
        let pairs = rows.saturating_mul(scene.len());
        let entries = matrices.map(|it| it.rows() * it.cols()).fold(pairs, usize::saturating_add);
        head.derivation.is_some() || entries <= MAX_ENTRIES
    }

    /// Under a fixed rule its only matrices are `heads`, since a snapshot has H and the three W.
    pub fn of(scene: &Scene) -> Self {
        let (listed, query, other) = (scene.keys.order.clone(), scene.query.index, scene.other);
        let mut data =
            Self { listed, query, other, tabulated: scene.table_points(), ..Self::default() };
        if scene.has(Need::Sentence) {
            data.words = data.listed.iter().map(|&point| scene.keys.words[point].index).collect();
            data.positions = scene.positions();
        }
        if scene.attention.head.derivation.is_some() {
            for &rule in &scene.settings.heads {
                if let Ok(w) = projections(rule, scene.settings.score, scene.settings.weighting) {
                    data.heads.push([rows(&w.wq), rows(&w.wk)]);
                }
            }
        } else if let Some(original) = scene.attention.unshuffled() {
            let head = &original.head;
            match &head.scoring {
                Scoring::QueryKey { q, k, .. } => {
                    (data.q, data.k) = (Some(all_rows(q)), Some(all_rows(k)))
                }
                Scoring::Mean(_) => {}
                Scoring::Weights(weights) => {
                    data.weights = Some((0..scene.queries.len()).map(weights).collect())
                }
            }
            (data.v, data.scale) = (head.v.as_ref().map(all_rows), head.scale);
            if let Some(bias) = &head.bias {
                let mapped = |entry: fn(f64) -> f64| -> Rows {
                    (0..bias_rows(scene))
                        .map(|i| bias(i).into_iter().map(entry).collect())
                        .collect()
                };
                data.mask = Some(mapped(|it| it.is_finite().into()));
                let finite_part = || mapped(|it| if it.is_finite() { it } else { 0.0 });
                let is_more_than_a_mask = scene.dataset.has_given_bias() || scene.has(Need::Model);
                data.bias = is_more_than_a_mask.then(finite_part);
            }
        }
        data
    }
}
