//! Everything that a figure shows, derived from its settings:
//!
//! ```text
//! Settings → Dataset → Sequence (queries, keys) → AttentionMap → ActiveQuery
//! ```
//!
//! A `Scene` never changes. New settings derive a new one, which shares whatever they left
//! alone, or are refused and leave the old one standing.

mod all_heads;
mod array_dataset;
mod attention_map;
pub mod bins;
pub mod caption;
pub mod column;
mod dataset;
pub mod defaults;
mod defect;
mod drawn_points;
mod edits;
mod export_data;
mod file;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod guess_tests;
#[cfg(test)]
mod heads_tests;
pub mod jobs;
mod keyed;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod learning_claims_tests;
#[cfg(test)]
mod lesson_tests;
pub mod models;
mod needs;
pub mod notices;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod order_claims_tests;
pub mod overview;
mod query;
pub mod ranking;
mod selection;
pub mod sentence;
mod sequence;
pub mod share;
#[cfg(test)]
mod share_tests;
mod snapshot;
pub mod sweep;
#[cfg(test)]
pub mod tests;
mod trainer;
#[cfg(test)]
mod trainer_tests;
mod travel;

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

pub use attention_map::AttentionMap;
use attention_map::{HeadInputs, HeadOptions};
use dataset::{DataKind, Dataset, DatasetKey};
pub use defect::Defect;
pub use edits::{EditableMatrix, back_to_auto};
pub use export_data::ExportData;
pub use file::File;
#[cfg(any(test, fuzzing))]
pub use file::exercise;
use keyed::Keyed;
pub use keyed::Shared;
use models::Models;
pub use query::{ActiveQuery, top_k};
pub use selection::TABLE_POINTS;
pub use sequence::Sequence;
pub use snapshot::Snapshot;
pub use trainer::Trainer;

use crate::attention::{Matrix, Row, Temperature};
use crate::cloud::{Cloud, Point, SHORT_TEXT, Source};
use crate::model::learner::Learner;
use crate::model::rules::Rule;
use crate::settings::{
    Change, Control, Extra, Hide, Panel, PointRef, Refusal, SceneName, Setting, Settings,
};

/// The cloud, and the worked example's scores and values.
type FeaturesKey = (Shared<Cloud>, Option<Matrix>, Option<Matrix>);
/// The cloud, the shuffle's seed, whether the list's order is on show, and what is hidden.
type SequenceKey = (Shared<Cloud>, u32, bool, Hide);
type AttentionKey = (HeadInputs, HeadOptions, [Shared<Sequence>; 2]);
/// With the query's index, and the probe.
type QueryKey = (Shared<AttentionMap>, usize, Option<Point>, Temperature);
type RuleRowsKey = (Shared<ActiveQuery>, Vec<Rule>);

pub struct Scene {
    pub settings: Settings,
    /// The last file loaded. It is kept while a built-in shape is on show.
    pub file: Option<Shared<File>>,
    pub dataset: Keyed<DatasetKey, Dataset>,
    /// The keys' cloud, after `turn`.
    turned: Keyed<(Shared<Cloud>, f64), Cloud>,
    /// H, in the original order.
    features: Keyed<FeaturesKey, Matrix>,
    /// In self-attention these two share one value. In cross-attention only the keys are shuffled.
    pub queries: Keyed<SequenceKey, Sequence>,
    pub keys: Keyed<SequenceKey, Sequence>,
    pub models: Models,
    pub attention: Keyed<AttentionKey, AttentionMap>,
    pub query: Keyed<QueryKey, ActiveQuery>,
    /// The key that is second in a pair or a comparison.
    pub other: usize,
    rule_rows: Keyed<RuleRowsKey, OnceCell<Vec<Row>>>,
}

/// What a scene is made from. Unlike the scene, it is small beside its file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SceneState {
    #[serde(with = "crate::settings::as_texts")]
    pub settings: Settings,
    pub file: Option<Shared<File>>,
    /// The trained weights. They follow from the settings, but only by training again.
    pub learners: Vec<Shared<Learner>>,
}

impl Scene {
    pub fn new(SceneState { settings, file, learners }: SceneState) -> Result<Self, Refusal> {
        Self::derive(settings, file, &learners, None)
    }

