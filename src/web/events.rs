//! What a figure's parts tell it. They know nothing else of it, and keep no figure alive.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::Event;

#[derive(Clone)]
pub enum FigureEvent {
    /// The reader did something inside the figure.
    Input(Event),
    /// An attribute of the element, or of an ancestor, has changed.
    Attributes,
    /// The page's theme or colours have changed.
    Style,
    Resize,
    PixelRatio,
    OnScreen(bool),
    Printing(bool),
    AnimationFrame,
    /// The picture may have stood long enough to be announced.
    SettleTimer,
    /// A slice of training is due.
    TrainingTask,
}

#[derive(Clone)]
pub struct EventSender(Rc<dyn Fn(FigureEvent)>);

impl EventSender {
    pub fn new(receive: impl Fn(FigureEvent) + 'static) -> Self {
        Self(Rc::new(receive))
    }

    pub fn send(&self, event: FigureEvent) {
        (self.0)(event);
    }

    /// A JavaScript function that sends `event` each time it is called.
    pub fn callback(&self, event: FigureEvent) -> Closure<dyn FnMut()> {
        let sender = self.clone();
        Closure::new(move || sender.send(event.clone()))
    }
}
