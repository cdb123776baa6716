//! settings → cloud → H → Q, K, V → the query's row.
//!
//! A `Scene` never changes. New settings derive a new one, which shares whatever they left
//! alone, or are refused and leave the old one standing.

mod alternatives;
mod checks;
#[cfg(test)]
mod claims;
mod defect;
mod keyed;
mod layer;
pub mod rules;
pub mod scaling;
mod snapshot;
pub mod sweep;
#[cfg(test)]
pub mod tests;
mod working;

use std::cell::OnceCell;

pub use defect::Defect;
use keyed::Keyed;
pub use keyed::Shared;
use layer::{Asker, Design, Layer, Query};

use crate::attention::{Matrix, Row, Temperature, weighted_sum};
use crate::cloud::{Cloud, FEW, Point, Silhouette, Source, shapes};
use crate::settings::{
    Change, Degrees, Extra, Forget, PointNumber, Rule, SceneName, Settings, Up, Weighting,
};
use crate::text::{Message, number, panels, refusals};

type CloudKey = (SceneName, Option<Shared<Source>>, Option<PointNumber>, Up);
/// The last two are the worked example's scores and values.
type FeaturesKey = (Shared<Cloud>, Option<Matrix>, Option<Matrix>);
type HeadsKey = (Shared<Row>, Vec<Rule>);
type LayerKey = (Shared<Matrix>, Design);
/// yᵢ at a range of temperatures.
pub type Path = Vec<(Temperature, Vec<f64>)>;

pub struct Scene {
    pub settings: Settings,
    /// The last file loaded. It is kept while a built-in shape is on show.
    pub source: Option<Shared<Source>>,
    pub upright: Keyed<CloudKey, Cloud>,
    /// After `turn`.
    pub cloud: Keyed<(Shared<Cloud>, Degrees<180>), Cloud>,
    features: Keyed<FeaturesKey, Matrix>,
    pub layer: Keyed<LayerKey, Layer>,
    /// The querying point, unless there is a probe.
    pub query: usize,
    /// The second point of a pair or a comparison.
    pub other: usize,
    pub row: Keyed<(Shared<Layer>, Query, Temperature), Row>,
    path: Keyed<(Shared<Layer>, Query), OnceCell<Path>>,
    heads: Keyed<HeadsKey, OnceCell<Vec<Row>>>,
    arranged_places: Keyed<Shared<Cloud>, OnceCell<Vec<usize>>>,
    silhouette: Keyed<Shared<Cloud>, OnceCell<Silhouette>>,
    value_silhouette: Keyed<Shared<Layer>, OnceCell<Silhouette>>,
    heaviest: Keyed<Shared<Row>, OnceCell<Vec<usize>>>,
    defect: Keyed<Shared<Row>, OnceCell<Defect>>,
}

impl Scene {
    pub fn new(settings: Settings, source: Option<Shared<Source>>) -> Result<Self, Message> {
        Self::derive(settings, source, None)
    }

    pub fn with(&self, changes: &[Change]) -> Result<Self, Message> {
        Self::derive(self.settings.with(changes)?, self.source.clone(), Some(self))
    }

    /// Shows a new file, with `changes` applied to it.
    pub fn with_source(&self, source: Shared<Source>, changes: &[Change]) -> Result<Self, Message> {
        let mut all: Vec<Change> = ["src", "query", "other"].map(|name| (name.into(), None)).into();
        all.extend(changes.iter().cloned());
        all.push(crate::settings::change("scene", "file"));
        Self::derive(self.settings.with(&all)?, Some(source), Some(self))
    }

