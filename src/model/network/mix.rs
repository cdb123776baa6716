//! How a point hears of the others: the one thing in which the five networks differ.

use super::attend::{Attend, Mode};
use super::layers::{Mlp, Norm, Sum};
use super::{INDUCING_POINTS, Model, Parameters, Tensor, WIDTH};

pub enum Mix {
    /// It does not.
    Alone(Box<Mlp>),
    /// One summary for all: Deep Sets, and PointNet.
    Pooled(Box<Mlp>, Pool),
    /// A summary each: a Transformer.
    Attention(Box<Attend>),
    /// A summary each, through a few go-betweens: a Set Transformer.
    Induced(Box<Induced>),
}

impl Mix {
    pub fn new(model: Model) -> Self {
        match model {
            Model::Alone => Self::Alone(Mlp::new().into()),
            Model::Mean | Model::Max => {
                Self::Pooled(Mlp::new().into(), Pool::new(model == Model::Max))
            }
            Model::Attention => Self::Attention(Attend::new().into()),
            Model::Induced => Self::Induced(Induced::new().into()),
        }
    }

    pub fn forward(&mut self, x: &Tensor, mode: Mode) {
        match self {
            Self::Alone(f) => f.forward(x),
            Self::Pooled(f, pool) => {
                f.forward(x);
                pool.forward(&f.out.y);
            }
            Self::Attention(attend) => attend.forward(x, x, mode),
            Self::Induced(induced) => induced.forward(x, mode),
        }
    }

    pub fn backward(&mut self, x: &mut Tensor) {
        match self {
            Self::Alone(f) => f.backward(x),
            Self::Pooled(f, pool) => {
                pool.backward(&mut f.out.y);
                f.backward(x);
            }
            Self::Attention(attend) => attend.backward(None, x),
            Self::Induced(induced) => induced.backward(x),
        }
    }

    pub fn y(&mut self) -> &mut Tensor {
        match self {
            Self::Alone(f) => &mut f.out.y,
            Self::Pooled(_, pool) => &mut pool.y,
            Self::Attention(attend) => &mut attend.out.y,
            Self::Induced(induced) => &mut induced.hand_back.out.y,
        }
    }

    /// The attention whose keys are the points.
    pub fn head(&self) -> Option<&Attend> {
        match self {
            Self::Alone(_) | Self::Pooled(..) => None,
            Self::Attention(attend) => Some(attend),
            Self::Induced(induced) => Some(&induced.gather),
        }
    }

    pub fn parameters(&mut self) -> Parameters<'_> {
        match self {
            Self::Alone(f) | Self::Pooled(f, _) => f.parameters(["mix_w1", "mix_b1", "mix_w2"]),
            Self::Attention(attend) => attend.parameters(["wq", "wk", "wv", "wo"]),
            Self::Induced(induced) => {
                let mut all = vec![("inducing", &mut induced.points)];
                all.extend(induced.gather.parameters(["wq", "wk", "wv", "wo"]));
                all.extend(induced.hand_back.parameters(["wq2", "wk2", "wv2", "wo2"]));
                all
            }
        }
    }
}

/// Every point gets the mean of x over the points, or else each column's maximum.
pub struct Pool {
    /// For a maximum, the point that supplied each column.
    winners: Option<[usize; WIDTH]>,
    y: Tensor,
}

impl Pool {
    fn new(is_max: bool) -> Self {
        Self { winners: is_max.then_some([0; WIDTH]), y: Tensor::new(0, WIDTH) }
    }

    fn forward(&mut self, x: &Tensor) {
        let mut summary = [0.0; WIDTH];
        if let Some(winners) = &mut self.winners {
            summary.fill(f32::NEG_INFINITY);
            for (i, row) in x.value.as_slice().as_chunks::<WIDTH>().0.iter().enumerate() {
                for c in 0..WIDTH {
                    if row[c] > summary[c] {
                        (summary[c], winners[c]) = (row[c], i);
                    }
                }
            }
        } else {
            summary = column_sums(x.value.as_slice()).map(|sum| sum / x.rows() as f32);
        }
        self.y.reset(x.rows(), WIDTH);
        self.y.value.as_mut_slice().as_chunks_mut().0.fill(summary);
    }

    fn backward(&self, x: &mut Tensor) {
        let d_summary = column_sums(self.y.gradient.as_slice());
        if let Some(winners) = &self.winners {
            for (c, &winner) in winners.iter().enumerate() {
                x.gradient.row_mut(winner)[c] += d_summary[c];
            }
        } else {
            let share = 1.0 / x.rows() as f32;
            for d_x in x.gradient.as_mut_slice().chunks_exact_mut(WIDTH) {
                each!(d_x, d_summary => d_x + d_summary * share);
            }
        }
    }
}

fn column_sums(rows: &[f32]) -> [f32; WIDTH] {
    let mut sums = [0.0; WIDTH];
    for row in rows.chunks_exact(WIDTH) {
        each!(sums, row => sums + row);
    }
    sums
}

/// `Z = LN(I + Attend(I, x))`, then `y = Attend(x, Z)`. The few rows of I are learned.
pub struct Induced {
    points: Tensor,
    gather: Attend,
    informed: Sum,
    norm: Norm,
    hand_back: Attend,
}

impl Induced {
    fn new() -> Self {
        let points = Tensor::new(INDUCING_POINTS, WIDTH);
        Self {
            points,
            gather: Attend::new(),
            informed: Sum::new(),
            norm: Norm::new(),
            hand_back: Attend::new(),
        }
    }

    fn forward(&mut self, x: &Tensor, mode: Mode) {
        self.gather.forward(&self.points, x, mode);
        self.informed.forward(&self.points, &self.gather.out.y);
        self.norm.forward(&self.informed.y);
        self.hand_back.forward(x, &self.norm.y, mode);
    }

    fn backward(&mut self, x: &mut Tensor) {
        self.hand_back.backward(Some(x), &mut self.norm.y);
        self.norm.backward(&mut self.informed.y);
        self.informed.backward(&mut self.points, &mut self.gather.out.y);
        self.gather.backward(Some(&mut self.points), x);
    }
}
