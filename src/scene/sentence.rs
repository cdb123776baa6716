//! A sentence as a scene, and what a model makes of it.

use super::dataset::{DataKind, Dataset};
use super::models::forward;
use super::{Scene, Shared};
use crate::cloud::{Cloud, Name};
use crate::model::grammar::{self, MAX_WORDS, VOCABULARY, Word};
use crate::model::learner::Learner;
use crate::model::network::Model;
use crate::model::task::{AnyTask, Class};
use crate::settings::{Choice, Forget};
use crate::text::{Message, files, order, refusals};

fn words_of(text: &str) -> Result<Vec<Word>, Message> {
    let words = grammar::words_of(text).map_err(|unknown| {
        let alike = VOCABULARY.iter().filter(|word| word.is_chinese() != unknown.is_ascii());
        let offered = Message::list(alike.map(|word| Message::verbatim(word.text)));
        refusals::unknown_word(files::excerpt(&unknown), &offered)
    })?;
    if words.is_empty() || words.len() > MAX_WORDS {
        return Err(refusals::sentence_length(MAX_WORDS));
    }
    Ok(words)
}

fn nouns(words: &[Word]) -> Vec<usize> {
    (0..words.len()).filter(|&at| words[at].is_noun()).collect()
}

pub fn dataset(text: &str, model: Model) -> Result<Dataset, Message> {
    if model == Model::Induced {
        return Err(refusals::not_for_sentences(&Message::verbatim(model.as_str())));
    }
    let words = words_of(text)?;
    let (roles, nouns) = (grammar::roles(&words), nouns(&words));
    let names = Name::all(words.iter().map(|word| word.text.into()).collect());
    let members = Cloud::of_members(words.len(), Vec::new(), names, None, true);
    let notices = Vec::from_iter(roles.is_none().then(order::ungrammatical));
    let cloud =
        Shared::new(Cloud { classes: roles.unwrap_or_default(), words, notices, ..members });
    let [default_query, default_other] =
        [nouns.first(), nouns.last()].map(|it| it.copied().unwrap_or(0));
    let dataset = Dataset::of_clouds([cloud.clone(), cloud], DataKind::Sentence);
    Ok(Dataset { model: Some(model), default_query, default_other, ..dataset })
}

/// One word of a list, with a model's answer.
pub struct Answer {
    /// Its index in the sentence on show.
    pub point: usize,
    /// What the model was told of its place, counted from 0.
    pub position: usize,
    pub role: Class,
    pub probabilities: Vec<f32>,
    /// The right role, where the list is a sentence of the grammar.
    pub truth: Option<Class>,
}

impl Scene {
    /// The position that a model is told for each slot of the list.
    pub fn positions(&self) -> Vec<usize> {
        self.keys.positions(self.settings.forget == Forget::Extra)
    }

    /// The sentence, and under it the shuffled list, or else the sentence with its nouns swapped.
    pub fn readings(&self, learner: &Learner) -> Vec<Vec<Answer>> {
        let (words, as_written) = (&self.keys.words, Vec::from_iter(0..self.len()));
        let AnyTask::Sentences(task) = learner.recipe.task else { return Vec::new() };
        let read = |list: &[usize], positions: &[usize], is_sentence: bool| {
            let listed = Vec::from_iter(list.iter().map(|&it| words[it]));
            let input = task.input(&listed, positions);
            let classifier = forward(learner, &input, self.settings.temperature).classifier;
            let truth = grammar::roles(&listed).filter(|_| is_sentence);
            let answer = |(slot, class): (usize, usize)| Answer {
                point: list[slot],
                position: positions[slot],
                role: Class::ROLES[class],
                probabilities: classifier.probabilities.row(slot).into(),
                truth: truth.as_ref().map(|truth| truth[slot]),
            };
            classifier.predictions().enumerate().map(answer).collect()
        };
        let mut readings = vec![read(&as_written, &as_written, true)];
        if self.settings.shuffle != 0 {
            readings.push(read(&self.keys.order, &self.positions(), false));
        } else if let [first, second] = nouns(words)[..] {
            let mut swapped = as_written.clone();
            swapped.swap(first, second);
            readings.push(read(&swapped, &as_written, true));
        }
        readings
    }
}
