//! A scene as plain data, every array in list order.

use serde::Serialize;

use super::{Defect, Scene};
use crate::attention::Matrix;
use crate::cloud::Point;
use crate::settings::{Settings, Whole};

#[derive(Serialize)]
pub struct Snapshot<'a> {
    settings: Settings,
    ids: Vec<u32>,
    labels: Option<Vec<&'a str>>,
    points: Vec<Point>,
    features: Option<Vec<&'a [f64]>>,
    wq: Option<Vec<&'a [f64]>>,
    wk: Option<Vec<&'a [f64]>>,
    wv: Option<Vec<&'a [f64]>>,
    query: Option<u32>,
    scores: &'a [f64],
    weights: &'a [f64],
    output: &'a [f64],
    defect: Defect,
}

impl Scene {
    /// The settings, with what `auto` stands for filled in.
    pub fn settled_settings(&self) -> Settings {
        self.settings_with_query()
    }

    pub fn settings_with_query(&self) -> Settings {
        Settings { query: Some(Whole(self.query as u32 + 1)), ..self.settings.clone() }
    }

    pub fn snapshot(&self) -> Snapshot<'_> {
        fn rows(m: Option<&Matrix>) -> Option<Vec<&[f64]>> {
            m.map(|m| m.iter_rows().collect())
        }
        let (keys, derivation) = (&self.keys, self.head.derivation.as_ref());
        let query = self.querying_point().map(|point| point as u32 + 1);
        Snapshot {
            settings: self.settled_settings(),
            ids: keys.order.iter().map(|&point| point as u32 + 1).collect(),
            labels: keys.order.iter().map(|&point| keys.part(point).label.as_deref()).collect(),
            points: keys.order.iter().map(|&point| keys.points[point]).collect(),
            features: rows(derivation.map(|it| &it.h)),
            wq: rows(derivation.map(|it| &it.w.wq)),
            wk: rows(derivation.map(|it| &it.w.wk)),
            wv: rows(derivation.map(|it| &it.w.wv)),
            query,
            scores: &self.row.scores,
            weights: &self.row.weights,
            output: &self.row.output,
            defect: self.shuffle_defect(),
        }
    }
}
