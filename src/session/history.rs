//! Undo and redo of what the reader does. A step is one gesture, however many changes it makes.

use std::collections::VecDeque;

use super::{Replaced, SamplingChoices, Session};
use crate::model::learner::Learner;
use crate::scene::{SceneState, Shared};
use crate::settings::{Change, Refusal, Setting};

const MAX_STEPS: usize = 1000;
/// Files that were replaced are kept up to this size in all. A larger one is kept for one step.
const MAX_FILE_BYTES: usize = 256 << 20;
/// The settings that undo leaves alone, since they do not change what the figure shows.
const PREFERENCES: [Setting; 2] = [Setting::Lang, Setting::Theme];
/// The settings that hold numbers that the reader typed or dragged.
const HAND_EDITED: [Setting; 7] = {
    use Setting::*;
    [Wq, Wk, Wv, Scores, Values, Arrow, Probe]
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HistoryAction {
    Undo,
    Redo,
}

/// A copy of all the state that a reader can change.
#[derive(Clone)]
pub struct Memento {
    scene: SceneState,
    sampling: SamplingChoices,
    replaced: Replaced,
}

impl Memento {
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        let mut changed = self.scene.settings.differences(&other.scene.settings);
        self.scene.file != other.scene.file || changed.any(|it| !PREFERENCES.contains(&it))
    }

    /// Whether going on to `next` loses a file, training, or an edit.
    fn loses_work_in(&self, next: &Self) -> bool {
        let (old, new) = (&self.scene, &next.scene);
        let is_reset = |&it: &Setting| !old.settings.is_default(it) && new.settings.is_default(it);
        let is_set_back = |it: &Shared<Learner>| {
            let same = new.learners.iter().find(|other| other.recipe == it.recipe);
            same.map_or(0, |other| other.steps()) < it.steps()
        };
        old.file != new.file
            || HAND_EDITED.iter().any(is_reset)
            || old.learners.iter().any(is_set_back)
    }
}

struct UndoEntry {
    /// The state that this step restores.
    to: Memento,
    /// It threw work away, so the figure offers a button.
    discards: bool,
}

#[derive(Default)]
pub struct History {
    undo: VecDeque<UndoEntry>,
    redo: VecDeque<UndoEntry>,
    /// The last step's gesture is still going on.
    is_open: bool,
}

impl History {
    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.undo.len()
    }

    /// Puts the markup's new sentence in place of its old one, in every step.
    pub(super) fn translate(&mut self, old: &str, new: &Change) {
        for UndoEntry { to, .. } in self.undo.iter_mut().chain(&mut self.redo) {
            if to.scene.settings.sentence == old {
                to.scene.settings = to.scene.settings.with(std::slice::from_ref(new));
            }
        }
    }

    /// The last step, if its gesture is still going on.
    fn open_step(&mut self) -> Option<&mut UndoEntry> {
        self.undo.back_mut().filter(|_| self.is_open)
    }

    fn record(&mut self, before: Memento, now: &Memento) {
        let discards = before.loses_work_in(now);
        self.redo.clear();
        match self.open_step() {
            Some(step) => step.discards |= discards,
            None => self.undo.push_back(UndoEntry { to: before, discards }),
        }
        self.is_open = true;
        self.forget_oldest(now);
    }

    fn forget_oldest(&mut self, now: &Memento) {
        let (mut later_file, mut bytes) = (&now.scene.file, 0);
        let fits = self.undo.iter().rev().take(MAX_STEPS).take_while(|step| {
            let file = &step.to.scene.file;
            if std::mem::replace(&mut later_file, file) != file {
                bytes += file.as_ref().map_or(0, |file| file.byte_size());
            }
            bytes <= MAX_FILE_BYTES
        });
        let kept = fits.count().max(1);
        self.undo.drain(..self.undo.len() - kept);
    }

    /// The stack that `action` pops from, and the one that it pushes to.
    fn stacks(&mut self, action: HistoryAction) -> [&mut VecDeque<UndoEntry>; 2] {
        match action {
            HistoryAction::Undo => [&mut self.undo, &mut self.redo],
            HistoryAction::Redo => [&mut self.redo, &mut self.undo],
        }
    }
}

impl Session {
    pub(super) fn memento(&self) -> Memento {
        let (sampling, replaced) = (self.sampling.clone(), self.replaced.clone());
        Memento { scene: self.scene.state(), sampling, replaced }
    }

    pub(super) fn restore_memento(&mut self, memento: &Memento) -> Result<(), Refusal> {
        let mut state = memento.scene.clone();
        for setting in PREFERENCES {
            state.settings.assign(self.scene.settings.get(setting));
        }
        self.scene = Shared::new(self.scene.restored(&state)?);
        (self.sampling, self.replaced) = (memento.sampling.clone(), memento.replaced.clone());
        Ok(())
    }

    /// Makes what the reader has changed since `before` a step, or part of the one under way.
    pub(super) fn record(&mut self, before: Memento) {
        let now = self.memento();
        if before.differs_from(&now) {
            self.history.record(before, &now);
        }
    }

    /// Makes the figure offer to undo the step under way, even if `loses_work_in` sees no loss.
    pub(super) fn mark_discarding(&mut self) {
        if let Some(step) = self.history.open_step() {
            step.discards = true;
        }
    }

    /// The next change is a new step.
    pub fn end_gesture(&mut self) {
        self.history.is_open = false;
    }

    pub fn undo_or_redo(&mut self, action: HistoryAction) {
        self.end_preview();
        self.end_gesture();
        self.refusal = None;
        // A load under way is the reader's latest action, so undo cancels it.
        if action == HistoryAction::Undo && self.cancel_readers_load() {
            return;
        }
        let Some(UndoEntry { to, discards }) = self.history.stacks(action)[0].pop_back() else {
            return;
        };
        let from = self.memento();
        let discards = discards || from.loses_work_in(&to);
        match self.restore_memento(&to) {
            Ok(()) => self.history.stacks(action)[1].push_back(UndoEntry { to: from, discards }),
            Err(refusal) => self.refuse(&refusal),
        }
    }

    /// What a button should offer: to take back a step that discarded work, or to take it again.
    pub fn offered_action(&self) -> Option<HistoryAction> {
        let History { undo, redo, .. } = &self.history;
        let (last, action) = match redo.back() {
            Some(undone) => (undone, HistoryAction::Redo),
            None => (undo.back()?, HistoryAction::Undo),
        };
        last.discards.then_some(action)
    }
}
