//! settings → cloud → H → Q, K, V → the query's row.
//!
//! A `Scene` never changes. New settings derive a new one, which shares whatever they left
//! alone, or are refused and leave the old one standing.

mod defect;
mod keyed;
mod layer;
pub mod rules;
mod snapshot;
pub mod sweep;
#[cfg(test)]
pub mod tests;

use std::cell::OnceCell;

pub use defect::Defect;
use keyed::Keyed;
pub use keyed::Shared;
use layer::Design;
pub use layer::{Layer, Query};

use crate::attention::{Matrix, Row, Temperature, weighted_sum};
use crate::cloud::{Cloud, Source, shapes};
use crate::settings::{Change, Extra, Forget, PointNumber, SceneName, Settings, Up, Weighting};
use crate::text::{Message, refusals};

/// Signed weights grow as 1 / T. Below this they could outgrow `f32`.
const COLDEST_SIGNED: f64 = 1e-6;

type CloudKey = (SceneName, Option<Shared<Source>>, Option<PointNumber>, Up);
type LayerKey = (Shared<Matrix>, Design);
/// yᵢ at a range of temperatures.
pub type Path = Vec<(Temperature, Vec<f64>)>;

pub struct Scene {
    pub settings: Settings,
    /// The last file loaded. It is kept while a built-in shape is on show.
    pub source: Option<Shared<Source>>,
    pub cloud: Keyed<CloudKey, Cloud>,
    features: Keyed<Shared<Cloud>, Matrix>,
    pub layer: Keyed<LayerKey, Layer>,
    /// The querying point.
    pub query: usize,
    pub row: Keyed<(Shared<Layer>, Query, Temperature), Row>,
    path: Keyed<(Shared<Layer>, Query), OnceCell<Path>>,
    defect: OnceCell<Defect>,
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
        let mut all: Vec<Change> = ["src", "query"].map(|name| (name.into(), None)).into();
        all.extend(changes.iter().cloned());
        all.push(crate::settings::change("scene", "file"));
        Self::derive(self.settings.with(&all)?, Some(source), Some(self))
    }

    fn derive(
        settings: Settings,
        source: Option<Shared<Source>>,
        old: Option<&Self>,
    ) -> Result<Self, Message> {
        let t = settings.temperature;
        if settings.weighting == Weighting::Signed && t.get() < COLDEST_SIGNED {
            return Err(refusals::signed_needs_heat());
        }
        let key = (settings.scene, source.clone(), settings.points, settings.up);
        let cloud = Keyed::derive(old.map(|s| &s.cloud), key, || cloud(&settings, &source))?;
        let query = point_named("query", settings.query, &cloud)?.unwrap_or(cloud.parts[0].example);

        let features = Keyed::derive(old.map(|s| &s.features), cloud.value.clone(), || {
            Ok(match settings.scene {
                SceneName::Three => rules::worked_features()?,
                _ => rules::features(&cloud.points)?,
            })
        })?;
        let design = Design::new(&settings, rules::projections(&settings, settings.rule)?);
        let key = (features.value.clone(), design.clone());
        let layer =
            Keyed::derive(old.map(|s| &s.layer), key, || Ok(Layer::new(&features, design)?))?;

        let asked = layer.query(query);
        let key = (layer.value.clone(), asked.clone(), t);
        let row = Keyed::derive(old.map(|s| &s.row), key, || Ok(layer.read(&asked, t)?))?;
        let key = (layer.value.clone(), asked);
        let path = Keyed::derive(old.map(|s| &s.path), key, || Ok(OnceCell::new()))?;
        let defect = OnceCell::new();
        Ok(Self { settings, source, cloud, features, layer, query, row, path, defect })
    }

    pub fn len(&self) -> usize {
        self.cloud.len()
    }

    pub fn is_signed(&self) -> bool {
        self.settings.weighting == Weighting::Signed
    }

    /// The query's weight on a point.
    #[inline]
    pub fn weight(&self, point: usize) -> f64 {
        self.row.weights[self.layer.slot_of[point]]
    }

    /// The points, in the order of the heatmap's rows: list order wherever that is the subject.
    pub fn shown_order(&self) -> &[usize] {
        let order_matters = self.settings.shuffle.0 != 0 || self.settings.extra != Extra::None;
        if order_matters { &self.layer.order } else { &self.cloud.arranged }
    }

    /// The `count` points with the largest weights, largest first.
    pub fn most_consulted(&self, count: usize) -> Vec<usize> {
        let mut top: Vec<(f64, usize)> = Vec::new();
        for point in 0..self.len() {
            let size = self.weight(point).abs();
            if top.len() < count || top.last().is_some_and(|last| size > last.0) {
                top.insert(top.partition_point(|other| other.0 >= size), (size, point));
                top.truncate(count);
            }
        }
        top.into_iter().map(|(_, point)| point).collect()
    }

    /// The query's total weight on each part.
    pub fn shares(&self) -> Vec<f64> {
        let mut shares = vec![0.0; self.cloud.parts.len()];
        for (&point, weight) in self.layer.order.iter().zip(&self.row.weights) {
            shares[self.cloud.part_of[point]] += weight;
        }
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

    /// Recomputes on the original list and compares.
    pub fn shuffle_defect(&self) -> Defect {
        *self.defect.get_or_init(|| {
            let design =
                Design { shuffle: 0, forget: Forget::Nothing, ..self.layer.design.clone() };
            let t = self.settings.temperature;
            Layer::new(&self.features, design)
                .and_then(|original| Defect::of_points([&original, &self.layer], self.query, t))
                .unwrap_or_default()
        })
    }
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
