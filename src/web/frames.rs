//! The frame loop: at most one frame pending, and none while nothing changes or nobody looks.

use std::cell::Cell;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Window};

use super::events::{EventSender, FigureEvent};
use super::panel::Size;
use super::renderer::Renderer;
use super::waiting::Waiting;
use super::{dom, host};
use crate::plot::Motion;
use crate::plot::panels::{Spec, jobs, specs};
use crate::scene::jobs::Jobs;
use crate::scene::{Scene, Sequence, Shared};
use crate::session::Session;

/// Milliseconds of a frame that jobs may take: while their code is still being compiled, while the
/// reader changes things, and after.
const FIRST_SLICE: f64 = 25.0;
const BUSY_SLICE: f64 = 1.0;
const QUIET_SLICE: f64 = 10.0;
/// A screen reader hears of a change once it has stood this long.
const SETTLE_MILLISECONDS: f64 = 400.0;
/// The least time between two rewrites of the text, each of which makes the browser lay out.
const NOTES_MILLISECONDS: f64 = 100.0;
const SHUFFLE_MILLISECONDS: f64 = 2600.0;

/// Returns a check to call after each step of work: would another as long fit in `milliseconds`?
fn budget(milliseconds: f64) -> impl Fn() -> bool {
    let last = Cell::new(dom::now());
    let deadline = last.get() + milliseconds;
    move || {
        let now = dom::now();
        now + (now - last.replace(now)) < deadline
    }
}

pub struct FrameLoop {
    pub jobs: Jobs,
    pub on_screen: bool,
    pub printing: bool,
    /// The window that shows the figure. The script's own may be hidden, and get no frames.
    window: Window,
    on_frame: Closure<dyn FnMut()>,
    on_settled: Closure<dyn FnMut()>,
    frame: Option<i32>,
    timer: Option<i32>,
    last_drawn: Option<Shared<Scene>>,
    drawn_at: Option<f64>,
    notes_due: f64,
    /// Of the plots, or none if the figure has no size. Measuring would lay the page out a second
    /// time in every frame, so it is done only when they may have changed.
    sizes: Option<Vec<Size>>,
    /// Promises of a finished picture. They get one even off screen.
    waiting: Waiting,
    /// A shuffle under way: the queries and the keys before, and when it began.
    motion: Option<([Shared<Sequence>; 2], f64)>,
}

impl FrameLoop {
    pub fn new(sender: &EventSender) -> Self {
        Self {
            jobs: Jobs::default(),
            on_screen: false,
            printing: false,
            window: dom::window(),
            on_frame: sender.callback(FigureEvent::AnimationFrame),
            on_settled: sender.callback(FigureEvent::SettleTimer),
            frame: None,
            timer: None,
            last_drawn: None,
            drawn_at: None,
            notes_due: 0.0,
            sizes: None,
            waiting: Waiting::default(),
            motion: None,
        }
    }

    pub fn follow_window(&mut self, host: &Element) {
        self.cancel();
        self.window =
            host.owner_document().and_then(|page| page.default_view()).unwrap_or_else(dom::window);
    }

    fn must_draw(&self) -> bool {
        self.on_screen || self.printing || !self.waiting.is_empty()
    }

    pub fn request(&mut self) {
        if self.frame.is_none() && self.must_draw() {
            self.frame =
                self.window.request_animation_frame(self.on_frame.as_ref().unchecked_ref()).ok();
        }
    }

    pub fn request_layout(&mut self) {
        self.sizes = None;
        self.request();
    }

    /// Resolves when the picture is complete, or at once if the figure has no size to draw in.
    pub fn promise(&mut self) -> Promise {
        self.waiting.promise()
    }

    pub fn start_motion(&mut self, old: &Scene, scene: &Scene) {
        if old.keys.cloud != scene.keys.cloud {
            self.motion = None;
        } else if old.settings.shuffle != scene.settings.shuffle {
            let has_matrix = specs(scene).any(Spec::shows_matrix);
            let moves = has_matrix && self.on_screen && !host::matches(host::REDUCED_MOTION);
            self.motion =
                moves.then(|| ([old.queries.value.clone(), old.keys.value.clone()], dom::now()));
        }
    }

