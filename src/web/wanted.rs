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

    /// Most of the markup is for other figures, and the browser need not build it.
    pub fn part_of(&self, markup: &str) -> String {
        filter_elements(markup, |tag| {
            let value = |start: &str| Some(tag.split_once(start)?.1.split_once('"')?.0);
            let is_control = |name: &str| self.controls.iter().any(|it| it.word() == name);
            value(" data-control=\"").is_none_or(is_control)
                && value(" data-when=\"").is_none_or(|fact| self.holds(fact))
        })
    }

    fn holds(&self, fact: &str) -> bool {
        self.facts.contains(&(fact, true))
    }

    pub fn apply_to(&self, root: &Element, host: &Element) {
        for fact in ["arrays", "few", "folds"] {
            dom::set_flag(root, &format!("data-{fact}"), self.holds(fact));
        }
        if let Some::<Element>(fold) = dom::find(root, ".fold").filter(|_| !self.holds("folds")) {
            dom::set_flag(&fold, "open", true);
        }
        for remark in dom::find_all::<Element>(root, ".remark") {
            dom::set_flag(&remark, "hidden", is_said_earlier(host, &remark.id()));
        }
    }
}

/// Leaves out each element whose opening tag is not `wanted`. Such an element needs a closing tag.
fn filter_elements(markup: &str, wanted: impl Fn(&str) -> bool) -> String {
    let mut kept = String::with_capacity(markup.len());
    // The name of the element being left out, and how many of that name are open.
    let (mut unwanted, mut depth) = ("", 0);
    for (tag, text) in markup.split('<').filter_map(|piece| piece.split_once('>')) {
        let name = tag.split(' ').next().unwrap_or(tag);
        if depth > 0 {
            depth += usize::from(name == unwanted);
            depth -= usize::from(name.strip_prefix('/') == Some(unwanted));
        } else if wanted(tag) {
            kept.extend(["<", tag, ">"]);
        } else {
            (unwanted, depth) = (name, 1);
        }
        if depth == 0 {
            kept += text;
        }
    }
    kept
}

/// A page of many figures makes each remark once.
fn is_said_earlier(host: &Element, id: &str) -> bool {
    let Some(page) = dom::document().document_element() else { return false };
    let figures = dom::find_all::<Element>(&page, "point-attention");
    let earlier = &figures[..figures.iter().position(|it| it == host).unwrap_or(0)];
    earlier.iter().filter_map(Element::shadow_root).any(|it| it.get_element_by_id(id).is_some())
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test(unsupported = test)]
    fn an_element_goes_with_all_that_it_holds_and_no_more() {
        let markup = "<p>a<b x>b<input><b>c</b><i>d</i></b>e<b>f<i x>g</i></b></p>\n";
        assert_eq!(filter_elements(markup, |_| true), markup);
        assert_eq!(filter_elements(markup, |tag| !tag.ends_with(" x")), "<p>ae<b>f</b></p>\n");
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn each_control_and_each_fact_can_be_left_out_alone() {
        let markup = include_str!("../../www/element/figure.html");
        let open_tags = |it: &str| {
            it.matches('<').count() - it.matches("<input").count() - 2 * it.matches("</").count()
        };
        let is_optional = |it: &&str| it.contains("data-control") || it.contains("data-when");
        for tag in markup.split(['<', '>']).filter(is_optional) {
            let rest = filter_elements(markup, |it| it != tag);
            assert_eq!(open_tags(&rest), 0, "{tag}");
            assert!(rest.ends_with("</i>\n</div>\n"), "{tag}");
        }
        let nothing = Wanted { controls: Vec::new(), facts: [("", false); 9] }.part_of(markup);
        assert!(!nothing.contains("data-control") && !nothing.contains("data-when"), "{nothing}");
    }
}
