//! Native inputs. A control's `name` is the setting that it shows and changes.

use web_sys::{Element, HtmlInputElement};

use super::patch::PatchedElement;
use super::{dom, picks};
use crate::attention::Temperature;
use crate::cloud::{FEW, MAX_SHOWN};
use crate::model::Weighting;
use crate::model::learner::{MAX_STEPS, STEPS_PER_PRESS};
use crate::model::task::Class;
use crate::scene::{File, Scene};
use crate::settings::{Choice, Control, Need, SceneName, Setting};
use crate::text::{Language, escape, number, panels};

/// The temperature slider is logarithmic from 0.01 to 100, with one more step to 0 and to ∞.
const STEPS_PER_DECADE: f64 = 20.0;
const SLIDER_END: f64 = 2.0 * STEPS_PER_DECADE + 1.0;

/// The d_k slider is logarithmic, as its chart is.
pub const DK_STOPS: [u32; 18] =
    [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512];

fn slider_position(t: Temperature) -> f64 {
    let inside = t != Temperature::ZERO && t != Temperature::INFINITE;
    let end = SLIDER_END - f64::from(inside);
    (t.get().log10() * STEPS_PER_DECADE).round().clamp(-end, end)
}

/// The temperature at a slider position, to two significant digits.
pub fn slider_temperature(position: f64) -> Option<Temperature> {
    if position.abs() >= SLIDER_END {
        return Some(if position < 0.0 { Temperature::ZERO } else { Temperature::INFINITE });
    }
    let exact = 10f64.powf(position / STEPS_PER_DECADE);
    Temperature::new(format!("{exact:.1e}").parse().ok()?).ok()
}

/// Shows the `value` attribute again in fields that the reader has left.
pub fn restore_fields(within: &Element, typing: Option<&Element>) {
    for field in dom::find_all::<HtmlInputElement>(within, "input") {
        if typing != Some(&field) {
            field.set_value(&field.default_value());
        }
    }
}

pub fn setting_of(control: &Element) -> Option<Setting> {
    let name = control.get_attribute("name").or_else(|| control.get_attribute("data-sets"))?;
    Setting::named(&name).ok()
}

/// The controls of one build of the markup.
#[derive(Default)]
pub struct Controls {
    inputs: Vec<ControlInput>,
    /// The training control or progress bar, if the figure has one.
    training: Option<Element>,
    file_option: Option<Element>,
    fold: Option<Element>,
    /// The remark on what T does.
    definition: Option<Element>,
    /// The weighting that it was written for.
    defined_for: Option<Weighting>,
    query_menu: Option<PatchedElement>,
    picks: Vec<(Control, PatchedElement)>,
}

struct ControlInput {
    /// An `<input>`, or a `<select>` cast to one, since `value` is the same property.
    element: HtmlInputElement,
    setting: Setting,
    kind: String,
    /// A text field for a whole number. A number field would refuse full-width digits.
    is_counter: bool,
    /// How many digits a text field has room for.
    digits: usize,
    shown: Option<InputState>,
    /// A state that is shown when the panels' notes are next written.
    deferred: Option<InputState>,
}

/// What an input should show.
#[derive(Default, PartialEq)]
struct InputState {
    value: String,
    checked: bool,
    attributes: Vec<(&'static str, Option<String>)>,
}

impl Controls {
    pub fn new(root: &Element) -> Self {
        let input = |element: HtmlInputElement| {
            let setting = setting_of(&element)?;
            let is_counter = element.has_attribute("aria-valuemin");
            Some(ControlInput {
                is_counter,
                kind: element.type_(),
                element,
                setting,
                digits: 0,
                shown: None,
                deferred: None,
            })
        };
        let picks_of = |control: Control| {
            let selector = format!("[data-control={}] :is(.picks, .toggles)", control.as_str());
            Some((control, PatchedElement::find(root, &selector)?))
        };
        let inputs = dom::find_all(root, ".bar :is(input, select)");
        Self {
            inputs: inputs.into_iter().filter_map(input).collect(),
            training: dom::find(root, ".training"),
            file_option: dom::find(root, "option[value=file]"),
            fold: dom::find(root, ".fold"),
            definition: dom::find(root, "#definition"),
            defined_for: None,
            query_menu: PatchedElement::find(root, "[data-control=query] select"),
            picks: picks::CONTROLS.into_iter().filter_map(picks_of).collect(),
        }
    }

