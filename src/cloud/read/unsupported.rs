//! Recognises files that people mistake for readable ones, so that the refusal can name them.

use super::lines::Lines;
use crate::text::{Message, files};

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "ZIP (XLSX, NPZ…)"),
    (b"\xD0\xCF\x11\xE0", "XLS"),
    (b"\x1F\x8B", "gzip"),
    (b"\x89PNG", "PNG"),
    (b"\xFF\xD8\xFF", "JPEG"),
    (b"GIF8", "GIF"),
    (b"%PDF", "PDF"),
    (b"version https://git-lfs", "Git LFS pointer"),
];

const FROM_HDF5: &str =
    r#"import h5py, numpy; numpy.savez("out.npz", data=h5py.File("in.h5")["data"][:100])"#;
const FROM_LAS: &str = r#"import laspy, numpy; p = laspy.read("in.las").xyz; numpy.save("out.npy", p[::1 + len(p) // 2000000])"#;
const FROM_GLTF: &str = r#"import trimesh; trimesh.load("in.glb", force="mesh").export("out.ply")"#;

/// Binary glTF, or JSON with one of glTF's members near its start.
pub fn is_gltf(bytes: &[u8]) -> bool {
    let start: Vec<u8> =
        bytes.iter().take(1 << 12).copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let has = |member: &[u8]| start.windows(member.len()).any(|it| it == member);
    bytes.starts_with(b"glTF")
        || (start.starts_with(b"{") && (has(b"\"asset\":{") || has(b"\"accessors\":[{")))
}

pub fn check_bytes(bytes: &[u8]) -> Result<(), Message> {
    Err(match bytes {
        [0x89, b'H', b'D', b'F', ..] => files::convert("HDF5", FROM_HDF5),
        [b'L', b'A', b'S', b'F', ..] => files::convert("LAS", FROM_LAS),
        _ if is_gltf(bytes) => files::convert("glTF", FROM_GLTF),
        _ => match SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
            Some(&(_, kind)) => files::unsupported(kind),
            None => return Ok(()),
        },
    })
}

/// Whether more than one in fifty of the first characters is a control character that text does not use.
fn is_binary(text: &str) -> bool {
    let controls = text.chars().take(4096).filter(|c| matches!(c, '\0'..'\t' | '\x0E'..'\x1A'));
    controls.count() * 50 > text.chars().take(4096).count()
}

pub fn check_text(text: &str) -> Result<(), Message> {
    let start: String = text.split_whitespace().flat_map(str::chars).take(200).collect();
    let start = start.to_ascii_lowercase();
    let opens_with = |openings: &[&str]| openings.iter().any(|opening| start.starts_with(opening));
    if is_binary(text) {
        Err(files::unknown_binary())
    } else if start.is_empty() {
        Err(files::empty())
    } else if opens_with(&["<!doctype", "<html", "<?xml", "<svg", "<!--"]) {
        Err(files::unsupported("HTML/XML"))
    } else if opens_with(&["{\"", "[{"]) {
        Err(files::unsupported("JSON"))
    } else if Lines::head(text).take(20).any(|line| line.starts_with("newmtl ")) {
        Err(files::materials())
    } else {
        Ok(())
    }
}
