//! The lines in which a figure reports errors, notices and a load's progress.

use web_sys::Element;

use super::dom;
use super::patch::Patched;
use crate::plot::notes::progress_html;
use crate::text::{Language, Message, escape, files};

pub struct MessageLines {
    alert: Patched,
    notices: Patched,
    loading: Patched,
}

impl MessageLines {
    pub fn new(root: &Element) -> Option<Self> {
        Some(Self {
            alert: Patched::find(root, "[role=alert]")?,
            notices: Patched::find(root, ".notices")?,
            loading: Patched::find(root, ".loading")?,
        })
    }

    /// `loading` is a file's name and how much of it is read.
    pub fn show(
        &mut self,
        errors: &[Message],
        notices: &[Message],
        loading: Option<&(Message, f64)>,
        language: Language,
    ) {
        let paragraph = |it: &Message| format!("<p>{}</p>", escape(it.get(language)));
        self.alert.show(errors.iter().map(paragraph).collect());
        self.notices.show(notices.iter().map(paragraph).collect());
        dom::set_flag(&self.loading.element, "hidden", loading.is_none());
        if let Some((name, progress)) = loading {
            self.loading.show(progress_html(&files::reading(name), *progress, language));
        }
    }
}
