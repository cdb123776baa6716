//! The controls that are rows of buttons, whose labels depend on the data.

use crate::cloud::{FEW, Part};
use crate::scene::{Scene, Sequence};
use crate::settings::{Choice, Control, Direction, Hide, Setting};
use crate::text::{Language, Message, escape, finding, panels};

/// A cloud with more parts than this gets buttons for the first ones, and a count of the rest.
const MAX_PARTS: usize = 20;

pub const CONTROLS: [Control; 5] =
    [Control::Query, Control::Other, Control::Head, Control::Direction, Control::Hide];

pub fn html(control: Control, scene: &Scene, language: Language) -> String {
    let settings = &scene.settings;
    let button = |setting, value: &str, is_on, name| button(setting, value, is_on, &name, language);
    match control {
        Control::Query => {
            points(&scene.queries, Setting::Query, scene.query.unedited_point(), language)
        }
        Control::Other => points(&scene.keys, Setting::Other, Some(scene.other), language),
        Control::Head if scene.dataset.grid()[1] > 1 => {
            let is_on = settings.head.is_none();
            button(Setting::Head, if is_on { "1" } else { "mean" }, is_on, finding::mean())
        }
        Control::Direction => {
            let is_own = settings.other.is_none() && scene.is_self_attention();
            let key = scene.keys.describe(if is_own { scene.query.index } else { scene.other });
            let names = [finding::row_of(&scene.query.describe()), finding::column_of(&key)];
            let one = |(way, name): (&Direction, _)| {
                button(Setting::Direction, way.as_str(), *way == settings.direction, name)
            };
            Direction::ALL.iter().zip(names).map(one).collect()
        }
        Control::Hide => {
            let is_on = settings.hide != Hide::None;
            let hidden =
                if is_on { settings.hide } else { scene.keys.hideable().unwrap_or(Hide::Special) };
            let name =
                if hidden == Hide::First { finding::hide_first() } else { finding::hide_special() };
            button(Setting::Hide, if is_on { Hide::None } else { hidden }.as_str(), is_on, name)
        }
        _ => String::new(),
    }
}

fn button(
    setting: Setting,
    value: &str,
    is_pressed: bool,
    name: &Message,
    language: Language,
) -> String {
    let (setting, name) = (setting.as_str(), escape(name.get(language)));
    format!(
        "<button type=button data-sets={setting} value={value} aria-pressed={is_pressed}>{name}</button>"
    )
}

/// One-click points: each name if there are few, and otherwise one for each part.
fn points(side: &Sequence, setting: Setting, current: Option<usize>, language: Language) -> String {
    let button = |point: usize, is_pressed: bool, name: &Message| {
        button(setting, &side.number(point).to_string(), is_pressed, name, language)
    };
    if side.is_named() && side.len() <= FEW {
        return (0..side.len()).map(|i| button(i, current == Some(i), &side.tag(i))).collect();
    }
    let of_part = |(index, part): (usize, &Part)| {
        button(part.example, current.is_some_and(|point| side.part_of[point] == index), &part.name)
    };
    let shown = if side.has_parts() { MAX_PARTS } else { 0 };
    let rest = (side.parts.len() > MAX_PARTS).then(|| {
        format!("<span>{}</span>", panels::others(side.parts.len() - MAX_PARTS).get(language))
    });
    side.parts.iter().enumerate().take(shown).map(of_part).chain(rest).collect()
}
