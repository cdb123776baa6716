//! The figure's own buttons. `data-sets` names a setting, and `data-does` an action.

use web_sys::{Element, Event, HtmlElement};

use super::{Intent, intake};
use crate::model::learner::{MAX_STEPS, SESSION};
use crate::scene::Scene;
use crate::settings::change;
use crate::web::controls::setting_of;
use crate::web::dom;

pub fn on_click(event: &Event, root: &Element, scene: &Scene) -> Option<Intent> {
    let button: Element = dom::closest(event, "button")?;
    if let Some(name) = setting_of(&button) {
        return Some(Intent::Change(vec![(name, button.get_attribute("value"))]));
    }
    let settings = &scene.settings;
    let defaults =
        |names: &[&str]| Intent::Change(names.iter().map(|&name| (name.into(), None)).collect());
    let next = |name, now: u32| change(name, now.checked_add(1).unwrap_or(1).to_string());
    let train = |goal: u32, is_paced| Intent::Train {
        changes: vec![change("trained", goal.min(MAX_STEPS).to_string())],
        is_paced,
    };
    let end_of_session = (scene.steps() + 1).next_multiple_of(SESSION).max(settings.trained.0);
    Some(match button.get_attribute("data-does")?.as_str() {
        "reset-matrices" => defaults(&["wq", "wk", "wv"]),
        "reset-numbers" => defaults(&["scores", "values"]),
        "shuffle" => Intent::Change(vec![next("shuffle", settings.shuffle.0)]),
        "new-room" => Intent::Change(vec![next("room", settings.room.0), change("scene", "room")]),
        "heat-fully" => Intent::Change(vec![change("temperature", "inf")]),
        "new-seed" => Intent::Change(vec![next("seed", settings.seed.0)]),
        "train" if !scene.is_advancing() => train(end_of_session, true),
        "train" | "pause" => train(scene.steps(), false),
        "step" => train(scene.steps() + 1, false),
        "skip" => train(end_of_session, false),
        "compute" => Intent::Compute(true),
        "cancel" => Intent::Compute(false),
        "read-typed" => return intake::read_box(root),
        "offer-paste" => return intake::offer_box(root),
        "choose-file" => {
            dom::find::<HtmlElement>(root, "[type=file]")?.click();
            return None;
        }
        _ => return None,
    })
}
