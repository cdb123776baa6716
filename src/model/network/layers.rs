//! The layers that treat each point by itself. `d_x` is ∂loss/∂x.

use super::lanes::where_positive;
use super::products::{add_product, add_product_with_transposed, add_transposed_product};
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
        add_product(&mut self.y.value, &x.value, &self.w.value);
    }

    /// `d_x += d_y Wᵀ`
    pub fn backward(&mut self, x: &mut Tensor) {
        add_product_with_transposed(&mut x.gradient, &self.y.gradient, &self.w.value);
        self.backward_to_weights(x);
    }

    /// `d_W += xᵀ d_y`
    pub fn backward_to_weights(&mut self, x: &Tensor) {
        add_transposed_product(&mut self.w.gradient, &x.value, &self.y.gradient);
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
            each!(hidden, z, b => where_positive(z + b, z + b));
        }
        self.out.forward(&self.hidden);
    }

    pub fn backward(&mut self, x: &mut Tensor) {
        self.out.backward(&mut self.hidden);
        for i in 0..x.rows() {
            let (hidden, d_hidden) = (self.hidden.value.row(i), self.hidden.gradient.row(i));
            let (d_z, d_b) = (self.first.y.gradient.row_mut(i), self.bias.gradient.row_mut(0));
            each!(d_z, hidden, d_hidden => where_positive(hidden, d_hidden));
            each!(d_b, d_z => d_b + d_z);
        }
        self.first.backward(x);
    }

    pub fn parameters(&mut self, [w1, b, w2]: [&'static str; 3]) -> Parameters<'_> {
        vec![(w1, &mut self.first.w), (b, &mut self.bias), (w2, &mut self.out.w)]
    }
}

/// Layer normalisation: `y = (x − mean) / √(variance + ε)`, over each point's own numbers.
pub struct Norm {
    pub y: Tensor,
    /// Each point's `1 / √(variance + ε)`.
    scales: Vec<f32>,
}

impl Norm {
    const EPSILON: f32 = 1e-5;
    const PER_NUMBER: f32 = 1.0 / WIDTH as f32;

    pub fn new() -> Self {
        Self { y: Tensor::new(0, WIDTH), scales: Vec::new() }
    }

    pub fn forward(&mut self, x: &Tensor) {
        self.y.reset(x.rows(), WIDTH);
        self.scales.clear();
        for i in 0..x.rows() {
            let (x, y) = (x.value.row(i), self.y.value.row_mut(i));
            let mean = total!(x => x) * Self::PER_NUMBER;
            let variance = total!(x => (x - mean) * (x - mean)) * Self::PER_NUMBER;
            let scale = 1.0 / (variance + Self::EPSILON).sqrt();
            each!(y, x => (x - mean) * scale);
            self.scales.push(scale);
        }
    }

    /// Neither a shift of x nor a stretch changes y, so those parts of `d_y` are taken out.
    pub fn backward(&self, x: &mut Tensor) {
        for (i, &scale) in self.scales.iter().enumerate() {
            let (y, d_y, d_x) =
                (self.y.value.row(i), self.y.gradient.row(i), x.gradient.row_mut(i));
            let shift = total!(d_y => d_y) * Self::PER_NUMBER;
            let stretch = total!(d_y, y => d_y * y) * Self::PER_NUMBER;
            each!(d_x, d_y, y => d_x + (d_y - shift - y * stretch) * scale);
        }
    }
}

/// A residual addition: `y = a + b`.
pub struct Sum {
    pub y: Tensor,
}

impl Sum {
    pub fn new() -> Self {
        Self { y: Tensor::new(0, WIDTH) }
    }

    pub fn forward(&mut self, a: &Tensor, b: &Tensor) {
        self.y.reset(a.rows(), WIDTH);
        let (y, a, b) = (self.y.value.as_mut_slice(), a.value.as_slice(), b.value.as_slice());
        each!(y, a, b => a + b);
    }

    pub fn backward(&self, a: &mut Tensor, b: &mut Tensor) {
        let d_y = self.y.gradient.as_slice();
        for d_x in [a.gradient.as_mut_slice(), b.gradient.as_mut_slice()] {
            each!(d_x, d_y => d_x + d_y);
        }
    }
}
