//! A cloud in an NPY file: a matrix with one row for each point, a batch of them, or a structured array.

mod matrix;
mod structured;

use super::Contents;
use crate::pace::Pace;
use crate::packed::npy::{Dtype, Npy, parse_scalar};
use crate::packed::scalar::Scalar;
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
        Dtype::Plain(_) => matrix::read(&npy, item, contents, pace).await,
        Dtype::Structured(fields) => structured::read(&npy, fields, contents, pace).await,
    }
}

/// One cloud's labels from an array of their own, which must have one for each point of the batch.
pub fn read_labels(bytes: &[u8], item: usize, contents: &mut Contents) -> Result<(), Message> {
    let npy = Npy::parse(bytes)?;
    let scalar = parse_scalar(npy.plain_dtype()?)?;
    let entries = npy.entries(scalar.size).ok_or_else(files::ends_early)?;
    let (count, clouds) = (contents.points.len(), 1 + contents.other_clouds);
    if entries.len() != count * clouds {
        return Err(files::labels_differ(entries.len(), count));
    }
    contents.relabel(entries.skip(item * count).take(count).map(|entry| scalar.text(entry)))
}

/// Points from an array for each of x, y and perhaps z. The arrays must have one shape.
pub async fn read_axes(
    axes: &[&[u8]],
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    let arrays = axes.iter().map(|bytes| Npy::parse(bytes)).collect::<Result<Vec<_>, _>>()?;
    let mut columns = Vec::new();
    for npy in &arrays {
        let scalar = numeric_type(npy)?;
        if squeezed(&npy.shape) != squeezed(&arrays[0].shape) {
            return Err(files::axes_differ(shape_text(&arrays[0].shape), shape_text(&npy.shape)));
        }
        columns.push((scalar, npy.entries(scalar.size).ok_or_else(files::ends_early)?));
    }
    contents.notices.extend((axes.len() == 2).then(files::flat));
    for _ in 0..columns[0].1.len() {
        let mut point = [0.0; 3];
        for (coordinate, (scalar, entries)) in point.iter_mut().zip(&mut columns) {
            *coordinate = entries.next().map_or(f64::NAN, |entry| scalar.number(entry));
        }
        contents.add_point(point, None)?;
        pace.work(16).await;
    }
    Ok(())
}

/// The type of the array's entries, which must be numbers.
fn numeric_type(npy: &Npy) -> Result<Scalar, Message> {
    let code = npy.plain_dtype()?;
    let scalar = parse_scalar(code)?;
    if scalar.is_number() { Ok(scalar) } else { Err(files::bad_type(files::excerpt(code))) }
}

/// The shape without its axes of length 1.
fn squeezed(shape: &[u64]) -> Vec<u64> {
    shape.iter().copied().filter(|&len| len != 1).collect()
}

fn bad_shape(shape: &[u64]) -> Message {
    files::bad_shape(shape_text(shape))
}

fn shape_text(shape: &[u64]) -> String {
    files::excerpt(&shape.iter().map(u64::to_string).collect::<Vec<_>>().join(", "))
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
