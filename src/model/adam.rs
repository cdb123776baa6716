//! Adam, with the gradient's length clipped.

const RATE: f32 = 0.01;
const WARM_UP_STEPS: f32 = 30.0;
/// The rate has halved after this many steps. It does not depend on where training will stop, so
/// that a pause changes nothing.
const HALVING_STEPS: f32 = 300.0;
const LONGEST_GRADIENT: f32 = 1.0;
const BETAS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;

#[derive(Clone)]
pub struct Adam {
    pub steps: u32,
    /// For each weight, running means of its gradient and of that gradient's square.
    moments: Vec<[f32; 2]>,
    /// The βs to the power of `steps`: how much of each running mean is still the initial 0.
    unfilled: [f32; 2],
}

impl Adam {
    pub fn new(count: usize) -> Self {
        Self { steps: 0, moments: vec![[0.0; 2]; count], unfilled: [1.0; 2] }
    }

    /// Returns false, having changed nothing, if the gradient is not finite.
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32]) -> bool {
        let length = gradient.iter().map(|g| g * g).sum::<f32>().sqrt();
        if !length.is_finite() {
            return false;
        }
        let clip = LONGEST_GRADIENT / length.max(LONGEST_GRADIENT);
        self.steps += 1;
        let step = self.steps as f32;
        let rate = RATE * (step / WARM_UP_STEPS).min(1.0) / (1.0 + step / HALVING_STEPS);
        self.unfilled = [0, 1].map(|i| self.unfilled[i] * BETAS[i]);
        let [mean_gain, square_gain] = self.unfilled.map(|it| 1.0 / (1.0 - it));
        for i in 0..weights.len() {
            let (g, [mean, square]) = (clip * gradient[i], &mut self.moments[i]);
            *mean = BETAS[0] * *mean + (1.0 - BETAS[0]) * g;
            *square = BETAS[1] * *square + (1.0 - BETAS[1]) * g * g;
            weights[i] -= rate * mean_gain * *mean / ((square_gain * *square).sqrt() + EPSILON);
        }
        true
    }
}
