//! From what the reader did to a control, to changes of settings.

use web_sys::{Element, Event, HtmlElement, HtmlInputElement};

use super::controls::{restore_fields, setting_of, slider_temperature};
use super::dom;
use super::figure::Figure;
use crate::attention::Matrix;
use crate::model::Derivation;
use crate::settings::{Change, Value, change, parse_entry};
use crate::text::{Message, files, refusals};

impl Figure {
    fn changes_from(&self, control: &HtmlInputElement) -> Result<Vec<Change>, Message> {
        let (name, value) = (setting_of(control).unwrap_or_default(), control.value());
        if let Some(entry) = control.get_attribute("data-entry").and_then(|it| it.parse().ok()) {
            return self.edit(&name, entry, &value);
        }
        let text = match (name.as_str(), control.type_().as_str()) {
            ("temperature", "range") => {
                // A thumb that is dragged near 1 comes to rest on it; the keys reach every step.
                let position = control.value_as_number();
                let rests = position.abs() <= 1.0 && control.matches(":active").unwrap_or(false);
                slider_temperature(if rests { 0.0 } else { position })
            }
            (_, "checkbox") => {
                let ticked = dom::find_all::<HtmlInputElement>(
                    &self.root,
                    &format!("[name={name}]:checked"),
                );
                let list = ticked.iter().map(HtmlInputElement::value).collect::<Vec<_>>().join(",");
                if list.is_empty() { "none".into() } else { list }
            }
            _ => value,
        };
        Ok(vec![change(&name, text)])
    }

    /// One entry of a matrix, or of the worked example's scores or values.
    fn edit(&self, name: &str, entry: usize, text: &str) -> Result<Vec<Change>, Message> {
        let number = parse_entry(text).ok_or_else(|| refusals::bad_entry(files::excerpt(text)))?;
        let Some(Derivation { h, w }) = &self.scene.head.derivation else { return Ok(Vec::new()) };
        let feature = |c: usize| {
            Matrix::new(
                self.scene.keys.slot_of.iter().map(|&slot| h.row(slot)[c]).collect(),
                h.rows(),
            )
        };
        let mut matrix = match name {
            "wq" => w.wq.clone(),
            "wk" => w.wk.clone(),
            "wv" => w.wv.clone(),
            "scores" => feature(1)?,
            _ => feature(2)?,
        };
        if let Some(old) = matrix.as_mut_slice().get_mut(entry) {
            *old = number;
        }
        // W_Q and W_K must keep one width, whatever score or weighting is chosen next.
        let partner = match name {
            "wq" => Some(change("wk", w.wk.text())),
            "wk" => Some(change("wq", w.wq.text())),
            _ => None,
        };
        Ok(partner.into_iter().chain([change(name, matrix.text())]).collect())
    }

    pub fn on_input(&mut self, event: &Event) {
        let selector = "input:is([type=range], [type=text], [type=number])";
        let Some(control) = dom::closest::<HtmlInputElement>(event, selector) else { return };
        self.controls.note_edit(&control);
        let is_typed = control.type_() != "range";
        self.typing = is_typed.then(|| control.clone().into());
        let Ok(changes) = self.changes_from(&control) else { return };
        // Half-typed text is no error yet, and half a count is not worth the work.
        if !is_typed
            || (changes
                .iter()
                .all(|(name, _)| !["points", "trained", "seed"].contains(&name.as_str()))
                && self.scene.with(&changes).is_ok())
        {
            self.apply_for_reader(&changes);
        }
    }

    pub fn on_change(&mut self, event: &Event) {
        let selector = "input:not([type=range]), select";
        let Some(control) = dom::closest::<HtmlInputElement>(event, selector) else { return };
        self.controls.note_edit(&control);
        self.typing = None;
        if control.type_() == "file" {
            self.load_file(control.files());
            // So that choosing the same file again is a change too.
            return control.set_value("");
        }
        match self.changes_from(&control) {
            Ok(changes) => self.apply_for_reader(&changes),
            Err(refusal) => self.refuse(refusal),
        }
        // The fields' own `value` attributes must be current before they are shown again.
        self.draw();
        for notes in dom::find_all(&self.root, ".notes") {
            restore_fields(&notes, None);
        }
    }

    pub fn on_click(&mut self, event: &Event) {
        let Some(button) = dom::closest::<Element>(event, "button") else { return };
        self.typing = None;
        let defaults =
            |names: &[&str]| names.iter().map(|&name| (name.into(), None)).collect::<Vec<Change>>();
        let next = |name, now: u32| [change(name, now.checked_add(1).unwrap_or(1).to_string())];
        if let Some(name) = setting_of(&button) {
            self.apply_for_reader(&[(name, button.get_attribute("value"))]);
        }
        match button.get_attribute("data-does").unwrap_or_default().as_str() {
            "reset-matrices" => self.apply_for_reader(&defaults(&["wq", "wk", "wv"])),
            "reset-numbers" => self.apply_for_reader(&defaults(&["scores", "values"])),
            "shuffle" => self.apply_for_reader(&next("shuffle", self.scene.settings.shuffle.0)),
            "new-room" => self.apply_for_reader(&next("room", self.scene.settings.room.0)),
            "new-seed" => self.apply_for_reader(&next("seed", self.scene.settings.seed.0)),
            "train" => self.play_or_pause(),
            "pause" => self.pause(),
            "step" => self.train_one_step(),
            "skip" => self.skip_ahead(),
            "compute" => self.jobs.ask(&self.scene),
            "cancel" => self.jobs.cancel(&self.scene),
            "offer-paste" => self.offer_paste_box(),
            "read-typed" => self.load_typed(),
            "choose-file" => {
                dom::find(&self.root, "[type=file]").iter().for_each(HtmlElement::click)
            }
            _ => {}
        }
        self.request_frame();
    }
}
