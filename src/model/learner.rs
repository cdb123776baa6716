//! Training. A recipe and a number of steps decide every bit of the weights.

use super::adam::Adam;
use super::network::{Mode, Model, Network};
use super::rooms::{Purpose, Room};
use crate::attention::Temperature;

const ROOMS_A_STEP: usize = 4;
pub const TEST_ROOMS: u32 = 100;
/// The steps that one press of Train asks for.
pub const SESSION: u32 = 2000;
pub const MAX_STEPS: u32 = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    pub model: Model,
    pub seed: u32,
    pub chairs: usize,
}

/// Results on the first `rooms` of the held-out rooms.
#[derive(Debug, Clone, Copy, Default)]
pub struct Marks {
    rooms: u32,
    accuracy: f64,
    loss: f64,
}

impl Marks {
    pub fn is_complete(&self) -> bool {
        self.rooms == TEST_ROOMS
    }

    pub fn accuracy(&self) -> f64 {
        self.accuracy / f64::from(self.rooms.max(1))
    }

    pub fn loss(&self) -> f64 {
        self.loss / f64::from(self.rooms.max(1))
    }
}

/// The buffers in which one model is run.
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

/// A model part of the way through its training.
#[derive(Clone)]
pub struct Learner {
    pub recipe: Recipe,
    pub weights: Vec<f32>,
    adam: Adam,
    /// Now and then, a step and the held-out accuracy after it, at T = 1.
    pub curve: Vec<(u32, f64)>,
    /// The next step's loss or gradient was not finite, so it was not taken.
    pub has_diverged: bool,
}

impl Learner {
    pub fn new(recipe: Recipe) -> Self {
        let mut random = Purpose::FirstWeights { seed: recipe.seed }.random();
        let weights = Network::new(recipe.model).first_weights(&mut random);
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

    pub fn network(&self) -> Network {
        let mut network = Network::new(self.recipe.model);
        network.load(&self.weights);
        network
    }

    pub fn step(&mut self, Workspace { network, room, gradient }: &mut Workspace) {
        let mut random = Purpose::Training { seed: self.recipe.seed, step: self.steps() }.random();
        let mut loss = 0.0;
        network.load(&self.weights);
        for _ in 0..ROOMS_A_STEP {
            room.sample(self.recipe.chairs, &mut random);
            network.forward(&room.points, Mode::Training);
            loss += network.verdict.loss(&room.pieces);
            network.backward(&room.pieces, 1.0 / ROOMS_A_STEP as f32);
        }
        network.gradient(gradient);
        self.has_diverged = !(loss.is_finite() && self.adam.step(&mut self.weights, gradient));
    }

    /// Whether the curve lacks a point here, on the way to `goal`.
    pub fn owes_test(&self, goal: u32) -> bool {
        let steps = self.steps();
        let has_point = self.curve.last().is_some_and(|&(last, _)| last == steps);
        goal > 0 && !has_point && (is_milestone(steps) || steps == goal)
    }

    pub fn record(&mut self, marks: Marks) {
        // Where training once paused is of no lasting interest.
        self.curve.pop_if(|(last, _)| !is_milestone(*last));
        self.curve.push((self.steps(), marks.accuracy()));
    }

    pub fn has_finished(&self, goal: u32) -> bool {
        !self.owes_test(goal) && (self.has_diverged || self.steps() >= goal)
    }

    /// Adds up to `count` more of the held-out rooms to `marks`.
    pub fn test(&self, marks: &mut Marks, count: u32, t: Temperature, workspace: &mut Workspace) {
        let Workspace { network, room, .. } = workspace;
        network.load(&self.weights);
        for number in marks.rooms..TEST_ROOMS.min(marks.rooms + count) {
            room.sample(self.recipe.chairs, &mut Purpose::Testing { room: number }.random());
            network.forward(&room.points, Mode::Using(t));
            let right = network.verdict.predictions().zip(&room.pieces).filter(|(a, b)| a == *b);
            marks.accuracy += right.count() as f64 / room.pieces.len() as f64;
            marks.loss += network.verdict.loss(&room.pieces);
            marks.rooms += 1;
        }
    }

    pub fn marks(&self, t: Temperature) -> Marks {
        let mut marks = Marks::default();
        self.test(&mut marks, TEST_ROOMS, t, &mut Workspace::new(self.recipe.model));
        marks
    }
}

/// The curve is dense while it is steep, and has fewer than 150 points in all.
fn is_milestone(step: u32) -> bool {
    step.is_multiple_of(match step {
        ..=60 => 10,
        61..=200 => 25,
        201..=600 => 50,
        601..=4000 => 100,
        _ => 1000,
    })
}
