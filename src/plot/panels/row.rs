//! The query's row of A, enlarged as bars.

use super::Spec;
use crate::attention::variants::effective_count;
use crate::cloud::FEW;
use crate::plot::drawing::{Align, TEXT_SIZE, size_within, text_width};
use crate::plot::notes::Note;
use crate::plot::number_line::ticks;
use crate::plot::scale::Scale;
use crate::plot::targets::Target;
use crate::plot::{Drawing, Rect, View, axis};
use crate::scene::{Scene, spread};
use crate::settings::SceneName;
use crate::text::{Message, number, panels};

pub const SPEC: Spec = Spec {
    plot_height: 140.0,
    fitted_height: |view, width| {
        view.scene.keys.is_named().then(|| 130.0 + room_below(view, width))
    },

    ..Spec::new([panels::row_name, panels::row_title], draw, notes, super::row_summary)
};

/// With more points than this, a bar stands for the heaviest of several neighbours.
const MAX_BARS: usize = 256;

/// For the ring that marks the query, and the labels.
fn room_below(view: &View, width: f64) -> f64 {
    8.0 + axis::room_below(view, &view.scene.keys, width - 80.0)
}

/// Each bar's key and weight.
fn bars(scene: &Scene) -> Vec<(usize, f64)> {
    let (order, n) = (scene.keys.shown_order(), scene.len());
    let (weights, slot_of, count) =
        (&scene.row.weights[..], &scene.keys.slot_of[..], n.min(MAX_BARS));
    let heaviest = |bar: usize| {
        let members = &order[bar * n / count..(bar + 1) * n / count];
        let (mut key, mut size) = (members[0], 0.0);
        for &member in members {
            let candidate = weights[slot_of[member]].abs();
            if candidate > size {
                (key, size) = (member, candidate);
            }
        }
        (key, scene.weight(key))
    };
    (0..count).map(heaviest).collect()
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette) = (view.scene, view.palette);
    let (scale, n) = (Scale::of(scene), scene.len());
    let bars = bars(scene);
    // The axis holds still for as long as the bars fit, so that they can be seen to grow.
    let highest = bars.iter().fold(scale.cap, |highest, (_, weight)| highest.max(weight.abs()));
    let lowest = if scale.signed { -highest } else { 0.0 };
    let area = drawing.area.inset(16.0, 28.0, room_below(view, drawing.area.width), 0.0);
    let ticks = ticks(lowest, highest * 1.001, if scale.signed { 5 } else { 4 });
    let is_crowded = ticks.len() > 3 && area.height < TEXT_SIZE * (ticks.len() + 1) as f64;
    let kept = ticks.into_iter().step_by(1 + usize::from(is_crowded));
    let ticks: Vec<(f64, String)> = kept.map(|t| (t, number::significant(t))).collect();
    let gutter = ticks.iter().map(|(_, text)| text_width(text, TEXT_SIZE)).fold(0.0, f64::max);
    let area = area.inset(0.0, 0.0, 0.0, gutter + 10.0);
    let y = |weight: f64| area.bottom() - area.height * (weight - lowest) / (highest - lowest);
    for (tick, text) in ticks {
        drawing.block(Rect::new(area.x, y(tick), area.width, 1.0), palette.grey(0.1));
        drawing.label([area.x - 6.0, y(tick)], &text, Align::Right, palette.muted());
    }

    let width = area.width / bars.len() as f64;
    let gap = if n <= FEW {
        width * 0.2
    } else if width >= 4.0 {
        0.5
    } else {
        0.0
    };
    let (mut areas, mut numbers) = (Vec::new(), Vec::new());
    for (bar, (point, weight)) in bars.into_iter().enumerate() {
        let left = area.x + bar as f64 * width;
        let (top, height) = (y(weight).min(y(0.0)), (y(weight) - y(0.0)).abs());
        if height > 0.25 {
            let level = scale.level(weight);
            let colour = palette.ramp(level.abs().max(0.3).copysign(level));
            drawing.block(Rect::new(left + gap, top, width - 2.0 * gap, height), colour);
        }
        if n <= FEW {
            let text = number::fixed(weight, 2);
            let size = TEXT_SIZE.min(0.86 * width / text_width(&text, 1.0));
            numbers.push(([left + width / 2.0, top - 8.0], text, size));
        }
        areas.push((Rect::new(left, area.y, width, area.height), point));
    }
    if scene.keys.is_named() {
        let bars: Vec<usize> = areas.iter().map(|&(_, key)| key).collect();
        axis::name_keys(view, drawing, area.inset(0.0, 0.0, -8.0, 0.0), &bars);
    }
    drawing.targets.0.push(Target::Areas(areas));

    drawing.block(Rect::new(area.x, y(0.0), area.width, 1.0), palette.grey(0.5));
    drawing.dashes(
        vec![[area.x, y(scale.even)], [area.right(), y(scale.even)]],
        1.0,
        palette.muted(),
    );
    drawing.label([area.right() + 5.0, y(scale.even)], "1/n", Align::Left, palette.muted());
    for (at, text, size) in numbers {
        // The 1/n line must not strike a number through.
        let width = text_width(&text, size) + 4.0;
        drawing.block(Rect::new(at[0] - width / 2.0, at[1] - 6.0, width, 12.0), palette.background);
        drawing.sized_label(at, &text, size, Align::Centre, palette.text);
    }
    label_axis(view, drawing, area);
}

