//! What the TypeScript shim calls. The public interface is `www/element/index.ts`.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Float32Array, Float64Array, Function, Object, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{HtmlCanvasElement, HtmlElement};

use super::authoring::Authoring;
use super::dom::{self, to_js};
use super::figure::{Figure, Handle};
use super::file_buffer::FileBuffer;
use super::loader::DataSource;
use super::objects::to_text;
use super::saved::Restored;
use super::{pictures, slices};
use crate::attention::{Matrix, Temperature, fused_attention};
use crate::cloud::read::read;
use crate::model::Operand;
use crate::pace::{Pace, finish};
use crate::scene::{ExportData, Scene, SceneState, Snapshot, share};
use crate::session::{Actor, Fetch, Session, SetOutcome, Try};
use crate::settings::{Change, Refusal, Setting};
use crate::text::{Language, Message, files, refusals};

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

/// Copies a typed array into a matrix. It fails where memory runs out, and a plain copy would trap.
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
    let contents = FileBuffer::of(bytes)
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

/// The argument of `set`. Arrays become lists, arrays of arrays rows, and `null` the default.
fn parse_changes(settings: &JsValue) -> Result<Vec<Change>, Refusal> {
    if !settings.is_object() {
        return Err(refusals::not_an_object().into());
    }
    let mut changes = Vec::new();
    for name in
        Object::keys(settings.unchecked_ref::<Object>()).iter().filter_map(|key| key.as_string())
    {
        let value = dom::property(settings, &name);
        if value.is_undefined() {
            continue;
        }
        let setting = Setting::named(&name)?;
        changes.push(match value.dyn_ref::<Array>() {
            _ if value.is_null() => Change::Reset(setting),
            Some(rows) if rows.get(0).is_array() => setting.parse(&String::from(rows.join(";")))?,
            _ => setting.parse(&to_text(&value).unwrap_or_default())?,
        });
    }
    Ok(changes)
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
        restored: Option<Restored>,
        on_change: Function,
    ) -> Result<Self, JsError> {
        let session = match restored {
            Some(Restored(saved)) => Session::restore(saved),
            None => Scene::new(SceneState::default()).map(Session::new),
        };
        let session = session.map_err(|refusal| JsError::new(refusal.for_author().english()))?;
        let mounted = Self(Figure::mount(host, root, session, on_change));
        mounted.moved();
        Ok(mounted)
    }

    fn handle(&self) -> Handle {
        Handle(Rc::downgrade(&self.0))
    }

    /// Runs `act` on the figure. It reads the attributes first, since those that were set earlier in
    /// this task have not reached the observer yet.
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
            let language = figure.language();
            let error = move |refusal: &Refusal| JsError::new(refusal.for_author().get(language));
            let changes = parse_changes(settings).map_err(|refusal| error(&refusal))?;
            let awaits_training = changes.is_empty()
                || changes.iter().any(|change| change.setting().properties().affects_training);
            let steps = changes.iter().find_map(|change| match change {
                Change::Trained(steps) => Some(*steps),
                _ => None,
            });
            let goal = awaits_training.then_some(steps.unwrap_or(0));
            let settings = &figure.session().scene().settings;
            if settings.with(&changes) != *settings {
                figure.stop_typing();
            }
            let outcome = figure.change(|session| session.set(changes));
            Ok(match outcome.map_err(|refusal| error(&refusal))? {
                SetOutcome::Fetch(Fetch { id, url }) => {
                    let read = figure.read(id, DataSource::Url(url), Actor::Script);
                    draw_after(self.handle(), read, goal)
                }
                SetOutcome::Waiting(pending) => {
                    let loaded = JsFuture::from(figure.drawn());
                    let applied = async move {
                        loaded.await?;
                        pending.get().map_or(Ok(()), |refusal| Err(error(refusal).into()))
                    };
                    draw_after(self.handle(), applied, goal)
                }
                SetOutcome::Done => {
                    let drawn = figure.drawn();
                    match goal.and_then(|_| figure.trained()) {
                        Some(trained) => draw_after(self.handle(), JsFuture::from(trained), goal),
                        None => drawn,
                    }
                }
            })
        })?
    }

    pub fn translate(&self, sentence: String) -> Result<(), JsValue> {
        self.with(|figure| figure.change(|session| session.translate(sentence)))
    }

    pub fn choose(&self, settings: &JsValue) -> Result<Promise, JsValue> {
        self.with(|figure| {
            let chosen = parse_changes(settings).and_then(|it| figure.change(|s| s.choose(&it)));
            chosen.map_err(|refusal| figure.error(&refusal.for_author()))?;
            Ok(figure.drawn())
        })?
    }

    /// `data` is bytes, unless it `is_record`: an object of arrays.
    pub fn load(
        &self,
        data: &JsValue,
        is_record: bool,
        name: Option<String>,
    ) -> Result<Promise, JsValue> {
        let name = name.map_or_else(files::unnamed, |name| files::excerpt(&name).into());
        self.with(|figure| {
            // This frees the bytes of the load that it overtakes, before it takes its own.
            let id = figure.change(|session| session.begin_load(name, Vec::new(), Actor::Script));
            let source = if is_record {
                DataSource::Object(data.clone().unchecked_into())
            } else {
                DataSource::of_bytes(data)
            };
            draw_after(self.handle(), figure.read(id, source, Actor::Script), None)
        })
    }

    /// `pairs` are a try's `[name, value]`s.
    pub fn press(&self, pairs: JsValue) -> Result<(), JsValue> {
        let pairs: Vec<_> = serde_wasm_bindgen::from_value(pairs)?;
        self.with(|figure| figure.press(Try::parse(&pairs)))
    }

    #[wasm_bindgen(js_name = isOn)]
    pub fn is_on(&self, pairs: JsValue) -> Result<Option<bool>, JsValue> {
        let pairs: Vec<_> = serde_wasm_bindgen::from_value(pairs)?;
        self.with_scene(|scene| Try::parse(&pairs).ok()?.is_on(scene))
    }

    /// `to_rows(numbers, cols)` cuts a typed array into plain rows.
    pub fn snapshot(&self, to_rows: &Function) -> Result<Object, JsValue> {
        let rows = |operand: Option<&Operand>| -> Result<JsValue, JsValue> {
            let Some(operand) = operand else { return Ok(JsValue::NULL) };
            let blocks = operand.blocks().map(|block| {
                let numbers = Float64Array::from(block.as_slice());
                to_rows.call2(&JsValue::UNDEFINED, &numbers, &block.cols().into())
            });
            Ok(blocks.collect::<Result<Array, _>>()?.flat(1).into())
        };
        self.with(|figure| {
            let snapshot = Snapshot::of(figure.session().scene(), figure.jobs(), figure.language());
            let operands = dom::object(&[("k", rows(snapshot.k)?), ("v", rows(snapshot.v)?)]);
            Ok(Object::assign(to_js(&snapshot).unchecked_ref(), operands.unchecked_ref()))
        })?
    }

    pub fn settings(&self) -> Result<JsValue, JsValue> {
        self.with_scene(|scene| to_js(&scene.resolved_settings()))
    }

    pub fn authoring(&self) -> Result<JsValue, JsValue> {
        self.with(|figure| to_js(&Authoring::of(figure.session())))
    }

    #[wasm_bindgen(js_name = exportData)]
    pub fn export_data(&self) -> Result<JsValue, JsValue> {
        self.with_scene(|scene| to_js(&ExportData::of(scene)))
    }

    #[wasm_bindgen(js_name = csvComments)]
    pub fn csv_comments(&self) -> Result<String, JsValue> {
        self.with_scene(|scene| scene.dataset.keys.csv_comments())
    }

    pub fn svg(&self, is_head_only: bool) -> Result<String, JsValue> {
        self.with(|figure| figure.export(is_head_only, pictures::svg))?
    }

    pub fn canvas(&self, is_head_only: bool) -> Result<Option<HtmlCanvasElement>, JsValue> {
        self.with(|figure| figure.export(is_head_only, pictures::canvas))?
    }

    pub fn csv(&self) -> Result<String, JsValue> {
        self.with_scene(|scene| {
            if scene.is_missing() { String::new() } else { scene.dataset.keys.to_csv() }
        })
    }

    /// Runs an export that may run out of memory, and gives its error in the figure's language.
    fn bytes<T>(&self, write: impl FnOnce(&Session) -> Result<T, Message>) -> Result<T, JsValue> {
        self.with(|figure| write(figure.session()).map_err(|reason| figure.error(&reason)))?
    }

    /// The reader's own arrays, if they are on show.
    pub fn npz(&self) -> Result<Option<Uint8Array>, JsValue> {
        self.bytes(|session| {
            let arrays =
                session.scene().dataset.arrays().filter(|_| session.scene().has_own_arrays());
            arrays.map(|arrays| arrays.to_npz()).transpose()
        })
    }

    #[wasm_bindgen(js_name = arraysToShare, unchecked_return_type = "Promise<Uint8Array | undefined>")]
    pub fn arrays_to_share(&self, is_head_only: bool) -> Result<Promise, JsValue> {
        self.with(|figure| {
            let scene = figure.session().scene().clone();
            slices::promise(figure.language(), None, async move |pace| {
                Ok(share::to_npz::<Uint8Array>(&scene, is_head_only, pace).await?.into())
            })
        })
    }

    pub fn weights(&self) -> Result<Option<Uint8Array>, JsValue> {
        self.bytes(|session| {
            let Some(learner) = session.scene().models.selected() else { return Ok(None) };
            let mut network = learner.network();
            let tensors = network.parameters().into_iter();
            crate::arrays::pack(tensors.map(|(name, tensor)| (name, &tensor.value))).map(Some)
        })
    }

    #[wasm_bindgen(js_name = isLoading)]
    pub fn is_loading(&self) -> Result<bool, JsValue> {
        self.with(|figure| figure.session().loading().is_some())
    }

    #[wasm_bindgen(unchecked_return_type = "Promise<Uint8Array | undefined>")]
    pub fn save(&self, is_wanted: Function) -> Result<Promise, JsValue> {
        self.with(|figure| {
            let saved = figure.session().save();
            slices::promise(figure.language(), Some(is_wanted), async move |pace| {
                Ok(saved.write::<Uint8Array>(pace).await?.into())
            })
        })
    }
}

/// Resolves after `first`, then any training to `goal`, and then the picture. Rejects if that
/// training is stopped short.
fn draw_after<T>(
    handle: Handle,
    first: impl Future<Output = Result<T, JsValue>> + 'static,
    goal: Option<u32>,
) -> Promise {
    future_to_promise(async move {
        first.await?;
        if let Some(goal) = goal {
            if let Some(trained) = handle.with(Figure::trained).flatten() {
                JsFuture::from(trained).await?;
            }
            let check = |figure: &mut Figure| match figure.session().scene().steps() {
                steps if steps < goal => {
                    Err(figure.error(&refusals::stopped(steps as usize, goal as usize)))
                }
                _ => Ok(()),
            };
            handle.with(check).transpose()?;
        }
        match handle.with(Figure::drawn) {
            Some(drawn) => JsFuture::from(drawn).await,
            None => Ok(JsValue::UNDEFINED),
        }
    })
}
