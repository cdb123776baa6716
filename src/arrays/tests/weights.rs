//! The weights and the outputs that own arrays give.

use wasm_bindgen_test::wasm_bindgen_test;

use super::*;

#[wasm_bindgen_test(unsupported = test)]
fn every_head_gives_pytorchs_weights_and_outputs() {
    let expected = fixture!("distilgpt2_expected");
    let [weights, output] = ["weights", "output"].map(|name| member(expected, name));
    let [from_qkv, from_weights] = [&fixture!("distilgpt2")[..], expected];
    let scenes = [from_qkv, from_weights].map(|file| scene_of_file(file, ""));
    assert_eq!(weights.rows(), 2 * 3 * 9);
    for row in 0..2 * 3 * 9 {
        let at = format!("layer={} head={} query={}", row / 27 + 1, row / 9 % 3 + 1, row % 9 + 1);
        let [computed, given] = scenes.each_ref().map(|it| it.with(&changes(&at)).unwrap());
        let gap = |got: &[f64], wanted: &Matrix| {
            assert_eq!(got.len(), wanted.cols());
            got.iter().zip(wanted.row(row)).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
        };
        assert!(gap(&computed.query.row.weights, &weights) < 1e-5, "{at}");
        assert!(gap(&computed.query.row.output, &output) < 1e-5, "{at}");
        assert!(gap(&given.query.row.weights, &weights) < 1e-5, "{at}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn arrays_as_pytorchs_users_hold_them_give_its_weights() {
    let expected: serde_json::Map<_, _> =
        serde_json::from_slice(pytorch!("EXPECTED.json").1).unwrap();
    let files = [
        pytorch!("additive_mask.npz"),
        pytorch!("attention_sink.npz"),
        pytorch!("batch_of_weights.npz"),
        pytorch!("bias_and_scale.npz"),
        pytorch!("cached_query.npz"),
        pytorch!("columns_sum_to_one.npz"),
        pytorch!("empty_rows.npz"),
        pytorch!("grouped_keys.npz"),
        pytorch!("inverted_mask.npz"),
        pytorch!("key_padding_mask.npz"),
        pytorch!("other_name.npz"),
        pytorch!("points_with_a_batch.npz"),
        pytorch!("token_first.npz"),
        pytorch!("too_wide.npz"),
        pytorch!("word_like_gltf.json"),
    ];
    assert_eq!(files.len(), expected.len());
    for (name, file) in files {
        if let Some(words) = expected[name]["refused"].as_str() {
            assert_refused(file, words.split('|').next().unwrap());
            continue;
        }
        let settings = expected[name]["set"].as_object().unwrap().iter();
        let settings: String = settings.map(|(name, value)| format!("{name}={value} ")).collect();
        let wanted: Vec<f64> = serde_json::from_value(expected[name]["weights"].clone()).unwrap();
        for file in [file, &arrays(file).unwrap().to_npz::<Vec<u8>>().unwrap()] {
            let got = weights_of(file, &settings.replace('"', ""));
            assert!(got.len() == wanted.len() && distance(&got, &wanted) < 1e-5, "{name}: {got:?}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn temperature_shares_out_a_rows_own_sum() {
    let weights = |it| weights_of(r#"{"weights": [[0.16, 0.04, 0]]}"#, it);
    assert_eq!(weights(""), [0.16, 0.04, 0.0]);
    assert!(distance(&weights("temperature=2"), &[0.4 / 3.0, 0.2 / 3.0, 0.0]) < 1e-15);
    assert_eq!(weights("temperature=inf"), [0.1, 0.1, 0.0]);
    assert_eq!(weights("temperature=0"), [0.2, 0.0, 0.0]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_padding_query_is_empty_at_any_temperature_and_is_not_the_default() {
    let padded = r#"{"q": [[1], [2]], "k": [[1], [2]], "v": [[3], [4]], "is_causal": true,
        "attention_mask": [[0, 1]]}"#;
    for file in [padded, SMALL[0], r#"{"weights": [[0, 0], [0, 1]], "v": [[3], [4]]}"#] {
        assert_eq!(scene_of_file(file.as_bytes(), "").query.index, 1);
        for t in ["0", "1", "3", "inf"] {
            let scene = scene_of_file(file.as_bytes(), &format!("query=1 temperature={t}"));
            assert_eq!(scene.query.row.weights, [0.0, 0.0]);
            assert_eq!(scene.query.row.output, [0.0]);
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_mask_of_one_column_hides_whole_rows() {
    let file = r#"{"q": [[0], [0]], "k": [[1], [2]], "mask": [[true], [false]], "bias": [[5]]}"#;
    assert_eq!(["query=1", "query=2"].map(|it| weights_of(file, it)), [[0.5; 2], [0.0; 2]]);
    assert_refused(r#"{"weights": [[1, 0]], "attention_mask": [0, 0]}"#, "masks every key");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_row_that_is_no_average_has_shares_of_its_sum_and_no_mean() {
    let file = br#"{"weights": [[6, 2]], "v": [[1], [2]], "labels": ["a", "b"]}"#;
    let scene = scene_of_file(file, "weighting=softmax");
    assert_eq!((scene.query.part_shares(), scene.query.path().len()), (vec![0.75, 0.25], 0));
    let notices = crate::scene::notices::notices(&scene_of_file(file, "weighting=softplus"));
    assert!(notices.last().unwrap().english().ends_with("with weighting=softplus."));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_given_zero_is_no_mask() {
    let masked = |file: &str| scene_of_file(file.as_bytes(), "").query.masked_count();
    assert_eq!(masked(r#"{"weights": [[1, 0, 0]]}"#), 0);
    assert_eq!(masked(r#"{"weights": [[1, 0, 0]], "mask": [0, 0, -10000]}"#), 1);
    assert_eq!(masked(r#"{"weights": [[1, 0, 0]], "mask": [0, -0.0, 0]}"#), 0);
}
