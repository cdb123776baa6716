//! The query's row of A, enlarged as bars.

use plotters::prelude::*;

use super::Spec;
use crate::attention::Temperature;
use crate::attention::variants::perplexity;
use crate::cloud::FEW;
use crate::plot::chart::{self, Coordinates, Linear, Ticks, categories};
use crate::plot::drawing::MIN_BAR_LENGTH;
use crate::plot::notes::Note;
use crate::plot::scale::WeightScale;
use crate::plot::targets::Target;
use crate::plot::typography::{
    TEXT_SIZE, fit_name, font_size_to_fit, label_width, shrink_to_fit, text_width,
};
use crate::plot::{Align, Drawing, Rect, View, masked};
use crate::scene::{Scene, evenly_spaced};
use crate::settings::SceneName;
use crate::text::{Message, number, panels};

pub const SPEC: Spec = Spec {
    plot_height: 140.0,
    fitted_height: |view, width| {
        view.scene.keys.has_long_tags().then(|| 130.0 + room_below(view, width))
    },
    ..Spec::new(panels::row_title, draw, notes, super::row_summary)
};

/// With more points than this, a bar stands for the heaviest of several neighbours.
const MAX_BARS: usize = 256;
const ZOOM_STEP: f64 = 4.0;
/// What a part's percentage takes after its name.
const SHARE_WIDTH: f64 = 28.0;

/// The height under the bars, for the ring that marks the query and for the labels.
fn room_below(view: &View, width: f64) -> f64 {
    8.0 + categories::labels_height(view, &view.scene.keys, width - 80.0)
}

/// The least top of the vertical axis. A real model's rows differ so much that the colour scale would
/// flatten many, so for those it comes down in steps. It goes by T = 1, and so still shows what T does.
fn least_top(scene: &Scene, scale: WeightScale) -> f64 {
    let is_fitted = scene.has_own_arrays() && !scale.signed && scene.len() > FEW;
    let peak = is_fitted.then(|| scene.attention.query_peak(scene.query.index)).flatten();
    let needed = peak.unwrap_or(scale.cap).max(2.0 * scale.uniform);
    let steps = (scale.cap / needed).log(ZOOM_STEP).floor().max(0.0);
    scale.cap / ZOOM_STEP.powf(steps)
}

/// The vertical axis. While T moves, it holds still for as long as the bars fit, so that they can be seen to grow.
fn weight_range(scene: &Scene, weights: &[f64], scale: WeightScale, height: f64) -> Linear {
    let highest =
        weights.iter().fold(least_top(scene, scale), |highest, weight| highest.max(weight.abs()));
    let (lowest, max_ticks) = if scale.signed { (-highest, 5) } else { (0.0, 4) };
    let mut range = Linear::new(lowest, highest).with_round_ticks(max_ticks, number::significant);
    if range.ticks.len() > 3 && height < TEXT_SIZE * (range.ticks.len() + 1) as f64 {
        range.ticks = range.ticks.into_iter().step_by(2).collect();
    }
    range
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, scale) = (view.scene, view.palette, WeightScale::of(view.scene));
    let (row, bars) = (scene.query.shown_row(), scene.keys.shown_len().min(MAX_BARS));
    let keys: Vec<usize> = (0..bars).map(|bar| row.heaviest(bar, bars)).collect();
    let weights: Vec<f64> = keys.iter().map(|&key| scene.query.weight(key)).collect();
    let count = keys.len() as f64;

    let area = drawing.area.inset(16.0, 28.0, room_below(view, drawing.area.width), 0.0);
    let y_range = weight_range(scene, &weights, scale, area.height);
    let gutter = y_range.ticks.iter().map(|(_, text)| label_width(text)).fold(0.0, f64::max) + 10.0;
    let area = area.inset(0.0, 0.0, 0.0, gutter);
    let mut start = 0;
    for run in keys.chunk_by(|&a, &b| row.weight(a).is_some() == row.weight(b).is_some()) {
        if row.weight(run[0]).is_none() {
            masked::hatch(drawing, area.columns(start..start + run.len(), bars), palette);
        }
        start += run.len();
    }
    let bar_width = area.width / count;
    // On each side of a bar, as a share of its width.
    let gap = match bar_width {
        _ if scene.len() <= FEW => 0.2,
        4.0.. => 0.5 / bar_width,
        _ => 0.0,
    };
    let (lowest, highest) = (y_range.range().start, y_range.range().end);
    let least_weight = MIN_BAR_LENGTH * (highest - lowest) / area.height;
    let bar = |(index, &weight): (usize, &f64)| {
        let (x, level) = (index as f64, scale.level(weight));
        let colour = palette.ramp(level.abs().max(0.3).copysign(level));
        Rectangle::new([(x + gap, 0.0), (x + 1.0 - gap, weight)], colour.filled())
    };
    let ranges = (Linear::new(0.0, count), y_range);
    let map = chart::draw(drawing, area, &[(LabelAreaPosition::Left, gutter)], ranges, |chart| {
        chart::y_grid(chart, palette).draw()?;
        let visible = weights.iter().enumerate().filter(|(_, weight)| weight.abs() > least_weight);
        chart.draw_series(visible.map(bar))?;
        chart.draw_series(LineSeries::new([(0.0, 0.0), (count, 0.0)], palette.grey(0.5)))?;
        Ok(Coordinates::of(chart))
    });

    let [left, right] = [0.0, count].map(|x| map.to_pixels(x, scale.uniform));
    drawing.dashed_line(vec![left, right], 1.0, palette.muted());
    drawing.label([right[0] + 5.0, right[1]], "1/n", Align::Left, palette.muted());
    if scene.len() <= FEW && !scene.query.is_empty() {
        for (index, weight) in (0..bars).filter_map(|bar| Some((bar, row.weight(keys[bar])?))) {
            let [x, top] = map.to_pixels(index as f64 + 0.5, weight.max(0.0));
            let text = number::fixed(weight, 2);
            let size = shrink_to_fit(&text, TEXT_SIZE, 0.86 * bar_width);
            // A patch of background, so that the 1/n line does not strike the number through.
            let width = text_width(&text, size) + 4.0;
            drawing
                .fill_rect(Rect::new(x - width / 2.0, top - 14.0, width, 12.0), palette.background);
            drawing.sized_label([x, top - 8.0], &text, size, Align::Centre, palette.text);
        }
    }
    if scene.keys.has_long_tags() {
        categories::name_columns(view, drawing, area.inset(0.0, 0.0, -8.0, 0.0), &keys);
    } else if categories::is_numbered(&scene.keys) {
        categories::number_columns(view, drawing, area, 11.0);
    } else {
        label_parts(view, drawing, area);
    }
    mark_query(view, drawing, area);

    let column = |(index, key): (usize, usize)| {
        let x = index as f64;
        (Rect::between(map.to_pixels(x, highest), map.to_pixels(x + 1.0, lowest)), key)
    };
    drawing.targets.push(Target::Bins(keys.into_iter().enumerate().map(column).collect()));
}