    /// Cancels what is scheduled, so that the next `draw` measures and writes everything.
    pub fn reset(&mut self) {
        self.cancel();
        (self.sizes, self.notes_due) = (None, 0.0);
    }

    pub fn draw(&mut self, renderer: &mut Renderer, session: &Session, typing: Option<&Element>) {
        let scene = session.scene();
        self.frame = None;
        let is_wanted = self.must_draw() && !session.awaits_markup_data();
        if is_wanted && self.sizes.is_none() {
            self.sizes = renderer.measure(self.printing);
        }
        // Nobody would be given a next frame on paper or in a background tab.
        let must_finish = self.printing || self.window.document().is_none_or(|page| page.hidden());
        self.motion
            .take_if(|(_, began)| must_finish || dom::now() - *began >= SHUFFLE_MILLISECONDS);
        let mut unfinished = false;
        if is_wanted && self.sizes.is_some() {
            self.run_jobs(scene, must_finish);
            self.paint(renderer, scene, typing);
            unfinished = self.jobs.are_catching_up(scene)
                || self.motion.is_some()
                || renderer.has_stale_notes();
            if unfinished || self.jobs.are_running() {
                self.request();
            }
            if self.drawn_at.replace(dom::now()).is_none() || self.printing {
                // The first text is there to be read, not to interrupt.
                renderer.announce(scene, &self.jobs, false);
            } else if self.timer.is_none() {
                self.schedule_settle(SETTLE_MILLISECONDS);
            }
        }
        if !unfinished && session.loading().is_none() {
            self.waiting.resolve();
        }
    }

    fn run_jobs(&mut self, scene: &Shared<Scene>, must_finish: bool) {
        let wanted = jobs(scene);
        if must_finish {
            self.jobs.catch_up(scene, &wanted);
        }
        let slice = match self.last_drawn.replace(scene.clone()) {
            None => FIRST_SLICE,
            Some(last) if last != *scene => BUSY_SLICE,
            Some(_) => QUIET_SLICE,
        };
        self.jobs.advance(scene, &wanted, &budget(slice));
    }

    fn paint(&mut self, renderer: &mut Renderer, scene: &Shared<Scene>, typing: Option<&Element>) {
        let progress = |began: f64| ((dom::now() - began) / SHUFFLE_MILLISECONDS).min(1.0);
        let motion =
            self.motion.as_ref().map(|(from, began)| Motion { from, progress: progress(*began) });
        renderer.paint(scene, &self.jobs, motion, self.sizes.as_deref().unwrap_or_default());
        // Text last: setting a canvas's font makes the browser restyle whatever has changed.
        let now = dom::now();
        if now >= self.notes_due && renderer.has_stale_notes() {
            renderer.write_notes(scene, &self.jobs, typing);
            self.notes_due = now + NOTES_MILLISECONDS;
        }
    }

    pub fn settle(&mut self, renderer: &Renderer, scene: &Scene) {
        self.timer = None;
        let waited = dom::now() - self.drawn_at.unwrap_or_default();
        if waited < SETTLE_MILLISECONDS {
            return self.schedule_settle(SETTLE_MILLISECONDS - waited);
        }
        renderer.announce(scene, &self.jobs, true);
        // Nothing reports a change in a host's CSS transform.
        if self.sizes != renderer.measure(self.printing) {
            self.request_layout();
        }
    }

    fn schedule_settle(&mut self, milliseconds: f64) {
        let (callback, delay) = (self.on_settled.as_ref().unchecked_ref(), milliseconds.ceil());
        self.timer = self
            .window
            .set_timeout_with_callback_and_timeout_and_arguments_0(callback, delay as i32)
            .ok();
    }

    fn cancel(&mut self) {
        if let Some(frame) = self.frame.take() {
            let _ = self.window.cancel_animation_frame(frame);
        }
        if let Some(timer) = self.timer.take() {
            self.window.clear_timeout_with_handle(timer);
        }
    }
}

impl Drop for FrameLoop {
    fn drop(&mut self) {
        self.cancel();
    }
}
