//! A task: sentences, in which every word is to be labelled doer, receiver or other.

use std::array::from_fn;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::grammar::{self, MAX_WORDS, VOCABULARY, Word};
use super::network::{Input, WIDTH};
use super::task::{Class, Example, Task};
use crate::attention::Matrix;
use crate::random::Random;

/// The slope of `Order::Distance`: as in ALiBi, a score falls linearly with the distance in words.
const SLOPE: f32 = 0.5;
/// The sinusoids' wavelengths run from 2π positions towards `BASE` × 2π.
const BASE: f32 = 100.0;

/// How the order of the words reaches the network.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Order {
    None,
    Causal,
    Distance,
    Sinusoid,
}

/// Component `c` of a position's encoding. Each pair is the sine and the cosine of one angle.
pub fn sinusoid(position: f32, c: usize) -> f32 {
    let angle = position / BASE.powf((c - c % 2) as f32 / WIDTH as f32);
    if c.is_multiple_of(2) { angle.sin() } else { angle.cos() }
}

/// Each position's encoding, computed once, since training needs it for every word.
static ENCODINGS: LazyLock<[[f32; WIDTH]; MAX_WORDS]> =
    LazyLock::new(|| from_fn(|position| from_fn(|c| sinusoid(position as f32, c))));

fn matrix(rows: usize, cols: usize, entry: impl Fn(usize, usize) -> f32) -> Matrix<f32> {
    let mut matrix = Matrix::empty();
    matrix.reset(rows, cols);
    for i in 0..rows {
        matrix.row_mut(i).iter_mut().enumerate().for_each(|(j, it)| *it = entry(i, j));
    }
    matrix
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Sentences {
    pub order: Order,
}

impl Sentences {
    /// `positions` count from 0. A word's features are one-hot, so `W_in` is its embedding.
    pub fn input(self, words: &[Word], positions: &[usize]) -> Input {
        let n = words.len();
        let pairs =
            |entry: fn(usize, usize) -> f32| matrix(n, n, |i, j| entry(positions[i], positions[j]));
        Input {
            features: matrix(n, VOCABULARY.len(), |i, c| f32::from(c == words[i].index)),
            encodings: (self.order == Order::Sinusoid)
                .then(|| matrix(n, WIDTH, |i, c| ENCODINGS[positions[i]][c])),
            bias: match self.order {
                Order::Causal => Some(pairs(|i, j| if j > i { f32::NEG_INFINITY } else { 0.0 })),
                Order::Distance => Some(pairs(|i, j| -SLOPE * i.abs_diff(j) as f32)),
                Order::None | Order::Sinusoid => None,
            },
        }
    }
}

impl Task for Sentences {
    fn features(&self) -> usize {
        VOCABULARY.len()
    }

    fn classes(&self) -> &'static [Class] {
        &Class::ROLES
    }

    fn batch_size(&self) -> usize {
        16
    }

    fn test_size(&self) -> u32 {
        1000
    }

    fn sample(&self, random: &mut Random) -> Example {
        let words = grammar::random_sentence(random);
        let targets = grammar::roles(&words).into_iter().flatten().map(Class::index).collect();
        Example { input: self.input(&words, &Vec::from_iter(0..words.len())), targets }
    }

    /// Without these gains, about one seed in twenty stalls.
    fn init_gain(&self, name: &str) -> f64 {
        match name {
            // Random scores would drown the distance bias.
            "wq" => 0.1,
            // The sinusoids would drown the words.
            "w_in" => 2.0,
            _ => 1.0,
        }
    }

    /// Only nouns are scored: any model gets the other words right. So chance is 50%.
    fn is_scored(&self, class: Class) -> bool {
        class != Class::Other
    }
}
