mod labels;
mod own_arrays;
mod random_arrays;

use std::cell::RefCell;

use wasm_bindgen_test::wasm_bindgen_test;

use super::drawing::Mark;
use super::palette::{Colour, Palette};
use super::panels::spec;
use super::*;
use crate::arrays;
use crate::scene::EditableMatrix;
use crate::scene::tests::{changes, scene, scene_of_file, train};
use crate::settings::{Choice, Panel, Setting};

pub fn palette() -> Palette {
    Palette { background: Colour([255; 3]), weight: Colour([40, 120, 190]), ..Palette::default() }
}

/// Calls `look` with a view in which the panel's jobs have finished.
fn with_view<T>(
    scene: &Scene,
    panel: Panel,
    language: Language,
    look: impl FnOnce(&View) -> T,
) -> T {
    thread_local! {
        /// Kept, as a figure's are: some work is the same for every scene.
        static JOBS: RefCell<[Jobs; Panel::ALL.len()]> = RefCell::default();
    }
    let mut jobs = JOBS.with_borrow_mut(|all| std::mem::take(&mut all[panel as usize]));
    let scene = &Shared::new(scene.with(&[]).unwrap());
    jobs.catch_up(scene, spec(panel).job.as_slice());
    let view =
        View { scene, jobs: &jobs, language, palette: &palette(), max_circles: 300, motion: None };
    let result = look(&view);
    JOBS.with_borrow_mut(|all| all[panel as usize] = jobs);
    result
}

/// A panel's picture, and its notes as HTML followed by its summary.
pub fn render(
    scene: &Scene,
    panel: Panel,
    language: Language,
    [width, height]: [f64; 2],
) -> (Drawing, String) {
    with_view(scene, panel, language, |view| {
        let mut drawing = Drawing::new(width, height, 1.5);
        (spec(panel).draw)(view, &mut drawing);
        let notes = notes::to_html(&(spec(panel).notes)(view), language, width);
        (drawing, notes + "\n" + (spec(panel).summary)(view).get(language))
    })
}

fn assert_sound(scene: &Scene, panel: Panel, language: Language, size: [f64; 2]) {
    let (drawing, mut text) = render(scene, panel, language, size);
    assert!(text.starts_with("<") && !text.ends_with('\n'), "{panel:?} says only {text}");
    let is_data = |mark: &Mark| !matches!(mark, Mark::Label { .. });
    let marks = drawing.marks.iter().filter(|(mark, _)| is_data(mark)).count();
    assert!(marks > scene.keys.shown_len().min(2), "{panel:?} has only {marks} marks");
    for (mark, _) in &drawing.marks {
        let numbers: Vec<f64> = match mark {
            Mark::Disc { at, radius } | Mark::Ring { at, radius, .. } => {
                vec![at[0], at[1], *radius]
            }
            Mark::Line { points, .. } | Mark::Polygon(points) => points.concat(),
            Mark::Rect(r) | Mark::Image(r, _) => vec![r.x, r.y, r.width, r.height],
            Mark::Label { at, text: label, size, .. } => {
                text += label;
                vec![at[0], at[1], *size]
            }
        };
        // Far-off coordinates would overflow plotters' integers, or take for ever to dash.
        assert!(numbers.iter().all(|x| x.abs() < 1e4), "{panel:?} draws at {numbers:?}");
    }
    assert!(!text.contains("NaN") && !text.contains("inf"), "{panel:?} says {text}");
}

#[wasm_bindgen_test(unsupported = test)]
fn every_panel_draws_every_scene_at_any_size() {
    let built_in = [
        "",
        "scene=table",
        "scene=few",
        "scene=crowd shuffle=2",
        "scene=three",
        "scene=travel",
        "points=1",
        "points=7000",
        "scene=room model=attention",
        "scene=room chairs=1 model=induced",
        "scene=room points=1 model=max",
        "scene=three model=attention",
        "scene=sentence order=causal shuffle=2 panels=race",
        "scene=sentence sentence=the panels=race",
        "scene=sentence sentence=cat,dog,by model=max panels=race",
    ]
    .map(scene);
    let degenerate = [&b"1 2 3"[..], b"1 2 3\n1 2 3\n1 2 3", b"1e308 0 0\n-1e308 0 5e-324"];
    let mut drawn = [0; Panel::ALL.len()];
    let files = degenerate.map(Vec::from).into_iter().chain(arrays::tests::samples());
    for scene in built_in.into_iter().chain(files.map(|file| scene_of_file(&file, ""))) {
        for &panel in Panel::ALL.iter().filter(|&&panel| scene.can_show(panel)) {
            for size in [[1.0, 1.0], [280.0, 230.0], [1800.0, 440.0]] {
                assert_sound(&scene, panel, Language::Chinese, size);
            }
            drawn[panel as usize] += 1;
        }
    }
    assert!(!drawn.contains(&0), "{drawn:?}");
}

