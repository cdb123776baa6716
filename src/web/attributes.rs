//! Reads the settings and the data that an author wrote on the element and inside it.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::{Element, UrlSearchParams};

use super::dom;
use crate::cloud::read::read;
use crate::pace::{Pace, finish};
use crate::session::Attributes;
use crate::{arrays, packed};

/// Attributes that any element may have, and that are therefore no misspelt settings.
const GLOBAL: [&str; 23] = [
    "accesskey",
    "autofocus",
    "class",
    "contenteditable",
    "dir",
    "draggable",
    "exportparts",
    "hidden",
    "id",
    "inert",
    "itemprop",
    "markdown",
    "name",
    "nonce",
    "part",
    "popover",
    "role",
    "slot",
    "spellcheck",
    "style",
    "tabindex",
    "title",
    "translate",
];

fn is_ours(name: &str) -> bool {
    let plain = name.bytes().all(|b| b.is_ascii_alphanumeric());
    plain && !name.starts_with("on") && !GLOBAL.contains(&name)
}

/// The attribute `settings` holds a link's query string. Attributes of their own overrule it.
pub fn read_attributes(host: &Element) -> Attributes {
    let names = host.get_attribute_names().into_iter().filter_map(|name| name.as_string());
    let with_value = |name: String| host.get_attribute(&name).map(|value| (name, value));
    let mut written: Vec<_> =
        names.filter(|name| is_ours(name) && name != "settings").filter_map(with_value).collect();
    for (name, value) in query_in(host, "settings") {
        if written.iter().all(|(other, _)| *other != name) {
            written.push((name, value));
        }
    }
    Attributes { written, resumed: query_in(host, "data-resumed") }
}

fn query_in(host: &Element, attribute: &str) -> Vec<(String, String)> {
    let text = host.get_attribute(attribute);
    let Some(Ok(query)) = text.map(|it| UrlSearchParams::new_with_str(&it)) else {
        return Vec::new();
    };
    let names = query.keys().into_iter().flatten().filter_map(|name| name.as_string());
    names.filter_map(|name| query.get(&name).map(|value| (name, value))).collect()
}

#[wasm_bindgen]
extern "C" {
    /// web-sys takes only a Rust string, and making one copies a character at a time.
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsString) -> JsValue;
}

/// Data written inside the element, as bytes. Any other content is the author's fallback.
pub fn inline_data(host: &Element) -> Option<JsValue> {
    let marked = "[data-cloud], script[type$=json], script[type^='text/']:not([type$=script])";
    let holder = dom::find::<Element>(host, marked).or_else(|| displaced_data_element(host));
    // MkDocs Material's instant navigation strips the `type` of a script.
    let mut unmarked =
        dom::find(host, "script:not([type], [src])").into_iter().chain([host.clone()]);
    let holder = holder.or_else(|| unmarked.find(has_bare_data))?;
    let text: JsString = dom::property(&holder, "textContent").unchecked_into();
    Some(TextEncoder::new().encode(&text.trim()))
}

/// Whether an element's own text is data, and not fallback prose.
fn has_bare_data(element: &Element) -> bool {
    let text = element.text_content().unwrap_or_default();
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let is_rows = digits >= 3 && element.child_element_count() == 0;
    let is_cloud = || {
        finish(read(text.as_bytes(), &Pace::default()))
            .is_ok_and(|it| it.points.len() > 1 || !text.contains(char::is_alphabetic))
    };
    let is_data = arrays::recognises(text.as_bytes()) || packed::is_base64(text.as_bytes());
    is_rows && (is_data || is_cloud())
}

/// Finds a `<pre data-cloud>` that the HTML parser moved out of the element. Markdown puts the
/// element in a paragraph, and a `<pre>` inside closes both and lands after them.
fn displaced_data_element(host: &Element) -> Option<Element> {
    let paragraph = host
        .parent_element()
        .filter(|it| it.local_name() == "p" && host.next_sibling().is_none())?;
    paragraph.next_element_sibling().filter(|it| it.has_attribute("data-cloud"))
}