    pub fn has_deferred(&self) -> bool {
        self.inputs.iter().any(|input| input.deferred.is_some())
    }

    pub fn show_deferred(&mut self) {
        for input in &mut self.inputs {
            if let Some(state) = input.deferred.take() {
                input.show(state);
            }
        }
    }

    pub fn mark_edited(&mut self, edited: &Element) {
        for input in self.inputs.iter_mut().filter(|input| **input.element == *edited) {
            (input.shown, input.deferred, input.digits) = (None, None, 0);
            input.widen_for(&input.element.value());
        }
    }

    pub fn update(&mut self, scene: &Scene, language: Language, typing: Option<&Element>) {
        if let Some(option) = &self.file_option {
            let file = scene.file.as_deref();
            // A cloud may need its up axis set, so those controls come out.
            let is_new_cloud =
                option.has_attribute("hidden") && matches!(file, Some(File::Clouds(_)));
            if let Some(fold) = self.fold.as_ref().filter(|_| is_new_cloud) {
                dom::set_flag(fold, "open", true);
            }
            dom::set_flag(option, "hidden", file.is_none());
            dom::set_flag(option, "disabled", file.is_none());
            dom::set_text(option, file.map(File::title).unwrap_or_default().get(language));
        }
        let weighting = scene.settings.weighting;
        if let Some(remark) = &self.definition
            && self.defined_for.replace(weighting) != Some(weighting)
        {
            let text = match weighting {
                Weighting::Softmax => panels::t_in_softmax(),
                Weighting::Softplus => panels::t_in_softplus(),
                Weighting::Signed => panels::t_in_signed(),
            };
            dom::set_text(remark, text.get(language));
        }
        if let Some(training) = &self.training {
            show_training(training, scene);
        }
        if let Some(menu) = &mut self.query_menu {
            let option = |i: usize| {
                let name = escape(scene.queries.tag(i).get(language));
                format!("<option value={}>{name}</option>", i + 1)
            };
            menu.show((0..scene.queries.len()).map(option).collect());
        }
        for input in &mut self.inputs {
            let state = input.state(scene);
            input.deferred = None;
            if input.shown.as_ref() == Some(&state) || typing == Some(&input.element) {
                continue;
            }
            // Beside a moving slider, new text in every frame would lay the bar out each time.
            if input.shown.is_some()
                && input.kind == "text"
                && input.setting == Setting::Temperature
            {
                input.deferred = Some(state);
            } else {
                input.show(state);
            }
        }
        for (control, buttons) in &mut self.picks {
            buttons.show(picks::html(*control, scene, language));
        }
    }
}

impl ControlInput {
    fn state(&self, scene: &crate::scene::Scene) -> InputState {
        use Setting::*;
        let (settings, setting) = (&scene.settings, self.setting);
        let flag = |name, on: bool| (name, on.then(String::new));
        let mut state = InputState { value: settings.text(setting), ..InputState::default() };
        let attributes = &mut state.attributes;
        let mut maximum = scene.max_number(setting);
        match setting {
            Temperature if self.kind == "range" => {
                let t = settings.temperature;
                attributes.push(("aria-valuetext", Some(number::significant(t.get()))));
                state.value = number::exact(slider_position(t));
            }
            Temperature => {
                state.value = number::editable(settings.temperature.get()).replace("inf", "∞")
            }
            Dk if self.kind == "range" => {
                attributes.push(("aria-valuetext", Some(settings.dk.to_string())));
                state.value = DK_STOPS.partition_point(|&stop| stop < settings.dk).to_string();
            }
            Query | Other => {
                let (side, point) = match setting {
                    Query => (&scene.queries, scene.query.index),
                    _ => (&scene.keys, scene.other),
                };
                let has_buttons = side.lettered || (side.is_named() && side.len() <= FEW);
                attributes.push(flag("hidden", has_buttons));
                state.value = side.number(point).to_string();
            }
            Probe => state.checked = settings.probe.is_some(),
            Trained => {
                maximum = Some(MAX_STEPS as usize);
                state.value = scene.steps().to_string();
            }
            Seat if settings.seat.is_none() => state.value = number::exact(seat_percent(scene)),
            Heads | Rivals => {
                let ticked: Vec<&str> = state.value.split(',').collect();
                state.checked = ticked.contains(&self.element.value().as_str());
                let (fewest, most) = if setting == Heads { (2, 3) } else { (1, usize::MAX) };
                let limit = if state.checked { fewest } else { most };
                attributes.push(flag("disabled", ticked.len() == limit));
            }
            Points => {
                maximum = Some(MAX_SHOWN);
                let is_fixed =
                    scene.keys.lettered || scene.keys.is_named() || !scene.has(Need::Cloud);
                attributes.push(flag("disabled", is_fixed));
                state.value = scene.len().to_string();
            }
            Up => attributes.push(flag("disabled", settings.scene != SceneName::File)),
            Rule => attributes.push(flag("disabled", !scene.has(Need::Rules))),
            Forget if scene.has(Need::Sentence) => {}
            Score | Weighting | Extra | Forget => {
                let is_given = setting == Score && scene.attention.head.q_and_k().is_none();
                attributes.push(flag("disabled", is_given || scene.has(Need::Model)));
            }
            Layer | Head => attributes.push(flag("disabled", maximum == Some(1))),
            _ => {}
        }
        if let Some(maximum) = maximum {
            attributes.push(("aria-valuemax", Some(maximum.to_string())));
        }
        if self.is_counter {
            let is_number = state.value.starts_with(|c: char| c.is_ascii_digit());
            attributes.push(("aria-valuenow", is_number.then(|| state.value.clone())));
            attributes.push(flag("data-long", scene.len() > 999 || setting == Trained));
        }
        state
    }