#[wasm_bindgen_test(unsupported = test)]
fn picking_is_the_inverse_of_drawing() {
    let scene = scene("shuffle=3");
    for panel in [Panel::Cloud, Panel::Row, Panel::Output] {
        let targets = render(&scene, panel, Language::English, [900.0, 900.0]).0.targets;
        for point in 0..scene.len() {
            let at = targets.highlights(&scene, point)[0].area.centre();
            assert_eq!(targets.hit(&scene, at, 10.0), Some(Hit::Point(point)), "{panel:?}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_markup_has_every_string_in_both_languages() {
    for markup in [
        include_str!("../../../www/element/figure.html"),
        include_str!("../../../www/element/panel.html"),
    ] {
        for pair in markup.split("[[").skip(1) {
            let (english, chinese) = pair.split_once("]]").unwrap().0.split_once('|').unwrap();
            assert!(!english.is_empty() && chinese.contains(typography::is_wide), "{english}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_random_walk_over_all_settings_works_or_is_refused() {
    let values: std::collections::BTreeMap<String, Vec<String>> =
        serde_json::from_str(include_str!("../../../tests/fixtures/walk.json")).unwrap();
    let settings: Vec<Setting> = Setting::all().filter(|&it| it != Setting::Src).collect();
    let mut random = crate::random::Random::new(1);
    let mut scene = scene_of_file(b"1 2 3\n1 2 3\n4 0 3\n", "");
    let (mut taken, samples) = (0, arrays::tests::samples());
    for step in 0..5000 {
        if step >= 3000 && step % 100 == 0 {
            scene = scene_of_file(&samples[step / 100 % samples.len()], "");
        }
        let setting = settings[random.below(settings.len())];
        // The fixture has the values worth trying, bad ones too. A menu's words need no list.
        let choices =
            values.get(setting.as_str()).cloned().unwrap_or_else(|| setting.domain().examples());
        let value = &choices[random.below(choices.len())];
        match setting.parse(value).and_then(|change| scene.with(&[change])) {
            Ok(next) => (scene, taken) = (next, taken + 1),
            Err(refusal) => {
                let reason = refusal.for_author();
                assert!(
                    reason.english().len() > 20 && reason.chinese().contains(typography::is_wide)
                )
            }
        }
        let (row, defect) = (&scene.query.row, scene.query.shuffle_defect());
        assert!(
            row.weights
                .iter()
                .chain(&row.output)
                .chain(&[defect.weights, defect.output])
                .all(|x| x.is_finite())
        );
        let is_free = scene.attention.is_signed() || scene.attention.head.q_and_k().is_none();
        let sum = if scene.query.is_empty() { 0.0 } else { 1.0 };
        assert!(is_free || (row.weights.iter().sum::<f64>() - sum).abs() < 1e-9);
        for panel in scene.panels() {
            assert_sound(&scene, panel, Language::English, [320.0, 240.0]);
        }
    }
    assert!(taken > 2500);
}

#[wasm_bindgen_test(unsupported = test)]
fn negative_weights_are_striped_and_positive_ones_are_not() {
    let drawing =
        render(&scene("weighting=signed"), Panel::Heatmap, Language::English, [400.0; 2]).0;
    let Some((Mark::Image(_, cells), _)) =
        drawing.marks.iter().rfind(|it| matches!(it.0, Mark::Image(..)))
    else {
        panic!("no matrix");
    };
    // The first rows are feet, which add the first column and subtract the last.
    let blank = palette().ramp(0.0).rgba();
    let gaps = |x: usize| (0..14).filter(|y| cells.pixels[y * cells.width + x] == blank).count();
    assert_eq!([gaps(0), gaps(cells.width - 1)], [0, 2]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_summary_states_what_its_panel_shows() {
    let says = |settings, panel| {
        let text = render(&scene(settings), panel, Language::English, [400.0; 2]).1;
        text.rsplit('\n').next().unwrap().to_string()
    };
    assert!(says("summary=max", Panel::Compare).contains("reads (0.46, 0.54, 1.00), and"));
    assert_eq!(
        says("heads=nearby,mirror", Panel::Heads),
        "Each head’s output: nearby (−0.46, −0.54, −0.71), mirror (0.46, −0.54, −0.71)."
    );
    assert!(says("shuffle=1 forget=values", Panel::Shuffle).ends_with("outputs have changed."));
    assert!(says("scene=few temperature=inf", Panel::Pair).ends_with(": 0.167."));
}

#[wasm_bindgen_test(unsupported = test)]
fn bars_beyond_the_colour_scale_keep_their_proportions() {
    let scene = scene("temperature=0.1");
    let drawing = render(&scene, Panel::Row, Language::English, [600.0, 200.0]).0;
    let bar = |(mark, _): &(Mark, Colour)| match mark {
        Mark::Rect(it) if (2.0..5.0).contains(&it.width) => Some(it.height),
        _ => None,
    };
    let mut heights: Vec<f64> = drawing.marks.iter().filter_map(bar).collect();
    heights.sort_by(|a, b| b.total_cmp(a));
    let [first, second] = [0, 1].map(|rank| scene.query.weight(scene.query.top_keys(2)[rank]));
    assert!(second > scale::WeightScale::of(&scene).cap);
    // A chart's grid has 1,024 units a pixel.
    assert!((heights[1] - heights[0] * second / first).abs() < 2.0 / 1024.0);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_steps_say_what_an_edit_has_changed() {
    let says = |edit: &str| {
        render(
            &scene(&format!("scene=three {edit}")),
            Panel::Steps,
            Language::English,
            [900.0, 200.0],
        )
        .1
    };
    assert!(says("wv=0;0;2").contains("V’s matrix changed only V, y<sub>i</sub>."));
    assert!(
        says("wq=2;0;0 wv=0;0;2")
            .contains("Q’s matrix changed only Q, S, A, y<sub>i</sub>. ◤\u{A0}The edit to V")
    );
    assert!(says("wq=2;0;0").contains("Q’s matrix changed only Q, S, A, y<sub>i</sub>."));
    let few = scene("scene=few");
    let shifted = few
        .with(&EditableMatrix::of(&few, Setting::Wk).unwrap().edit(Some([6, 3]), |_| 5.0).unwrap())
        .unwrap();
    let said = render(&shifted, Panel::Steps, Language::English, [900.0, 200.0]).1;
    assert!(said.contains("K’s matrix changed only K, S, ω."));
    assert!(!says("wq=1;0;0").contains("changed"));
    assert_eq!(says("step=keys").matches("<table>").count(), 2);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_table_without_room_continues_underneath_and_loses_nothing() {
    let steps = |width| {
        render(&scene("points=12 step=scores"), Panel::Steps, Language::English, [width, 200.0]).1
    };
    let (wide, narrow) = (steps(900.0), steps(270.0));
    assert_eq!(wide.matches("<table>").count(), 1);
    assert!(narrow.matches("<table>").count() > 1);
    assert_eq!([&wide, &narrow].map(|it| it.matches(" tint").count()), [144; 2]);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_arrow_is_the_query_until_another_is_picked() {
    let (moved, airport) = (scene("scene=travel arrow=0,2"), scene("scene=travel query=2"));
    assert_eq!(moved.query.row.output, airport.query.row.output);
    let tip = |scene| render(scene, Panel::Plane, Language::English, [400.0, 300.0]).0;
    assert_eq!(
        tip(&moved).targets.hit(&moved, tip(&airport).handle.unwrap(), 0.0),
        Some(Hit::Vector([0.0, 2.0]))
    );
    assert!(moved.with(&changes("temperature=2")).unwrap().settings.arrow.is_some());
    assert!(moved.with(&changes("query=1")).unwrap().settings.arrow.is_none());
    assert!(moved.with(&changes("scene=chair")).unwrap().settings.arrow.is_none());
    assert!(
        scene("")
            .with(&changes("arrow=1,1"))
            .err()
            .unwrap()
            .for_author()
            .english()
            .contains("two components")
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn an_axis_through_zero_says_0_and_its_labels_stand_apart() {
    for height in [90.0, 140.0] {
        let (drawing, _) =
            render(&scene("weighting=signed"), Panel::Row, Language::English, [340.0, height]);
        let ticks = drawing.marks.iter().filter_map(|(mark, _)| match mark {
            Mark::Label { at, text, align: Align::Right, .. } => Some((at[1], text.as_str())),
            _ => None,
        });
        let (places, texts): (Vec<f64>, Vec<&str>) = ticks.unzip();
        assert!(texts.len() >= 3 && texts[texts.len() / 2] == "0", "{texts:?}");
        assert!(places.windows(2).all(|it| it[0] - it[1] > 12.0), "{places:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_strips_above_the_weights_keep_their_colours_at_any_temperature() {
    let trained = train(scene("scene=room model=attention trained=300"));
    let colours = |settings: String| -> Vec<Colour> {
        let scene = trained.with(&changes(&settings)).unwrap();
        let (drawing, _) = render(&scene, Panel::Block, Language::English, [340.0, 600.0]);
        let is_before_weights = |(mark, _): &(Mark, Colour)| !matches!(mark, Mark::Image(..));
        drawing.marks.into_iter().take_while(is_before_weights).map(|it| it.1).collect()
    };
    for query in (1..200).step_by(10) {
        let [cold, hot] = ["0", "inf"].map(|t| colours(format!("query={query} temperature={t}")));
        assert!(cold.len() > 55 && cold == hot, "query {query}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn no_sentence_about_softmax_stands_beside_other_weights() {
    for (settings, panel, said, unsaid) in [
        ("weighting=signed step=weights", Panel::Steps, ">n<", "Σ"),
        ("weighting=signed", Panel::Pair, "the number of keys", "totals"),
        ("weighting=softplus temperature=0", Panel::Pair, "too large", "best scores"),
        ("weighting=signed temperature=inf", Panel::Row, "no weight goes", "Strongest"),
        ("summary=constant probe=0,0,0", Panel::Compare, "no value of its own", "NaN"),
    ] {
        let scene = scene(&format!("scene=few {settings}"));
        let text = render(&scene, panel, Language::English, [900.0; 2]).1;
        assert!(text.contains(said) && !text.contains(unsaid), "{settings}: {text}");
    }
}
