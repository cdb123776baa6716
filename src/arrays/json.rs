//! Arrays from a JSON object of nested lists.
//!
//! serde_json cannot pause, so it parses one level at a time and leaves what is inside as
//! `RawValue`s. The pauses come between those.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Array, ArrayBuilder, Key, RawArrays};
use crate::pace::Pace;
use crate::packed::charset;
use crate::text::{Message, arrays, files};

/// Whether the bytes begin as an object. One with Python's single quotes counts, so that it is
/// refused as bad JSON and not as a bad cloud.
pub fn recognises(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let members = text.strip_prefix(b"{");
    members.is_some_and(|rest| matches!(rest.trim_ascii_start(), [b'"' | b'\'' | b'}', ..]))
}

pub async fn read(bytes: &[u8], pace: &Pace) -> Result<RawArrays, Message> {
    let mut raw = RawArrays::default();
    let original = charset::decode(bytes, &mut raw.notices);
    let json = Json::new(&original, pace).await;
    for (name, value) in json.members().map_err(syntax_error)? {
        pace.work(value.get().len()).await;
        if value.get() != "null"
            && let Some(key) = raw.key(&unquote(json.as_written(name)))?
        {
            let mut builder = ArrayBuilder::new(key, raw.budget());
            json.read_value(value, &mut builder, pace).await?;
            raw.insert(key, builder.finish())?;
        }
    }
    Ok(raw)
}

/// One array of strings, from its own JSON.
pub async fn read_array(key: Key, text: &str, pace: &Pace) -> Result<Array, Message> {
    let (json, mut builder) = (Json::new(text, pace).await, ArrayBuilder::new(key, 0));
    let value = serde_json::from_str(&json.strict).map_err(syntax_error)?;
    json.read_value(value, &mut builder, pace).await?;
    Ok(builder.finish())
}

/// Python writes `NaN` and `Infinity`, which are not JSON. So serde_json parses a copy with zeros of
/// the same length in their place, and each entry is then read from the same span of the original.
struct Json<'a> {
    original: &'a str,
    strict: Cow<'a, str>,
}

impl<'a> Json<'a> {
    async fn new(original: &'a str, pace: &Pace) -> Self {
        let mut strict = Cow::from(original);
        for (word, zeros) in [("NaN", "0.0"), ("Infinity", "0.000000")] {
            pace.work(original.len()).await;
            if strict.contains(word) {
                strict = strict.replace(word, zeros).into();
            }
        }
        pace.work(original.len()).await;
        Self { original, strict }
    }

    /// Where a value begins, in bytes.
    fn offset(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr() - self.strict.as_ptr().addr()
    }

    fn as_written(&self, value: &RawValue) -> &'a str {
        &self.original[self.offset(value)..][..value.get().len()]
    }

    /// The outer object's names and values. This checks the whole file's syntax.
    fn members(&self) -> serde_json::Result<Vec<(&RawValue, &RawValue)>> {
        let mut parser = serde_json::Deserializer::from_str(&self.strict);
        let members = parser.deserialize_map(MembersInOrder)?;
        parser.end()?;
        Ok(members)
    }

    /// The builder refuses a list that is nested too deeply, which bounds the recursion.
    async fn read_value(
        &self,
        value: &RawValue,
        builder: &mut ArrayBuilder,
        pace: &Pace,
    ) -> Result<(), Message> {
        let text = self.as_written(value);
        if !text.starts_with('[') {
            return push_entry(text, builder);
        }
        let items: Vec<&RawValue> = serde_json::from_str(value.get()).map_err(syntax_error)?;
        builder.begin_list(items.len())?;
        for item in items {
            pace.reached(self.offset(item), self.original.len());
            pace.work(item.get().len()).await;
            Box::pin(self.read_value(item, builder, pace)).await?;
        }
        builder.end_list();
        Ok(())
    }
}

fn push_entry(text: &str, builder: &mut ArrayBuilder) -> Result<(), Message> {
    match text {
        "true" | "false" => builder.push_bool(text == "true"),
        _ if text.starts_with('"') => builder.push_text(unquote(text)),
        _ if text.starts_with('{') => Err(builder.wrong_type("{…}")),
        _ => builder
            .push_number(text.parse().map_err(|_| builder.wrong_type(&files::excerpt(text)))?),
    }
}

/// A JSON string's content. One with half a surrogate pair, as a split emoji has, keeps its escapes.
fn unquote(string: &str) -> String {
    serde_json::from_str(string).unwrap_or_else(|_| string.trim_matches('"').into())
}

fn syntax_error(error: serde_json::Error) -> Message {
    if error.is_eof() {
        arrays::json_ends_early()
    } else {
        arrays::bad_json(error.line(), error.column())
    }
}

/// Collects an object's members in the file's order, which a map would lose.
struct MembersInOrder;

impl<'de> Visitor<'de> for MembersInOrder {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
