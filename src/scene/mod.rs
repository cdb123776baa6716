//! settings → subject → a head on a list → the query's row.
//!
//! A `Scene` never changes. New settings derive a new one, which shares whatever they left
//! alone, or are refused and leave the old one standing.

pub mod advice;
mod defaults;
mod defect;
mod edits;
mod file;
mod ingredients;
pub mod jobs;
mod keyed;
pub mod learning;
#[cfg(test)]
mod lesson_tests;
mod listing;
mod needs;
pub mod overview;
mod readings;
mod side;
mod snapshot;
mod subject;
pub mod sweep;
#[cfg(test)]
pub mod tests;
mod trainer;
#[cfg(test)]
mod trainer_tests;
mod travel;

use std::cell::OnceCell;
use std::ops::Deref;

pub use defect::Defect;
pub use file::File;
#[cfg(any(test, fuzzing))]
pub use file::exercise;
use keyed::Keyed;
pub use keyed::Shared;
use learning::Learning;
pub use listing::Listing;
use listing::{Asker, Design, Inputs};
pub use needs::Need;
pub use readings::heaviest;
pub use side::Side;
use subject::{Selection, Subject};
pub use trainer::Trainer;

use crate::attention::{Matrix, Row, Temperature};
use crate::cloud::{Cloud, Silhouette};
use crate::model::learner::Learner;
use crate::model::rules::Rule;
use crate::settings::{Change, Degrees, Extra, PointNumber, Settings};
use crate::text::{Message, refusals};

/// The last two are the worked example's scores and values.
type FeaturesKey = (Shared<Cloud>, Option<Matrix>, Option<Matrix>);
type SideKey = (Shared<Cloud>, u32, bool);
type RulesKey = (Shared<Row>, Vec<Rule>);
type ListingKey = (Inputs, Design, [Shared<Side>; 2]);
/// yᵢ at a range of temperatures.
pub type Path = Vec<(Temperature, Vec<f64>)>;
/// Refuses a scene that its panels cannot draw. Only they know what they need.
pub type Check = fn(&Scene) -> Result<(), Message>;

pub struct Scene {
    pub settings: Settings,
    /// The last file loaded. It is kept while a built-in shape is on show.
    pub source: Option<Shared<File>>,
    check: Check,
    pub subject: Keyed<Selection, Subject>,
    /// The keys, after `turn`.
    tipped: Keyed<(Shared<Cloud>, Degrees<180>), Cloud>,
    features: Keyed<FeaturesKey, Matrix>,
    /// In cross-attention. Only the keys are shuffled there.
    query_side: Option<Keyed<SideKey, Side>>,
    key_side: Keyed<SideKey, Side>,
    pub learning: Learning,
    pub listing: Keyed<ListingKey, Listing>,
    /// Which of the queries asks, unless there is a probe.
    pub query: usize,
    /// The key that is second in a pair or a comparison.
    pub other: usize,
    pub row: Keyed<(Shared<Listing>, Asker, Temperature), Row>,
    path: Keyed<(Shared<Listing>, Asker), OnceCell<Path>>,
    rule_rows: Keyed<RulesKey, OnceCell<Vec<Row>>>,
    value_silhouette: Keyed<Shared<Listing>, OnceCell<Silhouette>>,
    peak: Keyed<Shared<Listing>, OnceCell<f64>>,
    telling: Keyed<Shared<Listing>, OnceCell<Option<f64>>>,
    heaviest: Keyed<Shared<Row>, OnceCell<Vec<usize>>>,
    defect: Keyed<Shared<Row>, OnceCell<Defect>>,
}

/// Panels look at `scene.head`, `scene.queries` and `scene.keys`.
impl Deref for Scene {
    type Target = Listing;

    fn deref(&self) -> &Listing {
        &self.listing
    }
}

impl Scene {
    pub fn new(
        settings: Settings,
        source: Option<Shared<File>>,
        check: Check,
    ) -> Result<Self, Message> {
        Self::derive(settings, source, &[], check, None)
    }

    pub fn with(&self, changes: &[Change]) -> Result<Self, Message> {
        Self::derive(self.settings.with(changes)?, self.source.clone(), &[], self.check, Some(self))
    }

    /// For its numbers alone, so no panel has a say.
    pub fn with_any_panels(&self, changes: &[Change]) -> Result<Self, Message> {
        Self::derive(self.settings.with(changes)?, self.source.clone(), &[], |_| Ok(()), Some(self))
    }

    fn with_learners(&self, learners: &[Shared<Learner>]) -> Result<Self, Message> {
        Self::derive(self.settings.clone(), self.source.clone(), learners, self.check, Some(self))
    }

    /// Shows a new file, with `changes` applied to it.
    pub fn with_source(&self, source: Shared<File>, changes: &[Change]) -> Result<Self, Message> {
        let of_shapes: &[&str] =
            if let File::Clouds(_) = *source { &[] } else { &["probe", "turn"] };
        let outdated =
            ["src", "item", "query", "other", "layer", "head", "arrow"].iter().chain(of_shapes);
        let mut all: Vec<Change> = outdated.map(|&name| (name.into(), None)).collect();
        all.extend(changes.iter().cloned());
        all.push(crate::settings::change("scene", "file"));
        Self::derive(self.settings.with(&all)?, Some(source), &[], self.check, Some(self))
    }

