//! The figure's own buttons. `data-sets` names a setting, and `data-does` an action.

use web_sys::{Element, Event, HtmlElement};

use super::{Intent, files};
use crate::attention::Temperature;
use crate::model::learner::{MAX_STEPS, STEPS_PER_PRESS};
use crate::session::{HistoryAction, Session};
use crate::settings::{Action, Change, Choice, SceneName, Setting};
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
    Some(match Action::from_word(&button.get_attribute("data-does")?)? {
        Action::ResetMatrices => reset(&[Setting::Wq, Setting::Wk, Setting::Wv]),
        Action::ResetNumbers => reset(&[Setting::Scores, Setting::Values]),
        Action::NewPair => reset(&[Setting::Query, Setting::Other, Setting::Direction]),
        Action::ResetView => Intent::Change(session.view_reset()?.into()),
        Action::Undo => Intent::History(session.offered_action().unwrap_or(HistoryAction::Undo)),
        Action::Shuffle => Change::Shuffle(next(settings.shuffle)).into(),
        Action::NewRoom => {
            Intent::Change(vec![Change::Room(next(settings.room)), Change::Scene(SceneName::Room)])
        }
        Action::InfiniteTemperature => Change::Temperature(Temperature::INFINITE).into(),
        Action::NewSeed => Change::Seed(next(settings.seed)).into(),
        Action::Train if !scene.models.has_steps_left() => train(end_of_run, true),
        Action::Train | Action::Pause => train(steps, false),
        Action::Step => train(steps + 1, false),
        Action::Skip => train(end_of_run, false),
        Action::Compute => Intent::StartJobs,
        Action::Cancel => Intent::CancelJobs,
        Action::ReadTyped => files::load_paste_box(&dom::find(root, ".paste textarea")?),
        Action::OfferPaste => {
            PasteBox::toggle(root);
            return None;
        }
        Action::ChooseFile => {
            dom::find::<HtmlElement>(root, "[type=file]")?.click();
            return None;
        }
    })
}
