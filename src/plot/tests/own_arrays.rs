//! Pictures of own arrays leave no key out, and claim no more than was computed.

use wasm_bindgen_test::wasm_bindgen_test;

use super::{palette, render, with_view};
use crate::arrays::tests::pytorch;
use crate::plot::drawing::Mark;
use crate::plot::panels::spec;
use crate::plot::targets::Target;
use crate::plot::{Drawing, Hit, Image, Rect};
use crate::scene::Scene;
use crate::scene::notices::notices;
use crate::scene::tests::{scene, scene_of_file};
use crate::settings::Panel;
use crate::text::Language;

/// Widths, each with a pixel ratio.
const SIZES: [(f64, f64); 6] =
    [(200.0, 0.85), (297.0, 1.0), (330.0, 1.25), (344.0, 3.0), (517.0, 1.0), (900.0, 2.0)];

/// A panel's last image, which is its cells, and where that is.
fn cells_of(scene: &Scene, panel: Panel, (width, ratio): (f64, f64)) -> (Rect, Image, Drawing) {
    let mut drawing = Drawing::new(width, width, ratio);
    with_view(scene, panel, Language::English, |view| (spec(panel).draw)(view, &mut drawing));
    let at = drawing.marks.iter().rposition(|(mark, _)| matches!(mark, Mark::Image(..)));
    let (Mark::Image(area, image), _) = drawing.marks.remove(at.unwrap()) else { unreachable!() };
    assert!(image.width as f64 <= area.width * ratio + 1e-6, "the canvas would drop a column");
    (area, image, drawing)
}

/// In the tests' palette, a large weight has little red.
fn is_heavy([red, _, _, alpha]: [u8; 4]) -> bool {
    red < 60 && alpha == 255
}

fn text(scene: &Scene, panel: Panel) -> String {
    render(scene, panel, Language::English, [400.0; 2]).1
}

#[wasm_bindgen_test(unsupported = test)]
fn a_heavy_key_is_a_dark_column_that_names_it() {
    let scene = scene_of_file(pytorch!("one_heavy_key.npz").1, "");
    for size in SIZES {
        let (area, image, drawing) = cells_of(&scene, Panel::Heatmap, size);
        let is_dark =
            |&x: &usize| image.pixels[x..].iter().step_by(image.width).all(|&it| is_heavy(it));
        let dark: Vec<usize> = (0..image.width).filter(is_dark).collect();
        assert!(dark.len() == 1 && (dark[0] * 400 / image.width).abs_diff(100) < 5, "{size:?}");
        let hit = drawing.targets.hit(&scene, area.column(40, 160).centre(), 0.0);
        assert!(
            matches!(hit, Some(Hit::Cell { column: 100, weight: Some(0.89..), .. })),
            "{hit:?}"
        );
    }
    assert!(text(&scene, Panel::Heatmap).contains("A sample of 160 rows, out of 400"));
}

