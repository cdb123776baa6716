//! One mounted figure. It hands events to its parts, and shows whatever the session then holds.

use std::cell::{RefCell, RefMut};
use std::rc::{Rc, Weak};

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{CustomEvent, CustomEventInit, Element, Event, HtmlElement};

use super::attributes::{inline_data, read_attributes};
use super::controls::restore_fields;
use super::dom;
use super::frames::Frames;
use super::held_bytes::HeldBytes;
use super::input::{Input, Intent};
use super::listeners::Listeners;
use super::loader::{Loader, Origin};
use super::messages::Messages;
use super::stage::Stage;
use super::training::{Progress, Training};
use crate::plot::panels::work;
use crate::scene::{Scene, Shared};
use crate::session::{By, Data, Fetch, Session, Ticket, Try};
use crate::settings::Change;
use crate::text::{Language, Message};

pub struct Figure {
    handle: Handle,
    session: Session,
    stage: Stage,
    frames: Frames,
    input: Input,
    listeners: Listeners,
    loader: Option<Loader>,
    training: Option<Training>,
    /// The scene that the stage was last updated for.
    shown: Shared<Scene>,
    /// Tells the element that the settings have changed, whoever changed them.
    on_change: Function,
    /// An `attentionchange` is owed once the figure is free to be asked about it.
    owes_event: bool,
}

/// Callbacks hold this, so they keep no figure alive.
#[derive(Clone)]
pub struct Handle(pub Weak<RefCell<Figure>>);

impl Handle {
    /// Does nothing if the figure is gone, or is the one whose DOM change fired this callback.
    pub fn with<T>(&self, act: impl FnOnce(&mut Figure) -> T) -> Option<T> {
        let cell = self.0.upgrade()?;
        let mut figure = cell.try_borrow_mut().ok()?;
        let result = act(&mut figure);
        Self::release(figure);
        Some(result)
    }

    /// The page may ask the figure anything in its listener, so the figure is let go first.
    fn release(mut figure: RefMut<Figure>) {
        let event = figure.take_event();
        drop(figure);
        if let Some((host, event)) = event {
            let _ = host.dispatch_event(&event);
        }
    }

