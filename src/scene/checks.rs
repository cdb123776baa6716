//! Combinations of settings that cannot work, each refused with its reason.

use crate::settings::{Panel, SceneName, Settings, Weighting};
use crate::text::{Message, refusals};

/// Signed weights grow as 1 / T. Below this they could outgrow `f32`.
const COLDEST_SIGNED: f64 = 1e-6;

pub fn check(settings: &Settings) -> Result<(), Message> {
    let shows = |panel: &Panel| settings.panels.contains(panel);
    if settings.weighting == Weighting::Signed && settings.temperature.get() < COLDEST_SIGNED {
        return Err(refusals::signed_needs_heat());
    }
    if !(2..=3).contains(&settings.heads.len()) {
        return Err(refusals::two_or_three_heads());
    }
    if settings.scene != SceneName::Three {
        return if shows(&Panel::Hand) { Err(refusals::hand_needs_three()) } else { Ok(()) };
    }
    let panel = [Panel::Compare, Panel::Outputs, Panel::Heads].into_iter().find(shows);
    let needs_places =
        (panel.map(Panel::word))
            .or(settings.probe.0.map(|_| "probe"))
            .or((settings.turn.0 != 0.0).then_some("turn"));
    needs_places.map_or(Ok(()), |name| Err(refusals::needs_places(name)))
}
