//! The query, joined to the keys' names by lines as thick as its weights.

use super::Spec;
use crate::plot::drawing::{Align, Xy, lerp};
use crate::plot::notes::Note;
use crate::plot::scale::WeightScale;
use crate::plot::targets::Target;
use crate::plot::typography::{ellipsize, label_width};
use crate::plot::{Drawing, Hit, Rect, View, masked};
use crate::scene::{Scene, Sequence};
use crate::sorting::argsort;
use crate::text::{number, panels};

pub const SPEC: Spec = Spec {
    fitted_height: |view, width| Some(Layout::new(view, width).height),
    ..Spec::new(panels::links_title, draw, notes, super::row_summary)
};

/// Up to this many names stand in two columns. More run on like a paragraph.
const MAX_IN_COLUMNS: usize = 16;
const MAX_IN_PARAGRAPH: usize = 256;
const MAX_LINES: usize = 16;
const CHIP_HEIGHT: f64 = 22.0;
const WEIGHT_WIDTH: f64 = 36.0;

/// A name in a box.
struct Chip {
    point: usize,
    name: String,
    area: Rect,
}

struct Layout {
    /// Empty in a paragraph of self-attention, where the keys' chips stand for the queries too.
    queries: Vec<Chip>,
    keys: Vec<Chip>,
    in_columns: bool,
    height: f64,
}

/// The queries and the keys to show, in order: all of them or, if there are many, the queries near
/// the current one and its heaviest keys.
fn shown_points(scene: &Scene) -> [Vec<usize>; 2] {
    let (queries, keys) = (scene.queries.shown_order(), &scene.keys);
    if queries.len().max(keys.len()) <= MAX_IN_PARAGRAPH {
        return [queries.into(), keys.shown_order().into()];
    }
    let count = queries.len().min(MAX_IN_COLUMNS);
    // A page at a time, so that a name does not move from under the pointer.
    let start =
        (scene.queries.shown_ranks()[scene.query.index] / count * count).min(queries.len() - count);
    let heaviest = scene.query.find_top_keys(MAX_IN_COLUMNS);
    let order = argsort(heaviest.iter().map(|&key| keys.shown_ranks()[key]));
    [queries[start..start + count].into(), order.iter().map(|&i| heaviest[i]).collect()]
}

impl Layout {
    fn new(view: &View, width: f64) -> Self {
        let scene = view.scene;
        let [queries, keys] = shown_points(scene);
        let chips = |side: &Sequence, points: Vec<usize>| -> Vec<Chip> {
            let chip = |point| {
                let name = ellipsize(side.tag(point).get(view.language), (0.3 * width).max(20.0));
                let area = Rect::new(0.0, 0.0, label_width(&name) + 10.0, CHIP_HEIGHT);
                Chip { point, name, area }
            };
            points.into_iter().map(chip).collect()
        };
        let (mut queries, mut keys) = (chips(&scene.queries, queries), chips(&scene.keys, keys));
        let rows = queries.len().max(keys.len());
        let in_columns = rows <= MAX_IN_COLUMNS;
        let height = if in_columns {
            let height = rows as f64 * (290.0 / rows as f64).clamp(CHIP_HEIGHT + 3.0, 42.0).floor();
            let margin = ((width - 460.0) / 2.0).max(2.0);
            stack(&mut queries, height, |_| margin);
            stack(&mut keys, height, |chip| width - margin - WEIGHT_WIDTH - chip);
            height
        } else if scene.attention.is_self_attention() {
            queries.clear();
            flow(&mut keys, width, 4.0)
        } else {
            let top = flow(&mut queries, width, 4.0) + 36.0;
            flow(&mut keys, width, top)
        };
        Self { queries, keys, in_columns, height }
    }

    fn curve(&self, from: Rect, to: Rect) -> Vec<Xy> {
        let ([x0, y0], [x1, y1]) = (from.centre(), to.centre());
        let controls = if self.in_columns {
            let middle = (from.right() + to.x) / 2.0;
            [[from.right(), y0], [middle, y0], [middle, y1], [to.x, y1]]
        } else {
            // Edge to edge, and by the gap above where both are on one line.
            let side = |towards: f64, y: f64| if towards > y { 1.0 } else { -1.0 };
            let (out, back) = (side(y1, y0), side(y0, y1));
            let reach = CHIP_HEIGHT / 2.0 + ((y1 - y0).abs() / 3.0).max(8.0);
            let (edge0, edge1) = (y0 + out * CHIP_HEIGHT / 2.0, y1 + back * CHIP_HEIGHT / 2.0);
            [[x0, edge0], [x0, y0 + out * reach], [x1, y1 + back * reach], [x1, edge1]]
        };
        // A cubic Bézier curve, by de Casteljau's construction.
        let at = |t: f64| {
            let [a, b, c, d] = controls;
            let (ab, bc, cd) = (lerp(a, b, t), lerp(b, c, t), lerp(c, d, t));
            lerp(lerp(ab, bc, t), lerp(bc, cd, t), t)
        };
        (0..=20).map(|step| at(f64::from(step) / 20.0)).collect()
    }
}

