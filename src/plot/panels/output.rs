//! The values sized by weight, the output yᵢ among them, and the sum written out.

use super::Spec;
use crate::attention::Matrix;
use crate::cloud::{FEW, Point};
use crate::plot::camera::Camera;
use crate::plot::drawing::Align;
use crate::plot::notes::{Cell, Note, Table, TableRow};
use crate::plot::palette::Role;
use crate::plot::scatter::{Scatter, mean_marker};
use crate::plot::targets::Target;
use crate::plot::typography::label_width;
use crate::plot::vectors::{self, Terms};
use crate::plot::{Drawing, View, number_line};
use crate::scene::Scene;
use crate::settings::Need;
use crate::text::{Message, number, panels};

pub const SPEC: Spec = Spec {
    fitted_height: |view, _| match Picture::of(view.scene) {
        Picture::Places => None,
        Picture::NumberLine => (!view.scene.keys.lettered).then_some(number_line::HEIGHT),
        Picture::Vectors => Some(vectors::height(&Terms::of(view.scene, DRAWN_TERMS))),
    },
    ..Spec::new(panels::output_title, draw, notes, super::row_summary)
};

const WRITTEN_TERMS: usize = 3;
const DRAWN_TERMS: usize = 4;

/// How the values are drawn. Three numbers are a position only in a point cloud.
#[derive(PartialEq)]
enum Picture {
    Places,
    NumberLine,
    Vectors,
}

impl Picture {
    fn of(scene: &Scene) -> Self {
        match scene.query.row.output.len() {
            _ if scene.has(Need::Rules) => Self::Places,
            1 if scene.len() <= FEW / 2 => Self::NumberLine,
            _ => Self::Vectors,
        }
    }
}

fn draw(view: &View, drawing: &mut Drawing) {
    match Picture::of(view.scene) {
        Picture::Places => draw_places(view, drawing),
        Picture::NumberLine => number_line::draw(view, drawing),
        Picture::Vectors => vectors::draw(view, drawing, &Terms::of(view.scene, DRAWN_TERMS)),
    }
}

fn draw_places(view: &View, drawing: &mut Drawing) {
    let (scene, palette) = (view.scene, view.palette);
    let Ok(output) = Point::try_from(&scene.query.row.output[..]) else { return };
    let camera = Camera::for_values(scene, drawing.area.inset(2.0, 4.0, 12.0, 4.0));
    let scatter = Scatter { view: *view, camera };
    scatter.draw_values(drawing, &scene.query.row);
    drawing.targets.push(Target::Values(camera));

    let at = camera.project(output);
    let mut path: Vec<_> =
        scene.query.path().iter().map(|(_, y)| camera.project([y[0], y[1], y[2]])).collect();
    if let Some(&mean) = path.last() {
        path.insert(
            scene.query.path().partition_point(|(t, _)| *t < scene.settings.temperature),
            at,
        );
        drawing.dashed_line(path, 1.3, palette.muted());
        mean_marker(view, drawing, mean);
        let name = panels::mean();
        let name = name.get(view.language);
        let left = drawing.area.right() - label_width(name) - 2.0;
        mean_marker(view, drawing, [left - 10.0, drawing.area.bottom() - 8.0]);
        drawing.label([left, drawing.area.bottom() - 8.0], name, Align::Left, palette.muted());
        drawing.obstacles.push(drawing.area.inset(drawing.area.height - 16.0, 0.0, 0.0, left));
    }
    scatter.draw_output(drawing, &scene.query.row);
}

/// yᵢ = Σ Aᵢⱼ vⱼ, with its heaviest terms written out.
pub fn sum_table(scene: &Scene) -> Note {
    let is_vectors = Picture::of(scene) == Picture::Vectors;
    let terms = Terms::of(scene, if is_vectors { DRAWN_TERMS } else { WRITTEN_TERMS });
    let written = |sign: char, vector: &[f64]| match scene.attention.head.derivation {
        Some(_) => format!("{sign}\u{A0}{}", number::vector(vector)),
        None => {
            format!(
                "{sign}\u{A0}{}",
                number::abridged_beside(vector, &scene.attention.value(terms.keys[0]))
            )
        }
    };
    let term = |&key: &usize| {
        let value = Cell::from(written('×', &scene.attention.value(key))).with_role(Role::Value);
        let cells = [number::weight(scene.query.weight(key)).into(), value];
        TableRow::new(scene.keys.tag(key), cells)
    };
    let mut rows: Vec<TableRow> = terms.keys.iter().map(term).collect();
    rows.extend(
        terms
            .rest
            .clone()
            .map(|(name, sum)| TableRow::new(name, [String::new(), written('+', &sum)])),
    );
    let total = [String::new(), written('=', &scene.query.row.output)];
    rows.push(TableRow::new(Message::verbatim("yᵢ"), total).highlighted(true));

    let value = match &scene.dataset.columns.value[..] {
        [unit] => panels::value_in(unit),
        _ => Message::verbatim("value vⱼ"),
    };
    let head = vec![
        Message::verbatim("j").into(),
        panels::weight().into(),
        Cell::from(value).with_role(Role::Value),
    ];
    Note::Table(Table { head, rows, ..Table::default() })
}

fn notes(view: &View) -> Vec<Note> {
    let scene = view.scene;
    vec![
        Note::Text(if Picture::of(scene) == Picture::Vectors {
            vectors_note(scene)
        } else if scene.attention.is_signed() {
            signed_note(view)
        } else if scene.query.path().is_empty() {
            panels::scalars_note()
        } else {
            panels::output_note()
        }),
        sum_table(scene),
    ]
}

fn vectors_note(scene: &Scene) -> Message {
    let width = scene.query.row.output.len();
    let cut = (width > vectors::MAX_COMPONENTS)
        .then(|| panels::first_components(vectors::MAX_COMPONENTS));
    let note = if width == 1 { panels::scalars_note() } else { panels::vectors_note(width) };
    note.followed_by(cut)
}

/// Says whether the output has left the values' bounding box, and so certainly their convex hull.
fn signed_note(view: &View) -> Message {
    let values = || view.scene.attention.head.values().into_iter().flat_map(Matrix::iter_rows);
    let output = &view.scene.query.row.output;
    let beyond = |(c, &y): (usize, &f64)| values().all(|v| v[c] < y) || values().all(|v| v[c] > y);
    if output.iter().enumerate().any(beyond) {
        panels::output_outside()
    } else {
        panels::output_note_signed()
    }
}
