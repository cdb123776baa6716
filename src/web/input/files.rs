//! The ways in which a reader hands over a file: choosing, dropping, pasting and typing.

use wasm_bindgen::JsCast;
use web_sys::{
    ClipboardEvent, DragEvent, Element, Event, File, FileList, HtmlInputElement,
    HtmlTextAreaElement,
};

use super::Intent;
use crate::text::{Message, files, panels};
use crate::web::dom;
use crate::web::file_buffer::FileBuffer;
use crate::web::loader::DataSource;

/// More text than this would make the box itself slow, so it is read without being shown there.
const MAX_SHOWN_BYTES: usize = 100_000;
/// Files that come along with a cloud and are none themselves.
const COMPANIONS: [&str; 6] = [".seg", ".mtl", ".png", ".jpg", ".jpeg", ".md"];
/// How many of the files that were not read a notice names.
const MAX_NAMED: usize = 4;

/// Reads all that the box holds. The next paste replaces that, unless the reader types first.
pub fn load_paste_box(paste_box: &HtmlTextAreaElement) -> Intent {
    dom::set_flag(paste_box, "data-read", true);
    load_text(paste_box.value())
}

fn load_text(text: String) -> Intent {
    let bytes = if text.trim().is_empty() {
        Err(files::nothing_pasted())
    } else {
        Ok(FileBuffer::of_text(text))
    };
    Intent::Load(DataSource::Bytes(bytes), files::pasted())
}

/// Loads the first file that is not one of the `COMPANIONS`, with its `.seg` file if that came too.
fn load_files(list: Option<FileList>) -> Option<Intent> {
    let list = list?;
    let mut all: Vec<File> = (0..list.length()).filter_map(|at| list.get(at)).collect();
    let has_ending = |file: &File, endings: &[&str]| {
        endings.iter().any(|ending| file.name().to_ascii_lowercase().ends_with(ending))
    };
    let main = all.iter().position(|file| !has_ending(file, &COMPANIONS)).unwrap_or(0);
    let file = (main < all.len()).then(|| all.remove(main))?;
    let own_labels = file.name().rsplit_once('.').map(|(stem, _)| format!("{stem}.seg"));
    let is_pair = all.len() == 1 && has_ending(&all[0], &[".seg"]);
    let labels = all
        .iter()
        .position(|file| is_pair || Some(file.name()) == own_labels)
        .map(|at| all.remove(at));
    let name_of = |file: &File| Message::from(files::excerpt(&file.name()));
    let (name, others) = (name_of(&file), all.iter().take(MAX_NAMED).map(name_of));
    let rest = (all.len() > MAX_NAMED).then(|| panels::others(all.len() - MAX_NAMED));
    let ignored = others.chain(rest).collect();
    Some(Intent::Load(DataSource::Files { file, labels, ignored }, name))
}

/// Once a paste has landed in the box, all that the box holds is read.
pub fn on_input(event: &Event) -> Option<Intent> {
    let text: HtmlTextAreaElement = dom::closest(event, ".paste textarea")?;
    dom::set_flag(&text, "data-read", false);
    (dom::property(event, "inputType") == "insertFromPaste").then(|| load_paste_box(&text))
}

pub fn on_change(event: &Event) -> Option<Intent> {
    let chooser: HtmlInputElement = dom::closest(event, "[type=file]")?;
    let intent = load_files(chooser.files());
    // So that choosing the same file again is a change too.
    chooser.set_value("");
    intent
}

/// Handles `paste`. The listener is on the document, since browsers send the event there unless a
/// text field has focus.
pub fn on_paste(event: &Event, root: &Element) -> Option<Intent> {
    let focused: Element = dom::find(root, ":focus:not(input)")?;
    let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
    // A spreadsheet puts a picture of the cells on the clipboard too, so text comes first.
    let text = data.get_data("text/plain").unwrap_or_default();
    let file = data.files().and_then(|files| files.get(0));
    let is_file =
        file.is_some_and(|file| text.is_empty() || text.trim_end().ends_with(&file.name()));
    let in_box = dom::cast_if_has::<HtmlTextAreaElement>(&focused, "wrap");
    if let Some(already_read) = in_box.filter(|it| it.has_attribute("data-read")) {
        already_read.select();
    }
    if in_box.is_some() && !is_file && text.len() <= MAX_SHOWN_BYTES {
        return None;
    }
    event.prevent_default();
    if is_file {
        return load_files(data.files());
    }
    let Some(paste_box) = in_box else { return Some(load_text(text)) };
    // The text is read as if it had replaced the selection, which counts UTF-16 units.
    let held: Vec<u16> = paste_box.value().encode_utf16().collect();
    let offset = |name| dom::property(paste_box, name).as_f64().unwrap_or(0.0) as usize;
    let before = held.get(..offset("selectionStart")).unwrap_or_default();
    let after = held.get(offset("selectionEnd")..).unwrap_or_default();
    Some(load_text(String::from_utf16_lossy(before) + &text + &String::from_utf16_lossy(after)))
}

pub fn on_drag(event: &Event, root: &Element) -> Option<Intent> {
    let data = event
        .unchecked_ref::<DragEvent>()
        .data_transfer()
        .filter(|data| data.types().includes(&"Files".into(), 0))?;
    event.prevent_default();
    event.stop_propagation();
    dom::set_flag(root, "data-dropping", event.type_() == "dragover");
    load_files(data.files().filter(|_| event.type_() == "drop"))
}
