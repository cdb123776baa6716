//! Where labels fall.

use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::plot::paragraph;
use crate::plot::targets::Target;
use crate::plot::typography::text_width;

/// Each label's text and the box that its glyphs cover. Halos are left out.
fn labels(drawing: &Drawing) -> Vec<(String, Rect)> {
    let mut labels = Vec::new();
    for (index, (mark, _)) in drawing.marks.iter().enumerate() {
        let Mark::Label { at: [x, y], text, size, align, bold } = mark else { continue };
        let is_halo = matches!(drawing.marks.get(index + 1), Some((Mark::Label { text: next, at, .. }, _))
            if *bold && next == text && drawing::distance(*at, [*x, *y]) < 3.0);
        if is_halo {
            continue;
        }
        // Chinese fills its em square, which Latin letters do not.
        let height = size * if text.contains(typography::is_wide) { 1.0 } else { 0.84 };
        let width = text_width(text, *size);
        let rect = match align {
            Align::Left => Rect::new(*x, y - height / 2.0, width, height),
            Align::Centre => Rect::new(x - width / 2.0, y - height / 2.0, width, height),
            Align::Right => Rect::new(x - width, y - height / 2.0, width, height),
            Align::Upwards => Rect::new(x - height / 2.0, y - width / 2.0, height, width),
            Align::Hanging => Rect::new(x - height / 2.0, *y, height, width),
        };
        labels.push((text.clone(), rect));
    }
    labels
}

/// Says which labels are clipped or printed over another.
fn label_faults(drawing: &Drawing) -> Vec<String> {
    let (labels, mut faults) = (labels(drawing), Vec::new());
    for (index, (text, rect)) in labels.iter().enumerate() {
        if rect.overlap(&drawing.area) < 0.99 * rect.width * rect.height {
            faults.push(format!("clips {text}"));
        }
        for (other, _) in labels[..index].iter().filter(|(_, other)| other.overlap(rect) > 0.0) {
            faults.push(format!("prints {text} over {other}"));
        }
    }
    faults
}

/// Scenes that crowd their labels, each with a name for the test's messages.
fn crowded_scenes() -> Vec<(&'static str, Scene)> {
    let built_in = [
        "",
        "scene=table dk=512",
        "scene=three values=5,5,5",
        "scene=few temperature=0",
        "scene=few temperature=inf shuffle=1",
        "scene=crowd query=6 other=5",
        "scene=travel",
        "scene=travel query=2",
        "scene=travel arrow=1,2",
        "weighting=signed",
        "scene=room model=induced",
    ];
    let mut scenes = Vec::from(built_in.map(|settings| (settings, scene(settings))));
    let race = "scene=room model=attention rivals=alone,mean,max,attention,induced trained=50";
    scenes.push((race, train(scene(race))));
    for words in [
        "scene=sentence panels=race trained=30 sentence=今天小黑兔子被大白猴子看見",
        "scene=sentence panels=race order=sinusoid trained=30 shuffle=1 sentence=today,the,small,black,monkey,is,bitten,by,the,big,white,rabbit",
    ] {
        scenes.push((words, train(scene(words))));
    }

    let parts: String =
        (0..130).map(|i| format!("{},{},{i},part {}\n", i % 7, i % 5, i / 10)).collect();
    scenes.push(("13 parts", scene_of_file(format!("x,y,z,label\n{parts}").as_bytes(), "")));
    let heads = include_bytes!("../../../tests/fixtures/arrays/distilgpt2.npz");
    scenes.push(("distilgpt2", scene_of_file(heads, "")));
    let patches = serde_json::json!({ "weights": vec![[1.0 / 9.0; 9]; 9], "grid": [2, 2] });
    scenes.push(("patches", scene_of_file(patches.to_string().as_bytes(), "")));
    let words = ["那隻", "小貓", "在", "圖書館", "追", "一隻", "很大的", "狗"];
    let rows: Vec<[f64; 3]> =
        (0..8).map(|i| [f64::from(i).sin(), f64::from(i).cos(), 1.0]).collect();
    let sentence = serde_json::json!({ "q": rows, "k": rows, "v": rows, "names": words });
    scenes.push(("Chinese words", scene_of_file(sentence.to_string().as_bytes(), "")));
    scenes.push(("unnamed keys", unnamed(40, 1000, "")));
    scenes
}

fn unnamed(queries: usize, keys: usize, settings: &str) -> Scene {
    let file = serde_json::json!({ "q": vec![[1]; queries], "k": vec![[1]; keys] });
    scene_of_file(file.to_string().as_bytes(), settings)
}

