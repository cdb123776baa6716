//! When training runs: in short tasks of its own, while the figure is seen or a script waits.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

use super::dom;
use super::figure::{Figure, Handle};
use crate::model::learner::{MAX_STEPS, SESSION};
use crate::scene::Trainer;
use crate::settings::{Change, change};

/// Milliseconds of training between two chances for the page to respond.
const SLICE: f64 = 6.0;
/// Between two pictures: of a race that is watched, and at full speed.
const WATCHED_MILLISECONDS: f64 = 70.0;
const HURRIED_MILLISECONDS: f64 = 250.0;
/// How long a watched session takes. Its steps grow as the square of the time, since most is
/// learned in the first few hundred.
const SESSION_MILLISECONDS: f64 = 10_000.0;
/// A longer gap between two slices was spent off screen.
const LONGEST_GAP: f64 = 200.0;

/// Whether a change may start, stop or redirect training.
pub fn concerns_training((name, _): &Change) -> bool {
    ["model", "rivals", "seed", "chairs", "trained", "panels"].contains(&name.as_str())
}

/// A message to itself, which unlike a timer has no least delay and no limit in a background tab.
struct Doorbell {
    channel: MessageChannel,
    _on_ring: Closure<dyn FnMut()>,
}

impl Doorbell {
    fn new(handle: Handle) -> Option<Self> {
        let channel = MessageChannel::new().ok()?;
        let on_ring = Closure::new(move || handle.with(Figure::train_a_while).unwrap_or_default());
        channel.port1().set_onmessage(Some(on_ring.as_ref().unchecked_ref()));
        Some(Self { channel, _on_ring: on_ring })
    }
}

impl Drop for Doorbell {
    fn drop(&mut self) {
        self.channel.port1().set_onmessage(None);
        self.channel.port1().close();
    }
}

/// Keeps a race slow enough to follow.
struct Metronome {
    /// The square root of the steps allowed so far.
    root: f64,
    last_read: f64,
}

impl Metronome {
    fn allowed(&mut self, now: f64) -> u32 {
        let passed = (now - std::mem::replace(&mut self.last_read, now)).min(LONGEST_GAP);
        self.root += f64::from(SESSION).sqrt() * passed / SESSION_MILLISECONDS;
        (self.root * self.root) as u32
    }
}

#[derive(Default)]
pub struct Training {
    trainer: Trainer,
    doorbell: Option<Doorbell>,
    has_rung: bool,
    metronome: Option<Metronome>,
    picture_due: f64,
    waiting: Vec<Function>,
    /// The reader has acted meanwhile, and is owed an `attentionchange` for the final steps.
    owes_event: bool,
}

impl Training {
    pub fn hurry(&mut self) {
        self.metronome = None;
    }

    pub fn note_reader(&mut self) {
        self.owes_event = true;
    }
}

impl Drop for Training {
    fn drop(&mut self) {
        for resolve in self.waiting.drain(..) {
            let _ = resolve.call0(&JsValue::UNDEFINED);
        }
    }
}

impl Figure {
    /// Resolves when training has ended or been stopped. Until then it runs even off screen.
    pub fn trained(&mut self) -> Promise {
        let promise = Promise::new(&mut |resolve, _| self.training.waiting.push(resolve));
        self.keep_training();
        promise
    }

    fn may_train(&self) -> bool {
        !self.training.waiting.is_empty() || (self.schedule.on_screen && !dom::document().hidden())
    }

    /// After every change and every frame.
    pub fn keep_training(&mut self) {
        if !self.scene.is_training() {
            // Dropping it frees the buffers and lets the waiting go.
            self.reader_acted |= std::mem::take(&mut self.training).owes_event;
        } else if self.may_train() && !std::mem::replace(&mut self.training.has_rung, true) {
            let doorbell = &mut self.training.doorbell;
            *doorbell = doorbell.take().or_else(|| Doorbell::new(self.handle.clone()));
            doorbell.as_ref().inspect(|it| drop(it.channel.port2().post_message(&JsValue::NULL)));
        }
    }

    fn train_a_while(&mut self) {
        self.training.has_rung = false;
        if !self.may_train() {
            return self.request_frame();
        }
        let (began, goal) = (dom::now(), self.scene.settings.trained.0);
        let Training { trainer, metronome, picture_due, .. } = &mut self.training;
        let limit = metronome.as_mut().map_or(goal, |it| it.allowed(began));
        trainer.follow(&self.scene);
        let mut has_work = true;
        while has_work && dom::now() < began + SLICE {
            has_work = trainer.advance(goal, limit);
        }
        if began >= *picture_due || trainer.has_finished(goal) {
            *picture_due = began
                + if metronome.is_some() { WATCHED_MILLISECONDS } else { HURRIED_MILLISECONDS };
            match trainer.scene(&self.scene) {
                Ok(scene) => self.show(scene),
                Err(reason) => {
                    self.pause();
                    self.refuse(reason);
                }
            }
        } else if has_work {
            self.keep_training();
        } else {
            self.request_frame();
        }
    }

    fn train_to(&mut self, steps: u32) {
        self.apply_for_reader(&[change("trained", steps.min(MAX_STEPS).to_string())]);
    }

    pub fn pause(&mut self) {
        self.train_to(self.scene.steps());
    }

    pub fn train_one_step(&mut self) {
        self.train_to(self.scene.steps() + 1);
    }

    /// To the end of this session, at full speed.
    pub fn skip_ahead(&mut self) {
        let end = (self.scene.steps() + 1).next_multiple_of(SESSION);
        self.train_to(end.max(self.scene.settings.trained.0));
    }

    pub fn play_or_pause(&mut self) {
        if self.scene.is_advancing() {
            return self.pause();
        }
        self.skip_ahead();
        let root = f64::from(self.scene.steps()).sqrt();
        self.training.metronome = Some(Metronome { root, last_read: dom::now() });
    }
}
