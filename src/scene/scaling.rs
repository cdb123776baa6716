//! The experiment behind √d_k: queries and keys whose entries are independent standard normals.

use std::sync::OnceLock;

use crate::attention::{Error, Matrix, Temperature, exponentials, normalise, scaled_dot_products};
use crate::random::Random;
use crate::settings::MAX_DK;

pub const PAIRS: usize = 2000;
pub const KEYS: usize = 12;
const VARIANCE_SEED: u64 = 1;
/// Chosen for a typical row: one query on a few keys varies a good deal from seed to seed.
const ROW_SEED: u64 = 50;

/// The measured variance of q·k. A longer pair extends a shorter one, so one pass serves all d_k.
pub fn variance(dk: usize) -> f64 {
    static MEASURED: OnceLock<Vec<f64>> = OnceLock::new();
    let measure = || {
        let mut random = Random::new(VARIANCE_SEED);
        let mut dots = vec![0.0; PAIRS];
        let extend = |_| {
            for dot in &mut dots {
                let [q, k] = random.normal_pair();
                *dot += q * k;
            }
            let mean = dots.iter().sum::<f64>() / PAIRS as f64;
            dots.iter().map(|dot| (dot - mean) * (dot - mean)).sum::<f64>() / (PAIRS - 1) as f64
        };
        (0..MAX_DK).map(extend).collect()
    };
    MEASURED.get_or_init(measure)[dk - 1]
}

/// One query's weights on `KEYS` keys: without the division by √d_k, then with it.
pub fn rows(dk: usize, t: Temperature) -> Result<[Vec<f64>; 2], Error> {
    let vector = |index: usize| {
        let mut random = Random::new(ROW_SEED * 1000 + index as u64);
        (0..dk).map(move |_| random.normal())
    };
    let keys = Matrix::new((0..KEYS).flat_map(vector).collect(), dk)?;
    let scaled = scaled_dot_products(&vector(KEYS).collect::<Vec<_>>(), &keys)?;
    let raw = scaled.iter().map(|s| s * (dk as f64).sqrt()).collect();
    Ok([raw, scaled].map(|scores| normalise(exponentials(&scores, t))))
}
