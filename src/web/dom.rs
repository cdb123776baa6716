//! Small helpers over web-sys. DOM calls on our own markup cannot fail, so their errors are dropped.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Event, HtmlElement, HtmlTemplateElement, Node, Window};

pub fn window() -> Window {
    web_sys::window().expect("figures are mounted only in a window")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

pub fn now() -> f64 {
    window().performance().map_or_else(js_sys::Date::now, |clock| clock.now())
}

pub fn find<T: JsCast>(within: &Element, selector: &str) -> Option<T> {
    within.query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

pub fn find_all<T: JsCast>(within: &Element, selector: &str) -> Vec<T> {
    let Ok(nodes) = within.query_selector_all(selector) else { return Vec::new() };
    (0..nodes.length()).filter_map(|i| nodes.get(i)).map(JsCast::unchecked_into).collect()
}

/// The nearest element matching `selector`, from the event's target upwards.
pub fn closest<T: JsCast>(event: &Event, selector: &str) -> Option<T> {
    let target: Element = event.target()?.dyn_into().ok()?;
    target.closest(selector).ok()?.map(JsCast::unchecked_into)
}

pub fn property(of: &JsValue, name: &str) -> JsValue {
    Reflect::get(of, &name.into()).unwrap_or(JsValue::UNDEFINED)
}

pub fn object(entries: &[(&str, JsValue)]) -> JsValue {
    let object = js_sys::Object::new();
    for (name, value) in entries {
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

/// Writes only a difference, so that observers and screen readers hear of nothing else.
pub fn set_attribute(element: &Element, name: &str, value: Option<&str>) {
    if element.get_attribute(name).as_deref() != value {
        let _ = match value {
            Some(value) => element.set_attribute(name, value),
            None => element.remove_attribute(name),
        };
    }
}

pub fn set_flag(element: &Element, name: &str, on: bool) {
    set_attribute(element, name, on.then_some(""));
}

pub fn set_text(node: &Node, text: &str) {
    if node.text_content().as_deref() != Some(text) {
        node.set_text_content(Some(text));
    }
}

/// Through the CSSOM, which a content security policy allows where a `style` attribute is not.
pub fn set_pixels(element: &HtmlElement, lengths: &[(&str, f64)]) {
    for (name, length) in lengths {
        let _ = element.style().set_property(name, &format!("{length}px"));
    }
}

/// Makes `element` hold `html`, keeping the nodes that stay, and with them focus and scrolling.
pub fn patch(element: &Element, html: &str) {
    let Ok(template) = document().create_element("template") else { return };
    template.set_inner_html(html);
    patch_children(element, &template.unchecked_into::<HtmlTemplateElement>().content());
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
    let (Some(old), Some(new)) = (old.dyn_ref::<Element>(), new.dyn_ref::<Element>()) else {
        return old.set_node_value(new.node_value().as_deref());
    };
    for name in old.get_attribute_names().concat(&new.get_attribute_names()) {
        let name = name.as_string().unwrap_or_default();
        set_attribute(old, &name, new.get_attribute(&name).as_deref());
    }
    patch_children(old, new);
}
