//! Updates an element from new HTML by patching its nodes. Mostly, only a number has changed.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlTemplateElement, Node};

use super::dom;
use crate::text::unescape;

const TEXT_NODES: u32 = 4;

pub struct PatchedElement {
    pub element: Element,
    html: String,
    /// In document order.
    texts: Vec<Node>,
}

impl PatchedElement {
    pub fn new(element: Element) -> Self {
        Self { element, html: String::new(), texts: Vec::new() }
    }

    pub fn find(within: &Element, selector: &str) -> Option<Self> {
        dom::find(within, selector).map(Self::new)
    }

    /// Keeps the nodes that stay, and with them focus and scrolling.
    pub fn show(&mut self, html: String) {
        if !self.rewrite_texts(&html) {
            self.parse(&html);
        }
        self.html = html;
    }

    /// Returns false, having done nothing, unless `html` differs in its text alone.
    fn rewrite_texts(&self, html: &str) -> bool {
        // Both brackets are escaped in text and in attributes, so text and tags take turns.
        let [old, new] = [&self.html, html].map(|it| it.split(['<', '>']).collect::<Vec<_>>());
        let pieces = || old.iter().zip(&new);
        let texts = || pieces().step_by(2).filter(|(old, new)| !old.is_empty() || !new.is_empty());
        let same_tags = old.len() == new.len() && pieces().skip(1).step_by(2).all(|(a, b)| a == b);
        let same_nodes = texts().count() == self.texts.len() && texts().all(|it| !it.1.is_empty());
        if same_tags && same_nodes {
            for (node, (_, new)) in self.texts.iter().zip(texts()).filter(|(_, (a, b))| a != b) {
                node.set_node_value(Some(&unescape(new)));
            }
        }
        same_tags && same_nodes
    }

    fn parse(&mut self, html: &str) -> Option<()> {
        let template: HtmlTemplateElement =
            dom::document().create_element("template").ok()?.unchecked_into();
        template.set_inner_html(html);
        let focused = dom::find::<Node>(&self.element, ":focus");
        patch_children(&self.element, &template.content());
        if focused.is_some_and(|it| !it.is_connected()) {
            dom::keep_focus_inside(&self.element);
        }
        let walker =
            dom::document().create_tree_walker_with_what_to_show(&self.element, TEXT_NODES).ok()?;
        self.texts = std::iter::from_fn(|| walker.next_node().ok()?).collect();
        Some(())
    }
}

fn patch_children(old_parent: &Node, new_parent: &Node) {
    let (mut old, mut new) = (old_parent.first_child(), new_parent.first_child());
    while old.is_some() || new.is_some() {
        let next =
            (old.as_ref().and_then(Node::next_sibling), new.as_ref().and_then(Node::next_sibling));
        match (&old, &new) {
            (Some(old), Some(new)) if old.is_equal_node(Some(new)) => {}
            (Some(old), Some(new)) if old.node_name() == new.node_name() => patch_node(old, new),
            (Some(old), Some(new)) => drop(old_parent.replace_child(new, old)),
            (Some(old), None) => drop(old_parent.remove_child(old)),
            (None, Some(new)) => drop(old_parent.append_child(new)),
            (None, None) => {}
        }
        (old, new) = next;
    }
}

fn patch_node(old: &Node, new: &Node) {
    if old.node_type() != Node::ELEMENT_NODE {
        return old.set_node_value(new.node_value().as_deref());
    }
    let [old, new] = [old, new].map(JsCast::unchecked_ref::<Element>);
    for name in old.get_attribute_names().concat(&new.get_attribute_names()) {
        let name = name.as_string().unwrap_or_default();
        dom::set_attribute(old, &name, new.get_attribute(&name).as_deref());
    }
    patch_children(old, new);
}
