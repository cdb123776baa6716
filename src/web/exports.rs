//! What the TypeScript shim calls. The public interface is `www/element/index.ts`.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Float32Array, Float64Array, Function, Object, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::HtmlElement;

use super::authoring::Authoring;
use super::figure::{Figure, Handle};
use super::held_bytes::HeldBytes;
use super::loader::Origin;
use super::training::concerns_training;
use super::{dom, saved};
use crate::attention::{Matrix, Temperature, fused_attention};
use crate::cloud::read::read;
use crate::pace::{Pace, finish};
use crate::scene::Scene;
use crate::session::{By, Fetch, Outcome, Try};
use crate::settings::{Change, SceneName};
use crate::text::{Language, Message, arrays, files, refusals};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String, catch)]
    fn to_text(value: &JsValue) -> Result<String, JsValue>;
}

thread_local! {
    static ON_PANIC: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Lets the shim put a message where the figures were.
#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(callback: Function) {
    ON_PANIC.set(Some(callback));
    std::panic::set_hook(Box::new(|info| {
        let report =
            |callback: Function| callback.call1(&JsValue::UNDEFINED, &info.to_string().into());
        ON_PANIC.take().map(report);
    }));
}

pub fn to_js(value: &impl serde::Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

/// Refuses input that does not fit in memory, where a plain copy would trap.
fn matrix(name: &str, array: &Float32Array, cols: usize) -> Result<Matrix<f32>, JsError> {
    let named = |error| JsError::new(&format!("{name}: {error}"));
    let length = array.length() as usize;
    if cols == 0 || !length.is_multiple_of(cols) {
        return Err(named(crate::Error::Shape { len: length, cols }));
    }
    let mut matrix = Matrix::zeros(length / cols, cols).map_err(named)?;
    array.copy_to(matrix.as_mut_slice());
    Ok(matrix)
}

#[wasm_bindgen]
pub fn attention(
    q: &Float32Array,
    k: &Float32Array,
    v: &Float32Array,
    dk: usize,
    dv: usize,
    temperature: f64,
) -> Result<Float32Array, JsError> {
    let t = Temperature::new(temperature)?;
    let y = fused_attention(&matrix("q", q, dk)?, &matrix("k", k, dk)?, &matrix("v", v, dv)?, t)?;
    Ok(y.as_slice().into())
}

#[wasm_bindgen(js_name = readCloud)]
pub fn read_cloud(bytes: &JsValue, name: &str, language: &str) -> Result<JsValue, JsError> {
    let language = Language::from_tag(language).unwrap_or(Language::English);
    let contents = HeldBytes::of(bytes)
        .and_then(|bytes| finish(read(bytes.as_slice(), &Pace::default())))
        .map_err(|cause| {
            JsError::new(files::cannot_read(files::excerpt(name), &cause).get(language))
        })?;
    let labels = contents.labels.map_or(JsValue::NULL, |labels| {
        let names: Vec<JsValue> = labels.names.iter().map(JsValue::from).collect();
        labels.of_point.iter().map(|&label| &names[label as usize]).collect::<Array>().into()
    });
    let notices = contents.notices.iter().map(|notice| JsValue::from(notice.get(language)));
    Ok(dom::object(&[
        ("points", Float64Array::from(contents.points.as_flattened()).into()),
        ("labels", labels),
        ("skipped", contents.skipped.into()),
        ("notices", notices.collect::<Array>().into()),
    ]))
}

/// Arrays become lists, and arrays of arrays become rows.
fn changes_in(settings: &JsValue) -> Result<Vec<Change>, Message> {
    if !settings.is_object() {
        return Err(refusals::not_an_object());
    }
    let change = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        let value = entry.get(1);
        let text = match value.dyn_ref::<Array>() {
            Some(rows) if rows.get(0).is_array() => rows.join(";").into(),
            _ => to_text(&value).unwrap_or_default(),
        };
        let name = entry.get(0).as_string().filter(|_| !value.is_undefined())?;
        Some((name, (!value.is_null()).then_some(text)))
    };
    Ok(Object::entries(settings.unchecked_ref()).iter().filter_map(change).collect())
}

/// Owns a figure. Freeing it removes every listener.
#[wasm_bindgen]
pub struct Mounted(Rc<RefCell<Figure>>);

#[wasm_bindgen]
impl Mounted {
    #[wasm_bindgen(constructor)]
    pub fn new(
        host: HtmlElement,
        root: HtmlElement,
        saved: &JsValue,
        on_change: Function,
    ) -> Result<Self, JsError> {
        let session = saved::restore(saved).map_err(|error| JsError::new(&error.english))?;
        let mounted = Self(Figure::mount(host, root, session, on_change));
        mounted.moved();
        Ok(mounted)
    }

    fn handle(&self) -> Handle {
        Handle(Rc::downgrade(&self.0))
    }

    /// Attributes set earlier in the same task have not reached the observer yet.
    fn with<T>(&self, act: impl FnOnce(&mut Figure) -> T) -> Result<T, JsValue> {
        let result = self.handle().with(|figure| {
            figure.follow_markup(None);
            act(figure)
        });
        result.ok_or_else(|| JsError::new("the figure is busy").into())
    }

    fn with_scene<T>(&self, look: impl FnOnce(&Scene) -> T) -> Result<T, JsValue> {
        self.with(|figure| look(figure.session().scene()))
    }

