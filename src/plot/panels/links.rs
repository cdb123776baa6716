//! The query, joined to the keys' names by lines as thick as its weights. Or one key, joined to
//! the queries.

use super::{PickMode, Spec, text};
use crate::cloud::SHORT_TEXT;
use crate::plot::drawing::{Align, Xy, lerp};
use crate::plot::notes::Note;
use crate::plot::scale::WeightScale;
use crate::plot::shading::{self, Shading};
use crate::plot::targets::Target;
use crate::plot::typography::{ellipsize, label_width};
use crate::plot::{Drawing, Hit, Rect, View, masked};
use crate::scene::Sequence;
use crate::scene::column::COLUMN;
use crate::text::{number, panels};

pub const SPEC: Spec = Spec {
    job: Some(&COLUMN),
    picks: PickMode::Places,
    fitted_height: |view, width| match view.scene.is_long_text() {
        true => (text::SPEC.fitted_height)(view, width),
        false => Some(height(view)),
    },
    ..Spec::new(panels::links_title, draw, notes, shading::summary)
};

const CHIP_HEIGHT: f64 = 22.0;
const WEIGHT_WIDTH: f64 = 36.0;

/// A name in a box.
struct Chip {
    point: usize,
    name: String,
    area: Rect,
}

fn height(&View { scene, .. }: &View) -> f64 {
    let rows = scene.queries.len().max(scene.len()).min(SHORT_TEXT) as f64;
    rows * (290.0 / rows).clamp(CHIP_HEIGHT + 3.0, 42.0).floor()
}

/// The side that the lines start from: all of it, or the page that has `picked`. By pages, a name
/// does not move from under the pointer.
fn page(side: &Sequence, picked: usize) -> Vec<usize> {
    let all = if side.len() <= SHORT_TEXT { &side.order } else { side.shown_order() };
    let count = all.len().min(SHORT_TEXT);
    let start = (side.shown_ranks()[picked] / count * count).min(all.len() - count);
    all[start..start + count].into()
}

/// The side that they go to: all of it, or the heaviest in their order.
fn heaviest(shading: &Shading) -> Vec<usize> {
    if shading.side.len() <= SHORT_TEXT {
        return shading.side.order.clone();
    }
    let mut points = shading.top(SHORT_TEXT);
    points.sort_by_key(|&point| shading.side.shown_ranks()[point]);
    points
}

/// The queries' column of chips, and the keys'. The shaded one has its weights on the outside.
fn columns(view: &View, shading: &Shading, width: f64) -> [Vec<Chip>; 2] {
    let (scene, height, margin) = (view.scene, height(view), ((width - 460.0) / 2.0).max(2.0));
    let column = |side: &Sequence, points: Vec<usize>, left: &dyn Fn(f64) -> f64| {
        let name = |point| ellipsize(side.tag(point).get(view.language), (0.3 * width).max(20.0));
        let names: Vec<String> = points.iter().copied().map(name).collect();
        let wide = names.iter().map(|name| label_width(name) + 10.0).fold(32.0, f64::max);
        let step = height / points.len() as f64;
        let chip = |(index, (point, name))| {
            let y = (index as f64 + 0.5) * step - CHIP_HEIGHT / 2.0;
            Chip { point, name, area: Rect::new(left(wide), y, wide, CHIP_HEIGHT) }
        };
        points.into_iter().zip(names).enumerate().map(chip).collect()
    };
    let (queries, keys, [left, right]) = match shading.is_column {
        true => (heaviest(shading), page(&scene.keys, scene.other), [WEIGHT_WIDTH, 0.0]),
        false => (page(&scene.queries, scene.query.index), heaviest(shading), [0.0, WEIGHT_WIDTH]),
    };
    [
        column(&scene.queries, queries, &|_| margin + left),
        column(&scene.keys, keys, &|chip| width - margin - right - chip),
    ]
}

/// A cubic Bézier curve from a query's chip to a key's, by de Casteljau's construction.
fn curve(query: Rect, key: Rect) -> Vec<Xy> {
    let ([_, y0], [_, y1], middle) = (query.centre(), key.centre(), (query.right() + key.x) / 2.0);
    let [a, b, c, d] = [[query.right(), y0], [middle, y0], [middle, y1], [key.x, y1]];
    let at = |t: f64| {
        let (ab, bc, cd) = (lerp(a, b, t), lerp(b, c, t), lerp(c, d, t));
        lerp(lerp(ab, bc, t), lerp(bc, cd, t), t)
    };
    (0..=20).map(|step| at(f64::from(step) / 20.0)).collect()
}

