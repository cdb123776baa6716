//! The training loop. A `Recipe` and a number of steps determine the weights, bit for bit.

use serde::{Deserialize, Serialize};

use super::adam::Adam;
use super::network::{Mode, Model, Network};
use super::rooms::{Room, Split, init_random};
use crate::attention::Temperature;

/// Rooms in one step.
const BATCH_SIZE: usize = 4;
/// The size of the test set.
pub const TEST_ROOMS: u32 = 100;
/// The steps that one press of Train asks for.
pub const STEPS_PER_PRESS: u32 = 2000;
pub const MAX_STEPS: u32 = 100_000;

/// What to train, and on rooms of how many chairs.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub model: Model,
    pub seed: u32,
    pub chairs: usize,
}

/// Accuracy and loss on the test set, accumulated over its first `rooms` rooms.
#[derive(Debug, Clone, Copy, Default)]
pub struct Metrics {
    rooms: u32,
    accuracy_sum: f64,
    loss_sum: f64,
}

impl Metrics {
    pub fn is_complete(&self) -> bool {
        self.rooms == TEST_ROOMS
    }

    pub fn accuracy(&self) -> f64 {
        self.accuracy_sum / f64::from(self.rooms.max(1))
    }

    pub fn loss(&self) -> f64 {
        self.loss_sum / f64::from(self.rooms.max(1))
    }
}

/// Activations and other buffers, reused from step to step. They are kept apart from the `Learner`
/// so that it is cheap to clone.
pub struct Workspace {
    network: Network,
    room: Room,
    gradient: Vec<f32>,
}

impl Workspace {
    pub fn new(model: Model) -> Self {
        Self { network: Network::new(model), room: Room::default(), gradient: Vec::new() }
    }
}

/// A model's training state: its weights, its optimiser and its learning curve.
#[derive(Clone, Serialize, Deserialize)]
pub struct Learner {
    pub recipe: Recipe,
    pub weights: Vec<f32>,
    adam: Adam,
    /// `(step, test accuracy at T = 1)`, at each milestone and at the last goal.
    pub curve: Vec<(u32, f64)>,
    /// The next step's loss or gradient was not finite, so it was not taken.
    pub has_diverged: bool,
}

impl Learner {
    pub fn new(recipe: Recipe) -> Self {
        let mut random = init_random(recipe.seed);
        let weights = Network::new(recipe.model).init_weights(&mut random);
        Self {
            recipe,
            adam: Adam::new(weights.len()),
            weights,
            curve: Vec::new(),
            has_diverged: false,
        }
    }

    pub fn steps(&self) -> u32 {
        self.adam.steps
    }

    /// A new network with these weights.
    pub fn network(&self) -> Network {
        let mut network = Network::new(self.recipe.model);
        network.load_weights(&self.weights);
        network
    }

    /// One optimiser step on a new batch of rooms.
    pub fn step(&mut self, workspace: &mut Workspace) {
        let Workspace { network, room, gradient } = workspace;
        let mut random = Split::Train { seed: self.recipe.seed, step: self.steps() }.random();
        let mut loss = 0.0;
        network.load_weights(&self.weights);
        for _ in 0..BATCH_SIZE {
            room.sample(self.recipe.chairs, &mut random);
            network.forward(&room.points, Mode::Train);
            loss += network.classifier.loss(&room.classes);
            network.backward(&room.classes, 1.0 / BATCH_SIZE as f32);
        }
        network.copy_gradient_to(gradient);
        self.has_diverged = !(loss.is_finite() && self.adam.step(&mut self.weights, gradient));
    }

    /// Whether the curve still needs a point at the current step: a milestone, or `goal` itself.
    pub fn needs_evaluation(&self, goal: u32) -> bool {
        let steps = self.steps();
        let has_point = self.curve.last().is_some_and(|&(last, _)| last == steps);
        goal > 0 && !has_point && (is_milestone(steps) || steps == goal)
    }

    /// Adds a point to the curve at the current step.
    pub fn record(&mut self, metrics: Metrics) {
        // Drop the point of an earlier goal, so that pauses leave no trace in the curve.
        self.curve.pop_if(|(last, _)| !is_milestone(*last));
        self.curve.push((self.steps(), metrics.accuracy()));
    }

    pub fn has_finished(&self, goal: u32) -> bool {
        !self.needs_evaluation(goal) && (self.has_diverged || self.steps() >= goal)
    }

    /// Evaluates up to `count` more test rooms, and adds the results to `metrics`.
    pub fn test(
        &self,
        metrics: &mut Metrics,
        count: u32,
        t: Temperature,
        workspace: &mut Workspace,
    ) {
        let Workspace { network, room, .. } = workspace;
        network.load_weights(&self.weights);
        for number in metrics.rooms..TEST_ROOMS.min(metrics.rooms + count) {
            room.sample(self.recipe.chairs, &mut Split::Test { room: number }.random());
            network.forward(&room.points, Mode::Eval(t));
            let correct =
                network.classifier.predictions().zip(&room.classes).filter(|(a, b)| a == *b);
            metrics.accuracy_sum += correct.count() as f64 / room.classes.len() as f64;
            metrics.loss_sum += network.classifier.loss(&room.classes);
            metrics.rooms += 1;
        }
    }

    /// Evaluates the whole test set.
    pub fn evaluate(&self, t: Temperature) -> Metrics {
        let mut metrics = Metrics::default();
        self.test(&mut metrics, TEST_ROOMS, t, &mut Workspace::new(self.recipe.model));
        metrics
    }
}

/// The steps at which to evaluate: often while the curve is steep, and rarely later.
fn is_milestone(step: u32) -> bool {
    step.is_multiple_of(match step {
        ..=60 => 10,
        61..=200 => 25,
        201..=600 => 50,
        601..=4000 => 100,
        _ => 1000,
    })
}
