//! A cloud in an NPY file: a matrix with one row for each point, a batch of them, or a structured array.

mod matrix;
mod structured;

use super::Contents;
use crate::pace::Pace;
use crate::packed::npy::{Dtype, Npy, parse_scalar};
use crate::text::{Message, files};

/// `item` says which cloud of a batch.
pub async fn read(
    bytes: &[u8],
    item: usize,
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    let npy = Npy::parse(bytes)?;
    match &npy.dtype {
        Dtype::Plain(code) => matrix::read(&npy, code, item, contents, pace).await,
        Dtype::Structured(fields) => structured::read(&npy, fields, contents, pace).await,
    }
}

/// One cloud's labels from an array of their own, which must have one for each point of the batch.
pub fn read_labels(bytes: &[u8], item: usize, contents: &mut Contents) -> Result<(), Message> {
    let npy = Npy::parse(bytes)?;
    let scalar = parse_scalar(npy.plain_dtype()?)?;
    let entries = npy.data.chunks_exact(scalar.size.max(1));
    let (count, clouds) = (contents.points.len(), 1 + contents.other_clouds);
    if entries.len() != count * clouds || (npy.is_fortran && clouds > 1) {
        return Err(files::labels_differ(entries.len(), count));
    }
    contents.relabel(entries.skip(item * count).take(count).map(|entry| scalar.text(entry)))
}

fn bad_shape(shape: &[u64]) -> Message {
    let sizes: Vec<String> = shape.iter().map(u64::to_string).collect();
    files::bad_shape(files::excerpt(&sizes.join(", ")))
}

/// Checks that the data holds as many points as the header declares, of `point_size` bytes each.
fn check_complete(npy: &Npy, declared: u64, point_size: u64) -> Result<(), Message> {
    let found = npy.data.len() as u64 / point_size.max(1);
    if declared == 0 {
        Err(files::no_points())
    } else if found < declared {
        Err(files::vertices_end_early(declared, found))
    } else {
        Ok(())
    }
}
