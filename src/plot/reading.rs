//! One query's reading of a shape, in its two halves: whom it consults, and what it gets.

use std::borrow::Cow;

use super::drawing::{Drawing, Xy};
use super::palette::Role;
use super::scale::Scale;
use super::scatter::{Scatter, output_marker};
use crate::attention::Row;
use crate::cloud::{FEW, Point};
use crate::scene::heaviest;
use crate::text::{Message, panels};

const LINKS: usize = 10;

impl Scatter<'_> {
    /// The keys, and lines to them from the query if it has a place. `weights` are in list order.
    pub fn consulted(&self, drawing: &mut Drawing, weights: &[f64], query: Option<Xy>) {
        let keys = &self.view.scene.keys;
        let weights: Cow<[f64]> = match self.view.scene.settings.shuffle.0 {
            0 => weights.into(),
            _ => keys.slot_of.iter().map(|&slot| weights[slot]).collect(),
        };
        self.outline(drawing);
        query.inspect(|&hub| self.spokes(drawing, hub, (&keys.points, &weights), Role::Query));
        self.dots(drawing, &keys.points, &weights, Role::Key);
        query.inspect(|&at| self.query_ring(drawing, at));
    }

    /// The values, each pulling the output its way. `finish_reading` goes on top.
    pub fn values(&self, drawing: &mut Drawing, row: &Row) {
        let places = self.view.scene.value_places();
        self.value_outline(drawing);
        // A pool has no scores, and favours nobody.
        if let Some(hub) = self.output_place(row).filter(|_| !row.scores.is_empty()) {
            self.spokes(drawing, self.inside(hub), (places, &row.weights), Role::Value);
        }
        self.dots(drawing, places, &row.weights, Role::Value);
    }

    /// The output and the letters.
    pub fn finish_reading(&self, drawing: &mut Drawing, row: &Row) {
        let scene = self.view.scene;
        if let Some(at) = self.output_place(row) {
            let name = if self.camera.area.contains(at) {
                Message::verbatim("yᵢ")
            } else {
                panels::off_chart()
            };
            output_marker(
                &self.view,
                drawing,
                &self.camera,
                self.inside(at),
                name.get(self.view.language),
            );
        }
        self.letters(drawing, scene.value_places(), &scene.keys.order);
    }

    /// In cross-attention, the queries may have no places.
    pub fn query_place(&self) -> Option<Xy> {
        let scene = self.view.scene;
        let place = scene.settings.probe.0.or(scene.queries.points.get(scene.query).copied())?;
        Some(self.inside(self.camera.place(place)))
    }

    pub fn inside(&self, at: Xy) -> Xy {
        self.camera.area.grown(-8.0).clamp(at)
    }

    fn output_place(&self, row: &Row) -> Option<Xy> {
        Point::try_from(&row.output[..]).ok().map(|it| self.camera.place(it))
    }

    /// As heavy as the weights. In a crowd, only those clearly above an even share earn a line.
    fn spokes(
        &self,
        drawing: &mut Drawing,
        hub: Xy,
        (points, weights): (&[Point], &[f64]),
        role: Role,
    ) {
        let (palette, scale) = (self.view.palette, Scale::of(self.view.scene));
        let least = if points.len() <= FEW { 0.01 } else { 1.5 * scale.even };
        for index in heaviest(weights, LINKS, least).into_iter().rev() {
            let (share, end) =
                (scale.level(weights[index]).powi(2), self.camera.place(points[index]));
            let colour = palette.background.towards(palette.of(role), 0.35 + 0.3 * share);
            let width = if points.len() <= FEW {
                0.8 + 16.0 * share.min(0.5)
            } else {
                0.7 + 0.8 * self.radius(0.0) * share
            };
            // They set out from the rim of the ring or the diamond.
            let gap = if role == Role::Query { self.ring_radius() } else { 6.0 };
            let length = (end[0] - hub[0]).hypot(end[1] - hub[1]);
            if length > gap {
                drawing.line(
                    vec![[0, 1].map(|k| hub[k] + (end[k] - hub[k]) * gap / length), end],
                    width,
                    colour,
                );
            }
            if points.len() <= FEW {
                drawing.take_line(hub, end);
            }
        }
    }
}
