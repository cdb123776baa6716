//! A and Y of a few points, from the original list beside the shuffled or tipped one.

use super::cells::{has_numbers, print_weight};
use super::sorting::Sorting;
use crate::attention::Row;
use crate::model::Query;
use crate::plot::View;
use crate::plot::drawing::{Align, Drawing, Rect, TEXT_SIZE, Xy, text_width};
use crate::plot::scale::Scale;
use crate::plot::targets::Target;
use crate::scene::Listing;
use crate::text::{Message, lesson};

const TITLE: f64 = 20.0;
const LETTERS: f64 = 16.0;
/// Of Y, so many columns are shown, each this share of a cell wide.
const COMPONENTS: usize = 3;
const COMPONENT_WIDTH: f64 = 0.4;
const GAP: f64 = 0.3;

/// Names would take up the room of the second matrix.
pub fn suits(view: &View) -> bool {
    has_numbers(view) && view.scene.is_self_attention() && !view.scene.keys.is_named()
}

/// One list's results, by identity.
fn rows_of(view: &View, listing: &Listing) -> Option<Vec<Row>> {
    let (slot_of, t) = (&listing.keys.slot_of, view.scene.settings.temperature);
    let row = |&slot: &usize| {
        let row = listing.head.read(&Query::Row(slot), t).ok()?;
        Some(Row { weights: slot_of.iter().map(|&slot| row.weights[slot]).collect(), ..row })
    };
    slot_of.iter().map(row).collect()
}

struct Half<'a> {
    rows: &'a [Row],
    order: &'a [usize],
    /// Of the rows, and of the columns.
    places: [Sorting; 2],
}

impl Half<'_> {
    /// What differs from `before` is flagged.
    fn draw(
        &self,
        view: &View,
        drawing: &mut Drawing,
        area: Rect,
        title: &Message,
        before: &[Row],
    ) {
        let (scene, palette, n) = (view.scene, view.palette, self.rows.len());
        let components = self.rows[0].output.len().min(COMPONENTS);
        let across = n as f64 + GAP + COMPONENT_WIDTH * components as f64;
        let room = area.inset(TITLE + LETTERS, 6.0, 3.0, LETTERS);
        let side = (room.width / across).min(room.height / n as f64);
        let [x, y] = room.centre();
        let (left, top) = (x - side * across / 2.0, y - side * n as f64 / 2.0);
        let (title, y_left) = (title.get(view.language), left + side * (n as f64 + GAP));
        let size = (TEXT_SIZE + 1.0).min(area.width / text_width(title, 1.0));
        drawing.sized_label(
            [area.centre()[0], top - LETTERS - 10.0],
            title,
            size,
            Align::Centre,
            palette.text,
        );
        if components > 0 {
            drawing.bold_label(
                [y_left + side * COMPONENT_WIDTH * components as f64 / 2.0, top - 8.0],
                "Y",
                TEXT_SIZE,
                Align::Centre,
                palette.muted(),
            );
        }

        let largest = before
            .iter()
            .flat_map(|row| &row.output)
            .fold(f64::MIN_POSITIVE, |largest, y| y.abs().max(largest));
        let [down, along] = &self.places;
        let cell = |i: usize, j: usize| {
            Rect::new(left + side * along.places[j], top + side * down.places[i], side, side)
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
            drawing.block(Rect::around(at, 6.0), palette.background);
            let name = scene.keys.tag(point);
            drawing.label(at, name.get(view.language), Align::Centre, palette.text);
        };
        let entry = |drawing: &mut Drawing, i: usize, j: usize| {
            let (weight, was) = (self.rows[i].weights[j], before[i].weights[j]);
            drawing.block(cell(i, j).grown(-0.5), palette.ramp(Scale::of(scene).level(weight)));
            if differs(weight, was, was.abs()) {
                flag(drawing, cell(i, j).grown(-0.5));
            }
            print_weight(view, drawing, cell(i, j), weight);
        };
        for j in along.lifted_last() {
            letter(drawing, j, [cell(0, j).centre()[0], top - 8.0]);
        }
        for i in down.lifted_last() {
            let (y, outputs) = (cell(i, 0).y, &self.rows[i].output);
            letter(drawing, i, [left - 8.0, y + side / 2.0]);
            along.lifted_last().for_each(|j| entry(drawing, i, j));
            let output =
                Rect::new(y_left, y, side * COMPONENT_WIDTH * components as f64, side).grown(-0.5);
            for (c, y) in outputs.iter().take(components).enumerate() {
                let strength = 0.52 + 0.48 * (y / largest).clamp(-1.0, 1.0);
                let colour = palette.background.towards(palette.value, strength);
                drawing.block(output.column(c, components), colour);
            }
            if outputs.iter().zip(&before[i].output).any(|(&y, &was)| differs(y, was, largest)) {
                flag(drawing, output);
            }
        }
        let area = Rect::new(left, top, side * n as f64, side * n as f64);
        let row = down.lifted.map(|i| Rect { y: cell(i, 0).y, height: side, ..area });
        let column = along.lifted.map(|j| Rect { x: cell(0, j).x, width: side, ..area });
        row.or(column).inspect(|&it| drawing.frame(it, 1.5, palette.text));
        drawing.frame(cell(scene.query, scene.other).grown(-1.0), 2.5, palette.accent);
        let weights = self
            .order
            .iter()
            .flat_map(|&i| self.order.iter().map(move |&j| self.rows[i].weights[j] as f32))
            .collect();
        drawing.targets.0.push(Target::Cells {
            area,
            rows: self.order.into(),
            columns: self.order.into(),
            weights,
        });
    }
}

