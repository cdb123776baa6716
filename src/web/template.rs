//! Turns `figure.html` into the markup of one figure.
//!
//! An element stays if the figure has its `data-control` and meets its `data-when`. `{{name}}` is a
//! setting's label, and `[[English|中文]]` any other text.

use web_sys::Element;

use super::dom;
use crate::cloud::FEW;
use crate::model::grammar::{VOCABULARY, Word};
use crate::scene::{Scene, defaults};
use crate::settings::{Choice, Control, Need, Setting};
use crate::text::{Language, pick_language};

const MARKUP: &str = include_str!("../../www/element/figure.html");

/// Beyond this many names, a query is picked by its number or in a panel.
const MAX_MENU: usize = 2048;

#[derive(PartialEq)]
pub struct Template {
    language: Language,
    controls: Vec<Control>,
    conditions: [(&'static str, bool); 12],
}

impl Template {
    pub fn new(scene: &Scene, language: Language) -> Self {
        let arrays = scene.dataset.arrays();
        let (has_arrays, has_mask) = (arrays.is_some(), arrays.is_some_and(|it| it.has_bias()));
        let (controls, trains) = (scene.controls(), !scene.models.in_use().is_empty());
        let has_menu =
            scene.queries.is_named() && (FEW + 1..=MAX_MENU).contains(&scene.queries.len());
        let conditions = [
            ("rules", (scene.has(Need::Rules) || scene.has(Need::WorkedExample)) && !trains),
            ("shapes", !has_arrays),
            ("arrays", has_arrays),
            ("own-arrays", scene.has_own_arrays()),
            ("square", has_arrays && scene.is_self_attention()),
            ("no-train-control", trains && !controls.contains(&Control::Train)),
            ("sentence", scene.has(Need::Sentence)),
            ("mask", has_mask),
            ("no-mask", !has_mask),
            ("many-names", has_menu),
            ("few", scene.keys.lettered),
            // What an author asked for by name stays in sight.
            ("folds", controls == defaults::controls(scene)),
        ];
        Self { language, controls, conditions }
    }

    pub fn html(&self) -> String {
        let mut html = filter_elements(MARKUP, |tag| {
            let has_control = |name| self.controls.iter().any(|control| control.as_str() == name);
            attribute(tag, "data-control").is_none_or(has_control)
                && attribute(tag, "data-when").is_none_or(|condition| self.holds(condition))
        });
        for setting in Setting::all() {
            if let Some(label) = setting.label() {
                let placeholder = ["{{", setting.as_str(), "}}"].concat();
                html = html.replace(&placeholder, label.get(self.language));
            }
        }
        pick_language(&html.replace("{{vocabulary}}", &vocabulary(self.language)), self.language)
    }

    fn holds(&self, condition: &str) -> bool {
        self.conditions.contains(&(condition, true))
    }

    pub fn apply_to(&self, root: &Element, host: &Element) {
        for condition in ["arrays", "own-arrays", "square", "few", "folds", "sentence"] {
            dom::set_flag(root, &format!("data-{condition}"), self.holds(condition));
        }
        if let Some(fold) = dom::find::<Element>(root, ".fold") {
            if !self.holds("folds") {
                dom::set_flag(&fold, "open", true);
            } else if self.holds("own-arrays") {
                // A shuffle tells nothing about the user's model, so these two move down, to the fold.
                let selector = "[data-control=shuffle], [data-control=forget]";
                for control in dom::find_all::<Element>(root, selector) {
                    let _ = fold.before_with_node_1(&control);
                }
            }
        }
        for remark in dom::find_all::<Element>(root, ".remark") {
            dom::set_flag(&remark, "hidden", is_shown_by_earlier_figure(host, &remark.id()));
        }
    }
}

/// A button for each word, the reader's language first.
fn vocabulary(language: Language) -> String {
    let line = |is_chinese: bool| {
        let words = VOCABULARY.iter().filter(|word| word.is_chinese() == is_chinese);
        let button =
            |word: &Word| format!("<button type=button data-word={0}>{0}</button>", word.text);
        format!("<p>{}</p>", words.map(button).collect::<String>())
    };
    line(language == Language::Chinese) + &line(language != Language::Chinese)
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    Some(tag.split_once(&format!(" {name}=\""))?.1.split_once('"')?.0)
}

/// Leaves out each element whose opening tag fails `keep`. Such an element needs a closing tag.
fn filter_elements(markup: &str, keep: impl Fn(&str) -> bool) -> String {
    let mut kept = String::with_capacity(markup.len());
    // The name of the element being left out, and how many of that name are open.
    let (mut dropped, mut depth) = ("", 0);
    for (tag, text) in markup.split('<').filter_map(|piece| piece.split_once('>')) {
        let name = tag.split(' ').next().unwrap_or(tag);
        if depth > 0 {
            depth += usize::from(name == dropped);
            depth -= usize::from(name.strip_prefix('/') == Some(dropped));
        } else if keep(tag) {
            kept.extend(["<", tag, ">"]);
        } else {
            (dropped, depth) = (name, 1);
        }
        if depth == 0 {
            kept += text;
        }
    }
    kept
}

/// Whether an earlier figure on the page has this remark, which a page shows only once.
fn is_shown_by_earlier_figure(host: &Element, id: &str) -> bool {
    let Some(page) = dom::document().document_element() else { return false };
    let figures = dom::find_all::<Element>(&page, "point-attention");
    let earlier = &figures[..figures.iter().position(|figure| figure == host).unwrap_or(0)];
    earlier.iter().filter_map(Element::shadow_root).any(|root| root.get_element_by_id(id).is_some())
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;
    use crate::scene::tests::scene;

    #[wasm_bindgen_test(unsupported = test)]
    fn an_element_goes_with_all_that_it_holds_and_no_more() {
        let markup = "<p>a<b x>b<input><b>c</b><i>d</i></b>e<b>f<i x>g</i></b></p>\n";
        assert_eq!(filter_elements(markup, |_| true), markup);
        assert_eq!(filter_elements(markup, |tag| !tag.ends_with(" x")), "<p>ae<b>f</b></p>\n");
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn each_control_and_each_fact_can_be_left_out_alone() {
        let open_tags = |html: &str| {
            let count = |text| html.matches(text).count();
            count("<") - count("<input") - 2 * count("</")
        };
        let is_optional = |tag: &&str| tag.contains("data-control") || tag.contains("data-when");
        for optional in MARKUP.split(['<', '>']).filter(is_optional) {
            let rest = filter_elements(MARKUP, |tag| tag != optional);
            assert_eq!(open_tags(&rest), 0, "{optional}");
            assert!(rest.ends_with("</i>\n</div>\n"), "{optional}");
        }
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn every_button_names_a_known_action() {
        let markup = [MARKUP, include_str!("../../www/element/panel.html")].concat();
        let words = Vec::from_iter(markup.split('<').filter_map(|tag| attribute(tag, "data-does")));
        assert!(words.contains(&"shuffle"));
        for word in words {
            assert!(crate::settings::Action::from_word(word).is_some(), "{word}");
        }
    }

    fn html_with(controls: &str) -> String {
        Template::new(&scene(&format!("controls={controls}")), Language::Chinese).html()
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn every_control_has_labelled_inputs_whose_values_its_setting_accepts() {
        let bare = html_with("none");
        assert!(!bare.contains("<input") && !bare.contains("<select"), "{bare}");
        for control in Control::words() {
            let html = html_with(control);
            assert!(
                ["<input", "<select", "toggles"].iter().any(|it| html.contains(it)),
                "{control} has no input"
            );
            assert!(!html.contains("{{"), "{control} has a label that no setting declares");
            let mut menu = None;
            for tag in html.split(['<', '>']).filter(|tag| !tag.starts_with("slot")) {
                let name = attribute(tag, "name").or(attribute(tag, "data-sets"));
                let setting = name.map(|name| Setting::named(name).unwrap());
                if tag.starts_with("select") {
                    menu = setting;
                }
                let setting = if tag.starts_with("option") { menu } else { setting };
                if let Some((setting, value)) = setting.zip(attribute(tag, "value")) {
                    assert!(setting.parse(value).is_ok(), "{tag}");
                }
            }
        }
    }
}
