//! A JSON object of nested lists.
//!
//! `JSON.parse` cannot pause, and rejects the `NaN` that Python writes without naming the array.

use super::{Given, Nested};
use crate::pace::Pace;
use crate::text::{Message, arrays};

const BOM: &[u8] = "\u{FEFF}".as_bytes();

pub fn recognises(bytes: &[u8]) -> bool {
    let start = bytes.strip_prefix(BOM).unwrap_or(bytes).trim_ascii_start().strip_prefix(b"{");
    start.is_some_and(|rest| matches!(rest.trim_ascii_start(), [b'"' | b'\'' | b'}', ..]))
}

pub async fn read(bytes: &[u8], given: &mut Given, pace: &Pace) -> Result<(), Message> {
    let mut json = Json { bytes: bytes.strip_prefix(BOM).unwrap_or(bytes), at: 0 };
    json.expect(b'{')?;
    let mut has_more = !json.take(b'}');
    while has_more {
        let name = json.string()?;
        json.expect(b':')?;
        if json.peek() == Some(b'n') {
            // As if the key were not there.
            (json.word() == "null").then_some(()).ok_or_else(|| json.invalid())?;
        } else if let Some(key) = given.key(&name) {
            let mut nested = Nested::new(key, given.room());
            json.lists(&mut nested, pace).await?;
            given.add(key, nested.finish());
        } else {
            json.skip_value(pace).await?;
        }
        has_more = json.take(b',');
        if !has_more {
            json.expect(b'}')?;
        }
        pace.work(16).await;
    }
    json.peek().map_or(Ok(()), |_| Err(json.invalid()))
}

struct Json<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Json<'a> {
    fn invalid(&self) -> Message {
        if self.at >= self.bytes.len() {
            return arrays::json_ends_early();
        }
        let lines = || self.bytes[..self.at].split(|&byte| byte == b'\n');
        arrays::bad_json(lines().count(), lines().next_back().map_or(0, <[u8]>::len) + 1)
    }

    fn peek(&mut self) -> Option<u8> {
        self.at = self.bytes.len() - self.bytes[self.at..].trim_ascii_start().len();
        self.bytes.get(self.at).copied()
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, byte: u8) -> Result<(), Message> {
        if self.take(byte) { Ok(()) } else { Err(self.invalid()) }
    }

    /// A number, or a word such as `true`.
    fn word(&mut self) -> &'a str {
        let rest = &self.bytes[self.at..];
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let length = rest.iter().take_while(is_part).count();
        self.at += length;
        std::str::from_utf8(&rest[..length]).unwrap_or_default()
    }

    fn string(&mut self) -> Result<String, Message> {
        self.expect(b'"')?;
        let mut units: Vec<u16> = Vec::new();
        loop {
            let rest = &self.bytes[self.at..];
            let plain = rest.iter().take_while(|byte| !b"\"\\".contains(byte)).count();
            units.extend(String::from_utf8_lossy(&rest[..plain]).encode_utf16());
            self.at += plain;
            let hex = |digits| u16::from_str_radix(std::str::from_utf8(digits).ok()?, 16).ok();
            let (unit, length) = match &rest[plain..] {
                [b'"', ..] => break,
                [_, b'u', digits @ ..] => (digits.get(..4).and_then(hex), 6),
                [_, letter, ..] => {
                    let at = b"\"\\/bfnrt".iter().position(|it| it == letter);
                    (at.map(|at| b"\"\\/\x08\x0C\n\r\t"[at].into()), 2)
                }
                _ => (None, 0),
            };
            units.push(unit.ok_or_else(|| self.invalid())?);
            self.at += length;
        }
        self.at += 1;
        Ok(String::from_utf16_lossy(&units))
    }

    async fn lists(&mut self, nested: &mut Nested, pace: &Pace) -> Result<(), Message> {
        loop {
            let began = self.at;
            while self.take(b'[') {
                nested.open()?;
            }
            let is_empty = self.at > began && self.peek() == Some(b']');
            if !is_empty {
                self.entry(nested)?;
            }
            while nested.depth() > 0 && self.take(b']') {
                nested.close()?;
            }
            if nested.depth() == 0 {
                return Ok(());
            }
            self.expect(b',')?;
            pace.reached(self.at, self.bytes.len());
            pace.work(self.at - began).await;
        }
    }

    fn entry(&mut self, nested: &mut Nested) -> Result<(), Message> {
        match self.peek() {
            Some(b'"') => nested.text(self.string()?),
            Some(b'{') => Err(nested.foreign("{…}")),
            _ => match self.word() {
                "true" => nested.number(1.0),
                "false" => nested.number(0.0),
                "null" => Err(nested.foreign("null")),
                word => nested.number(word.parse::<f64>().ok().ok_or_else(|| self.invalid())?),
            },
        }
    }

    /// Up to the comma or the brace that ends it.
    async fn skip_value(&mut self, pace: &Pace) -> Result<(), Message> {
        let mut depth = 0;
        loop {
            match self.peek().ok_or_else(|| self.invalid())? {
                b',' | b'}' | b']' if depth == 0 => return Ok(()),
                b'"' => drop(self.string()?),
                byte => {
                    depth += i32::from(b"[{".contains(&byte)) - i32::from(b"]}".contains(&byte));
                    self.at += 1;
                }
            }
            pace.work(0).await;
        }
    }
}
