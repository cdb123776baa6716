//! Settings that come as markup. A bad one is reported and the others still apply.

use web_sys::{Element, UrlSearchParams};

use super::dom;
use super::figure::Figure;
use super::loading::{By, Origin, Request};
use crate::cloud::pace::{Pace, finish};
use crate::cloud::read::read;
use crate::scene::Scene;
use crate::settings::{Change, SETTINGS, SceneName, Settings, change};
use crate::text::{Message, files};

/// Attributes that any element may have, and that are therefore no misspelt settings.
const GLOBAL: [&str; 22] = [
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
];
/// Settings that mean something only for the cloud that is on its way.
const AWAIT_FILE: [&str; 3] = ["src", "query", "other"];

fn is_ours(name: &str) -> bool {
    let plain = name.bytes().all(|b| b.is_ascii_alphanumeric());
    plain && !name.starts_with("on") && !GLOBAL.contains(&name) && name != "translate"
}

/// The attribute `settings` holds a link's query string. Attributes of their own overrule it.
fn read_attributes(host: &Element) -> Vec<(String, String)> {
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

/// A cloud written inside the element. Any other content is the author's fallback.
fn inline_cloud(host: &Element) -> Option<Origin> {
    let marked = "[data-cloud], script[type^='text/']:not([type$=script])";
    let text = match dom::find::<Element>(host, marked) {
        Some(holder) => holder.text_content()?,
        None => {
            // Bare rows count too, if they are plainly numbers and not prose.
            let text = host.text_content()?;
            let digits = text.bytes().filter(u8::is_ascii_digit).count();
            let is_rows = digits >= 3 && host.child_element_count() == 0;
            (is_rows
                && finish(read(text.as_bytes(), &Pace::default()))
                    .is_ok_and(|it| it.points.len() > 1 || !text.contains(char::is_alphabetic)))
            .then_some(text)?
        }
    };
    Some(Origin::Bytes(Ok(text.trim().into()), files::inline()))
}

/// Applies as many of the changes as go together, and reports each of the others.
pub fn leniently(
    changes: &[Change],
    derive: &dyn Fn(&[Change]) -> Result<Scene, Message>,
    errors: &mut Vec<Message>,
) -> Option<Scene> {
    let mut changes = changes.to_vec();
    changes.retain(|(name, text)| {
        Settings::default().set(name, text.as_deref()).map_err(|error| errors.push(error)).is_ok()
    });
    if let Ok(scene) = derive(&changes) {
        return Some(scene);
    }
    let mut accepted = Vec::new();
    for setting in SETTINGS {
        for change in changes.iter().filter(|(name, _)| name == setting.name) {
            accepted.push(change.clone());
            if let Err(error) = derive(&accepted) {
                errors.push(error);
                accepted.pop();
            }
        }
    }
    derive(&accepted).ok()
}

/// Takes `src` out of the way: a new address is returned, and none leaves the file's scene.
pub fn new_address(changes: &mut Vec<Change>, current: &Settings) -> Option<String> {
    let (_, text) = changes.iter().rfind(|(name, _)| name == "src")?;
    let address = text.as_deref().unwrap_or_default().trim().to_string();
    let names_scene = changes.iter().any(|(name, _)| name == "scene");
    if address.is_empty() && !current.src.is_empty() && !names_scene {
        changes.push(change("scene", SceneName::Chair.word()));
    }
    (!address.is_empty() && address != current.src).then_some(address)
}

impl Figure {
    /// On the first mount: the attributes and any cloud inside the element.
    pub fn apply_markup(&mut self) {
        self.apply_attributes_with(inline_cloud(&self.host));
    }

    /// Applies the attributes that differ from last time, so the reader's own changes stay.
    pub fn apply_attributes(&mut self) {
        self.apply_attributes_with(None);
    }

    fn apply_attributes_with(&mut self, inline: Option<Origin>) {
        let now = read_attributes(&self.host);
        let before = std::mem::replace(&mut self.attributes, now.clone());
        let removed = before.iter().filter(|(name, _)| now.iter().all(|(other, _)| other != name));
        let removed = removed.filter(|(name, _)| crate::settings::find(name).is_ok());
        let mut changes: Vec<Change> = removed.map(|(name, _)| (name.clone(), None)).collect();
        changes.extend(
            now.iter().filter(|it| !before.contains(it)).map(|(name, text)| change(name, text)),
        );
        if now == before && inline.is_none() {
            return;
        }
        let origin =
            new_address(&mut changes, &self.scene.settings).map(Origin::Address).or(inline);
        let mut later = Vec::new();
        if origin.is_some() {
            later =
                changes.extract_if(.., |(name, _)| AWAIT_FILE.contains(&name.as_str())).collect();
            changes.retain(|it| *it != change("scene", "file"));
        } else if changes.iter().any(|(name, _)| name == "scene" || name == "src") {
            self.loading.cancel();
        }
        self.errors.clear();
        let scene = self.scene.clone();
        if let Some(scene) = leniently(&changes, &|changes| scene.with(changes), &mut self.errors) {
            self.show(scene);
        }
        if let Some(origin) = origin {
            self.load_unattended(Request { origin, changes: later, by: By::Markup });
        }
    }
}
