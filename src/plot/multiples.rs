//! Small multiples: the same values under several rows of weights, side by side.

use super::View;
use super::camera::Camera;
use super::drawing::{Align, Drawing};
use super::scatter::Scatter;
use super::typography::{TEXT_SIZE, shrink_to_fit};
use crate::attention::Row;
use crate::cloud::Point;
use crate::text::Message;

pub struct Subplot<'a> {
    pub title: Message,
    pub row: &'a Row,
    /// Where the query is, among the values.
    pub query: Point,
}

/// Returns each subplot's camera.
pub fn draw(view: &View, drawing: &mut Drawing, subplots: &[Subplot]) -> Vec<Camera> {
    let (scene, whole) = (view.scene, drawing.area);

    let mut cameras = Vec::new();
    for (index, subplot) in subplots.iter().enumerate() {
        let area = whole.column(index, subplots.len()).inset(20.0, 0.0, 2.0, 0.0);
        let title = subplot.title.get(view.language);
        let size = shrink_to_fit(title, TEXT_SIZE + 1.0, area.width - 6.0).max(8.0);
        let at = [area.centre()[0], 11.0];
        drawing.sized_label(at, title, size, Align::Centre, view.palette.text);

        let camera = Camera::for_values(scene, area);
        let scatter = Scatter { view: *view, camera };
        scatter.draw_values(drawing, subplot.row);
        scatter.query_ring(drawing, area.clamp(camera.project(subplot.query)));
        scatter.draw_output(drawing, subplot.row);
        cameras.push(camera);
    }
    cameras
}