#[wasm_bindgen_test(unsupported = test)]
fn an_axis_of_many_unnamed_keys_has_their_numbers_at_their_places() {
    for (count, settings) in [(13, ""), (20, "shuffle=1"), (100, ""), (197, "shuffle=2"), (999, "")]
    {
        let scene = unnamed(count, count, settings);
        for panel in [Panel::Heatmap, Panel::Row] {
            let drawing = render(&scene, panel, Language::English, [400.0, 300.0]).0;
            assert_eq!(label_faults(&drawing), [""; 0]);
            let area = match drawing.targets.0.last().unwrap() {
                Target::Cells { area, .. } => *area,
                Target::Bins(bars) => {
                    let (first, last) = (bars[0].0, bars[bars.len() - 1].0);
                    Rect { width: last.right() - first.x, ..first }
                }
                _ => panic!("no cells or bars"),
            };
            let mut found = [0, 0];
            for (text, rect) in labels(&drawing) {
                let (Ok(number @ 1..), [x, y]) = (text.parse::<usize>(), rect.centre()) else {
                    continue;
                };
                let along = (scene.keys.shown_ranks()[number - 1] as f64 + 0.5) / count as f64;
                if y > area.bottom() && (x - area.x - along * area.width).abs() < 1.0 {
                    found[0] += 1;
                } else if x < area.x && (y - area.y - along * area.height).abs() < 1.0 {
                    found[1] += 1;
                } else {
                    assert!(
                        x > area.right() || panel == Panel::Row && x < area.x,
                        "{count}: {text}"
                    );
                }
            }
            assert!(found[0] >= 2 && (found[1] >= 2 || panel == Panel::Row), "{count} {found:?}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn hidden_tokens_take_no_room_on_an_axis() {
    let names = ["<|endoftext|>", "a", "cat", "sat", "on", "it", "<|endoftext|>"];
    let file =
        serde_json::json!({ "weights": vec![[1.0 / 7.0; 7]; 7], "names": names }).to_string();
    let is_upright = |settings, panel| {
        let scene = scene_of_file(file.as_bytes(), settings);
        let marks = render(&scene, panel, Language::English, [330.0; 2]).0.marks;
        !marks.iter().any(|(mark, _)| matches!(mark, Mark::Label { align: Align::Hanging, .. }))
    };
    for panel in [Panel::Heatmap, Panel::Row] {
        assert!(!is_upright("", panel) && is_upright("hide=special", panel), "{panel:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn no_label_overprints_another_or_leaves_its_picture() {
    let (mut faults, mut undrawn) = (Vec::new(), Panel::ALL.to_vec());
    for (name, scene) in crowded_scenes() {
        for &panel in Panel::ALL.iter().filter(|&&panel| scene.can_show(panel)) {
            undrawn.retain(|&other| other != panel);
            for language in [Language::English, Language::Chinese] {
                for [width, height] in [[290.0, 230.0], [600.0, 300.0]] {
                    let fitted = |view: &View| (spec(panel).fitted_height)(view, width);
                    let height = with_view(&scene, panel, language, fitted).unwrap_or(height);
                    let (drawing, _) = render(&scene, panel, language, [width, height]);
                    for fault in label_faults(&drawing) {
                        faults.push(format!(
                            "[{name}] {panel:?}, {language:?}, {width} wide, {fault}"
                        ));
                    }
                }
            }
        }
    }
    assert_eq!(undrawn, []);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[wasm_bindgen_test(unsupported = test)]
fn the_mean_is_named_within_a_narrow_number_line() {
    for (values, width) in [("10,20,40", 170.0), ("40,20,10", 170.0), ("0,0,90", 140.0)] {
        let scene = scene(&format!("scene=three values={values}"));
        let drawing = render(&scene, Panel::Output, Language::English, [width, 200.0]).0;
        let (_, name) = labels(&drawing).into_iter().find(|it| it.0.starts_with("mean")).unwrap();
        assert!(name.x >= 0.0 && name.right() <= width, "{values}: {name:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn no_halo_covers_the_name_of_an_axis() {
    for size in [[290.0, 230.0], [330.0, 560.0], [600.0, 300.0]] {
        let drawing = render(&scene("scene=travel"), Panel::Plane, Language::English, size).0;
        let food = labels(&drawing).into_iter().find(|it| it.0 == "food").unwrap().1;
        for (mark, _) in &drawing.marks {
            if let Mark::Disc { at, radius } = *mark {
                assert_eq!(Rect::around(at, 0.8 * radius).overlap(&food), 0.0, "at {size:?}");
            }
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn running_text_is_in_reading_order_in_either_direction() {
    for (given, left_to_right) in [
        ("[CLS]| אב|ג| in| 20|04| ד|.|[SEP]", "[SEP] . ד in 20 04 ג אב [CLS]"),
        ("\n| א| 1990| 2000| (|ב|)", ") ב ( 2000 1990 א \\n"),
        ("He| said| א| 123| ב| today", "He said ב 123 א today"),
        ("[CLS]| say| אב|ג|,| ד| now|[SEP]", "[CLS] say ד , ג אב now [SEP]"),
    ] {
        let names = Vec::from_iter(given.split('|'));
        let file = serde_json::json!({ "weights": [vec![1; names.len()]], "names": names });
        let keys = &scene_of_file(file.to_string().as_bytes(), "").keys;
        let mut tokens = paragraph::set(keys, &keys.order, Language::English, 600.0, 0.0);
        tokens.sort_by(|a, b| a.area.x.total_cmp(&b.area.x));
        let line = Vec::from_iter(tokens.into_iter().map(|it| it.text)).join(" ");
        assert_eq!(line.replace(['\u{200E}', '\u{200F}'], ""), left_to_right);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_long_chinese_text_stands_upright_under_an_axis() {
    let names = Vec::from_iter("那隻動物沒有過馬路，因為牠太累了。真的嗎？".chars());
    let file = serde_json::json!({ "weights": [vec![1; names.len()]], "names": names });
    let scene = scene_of_file(file.to_string().as_bytes(), "");
    let drawing = render(&scene, Panel::Row, Language::Chinese, [600.0, 200.0]).0;
    let texts = Vec::from_iter(labels(&drawing).into_iter().map(|(text, _)| text));
    assert!(texts.contains(&"，".into()) && !texts.concat().contains('('), "{texts:?}");
}
