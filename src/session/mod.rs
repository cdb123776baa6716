//! One figure's state, and every rule about what happens in which order. It has no browser code.
//!
//! Changes come from the reader, from scripts and from markup. The latest load wins, and choosing a
//! scene overtakes a load. A change that names a point or a head waits for the load under way.

mod history;
mod loads;
mod markup;
mod replaced;
mod sampling;
mod saved;
#[cfg(test)]
mod tests;
mod toggles;
mod tries;

pub use history::HistoryAction;
use history::{History, Memento};
use loads::Load;
pub use loads::{Fetch, LoadId, SetOutcome};
use markup::Markup;
pub use markup::{Attributes, MarkupLoad};
use replaced::Replaced;
use sampling::SamplingChoices;
pub use saved::Saved;
pub use tries::Try;

use crate::scene::{File, Scene, Shared};
use crate::settings::{Change, Control, Refusal, Setting, changes_setting};
use crate::text::Message;

/// Who made a change.
#[derive(Clone, Copy, PartialEq)]
pub enum Actor {
    Reader,
    Script,
    Markup,
}

pub struct Session {
    scene: Shared<Scene>,
    markup: Markup,
    /// The markup's own data. Starting over brings it back, if another file has taken its place.
    markup_file: Option<Shared<File>>,
    sampling: SamplingChoices,
    /// Why the last thing asked for was not done.
    refusal: Option<Message>,
    load: Option<Load>,
    last_load_id: LoadId,
    history: History,
    /// While half-typed text is previewed, how things were before it.
    before_preview: Option<Memento>,
    replaced: Replaced,
}

impl Session {
    pub fn new(scene: Scene) -> Self {
        Self {
            scene: Shared::new(scene),
            markup: Markup::default(),
            markup_file: None,
            sampling: SamplingChoices::default(),
            refusal: None,
            load: None,
            last_load_id: LoadId::default(),
            history: History::default(),
            before_preview: None,
            replaced: Replaced::default(),
        }
    }

    pub fn scene(&self) -> &Shared<Scene> {
        &self.scene
    }

    pub fn markup(&self) -> &Markup {
        &self.markup
    }

    pub fn refusal(&self) -> Option<&Message> {
        self.refusal.as_ref()
    }

    /// Shows the reader why something was not done.
    pub fn refuse(&mut self, refusal: &Refusal) {
        self.refusal = Some(self.explain(refusal, Actor::Reader));
    }

    pub fn dismiss(&mut self) {
        self.refusal = None;
    }

    fn explain(&self, refusal: &Refusal, to: Actor) -> Message {
        match to {
            Actor::Reader => refusal.for_reader(|setting| self.scene.max_number(setting)),
            Actor::Script | Actor::Markup => refusal.for_author(),
        }
    }

    /// Takes the same scene with models that have trained further, or else stops the training.
    pub fn show_trained(&mut self, scene: Result<Scene, Refusal>) {
        match scene {
            Ok(scene) => self.scene = Shared::new(scene),
            Err(refusal) => {
                self.act(&self.scene.train_to(self.scene.steps()));
                self.refuse(&refusal);
            }
        }
    }

    /// Makes all the changes, or none if any is refused.
    fn apply(&mut self, changes: &[Change], actor: Actor) -> Result<(), Refusal> {
        let scene = self.sampling.next_scene(&self.scene, changes, actor)?;
        self.supersede_load(changes);
        self.commit(scene, changes, actor);
        Ok(())
    }

    fn commit(&mut self, mut scene: Scene, changes: &[Change], actor: Actor) {
        if actor == Actor::Reader {
            scene = self.without_stranded_shuffle(scene, changes);
        }
        let (before, before_preview) = (self.memento(), self.before_preview.take());
        self.sampling.record(&scene.settings, changes, actor);
        if scene.file != self.scene.file {
            self.replaced.forget_file();
        }
        let is_echo = scene.settings == self.scene.settings;
        self.scene = Shared::new(scene);
        self.refusal = None;
        if actor == Actor::Reader {
            self.record(before_preview.unwrap_or(before));
        } else if before.differs_from(&self.memento()) {
            // Readers undo only their own changes, as in a text field whose value a script sets.
            self.history = History::default();
        } else if is_echo {
            // A page that only echoes what is being typed leaves it a preview.
            self.before_preview = before_preview;
        }
        // An empty figure goes on saying why it is empty.
        if actor == Actor::Script && !self.scene.is_missing() {
            self.markup.errors.clear();
        }
    }

    /// Where other data take the controls away, a reader could neither see nor undo a shuffle.
    fn without_stranded_shuffle(&self, next: Scene, changes: &[Change]) -> Scene {
        if next.settings.scene == self.scene.settings.scene && next.file == self.scene.file {
            return next;
        }
        let (before, after) = (self.scene.controls(), next.controls());
        let is_stranded = |&(control, setting): &(Control, Setting)| {
            before.contains(&control)
                && !after.contains(&control)
                && !changes_setting(changes, setting)
        };
        let pairs = [(Control::Shuffle, Setting::Shuffle), (Control::Forget, Setting::Forget)];
        let resets =
            Vec::from_iter(pairs.into_iter().filter(is_stranded).map(|it| Change::Reset(it.1)));
        if resets.is_empty() { next } else { next.with(&resets).unwrap_or(next) }
    }

    /// Does what the reader asked for, or shows why not.
    pub fn act(&mut self, changes: &[Change]) {
        if let Err(refusal) = self.apply(changes, Actor::Reader) {
            self.refuse(&refusal);
        }
    }

    /// Takes what the reader chose outside the figure, as one step. The caller shows any refusal.
    pub fn choose(&mut self, changes: &[Change]) -> Result<(), Refusal> {
        self.end_gesture();
        self.apply(changes, Actor::Reader)
    }

    /// Shows what the text typed so far would do, if anything, in place of the last preview.
    pub fn preview(&mut self, changes: &[Change]) {
        self.end_preview();
        if !changes.is_empty()
            && let Ok(scene) = self.sampling.next_scene(&self.scene, changes, Actor::Reader)
        {
            (self.before_preview, self.refusal) = (Some(self.memento()), None);
            self.scene = Shared::new(scene);
        }
    }

    /// Restores the state from before the typing began.
    pub fn end_preview(&mut self) {
        if let Some(before) = self.before_preview.take()
            && let Err(refusal) = self.restore_memento(&before)
        {
            self.refuse(&refusal);
        }
    }

    /// Whether the reader's making this change would succeed.
    pub fn allows(&self, change: Change) -> bool {
        self.sampling.next_scene(&self.scene, &[change], Actor::Reader).is_ok()
    }

    /// The changes that turn the camera back to where the author put it, if it has left there.
    pub fn view_reset(&self) -> Option<[Change; 2]> {
        let view = [Setting::Yaw, Setting::Pitch].map(|setting| self.markup.as_written(setting));
        (self.scene.settings.with(&view) != self.scene.settings).then_some(view)
    }
}
