//! What does it read? The values sized by weight, yᵢ among them, and the sum written out.

use super::Spec;
use crate::attention::Matrix;
use crate::cloud::{FEW, Point};
use crate::plot::camera::Camera;
use crate::plot::drawing::{Align, TEXT_SIZE, text_width};
use crate::plot::notes::{Note, TableRow};
use crate::plot::scatter::{Scatter, mean_marker, output_marker};
use crate::plot::targets::Target;
use crate::plot::{Drawing, View, number_line};
use crate::text::{Message, number, panels};

pub const SPEC: Spec = Spec {
    orbits: true,
    ..Spec::new([panels::output_name, panels::output_title], draw, notes, super::query_summary)
};

const TERMS: usize = 3;

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette) = (view.scene, view.palette);
    let Ok(output) = Point::try_from(&scene.row.output[..]) else {
        return number_line::draw(view, drawing);
    };
    let camera = Camera::for_values(scene, drawing.area.grown(-4.0));
    Scatter { view: *view, camera }.values(drawing, &scene.row.weights);
    drawing.targets.0.push(Target::Values(camera));

    let at = camera.place(output);
    let mut path: Vec<_> =
        scene.path().iter().map(|(_, y)| camera.place([y[0], y[1], y[2]])).collect();
    if let Some(&mean) = path.last() {
        path.insert(scene.path().partition_point(|(t, _)| *t < scene.settings.temperature), at);
        drawing.dashes(path, 1.5, palette.accent);
        mean_marker(view, drawing, mean);
        let name = panels::mean();
        let name = name.get(view.language);
        let left = drawing.area.right() - text_width(name, TEXT_SIZE) - 2.0;
        mean_marker(view, drawing, [left - 10.0, drawing.area.bottom() - 8.0]);
        drawing.label([left, drawing.area.bottom() - 8.0], name, Align::Left, palette.muted());
    }
    let visible = drawing.area.grown(-10.0);
    let name = if visible.contains(at) { Message::verbatim("yᵢ") } else { panels::off_chart() };
    output_marker(view, drawing, visible.clamp(at), name.get(view.language));
}

fn notes(view: &View) -> Vec<Note> {
    let scene = view.scene;
    let top = scene.most_consulted(if scene.len() <= FEW / 2 { FEW } else { TERMS });
    let mut rest = scene.row.output.clone();
    let mut rows = Vec::new();
    for &point in top {
        let (weight, value) = (scene.weight(point), scene.value_of(point));
        rest.iter_mut().zip(value).for_each(|(sum, v)| *sum -= weight * v);
        let cells = [number::weight(weight), format!("× {}", number::vector(value))];
        rows.push(TableRow::new(Message::verbatim(&scene.keys.tag(point)), cells));
    }
    if top.len() < scene.len() {
        let term = format!("+ {}", number::vector(&rest));
        rows.push(TableRow::new(panels::more(scene.len() - top.len()), [String::new(), term]));
    }
    let total = [String::new(), format!("= {}", number::vector(&scene.row.output))];
    rows.push(TableRow::new(Message::verbatim("yᵢ"), total).lit(true));
    let weight = if scene.is_signed() { panels::signed_weight() } else { panels::weight() };
    let head = vec![Message::verbatim("j"), weight, Message::verbatim("value vⱼ")];
    let text = if scene.is_signed() { signed_note(view) } else { panels::output_note() };
    vec![Note::Text(text), Note::table(head, rows)]
}

/// Outside the values' bounding box is certainly outside their hull.
fn signed_note(view: &View) -> Message {
    let (values, output) =
        (|| view.scene.head.v.iter().flat_map(Matrix::iter_rows), &view.scene.row.output);
    let beyond = |(c, &y): (usize, &f64)| values().all(|v| v[c] < y) || values().all(|v| v[c] > y);
    if output.iter().enumerate().any(beyond) {
        panels::output_outside()
    } else {
        panels::output_note_signed()
    }
}
