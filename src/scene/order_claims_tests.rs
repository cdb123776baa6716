//! What order.html says about its models, besides its right answers.

use super::Scene;
use super::guess_tests::{section, then};
use super::sentence::Answer;
use super::tests::{scene, try_scene};
use crate::model::grammar::{VOCABULARY, random_sentence, text_of};
use crate::model::learner::LearnerId;
use crate::model::task::Split;
use crate::settings::Choice;

/// With commas for spaces, which would end the setting.
fn with_sentence(scene: &Scene, text: &str) -> Scene {
    then(scene, &format!("sentence={}", text.replace(' ', ",")))
}

/// The nouns' answers, in the sentence and with the nouns swapped, under none, causal, distance
/// and sinusoid.
fn nouns(scene: &Scene) -> Vec<Vec<Answer>> {
    let learners = scene.models.learners_of(LearnerId::ALL).into_iter();
    let is_noun = |answer: &Answer| scene.keys.words[answer.point].is_noun();
    learners.map(|it| scene.readings(it).into_iter().flatten().filter(is_noun).collect()).collect()
}

fn right(answers: &[Answer]) -> usize {
    answers.iter().filter(|it| Some(it.role) == it.truth).count()
}

fn is_same(a: &Answer, b: &Answer) -> bool {
    a.probabilities.iter().zip(&b.probabilities).all(|(a, b)| (a - b).abs() < 1e-4)
}

#[test]
fn for_ten_seeds_each_order_reaches_its_level() {
    let levels = [0.47..=0.53, 0.72..=0.78, 0.93..=1.0, 0.98..=1.0];
    std::thread::scope(|threads| {
        for seed in 1..=10 {
            let levels = &levels;
            threads.spawn(move || {
                let raced = then(&section("ways"), &format!("seed={seed} trained=2000"));
                for (learner, level) in raced.models.learners_of(LearnerId::ALL).iter().zip(levels)
                {
                    let (name, accuracy) = (learner.recipe.id(), learner.curve.last().unwrap().1);
                    assert!(level.contains(&accuracy), "seed {seed}, {name:?}: {accuracy}");
                }
            });
        }
    });
}

#[test]
fn each_order_fails_where_the_page_says() {
    let (raced, mut random) =
        (then(&section("ways"), "trained=2000"), Split::Demo { number: 0 }.random());
    let mut first_nouns_right = 0;
    for _ in 0..100 {
        let text = text_of(&random_sentence(&mut random));
        let [none, causal, _, sinusoid] = &nouns(&with_sentence(&raced, &text))[..] else {
            panic!()
        };
        assert!(
            is_same(&none[0], &none[3]) && is_same(&none[1], &none[2]) && right(none) == 2,
            "{text}"
        );
        assert_eq!(
            [right(&causal[1..2]), right(&causal[3..]), right(sinusoid)],
            [1, 1, 4],
            "{text}"
        );
        first_nouns_right += right(&causal[..1]);
    }
    assert!(first_nouns_right.abs_diff(50) < 15, "{first_nouns_right}");

    let distance = |text| nouns(&with_sentence(&raced, text)).swap_remove(2);
    let bare = distance("貓追狗");
    assert!(is_same(&bare[0], &bare[3]) && right(&bare) == 2);
    for text in ["小貓追黑狗", "狗被貓追", "the cat chases the dog", "the dog is chased by the cat"]
    {
        assert_eq!(right(&distance(text)), 4, "{text}");
    }
}

#[test]
fn shuffling_the_words_alone_swaps_the_roles_and_with_their_positions_nothing() {
    let trained = then(&section("symmetry"), "trained=2000");
    for text in ["貓追狗", "the cat chases the dog"] {
        let shown = with_sentence(&trained, text);
        let [alone, both] =
            ["extra", "nothing"].map(|it| then(&shown, &format!("shuffle=119 forget={it}")));
        assert!(alone.models.unchanged_by_shuffle() == Some(shown.len() - 2), "{text}");
        assert_eq!(alone.query.shuffle_defect().is_rounding(), [false; 2]);
        assert_eq!(both.models.unchanged_by_shuffle(), Some(shown.len()));
        assert_eq!(both.query.shuffle_defect().is_rounding(), [true; 2]);
    }
}

#[test]
fn the_row_on_show_is_the_one_that_the_model_used() {
    for order in ["none", "causal", "distance", "sinusoid"] {
        for (t, forget) in [("1", "nothing"), ("0.3", "extra"), ("inf", "nothing")] {
            let shown = then(
                &scene(&format!("scene=sentence sentence=今天小狗被黑貓追 order={order} query=貓")),
                &format!("trained=20 shuffle=3 temperature={t} forget={forget}"),
            );
            let read = &shown.models.network().unwrap().mix.head().unwrap().context;
            let pairs = read.value.row(shown.keys.slot_of[5]).iter().zip(&shown.query.row.output);
            assert!(
                pairs.into_iter().all(|(&a, b)| (f64::from(a) - b).abs() < 1e-4),
                "{order} {t}"
            );
        }
    }
}

#[test]
fn what_is_no_sentence_is_refused_with_its_cause() {
    assert_eq!(VOCABULARY.len(), 44);
    for (settings, cause) in [
        ("sentence=貓愛狗", "“愛”. It knows only: 貓, 狗,"),
        ("sentence=the,wolf", "“wolf”. It knows only: cat, dog,"),
        ("sentence=。", "1 to 12 words"),
        ("sentence=貓貓貓貓貓貓貓貓貓貓貓貓貓", "1 to 12 words"),
        ("model=induced", "does not work on a sentence"),
        ("model=max order=causal", "[model=attention]"),
        ("forget=values", "“forget” cannot change"),
    ] {
        let refusal = try_scene(&format!("scene=sentence {settings}")).err().unwrap();
        assert!(refusal.english().contains(cause), "{}", refusal.english());
    }
}
