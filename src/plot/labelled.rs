//! A cloud as a model labels it, and what the panels about models share.

use super::View;
use super::camera::Camera;
use super::drawing::{Align, Drawing, Rect, name_width};
use super::notes::Note;
use super::palette::{Colour, Palette};
use super::scatter::Scatter;
use crate::cloud::room::piece_name;
use crate::model::network::Model;
use crate::model::rooms::Piece;
use crate::scene::Scene;
use crate::scene::learning::Labelling;
use crate::text::{Message, learning, number, panels};

pub const LEGEND_HEIGHT: f64 = 22.0;

pub struct Contender {
    /// What a point reads in it.
    pub name: Message,
    /// The paper that it follows.
    pub after: Message,
    pub tag: Message,
}

pub fn contender(model: Model) -> Contender {
    let paper = Message::verbatim;
    let (name, after, tag) = match model {
        Model::Alone => (learning::alone(), learning::no_summary(), learning::alone_tag()),
        Model::Mean => (learning::mean(), paper("Deep Sets"), learning::mean_tag()),
        Model::Max => (learning::max(), paper("PointNet"), learning::max_tag()),
        Model::Attention => (learning::attention(), paper("attention"), learning::attention_tag()),
        Model::Induced => (learning::induced(), paper("Set Transformer"), learning::induced_tag()),
    };
    Contender { name, after, tag }
}

pub fn colour_of(model: Model, palette: &Palette) -> Colour {
    match model {
        Model::Alone => palette.grey(0.6),
        Model::Mean => palette.weight,
        Model::Max => palette.text,
        Model::Attention => palette.accent,
        Model::Induced => palette.negative,
    }
}

pub fn draw<'a>(
    view: &View<'a>,
    drawing: &mut Drawing,
    area: Rect,
    labelling: &Labelling,
) -> Scatter<'a> {
    let scatter = Scatter { view: *view, camera: Camera::for_keys(view.scene, area) };
    scatter.outline(drawing);
    scatter.answers(drawing, labelling);
    scatter
}

/// Along the drawing's bottom edge.
pub fn legend(view: &View, drawing: &mut Drawing, has_truth: bool) {
    let names = Piece::ALL.map(piece_name).into_iter().chain(has_truth.then(learning::mistake));
    let names: Vec<String> = names.map(|it| it.get(view.language).into()).collect();
    let spare = drawing.area.width - names.iter().map(|it| name_width(it)).sum::<f64>();
    // Between two names, with the second one's mark.
    let gap = (spare / names.len() as f64).min(28.0);
    let mut x = (spare - gap * (names.len() - 1) as f64) / 2.0 - 2.0;
    let y = drawing.area.bottom() - 9.0;
    for (index, name) in names.iter().enumerate() {
        match view.palette.pieces().get(index) {
            Some(&colour) => drawing.disc([x, y], 4.5, colour),
            None => drawing.cross([x, y], 4.0, 2.0, view.palette.text),
        }
        drawing.label([x + 9.0, y], name, Align::Left, view.palette.muted());
        x += name_width(name) + gap;
    }
}

pub fn progress(scene: &Scene) -> Message {
    match scene.steps() {
        0 => learning::untrained(),
        steps => learning::steps_taken(steps as usize),
    }
}

pub fn summary(scene: &Scene, labellings: &[Labelling]) -> Message {
    let right = |it: &Labelling| {
        Some(panels::named_number(&contender(it.model).tag, number::accuracy(it.accuracy()?)))
    };
    let counts = |it: &Labelling| {
        let count = |piece| it.predictions.iter().filter(|&&other| other == piece).count();
        let list = Message::list(
            Piece::ALL.map(|piece| panels::named_number(&piece_name(piece), count(piece))),
        );
        learning::counts(&contender(it.model).tag, &list)
    };
    let answers = match labellings.iter().map(right).collect::<Option<Vec<_>>>() {
        Some(all) => learning::accuracy_here(&Message::list(all)),
        None => Message::sentences(labellings.iter().map(counts)),
    };
    Message::sentences([progress(scene), answers])
}

pub fn notes(view: &View) -> Vec<Note> {
    let unjudged = view.scene.keys.truth().is_none().then(learning::no_truth);
    vec![Note::Text(Message::sentences([progress(view.scene)].into_iter().chain(unjudged)))]
}