    pub fn callback(&self, act: fn(&mut Figure)) -> Closure<dyn FnMut()> {
        let handle = self.clone();
        Closure::new(move || handle.with(act).unwrap_or_default())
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
                listeners: Listeners::new(&handle, &root),
                frames: Frames::new(&handle),
                stage: Stage::new(host, root),
                input: Input::default(),
                shown: session.scene().clone(),
                loader: None,
                training: None,
                owes_event: false,
                handle,
                session,
                on_change,
            })
        })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn language(&self) -> Language {
        self.stage.language()
    }

    pub fn error(&self, message: &Message) -> JsValue {
        JsError::new(message.get(self.language())).into()
    }

    /// The one way in which the session changes.
    pub fn change<T>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        let result = act(&mut self.session);
        self.follow_session();
        result
    }

    fn follow_session(&mut self) {
        let old = std::mem::replace(&mut self.shown, self.session.scene().clone());
        let (before, now) = (&old.settings, &self.shown.settings);
        if before != now || old.source != self.shown.source {
            let _ = self.on_change.call0(&JsValue::UNDEFINED);
        }
        if let Some(training) = self.training.as_mut().filter(|_| before.trained != now.trained) {
            training.hurry();
        }
        self.loader.take_if(|loader| Some(loader.ticket) != self.session.ticket());
        self.frames.start_motion(&old, &self.shown);
        if (before.lang, before.theme) != (now.lang, now.theme) {
            self.follow_host()
        } else {
            self.update()
        }
    }

    fn update(&mut self) {
        if self.stage.update(&self.session, self.input.typing()) {
            self.frames.request_layout();
        }
        self.frames.request();
        self.keep_training();
    }

    pub fn follow_host(&mut self) {
        self.stage.follow_host(&self.shown, self.frames.printing);
        self.frames.request_layout();
        self.update();
    }

    /// On joining a page.
    pub fn moved(&mut self) {
        self.listeners.watch(&self.handle, &self.stage.host);
        self.frames.follow_window(&self.stage.host);
        self.follow_host();
        let is_unread = !self.session.memory().has_read_inline;
        self.follow_markup(is_unread.then(|| inline_data(&self.stage.host)).flatten());
    }

    pub fn follow_markup(&mut self, inline: Option<String>) {
        let attributes = read_attributes(&self.stage.host);
        if inline.is_none() && attributes == self.session.memory().attributes {
            return;
        }
        let (ticket, origin) =
            match self.change(|it| it.follow_markup(attributes, inline.is_some())) {
                None => return,
                Some(Data::At(Fetch(ticket, address))) => (ticket, Origin::Address(address)),
                Some(Data::Inline(ticket)) => {
                    (ticket, Origin::Bytes(Ok(HeldBytes::of_text(inline.unwrap_or_default()))))
                }
            };
        self.read_unattended(ticket, origin, By::Markup);
    }

    /// Fails with the error that the figure also shows. A load that is overtaken just ends.
    pub fn read(
        &mut self,
        ticket: Ticket,
        origin: Origin,
        by: By,
    ) -> impl Future<Output = Result<(), JsValue>> + use<> {
        let (handle, reporter) = (self.handle.clone(), self.handle.clone());
        let report = move |progress| {
            reporter.with(|figure| {
                figure.session.report(ticket, progress);
                figure.stage.update_messages(&figure.session);
            });
        };
        let name = self.session.loading().map(|(name, _)| name.clone()).unwrap_or_default();
        let (loader, reading) = Loader::start(ticket, origin, name, report);
        self.loader = Some(loader);
        async move {
            let Some(file) = reading.await else { return Ok(()) };
            let finish = |figure: &mut Self| {
                let outcome = figure.change(|session| session.finish_load(ticket, file));
                figure.owes_event |= by == By::Reader && outcome.is_ok();
                outcome.map_err(|reason| {
                    figure.draw();
                    let button = dom::find::<Element>(&figure.stage.root, ":focus");
                    Messages::place_refusal(&figure.stage.root, button.as_ref());
                    figure.error(&reason)
                })
            };
            handle.with(finish).unwrap_or(Ok(()))
        }
    }

    fn read_unattended(&mut self, ticket: Ticket, origin: Origin, by: By) {
        let reading = self.read(ticket, origin, by);
        spawn_local(async { drop(reading.await) });
    }

    pub fn on_input(&mut self, event: &Event) {
        if let Some(intent) = self.input.interpret(event, &mut self.stage, &self.session) {
            self.act(intent, dom::closest(event, "input, select, button"));
        }
    }

    /// Does what the reader asked for. A refusal appears next to `control`.
    pub fn act(&mut self, intent: Intent, control: Option<Element>) {
        let before = self.shown.clone();
        let announces = !matches!(intent, Intent::Orbit(_));
        match intent {
            Intent::Change(changes) | Intent::Orbit(changes) => self.change(|it| it.act(&changes)),
            Intent::Preview(changes) => self.change(|it| it.preview(&changes)),
            Intent::Commit(entered) => self.commit(entered),
            Intent::Try(attempt) => self.change(|it| it.attempt(&attempt)),
            Intent::Dismiss => self.change(Session::dismiss),
            Intent::Announce => self.owes_event = true,
            Intent::Load(origin, name) => {
                let ticket = self.change(|it| it.begin_load(name, Vec::new(), By::Reader));
                self.read_unattended(ticket, origin, By::Reader);
            }
            Intent::Train { changes, is_paced } => {
                self.change(|it| it.act(&changes));
                if let Some(training) = &mut self.training {
                    if is_paced { training.pace_from(self.shown.steps()) } else { training.hurry() }
                }
            }
            Intent::Compute(true) => self.frames.jobs.ask(&self.shown),
            Intent::Compute(false) => self.frames.jobs.cancel(&self.shown),
        }
        self.frames.request();
        if announces && before.settings != self.shown.settings {
            self.owes_event = true;
            self.training.iter_mut().for_each(|it| it.owes_event = true);
        }
        if self.session.refusal().is_some() && control.is_some() {
            Messages::place_refusal(&self.stage.root, control.as_ref());
        }
    }

    fn commit(&mut self, entered: Result<Vec<Change>, Message>) {
        self.change(|session| {
            session.end_preview();
            match entered {
                Ok(changes) => session.act(&changes),
                Err(reason) => session.refuse(reason),
            }
        });
        // The fields' own `value` attributes must be current before they are shown again.
        self.draw();
        for notes in dom::find_all(&self.stage.root, ".notes") {
            restore_fields(&notes, None);
        }
    }

    /// For a button outside the figure.
    pub fn attempt(&mut self, attempt: Try) {
        self.input.stop_typing();
        self.act(Intent::Try(attempt), None);
        Messages::place_refusal(&self.stage.root, None);
    }

    pub fn stop_typing(&mut self) {
        self.input.stop_typing();
    }

    pub fn drawn(&mut self) -> Promise {
        let promise = self.frames.promise();
        self.draw();
        promise
    }

    /// Here and now.
    fn draw(&mut self) {
        self.frames.skip_waiting();
        self.on_frame();
    }

    pub fn on_frame(&mut self) {
        self.frames.draw(&mut self.stage, &self.session, self.input.typing());
        self.keep_training();
    }

    pub fn on_settled(&mut self) {
        self.frames.settle(&self.stage, &self.shown);
    }

    pub fn on_resize(&mut self) {
        self.frames.request_layout();
    }

    pub fn on_new_ratio(&mut self) {
        self.listeners.follow_ratio(&self.handle);
        self.frames.request_layout();
    }

    pub fn set_on_screen(&mut self, on_screen: bool) {
        self.frames.on_screen = on_screen;
        self.frames.request_layout();
    }

    /// Printing waits for no frame.
    pub fn set_printing(&mut self, printing: bool) {
        self.frames.printing = printing;
        self.follow_host();
        self.draw();
    }

    pub fn svg(&mut self) -> String {
        self.frames.jobs.catch_up(&self.shown, &work(&self.shown));
        self.stage.svg(&self.shown, &self.frames.jobs)
    }

    /// `None` if there is no training to wait for.
    pub fn trained(&mut self) -> Option<Promise> {
        self.training.as_mut().map(Training::promise)
    }

    fn keep_training(&mut self) {
        if self.shown.is_training() {
            self.training
                .get_or_insert_with(|| Training::new(&self.handle))
                .wake(self.frames.on_screen);
        } else if let Some(training) = self.training.take() {
            self.owes_event |= training.owes_event;
        }
    }

    pub fn on_doorbell(&mut self) {
        match self.training.as_mut().map(|it| it.run(&self.shown, self.frames.on_screen)) {
            Some(Progress::Picture(scene)) => self.change(|session| session.advance(*scene)),
            Some(Progress::Working) => self.keep_training(),
            _ => self.frames.request(),
        }
    }

    fn take_event(&mut self) -> Option<(HtmlElement, CustomEvent)> {
        if !std::mem::take(&mut self.owes_event) {
            return None;
        }
        let init = CustomEventInit::new();
        init.set_bubbles(true);
        init.set_composed(true);
        let settings = super::exports::to_js(&self.shown.settled_settings());
        init.set_detail(&dom::object(&[("settings", settings)]));
        let event = CustomEvent::new_with_event_init_dict("attentionchange", &init).ok()?;
        Some((self.stage.host.clone(), event))
    }
}
