//! The frame loop: at most one frame pending, and none while nothing changes or nobody looks.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;

use super::figure::{Figure, Handle};
use super::panel::PanelView;
use super::{dom, host};
use crate::plot::panels::{Needs, spec, summary};
use crate::plot::{Motion, View};
use crate::scene::{Scene, Shared};

/// Milliseconds of a frame that jobs may take: while the reader changes things, and after.
const BUSY_SLICE: f64 = 2.0;
const QUIET_SLICE: f64 = 10.0;
/// A screen reader hears of a change once it has stood this long.
const SETTLE_MILLISECONDS: i32 = 400;
const SHUFFLE_MILLISECONDS: f64 = 1100.0;
/// Beyond this, an image is faster than a canvas call for each circle.
const MAX_CIRCLES: usize = 300;

pub struct Schedule {
    on_frame: Closure<dyn FnMut()>,
    on_settled: Closure<dyn FnMut()>,
    frame: Option<i32>,
    timer: Option<i32>,
    last_drawn: Option<Shared<Scene>>,
    /// Promises of a finished picture. They get one even off screen.
    waiting: Vec<Function>,
    /// A shuffle under way: each point's place before, and when it began.
    motion: Option<(Vec<usize>, f64)>,
    pub on_screen: bool,
    pub printing: bool,
}

impl Schedule {
    pub fn new(handle: &Handle) -> Self {
        let callback = |act: fn(&mut Figure)| {
            let handle = handle.clone();
            Closure::new(move || handle.with(act).unwrap_or_default())
        };
        Self {
            on_frame: callback(Figure::draw),
            on_settled: callback(Figure::announce),
            frame: None,
            timer: None,
            last_drawn: None,
            waiting: Vec::new(),
            motion: None,
            on_screen: false,
            printing: false,
        }
    }

    fn cancel(&mut self) {
        if let Some(frame) = self.frame.take() {
            let _ = dom::window().cancel_animation_frame(frame);
        }
        if let Some(timer) = self.timer.take() {
            dom::window().clear_timeout_with_handle(timer);
        }
    }

    fn is_watched(&self) -> bool {
        self.on_screen || self.printing || !self.waiting.is_empty()
    }

    fn keep_promises(&mut self) {
        for resolve in self.waiting.drain(..) {
            let _ = resolve.call0(&JsValue::UNDEFINED);
        }
    }
}

impl Drop for Schedule {
    fn drop(&mut self) {
        self.cancel();
        self.keep_promises();
    }
}

impl Figure {
    pub fn request_frame(&mut self) {
        let schedule = &mut self.schedule;
        if schedule.frame.is_none() && schedule.is_watched() {
            let callback = schedule.on_frame.as_ref().unchecked_ref();
            schedule.frame = dom::window().request_animation_frame(callback).ok();
        }
    }

    /// Resolves when the picture is complete, or at once if the figure has no size to draw in.
    pub fn drawn(&mut self) -> Promise {
        let promise = Promise::new(&mut |resolve, _| self.schedule.waiting.push(resolve));
        self.draw();
        promise
    }

    pub fn start_motion(&mut self, old: &Scene) {
        let (scene, schedule) = (&self.scene, &mut self.schedule);
        if old.cloud.value != scene.cloud.value {
            schedule.motion = None;
        } else if old.settings.shuffle != scene.settings.shuffle {
            let has_matrix = scene.settings.panels.iter().any(|&p| spec(p).needs == Needs::Heatmap);
            let moves = has_matrix && schedule.on_screen && !host::matches(host::REDUCED_MOTION);
            schedule.motion = moves.then(|| (old.shown_places().to_vec(), dom::now()));
        }
    }

    pub fn draw(&mut self) {
        self.schedule.cancel();
        // Nobody would be given a next frame on paper or in a background tab.
        let at_once = self.schedule.printing || dom::document().hidden();
        self.schedule
            .motion
            .take_if(|(_, began)| at_once || dom::now() - *began >= SHUFFLE_MILLISECONDS);
        let mut unfinished = false;
        if self.schedule.is_watched() && self.host.offset_width() > 0 {
            self.jobs.follow(&self.scene);
            if at_once {
                self.jobs.catch_up(&self.scene);
            }
            let is_changing = self
                .schedule
                .last_drawn
                .replace(self.scene.clone())
                .is_some_and(|it| it != self.scene);
            let deadline = dom::now() + if is_changing { BUSY_SLICE } else { QUIET_SLICE };
            while self.jobs.advance() && dom::now() < deadline {}
            self.jobs.follow(&self.scene);
            self.draw_panels();
            unfinished = self.jobs.are_catching_up(&self.scene) || self.schedule.motion.is_some();
            if unfinished || self.jobs.outputs.is_running() {
                self.request_frame();
            }
            self.announce_when_settled();
        }
        if !unfinished && !self.loading.is_active() {
            self.schedule.keep_promises();
        }
    }

    fn draw_panels(&mut self) {
        let palette = self.palette.get_or_insert_with(|| host::palette(&self.root));
        let (jobs, language) = (&self.jobs, self.language);
        let progress = |began: f64| ((dom::now() - began) / SHUFFLE_MILLISECONDS).min(1.0);
        let motion = self
            .schedule
            .motion
            .as_ref()
            .map(|(from, began)| Motion { from, progress: progress(*began) });
        let view =
            View { scene: &self.scene, jobs, language, palette, max_circles: MAX_CIRCLES, motion };
        // All reads before any write, so that the browser lays the page out once.
        let sizes: Vec<_> = self.panels.iter().map(|p| p.measure(self.schedule.printing)).collect();
        let paint = |(panel, size): (&mut PanelView, _)| panel.paint(&view, &self.scene, size);
        let outdated: Vec<bool> = self.panels.iter_mut().zip(sizes).map(paint).collect();
        // Text last: setting a canvas's font makes the browser restyle whatever has changed.
        for (panel, _) in self.panels.iter().zip(outdated).filter(|(_, outdated)| *outdated) {
            panel.write_notes(&view, self.typing.as_ref());
        }
    }

    fn announce_when_settled(&mut self) {
        let Some(status) = dom::find::<web_sys::Element>(&self.root, ".summary") else { return };
        if !status.has_child_nodes() {
            // The first text is there to be read, not to interrupt.
            self.announce();
        } else {
            let callback = self.schedule.on_settled.as_ref().unchecked_ref();
            let timer = dom::window().set_timeout_with_callback_and_timeout_and_arguments_0(
                callback,
                SETTLE_MILLISECONDS,
            );
            self.schedule.timer = timer.ok();
        }
    }

    pub fn announce(&mut self) {
        if let Some(status) = dom::find::<web_sys::Element>(&self.root, ".summary") {
            dom::set_attribute(
                &status,
                "aria-live",
                Some(if status.has_child_nodes() { "polite" } else { "off" }),
            );
            dom::set_text(&status, summary(&self.scene).get(self.language));
        }
    }
}
