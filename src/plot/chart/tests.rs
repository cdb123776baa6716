use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::plot::drawing::Mark;
use crate::plot::tests::palette;

fn ticks(start: f64, end: f64, max_count: usize) -> Vec<f64> {
    let range = Linear::new(start, end).with_round_ticks(max_count, |_| String::new());
    range.ticks.into_iter().map(|(tick, _)| tick).collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn ticks_are_round_at_any_scale_and_reach_both_ends() {
    for unit in [1e-300, 1e-17, 0.1, 1.0, 1e17, 1e300] {
        let ticks = ticks(-2.0 * unit, 2.0 * unit, 5);
        assert_eq!(ticks.len(), 5, "{unit}");
        assert_eq!(ticks[2], 0.0);
        for (tick, wanted) in ticks.iter().zip([-2.0, -1.0, 0.0, 1.0, 2.0]) {
            assert!((tick / unit - wanted).abs() < 1e-12, "{ticks:?}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn any_range_gives_a_chart_with_finite_marks() {
    let sizes = [0.0, 5e-324, 1e-308, 1e-16, 1.0, 1.0 + 1e-15, 1.00001, 1e308, f64::MAX];
    let ends = sizes.into_iter().chain([f64::INFINITY, f64::NAN]).flat_map(|end| [end, -end]);
    for (start, end) in ends.clone().flat_map(|start| ends.clone().map(move |end| (start, end))) {
        for max_count in [0, 1, 2, 9] {
            let range = Linear::new(start, end).with_round_ticks(max_count, |it| it.to_string());
            assert!(range.ticks.len() <= max_count, "{start}..{end}");
            assert!(range.ticks.iter().all(|(tick, _)| tick.is_finite()), "{start}..{end}");

            let mut drawing = Drawing::new(200.0, 100.0, 1.0);
            let (area, sides) = (drawing.area.expand(-20.0), [(LabelAreaPosition::Left, 20.0)]);
            draw(&mut drawing, area, &sides, (range.clone(), range), |chart| {
                mesh(chart, &palette()).draw()?;
                let dot = |value| Circle::new((value, value), 1, BLACK.filled());
                chart.draw_series(ends.clone().map(dot)).map(drop)
            });
            let is_inside = |mark: &Mark| matches!(mark, Mark::Disc { at, .. } if area.expand(0.01).contains(*at));
            let dots = drawing.marks.iter().filter(|(mark, _)| is_inside(mark)).count();
            assert_eq!(dots, ends.clone().count(), "{start}..{end}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_chart_fills_its_area_to_a_fraction_of_a_pixel() {
    let mut drawing = Drawing::new(300.0, 200.0, 1.5);
    let area = Rect::new(30.25, 10.5, 200.5, 100.25);
    let sides = [(LabelAreaPosition::Left, 30.0), (LabelAreaPosition::Bottom, 36.0)];
    let ranges = (Linear::new(0.0, 4.0), Linear::new(-1.0, 1.0));
    let map = draw(&mut drawing, area, &sides, ranges, |chart| Ok(Coordinates::of(chart)));
    assert_eq!(map.to_pixels(0.0, 1.0), [area.x, area.y]);
    assert_eq!(map.to_pixels(2.0, 0.0), area.centre());
    assert_eq!(map.to_pixels(4.0, -1.0), [area.right(), area.bottom()]);
}
