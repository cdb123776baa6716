//! Runs a job that can pause (see `pace`) in time slices, so that the page stays responsive.

use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

use super::dom;
use crate::pace::{Pace, resume};
use crate::text::{Language, Message};

/// Milliseconds of work between two chances for the page to respond.
const SLICE: f64 = 12.0;

/// Runs `job` to its end, and calls `on_pause` after each slice.
pub async fn between_frames<T>(job: impl Future<Output = T>, on_pause: impl Fn()) -> T {
    let mut job = pin!(job);
    loop {
        // A background tab's timers fire once a second, and it has no frames to protect.
        let deadline = dom::now() + if dom::document().hidden() { 1000.0 } else { SLICE };
        while dom::now() < deadline {
            if let Poll::Ready(result) = resume(job.as_mut()) {
                return result;
            }
        }
        on_pause();
        let mut wait = |resolve, _| drop(dom::window().set_timeout_with_callback(&resolve));
        let _ = JsFuture::from(Promise::new(&mut wait)).await;
    }
}

/// A job's result, or its error in `language`. If `is_wanted` returns false at a pause, the job is
/// dropped, and the result is `undefined`.
pub fn promise(
    language: Language,
    is_wanted: Option<Function>,
    job: impl AsyncFnOnce(&Pace) -> Result<JsValue, Message> + 'static,
) -> Promise {
    future_to_promise(async move {
        let pace = Pace::default();
        let mut job = pin!(job(&pace));
        let while_wanted =
            poll_fn(|context| match is_wanted.as_ref().map(|it| it.call0(&JsValue::NULL)) {
                Some(Ok(answer)) if answer.is_falsy() => Poll::Ready(Ok(JsValue::UNDEFINED)),
                _ => job.as_mut().poll(context),
            });
        let result = between_frames(while_wanted, || ()).await;
        result.map_err(|reason| JsError::new(reason.get(language)).into())
    })
}
