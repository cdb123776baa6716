//! Text fields, sliders, menus and checkboxes.

use web_sys::{Element, Event, HtmlInputElement, KeyboardEvent, PointerEvent};

use super::{Intent, is_composing};
use crate::model::grammar::{text_of, words_of};
use crate::scene::{EditableMatrix, Scene};
use crate::session::Session;
use crate::settings::{Change, Choice, Refusal, Setting, parse_entry, parse_number, parse_whole};
use crate::web::controls::{DK_STOPS, setting_of, slider_temperature};
use crate::web::dom;
use crate::web::renderer::Renderer;

/// In pixels: a finger that has gone this far sideways is not scrolling.
const SIDEWAYS: i32 = 6;

#[derive(Default)]
pub struct Fields {
    typing: Option<Element>,
    /// A text field that was pressed while it did not have the focus.
    entering: Option<HtmlInputElement>,
    /// Where a finger came down on a slider, until it shows that it means to slide it.
    touch_start: Option<[i32; 2]>,
}

impl Fields {
    pub fn typing(&self) -> Option<&Element> {
        self.typing.as_ref()
    }

    pub fn stop_typing(&mut self) {
        self.typing = None;
    }

    /// Drops what was typed and not yet entered, if there is any.
    pub fn cancel_typing(&mut self) -> Option<Intent> {
        self.typing.take().map(|_| Intent::Commit(Ok(Vec::new())))
    }

    pub fn on_press(&mut self, event: &Event) {
        self.entering = dom::closest(event, "input[type=text]:not(:focus)");
    }

    /// The first tap selects a field's number, so that typing replaces it. A second places the
    /// caret. Browsers place theirs after `focus`, so this waits for the click.
    pub fn on_click(&mut self) {
        let has_caret = |field: &HtmlInputElement| field.selection_start() == field.selection_end();
        if let Some(field) = self.entering.take().filter(has_caret) {
            field.select();
        }
    }

    pub fn on_input(
        &mut self,
        event: &Event,
        renderer: &mut Renderer,
        scene: &Scene,
    ) -> Option<Intent> {
        let control: HtmlInputElement = dom::closest(event, "input:is([type=range], [type=text])")?;
        renderer.mark_edited(&control);
        if control.type_() == "range" {
            self.typing = None;
            return if self.touch_start.is_none() { slider_intent(&control) } else { None };
        }
        self.typing = Some(control.clone().into());
        let mut changes = parse_control(&control, &renderer.root, scene).unwrap_or_default();
        if changes.iter().any(|change| change.setting().properties().is_costly) {
            changes.clear();
        }
        // Half a character is no word, and should not take the last preview away.
        let is_unfinished = is_composing(event) && scene.with(&changes).is_err();
        (!is_unfinished).then_some(Intent::Preview(changes))
    }

    pub fn on_change(
        &mut self,
        event: &Event,
        renderer: &mut Renderer,
        scene: &Scene,
    ) -> Option<Intent> {
        let control: HtmlInputElement =
            dom::closest(event, "input:not([type=range], [type=file]), select")?;
        renderer.mark_edited(&control);
        let entered = parse_control(&control, &renderer.root, scene);
        // A sentence that is refused stays in its field, to be mended.
        let is_refused = || entered.as_ref().is_ok_and(|changes| scene.with(changes).is_err());
        self.typing = (setting_of(&control) == Some(Setting::Sentence) && is_refused())
            .then(|| control.into());
        Some(Intent::Commit(entered))
    }

    /// Ends the preview when a field loses the focus, since text that ends as it began fires no
    /// `change`.
    pub fn on_leave(&mut self, event: &Event) -> Option<Intent> {
        let left = dom::closest::<Element>(event, "input");
        self.typing
            .take_if(|field| Some(&*field) == left.as_ref())
            .map(|_| Intent::Preview(Vec::new()))
    }

    /// Escape takes back what was typed, and the arrows step a whole number.
    pub fn on_key(
        &mut self,
        event: &Event,
        renderer: &mut Renderer,
        scene: &Scene,
    ) -> Option<Intent> {
        let control: HtmlInputElement = dom::closest(event, "input")?;
        let key = dom::cast_if_has::<KeyboardEvent>(event, "key")?.key();
        self.touch_start = None;
        if key == "Escape" {
            return self.cancel_typing();
        }
        let by = match key.as_str() {
            "ArrowUp" => 1.0,
            "ArrowDown" => -1.0,
            _ => return None,
        };
        let limit = |name| control.get_attribute(name)?.parse::<f64>().ok();
        let lowest = limit("aria-valuemin")?;
        let highest = limit("aria-valuemax").unwrap_or(u32::MAX.into());
        event.prevent_default();
        let (setting, from) = (setting_of(&control)?, number_in(&control.value())?);
        let mut number = (from + by).min(highest).max(lowest);
        // Gaps in the numbering are passed over. It may begin with one, and never ends in one.
        for by in [by, 1.0] {
            while scene.is_gap(setting, number as u32)
                && (lowest..=highest).contains(&(number + by))
            {
                number += by;
            }
        }
        control.set_value(&number.to_string());
        let was_typing = self.typing.is_some();
        Some(match self.on_change(event, renderer, scene)? {
            // A commit would end the gesture, and a held key is one step to undo.
            Intent::Commit(Ok(changes)) if !was_typing => Intent::Change(changes),
            intent => intent,
        })
    }

