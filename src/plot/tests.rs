use std::cell::RefCell;

use wasm_bindgen_test::wasm_bindgen_test;

use super::drawing::Mark;
use super::palette::{Colour, Palette};
use super::panels::{check_panel, spec};
use super::*;
use crate::arrays;
use crate::scene::tests::{scene, scene_of_file};
use crate::settings::{Choice, Panel};

fn palette() -> Palette {
    Palette { background: Colour([255; 3]), weight: Colour([40, 120, 190]), ..Palette::default() }
}

/// A panel's picture, and its notes as HTML followed by its summary.
pub fn render(
    scene: &Scene,
    panel: Panel,
    language: Language,
    [width, height]: [f64; 2],
) -> (Drawing, String) {
    thread_local! {
        /// Kept, as a figure's are: some work is the same for every scene.
        static JOBS: RefCell<[Jobs; Panel::ALL.len()]> = RefCell::default();
    }
    let mut jobs = JOBS.with_borrow_mut(|all| std::mem::take(&mut all[panel as usize]));
    let scene = &Shared::new(scene.with(&[]).unwrap());
    jobs.catch_up(scene, spec(panel).work.as_slice());
    let view =
        View { scene, jobs: &jobs, language, palette: &palette(), max_circles: 300, motion: None };
    let mut drawing = Drawing::new(width, height, 1.5);
    (spec(panel).draw)(&view, &mut drawing);
    let notes = notes::to_html(&(spec(panel).notes)(&view), language);
    let text = notes + "\n" + (spec(panel).summary)(&view).get(language);
    JOBS.with_borrow_mut(|all| all[panel as usize] = jobs);
    (drawing, text)
}

fn assert_sound(scene: &Scene, panel: Panel, language: Language, size: [f64; 2]) {
    let (drawing, mut text) = render(scene, panel, language, size);
    assert!(text.starts_with("<") && !text.ends_with('\n'), "{panel:?} says only {text}");
    let is_data = |mark: &Mark| !matches!(mark, Mark::Label { .. });
    let marks = drawing.marks.iter().filter(|(mark, _)| is_data(mark)).count();
    assert!(
        marks > scene.len().min(2) || spec(panel).plot_height == 0.0,
        "{panel:?} has only {marks} marks"
    );
    for (mark, _) in &drawing.marks {
        let numbers: Vec<f64> = match mark {
            Mark::Disc { at, radius } | Mark::Ring { at, radius, .. } => {
                vec![at[0], at[1], *radius]
            }
            Mark::Line { through, .. } | Mark::Polygon(through) => through.concat(),
            Mark::Block(r) | Mark::Image(r, _) => vec![r.x, r.y, r.width, r.height],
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
        "scene=three",
        "scene=travel",
        "points=1",
        "points=7000",
        "scene=room model=attention",
        "scene=room chairs=1 model=induced",
        "scene=room points=1 model=max",
        "scene=three model=attention",
    ]
    .map(scene);
    let degenerate = [&b"1 2 3"[..], b"1 2 3\n1 2 3\n1 2 3", b"1e308 0 0\n-1e308 0 5e-324"];
    let mut drawn = [0; Panel::ALL.len()];
    let files = degenerate.map(Vec::from).into_iter().chain(arrays::tests::samples());
    for scene in built_in.into_iter().chain(files.map(|file| scene_of_file(&file, ""))) {
        for &panel in Panel::ALL.iter().filter(|&&panel| check_panel(&scene, panel).is_ok()) {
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
        include_str!("../../www/element/figure.html"),
        include_str!("../../www/element/panel.html"),
    ] {
        for pair in markup.split("[[").skip(1) {
            let (english, chinese) = pair.split_once("]]").unwrap().0.split_once('|').unwrap();
            assert!(!english.is_empty() && chinese.contains(drawing::is_wide), "{english}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_random_walk_over_all_settings_works_or_is_refused() {
    let values: std::collections::BTreeMap<String, Vec<String>> =
        serde_json::from_str(include_str!("../../tests/fixtures/walk.json")).unwrap();
    let names: Vec<&str> =
        crate::settings::SETTINGS.iter().map(|it| it.name).filter(|&it| it != "src").collect();
    let mut random = crate::random::Random::new(1);
    let mut scene = scene_of_file(b"1 2 3\n1 2 3\n4 0 3\n", "");
    let (mut taken, samples) = (0, arrays::tests::samples());
    for step in 0..5000 {
        if step >= 3000 && step % 100 == 0 {
            scene = scene_of_file(&samples[step / 100 % samples.len()], "");
        }
        let name = names[random.below(names.len())];
        let value = &values[name][random.below(values[name].len())];
        match scene.with(&[crate::settings::change(name, value)]) {
            Ok(next) => (scene, taken) = (next, taken + 1),
            Err(reason) => {
                assert!(reason.english.len() > 20 && reason.chinese.contains(drawing::is_wide))
            }
        }
        let (row, defect) = (&scene.row, scene.shuffle_defect());
        assert!(
            row.weights
                .iter()
                .chain(&row.output)
                .chain(&[defect.weights, defect.output])
                .all(|x| x.is_finite())
        );
        assert!(scene.is_signed() || (row.weights.iter().sum::<f64>() - 1.0).abs() < 1e-9);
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
    let blank = palette().ramp(0.0).opaque();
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