    fn derive(
        settings: Settings,
        source: Option<Shared<Source>>,
        old: Option<&Self>,
    ) -> Result<Self, Message> {
        checks::check(&settings)?;
        let key = (settings.scene, source.clone(), settings.points, settings.up);
        let upright = Keyed::derive(old.map(|s| &s.upright), key, || cloud(&settings, &source))?;
        let key = (upright.value.clone(), settings.turn);
        let cloud =
            Keyed::derive(old.map(|s| &s.cloud), key, || Ok(upright.turned(settings.turn.0)))?;
        let second = &cloud.parts[if cloud.lettered { 1 } else { cloud.parts.len() - 1 }];
        let query = point_named("query", settings.query, &cloud)?.unwrap_or(cloud.parts[0].example);
        let other = point_named("other", settings.other, &cloud)?.unwrap_or(second.example);

        let key = (cloud.value.clone(), settings.scores.clone(), settings.values.clone());
        let features = Keyed::derive(old.map(|s| &s.features), key, || {
            let worked = rules::worked_features(&settings)?;
            Ok(if settings.scene == SceneName::Three {
                worked
            } else {
                rules::features(&cloud.points)?
            })
        })?;
        let design = Design::new(&settings, rules::edited_projections(&settings)?);
        let key = (features.value.clone(), design.clone());
        let layer =
            Keyed::derive(old.map(|s| &s.layer), key, || Ok(Layer::new(&features, design)?))?;

        let (asked, t) = (asker(&settings, query).query_in(&layer)?, settings.temperature);
        let path = Keyed::lazy(old.map(|s| &s.path), (layer.value.clone(), asked.clone()));
        let key = (layer.value.clone(), asked.clone(), t);
        let row = Keyed::derive(old.map(|s| &s.row), key, || {
            // The path has the same inputs as the scores: all but the temperature.
            let unchanged = old.filter(|old| old.path.value == path.value);
            let scores =
                unchanged.map_or_else(|| layer.scores(&asked), |old| Ok(old.row.scores.clone()))?;
            Ok(layer.weigh(scores, t)?)
        })?;
        Ok(Self {
            path,
            heads: Keyed::lazy(old.map(|s| &s.heads), (row.value.clone(), settings.heads.clone())),
            arranged_places: Keyed::lazy(old.map(|s| &s.arranged_places), upright.value.clone()),
            silhouette: Keyed::lazy(old.map(|s| &s.silhouette), cloud.value.clone()),
            value_silhouette: Keyed::lazy(old.map(|s| &s.value_silhouette), layer.value.clone()),
            heaviest: Keyed::lazy(old.map(|s| &s.heaviest), row.value.clone()),
            defect: Keyed::lazy(old.map(|s| &s.defect), row.value.clone()),
            settings,
            source,
            upright,
            cloud,
            features,
            layer,
            query,
            other,
            row,
        })
    }

    fn asker(&self) -> Asker {
        asker(&self.settings, self.query)
    }

    pub fn querying_point(&self) -> Option<usize> {
        self.settings.probe.0.is_none().then_some(self.query)
    }

    pub fn describe_query(&self) -> Message {
        match self.asker() {
            Asker::Point(point) => self.cloud.describe(point),
            Asker::Probe(place) => panels::probe_at(number::vector(&place)),
        }
    }

    /// V in list order, where its rows are places. That is every scene but `three`.
    pub fn values(&self) -> &[Point] {
        self.layer.v.as_slice().as_chunks().0
    }

    pub fn silhouette(&self) -> &Silhouette {
        self.silhouette.get_or_init(|| Silhouette::of(&self.cloud.points))
    }

    pub fn value_silhouette(&self) -> &Silhouette {
        self.value_silhouette.get_or_init(|| Silhouette::of(self.values()))
    }

    pub fn value_of(&self, point: usize) -> Point {
        self.values()[self.layer.slot_of[point]]
    }

    pub fn query_value(&self) -> Point {
        self.settings.probe.0.unwrap_or_else(|| self.value_of(self.query))
    }

    pub fn len(&self) -> usize {
        self.cloud.len()
    }

    pub fn is_signed(&self) -> bool {
        self.settings.weighting == Weighting::Signed
    }

    /// The query's weight on a point.
    #[inline(always)]
    pub fn weight(&self, point: usize) -> f64 {
        self.row.weights[self.layer.slot_of[point]]
    }

    /// The heatmap is in list order wherever that order is the subject.
    fn shows_list_order(&self) -> bool {
        self.settings.shuffle.0 != 0 || self.settings.extra != Extra::None
    }

    /// The points, in the order of the heatmap's rows.
    pub fn shown_order(&self) -> &[usize] {
        if self.shows_list_order() { &self.layer.order } else { &self.cloud.arranged }
    }

    /// Each point's place in `shown_order`.
    pub fn shown_places(&self) -> &[usize] {
        if self.shows_list_order() {
            return &self.layer.slot_of;
        }
        self.arranged_places.get_or_init(|| crate::random::inverse(&self.cloud.arranged))
    }

    /// Up to `FEW` points with the largest weights, largest first.
    pub fn most_consulted(&self, count: usize) -> &[usize] {
        &self.heaviest.get_or_init(|| self.rank(FEW))[..count.min(self.len())]
    }

