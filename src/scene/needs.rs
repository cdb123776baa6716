//! What a panel or a setting may need of a head, and the refusal where it is not there.

use super::Scene;
use super::subject::{Kind, Subject};
use crate::model::Weighting;
use crate::settings::Settings;
use crate::text::{Message, refusals};

/// Signed weights grow as 1 / T. Below this they could outgrow `f32`.
const COLDEST_SIGNED: f64 = 1e-6;

#[derive(Clone, Copy)]
pub enum Need {
    /// Values that are places, so that an output is one too.
    PlacesAsValues,
    /// The worked example's scores and values, to edit.
    ThreeKeys,
}

impl Need {
    /// `name` is the panel or the setting that has the need.
    fn check(self, name: &str, subject: &Subject) -> Result<(), Message> {
        match (self, &subject.kind) {
            (Self::PlacesAsValues, Kind::Shape) | (Self::ThreeKeys, Kind::WorkedExample) => Ok(()),
            (Self::PlacesAsValues, _) => Err(refusals::needs_places(name)),
            (Self::ThreeKeys, _) => Err(refusals::hand_needs_three()),
        }
    }
}

impl Scene {
    pub fn require(&self, needs: &[Need], name: &str) -> Result<(), Message> {
        needs.iter().try_for_each(|need| need.check(name, &self.subject))
    }

    pub fn has(&self, need: Need) -> bool {
        self.require(&[need], "").is_ok()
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
