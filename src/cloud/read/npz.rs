//! A cloud in an NPZ: the points in one array or in one for each axis, and perhaps their labels.

use super::names::{Role, is_other_vectors_name, is_points_name, named_axes, role};
use super::{Contents, npy};
use crate::cloud::Up;
use crate::pace::Pace;
use crate::packed::MAX_UNPACKED;
use crate::packed::npz::Npz;
use crate::text::{Message, files};

/// With one of these, an archive is attention, and its points are only for drawing.
const ATTENTION_KEYS: [&str; 4] = ["q", "k", "v", "weights"];
/// Only so many arrays have their shapes looked at.
const MAX_CANDIDATES: usize = 64;

/// Which of an archive's arrays hold the points.
pub enum PointsIn {
    Array(usize),
    /// x, y and, if there is one, z.
    Axes(Vec<usize>),
    /// Two candidates, with nothing to choose between them.
    Either(usize, usize),
}

/// The unpacked arrays that matter to a cloud.
pub struct CloudArchive {
    /// One array, or one for each axis.
    points: Vec<NamedArray>,
    /// Each array that might be the labels. The last that fits is taken.
    labels: Vec<NamedArray>,
    /// The names of the first few other arrays. One of them may be attention under a name of its own.
    unread: Vec<Message>,
}

struct NamedArray {
    name: String,
    npy: Vec<u8>,
}

/// Finds the points by the arrays' names, or else by their shapes.
pub fn find_points(npz: &mut Npz) -> Option<PointsIn> {
    let names = npz.names();
    if names.iter().any(|name| ATTENTION_KEYS.contains(&name.as_str())) {
        return None;
    } else if let Some(index) = names.iter().position(|name| is_points_name(name)) {
        return Some(PointsIn::Array(index));
    }
    if let Some(axes) = named_axes(&Vec::from_iter(names.iter().map(|name| role(name)))) {
        // In machine learning, x is all the coordinates, and y the labels.
        return Some(match [axes[0], axes[1]].map(|index| npz.shape(index)) {
            [x, _] if !matches!(x[..], [.., (2..), 2 | 3]) => PointsIn::Axes(axes),
            [x, y] if x == y => PointsIn::Either(axes[0], axes[1]),
            _ => PointsIn::Array(axes[0]),
        });
    }
    let is_generic = |name: &String| name == "data" || name == "arr_0" || names.len() == 1;
    if let Some(index) = names.iter().position(is_generic) {
        return Some(PointsIn::Array(index));
    }
    let mut candidates = (0..names.len().min(MAX_CANDIDATES)).filter(|&index| {
        !is_other_vectors_name(&names[index])
            && !role(&names[index]).is_categorical()
            && matches!(npz.shape(index)[..], [.., (2..), 3] | [.., 3, (5..)])
    });
    let first = candidates.next()?;
    Some(candidates.next().map_or(PointsIn::Array(first), |second| PointsIn::Either(first, second)))
}

/// `None` unless the bytes are an NPZ with points in it.
pub async fn open(bytes: &[u8], pace: &Pace) -> Result<Option<CloudArchive>, Message> {
    let Some(mut npz) = Npz::open(bytes) else { return Ok(None) };
    let names = npz.names();
    let mut to_read = match find_points(&mut npz) {
        None => return Ok(None),
        Some(PointsIn::Array(index)) => vec![index],
        Some(PointsIn::Axes(axes)) => axes,
        Some(PointsIn::Either(a, b)) => {
            return Err(files::two_candidates(
                files::excerpt(&names[a]),
                files::excerpt(&names[b]),
            ));
        }
    };
    let (point_arrays, is_x) = (to_read.len(), role(&names[to_read[0]]) == Role::Axis(0));
    let label_role = |name: &str| match (name, role(name)) {
        ("pid" | "arr_1", _) => Role::Label,
        (_, Role::Axis(1)) if is_x && point_arrays == 1 => Role::Label,
        (_, role) => role,
    };
    for kind in [Role::Class, Role::Label] {
        to_read.extend((0..names.len()).filter(|&index| label_role(&names[index]) == kind));
    }
    let size = to_read.iter().map(|&index| npz.size(index)).fold(0, u64::saturating_add);
    if size > MAX_UNPACKED as u64 {
        return Err(files::unpacks_too_large(MAX_UNPACKED >> 20));
    }
    let others = (0..names.len()).filter(|index| !to_read.contains(index)).take(6);
    let unread = others.map(|index| files::excerpt(&names[index]).into()).collect();
    let mut points = Vec::new();
    for index in to_read {
        points.push(NamedArray { name: names[index].clone(), npy: npz.read(index, pace).await? });
    }
    let labels = points.split_off(point_arrays);
    Ok(Some(CloudArchive { points, labels, unread }))
}

impl CloudArchive {
    /// `item` says which cloud of a batch.
    pub async fn read(
        &self,
        item: usize,
        contents: &mut Contents,
        pace: &Pace,
    ) -> Result<(), Message> {
        if let [points] = &self.points[..] {
            npy::read(&points.npy, item, contents, pace).await?;
            contents.notices.push(files::field_used(files::excerpt(&points.name)));
        } else {
            let axes: Vec<&[u8]> = self.points.iter().map(|axis| &axis.npy[..]).collect();
            npy::read_axes(&axes, contents, pace).await?;
        }
        let mut unread = self.unread.clone();
        for labels in &self.labels {
            if npy::read_labels(&labels.npy, item, contents).is_err() {
                unread.push(files::excerpt(&labels.name).into());
            }
        }
        if !unread.is_empty() {
            contents.notices.push(files::not_read(&Message::list(unread)));
        }
        // ModelNet40 and ShapeNet-Part come as a batch called `data`, with y up.
        if self.points[0].name == "data" && contents.other_clouds > 0 {
            contents.usual_up.get_or_insert(Up::Y);
        }
        Ok(())
    }
}
