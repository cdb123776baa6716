//! What the sections of learn.html say about their trained figures, besides their right answers.
//!
//! These train for thousands of steps, so they do not run a second time as WebAssembly.

use super::Scene;
use super::guess_tests::{section, then};
use super::tests::scene;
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

fn reaches_the_stated_accuracies(seed: u32) {
    let start = scene(&format!("scene=room seed={seed} panels=none"));
    let trained = |model| Snapshot::of(&then(&start, &format!("trained=2000 model={model}")));
    let [attention, others @ ..] =
        ["attention", "induced", "mean", "max", "max chairs=1"].map(trained);
    assert!(attention.accuracy_on_show() > 0.9, "seed {seed}");
    let attention = attention.learning.accuracy;
    let [induced, mean, max, max_on_one_chair] = others.map(|it| it.learning.accuracy);
    assert!(attention > 0.94 && (0.9..attention).contains(&induced), "seed {seed}");
    assert!(mean < attention - 0.05, "seed {seed}");
    assert!(max < mean.min(0.85).min(attention - 0.1), "seed {seed}");
    assert!(max_on_one_chair > 0.97, "seed {seed}");
}

// In two halves, which run side by side.
#[test]
fn seeds_1_to_5_reach_the_stated_accuracies() {
    (1..=5).for_each(reaches_the_stated_accuracies);
}

#[test]
fn seeds_6_to_10_reach_the_stated_accuracies() {
    (6..=10).for_each(reaches_the_stated_accuracies);
}
