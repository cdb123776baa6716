//! Native inputs. A control's `name` is the setting that it shows and changes.

use web_sys::{Element, HtmlInputElement};

use super::dom;
use super::figure::Figure;
use crate::attention::Temperature;
use crate::cloud::MAX_SHOWN;
use crate::settings::{self, Control, SceneName, Value};
use crate::text::{Message, escape, number};

/// The temperature slider is logarithmic from 0.01 to 100, with one more step to 0 and to ∞.
const STEPS_PER_DECADE: f64 = 20.0;
const SLIDER_END: f64 = 2.0 * STEPS_PER_DECADE + 1.0;
/// A cloud with more parts than this gets buttons for the first ones only.
const MAX_PICKS: usize = 6;

fn slider_position(t: Temperature) -> f64 {
    let inside = t != Temperature::ZERO && t != Temperature::INFINITE;
    let end = SLIDER_END - f64::from(inside);
    (t.get().log10() * STEPS_PER_DECADE).round().clamp(-end, end)
}

pub fn slider_temperature(position: f64) -> String {
    if position.abs() >= SLIDER_END {
        return if position < 0.0 { "0" } else { "inf" }.into();
    }
    format!("{:.1e}", 10f64.powf(position / STEPS_PER_DECADE))
}

pub fn remove_unwanted(root: &Element, wanted: &[Control]) {
    for control in dom::find_all::<Element>(root, "[data-control]") {
        let name = control.get_attribute("data-control").unwrap_or_default();
        if !wanted.iter().any(|it| it.word() == name) {
            control.remove();
        }
    }
}

/// Shows the `value` attribute again in fields that the reader has left.
pub fn restore_fields(within: &Element, typing: Option<&Element>) {
    for field in dom::find_all::<HtmlInputElement>(within, "input") {
        if typing != Some(&field) {
            field.set_value(&field.default_value());
        }
    }
}

pub fn setting_of(control: &Element) -> Option<String> {
    control.get_attribute("name").or_else(|| control.get_attribute("data-sets"))
}

impl Figure {
    pub fn update_controls(&self) {
        let (scene, root) = (&self.scene, &self.root);
        let is_file = scene.settings.scene == SceneName::File;
        if let Some(option) = dom::find::<Element>(root, "option[value=file]") {
            dom::set_flag(&option, "hidden", scene.source.is_none());
            dom::set_flag(&option, "disabled", scene.source.is_none());
            dom::set_text(
                &option,
                scene.source.as_ref().map_or("", |it| it.name.get(self.language)),
            );
        }
        // `value` is the same property on a select.
        for control in dom::find_all::<HtmlInputElement>(root, ".bar :is(input, select)") {
            let Some(setting) = setting_of(&control).and_then(|name| settings::find(&name).ok())
            else {
                continue;
            };
            let t = scene.settings.temperature;
            let mut idle = false;
            let value = match setting.name {
                "temperature" if control.type_() == "range" => {
                    dom::set_attribute(
                        &control,
                        "aria-valuetext",
                        Some(&number::significant(t.get())),
                    );
                    number::exact(slider_position(t))
                }
                "temperature" => t.text().replace("inf", "∞"),
                name @ ("query" | "other") => {
                    control.set_max(&scene.len().to_string());
                    control.set_hidden(name == "other" && scene.cloud.lettered);
                    (if name == "query" { scene.query } else { scene.other } + 1).to_string()
                }
                name if control.type_() == "checkbox" => {
                    let list = (setting.get)(&scene.settings);
                    let listed = list.split(',').any(|word| word == control.value());
                    control.set_checked(if name == "probe" { list != "none" } else { listed });
                    continue;
                }
                "points" => {
                    control.set_max(&MAX_SHOWN.to_string());
                    idle = scene.cloud.lettered;
                    scene.len().to_string()
                }
                name => {
                    idle = (name == "up" && !is_file)
                        || (name == "rule" && scene.settings.scene == SceneName::Three);
                    (setting.get)(&scene.settings)
                }
            };
            dom::set_flag(&control, "disabled", idle);
            dom::set_flag(&control, "data-long", control.type_() == "number" && scene.len() > 999);
            if self.typing.as_ref() != Some(&control) && control.value() != value {
                control.set_value(&value);
            }
        }
        self.update_picks("query", scene.querying_point());
        self.update_picks("other", Some(scene.other));
        self.update_messages();
    }

    /// One-click points, one for each part.
    fn update_picks(&self, setting: &str, current: Option<usize>) {
        let Some(picks) =
            dom::find::<Element>(&self.root, &format!("[data-control={setting}] .picks"))
        else {
            return;
        };
        let cloud = &self.scene.cloud;
        let button = |(index, part): (usize, &crate::cloud::Part)| {
            format!(
                "<button type=button data-sets={setting} value={} aria-pressed={}>{}</button>",
                part.example + 1,
                current.is_some_and(|point| cloud.part_of[point] == index),
                escape(part.name.get(self.language)),
            )
        };
        dom::patch(
            &picks,
            &cloud.parts.iter().enumerate().take(MAX_PICKS).map(button).collect::<String>(),
        );
    }

    pub fn update_messages(&self) {
        let show = |selector: &str, messages: &[Message]| {
            let paragraph = |it: &Message| format!("<p>{}</p>", escape(it.get(self.language)));
            if let Some(element) = dom::find::<Element>(&self.root, selector) {
                dom::patch(&element, &messages.iter().map(paragraph).collect::<String>());
            }
        };
        show("[role=alert]", &self.errors);
        show(".notices", &self.scene.cloud.notices);
        self.show_progress();
    }
}
