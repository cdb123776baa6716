//! One mounted figure. It hands events to its parts, and shows whatever the session then holds.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{CustomEvent, CustomEventInit, Element, HtmlElement};

use super::attributes::{inline_data, read_attributes};
use super::controls::restore_fields;
use super::events::{EventSender, FigureEvent};
use super::frames::FrameLoop;
use super::input::{Input, Intent, begins_gesture};
use super::listeners::Listeners;
use super::loader::{DataSource, Loader};
use super::messages::place_refusal;
use super::renderer::Renderer;
use super::training::{Progress, Training};
use super::{dom, host};
use crate::plot::View;
use crate::plot::panels::jobs;
use crate::scene::jobs::Jobs;
use crate::scene::{Scene, Shared, share};
use crate::session::{Actor, Fetch, LoadId, MarkupLoad, Session, Try};
use crate::settings::{Change, Refusal};
use crate::text::{Language, Message};

const SHAPE_MENUS: &str = "select:is([name=scene], [name=up], [name=rule])";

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

    pub fn follow_markup(&mut self, inline: Option<JsValue>) {
        let attributes = read_attributes(&self.renderer.host);
        if inline.is_none() && attributes == self.session.markup().attributes {
            return;
        }
        let load = self.change(|session| session.follow_markup(attributes, inline.is_some()));
        let (id, source) = match load {
            None => return,
            Some(MarkupLoad::Fetch(Fetch { id, url })) => (id, DataSource::Url(url)),
            Some(MarkupLoad::Inline(id)) => (id, DataSource::of_bytes(&inline.unwrap_or_default())),
        };
        self.spawn_read(id, source, Actor::Markup);
    }

    /// Fails with the error that the figure also shows. A load that is overtaken just ends.
    pub fn read(
        &mut self,
        id: LoadId,
        source: DataSource,
        actor: Actor,
    ) -> impl Future<Output = Result<(), JsValue>> + use<> {
        let (handle, reporter) = (self.handle.clone(), self.handle.clone());
        let report = move |progress| {
            reporter.with(|figure| {
                figure.session.report_progress(id, progress);
                figure.renderer.update_messages(&figure.session);
            });
        };
        let name = self.session.loading().map(|(name, _)| name.clone()).unwrap_or_default();
        let (loader, reading) = Loader::start(id, source, name, report);
        self.loader = Some(loader);
        async move {
            let Some(file) = reading.await else { return Ok(()) };
            let finish = |figure: &mut Self| {
                let outcome = figure.change(|session| session.finish_load(id, file));
                if actor == Actor::Reader && outcome.is_ok() {
                    figure.event_pending = true;
                    figure.show_shape();
                }
                outcome.map_err(|reason| {
                    figure.draw_now();
                    let button = dom::find::<Element>(&figure.renderer.root, ":focus");
                    place_refusal(&figure.renderer.root, button.as_ref());
                    figure.error(&reason)
                })
            };
            handle.with(finish).unwrap_or(Ok(()))
        }
    }

    /// Starts a load that no script awaits. The figure shows its error.
    fn spawn_read(&mut self, id: LoadId, source: DataSource, actor: Actor) {
        let reading = self.read(id, source, actor);
        spawn_local(async { drop(reading.await) });
    }

    /// Does what the reader asked for. A refusal appears next to `control`.
    fn act(&mut self, intent: Intent, control: Option<Element>) {
        let before = self.shown.clone();
        let announces = !matches!(intent, Intent::Orbit(_));
        match intent {
            Intent::Change(changes) | Intent::Orbit(changes) => self.change(|s| s.act(&changes)),
            Intent::Preview(changes) => self.change(|s| s.preview(&changes)),
            Intent::Commit(entered) => self.commit(entered),
            Intent::Try(button) => {
                if let Some(Fetch { id, url }) = self.change(|s| s.press(&button)) {
                    self.spawn_read(id, DataSource::Url(url), Actor::Reader);
                }
            }
            Intent::Refuse(refusal) => self.change(|s| s.refuse(&refusal)),
            Intent::History(action) => self.change(|s| s.undo_or_redo(action)),
            Intent::Dismiss => self.change(Session::dismiss),
            Intent::EndOrbit => self.event_pending = true,
            Intent::Load(source, name) => {
                let id = self.change(|s| s.begin_load(name, Vec::new(), Actor::Reader));
                self.spawn_read(id, source, Actor::Reader);
            }
            Intent::Train { goal, is_throttled } => {
                self.change(|s| s.act(&before.train_to(goal)));
                match &mut self.training {
                    Some(training) if is_throttled => training.throttle(self.shown.steps()),
                    Some(training) => training.unthrottle(),
                    None => {}
                }
            }
            Intent::StartJobs => self.frames.jobs.start_on_demand(&self.shown),
            Intent::CancelJobs => self.frames.jobs.cancel_on_demand(&self.shown),
        }
        self.frames.request();
        let has_changed = before.settings != self.shown.settings || before.file != self.shown.file;
        if has_changed && control.as_ref().is_some_and(|it| it.matches(SHAPE_MENUS) == Ok(true)) {
            self.show_shape();
        }
        if announces && has_changed {
            self.event_pending = true;
            if let Some(training) = &mut self.training {
                training.event_pending = true;
            }
        }
        if self.session.refusal().is_some() && control.is_some() {
            place_refusal(&self.renderer.root, control.as_ref());
        }
    }

    fn commit(&mut self, entered: Result<Vec<Change>, Refusal>) {
        self.change(|session| {
            session.end_preview();
            match entered {
                Ok(changes) => session.act(&changes),
                Err(refusal) => session.refuse(&refusal),
            }
            // The press that took the focus from the field is an undo step of its own.
            session.end_gesture();
        });
        // The fields' own `value` attributes must be current before they are shown again.
        self.draw_now();
        for notes in dom::find_all(&self.renderer.root, ".notes") {
            restore_fields(&notes, None);
        }
    }

    /// Scrolls to the shape. On a phone, the controls that change it are far below it.
    fn show_shape(&mut self) {
        // Drawing settles the heights.
        self.draw_now();
        self.renderer.scroll_to_shape();
    }

    /// Presses a try button. Those are in the page, so the figure's own listeners miss them.
    pub fn press(&mut self, button: Result<Try, Refusal>) {
        self.input.stop_typing();
        self.act(button.map_or_else(Intent::Refuse, Intent::Try), None);
        place_refusal(&self.renderer.root, None);
    }

    pub fn stop_typing(&mut self) {
        self.input.stop_typing();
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