    pub fn moved(&self) {
        self.handle().with(Figure::moved);
    }

    pub fn drawn(&self) -> Result<Promise, JsValue> {
        self.with(Figure::drawn)
    }

    pub fn set(&self, settings: &JsValue) -> Result<Promise, JsValue> {
        self.with(|figure| {
            let changes = changes_in(settings).map_err(|error| figure.error(&error))?;
            let trains = changes.is_empty() || changes.iter().any(concerns_training);
            figure.stop_typing();
            let first: Step =
                match figure.change(|it| it.set(changes)).map_err(|error| figure.error(&error))? {
                    Outcome::Fetch(Fetch(ticket, address)) => {
                        Box::pin(figure.read(ticket, Origin::Address(address), By::Script))
                    }
                    Outcome::Waiting(verdict) => {
                        let (loaded, language) =
                            (JsFuture::from(figure.drawn()), figure.language());
                        Box::pin(async move {
                            loaded.await?;
                            verdict.get().map_or(Ok(()), |reason| {
                                Err(JsError::new(reason.get(language)).into())
                            })
                        })
                    }
                    Outcome::Done => {
                        let drawn = figure.drawn();
                        let Some(trained) = trains.then(|| figure.trained()).flatten() else {
                            return Ok(drawn);
                        };
                        Box::pin(async { JsFuture::from(trained).await.map(drop) })
                    }
                };
            Ok(draw_after(self.handle(), first, trains))
        })?
    }

    /// `data` is bytes, unless it `is_record`: an object of arrays.
    pub fn load(
        &self,
        data: &JsValue,
        is_record: bool,
        name: Option<String>,
    ) -> Result<Promise, JsValue> {
        let unnamed = if is_record { arrays::own() } else { Message::verbatim("cloud") };
        let name = name.map_or(unnamed, |name| files::excerpt(&name).into());
        self.with(|figure| {
            // This frees the bytes of the load that it overtakes, before it takes its own.
            let ticket = figure.change(|it| it.begin_load(name, Vec::new(), By::Script));
            let origin = if is_record {
                Origin::Object(data.clone().unchecked_into())
            } else {
                Origin::Bytes(HeldBytes::of(data))
            };
            draw_after(self.handle(), Box::pin(figure.read(ticket, origin, By::Script)), false)
        })
    }

    /// `steps` are a try's names and values, taking turns.
    pub fn attempt(&self, steps: Vec<String>) -> Result<(), JsValue> {
        self.with(|figure| figure.attempt(to_try(&steps)))
    }

    #[wasm_bindgen(js_name = isOn)]
    pub fn is_on(&self, steps: Vec<String>) -> Result<Option<bool>, JsValue> {
        self.with_scene(|scene| to_try(&steps).is_on(scene))
    }

    pub fn snapshot(&self) -> Result<JsValue, JsValue> {
        self.with(|figure| to_js(&figure.session().scene().snapshot(figure.language())))
    }

    pub fn settings(&self) -> Result<JsValue, JsValue> {
        self.with_scene(|scene| to_js(&scene.settled_settings()))
    }

    pub fn authoring(&self) -> Result<JsValue, JsValue> {
        self.with_scene(|scene| to_js(&Authoring::of(scene)))
    }

    pub fn ingredients(&self) -> Result<JsValue, JsValue> {
        self.with_scene(|scene| to_js(&scene.ingredients()))
    }

    pub fn remarks(&self) -> Result<String, JsValue> {
        self.with_scene(|scene| scene.subject.keys.remarks())
    }

    pub fn svg(&self) -> Result<String, JsValue> {
        self.with(Figure::svg)
    }

    pub fn csv(&self) -> Result<String, JsValue> {
        self.with_scene(|scene| scene.subject.keys.to_csv())
    }

    /// The reader's own arrays, if they are on show.
    pub fn npz(&self) -> Result<Option<Vec<u8>>, JsValue> {
        self.with_scene(|scene| {
            scene
                .subject
                .arrays()
                .filter(|_| scene.settings.scene == SceneName::File)
                .map(|it| it.to_npz())
        })
    }

    pub fn weights(&self) -> Result<Option<Vec<u8>>, JsValue> {
        self.with_scene(|scene| {
            let mut network = scene.learner()?.network();
            Some(crate::arrays::pack(
                network.parameters().into_iter().map(|(name, it)| (name, &it.value)),
            ))
        })
    }

    pub fn save(&self) -> Result<JsValue, JsValue> {
        self.with(|figure| saved::save(figure.session()))
    }
}

fn to_try(steps: &[String]) -> Try {
    Try::new(
        steps.as_chunks().0.iter().map(|[name, value]| (name.clone(), value.clone())).collect(),
    )
}

type Step = std::pin::Pin<Box<dyn Future<Output = Result<(), JsValue>>>>;

fn draw_after(handle: Handle, first: Step, awaits_training: bool) -> Promise {
    future_to_promise(async move {
        first.await?;
        if let Some(trained) =
            awaits_training.then(|| handle.with(Figure::trained)).flatten().flatten()
        {
            JsFuture::from(trained).await?;
        }
        match handle.with(Figure::drawn) {
            Some(drawn) => JsFuture::from(drawn).await,
            None => Ok(JsValue::UNDEFINED),
        }
    })
}
