//! Several readings of the same values, side by side.

use super::View;
use super::camera::Camera;
use super::drawing::{Align, Drawing, TEXT_SIZE, text_width};
use super::scatter::Scatter;
use crate::attention::Row;
use crate::cloud::Point;
use crate::text::Message;

pub struct Reading<'a> {
    pub title: Message,
    pub row: &'a Row,
    /// Where the query is, among the values.
    pub asker: Point,
}

/// Returns each one's camera.
pub fn draw(view: &View, drawing: &mut Drawing, readings: &[Reading]) -> Vec<Camera> {
    let (scene, whole) = (view.scene, drawing.area);

    let draw_one = |(index, reading): (usize, &Reading)| {
        let area = whole.column(index, readings.len()).inset(20.0, 0.0, 2.0, 0.0);
        let title = reading.title.get(view.language);
        let size = (TEXT_SIZE + 1.0).min((area.width - 6.0) / text_width(title, 1.0)).max(8.0);
        drawing.sized_label(
            [area.centre()[0], 11.0],
            title,
            size,
            Align::Centre,
            view.palette.text,
        );

        let camera = Camera::for_values(scene, area);
        let scatter = Scatter { view: *view, camera };
        scatter.values(drawing, reading.row);
        scatter.query_ring(drawing, area.clamp(camera.place(reading.asker)));
        scatter.finish_reading(drawing, reading.row);
        camera
    };
    readings.iter().enumerate().map(draw_one).collect()
}
