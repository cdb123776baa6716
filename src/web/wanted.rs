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
    facts: [(&'static str, bool); 9],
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
            ("few", scene.keys.lettered),
            // What an author asked for by name stays in sight.
            ("folds", controls == scene.suiting_controls()),
        ];
        Self { controls, facts }
    }

    pub fn apply_to(&self, root: &Element, host: &Element) {
        for fact in ["arrays", "few", "folds"] {
            dom::set_flag(root, &format!("data-{fact}"), self.facts.contains(&(fact, true)));
        }
        let is_control = |name: String| self.controls.iter().any(|it| it.word() == name);
        let holds = |fact: String| self.facts.contains(&(&fact, true));
        for element in dom::find_all::<Element>(root, "[data-control], [data-when]") {
            let is_wanted = element.get_attribute("data-control").is_none_or(is_control)
                && element.get_attribute("data-when").is_none_or(holds);
            if !is_wanted {
                element.remove();
            }
        }
        if let Some::<Element>(fold) = dom::find(root, ".fold").filter(|_| !holds("folds".into())) {
            dom::set_flag(&fold, "open", true);
        }
        for remark in dom::find_all::<Element>(root, ".remark") {
            dom::set_flag(&remark, "hidden", is_said_earlier(host, &remark.id()));
        }
    }
}

/// A page of many figures makes each remark once.
fn is_said_earlier(host: &Element, id: &str) -> bool {
    let Some(page) = dom::document().document_element() else { return false };
    let figures = dom::find_all::<Element>(&page, "point-attention");
    let earlier = &figures[..figures.iter().position(|it| it == host).unwrap_or(0)];
    earlier.iter().filter_map(Element::shadow_root).any(|it| it.get_element_by_id(id).is_some())
}
