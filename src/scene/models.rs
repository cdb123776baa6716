//! The models in a scene: how far each has trained, and what it makes of the points on show.

use std::cell::OnceCell;

use super::{Keyed, Scene, Sequence, Shared};
use crate::attention::Temperature;
use crate::model::learner::{Learner, LearnerId, Recipe};
use crate::model::network::{Input, Mode, Model, Network};
use crate::model::rooms::Rooms;
use crate::model::sentences::{Order, Sentences};
use crate::model::task::{AnyTask, Class};
use crate::settings::{Change, Choice, Forget, Panel, SceneName, Settings};

/// The most points that a model labels. Every point's output is computed at once, and at T = 0
/// without the fused kernel.
pub const MAX_LABELLED: usize = 2048;

/// What a forward pass depends on, besides its learner.
type Conditions = (Shared<Sequence>, Forget, Temperature);
type ForwardPass = Keyed<(Shared<Learner>, Conditions), OnceCell<Network>>;

pub struct Models {
    /// Those in use come first. The others are kept, so that going back to one retrains nothing.
    learners: Vec<Shared<Learner>>,
    /// One for each learner in use, run when a panel asks for it.
    passes: Vec<ForwardPass>,
    /// Whether the setting `model` has points or words to work on.
    has_selected: bool,
    /// The steps that each learner in use is to take.
    goals: Vec<u32>,
    conditions: Conditions,
}

fn recipe(settings: &Settings, id: LearnerId) -> Recipe {
    let sentences = |order| AnyTask::Sentences(Sentences { order });
    let (model, task) = match id {
        LearnerId::Order(order) => (Model::Attention, sentences(order)),
        LearnerId::Model(model)
            if settings.scene == SceneName::Sentence && model != Model::Attention =>
        {
            (model, sentences(settings.order))
        }
        LearnerId::Model(model) => {
            (model, AnyTask::Rooms(Rooms { chairs: settings.chairs as usize }))
        }
    };
    Recipe { model, seed: settings.seed, task }
}

/// The model that the settings `model` and `order` choose.
pub fn chosen(settings: &Settings) -> Option<LearnerId> {
    match (settings.scene, settings.model) {
        (SceneName::Sentence, None | Some(Model::Attention)) => {
            Some(LearnerId::Order(settings.order))
        }
        (_, model) => model.map(LearnerId::Model),
    }
}

/// The rivals, if their race is on show.
pub fn racing(settings: &Settings) -> Vec<LearnerId> {
    let races = settings.panels.as_ref().is_some_and(|panels| panels.contains(&Panel::Race));
    match settings.scene {
        _ if !races => Vec::new(),
        SceneName::Sentence => Order::ALL.iter().copied().map(LearnerId::Order).collect(),
        _ => settings.rivals.iter().copied().map(LearnerId::Model).collect(),
    }
}

/// The chosen model first, and then the rivals that race.
pub fn models_in_use(settings: &Settings) -> Vec<LearnerId> {
    let rivals = racing(settings).into_iter().filter(|&rival| Some(rival) != chosen(settings));
    chosen(settings).into_iter().chain(rivals).collect()
}

impl Models {
    /// For each model it takes the learner that is furthest on the way to its goal, among the old
    /// scene's and those in `trained`, which win a tie.
    pub(super) fn new(
        settings: &Settings,
        has_selected: bool,
        keys: &Shared<Sequence>,
        trained: &[Shared<Learner>],
        old: Option<&Self>,
    ) -> Self {
        let conditions = (keys.clone(), settings.forget, settings.temperature);
        let find = |id| {
            let known = old.into_iter().flat_map(|old| &old.learners).chain(trained);
            known
                .filter(|it| it.recipe == recipe(settings, id) && it.steps() <= settings.goal(id))
                .max_by_key(|it| it.steps())
                .cloned()
        };
        let in_use = models_in_use(settings);
        let (mut learners, mut passes) = (Vec::new(), Vec::new());
        for (index, &id) in in_use.iter().enumerate() {
            let learner =
                find(id).unwrap_or_else(|| Shared::new(Learner::new(recipe(settings, id))));
            let old_pass = old.and_then(|old| old.passes.get(index));
            passes.push(Keyed::lazy(old_pass, (learner.clone(), conditions.clone())));
            learners.push(learner);
        }
        let unused = LearnerId::ALL.iter().copied().filter(|id| !in_use.contains(id));
        learners.extend(unused.filter_map(find));
        let goals = in_use.iter().map(|&id| settings.goal(id)).collect();
        Self { learners, passes, has_selected, goals, conditions }
    }