/// A shuffle is compared with the same shape, tipped or not. Without one, the tipping is on show.
fn shows_tipping(view: &View) -> bool {
    view.scene.settings.shuffle.0 == 0 && view.motion.is_none()
}

pub fn has_flags(view: &View) -> bool {
    if !suits(view) {
        return false;
    }
    let tipped = if shows_tipping(view) { view.scene.tip_defect() } else { None };
    tipped.unwrap_or_else(|| view.scene.shuffle_defect()).is_rounding() != [true; 2]
}

pub fn draw(view: &View, drawing: &mut Drawing) -> Option<()> {
    let scene = view.scene;
    let upright = if shows_tipping(view) { scene.upright() } else { None };
    let (earlier, titles) = match upright {
        Some(upright) => (upright, [lesson::upright(), lesson::tipped()]),
        None => (scene.unshuffled()?, [lesson::before(), shuffle_stage(view)]),
    };
    let (original, order) = (&earlier.keys.order[..], &scene.keys.order[..]);
    let before = rows_of(view, &earlier)?;
    // The original numbers move, as in P A Pᵀ, and the recomputed ones take their place at the end.
    let recomputed = if view.motion.is_none() { rows_of(view, scene) } else { None };
    let moving = |axis: usize| match view.motion {
        None => Sorting::done(order),
        Some(it) if order == original => Sorting::new(&it.from[axis].order, order, it.share(axis)),
        // Every shuffle sets out from the original order, which is the one beside it.
        Some(it) => Sorting::new(original, order, it.share(axis)),
    };
    let first = Half { rows: &before, order: original, places: [original; 2].map(Sorting::done) };
    let second =
        Half { rows: recomputed.as_ref().unwrap_or(&before), order, places: [0, 1].map(moving) };
    first.draw(view, drawing, drawing.area.column(0, 2), &titles[0], &before);
    second.draw(view, drawing, drawing.area.column(1, 2), &titles[1], &before);
    Some(())
}

fn shuffle_stage(view: &View) -> Message {
    match view.motion {
        _ if view.scene.settings.shuffle.0 == 0 => lesson::not_shuffled(),
        Some(motion) if motion.share(1) == 0.0 => lesson::rows_move(),
        Some(_) => lesson::columns_move(),
        None => lesson::after(),
    }
}
