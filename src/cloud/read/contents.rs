//! What every reader fills in, with the limits that they all share.

use super::labels::{Labels, Numbering};
use super::unnamed::Guess;
use crate::cloud::{Frame, Point, Population, Up};
use crate::pace::Pace;
use crate::text::{Message, files};

pub const MAX_POINTS: usize = 2_000_000;
/// An organised scan may be mostly holes, but they take memory too.
const MAX_SKIPPED: usize = 4 * MAX_POINTS;
/// Damage is rare, and is skipped, if it is in no more than one of this many rows.
const RARE: usize = 100;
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
    /// Where the layout is known to have another axis up than z.
    pub usual_up: Option<Up>,
    /// How many clouds the file has besides this one.
    pub others: usize,
    /// Where no name says that the labels are labels.
    pub(super) guess: Option<Guess>,
    label_numbers: Numbering,
    /// How many of the skipped rows could not be read, and why the first could not.
    damage: Option<(usize, Message)>,
}

fn is_finite([x, y, z]: &Point) -> bool {
    x.is_finite() && y.is_finite() && z.is_finite()
}

impl Contents {
    /// A file gives a label with every point or with none.
    pub fn add_point(&mut self, point: Point, label: Option<&str>) -> Result<(), Message> {
        self.points.push(point);
        self.skipped += usize::from(!is_finite(&point));
        if self.points.len() - self.skipped > MAX_POINTS {
            return Err(files::too_many_points(MAX_POINTS));
        } else if self.skipped > MAX_SKIPPED {
            return Err(files::too_many_skipped(MAX_SKIPPED));
        }
        if let Some(label) =
            label.filter(|_| self.guess.is_none_or(|it| it.stands(self.labels.as_ref())))
        {
            self.add_label(self.points.len() - 1, label);
        }
        Ok(())
    }

    fn add_label(&mut self, point: usize, label: &str) {
        let labels = self.labels.get_or_insert_default();
        let number = self.label_numbers.of(label, &mut labels.names, |label| {
            // NumPy saves part 13 as 1.300000000000000000e+01.
            let whole =
                label.parse::<f64>().ok().filter(|x| x.fract() == 0.0 && label.contains('.'));
            whole.map_or_else(|| label.into(), crate::text::number::exact)
        });
        // Damaged rows before it had none.
        labels.of_point.resize(point + 1, number);
    }

    /// For labels that come apart from their points, one for each row.
    pub fn relabel(&mut self, labels: &mut dyn Iterator<Item = String>) -> Result<(), Message> {
        (self.labels, self.guess, self.label_numbers) = (None, None, Numbering::default());
        let mut count = 0;
        for label in labels {
            if count < self.points.len() {
                self.add_label(count, &label);
            }
            count += 1;
        }
        if count == self.points.len() {
            Ok(())
        } else {
            Err(files::labels_differ(count, self.points.len()))
        }
    }

    /// A row of text. One that is damaged is skipped, unless the file was cut short in it.
    pub fn add_row(
        &mut self,
        row: Result<Point, Message>,
        label: Option<&str>,
        is_cut: bool,
    ) -> Result<(), Message> {
        let cause = match row {
            Ok(point) => return self.add_point(point, label),
            Err(cause) if is_cut => return Err(self.damage.take().map_or(cause, |it| it.1)),
            Err(cause) => cause,
        };
        self.damage.get_or_insert((0, cause)).0 += 1;
        // No need to read to the end of what is plainly ruined.
        self.check_damage(self.points.len() + 1000 * RARE)?;
        self.add_point([f64::NAN; 3], None)
    }

    fn check_damage(&self, rows: usize) -> Result<(), Message> {
        match &self.damage {
            Some((count, first)) if count * RARE > rows => Err(first.clone()),
            _ => Ok(()),
        }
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
        self.check_damage(self.points.len())?;
        self.notices.dedup();
        self.labels.take_if(|labels| labels.names == [""]);
        if let Some(guess) = self.guess {
            self.labels.take_if(|labels| !guess.is_borne_out(labels));
            self.notices
                .extend(self.labels.as_ref().map(|_| files::guessed_labels(guess.column + 1)));
        }
        match (self.points.len() - self.skipped, self.skipped) {
            (0, 0) => return Err(files::no_points()),
            (0, skipped) => return Err(files::all_skipped(skipped)),
            (_, 0) => return Ok(self),
            _ => {}
        }
        let missing = self.skipped - self.damage.as_ref().map_or(0, |it| it.0);
        self.notices.extend((missing > 0).then(|| files::skipped(missing)));
        self.notices
            .extend(self.damage.as_ref().map(|(count, first)| files::damaged(*count, first)));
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
