//! The models in a scene: how far each has trained, and what it makes of the points on show.

use std::cell::OnceCell;

use super::{Keyed, Scene, Sequence, Shared};
use crate::attention::Temperature;
use crate::model::learner::{Learner, Recipe};
use crate::model::network::{Mode, Model, Network};
use crate::model::rooms::Class;
use crate::settings::{Change, Choice, Panel, Settings};

/// Every point's output is computed at once, and at T = 0 without the fused kernel.
pub const MAX_LABELLED: usize = 2048;

type ForwardPass = Keyed<(Shared<Learner>, Shared<Sequence>, Temperature), OnceCell<Network>>;

pub struct Models {
    /// Those in use come first. The others are kept, so that going back to one retrains nothing.
    learners: Vec<Shared<Learner>>,
    /// One for each in use, run when a panel asks for it.
    passes: Vec<ForwardPass>,
    /// The setting `model`, where it has points to work on.
    selected: Option<Model>,
    /// The steps that each in use is to take.
    goals: Vec<u32>,
    keys: Shared<Sequence>,
    temperature: Temperature,
}

/// The setting `model` first, and the rivals if they race.
pub fn models_in_use(settings: &Settings) -> Vec<Model> {
    let rivals = racing(settings).iter().filter(|&&rival| Some(rival) != settings.model);
    settings.model.iter().chain(rivals).copied().collect()
}

/// The rivals, if their race is on show.
pub fn racing(settings: &Settings) -> &[Model] {
    let races = settings.panels.as_ref().is_some_and(|panels| panels.contains(&Panel::Race));
    if races { &settings.rivals } else { &[] }
}

impl Models {
    /// For each model it takes the learner that is furthest on the way to its goal, among the old
    /// scene's and those in `trained`, which win a tie.
    pub(super) fn new(
        settings: &Settings,
        selected: Option<Model>,
        keys: &Shared<Sequence>,
        trained: &[Shared<Learner>],
        old: Option<&Self>,
    ) -> Self {
        let temperature = settings.temperature;
        let recipe =
            |model| Recipe { model, seed: settings.seed, chairs: settings.chairs as usize };
        let find = |model| {
            let known = old.into_iter().flat_map(|old| &old.learners).chain(trained);
            known
                .filter(|it| it.recipe == recipe(model) && it.steps() <= settings.goal(model))
                .max_by_key(|it| it.steps())
                .cloned()
        };
        let in_use = models_in_use(settings);
        let (mut learners, mut passes) = (Vec::new(), Vec::new());
        for (index, &model) in in_use.iter().enumerate() {
            let learner = find(model).unwrap_or_else(|| Shared::new(Learner::new(recipe(model))));
            let old_pass = old.and_then(|old| old.passes.get(index));
            passes.push(Keyed::lazy(old_pass, (learner.clone(), keys.clone(), temperature)));
            learners.push(learner);
        }
        let unused = Model::ALL.iter().copied().filter(|model| !in_use.contains(model));
        learners.extend(unused.filter_map(find));
        let goals = in_use.iter().map(|&model| settings.goal(model)).collect();
        Self { learners, passes, selected, goals, keys: keys.clone(), temperature }
    }

    /// With those that are not in use.
    pub fn all(&self) -> &[Shared<Learner>] {
        &self.learners
    }

    pub fn in_use(&self) -> &[Shared<Learner>] {
        &self.learners[..self.passes.len()]
    }

    /// In one fixed order, whichever is selected.
    pub fn learners_of(&self, models: &[Model]) -> impl Iterator<Item = &Learner> {
        let learner = |&model: &Model| self.in_use().iter().find(|it| it.recipe.model == model);
        Model::ALL.iter().filter(|model| models.contains(model)).filter_map(learner).map(|it| &**it)
    }

    /// That of the setting `model`, where it has points to work on.
    pub fn selected(&self) -> Option<&Shared<Learner>> {
        self.selected.and(self.in_use().first())
    }

    /// After its forward pass on the list as it stands.
    pub fn network(&self, model: Model) -> Option<&Network> {
        let index = self.in_use().iter().position(|learner| learner.recipe.model == model)?;
        let run = || forward(&self.learners[index], &self.keys, self.temperature);
        Some(self.passes[index].get_or_init(run))
    }

    pub fn labelling(&self, model: Model) -> Option<Labelling> {
        let listed: Vec<Class> = self.network(model)?.classifier.predictions().collect();
        let by_identity = self.keys.slot_of.iter().map(|&slot| listed.get(slot).copied());
        let predictions = by_identity.collect::<Option<_>>()?;
        Some(Labelling { model, predictions, truth: self.keys.truth() })
    }

    /// How many points get the same prediction from the list in its original order.
    pub fn unchanged_by_shuffle(&self) -> Option<usize> {
        let learner = self.selected()?;
        let shuffled = self.labelling(learner.recipe.model)?.predictions;
        let original = forward(learner, &self.keys.unshuffled(), self.temperature);
        Some(original.classifier.predictions().zip(shuffled).filter(|(a, b)| a == b).count())
    }

    /// How many steps the slowest model has taken. One that has diverged counts last.
    fn steps(&self) -> Option<u32> {
        let progress = self.in_use().iter().map(|learner| (learner.has_diverged, learner.steps()));
        progress.min().map(|(_, steps)| steps)
    }

    /// The models that have taken more steps than these, with theirs.
    pub fn ahead_of(&self, steps: u32) -> Vec<(Model, u32)> {
        let reached = |&model: &Model| {
            Some((model, self.learners.iter().find(|it| it.recipe.model == model)?.steps()))
        };
        Model::ALL.iter().filter_map(reached).filter(|&(_, own)| own > steps).collect()
    }

    pub fn with_goals(&self) -> impl Iterator<Item = (&Shared<Learner>, u32)> {
        self.learners.iter().zip(self.goals.iter().copied())
    }

    /// Whether steps remain. Training goes on a moment longer, for the last evaluation.
    pub fn has_steps_left(&self) -> bool {
        self.with_goals().any(|(learner, goal)| !learner.has_diverged && learner.steps() < goal)
    }

    pub fn is_training(&self) -> bool {
        self.with_goals().any(|(learner, goal)| !learner.has_finished(goal))
    }
}

impl Scene {
    /// What the setting `trained` reads back as.
    pub fn steps(&self) -> u32 {
        self.models.steps().unwrap_or(self.settings.trained)
    }

    /// The changes that make `goal` the least number of steps, and set no model back.
    pub fn train_to(&self, goal: u32) -> [Change; 2] {
        [Change::Trained(goal), Change::Ahead(self.models.ahead_of(goal))]
    }
}

pub(super) fn forward(learner: &Learner, keys: &Sequence, t: Temperature) -> Network {
    let listed: Vec<_> =
        keys.order.iter().filter_map(|&point| keys.points.get(point).copied()).collect();
    let mut network = learner.network();
    network.forward(&listed, Mode::Eval(t));
    network
}

/// One model's predictions, by identity.
pub struct Labelling {
    pub model: Model,
    pub predictions: Vec<Class>,
    /// `None` where the points have no such labels.
    pub truth: Option<Vec<Class>>,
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
