//! What the TypeScript shim calls. The public interface is `www/element/index.ts`.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Float32Array, Float64Array, Function, Object, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::HtmlElement;

use super::attributes::{awaits_file, new_address};
use super::authoring::Authoring;
use super::figure::{Figure, Handle};
use super::loading::{By, Origin, Request, bytes_of, ends_load};
use super::training::concerns_training;
use super::{dom, saved};
use crate::attention::{Matrix, Temperature, fused_attention};
use crate::cloud::read::read;
use crate::pace::{Pace, finish};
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
    let contents =
        bytes_of(bytes).and_then(|bytes| finish(read(&bytes, &Pace::default()))).map_err(
            |cause| JsError::new(files::cannot_read(files::excerpt(name), &cause).get(language)),
        )?;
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
    pub fn new(host: HtmlElement, root: HtmlElement, saved: &JsValue) -> Result<Self, JsError> {
        let scene = saved::restore_scene(saved).map_err(|error| JsError::new(&error.english))?;
        let mounted = Self(Figure::mount(host, root, scene));
        if !saved.is_undefined() {
            mounted.0.borrow_mut().restore(saved);
        }
        mounted.moved();
        Ok(mounted)
    }

    /// Attributes set earlier in the same task have not reached the observer yet.
    fn with<T>(&self, act: impl FnOnce(&mut Figure) -> Result<T, JsValue>) -> Result<T, JsValue> {
        let result = Handle(Rc::downgrade(&self.0)).with(|figure| {
            figure.apply_attributes();
            act(figure)
        });
        result.unwrap_or_else(|| Err(JsError::new("the figure is busy").into()))
    }

    pub fn moved(&self) {
        Handle(Rc::downgrade(&self.0)).with(|figure| {
            figure.listeners.watch(&figure.host);
            figure.follow_host();
            figure.apply_markup();
        });
    }

    pub fn drawn(&self) -> Result<Promise, JsValue> {
        self.with(|figure| Ok(figure.drawn()))
    }

    pub fn set(&self, settings: &JsValue) -> Result<Promise, JsValue> {
        self.with(|figure| {
            let mut changes = changes_in(settings).map_err(|error| figure.error(&error))?;
            figure.typing = None;
            figure.scene.settings.with(&changes).map_err(|error| figure.error(&error))?;
            if let Some(address) = new_address(&mut changes, &figure.scene.settings) {
                return Ok(load_and_draw(figure, Origin::Address(address), changes));
            }
            let awaits_cloud = figure.loading.is_active() && !ends_load(&changes);
            let later: Vec<Change> =
                changes.extract_if(.., |it| awaits_cloud && awaits_file(it)).collect();
            figure.apply(&changes).map_err(|error| figure.error(&error))?;
            let drawn = figure.drawn();
            let awaits_training = changes.is_empty() || changes.iter().any(concerns_training);
            let first = match figure.scene.is_training() && awaits_training {
                true => figure.trained(),
                false if later.is_empty() => return Ok(drawn),
                false => drawn,
            };
            Ok(draw_after(figure, async { JsFuture::from(first).await.map(drop) }, later))
        })
    }

    /// `data` is bytes, unless it `is_record`: an object of arrays.
    pub fn load(
        &self,
        data: &JsValue,
        is_record: bool,
        name: Option<String>,
    ) -> Result<Promise, JsValue> {
        let name = name.map(|name| Message::from(files::excerpt(&name)));
        let origin = match is_record {
            true => Origin::Object(data.clone().unchecked_into(), name.unwrap_or_else(arrays::own)),
            false => {
                Origin::Bytes(bytes_of(data), name.unwrap_or_else(|| Message::verbatim("cloud")))
            }
        };
        self.with(|figure| Ok(load_and_draw(figure, origin, Vec::new())))
    }

    pub fn snapshot(&self) -> Result<JsValue, JsValue> {
        self.with(|figure| Ok(to_js(&figure.scene.snapshot(figure.language))))
    }

    pub fn settings(&self) -> Result<JsValue, JsValue> {
        self.with(|figure| Ok(to_js(&figure.scene.settled_settings())))
    }

    pub fn authoring(&self) -> Result<JsValue, JsValue> {
        self.with(|figure| Ok(to_js(&Authoring::of(&figure.scene))))
    }

    pub fn svg(&self) -> Result<String, JsValue> {
        self.with(|figure| Ok(figure.svg()))
    }

    pub fn csv(&self) -> Result<String, JsValue> {
        self.with(|figure| Ok(figure.scene.subject.keys.to_csv()))
    }

    /// The reader's own arrays, if they are on show.
    pub fn npz(&self) -> Result<Option<Vec<u8>>, JsValue> {
        self.with(|Figure { scene, .. }| {
            let own = scene.subject.arrays().filter(|_| scene.settings.scene == SceneName::File);
            Ok(own.map(|arrays| arrays.to_npz()))
        })
    }

    pub fn weights(&self) -> Result<Option<Vec<u8>>, JsValue> {
        self.with(|figure| {
            let mut network = figure.scene.learner().map(|learner| learner.network());
            let named = network.as_mut().map(|network| network.parameters().into_iter());
            Ok(named.map(|it| crate::arrays::pack(it.map(|(name, it)| (name, &it.value)))))
        })
    }

    pub fn save(&self) -> Result<JsValue, JsValue> {
        self.with(|figure| Ok(figure.save()))
    }
}

fn load_and_draw(figure: &mut Figure, origin: Origin, changes: Vec<Change>) -> Promise {
    let trains = changes.iter().any(concerns_training);
    let load = figure.load(Request { origin, changes, by: By::Script });
    let handle = figure.handle.clone();
    let load_and_train = async move {
        load.await?;
        match handle.with(|figure| trains.then(|| figure.trained())).flatten() {
            Some(trained) => JsFuture::from(trained).await.map(drop),
            None => Ok(()),
        }
    };
    draw_after(figure, load_and_train, Vec::new())
}

fn draw_after(
    figure: &Figure,
    first: impl Future<Output = Result<(), JsValue>> + 'static,
    changes: Vec<Change>,
) -> Promise {
    let handle = figure.handle.clone();
    future_to_promise(async move {
        first.await?;
        let finish = |figure: &mut Figure| {
            if !changes.is_empty() {
                figure.apply(&changes).map_err(|error| figure.error(&error))?;
            }
            Ok::<_, JsValue>(figure.drawn())
        };
        match handle.with(finish) {
            Some(drawn) => JsFuture::from(drawn?).await,
            None => Ok(JsValue::UNDEFINED),
        }
    })
}
