use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::attention::variants::distance;
use crate::pace::finish;
use crate::packed::npz::{self, Npz};
use crate::random::Random;
use crate::scene::exercise;
use crate::scene::tests::{changes, scene_of_file};

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../tests/fixtures/arrays/", $name, ".npz"))
    };
}

const SMALL: [&str; 5] = [
    r#"{"q": [[1]], "k": [[1]]}"#,
    r#"{"weights": [[[1, 0], [0.5, 0.5]], [[2, 2], [0, 1]]], "names": ["\n", "\ud83d\ude00"]}"#,
    r#"{"q": [[1e15, -1e15]], "k": [[1e15, 0], [0, 1e-300]], "v": [[1e15, 0, 1], [-1e15, 0, 1]]}"#,
    r#"{"q": [[1], [2]], "k": [[1], [2]], "v": [[5], [5]], "mask": [[true, false], [1, 1]],
        "points": [[0, 0], [1, 1]], "labels": ["a", 2], "notes": {"x": ["}"]}}"#,
    r#"{"q": [[1]], "k": [[1], [2]], "v": [[1, 2], [3, 4]], "query_names": ["?"],
        "points": [[0, 0, 0], [1, 1, 1]], "query_points": [[9, 9, 9]]}"#,
];

/// One file of each sort that is accepted.
pub fn samples() -> Vec<Vec<u8>> {
    let long = |n: usize| {
        let rows: Vec<[f64; 2]> = (0..n).map(|i| [(i as f64).sin(), (i % 7) as f64]).collect();
        let names: Vec<String> = (0..n).map(|i| "word".repeat(i % 9)).collect();
        serde_json::json!({ "q": rows, "k": rows, "v": rows, "names": names }).to_string().into()
    };
    let archives = [&fixture!("stored")[..], fixture!("other_types"), fixture!("distilgpt2")];
    let small = archives.into_iter().chain(SMALL.map(str::as_bytes)).map(Vec::from);
    small.chain([40, 300].map(long)).collect()
}

fn arrays(file: impl AsRef<[u8]>) -> Result<Arrays, String> {
    finish(read(file.as_ref(), &Pace::default())).map_err(|cause| cause.english().to_owned())
}

fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let error = arrays(file).err().unwrap_or_else(|| panic!("read, despite: {cause}"));
    assert!(error.contains(cause), "{error}");
}

fn member(archive: &[u8], name: &str) -> Array {
    let (mut archive, pace) = (Npz::open(archive).unwrap(), Pace::default());
    let index = archive.names().iter().position(|it| it == name).unwrap();
    let file = finish(archive.read(index, &pace)).unwrap();
    finish(Array::from_npy(name, &file, &pace)).unwrap()
}

