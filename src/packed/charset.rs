//! Bytes to text, in the encoding that chardetng detects.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::text::{Message, files};

/// The detector sees this many bytes from the first that is not ASCII. It is slow, and cannot pause.
const SAMPLE: usize = 1 << 16;

/// Decodes a file, and adds a notice if its encoding is not Unicode.
pub fn decode<'a>(bytes: &'a [u8], notices: &mut Vec<Message>) -> Cow<'a, str> {
    let (text, encoding) = decode_for(bytes, &browser_locale());
    // UTF-16, too, has UTF-8 as its output encoding.
    if encoding.output_encoding() != UTF_8 {
        notices.push(files::encoding(encoding.name()));
    }
    text
}

/// Decodes for a user with this locale. A byte-order mark overrides the detector.
pub fn decode_for<'a>(bytes: &'a [u8], locale: &str) -> (Cow<'a, str>, &'static Encoding) {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    let guess = detector.guess(Some(domain_hint(locale).as_bytes()), Utf8Detection::Allow);
    let (text, encoding, _) = guess.decode(bytes);
    (text, encoding)
}

/// chardetng takes a top-level domain as its hint, so it gets the region: `jp` for `ja-Jpan-JP`.
fn domain_hint(locale: &str) -> String {
    locale.split('-').nth(2).unwrap_or("com").to_ascii_lowercase()
}

/// `navigator.language`, with its likely script and region filled in.
#[cfg(target_arch = "wasm32")]
fn browser_locale() -> String {
    let tag = web_sys::window().and_then(|window| window.navigator().language());
    let locale = tag.and_then(|tag| js_sys::Intl::Locale::new(&tag).ok());
    locale.map(|locale| locale.maximize().base_name().into()).unwrap_or_default()
}

#[cfg(not(target_arch = "wasm32"))]
fn browser_locale() -> String {
    "en-Latn-US".into()
}
