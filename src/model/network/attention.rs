//! One head of attention, as a trainable layer.

use super::layers::Linear;
use super::matmul::{add_matmul, add_matmul_nt, add_matmul_tn};
use super::simd::softmax_in_place;
use super::{Parameters, Tensor, WIDTH};
use crate::attention::{Temperature, fused_attention};

#[derive(Clone, Copy)]
pub enum Mode {
    /// At T = 1, keeping A for `backward`. The keys must be a multiple of eight, up to 120.
    Train,
    /// Inference on any number of points, through the fused kernel.
    Eval(Temperature),
}

/// `y = softmax(Q Kᵀ / √d_k) V W_O`
pub struct AttentionLayer {
    pub q: Linear,
    pub k: Linear,
    pub v: Linear,
    /// The attention weights, only in training.
    a: Tensor,
    /// `A V`
    pub read: Tensor,
    pub out: Linear,
}

impl AttentionLayer {
    /// `1 / √d_k`
    const SCALE: f32 = 1.0 / WIDTH.isqrt() as f32;

    pub fn new() -> Self {
        Self {
            q: Linear::new(WIDTH, WIDTH),
            k: Linear::new(WIDTH, WIDTH),
            v: Linear::new(WIDTH, WIDTH),
            a: Tensor::new(0, WIDTH),
            read: Tensor::new(0, WIDTH),
            out: Linear::new(WIDTH, WIDTH),
        }
    }

    /// Q is projected from `queries`, and both K and V from `keys`.
    pub fn forward(&mut self, queries: &Tensor, keys: &Tensor, mode: Mode) {
        let Self { q, k, v, a, read, out } = self;
        q.forward(queries);
        k.forward(keys);
        v.forward(keys);
        read.reset(queries.rows(), WIDTH);
        if let Mode::Eval(t) = mode {
            // It fails only if the model has diverged beyond `f32`, and A V then stays 0.
            if let Ok(y) = fused_attention(&q.y.value, &k.y.value, &v.y.value, t) {
                read.value = y;
            }
        } else {
            a.reset(queries.rows(), keys.rows());
            add_matmul_nt(&mut a.value, &q.y.value, &k.y.value);
            for i in 0..a.rows() {
                softmax_in_place(a.value.row_mut(i), Self::SCALE);
            }
            add_matmul(&mut read.value, &a.value, &v.y.value);
        }
        out.forward(read);
    }

    /// `queries` is `None` in self-attention, where it is `keys`.
    pub fn backward(&mut self, queries: Option<&mut Tensor>, keys: &mut Tensor) {
        let Self { q, k, v, a, read, out } = self;
        out.backward(read);

        // Through A V.
        add_matmul_tn(&mut v.y.gradient, &a.value, &read.gradient);
        add_matmul_nt(&mut a.gradient, &read.gradient, &v.y.value);

        // Through softmax, in place: d_Sᵢⱼ = Aᵢⱼ (d_Aᵢⱼ − Σₗ Aᵢₗ d_Aᵢₗ).
        for i in 0..a.rows() {
            let (a, d) = (a.value.row(i), a.gradient.row_mut(i));
            let mean = sum!(a, d => a * d);
            elementwise!(d, a => a * (d - mean) * Self::SCALE);
        }

        // Through Q Kᵀ.
        add_matmul(&mut q.y.gradient, &a.gradient, &k.y.value);
        add_matmul_tn(&mut k.y.gradient, &a.gradient, &q.y.value);

        v.backward(keys);
        k.backward(keys);
        q.backward(queries.unwrap_or(keys));
    }

    pub fn parameters(&mut self, [wq, wk, wv, wo]: [&'static str; 4]) -> Parameters<'_> {
        vec![(wq, &mut self.q.w), (wk, &mut self.k.w), (wv, &mut self.v.w), (wo, &mut self.out.w)]
    }
}