    fn show(&mut self, state: InputState) {
        for (name, value) in &state.attributes {
            dom::set_attribute(&self.element, name, value.as_deref());
        }
        self.widen_for(&state.value);
        if self.kind == "checkbox" {
            self.element.set_checked(state.checked);
        } else if self.element.value() != state.value {
            self.element.set_value(&state.value);
            // The reader may be about to type, as in Steps during a race, and means to replace it.
            if self.kind == "text" && self.element.matches(":focus").unwrap_or(false) {
                self.element.select();
            }
        }
        self.shown = Some(state);
    }

    /// Widens a text field to fit `text`. Only typing narrows it again, since a change of width moves
    /// the slider beside it.
    fn widen_for(&mut self, text: &str) {
        let digits = text.chars().filter(|&c| c != '.').count();
        if self.kind == "text" && digits > self.digits {
            self.digits = digits;
            let _ = self.element.style().set_property("--digits", &digits.to_string());
        }
    }
}

fn show_training(element: &Element, scene: &Scene) {
    // Without the control, it is on show only while training runs.
    dom::set_flag(element, "data-running", scene.models.has_steps_left());
    let is_control = element.has_attribute("data-control");
    let goal = scene.settings.trained.max(1);
    let end = if is_control { goal.next_multiple_of(STEPS_PER_PRESS) } else { goal };
    if let Some(progress) = dom::find::<Element>(element, "progress") {
        dom::set_attribute(&progress, "max", Some(&end.to_string()));
        dom::set_attribute(&progress, "value", Some(&scene.steps().to_string()));
    }
    for button in dom::find_all::<Element>(element, "button") {
        dom::set_flag(&button, "disabled", scene.models.in_use().is_empty());
    }
}

/// Where the first chair's seat is, in percent of that chair's height.
fn seat_percent(scene: &Scene) -> f64 {
    let room = &scene.dataset.keys;
    let first = |class| room.classes.iter().position(|&it| it == class);
    let top = room.classes.windows(2).position(|it| it == [Class::Back, Class::Leg]);
    let heights =
        [first(Class::Leg), first(Class::Seat), top.or(room.classes.len().checked_sub(1))];
    match heights.map(|point| Some(room.points.get(point?)?[2])) {
        [Some(floor), Some(seat), Some(top)] if top > floor => {
            (100.0 * (seat - floor) / (top - floor)).round()
        }
        _ => 50.0,
    }
}
