//! One head of attention, as a trainable layer.

use super::layers::Linear;
use super::matmul::{add_matmul, add_matmul_nt, add_matmul_tn};
use super::simd::softmax_in_place;
use super::{Parameters, Tensor, WIDTH};
use crate::attention::{Matrix, Temperature, fused_attention, softmax};

#[derive(Clone, Copy)]
pub enum Mode {
    /// At T = 1, keeping A for `backward`.
    Train,
    /// Inference, through the fused kernel unless there is a bias.
    Eval(Temperature),
}

/// `y = softmax(Q Kᵀ / √d_k + bias) V W_O`
pub struct AttentionLayer {
    pub q: Linear,
    pub k: Linear,
    pub v: Linear,
    /// The attention weights, where the fused kernel is not used.
    a: Tensor,
    /// `A V`
    pub context: Tensor,
    pub out: Linear,
}

impl AttentionLayer {
    /// `1 / √d_k`
    const SCALE: f32 = 1.0 / WIDTH.isqrt() as f32;

    /// The bias of a masked key. It acts as −∞ at T = 1, but is finite, as `softmax_in_place` needs.
    const MASKED: f32 = -1e4;

    pub fn new() -> Self {
        Self {
            q: Linear::new(WIDTH, WIDTH),
            k: Linear::new(WIDTH, WIDTH),
            v: Linear::new(WIDTH, WIDTH),
            a: Tensor::new(0, WIDTH),
            context: Tensor::new(0, WIDTH),
            out: Linear::new(WIDTH, WIDTH),
        }
    }

    /// Q is projected from `queries`, and both K and V from `keys`. `bias` is −∞ where it masks.
    pub fn forward(
        &mut self,
        queries: &Tensor,
        keys: &Tensor,
        bias: Option<&Matrix<f32>>,
        mode: Mode,
    ) {
        let Self { q, k, v, a, context, out } = self;
        q.forward(queries);
        k.forward(keys);
        v.forward(keys);
        context.reset(queries.rows(), WIDTH);
        if let (Mode::Eval(t), None) = (mode, bias) {
            // It fails only if the model has diverged beyond `f32`, and A V then stays 0.
            if let Ok(y) = fused_attention(&q.y.value, &k.y.value, &v.y.value, t) {
                context.value = y;
            }
        } else {
            a.reset(queries.rows(), keys.rows());
            add_matmul_nt(&mut a.value, &q.y.value, &k.y.value);
            for i in 0..a.rows() {
                let row = a.value.row_mut(i);
                let bias = bias.map_or(&[][..], |bias| bias.row(i));
                Self::softmax(row, bias, mode);
            }
            add_matmul(&mut context.value, &a.value, &v.y.value);
        }
        out.forward(context);
    }

    /// From a row of Q Kᵀ to that row of A. Only at T = 1 may `bias` be empty.
    fn softmax(row: &mut [f32], bias: &[f32], mode: Mode) {
        if let Mode::Eval(t) = mode
            && t != Temperature::ONE
        {
            let scores =
                row.iter().zip(bias).map(|(dot, bias)| f64::from(dot * Self::SCALE + bias));
            let weights = softmax(&Vec::from_iter(scores), t);
            row.iter_mut().zip(weights).for_each(|(a, weight)| *a = weight as f32);
            return;
        }
        for (dot, bias) in row.iter_mut().zip(bias) {
            *dot += bias.max(Self::MASKED) / Self::SCALE;
        }
        softmax_in_place(row, Self::SCALE);
    }

    /// `queries` is `None` in self-attention, where it is `keys`.
    pub fn backward(&mut self, queries: Option<&mut Tensor>, keys: &mut Tensor) {
        let Self { q, k, v, a, context, out } = self;
        out.backward(context);

        // Through A V.
        add_matmul_tn(&mut v.y.gradient, &a.value, &context.gradient);
        add_matmul_nt(&mut a.gradient, &context.gradient, &v.y.value);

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
