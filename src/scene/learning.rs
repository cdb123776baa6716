//! The models in a scene: how far each has trained, and what it makes of the points on show.

use std::cell::OnceCell;

use super::{Keyed, Scene, Shared, Side};
use crate::attention::Temperature;
use crate::model::learner::{Learner, Recipe};
use crate::model::network::{Mode, Model, Network};
use crate::model::rooms::Piece;
use crate::settings::{Choice, Panel, SceneName, Settings};
use crate::text::{Message, learning};

/// Every point's output is computed at once, and at T = 0 without the fused kernel.
pub const MAX_LABELLED: usize = 2048;

type Runs = Vec<Keyed<(Shared<Learner>, Shared<Side>, Temperature), OnceCell<Network>>>;

pub struct Learning {
    /// Those in use come first. The others are kept, so that going back to one retrains nothing.
    learners: Vec<Shared<Learner>>,
    /// One for each in use.
    runs: Runs,
}

/// The setting `model` first, and the rivals if they race.
pub fn models_in_use(settings: &Settings) -> Vec<Model> {
    let races = settings.panels.as_ref().is_some_and(|it| it.contains(&Panel::Race));
    let rivals = settings.rivals.iter().filter(|&&it| races && Some(it) != settings.model.0);
    settings.model.0.iter().chain(rivals).copied().collect()
}

impl Learning {
    /// Of `offered`, it takes the first that is on the way to the settings' number of steps.
    pub fn new(
        settings: &Settings,
        keys: &Shared<Side>,
        offered: &[Shared<Learner>],
        old: Option<&Self>,
    ) -> Self {
        let recipe =
            |model| Recipe { model, seed: settings.seed.0, chairs: settings.chairs.0 as usize };
        let offered = offered.iter().chain(old.into_iter().flat_map(|old| &old.learners));
        let find = |model| {
            let suits = |it: &&Shared<Learner>| {
                it.recipe == recipe(model) && it.steps() <= settings.trained.0
            };
            offered.clone().find(suits).cloned()
        };
        let in_use = models_in_use(settings);
        let or_new = |&model: &Model| {
            find(model).unwrap_or_else(|| Shared::new(Learner::new(recipe(model))))
        };
        let mut learners: Vec<_> = in_use.iter().map(or_new).collect();
        let run = |(index, learner): (usize, &Shared<Learner>)| {
            let previous = old.and_then(|old| old.runs.get(index));
            Keyed::lazy(previous, (learner.clone(), keys.clone(), settings.temperature))
        };
        let runs = learners.iter().enumerate().map(run).collect();
        learners
            .extend(Model::ALL.iter().copied().filter(|it| !in_use.contains(it)).filter_map(find));
        Self { learners, runs }
    }

    pub fn in_use(&self) -> &[Shared<Learner>] {
        &self.learners[..self.runs.len()]
    }

    /// After its forward pass on the list as it stands.
    pub fn network(&self, model: Model) -> Option<&Network> {
        let run = self.runs.iter().find(|run| run.key.0.recipe.model == model)?;
        let (learner, keys, t) = &run.key;
        Some(run.get_or_init(|| run_on(learner, keys, *t)))
    }
}

pub fn run_on(learner: &Learner, keys: &Side, t: Temperature) -> Network {
    let listed: Vec<_> =
        keys.order.iter().filter_map(|&point| keys.points.get(point).copied()).collect();
    let mut network = learner.network();
    network.forward(&listed, Mode::Using(t));
    network
}

/// One model's answers, by identity.
pub struct Labelling {
    pub model: Model,
    pub predictions: Vec<Piece>,
    /// `None` where the points have no such labels.
    pub truth: Option<Vec<Piece>>,
}

impl Labelling {
    pub fn is_wrong(&self, point: usize) -> bool {
        self.truth.as_ref().is_some_and(|truth| truth[point] != self.predictions[point])
    }

    pub fn accuracy(&self) -> Option<f64> {
        let n = self.truth.as_ref()?.len();
        Some((0..n).filter(|&point| !self.is_wrong(point)).count() as f64 / n as f64)
    }
}

impl Scene {
    /// That of the setting `model`, where it has points to work on.
    pub fn learner(&self) -> Option<&Shared<Learner>> {
        self.subject.model.and(self.learning.in_use().first())
    }

    pub fn labelling(&self, model: Model) -> Option<Labelling> {
        let listed: Vec<Piece> = self.learning.network(model)?.verdict.predictions().collect();
        let predictions = self
            .keys
            .slot_of
            .iter()
            .map(|&slot| listed.get(slot).copied())
            .collect::<Option<_>>()?;
        Some(Labelling { model, predictions, truth: self.keys.truth() })
    }

    /// How many points get the same answer from the list in its original order.
    pub fn unmoved_answers(&self) -> Option<usize> {
        let learner = self.learner()?;
        let shuffled = self.labelling(learner.recipe.model)?.predictions;
        let original = run_on(
            learner,
            &Side::new(self.keys.cloud.clone(), 0, true),
            self.settings.temperature,
        );
        Some(original.verdict.predictions().zip(shuffled).filter(|(a, b)| a == b).count())
    }

    /// How many steps have been taken. The setting `trained` is how many are asked for.
    pub fn steps(&self) -> u32 {
        let learners = self.learning.in_use().iter();
        let slowest = learners.map(|it| (it.has_diverged, it.steps())).min();
        slowest.map_or(self.settings.trained.0, |(_, steps)| steps)
    }

    /// Whether steps remain. Training goes on a moment longer, for the last test.
    pub fn is_advancing(&self) -> bool {
        self.is_training() && self.steps() < self.settings.trained.0
    }

    pub fn is_training(&self) -> bool {
        self.learning.in_use().iter().any(|it| !it.has_finished(self.settings.trained.0))
    }

    pub fn notices(&self) -> Vec<Message> {
        let mut notices = self.subject.notices.clone();
        notices.extend(self.stood_up());
        // The plane's axes say what the travel group's notice does.
        if self.settings.scene == SceneName::Travel && self.panels().contains(&Panel::Plane) {
            notices.clear();
        }
        if self.settings.model.0 != self.subject.model {
            notices.push(learning::not_used());
        } else if self.subject.model.is_some() && self.keys.pieces.is_empty() {
            notices.push(learning::never_seen());
        }
        let stopped = self.learning.in_use().iter().filter(|it| it.has_diverged);
        notices.extend(
            stopped.map(|it| learning::diverged(it.recipe.model.word(), it.steps() as usize)),
        );
        notices
    }
}
