//! Each claim of the lesson, with its counter-example.

use wasm_bindgen_test::wasm_bindgen_test;

use super::tests::{average_share, changes, same_part, scene, scene_of_file, try_scene};
use super::*;
use crate::attention::variants::{distance, ln_1p_exp, perplexity};
use crate::model::scaling;
use crate::pace::{Pace, finish};
use crate::settings::Pooling;
use crate::text::Language;

/// Whether the weights, and the outputs, follow their points through the shuffle.
fn is_equivariant(settings: &str) -> [bool; 2] {
    scene(settings).query.shuffle_defect().is_rounding()
}

#[wasm_bindgen_test(unsupported = test)]
fn attention_gives_each_query_a_summary_and_pools_give_one_to_all() {
    let read = |settings, summary| {
        let scene = scene(settings);
        [None, Some(scene.other)].map(|point| scene.query.pooled(summary, point).unwrap())
    };
    let [leg, back] = read("", Pooling::Attention);
    assert!(distance(&leg.output, &back.output) > 1.5);
    let ([max, max_again], [mean, _]) = (read("", Pooling::Max), read("", Pooling::Mean));
    assert_eq!(max.output, max_again.output);
    assert!(distance(&max.output, &[0.46, 0.54, 1.0]) < 1e-12);
    for uniform in read("temperature=inf", Pooling::Attention) {
        assert!(
            distance(&uniform.output, &mean.output) < 1e-12
                && distance(&uniform.output, &max.output) > 1.0
        );
    }
    let [leg, back] = read("", Pooling::Constant);
    assert_eq!(leg.weights.iter().zip(&back.weights).filter(|(a, b)| a != b).count(), 2);
}

