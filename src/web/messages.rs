//! Errors, notices and a load's progress. What a reader causes floats, and so moves nothing.

use web_sys::{Element, HtmlElement};

use super::dom;
use super::patch::Patched;
use crate::plot::notes::progress_html;
use crate::scene::advice::Advice;
use crate::session::Session;
use crate::text::{Language, Message, escape, files};

const GAP: f64 = 6.0;

pub struct Messages {
    alert: Patched,
    notices: Patched,
    loading: Patched,
}

impl Messages {
    pub fn new(root: &Element) -> Option<Self> {
        Some(Self {
            alert: Patched::find(root, "[role=alert]")?,
            notices: Patched::find(root, ".notices")?,
            loading: Patched::find(root, ".loading")?,
        })
    }

    pub fn show(&mut self, session: &Session, language: Language) {
        let paragraph = |it: &Message| format!("<p>{}</p>", escape(it.get(language)));
        let problems = &session.memory().problems;
        let refusal =
            session.refusal().map(|it| paragraph(it).replacen("<p>", "<p class=refusal>", 1));
        self.alert.show(problems.iter().map(paragraph).chain(refusal).collect());
        let offer = |Advice { reason, remedy: (label, setting, value) }| {
            let [reason, label] = [reason, label].map(|it| escape(it.get(language)));
            format!(
                "<p class=advice>{reason} <button type=button data-sets={setting} value={value}>{label}</button></p>"
            )
        };
        let (notices, advice) = (session.scene().notices(), session.scene().advice());
        self.notices
            .show(notices.iter().map(paragraph).chain(advice.into_iter().map(offer)).collect());
        dom::set_flag(&self.loading.element, "hidden", session.loading().is_none());
        if let Some((name, progress)) = session.loading() {
            self.loading.show(progress_html(&files::reading(name), progress, language));
        }
    }

    /// Puts a refusal next to the control that caused it, or else at the top of what is in view.
    pub fn place_refusal(root: &HtmlElement, control: Option<&Element>) {
        let (frame, window) = (root.get_bounding_client_rect(), dom::window());
        let screen = window.inner_height().ok().and_then(|it| it.as_f64()).unwrap_or(f64::MAX);
        let (top, bottom) = (frame.top().max(0.0), frame.bottom().min(screen));
        let lead = dom::find::<Element>(root, ".lead")
            .map_or(top, |it| it.get_bounding_client_rect().bottom());
        let near = control.filter(|it| it.is_connected()).map(Element::get_bounding_client_rect);
        let near = near.filter(|it| it.height() > 0.0 && it.bottom() > top && it.top() < bottom);
        let (y, is_above) = match &near {
            Some(near) if near.top() - top > bottom - near.bottom() => (near.top() - GAP, true),
            Some(near) => (near.bottom() + GAP, false),
            None => (lead.max(top) + GAP, false),
        };
        let scale = (frame.width() / f64::from(root.offset_width().max(1))).max(0.01);
        dom::set_pixels(root, &[("--refusal-top", ((y - frame.top()) / scale).max(0.0))]);
        dom::set_flag(root, "data-refusal-above", is_above);
        dom::set_flag(
            root,
            "data-refusal-right",
            near.is_some_and(|it| it.left() > frame.left() + frame.width() / 2.0),
        );
    }
}
