//! No reader may panic or hang on a damaged file.

use super::*;
use crate::random::Random;

const SPLICES: [&[u8]; 12] = [
    b"4294967296",
    b"18446744073709551615",
    b"-1",
    b"0",
    b"nan",
    b"1e308",
    b"\n",
    b"\"",
    b",",
    b" ",
    b"\xFF\xFF\xFF\x7F",
    b"\xE6\xA4\x85",
];

#[wasm_bindgen_test(unsupported = test)]
fn every_reader_survives_seeded_mutations() {
    let mut random = Random::new(5);
    let seeds = FILES
        .iter()
        .map(|file| file.1.to_vec())
        .chain(formats::labelled())
        .chain(course::small_files())
        .chain(saved::FILES.iter().filter(|file| file.1.len() < 600).map(|file| file.1.to_vec()));
    let mut outcomes = [0; 2];
    for seed in seeds.filter(|seed| !seed.is_empty()) {
        for _ in 0..1500 {
            let mut file = seed.clone();
            for _ in 0..=random.below(3) {
                let at = random.below(file.len());
                let end = (at + random.below(6)).min(file.len());
                let insert = match random.below(4) {
                    0 => vec![random.below(256) as u8],
                    1 => seed[random.below(seed.len())..]
                        .iter()
                        .take(random.below(30))
                        .copied()
                        .collect(),
                    _ => SPLICES[random.below(SPLICES.len())].into(),
                };
                file.splice(at..end, insert);
            }
            outcomes[usize::from(exercise(&file))] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 5000), "{outcomes:?} refused and read");
}
