//! The data on show: the queries, the keys, and what a head is computed from.

use std::cell::OnceCell;
use std::f64::consts::LN_2;

use super::attention_map::HeadInputs;
use super::{File, Shared, sentence, travel};
use crate::arrays::{Arrays, Key, Picture};
use crate::attention::Matrix;
use crate::cloud::{Cloud, Name, Up, room, shapes};
use crate::model::learner::Learner;
use crate::model::network::{INDUCING_POINTS, Model};
use crate::model::rooms::LATTICE_POINTS;
use crate::model::rules::{self, Projections};
use crate::settings::{Change, Choice, Direction, PointRef, Refusal, SceneName, Setting, Settings};
use crate::text::{Message, files, learning, panels, refusals};

/// The settings and the file that a `Dataset` is computed from.
#[derive(PartialEq)]
pub struct DatasetKey {
    scene: SceneName,
    file: Option<Shared<File>>,
    points: Option<u32>,
    item: u32,
    up: Up,
    room: u32,
    chairs: u32,
    seat: Option<u32>,
    model: Option<Model>,
    sentence: String,
}

pub struct Dataset {
    pub keys: Shared<Cloud>,
    /// In self-attention, the keys.
    pub queries: Shared<Cloud>,
    pub kind: DataKind,
    /// The model that stands in for the fixed rules. Arrays have none.
    pub model: Option<Model>,
    /// What `auto` stands for in `query` and in `other`.
    pub default_query: usize,
    pub default_other: usize,
    pub columns: Columns,
    /// The queries that are padding, rising. A model computes their rows, but never uses them.
    pub padding: Vec<usize>,
    pub notices: Vec<Message>,
    pub(super) picture: OnceCell<Option<Picture>>,
}

/// What the components of a key and of a value mean. Empty where they go by their numbers.
#[derive(Default)]
pub struct Columns {
    pub key: Vec<Message>,
    pub value: Vec<Message>,
}

pub enum DataKind {
    /// Points, under the fixed rules or a model.
    Shape,
    /// The lesson's three keys.
    WorkedExample,
    /// Words, under a model.
    Sentence,
    /// Numbers that are used as they are.
    Arrays {
        arrays: Shared<Arrays>,
        /// The index in their batch.
        item: usize,
    },
    /// The file could not be read. A hidden one-point cloud stands in, so that a scene always has
    /// a head and a query. Such a scene meets no `Need`, and has no panels.
    Missing,
}

impl DatasetKey {
    pub fn new(settings: &Settings, file: &Option<Shared<File>>) -> Self {
        let &Settings { scene, item, points, up, room, chairs, seat, model, .. } = settings;
        let (file, sentence) = (file.clone(), settings.sentence.clone());
        Self { scene, file, item, points, up, room, chairs, seat, model, sentence }
    }
}

impl Dataset {
    pub fn new(key: &DatasetKey) -> Result<Self, Refusal> {
        let count = key.points.map(|points| points as usize);
        let (cloud, kind) = match key.scene {
            SceneName::Chair => {
                (shapes::chair(count.unwrap_or(shapes::CHAIR_POINTS)), DataKind::Shape)
            }
            SceneName::Table => {
                (shapes::table(count.unwrap_or(shapes::TABLE_POINTS)), DataKind::Shape)
            }
            SceneName::Few => (shapes::few(), DataKind::Shape),
            SceneName::Crowd => (shapes::crowd(), DataKind::Shape),
            SceneName::Room => {
                let seat = key.seat.map(|percent| f64::from(percent) / 100.0);
                let count = count.unwrap_or(LATTICE_POINTS);
                (room::room(key.room, key.chairs as usize, seat, count), DataKind::Shape)
            }
            SceneName::Three if key.model.is_some() => (shapes::three(), DataKind::Shape),
            SceneName::Three => (shapes::three(), DataKind::WorkedExample),
            SceneName::Travel => return Ok(travel::dataset()?),
            SceneName::Sentence => {
                let model = key.model.unwrap_or(Model::Attention);
                return Ok(sentence::dataset(&key.sentence, model)?);
            }
            SceneName::File => match &**key.file.as_ref().ok_or_else(refusals::no_file)? {
                File::Clouds(sources) => {
                    let source =
                        &sources[checked_index(Setting::Item, key.item, sources.len(), false)?];
                    (source.cloud(count, key.up), DataKind::Shape)
                }
                File::Arrays(_, arrays) => {
                    let item = index_among(Setting::Item, key.item, &arrays.numbers()[0])?;
                    let names = |array| {
                        let given = arrays.texts(array, item);
                        let given = given.filter(|it| array == Key::Names || !is_numbering(it));
                        given.map(Name::all).unwrap_or_default()
                    };
                    let names = [Key::QueryNames, Key::Names].map(names);
                    return Ok(Self::of_arrays(arrays.clone(), item, names, key.up));
                }
                File::Missing(_) => {
                    let notices = vec![files::nothing_to_show()];
                    (Cloud { notices, ..shapes::chair(1) }, DataKind::Missing)
                }
            },
        };
        let keys = Shared::new(cloud);
        let queries =
            if key.model == Some(Model::Induced) { inducing_points() } else { keys.clone() };
        Ok(Self { model: key.model, ..Self::of_clouds([queries, keys], kind) })
    }