#[wasm_bindgen_test(unsupported = test)]
fn wv_leaves_the_weights_alone_and_wq_the_values() {
    let plain = scene("scene=few");
    let values = scene("scene=few wv=1,0,0;0,1,0;0,0,2;0,0,0;0,0,0;0,0,0;0,0,0");
    assert!(
        values.query.row.weights == plain.query.row.weights
            && values.query.row.output != plain.query.row.output
    );
    let queries = scene(&format!("scene=few wq={}", ["0,0,1,1"; 7].join(";")));
    assert!(
        queries.attention.head.values() == plain.attention.head.values()
            && queries.query.row.weights != plain.query.row.weights
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn the_worked_example_shows_its_numerators_and_takes_edits() {
    let three = scene("scene=three");
    let omega = three.query.omega(&three.query.row);
    assert_eq!((omega.numerators, omega.denominator), (vec![1.0, 2.0, 1.0], 4.0));
    let output = |edits: &str| scene(&format!("scene=three {edits}")).query.row.output[0];
    assert!((output("scores=1,1.6931471805599454,1") - 22.5).abs() < 1e-12);
    assert_eq!(output("scores=0,ln2,1e6"), 40.0);
    assert_eq!(output("values=4,0,8"), 3.0);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_shuffle_holds_until_something_is_left_behind() {
    assert_eq!(is_equivariant("shuffle=1"), [true, true]);
    assert_eq!(is_equivariant("shuffle=1 forget=values"), [true, false]);
    for extra in ["position", "causal", "nearest"] {
        assert_eq!(is_equivariant(&format!("shuffle=1 extra={extra}")), [true, true]);
        assert_eq!(
            is_equivariant(&format!("shuffle=1 extra={extra} forget=extra")),
            [false, false]
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_nearest_mask_leaves_each_of_six_points_itself_and_two_neighbours() {
    let weights = scene("scene=few extra=nearest query=3").query.row.weights.clone();
    assert_eq!(
        weights.iter().map(|&it| it > 0.0).collect::<Vec<_>>(),
        [true, true, true, false, false, false]
    );
    // On the chair's lattice many distances tie, and a turn must not break the ties.
    let kept =
        |settings| scene(settings).query.row.scores.iter().filter(|it| it.is_finite()).count();
    assert_eq!(kept("extra=nearest query=61"), kept("extra=nearest query=61 turn=35 shuffle=2"));
    assert!(try_scene("scene=travel extra=nearest").is_err());
}

#[wasm_bindgen_test(unsupported = test)]
fn turning_changes_the_weights_unless_the_rule_has_no_direction() {
    assert!(scene("turn=60").turn_defect().unwrap().weights > 0.05);
    assert_eq!(is_equivariant("turn=60 shuffle=1"), [true, true]);
    assert!(scene("turn=60 rule=nearby").turn_defect().unwrap().is_rounding()[0]);
}

#[wasm_bindgen_test(unsupported = test)]
fn other_designs_pass_the_shuffle_test_and_make_sense() {
    for design in ["score=distance", "weighting=softplus", "weighting=signed"] {
        assert_eq!(is_equivariant(&format!("{design} shuffle=1")), [true, true]);
        assert_eq!(is_equivariant(&format!("{design} shuffle=1 forget=values")), [true, false]);
        let shares = scene(design).query.part_shares();
        let positive: f64 = shares.iter().filter(|&&share| share > 0.0).sum();
        assert!(shares[0] > 0.9 * positive && shares[2] < 0.01, "{design}: {shares:?}");
        let below_the_feet = scene(&format!("{design} query=2")).query.row.output[2] < -1.0;
        assert_eq!(below_the_feet, design == "weighting=signed");
    }
    assert!(average_share("score=distance", 2, same_part) > 0.7);
    assert!(try_scene("weighting=signed temperature=0").is_err());
}

#[wasm_bindgen_test(unsupported = test)]
fn the_variance_is_dk_and_scaling_keeps_the_row_soft() {
    let variances = finish(scaling::variances(&Pace::default()));
    for dk in [1, 2, 7, 64, 512] {
        assert!((variances[dk - 1] / dk as f64 - 1.0).abs() < 0.12, "d_k = {dk}");
    }
    let [raw, scaled] = scaling::rows(512, Temperature::ONE).unwrap().map(|row| perplexity(&row));
    assert!(raw < 2.0 && scaled > 6.0, "{raw} and {scaled}");
    let [raw, scaled] = scaling::rows(1, Temperature::ONE).unwrap();
    assert_eq!(raw, scaled);
}

#[wasm_bindgen_test(unsupported = test)]
fn weights_are_asymmetric_for_two_separate_reasons() {
    // Whether the scores, the denominators and the weights of D → F and F → D differ.
    let differ = |settings: &str| {
        let scene = scene(&format!("scene=few {settings}"));
        let [d, f] = [3, 5].map(|point| scene.query.row_of(Some(point)).unwrap());
        [
            d.scores[5] - f.scores[3],
            scene.query.omega(&d).denominator - scene.query.omega(&f).denominator,
            d.weights[5] - f.weights[3],
        ]
        .map(|gap| gap.abs() > 1e-3)
    };
    assert_eq!(differ(""), [true, true, true]);
    assert_eq!(differ("score=distance rule=nearby temperature=4"), [false, true, true]);
    assert_eq!(differ("temperature=inf"), [true, false, false]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_probe_pools_the_set_whatever_its_order() {
    let output =
        |settings: &str| scene(&format!("probe=0.2,0,0.5 {settings}")).query.row.output.clone();
    assert!(distance(&output(""), &output("shuffle=7")) < 1e-12);
    assert!(distance(&output(""), &output("shuffle=7 forget=values")) > 0.1);
    assert_eq!(
        scene("scene=few probe=-1,0,-0.4").query.row.output,
        scene("scene=few query=1").query.row.output
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn each_head_is_its_rule_alone() {
    for (head, rule) in scene("").rule_rows().iter().zip(["height", "nearby", "mirror"]) {
        assert_eq!(head.output, scene(&format!("rule={rule}")).query.row.output);
    }
    let gap = |query: &str| {
        let scene = scene(query);
        distance(&scene.rule_rows()[1].output, &scene.rule_rows()[2].output)
    };
    assert!(gap("query=117") < 1e-12 && gap("query=114") > 0.5);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_numerators_on_show_are_unshifted_and_give_the_weights() {
    for (weighting, omega) in [("softmax", f64::exp as fn(f64) -> f64), ("softplus", ln_1p_exp)] {
        let few =
            scene(&format!("scene=few weighting={weighting} temperature=2 extra=causal query=4"));
        let shown = few.query.omega(&few.query.row);
        let wanted: Vec<f64> =
            few.query.row.scores.iter().map(|score| omega(score / 2.0)).collect();
        assert_eq!((&shown.numerators, shown.numerators[5]), (&wanted, 0.0));
        let weights: Vec<f64> = wanted.iter().map(|it| it / shown.denominator).collect();
        assert!(distance(&weights, &few.query.row.weights) < 1e-15);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_travel_group_answers_each_question_differently() {
    let minutes = |settings: &str| scene(&format!("scene=travel {settings}")).query.row.output[0];
    assert_eq!([minutes("").round(), minutes("query=2").round()], [15.0, 46.0]);
    assert!((minutes("temperature=inf") - 33.0).abs() < 1e-12);
    assert_eq!(minutes("temperature=inf"), minutes("temperature=inf query=2"));
    let airport = scene("scene=travel query=2");
    let most = airport.query.top_keys(1)[0];
    assert_eq!(airport.keys.tag(most).english(), "driver");
    assert!((airport.query.weight(most) - 0.75).abs() < 0.02);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_default_panels_suit_the_data() {
    let panels = |scene: &Scene| {
        let snapshot = serde_json::to_value(super::Snapshot::of(
            scene,
            &Default::default(),
            Language::English,
        ))
        .unwrap();
        snapshot["settings"]["panels"].clone()
    };
    let qv = r#""q": [[1], [0]], "v": [[10], [20]]"#;
    for (members, wanted) in [
        (r#""weights": [[0.5, 0.5]]"#.to_string(), "links,heatmap,row"),
        (
            format!(r#"{qv}, "k": [[0], [1]], "points": [[0, 0], [1, 0]]"#),
            "cloud,heatmap,output,row",
        ),
        (
            format!(r#"{qv}, "k": [[[0], [1]], [[1], [0]]]"#),
            "links,ranking,overview,heatmap,output,row",
        ),
    ] {
        let arrays = scene_of_file(format!("{{{members}}}").as_bytes(), "");
        assert_eq!(panels(&arrays), wanted);
        let chair = arrays.with(&changes("scene=chair")).unwrap();
        assert_eq!(panels(&chair), "cloud,heatmap,row,output");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_rows_of_one_table_are_rescaled_together() {
    let few = scene("scene=few temperature=0.01");
    let rows = [[1.5, 1.0], [3.0, 2.99]]
        .map(|scores| Row { scores: scores.into(), ..few.query.row.clone() });
    assert_eq!(few.query.omega(&rows[0]).numerators[0], 150f64.exp());
    for omega in few.query.omegas(&[&rows[0], &rows[1]]) {
        assert!(omega.rescaled && omega.numerators[0] == 1.0);
    }
}
