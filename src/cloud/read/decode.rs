//! Bytes to text: UTF-8, UTF-16, Big5 or Windows-1252.

use std::borrow::Cow;

use crate::pace::Pace;
use crate::text::{Message, files};

const CHUNK: usize = 1 << 16;

/// `None` if the bytes are not UTF-16.
pub async fn from_utf16(bytes: &[u8], pace: &Pace) -> Option<String> {
    let unit = utf16_order(bytes)?;
    let mut text = String::new();
    for c in char::decode_utf16(bytes.as_chunks().0.iter().map(|&pair| unit(pair))) {
        text.extend(Some(c.unwrap_or('\u{FFFD}')).filter(|&c| c != '\u{FEFF}'));
        pace.work(0).await;
    }
    Some(text)
}

pub async fn decode<'a>(
    bytes: &'a [u8],
    notices: &mut Vec<Message>,
    pace: &Pace,
) -> Result<Cow<'a, str>, Message> {
    if is_binary(bytes) {
        return Err(files::unknown_binary());
    }
    if let Ok(text) = std::str::from_utf8(bytes) {
        return Ok(text.trim_start_matches('\u{FEFF}').into());
    }
    // Many good characters to each bad byte: it is UTF-8, with some damage.
    let (mut wide, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        wide += chunk.valid().len() - chunk.valid().chars().count();
        bad += chunk.invalid().len();
    }
    if wide > 50 * bad {
        return Ok(String::from_utf8_lossy(
            bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes),
        ));
    }
    let candidates: &[&str] =
        if looks_western(bytes) { &["Windows-1252"] } else { &["Big5", "Windows-1252"] };
    'encodings: for &encoding in candidates {
        let mut text = String::new();
        let mut rest = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        while !rest.is_empty() {
            // No Big5 character ends in a byte below 0x40, so a cut after one is safe.
            let cut = rest.iter().skip(CHUNK).position(|&b| b < 0x40);
            let (chunk, after) = rest.split_at(cut.map_or(rest.len(), |at| CHUNK + at + 1));
            let Some(decoded) = decode_legacy(chunk, encoding) else { continue 'encodings };
            text += &decoded;
            rest = after;
            pace.work(chunk.len()).await;
        }
        notices.push(files::encoding(encoding));
        return Ok(text.into());
    }
    Err(files::unknown_binary())
}

/// By its byte-order mark or, without one, by the zero half of ASCII characters.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    let pairs = &bytes[..bytes.len().min(512)].as_chunks::<2>().0;
    let mostly_ascii = |zero: usize| {
        2 * pairs.iter().filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0).count() > pairs.len()
    };
    match bytes {
        [0xFF, 0xFE, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => Some(u16::from_be_bytes),
        _ if mostly_ascii(1) => Some(u16::from_le_bytes),
        _ if mostly_ascii(0) => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(4096)];
    head.iter().filter(|&&b| b < 9 || (14..26).contains(&b)).count() * 50 > head.len()
}

/// "Rückenlehne" is valid Big5 too, but its high bytes are lone accented letters.
fn looks_western(bytes: &[u8]) -> bool {
    let first = bytes.iter().position(|b| !b.is_ascii()).unwrap_or(0);
    bytes[first..].windows(2).take(CHUNK).all(|w| w[0] < 0x80 || (w[0] >= 0xC7 && w[1] < 0x80))
}

#[cfg(target_arch = "wasm32")]
fn decode_legacy(bytes: &[u8], encoding: &str) -> Option<String> {
    let options = web_sys::TextDecoderOptions::new();
    options.set_fatal(true);
    let decoder = web_sys::TextDecoder::new_with_label_and_options(encoding, &options).ok()?;
    decoder.decode_with_u8_array(bytes).ok()
}

#[cfg(not(target_arch = "wasm32"))]
fn decode_legacy(bytes: &[u8], encoding: &str) -> Option<String> {
    let encoding = encoding_rs::Encoding::for_label(encoding.as_bytes())?;
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
}