    pub fn with(&self, changes: &[Change]) -> Result<Self, Refusal> {
        Self::derive(self.settings.with(changes), self.file.clone(), &[], Some(self))
    }

    fn with_learners(&self, learners: &[Shared<Learner>]) -> Result<Self, Refusal> {
        Self::derive(self.settings.clone(), self.file.clone(), learners, Some(self))
    }

    /// The scene for an earlier state. It shares what it can with this one.
    pub fn restored(
        &self,
        SceneState { settings, file, learners }: &SceneState,
    ) -> Result<Self, Refusal> {
        Self::derive(settings.clone(), file.clone(), learners, Some(self))
    }

    pub fn state(&self) -> SceneState {
        let (settings, file) = (self.settings.clone(), self.file.clone());
        SceneState { settings, file, learners: self.models.all().to_vec() }
    }

    /// Shows a new file, with `changes` applied to it.
    pub fn with_file(&self, file: Shared<File>, changes: &[Change]) -> Result<Self, Refusal> {
        let mut outdated = vec![Setting::Src];
        outdated.extend(Setting::all().filter(|setting| setting.properties().indexes_data));
        if file.clouds().is_empty() {
            outdated.extend([Setting::Probe, Setting::Turn]);
        }
        let mut all: Vec<Change> = outdated.into_iter().map(Change::Reset).collect();
        all.extend_from_slice(changes);
        all.push(Change::Scene(SceneName::File));
        Self::derive(self.settings.with(&all), Some(file), &[], Some(self))
    }

    /// Each stage is taken from `old` if its inputs are the same there.
    fn derive(
        mut settings: Settings,
        file: Option<Shared<File>>,
        learners: &[Shared<Learner>],
        old: Option<&Self>,
    ) -> Result<Self, Refusal> {
        selection::start_at_first(&mut settings, file.as_deref());
        let key = DatasetKey::new(&settings, &file);
        let dataset = Keyed::derive(old.map(|s| &s.dataset), key, Dataset::new)?;
        needs::check_settings(&settings, &dataset)?;

        let key = (dataset.keys.clone(), settings.turn);
        let turned = Keyed::derive(old.map(|s| &s.turned), key, |(cloud, degrees)| {
            Ok(cloud.rotated(*degrees))
        })?;
        let key = (turned.value.clone(), settings.scores.clone(), settings.values.clone());
        let features =
            Keyed::derive(old.map(|s| &s.features), key, |_| dataset.features(&turned, &settings))?;

        // The heatmap is in list order wherever that order is what the figure is about.
        let in_list_order = settings.shuffle != 0 || settings.extra != Extra::None;
        let is_own = settings.scene == SceneName::File && dataset.arrays().is_some();
        let hide = if is_own { settings.hide } else { Hide::None };
        let sequence = |old, cloud: &Shared<Cloud>, shuffle| {
            Keyed::derive(old, (cloud.clone(), shuffle, in_list_order, hide), |_| {
                Ok(Sequence::new(cloud.clone(), shuffle, in_list_order, hide))
            })
        };
        let keys = sequence(old.map(|s| &s.keys), &turned.value, settings.shuffle)?;
        let queries = if dataset.is_self_attention() {
            keys.clone()
        } else {
            sequence(old.map(|s| &s.queries), &dataset.queries, 0)?
        };

        let models = Models::new(
            &settings,
            dataset.model.is_some(),
            &keys.value,
            learners,
            old.map(|s| &s.models),
        );
        let inputs = dataset.head_inputs(&features.value, models.selected(), &settings)?;
        let index = dataset.query_index(&settings)?;
        let sides = [queries.value.clone(), keys.value.clone()];
        let key = (inputs, HeadOptions::new(&settings, index), sides);
        let attention =
            Keyed::derive(old.map(|s| &s.attention), key, |(inputs, options, sides)| {
                AttentionMap::new(inputs.clone(), *options, sides.clone())
            })?;

        let other = dataset.other_index(&settings)?;
        // Names are read once, so that the same points stay picked whatever else changes.
        settings.query = settings.query.map(|_| PointRef::Number(queries.number(index)));
        settings.other = settings.other.map(|_| PointRef::Number(keys.number(other)));
        let (probe, t) = (settings.probe, settings.temperature);
        let key = (attention.value.clone(), index, probe, t);
        let query = Keyed::derive(old.map(|s| &s.query), key, |_| {
            Ok(ActiveQuery::new(&attention.value, index, probe, t, old.map(|s| &*s.query))?)
        })?;
        let key = (query.value.clone(), settings.heads.clone());
        let rule_rows = Keyed::lazy(old.map(|s| &s.rule_rows), key);

        let scene = Self {
            settings,
            file,
            dataset,
            turned,
            features,
            queries,
            keys,
            models,
            attention,
            query,
            other,
            rule_rows,
        };
        needs::check_needs(&scene)?;
        Ok(scene)
    }

