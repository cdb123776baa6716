//! Turns DOM events into `Intent`s, which `Figure` carries out. Nothing here changes the session.

mod buttons;
mod fields;
mod files;
mod keys;
mod pointer;

use web_sys::{Element, Event};

use super::dom;
use super::loader::DataSource;
use super::renderer::Renderer;
use crate::session::{HistoryAction, Session, Try};
use crate::settings::{Change, Refusal};
use crate::text::Message;
use fields::Fields;
use pointer::Pointer;

pub enum Intent {
    Change(Vec<Change>),
    /// The camera, in the middle of a drag. The page hears of it at the end.
    Orbit(Vec<Change>),
    EndOrbit,
    /// What the text typed so far would do.
    Preview(Vec<Change>),
    /// A finished entry, which takes the place of its previews.
    Commit(Result<Vec<Change>, Refusal>),
    Try(Try),
    Refuse(Refusal),
    History(HistoryAction),
    /// Closes a refusal.
    Dismiss,
    /// Loads a file of this name.
    Load(DataSource, Message),
    Train {
        goal: u32,
        is_throttled: bool,
    },
    /// Starts the jobs that are on demand.
    StartJobs,
    CancelJobs,
}

impl From<Change> for Intent {
    fn from(change: Change) -> Self {
        Self::Change(vec![change])
    }
}

impl From<Result<Change, Refusal>> for Intent {
    fn from(parsed: Result<Change, Refusal>) -> Self {
        parsed.map_or_else(Self::Refuse, Self::from)
    }
}

/// Listened for inside the figure. `paste` is listened for on the document.
pub const EVENTS: [&str; 16] = [
    "beforeinput",
    "focusin",
    "input",
    "compositionend",
    "change",
    "focusout",
    "click",
    "keydown",
    "pointerdown",
    "pointermove",
    "pointerup",
    "pointercancel",
    "pointerout",
    "dragover",
    "dragleave",
    "drop",
];

/// Whether what follows is a new step to undo. A drag, or a key that is held down, is one step.
pub fn begins_gesture(event: &Event) -> bool {
    match event.type_().as_str() {
        "pointerdown" | "click" => true,
        "keydown" => dom::property(event, "repeat").is_falsy(),
        // A slider fires `change` at each repeat of a held key.
        "change" => dom::closest::<Element>(event, "[type=range]").is_none(),
        _ => false,
    }
}

fn is_composing(event: &Event) -> bool {
    dom::property(event, "isComposing").is_truthy()
}

#[derive(Default)]
pub struct Input {
    fields: Fields,
    pointer: Pointer,
}

impl Input {
    /// The field that must not be written to.
    pub fn typing(&self) -> Option<&Element> {
        self.fields.typing()
    }

    pub fn stop_typing(&mut self) {
        self.fields.stop_typing();
    }

    pub fn interpret(
        &mut self,
        event: &Event,
        renderer: &mut Renderer,
        session: &Session,
    ) -> Option<Intent> {
        let (scene, kind) = (session.scene(), event.type_());
        if matches!(kind.as_str(), "pointerdown" | "keydown" | "focusin") {
            fields::hide_refused_scenes(event, session);
        }
        if let Some(action) = keys::history_action(event) {
            // Half-typed text is newer than any step, so undo takes it back first.
            let cancelled =
                (action == HistoryAction::Undo).then(|| self.fields.cancel_typing()).flatten();
            self.stop_typing();
            return cancelled.or(Some(Intent::History(action)));
        }
        match kind.as_str() {
            // An alert closes on `click`. Any sooner, and a tap would land on whatever it covered.
            _ if dom::closest::<Element>(event, "[role=alert]").is_some() => {
                // A line of code in it is there to be selected.
                let selection = dom::window().get_selection().ok().flatten();
                let is_selecting = || selection.is_some_and(|text| text.to_string().length() > 0);
                (kind == "click" && !is_selecting()).then_some(Intent::Dismiss)
            }
            "input" | "compositionend" => {
                files::on_input(event).or_else(|| self.fields.on_input(event, renderer, scene))
            }
            "change" => {
                files::on_change(event).or_else(|| self.fields.on_change(event, renderer, scene))
            }
            "focusout" => self.fields.on_leave(event),
            "click" => {
                self.fields.on_click();
                let intent = fields::on_word(event, renderer);
                let intent = intent.or_else(|| buttons::on_click(event, &renderer.root, session));
                intent.inspect(|_| self.stop_typing())
            }
            // Escape and the arrows are an input method's own, while it composes a word.
            "keydown" if is_composing(event) => {
                event.stop_propagation();
                None
            }
            "keydown" => keys::on_key(event, renderer, scene)
                .or_else(|| self.fields.on_key(event, renderer, scene)),
            "paste" => files::on_paste(event, &renderer.root),
            "dragover" | "dragleave" | "drop" => files::on_drag(event, &renderer.root),
            "beforeinput" | "focusin" => None,
            _ => {
                if kind == "pointerdown" {
                    self.fields.on_press(event);
                }
                let dismisses = kind == "pointerdown" && session.refusal().is_some();
                let intent = self.fields.on_slider_touch(event, renderer);
                intent
                    .or_else(|| self.pointer.on_event(event, renderer, scene))
                    .or(dismisses.then_some(Intent::Dismiss))
            }
        }
    }
}
