//! What every reader fills in, with the limits that they all share.

use super::label_guess::LabelGuess;
use super::labels::{LabelEncoder, Labels};
use crate::cloud::{Normalisation, Point, Population, Up};
use crate::pace::Pace;
use crate::text::{Message, files, number};

pub const MAX_POINTS: usize = 2_000_000;
/// An organised scan may be mostly holes, but they take memory too.
const MAX_SKIPPED: usize = 4 * MAX_POINTS;
const MAX_TRIANGLES: usize = 8_000_000;
/// One damaged row in this many is skipped. With more, the file is refused.
const ROWS_PER_DAMAGED: usize = 100;
/// While a file is still being read, this many more damaged rows are allowed.
const DAMAGE_ALLOWANCE: usize = 1000;

/// One cloud or mesh of a file.
#[derive(Default)]
pub struct Contents {
    /// As stored, in file order. Until `finish`, non-finite ones keep their place for faces.
    pub points: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
    /// Set by `finish`.
    pub labels: Option<Labels>,
    pub outline: Vec<[Point; 2]>,
    pub sample_of: Option<Population>,
    /// In a saved figure, the numbers of the strays that were left out.
    pub stray_numbers: Vec<u32>,
    /// How many rows had no usable coordinates.
    pub skipped: usize,
    pub notices: Vec<Message>,
    /// The vertical axis, if files of this layout are known to have another than z.
    pub usual_up: Option<Up>,
    /// How many clouds the file has besides this one.
    pub other_clouds: usize,
    /// Set if the labels come from a column whose name does not say so.
    pub(super) label_guess: Option<LabelGuess>,
    encoder: LabelEncoder,
    /// How many of the skipped rows could not be parsed, and why the first could not.
    damaged: usize,
    first_damage: Option<Message>,
}

fn is_finite([x, y, z]: &Point) -> bool {
    x.is_finite() && y.is_finite() && z.is_finite()
}

impl Contents {
    /// Adds a point. A file gives a label with every point or with none.
    pub fn add_point(&mut self, point: Point, label: Option<&str>) -> Result<(), Message> {
        self.points.push(point);
        self.skipped += usize::from(!is_finite(&point));
        if self.points.len() - self.skipped > MAX_POINTS {
            return Err(files::too_many_points(MAX_POINTS));
        } else if self.skipped > MAX_SKIPPED {
            return Err(files::too_many_skipped(MAX_SKIPPED));
        }
        if let Some(label) = label
            && self.label_guess.is_none_or(|guess| guess.is_plausible(&self.encoder.labels))
        {
            // Damaged rows had no labels. They take this one, and are dropped with it later.
            while self.encoder.labels.of_point.len() < self.points.len() {
                self.encoder.push(label);
            }
        }
        Ok(())
    }

    /// Takes back the last point, which was finite.
    pub fn remove_last(&mut self) {
        self.points.pop();
        let labels = &mut self.encoder.labels;
        if labels.of_point.len() > self.points.len() {
            *labels = labels.select(0..self.points.len());
        }
    }

    /// Replaces the labels with ones that come apart from their points, one for each row.
    pub fn relabel(&mut self, mut labels: impl Iterator<Item: AsRef<str>>) -> Result<(), Message> {
        (self.encoder, self.label_guess) = (LabelEncoder::default(), None);
        for label in labels.by_ref().take(self.points.len()) {
            self.encoder.push(label.as_ref());
        }
        let count = self.encoder.labels.of_point.len() + labels.count();
        if count != self.points.len() {
            return Err(files::labels_differ(count, self.points.len()));
        }
        Ok(())
    }

    /// Adds a row of text. A damaged one is skipped, unless the file was cut short in it.
    pub fn add_row(
        &mut self,
        row: Result<Point, Message>,
        label: Option<&str>,
        is_cut: bool,
    ) -> Result<(), Message> {
        let cause = match row {
            Ok(point) => return self.add_point(point, label),
            Err(cause) => cause,
        };
        let first_damage = self.first_damage.get_or_insert(cause);
        self.damaged += 1;
        if is_cut || self.damaged > self.points.len() / ROWS_PER_DAMAGED + DAMAGE_ALLOWANCE {
            return Err(first_damage.clone());
        }
        self.add_point([f64::NAN; 3], None)
    }

