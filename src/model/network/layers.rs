//! The layers that treat each point separately. `d_x` is ∂loss/∂x.

use super::matmul::{add_matmul, add_matmul_nt, add_matmul_tn};
use super::simd::where_positive;
use super::{HIDDEN, Parameters, Tensor, WIDTH};

/// `y = x W`
pub struct Linear {
    pub w: Tensor,
    pub y: Tensor,
}

impl Linear {
    pub fn new(inputs: usize, outputs: usize) -> Self {
        Self { w: Tensor::new(inputs, outputs), y: Tensor::new(0, outputs) }
    }

    pub fn forward(&mut self, x: &Tensor) {
        self.y.reset(x.rows(), self.w.value.cols());
        add_matmul(&mut self.y.value, &x.value, &self.w.value);
    }

    /// `d_x += d_y Wᵀ`
    pub fn backward(&mut self, x: &mut Tensor) {
        add_matmul_nt(&mut x.gradient, &self.y.gradient, &self.w.value);
        self.backward_to_weights(x);
    }

    /// `d_W += xᵀ d_y`
    pub fn backward_to_weights(&mut self, x: &Tensor) {
        add_matmul_tn(&mut self.w.gradient, &x.value, &self.y.gradient);
    }
}

/// `y = ReLU(x W₁ + b) W₂`
pub struct Mlp {
    first: Linear,
    bias: Tensor,
    pub hidden: Tensor,
    pub out: Linear,
}

impl Mlp {
    pub fn new() -> Self {
        Self {
            first: Linear::new(WIDTH, HIDDEN),
            bias: Tensor::new(1, HIDDEN),
            hidden: Tensor::new(0, HIDDEN),
            out: Linear::new(HIDDEN, WIDTH),
        }
    }

    pub fn forward(&mut self, x: &Tensor) {
        self.first.forward(x);
        self.hidden.reset(x.rows(), HIDDEN);
        for i in 0..x.rows() {
            let (hidden, z, b) =
                (self.hidden.value.row_mut(i), self.first.y.value.row(i), self.bias.value.row(0));
            elementwise!(hidden, z, b => where_positive(z + b, z + b));
        }
        self.out.forward(&self.hidden);
    }

    pub fn backward(&mut self, x: &mut Tensor) {
        self.out.backward(&mut self.hidden);
        for i in 0..x.rows() {
            let (hidden, d_hidden) = (self.hidden.value.row(i), self.hidden.gradient.row(i));
            let (d_z, d_b) = (self.first.y.gradient.row_mut(i), self.bias.gradient.row_mut(0));
            elementwise!(d_z, hidden, d_hidden => where_positive(hidden, d_hidden));
            elementwise!(d_b, d_z => d_b + d_z);
        }
        self.first.backward(x);
    }

    pub fn parameters(&mut self, [w1, b, w2]: [&'static str; 3]) -> Parameters<'_> {
        vec![(w1, &mut self.first.w), (b, &mut self.bias), (w2, &mut self.out.w)]
    }
}

/// Layer normalisation: `y = (x − mean) / √(variance + ε)`, with no learned parameters.
pub struct LayerNorm {
    pub y: Tensor,
    /// Each point's `1 / √(variance + ε)`.
    inverse_stds: Vec<f32>,
}

impl LayerNorm {
    const EPSILON: f32 = 1e-5;
    const INVERSE_WIDTH: f32 = 1.0 / WIDTH as f32;

    pub fn new() -> Self {
        Self { y: Tensor::new(0, WIDTH), inverse_stds: Vec::new() }
    }

    pub fn forward(&mut self, x: &Tensor) {
        self.y.reset(x.rows(), WIDTH);
        self.inverse_stds.clear();
        for i in 0..x.rows() {
            let (x, y) = (x.value.row(i), self.y.value.row_mut(i));
            let mean = sum!(x => x) * Self::INVERSE_WIDTH;
            let variance = sum!(x => (x - mean) * (x - mean)) * Self::INVERSE_WIDTH;
            let inverse_std = 1.0 / (variance + Self::EPSILON).sqrt();
            elementwise!(y, x => (x - mean) * inverse_std);
            self.inverse_stds.push(inverse_std);
        }
    }

    /// Shifting or scaling x does not change y, so those components of `d_y` are subtracted.
    pub fn backward(&self, x: &mut Tensor) {
        for (i, &inverse_std) in self.inverse_stds.iter().enumerate() {
            let (y, d_y, d_x) =
                (self.y.value.row(i), self.y.gradient.row(i), x.gradient.row_mut(i));
            let shift = sum!(d_y => d_y) * Self::INVERSE_WIDTH;
            let scaling = sum!(d_y, y => d_y * y) * Self::INVERSE_WIDTH;
            elementwise!(d_x, d_y, y => d_x + (d_y - shift - y * scaling) * inverse_std);
        }
    }
}

/// A residual addition: `y = a + b`.
pub struct Residual {
    pub y: Tensor,
}

impl Residual {
    pub fn new() -> Self {
        Self { y: Tensor::new(0, WIDTH) }
    }

    pub fn forward(&mut self, a: &Tensor, b: &Tensor) {
        self.y.reset(a.rows(), WIDTH);
        let (y, a, b) = (self.y.value.as_mut_slice(), a.value.as_slice(), b.value.as_slice());
        elementwise!(y, a, b => a + b);
    }

    pub fn backward(&self, a: &mut Tensor, b: &mut Tensor) {
        let d_y = self.y.gradient.as_slice();
        for d_x in [a.gradient.as_mut_slice(), b.gradient.as_mut_slice()] {
            elementwise!(d_x, d_y => d_x + d_y);
        }
    }
}
