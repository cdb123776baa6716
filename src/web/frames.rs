//! The frame loop: at most one frame pending, and none while nothing changes or nobody looks.

use std::cell::Cell;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;

use super::figure::{Figure, Handle};
use super::panel::{PanelView, Size};
use super::{dom, host};
use crate::plot::palette::Palette;
use crate::plot::panels::{Spec, specs, summary, work};
use crate::plot::{Motion, View};
use crate::scene::{Scene, Shared, Side};

/// Milliseconds of a frame that jobs may take: while their code is still being compiled, while the
/// reader changes things, and after.
const FIRST_SLICE: f64 = 25.0;
const BUSY_SLICE: f64 = 1.5;
const QUIET_SLICE: f64 = 10.0;
/// A screen reader hears of a change once it has stood this long.
const SETTLE_MILLISECONDS: f64 = 400.0;
/// Nobody reads a number that changes in every frame, and new text makes the browser lay out.
const NOTES_MILLISECONDS: f64 = 60.0;
const SHUFFLE_MILLISECONDS: f64 = 1100.0;
/// Beyond this many dots, an image is faster than a canvas call for each. Its cost grows with the
/// pixel ratio, and theirs hardly does.
fn max_circles() -> usize {
    if dom::window().device_pixel_ratio() < 1.75 { 40 } else { 300 }
}

/// Asked after each step of work, it says whether another as long would fit in `milliseconds`.
fn budget(milliseconds: f64) -> impl Fn() -> bool {
    let last = Cell::new(dom::now());
    let deadline = last.get() + milliseconds;
    move || {
        let now = dom::now();
        now + (now - last.replace(now)) < deadline
    }
}

pub struct Schedule {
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
    waiting: Vec<Function>,
    /// A shuffle under way: the queries and the keys before, and when it began.
    motion: Option<([Shared<Side>; 2], f64)>,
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
            on_frame: callback(Figure::draw_frame),
            on_settled: callback(Figure::settle),
            frame: None,
            timer: None,
            last_drawn: None,
            drawn_at: None,
            notes_due: 0.0,
            sizes: None,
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

    fn settle_in(&mut self, milliseconds: f64) {
        let (callback, delay) = (self.on_settled.as_ref().unchecked_ref(), milliseconds.ceil());
        self.timer = dom::window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(callback, delay as i32)
            .ok();
    }

    fn is_watched(&self) -> bool {
        self.on_screen || self.printing || !self.waiting.is_empty()
    }

    fn resolve_waiting(&mut self) {
        for resolve in self.waiting.drain(..) {
            let _ = resolve.call0(&JsValue::UNDEFINED);
        }
    }
}