    pub(super) fn of_clouds([queries, keys]: [Shared<Cloud>; 2], kind: DataKind) -> Self {
        let second = &keys.parts[if keys.lettered { 1 } else { keys.parts.len() - 1 }];
        Self {
            default_query: queries.parts[0].example,
            default_other: second.example,
            notices: keys.notices.clone(),
            columns: Columns::default(),
            padding: Vec::new(),
            picture: OnceCell::new(),
            model: None,
            queries,
            keys,
            kind,
        }
    }

    pub fn is_self_attention(&self) -> bool {
        self.queries == self.keys
    }

    pub fn is_padding(&self, query: usize) -> bool {
        self.padding.binary_search(&query).is_ok()
    }

    pub fn query_index(&self, settings: &Settings) -> Result<usize, Refusal> {
        let query = settings.query.as_ref();
        query.map_or(Ok(self.default_query), |it| point_index(Setting::Query, it, &self.queries))
    }

    pub fn other_index(&self, settings: &Settings) -> Result<usize, Refusal> {
        match &settings.other {
            Some(other) => point_index(Setting::Other, other, &self.keys),
            None if settings.direction == Direction::Column && self.is_self_attention() => {
                self.query_index(settings)
            }
            None => Ok(self.default_other),
        }
    }

    pub fn picture(&self) -> Option<&Picture> {
        let DataKind::Arrays { arrays, item } = &self.kind else { return None };
        self.picture.get_or_init(|| arrays.picture(*item)).as_ref()
    }

    pub fn arrays(&self) -> Option<&Shared<Arrays>> {
        if let DataKind::Arrays { arrays, .. } = &self.kind { Some(arrays) } else { None }
    }

    /// Whether the user gave a bias, which is more than a mask.
    pub fn has_given_bias(&self) -> bool {
        self.arrays().is_some_and(|arrays| arrays.has(Key::Bias))
    }

    /// H, for the keys as they now stand. It has no rows where there are arrays instead.
    pub fn features(&self, keys: &Cloud, settings: &Settings) -> Result<Matrix, Refusal> {
        // Bad scores or values are refused at once, not when the worked example is next shown.
        let worked = worked_features(settings)?;
        match self.kind {
            DataKind::Shape | DataKind::Missing => Ok(rules::features(&keys.points)?),
            DataKind::WorkedExample => Ok(worked),
            DataKind::Sentence | DataKind::Arrays { .. } => Ok(rules::features(&[])?),
        }
    }

    /// The numbers of layers and of heads.
    pub fn grid(&self) -> [usize; 2] {
        self.grid_numbers().map(<[u32]>::len)
    }

    /// What each layer and each head is called.
    pub fn grid_numbers(&self) -> [&[u32]; 2] {
        self.arrays().map_or([&[1], &[1]], |arrays| [&arrays.numbers()[1], &arrays.numbers()[2]])
    }

    /// `Arrays::are_several`. Other data have one layer and one head.
    pub fn are_several(&self) -> [bool; 3] {
        self.arrays().map(|arrays| arrays.are_several()).unwrap_or_default()
    }

    /// Names a layer's head, or its mean, from their indices.
    pub fn describe_head(&self, (layer, head): (usize, Option<usize>)) -> Message {
        let [layers, heads] = self.grid_numbers();
        let [_, has_layers, _] = self.are_several();
        match (has_layers, head.map(|head| heads[head] as usize)) {
            (false, Some(head)) => panels::head_alone(head),
            (false, None) => panels::mean_alone(heads.len()),
            (true, Some(head)) => panels::layer_and_head(layers[layer] as usize, head),
            (true, None) => panels::layer_and_mean(layers[layer] as usize, heads.len()),
        }
    }

    /// The changes that show a layer's head.
    pub fn pick_head(&self, [layer, head]: [usize; 2]) -> Vec<Change> {
        let [layers, heads] = self.grid_numbers();
        vec![Change::Layer(layers[layer]), Change::Head(Some(heads[head]))]
    }

