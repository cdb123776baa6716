//! Every listener and observer of a figure. Dropping this removes them all.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{
    AddEventListenerOptions, Element, Event, EventTarget, IntersectionObserver,
    IntersectionObserverEntry, IntersectionObserverInit, MutationObserver, MutationObserverInit,
    ResizeObserver,
};

use super::figure::{Figure, Handle};
use super::{dom, host, input};

type Action = fn(&mut Figure, &Event);

/// A slide deck would take these for a swipe to the next slide.
const SWIPES: [&str; 6] =
    ["pointerdown", "pointermove", "pointerup", "touchstart", "touchmove", "touchend"];

fn keep_swipe(_: &mut Figure, event: &Event) {
    let by_finger =
        dom::property(event, "pointerType").as_string().is_none_or(|kind| kind == "touch");
    if by_finger && dom::closest::<Element>(event, ".plot, input").is_some() {
        event.stop_propagation();
    }
}

pub struct Listeners {
    _events: Vec<EventListener>,
    /// For the current pixel ratio, so it is replaced each time that changes.
    ratio: Option<EventListener>,
    /// On whichever document the figure is in.
    paste: Option<EventListener>,
    _callbacks: [Closure<dyn FnMut(Array)>; 3],
    resize: Option<ResizeObserver>,
    intersection: Option<IntersectionObserver>,
    mutation: Option<MutationObserver>,
}

/// gloo's listener takes an `FnMut`, which throws when a handler sets off its own event again.
struct EventListener {
    target: EventTarget,
    name: &'static str,
    callback: Closure<dyn Fn(Event)>,
}

impl Drop for EventListener {
    fn drop(&mut self) {
        let callback = self.callback.as_ref().unchecked_ref();
        let _ = self.target.remove_event_listener_with_callback(self.name, callback);
    }
}

fn listen(handle: &Handle, target: &EventTarget, name: &'static str, act: Action) -> EventListener {
    let handle = handle.clone();
    let callback =
        Closure::new(move |event| handle.with(|figure| act(figure, &event)).unwrap_or_default());
    // Scrolling need not wait for a passive listener.
    let options = AddEventListenerOptions::new();
    options.set_passive(name.starts_with("touch"));
    let function = callback.as_ref().unchecked_ref();
    let _ = target
        .add_event_listener_with_callback_and_add_event_listener_options(name, function, &options);
    EventListener { target: target.clone(), name, callback }
}

fn on_media(handle: &Handle, query: &str, act: Action) -> Option<EventListener> {
    Some(listen(handle, &dom::window().match_media(query).ok()??.into(), "change", act))
}

fn on_new_ratio(handle: &Handle) -> Option<EventListener> {
    let query = format!("(resolution: {}dppx)", dom::window().device_pixel_ratio());
    on_media(handle, &query, |figure, _| figure.on_new_ratio())
}

impl Listeners {
    pub fn new(handle: &Handle, root: &Element) -> Self {
        let window = dom::window();
        let mut events: Vec<_> =
            input::EVENTS.map(|name| listen(handle, root, name, Figure::on_input)).into();
        // The swatches have a transition, so this fires whatever changed a custom property.
        events.push(listen(handle, root, "transitionend", |figure, _| figure.follow_host()));
        events.extend(on_media(handle, host::DARK_SYSTEM, |figure, _| figure.follow_host()));
        events.extend(SWIPES.map(|name| listen(handle, root, name, keep_swipe)));
        events.push(listen(handle, &window, "beforeprint", |figure, _| figure.set_printing(true)));
        events.push(listen(handle, &window, "afterprint", |figure, _| figure.set_printing(false)));
        // Unlike `beforeprint`, this comes with the paper's layout in place.
        events.extend(on_media(handle, "print", |figure, _| {
            figure.set_printing(host::matches("print"))
        }));
        // A slide deck rescales without resizing anything.
        events.push(listen(handle, &window, "resize", |figure, _| figure.on_resize()));

        let callback = |act: fn(&mut Figure, Array)| {
            let handle = handle.clone();
            Closure::new(move |entries| {
                handle.with(|figure| act(figure, entries)).unwrap_or_default()
            })
        };
        let callbacks = [
            callback(|figure, _| figure.on_resize()),
            callback(|figure, entries| {
                let latest: IntersectionObserverEntry = entries.at(-1).unchecked_into();
                figure.set_on_screen(latest.is_intersecting());
            }),
            callback(|figure, _| {
                figure.follow_markup(None);
                figure.follow_host();
            }),
        ];
        let [on_resize, on_intersect, on_mutate] =
            callbacks.each_ref().map(|it| it.as_ref().unchecked_ref());
        let nearby = IntersectionObserverInit::new();
        nearby.set_root_margin("200px");
        let resize = ResizeObserver::new(on_resize).ok().inspect(|it| it.observe(root));
        let intersection = IntersectionObserver::new_with_options(on_intersect, &nearby).ok();
        let intersection = intersection.inspect(|it| it.observe(root));
        let mutation = MutationObserver::new(on_mutate).ok();
        let ratio = on_new_ratio(handle);
        Self {
            _events: events,
            ratio,
            paste: None,
            _callbacks: callbacks,
            resize,
            intersection,
            mutation,
        }
    }

    pub fn follow_ratio(&mut self, handle: &Handle) {
        self.ratio = on_new_ratio(handle);
    }

    /// Watches the element's attributes, and its current ancestors' language and theme.
    pub fn watch(&mut self, handle: &Handle, element: &Element) {
        self.paste =
            element.owner_document().map(|it| listen(handle, &it, "paste", Figure::on_input));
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
