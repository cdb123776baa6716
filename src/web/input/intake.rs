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

/// What an open paste box holds, while the markup is built again.
pub struct PasteBox(String);

impl PasteBox {
    pub fn save(root: &Element) -> Option<Self> {
        dom::find(root, ".paste:not([hidden]) textarea")
            .map(|it: HtmlTextAreaElement| Self(it.value()))
    }

    pub fn restore(&self, root: &Element) {
        if let Some(text) = dom::find::<HtmlTextAreaElement>(root, "textarea") {
            text.set_value(&self.0);
            toggle_paste_box(root);
        }
    }
}

fn toggle_paste_box(root: &Element) -> Option<()> {
    let paste: HtmlElement = dom::find(root, ".paste")?;
    let is_opening = paste.hidden();
    paste.set_hidden(!is_opening);
    let button: Element = dom::find(root, "[data-does=offer-paste]")?;
    dom::set_attribute(&button, "aria-expanded", Some(if is_opening { "true" } else { "false" }));
    Some(())
}

impl Figure {
    fn load_text(&mut self, text: String) {
        let origin = Origin::Bytes(Ok(text.into()), files::pasted());
        self.load_unattended(Request { origin, changes: Vec::new(), by: By::Reader });
    }

    pub fn offer_paste_box(&self) {
        toggle_paste_box(&self.root);
        let _ = dom::find::<HtmlElement>(&self.root, "textarea").map(|text| text.focus());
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