    /// Holds a slider's change back until the finger moves sideways or lifts. A browser moves the
    /// thumb as soon as it is touched, even by a finger that goes on to scroll.
    pub fn on_slider_touch(&mut self, event: &Event, renderer: &mut Renderer) -> Option<Intent> {
        let control: HtmlInputElement = dom::closest(event, "[type=range]")?;
        let pointer = dom::cast_if_has::<PointerEvent>(event, "pointerId")?;
        let [x, y] = [pointer.client_x(), pointer.client_y()];
        match (event.type_().as_str(), self.touch_start) {
            ("pointerdown", _) => {
                self.touch_start = (pointer.pointer_type() == "touch").then_some([x, y])
            }
            ("pointermove", Some([from_x, from_y]))
                if (x - from_x).abs() <= SIDEWAYS.max((y - from_y).abs()) => {}
            ("pointermove" | "pointerup", Some(_)) => {
                self.touch_start = None;
                return slider_intent(&control);
            }
            ("pointercancel", Some(_)) => {
                self.touch_start = None;
                renderer.mark_edited(&control);
                return Some(Intent::Preview(Vec::new()));
            }
            _ => {}
        }
        None
    }
}

/// A word's button adds it to the sentence in the field. One with no word empties the field.
pub fn on_word(event: &Event, renderer: &mut Renderer) -> Option<Intent> {
    let word = dom::closest::<Element>(event, "[data-word]")?.get_attribute("data-word")?;
    let field: HtmlInputElement = dom::find(&renderer.root, "[name=sentence]")?;
    if word.is_empty() {
        field.set_value("");
        return None;
    }
    renderer.mark_edited(&field);
    let text = format!("{} {word}", field.value());
    Some(Change::Sentence(words_of(&text).map_or(text, |words| text_of(&words))).into())
}

/// As the menu of shapes is about to open, takes out those that the figure would refuse.
pub fn hide_refused_scenes(event: &Event, session: &Session) {
    let Some(menu) = dom::closest::<Element>(event, "select[name=scene]") else { return };
    for option in dom::find_all::<Element>(&menu, "option:not([value=file])") {
        let shape = Setting::Scene.parse(&option.get_attribute("value").unwrap_or_default());
        let is_refused = !shape.is_ok_and(|change| session.allows(change));
        // Safari shows a hidden option.
        dom::set_flag(&option, "hidden", is_refused);
        dom::set_flag(&option, "disabled", is_refused);
    }
}

fn number_in(text: &str) -> Option<f64> {
    parse_whole(text).or_else(|| parse_number(text).map(f64::round))
}

fn slider_intent(slider: &HtmlInputElement) -> Option<Intent> {
    let setting = setting_of(slider)?;
    if setting == Setting::Dk {
        return Some(Change::Dk(*DK_STOPS.get(slider.value_as_number() as usize)?).into());
    }
    if setting != Setting::Temperature {
        return Some(setting.parse(&slider.value()).into());
    }
    // A thumb that is dragged near T = 1 snaps to it; the keys reach every step.
    let position = slider.value_as_number();
    let snaps = position.abs() <= 1.0 && slider.matches(":active").unwrap_or(false);
    Some(Change::Temperature(slider_temperature(if snaps { 0.0 } else { position })?).into())
}

/// The changes that a field's, a menu's or a checkbox's content stands for.
fn parse_control(
    control: &HtmlInputElement,
    root: &Element,
    scene: &Scene,
) -> Result<Vec<Change>, Refusal> {
    let Some(setting) = setting_of(control) else { return Ok(Vec::new()) };
    let mut text = control.value();
    if let Some(index) = control.get_attribute("data-entry").and_then(|index| index.parse().ok()) {
        let number = parse_entry(&text).ok_or(Refusal::BadEntry(text))?;
        let Some(matrix) = EditableMatrix::of(scene, setting) else { return Ok(Vec::new()) };
        let at = matrix.position_of(index);
        return matrix.edit(Some(at), |_| number);
    }
    if control.type_() == "checkbox" {
        let ticked = dom::find_all(root, &format!("[name={}]:checked", setting.as_str()));
        let values: Vec<String> = ticked.iter().map(HtmlInputElement::value).collect();
        text = if values.is_empty() { "none".into() } else { values.join(",") };
    }
    Ok(match setting.parse(&text)? {
        // Raising the number on show must not set back the models that are ahead.
        Change::Trained(goal) if goal >= scene.steps() => scene.train_to(goal).into(),
        change => vec![change],
    })
}
