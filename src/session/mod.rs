//! One figure's state, and every rule about what happens in which order. It has no browser code.
//!
//! Changes come from the reader, from scripts and from markup. The latest load wins, and choosing a
//! scene overtakes a load. A change that names a point or a head waits for the load under way.

mod attempts;
mod carry;
mod loads;
mod markup;
#[cfg(test)]
mod tests;
mod tries;
mod wording;

pub use carry::Carry;
use loads::Load;
pub use loads::{Fetch, Outcome, Ticket};
pub use markup::Data;
pub use tries::Try;

use crate::scene::{Scene, Shared};
use crate::settings::{Change, SETTINGS, change};
use crate::text::Message;

#[derive(Clone, Copy, PartialEq)]
pub enum By {
    Reader,
    Script,
    Markup,
}

/// What a removed figure must keep besides its scene.
#[derive(Default, Clone)]
pub struct Memory {
    /// The host's attributes, as last applied.
    pub attributes: Vec<(String, String)>,
    /// The data inside the element has been taken.
    pub has_read_inline: bool,
    /// Faults in the markup. They stay until a script or the markup changes something.
    pub problems: Vec<Message>,
    pub carry: Carry,
}

pub struct Session {
    scene: Shared<Scene>,
    memory: Memory,
    /// Why the last thing asked for was not done.
    refusal: Option<Message>,
    load: Option<Load>,
    tickets: u32,
    /// While half-typed text is on show, the changes that lead back to before it.
    undo: Vec<Change>,
    displaced: Vec<attempts::Displaced>,
}

impl Session {
    pub fn new(scene: Scene, memory: Memory) -> Self {
        Self {
            scene: Shared::new(scene),
            memory,
            refusal: None,
            load: None,
            tickets: 0,
            undo: Vec::new(),
            displaced: Vec::new(),
        }
    }

    pub fn scene(&self) -> &Shared<Scene> {
        &self.scene
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    pub fn refusal(&self) -> Option<&Message> {
        self.refusal.as_ref()
    }

    pub fn refuse(&mut self, reason: Message) {
        self.refusal = Some(reason);
    }

    pub fn dismiss(&mut self) {
        self.refusal = None;
    }

    /// The same settings, with models that have trained further.
    pub fn advance(&mut self, scene: Result<Scene, Message>) {
        match scene {
            Ok(scene) => self.scene = Shared::new(scene),
            Err(reason) => {
                self.act(&[change("trained", self.scene.steps().to_string())]);
                self.refuse(reason);
            }
        }
    }

    /// All the changes or none.
    fn apply(&mut self, changes: &[Change], by: By) -> Result<(), Message> {
        let scene = self.memory.carry.scene_after(&self.scene, changes, by)?;
        self.overrule_load(changes);
        self.take(scene, changes, by);
        Ok(())
    }

    fn take(&mut self, scene: Scene, changes: &[Change], by: By) {
        self.memory.carry.note(&scene, changes, by);
        (self.scene, self.refusal) = (Shared::new(scene), None);
        self.undo.clear();
        if by == By::Script {
            self.memory.problems.clear();
        }
    }

    /// What the reader did. A refusal is kept to be shown, in the reader's words.
    pub fn act(&mut self, changes: &[Change]) {
        if let Err(reason) = self.apply(changes, By::Reader) {
            self.refuse(wording::for_reader(&self.scene, changes, &reason));
        }
    }

    /// Shows what the text typed so far would do, if anything, in place of the last preview.
    pub fn preview(&mut self, changes: &[Change]) {
        self.end_preview();
        let before = self.scene.clone();
        if !changes.is_empty() && self.apply(changes, By::Reader).is_ok() {
            self.undo = self.changes_back_to(&before);
        }
    }

    fn changes_back_to(&self, before: &Scene) -> Vec<Change> {
        let texts = SETTINGS
            .iter()
            .map(|it| (it.name, (it.get)(&before.settings), (it.get)(&self.scene.settings)));
        texts.filter(|(_, old, new)| old != new).map(|(name, old, _)| change(name, old)).collect()
    }

    /// Back to before the typing began.
    pub fn end_preview(&mut self) {
        let undo = std::mem::take(&mut self.undo);
        if let Some(Ok(scene)) = (!undo.is_empty()).then(|| self.scene.with(&undo)) {
            self.scene = Shared::new(scene);
        }
    }
}
