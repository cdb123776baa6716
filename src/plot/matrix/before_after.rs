//! A and Y of a few points, from the original list beside the shuffled or tipped one.

use super::cells::{has_numbers, print_weight};
use super::reordering::Reordering;
use crate::attention::Row;
use crate::model::Query;
use crate::plot::drawing::{Align, Drawing, Rect, Xy};
use crate::plot::scale::WeightScale;
use crate::plot::targets::Target;
use crate::plot::typography::{TEXT_SIZE, shrink_to_fit};
use crate::plot::{View, masked};
use crate::scene::AttentionMap;
use crate::text::{Message, lesson};

const TITLE_HEIGHT: f64 = 20.0;
const LABEL_SIZE: f64 = 16.0;
/// How many columns of Y are shown.
const MAX_COMPONENTS: usize = 3;
/// The width of a column of Y, and of the gap before Y, in cells of A.
const COMPONENT_WIDTH: f64 = 0.4;
const GAP: f64 = 0.3;

/// Whether this picture replaces the heatmap. Own arrays are only reordered, never recomputed,
/// and words would not fit over its columns.
pub fn applies(view: &View) -> bool {
    let scene = view.scene;
    has_numbers(view)
        && scene.is_self_attention()
        && !scene.has_own_arrays()
        && !scene.keys.is_named()
}

/// Every query's row under one list order, with rows, scores and weights indexed by point.
fn rows_of(view: &View, listing: &AttentionMap) -> Option<Vec<Row>> {
    let (slot_of, t) = (&listing.keys.slot_of, view.scene.settings.temperature);
    let row = |&slot: &usize| {
        let row = listing.head.attend(&Query::Row(slot), t).ok()?;
        let by_point = |numbers: &[f64]| slot_of.iter().map(|&slot| numbers[slot]).collect();
        Some(Row { scores: by_point(&row.scores), weights: by_point(&row.weights), ..row })
    };
    slot_of.iter().map(row).collect()
}

/// A and Y under one list order.
struct Matrices<'a> {
    rows: &'a [Row],
    order: &'a [usize],
    /// Where the rows and the columns are.
    places: [Reordering; 2],
}

impl Matrices<'_> {
    /// Draws both, and flags the entries that differ from `before`.
    fn draw(
        &self,
        view: &View,
        drawing: &mut Drawing,
        area: Rect,
        title: &Message,
        before: &[Row],
    ) {
        let (scene, palette, n) = (view.scene, view.palette, self.rows.len());
        let components = self.rows[0].output.len().min(MAX_COMPONENTS);
        let across = n as f64 + GAP + COMPONENT_WIDTH * components as f64;
        let room = area.inset(TITLE_HEIGHT + LABEL_SIZE, 6.0, 3.0, LABEL_SIZE);
        let side = (room.width / across).min(room.height / n as f64);
        let [x, y] = room.centre();
        let (left, top) = (x - side * across / 2.0, y - side * n as f64 / 2.0);
        let (title, y_left) = (title.get(view.language), left + side * (n as f64 + GAP));
        let size = shrink_to_fit(title, TEXT_SIZE + 1.0, area.width);
        let at = [area.centre()[0], top - LABEL_SIZE - 10.0];
        drawing.sized_label(at, title, size, Align::Centre, palette.text);
        if components > 0 {
            let at = [y_left + side * COMPONENT_WIDTH * components as f64 / 2.0, top - 8.0];
            drawing.bold_label(at, "Y", TEXT_SIZE, Align::Centre, palette.muted());
        }

        let largest = before
            .iter()
            .flat_map(|row| &row.output)
            .fold(f64::MIN_POSITIVE, |largest, y| y.abs().max(largest));
        let [row_order, column_order] = &self.places;
        let cell = |i: usize, j: usize| {
            Rect::new(
                left + side * column_order.places[j],
                top + side * row_order.places[i],
                side,
                side,
            )
        };
        let flag = |drawing: &mut Drawing, Rect { x, y, .. }: Rect| {
            for (reach, colour) in
                [(0.3 * side + 1.5, palette.background), (0.3 * side, palette.text)]
            {
                drawing.polygon(vec![[x, y], [x + reach, y], [x, y + reach]], colour);
            }
        };
        let differs = |now: f64, was: f64, scale: f64| (now - was).abs() > 1e-9 * scale.max(1.0);
        let letter = |drawing: &mut Drawing, point: usize, at: Xy| {
            drawing.fill_rect(Rect::around(at, 6.0), palette.background);
            let name = scene.keys.tag(point);
            drawing.label(at, name.get(view.language), Align::Centre, palette.text);
        };
        let entry = |drawing: &mut Drawing, i: usize, j: usize| {
            let (weight, was) = (self.rows[i].weights[j], before[i].weights[j]);
            let area = cell(i, j).expand(-0.5);
            if self.rows[i].scores[j].is_finite() {
                drawing.fill_rect(area, palette.ramp(WeightScale::of(scene).level(weight)));
            } else {
                masked::hatch(drawing, area, palette);
            }
            if differs(weight, was, was.abs()) {
                flag(drawing, area);
            }
            print_weight(view, drawing, cell(i, j), weight);
        };
        for j in column_order.lifted_last() {
            letter(drawing, j, [cell(0, j).centre()[0], top - 8.0]);
        }
        for i in row_order.lifted_last() {
            let (y, outputs) = (cell(i, 0).y, &self.rows[i].output);
            letter(drawing, i, [left - 8.0, y + side / 2.0]);
            for j in column_order.lifted_last() {
                entry(drawing, i, j);
            }
            let output =
                Rect::new(y_left, y, side * COMPONENT_WIDTH * components as f64, side).expand(-0.5);
            for (c, y) in outputs.iter().take(components).enumerate() {
                let strength = 0.52 + 0.48 * (y / largest).clamp(-1.0, 1.0);
                let colour = palette.tint(palette.value, strength);
                drawing.fill_rect(output.column(c, components), colour);
            }
            if outputs.iter().zip(&before[i].output).any(|(&y, &was)| differs(y, was, largest)) {
                flag(drawing, output);
            }
        }
        let area = Rect::new(left, top, side * n as f64, side * n as f64);
        let row = row_order.lifted.map(|i| Rect { y: cell(i, 0).y, height: side, ..area });
        let column = column_order.lifted.map(|j| Rect { x: cell(0, j).x, width: side, ..area });
        if let Some(lifted) = row.or(column) {
            drawing.stroke_rect(lifted, 1.5, palette.text);
        }
        drawing.stroke_rect(cell(scene.query.index, scene.other).expand(-1.0), 2.5, palette.accent);
        let weights = self
            .order
            .iter()
            .flat_map(|&i| self.order.iter().map(move |&j| Some(self.rows[i].weights[j] as f32)))
            .collect();
        drawing.targets.push(Target::Cells {
            area,
            rows: self.order.into(),
            columns: self.order.into(),
            weights,
        });
    }
}

