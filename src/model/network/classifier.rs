//! The last layer: from each point's vector to its class probabilities, and their loss.

use super::layers::Linear;
use super::{Tensor, WIDTH};
use crate::attention::{Temperature, softmax};
use crate::model::rooms::Class;

const CLASSES: usize = Class::ALL.len();

/// `p = softmax(x W + b)`, with the cross-entropy loss `−ln p[target]`.
pub struct Classifier {
    pub linear: Linear,
    pub bias: Tensor,
    pub probabilities: Vec<[f32; CLASSES]>,
}

impl Classifier {
    pub fn new() -> Self {
        Self {
            linear: Linear::new(WIDTH, CLASSES),
            bias: Tensor::new(1, CLASSES),
            probabilities: Vec::new(),
        }
    }

    pub fn forward(&mut self, x: &Tensor) {
        self.linear.forward(x);
        self.probabilities.clear();
        let bias = self.bias.value.row(0);
        for row in self.linear.y.value.iter_rows() {
            let logits: [f64; CLASSES] = std::array::from_fn(|c| f64::from(row[c] + bias[c]));
            let p = softmax(&logits, Temperature::ONE);
            self.probabilities.push(std::array::from_fn(|c| p[c] as f32));
        }
    }

    /// Backpropagates `scale` × the loss. A logit's gradient is its probability, minus 1 for the
    /// target class.
    pub fn backward(&mut self, x: &mut Tensor, targets: &[Class], scale: f32) {
        let scale = scale / targets.len() as f32;
        let d_bias = self.bias.gradient.row_mut(0);
        for (i, (p, &target)) in self.probabilities.iter().zip(targets).enumerate() {
            let d_logits = self.linear.y.gradient.row_mut(i);
            for c in 0..CLASSES {
                d_logits[c] = scale * (p[c] - f32::from(c == target as usize));
                d_bias[c] += d_logits[c];
            }
        }
        self.linear.backward(x);
    }

    /// The mean cross-entropy over the points.
    pub fn loss(&self, targets: &[Class]) -> f64 {
        let mut total = 0.0;
        for (p, &target) in self.probabilities.iter().zip(targets) {
            // A probability that has rounded to 0 still gets a finite loss. NaN stays NaN.
            total -= f64::from((p[target as usize] + f32::MIN_POSITIVE).ln());
        }
        total / targets.len() as f64
    }

    /// Each point's most probable label.
    pub fn predictions(&self) -> impl Iterator<Item = Class> {
        self.probabilities.iter().map(|p| Class::ALL[argmax(p)])
    }
}

/// The index of the first maximum.
fn argmax(numbers: &[f32]) -> usize {
    (1..numbers.len()).fold(0, |best, i| if numbers[i] > numbers[best] { i } else { best })
}
