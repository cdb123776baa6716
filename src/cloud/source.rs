//! From a file's contents to the cloud that a figure shows.

use serde::{Deserialize, Serialize};

use super::creases::creases;
use super::parts::{arrange, choose_examples, height_bands, labelled_parts};
use super::read::{Contents, Labels, MAX_CLOUDS, read_batch};
use super::{Cloud, FEW, MAX_SHOWN, Normalisation, Point, Population, Strays, Up, sample, strays};
use crate::pace::{Pace, finish};
use crate::text::{Message, files};

const DEFAULT_POINTS: usize = 1024;

/// What a figure keeps of a file: at most `MAX_SHOWN` candidates, however large it was.
#[derive(Serialize, Deserialize)]
pub struct Source {
    pub name: Message,
    pub points: Vec<Point>,
    pub labels: Option<Labels>,
    /// Each point's number, if left-out strays make gaps in the numbering. Otherwise empty.
    pub numbers: Vec<u32>,
    pub outline: Vec<[Point; 2]>,
    /// How many points the file had, or `None` where `points` are samples of a surface.
    pub total: Option<usize>,
    /// Set if the file is itself a saved sample.
    pub sample_of: Option<Population>,
    pub usual_up: Option<Up>,
    pub notices: Vec<Message>,
}

impl Source {
    /// One for each cloud in the file.
    pub async fn read(
        bytes: &[u8],
        seg_file: Option<&[u8]>,
        name: Message,
        pace: &Pace,
    ) -> Result<Vec<Self>, Message> {
        let clouds = read_batch(bytes, seg_file, MAX_CLOUDS as usize, pace)
            .await
            .map_err(|cause| files::cannot_read(&name, &cause))?;
        let (mut sources, count) = (Vec::new(), clouds.len());
        for mut contents in clouds {
            if count <= contents.other_clouds {
                contents.notices.push(files::batch_cut(count));
            }
            sources.push(Self::new(contents, name.clone(), pace).await);
        }
        Ok(sources)
    }

    /// Samples a mesh's surface, or thins a cloud to `MAX_SHOWN` points.
    async fn new(contents: Contents, name: Message, pace: &Pace) -> Self {
        let Contents {
            mut points,
            triangles,
            mut labels,
            mut outline,
            sample_of,
            usual_up,
            stray_numbers,
            mut notices,
            ..
        } = contents;
        let mut total = Some(points.len());
        // The sampled points, each with the index of the point whose label it takes.
        let mut kept = Vec::new();
        if !triangles.is_empty() {
            let normalisation = Normalisation::around(points.iter().copied());
            points.iter_mut().for_each(|point| *point = normalisation.apply(*point));
            kept = sample::by_area(&points, &triangles, MAX_SHOWN, pace).await;
            if kept.is_empty() {
                notices.push(files::no_area());
            } else {
                (total, outline) = (None, creases(&points, &triangles));
            }
        }
        if kept.is_empty() && points.len() > MAX_SHOWN {
            let drawn = sample::by_hash(&points, labels.as_ref(), MAX_SHOWN, pace).await;
            kept = drawn.into_iter().map(|i| (points[i], i)).collect();
        }
        if !kept.is_empty() {
            points = kept.iter().map(|&(point, _)| point).collect();
            labels = labels.map(|labels| labels.select(kept.iter().map(|&(_, vertex)| vertex)));
        }
        let mut numbers = Vec::new();
        if !stray_numbers.is_empty() && points.len() + stray_numbers.len() <= MAX_SHOWN {
            numbers.extend(
                (1..).filter(|it| stray_numbers.binary_search(it).is_err()).take(points.len()),
            );
        }
        Self { name, points, labels, numbers, outline, total, sample_of, usual_up, notices }
    }

    /// The cloud to show. Strays are left out, unless `count` asks for exactly all of the file,
    /// as a saved figure does.
    pub fn cloud(&self, count: Option<usize>, up: Up) -> Cloud {
        let Some(total) = self.total.filter(|&total| count != Some(total)) else {
            return self.sampled(count, up);
        };
        let inliers = strays::inliers(&self.points, self.labels.as_ref());
        let left_out = self.points.len() - inliers.len();
        if left_out == 0 {
            return self.sampled(count, up);
        }
        let is_all_here = total == self.points.len();
        let strays = if is_all_here { Strays::Counted(left_out) } else { Strays::Uncounted };
        let cloud = Self {
            name: self.name.clone(),
            points: inliers.iter().map(|&i| self.points[i]).collect(),
            numbers: inliers
                .iter()
                .map(|&i| self.numbers.get(i).copied().unwrap_or(i as u32 + 1))
                .collect(),
            labels: self.labels.as_ref().map(|it| it.select(inliers.into_iter())),
            outline: self.outline.clone(),
            total: Some(if is_all_here { total - left_out } else { total }),
            notices: [&self.notices[..], &[strays.notice()]].concat(),
            ..*self
        }
        .sampled(count, up);
        Cloud { strays: Some(strays), ..cloud }
    }

    /// `count` of the points, upright, centred, scaled and divided into parts.
    fn sampled(&self, count: Option<usize>, up: Up) -> Cloud {
        let count = count.unwrap_or(DEFAULT_POINTS).min(self.points.len());
        let mut notices = self.notices.clone();
        let is_whole_file = self.total == Some(count);
        let chosen = match self.total {
            None => sample::evenly(&self.points, count),
            Some(_) if is_whole_file => (0..count).collect(),
            Some(_) => {
                finish(sample::by_hash(&self.points, self.labels.as_ref(), count, &Pace::default()))
            }
        };
        let population = self.total.map_or(Population::Surface, Population::Points);
        let sample_of = self.sample_of.or((!is_whole_file).then_some(population));
        notices.extend(sample_of.map(|it| it.notice(count)));
        let upright = |point: Point| up.upright(point);
        let normalisation = Normalisation::around(chosen.iter().map(|&i| upright(self.points[i])));
        let place = |point: Point| normalisation.apply(upright(point));
        let points: Vec<Point> = chosen.iter().map(|&i| place(self.points[i])).collect();
        let (part_of, parts) = match &self.labels {
            Some(labels) => labelled_parts(&points, labels.select(chosen.into_iter())),
            None => height_bands(&points),
        };
        // A few samples span less than the mesh, whose outline would not fit the view.
        let mut outline: Vec<[Point; 2]> =
            self.outline.iter().map(|ends| ends.map(place)).collect();
        outline.retain(|ends| count > FEW && ends.as_flattened().iter().all(|x| x.abs() <= 1.5));
        let mut cloud =
            Cloud { points, part_of, parts, outline, sample_of, notices, ..Cloud::default() };
        cloud.arranged = arrange(&cloud);
        if is_whole_file {
            cloud.numbers = self.numbers.clone();
        } else {
            renumber(&mut cloud);
        }
        if count <= FEW {
            cloud.arranged = (0..count).collect();
        }
        choose_examples(&mut cloud);
        cloud
    }
}

/// Reorders the points as `arranged` says, and so numbers them: a sample has no row numbers.
fn renumber(cloud: &mut Cloud) {
    let order = std::mem::replace(&mut cloud.arranged, (0..cloud.points.len()).collect());
    cloud.points = order.iter().map(|&i| cloud.points[i]).collect();
    cloud.part_of = order.iter().map(|&i| cloud.part_of[i]).collect();
}
