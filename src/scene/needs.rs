//! What a panel or a setting may need of a head, and the refusal where it is not there.

use super::Scene;
use super::subject::{Kind, Subject};
use crate::arrays::Key;
use crate::model::Weighting;
use crate::settings::Settings;
use crate::text::{Message, refusals};

/// Signed weights grow as 1 / T. Below this they could outgrow `f32`.
const COLDEST_SIGNED: f64 = 1e-6;

#[derive(Clone, Copy)]
pub enum Need {
    /// Keys that can be drawn as a shape.
    Places,
    Values,
    /// Queries that are the keys, so that Aⱼᵢ exists beside Aᵢⱼ.
    SelfAttention,
    /// Values that are places, so that an output is one too.
    PlacesAsValues,
    /// The worked example's scores and values, to edit.
    ThreeKeys,
}

impl Need {
    /// Whether it is met, and the refusal for when it is not.
    fn test(self, subject: &Subject) -> (bool, fn(&str) -> Message) {
        match self {
            Self::Places => (subject.keys.has_places(), |name| refusals::needs_points(name)),
            Self::Values => (subject.arrays().is_none_or(|it| it.has(Key::V)), |name| {
                refusals::needs_values(name)
            }),
            Self::SelfAttention => {
                (subject.queries == subject.keys, |name| refusals::needs_square(name))
            }
            Self::PlacesAsValues => match subject.kind {
                Kind::Arrays(_) => (false, |name| refusals::needs_rules(name)),
                ref kind => (matches!(kind, Kind::Shape), |name| refusals::needs_places(name)),
            },
            Self::ThreeKeys => {
                (matches!(subject.kind, Kind::WorkedExample), |_| refusals::hand_needs_three())
            }
        }
    }

    /// `name` is the panel or the setting that has the need.
    fn check(self, name: &str, subject: &Subject) -> Result<(), Message> {
        let (is_met, refusal) = self.test(subject);
        if is_met { Ok(()) } else { Err(refusal(name)) }
    }
}

impl Scene {
    pub fn require(&self, needs: &[Need], name: &str) -> Result<(), Message> {
        needs.iter().try_for_each(|need| need.check(name, &self.subject))
    }

    pub fn has(&self, need: Need) -> bool {
        need.test(&self.subject).0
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
    let in_use = [("probe", settings.probe.0.is_some()), ("turn", settings.turn.0 != 0.0)];
    let mut in_use = in_use.into_iter().filter(|(_, is_used)| *is_used);
    in_use.try_for_each(|(name, _)| Need::PlacesAsValues.check(name, subject))
}
