//! What attention costs as a cloud grows: among all the points, and through inducing points.

use super::network::{INDUCING_POINTS, WIDTH};
use crate::attention::{Error, Matrix, Temperature, fused_attention};
use crate::clock::now;
use crate::pace::Pace;
use crate::random::Random;

pub const SIZES: [usize; 6] = [128, 256, 512, 1024, 2048, 4096];
/// Browsers blur their clocks, by up to a millisecond.
const LEAST_MILLISECONDS: f64 = 40.0;
const SCORES_BETWEEN_PAUSES: usize = 1 << 20;

/// The numbers of queries and of keys in each attention of the two layers.
fn attentions(n: usize) -> [Vec<[usize; 2]>; 2] {
    [vec![[n, n]], vec![[INDUCING_POINTS, n], [n, INDUCING_POINTS]]]
}

pub fn scores(n: usize) -> [usize; 2] {
    attentions(n).map(|all| all.iter().map(|[m, n]| m * n).sum())
}

/// For each of `SIZES`, the two layers' milliseconds in the fused kernel.
pub async fn measure(pace: &Pace) -> Result<Vec<[f64; 2]>, Error> {
    // The engine is still optimising the kernel in the first run.
    time(&[[SIZES[0]; 2]], pace).await?;
    let mut times = Vec::new();
    for (index, n) in SIZES.into_iter().enumerate() {
        let [full, induced] = attentions(n);
        times.push([time(&full, pace).await?, time(&induced, pace).await?]);
        pace.reached(index + 1, SIZES.len());
    }
    Ok(times)
}

async fn time(attentions: &[[usize; 2]], pace: &Pace) -> Result<f64, Error> {
    let mut random = Random::new(1);
    let mut rows = |n: usize| {
        Matrix::new((0..n * WIDTH).map(|_| random.uniform() as f32 - 0.5).collect(), WIDTH)
    };
    let mut calls = Vec::new();
    for &[m, n] in attentions {
        let at_once = m.min(SCORES_BETWEEN_PAUSES / n);
        calls.push((m / at_once, rows(at_once)?, rows(n)?));
    }
    let (mut spent, mut passes) = (0.0, 0.0);
    while spent < LEAST_MILLISECONDS {
        for (count, q, k) in &calls {
            for _ in 0..*count {
                let began = now();
                std::hint::black_box(fused_attention(q, k, k, Temperature::ONE)?);
                spent += now() - began;
                pace.work(q.rows() * k.rows()).await;
            }
        }
        passes += 1.0;
    }
    Ok(spent / passes)
}