    /// Every learner, whether in use or not.
    pub fn all(&self) -> &[Shared<Learner>] {
        &self.learners
    }

    pub fn in_use(&self) -> &[Shared<Learner>] {
        &self.learners[..self.passes.len()]
    }

    /// These learners, in one fixed order whichever is selected.
    pub fn learners_of<'a>(&'a self, ids: &[LearnerId]) -> Vec<&'a Learner> {
        let learner = |&id: &LearnerId| Some(&*self.learners[self.index_of(id)?]);
        LearnerId::ALL.iter().filter(|it| ids.contains(it)).filter_map(learner).collect()
    }

    fn index_of(&self, id: LearnerId) -> Option<usize> {
        self.in_use().iter().position(|learner| learner.recipe.id() == id)
    }

    /// The learner of the setting `model`, where it has points or words to work on.
    pub fn selected(&self) -> Option<&Shared<Learner>> {
        self.in_use().first().filter(|_| self.has_selected)
    }

    /// The selected model's network, after its forward pass on the list as it stands.
    pub fn network(&self) -> Option<&Network> {
        self.selected().map(|_| self.pass(0))
    }

    fn pass(&self, index: usize) -> &Network {
        let (learner, (keys, forget, t)) = (&self.learners[index], &self.conditions);
        self.passes[index].get_or_init(|| forward(learner, &input_for(learner, keys, *forget), *t))
    }

    pub fn prediction(&self, id: LearnerId) -> Option<Prediction> {
        let (index, keys) = (self.index_of(id)?, &self.conditions.0);
        let classes = self.learners[index].recipe.task.classes();
        let listed: Vec<usize> = self.pass(index).classifier.predictions().collect();
        let by_identity = keys.slot_of.iter().map(|&slot| Some(classes[*listed.get(slot)?]));
        let classes = by_identity.collect::<Option<_>>()?;
        Some(Prediction { id, classes, truth: keys.truth() })
    }

    /// How many points get the same prediction from the list in its original order.
    pub fn unchanged_by_shuffle(&self) -> Option<usize> {
        let (learner, (keys, forget, t)) = (self.selected()?, &self.conditions);
        let shuffled = self.prediction(learner.recipe.id())?.classes;
        let original = forward(learner, &input_for(learner, &keys.unshuffled(), *forget), *t);
        let pairs = original.classifier.predictions().zip(shuffled);
        Some(pairs.filter(|(before, after)| *before == after.index()).count())
    }

    /// Whether any model has been asked to train.
    pub fn has_started(&self) -> bool {
        self.goals.iter().any(|&goal| goal > 0)
    }

    /// How many steps the slowest model has taken. One that has diverged counts last.
    fn steps(&self) -> Option<u32> {
        let progress = self.in_use().iter().map(|learner| (learner.has_diverged, learner.steps()));
        progress.min().map(|(_, steps)| steps)
    }

    /// The models that have taken more than `steps` steps, each with its own count.
    pub fn ahead_of(&self, steps: u32) -> Vec<(LearnerId, u32)> {
        let reached = |&id: &LearnerId| {
            Some((id, self.learners.iter().find(|it| it.recipe.id() == id)?.steps()))
        };
        LearnerId::ALL.iter().filter_map(reached).filter(|&(_, own)| own > steps).collect()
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

/// A network's input: the keys' coordinates or words, in list order.
pub(super) fn input_for(learner: &Learner, keys: &Sequence, forget: Forget) -> Input {
    let listed = keys.order.iter();
    match learner.recipe.task {
        AnyTask::Rooms(_) => {
            Rooms::input(&Vec::from_iter(listed.filter_map(|&it| keys.points.get(it).copied())))
        }
        AnyTask::Sentences(task) => {
            let words = Vec::from_iter(listed.map(|&point| keys.words[point]));
            task.input(&words, &keys.positions(forget == Forget::Extra))
        }
    }
}

pub(super) fn forward(learner: &Learner, input: &Input, t: Temperature) -> Network {
    let mut network = learner.network();
    network.forward(input, Mode::Eval(t));
    network
}

/// The class that one model gives each point, by identity.
pub struct Prediction {
    pub id: LearnerId,
    pub classes: Vec<Class>,
    /// `None` where the points have no such labels.
    pub truth: Option<Vec<Class>>,
}

impl Prediction {
    pub fn is_wrong(&self, point: usize) -> bool {
        self.truth.as_ref().is_some_and(|truth| truth[point] != self.classes[point])
    }

    pub fn accuracy(&self) -> Option<f64> {
        let n = self.truth.as_ref()?.len();
        Some((0..n).filter(|&point| !self.is_wrong(point)).count() as f64 / n as f64)
    }
}
