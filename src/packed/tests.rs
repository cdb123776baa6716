use std::io::Write;

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};
use flate2::write::GzEncoder;
use wasm_bindgen_test::wasm_bindgen_test;

use super::npz::Npz;
use super::*;
use crate::pace::finish;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn archive_of(file: &[u8]) -> Vec<u8> {
    npz::write(&[("q", (Vec::new(), file.into()))]).unwrap()
}

fn unpacked(text: &str) -> Result<Vec<u8>, String> {
    assert!(is_base64(text.as_bytes()));
    finish(unpack_base64(text.as_bytes(), &Pace::default())).map_err(|why| why.english().to_owned())
}

#[wasm_bindgen_test(unsupported = test)]
fn base64_is_read_in_either_alphabet_and_refused_when_cut_short() {
    let file: Vec<u8> = (0..=255).collect();
    let archive = archive_of(&file);
    for (packed, inside) in [(gzip(&file), &file), (archive.clone(), &archive)] {
        let (in_page, in_link) =
            (BASE64_STANDARD.encode(&packed), BASE64_URL_SAFE_NO_PAD.encode(&packed));
        let wrapped = format!("\n  {}\r\n{}\n", &in_page[..76], &in_page[76..]);
        for text in [in_page, wrapped, format!("{in_link}).")] {
            assert_eq!(unpacked(&text).as_ref(), Ok(inside));
        }
        for length in 5..in_link.len() - 4 {
            assert!(unpacked(&in_link[..length]).unwrap_err().contains("link was cut short"));
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn unpacking_stops_soon_after_the_limit() {
    let mut bytes = Vec::new();
    let may_go_on = |_: &_, bytes: &[u8]| bytes.len() <= 3 * CHUNK;
    let endless = finish(read_to_end(io::repeat(0), &mut bytes, &Pace::default(), may_go_on));
    assert_eq!((endless.unwrap_err().kind(), bytes.len()), (ErrorKind::FileTooLarge, 4 * CHUNK));
}

#[wasm_bindgen_test(unsupported = test)]
fn only_numpys_files_may_pass_64_mb() {
    let fits = |start: &[u8], megabytes: f64| check_size(start, megabytes * 1_048_576.0).is_ok();
    assert!(fits(b"1,2,3", 64.0) && !fits(b"1,2,3", 64.001));
    assert!(fits(npz::MAGIC, 512.0) && fits(npy::MAGIC, 512.0) && !fits(npz::MAGIC, 513.0));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_damaged_member_is_refused_with_its_cause() {
    let whole = archive_of(&[7; 600]);
    let directory = whole.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    let (method, deflate, bzip2) = (directory + 10, 8, 12);
    for (at, byte, cause) in [
        (300, 8, files::bad_checksum()),
        (method, deflate, files::corrupt()),
        (method, bzip2, files::unknown_compression()),
    ] {
        let mut bytes = whole.clone();
        bytes[at] = byte;
        assert_eq!(finish(Npz::open(&bytes).unwrap().read(0, &Pace::default())), Err(cause));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn labels_are_decoded_for_the_users_locale() {
    for (locale, encoding, labels) in [
        ("zh-Hant-TW", BIG5, ["椅腳", "椅面", "椅背"]),
        ("en-Latn-US", BIG5, ["椅腳", "椅面", "椅背"]),
        ("zh-Hans-CN", GBK, ["椅腿", "坐垫", "靠背"]),
        ("ja-Jpan-JP", SHIFT_JIS, ["脚", "座面", "背もたれ"]),
        ("de-Latn-DE", WINDOWS_1252, ["Füße", "Sitzfläche", "Rücken"]),
        ("en-Latn-US", WINDOWS_1252, ["Füße", "Sitzfläche", "Rücken"]),
        ("zh-Hant-TW", UTF_8, ["Füße", "座面", "椅背"]),
    ] {
        // The labels begin after more than the detector's sample of plain ASCII.
        let rows = labels.map(|label| format!("1,2,3,{label}\r\n")).concat();
        let text = "0,0,0,\r\n".repeat(10_000) + &rows.repeat(8);
        let (bytes, ..) = encoding.encode(&text);
        let (decoded, detected) = charset::decode_for(&bytes, locale);
        assert_eq!(detected, encoding, "{locale}");
        assert!(decoded == text, "{locale}");
    }
}
