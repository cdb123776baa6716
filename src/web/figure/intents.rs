//! Carrying out what the reader asks of a figure.

use web_sys::Element;

use super::Figure;
use crate::session::{Actor, Fetch, Session, Try};
use crate::settings::{Change, Refusal};
use crate::web::controls::restore_fields;
use crate::web::dom;
use crate::web::input::Intent;
use crate::web::loader::DataSource;
use crate::web::messages::place_refusal;

const SHAPE_MENUS: &str = "select:is([name=scene], [name=up], [name=rule])";

impl Figure {
    /// A refusal appears next to `control`.
    pub(super) fn act(&mut self, intent: Intent, control: Option<Element>) {
        let before = self.shown.clone();
        let announces = !matches!(intent, Intent::Orbit(_));
        match intent {
            Intent::Change(changes) | Intent::Orbit(changes) => self.change(|s| s.act(&changes)),
            Intent::Preview(changes) => self.change(|s| s.preview(&changes)),
            Intent::Commit(entered) => self.commit(entered),
            Intent::Try(button) => {
                if let Some(Fetch { id, url }) = self.change(|s| s.press(&button)) {
                    self.spawn_read(id, DataSource::Url(url), Actor::Reader);
                }
            }
            Intent::Refuse(refusal) => self.change(|s| s.refuse(&refusal)),
            Intent::History(action) => self.change(|s| s.undo_or_redo(action)),
            Intent::Dismiss => self.change(Session::dismiss),
            Intent::EndOrbit => self.event_pending = true,
            Intent::Load(source, name) => {
                let id = self.change(|s| s.begin_load(name, Vec::new(), Actor::Reader));
                self.spawn_read(id, source, Actor::Reader);
            }
            Intent::Train { goal, is_throttled } => {
                self.change(|s| s.act(&before.train_to(goal)));
                match &mut self.training {
                    Some(training) if is_throttled => training.throttle(self.shown.steps()),
                    Some(training) => training.unthrottle(),
                    None => {}
                }
            }
            Intent::StartJobs => self.frames.jobs.start_on_demand(&self.shown),
            Intent::CancelJobs => self.frames.jobs.cancel_on_demand(&self.shown),
        }
        self.frames.request();
        let has_changed = before.settings != self.shown.settings || before.file != self.shown.file;
        if has_changed && control.as_ref().is_some_and(|it| it.matches(SHAPE_MENUS) == Ok(true)) {
            self.show_shape();
        }
        if announces && has_changed {
            self.event_pending = true;
            if let Some(training) = &mut self.training {
                training.event_pending = true;
            }
        }
        if self.session.refusal().is_some() && control.is_some() {
            place_refusal(&self.renderer.root, control.as_ref());
        }
    }

    fn commit(&mut self, entered: Result<Vec<Change>, Refusal>) {
        self.change(|session| {
            session.end_preview();
            match entered {
                Ok(changes) => session.act(&changes),
                Err(refusal) => session.refuse(&refusal),
            }
            // The press that took the focus from the field is an undo step of its own.
            session.end_gesture();
        });
        // The fields' own `value` attributes must be current before they are shown again.
        self.draw_now();
        for notes in dom::find_all(&self.renderer.root, ".notes") {
            restore_fields(&notes, None);
        }
    }

    /// Scrolls to the shape. On a phone, the controls that change it are far below it.
    pub(super) fn show_shape(&mut self) {
        // Drawing settles the heights.
        self.draw_now();
        self.renderer.scroll_to_shape();
    }

    /// Presses a try button. Those are in the page, so the figure's own listeners miss them.
    pub fn press(&mut self, button: Result<Try, Refusal>) {
        self.input.stop_typing();
        self.act(button.map_or_else(Intent::Refuse, Intent::Try), None);
        place_refusal(&self.renderer.root, None);
    }

    pub fn stop_typing(&mut self) {
        self.input.stop_typing();
    }
}
