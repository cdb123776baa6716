//! What the surrounding page says about language, theme and colours. It is only ever read.

use web_sys::{Element, ShadowRoot};

use super::canvas::Sheet;
use super::dom;
use crate::plot::palette::{Colour, Palette};
use crate::settings::{Choice, Lang, Theme};
use crate::text::Language;

pub const DARK_SYSTEM: &str = "(prefers-color-scheme: dark)";
pub const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";

pub fn matches(query: &str) -> bool {
    dom::window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// How hosts announce a theme: an attribute, its dark values and its light ones.
const THEME_SWITCHES: [(&str, &[&str], &[&str]); 7] = [
    ("data-darkreader-scheme", &["dark"], &[]),
    ("theme", &["dark"], &["light"]),
    ("data-theme", &["dark"], &["light"]),
    ("data-md-color-scheme", &["slate"], &["default"]),
    ("data-jp-theme-light", &["false"], &["true"]),
    ("data-bs-theme", &["dark"], &["light"]),
    (
        "class",
        &[
            "quarto-dark",
            "coal",
            "navy",
            "ayu",
            "has-dark-background",
            "dark",
            "vscode-dark",
            "vscode-high-contrast",
        ],
        &[
            "quarto-light",
            "light",
            "rust",
            "has-light-background",
            "vscode-light",
            "vscode-high-contrast-light",
        ],
    ),
];

pub fn watched_attributes() -> impl Iterator<Item = &'static str> {
    THEME_SWITCHES.iter().map(|switch| switch.0).chain(["lang", "style"])
}

/// An element's ancestors, nearest first, out through shadow roots and same-origin frames.
pub fn ancestors(element: &Element) -> impl Iterator<Item = Element> {
    let parent = |element: &Element| {
        let shadow_host = || {
            dom::cast_if_has::<ShadowRoot>(&*element.parent_node()?, "host").map(ShadowRoot::host)
        };
        let frame = || {
            let window = element.owner_document()?.default_view()?;
            window.frame_element().ok()?.filter(|_| element.is_connected())
        };
        element.parent_element().or_else(shadow_host).or_else(frame)
    };
    std::iter::successors(parent(element), parent)
}

pub fn language(setting: Lang, host: &Element) -> Language {
    let of_page = || Language::from_tag(&ancestors(host).find_map(|it| it.get_attribute("lang"))?);
    let of_browser = || {
        let tags = dom::window().navigator().languages();
        tags.iter().find_map(|tag| Language::from_tag(&tag.as_string()?))
    };
    Language::from_tag(setting.as_str())
        .or_else(of_page)
        .or_else(of_browser)
        .unwrap_or(Language::English)
}

pub fn is_dark(setting: Theme, host: &Element) -> bool {
    let announced = |element: Element| {
        // Elsewhere, a class such as "light" or "rust" means something else.
        let is_page = matches!(element.local_name().as_str(), "html" | "body");
        THEME_SWITCHES.iter().find_map(|(name, dark, light)| {
            let value = element.get_attribute(name)?;
            let counts = |word: &&str| *name != "class" || is_page || word.starts_with("has-");
            let words = value.split_ascii_whitespace().filter(counts);
            // VS Code's light high-contrast theme has the dark one's class too.
            let says = |any: &[&str]| words.clone().any(|word| any.contains(&word));
            (says(dark) || says(light)).then(|| !says(light))
        })
    };

    match setting {
        _ if matches("(forced-colors: active)") => matches(DARK_SYSTEM),
        Theme::Auto => ancestors(host).find_map(announced).unwrap_or_else(|| matches(DARK_SYSTEM)),
        theme => theme == Theme::Dark,
    }
}

/// Reads the theme's colours. Custom properties resolve to colours only on an element, so the markup
/// has a swatch of each.
pub fn palette(root: &Element) -> Palette {
    let swatch = |name: &str| {
        // An extension that darkens pages lightens every `color`, and darkens every background.
        let property = if name == "background" { "background-color" } else { "color" };
        let css = dom::computed(&dom::find(root, &format!(".swatches .{name}"))?, property)?;
        parse_rgb(&css).or_else(|| paint_and_read(&css))
    };
    let [background, text, accent, key, value, weight, negative] =
        ["background", "text", "accent", "key", "value", "weight", "negative"]
            .map(|n| swatch(n).unwrap_or_default());
    let font = dom::computed(root, "font-family").unwrap_or_else(|| "sans-serif".into());
    Palette { background, text, accent, key, value, weight, negative, font, ..Palette::default() }
}

fn parse_rgb(css: &str) -> Option<Colour> {
    let mut channels = css.strip_prefix("rgb(")?.split([',', ')']).map(|it| it.trim().parse().ok());
    Some(Colour([channels.next()??, channels.next()??, channels.next()??]))
}

/// Resolves `oklch()`, `color-mix()` and the like by painting a pixel.
fn paint_and_read(css: &str) -> Option<Colour> {
    let context = Sheet::new()?.context;
    for colour in ["white", css] {
        context.set_fill_style_str(colour);
        context.fill_rect(0.0, 0.0, 1.0, 1.0);
    }
    let pixel = context.get_image_data(0.0, 0.0, 1.0, 1.0).ok()?.data();
    Some(Colour([pixel[0], pixel[1], pixel[2]]))
}
