//! What a panel or a setting may need of a head, and the refusal where it is not there.

use super::Scene;
use super::learning::{MAX_LABELLED, models_in_use};
use super::subject::{Kind, Subject};
use crate::arrays::Key;
use crate::model::Weighting;
use crate::model::network::Model;
use crate::settings::{NOT_FOR_MODELS, Settings, find};
use crate::text::{Message, learning, refusals};

/// Signed weights grow as 1 / T. Below this they could outgrow `f32`.
const COLDEST_SIGNED: f64 = 1e-6;

#[derive(Clone, Copy)]
pub enum Need {
    /// Weights of any kind, which a model without attention lacks.
    Head,
    /// Keys that can be drawn as a shape.
    Places,
    Values,
    /// Queries that are the keys, so that Aⱼᵢ exists beside Aᵢⱼ.
    SelfAttention,
    /// Values that are places, so that an output is one too.
    PlacesAsValues,
    /// The worked example's scores and values, to edit.
    ThreeKeys,
    /// Queries and keys with two components.
    Plane,
    /// Places that a model could label.
    Cloud,
    Model,
    Transformer,
    SetTransformer,
}

impl Need {
    /// Whether it is met, and the refusal for when it is not.
    fn test(self, scene: &Scene) -> (bool, fn(&str) -> Message) {
        let subject = &scene.subject;
        match self {
            Self::Plane => (scene.head.q_and_k().is_some_and(|[q, _]| q.cols() == 2), |name| {
                refusals::needs_plane(name)
            }),
            Self::Head => {
                (!matches!(subject.model, Some(Model::Alone | Model::Mean | Model::Max)), |name| {
                    learning::needs_attention(name)
                })
            }
            Self::Cloud => (subject.arrays().is_none(), |name| learning::needs_cloud(name)),
            Self::Model => (subject.model.is_some(), |name| learning::needs_model(name)),
            Self::Transformer => (subject.model == Some(Model::Attention), |name| {
                learning::needs_this_model(name, "Transformer", "attention")
            }),
            Self::SetTransformer => (subject.model == Some(Model::Induced), |name| {
                learning::needs_this_model(name, "Set Transformer", "induced")
            }),
            Self::Places => (subject.keys.has_places(), |name| refusals::needs_points(name)),
            Self::Values => (subject.arrays().is_none_or(|it| it.has(Key::V)), |name| {
                refusals::needs_values(name)
            }),
            Self::SelfAttention => {
                (subject.queries == subject.keys, |name| refusals::needs_square(name))
            }
            Self::PlacesAsValues => match subject.kind {
                _ if subject.model.is_some() => (false, |name| refusals::needs_rules(name)),
                Kind::Arrays(_) => (false, |name| refusals::needs_rules(name)),
                ref kind => (matches!(kind, Kind::Shape), |name| refusals::needs_places(name)),
            },
            Self::ThreeKeys => {
                (matches!(subject.kind, Kind::WorkedExample), |name| refusals::needs_three(name))
            }
        }
    }

    /// `name` is the panel or the setting that has the need.
    fn check(self, name: &str, scene: &Scene) -> Result<(), Message> {
        let (is_met, refusal) = self.test(scene);
        if is_met { Ok(()) } else { Err(refusal(name)) }
    }
}

impl Scene {
    pub fn require(&self, needs: &[Need], name: &str) -> Result<(), Message> {
        needs.iter().try_for_each(|need| need.check(name, self))
    }

    pub fn has(&self, need: Need) -> bool {
        need.test(self).0
    }

    pub(super) fn check_askers(&self) -> Result<(), Message> {
        let settings = &self.settings;
        let all = [
            ("probe", settings.probe.0.is_some(), Need::PlacesAsValues),
            ("turn", settings.turn.0 != 0.0 && self.subject.model.is_none(), Need::PlacesAsValues),
            ("arrow", settings.arrow.is_some(), Need::Plane),
        ];
        all.into_iter().filter(|it| it.1).try_for_each(|(name, _, need)| need.check(name, self))
    }
}

/// Combinations of settings that cannot work.
pub fn check_settings(settings: &Settings, subject: &Subject) -> Result<(), Message> {
    if settings.weighting == Weighting::Signed && settings.temperature.get() < COLDEST_SIGNED {
        return Err(refusals::too_cold_for_signed());
    }
    if !(2..=3).contains(&settings.heads.len()) {
        return Err(refusals::two_or_three_heads());
    }
    if settings.rivals.is_empty() {
        return Err(learning::no_rivals());
    }
    let n = subject.keys.len();
    if n > MAX_LABELLED && subject.arrays().is_none() && !models_in_use(settings).is_empty() {
        return Err(learning::too_many_points(MAX_LABELLED, n));
    }
    if subject.model.is_some() {
        let is_changed = |name: &&str| find(name).is_ok_and(|it| (it.get)(settings) != it.default);
        return NOT_FOR_MODELS
            .into_iter()
            .find(is_changed)
            .map_or(Ok(()), |name| Err(learning::not_for_models(name)));
    }
    Ok(())
}
