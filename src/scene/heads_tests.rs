//! Asking about a model's heads: by name, by rank, as a mean, by column, and with tokens hidden.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

use super::column::{COLUMN, Column};
use super::jobs::Jobs;
use super::overview::{OVERVIEW, Thumbnails};
use super::ranking::Ranking;
use super::sweep::{HEATMAP, Sweep};
use super::tests::{changes, scene, scene_of_file};
use super::{Scene, Shared, Snapshot, caption};
use crate::attention::variants::distance;
use crate::attention::{Matrix, Temperature, attention};
use crate::pace::{Pace, finish};
use crate::random::Random;
use crate::settings::{Control, Rank, Setting};
use crate::text::Language;

const WORDS: [&str; 6] = ["[CLS]", " It", " cat", " it", " ?", "[SEP]"];

/// Two items of layers 4 and 9, each with four heads that share two of K and V, in 16-bit integers.
pub fn model(seed: u64) -> Vec<u8> {
    let mut random = Random::new(seed);
    let mut array = |heads: usize, columns: usize, entry: fn(f64) -> f64| {
        let mut matrix =
            || [(); 6].map(|_| Vec::from_iter((0..columns).map(|_| entry(random.uniform()))));
        json!([(); 2].map(|_| [(); 2].map(|_| Vec::from_iter((0..heads).map(|_| matrix())))))
    };
    let whole = |x: f64| (200.0 * x - 100.0).round();
    let file = json!({
        "axes": "batch layer head token dim", "names": WORDS, "layer_numbers": [4, 9],
        "q": array(4, 3, whole), "q_scale": array(4, 1, |x| x / 20.0),
        "k": array(2, 3, |x| 4.0 * x - 2.0), "v": array(2, 2, |x| x),
        "bias": seed.is_multiple_of(2).then(|| array(4, 6, |x| x)),
    });
    file.to_string().into()
}

pub fn with(scene: &Scene, settings: &str) -> Scene {
    scene.with(&changes(settings)).unwrap()
}

fn refusal(scene: &Scene, settings: &str) -> String {
    scene.with(&changes(settings)).err().unwrap().for_author().english().into()
}

fn weights(scene: &Scene) -> Vec<f64> {
    (0..scene.len()).map(|key| scene.query.weight(key)).collect()
}

fn jobs_of(scene: &Scene) -> Jobs {
    let mut jobs = Jobs::default();
    jobs.catch_up(&Shared::new(with(scene, "")), &[&COLUMN, &HEATMAP]);
    jobs
}

