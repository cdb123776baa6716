//! One head of attention, as a layer that learns.

use super::lanes::exponentiate;
use super::layers::Linear;
use super::products::{add_product, add_product_with_transposed, add_transposed_product};
use super::{Parameters, Tensor, WIDTH};
use crate::attention::{Temperature, fused_attention};

#[derive(Clone, Copy)]
pub enum Mode {
    /// At T = 1, keeping A for `backward`. The number of keys is a multiple of eight.
    Training,
    /// On any number of points, through the fused kernel.
    Using(Temperature),
}

/// `y = softmax(Q Kᵀ / √d_k) V W_O`
pub struct Attend {
    pub q: Linear,
    pub k: Linear,
    pub v: Linear,
    a: Tensor,
    /// `A V`
    pub read: Tensor,
    pub out: Linear,
}

impl Attend {
    /// `1 / √d_k`
    const SCALE: f32 = 1.0 / WIDTH.isqrt() as f32;

    pub fn new() -> Self {
        let [q, k, v, out] = [(); 4].map(|()| Linear::new(WIDTH, WIDTH));
        let [a, read] = [(); 2].map(|()| Tensor::new(0, WIDTH));
        Self { q, k, v, a, read, out }
    }

    pub fn forward(&mut self, asking: &Tensor, consulted: &Tensor, mode: Mode) {
        let Self { q, k, v, a, read, out } = self;
        q.forward(asking);
        k.forward(consulted);
        v.forward(consulted);
        read.reset(asking.rows(), WIDTH);
        if let Mode::Using(t) = mode {
            // It refuses only what is not finite, and training keeps no such weights.
            if let Ok(y) = fused_attention(&q.y.value, &k.y.value, &v.y.value, t) {
                read.value = y;
            }
        } else {
            a.reset(asking.rows(), consulted.rows());
            add_product_with_transposed(&mut a.value, &q.y.value, &k.y.value);
            for i in 0..a.rows() {
                let row = a.value.row_mut(i);
                exponentiate(row, Self::SCALE);
                let per_sum = 1.0 / total!(row => row);
                each!(row => row * per_sum);
            }
            add_product(&mut read.value, &a.value, &v.y.value);
        }
        out.forward(read);
    }

    /// `asking` is `None` in self-attention, where it is `consulted`.
    pub fn backward(&mut self, asking: Option<&mut Tensor>, consulted: &mut Tensor) {
        let Self { q, k, v, a, read, out } = self;
        out.backward(read);

        // Through A V.
        add_transposed_product(&mut v.y.gradient, &a.value, &read.gradient);
        add_product_with_transposed(&mut a.gradient, &read.gradient, &v.y.value);

        // Through softmax, in place. A score gains as far as its key does better than the row's mean.
        for i in 0..a.rows() {
            let (a, d) = (a.value.row(i), a.gradient.row_mut(i));
            let mean = total!(a, d => a * d);
            each!(d, a => a * (d - mean) * Self::SCALE);
        }

        // Through Q Kᵀ.
        add_product(&mut q.y.gradient, &a.gradient, &k.y.value);
        add_transposed_product(&mut k.y.gradient, &a.gradient, &q.y.value);

        v.backward(consulted);
        k.backward(consulted);
        q.backward(asking.unwrap_or(consulted));
    }

    pub fn parameters(&mut self, names: [&'static str; 4]) -> Parameters<'_> {
        names
            .into_iter()
            .zip([&mut self.q.w, &mut self.k.w, &mut self.v.w, &mut self.out.w])
            .collect()
    }
}
