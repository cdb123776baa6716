//! From a point's last vector to its three probabilities, and how wrong they are.

use super::layers::Linear;
use super::{Tensor, WIDTH};
use crate::model::rooms::Piece;

const CLASSES: usize = Piece::ALL.len();

/// `p = softmax(x W + b)`. A point's loss is `−ln p` of its true piece.
pub struct Verdict {
    pub scores: Linear,
    pub bias: Tensor,
    pub probabilities: Vec<[f32; CLASSES]>,
}

impl Verdict {
    pub fn new() -> Self {
        let (scores, bias) = (Linear::new(WIDTH, CLASSES), Tensor::new(1, CLASSES));
        Self { scores, bias, probabilities: Vec::new() }
    }

    pub fn forward(&mut self, x: &Tensor) {
        self.scores.forward(x);
        self.probabilities.clear();
        let bias = self.bias.value.row(0);
        for scores in self.scores.y.value.iter_rows() {
            let logits = [0, 1, 2].map(|c| scores[c] + bias[c]);
            let highest = logits[best(&logits)];
            let omega = logits.map(|logit| (logit - highest).exp());
            let sum = omega[0] + omega[1] + omega[2];
            self.probabilities.push(omega.map(|w| w / sum));
        }
    }

    /// A logit's gradient is its probability, less 1 for the true piece.
    pub fn backward(&mut self, x: &mut Tensor, truth: &[Piece], share: f32) {
        let share = share / truth.len() as f32;
        for (i, (p, &piece)) in self.probabilities.iter().zip(truth).enumerate() {
            let (d_scores, d_bias) =
                (self.scores.y.gradient.row_mut(i), self.bias.gradient.row_mut(0));
            for c in 0..CLASSES {
                d_scores[c] = share * (p[c] - f32::from(c == piece as usize));
                d_bias[c] += d_scores[c];
            }
        }
        self.scores.backward(x);
    }

    /// The mean over the points.
    pub fn loss(&self, truth: &[Piece]) -> f64 {
        // A probability that has rounded to 0 still gets a finite loss. NaN stays NaN.
        let loss =
            |(p, &piece): (&[f32; CLASSES], &Piece)| -(p[piece as usize] + f32::MIN_POSITIVE).ln();
        self.probabilities.iter().zip(truth).map(loss).map(f64::from).sum::<f64>()
            / truth.len() as f64
    }

    pub fn predictions(&self) -> impl Iterator<Item = Piece> {
        self.probabilities.iter().map(|p| Piece::ALL[best(p)])
    }
}

#[inline(always)]
fn best(of: &[f32; CLASSES]) -> usize {
    let first = usize::from(of[1] > of[0]);
    if of[2] > of[first] { 2 } else { first }
}
