//! One figure's state, and every rule about what happens in which order. It has no browser code.
//!
//! Changes come from the reader, from scripts and from markup. The latest load wins, and choosing a
//! scene overtakes a load. A change that names a point or a head waits for the load under way.

mod loads;
mod markup;
mod sampling;
mod saved;
#[cfg(test)]
mod tests;
mod toggles;
mod tries;

use loads::Load;
pub use loads::{Fetch, LoadId, SetOutcome};
use markup::Markup;
pub use markup::MarkupLoad;
use sampling::SamplingChoices;
pub use tries::Try;

use crate::scene::{Scene, Shared};
use crate::settings::{Change, Refusal};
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
    sampling: SamplingChoices,
    /// Why the last thing asked for was not done.
    refusal: Option<Message>,
    load: Option<Load>,
    last_load_id: LoadId,
    /// While half-typed text is previewed, the changes that lead back to before it.
    preview_undo: Vec<Change>,
    /// What the tries that are on have replaced.
    replaced: Vec<toggles::Replaced>,
}

impl Session {
    pub fn new(scene: Scene) -> Self {
        Self {
            scene: Shared::new(scene),
            markup: Markup::default(),
            sampling: SamplingChoices::default(),
            refusal: None,
            load: None,
            last_load_id: LoadId::default(),
            preview_undo: Vec::new(),
            replaced: Vec::new(),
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
            Actor::Reader => refusal.for_reader(|setting| self.scene.choice_count(setting)),
            Actor::Script | Actor::Markup => refusal.for_author(),
        }
    }

    /// Takes the same scene with models that have trained further, or else stops the training.
    pub fn show_trained(&mut self, scene: Result<Scene, Refusal>) {
        match scene {
            Ok(scene) => self.scene = Shared::new(scene),
            Err(refusal) => {
                self.act(&[Change::Trained(self.scene.models.steps())]);
                self.refuse(&refusal);
            }
        }
    }

    /// All the changes or none.
    fn apply(&mut self, changes: &[Change], actor: Actor) -> Result<(), Refusal> {
        let scene = self.sampling.next_scene(&self.scene, changes, actor)?;
        self.supersede_load(changes);
        self.commit(scene, changes, actor);
        Ok(())
    }

    fn commit(&mut self, scene: Scene, changes: &[Change], actor: Actor) {
        self.sampling.record(&scene.settings, changes, actor);
        self.scene = Shared::new(scene);
        self.refusal = None;
        self.preview_undo.clear();
        // An empty figure goes on saying why it is empty.
        if actor == Actor::Script && !self.scene.is_missing() {
            self.markup.errors.clear();
        }
    }

    /// Does what the reader asked for, or shows why not.
    pub fn act(&mut self, changes: &[Change]) {
        if let Err(refusal) = self.apply(changes, Actor::Reader) {
            self.refuse(&refusal);
        }
    }

    /// Shows what the text typed so far would do, if anything, in place of the last preview.
    pub fn preview(&mut self, changes: &[Change]) {
        self.end_preview();
        let before = self.scene.clone();
        if !changes.is_empty() && self.apply(changes, Actor::Reader).is_ok() {
            self.preview_undo = self.changes_back_to(&before);
        }
    }

    /// Back to before the typing began.
    pub fn end_preview(&mut self) {
        let undo = std::mem::take(&mut self.preview_undo);
        if !undo.is_empty()
            && let Ok(scene) = self.scene.with(&undo)
        {
            self.scene = Shared::new(scene);
        }
    }

    fn changes_back_to(&self, before: &Scene) -> Vec<Change> {
        let changed = before.settings.differences(&self.scene.settings);
        changed.map(|setting| before.settings.get(setting)).collect()
    }
}
