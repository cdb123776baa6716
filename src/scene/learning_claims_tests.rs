//! What each section of learn.html says about its trained figure.
//!
//! These train for thousands of steps, so they do not run a second time as WebAssembly.

use crate::scene::Scene;
use crate::scene::tests::{changes, scene, train};
use crate::text::Language;

const POINTS_PER_CHAIR: usize = 72;

/// The first figure of a section of learn.html.
fn section(id: &str) -> Scene {
    let page = include_str!("../../www/page/learn.html");
    let (_, section) = page.split_once(&format!("<section id=\"{id}\"")).unwrap();
    let (_, element) = section.split_once("<point-attention").unwrap();
    let attributes = element.split(['>']).next().unwrap().split(" data-").next().unwrap();
    scene(&attributes.replace('"', ""))
}

/// After these changes, and any training that they ask for.
fn then(scene: &Scene, settings: &str) -> Scene {
    train(scene.with(&changes(settings)).unwrap())
}

/// The parts of `snapshot()` that the claims are about, in list order.
#[derive(serde::Deserialize)]
struct Snapshot {
    ids: Vec<usize>,
    points: Vec<[f64; 3]>,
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
fn alone_a_point_errs_between_mid_height_and_the_seat_and_a_max_pool_settles_it() {
    let trained = then(&section("one-chair"), "trained=2000");
    for seat in [30, 70] {
        let max = Snapshot::of(&then(&trained, &format!("seat={seat} model=max")));
        assert!(max.accuracy_on_show() > 0.97, "seat {seat}");
        let alone = Snapshot::of(&then(&trained, &format!("seat={seat} model=alone")));
        assert!(alone.accuracy_on_show() < 0.9, "seat {seat}");

        let height = |point: usize| alone.points[point][2];
        let seat_height = height(alone.labels.iter().position(|it| it == "seat").unwrap());
        let between = seat_height.min(0.0)..=seat_height.max(0.0);
        let mistakes = alone.mistakes();
        let count = mistakes.iter().filter(|&&point| between.contains(&height(point))).count();
        assert!(count as f64 > 0.6 * mistakes.len() as f64, "seat {seat}");
    }
}

#[test]
fn attention_passes_90_percent_within_a_few_hundred_steps() {
    let trained = then(&section("three-chairs"), "trained=600");
    assert!(Snapshot::of(&trained).learning.accuracy > 0.9);
}

/// The mean weight that a query gives to the points of its own chair.
fn weight_on_own_chair(room: &Scene) -> f64 {
    let queries: Vec<usize> = (3..room.len()).step_by(9).collect();
    let mut total = 0.0;
    for &query in &queries {
        let scene = then(room, &format!("query={}", query + 1));
        let own_chair =
            scene.query.row.weights.chunks(POINTS_PER_CHAIR).nth(query / POINTS_PER_CHAIR);
        total += own_chair.unwrap().iter().sum::<f64>();
    }
    total / queries.len() as f64
}

#[test]
fn a_point_learns_to_attend_to_its_own_chair_needs_its_weights_and_ignores_the_order() {
    let untrained = section("whom");
    let trained = then(&untrained, "trained=2000");
    assert!(weight_on_own_chair(&untrained) < 0.5);
    assert!(weight_on_own_chair(&trained) > 0.8);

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

#[test]
fn the_eight_inducing_points_divide_up_the_room() {
    let trained = then(&section("cost"), "trained=2000");
    let mut has_heaviest_key = [false; 3];
    for query in 1..=8 {
        let weights = then(&trained, &format!("query={query}")).query.row.weights.clone();
        let heaviest = (0..weights.len()).max_by(|&a, &b| weights[a].total_cmp(&weights[b]));
        has_heaviest_key[heaviest.unwrap() / POINTS_PER_CHAIR] = true;
    }
    assert_eq!(has_heaviest_key, [true; 3]);
}
