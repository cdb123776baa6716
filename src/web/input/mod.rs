//! From what the reader does to what they mean by it. Nothing here changes the figure.

mod buttons;
mod fields;
mod intake;
mod keys;
mod pointer;

use web_sys::{Element, Event};

use super::dom;
use super::loader::Origin;
use super::stage::Stage;
use crate::session::{Session, Try};
use crate::settings::Change;
use crate::text::Message;
use fields::Fields;
pub use intake::PasteBox;
use pointer::Pointer;

pub enum Intent {
    Change(Vec<Change>),
    /// The camera, in the middle of a drag. The page hears of it at the end.
    Orbit(Vec<Change>),
    Announce,
    /// What the text typed so far would do.
    Preview(Vec<Change>),
    /// A finished entry, which takes the place of its previews.
    Commit(Result<Vec<Change>, Message>),
    Try(Try),
    Dismiss,
    /// With the file's name.
    Load(Origin, Message),
    Train {
        changes: Vec<Change>,
        is_paced: bool,
    },
    /// Start the work that must be asked for, or cancel it.
    Compute(bool),
}

/// Heard inside the figure. `paste` is heard on the document.
pub const EVENTS: [&str; 13] = [
    "input",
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
        stage: &mut Stage,
        session: &Session,
    ) -> Option<Intent> {
        let (scene, kind) = (session.scene(), event.type_());
        match kind.as_str() {
            // Only on the click: a finger's would otherwise land on whatever the message hid.
            _ if dom::closest::<Element>(event, "[role=alert]").is_some() => {
                // A line of code in it is there to be selected.
                let is_selecting = || {
                    dom::window()
                        .get_selection()
                        .ok()
                        .flatten()
                        .is_some_and(|it| it.to_string().length() > 0)
                };
                (kind == "click" && !is_selecting()).then_some(Intent::Dismiss)
            }
            "input" => {
                intake::on_input(event).or_else(|| self.fields.on_input(event, stage, scene))
            }
            "change" => {
                intake::on_change(event).or_else(|| self.fields.on_change(event, stage, scene))
            }
            "focusout" => self.fields.on_leave(event),
            "click" => buttons::on_click(event, &stage.root, scene).inspect(|_| self.stop_typing()),
            "keydown" => keys::on_key(event, stage, scene)
                .or_else(|| self.fields.on_key(event, stage, scene)),
            "paste" => intake::on_paste(event, &stage.root),
            "dragover" | "dragleave" | "drop" => intake::on_drag(event, &stage.root),
            _ => {
                let dismisses = kind == "pointerdown" && session.refusal().is_some();
                let intent = self.fields.on_slider_touch(event, stage);
                intent
                    .or_else(|| self.pointer.on_event(event, stage, scene))
                    .or(dismisses.then_some(Intent::Dismiss))
            }
        }
    }
}
