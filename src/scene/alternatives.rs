//! What else a point could read: a pooled summary, constant weights, or other heads.

use super::layer::{Design, Layer};
use super::{Scene, rules};
use crate::attention::{Error, Row, maximum, weighted_sum};
use crate::settings::Summary;

/// With constant weights, the share that a point gives its own value. The rest is spread evenly.
const OWN_SHARE: f64 = 0.5;

impl Scene {
    /// What the query reads, or else the second point. A max pool has no weights, so it gives 1
    /// to each point that supplies a maximum.
    pub fn read_summary(&self, summary: Summary, by_other: bool) -> Result<Row, Error> {
        let (layer, n) = (&self.layer, self.len());
        let asker = if by_other { Some(self.other) } else { self.querying_point() };
        let mixing = |weights: Vec<f64>| {
            Ok(Row { output: weighted_sum(&weights, &layer.v)?, weights, scores: Vec::new() })
        };
        match (summary, asker) {
            (Summary::Attention, _) if !by_other => Ok(Row::clone(&self.row)),
            (Summary::Attention, _) => {
                layer.read(&layer.query(self.other), self.settings.temperature)
            }
            (Summary::Mean, _) | (Summary::Constant, None) => mixing(vec![1.0 / n as f64; n]),
            (Summary::Constant, Some(point)) => {
                let mut weights = vec![(1.0 - OWN_SHARE) / n as f64; n];
                weights[layer.slot_of[point]] += OWN_SHARE;
                mixing(weights)
            }
            (Summary::Max, _) => {
                let column = |c: usize| layer.v.iter_rows().map(|v| v[c]).collect::<Vec<_>>();
                let output: Vec<f64> = (0..layer.v.cols()).map(|c| maximum(&column(c))).collect();
                let supplies = |v: &[f64]| f64::from(v.iter().zip(&output).any(|(a, b)| a == b));
                Ok(Row {
                    weights: layer.v.iter_rows().map(supplies).collect(),
                    output,
                    scores: Vec::new(),
                })
            }
        }
    }

    /// The query's row under each rule of `heads`. The heads share W_V.
    pub fn heads(&self) -> &[Row] {
        let head = |&rule| -> Result<Row, Error> {
            let w = rules::Projections {
                wv: self.layer.design.w.wv.clone(),
                ..rules::projections(&self.settings, rule)?
            };
            let layer = Layer::new(&self.features, Design::new(&self.settings, w))?;
            layer.read(&self.asker().query_in(&layer)?, self.settings.temperature)
        };
        self.heads.get_or_init(|| self.settings.heads.iter().flat_map(head).collect())
    }
}
