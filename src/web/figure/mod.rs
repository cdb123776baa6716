//! One mounted figure. It hands events to its parts, and shows whatever the session then holds.

mod intents;
mod loads;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit, HtmlElement};

use super::attributes::inline_data;
use super::events::{EventSender, FigureEvent};
use super::frames::FrameLoop;
use super::input::{Input, begins_gesture};
use super::listeners::Listeners;
use super::loader::Loader;
use super::renderer::Renderer;
use super::training::{Progress, Training};
use super::{dom, host};
use crate::plot::View;
use crate::plot::panels::jobs;
use crate::scene::jobs::Jobs;
use crate::scene::{Scene, Shared, share};
use crate::session::Session;
use crate::text::{Language, Message};

pub struct Figure {
    handle: Handle,
    session: Session,
    renderer: Renderer,
    frames: FrameLoop,
    input: Input,
    listeners: Listeners,
    loader: Option<Loader>,
    training: Option<Training>,
    /// The scene that the renderer was last updated for.
    shown: Shared<Scene>,
    /// Tells the element that the settings have changed, whoever changed them.
    on_change: Function,
    /// An `attentionchange` is to be fired once the figure is no longer borrowed.
    event_pending: bool,
}

/// A weak reference, for callbacks and futures.
#[derive(Clone)]
pub struct Handle(pub Weak<RefCell<Figure>>);

impl Handle {
    /// Does nothing if the figure is gone, or is the one whose DOM change fired this callback.
    pub fn with<T>(&self, act: impl FnOnce(&mut Figure) -> T) -> Option<T> {
        let cell = self.0.upgrade()?;
        let mut figure = cell.try_borrow_mut().ok()?;
        let result = act(&mut figure);
        let event = figure.take_event();
        // The page's listener may call the figure's methods.
        drop(figure);
        if let Some((host, event)) = event {
            let _ = host.dispatch_event(&event);
        }
        Some(result)
    }

    fn sender(&self) -> EventSender {
        let handle = self.clone();
        EventSender::new(move |event| handle.with(|figure| figure.on(event)).unwrap_or_default())
    }
}

impl Figure {
    pub fn mount(
        host: HtmlElement,
        root: HtmlElement,
        session: Session,
        on_change: Function,
    ) -> Rc<RefCell<Self>> {
        Rc::new_cyclic(|weak| {
            let handle = Handle(weak.clone());
            RefCell::new(Self {
                listeners: Listeners::new(&handle.sender(), &root),
                frames: FrameLoop::new(&handle.sender()),
                renderer: Renderer::new(host, root),
                input: Input::default(),
                shown: session.scene().clone(),
                loader: None,
                training: None,
                event_pending: false,
                handle,
                session,
                on_change,
            })
        })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn jobs(&self) -> &Jobs {
        &self.frames.jobs
    }

    pub fn language(&self) -> Language {
        self.renderer.language()
    }

    pub fn error(&self, message: &Message) -> JsValue {
        JsError::new(message.get(self.language())).into()
    }

    fn on(&mut self, event: FigureEvent) {
        match event {
            FigureEvent::Input(event) => {
                if begins_gesture(&event) {
                    self.session.end_gesture();
                }
                let intent = self.input.interpret(&event, &mut self.renderer, &self.session);
                if let Some(intent) = intent {
                    self.act(intent, dom::closest(&event, "input, select, button"));
                }
            }
            FigureEvent::Attributes => {
                self.follow_markup(None);
                self.follow_host();
            }
            FigureEvent::Style => self.follow_host(),
            FigureEvent::Resize => self.frames.request_layout(),
            FigureEvent::PixelRatio => {
                self.listeners.watch_pixel_ratio();
                self.frames.request_layout();
            }
            FigureEvent::OnScreen(on_screen) => {
                self.frames.on_screen = on_screen;
                self.frames.request_layout();
            }
            FigureEvent::Printing(printing) => {
                if !std::mem::replace(&mut self.frames.printing, printing) && printing {
                    self.train(Training::run_for_print);
                }
                self.follow_host();
                // Printing waits for no frame.
                self.draw_now();
            }
            FigureEvent::AnimationFrame => self.draw(),
            FigureEvent::SettleTimer => self.frames.settle(&self.renderer, &self.shown),
            FigureEvent::TrainingTask => {
                let on_screen = self.frames.on_screen;
                self.train(|training, scene| training.run(scene, on_screen));
            }
        }
    }

    /// Changes the session, and shows the outcome.
    pub fn change<T>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        let result = act(&mut self.session);
        self.follow_session();
        result
    }

