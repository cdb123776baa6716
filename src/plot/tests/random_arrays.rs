//! Arrays with any mix of padding, names and points, under any settings, draw without a trap.

use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{render, with_view};
use crate::plot::panels::spec;
use crate::plot::tooltip;
use crate::random::Random;
use crate::scene::column::COLUMN;
use crate::scene::notices::notices;
use crate::scene::tests::{changes, scene_of_file};
use crate::settings::{Choice, Panel};
use crate::text::Language;

/// Each side of the counts at which pictures change.
const COUNTS: [usize; 9] = [1, 2, 3, 12, 13, 16, 17, 24, 42];
const NAMES: [&str; 6] = ["[PAD]", "[SEP]", " the", "貓", " שלום", ""];
const SETTINGS: &str = "hide=special hide=first direction=column head=mean shuffle=2 forget=extra
    forget=values temperature=0 temperature=inf query=1 query=2 query=13 other=1 other=13 rank=same
    rank=next rank=spread weighting=signed score=distance extra=causal summary=max";

fn matrix(random: &mut Random, rows: usize, columns: usize) -> Vec<Vec<f64>> {
    Vec::from_iter((0..rows).map(|_| Vec::from_iter((0..columns).map(|_| random.uniform()))))
}

fn arrays(random: &mut Random) -> Value {
    let (n, is_cross) = (COUNTS[random.below(COUNTS.len())], random.below(3) == 0);
    let m = if is_cross { COUNTS[random.below(COUNTS.len())] } else { n };
    let (real, pads_left) = ([1, 2, 4, n][random.below(4)].min(n), random.below(2) == 0);
    let padding = Vec::from_iter((0..n).map(|i| if pads_left { i < n - real } else { i >= real }));
    let mut heads = |rows| json!([(); 2].map(|_| matrix(random, rows, 2)));
    let (mut file, v) = (json!({ "q": heads(m), "k": heads(n) }), heads(n));
    if random.below(3) == 0 {
        // Zeros alone, as a padding query has.
        let row = |query| Vec::from_iter((0..n).map(|key| f64::from(key == query)));
        file = json!({ "weights": vec![Vec::from_iter((0..m).map(row)); 2] });
    }
    let width = 2 + random.below(2);
    let mut points = matrix(random, n, width);
    (0..n).filter(|&i| padding[i]).for_each(|i| points[i].fill(0.0));
    let mut words = |count: usize| {
        let kinds = 1 + random.below(NAMES.len());
        json!(Vec::from_iter((0..count).map(|_| NAMES[random.below(kinds)])))
    };
    let mut optional = vec![("v", v), ("names", words(n)), ("labels", words(n))];
    let query_names = words(m);
    optional.extend([("key_padding_mask", json!(padding)), ("points", json!(points))]);
    optional.extend([("grid", json!([1, n.div_ceil(2)])), ("is_causal", json!(m == n))]);
    if is_cross {
        optional.push(("query_names", query_names));
        optional.push(("query_points", json!(matrix(random, m, width))));
    }
    for (key, array) in optional.into_iter().filter(|_| random.below(2) == 0) {
        file[key] = array;
    }
    file
}

#[wasm_bindgen_test(unsupported = test)]
fn every_panel_draws_and_every_place_has_its_tooltip() {
    let settings = Vec::from_iter(SETTINGS.split_whitespace());
    for seed in 0..1000 {
        let random = &mut Random::new(seed);
        let mut scene = scene_of_file(arrays(random).to_string().as_bytes(), "");
        for _ in 0..random.below(7) {
            scene = scene.with(&changes(settings[random.below(settings.len())])).unwrap_or(scene);
        }
        let mut text = String::from_iter(notices(&scene).iter().map(|it| it.english()))
            .replace("zeros or NaN", "");
        for &panel in Panel::ALL.iter().filter(|&&panel| scene.can_show(panel)) {
            let size = [[300.0, 230.0], [1200.0, 440.0]][random.below(2)];
            let (drawing, notes) = render(&scene, panel, Language::English, size);
            text += &notes;
            with_view(&scene, panel, Language::English, |view| {
                let places = (0..20).map(|_| size.map(|length| length * random.uniform()));
                for hit in places.filter_map(|at| drawing.targets.hit(&scene, at, 50.0)) {
                    let tip = tooltip::text(&scene, spec(panel), view.jobs.result(&COLUMN), hit);
                    text += tip.unwrap_or_default().english();
                }
            });
            (0..scene.len()).for_each(|key| drop(drawing.targets.highlights(&scene, key)));
        }
        assert!(!text.contains("NaN") && !text.contains("inf"), "seed {seed}: {text}");
    }
}
