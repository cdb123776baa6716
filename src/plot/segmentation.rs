//! What the panels about trained models share: their names and colours, and a cloud coloured by
//! its predicted classes.

use super::View;
use super::camera::Camera;
use super::drawing::{Align, Drawing, Rect};
use super::notes::Note;
use super::palette::{Colour, Palette};
use super::scatter::Scatter;
use super::typography::label_width;
use crate::cloud::room::class_name;
use crate::model::learner::{Entrant, Learner};
use crate::model::network::Model;
use crate::model::sentences::Order;
use crate::model::task::Class;
use crate::scene::Scene;
use crate::scene::models::Labelling;
use crate::text::{Message, learning, number, order, panels};

pub const LEGEND_HEIGHT: f64 = 22.0;

pub struct ModelNames {
    /// The heading, which says what it is told.
    pub name: Message,
    /// The paper that it follows, or how it works.
    pub detail: Message,
    /// The short name, for curves and lists.
    pub tag: Message,
}

pub fn model_names(entrant: Entrant) -> ModelNames {
    use Entrant::{Model as M, Order as O};
    let verbatim = Message::verbatim;
    let (name, detail, tag) = match entrant {
        M(Model::Alone) => (learning::alone(), learning::no_summary(), learning::alone_tag()),
        M(Model::Mean) => (learning::mean(), verbatim("Deep Sets"), learning::mean_tag()),
        M(Model::Max) => (learning::max(), verbatim("PointNet"), learning::max_tag()),
        M(Model::Attention) => {
            (learning::attention(), verbatim("attention"), learning::attention_tag())
        }
        M(Model::Induced) => {
            (learning::induced(), verbatim("Set Transformer"), learning::induced_tag())
        }
        O(Order::None) => (order::none(), order::none_how(), order::none_tag()),
        O(Order::Causal) => (order::causal(), order::causal_how(), order::causal_tag()),
        O(Order::Distance) => (order::distance(), order::distance_how(), order::distance_tag()),
        O(Order::Sinusoid) => (order::sinusoid(), order::sinusoid_how(), order::sinusoid_tag()),
    };
    ModelNames { name, detail, tag }
}

pub fn model_colour(entrant: Entrant, palette: &Palette) -> Colour {
    match entrant {
        Entrant::Model(Model::Alone) | Entrant::Order(Order::None) => palette.grey(0.6),
        Entrant::Model(Model::Mean) | Entrant::Order(Order::Distance) => palette.weight,
        Entrant::Model(Model::Max) | Entrant::Order(Order::Causal) => palette.text,
        Entrant::Model(Model::Attention) | Entrant::Order(Order::Sinusoid) => palette.accent,
        Entrant::Model(Model::Induced) => palette.negative,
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
    scatter.draw_predictions(drawing, labelling);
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

/// How far these models have trained, each by name if they differ.
pub fn progress(scene: &Scene, models: &[Entrant]) -> Message {
    let mut all = scene.models.learners_of(models);
    all.sort_by_key(|learner| std::cmp::Reverse(learner.steps()));
    let level: Vec<_> = all.chunk_by(|a, b| a.steps() == b.steps()).collect();
    let named = |level: &&[&Learner]| {
        let names = Message::list(level.iter().map(|it| model_names(it.recipe.entrant()).tag));
        learning::steps_of(&names, level[0].steps() as usize)
    };
    match all.first().map_or(0, |furthest| furthest.steps()) {
        0 => learning::untrained(),
        steps if level.len() == 1 => learning::steps_taken(steps as usize),
        _ => Message::sentences(level.iter().map(named)),
    }
}

pub fn summary(scene: &Scene, labellings: &[Labelling]) -> Message {
    let accuracy = |labelling: &Labelling| {
        let accuracy = number::accuracy(labelling.accuracy()?);
        Some(panels::named_number(&model_names(labelling.entrant).tag, accuracy))
    };
    let counts = |labelling: &Labelling| {
        let count = |class| labelling.predictions.iter().filter(|&&other| other == class).count();
        let counts =
            Class::PARTS.map(|class| panels::named_number(&class_name(class), count(class)));
        learning::counts(&model_names(labelling.entrant).tag, &Message::list(counts))
    };
    let answers = match labellings.iter().map(accuracy).collect::<Option<Vec<_>>>() {
        Some(all) => learning::accuracy_here(&Message::list(all)),
        None => Message::sentences(labellings.iter().map(counts)),
    };
    let models: Vec<Entrant> = labellings.iter().map(|it| it.entrant).collect();
    Message::sentences([progress(scene, &models), answers])
}

pub fn notes(view: &View, models: &[Entrant]) -> Vec<Note> {
    let unjudged = view.scene.keys.truth().is_none().then(learning::no_truth);
    vec![Note::Text(Message::sentences([progress(view.scene, models)].into_iter().chain(unjudged)))]
}
