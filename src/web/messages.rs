//! The messages outside the panels: errors, notices, progress and the undo button. Refusals float
//! over the figure, so that they shift nothing.

use web_sys::{Element, HtmlElement};

use super::dom;
use super::patch::PatchedElement;
use crate::plot::notes::progress_html;
use crate::scene::caption;
use crate::scene::notices::{Advice, advice, notices};
use crate::session::{HistoryAction, Session};
use crate::settings::Choice;
use crate::text::{Language, Message, escape, files, panels};

const GAP: f64 = 6.0;

pub struct Messages {
    alert: PatchedElement,
    notices: PatchedElement,
    loading: PatchedElement,
    undo: Element,
    source: Option<PatchedElement>,
}

impl Messages {
    pub fn new(root: &Element) -> Option<Self> {
        Some(Self {
            alert: PatchedElement::find(root, "[role=alert]")?,
            notices: PatchedElement::find(root, ".notices")?,
            loading: PatchedElement::find(root, ".loading")?,
            undo: dom::find(root, ".undo")?,
            source: PatchedElement::find(root, ".source"),
        })
    }

    pub fn show(&mut self, session: &Session, language: Language) {
        let text = |message: &Message| escape(message.get(language));
        let paragraph = |message: &Message| format!("<p>{}</p>", text(message));
        let errors = session.markup().errors.iter().map(paragraph);
        let refusal =
            session.refusal().map(|reason| format!("<p class=refusal>{}</p>", text(reason)));
        self.alert.show(errors.chain(refusal).collect());

        if let Some(line) = &mut self.source {
            // A module's path is long, and has no spaces.
            let breakable = |path: &Message| text(path).replace('.', ".<wbr>");
            let source =
                caption::source(session.scene()).map(|it| format!("<b>{}</b> ", breakable(&it)));
            let head = text(&Message::sentences(caption::item_and_head(session.scene())));
            let head = (!head.is_empty()).then(|| format!("<span>{head}</span>"));
            line.show(source.into_iter().chain(head).collect());
        }
        let mut html: String = notices(session.scene()).iter().map(paragraph).collect();
        for Advice { reason, button, remedy } in advice(session.scene()) {
            let (reason, button) = (text(&reason), text(&button));
            let (setting, value) = (remedy.setting().as_str(), remedy.text());
            html += &format!(
                "<p class=advice>{reason} <button type=button data-sets={setting} value={value}>{button}</button></p>"
            );
        }
        self.notices.show(html);
        let offer = session.offered_action().map(|action| match action {
            HistoryAction::Undo => panels::undo(),
            HistoryAction::Redo => panels::redo(),
        });
        dom::set_text(&self.undo, offer.unwrap_or_default().get(language));
        dom::set_flag(&self.loading.element, "hidden", session.loading().is_none());
        if let Some((name, progress)) = session.loading() {
            self.loading.show(progress_html(&files::reading(name), progress, language));
        }
    }
}

/// Puts a refusal next to the control that caused it, or else at the top of what is in view.
pub fn place_refusal(root: &HtmlElement, control: Option<&Element>) {
    let (frame, window) = (root.get_bounding_client_rect(), dom::window());
    let screen = window.inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(f64::MAX);
    let (top, bottom) = (frame.top().max(0.0), frame.bottom().min(screen));
    let lead = dom::find::<Element>(root, ".lead")
        .map_or(top, |bar| bar.get_bounding_client_rect().bottom());
    let near =
        control.filter(|control| control.is_connected()).map(Element::get_bounding_client_rect);
    let near =
        near.filter(|rect| rect.height() > 0.0 && rect.bottom() > top && rect.top() < bottom);
    let (y, is_above) = match &near {
        Some(near) if near.top() - top > bottom - near.bottom() => (near.top() - GAP, true),
        Some(near) => (near.bottom() + GAP, false),
        None => (lead.max(top) + GAP, false),
    };
    let scale = (frame.width() / f64::from(root.offset_width().max(1))).max(0.01);
    dom::set_pixels(root, &[("--refusal-top", ((y - frame.top()) / scale).max(0.0))]);
    dom::set_flag(root, "data-refusal-above", is_above);
    let is_right = near.is_some_and(|rect| rect.left() > frame.left() + frame.width() / 2.0);
    dom::set_flag(root, "data-refusal-right", is_right);
}
