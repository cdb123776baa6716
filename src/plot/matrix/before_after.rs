//! A and Y of a few points, from the original list beside the shuffled one.

use super::cells::{has_numbers, print_weight};
use crate::attention::Row;
use crate::model::Query;
use crate::plot::View;
use crate::plot::drawing::{Align, Drawing, Rect, TEXT_SIZE, text_width};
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

/// One list's results, by identity, and where each point's row and column now are.
struct Half {
    rows: Vec<Row>,
    order: Vec<usize>,
    at: [Vec<f64>; 2],
}

impl Half {
    fn new(view: &View, listing: &Listing) -> Option<Self> {
        let (slot_of, t) = (&listing.keys.slot_of, view.scene.settings.temperature);
        let row = |&slot: &usize| {
            let row = listing.head.read(&Query::Row(slot), t).ok()?;
            Some(Row { weights: slot_of.iter().map(|&slot| row.weights[slot]).collect(), ..row })
        };
        let at: Vec<f64> = slot_of.iter().map(|&slot| slot as f64).collect();
        Some(Self {
            rows: slot_of.iter().map(row).collect::<Option<_>>()?,
            order: listing.keys.order.clone(),
            at: [at.clone(), at],
        })
    }

    /// Every shuffle sets out from the original order, which is the one beside it. The original
    /// numbers move, as in P A Pᵀ, and the recomputed ones take their place at the end.
    fn glide(&mut self, view: &View, before: &Self) {
        let Some(motion) = view.motion else { return };
        self.rows = before.rows.clone();
        for (axis, places) in self.at.iter_mut().enumerate() {
            for (point, at) in places.iter_mut().enumerate() {
                let from = if view.scene.settings.shuffle.0 == 0 {
                    motion.from[axis].slot_of[point]
                } else {
                    point
                } as f64;
                *at = from + (*at - from) * motion.share(axis);
            }
        }
    }

    /// What differs from `before` is crossed out.
    fn draw(&self, view: &View, drawing: &mut Drawing, area: Rect, title: Message, before: &Self) {
        let (scene, palette, n) = (view.scene, view.palette, self.rows.len());
        let components = self.rows[0].output.len().min(COMPONENTS);
        let across = n as f64 + GAP + COMPONENT_WIDTH * components as f64;
        let room = area.inset(TITLE + LETTERS, 6.0, 3.0, LETTERS);
        let side = (room.width / across).min(room.height / n as f64);
        let (left, top) = (room.centre()[0] - side * across / 2.0, room.y);
        let (title, y_left) = (title.get(view.language), left + side * (n as f64 + GAP));
        let size = (TEXT_SIZE + 1.0).min(area.width / text_width(title, 1.0));
        drawing.sized_label(
            [area.centre()[0], area.y + 10.0],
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
            .rows
            .iter()
            .flat_map(|row| &row.output)
            .fold(f64::MIN_POSITIVE, |largest, y| y.abs().max(largest));
        let cell = |i: usize, j: usize| {
            Rect::new(left + side * self.at[1][j], top + side * self.at[0][i], side, side)
        };
        let cross = |drawing: &mut Drawing, area: Rect| {
            drawing.cross(area.centre(), 0.27 * side, 4.5, palette.background);
            drawing.cross(area.centre(), 0.25 * side, 2.0, palette.text);
        };
        for (i, (row, old)) in self.rows.iter().zip(&before.rows).enumerate() {
            let (name, [x, y]) = (scene.keys.tag(i), cell(i, i).centre());
            for at in [[left - 8.0, y], [x, top - 8.0]] {
                drawing.label(at, name.get(view.language), Align::Centre, palette.text);
            }
            for (j, (&weight, was)) in row.weights.iter().zip(&old.weights).enumerate() {
                drawing.block(cell(i, j).grown(-0.5), palette.ramp(Scale::of(scene).level(weight)));
                if view.motion.is_none() && (weight - was).abs() > 1e-9 * was.abs().max(1.0) {
                    cross(drawing, cell(i, j));
                } else {
                    print_weight(view, drawing, cell(i, j), weight);
                }
            }
            let output =
                Rect::new(y_left, y - side / 2.0, side * COMPONENT_WIDTH * components as f64, side)
                    .grown(-0.5);
            for (c, y) in row.output.iter().take(components).enumerate() {
                drawing.block(
                    output.column(c, components),
                    palette
                        .background
                        .towards(palette.value, 0.52 + 0.48 * (y / largest).clamp(-1.0, 1.0)),
                );
            }
            if view.motion.is_none()
                && row
                    .output
                    .iter()
                    .zip(&old.output)
                    .any(|(y, was)| (y - was).abs() > 1e-9 * largest.max(1.0))
            {
                cross(drawing, output);
            }
        }
        drawing.frame(cell(scene.query, scene.other).grown(-1.0), 2.5, palette.accent);
        let weights = self
            .order
            .iter()
            .flat_map(|&i| self.order.iter().map(move |&j| self.rows[i].weights[j] as f32))
            .collect();
        let area = Rect::new(left, top, side * n as f64, side * n as f64);
        drawing.targets.0.push(Target::Cells {
            area,
            rows: self.order.clone(),
            columns: self.order.clone(),
            weights,
        });
    }
}

pub fn draw(view: &View, drawing: &mut Drawing) -> Option<()> {
    let (before, mut after) =
        (Half::new(view, &view.scene.unshuffled()?)?, Half::new(view, view.scene)?);
    after.glide(view, &before);
    let title = match view.motion {
        _ if view.scene.settings.shuffle.0 == 0 => lesson::not_shuffled(),
        Some(motion) if motion.share(1) == 0.0 => lesson::rows_move(),
        Some(_) => lesson::columns_move(),
        None => lesson::after(),
    };
    before.draw(view, drawing, drawing.area.column(0, 2), lesson::before(), &before);
    after.draw(view, drawing, drawing.area.column(1, 2), title, &before);
    Some(())
}