/// Names each part under its bars, with its share of the weight if that fits too.
fn label_parts(view: &View, drawing: &mut Drawing, area: Rect) {
    let (scene, palette, shown) = (view.scene, view.palette, view.scene.keys.shown_order());
    let keys: Vec<usize> =
        evenly_spaced(shown.len(), MAX_BARS).iter().map(|&at| shown[at]).collect();
    let (spans, shares) = (categories::spans(view, &scene.keys, &keys), scene.query.part_shares());
    if scene.len() > FEW {
        let starts = spans.iter().skip(1).map(|span| (span.slots.start as f64, String::new()));
        let mut dividers = Ticks::new(LabelAreaPosition::Bottom, 14.0, 0.0, palette);
        dividers.colour = palette.grey(0.35);
        dividers.draw(drawing, area, Linear::new(0.0, keys.len() as f64).with_ticks(starts));
    }
    for span in spans {
        let share = number::percent(shares[scene.keys.part_of[keys[span.slots.start]]]);
        let rect = area.columns(span.slots, keys.len());
        let room = rect.width - 2.0;
        let with_share = |name: &str| {
            let text = panels::named_number(&Message::verbatim(name), share.clone());
            let text = text.get(view.language).to_owned();
            font_size_to_fit(&text, room).filter(|_| scene.len() > FEW).map(|size| (text, size))
        };
        let shortened = || with_share(&fit_name(&span.name, room - SHARE_WIDTH)?.0);
        let fitted = with_share(&span.name).or_else(shortened);
        if let Some((text, size)) = fitted.or_else(|| fit_name(&span.name, room)) {
            let at = [rect.centre()[0], area.bottom() + 20.0];
            drawing.sized_label(at, &text, size, Align::Centre, palette.text);
        }
    }
}

/// Puts a ring under the query's own bar.
fn mark_query(&View { scene, palette, .. }: &View, drawing: &mut Drawing, area: Rect) {
    let has_bar = |&query: &usize| scene.is_self_attention() && !scene.keys.is_hidden(query);
    if let Some(query) = scene.query.point().filter(has_bar) {
        let [x, _] = area.column(scene.keys.shown_ranks()[query], scene.keys.shown_len()).centre();
        drawing.ring([x, area.bottom() + 7.5], 3.5, 2.0, palette.accent);
    }
}

/// The weights' sum and spread.
fn describe_weights(scene: &Scene) -> Message {
    let weights = &scene.query.row.weights;
    let sum: f64 = weights.iter().sum();
    if scene.query.is_empty() {
        return panels::empty_row();
    } else if scene.attention.is_signed() {
        return panels::row_note_signed(number::short(sum, 3));
    }
    let spread = match perplexity(weights) {
        small @ ..10.0 => number::short(small, 1),
        large => number::count(large.round() as usize),
    };
    let note = if scene.keys.has_coordinates() { panels::row_note } else { panels::row_note_keys };
    note(
        if sum < 0.1 { number::significant(sum) } else { number::short(sum, 3) },
        spread,
        scene.len(),
    )
}

/// The row's sum and spread, how many keys are masked, and each part's share where the axis may not show it.
fn notes(&View { scene, .. }: &View) -> Vec<Note> {
    // Heat would raise a weight that was only too small to store, but nothing says how small it was.
    let is_heated = scene.settings.temperature > Temperature::ONE && !scene.query.is_empty();
    let zeros = if is_heated { scene.query.given_zeros() } else { 0 };
    let sentences = [
        Some(describe_weights(scene)),
        masked::count(scene),
        (zeros > 0).then(|| panels::zeros_stay(zeros)),
    ];
    let mut notes = vec![Note::Text(Message::sentences(sentences.into_iter().flatten()))];
    // On a file's or a shuffled axis, a part may have no room for its label.
    if scene.keys.has_parts()
        && !scene.keys.lettered
        && (scene.settings.scene == SceneName::File || scene.settings.shuffle != 0)
    {
        let shares = scene.query.part_shares();
        let large = |&(_, share): &(_, f64)| shares.len() <= 6 || share.abs() >= 0.1;
        let named = scene.keys.parts.iter().zip(shares.iter().copied()).filter(large).take(6);
        let list = Message::list(
            named.map(|(p, share)| panels::share_on(&p.name, number::percent(share))),
        );
        notes.extend((!list.is_empty()).then(|| Note::Text(panels::shares(&list))));
    }
    notes
}
