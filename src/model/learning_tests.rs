//! The networks, their gradients and Adam, against PyTorch and finite differences.

use serde_json::Value;
use wasm_bindgen_test::wasm_bindgen_test;

use super::adam::Adam;
use super::grammar::{self, MAX_WORDS, text_of, words_of};
use super::learner::{Learner, Recipe, Workspace};
use super::network::{Input, Mode, Model, Network};
use super::rooms::{Chair, Room, Rooms};
use super::sentences::{Order, Sentences};
use super::task::{AnyTask, Class, Split};
use crate::attention::Temperature;
use crate::settings::Choice;

/// Arbitrary numbers that `make_gradients.py` can make too.
fn wave(count: usize, size: f64) -> Vec<f64> {
    (0..count).map(|i| size * ((i * i + 1) as f64).sin()).collect()
}

fn to_f32(numbers: &[f64]) -> Vec<f32> {
    numbers.iter().map(|&x| x as f32).collect()
}

fn learner(model: Model) -> Learner {
    Learner::new(Recipe { model, seed: 1, task: AnyTask::Rooms(Rooms { chairs: 3 }) })
}

fn pytorch() -> Value {
    serde_json::from_str(include_str!("../../tests/fixtures/gradients.json")).unwrap()
}

fn max_abs_diff(ours: &[f32], theirs: &Value) -> f64 {
    let theirs = theirs.as_array().unwrap();
    assert_eq!(ours.len(), theirs.len());
    ours.iter()
        .zip(theirs)
        .map(|(&a, b)| (f64::from(a) - b.as_f64().unwrap()).abs())
        .fold(0.0, f64::max)
}

/// On the points and labels of `make_gradients.py`.
fn loss_and_gradient(network: &mut Network, weights: &[f32]) -> (f64, Vec<f32>) {
    loss_and_gradient_on(&points(24), network, weights)
}

fn points(count: usize) -> Input {
    Rooms::input(wave(3 * count, 1.0).as_chunks().0)
}

fn loss_and_gradient_on(input: &Input, network: &mut Network, weights: &[f32]) -> (f64, Vec<f32>) {
    let (targets, mut gradient) =
        (Vec::from_iter((0..input.features.rows()).map(|i| i % 3)), Vec::new());
    network.load_weights(weights);
    network.forward(input, Mode::Train);
    network.backward(&targets, 1.0);
    network.copy_gradient_to(&mut gradient);
    (network.classifier.loss(&targets), gradient)
}

#[wasm_bindgen_test(unsupported = test)]
fn the_models_have_the_planned_sizes() {
    let sizes: Vec<usize> = Model::ALL.iter().map(|&model| learner(model).weights.len()).collect();
    assert_eq!(sizes, [2275, 2275, 2275, 2243, 3395]);
}

