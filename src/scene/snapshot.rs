//! A scene as plain data, every array in list order.

use std::borrow::Cow;

use serde::Serialize;

use super::jobs::Jobs;
use super::ranking::{RANKING, Ranking};
use super::{Defect, Scene};
use crate::attention::Matrix;
use crate::cloud::Point;
use crate::model::Operand;
use crate::pace::{Pace, finish};
use crate::settings::{Need, Rank, Settings};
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
    q: Option<Cow<'a, [f64]>>,
    /// These two may have millions of numbers, which serde would pass to JavaScript one by one.
    #[serde(skip)]
    pub k: Option<&'a Operand>,
    #[serde(skip)]
    pub v: Option<&'a Operand>,
    query: Option<u32>,
    scores: &'a [f64],
    weights: &'a [f64],
    output: &'a [f64],
    defect: Defect,
    learning: Option<Learning>,
    ranking: Vec<RankedHead>,
}

#[derive(Serialize)]
struct RankedHead {
    layer: u32,
    head: u32,
    weight: f64,
}

/// The heads by their weight from the query to the other. It is computed here, unless a job has it.
fn ranking(scene: &Scene, jobs: &Jobs) -> Vec<RankedHead> {
    let [layers, heads] = scene.dataset.grid_numbers();
    let listed = |ranking: &Ranking| {
        let head = |&([layer, head], weight): &([usize; 2], f64)| RankedHead {
            layer: layers[layer],
            head: heads[head],
            weight,
        };
        ranking.heads.iter().map(head).collect()
    };
    let is_current = jobs.get(&RANKING).is_some_and(|job| job.is_current(scene));
    match jobs.result::<Ranking>(&RANKING) {
        _ if scene.dataset.grid() == [1, 1] => Vec::new(),
        Some(ranking) if is_current && ranking.by == Rank::Pair => listed(ranking),
        _ => listed(&finish(Ranking::of(scene, Rank::Pair, &Pace::default()))),
    }
}

#[derive(Serialize)]
struct Learning {
    accuracy: f64,
    loss: f64,
    parameters: usize,
    predictions: Vec<&'static str>,
}

impl Learning {
    fn of(scene: &Scene) -> Option<Self> {
        let learner = scene.models.selected().filter(|_| scene.has(Need::Model))?;
        let metrics = learner.evaluate(scene.settings.temperature);
        let predictions = scene.models.network()?.classifier.predictions();
        Some(Self {
            accuracy: metrics.accuracy(),
            loss: metrics.loss(),
            parameters: learner.weights.len(),
            predictions: predictions
                .map(|class| learner.recipe.task.classes()[class].label())
                .collect(),
        })
    }
}

fn rows(matrix: &Matrix) -> Vec<&[f64]> {
    matrix.iter_rows().collect()
}

impl<'a> Snapshot<'a> {
    pub fn of(scene: &'a Scene, jobs: &Jobs, language: Language) -> Self {
        let (keys, head, row) = (&scene.keys, &scene.attention.head, &scene.query.row);
        let points = || keys.order.iter().copied().filter(|_| !scene.is_missing());
        let derivation = head.derivation.as_ref().filter(|_| !scene.is_missing());
        // Under the fixed rules, H and the three W stand for Q, K and V.
        let gives_qkv = scene.has(Need::Attention) && derivation.is_none();
        let q_and_k = head.q_and_k().filter(|_| gives_qkv);
        let [scores, weights, output] = match scene.has(Need::Attention) {
            true => [&row.scores[..], &row.weights, &row.output],
            false => [&[][..]; 3],
        };
        Self {
            settings: scene.resolved_settings(),
            ids: points().map(|point| keys.number(point)).collect(),
            labels: points().map(|point| keys.label(point)).collect(),
            names: points().map(|point| Some(keys.names.get(point)?.given.get(language))).collect(),
            points: points().filter_map(|point| keys.points.get(point).copied()).collect(),
            features: derivation.map(|d| rows(&d.h)).unwrap_or_default(),
            wq: derivation.map(|d| rows(&d.w.wq)).unwrap_or_default(),
            wk: derivation.map(|d| rows(&d.w.wk)).unwrap_or_default(),
            wv: derivation.map(|d| rows(&d.w.wv)).unwrap_or_default(),
            q: q_and_k.map(|[q, _]| q.row(scene.queries.slot_of[scene.query.index])),
            k: q_and_k.map(|[_, k]| k),
            v: head.v.as_ref().filter(|_| gives_qkv),
            query: scene.query.point().map(|point| scene.queries.number(point)),
            scores: if scene.has(Need::OneHead) { scores } else { &[] },
            weights,
            output,
            defect: match scene.settings.shuffle {
                0 => Defect::default(),
                _ => scene.query.shuffle_defect(),
            },
            learning: Learning::of(scene),
            ranking: ranking(scene, jobs),
        }
    }
}
