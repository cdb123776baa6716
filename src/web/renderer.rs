//! A figure's elements, built for a language and a scene and kept up to date.

use std::rc::Rc;

use web_sys::{Element, Event, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::controls::Controls;
use super::messages::Messages;
use super::panel::{PanelView, Size};
use super::paste_box::PasteBox;
use super::template::Template;
use super::{dom, host};
use crate::plot::palette::Palette;
use crate::plot::panels::summary;
use crate::plot::{Motion, View};
use crate::scene::jobs::Jobs;
use crate::scene::{Scene, Shared};
use crate::session::Session;
use crate::settings::Panel;
use crate::text::Language;

/// Beyond this many dots, an image is faster than a canvas call for each. Its cost grows with the
/// pixel ratio, and theirs hardly does.
fn max_circles() -> usize {
    if dom::window().device_pixel_ratio() < 1.75 { 40 } else { 300 }
}

/// The buttons that go away once they have nothing to offer.
const GONE: &str =
    ".undo:empty, .figure:not([data-turned]) .reset-view, p.training:not([data-running]) *";

/// Finds this plot or control again, after the markup is built anew.
fn selector_of(element: &Element) -> Option<String> {
    if element.matches(".plot") == Ok(true) {
        let panel = element.closest("[data-panel]").ok()??.get_attribute("data-panel")?;
        return Some(format!("[data-panel={panel}] .plot"));
    }
    let selector = |name| Some(format!("[{name}='{}']", element.get_attribute(name)?));
    selector("name").or_else(|| selector("data-does"))
}

pub struct Renderer {
    pub host: HtmlElement,
    /// The one child of the shadow root.
    pub root: HtmlElement,
    language: Language,
    /// Read from CSS when next needed.
    palette: Option<Rc<Palette>>,
    panels: Vec<PanelView>,
    controls: Controls,
    messages: Option<Messages>,
    /// What the markup was last built for.
    built: Option<Template>,
    built_panels: Option<Vec<Panel>>,
}

impl Renderer {
    pub fn new(host: HtmlElement, root: HtmlElement) -> Self {
        Self {
            host,
            root,
            language: Language::English,
            palette: None,
            panels: Vec::new(),
            controls: Controls::default(),
            messages: None,
            built: None,
            built_panels: None,
        }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn panels(&self) -> &[PanelView] {
        &self.panels
    }

    pub fn panel_of(&self, event: &Event) -> Option<&PanelView> {
        let plot: Element = dom::closest(event, ".plot")?;
        self.panels.iter().find(|panel| *panel.plot == plot)
    }

    /// Takes up the language and theme that the settings or the page ask for.
    pub fn follow_host(&mut self, scene: &Scene, is_printing: bool) {
        self.language = host::language(scene.settings.lang, &self.host);
        let dark = !is_printing && host::is_dark(scene.settings.theme, &self.host);
        dom::set_attribute(&self.root, "data-scheme", Some(if dark { "dark" } else { "light" }));
        dom::set_flag(&self.root, "data-printing", is_printing);
        self.palette = None;
    }

    /// `typing` is the field that must not be written to. Returns whether the panels are new.
    pub fn update(&mut self, session: &Session, typing: Option<&Element>) -> bool {
        let scene = session.scene();
        let template = Template::new(scene, self.language);
        let focused = dom::find::<Element>(&self.root, ":focus");
        let refocus = focused.as_ref().and_then(selector_of);
        if self.built.as_ref() != Some(&template) {
            self.build(&template);
            (self.built, self.built_panels) = (Some(template), None);
        }
        let panels = scene.panels();
        let are_new = self.built_panels.as_ref() != Some(&panels);
        if are_new {
            self.panels = PanelView::build_all(&self.root, &panels, self.language);
            self.built_panels = Some(panels);
        }
        self.controls.update(scene, self.language, typing);
        self.update_messages(session);
        dom::set_flag(&self.root, "data-turned", session.view_reset().is_some());
        if focused.as_ref().is_some_and(|it| !it.is_connected()) {
            refocus.and_then(|css| dom::find(&self.root, &css)).inspect(dom::focus);
        }
        // Undo takes the keys only while the figure has the focus.
        if focused.is_some_and(|it| !it.is_connected() || it.matches(GONE) == Ok(true))
            && dom::find::<Element>(&self.root, &format!(":focus:not({GONE})")).is_none()
        {
            dom::find(&self.root, ".panels").inspect(dom::keep_focus_inside);
        }
        dom::set_flag(&self.root, "data-awaits-data", session.awaits_markup_data());
        are_new
    }

    pub fn update_messages(&mut self, session: &Session) {
        if let Some(messages) = &mut self.messages {
            messages.show(session, self.language);
        }
    }

    /// The reader has put something else in this control, so it must be written again.
    pub fn mark_edited(&mut self, control: &Element) {
        self.controls.mark_edited(control);
    }

    fn build(&mut self, template: &Template) {
        let pasted = PasteBox::read(&self.root);
        let was_unfolded = dom::find::<Element>(&self.root, "[data-folds] .fold[open]").is_some();
        dom::set_attribute(&self.root, "lang", Some(self.language.tag()));
        self.root.set_inner_html(&template.html());
        template.apply_to(&self.root, &self.host);
        if let Some::<Element>(fold) = dom::find(&self.root, ".fold").filter(|_| was_unfolded) {
            dom::set_flag(&fold, "open", true);
        }
        if let Some(pasted) = pasted {
            pasted.restore(&self.root);
        }
        self.controls = Controls::new(&self.root);
        self.messages = Messages::new(&self.root);
    }

    /// `None` if the figure has no size.
    pub fn measure(&self, is_printing: bool) -> Option<Vec<Size>> {
        (self.host.offset_width() > 0)
            .then(|| self.panels.iter().map(|panel| panel.measure(is_printing)).collect())
    }

    pub fn paint(
        &mut self,
        scene: &Shared<Scene>,
        jobs: &Jobs,
        motion: Option<Motion>,
        sizes: &[Size],
    ) {
        let palette = &*self.palette.get_or_insert_with(|| host::palette(&self.root).into());
        let view = View {
            scene,
            jobs,
            language: self.language,
            palette,
            max_circles: max_circles(),
            motion,
        };
        for (panel, &size) in self.panels.iter_mut().zip(sizes) {
            panel.paint(&view, scene, palette, size);
        }
    }

    pub fn has_stale_notes(&self) -> bool {
        self.controls.has_deferred() || self.panels.iter().any(PanelView::has_stale_notes)
    }

    pub fn write_notes(&mut self, scene: &Scene, jobs: &Jobs, typing: Option<&Element>) {
        self.controls.show_deferred();
        let palette = Palette::default();
        let view = View::still(scene, jobs, self.language, &palette);
        for panel in self.panels.iter_mut().filter(|panel| panel.has_stale_notes()) {
            panel.write_notes(&view, typing);
        }
    }

    /// Writes the summary, for screen readers and for paper. `aloud` makes them read it out.
    pub fn announce(&self, scene: &Scene, jobs: &Jobs, aloud: bool) {
        let Some(status) = dom::find::<Element>(&self.root, ".summary") else { return };
        dom::set_attribute(&status, "aria-live", Some(if aloud { "polite" } else { "off" }));
        let text = summary(&View::still(scene, jobs, self.language, &Palette::default()));
        dom::set_text(&status, text.get(self.language));
    }

    /// Scrolls no further than it takes to see the shape, and what is said about it.
    pub fn scroll_to_shape(&self) {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        let find = |selector| dom::find::<Element>(&self.root, selector);
        // On a phone, a model's predictions come first.
        let shape = find("[data-panel=predictions] .plot").or_else(|| find(".plot"));
        for part in shape.into_iter().chain(find(".notices:not(:empty)")) {
            part.scroll_into_view_with_scroll_into_view_options(&options);
        }
    }
}
