//! Passing one head on, as arrays or as a picture.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

use super::heads_tests::{model, with};
use super::tests::scene_of_file;
use super::{Scene, caption, share};
use crate::pace::{Pace, finish};
use crate::settings::Panel;
use crate::text::Message;

#[wasm_bindgen_test(unsupported = test)]
fn one_head_alone_is_the_same_head_under_the_same_name() {
    let mut files = crate::arrays::tests::samples();
    files.extend([model(0), model(1)]);
    for file in files {
        let first = scene_of_file(&file, "");
        let [item, layer, head] =
            first.dataset.arrays().unwrap().numbers().each_ref().map(|it| it[it.len() - 1]);
        for head in [head.to_string(), "mean".into()] {
            let settings =
                format!("item={item} layer={layer} head={head} query={}", first.queries.len());
            let whole = with(&first, &settings);
            let npz = finish(share::to_npz::<Vec<u8>>(&whole, true, &Pace::default()));
            let alone = scene_of_file(&npz.unwrap().unwrap(), &settings);
            assert_eq!(alone.query.row, whole.query.row);
            assert_eq!(
                alone.dataset.describe_head(alone.attention.head_index()),
                whole.dataset.describe_head(whole.attention.head_index())
            );
            assert_eq!(
                (caption::source(&alone), &alone.keys.points),
                (caption::source(&whole), &whole.keys.points)
            );
            assert_eq!(alone.keys.tag(0), whole.keys.tag(0));
            let pixels = |it: &Scene| it.dataset.picture().map(|picture| picture.pixels.clone());
            assert!(pixels(&alone) == pixels(&whole) && alone.dataset.grid()[0] == 1);
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_picture_of_one_head_has_plots_and_none_of_the_others() {
    for (settings, panels) in [
        ("panels=overview,row,ranking", vec![Panel::Row]),
        ("panels=overview", vec![Panel::Links, Panel::Heatmap, Panel::Output, Panel::Row]),
    ] {
        let scene = scene_of_file(&model(1), settings);
        assert_eq!(share::without_other_heads(&scene).unwrap().panels(), panels);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_first_head_alone_still_names_its_layer_and_item_if_there_were_others() {
    let one = [[1, 0], [0, 1]];
    for (file, heading) in [
        (json!({ "weights": [[one, one], [one, one]] }), "Layer 1, head 1."),
        (json!({ "weights": [one, one] }), "Head 1."),
        (json!({ "weights": [one, one], "axes": "batch query key" }), "Item 1 of the batch."),
    ] {
        let whole = scene_of_file(file.to_string().as_bytes(), "");
        let npz = finish(share::to_npz::<Vec<u8>>(&whole, true, &Pace::default()));
        let alone = scene_of_file(&npz.unwrap().unwrap(), "");
        assert_eq!(Message::sentences(caption::item_and_head(&alone)).english(), heading);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_head_that_would_read_otherwise_alone_is_not_shared_alone() {
    let q = [[[1], [2]]; 2];
    for file in [
        json!({ "q": q, "k": q, "mask": [[[1.0, 1.0], [1.0, 1.0]], [[0.0, 0.0], [0.0, 0.0]]] }),
        json!({ "q": q, "k": q, "mask": [[[0, 0], [1, 0]], [[0, 1], [0, 0]]] }),
        json!({ "weights": [[[1, 0], [0, 1]], [[0, 0], [0, 0]]] }),
    ] {
        let scene = scene_of_file(file.to_string().as_bytes(), "head=2");
        let npz =
            |is_head_only| finish(share::to_npz::<Vec<u8>>(&scene, is_head_only, &Pace::default()));
        assert!(npz(false).is_ok() && npz(true).unwrap_err().english().contains("all the heads"));
    }
}
