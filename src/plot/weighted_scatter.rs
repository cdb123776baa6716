//! One query's attention on a shape: the keys with their weights, and the values with the output.

use std::borrow::Cow;

use super::drawing::{Drawing, Xy, distance, step_towards};
use super::masked;
use super::palette::Role;
use super::scale::WeightScale;
use super::scatter::{Scatter, output_marker};
use super::shading::Shading;
use crate::attention::Row;
use crate::cloud::{FEW, Point};
use crate::scene::{Scene, top_k};
use crate::text::{Message, panels};

const MAX_SPOKES: usize = 10;

pub fn masks_are_crosses(scene: &Scene) -> bool {
    scene.len() <= 512
}

impl Scatter<'_> {
    /// Draws the keys, with lines from the query if it has a position. `weights` are in list order.
    pub fn draw_keys(&self, drawing: &mut Drawing, weights: &[f64], query: Option<Xy>) {
        let keys = &self.view.scene.keys;
        let weights: Cow<[f64]> = match self.view.scene.settings.shuffle {
            0 => weights.into(),
            _ => keys.slot_of.iter().map(|&slot| weights[slot]).collect(),
        };
        self.outline(drawing);
        self.draw_weighted(drawing, &keys.points, &weights, query);
    }

    /// Draws the keys under the query's own row, or under a column if that is chosen and
    /// allowed. Masked ones are crosses, or pale if they are many.
    pub fn draw_shading(&self, drawing: &mut Drawing, allows_column: bool) {
        let (scene, palette, query) = (self.view.scene, self.view.palette, self.query_position());
        if scene.query.masked_count() == 0 && scene.keys.hidden.is_empty() && !scene.shows_other() {
            return self.draw_keys(drawing, &scene.query.row.weights, query);
        }
        let shading =
            if allows_column { Shading::of_keys(&self.view) } else { Shading::row(scene) };
        let (mut masked, mut points, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        for (key, &point) in scene.keys.points.iter().enumerate() {
            match shading.weights[key] {
                _ if scene.keys.is_hidden(key) => {}
                Some(weight) => {
                    points.push(point);
                    weights.push(weight);
                }
                None => masked.push(point),
            }
        }
        self.outline(drawing);
        if masks_are_crosses(scene) {
            for point in masked {
                drawing.cross(
                    self.camera.project(point),
                    0.8 * self.radius(0.0),
                    1.2,
                    palette.grey(0.5),
                );
            }
        } else {
            self.plain_dots(drawing, &masked, 0.7, masked::grey(palette));
        }
        self.draw_weighted(drawing, &points, &weights, query.filter(|_| !shading.is_column));
        if scene.shows_other() {
            let at = self.camera.project(scene.keys.points[scene.other]);
            drawing.ring(at, self.ring_radius(), 2.0, palette.text);
        }
    }

    fn draw_weighted(
        &self,
        drawing: &mut Drawing,
        points: &[Point],
        weights: &[f64],
        query: Option<Xy>,
    ) {
        if let Some(hub) = query {
            self.spokes(drawing, hub, (points, weights), Role::Query);
        }
        self.dots(drawing, points, weights, Role::Key);
        if let Some(at) = query {
            self.query_ring(drawing, at);
        }
    }

    /// Draws the values, with lines from the output. `draw_output` goes on top.
    pub fn draw_values(&self, drawing: &mut Drawing, row: &Row) {
        let places = self.view.scene.attention.value_positions();
        self.value_outline(drawing);
        // A pooling layer has no scores, and gets no lines.
        if let Some(hub) = self.output_position(row).filter(|_| !row.scores.is_empty()) {
            self.spokes(drawing, self.inside(hub), (places, &row.weights), Role::Value);
        }
        self.dots(drawing, places, &row.weights, Role::Value);
    }

    /// Draws the output and the points' names.
    pub fn draw_output(&self, drawing: &mut Drawing, row: &Row) {
        let scene = self.view.scene;
        if let Some(at) = self.output_position(row) {
            let name = if self.camera.area.contains(at) {
                Message::verbatim("yᵢ")
            } else {
                panels::off_chart()
            };
            let name = name.get(self.view.language);
            output_marker(&self.view, drawing, &self.camera, self.inside(at), name);
        }
        self.draw_names(drawing, scene.attention.value_positions(), &scene.keys.order);
    }

    /// Where the query is drawn. In cross-attention, it may have no position.
    pub fn query_position(&self) -> Option<Xy> {
        let scene = self.view.scene;
        let place =
            scene.settings.probe.or(scene.queries.points.get(scene.query.index).copied())?;
        Some(self.inside(self.camera.project(place)))
    }

    /// The nearest position at which a marker is wholly in the picture.
    pub fn inside(&self, at: Xy) -> Xy {
        self.camera.area.expand(-8.0).clamp(at)
    }

    fn output_position(&self, row: &Row) -> Option<Xy> {
        Point::try_from(&row.output[..]).ok().map(|it| self.camera.project(it))
    }

    /// Draws lines from `hub` to the heaviest points, as thick as their weights. In a large cloud, only
    /// weights clearly above 1/n get one.
    fn spokes(
        &self,
        drawing: &mut Drawing,
        hub: Xy,
        (points, weights): (&[Point], &[f64]),
        role: Role,
    ) {
        let (palette, scale) = (self.view.palette, WeightScale::of(self.view.scene));
        let min_weight = if points.len() <= FEW { 0.01 } else { 1.5 * scale.uniform };
        for index in top_k(weights.iter().copied(), MAX_SPOKES, min_weight).into_iter().rev() {
            let (share, end) =
                (scale.level(weights[index]).powi(2), self.camera.project(points[index]));
            let colour = palette.tint(palette.of(role), 0.35 + 0.3 * share);
            let width = if points.len() <= FEW {
                0.8 + 16.0 * share.min(0.5)
            } else {
                0.7 + 0.8 * self.radius(0.0) * share
            };
            // A line starts at the rim of the ring or the diamond.
            let gap = if role == Role::Query { self.ring_radius() } else { 6.0 };
            if distance(hub, end) > gap {
                drawing.line(vec![step_towards(hub, end, gap), end], width, colour);
            }
            if points.len() <= FEW {
                drawing.avoid_line(hub, end);
            }
        }
    }
}
