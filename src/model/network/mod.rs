//! Five small networks that label points. They differ only in `Mix`, their token mixer:
//!
//! ```text
//! x = h W_in;   x += Mix(LN(x));   x += MLP(LN(x));   logits = LN(x) W_out + b
//! ```
//!
//! Each layer owns its output tensor `y`. `forward` fills `y.value`. `backward` reads ∂loss/∂y from
//! `y.gradient`, and accumulates into the gradients of the layer's inputs and weights.

#[macro_use]
mod simd;
mod attention;
mod classifier;
mod layers;
mod matmul;
mod mixer;
mod tensor;

pub use attention::Mode;
use classifier::Classifier;
use layers::{LayerNorm, Linear, Mlp, Residual};
use mixer::Mixer;
pub use tensor::Tensor;

use super::rooms::Class;
use super::rules::{FEATURES, features_of};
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

pub struct Network {
    pub h: Tensor,
    pub embed: Linear,
    pub mix_norm: LayerNorm,
    pub mix: Mixer,
    pub mixed: Residual,
    pub mlp_norm: LayerNorm,
    pub mlp: Mlp,
    pub refined: Residual,
    pub last_norm: LayerNorm,
    pub classifier: Classifier,
}

impl Network {
    pub fn new(model: Model) -> Self {
        Self {
            h: Tensor::new(0, FEATURES),
            embed: Linear::new(FEATURES, WIDTH),
            mix_norm: LayerNorm::new(),
            mix: Mixer::new(model),
            mixed: Residual::new(),
            mlp_norm: LayerNorm::new(),
            mlp: Mlp::new(),
            refined: Residual::new(),
            last_norm: LayerNorm::new(),
            classifier: Classifier::new(),
        }
    }

    /// Its only input is coordinates, so labels cannot leak into it.
    pub fn forward(&mut self, points: &[[f64; 3]], mode: Mode) {
        self.h.reset(points.len(), FEATURES);
        for (i, &point) in points.iter().enumerate() {
            self.h.value.row_mut(i).copy_from_slice(&features_of(point).map(|x| x as f32));
        }
        self.embed.forward(&self.h);

        self.mix_norm.forward(&self.embed.y);
        self.mix.forward(&self.mix_norm.y, mode);
        self.mixed.forward(&self.embed.y, self.mix.y());

        self.mlp_norm.forward(&self.mixed.y);
        self.mlp.forward(&self.mlp_norm.y);
        self.refined.forward(&self.mixed.y, &self.mlp.out.y);

        self.last_norm.forward(&self.refined.y);
        self.classifier.forward(&self.last_norm.y);
    }

    /// Accumulates the gradient of `scale` × the mean loss, after a `forward` in `Mode::Train`.
    pub fn backward(&mut self, targets: &[Class], scale: f32) {
        self.classifier.backward(&mut self.last_norm.y, targets, scale);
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
        all.extend([
            ("w_out", &mut self.classifier.linear.w),
            ("b_out", &mut self.classifier.bias),
        ]);
        all
    }

    /// Random initial weights, flattened in the order of `parameters`.
    pub fn init_weights(&mut self, random: &mut Random) -> Vec<f32> {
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
            weights.extend(value.as_slice().iter().map(|_| (std * random.normal()) as f32));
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
