//! What a figure is about: who asks, who is consulted, and what a head is made of.

use std::f64::consts::LN_2;

use super::listing::Inputs;
use super::{File, Shared, travel};
use crate::arrays::{Arrays, Key, Sizes};
use crate::attention::Matrix;
use crate::cloud::{Cloud, Frame, Name, Point, Up, room, shapes};
use crate::model::learner::Learner;
use crate::model::network::{INDUCING_POINTS, Model};
use crate::model::rooms::LATTICE_POINTS;
use crate::model::rules::{self, Projections, Rule};
use crate::settings::{PointNumber, SceneName, Settings};
use crate::text::{Message, learning, refusals};

/// All that decides a `Subject`.
#[derive(PartialEq)]
pub struct Selection {
    scene: SceneName,
    source: Option<Shared<File>>,
    points: Option<PointNumber>,
    item: u32,
    up: Up,
    /// The room's number, its chairs, and its first seat's height in percent.
    room: (u32, u32, Option<u32>),
    model: Option<Model>,
}

pub struct Subject {
    pub keys: Shared<Cloud>,
    /// In self-attention, the keys.
    pub queries: Shared<Cloud>,
    pub kind: Kind,
    /// The model that stands in for the fixed rules. Arrays have none.
    pub model: Option<Model>,
    /// What `auto` stands for in `query` and in `other`.
    pub first_query: usize,
    pub first_other: usize,
    pub columns: Columns,
    pub notices: Vec<Message>,
}

/// What the components of a key and of a value mean. Empty where they go by their numbers.
#[derive(Default)]
pub struct Columns {
    pub key: Vec<Message>,
    pub value: Vec<Message>,
}

pub enum Kind {
    /// Points, under the fixed rules or a model.
    Shape,
    /// The lesson's three keys.
    WorkedExample,
    /// Numbers that are used as they are.
    Arrays(Shared<Arrays>),
}

impl Selection {
    pub fn of(settings: &Settings, source: &Option<Shared<File>>) -> Self {
        let &Settings { scene, item, points, up, room, chairs, seat, model, .. } = settings;
        let room = (room.0, chairs.0, seat.map(|it| it.0));
        Self { scene, source: source.clone(), item: item.0, points, up, room, model: model.0 }
    }

    pub fn subject(&self) -> Result<Subject, Message> {
        let count = self.points.map(|points| points.0 as usize);
        let (cloud, kind) = match self.scene {
            SceneName::Chair => (shapes::chair(count.unwrap_or(shapes::CHAIR_POINTS)), Kind::Shape),
            SceneName::Table => (shapes::table(count.unwrap_or(shapes::TABLE_POINTS)), Kind::Shape),
            SceneName::Few => (shapes::few(), Kind::Shape),
            SceneName::Crowd => (shapes::crowd(), Kind::Shape),
            SceneName::Room => {
                let (number, chairs, seat) = self.room;
                let (seat, n) =
                    (seat.map(|it| f64::from(it) / 100.0), count.unwrap_or(LATTICE_POINTS));
                (room::room(number, chairs as usize, seat, n), Kind::Shape)
            }
            SceneName::Three if self.model.is_some() => (shapes::three(), Kind::Shape),
            SceneName::Three => (shapes::three(), Kind::WorkedExample),
            SceneName::Travel => return travel::subject(),
            SceneName::File => match &**self.source.as_ref().ok_or_else(refusals::no_file)? {
                File::Clouds(sources) => {
                    let source = sources.get(self.item as usize - 1).ok_or_else(|| {
                        refusals::no_such_head("item", self.item as usize, sources.len())
                    })?;
                    (source.cloud(count, self.up), Kind::Shape)
                }
                File::Arrays(_, arrays) => {
                    let names = |key| arrays.texts(key).map(Name::all).unwrap_or_default();
                    let names = [Key::QueryNames, Key::Names].map(names);
                    return Subject::of_arrays(arrays.clone(), names, self.up);
                }
            },
        };
        let keys = Shared::new(cloud);
        let queries =
            if self.model == Some(Model::Induced) { inducing_points() } else { keys.clone() };
        Ok(Subject { model: self.model, ..Subject::new([queries, keys], kind) })
    }
}

impl Subject {
    fn new([queries, keys]: [Shared<Cloud>; 2], kind: Kind) -> Self {
        let second = &keys.parts[if keys.lettered { 1 } else { keys.parts.len() - 1 }];
        Self {
            first_query: queries.parts[0].example,
            first_other: second.example,
            notices: keys.notices.clone(),
            columns: Columns::default(),
            model: None,
            queries,
            keys,
            kind,
        }
    }