#[wasm_bindgen_test(unsupported = test)]
fn at_zero_temperature_every_row_of_a_large_cloud_shows_its_key() {
    for size in SIZES {
        let (_, image, _) =
            cells_of(&scene("points=3000 temperature=0 rule=nearby"), Panel::Heatmap, size);
        assert!(image.pixels.chunks(image.width).all(|row| row.iter().any(|&it| is_heavy(it))));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn every_tile_of_the_overview_shows_its_one_key() {
    let scene = scene_of_file(pytorch!("one_key_a_head.npz").1, "");
    for size @ (_, ratio) in SIZES {
        let (area, image, drawing) = cells_of(&scene, Panel::Overview, size);
        let Some(Target::Buttons(tiles)) = drawing.targets.0.last() else { panic!("no tiles") };
        assert_eq!(tiles.len(), 72);
        for (tile, _) in tiles {
            let pixel = |at: f64, from: f64| ((at - from) * ratio).round() as usize;
            let row = &image.pixels[pixel(tile.centre()[1], area.y) * image.width..];
            let across = &row[pixel(tile.x, area.x)..pixel(tile.right(), area.x)];
            assert!(across.iter().any(|&it| is_heavy(it)), "{size:?} {tile:?}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_chosen_tiles_outline_stands_clear_of_its_first_key() {
    let scene = scene_of_file(pytorch!("one_key_a_head.npz").1, "");
    for size @ (_, ratio) in SIZES {
        let (area, image, drawing) = cells_of(&scene, Panel::Overview, size);
        let row = &image.pixels[(4.0 * ratio) as usize * image.width..];
        let key = area.x + row.iter().position(|&it| is_heavy(it)).unwrap() as f64 / ratio;
        let [.., (Mark::Rect(left_side), _), _] = drawing.marks[..] else { panic!("no outline") };
        assert!(key - left_side.right() > 0.4, "{size:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_head_that_gives_no_weight_has_no_bar() {
    let scene = scene_of_file(pytorch!("one_key_a_head.npz").1, "");
    let marks = render(&scene, Panel::Ranking, Language::English, [400.0; 2]).0.marks;
    assert_eq!(marks.iter().filter(|(_, colour)| *colour == palette().weight).count(), 3);
    assert!(text(&scene, Panel::Links).contains("the 1 with the most weight is shown"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_narrow_picture_keeps_every_bar_of_a_wide_value() {
    let file = serde_json::json!({ "weights": [[1]], "v": [vec![1; 128]] }).to_string();
    let scene = scene_of_file(file.as_bytes(), "");
    let count =
        |width| render(&scene, Panel::Output, Language::English, [width, 200.0]).0.marks.len();
    assert!(count(110.0) > 2 * 128);
    assert_eq!(count(110.0), count(400.0));
}

#[wasm_bindgen_test(unsupported = test)]
fn equal_weights_make_no_stripes() {
    let wide =
        serde_json::json!({ "weights": vec![vec![vec![1.0 / 333.0; 333]; 3]; 2] }).to_string();
    for file in [pytorch!("uniform.npz").1, wide.as_bytes()] {
        for (size, panel) in SIZES.into_iter().zip([Panel::Overview, Panel::Heatmap].repeat(3)) {
            let mut colours = cells_of(&scene_of_file(file, ""), panel, size).1.pixels;
            colours.retain(|pixel| pixel[3] > 0);
            colours.dedup();
            assert!(colours.len() == 1 && colours[0] != palette().ramp(0.0).rgba(), "{size:?}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn masked_keys_are_counted_and_look_unlike_zeros() {
    let masked = scene_of_file(pytorch!("key_padding_mask.npz").1, "temperature=0");
    let (_, image, _) = cells_of(&masked, Panel::Heatmap, SIZES[1]);
    for row in image.pixels.chunks(7) {
        assert_eq!(Vec::from_iter(row.iter().map(|it| it[3])), [255, 255, 255, 255, 255, 0, 0]);
    }
    assert!(text(&masked, Panel::Row).contains("Masked for this query: 2 of 7 keys."));

    let zeros = scene_of_file(br#"{"weights": [[1, 0], [0, 1]]}"#, "temperature=5");
    for panel in zeros.panels() {
        assert!(!text(&zeros, panel).to_lowercase().contains("mask"));
    }
    assert!(text(&zeros, Panel::Row).contains("stay 0"));
}

#[wasm_bindgen_test(unsupported = test)]
fn the_plane_gives_a_masked_key_no_dot_and_no_weight() {
    let discs_and_weights = |mask: &str| {
        let file = format!(r#"{{"q": [[1, 0]], "k": [[1, 1], [0, 2], [-2, 0]], "mask": {mask}}}"#);
        let scene = scene_of_file(file.as_bytes(), "");
        let marks = render(&scene, Panel::Plane, Language::English, [400.0; 2]).0.marks;
        let count = |is: fn(&Mark) -> bool| marks.iter().filter(|(mark, _)| is(mark)).count();
        [
            count(|it| matches!(it, Mark::Disc { .. })),
            count(|it| matches!(it, Mark::Label { text, .. } if text.ends_with('%'))),
        ]
    };
    let [all, fewer] = ["[1, 1, 1]", "[1, 1, 0]"].map(discs_and_weights);
    assert_eq!([3 * fewer[0], all[1], fewer[1]], [2 * all[0], 3, 2]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_row_says_its_own_sum() {
    let sink = scene_of_file(pytorch!("attention_sink.npz").1, "query=3");
    assert!(text(&sink, Panel::Row).contains("sum to 0.415"));
    let empty = scene_of_file(pytorch!("empty_rows.npz").1, "query=7");
    assert!(text(&empty, Panel::Row).contains("This row is empty"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_shuffle_of_own_arrays_gets_no_verdict() {
    for (_, file) in [pytorch!("additive_mask.npz"), pytorch!("attention_sink.npz")] {
        for (settings, panel) in
            [("shuffle=1", Panel::Shuffle), ("shuffle=1 forget=extra", Panel::Pool)]
        {
            let text = text(&scene_of_file(file, settings), panel);
            assert!(text.contains("tests nothing about the model"), "{text}");
            assert!(!text.contains(['✓', '✗']) && !text.contains("followed"), "{text}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_flat_square_is_drawn_square_from_any_angle() {
    let file = br#"{"weights": [[1, 1, 1]], "points": [[0, 0], [5, 0], [0, 5]]}"#;
    for settings in ["", "yaw=70 pitch=40"] {
        let scene = scene_of_file(file, settings);
        let targets = render(&scene, Panel::Cloud, Language::English, [400.0, 300.0]).0.targets;
        let [corner, right, up] =
            [0, 1, 2].map(|it| targets.highlights(&scene, it)[0].area.centre());
        let side = right[0] - corner[0];
        assert!(side > 100.0 && (corner[1] - up[1] - side).abs() < 1e-9);
        assert_eq!([right[1], up[0]], [corner[1], corner[0]]);
        assert!(!targets.orbits());
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_table_of_the_steps_has_one_notation() {
    let file = br#"{"weights": [[0.875, 0.125], [0.0012, 0.004]]}"#;
    let text = text(&scene_of_file(file, "step=weights"), Panel::Steps);
    assert!(text.contains(">0.875<") && text.contains(">0.0012<"), "{text}");
    assert!(!text.contains(">0.88<"), "{text}");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_picture_of_the_keys_says_who_consults_one_in_cross_attention() {
    for (keys, panel) in
        [(r#""grid": [1, 2]"#, Panel::Image), (r#""points": [[0, 0, 0], [1, 1, 1]]"#, Panel::Cloud)]
    {
        let weights = r#""weights": [[0.9, 0.1], [0.25, 0.75]], "query_names": ["1", "2"]"#;
        let file = format!("{{{weights}, {keys}}}");
        let text = text(&scene_of_file(file.as_bytes(), "direction=column other=2"), panel);
        assert!(text.contains("comes from no.\u{A0}2: 0.750, no.\u{A0}1: 0.100."), "{text}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn hidden_queries_are_named() {
    let file = br#"{"weights": [[1, 0], [0, 1]], "query_names": ["<pad>", "a"]}"#;
    let scene = scene_of_file(file, "hide=special query=1");
    assert_eq!(notices(&scene).last().unwrap().english(), "Hidden queries: <pad>.");
    assert!(text(&scene, Panel::Heatmap).contains("” is hidden."));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_flat_row_among_sharp_ones_has_tall_bars_that_still_grow_as_t_falls() {
    let sharp = Vec::from_iter((0..200).map(|key| f64::from(key == 0)));
    let flat = Vec::from_iter((0..200).map(|key| if key == 9 { 0.02 } else { 0.98 / 199.0 }));
    let file = serde_json::json!({ "weights": [sharp, flat] }).to_string();
    let tallest = |settings| {
        let scene = scene_of_file(file.as_bytes(), settings);
        let marks = render(&scene, Panel::Row, Language::English, [400.0, 144.0]).0.marks;
        let height =
            |(mark, _): &(Mark, _)| if let Mark::Rect(it) = mark { it.height } else { 0.0 };
        marks.iter().map(height).fold(0.0, f64::max)
    };
    let usual = tallest("query=2");
    assert!(usual > 25.0 && tallest("query=2 temperature=0.6") > 2.0 * usual, "{usual}");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_column_shades_the_queries_of_cross_attention_and_a_click_picks_a_key() {
    let file = br#"{"weights": [[0.9, 0.1], [0.2, 0.8]], "points": [[0, 0], [4, 0]],
        "query_points": [[1, 2], [3, 2]]}"#;
    for (other, heaviest_is_left) in [(1, true), (2, false)] {
        let scene = scene_of_file(file, &format!("direction=column other={other}"));
        let drawing = render(&scene, Panel::Cloud, Language::English, [400.0; 2]).0;
        let darkest = drawing.marks.iter().find(|(mark, colour)| {
            matches!(mark, Mark::Polygon(_)) && *colour == palette().ramp(1.0)
        });
        let Some((Mark::Polygon(corners), _)) = darkest else { panic!("no shaded diamond") };
        assert_eq!(corners[0][0] < 200.0, heaviest_is_left);
        assert!(!matches!(drawing.targets.hit(&scene, corners[0], 12.0), Some(Hit::Query(_))));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_flat_column_is_drawn_on_all_its_queries() {
    let places = Vec::from_iter((0..600).map(|query| [query, 0]));
    let file = serde_json::json!({
        "weights": vec![[0.5; 2]; 600], "points": [[0, 9], [599, 9]], "query_points": places,
    });
    let scene = scene_of_file(file.to_string().as_bytes(), "direction=column");
    let marks = render(&scene, Panel::Cloud, Language::English, [400.0; 2]).0.marks;
    let darkest = palette().ramp(1.0);
    assert_eq!(marks.iter().filter(|(_, colour)| *colour == darkest).count(), 600);
}
