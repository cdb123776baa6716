use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::plot::Motion;
use crate::plot::drawing::Mark;
use crate::plot::palette::Colour;
use crate::plot::tests::{palette, render};
use crate::scene::Shared;
use crate::scene::jobs::Jobs;
use crate::scene::tests::{changes, scene};
use crate::settings::Panel;
use crate::text::Language;

fn numbers(drawing: &Drawing) -> Vec<f64> {
    let number = |(mark, _): &(Mark, Colour)| match mark {
        Mark::Label { text, .. } => text.parse().ok(),
        _ => None,
    };
    drawing.marks.iter().filter_map(number).collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn a_shuffle_in_motion_carries_the_original_weights() {
    let old = scene("scene=few extra=causal forget=extra");
    let (new, from) = (
        old.with(&changes("shuffle=1")).unwrap(),
        [old.queries.value.clone(), old.keys.value.clone()],
    );
    let (jobs, palette) = (Jobs::default(), palette());
    let numbers_at = |progress| -> Vec<f64> {
        let motion = Some(Motion { from: &from, progress });
        let view = View { motion, ..View::still(&new, &jobs, Language::English, &palette) };
        let mut drawing = Drawing::new(800.0, 300.0, 1.0);
        before_after::draw(&view, &mut drawing).unwrap();
        numbers(&drawing)
    };
    let between_rows_and_columns = numbers_at(0.5);
    assert_eq!(between_rows_and_columns[..36], between_rows_and_columns[36..]);
    // A lifted row is drawn last.
    let mut numbers = numbers_at(0.3);
    numbers.chunks_mut(36).for_each(|half| half.sort_by(f64::total_cmp));
    assert_eq!(numbers[..36], numbers[36..]);
}

#[wasm_bindgen_test(unsupported = test)]
fn equal_weights_show_no_pattern_while_they_are_shuffled() {
    let old = scene("temperature=inf");
    let new = Shared::new(old.with(&changes("shuffle=1")).unwrap());
    let from = [old.queries.value.clone(), old.keys.value.clone()];
    let (mut jobs, palette) = (Jobs::default(), palette());
    jobs.catch_up(&new, &[&HEATMAP]);
    for progress in [0.25, 0.75] {
        let motion = Some(Motion { from: &from, progress });
        let view = View { motion, ..View::still(&new, &jobs, Language::English, &palette) };
        let cells = Cells::new(&view, jobs.result(&HEATMAP).unwrap(), Rect::default());
        let pixels = cells.image(&view, [300; 2]).pixels;
        assert_ne!(pixels[0], palette.ramp(0.0).rgba());
        assert!(pixels.iter().all(|&it| it == pixels[0]), "at {progress}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_tipped_shape_is_set_beside_the_upright_one() {
    let shown = |settings: &str| {
        let scene = scene(&format!("scene=few {settings}"));
        let (drawing, notes) = render(&scene, Panel::Shuffle, Language::English, [800.0, 300.0]);
        (numbers(&drawing), notes.contains('◤'))
    };
    let [upright, tipped, shuffled] = ["", "turn=30", "turn=30 shuffle=1"].map(shown);
    assert_eq!(tipped.0[..36], upright.0[..36]);
    assert_ne!(tipped.0[36..], upright.0[36..]);
    // A shuffle is tested on the shape as it is.
    assert_eq!(shuffled.0[..36], tipped.0[36..]);
    assert_eq!([upright.1, tipped.1, shuffled.1], [false, true, false]);
}
