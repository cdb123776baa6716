//! Finds the points in an array of named fields.

use super::{bad_shape, check_complete, squeezed};
use crate::cloud::read::Contents;
use crate::cloud::read::columns::{Column, PointColumns};
use crate::cloud::read::names::{
    Role, is_other_vectors_name, is_points_name, named_axes, named_label, role,
};
use crate::pace::Pace;
use crate::packed::npy::{Field, Npy};
use crate::text::{Message, files};

pub async fn read(
    npy: &Npy<'_>,
    fields: &[Field],
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    if squeezed(&npy.shape).len() > 1 {
        return Err(bad_shape(&npy.shape));
    }
    let size_of = |field: &Field| field.count.saturating_mul(field.scalar.size as u64);
    let record_size = fields.iter().map(size_of).fold(0, u64::saturating_add);
    let count = npy.shape.iter().product();
    check_complete(npy, count, record_size)?;

    // The fields of one value that could be a coordinate or a label, and those of three numbers.
    let (mut singles, mut vectors, mut start) = (Vec::new(), Vec::new(), 0);
    for field in fields {
        let (name, scalar) = (field.name.as_str(), field.scalar);
        let column = Column { scalar, start, stride: record_size as usize };
        if field.count == 1
            && (scalar.is_number() || matches!(role(name), Role::Label | Role::Class))
        {
            singles.push((name, column));
        } else if field.count == 3 && scalar.is_number() && !is_other_vectors_name(name) {
            vectors.push((name, column));
        }
        start += size_of(field) as usize;
    }

    let roles: Vec<Role> = singles.iter().map(|(name, _)| role(name)).collect();
    let vector = vectors.iter().find(|(name, _)| is_points_name(name)).or(vectors.first());
    let mut needs_standardising = false;
    let axes = if let Some(axes) = named_axes(&roles) {
        contents.notices.extend((axes.len() == 2).then(files::flat));
        axes.into_iter().map(|i| singles[i].1).collect()
    } else if let Some(&(name, x)) = vector {
        contents.notices.push(files::field_used(files::excerpt(name)));
        (0..3).map(|axis| Column { start: x.start + axis * x.scalar.size, ..x }).collect()
    } else {
        let measurements = singles.iter().filter(|(name, _)| !role(name).is_categorical());
        let (names, axes): (Vec<&str>, Vec<Column>) = measurements.take(3).copied().unzip();
        if axes.len() < 2 {
            return Err(files::no_axes());
        }
        let names = Message::list(names.into_iter().map(|name| files::excerpt(name).into()));
        contents.notices.push(files::standardised(&names));
        needs_standardising = true;
        axes
    };
    let label = named_label(&roles).map(|i| singles[i].1);
    PointColumns { count: count as usize, axes, label }.read(npy.data, contents, pace).await?;
    if needs_standardising {
        contents.standardise(pace).await;
    }
    Ok(())
}
