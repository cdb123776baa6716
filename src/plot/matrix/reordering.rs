//! Animates a list into another order. As with a hand of cards, one item is lifted and the others
//! make room, since they would pile up in the middle if all moved at once.

use crate::random::inverse;

pub struct Reordering {
    /// Each point's slot, which may be between two.
    pub places: Vec<f64>,
    /// The point that is moving past others.
    pub lifted: Option<usize>,
}

impl Reordering {
    pub fn done(order: &[usize]) -> Self {
        Self::new(order, order, 1.0)
    }

    /// The state `share` of the way through. Both lists are permutations of the points.
    pub fn new(from: &[usize], to: &[usize], share: f64) -> Self {
        let [old, new] = [from, to].map(inverse);
        let overtakes = |a: usize, b: usize| new[a] < new[b] && old[a] > old[b];
        let movers: Vec<usize> =
            to.iter().copied().filter(|&a| to.iter().any(|&b| overtakes(a, b))).collect();
        let mut places: Vec<f64> = old.iter().map(|&slot| slot as f64).collect();
        let mut lifted = None;
        for (turn, &mover) in movers.iter().enumerate() {
            let done = (share * movers.len() as f64 - turn as f64).clamp(0.0, 1.0);
            for &passed in to.iter().filter(|&&it| overtakes(mover, it)) {
                places[mover] -= done;
                places[passed] += done;
            }
            if 0.0 < done && done < 1.0 {
                lifted = Some(mover);
            }
        }
        Self { places, lifted }
    }

    /// The points in drawing order.
    pub fn lifted_last(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&point| Some(point) != self.lifted).chain(self.lifted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::permutation;

    #[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
    fn only_the_lifted_one_ever_covers_another() {
        for seed in 0..20 {
            let [from, to] = [seed, seed + 1].map(|seed| permutation(6, seed));
            for (share, order) in [(0.0, &from), (1.0, &to)] {
                let slots: Vec<f64> = inverse(order).iter().map(|&slot| slot as f64).collect();
                assert_eq!(Reordering::new(&from, &to, share).places, slots);
            }
            for step in 0..97 {
                let Reordering { places, lifted } =
                    Reordering::new(&from, &to, f64::from(step) / 97.0);
                let mut resting: Vec<f64> =
                    (0..6).filter(|&it| Some(it) != lifted).map(|it| places[it]).collect();
                resting.sort_by(f64::total_cmp);
                assert!(resting.windows(2).all(|it| it[1] - it[0] > 0.999), "{places:?}");
            }
        }
    }
}