fn draw(view: &View, drawing: &mut Drawing) {
    if view.scene.is_long_text() {
        return text::draw(view, drawing);
    }
    let (scene, palette, shading) = (view.scene, view.palette, Shading::of(view));
    let [queries, keys] = columns(view, &shading, drawing.area.width);
    let area_of = |chips: &[Chip], point| Some(chips.iter().find(|it| it.point == point)?.area);
    let (query, other) = (area_of(&queries, scene.query.index), area_of(&keys, scene.other));
    let (shaded, plain) = if shading.is_column { (&queries, &keys) } else { (&keys, &queries) };
    for point in shading.top(SHORT_TEXT).into_iter().rev() {
        let share = shading.weights[point].unwrap_or_default().abs() / WeightScale::of(scene).cap;
        let end = area_of(shaded, point).filter(|_| share > 1e-3);
        if let Some((from, to)) = if shading.is_column { end.zip(other) } else { query.zip(end) } {
            let colour = palette.tint(palette.accent, 0.35 + 0.65 * share.min(1.0).sqrt());
            drawing.line(curve(from, to), 0.8 + 13.0 * share.min(1.0), colour);
        }
    }
    for chip in plain {
        drawing.fill_rect(chip.area, palette.grey(0.06));
        drawing.label(chip.area.centre(), &chip.name, Align::Centre, palette.text);
    }
    shaded.iter().for_each(|chip| draw_shaded(view, drawing, &shading, chip));
    if let Some(other) = other.filter(|_| scene.shows_other()) {
        drawing.stroke_rect(other, 1.5, palette.text);
    }
    if let Some(query) = query.filter(|_| !shading.is_column) {
        drawing.stroke_rect(query, 2.0, palette.accent);
    }
    let queries = queries.iter().map(|chip| (chip.area.expand(2.0), Hit::Query(chip.point)));
    let others = keys
        .iter()
        .filter(|_| scene.has_pair())
        .map(|chip| (chip.area.expand(1.0), Hit::Other(chip.point)));
    let keys = keys.iter().map(|chip| (chip.area.expand(1.0), chip.point));
    drawing
        .targets
        .extend([Target::Buttons(queries.chain(others).collect()), Target::Keys(keys.collect())]);
}

fn draw_shaded(
    view: &View,
    drawing: &mut Drawing,
    shading: &Shading,
    Chip { point, name, area }: &Chip,
) {
    let (palette, [x, y]) = (view.palette, area.centre());
    let Some(weight) = shading.weights[*point] else {
        masked::hatch(drawing, *area, palette);
        return drawing.label([x, y], name, Align::Centre, palette.muted());
    };
    if shading.side.is_hidden(*point) {
        return drawing.label([x, y], name, Align::Centre, palette.grey(0.4));
    }
    let level = WeightScale::of(view.scene).level(weight);
    drawing.fill_rect(*area, palette.ramp(level));
    drawing.label([x, y], name, Align::Centre, palette.text_on(level));
    if shading.is_column || !view.scene.query.is_empty() {
        let right =
            if shading.is_column { area.x - 6.0 } else { area.right() + WEIGHT_WIDTH - 2.0 };
        drawing.label([right, y], &number::fixed(weight, 2), Align::Right, palette.muted());
    }
}

fn notes(view: &View) -> Vec<Note> {
    if view.scene.is_long_text() {
        return text::notes(view);
    }
    let (scene, shading) = (view.scene, Shading::of(view));
    let first = match shading.is_column {
        true => shading.note(),
        false => Note::Text(panels::links_note(&scene.query.describe())),
    };
    let (shown, count) = (heaviest(&shading).len(), shading.side.len());
    let sample =
        (1..count).contains(&shown).then(|| Note::Text(panels::links_sample(shown, count)));
    let hint = match () {
        _ if scene.has_pair() => panels::links_pair_hint(),
        _ if scene.is_self_attention() => panels::links_hint(),
        _ => panels::links_cross_hint(),
    };
    [first].into_iter().chain(sample).chain([Note::Hint(hint)]).collect()
}
