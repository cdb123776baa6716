//! One reader for each cloud format. A file's content, never its name, decides which.

mod columns;
mod contents;
mod header;
mod label_guess;
mod labels;
mod lidar;
mod lines;
mod matlab;
mod names;
mod npy;
mod npz;
mod obj;
mod off;
mod pcd;
mod ply;
mod printed;
mod stl;
mod table;
mod unsupported;

pub use contents::Contents;
pub use labels::Labels;
pub use names::is_points_name;
pub use npz::{PointsIn, find_points};
pub use unsupported::is_gltf;

use super::Up;
use crate::pace::Pace;
use crate::packed::{self, MAX_FILE, charset};
use crate::text::{Message, files};

/// Of a batch, this many clouds are kept.
pub const MAX_CLOUDS: u32 = 100;

/// The file's cloud, or the first of a batch.
pub async fn read(bytes: &[u8], pace: &Pace) -> Result<Contents, Message> {
    read_batch(bytes, None, 1, pace).await.map(|mut clouds| clouds.remove(0))
}

/// Up to `max_clouds` clouds. `seg_file` is ShapeNet's file of labels, one for each point.
/// The error is a clause for `files::cannot_read`.
pub async fn read_batch(
    bytes: &[u8],
    seg_file: Option<&[u8]>,
    max_clouds: usize,
    pace: &Pace,
) -> Result<Vec<Contents>, Message> {
    if bytes.len() > MAX_FILE {
        return Err(files::too_many_bytes(MAX_FILE >> 20));
    }
    let archive = npz::open(bytes, pace).await?;
    let (mut clouds, mut total_points) = (Vec::new(), 0);
    for item in 0..max_clouds {
        let mut contents = Contents::default();
        match &archive {
            Some(archive) => archive.read(item, &mut contents, pace).await?,
            None => read_any_format(bytes, item, &mut contents, pace).await?,
        }
        if let Some(seg_file) = seg_file {
            let text = charset::decode(seg_file, &mut contents.notices);
            contents.relabel(text.split_whitespace())?;
            contents.usual_up = Some(Up::Y);
        }
        total_points += contents.points.len();
        let is_last = item == contents.other_clouds || total_points > contents::MAX_POINTS;
        clouds.push(contents.finish(pace).await?);
        if is_last {
            break;
        }
    }
    Ok(clouds)
}

/// `item` says which cloud of a batch.
async fn read_any_format(
    bytes: &[u8],
    item: usize,
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    unsupported::check_bytes(bytes)?;
    if bytes.starts_with(packed::npy::MAGIC) {
        npy::read(bytes, item, contents, pace).await
    } else if ply::recognises(bytes) {
        ply::read(bytes, contents, pace).await
    } else if pcd::recognises(bytes) {
        pcd::read(bytes, contents, pace).await
    } else if stl::recognises_binary(bytes) {
        stl::read_binary(bytes, contents, pace).await
    } else if let Some(width) = lidar::floats_per_point(bytes)? {
        lidar::read(bytes, width, contents, pace).await
    } else {
        let text = charset::decode(bytes, &mut contents.notices);
        read_text(&text, contents, pace).await
    }
}

async fn read_text(text: &str, contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let text = without_padding(text);
    unsupported::check_text(text)?;
    // A PLY or a PCD gets here only if it was saved as UTF-16.
    if ply::recognises(text.as_bytes()) {
        ply::read(text.as_bytes(), contents, pace).await
    } else if pcd::recognises(text.as_bytes()) {
        pcd::read(text.as_bytes(), contents, pace).await
    } else if off::recognises(text) {
        off::read(text, contents, pace).await
    } else if stl::recognises_text(text) {
        stl::read_text(text, contents, pace).await
    } else if obj::recognises(text) {
        obj::read(text, contents, pace).await
    } else if matlab::recognises(text) {
        let rows = matlab::to_rows(text, &mut contents.notices, pace).await?;
        table::read(&rows, contents, pace).await
    } else if printed::recognises(text) {
        let rows = printed::to_rows(text, &mut contents.notices, pace).await?;
        table::read(&rows, contents, pace).await
    } else {
        table::read(text, contents, pace).await
    }
}

/// Strips the Ctrl-Z that DOS programs end a text with, and any NULs that fill its last block.
fn without_padding(text: &str) -> &str {
    const PADDING: [char; 2] = ['\x1A', '\0'];
    let end = text.trim_end_matches(|c: char| c.is_whitespace() || PADDING.contains(&c)).len();
    &text[..text[end..].find(PADDING).map_or(text.len(), |at| end + at)]
}

/// For fuzzing: reads any bytes at all, and checks what every reader promises. Returns whether the
/// file was accepted.
#[cfg(any(test, fuzzing))]
pub fn exercise(bytes: &[u8]) -> bool {
    let Ok(clouds) = crate::pace::finish(read_batch(bytes, None, 3, &Pace::default())) else {
        return false;
    };
    for contents in clouds {
        let count = contents.points.len();
        assert!(count > 0 && contents.points.as_flattened().iter().all(|x| x.is_finite()));
        assert!(contents.triangles.as_flattened().iter().all(|&corner| (corner as usize) < count));
        let labels = contents.labels.as_ref();
        assert!(labels.is_none_or(|labels| labels.of_point.len() == count));
        assert!(!super::strays::inliers(&contents.points, labels).is_empty());
    }
    true
}

#[cfg(test)]
mod tests;