#[wasm_bindgen_test(unsupported = test)]
fn losses_and_gradients_are_pytorchs() {
    let cases = pytorch();
    let words = Vec::from_iter((0..11).map(|i| grammar::VOCABULARY[i * i % 44]));
    let on_words = Order::ALL.iter().map(|&order| {
        let (task, positions) = (Sentences { order }, Vec::from_iter(0..words.len()));
        let recipe = Recipe { model: Model::Attention, seed: 1, task: AnyTask::Sentences(task) };
        (Learner::new(recipe), task.input(&words, &positions))
    });
    for (learner, input) in Model::ALL.iter().map(|&it| (learner(it), points(24))).chain(on_words) {
        let (model, weights) = (learner.recipe.id(), to_f32(&wave(learner.weights.len(), 0.5)));
        let (loss, gradient) = loss_and_gradient_on(&input, &mut learner.network(), &weights);
        let case = &cases[model.as_str()];
        assert!((loss - case["loss"].as_f64().unwrap()).abs() < 1e-5, "{model:?}: {loss}");
        let gap = max_abs_diff(&gradient, &case["gradient"]);
        assert!(gap < 5e-5, "{model:?}: {gap}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn gradients_match_finite_differences() {
    const EPSILON: f32 = 2e-3;
    for &model in Model::ALL {
        let (weights, network) = (learner(model).weights, &mut learner(model).network());
        let gradient = loss_and_gradient(network, &weights).1;
        let sizes: Vec<_> = network
            .parameters()
            .iter()
            .map(|(name, it)| (*name, it.value.as_slice().len()))
            .collect();
        let mut start = 0;
        // Step along each parameter's own gradient, where the slope equals that gradient's norm.
        for (name, size) in sizes {
            let own = start..start + size;
            let norm = gradient[own.clone()].iter().map(|g| g * g).sum::<f32>().sqrt();
            let [ahead, behind] = [EPSILON, -EPSILON].map(|step| {
                let mut moved = weights.clone();
                for i in own.clone() {
                    moved[i] += step * gradient[i] / norm;
                }
                loss_and_gradient(network, &moved).0
            });
            let slope = (ahead - behind) as f32 / (2.0 * EPSILON);
            assert!((slope - norm).abs() < 0.02 * norm + 5e-5, "{model:?} {name}: {slope}, {norm}");
            start += size;
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn adam_is_pytorchs() {
    let (mut adam, mut weights) = (Adam::new(4), [0.0; 4]);
    for gradient in to_f32(&wave(400, 0.8)).chunks(4) {
        assert!(adam.step(&mut weights, gradient));
    }
    assert!(max_abs_diff(&weights, &pytorch()["adam"]) < 1e-5);
}

#[wasm_bindgen_test(unsupported = test)]
fn inference_matches_the_training_pass_and_takes_any_number_of_points() {
    let probabilities = |model, count: usize, mode| {
        let mut network = learner(model).network();
        network.forward(&points(count), mode);
        network.classifier.probabilities.as_slice().to_vec()
    };
    let close = |a: &[f32], b: &[f32]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-5);
    let inference = Mode::Eval(Temperature::ONE);
    for &model in Model::ALL {
        assert!(close(
            &probabilities(model, 24, inference),
            &probabilities(model, 24, Mode::Train)
        ));
    }
    for count in 1..10 {
        let few = probabilities(Model::Alone, count, inference);
        assert!(few.len() == 3 * count && close(&few, &probabilities(Model::Alone, 24, inference)));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_step_that_is_not_finite_is_not_taken() {
    for &model in Model::ALL {
        let mut learner = learner(model);
        let workspace = &mut Workspace::new(&learner.recipe);
        learner.step(workspace);
        learner.weights[..112].fill(f32::MAX);
        let before = learner.weights.clone();
        learner.step(workspace);
        assert!(
            learner.has_diverged && learner.steps() == 1 && learner.weights == before,
            "{model:?}"
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn rooms_are_as_the_docs_say() {
    let mut random = Split::Test { number: 0 }.random();
    for chairs in [1, 2, 3].repeat(20) {
        let room = Room::sample(chairs, &mut random);
        let on = |label| room.classes.iter().filter(|&&it| it == label).count();
        assert_eq!(room.points.len(), 120);
        assert!(Class::PARTS.into_iter().all(|label| on(label).abs_diff(40) <= 2));
        assert!(room.points.as_flattened().iter().all(|x| x.abs() <= 1.0 + 1e-12));
        let [a, b] = Chair::several(2, &mut random)[..] else { panic!() };
        assert!((a.place[0] - b.place[0]).hypot(a.place[1] - b.place[1]) >= 1.7);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn every_random_sentence_has_its_roles_and_reads_back_from_its_text() {
    let (mut random, mut lengths, mut passives) =
        (Split::Test { number: 0 }.random(), Vec::new(), 0);
    for _ in 0..4000 {
        let words = grammar::random_sentence(&mut random);
        let roles = grammar::roles(&words).unwrap();
        let [doer, receiver] = [Class::Doer, Class::Receiver]
            .map(|it| roles.iter().position(|&role| role == it).unwrap());
        assert_ne!(words[doer], words[receiver]);
        assert_eq!(receiver < doer, words.iter().any(|word| ["by", "被"].contains(&word.text)));
        assert_eq!(words_of(&text_of(&words)).as_ref(), Ok(&words));
        passives += usize::from(receiver < doer);
        lengths.push(words.len());
    }
    assert_eq!((lengths.iter().min(), lengths.iter().max()), (Some(&3), Some(&MAX_WORDS)));
    assert!(passives.abs_diff(2000) < 100);
}

#[wasm_bindgen_test(unsupported = test)]
fn text_is_read_as_people_type_it_and_an_unknown_word_is_named() {
    let read = |text| words_of(text).map(|words| text_of(&words));
    assert_eq!(
        read(" Today, the CAT is seen by the dog. "),
        Ok("today the cat is seen by the dog".into())
    );
    assert_eq!(read("小貓\u{3000}被 老虎追。"), Ok("小貓被老虎追".into()));
    for (text, unknown) in [
        ("the cats see", "cats"),
        ("貓喜歡狗", "喜歡"),
        ("scat", "scat"),
        ("the🐈", "🐈"),
        ("貓xy狗", "xy"),
    ] {
        assert_eq!(read(text), Err(unknown.into()));
    }
    for text in ["cat dog", "貓 chases 狗", "dog by cat chases"] {
        assert_eq!(grammar::roles(&words_of(text).unwrap()), None);
    }
}
