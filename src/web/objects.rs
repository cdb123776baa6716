//! Reads arrays from a JavaScript object, pausing as a file's reader does.
//!
//! The object is the page's, so any getter or proxy in it may throw. An exception must not unwind
//! through Rust, and so every read here catches.

use js_sys::{Array, ArrayBuffer, Reflect, Symbol, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::arrays::{ArrayBuilder, Arrays, RawArrays};
use crate::pace::Pace;
use crate::packed::scalar::{Kind, Scalar, bytes_as_text};
use crate::text::{Message, arrays, files};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Object, js_name = keys, catch)]
    fn keys_of(object: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(js_namespace = Array, js_name = isArray, catch)]
    fn is_list(value: &JsValue) -> Result<bool, JsValue>;
    #[wasm_bindgen(js_namespace = Array, js_name = from, catch)]
    fn plain_copy(list: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(js_name = Uint8Array, extends = Uint8Array)]
    type ByteView;
    #[wasm_bindgen(constructor, js_class = Uint8Array, catch)]
    fn new(buffer: &JsValue, offset: &JsValue, length: usize) -> Result<ByteView, JsValue>;
    #[wasm_bindgen(js_name = String, catch)]
    pub fn to_text(value: &JsValue) -> Result<String, JsValue>;
}

/// Why reading stopped.
enum Failure {
    Refused(Message),
    Threw(JsValue),
}

impl From<Message> for Failure {
    fn from(reason: Message) -> Self {
        Self::Refused(reason)
    }
}

impl From<JsValue> for Failure {
    fn from(error: JsValue) -> Self {
        Self::Threw(error)
    }
}

fn threw(place: &str, error: &JsValue) -> Message {
    arrays::threw(place, files::excerpt(&to_text(error).unwrap_or_default()))
}

pub async fn read(object: &JsValue, pace: &Pace) -> Result<Arrays, Message> {
    let mut raw = RawArrays::default();
    for name in keys_of(object).map_err(|error| threw("{…}", &error))?.iter() {
        let text = name.as_string().unwrap_or_default();
        let value =
            Reflect::get(object, &name).map_err(|error| threw(&files::excerpt(&text), &error))?;
        if !value.is_null_or_undefined()
            && let Some(key) = raw.key(&text)?
        {
            let mut builder = ArrayBuilder::new(key, raw.budget());
            match read_value(&value, &mut builder, pace).await {
                Ok(()) => raw.insert(key, builder.finish())?,
                Err(Failure::Refused(reason)) => return Err(reason),
                Err(Failure::Threw(error)) => return Err(threw(&builder.path(), &error)),
            }
        }
    }
    Arrays::new(raw, pace).await
}

/// The builder refuses a list that is nested too deeply, which bounds the recursion.
async fn read_value(
    value: &JsValue,
    builder: &mut ArrayBuilder,
    pace: &Pace,
) -> Result<(), Failure> {
    if let Some(truth) = value.as_bool() {
        builder.push_bool(truth)?;
    } else if let Some(number) = value.as_f64() {
        builder.push_number(number)?;
    } else if let Some(text) = value.as_string() {
        pace.work(text.len()).await;
        builder.push_text(text)?;
    } else if is_list(value)? {
        let length = number_property(value, "length")? as u32;
        builder.begin_list(length as usize)?;
        let items = plain_copy(value)?;
        for item in (0..length).map(|index| items.get(index)) {
            // Most items are numbers, which are not worth a future each.
            match item.as_f64() {
                Some(number) => builder.push_number(number)?,
                None => Box::pin(read_value(&item, builder, pace)).await?,
            }
            pace.tick().await;
        }
        builder.end_list();
    } else if let Some(scalar) = typed_array_scalar(value)? {
        let size = number_property(value, "byteLength")? as usize;
        if builder.expects_name() && scalar.size == 1 {
            return Ok(builder.push_text(bytes_as_text(&bytes_of(value, size)?))?);
        }
        builder.begin_list(size / scalar.size)?;
        builder.push_numbers(scalar, &bytes_of(value, size)?)?;
        builder.end_list();
        pace.work(size).await;
    } else if value.is_null() {
        return Err(builder.wrong_type("null").into());
    } else {
        return Err(builder.wrong_type(&value.js_typeof().as_string().unwrap_or_default()).into());
    }
    Ok(())
}

fn number_property(object: &JsValue, name: &str) -> Result<f64, JsValue> {
    Ok(Reflect::get(object, &name.into())?.as_f64().unwrap_or_default())
}

/// The type of a typed array's entries, or `None` for anything else.
fn typed_array_scalar(value: &JsValue) -> Result<Option<Scalar>, JsValue> {
    if !ArrayBuffer::is_view(value) {
        return Ok(None);
    }
    let class = Reflect::get(value, &Symbol::to_string_tag())?.as_string().unwrap_or_default();
    let kind = match class.trim_start_matches("Big").get(..3) {
        Some("Flo") => Kind::Float,
        Some("Int") => Kind::Signed,
        _ => Kind::Unsigned,
    };
    let scalar = Scalar::new(kind, number_property(value, "BYTES_PER_ELEMENT")? as usize);
    Ok(scalar.is_number().then_some(scalar))
}

fn bytes_of(typed_array: &JsValue, size: usize) -> Result<Vec<u8>, JsValue> {
    let [buffer, offset] =
        ["buffer", "byteOffset"].map(|name| Reflect::get(typed_array, &name.into()));
    Ok(ByteView::new(&buffer?, &offset?, size)?.to_vec())
}