    fn follow_session(&mut self) {
        let old = std::mem::replace(&mut self.shown, self.session.scene().clone());
        let (before, now) = (&old.settings, &self.shown.settings);
        if before != now || old.file != self.shown.file {
            let _ = self.on_change.call0(&JsValue::UNDEFINED);
        }
        if let Some(training) = self.training.as_mut().filter(|_| before.trained != now.trained) {
            training.unthrottle();
        }
        self.loader.take_if(|loader| Some(loader.id) != self.session.load_id());
        self.frames.start_motion(&old, &self.shown);
        if (before.lang, before.theme) != (now.lang, now.theme) {
            self.follow_host()
        } else {
            self.update()
        }
    }

    fn update(&mut self) {
        if self.renderer.update(&self.session, self.input.typing()) {
            self.frames.request_layout();
        }
        self.frames.request();
        self.schedule_training();
    }

    fn follow_host(&mut self) {
        self.renderer.follow_host(&self.shown, self.frames.printing);
        self.frames.request_layout();
        self.update();
    }

    /// Called when the element joins a page, or moves within one.
    pub fn moved(&mut self) {
        self.listeners.watch(&self.renderer.host);
        self.frames.follow_window(&self.renderer.host);
        self.follow_host();
        let is_unread = !self.session.markup().has_read_inline;
        self.follow_markup(is_unread.then(|| inline_data(&self.renderer.host)).flatten());
    }

    /// Starts drawing at once, and resolves when the picture is complete.
    pub fn drawn(&mut self) -> Promise {
        let promise = self.frames.promise();
        self.draw_now();
        promise
    }

    fn draw_now(&mut self) {
        self.frames.reset();
        self.draw();
    }

    fn draw(&mut self) {
        self.frames.draw(&mut self.renderer, &self.session, self.input.typing());
        self.schedule_training();
    }

    /// Hands `export` the finished picture.
    pub fn export<T>(
        &mut self,
        is_head_only: bool,
        export: impl FnOnce(&View) -> T,
    ) -> Result<T, JsValue> {
        let scene = match is_head_only && share::has_other_heads(&self.shown) {
            true => Shared::new(
                share::without_other_heads(&self.shown)
                    .map_err(|it| self.error(&it.for_author()))?,
            ),
            false => self.shown.clone(),
        };
        self.frames.jobs.catch_up(&self.shown, &jobs(&scene));
        let palette = host::palette(&self.renderer.root);
        Ok(export(&View::still(&scene, &self.frames.jobs, self.language(), &palette)))
    }

    /// `None` if there is no training to wait for.
    pub fn trained(&mut self) -> Option<Promise> {
        self.training.as_mut().map(Training::promise)
    }

    fn schedule_training(&mut self) {
        if self.shown.models.is_training() {
            let training =
                self.training.get_or_insert_with(|| Training::new(&self.handle.sender()));
            training.schedule(self.frames.on_screen);
        } else if let Some(training) = self.training.take() {
            self.event_pending |= training.event_pending;
        }
    }

    fn train(&mut self, run: impl FnOnce(&mut Training, &Scene) -> Progress) {
        match self.training.as_mut().map(|training| run(training, &self.shown)) {
            Some(Progress::NewScene(scene)) => self.change(|session| session.show_trained(*scene)),
            Some(Progress::Working) => self.schedule_training(),
            Some(Progress::Idle) | None => self.frames.request(),
        }
    }

    fn take_event(&mut self) -> Option<(HtmlElement, CustomEvent)> {
        if !std::mem::take(&mut self.event_pending) {
            return None;
        }
        let init = CustomEventInit::new();
        init.set_bubbles(true);
        init.set_composed(true);
        init.set_detail(&dom::object(&[("settings", dom::to_js(&self.shown.resolved_settings()))]));
        let event = CustomEvent::new_with_event_init_dict("attentionchange", &init).ok()?;
        Some((self.renderer.host.clone(), event))
    }
}
