//! The last layer: from each point's vector to its class probabilities, and their loss.

use super::layers::Linear;
use super::simd::softmax_in_place;
use super::{Tensor, WIDTH};
use crate::attention::Matrix;

/// `p = softmax(x W + b)`, with the cross-entropy loss `−ln p[target]`.
pub struct Classifier {
    pub linear: Linear,
    pub bias: Tensor,
    /// A row for each point.
    pub probabilities: Matrix<f32>,
}

impl Classifier {
    pub fn new(classes: usize) -> Self {
        let (linear, bias) = (Linear::new(WIDTH, classes), Tensor::new(1, classes));
        Self { linear, bias, probabilities: Matrix::empty() }
    }

    pub fn forward(&mut self, x: &Tensor) {
        self.linear.forward(x);
        let bias = self.bias.value.row(0);
        self.probabilities.reset(x.rows(), bias.len());
        for (i, row) in self.linear.y.value.iter_rows().enumerate() {
            let logits = self.probabilities.row_mut(i);
            for c in 0..logits.len() {
                logits[c] = row[c] + bias[c];
            }
            softmax_in_place(logits, 1.0);
        }
    }

    /// Backpropagates `scale` × the loss. A logit's gradient is its probability, minus 1 for the
    /// target class.
    pub fn backward(&mut self, x: &mut Tensor, targets: &[usize], scale: f32) {
        let scale = scale / targets.len() as f32;
        let d_bias = self.bias.gradient.row_mut(0);
        for (i, (p, &target)) in self.probabilities.iter_rows().zip(targets).enumerate() {
            let d_logits = self.linear.y.gradient.row_mut(i);
            for c in 0..p.len() {
                d_logits[c] = scale * (p[c] - f32::from(c == target));
                d_bias[c] += d_logits[c];
            }
        }
        self.linear.backward(x);
    }

    /// The mean cross-entropy over the points.
    pub fn loss(&self, targets: &[usize]) -> f64 {
        let mut total = 0.0;
        for (p, &target) in self.probabilities.iter_rows().zip(targets) {
            // A probability that has rounded to 0 still gets a finite loss. NaN stays NaN.
            total -= f64::from((p[target] + f32::MIN_POSITIVE).ln());
        }
        total / targets.len() as f64
    }

    /// Each point's most probable class.
    pub fn predictions(&self) -> impl Iterator<Item = usize> {
        self.probabilities.iter_rows().map(argmax)
    }
}

/// The index of the first maximum.
fn argmax(numbers: &[f32]) -> usize {
    (1..numbers.len()).fold(0, |best, i| if numbers[i] > numbers[best] { i } else { best })
}