    /// `names` are the queries', then the keys'.
    pub fn of_arrays(
        arrays: Shared<Arrays>,
        [query_names, names]: [Vec<Name>; 2],
        up: Up,
    ) -> Result<Self, Message> {
        let Sizes { queries: m, keys: n, .. } = arrays.sizes;
        let [query_points, points] = drawn_places(&arrays, up)?;
        // A mask is about the order of the list.
        let in_order = arrays.has(Key::Mask);
        let labels = arrays.texts(Key::Labels);
        let keys = Shared::new(Cloud::of_members(n, points, names, labels, in_order));
        let queries = match arrays.is_cross() {
            true => Shared::new(Cloud::of_members(m, query_points, query_names, None, in_order)),
            false => keys.clone(),
        };
        let mut subject = Self::new([queries, keys], Kind::Arrays(arrays.clone()));
        if in_order || subject.queries.is_named() || !subject.queries.has_places() {
            subject.first_query = arrays.widest_query;
        }
        if subject.first_other == subject.first_query && !arrays.is_cross() {
            subject.first_other = (subject.first_query + 1) % n;
        }
        Ok(Self { notices: arrays.notices.clone(), ..subject })
    }

    pub fn arrays(&self) -> Option<&Shared<Arrays>> {
        if let Kind::Arrays(arrays) = &self.kind { Some(arrays) } else { None }
    }

    /// H, for the keys as they now stand. It has no rows where there are arrays instead.
    pub fn features(&self, keys: &Cloud, settings: &Settings) -> Result<Matrix, Message> {
        // Bad scores or values are refused at once, not when the worked example is next shown.
        let worked = worked_features(settings)?;
        match self.kind {
            Kind::Shape => Ok(rules::features(&keys.points)?),
            Kind::WorkedExample => Ok(worked),
            Kind::Arrays(_) => Ok(rules::features(&[])?),
        }
    }

    /// The numbers of layers and of heads.
    pub fn grid(&self) -> [usize; 2] {
        self.arrays().map_or([1, 1], |arrays| [arrays.sizes.layers, arrays.sizes.heads])
    }

    pub fn inputs(
        &self,
        h: &Shared<Matrix>,
        learners: &[Shared<Learner>],
        settings: &Settings,
    ) -> Result<Inputs, Message> {
        let at = [settings.layer, settings.head].map(|number| number.0 as usize - 1);
        for ((name, at), count) in ["layer", "head"].into_iter().zip(at).zip(self.grid()) {
            if at >= count {
                return Err(refusals::no_such_head(name, at + 1, count));
            }
        }
        if let Some(learner) = self.model.and(learners.first()) {
            return Ok(Inputs::Learned(learner.clone()));
        }
        let w = match &self.kind {
            Kind::Shape => rule_projections(settings.rule, settings)?,
            Kind::WorkedExample => rules::picking_columns()?,
            Kind::Arrays(arrays) => return Ok(Inputs::Arrays(arrays.clone(), at)),
        };
        Ok(Inputs::Features(h.clone(), edited_projections(w, settings)?))
    }
}

fn inducing_points() -> Shared<Cloud> {
    let names = (1..=INDUCING_POINTS).map(|i| Name::new(learning::inducing_point(i))).collect();
    Shared::new(Cloud::of_members(INDUCING_POINTS, Vec::new(), names, None, true))
}

/// The queries' and the keys', in one frame. Places with two coordinates face the viewer.
fn drawn_places(arrays: &Arrays, up: Up) -> Result<[Vec<Point>; 2], Message> {
    let place = |row: &[f64]| match *row {
        [x, y, z] => up.upright([x, y, z]),
        _ => [row[0], 0.0, row[1]],
    };
    let read = |key, count| -> Result<Vec<Point>, Message> {
        let rows = arrays.rows(key, [0, 0], &(0..count).collect::<Vec<_>>())?;
        Ok(rows.iter().flat_map(Matrix::iter_rows).map(place).collect())
    };
    let Sizes { queries, keys, .. } = arrays.sizes;
    let mut places = [read(Key::QueryPoints, queries)?, read(Key::Points, keys)?];
    let frame = Frame::around(places.iter().flatten().copied());
    places.iter_mut().flatten().for_each(|point| *point = frame.apply(*point));
    Ok(places)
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
