//! What a figure is about: who asks, who is consulted, and what a head is made of.

use std::f64::consts::LN_2;

use super::Shared;
use super::listing::Inputs;
use crate::attention::Matrix;
use crate::cloud::{Cloud, Source, shapes};
use crate::model::rules::{self, Projections, Rule};
use crate::settings::{PointNumber, SceneName, Settings, Up};
use crate::text::{Message, refusals};

/// All that decides a `Subject`.
#[derive(PartialEq)]
pub struct Selection {
    scene: SceneName,
    source: Option<Shared<Source>>,
    points: Option<PointNumber>,
    up: Up,
}

pub struct Subject {
    pub keys: Shared<Cloud>,
    /// In self-attention, the keys.
    pub queries: Shared<Cloud>,
    pub kind: Kind,
}

pub enum Kind {
    /// Points, under the fixed rules.
    Shape,
    /// The lesson's three keys.
    WorkedExample,
}

impl Selection {
    pub fn of(settings: &Settings, source: &Option<Shared<Source>>) -> Self {
        let &Settings { scene, points, up, .. } = settings;
        Self { scene, source: source.clone(), points, up }
    }

    pub fn subject(&self) -> Result<Subject, Message> {
        let count = self.points.map(|points| points.0 as usize);
        let (cloud, kind) = match self.scene {
            SceneName::Chair => (shapes::chair(count.unwrap_or(shapes::CHAIR_POINTS)), Kind::Shape),
            SceneName::Table => (shapes::table(count.unwrap_or(shapes::TABLE_POINTS)), Kind::Shape),
            SceneName::Few => (shapes::few(), Kind::Shape),
            SceneName::Three => (shapes::three(), Kind::WorkedExample),
            SceneName::File => {
                let source = self.source.as_ref().ok_or_else(refusals::no_file)?;
                (source.cloud(count, self.up == Up::Y), Kind::Shape)
            }
        };
        let keys = Shared::new(cloud);
        Ok(Subject { queries: keys.clone(), keys, kind })
    }
}

impl Subject {
    /// H, for the keys as they now stand.
    pub fn features(&self, keys: &Cloud, settings: &Settings) -> Result<Matrix, Message> {
        match self.kind {
            Kind::Shape => Ok(rules::features(&keys.points)?),
            Kind::WorkedExample => worked_features(settings),
        }
    }

    pub fn inputs(&self, h: &Shared<Matrix>, settings: &Settings) -> Result<Inputs, Message> {
        let w = match self.kind {
            Kind::Shape => rule_projections(settings.rule, settings)?,
            Kind::WorkedExample => rules::picking_columns()?,
        };
        Ok(Inputs::Features(h.clone(), edited_projections(w, settings)?))
    }
}

pub fn rule_projections(rule: Rule, settings: &Settings) -> Result<Projections, Message> {
    Ok(rules::projections(rule, settings.score, settings.weighting)?)
}

/// Each row is (query, key, value).
fn worked_features(settings: &Settings) -> Result<Matrix, Message> {
    let three = |name, edit, lesson| edited(name, edit, Matrix::from_rows(&[lesson])?, 3);
    let keys = three("scores", &settings.scores, [0.0, LN_2, 0.0])?;
    let values = three("values", &settings.values, [10.0, 20.0, 40.0])?;
    let queries = [1.0, -1.0, 0.0];
    Ok(Matrix::from_rows(&[0, 1, 2].map(|j| [queries[j], keys.row(0)[j], values.row(0)[j]]))?)
}

/// The reader's matrices, where they were edited.
fn edited_projections(w: Projections, settings: &Settings) -> Result<Projections, Message> {
    let Projections { wq, wk, wv } = w;
    // Given together, W_Q and W_K may have any d_k.
    let dk = settings.wq.as_ref().filter(|_| settings.wk.is_some()).unwrap_or(&wq).cols();
    let dv = wv.cols();
    Ok(Projections {
        wq: edited("wq", &settings.wq, wq, dk)?,
        wk: edited("wk", &settings.wk, wk, dk)?,
        wv: edited("wv", &settings.wv, wv, dv)?,
    })
}

fn edited(
    name: &str,
    edit: &Option<Matrix>,
    original: Matrix,
    cols: usize,
) -> Result<Matrix, Message> {
    match edit {
        None => Ok(original),
        Some(edit) if (edit.rows(), edit.cols()) == (original.rows(), cols) => Ok(edit.clone()),
        Some(_) => Err(refusals::bad_shape(name, original.rows(), cols)),
    }
}
