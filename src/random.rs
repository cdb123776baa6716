//! Seeded randomness. Published figures depend on these exact streams.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// A seeded generator: PCG32.
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    /// A uniform number strictly between 0 and 1.
    pub fn uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 4_294_967_296.0
    }

    /// A uniform integer in `0..limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        (self.uniform() * limit as f64) as usize
    }

    /// Two independent standard normals, by the Box–Muller transform.
    pub fn normal_pair(&mut self) -> [f64; 2] {
        let radius = (-2.0 * self.uniform().ln()).sqrt();
        let (sin, cos) = (std::f64::consts::TAU * self.uniform()).sin_cos();
        [radius * cos, radius * sin]
    }

    pub fn normal(&mut self) -> f64 {
        self.normal_pair()[0]
    }
}

/// A Fisher–Yates shuffle of `0..n`. Seed 0 gives the identity. For n ≥ 2 no other seed does, so
/// that a shuffle always moves something.
pub fn permutation(n: usize, seed: u32) -> Vec<usize> {
    let mut order: Vec<usize> = (0..n).collect();
    let mut random = Random::new(seed.into());
    while seed != 0 && n > 1 && order.is_sorted() {
        for i in (1..n).rev() {
            order.swap(i, random.below(i + 1));
        }
    }
    order
}

/// The inverse permutation: each item's index in `permutation`.
pub fn inverse(permutation: &[usize]) -> Vec<usize> {
    let mut inverse = vec![0; permutation.len()];
    for (place, &item) in permutation.iter().enumerate() {
        inverse[item] = place;
    }
    inverse
}

/// Hashes an integer, with the SplitMix64 finaliser.
pub fn mix(x: u64) -> u64 {
    let x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ (x >> 31)
}