#[wasm_bindgen_test(unsupported = test)]
fn every_head_gives_pytorchs_weights_and_outputs() {
    let expected = fixture!("distilgpt2_expected");
    let [weights, output] = ["weights", "output"].map(|name| member(expected, name));
    let [from_qkv, from_weights] = [&fixture!("distilgpt2")[..], expected];
    let scenes = [from_qkv, from_weights].map(|file| scene_of_file(file, ""));
    assert_eq!(weights.shape, [2, 3, 9, 9]);
    for row in 0..2 * 3 * 9 {
        let at = format!("layer={} head={} query={}", row / 27 + 1, row / 9 % 3 + 1, row % 9 + 1);
        let [computed, given] = scenes.each_ref().map(|it| it.with(&changes(&at)).unwrap());
        let gap = |got: &[f64], wanted: &Array| {
            let wanted = wanted.matrix([row / 27, row / 9 % 3], &[row % 9]).unwrap();
            assert_eq!(got.len(), wanted.cols());
            got.iter().zip(wanted.row(0)).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
        };
        assert!(gap(&computed.query.row.weights, &weights) < 1e-5, "{at}");
        assert!(gap(&computed.query.row.output, &output) < 1e-5, "{at}");
        assert!(gap(&given.query.row.weights, &weights) < 1e-5, "{at}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_causal_model_survives_a_shuffle_until_its_mask_is_forgotten() {
    let holds = |it| scene_of_file(fixture!("distilgpt2"), it).query.shuffle_defect().is_rounding();
    assert_eq!(holds("shuffle=1 head=2"), [true, true]);
    assert_eq!(holds("shuffle=1 head=2 forget=values"), [true, false]);
    assert_eq!(holds("shuffle=1 head=2 forget=extra"), [false, false]);
}

#[wasm_bindgen_test(unsupported = test)]
fn temperature_acts_on_given_weights_exactly() {
    let weights =
        |it| scene_of_file(br#"{"weights": [[0.8, 0.2, 0]]}"#, it).query.row.weights.clone();
    assert!(distance(&weights("temperature=2"), &[2.0 / 3.0, 1.0 / 3.0, 0.0]) < 1e-15);
    assert_eq!(weights("temperature=inf"), [0.5, 0.5, 0.0]);
    assert_eq!(weights("temperature=0"), [1.0, 0.0, 0.0]);
}

#[wasm_bindgen_test(unsupported = test)]
fn every_type_and_order_gives_the_same_numbers_and_distinct_names() {
    let json = r#"{"q": [[1, 0], [0.5, -2], [0, 3]], "k": [[1, 0], [0.5, -2], [0, 3]],
        "v": [[10], [20], [40]], "names": ["\u8c93", "a", "a"]}"#;
    let saved = arrays(fixture!("other_types")).unwrap().to_npz();
    for file in [json.as_bytes(), fixture!("stored"), fixture!("other_types"), &saved] {
        let scene = scene_of_file(file, "query=2");
        let scores = [0.5, 4.25, -6.0].map(|dot| dot / 2f64.sqrt());
        assert_eq!(scene.query.row.scores, scores);
        assert_eq!(scene.attention.head.v.as_ref().unwrap().as_slice(), [10.0, 20.0, 40.0]);
        assert_eq!([0, 1, 2].map(|it| scene.keys.tag(it).english().to_owned()), ["貓", "a₂", "a₃"]);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn places_are_for_drawing_alone() {
    let file = br#"{"q": [[1], [2]], "k": [[1], [2]], "points": [[0, 0, 0], [900, 0, 5]]}"#;
    assert_eq!(scene_of_file(file, "query=2 up=y").query.row.scores, [2.0, 4.0]);
}

#[wasm_bindgen_test(unsupported = test)]
fn uneven_rows_and_unused_arrays_get_notices() {
    let notice = |file: &[u8]| arrays(file).unwrap().notices[0].english().to_owned();
    assert!(notice(SMALL[1].as_bytes()).contains("1 (weights[1, 0] sums to 4)"));
    assert_eq!(notice(fixture!("other_types")), "Not used: optimiser.");
    assert!(arrays(fixture!("distilgpt2")).unwrap().notices.is_empty());
}

#[wasm_bindgen_test(unsupported = test)]
fn a_refusal_names_the_array_and_the_cause() {
    let two = r#""q": [[1], [2]], "k": [[1], [2]]"#;
    for (members, cause) in [
        (
            r#""q": [[1, 2]], "k": [[1]]"#.into(),
            "(1, 1) of “k” does not fit the shape (1, 2) of “q”",
        ),
        (r#""q": [[1, 2], [3]], "k": [[1]]"#.into(), "“q” is ragged: q[1] has length 1"),
        (r#""q": [[1], 2], "k": [[1]]"#.into(), "“q” is ragged: lists and single entries"),
        (r#""q": [[1]], "k": [[0], [NaN]]"#.into(), "k[1, 0] is NaN"),
        (r#""q": [[null]], "k": [[1]]"#.into(), "q[0][0] is null"),
        (r#""q": [], "k": [[1]]"#.into(), "“q” is empty"),
        (r#""q": [[1]]"#.into(), "has “q” but no “k”"),
        (r#""Q": [[1]]"#.into(), "(it has: Q;"),
        (r#""weights": [[1.5, -0.5]]"#.into(), "weights[0, 1] is negative"),
        (r#""weights": [[1, 0], [0, 0]]"#.into(), "weights[1] is all zero"),
        (
            r#""q": [[[1]], [[1]]], "k": [[[1]], [[1]], [[1]]]"#.into(),
            "layers and heads must be equal",
        ),
        (format!(r#"{two}, "mask": [[1, 0], [0, 0]]"#), "mask[1] is fully masked"),
        (format!(r#"{two}, "mask": [[0, -Infinity], [0, 0]]"#), "mask[0, 1] is −∞"),
        (format!(r#"{two}, "v": [[1]]"#), "of “v” does not fit"),
        (format!(r#"{two}, "names": ["a"]"#), "one for each of the 2 keys"),
        (format!(r#"{two}, "points": [[1], [2]]"#), "(n, 2) or (n, 3)"),
        (format!(r#"{two}, "weights": [[1]]"#), "one or the other"),
        (format!("{two},"), "not valid JSON at line 1, column 35"),
    ] {
        assert_refused(format!("{{{members}}}"), cause);
    }
    assert_refused(fixture!("pickled"), "array “names”: it holds pickled");
    assert_refused(&fixture!("stored")[..700], "cut short");
    let deep = format!("{{\"q\": {}", "[".repeat(100_000));
    assert_refused(format!("{deep}{}}}", "]".repeat(100_000)), "too many axes");
    assert_refused(deep, "the JSON ends early");
}

#[wasm_bindgen_test(unsupported = test)]
fn pythons_nan_and_infinity_change_no_other_text() {
    let file = r#"{"loss": NaN, "isNaN": [-Infinity], "weights": [[0.5, 0.5]], "v": null,
        "names": ["NaN or Infinity", "\ud83d"], "labels": [NaN, 2]}"#;
    let read = arrays(file).unwrap();
    assert_eq!(read.texts(Key::Names).unwrap(), ["NaN or Infinity", "\\ud83d"]);
    assert_eq!(read.texts(Key::Labels).unwrap(), ["", "2"]);
    assert_eq!(read.notices[0].english(), "Not used: loss, isNaN.");
    assert_refused(r#"{"q": [[NaN, Infinity,]]}"#, "line 1, column 23");
    assert_refused(r#"{"weights": [[1e999]]}"#, "weights[0, 0] is ∞");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_large_json_file_pauses_with_rising_progress() {
    let file = serde_json::json!({ "weights": vec![vec![0.002; 500]; 500] }).to_string();
    let pace = Pace::default();
    let mut reading = std::pin::pin!(json::read(file.as_bytes(), &pace));
    let mut progress = Vec::new();
    while crate::pace::resume(reading.as_mut()).is_pending() {
        progress.push(pace.progress());
    }
    progress.dedup();
    assert!(progress.len() > 20 && progress.is_sorted(), "{progress:?}");
}

#[wasm_bindgen_test(unsupported = test)]
fn no_size_in_a_header_is_believed() {
    let boastful = Array { shape: vec![1 << 30, 1 << 30], ..member(fixture!("stored"), "q") };
    let archive = npz::write([("q", boastful.to_npy())]);
    assert_refused(archive, "array “q”: the file ends early");
}

#[wasm_bindgen_test(unsupported = test)]
fn both_readers_survive_seeded_mutations() {
    let splices = ["[", "]", ",", "0", "-1", "1e308", "4294967296", "\"", "\\u", "(", "U", "null"];
    let mut random = Random::new(7);
    let mut mutate = |mut file: Vec<u8>| {
        let at = random.below(file.len());
        let end = (at + random.below(3)).min(file.len());
        match splices.get(random.below(2 * splices.len())) {
            Some(splice) => drop(file.splice(at..end, splice.bytes())),
            None => file[at] = random.below(256) as u8,
        }
        file
    };
    let mut outcomes = [0; 2];
    for seed in samples().into_iter().filter(|seed| seed.len() < 1500) {
        let raw = arrays(&seed).unwrap().raw;
        for round in 0..600 {
            // A checksum would keep damage to an archive from ever reaching the array's reader.
            let files = raw.iter().enumerate().map(|(index, (key, array))| {
                let file = array.to_npy();
                (key.name(), if index == round % 3 { mutate(file) } else { file })
            });
            for file in [npz::write(files), mutate(seed.clone())] {
                outcomes[usize::from(exercise(&file))] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?} refused and read");
}
