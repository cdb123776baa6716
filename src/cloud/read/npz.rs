//! Points in one of an NPZ's arrays, and perhaps their labels in another.

use super::names::{Role, names_places, role};
use crate::pace::Pace;
use crate::packed::{MAX_UNPACKED, zip};
use crate::text::Message;

/// With one of these, an archive is attention, and its points are only for drawing.
const OF_ATTENTION: [&str; 4] = ["q", "k", "v", "weights"];

pub struct Archive {
    pub name: String,
    pub points: Vec<u8>,
    /// Each array that might be the labels, with its name.
    pub labels: Vec<(String, Vec<u8>)>,
}

fn name_of<'a>(entry: &'a zip::Entry) -> &'a str {
    entry.name.strip_suffix(".npy").unwrap_or_default()
}

/// Where the points are among the entries.
fn find(entries: &[zip::Entry]) -> Option<usize> {
    let named = |test: &dyn Fn(&str) -> bool| entries.iter().position(|it| test(name_of(it)));
    let is_unnamed =
        |name: &str| matches!(name, "data" | "arr_0") || (entries.len() == 1 && !name.is_empty());
    named(&names_places)
        .or_else(|| named(&is_unnamed))
        .filter(|_| named(&|name| OF_ATTENTION.contains(&name)).is_none())
}

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(zip::MAGIC) && zip::entries(bytes).is_some_and(|it| find(&it).is_some())
}

pub async fn open(bytes: &[u8], pace: &Pace) -> Result<Option<Archive>, Message> {
    let entries =
        bytes.starts_with(zip::MAGIC).then(|| zip::entries(bytes)).flatten().unwrap_or_default();
    let Some(at) = find(&entries) else { return Ok(None) };
    let points = entries[at].unpack(MAX_UNPACKED, pace).await?;
    let (mut labels, mut room) = (Vec::new(), MAX_UNPACKED - points.len());
    for entry in entries
        .iter()
        .filter(|it| role(name_of(it)) == Role::Label || matches!(name_of(it), "pid" | "arr_1"))
    {
        let bytes = entry.unpack(room, pace).await?;
        room -= bytes.len();
        labels.push((name_of(entry).into(), bytes));
    }
    Ok(Some(Archive { name: name_of(&entries[at]).into(), points, labels }))
}
