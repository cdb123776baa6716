//! Five small networks that label points. They share one frame, and differ in `Mix` alone:
//!
//! ```text
//! x = h W_in;   x += Mix(LN(x));   x += MLP(LN(x));   logits = LN(x) W_out + b
//! ```
//!
//! A layer keeps its output `y`. Its `forward` fills `y.value`. Its `backward` finds ∂loss/∂y in
//! `y.gradient`, and adds what follows from that to the gradients of its inputs and its weights.

#[macro_use]
mod lanes;
mod attend;
mod layers;
mod mix;
mod products;
mod tensor;
mod verdict;

pub use attend::Mode;
use layers::{Linear, Mlp, Norm, Sum};
pub use mix::Mix;
pub use tensor::Tensor;
use verdict::Verdict;

use super::rooms::Piece;
use super::rules::{FEATURES, features_of};
use crate::random::Random;

pub const WIDTH: usize = 16;
const HIDDEN: usize = 32;
pub const INDUCING_POINTS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Model {
    Alone,
    Mean,
    Max,
    Attention,
    Induced,
}

/// Weights by their names, in a fixed order.
type Parameters<'a> = Vec<(&'static str, &'a mut Tensor)>;

pub struct Network {
    pub h: Tensor,
    pub embed: Linear,
    pub mix_norm: Norm,
    pub mix: Mix,
    pub mixed: Sum,
    pub mlp_norm: Norm,
    pub mlp: Mlp,
    pub refined: Sum,
    pub last_norm: Norm,
    pub verdict: Verdict,
}

impl Network {
    pub fn new(model: Model) -> Self {
        Self {
            h: Tensor::new(0, FEATURES),
            embed: Linear::new(FEATURES, WIDTH),
            mix_norm: Norm::new(),
            mix: Mix::new(model),
            mixed: Sum::new(),
            mlp_norm: Norm::new(),
            mlp: Mlp::new(),
            refined: Sum::new(),
            last_norm: Norm::new(),
            verdict: Verdict::new(),
        }
    }

    /// It is given places and nothing else, so no label can reach it.
    pub fn forward(&mut self, points: &[[f64; 3]], mode: Mode) {
        self.h.reset(points.len(), FEATURES);
        for (h, &point) in self.h.value.as_mut_slice().as_chunks_mut().0.iter_mut().zip(points) {
            *h = features_of(point).map(|x| x as f32);
        }
        self.embed.forward(&self.h);

        self.mix_norm.forward(&self.embed.y);
        self.mix.forward(&self.mix_norm.y, mode);
        self.mixed.forward(&self.embed.y, self.mix.y());

        self.mlp_norm.forward(&self.mixed.y);
        self.mlp.forward(&self.mlp_norm.y);
        self.refined.forward(&self.mixed.y, &self.mlp.out.y);

        self.last_norm.forward(&self.refined.y);
        self.verdict.forward(&self.last_norm.y);
    }

    /// Adds the gradient of `share` × the mean loss, after a `forward` in `Mode::Training`.
    pub fn backward(&mut self, truth: &[Piece], share: f32) {
        self.verdict.backward(&mut self.last_norm.y, truth, share);
        self.last_norm.backward(&mut self.refined.y);

        self.refined.backward(&mut self.mixed.y, &mut self.mlp.out.y);
        self.mlp.backward(&mut self.mlp_norm.y);
        self.mlp_norm.backward(&mut self.mixed.y);

        self.mixed.backward(&mut self.embed.y, self.mix.y());
        self.mix.backward(&mut self.mix_norm.y);
        self.mix_norm.backward(&mut self.embed.y);

        self.embed.backward_to_weights(&self.h);
    }

    pub fn parameters(&mut self) -> Parameters<'_> {
        let mut all = vec![("w_in", &mut self.embed.w)];
        all.extend(self.mix.parameters());
        all.extend(self.mlp.parameters(["mlp_w1", "mlp_b1", "mlp_w2"]));
        all.extend([("w_out", &mut self.verdict.scores.w), ("b_out", &mut self.verdict.bias)]);
        all
    }

    pub fn first_weights(&mut self, random: &mut Random) -> Vec<f32> {
        let mut weights = Vec::new();
        for (name, Tensor { value, .. }) in self.parameters() {
            let usual = 1.0 / (value.rows() as f64).sqrt();
            let spread = match name {
                "mix_b1" | "mlp_b1" | "b_out" => 0.0,
                // A branch starts quiet, and the inducing points far apart. Otherwise, with about
                // one seed in ten, the eight come to read the same points.
                "mix_w2" | "wo" | "wo2" | "mlp_w2" => 0.2 * usual,
                "inducing" => std::f64::consts::SQRT_2,
                _ => usual,
            };
            weights.extend(value.as_slice().iter().map(|_| (spread * random.normal()) as f32));
        }
        weights
    }

    /// Takes all the weights, end to end, and clears their gradients.
    pub fn load(&mut self, mut weights: &[f32]) {
        for (_, Tensor { value, gradient }) in self.parameters() {
            let own;
            (own, weights) = weights.split_at(value.as_slice().len());
            value.as_mut_slice().copy_from_slice(own);
            gradient.as_mut_slice().fill(0.0);
        }
    }

    /// In the order of the weights.
    pub fn gradient(&mut self, into: &mut Vec<f32>) {
        into.clear();
        for (_, parameter) in self.parameters() {
            into.extend_from_slice(parameter.gradient.as_slice());
        }
    }
}