    /// The number of keys.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn panels(&self) -> Vec<Panel> {
        match &self.settings.panels {
            _ if self.is_missing() => Vec::new(),
            Some(panels) => panels.clone(),
            None => defaults::panels(self),
        }
    }

    pub fn controls(&self) -> Vec<Control> {
        let mut controls =
            self.settings.controls.clone().unwrap_or_else(|| defaults::controls(self));
        if self.is_missing() {
            controls.retain(|it| defaults::WITHOUT_DATA.contains(it));
        }
        controls
    }

    /// Whether the data that the figure was written for could not be read.
    pub fn is_missing(&self) -> bool {
        matches!(self.dataset.kind, DataKind::Missing)
    }

    pub fn is_self_attention(&self) -> bool {
        self.dataset.is_self_attention()
    }

    /// Whether the numbers are the user's own, from a model that the figure cannot run.
    pub fn has_own_arrays(&self) -> bool {
        self.settings.scene == SceneName::File && self.dataset.arrays().is_some()
    }

    /// Whether the keys have names, and they or the queries are too many to stand in a column.
    pub fn is_long_text(&self) -> bool {
        self.keys.is_named() && self.len().max(self.queries.len()) > SHORT_TEXT
    }

    /// How many clouds, or items of arrays, the batch on show has.
    pub fn batch_size(&self) -> usize {
        self.dataset.arrays().map_or(self.batch().len().max(1), |arrays| arrays.sizes().items)
    }

    /// The settings, with an `auto` query replaced by its number.
    pub fn settings_on_show(&self) -> Settings {
        let query = Some(PointRef::Number(self.queries.number(self.query.index)));
        Settings { query, ..self.settings.clone() }
    }

    /// The same, with what `auto` panels and controls stand for, and the steps really taken.
    pub fn resolved_settings(&self) -> Settings {
        let (panels, controls) = (Some(self.panels()), Some(self.controls()));
        let (trained, ahead) = (self.steps(), self.models.ahead_of(self.steps()));
        Settings { panels, controls, trained, ahead, ..self.settings_on_show() }
    }

    /// The file's clouds, if they are on show.
    pub fn batch(&self) -> &[Source] {
        match &self.file {
            Some(file) if self.settings.scene == SceneName::File => file.clouds(),
            _ => &[],
        }
    }

    /// The same head on the shape as it was before `turn`, if it was turned.
    pub fn unturned(&self) -> Option<AttentionMap> {
        if self.settings.turn == 0.0 {
            return None;
        }
        self.attention.with_points(&self.dataset.keys.points)
    }

    /// How far `turn` has moved the weights and the outputs.
    pub fn turn_defect(&self) -> Option<Defect> {
        self.query.defect_from(&self.unturned()?)
    }

    /// The query's row under each rule of the setting `heads`.
    pub fn rule_rows(&self) -> &[Row] {
        let rules = self.settings.heads.iter();
        self.rule_rows
            .get_or_init(|| rules.filter_map(|&rule| self.query.row_with_rule(rule)).collect())
    }
}

/// Up to `count` of the numbers below `n`, evenly spaced.
pub fn evenly_spaced(n: usize, count: usize) -> Vec<usize> {
    let count = count.min(n) as u64;
    (0..count).map(|i| ((2 * i + 1) * n as u64 / (2 * count)) as usize).collect()
}
