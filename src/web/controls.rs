//! Native inputs. A control's `name` is the setting that it shows and changes.

use web_sys::{Element, HtmlInputElement};

use super::dom;
use super::patch::Patched;
use crate::attention::Temperature;
use crate::cloud::{FEW, MAX_SHOWN, Part};
use crate::model::learner::{MAX_STEPS, SESSION};
use crate::model::rooms::Piece;
use crate::scene::{File, Need, Scene, Side};
use crate::settings::{self, SceneName, Setting};
use crate::text::{Language, Message, escape, number, panels};

/// The temperature slider is logarithmic from 0.01 to 100, with one more step to 0 and to ∞.
const STEPS_PER_DECADE: f64 = 20.0;
const SLIDER_END: f64 = 2.0 * STEPS_PER_DECADE + 1.0;
/// A cloud with more parts than this gets buttons for the first ones, and a count of the rest.
const MAX_PICKS: usize = 20;

fn slider_position(t: Temperature) -> f64 {
    let inside = t != Temperature::ZERO && t != Temperature::INFINITE;
    let end = SLIDER_END - f64::from(inside);
    (t.get().log10() * STEPS_PER_DECADE).round().clamp(-end, end)
}

pub fn slider_temperature(position: f64) -> String {
    if position.abs() >= SLIDER_END {
        return if position < 0.0 { "0" } else { "inf" }.into();
    }
    format!("{:.1e}", (10f64.ln() * position / STEPS_PER_DECADE).exp())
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

/// The controls of one build of the markup.
#[derive(Default)]
pub struct Controls {
    inputs: Vec<Input>,
    /// What shows how training stands, if there is any.
    training: Option<Element>,
    file_option: Option<Element>,
    fold: Option<Element>,
    query_menu: Option<Patched>,
    query_picks: Option<Patched>,
    other_picks: Option<Patched>,
}

struct Input {
    /// Or a select, whose `value` is the same property.
    element: HtmlInputElement,
    setting: &'static Setting,
    kind: String,
    /// A text field for a whole number. A number field would refuse full-width digits.
    is_counter: bool,
    /// How many digits a text field has room for.
    room: usize,
    shown: Option<State>,
    /// To be shown with the next notes.
    due: Option<State>,
}

/// What an input should show.
#[derive(Default, PartialEq)]
struct State {
    value: String,
    checked: bool,
    attributes: Vec<(&'static str, Option<String>)>,
}

impl Controls {
    pub fn new(root: &Element) -> Self {
        let input = |element: HtmlInputElement| {
            let setting = settings::find(&setting_of(&element)?).ok()?;
            let is_counter = element.has_attribute("aria-valuemin");
            Some(Input {
                is_counter,
                kind: element.type_(),
                element,
                setting,
                room: 0,
                shown: None,
                due: None,
            })
        };
        let inputs = dom::find_all(root, ".bar :is(input, select)");
        Self {
            inputs: inputs.into_iter().filter_map(input).collect(),
            training: dom::find(root, ".training"),
            file_option: dom::find(root, "option[value=file]"),
            fold: dom::find(root, ".fold"),
            query_menu: Patched::find(root, "[data-control=query] select"),
            query_picks: Patched::find(root, "[data-control=query] .picks"),
            other_picks: Patched::find(root, "[data-control=other] .picks"),
        }
    }

    pub fn is_behind(&self) -> bool {
        self.inputs.iter().any(|it| it.due.is_some())
    }

    pub fn catch_up(&mut self) {
        for input in &mut self.inputs {
            if let Some(state) = input.due.take() {
                input.show(state);
            }
        }
    }

    pub fn note_edit(&mut self, edited: &Element) {
        for input in self.inputs.iter_mut().filter(|it| **it.element == *edited) {
            (input.shown, input.due, input.room) = (None, None, 0);
            input.make_room(&input.element.value());
        }
    }

    pub fn update(&mut self, scene: &Scene, language: Language, typing: Option<&Element>) {
        if let Some((option, source)) = self.file_option.as_ref().zip(scene.source.as_ref()) {
            // A cloud may need its up axis set, so those controls come out.
            let is_new_cloud =
                option.has_attribute("hidden") && matches!(**source, File::Clouds(_));
            self.fold
                .as_ref()
                .filter(|_| is_new_cloud)
                .inspect(|it| dom::set_flag(it, "open", true));
            dom::set_flag(option, "hidden", false);
            dom::set_flag(option, "disabled", false);
            dom::set_text(option, source.name().get(language));
        }
        self.training.as_ref().inspect(|it| show_training(it, scene));
        if let Some(menu) = &mut self.query_menu {
            let option = |i: usize| {
                format!(
                    "<option value={}>{}</option>",
                    i + 1,
                    escape(scene.queries.tag(i).get(language))
                )
            };
            menu.show((0..scene.queries.len()).map(option).collect());
        }
        for input in &mut self.inputs {
            let state = input.state(scene);
            input.due = None;
            if input.shown.as_ref() == Some(&state) || typing == Some(&input.element) {
                continue;
            }
            // Beside a moving slider, new text in every frame would lay the bar out each time.
            if input.shown.is_some() && input.kind == "text" && input.setting.name == "temperature"
            {
                input.due = Some(state);
            } else {
                input.show(state);
            }
        }
        for (picks, setting, side, current) in [
            (&mut self.query_picks, "query", &scene.queries, scene.plain_query()),
            (&mut self.other_picks, "other", &scene.keys, Some(scene.other)),
        ] {
            if let Some(picks) = picks {
                picks.show(picks_html(side, setting, current, language));
            }
        }
    }
}

impl Input {
    fn state(&self, scene: &Scene) -> State {
        let (settings, name) = (&scene.settings, self.setting.name);
        let flag = |name, on: bool| (name, on.then(String::new));
        let mut state = State { value: (self.setting.get)(settings), ..State::default() };
        let attributes = &mut state.attributes;
        match name {
            "temperature" if self.kind == "range" => {
                let t = settings.temperature;
                attributes.push(("aria-valuetext", Some(number::significant(t.get()))));
                state.value = number::exact(slider_position(t));
            }
            "temperature" => {
                state.value = number::editable(settings.temperature.get()).replace("inf", "∞")
            }
            "query" | "other" => {
                let side = if name == "query" { &scene.queries } else { &scene.keys };
                attributes.push(("aria-valuemax", Some(side.len().to_string())));
                attributes
                    .push(flag("hidden", side.lettered || (side.is_named() && side.len() <= FEW)));
                let point = if name == "query" { scene.query } else { scene.other };
                state.value = (point + 1).to_string();
            }
            "probe" => state.checked = settings.probe.0.is_some(),
            "trained" => {
                attributes.push(("aria-valuemax", Some(MAX_STEPS.to_string())));
                state.value = scene.steps().to_string();
            }
            "seat" if settings.seat.is_none() => state.value = number::exact(seat_percent(scene)),
            "heads" | "rivals" => {
                let ticked: Vec<&str> = state.value.split(',').collect();
                state.checked = ticked.contains(&self.element.value().as_str());
                let (fewest, most) = if name == "heads" { (2, 3) } else { (1, usize::MAX) };
                attributes.push(flag(
                    "disabled",
                    ticked.len() == if state.checked { fewest } else { most },
                ));
            }
            "points" => {
                attributes.push(("aria-valuemax", Some(MAX_SHOWN.to_string())));
                attributes.push(flag(
                    "disabled",
                    scene.keys.lettered || scene.subject.arrays().is_some(),
                ));
                state.value = scene.len().to_string();
            }
            "up" => attributes.push(flag("disabled", settings.scene != SceneName::File)),
            "rule" => attributes.push(flag("disabled", !scene.has(Need::PlacesAsValues))),
            "score" | "weighting" | "extra" | "forget" => {
                let is_given = name == "score" && scene.head.q_and_k().is_none();
                attributes.push(flag("disabled", is_given || scene.has(Need::Model)));
            }
            "item" => {
                attributes.push(("aria-valuemax", Some(scene.batch().len().max(1).to_string())))
            }
            "layer" | "head" => {
                let count = scene.subject.grid()[usize::from(name == "head")];
                attributes.extend([
                    ("aria-valuemax", Some(count.to_string())),
                    flag("disabled", count == 1),
                ]);
            }
            _ => {}
        }
        if self.is_counter {
            attributes.push(("aria-valuenow", Some(state.value.clone())));
            attributes.push(flag("data-long", scene.len() > 999 || name == "trained"));
        }
        state
    }

    fn show(&mut self, state: State) {
        for (name, value) in &state.attributes {
            dom::set_attribute(&self.element, name, value.as_deref());
        }
        self.make_room(&state.value);
        if self.kind == "checkbox" {
            self.element.set_checked(state.checked);
        } else if self.element.value() != state.value {
            self.element.set_value(&state.value);
        }
        self.shown = Some(state);
    }

    /// Only typing narrows a field again, or a slider beside it would move under the finger.
    fn make_room(&mut self, text: &str) {
        let digits = text.chars().filter(|&it| it != '.').count();
        if self.kind == "text" && digits > self.room {
            self.room = digits;
            let _ = self.element.style().set_property("--digits", &digits.to_string());
        }
    }
}

fn show_training(element: &Element, scene: &Scene) {
    // Without the control, it is on show only while training runs.
    let (is_control, is_running) = (element.has_attribute("data-control"), scene.is_advancing());
    if !is_control && !is_running && dom::find::<Element>(element, ":focus").is_some() {
        element.parent_element().inspect(dom::catch_focus);
    }
    dom::set_flag(element, "data-running", is_running);
    let goal = scene.settings.trained.0.max(1);
    let end = if is_control { goal.next_multiple_of(SESSION) } else { goal };
    if let Some(progress) = dom::find::<Element>(element, "progress") {
        dom::set_attribute(&progress, "max", Some(&end.to_string()));
        dom::set_attribute(&progress, "value", Some(&scene.steps().to_string()));
    }
    for button in dom::find_all::<Element>(element, "button") {
        dom::set_flag(&button, "disabled", scene.learning.in_use().is_empty());
    }
}

/// Where the first chair's seat is, in percent of that chair's height.
fn seat_percent(scene: &Scene) -> f64 {
    let room = &scene.subject.keys;
    let first = |piece| room.pieces.iter().position(|&it| it == piece);
    let top = room.pieces.windows(2).position(|it| it == [Piece::Back, Piece::Leg]);
    let heights = [first(Piece::Leg), first(Piece::Seat), top.or(room.pieces.len().checked_sub(1))];
    match heights.map(|point| Some(room.points[point?][2])) {
        [Some(floor), Some(seat), Some(top)] if top > floor => {
            (100.0 * (seat - floor) / (top - floor)).round()
        }
        _ => 50.0,
    }
}

/// One-click points: each name if there are few, and otherwise one for each part.
fn picks_html(side: &Side, setting: &str, current: Option<usize>, language: Language) -> String {
    let button = |point: usize, is_pressed: bool, name: &Message| {
        let (value, name) = (point + 1, escape(name.get(language)));
        format!(
            "<button type=button data-sets={setting} value={value} aria-pressed={is_pressed}>{name}</button>"
        )
    };
    if side.is_named() && side.len() <= FEW {
        return (0..side.len()).map(|it| button(it, current == Some(it), &side.tag(it))).collect();
    }
    let of_part = |(index, part): (usize, &Part)| {
        button(part.example, current.is_some_and(|point| side.part_of[point] == index), &part.name)
    };
    let shown = if side.has_parts() { MAX_PICKS } else { 0 };
    let rest = (side.parts.len() > MAX_PICKS).then(|| {
        format!("<span>{}</span>", panels::others(side.parts.len() - MAX_PICKS).get(language))
    });
    side.parts.iter().enumerate().take(shown).map(of_part).chain(rest).collect()
}
