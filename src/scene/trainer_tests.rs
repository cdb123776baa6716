//! Training as a scene sees it: what retrains, what does not, and what is refused.

use wasm_bindgen_test::wasm_bindgen_test;

use super::tests::{changes, scene, train, try_scene};
use super::{Scene, Shared};
use crate::model::learner::Learner;
use crate::settings::Setting;

fn then(scene: &Scene, settings: &str) -> Scene {
    scene.with(&changes(settings)).unwrap()
}

fn weights(scene: &Scene) -> &[f32] {
    &scene.models.selected().unwrap().weights
}

#[wasm_bindgen_test(unsupported = test)]
fn pauses_rivals_and_the_view_change_no_bit_of_the_weights() {
    let straight = train(scene("scene=room model=attention trained=7"));
    let paused =
        train(scene("scene=table model=attention trained=3 panels=race temperature=5 shuffle=2"));
    assert_eq!((paused.steps(), paused.models.is_training()), (3, false));
    let resumed = train(then(&paused, "trained=7"));
    assert_eq!(weights(&resumed), weights(&straight));
    assert_eq!(resumed.models.selected().unwrap().curve, straight.models.selected().unwrap().curve);
    assert_eq!(weights(&train(then(&straight, "trained=3"))), weights(&paused));
    assert_ne!(weights(&train(then(&straight, "seed=2"))), weights(&straight));
}

#[wasm_bindgen_test(unsupported = test)]
fn only_the_model_seed_chairs_and_steps_retrain() {
    let trained = train(scene("scene=room model=attention trained=2"));
    for settings in
        ["query=9", "temperature=0", "shuffle=4", "yaw=0", "room=2", "scene=chair", "scene=travel"]
    {
        assert!(!then(&trained, settings).models.is_training(), "{settings}");
    }
    assert!(!then(&then(&trained, "model=max"), "model=attention").models.is_training());
    for settings in ["seed=2", "chairs=1", "model=max", "trained=1"] {
        assert_eq!(then(&trained, settings).steps(), 0, "{settings}");
    }
    assert!(!scene("scene=room model=attention").models.is_training());
}

#[wasm_bindgen_test(unsupported = test)]
fn the_panels_show_the_output_that_the_model_computed() {
    let scene =
        train(scene("scene=room model=attention trained=2 shuffle=3 temperature=0.2 query=100"));
    let network = scene.models.network().unwrap();
    let read = network.mix.head().unwrap().context.value.row(scene.keys.slot_of[99]);
    assert!(
        read.iter().zip(&scene.query.row.output).all(|(&a, b)| (f64::from(a) - b).abs() < 1e-4)
    );
    assert_eq!(scene.models.unchanged_by_shuffle(), Some(216));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_model_whose_loss_is_not_finite_stops_and_says_so_while_its_rivals_go_on() {
    let start = train(scene("scene=room model=max rivals=alone,max panels=race trained=1"));
    let mut broken = Learner::clone(start.models.selected().unwrap());
    broken.weights[..112].fill(f32::MAX);
    let end = train(then(&start.with_learners(&[Shared::new(broken)]).unwrap(), "trained=3"));
    assert_eq!((end.steps(), end.models.is_training()), (3, false));
    assert!(
        super::notices::notices(&end)[0].english().ends_with("It keeps the weights of step 1.")
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn what_a_model_cannot_do_is_refused_by_name() {
    for (settings, cause) in [
        ("model=max panels=heatmap", "which this model lacks"),
        ("model=attention extra=causal", "“extra” cannot change"),
        ("model=attention points=2049", "up to 2,048 points"),
        ("panels=block", "[model=attention]"),
        ("trained=100001", "0 to 100,000"),
    ] {
        assert!(try_scene(settings).err().unwrap().english().contains(cause), "{settings}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_pause_keeps_each_models_own_steps_and_its_settings_give_them_again() {
    let race = "scene=room model=max panels=race,curves";
    let raced = train(scene(&format!("{race} rivals=alone,max trained=6")));
    let joined = then(&raced, "rivals=alone,mean,max");
    let paused = train(joined.with(&joined.train_to(2)).unwrap());
    let steps = |scene: &Scene| Vec::from_iter(scene.models.in_use().iter().map(|it| it.steps()));
    assert_eq!(steps(&paused), [6, 6, 2]);
    assert_eq!(paused.resolved_settings().text(Setting::Ahead), "alone:6,max:6");
    let linked =
        train(scene(&format!("{race} rivals=alone,mean,max trained=2 ahead=alone:6,max:6")));
    assert_eq!((steps(&linked), weights(&linked)), (steps(&paused), weights(&raced)));
    assert_eq!(steps(&train(then(&paused, "trained=2"))), [2, 2, 2]);
}
