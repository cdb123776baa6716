//! The cost of full attention and of induced attention, as the number of points grows.

use super::network::{INDUCING_POINTS, WIDTH};
use crate::attention::{Error, Matrix, Temperature, fused_attention};
use crate::clock::now;
use crate::pace::Pace;
use crate::random::Random;

pub const SIZES: [usize; 6] = [128, 256, 512, 1024, 2048, 4096];
/// Each timing runs this long, since browsers coarsen their clocks by up to a millisecond.
const MIN_MILLISECONDS: f64 = 40.0;
const SCORES_BETWEEN_PAUSES: usize = 1 << 20;

/// `[queries, keys]` for each attention call in the full layer, and in the induced layer.
fn call_shapes(n: usize) -> [Vec<[usize; 2]>; 2] {
    [vec![[n, n]], vec![[INDUCING_POINTS, n], [n, INDUCING_POINTS]]]
}

/// How many scores the full layer and the induced layer compute on n points.
pub fn scores(n: usize) -> [usize; 2] {
    call_shapes(n).map(|all| all.iter().map(|[m, n]| m * n).sum())
}

/// For each of `SIZES`, the same two layers' milliseconds in the fused kernel.
pub async fn measure(pace: &Pace) -> Result<Vec<[f64; 2]>, Error> {
    // A warm-up, during which the wasm engine optimises the kernel.
    time(&[[SIZES[0]; 2]], pace).await?;
    let mut times = Vec::new();
    for (index, n) in SIZES.into_iter().enumerate() {
        let [full, induced] = call_shapes(n);
        times.push([time(&full, pace).await?, time(&induced, pace).await?]);
        pace.reached(index + 1, SIZES.len());
    }
    Ok(times)
}

/// The mean milliseconds for one pass over `shapes`. Queries go in batches, so that it can pause.
async fn time(shapes: &[[usize; 2]], pace: &Pace) -> Result<f64, Error> {
    let mut random = Random::new(1);
    let mut rows = |n: usize| {
        Matrix::new((0..n * WIDTH).map(|_| random.uniform() as f32 - 0.5).collect(), WIDTH)
    };
    let mut calls = Vec::new();
    for &[m, n] in shapes {
        let batch_size = m.min(SCORES_BETWEEN_PAUSES / n);
        calls.push((m / batch_size, rows(batch_size)?, rows(n)?));
    }
    let (mut spent, mut passes) = (0.0, 0.0);
    while spent < MIN_MILLISECONDS {
        for (batches, q, k) in &calls {
            for _ in 0..*batches {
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
