//! The training loop. A `Recipe` and a number of steps determine the weights, bit for bit.

use serde::{Deserialize, Serialize};

use super::adam::Adam;
use super::network::{Mode, Model, Network};
use super::sentences::Order;
use super::task::{AnyTask, Split, init_random};
use crate::attention::Temperature;

/// The steps that one press of Train asks for.
pub const STEPS_PER_PRESS: u32 = 2000;
pub const MAX_STEPS: u32 = 100_000;

/// What to train, and on what.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub model: Model,
    pub seed: u32,
    pub task: AnyTask,
}

/// Identifies a learner in a race: by its model or, for Transformers on sentences, by its order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LearnerId {
    Model(Model),
    Order(Order),
}

impl Recipe {
    pub fn id(&self) -> LearnerId {
        match (self.task, self.model) {
            (AnyTask::Sentences(task), Model::Attention) => LearnerId::Order(task.order),
            (_, model) => LearnerId::Model(model),
        }
    }

    /// A new network, with all weights 0.
    pub fn network(&self) -> Network {
        Network::new(self.model, self.task.features(), self.task.classes().len())
    }
}

/// Accuracy and loss on the test set, accumulated over its first `examples`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Metrics {
    examples: u32,
    accuracy_sum: f64,
    loss_sum: f64,
}

impl Metrics {
    pub fn accuracy(&self) -> f64 {
        self.accuracy_sum / f64::from(self.examples.max(1))
    }

    pub fn loss(&self) -> f64 {
        self.loss_sum / f64::from(self.examples.max(1))
    }
}

/// Activations and other buffers, reused from step to step. They are kept apart from the `Learner`
/// so that it is cheap to clone.
pub struct Workspace {
    network: Network,
    gradient: Vec<f32>,
}

impl Workspace {
    pub fn new(recipe: &Recipe) -> Self {
        Self { network: recipe.network(), gradient: Vec::new() }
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
        let weights =
            recipe.network().init_weights(|name| recipe.task.init_gain(name), &mut random);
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
        let mut network = self.recipe.network();
        network.load_weights(&self.weights);
        network
    }

    /// One optimiser step on a new batch.
    pub fn step(&mut self, workspace: &mut Workspace) {
        let Workspace { network, gradient } = workspace;
        let mut random = Split::Train { seed: self.recipe.seed, step: self.steps() }.random();
        let mut loss = 0.0;
        network.load_weights(&self.weights);
        let batch_size = self.recipe.task.batch_size();
        for _ in 0..batch_size {
            let example = self.recipe.task.sample(&mut random);
            network.forward(&example.input, Mode::Train);
            loss += network.classifier.loss(&example.targets);
            network.backward(&example.targets, 1.0 / batch_size as f32);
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

    /// Evaluates a tenth more of the test set, which is about as much work as a step, and adds the
    /// results to `metrics`. Returns whether those are complete.
    pub fn test(&self, metrics: &mut Metrics, t: Temperature, workspace: &mut Workspace) -> bool {
        let (network, task) = (&mut workspace.network, self.recipe.task);
        network.load_weights(&self.weights);
        for number in (metrics.examples..task.test_size()).take(task.test_size() as usize / 10) {
            let example = task.sample(&mut Split::Test { number }.random());
            network.forward(&example.input, Mode::Eval(t));
            let (mut correct, mut scored) = (0.0, 0.0);
            for (prediction, &target) in network.classifier.predictions().zip(&example.targets) {
                if task.is_scored(task.classes()[target]) {
                    correct += f64::from(prediction == target);
                    scored += 1.0;
                }
            }
            metrics.accuracy_sum += correct / scored;
            metrics.loss_sum += network.classifier.loss(&example.targets);
            metrics.examples += 1;
        }
        metrics.examples == task.test_size()
    }

    /// Evaluates the whole test set.
    pub fn evaluate(&self, t: Temperature) -> Metrics {
        let (mut metrics, mut workspace) = (Metrics::default(), Workspace::new(&self.recipe));
        while !self.test(&mut metrics, t, &mut workspace) {}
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
