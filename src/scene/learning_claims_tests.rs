//! What the sections of learn.html say about their trained figures, besides their right answers.
//!
//! These train for thousands of steps, so they do not run a second time as WebAssembly.

use super::Scene;
use super::guess_tests::{section, then};
use crate::text::Language;

/// The parts of `snapshot()` that the claims are about, in list order.
#[derive(serde::Deserialize)]
struct Snapshot {
    ids: Vec<usize>,
    labels: Vec<String>,
    learning: Learning,
}

#[derive(serde::Deserialize)]
struct Learning {
    /// On the held-out rooms.
    accuracy: f64,
    predictions: Vec<String>,
}

impl Snapshot {
    fn of(scene: &Scene) -> Self {
        let json = serde_json::to_value(super::Snapshot::of(
            scene,
            &Default::default(),
            Language::English,
        ))
        .unwrap();
        serde_json::from_value(json).unwrap()
    }

    fn mistakes(&self) -> Vec<usize> {
        (0..self.labels.len()).filter(|&i| self.labels[i] != self.learning.predictions[i]).collect()
    }

    fn accuracy_on_show(&self) -> f64 {
        1.0 - self.mistakes().len() as f64 / self.labels.len() as f64
    }
}

#[test]
fn attention_passes_90_percent_within_a_few_hundred_steps() {
    let trained = then(&section("three-chairs"), "trained=600");
    assert!(Snapshot::of(&trained).learning.accuracy > 0.9);
}

#[test]
fn a_trained_model_needs_its_weights_and_ignores_the_order() {
    let trained = then(&section("whom"), "trained=2000");
    let [plain, uniform, shuffled] =
        ["", "temperature=inf", "shuffle=1"].map(|it| Snapshot::of(&then(&trained, it)));
    assert!(uniform.learning.accuracy < plain.learning.accuracy - 0.15);
    assert!(uniform.accuracy_on_show() < plain.accuracy_on_show() - 0.1);
    assert_ne!(shuffled.ids, plain.ids);
    for (id, prediction) in shuffled.ids.iter().zip(&shuffled.learning.predictions) {
        assert_eq!(prediction, &plain.learning.predictions[id - 1]);
    }
}

#[test]
fn the_block_opens_on_a_point_whose_label_needs_attention() {
    let label = |scene: &Scene| Snapshot::of(scene).learning.predictions[scene.query.index].clone();
    let trained = then(&section("block"), "trained=2000");
    assert_eq!(label(&trained), "back");
    assert_eq!(label(&then(&trained, "temperature=inf")), "seat");
}
