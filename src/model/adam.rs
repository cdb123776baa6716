//! Adam, with a learning-rate schedule and gradient-norm clipping.

use serde::{Deserialize, Serialize};

const LEARNING_RATE: f32 = 0.01;
const WARM_UP_STEPS: f32 = 30.0;
/// The learning rate has halved after this many steps. The schedule does not depend on where
/// training will stop, so pausing changes nothing.
const HALVING_STEPS: f32 = 300.0;
const MAX_GRADIENT_NORM: f32 = 1.0;
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
const EPSILON: f32 = 1e-8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Adam {
    pub steps: u32,
    /// The running mean of each weight's gradient.
    m: Vec<f32>,
    /// The running mean of each weight's squared gradient.
    v: Vec<f32>,
    /// β₁ and β₂ to the power of `steps`, for the bias correction.
    beta1_power: f32,
    beta2_power: f32,
}

impl Adam {
    pub fn new(weight_count: usize) -> Self {
        let zeros = vec![0.0; weight_count];
        Self { steps: 0, m: zeros.clone(), v: zeros, beta1_power: 1.0, beta2_power: 1.0 }
    }

    /// Updates the weights. Returns false, having changed nothing, if the gradient is not finite.
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32]) -> bool {
        let norm = gradient.iter().map(|g| g * g).sum::<f32>().sqrt();
        if !norm.is_finite() {
            return false;
        }
        let clip = MAX_GRADIENT_NORM / norm.max(MAX_GRADIENT_NORM);

        self.steps += 1;
        self.beta1_power *= BETA1;
        self.beta2_power *= BETA2;
        let rate = learning_rate(self.steps as f32);
        let m_correction = 1.0 / (1.0 - self.beta1_power);
        let v_correction = 1.0 / (1.0 - self.beta2_power);

        for i in 0..weights.len() {
            let (g, m, v) = (clip * gradient[i], &mut self.m[i], &mut self.v[i]);
            *m = BETA1 * *m + (1.0 - BETA1) * g;
            *v = BETA2 * *v + (1.0 - BETA2) * g * g;
            weights[i] -= rate * m_correction * *m / ((v_correction * *v).sqrt() + EPSILON);
        }
        true
    }
}

/// A linear warm-up, times an inverse-time decay.
fn learning_rate(step: f32) -> f32 {
    LEARNING_RATE * (step / WARM_UP_STEPS).min(1.0) / (1.0 + step / HALVING_STEPS)
}
