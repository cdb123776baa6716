//! How the models in a race are named and coloured, and how far they have trained.

use super::palette::{Colour, Palette};
use crate::model::learner::{Learner, LearnerId};
use crate::model::network::Model;
use crate::model::sentences::Order;
use crate::scene::Scene;
use crate::text::{Message, learning, order};

pub struct ModelNames {
    /// The heading, which says what it is told.
    pub name: Message,
    /// The paper that it follows, or how it works.
    pub detail: Message,
    /// The short name, for curves and lists.
    pub tag: Message,
}

pub fn model_names(id: LearnerId) -> ModelNames {
    use LearnerId::{Model as M, Order as O};
    let verbatim = Message::verbatim;
    let (name, detail, tag) = match id {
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

pub fn model_colour(id: LearnerId, palette: &Palette) -> Colour {
    match id {
        LearnerId::Model(Model::Alone) | LearnerId::Order(Order::None) => palette.grey(0.6),
        LearnerId::Model(Model::Mean) | LearnerId::Order(Order::Distance) => palette.weight,
        LearnerId::Model(Model::Max) | LearnerId::Order(Order::Causal) => palette.text,
        LearnerId::Model(Model::Attention) | LearnerId::Order(Order::Sinusoid) => palette.accent,
        LearnerId::Model(Model::Induced) => palette.negative,
    }
}

/// How far these models have trained, each by name if they differ.
pub fn progress(scene: &Scene, models: &[LearnerId]) -> Message {
    let mut all = scene.models.learners_of(models);
    all.sort_by_key(|learner| std::cmp::Reverse(learner.steps()));
    let level: Vec<_> = all.chunk_by(|a, b| a.steps() == b.steps()).collect();
    let named = |level: &&[&Learner]| {
        let names = Message::list(level.iter().map(|it| model_names(it.recipe.id()).tag));
        learning::steps_of(&names, level[0].steps() as usize)
    };
    match all.first().map_or(0, |furthest| furthest.steps()) {
        0 => learning::untrained(),
        steps if level.len() == 1 => learning::steps_taken(steps as usize),
        _ => Message::sentences(level.iter().map(named)),
    }
}
