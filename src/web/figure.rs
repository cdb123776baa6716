//! One mounted figure: its state, and the one way in which that state changes.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use wasm_bindgen::prelude::*;
use web_sys::{
    CustomEvent, CustomEventInit, Element, HtmlElement, ScrollIntoViewOptions,
    ScrollLogicalPosition,
};

use super::controls::Controls;
use super::frame::Schedule;
use super::intake::PasteBox;
use super::listeners::Listeners;
use super::loading::Loading;
use super::messages::MessageLines;
use super::panel::PanelView;
use super::pointer::Gesture;
use super::training::Training;
use super::wanted::Wanted;
use super::{dom, host};
use crate::plot::palette::Palette;
use crate::scene::jobs::Jobs;
use crate::scene::{Scene, Shared};
use crate::settings::{Change, Panel};
use crate::text::{Language, Message, pick_language};

const MARKUP: &str = include_str!("../../www/element/figure.html");

pub struct Figure {
    pub handle: Handle,
    pub host: HtmlElement,
    /// The one child of the shadow root.
    pub root: HtmlElement,
    pub scene: Shared<Scene>,
    pub jobs: Jobs,
    pub language: Language,
    /// Read from CSS when next needed.
    pub palette: Option<Rc<Palette>>,
    pub panels: Vec<PanelView>,
    pub controls: Controls,
    message_lines: Option<MessageLines>,
    /// What the markup was last built for.
    built: Option<(Language, Wanted)>,
    built_panels: Option<Vec<Panel>>,
    /// The host's attributes, as last applied.
    pub attributes: Vec<(String, String)>,
    /// The cloud inside the element has been taken.
    pub has_read_inline: bool,
    pub errors: Vec<Message>,
    pub loading: Loading,
    pub training: Training,
    pub gesture: Option<Gesture>,
    /// The field that the reader is typing in, which must not be written to.
    pub typing: Option<Element>,
    pub schedule: Schedule,
    pub listeners: Listeners,
    /// An `attentionchange` is owed once the figure is free to be asked about it.
    pub reader_acted: bool,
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
        let event = figure.take_event();
        drop(figure);
        if let Some((host, event)) = event {
            let _ = host.dispatch_event(&event);
        }
        Some(result)
    }
}

impl Figure {
    pub fn mount(host: HtmlElement, root: HtmlElement, scene: Scene) -> Rc<RefCell<Self>> {
        Rc::new_cyclic(|weak| {
            let handle = Handle(weak.clone());
            RefCell::new(Self {
                listeners: Listeners::new(&handle, &root),
                schedule: Schedule::new(&handle),
                handle,
                host,
                root,
                scene: Shared::new(scene),
                jobs: Jobs::default(),
                language: Language::English,
                palette: None,
                panels: Vec::new(),
                controls: Controls::default(),
                message_lines: None,
                built: None,
                built_panels: None,
                attributes: Vec::new(),
                has_read_inline: false,
                errors: Vec::new(),
                loading: Loading::default(),
                training: Training::default(),
                gesture: None,
                typing: None,
                reader_acted: false,
            })
        })
    }

    /// All the changes or none.
    pub fn apply(&mut self, changes: &[Change]) -> Result<(), Message> {
        let scene = self.scene.with(changes)?;
        self.loading.overrule_with(changes);
        if changes.iter().any(|(name, _)| name == "trained") {
            self.training.hurry();
        }
        self.errors.clear();
        self.show(scene);
        Ok(())
    }

    /// As `apply`, but a refusal is shown and a change is announced.
    pub fn apply_for_reader(&mut self, changes: &[Change]) {
        let before = self.scene.clone();
        if let Err(refusal) = self.apply(changes) {
            self.refuse(refusal);
        }
        self.reader_acted |= before.settings != self.scene.settings;
        if self.scene.is_training() {
            self.training.note_reader();
        }
    }

    /// Shows the reason, and puts the controls back to what still holds.
    pub fn refuse(&mut self, reason: Message) {
        self.errors = vec![reason];
        self.update_controls();
        // On a phone, the control that was used may be a long way from the message.
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        if let Some(alert) = dom::find::<Element>(&self.root, "[role=alert]") {
            alert.scroll_into_view_with_scroll_into_view_options(&options);
        }
    }

    pub fn show(&mut self, scene: Scene) {
        let old = std::mem::replace(&mut self.scene, Shared::new(scene));
        self.start_motion(&old);
        let (old, new) = (&old.settings, &self.scene.settings);
        if (old.lang, old.theme) != (new.lang, new.theme) {
            self.follow_host();
        } else {
            self.update();
        }
    }

    /// Takes up the language and theme that the settings or the page ask for.
    pub fn follow_host(&mut self) {
        self.language = host::language(self.scene.settings.lang, &self.host);
        let dark = !self.schedule.printing && host::is_dark(self.scene.settings.theme, &self.host);
        dom::set_attribute(&self.root, "data-scheme", Some(if dark { "dark" } else { "light" }));
        self.palette = None;
        self.request_layout();
        self.update();
    }

    fn update(&mut self) {
        let wanted = (self.language, Wanted::of(&self.scene));
        if self.built.as_ref() != Some(&wanted) {
            self.build(&wanted.1);
            (self.built, self.built_panels) = (Some(wanted), None);
        }
        let panels = self.scene.panels();
        if self.built_panels.as_ref() != Some(&panels) {
            self.panels = PanelView::build_all(&self.root, &panels, self.language);
            self.built_panels = Some(panels);
            self.request_layout();
        }
        self.update_controls();
        self.request_frame();
        self.keep_training();
    }

    fn update_controls(&mut self) {
        self.controls.update(&self.scene, self.language, self.typing.as_ref());
        self.update_messages();
    }

    pub fn update_messages(&mut self) {
        if let Some(lines) = &mut self.message_lines {
            let (notices, loading) = (&self.scene.notices(), self.loading.active.as_ref());
            lines.show(&self.errors, notices, loading, self.language);
        }
    }

    fn build(&mut self, wanted: &Wanted) {
        let pasted = PasteBox::save(&self.root);
        let focused =
            dom::find(&self.root, ":focus").and_then(|it: Element| it.get_attribute("name"));
        dom::set_attribute(&self.root, "lang", Some(self.language.tag()));
        self.root.set_inner_html(&pick_language(MARKUP, self.language));
        wanted.apply_to(&self.root);
        pasted.inspect(|it| it.restore(&self.root));
        self.controls = Controls::new(&self.root);
        self.message_lines = MessageLines::new(&self.root);
        let again = focused.and_then(|name| dom::find(&self.root, &format!("[name={name}]")));
        if let Some::<HtmlElement>(control) = again {
            let _ = control.focus();
        }
    }

    fn take_event(&mut self) -> Option<(HtmlElement, CustomEvent)> {
        if !std::mem::take(&mut self.reader_acted) {
            return None;
        }
        let init = CustomEventInit::new();
        init.set_bubbles(true);
        init.set_composed(true);
        let settings = super::exports::to_js(&self.scene.settled_settings());
        init.set_detail(&dom::object(&[("settings", settings)]));
        let event = CustomEvent::new_with_event_init_dict("attentionchange", &init).ok()?;
        Some((self.host.clone(), event))
    }

    pub fn error(&self, message: &Message) -> JsValue {
        JsError::new(message.get(self.language)).into()
    }
}
