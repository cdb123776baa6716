//! What a network is trained for. Rooms and sentences are the two tasks.

use serde::{Deserialize, Serialize};

use super::network::Input;
use super::rooms::Rooms;
use super::sentences::Sentences;
use crate::random::Random;

pub trait Task {
    /// How many features each point has.
    fn features(&self) -> usize;
    fn classes(&self) -> &'static [Class];
    /// Examples in one step.
    fn batch_size(&self) -> usize;
    /// Examples in the test set.
    fn test_size(&self) -> u32;
    fn sample(&self, random: &mut Random) -> Example;

    /// How large the parameter of this name starts, as a multiple of the usual size.
    fn init_gain(&self, _: &str) -> f64 {
        1.0
    }

    /// Whether points of this class count towards the accuracy.
    fn is_scored(&self, _: Class) -> bool {
        true
    }
}

pub struct Example {
    pub input: Input,
    /// Each point's `Class::index`.
    pub targets: Vec<usize>,
}

/// One of the tasks. Unlike a `dyn Task`, it can be compared and saved.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum AnyTask {
    Rooms(Rooms),
    Sentences(Sentences),
}

impl std::ops::Deref for AnyTask {
    type Target = dyn Task;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Rooms(rooms) => rooms,
            Self::Sentences(sentences) => sentences,
        }
    }
}

/// A label that a network can give.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Class {
    Leg,
    Seat,
    Back,
    Doer,
    Receiver,
    Other,
}

impl Class {
    pub const PARTS: [Self; 3] = [Self::Leg, Self::Seat, Self::Back];
    pub const ROLES: [Self; 3] = [Self::Doer, Self::Receiver, Self::Other];

    /// Its index in `PARTS` or `ROLES`, which is its column of the logits.
    pub fn index(self) -> usize {
        match self {
            Self::Leg | Self::Doer => 0,
            Self::Seat | Self::Receiver => 1,
            Self::Back | Self::Other => 2,
        }
    }

    pub fn label(self) -> &'static str {
        ["leg", "seat", "back", "doer", "receiver", "other"][self as usize]
    }
}

/// The data splits. Each has its own random streams, so no model is tested on, or shown with, what
/// was drawn for its training.
#[derive(Clone, Copy)]
pub enum Split {
    Train { seed: u32, step: u32 },
    Test { number: u32 },
    Demo { number: u32 },
}

impl Split {
    pub fn random(self) -> Random {
        match self {
            Self::Test { number } => stream(0, number),
            Self::Demo { number } => stream(1, number),
            Self::Train { seed, step } => stream(3 + step, seed),
        }
    }
}

/// The stream for a model's initial weights, which no split uses.
pub fn init_random(seed: u32) -> Random {
    stream(2, seed)
}

fn stream(kind: u32, number: u32) -> Random {
    Random::new(crate::random::mix(u64::from(kind) << 32 | u64::from(number)))
}
