//! Reads arrays from a JavaScript object, pausing as a file's reader does.

use js_sys::{Array, ArrayBuffer, Float64Array, Object};
use wasm_bindgen::prelude::*;

use super::dom;
use crate::arrays::{ArrayBuilder, Arrays, RawArrays};
use crate::pace::Pace;
use crate::text::Message;

/// Of a typed array, this many numbers are copied between two pauses.
const CHUNK: u32 = 1 << 14;

#[wasm_bindgen]
extern "C" {
    /// Converts any typed array, but throws for an array of `BigInt`s.
    #[wasm_bindgen(js_namespace = Float64Array, js_name = from, catch)]
    fn to_float64(typed: &JsValue) -> Result<Float64Array, JsValue>;
}

pub async fn read(object: &Object, pace: &Pace) -> Result<Arrays, Message> {
    let mut raw = RawArrays::default();
    for name in Object::keys(object).iter().filter_map(|name| name.as_string()) {
        let value = dom::property(object, &name);
        if !value.is_null_or_undefined()
            && let Some(key) = raw.key_or_ignore(&name)
        {
            let mut builder = ArrayBuilder::new(key, raw.budget());
            read_value(value, &mut builder, pace).await?;
            raw.insert(key, builder.finish());
        }
    }
    raw.validate(pace).await
}

/// The builder refuses a list that is nested too deeply, which bounds the recursion.
async fn read_value(
    value: JsValue,
    builder: &mut ArrayBuilder,
    pace: &Pace,
) -> Result<(), Message> {
    if let Some(number) = value.as_f64().or_else(|| value.as_bool().map(f64::from)) {
        builder.push_number(number)
    } else if let Some(text) = value.as_string() {
        builder.push_text(text)
    } else if let Some(list) = value.dyn_ref::<Array>() {
        builder.begin_list()?;
        for item in list.iter() {
            Box::pin(read_value(item, builder, pace)).await?;
            pace.tick().await;
        }
        builder.end_list()
    } else if ArrayBuffer::is_view(&value)
        && let Ok(row) = to_float64(&value)
    {
        builder.begin_list()?;
        for start in (0..row.length()).step_by(CHUNK as usize) {
            let numbers = row.subarray(start, start.saturating_add(CHUNK)).to_vec();
            numbers.iter().try_for_each(|&number| builder.push_number(number))?;
            pace.work(2 * numbers.len()).await;
        }
        builder.end_list()
    } else if value.is_null() {
        Err(builder.wrong_type("null"))
    } else {
        Err(builder.wrong_type(&value.js_typeof().as_string().unwrap_or_default()))
    }
}
