//! Text fields, sliders, menus and checkboxes.

use web_sys::{Element, Event, HtmlInputElement, KeyboardEvent, PointerEvent};

use super::Intent;
use crate::scene::Scene;
use crate::settings::{Change, change, is_ambiguous, parse_entry, typed_number};
use crate::text::{Message, files, refusals};
use crate::web::controls::{setting_of, slider_temperature};
use crate::web::dom;
use crate::web::stage::Stage;

/// Half a number would start work that is not worth doing.
const NO_PREVIEW: [&str; 3] = ["points", "trained", "seed"];
/// In pixels: a finger that has gone this far sideways is not scrolling.
const SIDEWAYS: i32 = 6;

#[derive(Default)]
pub struct Fields {
    typing: Option<Element>,
    /// Where a finger came down on a slider, until it shows that it means to slide it.
    undecided: Option<[i32; 2]>,
}

impl Fields {
    pub fn typing(&self) -> Option<&Element> {
        self.typing.as_ref()
    }

    pub fn stop_typing(&mut self) {
        self.typing = None;
    }

    pub fn on_input(&mut self, event: &Event, stage: &mut Stage, scene: &Scene) -> Option<Intent> {
        let control: HtmlInputElement = dom::closest(event, "input:is([type=range], [type=text])")?;
        stage.note_edit(&control);
        if control.type_() == "range" {
            self.typing = None;
            return self.undecided.is_none().then(|| slid(&control));
        }
        self.typing = Some(control.clone().into());
        let mut changes = entered(&control, &stage.root, scene).unwrap_or_default();
        changes.retain(|(name, _)| !NO_PREVIEW.contains(&name.as_str()));
        Some(Intent::Preview(changes))
    }

    pub fn on_change(&mut self, event: &Event, stage: &mut Stage, scene: &Scene) -> Option<Intent> {
        let control: HtmlInputElement =
            dom::closest(event, "input:not([type=range], [type=file]), select")?;
        stage.note_edit(&control);
        self.typing = None;
        Some(Intent::Commit(entered(&control, &stage.root, scene)))
    }

    /// Text that ends as it began fires no `change`.
    pub fn on_leave(&mut self, event: &Event) -> Option<Intent> {
        let left = dom::closest::<Element>(event, "input");
        self.typing.take_if(|it| Some(&*it) == left.as_ref()).map(|_| Intent::Preview(Vec::new()))
    }

    /// Escape takes back what was typed, and the arrows step a whole number.
    pub fn on_key(&mut self, event: &Event, stage: &mut Stage, scene: &Scene) -> Option<Intent> {
        let (control, key) = (
            dom::closest::<HtmlInputElement>(event, "input")?,
            dom::having::<KeyboardEvent>(event, "key")?.key(),
        );
        self.undecided = None;
        if key == "Escape" {
            return self.typing.take().map(|_| Intent::Commit(Ok(Vec::new())));
        }
        let by = [("ArrowUp", 1.0), ("ArrowDown", -1.0)].into_iter().find(|it| it.0 == key)?.1;
        let limit = |name| control.get_attribute(name)?.parse::<f64>().ok();
        let (lowest, highest) =
            (limit("aria-valuemin")?, limit("aria-valuemax").unwrap_or(u32::MAX.into()));
        event.prevent_default();
        control.set_value(
            &(typed_number(&control.value())?.round() + by).min(highest).max(lowest).to_string(),
        );
        self.on_change(event, stage, scene)
    }

    /// A browser moves the thumb as soon as it is touched, even by a finger that goes on to scroll.
    pub fn on_slider_touch(&mut self, event: &Event, stage: &mut Stage) -> Option<Intent> {
        let control: HtmlInputElement = dom::closest(event, "[type=range]")?;
        let pointer = dom::having::<PointerEvent>(event, "pointerId")?;
        let [x, y] = [pointer.client_x(), pointer.client_y()];
        match (event.type_().as_str(), self.undecided) {
            ("pointerdown", _) => {
                self.undecided = (pointer.pointer_type() == "touch").then_some([x, y])
            }
            ("pointermove", Some([from_x, from_y]))
                if (x - from_x).abs() <= SIDEWAYS.max((y - from_y).abs()) => {}
            ("pointermove" | "pointerup", Some(_)) => {
                self.undecided = None;
                return Some(slid(&control));
            }
            ("pointercancel", Some(_)) => {
                self.undecided = None;
                stage.note_edit(&control);
                return Some(Intent::Preview(Vec::new()));
            }
            _ => {}
        }
        None
    }
}

fn slid(slider: &HtmlInputElement) -> Intent {
    let name = setting_of(slider).unwrap_or_default();
    // A thumb that is dragged near T = 1 comes to rest on it; the keys reach every step.
    let position = slider.value_as_number();
    let rests = position.abs() <= 1.0 && slider.matches(":active").unwrap_or(false);
    let text = if name == "temperature" {
        slider_temperature(if rests { 0.0 } else { position })
    } else {
        slider.value()
    };
    Intent::Change(vec![change(&name, text)])
}

fn entered(
    control: &HtmlInputElement,
    root: &Element,
    scene: &Scene,
) -> Result<Vec<Change>, Message> {
    let (name, text) = (setting_of(control).unwrap_or_default(), control.value());
    if let Some(index) = control.get_attribute("data-entry").and_then(|it| it.parse().ok()) {
        let refusal = if is_ambiguous(&text) { refusals::ambiguous } else { refusals::bad_entry };
        let number = parse_entry(&text).ok_or_else(|| refusal(files::excerpt(&text)))?;
        return Ok(scene
            .edited(&name, scene.place_of_entry(&name, index), &|_| number)
            .unwrap_or_default());
    }
    if control.type_() != "checkbox" {
        return Ok(vec![change(&name, text)]);
    }
    let ticked = dom::find_all::<HtmlInputElement>(root, &format!("[name={name}]:checked"));
    let list = ticked.iter().map(HtmlInputElement::value).collect::<Vec<_>>().join(",");
    Ok(vec![change(&name, if list.is_empty() { "none".into() } else { list })])
}
