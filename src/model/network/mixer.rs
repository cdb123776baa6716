//! The token mixer: how information passes between points. The five networks differ only here.

use super::attention::{AttentionLayer, Mode};
use super::layers::{LayerNorm, Mlp, Residual};
use super::{INDUCING_POINTS, Model, Parameters, Tensor, WIDTH};
use crate::attention::Matrix;

pub enum Mixer {
    /// No mixing: an MLP on each point.
    Alone(Box<Mlp>),
    /// An MLP, then one pooled vector for all points: Deep Sets and PointNet.
    Pooled(Box<Mlp>, Pool),
    /// Self-attention: a Transformer.
    Attention(Box<AttentionLayer>),
    /// Attention through a few inducing points: a Set Transformer.
    Induced(Box<Induced>),
}

impl Mixer {
    pub fn new(model: Model) -> Self {
        match model {
            Model::Alone => Self::Alone(Mlp::new().into()),
            Model::Mean | Model::Max => {
                Self::Pooled(Mlp::new().into(), Pool::new(model == Model::Max))
            }
            Model::Attention => Self::Attention(AttentionLayer::new().into()),
            Model::Induced => Self::Induced(Induced::new().into()),
        }
    }

    /// Only self-attention uses `bias`.
    pub fn forward(&mut self, x: &Tensor, bias: Option<&Matrix<f32>>, mode: Mode) {
        match self {
            Self::Alone(mlp) => mlp.forward(x),
            Self::Pooled(mlp, pool) => {
                mlp.forward(x);
                pool.forward(&mlp.out.y);
            }
            Self::Attention(attention) => attention.forward(x, x, bias, mode),
            Self::Induced(induced) => induced.forward(x, mode),
        }
    }

    pub fn backward(&mut self, x: &mut Tensor) {
        match self {
            Self::Alone(mlp) => mlp.backward(x),
            Self::Pooled(mlp, pool) => {
                pool.backward(&mut mlp.out.y);
                mlp.backward(x);
            }
            Self::Attention(attention) => attention.backward(None, x),
            Self::Induced(induced) => induced.backward(x),
        }
    }

    /// The output of the last `forward`.
    pub fn y(&mut self) -> &mut Tensor {
        match self {
            Self::Alone(mlp) => &mut mlp.out.y,
            Self::Pooled(_, pool) => &mut pool.y,
            Self::Attention(attention) => &mut attention.out.y,
            Self::Induced(induced) => &mut induced.broadcast.out.y,
        }
    }

    /// The attention whose keys are the points.
    pub fn head(&self) -> Option<&AttentionLayer> {
        match self {
            Self::Alone(_) | Self::Pooled(..) => None,
            Self::Attention(attention) => Some(attention),
            Self::Induced(induced) => Some(&induced.gather),
        }
    }

    pub fn parameters(&mut self) -> Parameters<'_> {
        match self {
            Self::Alone(mlp) | Self::Pooled(mlp, _) => {
                mlp.parameters(["mix_w1", "mix_b1", "mix_w2"])
            }
            Self::Attention(attention) => attention.parameters(["wq", "wk", "wv", "wo"]),
            Self::Induced(induced) => {
                let mut all = vec![("inducing", &mut induced.points)];
                all.extend(induced.gather.parameters(["wq", "wk", "wv", "wo"]));
                all.extend(induced.broadcast.parameters(["wq2", "wk2", "wv2", "wo2"]));
                all
            }
        }
    }
}

/// Every point gets the mean of x over the points, or else each column's maximum.
pub struct Pool {
    /// For max pooling, the row that holds each column's maximum.
    argmax: Option<[usize; WIDTH]>,
    pub y: Tensor,
}

impl Pool {
    pub fn new(is_max: bool) -> Self {
        Self { argmax: is_max.then_some([0; WIDTH]), y: Tensor::new(0, WIDTH) }
    }

    pub fn forward(&mut self, x: &Tensor) {
        let mut pooled = [0.0; WIDTH];
        if let Some(argmax) = &mut self.argmax {
            pooled.fill(f32::NEG_INFINITY);
            for (i, row) in x.value.iter_rows().enumerate() {
                for c in 0..WIDTH {
                    if row[c] > pooled[c] {
                        (pooled[c], argmax[c]) = (row[c], i);
                    }
                }
            }
        } else {
            pooled = column_sums(x.value.as_slice()).map(|sum| sum / x.rows() as f32);
        }
        self.y.reset(x.rows(), WIDTH);
        self.y.value.as_mut_slice().as_chunks_mut().0.fill(pooled);
    }

    pub fn backward(&self, x: &mut Tensor) {
        let d_pooled = column_sums(self.y.gradient.as_slice());
        if let Some(argmax) = &self.argmax {
            for (c, &row) in argmax.iter().enumerate() {
                x.gradient.row_mut(row)[c] += d_pooled[c];
            }
        } else {
            let share = 1.0 / x.rows() as f32;
            for d_x in x.gradient.as_mut_slice().chunks_exact_mut(WIDTH) {
                elementwise!(d_x, d_pooled => d_x + d_pooled * share);
            }
        }
    }
}

fn column_sums(rows: &[f32]) -> [f32; WIDTH] {
    let mut sums = [0.0; WIDTH];
    for row in rows.chunks_exact(WIDTH) {
        elementwise!(sums, row => sums + row);
    }
    sums
}

/// `Z = LN(I + Attend(I, x))`, then `y = Attend(x, Z)`. The few rows of I are learned.
pub struct Induced {
    /// I, the inducing points.
    points: Tensor,
    /// The inducing points attend to x.
    gather: AttentionLayer,
    residual: Residual,
    norm: LayerNorm,
    /// x attends to Z.
    broadcast: AttentionLayer,
}

impl Induced {
    fn new() -> Self {
        Self {
            points: Tensor::new(INDUCING_POINTS, WIDTH),
            gather: AttentionLayer::new(),
            residual: Residual::new(),
            norm: LayerNorm::new(),
            broadcast: AttentionLayer::new(),
        }
    }

    fn forward(&mut self, x: &Tensor, mode: Mode) {
        self.gather.forward(&self.points, x, None, mode);
        self.residual.forward(&self.points, &self.gather.out.y);
        self.norm.forward(&self.residual.y);
        self.broadcast.forward(x, &self.norm.y, None, mode);
    }

    fn backward(&mut self, x: &mut Tensor) {
        self.broadcast.backward(Some(x), &mut self.norm.y);
        self.norm.backward(&mut self.residual.y);
        self.residual.backward(&mut self.points, &mut self.gather.out.y);
        self.gather.backward(Some(&mut self.points), x);
    }
}
