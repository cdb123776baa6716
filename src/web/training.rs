//! When training runs: in short tasks of its own, while the figure is seen or a script waits.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

use super::dom;
use super::figure::{Figure, Handle};
use crate::model::learner::SESSION;
use crate::scene::{Scene, Trainer};
use crate::settings::Change;
use crate::text::Message;

/// Milliseconds of training between two chances for the page to respond.
const SLICE: f64 = 8.0;
/// Between two pictures: of a race that is watched, at full speed, and at most.
const WATCHED_MILLISECONDS: f64 = 70.0;
const HURRIED_MILLISECONDS: f64 = 250.0;
const LONGEST_MILLISECONDS: f64 = 600.0;
const TRAINING_SHARE: f64 = 0.6;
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
    fn new(handle: &Handle) -> Option<Self> {
        let channel = MessageChannel::new().ok()?;
        let on_ring = handle.callback(Figure::on_doorbell);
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

/// It lasts for as long as the scene has training to do. Dropping it lets the waiting go.
pub struct Training {
    trainer: Trainer,
    doorbell: Option<Doorbell>,
    has_rung: bool,
    metronome: Option<Metronome>,
    last_picture: f64,
    /// Milliseconds of training since then.
    worked: f64,
    waiting: Vec<Function>,
    /// The reader has acted meanwhile, and is owed an `attentionchange` for the final steps.
    pub owes_event: bool,
}

pub enum Progress {
    Picture(Box<Result<Scene, Message>>),
    Working,
    /// Off screen, or ahead of the metronome. The next frame wakes it.
    Resting,
}

impl Training {
    pub fn new(handle: &Handle) -> Self {
        Self {
            trainer: Trainer::default(),
            doorbell: Doorbell::new(handle),
            has_rung: false,
            metronome: None,
            last_picture: 0.0,
            worked: 0.0,
            waiting: Vec::new(),
            owes_event: false,
        }
    }

    pub fn hurry(&mut self) {
        self.metronome = None;
    }

    pub fn pace_from(&mut self, steps: u32) {
        self.metronome = Some(Metronome { root: f64::from(steps).sqrt(), last_read: dom::now() });
    }

    /// Resolves when training has ended or been stopped. Until then it runs even off screen.
    pub fn promise(&mut self) -> Promise {
        let promise = Promise::new(&mut |resolve, _| self.waiting.push(resolve));
        self.wake(false);
        promise
    }

    fn may_run(&self, on_screen: bool) -> bool {
        !self.waiting.is_empty() || (on_screen && !dom::document().hidden())
    }

    pub fn wake(&mut self, on_screen: bool) {
        if self.may_run(on_screen) && !std::mem::replace(&mut self.has_rung, true) {
            self.doorbell
                .as_ref()
                .inspect(|it| drop(it.channel.port2().post_message(&JsValue::NULL)));
        }
    }

    pub fn run(&mut self, scene: &Scene, on_screen: bool) -> Progress {
        self.has_rung = false;
        if !self.may_run(on_screen) {
            return Progress::Resting;
        }
        let (began, goal) = (dom::now(), scene.settings.trained.0);
        let limit = self.metronome.as_mut().map_or(goal, |it| it.allowed(began));
        self.trainer.follow(scene);
        let mut has_work = true;
        while has_work && dom::now() < began + SLICE {
            has_work = self.trainer.advance(goal, limit);
        }
        let now = dom::now();
        self.worked += now - began;
        let since = now - self.last_picture;
        let least =
            if self.metronome.is_some() { WATCHED_MILLISECONDS } else { HURRIED_MILLISECONDS };
        // On a slow device a picture costs many steps, and must not crowd them out.
        let is_earned =
            !has_work || self.worked >= TRAINING_SHARE * since || since >= LONGEST_MILLISECONDS;
        if (since >= least && is_earned) || self.trainer.has_finished(goal) {
            (self.last_picture, self.worked) = (now, 0.0);
            Progress::Picture(self.trainer.scene(scene).into())
        } else if has_work {
            Progress::Working
        } else {
            Progress::Resting
        }
    }
}

impl Drop for Training {
    fn drop(&mut self) {
        for resolve in self.waiting.drain(..) {
            let _ = resolve.call0(&JsValue::UNDEFINED);
        }
    }
}
