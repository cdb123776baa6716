//! The figure's own buttons. `data-sets` names a setting, and `data-does` an action.

use web_sys::{Element, Event, HtmlElement};

use super::{Intent, files};
use crate::attention::Temperature;
use crate::model::learner::{MAX_STEPS, STEPS_PER_PRESS};
use crate::session::{HistoryAction, Session};
use crate::settings::{Change, SceneName, Setting};
use crate::web::controls::setting_of;
use crate::web::dom;
use crate::web::paste_box::PasteBox;

pub fn on_click(event: &Event, root: &Element, session: &Session) -> Option<Intent> {
    let button: Element = dom::closest(event, "button")?;
    if let Some(setting) = setting_of(&button) {
        return Some(setting.parse(&button.get_attribute("value")?).into());
    }
    let scene = session.scene();
    let (settings, steps) = (&scene.settings, scene.steps());
    let reset = |all: &[Setting]| Intent::Change(all.iter().copied().map(Change::Reset).collect());
    let next = |number: u32| number.checked_add(1).unwrap_or(1);
    let train = |goal: u32, is_throttled| Intent::Train { goal: goal.min(MAX_STEPS), is_throttled };
    let end_of_run = (steps + 1).next_multiple_of(STEPS_PER_PRESS).max(settings.trained);
    Some(match button.get_attribute("data-does")?.as_str() {
        "reset-matrices" => reset(&[Setting::Wq, Setting::Wk, Setting::Wv]),
        "reset-numbers" => reset(&[Setting::Scores, Setting::Values]),
        "new-pair" => reset(&[Setting::Query, Setting::Other, Setting::Direction]),
        "reset-view" => Intent::Change(session.view_reset()?.into()),
        "undo" if session.offered_action() == Some(HistoryAction::Redo) => {
            Intent::History(HistoryAction::Redo)
        }
        "undo" => Intent::History(HistoryAction::Undo),
        "shuffle" => Change::Shuffle(next(settings.shuffle)).into(),
        "new-room" => {
            Intent::Change(vec![Change::Room(next(settings.room)), Change::Scene(SceneName::Room)])
        }
        "infinite-temperature" => Change::Temperature(Temperature::INFINITE).into(),
        "new-seed" => Change::Seed(next(settings.seed)).into(),
        "train" if !scene.models.has_steps_left() => train(end_of_run, true),
        "train" | "pause" => train(steps, false),
        "step" => train(steps + 1, false),
        "skip" => train(end_of_run, false),
        "compute" => Intent::StartJobs,
        "cancel" => Intent::CancelJobs,
        "read-typed" => files::load_paste_box(&dom::find(root, ".paste textarea")?),
        "offer-paste" => {
            PasteBox::toggle(root);
            return None;
        }
        "choose-file" => {
            dom::find::<HtmlElement>(root, "[type=file]")?.click();
            return None;
        }
        _ => return None,
    })
}
