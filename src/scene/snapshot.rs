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
    features: Vec<&'a [f64]>,
    wq: Vec<&'a [f64]>,
    wk: Vec<&'a [f64]>,
    wv: Vec<&'a [f64]>,
    query: Option<u32>,
    scores: &'a [f64],
    weights: &'a [f64],
    output: &'a [f64],
    defect: Defect,
}

impl Scene {
    /// The settings, with the point that `auto` stands for filled in.
    pub fn settled_settings(&self) -> Settings {
        Settings { query: Some(Whole(self.query as u32 + 1)), ..self.settings.clone() }
    }

    pub fn snapshot(&self) -> Snapshot<'_> {
        fn rows(m: &Matrix) -> Vec<&[f64]> {
            m.iter_rows().collect()
        }
        let (cloud, layer) = (&self.cloud, &self.layer);
        let query = self.querying_point().map(|point| point as u32 + 1);
        Snapshot {
            settings: self.settled_settings(),
            ids: layer.order.iter().map(|&point| point as u32 + 1).collect(),
            labels: layer.order.iter().map(|&point| cloud.part(point).label.as_deref()).collect(),
            points: layer.order.iter().map(|&point| cloud.points[point]).collect(),
            features: rows(&layer.h),
            wq: rows(&layer.design.w.wq),
            wk: rows(&layer.design.w.wk),
            wv: rows(&layer.design.w.wv),
            query,
            scores: &self.row.scores,
            weights: &self.row.weights,
            output: &self.row.output,
            defect: self.shuffle_defect(),
        }
    }
}
