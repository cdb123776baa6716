//! Which of the markup a figure has: its controls, and the parts marked `data-when`.

use web_sys::Element;

use super::dom;
use crate::cloud::FEW;
use crate::scene::Scene;
use crate::settings::{Choice, Control};

/// Beyond this many names, a query is picked by its number or in a panel.
const MAX_MENU: usize = 2048;

#[derive(PartialEq)]
pub struct Wanted {
    controls: Vec<Control>,
    facts: [(&'static str, bool); 7],
}

impl Wanted {
    pub fn of(scene: &Scene) -> Self {
        let (has_arrays, has_mask) = (scene.subject.arrays().is_some(), scene.head.mask.is_some());
        let (controls, trains) = (scene.controls(), !scene.learning.in_use().is_empty());
        let has_menu =
            scene.queries.is_named() && (FEW + 1..=MAX_MENU).contains(&scene.queries.len());
        let facts = [
            ("rules", scene.head.derivation.is_some() && !trains),
            ("shapes", !has_arrays),
            ("arrays", has_arrays),
            ("no-train-control", trains && !controls.contains(&Control::Train)),
            ("mask", has_mask),
            ("no-mask", !has_mask),
            ("many-names", has_menu),
        ];
        Self { controls, facts }
    }

    pub fn apply_to(&self, root: &Element) {
        dom::set_flag(root, "data-arrays", self.facts.contains(&("arrays", true)));
        let is_control = |name: String| self.controls.iter().any(|it| it.word() == name);
        let holds = |fact: String| self.facts.contains(&(&fact, true));
        for element in dom::find_all::<Element>(root, "[data-control], [data-when]") {
            let is_wanted = element.get_attribute("data-control").is_none_or(is_control)
                && element.get_attribute("data-when").is_none_or(holds);
            if !is_wanted {
                element.remove();
            }
        }
    }
}
