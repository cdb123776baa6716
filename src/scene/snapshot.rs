//! A scene as plain data, every array in list order.

use serde::Serialize;

use super::{Defect, Need, Scene};
use crate::attention::Matrix;
use crate::cloud::Point;
use crate::settings::{Settings, Whole};
use crate::text::Language;

#[derive(Serialize)]
pub struct Snapshot<'a> {
    settings: Settings,
    ids: Vec<u32>,
    labels: Option<Vec<&'a str>>,
    names: Option<Vec<&'a str>>,
    points: Vec<Point>,
    features: Vec<&'a [f64]>,
    wq: Vec<&'a [f64]>,
    wk: Vec<&'a [f64]>,
    wv: Vec<&'a [f64]>,
    q: Option<&'a [f64]>,
    k: Option<Vec<&'a [f64]>>,
    v: Option<Vec<&'a [f64]>>,
    query: Option<u32>,
    scores: &'a [f64],
    weights: &'a [f64],
    output: &'a [f64],
    defect: Defect,
    learning: Option<Learned>,
}

#[derive(Serialize)]
struct Learned {
    accuracy: f64,
    loss: f64,
    parameters: usize,
    predictions: Vec<&'static str>,
}

impl Scene {
    /// The settings, with what `auto` stands for filled in.
    pub fn settled_settings(&self) -> Settings {
        let (panels, controls) = (Some(self.panels()), Some(self.controls()));
        Settings { panels, controls, ..self.settings_on_show() }
    }

    /// With the query named, and the steps that have really been taken.
    pub fn settings_on_show(&self) -> Settings {
        let (query, trained) = (Some(Whole(self.query as u32 + 1)), Whole(self.steps()));
        Settings { query, trained, ..self.settings.clone() }
    }

    fn learned(&self) -> Option<Learned> {
        let learner = self.learner()?;
        let marks = learner.marks(self.settings.temperature);
        let predictions = self.learning.network(learner.recipe.model)?.verdict.predictions();
        Some(Learned {
            accuracy: marks.accuracy(),
            loss: marks.loss(),
            parameters: learner.weights.len(),
            predictions: predictions.map(|piece| piece.label()).collect(),
        })
    }

    pub fn snapshot(&self, language: Language) -> Snapshot<'_> {
        fn rows(m: Option<&Matrix>) -> Option<Vec<&[f64]>> {
            m.map(|m| m.iter_rows().collect())
        }
        let (keys, derivation) = (&self.keys, self.head.derivation.as_ref());
        let has_head = self.has(Need::Head);
        let compared = self.head.q_and_k().filter(|_| has_head && derivation.is_none());
        let [scores, weights, output] = [&self.row.scores, &self.row.weights, &self.row.output]
            .map(|it| if has_head { &it[..] } else { &[] });
        let query = self.querying_point().map(|point| point as u32 + 1);
        Snapshot {
            settings: self.settled_settings(),
            ids: keys.order.iter().map(|&point| point as u32 + 1).collect(),
            labels: keys.order.iter().map(|&point| keys.label(point)).collect(),
            names: keys
                .order
                .iter()
                .map(|&it| Some(keys.names.get(it)?.given.get(language)))
                .collect(),
            points: keys
                .order
                .iter()
                .filter_map(|&point| keys.points.get(point).copied())
                .collect(),
            features: rows(derivation.map(|it| &it.h)).unwrap_or_default(),
            wq: rows(derivation.map(|it| &it.w.wq)).unwrap_or_default(),
            wk: rows(derivation.map(|it| &it.w.wk)).unwrap_or_default(),
            wv: rows(derivation.map(|it| &it.w.wv)).unwrap_or_default(),
            q: compared.map(|[q, _]| q.row(self.queries.slot_of[self.query])),
            k: rows(compared.map(|[_, k]| k)),
            v: rows(self.head.v.as_ref().filter(|_| has_head && derivation.is_none())),
            query,
            scores,
            weights,
            output,
            learning: self.learned(),
            defect: self.shuffle_defect(),
        }
    }
}