    fn rank(&self, count: usize) -> Vec<usize> {
        let mut top: Vec<(f64, usize)> = Vec::new();
        let (weights, mut least) = (&self.row.weights, -1.0);
        // By identity, so that ties fall the same way in any list order.
        for (point, &slot) in self.layer.slot_of.iter().enumerate() {
            let size = weights[slot].abs();
            if size > least {
                top.insert(top.partition_point(|other| other.0 >= size), (size, point));
                top.truncate(count);
                least = top.get(count - 1).map_or(-1.0, |last| last.0);
            }
        }
        top.into_iter().map(|(_, point)| point).collect()
    }

    /// The query's total weight on each part.
    pub fn shares(&self) -> Vec<f64> {
        let (mut shares, part_of) = (vec![0.0; self.cloud.parts.len()], &self.cloud.part_of[..]);
        // A running sum, since neighbours in the list mostly share a part.
        let (mut part, mut sum) = (0, 0.0);
        for (&point, weight) in self.layer.order.iter().zip(&self.row.weights) {
            if part_of[point] != part {
                shares[part] += std::mem::take(&mut sum);
                part = part_of[point];
            }
            sum += weight;
        }
        shares[part] += sum;
        shares
    }

    /// yᵢ from T = 0 to ∞. Signed weights have no such path.
    pub fn path(&self) -> &Path {
        self.path.get_or_init(|| {
            let steps = if self.len() > 10_000 { 4 } else { 18 };
            let between = (-steps..=steps).map(|i| 100f64.powf(f64::from(i) / f64::from(steps)));
            let stop = |t: f64| {
                let t = Temperature::new(t).ok().filter(|_| !self.is_signed())?;
                let weights = self.layer.weights(&self.row.scores, t).ok()?;
                Some((t, weighted_sum(&weights, &self.layer.v).ok()?))
            };
            [0.0].into_iter().chain(between).chain([f64::INFINITY]).filter_map(stop).collect()
        })
    }

    /// Recomputes on the shape as it was before `turn`, if it was turned, and compares.
    pub fn turn_defect(&self) -> Option<Defect> {
        let upright =
            (self.settings.turn.0 != 0.0).then(|| rules::features(&self.upright.points))?;
        let upright = Layer::new(&upright.ok()?, self.layer.design.clone()).ok()?;
        Defect::between([&upright, &self.layer], self.asker(), self.settings.temperature).ok()
    }

    /// Recomputes on the original list and compares.
    pub fn shuffle_defect(&self) -> Defect {
        *self.defect.get_or_init(|| {
            let design =
                Design { shuffle: 0, forget: Forget::Nothing, ..self.layer.design.clone() };
            let t = self.settings.temperature;
            Layer::new(&self.features, design)
                .and_then(|original| Defect::between([&original, &self.layer], self.asker(), t))
                .unwrap_or_default()
        })
    }
}

fn asker(settings: &Settings, query: usize) -> Asker {
    settings.probe.0.map_or(Asker::Point(query), Asker::Probe)
}

fn cloud(settings: &Settings, source: &Option<Shared<Source>>) -> Result<Cloud, Message> {
    let count = settings.points.map(|points| points.0 as usize);
    Ok(match settings.scene {
        SceneName::Chair => shapes::chair(count.unwrap_or(shapes::CHAIR_POINTS)),
        SceneName::Table => shapes::table(count.unwrap_or(shapes::TABLE_POINTS)),
        SceneName::Few => shapes::few(),
        SceneName::Three => shapes::three(),
        SceneName::File => {
            source.as_ref().ok_or_else(refusals::no_file)?.cloud(count, settings.up == Up::Y)
        }
    })
}

fn point_named(
    name: &str,
    id: Option<PointNumber>,
    cloud: &Cloud,
) -> Result<Option<usize>, Message> {
    match id.map(|id| id.0 as usize) {
        Some(id) if id > cloud.len() => Err(refusals::no_such_point(name, id, cloud.len())),
        id => Ok(id.map(|id| id - 1)),
    }
}

/// Up to `count` of the numbers below `n`, evenly spaced.
fn spread(n: usize, count: usize) -> Vec<usize> {
    let count = count.min(n) as u64;
    (0..count).map(|i| ((2 * i + 1) * n as u64 / (2 * count)) as usize).collect()
}
