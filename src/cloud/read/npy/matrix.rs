//! Where the points are in an array of plain numbers.

use super::{Array, Header, bad_shape, complete, scalar};
use crate::cloud::read::binary::Column;
use crate::cloud::read::{Contents, unnamed};
use crate::text::{Message, files};

const MAX_WIDTH: usize = 16;
const SAMPLE_ROWS: usize = 400;

/// An axis's length, and the bytes from one entry to the next.
type Axis = (usize, usize);

/// The batch, the points, and each point's numbers. The last is whether the two were swapped.
fn axes(
    Header { shape, is_fortran, .. }: &Header,
    size: usize,
    available: usize,
) -> Result<([Axis; 3], bool), Message> {
    let long: Vec<u64> = shape.iter().copied().filter(|&length| length != 1).collect();
    let [batch, rows, columns] = match long[..] {
        _ if shape.contains(&0) => return Err(files::no_points()),
        [columns @ 2..=3] => [1, 1, columns],
        [columns @ 4..=16] if shape.len() > 1 && shape.last() == Some(&columns) => [1, 1, columns],
        [rows, columns] => [1, rows, columns],
        [batch, rows, columns] if rows.min(columns) <= MAX_WIDTH as u64 => [batch, rows, columns],
        _ => return Err(bad_shape(shape)),
    };
    // PointNet's code keeps a cloud as 3 × n.
    let is_transposed =
        (rows == 3 && columns > 3) || ((2..=9).contains(&rows) && columns > MAX_WIDTH as u64);
    let (points, width) = if is_transposed { (columns, rows) } else { (rows, columns) };
    complete(batch.saturating_mul(points), width.saturating_mul(size as u64), available)?;
    let [batch, rows, columns] = [batch, rows, columns].map(|length| length as usize);
    let steps = if *is_fortran { [1, batch, batch * rows] } else { [rows * columns, columns, 1] };
    let [batch, rows, columns] = [(batch, steps[0]), (rows, steps[1]), (columns, steps[2])]
        .map(|(length, step)| (length, step * size));
    Ok((if is_transposed { [batch, columns, rows] } else { [batch, rows, columns] }, is_transposed))
}

pub fn layout(
    code: &str,
    header: &Header,
    data: &[u8],
    item: usize,
    contents: &mut Contents,
) -> Result<Array, Message> {
    let scalar = scalar(code)?;
    if !scalar.is_number() {
        return Err(files::bad_type(files::excerpt(code)));
    }
    let ([(mut batch, apart), (mut count, stride), (width, across)], is_transposed) =
        axes(header, scalar.size, data.len())?;
    let entry = |cloud: usize, point: usize, c: usize| {
        scalar.number(&data[cloud * apart + point * stride + c * across..][..scalar.size])
    };
    // In a depth camera's map, a point is near the one below it. A batch's clouds are unrelated.
    let gap = |down: usize, along: usize| {
        let each = |at: usize| {
            (entry(batch / 2, at / 2, at % 2)
                - entry(batch / 2 + down, (at / 2 + along) % count, at % 2))
            .abs()
        };
        (0..2 * count).map(each).filter(|it| it.is_finite()).sum::<f64>()
    };
    if batch >= MAX_WIDTH && apart == count * stride && 4.0 * gap(1, 0) < gap(0, count / 2) {
        contents.notices.push(files::point_map(batch, count));
        (batch, count) = (1, batch * count);
    }
    contents.others = batch - 1;
    contents.notices.extend((batch > 1).then(|| files::batch(batch, count)));
    contents.notices.extend(is_transposed.then(files::transposed));
    contents.notices.extend((width == 2).then(files::flat));
    contents.notices.extend((width > 3).then(|| files::first_three(width)));
    let after_z = |point| (3..width).map(|c| entry(item, point, c)).collect();
    let sample: Vec<_> =
        (0..count.min(SAMPLE_ROWS)).filter(|_| width <= MAX_WIDTH).map(after_z).collect();
    let column = |c: usize| Column { scalar, start: item * apart + c * across, stride };
    Ok(Array {
        count,
        axes: (0..width.min(3)).map(column).collect(),
        label: unnamed::last_column(&sample, width - 1, contents).map(column),
        standardise: false,
    })
}
