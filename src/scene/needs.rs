//! The checks that refuse a scene: settings that clash, and needs that are not met.

use super::Scene;
use super::column::MAX_PAIRS;
use super::dataset::{DataKind, Dataset};
use super::models::{MAX_LABELLED, models_in_use};
use crate::model::Weighting;
use crate::model::network::Model;
use crate::model::sentences::Order;
use crate::settings::{
    Extra, Forget, Need, Panel, Refusal, Requester, SceneName, Setting, Settings,
};
use crate::text::refusals;

/// Signed weights grow as 1 / T. Below this they could outgrow `f32`.
const MIN_SIGNED_TEMPERATURE: f64 = 1e-6;

impl Scene {
    pub fn can_show(&self, panel: Panel) -> bool {
        panel.needs().iter().all(|&need| self.has(need))
    }

    pub fn has(&self, need: Need) -> bool {
        let dataset = &self.dataset;
        match need {
            _ if self.is_missing() => false,
            Need::Attention => {
                !matches!(dataset.model, Some(Model::Alone | Model::Mean | Model::Max))
            }
            Need::Coordinates => dataset.keys.has_coordinates(),
            Need::Values => self.attention.head.v.is_some(),
            Need::OneHead => self.attention.head_index().1.is_some(),
            Need::Grid => dataset.keys.grid.is_some(),
            Need::SelfAttention => dataset.is_self_attention(),
            Need::Rules => dataset.model.is_none() && matches!(dataset.kind, DataKind::Shape),
            Need::WorkedExample => matches!(dataset.kind, DataKind::WorkedExample),
            Need::Plane => self.attention.head.q_and_k().is_some_and(|[q, _]| q.cols() == 2),
            Need::Cloud => dataset.arrays().is_none(),
            Need::Sentence => matches!(dataset.kind, DataKind::Sentence),
            Need::Model => dataset.model.is_some(),
            Need::Transformer => dataset.model == Some(Model::Attention),
            Need::SetTransformer => dataset.model == Some(Model::Induced),
        }
    }
}

/// Refuses a scene that lacks what one of its settings or panels needs.
pub fn check_needs(scene: &Scene) -> Result<(), Refusal> {
    let require = |requester, need| match need {
        _ if scene.has(need) => Ok(()),
        Need::Rules if scene.has(Need::WorkedExample) => {
            Err(Refusal::NotInWorkedExample(requester))
        }
        Need::Values if !scene.has(Need::OneHead) => Err(Refusal::Unmet(requester, Need::OneHead)),
        _ => Err(Refusal::Unmet(requester, need)),
    };
    let settings = &scene.settings;
    if settings.probe.is_some() {
        require(Requester::Setting(Setting::Probe), Need::Rules)?;
    }
    if settings.turn != 0.0 {
        let need = if scene.has(Need::Model) { Need::Coordinates } else { Need::Rules };
        require(Requester::Setting(Setting::Turn), need)?;
    }
    // A mask or a bias is about pairs of words.
    if scene.has(Need::Sentence) && matches!(settings.order, Order::Causal | Order::Distance) {
        require(Requester::Setting(Setting::Order), Need::Transformer)?;
    }
    if settings.extra == Extra::Nearest {
        require(Requester::Setting(Setting::Extra), Need::Rules)?;
    }
    if settings.arrow.is_some() {
        require(Requester::Setting(Setting::Arrow), Need::Plane)?;
    }
    if !scene.can_rank(settings.rank) {
        return Err(Refusal::Unmet(Requester::Setting(Setting::Rank), Need::SelfAttention));
    }
    if scene.shows_column() && !scene.can_show_column() {
        return Err(refusals::too_many_pairs(MAX_PAIRS).into());
    }
    for panel in scene.panels() {
        for &need in panel.needs() {
            require(Requester::Panel(panel), need)?;
        }
    }
    Ok(())
}

/// Refuses settings that cannot work together, before anything is computed from them.
pub fn check_settings(settings: &Settings, dataset: &Dataset) -> Result<(), Refusal> {
    let t = settings.temperature.get();
    if settings.weighting == Weighting::Signed && t < MIN_SIGNED_TEMPERATURE {
        return Err(refusals::too_cold_for_signed().into());
    }
    if !(2..=3).contains(&settings.heads.len()) {
        return Err(refusals::two_or_three_heads().into());
    }
    if settings.rivals.is_empty() {
        return Err(refusals::no_rivals().into());
    }
    let n = dataset.keys.len();
    if n > MAX_LABELLED && dataset.arrays().is_none() && !models_in_use(settings).is_empty() {
        return Err(refusals::too_many_points(MAX_LABELLED, n).into());
    }
    // A sentence's positions are an input, which a shuffle may leave behind.
    let leaves_positions =
        settings.scene == SceneName::Sentence && settings.forget == Forget::Extra;
    let clashes = |setting: &Setting| {
        dataset.model.is_some()
            && !(leaves_positions && *setting == Setting::Forget)
            && setting.properties().fixed_by_model
            && !settings.is_default(*setting)
    };
    Setting::all().find(clashes).map_or(Ok(()), |setting| Err(Refusal::FixedByModel(setting)))
}