#[wasm_bindgen_test(unsupported = test)]
fn a_head_that_is_read_in_blocks_gives_the_same_numbers() {
    let (mut random, n, d) = (Random::new(1), 200, 700);
    let [q, k, v] = [(); 3].map(|_| {
        Matrix::new((0..n * d).map(|_| 4.0 * random.uniform() - 2.0).collect(), d).unwrap()
    });
    let exact = attention(&q, &k, &v, Temperature::ONE).unwrap();
    let [q, k, v] = [&q, &k, &v].map(|it| Vec::from_iter(it.iter_rows()));
    let file = json!({ "q": q, "k": k, "v": v }).to_string();
    let scene = scene_of_file(file.as_bytes(), "query=150 shuffle=2");
    assert!(scene.attention.head.values().is_none());
    assert!(distance(&weights(&scene), exact.weights.row(149)) < 1e-12);
    assert!(distance(&scene.query.row.output, exact.output.row(149)) < 1e-12);
    assert_eq!(*scene.attention.value(199), *v[199]);
    let jobs = jobs_of(&scene);
    let heatmap: &Sweep = jobs.result(&HEATMAP).unwrap();
    for (&query, cells) in heatmap.rows.iter().zip(heatmap.cells.chunks(n)) {
        for (&key, cell) in heatmap.columns.iter().zip(cells) {
            assert!((f64::from(cell.unwrap()) - exact.weights.row(query)[key]).abs() < 1e-5);
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_name_or_a_part_reads_back_as_its_number() {
    let words = scene_of_file(&model(1), "");
    for (name, number) in [("it", "4"), ("It", "2"), ("CAT", "3"), ("?", "5"), ("[sep]", "6")] {
        let picked = with(&words, &format!("query={name} other={name}")).settings;
        assert_eq!([Setting::Query, Setting::Other].map(|it| picked.text(it)), [number; 2]);
    }
    assert!(refusal(&words, "query=dog").starts_with("query cannot be “dog”"));
    let chair = scene("query=back other=椅面");
    assert_eq!(
        [chair.query.index, chair.other].map(|it| chair.keys.label(it)),
        [Some("back"), Some("seat")]
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn rows_are_scaled_and_layers_keep_their_numbers() {
    let file = br#"{"q": [[100]], "q_scale": [[0.01]], "k": [[0], [2]], "k_scale": [[9], [0.5]],
        "v": [[1], [1]], "v_scale": [[0], [4]], "layer_numbers": [7], "rounding_error": 0.0002}"#;
    let scene = scene_of_file(file, "");
    assert_eq!(
        (&scene.query.row.scores[..], &*scene.attention.value(1)),
        (&[0.0, 1.0][..], &[4.0][..])
    );
    assert_eq!(caption::heading(&scene).english(), "Layer 7, head 1.");
    assert!(scene.dataset.notices[0].english().ends_with("by more than 0.0002."));
    assert!(refusal(&scene_of_file(&model(1), ""), "layer=5").ends_with("has only 4, 9."));
}

#[wasm_bindgen_test(unsupported = test)]
fn ranks_means_and_columns_agree_with_each_heads_own_rows() {
    for seed in 0..6 {
        let t = ["0.3", "1", "inf"][seed as usize % 3];
        let base =
            format!("item=2 layer=9 query=it other=cat temperature={t} shuffle={}", seed / 3);
        let scene = scene_of_file(&model(seed), &base);
        let row = |settings: String| weights(&with(&scene, &settings));

        let snapshot = json!(Snapshot::of(&scene, &Jobs::default(), Language::English));
        let ranking = snapshot["ranking"].as_array().unwrap();
        assert!(
            ranking.len() == 8 && ranking.iter().rev().is_sorted_by_key(|it| it["weight"].as_f64())
        );
        for it in ranking {
            assert_eq!(it["weight"], row(format!("layer={} head={}", it["layer"], it["head"]))[2]);
        }

        let heads = [1, 2, 3, 4].map(|head| row(format!("head={head}")));
        let mean: Vec<f64> =
            (0..6).map(|key| heads.iter().map(|it| it[key]).sum::<f64>() / 4.0).collect();
        assert!(distance(&row("head=mean".into()), &mean) < 1e-12);

        let jobs = jobs_of(&with(&scene, "head=mean direction=column"));
        let column = (1..=6).map(|query| Some(row(format!("head=mean query={query}"))[2]));
        assert_eq!(jobs.result::<Column>(&COLUMN).unwrap().0, Vec::from_iter(column));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn each_kind_of_head_comes_first_in_its_own_ranking() {
    let head = |offset: usize| -> Vec<Vec<f64>> {
        (0..70).map(|i| (0..70).map(|j| f64::from(j == (i + offset) % 70)).collect()).collect()
    };
    let file = json!({ "weights": [head(69), head(1), head(0), vec![vec![1.0 / 70.0; 70]; 70]] });
    let scene = scene_of_file(file.to_string().as_bytes(), "shuffle=2");
    for (index, by) in
        [Rank::Previous, Rank::Next, Rank::Same, Rank::Spread].into_iter().enumerate()
    {
        let (first, value) = finish(Ranking::of(&scene, by, &Pace::default())).heads[0];
        assert!(
            first == [0, index] && (value - [1.0, 1.0, 1.0, 70.0][index]).abs() < 1e-4,
            "{by:?}"
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn hiding_changes_no_weight_and_says_how_much_it_hides() {
    for seed in [0, 1] {
        let all = scene_of_file(&model(seed), "query=it");
        let fewer = with(&all, "hide=special");
        assert_eq!((weights(&all), &fewer.keys.hidden[..]), (weights(&fewer), &[0, 5][..]));
        let hidden = crate::text::number::weight(all.query.weight(0) + all.query.weight(5));
        assert!(super::notices::notices(&fewer).last().unwrap().english().contains(&hidden));
        let [all, fewer] =
            [all, fewer].map(|it| jobs_of(&it).result::<Sweep>(&HEATMAP).unwrap().cells.clone());
        let inner = all.chunks(6).skip(1).take(4).flat_map(|row| &row[1..5]);
        assert!(
            fewer.len() == 16
                && inner.zip(fewer).all(|(a, b)| (a.unwrap() - b.unwrap()).abs() < 1e-6)
        );
    }
    let names = ["<s>", "<unk>", "[MASK]", "<", "[1]", "<0x0A>", "<|endoftext|>", "[sic]"];
    let file = json!({ "weights": [vec![1; 8]], "names": names }).to_string();
    assert_eq!(scene_of_file(file.as_bytes(), "hide=special").keys.hidden, [0, 6]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_picture_is_the_same_in_any_usual_layout_and_range() {
    let picture = |image: &str| {
        let file = format!(r#"{{"weights": [[1, 1, 1]], "grid": [1, 2], "image": {image}}}"#);
        let scene = scene_of_file(file.as_bytes(), "");
        assert_eq!(scene.keys.describe(2).english(), "patch (1, 2)");
        let picture = scene.dataset.picture().unwrap();
        (picture.width / picture.height, picture.pixels[0], picture.pixels[picture.width - 1])
    };
    for image in [
        "[[[255, 0, 0], [0, 0, 255]]]",
        "[[[[1, 0, 0, 1], [0, 0, 1, 1]]]]",
        "[[[2, -2]], [[-2, -2]], [[-2, 2]]]",
    ] {
        assert_eq!(picture(image), (2, [255, 0, 0, 255], [0, 0, 255, 255]), "{image}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_head_on_show_comes_first_and_the_overview_fills_in() {
    let (scene, mut jobs) = (Shared::new(scene_of_file(&model(1), "")), Jobs::default());
    let mut tiles = Vec::new();
    while tiles.last() != Some(&8) {
        jobs.advance(&scene, &[&OVERVIEW, &HEATMAP], &|| false);
        assert!(jobs.result::<Sweep>(&HEATMAP).is_some());
        tiles.extend(jobs.result::<Thumbnails>(&OVERVIEW).map(|it| it.cells.len() / 36));
    }
    assert_eq!(tiles, Vec::from_iter(1..=8));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_table_lists_the_query_alone_where_rows_are_slow() {
    let listed = |heads: usize| {
        let q = vec![vec![[1.0]; 2000]; heads];
        let file = json!({ "axes": "head token dim", "q": q, "k": q }).to_string();
        scene_of_file(file.as_bytes(), "head=mean query=50").table_points()
    };
    assert_eq!(listed(2).map(|it| it.len()), [6, 6]);
    assert_eq!(listed(64)[0], [49]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_step_from_a_hidden_token_goes_to_its_neighbour_on_that_side() {
    let names = ["[CLS]", "a", "b", "[SEP]", "c", "d", "[SEP]"];
    let file = json!({ "names": names, "q": vec![[1]; 7], "k": vec![[1]; 7] }).to_string();
    let scene = scene_of_file(file.as_bytes(), "hide=special");
    let steps = |by| Vec::from_iter((0..7).map(|point| scene.queries.step(point, by)));
    assert_eq!(steps(-1), [1, 1, 1, 2, 2, 4, 5]);
    assert_eq!(steps(1), [1, 2, 4, 4, 5, 5, 5]);
}

#[wasm_bindgen_test(unsupported = test)]
fn padding_changes_no_ranking_and_consults_nobody() {
    let mut random = Random::new(3);
    let mut array = || [(); 2].map(|_| [(); 9].map(|_| [4.0 * random.uniform() - 2.0]));
    let (q, k) = (array(), array());
    let real = |it: &[[[f64; 1]; 9]; 2]| it.map(|head| head[2..6].to_vec());
    let alone = json!({ "q": real(&q), "k": real(&k) }).to_string();
    let alone = scene_of_file(alone.as_bytes(), "direction=column other=2");
    let open = [0, 0, 1, 1, 1, 1, 0, 0, 0];
    let masks = [
        ("attention_mask", json!(open)),
        ("key_padding_mask", json!(open.map(|it| it == 0))),
        ("mask", json!(vec![open; 9])),
        ("bias", json!(open.map(|it| (it - 1) * 1_000_000))),
    ];
    for (key, mask) in masks {
        let padded = json!({ "q": q, "k": k, key: mask }).to_string();
        let padded = scene_of_file(padded.as_bytes(), "direction=column other=4");
        for by in [Rank::Previous, Rank::Next, Rank::Same, Rank::Spread] {
            let [a, b] = [&alone, &padded].map(|it| {
                let heads = finish(Ranking::of(it, by, &Pace::default())).heads;
                Vec::from_iter(heads.into_iter().map(|(_, value)| value))
            });
            assert!(distance(&a, &b) < 1e-12, "{key} {by:?}");
        }
        let column = jobs_of(&padded).result::<Column>(&COLUMN).unwrap().0.clone();
        assert_eq!(Vec::from_iter(column.iter().map(|it| i32::from(it.is_some()))), open);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn only_a_token_that_is_hidden_from_all_is_padding() {
    let patterns: [fn(usize, usize, usize) -> bool; 5] = [
        |_, i, j| i != j,
        |_, i, j| i.abs_diff(j) <= 2 && [i, j] != [20, 20],
        |_, i, j| j < i || i + j == 0,
        |_, i, j| i.abs_diff(j) == 1 || i + j == 78,
        |head, _, j| j % 2 == head,
    ];
    for pattern in patterns {
        let matrix = |head| {
            Vec::from_iter((0..40).map(|i| Vec::from_iter((0..40).map(|j| pattern(head, i, j)))))
        };
        let q = vec![vec![[1]; 40]; 2];
        let mut file = json!({ "q": q, "k": q, "mask": [matrix(0), matrix(1)] });
        assert_eq!(scene_of_file(file.to_string().as_bytes(), "").dataset.padding, [0; 0]);
        file["attention_mask"] = json!(Vec::from_iter((0..40).map(|token| token > 1)));
        let padded = scene_of_file(file.to_string().as_bytes(), "");
        assert_eq!(padded.dataset.padding, [0, 1]);
        assert!(padded.query.index > 1 && padded.other > 1);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn padding_in_one_place_has_no_say_in_a_clouds_picture_or_its_defaults() {
    let real = [[5.0, 5.0, 1.0], [5.5, 5.0, 2.0], [5.0, 6.0, 3.0]];
    let alone = json!({ "q": vec![[1]; 3], "k": vec![[1]; 3], "points": real }).to_string();
    let alone = scene_of_file(alone.as_bytes(), "");
    for (filler, queries) in [(0.0, 5), (1e6, 5), (0.0, 2)] {
        let points = [&[[filler; 3]; 2][..], &real].concat();
        let file = json!({
            "q": vec![[1]; queries], "k": vec![[1]; 5], "points": points,
            "labels": ["a", "b", "a", "b", "b"], "key_padding_mask": [1, 1, 0, 0, 0],
        });
        let padded = scene_of_file(file.to_string().as_bytes(), "");
        assert_eq!(padded.keys.points[2..], alone.keys.points);
        assert_eq!(padded.keys.hidden, [0, 1]);
        assert!(
            super::notices::notices(&padded)
                .last()
                .unwrap()
                .english()
                .ends_with("2 points of padding.")
        );
        assert!(padded.other > 1 && padded.keys.parts.iter().all(|part| part.example > 1));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_few_heads_are_ranked_on_all_their_rows() {
    let file = json!({ "q": vec![vec![[1]; 300]; 2], "k": vec![vec![[1]; 300]; 2] }).to_string();
    let scene = scene_of_file(file.as_bytes(), "head=mean");
    assert_eq!(finish(Ranking::of(&scene, Rank::Same, &Pace::default())).rows, [300; 2]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_column_is_offered_only_where_it_can_be_shown() {
    for (n, offered) in [(4096, Control::Direction), (4097, Control::Other)] {
        let file = json!({ "q": vec![vec![[1]; n]; 2], "k": vec![vec![[1]; n]; 2] }).to_string();
        let scene = scene_of_file(file.as_bytes(), "head=mean");
        let mut controls = scene.controls();
        controls.retain(|it| [Control::Direction, Control::Other].contains(it));
        assert_eq!(controls, [offered]);
        assert_eq!(scene.with(&changes("direction=column")).is_ok(), n == 4096);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn finishing_some_jobs_keeps_the_results_of_the_others() {
    let (scene, mut jobs) = (Shared::new(scene_of_file(&model(0), "")), Jobs::default());
    jobs.catch_up(&scene, &[&OVERVIEW]);
    jobs.catch_up(&scene, &[&HEATMAP]);
    assert!(
        jobs.result::<Thumbnails>(&OVERVIEW).is_some() && jobs.result::<Sweep>(&HEATMAP).is_some()
    );
}