/// Lays chips out in a column that fills `height`. `left` gives its x from its width.
fn stack(chips: &mut [Chip], height: f64, left: impl Fn(f64) -> f64) {
    let width = chips.iter().map(|chip| chip.area.width).fold(32.0, f64::max);
    let step = height / chips.len() as f64;
    for (i, chip) in chips.iter_mut().enumerate() {
        let y = (i as f64 + 0.5) * step - CHIP_HEIGHT / 2.0;
        chip.area = Rect::new(left(width), y, width, CHIP_HEIGHT);
    }
}

/// Lays chips out like the words of a paragraph, and returns its bottom.
fn flow(chips: &mut [Chip], width: f64, top: f64) -> f64 {
    let (mut x, mut y) = (2.0, top + 6.0);
    for Chip { area, .. } in chips {
        if x + area.width > width - 2.0 && x > 2.0 {
            (x, y) = (2.0, y + CHIP_HEIGHT + 7.0);
        }
        (area.x, area.y) = (x, y);
        x += area.width + 2.0;
    }
    y + CHIP_HEIGHT + 4.0
}

/// The heaviest keys, without any that ties with one left out: a line would single it out.
fn linked_keys(scene: &Scene) -> Vec<usize> {
    let mut keys = scene.query.find_top_keys(MAX_LINES + 1);
    let size = |key: usize| scene.query.weight(key).abs();
    if let Some(left_out) = keys.get(MAX_LINES).copied() {
        keys.retain(|&key| size(key) > size(left_out));
    }
    keys
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, scale) = (view.scene, view.palette, WeightScale::of(view.scene));
    let layout = Layout::new(view, drawing.area.width);
    let level = |chip: &Chip| scale.level(scene.query.weight(chip.point));
    let is_masked = |chip: &Chip| scene.query.shown_row().weight(chip.point).is_none();
    for chip in &layout.queries {
        drawing.fill_rect(chip.area, palette.grey(0.06));
    }
    for chip in &layout.keys {
        if is_masked(chip) {
            masked::hatch(drawing, chip.area, palette);
        } else {
            drawing.fill_rect(chip.area, palette.ramp(level(chip)));
        }
    }
    let query_chips = if layout.queries.is_empty() { &layout.keys } else { &layout.queries };
    if let Some(query) = query_chips.iter().find(|chip| Some(chip.point) == scene.query.point()) {
        for &key in linked_keys(scene).iter().rev() {
            let is_other = |chip: &&Chip| chip.point == key && chip.area != query.area;
            let share = (scene.query.weight(key).abs() / scale.cap).min(1.0);
            let least = if layout.in_columns { 1e-3 } else { 0.02 };
            if let Some(chip) = layout.keys.iter().find(is_other).filter(|_| share > least) {
                let colour = palette.background.lerp(palette.accent, 0.35 + 0.65 * share.sqrt());
                let width = 0.8 + share * if layout.in_columns { 13.0 } else { 9.0 };
                drawing.line(layout.curve(query.area, chip.area), width, colour);
            }
        }
        drawing.stroke_rect(query.area, 2.0, palette.accent);
    }
    for chip in &layout.queries {
        drawing.label(chip.area.centre(), &chip.name, Align::Centre, palette.text);
    }
    for chip in &layout.keys {
        let [x, y] = chip.area.centre();
        let ink = if is_masked(chip) { palette.muted() } else { palette.text_on(level(chip)) };
        drawing.label([x, y], &chip.name, Align::Centre, ink);
        if layout.in_columns && !is_masked(chip) && !scene.query.is_empty() {
            let weight = number::fixed(scene.query.weight(chip.point), 2);
            drawing.label(
                [chip.area.right() + WEIGHT_WIDTH - 2.0, y],
                &weight,
                Align::Right,
                palette.muted(),
            );
        }
    }
    let queries = layout.queries.iter().map(|chip| (chip.area.expand(2.0), Hit::Query(chip.point)));
    let keys = layout.keys.iter().map(|chip| (chip.area.expand(1.0), chip.point));
    drawing.targets.0.extend([Target::Buttons(queries.collect()), Target::Names(keys.collect())]);
}

fn notes(view: &View) -> Vec<Note> {
    let scene = view.scene;
    let shown = shown_points(scene)[1].len();
    let mut notes = vec![Note::Text(panels::links_note(&scene.query.describe()))];
    notes.extend(
        (shown < scene.len()).then(|| Note::Text(panels::links_sample(shown, scene.len()))),
    );
    let hint = if scene.attention.is_self_attention() {
        panels::links_hint
    } else {
        panels::links_cross_hint
    };
    notes.push(Note::Hint(hint()));
    notes
}
