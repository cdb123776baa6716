//! One reader a format. A file's content, never its name, decides which.

pub mod binary;
mod contents;
mod decode;
mod foreign;
mod header;
mod labels;
mod lines;
mod names;
pub mod npy;
mod npz;
mod obj;
mod off;
mod pcd;
mod ply;
mod printed;
mod stl;
mod sweep;
mod unnamed;

mod table;

pub use contents::Contents;
pub use labels::Labels;

use super::Up;
use crate::pace::Pace;
use crate::text::{Message, files};

pub const MAX_BYTES: usize = 64 << 20;
/// Of a batch, this many clouds are kept.
pub const MAX_CLOUDS: u32 = 100;

/// Takes a float, since a file's size need not fit wasm's 32-bit `usize`.
pub fn check_size(bytes: f64) -> Result<(), Message> {
    if bytes > MAX_BYTES as f64 { Err(files::too_many_bytes(MAX_BYTES >> 20)) } else { Ok(()) }
}

/// Whether it is for these readers, though it begins as a file of attention does.
pub fn claims(bytes: &[u8]) -> bool {
    npz::recognises(bytes) || foreign::is_gltf(bytes)
}

/// The file's cloud, or the first of a batch.
pub async fn read(bytes: &[u8], pace: &Pace) -> Result<Contents, Message> {
    read_batch(bytes, None, 1, pace).await.map(|mut clouds| clouds.remove(0))
}

/// Up to `most` clouds. `segments` is a ShapeNet `.seg` file, with a part on each line.
/// The error is the cause, as a clause for `files::cannot_read`.
pub async fn read_batch(
    bytes: &[u8],
    segments: Option<&[u8]>,
    most: usize,
    pace: &Pace,
) -> Result<Vec<Contents>, Message> {
    check_size(bytes.len() as f64)?;
    let archive = npz::open(bytes, pace).await?;
    let (mut clouds, mut points) = (Vec::new(), 0);
    loop {
        let mut contents = Contents::default();
        read_into(
            archive.as_ref().map_or(bytes, |it| &it.points),
            clouds.len(),
            &mut contents,
            pace,
        )
        .await?;
        if let Some(npz::Archive { name, labels, .. }) = &archive {
            contents.notices.push(files::field_used(files::excerpt(name)));
            for (name, array) in labels {
                let is_used = npy::relabel(array, clouds.len(), &mut contents).is_ok();
                contents.notices.extend((!is_used).then(|| files::not_read(files::excerpt(name))));
            }
            // As ModelNet40 and ShapeNet-Part are handed out.
            contents.usual_up =
                contents.usual_up.or((name == "data" && contents.others > 0).then_some(Up::Y));
        }
        if let Some(segments) = segments {
            contents.relabel(
                &mut String::from_utf8_lossy(segments)
                    .trim_start_matches('\u{FEFF}')
                    .split_whitespace()
                    .map(String::from),
            )?;
            contents.usual_up = Some(Up::Y);
        }
        points += contents.points.len();
        let is_last =
            clouds.len() == contents.others.min(most - 1) || points > contents::MAX_POINTS;
        clouds.push(contents.finish(pace).await?);
        if is_last {
            return Ok(clouds);
        }
    }
}

async fn read_into(
    bytes: &[u8],
    item: usize,
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    foreign::check_bytes(bytes)?;
    if bytes.starts_with(npy::MAGIC) {
        return npy::read(bytes, item, contents, pace).await;
    }
    // A binary body can look like UTF-16, but then its header has given it away already.
    let mut wide = None;
    if !ply::recognises(bytes) && !pcd::recognises(bytes) {
        if stl::recognises_binary(bytes) {
            return stl::read_binary(bytes, contents, pace).await;
        } else if let Some(width) = sweep::width(bytes) {
            return sweep::read(bytes, width, contents, pace).await;
        }
        wide = decode::from_utf16(bytes, pace).await;
    }
    let bytes = wide.as_ref().map_or(bytes, String::as_bytes);
    if ply::recognises(bytes) {
        ply::read(bytes, contents, pace).await
    } else if pcd::recognises(bytes) {
        pcd::read(bytes, contents, pace).await
    } else {
        read_text(bytes, contents, pace).await
    }
}

async fn read_text(bytes: &[u8], contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let mut text = decode::decode(bytes, &mut contents.notices, pace).await?;
    if text.trim_start().is_empty() {
        return Err(files::empty());
    }
    foreign::check_text(&text)?;
    if off::recognises(&text) {
        return off::read(&text, contents, pace).await;
    } else if stl::recognises_text(&text) {
        return stl::read_text(&text, contents, pace).await;
    } else if obj::recognises(&text) {
        return obj::read(&text, contents, pace).await;
    } else if printed::recognises(&text) {
        text = printed::rows(&text, &mut contents.notices, pace).await?.into();
    }
    table::read(&text, contents, pace).await
}

/// Reads any bytes at all, and checks what every reader promises.
#[cfg(any(test, fuzzing))]
pub fn exercise(bytes: &[u8]) -> bool {
    let Ok(clouds) = crate::pace::finish(read_batch(bytes, None, 3, &Pace::default())) else {
        return false;
    };
    for contents in clouds {
        let count = contents.points.len();
        assert!(count > 0 && contents.points.as_flattened().iter().all(|x| x.is_finite()));
        assert!(contents.triangles.as_flattened().iter().all(|&corner| (corner as usize) < count));
        assert!(contents.labels.is_none_or(|labels| labels.of_point.len() == count));
        assert!(!super::strays::bulk(&contents.points).is_empty());
    }
    true
}

#[cfg(test)]
mod tests;