    fn derive(
        settings: Settings,
        source: Option<Shared<File>>,
        learners: &[Shared<Learner>],
        check: Check,
        old: Option<&Self>,
    ) -> Result<Self, Message> {
        let selection = || Selection::of(&settings, &source);
        let subject =
            Keyed::derive(old.map(|s| &s.subject), selection(), || selection().subject())?;
        needs::check_settings(&settings, &subject)?;
        let (key, turn) = ((subject.keys.clone(), settings.turn), settings.turn.0);
        let tipped = Keyed::derive(old.map(|s| &s.tipped), key, || Ok(subject.keys.tipped(turn)))?;
        let key = (tipped.value.clone(), settings.scores.clone(), settings.values.clone());
        let features =
            Keyed::derive(old.map(|s| &s.features), key, || subject.features(&tipped, &settings))?;

        // The heatmap is in list order wherever that order is the subject.
        let shuffle = settings.shuffle.0;
        let in_list_order = shuffle != 0 || settings.extra != Extra::None;
        let side = |old, cloud: &Shared<Cloud>, shuffle| {
            Keyed::derive(old, (cloud.clone(), shuffle, in_list_order), || {
                Ok(Side::new(cloud.clone(), shuffle, in_list_order))
            })
        };
        let key_side = side(old.map(|s| &s.key_side), &tipped.value, shuffle)?;
        let query_side = (subject.queries != subject.keys)
            .then(|| side(old.and_then(|s| s.query_side.as_ref()), &subject.queries, 0))
            .transpose()?;
        let sides =
            [query_side.as_ref().unwrap_or(&key_side), &key_side].map(|it| it.value.clone());
        let learning =
            Learning::new(&settings, &key_side.value, learners, old.map(|s| &s.learning));
        let inputs = subject.inputs(&features.value, learning.in_use(), &settings)?;
        let query =
            named("query", settings.query, &subject.queries)?.unwrap_or(subject.first_query);
        let design = Design::of(&settings, query);
        let key = (inputs.clone(), design, sides.clone());
        let listing =
            Keyed::derive(old.map(|s| &s.listing), key, || Listing::new(&inputs, design, sides))?;

        let other = named("other", settings.other, &subject.keys)?.unwrap_or(subject.first_other);
        let (asker, t) = (asker(&settings, query), settings.temperature);
        let path = Keyed::lazy(old.map(|s| &s.path), (listing.value.clone(), asker));
        let row = Keyed::derive(old.map(|s| &s.row), (listing.value.clone(), asker, t), || {
            // The path has the same inputs as the scores: all but the temperature.
            let scores = match old.filter(|old| old.path.value == path.value) {
                Some(old) => old.row.scores.clone(),
                None => listing.head.scores(&listing.query(asker)?)?,
            };
            Ok(listing.head.weigh(scores, t)?)
        })?;
        let (of_row, rules) = (&row.value, settings.heads.clone());
        let scene = Self {
            rule_rows: Keyed::lazy(old.map(|s| &s.rule_rows), (of_row.clone(), rules)),
            value_silhouette: Keyed::lazy(old.map(|s| &s.value_silhouette), listing.value.clone()),
            peak: Keyed::lazy(old.map(|s| &s.peak), listing.value.clone()),
            telling: Keyed::lazy(old.map(|s| &s.telling), listing.value.clone()),
            heaviest: Keyed::lazy(old.map(|s| &s.heaviest), of_row.clone()),
            defect: Keyed::lazy(old.map(|s| &s.defect), of_row.clone()),
            settings,
            source,
            check,
            subject,
            tipped,
            features,
            query_side,
            key_side,
            learning,
            listing,
            query,
            other,
            row,
            path,
        };
        scene.check_askers().and_then(|()| check(&scene)).map(|()| scene)
    }

    fn asker(&self) -> Asker {
        asker(&self.settings, self.query)
    }
}

fn asker(settings: &Settings, query: usize) -> Asker {
    settings.probe.0.map_or(Asker::Point(query), Asker::Probe)
}

fn named(setting: &str, id: Option<PointNumber>, among: &Cloud) -> Result<Option<usize>, Message> {
    match id.map(|id| id.0 as usize) {
        Some(id) if id > among.len() && !among.has_places() => {
            Err(refusals::no_such_member(setting, id, among.len()))
        }
        Some(id) if id > among.len() => Err(refusals::no_such_point(setting, id, among.len())),
        id => Ok(id.map(|id| id - 1)),
    }
}

/// Up to `count` of the numbers below `n`, evenly spaced.
pub fn spread(n: usize, count: usize) -> Vec<usize> {
    let count = count.min(n) as u64;
    (0..count).map(|i| ((2 * i + 1) * n as u64 / (2 * count)) as usize).collect()
}
