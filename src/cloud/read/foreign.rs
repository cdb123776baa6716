//! Files that people mistake for readable ones, named in the refusal.

use crate::text::{Message, files};

const SIGNATURES: [(&[u8], &str); 11] = [
    (b"PK\x03\x04", "ZIP (XLSX, NPZ…)"),
    (b"\xD0\xCF\x11\xE0", "XLS"),
    (b"\x1F\x8B", "gzip"),
    (b"\x89PNG", "PNG"),
    (b"\xFF\xD8\xFF", "JPEG"),
    (b"GIF8", "GIF"),
    (b"%PDF", "PDF"),
    (b"\x89HDF", "HDF5"),
    (b"LASF", "LAS"),
    (b"glTF", "glTF"),
    (b"version https://git-lfs", "Git LFS pointer"),
];

pub fn check_bytes(bytes: &[u8]) -> Result<(), Message> {
    let found = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature));
    found.map_or(Ok(()), |&(_, kind)| Err(files::foreign(kind)))
}

pub fn check_text(text: &str) -> Result<(), Message> {
    let start: String = text.split_whitespace().flat_map(str::chars).take(200).collect();
    let start = start.to_ascii_lowercase();
    let opens_with = |openings: &[&str]| openings.iter().any(|opening| start.starts_with(opening));
    if opens_with(&["<!doctype", "<html", "<?xml", "<svg", "<!--"]) {
        Err(files::foreign("HTML/XML"))
    } else if opens_with(&["{\"", "[[", "[{"]) {
        Err(files::foreign("JSON"))
    } else if opens_with(&["solid"]) && start.contains("facetnormal") {
        Err(files::foreign("STL"))
    } else {
        Ok(())
    }
}
