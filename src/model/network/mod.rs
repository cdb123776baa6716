//! Five small networks that label the members of a list, here called points. They differ only in
//! `Mix`, their token mixer:
//!
//! ```text
//! x = h W_in + E;   x += Mix(LN(x));   x += MLP(LN(x));   logits = LN(x) W_out + b
//! ```
//!
//! Each layer owns its output tensor `y`. `forward` fills `y.value`. `backward` reads ∂loss/∂y from
//! `y.gradient`, and accumulates into the gradients of the layer's inputs and weights.
//! `readable.rs` has the same layers in plain loops: read that first.

#[macro_use]
mod simd;
mod attention;
mod classifier;
mod layers;
mod matmul;
mod mixer;
#[cfg(test)]
mod readable;
mod tensor;
#[cfg(test)]
mod tests;

pub use attention::Mode;
use classifier::Classifier;
use layers::{LayerNorm, Linear, Mlp, Residual};
use mixer::Mixer;
pub use tensor::Tensor;

use crate::attention::Matrix;
use crate::random::Random;

pub const WIDTH: usize = 16;
const HIDDEN: usize = 32;
pub const INDUCING_POINTS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Model {
    Alone,
    Mean,
    Max,
    Attention,
    Induced,
}

/// Named parameters, in a fixed order. The names are the keys of the exported NPZ.
type Parameters<'a> = Vec<(&'static str, &'a mut Tensor)>;

/// All that a network is told about a list, so labels cannot leak into it.
pub struct Input {
    /// h, a row for each point.
    pub features: Matrix<f32>,
    /// E, which is added to each point's embedding.
    pub encodings: Option<Matrix<f32>>,
    /// Added to the scores of self-attention. It is −∞ where it masks.
    pub bias: Option<Matrix<f32>>,
}

pub struct Network {
    pub h: Tensor,
    pub embed: Linear,
    pub mix_norm: LayerNorm,
    pub mix: Mixer,
    pub mix_residual: Residual,
    pub mlp_norm: LayerNorm,
    pub mlp: Mlp,
    pub mlp_residual: Residual,
    pub last_norm: LayerNorm,
    pub classifier: Classifier,
}

impl Network {
    pub fn new(model: Model, features: usize, classes: usize) -> Self {
        Self {
            h: Tensor::new(0, features),
            embed: Linear::new(features, WIDTH),
            mix_norm: LayerNorm::new(),
            mix: Mixer::new(model),
            mix_residual: Residual::new(),
            mlp_norm: LayerNorm::new(),
            mlp: Mlp::new(),
            mlp_residual: Residual::new(),
            last_norm: LayerNorm::new(),
            classifier: Classifier::new(classes),
        }
    }

    pub fn forward(&mut self, input: &Input, mode: Mode) {
        self.h.value.clone_from(&input.features);
        self.embed.forward(&self.h);
        if let Some(encodings) = &input.encodings {
            let (x, encodings) = (self.embed.y.value.as_mut_slice(), encodings.as_slice());
            elementwise!(x, encodings => x + encodings);
        }

        self.mix_norm.forward(&self.embed.y);
        self.mix.forward(&self.mix_norm.y, input.bias.as_ref(), mode);
        self.mix_residual.forward(&self.embed.y, self.mix.y());

        self.mlp_norm.forward(&self.mix_residual.y);
        self.mlp.forward(&self.mlp_norm.y);
        self.mlp_residual.forward(&self.mix_residual.y, &self.mlp.out.y);

        self.last_norm.forward(&self.mlp_residual.y);
        self.classifier.forward(&self.last_norm.y);
    }

    /// Accumulates the gradient of `scale` × the mean loss, after a `forward` in `Mode::Train`.
    pub fn backward(&mut self, targets: &[usize], scale: f32) {
        self.classifier.backward(&mut self.last_norm.y, targets, scale);
        self.last_norm.backward(&mut self.mlp_residual.y);

        self.mlp_residual.backward(&mut self.mix_residual.y, &mut self.mlp.out.y);
        self.mlp.backward(&mut self.mlp_norm.y);
        self.mlp_norm.backward(&mut self.mix_residual.y);

        self.mix_residual.backward(&mut self.embed.y, self.mix.y());
        self.mix.backward(&mut self.mix_norm.y);
        self.mix_norm.backward(&mut self.embed.y);

        self.embed.backward_to_weights(&self.h);
    }

    pub fn parameters(&mut self) -> Parameters<'_> {
        let mut all = vec![("w_in", &mut self.embed.w)];
        all.extend(self.mix.parameters());
        all.extend(self.mlp.parameters(["mlp_w1", "mlp_b1", "mlp_w2"]));
        all.extend([
            ("w_out", &mut self.classifier.linear.w),
            ("b_out", &mut self.classifier.bias),
        ]);
        all
    }

    /// Random initial weights, flattened in the order of `parameters`. `gain` scales each by its name.
    pub fn init_weights(&mut self, gain: impl Fn(&str) -> f64, random: &mut Random) -> Vec<f32> {
        let mut weights = Vec::new();
        for (name, Tensor { value, .. }) in self.parameters() {
            let default_std = 1.0 / (value.rows() as f64).sqrt();
            let std = match name {
                "mix_b1" | "mlp_b1" | "b_out" => 0.0,
                // Residual branches start small, and the inducing points far apart. Otherwise, for
                // about one seed in ten, all inducing points learn to attend to the same keys.
                "mix_w2" | "wo" | "wo2" | "mlp_w2" => 0.2 * default_std,
                "inducing" => std::f64::consts::SQRT_2,
                _ => default_std,
            };
            weights.extend(
                value.as_slice().iter().map(|_| (gain(name) * std * random.normal()) as f32),
            );
        }
        weights
    }

    /// Copies flattened weights into the parameters, and zeroes their gradients.
    pub fn load_weights(&mut self, mut weights: &[f32]) {
        for (_, Tensor { value, gradient }) in self.parameters() {
            let (own, rest) = weights.split_at(value.as_slice().len());
            value.as_mut_slice().copy_from_slice(own);
            weights = rest;
            gradient.as_mut_slice().fill(0.0);
        }
    }

    /// Flattens the gradients, in the order of the weights.
    pub fn copy_gradient_to(&mut self, flat: &mut Vec<f32>) {
        flat.clear();
        for (_, parameter) in self.parameters() {
            flat.extend_from_slice(parameter.gradient.as_slice());
        }
    }
}
