//! Every layer in plain loops, each backward under its forward. The tuned layers are tested
//! against these.
//!
//! A matrix has a row for each point. `d_y` is ∂loss/∂y, and a backward takes it to the gradients
//! of what the forward was given. Each is the chain rule on the forward's own loops: wherever that
//! has `y += a * b`, this has `d_a += d_y * b` and `d_b += d_y * a`.

// The indices are the formulas' own.
#![allow(clippy::needless_range_loop)]

pub type Rows = Vec<Vec<f64>>;

fn zeros(rows: usize, columns: usize) -> Rows {
    vec![vec![0.0; columns]; rows]
}

fn zeros_like(m: &Rows) -> Rows {
    zeros(m.len(), m[0].len())
}

/// `y = x W`
pub fn linear(x: &Rows, w: &Rows) -> Rows {
    let mut y = zeros(x.len(), w[0].len());
    for i in 0..x.len() {
        for f in 0..w.len() {
            for c in 0..w[0].len() {
                y[i][c] += x[i][f] * w[f][c];
            }
        }
    }
    y
}

/// `[d_x, d_w]`. All points share W, so its gradient is a sum over them.
pub fn linear_backward(x: &Rows, w: &Rows, d_y: &Rows) -> [Rows; 2] {
    let (mut d_x, mut d_w) = (zeros_like(x), zeros_like(w));
    for i in 0..x.len() {
        for f in 0..w.len() {
            for c in 0..w[0].len() {
                d_x[i][f] += d_y[i][c] * w[f][c];
                d_w[f][c] += d_y[i][c] * x[i][f];
            }
        }
    }
    [d_x, d_w]
}

/// `y = a + b`, the residual addition. Its backward hands `d_y` to both, unchanged.
pub fn add(a: &Rows, b: &Rows) -> Rows {
    let mut y = zeros_like(a);
    for i in 0..a.len() {
        for c in 0..a[0].len() {
            y[i][c] = a[i][c] + b[i][c];
        }
    }
    y
}

/// `y = ReLU(z + b)`
pub fn relu(z: &Rows, b: &[f64]) -> Rows {
    let mut y = zeros_like(z);
    for i in 0..z.len() {
        for c in 0..b.len() {
            y[i][c] = (z[i][c] + b[c]).max(0.0);
        }
    }
    y
}

/// `(d_z, d_b)`. A unit that was off passes nothing back.
pub fn relu_backward(y: &Rows, d_y: &Rows) -> (Rows, Vec<f64>) {
    let (mut d_z, mut d_b) = (zeros_like(y), vec![0.0; y[0].len()]);
    for i in 0..y.len() {
        for c in 0..d_b.len() {
            if y[i][c] > 0.0 {
                d_z[i][c] = d_y[i][c];
                d_b[c] += d_y[i][c];
            }
        }
    }
    (d_z, d_b)
}

/// A row's mean, and its `√(variance + ε)`.
fn mean_and_deviation(row: &[f64]) -> (f64, f64) {
    let mean = row.iter().sum::<f64>() / row.len() as f64;
    let variance = row.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / row.len() as f64;
    (mean, (variance + 1e-5).sqrt())
}

/// `y = (x − mean) / √(variance + ε)`, within each row.
pub fn layer_norm(x: &Rows) -> Rows {
    let mut y = zeros_like(x);
    for i in 0..x.len() {
        let (mean, deviation) = mean_and_deviation(&x[i]);
        for c in 0..x[0].len() {
            y[i][c] = (x[i][c] - mean) / deviation;
        }
    }
    y
}

/// `d_x`. An entry reaches its own y directly, and every y of its row through the mean and the
/// variance.
pub fn layer_norm_backward(x: &Rows, d_y: &Rows) -> Rows {
    let (y, width, mut d_x) = (layer_norm(x), x[0].len(), zeros_like(x));
    for i in 0..x.len() {
        let (_, deviation) = mean_and_deviation(&x[i]);
        for c in 0..width {
            d_x[i][c] += d_y[i][c] / deviation;
            for other in 0..width {
                d_x[i][c] -=
                    d_y[i][other] * (1.0 + y[i][other] * y[i][c]) / (width as f64 * deviation);
            }
        }
    }
    d_x
}