fn label_axis(view: &View, drawing: &mut Drawing, area: Rect) {
    let (scene, palette, shown) = (view.scene, view.palette, view.scene.keys.shown_order());
    let order: Vec<usize> = spread(shown.len(), MAX_BARS).iter().map(|&at| shown[at]).collect();
    let x = |place: f64, among: usize| area.x + area.width * place / among as f64;
    let shares = scene.shares();
    for (range, name) in
        axis::bands(view, &scene.keys, &order).into_iter().filter(|_| !scene.keys.is_named())
    {
        let [from, to] = [range.start, range.end].map(|bar| x(bar as f64, order.len()));
        let share = number::percent(shares[scene.keys.part_of[order[range.start]]]);
        // Each label keeps to its own part, and drops the share if only the name fits.
        let with_share = (scene.len() > FEW).then(|| {
            panels::named_number(&Message::verbatim(&name), share).get(view.language).to_string()
        });
        let sized = |text: String| Some((size_within(&text, to - from - 2.0)?, text));
        if let Some((size, text)) = with_share.into_iter().chain([name]).find_map(sized) {
            let at = [(from + to) / 2.0, area.bottom() + 20.0];
            drawing.sized_label(at, &text, size, Align::Centre, palette.text);
        }
        if range.start > 0 && scene.len() > FEW {
            drawing.block(Rect::new(from, area.bottom(), 1.0, 14.0), palette.grey(0.35));
        }
    }
    let among_keys = scene.querying_point().filter(|_| scene.is_self_attention());
    if let Some(place) = among_keys.map(|point| scene.keys.shown_places()[point]) {
        drawing.ring(
            [x(place as f64 + 0.5, shown.len()), area.bottom() + 7.5],
            3.5,
            2.0,
            palette.accent,
        );
    }
}

fn notes(view: &View) -> Vec<Note> {
    let (scene, weights) = (view.scene, &view.scene.row.weights);
    let sum = number::short(weights.iter().sum(), 3);
    let mut notes = vec![Note::Text(if scene.is_signed() {
        panels::row_note_signed(sum)
    } else {
        let spread = match effective_count(weights) {
            small @ ..10.0 => number::short(small, 1),
            large => number::count(large.round() as usize),
        };
        let note = if scene.keys.has_places() { panels::row_note } else { panels::row_note_keys };
        note(sum, spread, scene.len())
    })];
    // On a file's or a shuffled axis, a part may have no room for its label.
    if scene.keys.has_parts()
        && !scene.keys.lettered
        && (scene.settings.scene == SceneName::File || scene.settings.shuffle.0 != 0)
    {
        let shares = scene.shares();
        let large = |&(_, share): &(_, f64)| shares.len() <= 6 || share.abs() >= 0.1;
        let named = scene.keys.parts.iter().zip(shares.iter().copied()).filter(large).take(6);
        let list = Message::list(
            named.map(|(p, share)| panels::share_on(&p.name, number::percent(share))),
        );
        notes.extend((!list.english.is_empty()).then(|| Note::Text(panels::shares(&list))));
    }
    notes
}
