//! Every listener and observer of a figure. Dropping this removes them all.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{
    AddEventListenerOptions, Element, Event, EventTarget, IntersectionObserver,
    IntersectionObserverEntry, IntersectionObserverInit, MutationObserver, MutationObserverInit,
    ResizeObserver,
};

use super::events::{EventSender, FigureEvent};
use super::{dom, host, input};

/// A slide deck would take these for a swipe to the next slide.
const SWIPE_EVENTS: [&str; 6] =
    ["pointerdown", "pointermove", "pointerup", "touchstart", "touchmove", "touchend"];

fn stop_swipe(event: Event) {
    let pointer_type = dom::property(&event, "pointerType").as_string();
    let is_touch = pointer_type.is_none_or(|kind| kind == "touch");
    if is_touch && dom::closest::<Element>(&event, ".plot, input").is_some() {
        event.stop_propagation();
    }
}

/// Listens until it is dropped. gloo's takes an `FnMut`, which throws when a handler sets off its
/// own event again.
struct EventListener {
    target: EventTarget,
    name: &'static str,
    callback: Closure<dyn Fn(Event)>,
}

impl EventListener {
    fn new(target: &EventTarget, name: &'static str, handle: impl Fn(Event) + 'static) -> Self {
        let callback = Closure::new(handle);
        // Scrolling need not wait for a passive listener.
        let options = AddEventListenerOptions::new();
        options.set_passive(name.starts_with("touch"));
        let _ = target.add_event_listener_with_callback_and_add_event_listener_options(
            name,
            callback.as_ref().unchecked_ref(),
            &options,
        );
        Self { target: target.clone(), name, callback }
    }
}

impl Drop for EventListener {
    fn drop(&mut self) {
        let callback = self.callback.as_ref().unchecked_ref();
        let _ = self.target.remove_event_listener_with_callback(self.name, callback);
    }
}

/// Turns a DOM event into the figure's.
type Translate = fn(Event) -> FigureEvent;

fn forward(
    sender: &EventSender,
    target: &EventTarget,
    name: &'static str,
    translate: Translate,
) -> EventListener {
    let sender = sender.clone();
    EventListener::new(target, name, move |event| sender.send(translate(event)))
}

fn forward_media(sender: &EventSender, query: &str, translate: Translate) -> Option<EventListener> {
    Some(forward(sender, &dom::window().match_media(query).ok()??.into(), "change", translate))
}

pub struct Listeners {
    sender: EventSender,
    _events: Vec<EventListener>,
    /// For the current pixel ratio, so it is replaced each time that changes.
    pixel_ratio: Option<EventListener>,
    /// On whichever document the figure is in.
    paste: Option<EventListener>,
    resize: Option<ResizeObserver>,
    intersection: Option<IntersectionObserver>,
    mutation: Option<MutationObserver>,
    _on_resize: Closure<dyn FnMut()>,
    _on_intersect: Closure<dyn FnMut(Array)>,
    _on_mutate: Closure<dyn FnMut()>,
}

impl Listeners {
    pub fn new(sender: &EventSender, root: &Element) -> Self {
        use FigureEvent::*;
        let window = dom::window();
        let mut events = Vec::from(input::EVENTS.map(|name| forward(sender, root, name, Input)));
        events.extend(SWIPE_EVENTS.map(|name| EventListener::new(root, name, stop_swipe)));
        events.extend([
            // The swatches have a transition, so this fires whatever changed a custom property.
            forward(sender, root, "transitionend", |_| Style),
            forward(sender, &window, "beforeprint", |_| Printing(true)),
            forward(sender, &window, "afterprint", |_| Printing(false)),
            // A slide deck rescales without resizing anything.
            forward(sender, &window, "resize", |_| Resize),
        ]);
        events.extend(forward_media(sender, host::DARK_SYSTEM, |_| Style));
        // Unlike `beforeprint`, this comes with the paper's layout in place.
        events.extend(forward_media(sender, "print", |_| Printing(host::matches("print"))));

        let (on_resize, on_mutate) = (sender.callback(Resize), sender.callback(Attributes));
        let on_intersect = Closure::new({
            let sender = sender.clone();
            move |entries: Array| {
                let latest: IntersectionObserverEntry = entries.at(-1).unchecked_into();
                sender.send(OnScreen(latest.is_intersecting()));
            }
        });
        let nearby = IntersectionObserverInit::new();
        nearby.set_root_margin("200px");
        let resize = ResizeObserver::new(on_resize.as_ref().unchecked_ref());
        let intersection =
            IntersectionObserver::new_with_options(on_intersect.as_ref().unchecked_ref(), &nearby);
        let mut listeners = Self {
            sender: sender.clone(),
            _events: events,
            pixel_ratio: None,
            paste: None,
            resize: resize.ok().inspect(|observer| observer.observe(root)),
            intersection: intersection.ok().inspect(|observer| observer.observe(root)),
            mutation: MutationObserver::new(on_mutate.as_ref().unchecked_ref()).ok(),
            _on_resize: on_resize,
            _on_intersect: on_intersect,
            _on_mutate: on_mutate,
        };
        listeners.watch_pixel_ratio();
        listeners
    }

    pub fn watch_pixel_ratio(&mut self) {
        let query = format!("(resolution: {}dppx)", dom::window().device_pixel_ratio());
        self.pixel_ratio = forward_media(&self.sender, &query, |_| FigureEvent::PixelRatio);
    }

    /// Watches the element's attributes, and its current ancestors' language and theme.
    pub fn watch(&mut self, element: &Element) {
        let document = element.owner_document();
        self.paste = document.map(|page| forward(&self.sender, &page, "paste", FigureEvent::Input));
        let Some(observer) = &self.mutation else { return };
        observer.disconnect();
        let options = MutationObserverInit::new();
        options.set_attributes(true);
        let _ = observer.observe_with_options(element, &options);
        options.set_attribute_filter(
            &host::watched_attributes().map(JsValue::from).collect::<Array>(),
        );
        for ancestor in host::ancestors(element) {
            let _ = observer.observe_with_options(&ancestor, &options);
        }
    }
}

impl Drop for Listeners {
    fn drop(&mut self) {
        self.resize.iter().for_each(ResizeObserver::disconnect);
        self.intersection.iter().for_each(IntersectionObserver::disconnect);
        self.mutation.iter().for_each(MutationObserver::disconnect);
    }
}