/// `pⱼ = exp(sⱼ) / Σₗ exp(sₗ)`.
pub fn softmax(s: &[f64]) -> Vec<f64> {
    crate::attention::softmax(s, crate::attention::Temperature::ONE)
}

/// `d_s`. Raising one score raises its own share and lowers all the others.
pub fn softmax_backward(p: &[f64], d_p: &[f64]) -> Vec<f64> {
    let mut d_s = vec![0.0; p.len()];
    for j in 0..p.len() {
        d_s[j] += d_p[j] * p[j];
        for l in 0..p.len() {
            d_s[j] -= d_p[l] * p[l] * p[j];
        }
    }
    d_s
}

/// `A = softmax(Q Kᵀ / √d_k + bias)`, row by row.
pub fn attention_weights(q: &Rows, k: &Rows, bias: &Rows) -> Rows {
    let (scale, mut s) = (1.0 / (q[0].len() as f64).sqrt(), bias.clone());
    for i in 0..q.len() {
        for j in 0..k.len() {
            for c in 0..q[0].len() {
                s[i][j] += scale * q[i][c] * k[j][c];
            }
        }
    }
    s.iter().map(|row| softmax(row)).collect()
}

/// `[d_q, d_k]`. A masked pair has no weight, and so passes nothing back. The rest of attention is
/// `linear(A, V)`.
pub fn attention_weights_backward(q: &Rows, k: &Rows, a: &Rows, d_a: &Rows) -> [Rows; 2] {
    let (scale, mut d_q, mut d_k) =
        (1.0 / (q[0].len() as f64).sqrt(), zeros_like(q), zeros_like(k));
    for i in 0..q.len() {
        let d_s = softmax_backward(&a[i], &d_a[i]);
        for j in 0..k.len() {
            for c in 0..q[0].len() {
                d_q[i][c] += d_s[j] * scale * k[j][c];
                d_k[j][c] += d_s[j] * scale * q[i][c];
            }
        }
    }
    [d_q, d_k]
}

/// How much each point counts in column `c` of a pool: all equally, or only the largest.
fn pool_shares(x: &Rows, c: usize, is_max: bool) -> Vec<f64> {
    let largest = (0..x.len()).fold(0, |best, j| if x[j][c] > x[best][c] { j } else { best });
    (0..x.len())
        .map(|j| if is_max { f64::from(j == largest) } else { 1.0 / x.len() as f64 })
        .collect()
}

/// Every point gets each column's mean, or its maximum.
pub fn pool(x: &Rows, is_max: bool) -> Rows {
    let mut y = zeros_like(x);
    for c in 0..x[0].len() {
        let shares = pool_shares(x, c, is_max);
        for i in 0..x.len() {
            for j in 0..x.len() {
                y[i][c] += shares[j] * x[j][c];
            }
        }
    }
    y
}

/// `d_x`. Under a maximum, only the point that held it learns anything.
pub fn pool_backward(x: &Rows, d_y: &Rows, is_max: bool) -> Rows {
    let mut d_x = zeros_like(x);
    for c in 0..x[0].len() {
        let shares = pool_shares(x, c, is_max);
        for i in 0..x.len() {
            for j in 0..x.len() {
                d_x[j][c] += d_y[i][c] * shares[j];
            }
        }
    }
    d_x
}

/// The mean over the points of `−ln softmax(logits)[target]`.
pub fn cross_entropy(logits: &Rows, targets: &[usize]) -> f64 {
    let mut loss = 0.0;
    for i in 0..logits.len() {
        loss -= softmax(&logits[i])[targets[i]].ln() / logits.len() as f64;
    }
    loss
}

/// `d_logits`: the probabilities minus the one-hot targets, over the number of points.
pub fn cross_entropy_backward(logits: &Rows, targets: &[usize]) -> Rows {
    let mut d_logits = zeros_like(logits);
    for i in 0..logits.len() {
        let p = softmax(&logits[i]);
        for c in 0..p.len() {
            d_logits[i][c] = (p[c] - f64::from(c == targets[i])) / logits.len() as f64;
        }
    }
    d_logits
}
