//! Reads the settings and the data that an author wrote on the element and inside it.

use web_sys::{Element, UrlSearchParams};

use super::dom;
use crate::cloud::read::read;
use crate::pace::{Pace, finish};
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
pub fn read_attributes(host: &Element) -> Vec<(String, String)> {
    let names = host.get_attribute_names().into_iter().filter_map(|name| name.as_string());
    let with_value = |name: String| host.get_attribute(&name).map(|value| (name, value));
    let mut all: Vec<_> =
        names.filter(|name| is_ours(name) && name != "settings").filter_map(with_value).collect();
    if let Some(Ok(query)) =
        host.get_attribute("settings").map(|text| UrlSearchParams::new_with_str(&text))
    {
        for name in query.keys().into_iter().flatten().filter_map(|name| name.as_string()) {
            if all.iter().all(|(other, _)| *other != name) {
                all.extend(query.get(&name).map(|value| (name, value)));
            }
        }
    }
    all
}

/// Data written inside the element. Any other content is the author's fallback.
pub fn inline_data(host: &Element) -> Option<String> {
    let marked = "[data-cloud], script[type$=json], script[type^='text/']:not([type$=script])";
    let text = match dom::find::<Element>(host, marked).or_else(|| displaced_data_element(host)) {
        Some(holder) => holder.text_content()?,
        None => {
            // Bare rows count too, if they are plainly numbers and not prose.
            let text = host.text_content()?;
            let digits = text.bytes().filter(u8::is_ascii_digit).count();
            let is_rows = digits >= 3 && host.child_element_count() == 0;
            let is_cloud = || {
                finish(read(text.as_bytes(), &Pace::default()))
                    .is_ok_and(|it| it.points.len() > 1 || !text.contains(char::is_alphabetic))
            };
            let is_data = arrays::recognises(text.as_bytes()) || packed::is_base64(text.as_bytes());
            (is_rows && (is_data || is_cloud())).then_some(text)?
        }
    };
    Some(text.trim().into())
}

/// Markdown puts an element in a paragraph. A `<pre>` inside closes both, and lands after them.
fn displaced_data_element(host: &Element) -> Option<Element> {
    let paragraph = host
        .parent_element()
        .filter(|it| it.local_name() == "p" && host.next_sibling().is_none())?;
    paragraph.next_element_sibling().filter(|it| it.has_attribute("data-cloud"))
}