    pub fn head_inputs(
        &self,
        h: &Shared<Matrix>,
        learner: Option<&Shared<Learner>>,
        settings: &Settings,
    ) -> Result<HeadInputs, Refusal> {
        let [layers, heads] = self.grid_numbers();
        let layer = index_among(Setting::Layer, settings.layer, layers)?;
        // The mean of one head is that head.
        let number = settings.head.or((heads.len() == 1).then_some(heads[0]));
        let head = number.map(|number| index_among(Setting::Head, number, heads)).transpose()?;
        if let Some(learner) = learner {
            return Ok(HeadInputs::Model(learner.clone()));
        }
        let w = match &self.kind {
            DataKind::Shape | DataKind::Sentence | DataKind::Missing => {
                rules::projections(settings.rule, settings.score, settings.weighting)?
            }
            DataKind::WorkedExample => rules::picking_columns()?,
            DataKind::Arrays { arrays, item } => {
                return Ok(match head {
                    Some(head) => HeadInputs::Arrays(arrays.clone(), [*item, layer, head]),
                    None => HeadInputs::Mean(arrays.clone(), [*item, layer]),
                });
            }
        };
        Ok(HeadInputs::Features(h.clone(), edited_projections(w, settings)?))
    }
}

/// Whether names are only 1, 2, 3 and so on, as a capture gives queries that have none.
fn is_numbering(names: &[String]) -> bool {
    names.iter().zip(1..).all(|(name, number): (_, usize)| *name == number.to_string())
}

/// A setting's number, which counts from 1, as an index among `count`.
fn checked_index(
    setting: Setting,
    number: u32,
    count: usize,
    counts_points: bool,
) -> Result<usize, Refusal> {
    match number as usize {
        number if number > count => {
            Err(Refusal::OutOfRange { setting, number, count, counts_points })
        }
        number => Ok(number - 1),
    }
}

/// The index of a setting's number among `numbers`, which rise and may have gaps.
fn index_among(setting: Setting, number: u32, numbers: &[u32]) -> Result<usize, Refusal> {
    if numbers.last() == Some(&(numbers.len() as u32)) {
        return checked_index(setting, number, numbers.len(), false);
    }
    numbers.binary_search(&number).map_err(|_| Refusal::LeftOut(setting, number, numbers.into()))
}

/// The index of the point with a setting's number or name.
fn point_index(setting: Setting, point: &PointRef, cloud: &Cloud) -> Result<usize, Refusal> {
    let number = match point {
        PointRef::Number(number) => *number,
        PointRef::Name(name) => {
            return cloud
                .point_called(name)
                .ok_or_else(|| Refusal::UnknownName(setting, name.clone()));
        }
    };
    checked_index(setting, number, cloud.last_number(), cloud.has_coordinates())?;
    cloud.point_numbered(number).ok_or_else(|| refusals::is_a_stray(number as usize).into())
}

fn inducing_points() -> Shared<Cloud> {
    let names = (1..=INDUCING_POINTS).map(|i| Name::new(learning::inducing_point(i))).collect();
    Shared::new(Cloud::of_members(INDUCING_POINTS, Vec::new(), names, None, true))
}

/// H for the worked example. Each row is (query, key, value).
fn worked_features(settings: &Settings) -> Result<Matrix, Message> {
    let three = |setting, edit, default| edited(setting, edit, Matrix::from_rows(&[default])?, 3);
    let keys = three(Setting::Scores, &settings.scores, [0.0, LN_2, 0.0])?;
    let values = three(Setting::Values, &settings.values, [10.0, 20.0, 40.0])?;
    let queries = [1.0, -1.0, 0.0];
    Ok(Matrix::from_rows(&[0, 1, 2].map(|j| [queries[j], keys.row(0)[j], values.row(0)[j]]))?)
}

/// `w`, with the matrices that the settings give in place of its own.
fn edited_projections(w: Projections, settings: &Settings) -> Result<Projections, Message> {
    let Projections { wq, wk, wv } = w;
    // Given together, W_Q and W_K may have any d_k.
    let dk = settings.wq.as_ref().filter(|_| settings.wk.is_some()).unwrap_or(&wq).cols();
    let dv = wv.cols();
    Ok(Projections {
        wq: edited(Setting::Wq, &settings.wq, wq, dk)?,
        wk: edited(Setting::Wk, &settings.wk, wk, dk)?,
        wv: edited(Setting::Wv, &settings.wv, wv, dv)?,
    })
}

/// The edited matrix, which must have the shape of the original with `cols` columns.
fn edited(
    setting: Setting,
    edit: &Option<Matrix>,
    original: Matrix,
    cols: usize,
) -> Result<Matrix, Message> {
    match edit {
        None => Ok(original),
        Some(edit) if (edit.rows(), edit.cols()) == (original.rows(), cols) => Ok(edit.clone()),
        Some(_) => Err(refusals::bad_shape(setting.as_str(), original.rows(), cols)),
    }
}
