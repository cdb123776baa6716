//! Finds the points in an array of plain numbers.

use super::{bad_shape, check_complete, numeric_type, squeezed};
use crate::cloud::read::columns::{Column, PointColumns};
use crate::cloud::read::{Contents, label_guess};
use crate::pace::Pace;
use crate::packed::npy::Npy;
use crate::packed::scalar::Scalar;
use crate::text::{Message, files};

/// An axis longer than this counts points, not one point's features.
const MAX_FEATURES: usize = 16;
/// With fewer rows than this, three axes are always a batch.
const MIN_MAP_ROWS: usize = 16;
/// This many points decide whether the last column holds labels.
const SAMPLE_ROWS: usize = 400;

#[derive(Clone, Copy)]
struct Axis {
    len: usize,
    /// In bytes.
    stride: usize,
}

/// An array seen as (clouds, points, features), whatever its own order.
struct View<'a> {
    data: &'a [u8],
    scalar: Scalar,
    clouds: Axis,
    points: Axis,
    features: Axis,
    is_transposed: bool,
}

impl<'a> View<'a> {
    fn new(npy: &Npy<'a>) -> Result<Self, Message> {
        let scalar = numeric_type(npy)?;
        let (shape, max_features) = (&npy.shape, MAX_FEATURES as u64);
        let [batch, rows, columns] = match squeezed(shape)[..] {
            _ if shape.contains(&0) => return Err(files::no_points()),
            [columns @ 2..=3] => [1, 1, columns],
            [columns @ 4..=16] if shape.len() > 1 && shape.last() == Some(&columns) => {
                [1, 1, columns]
            }
            [rows, columns] => [1, rows, columns],
            [batch, rows, columns] if rows.min(columns) <= max_features => [batch, rows, columns],
            _ => return Err(bad_shape(shape)),
        };
        // PointNet's code keeps a cloud as 3 × n.
        let is_transposed =
            (rows == 3 && columns > 3) || ((2..=9).contains(&rows) && columns > max_features);
        let (points, features) = if is_transposed { (columns, rows) } else { (rows, columns) };
        check_complete(
            npy,
            batch.saturating_mul(points),
            features.saturating_mul(scalar.size as u64),
        )?;

        let (batch, rows, columns) = (batch as usize, rows as usize, columns as usize);
        let axis = |len: usize, step: usize| Axis { len, stride: step * scalar.size };
        let (clouds, rows, columns) = if npy.is_fortran {
            (axis(batch, 1), axis(rows, batch), axis(columns, batch * rows))
        } else {
            (axis(batch, rows * columns), axis(rows, columns), axis(columns, 1))
        };
        let (points, features) = if is_transposed { (columns, rows) } else { (rows, columns) };
        Ok(Self { data: npy.data, scalar, clouds, points, features, is_transposed })
    }

    fn column(&self, cloud: usize, feature: usize) -> Column {
        let start = cloud * self.clouds.stride + feature * self.features.stride;
        Column { scalar: self.scalar, start, stride: self.points.stride }
    }

    fn get(&self, cloud: usize, point: usize, feature: usize) -> f64 {
        self.scalar.number(self.column(cloud, feature).entry(self.data, point))
    }

    /// Whether the "clouds" are the rows of a depth camera's map. There a point is much nearer to
    /// the one below it than to one half a row away, while a batch's clouds are unrelated.
    fn is_point_map(&self) -> bool {
        let (middle, width) = (self.clouds.len / 2, self.points.len);
        let total_gap = |down: usize, along: usize| {
            let mut total = 0.0;
            for point in 0..width {
                for axis in 0..2 {
                    let other = self.get(middle + down, (point + along) % width, axis);
                    let gap = (self.get(middle, point, axis) - other).abs();
                    total += if gap.is_finite() { gap } else { 0.0 };
                }
            }
            total
        };
        let rows_adjoin = self.clouds.stride == width * self.points.stride;
        self.clouds.len >= MIN_MAP_ROWS
            && rows_adjoin
            && 4.0 * total_gap(1, 0) < total_gap(0, width / 2)
    }
}

/// `item` says which cloud of a batch.
pub async fn read(
    npy: &Npy<'_>,
    item: usize,
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    let mut view = View::new(npy)?;
    if view.is_point_map() {
        contents.notices.push(files::point_map(view.clouds.len, view.points.len));
        view.points.len *= view.clouds.len;
        view.clouds.len = 1;
    }
    let (clouds, count, features) = (view.clouds.len, view.points.len, view.features.len);
    contents.other_clouds = clouds - 1;
    contents.notices.extend((clouds > 1).then(|| files::batch(clouds, count)));
    contents.notices.extend(view.is_transposed.then(files::transposed));
    contents.notices.extend((features == 2).then(files::flat));
    contents.notices.extend((features > 3).then(|| files::first_three(features)));

    let mut label = None;
    if features <= MAX_FEATURES {
        let after_z = |point| (3..features).map(|feature| view.get(item, point, feature)).collect();
        let sample: Vec<Vec<f64>> = (0..count.min(SAMPLE_ROWS)).map(after_z).collect();
        label = label_guess::try_last_column(&sample, features - 1, contents);
    }
    let column = |feature| view.column(item, feature);
    let axes = (0..features.min(3)).map(column).collect();
    PointColumns { count, axes, label: label.map(column) }.read(npy.data, contents, pace).await
}
