//! Where the points are in an array of named fields.

use super::python::Literal;
use super::{Array, bad_shape, complete, invalid, scalar};
use crate::cloud::read::binary::Column;
use crate::cloud::read::names::{Fields, Role, named_axes, named_label, names_places, role};
use crate::text::{Message, files};

/// Fields of three numbers that begin so are no places.
const OTHER_VECTORS: [&str; 6] = ["norm", "nxyz", "col", "rgb", "vel", "dir"];

pub fn layout(
    fields: &[Literal],
    shape: &[u64],
    available: usize,
    notices: &mut Vec<Message>,
) -> Result<Array, Message> {
    // Name, type and offset. A field of three numbers, such as `pos`, stands for x, y and z.
    let (mut named, mut vectors, mut record) = (Vec::new(), Vec::new(), 0u64);
    for field in fields {
        let [name, code, sizes @ ..] = field.items().ok_or_else(invalid)? else {
            return Err(invalid());
        };
        let scalar = scalar(code.atom().ok_or_else(|| files::bad_type("nested"))?)?;
        let sizes = sizes.first().map_or(Some(Vec::new()), Literal::shape).ok_or_else(invalid)?;
        let count = sizes.into_iter().fold(1, u64::saturating_mul);
        let name = name.atom().unwrap_or_default();
        if count == 1 && (scalar.is_number() || matches!(role(name), Role::Label | Role::Class)) {
            named.push((name, scalar, record));
        } else if count == 3
            && scalar.is_number()
            && !OTHER_VECTORS.iter().any(|it| name.to_ascii_lowercase().starts_with(it))
        {
            vectors.push((name, scalar, record));
        }
        record = record.saturating_add(count.saturating_mul(scalar.size as u64));
    }
    let has_axes = named_axes(&named.iter().map(|it| role(it.0)).collect::<Vec<_>>()).is_some();
    let vector = vectors.iter().find(|it| names_places(it.0)).or(vectors.first());
    if let Some(&(name, scalar, start)) = vector.filter(|_| !has_axes) {
        notices.push(files::field_used(files::excerpt(name)));
        let offset = |axis: u64| start.saturating_add(axis * scalar.size as u64);
        named.extend([
            ("x", scalar, offset(0)),
            ("y", scalar, offset(1)),
            ("z", scalar, offset(2)),
        ]);
    }
    if shape.iter().filter(|&&size| size != 1).count() > 1 {
        return Err(bad_shape(shape));
    }
    let count = complete(shape.iter().product(), record, available)?;

    let names = || named.iter().map(|field| field.0);
    let by_name = Fields::named(names(), notices);
    let standardise = by_name.is_err();
    let Fields { axes, label } = by_name.or_else(|missing| {
        let axes: Vec<usize> =
            (0..named.len()).filter(|&i| !role(named[i].0).is_tag()).take(3).collect();
        notices.push(files::standardised(&Message::list(
            axes.iter().map(|&i| files::excerpt(named[i].0).into()),
        )));
        let label = named_label(&names().map(role).collect::<Vec<_>>());
        if axes.len() < 2 { Err(missing) } else { Ok(Fields { axes, label }) }
    })?;
    let column = |i: usize| Column {
        scalar: named[i].1,
        start: named[i].2 as usize,
        stride: record as usize,
    };
    Ok(Array {
        count,
        axes: axes.into_iter().map(column).collect(),
        label: label.map(column),
        standardise,
    })
}