/// Whether the comparison is upright against tipped. A shuffle takes precedence.
fn shows_tilt(view: &View) -> bool {
    view.scene.settings.shuffle == 0 && view.motion.is_none()
}

pub fn has_flags(view: &View) -> bool {
    if !applies(view) {
        return false;
    }
    let tipped = if shows_tilt(view) { view.scene.turn_defect() } else { None };
    tipped.unwrap_or_else(|| view.scene.query.shuffle_defect()).is_rounding() != [true; 2]
}

pub fn draw(view: &View, drawing: &mut Drawing) -> Option<()> {
    let scene = view.scene;
    let upright = if shows_tilt(view) { scene.unturned() } else { None };
    let (earlier, titles) = match upright {
        Some(upright) => (upright, [lesson::upright(), lesson::tipped()]),
        None => (scene.attention.unshuffled()?, [lesson::before(), shuffle_stage(view)]),
    };
    let (original, order) = (&earlier.keys.order[..], &scene.keys.order[..]);
    let before = rows_of(view, &earlier)?;
    // The original numbers move, as in P A Pᵀ, and the recomputed ones take their place at the end.
    let recomputed = if view.motion.is_none() { rows_of(view, &scene.attention) } else { None };
    let moving = |axis: usize| match view.motion {
        None => Reordering::done(order),
        Some(it) if order == original => {
            Reordering::new(&it.from[axis].order, order, it.share(axis))
        }
        // Every shuffle sets out from the original order, which is the one beside it.
        Some(it) => Reordering::new(original, order, it.share(axis)),
    };
    let first = Matrices {
        rows: &before,
        order: original,
        places: [Reordering::done(original), Reordering::done(original)],
    };
    let second = Matrices {
        rows: recomputed.as_ref().unwrap_or(&before),
        order,
        places: [moving(0), moving(1)],
    };
    first.draw(view, drawing, drawing.area.column(0, 2), &titles[0], &before);
    second.draw(view, drawing, drawing.area.column(1, 2), &titles[1], &before);
    Some(())
}

fn shuffle_stage(view: &View) -> Message {
    match view.motion {
        _ if view.scene.settings.shuffle == 0 => lesson::not_shuffled(),
        Some(motion) if motion.share(1) == 0.0 => lesson::rows_move(),
        Some(_) => lesson::columns_move(),
        None => lesson::after(),
    }
}
