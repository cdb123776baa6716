//! What every reader fills in, with the limits that they all share.

use std::collections::HashMap;

use crate::cloud::{Frame, Point, Population};
use crate::pace::Pace;
use crate::text::{Message, files};

pub const MAX_POINTS: usize = 2_000_000;
const MAX_TRIANGLES: usize = 8_000_000;

#[derive(Default)]
pub struct Contents {
    /// As stored, in file order. Until `finish`, non-finite ones keep their place for faces.
    pub points: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
    pub labels: Option<Labels>,
    pub outline: Vec<[Point; 2]>,
    pub sample_of: Option<Population>,
    pub skipped: usize,
    pub notices: Vec<Message>,
    label_numbers: HashMap<String, u32>,
}

#[derive(Default)]
pub struct Labels {
    pub names: Vec<String>,
    /// Each point's index into `names`.
    pub of_point: Vec<u32>,
}

impl Labels {
    /// The labels of some points, without the names that none of them has.
    pub fn select(&self, points: impl Iterator<Item = usize>) -> Self {
        let mut selected = Self::default();
        let mut renumbered = vec![None; self.names.len()];
        for old in points.map(|i| self.of_point[i] as usize) {
            let new = *renumbered[old].get_or_insert_with(|| {
                selected.names.push(self.names[old].clone());
                selected.names.len() as u32 - 1
            });
            selected.of_point.push(new);
        }
        selected
    }
}

impl FromIterator<String> for Labels {
    /// The names come in the order in which they first appear.
    fn from_iter<I: IntoIterator<Item = String>>(each: I) -> Self {
        let (mut labels, mut numbers) = (Self::default(), HashMap::<String, u32>::new());
        for label in each {
            labels.of_point.push(*numbers.entry(label).or_insert_with_key(|label| {
                labels.names.push(label.clone());
                labels.names.len() as u32 - 1
            }));
        }
        labels
    }
}

fn is_finite([x, y, z]: &Point) -> bool {
    x.is_finite() && y.is_finite() && z.is_finite()
}

impl Contents {
    /// A file gives a label with every point or with none.
    pub fn add_point(&mut self, point: Point, label: Option<&str>) -> Result<(), Message> {
        self.points.push(point);
        self.skipped += usize::from(!is_finite(&point));
        // An organised scan may be mostly holes, but they take memory too.
        if self.points.len() - self.skipped > MAX_POINTS || self.skipped > 4 * MAX_POINTS {
            return Err(files::too_many_points(MAX_POINTS));
        }
        if let Some(label) = label {
            let labels = self.labels.get_or_insert_default();
            let number = self.label_numbers.get(label).copied().unwrap_or_else(|| {
                self.label_numbers.insert(label.into(), labels.names.len() as u32);
                // NumPy saves part 13 as 1.300000000000000000e+01.
                let whole =
                    label.parse().ok().filter(|x: &f64| x.fract() == 0.0 && label.contains('.'));
                labels.names.push(whole.map_or_else(|| label.into(), crate::text::number::exact));
                labels.names.len() as u32 - 1
            });
            labels.of_point.push(number);
        }
        Ok(())
    }

    /// Adds a polygon as a fan of triangles. Its corners count from 0.
    pub fn add_face(&mut self, corners: &[f64], vertices: usize) -> Result<(), Message> {
        let exists = |&i: &f64| i >= 0.0 && i < vertices as f64 && i.fract() == 0.0;
        if let Some(&bad) = corners.iter().find(|i| !exists(i)) {
            return Err(files::bad_face(crate::text::number::exact(bad), vertices));
        }
        if self.triangles.len() + corners.len() > MAX_TRIANGLES + 2 {
            return Err(files::too_many_triangles(MAX_TRIANGLES));
        }
        for pair in corners.windows(2).skip(1) {
            self.triangles.push([corners[0] as u32, pair[0] as u32, pair[1] as u32]);
        }
        Ok(())
    }

    pub async fn standardise(&mut self, pace: &Pace) {
        for axis in 0..3 {
            standardise(&mut self.points, axis);
            pace.work(self.points.len()).await;
        }
    }

    /// Drops the non-finite points and the faces that touch them.
    pub(super) async fn finish(mut self, pace: &Pace) -> Result<Self, Message> {
        self.labels.take_if(|labels| labels.names == [""]);
        match (self.points.len() - self.skipped, self.skipped) {
            (0, 0) => return Err(files::no_points()),
            (0, skipped) => return Err(files::all_skipped(skipped)),
            (_, 0) => return Ok(self),
            (_, skipped) => self.notices.push(files::skipped(skipped)),
        }
        let mut kept = Vec::new();
        let mut new_index = Vec::with_capacity(self.points.len());
        for (i, point) in self.points.iter().enumerate() {
            new_index.push(if is_finite(point) { kept.len() as u32 } else { u32::MAX });
            kept.extend(is_finite(point).then_some(i));
            pace.work(0).await;
        }
        self.points.retain(is_finite);
        self.labels = self.labels.map(|labels| labels.select(kept.into_iter()));
        self.triangles.retain_mut(|triangle| {
            *triangle = triangle.map(|i| new_index[i as usize]);
            !triangle.contains(&u32::MAX)
        });
        Ok(self)
    }
}

/// Gives a column mean 0 and variance 1, so that no unit outweighs another.
fn standardise(points: &mut [Point], axis: usize) {
    let column = || points.iter().filter(|p| is_finite(p)).map(|p| [p[axis], 0.0, 0.0]);
    // Scaled first, since the squares of the raw numbers could overflow.
    let frame = Frame::around(column());
    let scaled = |x: f64| frame.apply([x, 0.0, 0.0])[0];
    let n = column().count() as f64;
    let mean = column().map(|p| scaled(p[0])).sum::<f64>() / n;
    let deviation = (column().map(|p| (scaled(p[0]) - mean).powi(2)).sum::<f64>() / n).sqrt();
    for point in points.iter_mut().filter(|p| is_finite(p)) {
        point[axis] = if deviation > 0.0 { (scaled(point[axis]) - mean) / deviation } else { 0.0 };
    }
}