impl Drop for Schedule {
    fn drop(&mut self) {
        self.cancel();
        self.resolve_waiting();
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

    pub fn request_layout(&mut self) {
        self.schedule.sizes = None;
        self.request_frame();
    }

    /// Resolves when the picture is complete, or at once if the figure has no size to draw in.
    pub fn drawn(&mut self) -> Promise {
        let promise = Promise::new(&mut |resolve, _| self.schedule.waiting.push(resolve));
        self.draw();
        promise
    }

    pub fn start_motion(&mut self, old: &Scene) {
        let (scene, schedule) = (&self.scene, &mut self.schedule);
        if old.keys.cloud != scene.keys.cloud {
            schedule.motion = None;
        } else if old.settings.shuffle != scene.settings.shuffle {
            let has_matrix = specs(scene).any(Spec::shows_matrix);
            let moves = has_matrix && schedule.on_screen && !host::matches(host::REDUCED_MOTION);
            schedule.motion = moves.then(|| ([old.queries.clone(), old.keys.clone()], dom::now()));
        }
    }

    /// Here and now.
    pub fn draw(&mut self) {
        self.schedule.cancel();
        (self.schedule.sizes, self.schedule.notes_due) = (None, 0.0);
        self.draw_frame();
    }

    fn measure(&self) -> Option<Vec<Size>> {
        let size = |panel: &PanelView| panel.measure(self.schedule.printing);
        (self.host.offset_width() > 0).then(|| self.panels.iter().map(size).collect())
    }

    fn draw_frame(&mut self) {
        self.schedule.frame = None;
        if self.schedule.is_watched() && self.schedule.sizes.is_none() {
            self.schedule.sizes = self.measure();
        }
        // Nobody would be given a next frame on paper or in a background tab.
        let at_once = self.schedule.printing || dom::document().hidden();
        self.schedule
            .motion
            .take_if(|(_, began)| at_once || dom::now() - *began >= SHUFFLE_MILLISECONDS);
        let mut unfinished = false;
        if self.schedule.is_watched() && self.schedule.sizes.is_some() {
            let work = work(&self.scene);
            if at_once {
                self.jobs.catch_up(&self.scene, &work);
            }
            let slice = match self.schedule.last_drawn.replace(self.scene.clone()) {
                None => FIRST_SLICE,
                Some(last) if last != self.scene => BUSY_SLICE,
                Some(_) => QUIET_SLICE,
            };
            self.jobs.advance(&self.scene, &work, &budget(slice));
            self.draw_panels();
            unfinished = self.jobs.are_catching_up(&self.scene)
                || self.schedule.motion.is_some()
                || self.panels.iter().any(PanelView::owes_notes);
            if unfinished || self.jobs.are_running() {
                self.request_frame();
            }
            self.announce_when_settled();
            self.keep_training();
        }
        if !unfinished && !self.loading.is_active() {
            self.schedule.resolve_waiting();
        }
    }

    fn draw_panels(&mut self) {
        let palette = &*self.palette.get_or_insert_with(|| host::palette(&self.root).into());
        let (jobs, language) = (&self.jobs, self.language);
        let progress = |began: f64| ((dom::now() - began) / SHUFFLE_MILLISECONDS).min(1.0);
        let motion = self
            .schedule
            .motion
            .as_ref()
            .map(|(from, began)| Motion { from, progress: progress(*began) });
        let view = View {
            scene: &self.scene,
            jobs,
            language,
            palette,
            max_circles: max_circles(),
            motion,
        };
        let sizes = self.schedule.sizes.iter().flatten().copied();
        for (panel, size) in self.panels.iter_mut().zip(sizes) {
            panel.paint(&view, &self.scene, palette, size);
        }
        // Text last: setting a canvas's font makes the browser restyle whatever has changed.
        let now = dom::now();
        if now >= self.schedule.notes_due {
            for panel in self.panels.iter_mut().filter(|panel| panel.owes_notes()) {
                panel.write_notes(&view, self.typing.as_ref());
                self.schedule.notes_due = now + NOTES_MILLISECONDS;
            }
        }
    }

    fn announce_when_settled(&mut self) {
        if self.schedule.drawn_at.replace(dom::now()).is_none() {
            // The first text is there to be read, not to interrupt.
            self.announce();
        } else if self.schedule.timer.is_none() {
            self.schedule.settle_in(SETTLE_MILLISECONDS);
        }
    }

    fn settle(&mut self) {
        self.schedule.timer = None;
        let waited = dom::now() - self.schedule.drawn_at.unwrap_or_default();
        if waited < SETTLE_MILLISECONDS {
            return self.schedule.settle_in(SETTLE_MILLISECONDS - waited);
        }
        self.announce();
        // Nothing reports a change in a host's CSS transform.
        if self.schedule.sizes != self.measure() {
            self.request_layout();
        }
    }

    pub fn announce(&mut self) {
        if let Some(status) = dom::find::<web_sys::Element>(&self.root, ".summary") {
            dom::set_attribute(
                &status,
                "aria-live",
                Some(if status.has_child_nodes() { "polite" } else { "off" }),
            );
            let palette = Palette::default();
            let view = View::still(&self.scene, &self.jobs, self.language, &palette);
            dom::set_text(&status, summary(&view).get(self.language));
        }
    }
}
