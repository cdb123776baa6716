//! When training runs: in short tasks of its own, while the figure is seen or a script waits.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

use super::dom;
use super::events::{EventSender, FigureEvent};
use super::waiting::Waiting;
use crate::model::learner::STEPS_PER_PRESS;
use crate::scene::{Scene, Trainer};
use crate::settings::Refusal;

/// Milliseconds of training between two chances for the page to respond.
const SLICE: f64 = 8.0;
/// How long printing waits for a figure that is still training, as one is that was never in view.
const PRINT_SLICE: f64 = 10_000.0;
/// Milliseconds between two new scenes: at least, while throttled and at full speed; and at most.
const THROTTLED_INTERVAL: f64 = 70.0;
const FULL_SPEED_INTERVAL: f64 = 250.0;
const LONGEST_INTERVAL: f64 = 600.0;
/// Of the time between two scenes, training should have had this share.
const TRAINING_SHARE: f64 = 0.6;
/// How long a throttled run of `STEPS_PER_PRESS` steps takes. Its steps grow as the square of the
/// time, since most is learned in the first few hundred.
const RUN_MILLISECONDS: f64 = 10_000.0;
/// A longer gap between two slices was spent off screen.
const LONGEST_GAP: f64 = 200.0;

/// Schedules tasks through a `MessageChannel`. Timers have a least delay, and are throttled in a
/// background tab.
struct TaskScheduler {
    channel: MessageChannel,
    _on_message: Closure<dyn FnMut()>,
}

impl TaskScheduler {
    fn new(sender: &EventSender) -> Option<Self> {
        let channel = MessageChannel::new().ok()?;
        let on_message = sender.callback(FigureEvent::TrainingTask);
        channel.port1().set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        Some(Self { channel, _on_message: on_message })
    }
}

impl Drop for TaskScheduler {
    fn drop(&mut self) {
        self.channel.port1().set_onmessage(None);
        self.channel.port1().close();
    }
}

/// Limits the steps, to keep a race slow enough to follow.
struct StepThrottle {
    /// The square root of the steps allowed so far.
    root: f64,
    last_read: f64,
}

impl StepThrottle {
    fn allowed_steps(&mut self, now: f64) -> u32 {
        let passed = (now - std::mem::replace(&mut self.last_read, now)).min(LONGEST_GAP);
        self.root += f64::from(STEPS_PER_PRESS).sqrt() * passed / RUN_MILLISECONDS;
        (self.root * self.root) as u32
    }
}

/// Exists while the scene has training to do. Dropping it resolves the promises that wait for it.
pub struct Training {
    trainer: Trainer,
    scheduler: Option<TaskScheduler>,
    is_scheduled: bool,
    throttle: Option<StepThrottle>,
    last_scene: f64,
    /// Milliseconds of training since then.
    worked: f64,
    waiting: Waiting,
    /// The reader has acted meanwhile, so the final steps get an `attentionchange` too.
    pub event_pending: bool,
}

pub enum Progress {
    NewScene(Box<Result<Scene, Refusal>>),
    Working,
    /// Off screen, or ahead of the throttle. The next frame schedules it again.
    Idle,
}

impl Training {
    pub fn new(sender: &EventSender) -> Self {
        Self {
            trainer: Trainer::default(),
            scheduler: TaskScheduler::new(sender),
            is_scheduled: false,
            throttle: None,
            last_scene: 0.0,
            worked: 0.0,
            waiting: Waiting::default(),
            event_pending: false,
        }
    }

    pub fn unthrottle(&mut self) {
        self.throttle = None;
    }

    pub fn throttle(&mut self, steps: u32) {
        self.throttle = Some(StepThrottle { root: f64::from(steps).sqrt(), last_read: dom::now() });
    }

    /// Resolves when training has ended or been stopped. Until then it runs even off screen.
    pub fn promise(&mut self) -> Promise {
        let promise = self.waiting.promise();
        self.schedule(false);
        promise
    }

    fn may_run(&self, on_screen: bool) -> bool {
        !self.waiting.is_empty() || (on_screen && !dom::document().hidden())
    }

    pub fn schedule(&mut self, on_screen: bool) {
        if let Some(scheduler) = &self.scheduler
            && self.may_run(on_screen)
            && !self.is_scheduled
        {
            self.is_scheduled = true;
            let _ = scheduler.channel.port2().post_message(&JsValue::NULL);
        }
    }

    pub fn run(&mut self, scene: &Scene, on_screen: bool) -> Progress {
        self.is_scheduled = false;
        if self.may_run(on_screen) { self.run_for(scene, SLICE) } else { Progress::Idle }
    }

    pub fn run_for_print(&mut self, scene: &Scene) -> Progress {
        self.run_for(scene, PRINT_SLICE)
    }

    fn run_for(&mut self, scene: &Scene, milliseconds: f64) -> Progress {
        let began = dom::now();
        let limit =
            self.throttle.as_mut().map_or(u32::MAX, |throttle| throttle.allowed_steps(began));
        self.trainer.follow(scene);
        let mut has_work = true;
        while has_work && dom::now() < began + milliseconds {
            has_work = self.trainer.advance(limit);
        }
        let now = dom::now();
        self.worked += now - began;
        let since = now - self.last_scene;
        let least = if self.throttle.is_some() { THROTTLED_INTERVAL } else { FULL_SPEED_INTERVAL };
        // On a slow device a picture costs many steps, and must not crowd them out.
        let has_had_its_share =
            !has_work || self.worked >= TRAINING_SHARE * since || since >= LONGEST_INTERVAL;
        if (since >= least && has_had_its_share) || self.trainer.has_finished() {
            (self.last_scene, self.worked) = (now, 0.0);
            Progress::NewScene(self.trainer.scene(scene).into())
        } else if has_work {
            Progress::Working
        } else {
            Progress::Idle
        }
    }
}
