//! The box into which a reader pastes or types points.

use web_sys::{Element, HtmlElement, HtmlTextAreaElement};

use super::dom;

const FIELD: &str = ".paste textarea";

/// What the box holds. It is kept while the markup is built again.
pub struct PasteBox {
    text: String,
    is_read: bool,
    is_open: bool,
}

impl PasteBox {
    pub fn read(root: &Element) -> Option<Self> {
        let field: HtmlTextAreaElement = dom::find(root, FIELD)?;
        Some(Self {
            text: field.value(),
            is_read: field.has_attribute("data-read"),
            is_open: !dom::find::<HtmlElement>(root, ".paste")?.hidden(),
        })
    }

    pub fn restore(&self, root: &Element) -> Option<()> {
        let field: HtmlTextAreaElement = dom::find(root, FIELD)?;
        field.set_value(&self.text);
        dom::set_flag(&field, "data-read", self.is_read);
        set_open(root, self.is_open)
    }

    pub fn toggle(root: &Element) -> Option<()> {
        set_open(root, !Self::read(root)?.is_open);
        dom::find::<HtmlElement>(root, FIELD)?.focus().ok()
    }
}

fn set_open(root: &Element, is_open: bool) -> Option<()> {
    dom::find::<HtmlElement>(root, ".paste")?.set_hidden(!is_open);
    let button: Element = dom::find(root, "[data-does=offer-paste]")?;
    dom::set_attribute(&button, "aria-expanded", Some(if is_open { "true" } else { "false" }));
    Some(())
}
