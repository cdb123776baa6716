//! The experiment behind √d_k: queries and keys whose entries are independent standard normals.

use crate::attention::{Error, Matrix, Temperature, scaled_dot_products, softmax};
use crate::pace::Pace;
use crate::random::Random;

pub const MAX_DK: u32 = 512;
pub const PAIRS: usize = 2000;
pub const KEYS: usize = 12;
const VARIANCE_SEED: u64 = 1;
/// Chosen for a typical row: one query on a few keys varies a good deal from seed to seed.
const ROW_SEED: u64 = 50;

/// The sample variance of q·k for each d_k from 1. Each step adds one component to every q and k,
/// so one pass serves all d_k.
pub async fn variances(pace: &Pace) -> Vec<f64> {
    let mut random = Random::new(VARIANCE_SEED);
    let (mut dots, mut variances) = (vec![0.0; PAIRS], Vec::new());
    for dk in 1..=MAX_DK as usize {
        for dot in &mut dots {
            let [q, k] = random.normal_pair();
            *dot += q * k;
        }
        let mean = dots.iter().sum::<f64>() / PAIRS as f64;
        let squares: f64 = dots.iter().map(|dot| (dot - mean) * (dot - mean)).sum();
        variances.push(squares / (PAIRS - 1) as f64);
        pace.step(dk, MAX_DK as usize).await;
    }
    variances
}

/// One query's weights on `KEYS` keys: without the division by √d_k, then with it.
pub fn rows(dk: usize, t: Temperature) -> Result<[Vec<f64>; 2], Error> {
    let vector = |index: usize| {
        let mut random = Random::new(ROW_SEED * 1000 + index as u64);
        (0..dk).map(move |_| random.normal())
    };
    let keys = Matrix::new((0..KEYS).flat_map(vector).collect(), dk)?;
    let scaled = scaled_dot_products(&vector(KEYS).collect::<Vec<_>>(), &keys)?;
    let raw: Vec<f64> = scaled.iter().map(|s| s * (dk as f64).sqrt()).collect();
    Ok([softmax(&raw, t), softmax(&scaled, t)])
}
