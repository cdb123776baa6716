//! Settings that come as markup. A bad one is reported and the others still apply.

use web_sys::{Element, UrlSearchParams};

use super::dom;
use super::figure::Figure;
use super::loading::{By, Origin, Request};
use crate::arrays;
use crate::cloud::read::read;
use crate::pace::{Pace, finish};
use crate::scene::Scene;
use crate::settings::{Change, Choice, SETTINGS, SceneName, Settings, change, find};
use crate::text::{Message, files};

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

/// Whether a change names a point or a head, and so must wait for a file that is on its way.
pub fn awaits_file((name, _): &Change) -> bool {
    ["query", "other", "layer", "head"].contains(&name.as_str())
}

fn is_ours(name: &str) -> bool {
    let plain = name.bytes().all(|b| b.is_ascii_alphanumeric());
    plain && !name.starts_with("on") && !GLOBAL.contains(&name)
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
    let marked = "[data-cloud], script[type$=json], script[type^='text/']:not([type$=script])";
    let text = match dom::find::<Element>(host, marked) {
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
            (is_rows && (arrays::recognises(text.as_bytes()) || is_cloud())).then_some(text)?
        }
    };
    Some(Origin::Bytes(Ok(text.trim().into()), files::inline()))
}

/// Applies as many of the changes as go together, and reports each of the others.
pub fn apply_what_fits(
    scene: &Scene,
    changes: &[Change],
    errors: &mut Vec<Message>,
) -> Option<Scene> {
    let mut changes = changes.to_vec();
    changes.retain(|(name, text)| {
        Settings::default().set(name, text.as_deref()).map_err(|error| errors.push(error)).is_ok()
    });
    if let Ok(scene) = scene.with(&changes) {
        return Some(scene);
    }
    let mut accepted = Vec::new();
    for setting in SETTINGS {
        for change in changes.iter().filter(|(name, _)| name == setting.name) {
            accepted.push(change.clone());
            if let Err(error) = scene.with(&accepted) {
                errors.push(error);
                accepted.pop();
            }
        }
    }
    scene.with(&accepted).ok()
}

/// The address to fetch, if `src` changes to one. An empty `src` goes back to the chair.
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
    /// On joining a page: the attributes, and any cloud inside the element.
    pub fn apply_markup(&mut self) {
        let inline = if self.has_read_inline { None } else { inline_cloud(&self.host) };
        self.has_read_inline |= inline.is_some();
        self.apply_attributes_with(inline);
    }

    /// Applies the attributes that differ from last time, so the reader's own changes stay.
    pub fn apply_attributes(&mut self) {
        self.apply_attributes_with(None);
    }

    fn apply_attributes_with(&mut self, inline: Option<Origin>) {
        let now = read_attributes(&self.host);
        let before = std::mem::replace(&mut self.attributes, now.clone());
        if now == before && inline.is_none() {
            return;
        }
        let is_gone =
            |name: &&String| now.iter().all(|(other, _)| other != *name) && find(name).is_ok();
        let mut changes: Vec<Change> = before
            .iter()
            .map(|it| &it.0)
            .filter(is_gone)
            .map(|name| (name.clone(), None))
            .collect();
        // A faulty attribute is tried again, so that its message stays for as long as it does.
        let is_faulty =
            |(name, text): &(String, String)| Settings::default().set(name, Some(text)).is_err();
        let fresh = now.iter().filter(|it| !before.contains(it) || is_faulty(it));
        changes.extend(fresh.map(|(name, text)| change(name, text)));

        let address = new_address(&mut changes, &self.scene.settings);
        if let Some(origin) = address.clone().map(Origin::Address).or(inline) {
            changes
                .retain(|it| it.0 != "src" && *it != change("scene", "file") && !awaits_file(it));
            let source = address.map(|address| change("src", address));
            self.load_unattended(Request {
                origin,
                changes: source.into_iter().collect(),
                by: By::Markup,
            });
            self.loading.from_markup =
                now.iter().map(|(name, text)| change(name, text)).filter(awaits_file).collect();
        } else {
            self.loading.overrule_with(&changes);
            if self.loading.is_active() {
                self.loading.from_markup.extend(changes.extract_if(.., |it| awaits_file(it)));
            }
        }
        self.errors.clear();
        if let Some(scene) = apply_what_fits(&self.scene, &changes, &mut self.errors) {
            self.show(scene);
        }
    }
}
