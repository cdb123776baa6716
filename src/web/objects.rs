//! Reads arrays from a JavaScript object, pausing as a file's reader does.

use js_sys::{Array, ArrayBuffer, Float64Array, Object};
use wasm_bindgen::prelude::*;

use super::dom;
use crate::arrays::{Arrays, Given, Nested};
use crate::pace::Pace;
use crate::text::Message;

/// Of a typed array, this many numbers are copied between two pauses.
const CHUNK: u32 = 1 << 14;

#[wasm_bindgen]
extern "C" {
    /// Throws for an array of `BigInt`s.
    #[wasm_bindgen(js_namespace = Reflect, js_name = construct, catch)]
    fn construct(class: &JsValue, arguments: &Array) -> Result<Float64Array, JsValue>;
}

pub async fn read(object: &Object, pace: &Pace) -> Result<Arrays, Message> {
    let mut given = Given::default();
    for name in Object::keys(object).iter().filter_map(|name| name.as_string()) {
        let value = dom::property(object, &name);
        if let Some(key) = (!value.is_null_or_undefined()).then(|| given.key(&name)).flatten() {
            let mut nested = Nested::new(key, given.room());
            walk(value, &mut nested, pace).await?;
            given.add(key, nested.finish());
        }
    }
    given.check(pace).await
}

fn as_doubles(item: &JsValue) -> Option<Float64Array> {
    let class =
        ArrayBuffer::is_view(item).then(|| dom::property(&js_sys::global(), "Float64Array"))?;
    construct(&class, &Array::of1(item)).ok()
}

async fn walk(mut item: JsValue, nested: &mut Nested, pace: &Pace) -> Result<(), Message> {
    // The lists that are open, each with its length and the index of its next item.
    let mut open: Vec<(Array, u32, u32)> = Vec::new();
    loop {
        if let Some(number) = item.as_f64().or_else(|| item.as_bool().map(f64::from)) {
            nested.number(number)?;
        } else if Array::is_array(&item) {
            nested.open()?;
            let list: Array = item.unchecked_into();
            open.push((list.clone(), list.length(), 0));
        } else if let Some(text) = item.as_string() {
            nested.text(text)?;
        } else if let Some(row) = as_doubles(&item) {
            typed_row(&row, nested, pace).await?;
        } else {
            let kind =
                if item.is_null() { Some("null".into()) } else { item.js_typeof().as_string() };
            return Err(nested.foreign(&kind.unwrap_or_default()));
        }
        while open.pop_if(|(_, length, next)| next == length).is_some() {
            nested.close()?;
        }
        let Some((list, _, next)) = open.last_mut() else { return Ok(()) };
        item = list.get(*next);
        *next += 1;
        pace.work(0).await;
    }
}

async fn typed_row(row: &Float64Array, nested: &mut Nested, pace: &Pace) -> Result<(), Message> {
    nested.open()?;
    for start in (0..row.length()).step_by(CHUNK as usize) {
        let numbers = row.subarray(start, start.saturating_add(CHUNK)).to_vec();
        numbers.iter().try_for_each(|&number| nested.number(number))?;
        pace.work(2 * numbers.len()).await;
    }
    nested.close()
}
