//! A cloud in an NPZ: the points in one array, and perhaps their labels in another.

use super::names::{Role, is_points_name, role};
use super::{Contents, npy};
use crate::cloud::Up;
use crate::pace::Pace;
use crate::packed::MAX_UNPACKED;
use crate::packed::npz::Npz;
use crate::text::{Message, files};

/// With one of these, an archive is attention, and its points are only for drawing.
const ATTENTION_KEYS: [&str; 4] = ["q", "k", "v", "weights"];

/// The unpacked arrays that matter to a cloud.
pub struct CloudArchive {
    points: NamedArray,
    /// Each array that might be the labels.
    labels: Vec<NamedArray>,
}

struct NamedArray {
    name: String,
    npy: Vec<u8>,
}

/// The index of the array of points.
pub fn find_points(names: &[String]) -> Option<usize> {
    if names.iter().any(|name| ATTENTION_KEYS.contains(&name.as_str())) {
        return None;
    }
    let is_generic = |name: &String| name == "data" || name == "arr_0" || names.len() == 1;
    let by_name = names.iter().position(|name| is_points_name(name));
    by_name.or_else(|| names.iter().position(is_generic))
}

/// `None` unless the bytes are an NPZ with points in it.
pub async fn open(bytes: &[u8], pace: &Pace) -> Result<Option<CloudArchive>, Message> {
    let Some(mut npz) = Npz::open(bytes) else { return Ok(None) };
    let names = npz.names();
    let Some(index) = find_points(&names) else { return Ok(None) };
    let is_label = |name: &str| role(name) == Role::Label || name == "pid" || name == "arr_1";
    let label_indices: Vec<usize> = (0..names.len()).filter(|&i| is_label(&names[i])).collect();
    let size =
        label_indices.iter().fold(npz.size(index), |sum, &i| sum.saturating_add(npz.size(i)));
    if size > MAX_UNPACKED as u64 {
        return Err(files::unpacks_too_large(MAX_UNPACKED >> 20));
    }
    let points = NamedArray { name: names[index].clone(), npy: npz.read(index, pace).await? };
    let mut labels = Vec::new();
    for index in label_indices {
        labels.push(NamedArray { name: names[index].clone(), npy: npz.read(index, pace).await? });
    }
    Ok(Some(CloudArchive { points, labels }))
}

impl CloudArchive {
    /// `item` says which cloud of a batch.
    pub async fn read(
        &self,
        item: usize,
        contents: &mut Contents,
        pace: &Pace,
    ) -> Result<(), Message> {
        npy::read(&self.points.npy, item, contents, pace).await?;
        contents.notices.push(files::field_used(files::excerpt(&self.points.name)));
        for labels in &self.labels {
            if npy::read_labels(&labels.npy, item, contents).is_err() {
                contents.notices.push(files::not_read(files::excerpt(&labels.name)));
            }
        }
        // ModelNet40 and ShapeNet-Part come as a batch called `data`, with y up.
        if self.points.name == "data" && contents.other_clouds > 0 {
            contents.usual_up.get_or_insert(Up::Y);
        }
        Ok(())
    }
}
