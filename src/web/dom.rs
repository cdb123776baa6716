//! Small helpers over web-sys. DOM calls on our own markup cannot fail, so their errors are dropped.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Event, FocusOptions, HtmlElement, Node, Window};

pub use crate::clock::now;

pub fn window() -> Window {
    web_sys::window().expect("figures are mounted only in a window")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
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
    cast_if_has::<Element>(&*event.target()?, "closest")?
        .closest(selector)
        .ok()?
        .map(JsCast::unchecked_into)
}

/// Casts by a property, since `instanceof` fails for what belongs to another window.
pub fn cast_if_has<'a, T: JsCast>(value: &'a JsValue, name: &str) -> Option<&'a T> {
    (!property(value, name).is_undefined()).then(|| value.unchecked_ref())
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

pub fn to_js(value: &impl serde::Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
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
    let _ = element.toggle_attribute_with_force(name, on);
}

/// Moves the focus to a container whose focused button, such as Reset or Stop, is going away.
pub fn keep_focus_inside(element: &Element) {
    set_attribute(element, "tabindex", Some("-1"));
    focus(element);
}

/// Focuses without scrolling.
pub fn focus(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

pub fn set_text(node: &Node, text: &str) {
    if node.text_content().as_deref() != Some(text) {
        node.set_text_content(Some(text));
    }
}

/// Sets lengths in CSS pixels. It uses the CSSOM, since a content security policy may forbid a
/// `style` attribute.
pub fn set_pixels(element: &HtmlElement, lengths: &[(&str, f64)]) {
    for (name, length) in lengths {
        let _ = element.style().set_property(name, &format!("{length}px"));
    }
}

/// Sets lengths in a drawing's pixels, for elements that lie over it.
pub fn set_drawing_pixels(element: &HtmlElement, lengths: &[(&str, f64)]) {
    for (name, length) in lengths {
        let _ = element.style().set_property(name, &format!("{}em", length / crate::plot::EM));
    }
}

pub fn computed(element: &Element, name: &str) -> Option<String> {
    window().get_computed_style(element).ok()??.get_property_value(name).ok()
}
