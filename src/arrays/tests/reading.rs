//! Which files and shapes are read, what is said about them, and which are refused.

use wasm_bindgen_test::wasm_bindgen_test;

use super::*;

#[wasm_bindgen_test(unsupported = test)]
fn shapes_fit_or_are_refused_as_in_python() {
    #[derive(Deserialize)]
    struct Case {
        shapes: std::collections::BTreeMap<String, Vec<usize>>,
        axes: Option<String>,
        sizes: Option<[usize; 5]>,
        refused: Option<String>,
    }
    fn ones(shape: &[usize]) -> serde_json::Value {
        shape.split_first().map_or(1.into(), |(&length, rest)| vec![ones(rest); length].into())
    }
    let cases: Vec<Case> =
        serde_json::from_str(include_str!("../../../tests/fixtures/arrays/shapes.json")).unwrap();
    for Case { shapes, axes, sizes, refused } in cases {
        let mut file = serde_json::json!({ "axes": axes });
        for (name, shape) in &shapes {
            file[name] = ones(shape);
        }
        if shapes.contains_key("key_padding_mask") {
            file["key_padding_mask"][0][0] = 0.into();
        }
        match (arrays(file.to_string()).map(|it| it.sizes()), refused) {
            (Ok(it), None) => {
                assert_eq!(Some([it.items, it.layers, it.heads, it.queries, it.keys]), sizes);
            }
            (Err(error), Some(name)) => {
                assert_eq!(error.split(['“', '”']).nth(1), Some(&name[..]), "{error}");
            }
            (result, _) => panic!("{shapes:?}: {:?}", result.err()),
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn jaxs_bfloat16_is_read_and_stays_two_bytes() {
    let file = archive(&[("weights", Scalar::BF16, &[1, 2], &[0x80, 0x3E, 0x40, 0x3F])]);
    assert_eq!(weights_of(&file, ""), [0.25, 0.75]);
    assert_eq!(arrays(&file).unwrap().to_npz::<Vec<u8>>().unwrap(), file);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_lone_array_is_weights_only_if_it_plainly_is() {
    let is_weights = |name, shape: &[usize], numbers: &[f64]| {
        let data = floats(numbers);
        let npy = [npy::header(Scalar::F64, shape, false), data.clone()].concat();
        let file =
            if str::is_empty(name) { npy } else { archive(&[(name, Scalar::F64, shape, &data)]) };
        finish(read(&file, &Pace::default())).unwrap().is_some()
    };
    for name in ["", "arr_0", "data", "attention"] {
        assert!(is_weights(name, &[2, 4], &[0.25; 8]));
        assert!(is_weights(name, &[2, 4], &[0.5; 8]));
        assert!(is_weights(name, &[4, 4], &[0.1; 16]));
        assert!(is_weights(name, &[3, 3], &[1.0 / 3.0; 9]));
        assert!(!is_weights(name, &[4, 3], &[1.0 / 3.0; 12]));
        assert!(!is_weights(name, &[6, 6], &[0.4; 36]));
        assert!(!is_weights(name, &[3, 3], &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]));
    }
    assert!(!is_weights("points", &[3, 3], &[1.0 / 3.0; 9]));
}

#[wasm_bindgen_test(unsupported = test)]
fn gltf_is_told_from_arrays_that_mention_an_asset() {
    let gltf = br#"{ "asset" : { "version": "2.0" }, "nodes": [] }"#;
    assert!(finish(read(gltf, &Pace::default())).unwrap().is_none());
    assert_eq!(notices(r#"{"asset": {"id": 1}, "weights": [[1]]}"#), "Not used: asset.");
    assert_refused(r#"{"weights": [[1, 0]], "names": ["asset"]}"#, "needs 2, one for each key");
}

#[wasm_bindgen_test(unsupported = test)]
fn one_long_name_pads_no_other() {
    let mut names = vec!["貓".to_owned(); 3000];
    names[7] = "\"long\"".repeat(20_000);
    let file = serde_json::json!({ "weights": [vec![1; 3000]], "names": [names] }).to_string();
    let saved = arrays(&file).unwrap().to_npz::<Vec<u8>>().unwrap();
    assert!(saved.len() < 2 * file.len());
    assert_eq!(arrays(saved).unwrap().texts(Key::Names, 0).unwrap(), names);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_saved_title_may_begin_with_a_bracket() {
    for title in ["[CLS] attention", "[1]"] {
        let file = serde_json::json!({ "weights": [[1]], "title": title }).to_string();
        let saved = arrays(file).unwrap().to_npz::<Vec<u8>>().unwrap();
        assert_eq!(arrays(saved).unwrap().title().unwrap(), title);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn every_type_and_order_gives_the_same_numbers_and_distinct_names() {
    let json = r#"{"q": [[1, 0], [0.5, -2], [0, 3]], "k": [[1, 0], [0.5, -2], [0, 3]],
        "v": [[10], [20], [40]], "names": ["\u8c93", "a", "a"]}"#;
    let saved = arrays(fixture!("other_types")).unwrap().to_npz::<Vec<u8>>().unwrap();
    for file in [json.as_bytes(), fixture!("stored"), fixture!("other_types"), &saved] {
        let scene = scene_of_file(file, "query=2");
        let scores = [0.5, 4.25, -6.0].map(|dot| dot / 2f64.sqrt());
        assert_eq!(scene.query.row.scores, scores);
        assert_eq!(scene.attention.head.values().unwrap().as_slice(), [10.0, 20.0, 40.0]);
        assert_eq!([0, 1, 2].map(|it| scene.keys.tag(it).english().to_owned()), ["貓", "a₂", "a₃"]);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn places_are_for_drawing_alone() {
    let file = br#"{"q": [[1], [2]], "k": [[1], [2]], "points": [[0, 0, 0], [900, 0, 5]]}"#;
    assert_eq!(scene_of_file(file, "query=2 up=y").query.row.scores, [2.0, 4.0]);
}

#[wasm_bindgen_test(unsupported = test)]
fn notices_say_what_was_assumed_and_what_is_unusual() {
    assert_eq!(notices(fixture!("other_types")), "Not used: optimiser.");
    assert_eq!(
        notices(fixture!("distilgpt2")),
        "The shape (2, 3, 9, 64) of “q” was read as 2 layers, 3 heads, 9 tokens, 64 components; \
         if that is wrong, give “axes”."
    );
    assert_eq!(notices(pytorch!("token_first.npz").1), "");
    assert!(notices(pytorch!("attention_sink.npz").1).contains("between 0.309 and 0.415"));
    assert!(
        notices(pytorch!("columns_sum_to_one.npz").1).starts_with("The columns of weights sum")
    );
    assert!(notices(pytorch!("empty_rows.npz").1).ends_with("shown as empty: 2."));
    assert!(notices(r#"{"weights": [[1]], "scale": 2}"#).starts_with("“scale” is not used"));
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
        (r#""Q": [[1]]"#.into(), "(it has: Q)"),
        (r#""weights": [[1.5, -0.5]]"#.into(), "weights[0, 1] is negative"),
        (r#""weights": [[0, 0], [NaN, NaN]]"#.into(), "nothing but zeros and NaN"),
        (r#""weights": [[0.5, NaN]]"#.into(), "weights[0, 1] is NaN"),
        (r#""q": [[1]], "k": [[1], [2]], "is_causal": true"#.into(), "two meanings"),
        (
            r#""q": [[[1]], [[1]]], "k": [[[1]], [[1]], [[1]]]"#.into(),
            "layers and heads must be equal, or 1. The shape (2, 1, 1) of “q” was read as 2 heads",
        ),
        (format!(r#"{two}, "mask": [false, false]"#), "masks every key"),
        (format!(r#"{two}, "mask": [[false, true], [false, false]]"#), "looks inverted"),
        (format!(r#"{two}, "mask": [[-1e9, 0], [-1e9, -1e9]]"#), "looks inverted"),
        (format!(r#"{two}, "attn_mask": [true, true]"#), "“attn_mask” is not a known key"),
        (format!(r#"{two}, "Sliding_Window": 4"#), "could give wrong weights"),
        (format!(r#"{two}, "bias": [0, NaN]"#), "bias[1] is NaN"),
        (format!(r#"{two}, "mask": [[0, -0.5], [0, 0]]"#), "give other numbers as “bias”"),
        (format!(r#"{two}, "mask": [[1, 1], [0, -Infinity]]"#), "mask[1, 1] is −∞"),
        (format!(r#"{two}, "v": [[1]]"#), "of “v” does not fit"),
        (format!(r#"{two}, "names": ["a"]"#), "needs 2, one for each key"),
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
    assert_eq!(read.texts(Key::Names, 0).unwrap(), ["NaN or Infinity", "\\ud83d"]);
    assert_eq!(read.texts(Key::Labels, 0).unwrap(), ["", "2"]);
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
    let boastful = |shape| archive(&[("q", Scalar::F64, shape, &[0; 64])]);
    assert_refused(boastful(&[1 << 16, 1 << 16]), "array “q”: the file ends early");
    assert_refused(boastful(&[1, 1 << 24]), "beyond the limit of 100,000");
}

#[wasm_bindgen_test(unsupported = test)]
fn lists_keep_their_precision_and_are_refused_at_their_first_row() {
    let first_row = |scalar: Scalar, layers| {
        let mut builder = ArrayBuilder::new(Key::Weights, RawArrays::default().budget());
        [layers, 16, 1024, 1024].into_iter().try_for_each(|length| builder.begin_list(length))?;
        builder.push_numbers(scalar, &vec![0; 1024 * scalar.size])
    };
    assert!(first_row(Scalar::F16, 1).is_ok());
    assert!(first_row(Scalar::F64, 4).unwrap_err().english().contains("limit of 512 MB"));

    let size = |file| arrays(file).unwrap().raw.get(Key::Mask).unwrap().to_npy().1.len();
    assert_eq!(size(r#"{"weights": [[1, 0]], "mask": [true, false]}"#), 2);
    assert_eq!(size(r#"{"weights": [[1, 0]], "mask": [true, 0]}"#), 16);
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
                let (header, data) = array.to_npy();
                let file = [&header[..], &data].concat();
                (key.name(), (if index == round % 3 { mutate(file) } else { file }, vec![].into()))
            });
            for file in [npz::write(&Vec::from_iter(files)).unwrap(), mutate(seed.clone())] {
                outcomes[usize::from(exercise(&file))] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?} refused and read");
}