    /// Adds a polygon as a fan of triangles. Its corners count from 0.
    pub fn add_face(&mut self, corners: &[f64], vertices: usize) -> Result<(), Message> {
        let exists = |&i: &f64| i >= 0.0 && i < vertices as f64 && i.fract() == 0.0;
        if let Some(&bad) = corners.iter().find(|i| !exists(i)) {
            return Err(files::bad_face(number::exact(bad), vertices));
        }
        if self.triangles.len() + corners.len() > MAX_TRIANGLES + 2 {
            return Err(files::too_many_triangles(MAX_TRIANGLES));
        }
        for pair in corners.windows(2).skip(1) {
            self.triangles.push([corners[0] as u32, pair[0] as u32, pair[1] as u32]);
        }
        Ok(())
    }

    /// Gives each coordinate mean 0 and variance 1, so that no unit outweighs another.
    pub async fn standardise(&mut self, pace: &Pace) {
        for axis in 0..3 {
            standardise_axis(&mut self.points, axis);
            pace.work(self.points.len()).await;
        }
    }

    /// Settles the labels, drops the skipped rows, and says so in notices.
    pub(super) async fn finish(mut self, pace: &Pace) -> Result<Self, Message> {
        if let Some(first) = &self.first_damage
            && self.damaged > self.points.len() / ROWS_PER_DAMAGED
        {
            return Err(first.clone());
        } else if self.points.is_empty() {
            return Err(files::no_points());
        } else if self.skipped == self.points.len() {
            return Err(files::all_skipped(self.skipped));
        }
        self.notices.dedup();
        self.labels = self.take_labels();
        if self.skipped > self.damaged {
            self.notices.push(files::skipped(self.skipped - self.damaged));
        }
        if let Some(first) = &self.first_damage {
            self.notices.push(files::damaged(self.damaged, first));
        }
        if self.skipped > 0 {
            self.drop_skipped(pace).await;
        }
        Ok(self)
    }

    /// `None` if all the labels are blank, or if the column proved to hold something else.
    fn take_labels(&mut self) -> Option<Labels> {
        let mut labels = std::mem::take(&mut self.encoder).labels;
        if labels.names.iter().all(String::is_empty) {
            return None;
        }
        if let Some(guess) = self.label_guess {
            if !guess.is_confirmed(&labels) {
                return None;
            }
            self.notices.push(files::guessed_labels(guess.column + 1));
        }
        labels.normalise_numbers();
        Some(labels)
    }

    /// Drops the non-finite points, with their labels and the faces that touch them.
    async fn drop_skipped(&mut self, pace: &Pace) {
        const DROPPED: u32 = u32::MAX;
        let mut kept = Vec::new();
        let mut new_index = vec![DROPPED; self.points.len()];
        for (i, point) in self.points.iter().enumerate() {
            if is_finite(point) {
                new_index[i] = kept.len() as u32;
                kept.push(i);
            }
            pace.tick().await;
        }
        self.points.retain(is_finite);
        self.labels = self.labels.take().map(|labels| labels.select(kept.into_iter()));
        self.triangles.retain_mut(|triangle| {
            *triangle = triangle.map(|i| new_index[i as usize]);
            !triangle.contains(&DROPPED)
        });
    }
}

fn standardise_axis(points: &mut [Point], axis: usize) {
    let column = || points.iter().filter(|p| is_finite(p)).map(|p| [p[axis], 0.0, 0.0]);
    // Scaled first, since the squares of the raw numbers could overflow.
    let normalisation = Normalisation::around(column());
    let scaled = |x: f64| normalisation.apply([x, 0.0, 0.0])[0];
    let n = column().count() as f64;
    let mean = column().map(|p| scaled(p[0])).sum::<f64>() / n;
    let deviation = (column().map(|p| (scaled(p[0]) - mean).powi(2)).sum::<f64>() / n).sqrt();
    for point in points.iter_mut().filter(|p| is_finite(p)) {
        point[axis] = if deviation > 0.0 { (scaled(point[axis]) - mean) / deviation } else { 0.0 };
    }
}
