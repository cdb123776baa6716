//! A cloud coloured by a model's predicted classes, with its legend and its summary.

use super::View;
use super::camera::Camera;
use super::drawing::{Align, Drawing, Rect};
use super::learners::{model_names, progress};
use super::notes::Note;
use super::scatter::Scatter;
use super::typography::label_width;
use crate::cloud::room::class_name;
use crate::model::learner::LearnerId;
use crate::model::task::Class;
use crate::scene::Scene;
use crate::scene::models::Prediction;
use crate::text::{Message, learning, number, panels};

pub const LEGEND_HEIGHT: f64 = 22.0;

pub fn draw<'a>(
    view: &View<'a>,
    drawing: &mut Drawing,
    area: Rect,
    prediction: &Prediction,
) -> Scatter<'a> {
    let scatter = Scatter { view: *view, camera: Camera::for_keys(view.scene, area) };
    scatter.outline(drawing);
    scatter.draw_predictions(drawing, prediction);
    scatter
}

/// Draws the classes' legend along the bottom edge.
pub fn legend(view: &View, drawing: &mut Drawing, has_truth: bool) {
    let names = Class::PARTS.map(class_name).into_iter().chain(has_truth.then(learning::mistake));
    let names: Vec<String> = names.map(|it| it.get(view.language).into()).collect();
    let spare = drawing.area.width - names.iter().map(|it| label_width(it)).sum::<f64>();
    // The room between two names, which holds the second one's mark.
    let gap = (spare / names.len() as f64).min(28.0);
    let mut x = (spare - gap * (names.len() - 1) as f64) / 2.0 - 2.0;
    let y = drawing.area.bottom() - 9.0;
    for (index, name) in names.iter().enumerate() {
        match view.palette.class_colours().get(index) {
            Some(&colour) => drawing.disc([x, y], 4.5, colour),
            None => drawing.cross([x, y], 4.0, 2.0, view.palette.text),
        }
        drawing.label([x + 9.0, y], name, Align::Left, view.palette.muted());
        x += label_width(name) + gap;
    }
}

pub fn summary(scene: &Scene, predictions: &[Prediction]) -> Message {
    let accuracy = |prediction: &Prediction| {
        let accuracy = number::accuracy(prediction.accuracy()?);
        Some(panels::named_number(&model_names(prediction.id).tag, accuracy))
    };
    let counts = |prediction: &Prediction| {
        let count = |class| prediction.classes.iter().filter(|&&other| other == class).count();
        let counts =
            Class::PARTS.map(|class| panels::named_number(&class_name(class), count(class)));
        learning::counts(&model_names(prediction.id).tag, &Message::list(counts))
    };
    let answers = match predictions.iter().map(accuracy).collect::<Option<Vec<_>>>() {
        Some(all) => learning::accuracy_here(&Message::list(all)),
        None => Message::sentences(predictions.iter().map(counts)),
    };
    let models: Vec<LearnerId> = predictions.iter().map(|it| it.id).collect();
    Message::sentences([progress(scene, &models), answers])
}

pub fn notes(view: &View, models: &[LearnerId]) -> Vec<Note> {
    let unjudged = view.scene.keys.truth().is_none().then(learning::no_truth);
    vec![Note::Text(progress(view.scene, models).followed_by(unjudged))]
}
