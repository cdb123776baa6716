//! The ways in which a reader hands over a cloud: choosing, dropping, pasting and typing.

use wasm_bindgen::JsCast;
use web_sys::{
    ClipboardEvent, DragEvent, Element, Event, FileList, HtmlElement, HtmlTextAreaElement,
};

use super::dom;
use super::figure::Figure;
use super::loading::{By, Origin, Request};
use crate::text::files;

/// More text than this would make the box itself slow, so it is read without being shown there.
const MAX_SHOWN_BYTES: usize = 100_000;

impl Figure {
    fn load_text(&mut self, text: String) {
        let origin = Origin::Bytes(Ok(text.into()), files::pasted());
        self.load_unattended(Request { origin, changes: Vec::new(), by: By::Reader });
    }

    pub fn toggle_paste_box(&self, button: &Element) {
        let Some(paste) = dom::find::<HtmlElement>(&self.root, ".paste") else { return };
        dom::set_attribute(
            button,
            "aria-expanded",
            Some(if paste.hidden() { "true" } else { "false" }),
        );
        paste.set_hidden(!paste.hidden());
        let _ = dom::find::<HtmlElement>(&paste, "textarea").map(|text| text.focus());
    }

    pub fn load_typed(&mut self) {
        if let Some(text) = dom::find::<HtmlTextAreaElement>(&self.root, "textarea") {
            self.load_text(text.value());
        }
    }

    /// Heard on the document, since browsers send it there unless a text field has focus.
    pub fn on_paste(&mut self, event: &Event) {
        let Some(focused) = dom::find::<Element>(&self.root, ":focus:not(input)") else { return };
        let Some(data) = event.dyn_ref::<ClipboardEvent>().and_then(ClipboardEvent::clipboard_data)
        else {
            return;
        };
        // A spreadsheet puts a picture of the cells on the clipboard too, so text comes first.
        let text = data.get_data("text/plain").unwrap_or_default();
        let file = data.files().and_then(|files| files.get(0));
        if focused.local_name() != "textarea" || text.len() > MAX_SHOWN_BYTES {
            event.prevent_default();
        }
        if file.is_some_and(|file| text.is_empty() || text.trim_end().ends_with(&file.name())) {
            self.load_file(data.files());
        } else {
            self.load_text(text);
        }
    }

    pub fn load_file(&mut self, files: Option<FileList>) {
        if let Some(file) = files.and_then(|files| files.get(0)) {
            self.load_unattended(Request {
                origin: Origin::File(file),
                changes: Vec::new(),
                by: By::Reader,
            });
        }
    }

    pub fn on_drag(&mut self, event: &Event) {
        let data = event.dyn_ref::<DragEvent>().and_then(DragEvent::data_transfer);
        if data.is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
            event.stop_propagation();
            dom::set_flag(&self.root, "data-dropping", event.type_() == "dragover");
        }
    }

    pub fn on_drop(&mut self, event: &Event) {
        self.on_drag(event);
        let data = event.dyn_ref::<DragEvent>().and_then(DragEvent::data_transfer);
        self.load_file(data.and_then(|data| data.files()));
    }
}
