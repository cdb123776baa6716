//! From a file's contents to the cloud that a figure shows.

use serde::{Deserialize, Serialize};

use super::creases::creases;
use super::read::{Contents, Labels, MAX_CLOUDS, read_batch};
use super::{
    Cloud, FEW, Frame, MAX_SHOWN, Part, Point, Population, Strays, Up, nearest, sample, strays,
};
use crate::pace::{Pace, finish};
use crate::sorting::argsort;
use crate::text::{Message, files, panels};

const DEFAULT_POINTS: usize = 1024;

/// What a figure keeps of a file: at most `MAX_SHOWN` candidates, however large it was.
#[derive(Serialize, Deserialize)]
pub struct Source {
    pub name: Message,
    pub points: Vec<Point>,
    pub labels: Option<Labels>,
    /// Each point's number, where those pass over strays. Otherwise empty.
    pub numbers: Vec<u32>,
    pub outline: Vec<[Point; 2]>,
    /// How many points the file had, or `None` where `points` are samples of a surface.
    pub total: Option<usize>,
    /// Where the file is itself a saved sample.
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
            contents
                .notices
                .extend((count <= contents.other_clouds).then(|| files::batch_cut(count)));
            sources.push(Self::of(contents, name.clone(), pace).await);
        }
        Ok(sources)
    }

    async fn of(contents: Contents, name: Message, pace: &Pace) -> Self {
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
        let mut kept = Vec::new();
        if !triangles.is_empty() {
            let frame = Frame::around(points.iter().copied());
            points.iter_mut().for_each(|point| *point = frame.apply(*point));
            kept = sample::by_area(&points, &triangles, MAX_SHOWN, pace).await;
            if kept.is_empty() {
                notices.push(files::no_area());
            } else {
                (total, outline) = (None, creases(&points, &triangles));
            }
        }
        if kept.is_empty() && points.len() > MAX_SHOWN {
            let drawn = hash_sample(&points, labels.as_ref(), MAX_SHOWN, pace).await;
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

    /// Without its strays, unless `count` asks for exactly all of the file, as a saved figure does.
    pub fn cloud(&self, count: Option<usize>, up: Up) -> Cloud {
        let Some(total) = self.total.filter(|&total| count != Some(total)) else {
            return self.sampled(count, up);
        };
        let bulk = strays::inliers(&self.points, self.labels.as_ref());
        let left_out = self.points.len() - bulk.len();
        if left_out == 0 {
            return self.sampled(count, up);
        }
        let is_all_here = total == self.points.len();
        let strays = if is_all_here { Strays::Counted(left_out) } else { Strays::Some };
        let cloud = Self {
            name: self.name.clone(),
            points: bulk.iter().map(|&i| self.points[i]).collect(),
            numbers: bulk
                .iter()
                .map(|&i| self.numbers.get(i).copied().unwrap_or(i as u32 + 1))
                .collect(),
            labels: self.labels.as_ref().map(|it| it.select(bulk.into_iter())),
            outline: self.outline.clone(),
            total: Some(if is_all_here { total - left_out } else { total }),
            notices: [&self.notices[..], &[strays.notice()]].concat(),
            ..*self
        }
        .sampled(count, up);
        Cloud { strays: Some(strays), ..cloud }
    }

    fn sampled(&self, count: Option<usize>, up: Up) -> Cloud {
        let count = count.unwrap_or(DEFAULT_POINTS).min(self.points.len());
        let mut notices = self.notices.clone();
        let whole = self.total == Some(count);
        let chosen = match self.total {
            None => sample::evenly(&self.points, count),
            Some(_) if whole => (0..count).collect(),
            Some(_) => {
                finish(hash_sample(&self.points, self.labels.as_ref(), count, &Pace::default()))
            }
        };
        let sample_of = self
            .sample_of
            .or((!whole).then(|| self.total.map_or(Population::Surface, Population::Points)));
        notices.extend(sample_of.map(|it| it.notice(count)));
        let upright = |point: Point| up.upright(point);
        let frame = Frame::around(chosen.iter().map(|&i| upright(self.points[i])));
        let place = |point: Point| frame.apply(upright(point));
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
        if whole {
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

async fn hash_sample(
    points: &[Point],
    labels: Option<&Labels>,
    count: usize,
    pace: &Pace,
) -> Vec<usize> {
    let hash =
        |name: &String| name.bytes().fold(0, |hash, b| crate::random::mix(hash ^ u64::from(b)));
    let hashes: Vec<u64> = labels.iter().flat_map(|labels| &labels.names).map(hash).collect();
    let label_of = |i: usize| labels.map_or(0, |labels| hashes[labels.of_point[i] as usize]);
    let mut drawn = sample::by_hash(points, &label_of, count, pace).await;
    let Some(labels) = labels.filter(|labels| 2 * labels.names.len() <= count) else {
        return drawn;
    };
    // A part that the draw missed gets its first point, in place of the last that were drawn.
    let mut firsts = vec![(u64::MAX, 0); labels.names.len()];
    for (i, (point, &part)) in points.iter().zip(&labels.of_point).enumerate() {
        firsts[part as usize] = firsts[part as usize].min((sample::ticket(point, label_of(i)), i));
        pace.tick().await;
    }
    drawn.retain(|&i| firsts[labels.of_point[i] as usize].1 != i);
    let firsts = firsts.into_iter().filter(|&(ticket, _)| ticket != u64::MAX).map(|(_, i)| i);
    firsts.chain(drawn).take(count).collect()
}

/// Parts run from the lowest to the highest, as the chair's do.
fn labelled_parts(points: &[Point], labels: Labels) -> (Vec<usize>, Vec<Part>) {
    let mut lowest = vec![f64::MAX; labels.names.len()];
    for (point, &label) in points.iter().zip(&labels.of_point) {
        lowest[label as usize] = lowest[label as usize].min(point[2]);
    }
    let order = argsort(lowest.iter().zip(&labels.names));
    let place = crate::random::inverse(&order);
    let part_of = labels.of_point.iter().map(|&label| place[label as usize]).collect();
    (part_of, order.iter().map(|&label| labelled_part(&labels.names[label])).collect())
}

pub(super) fn labelled_part(label: &str) -> Part {
    let name = files::excerpt(label);
    let name = match name.parse::<i64>() {
        _ if name.is_empty() => panels::unlabelled(),
        Ok(_) => panels::numbered_part(name),
        Err(_) => name.into(),
    };
    Part { name, label: Some(label.into()), example: 0 }
}

/// The lowest sixth, where feet are, the highest third, and the rest.
pub(super) fn height_bands(points: &[Point]) -> (Vec<usize>, Vec<Part>) {
    let top = points.iter().map(|point| point[2]).fold(0.0, f64::max);
    let band = |p: &Point| usize::from(p[2] >= -top * 2.0 / 3.0) + usize::from(p[2] > top / 3.0);
    let used: Vec<usize> = (0..3).filter(|&b| points.iter().any(|p| band(p) == b)).collect();
    let names = [panels::low(), panels::middle(), panels::high()];
    let parts = used.iter().map(|&b| Part { label: None, name: names[b].clone(), example: 0 });
    (points.iter().map(|p| used.partition_point(|&b| b < band(p))).collect(), parts.collect())
}

pub(super) fn arrange(cloud: &Cloud) -> Vec<usize> {
    let key = |i: usize| (cloud.part_of[i], cloud.points.get(i).map(|&[x, y, z]| [z, y, x]));
    argsort((0..cloud.len()).map(key))
}

/// A sample has no row numbers of its own, so its identities follow the arrangement.
fn renumber(cloud: &mut Cloud) {
    let order = std::mem::replace(&mut cloud.arranged, (0..cloud.points.len()).collect());
    cloud.points = order.iter().map(|&i| cloud.points[i]).collect();
    cloud.part_of = order.iter().map(|&i| cloud.part_of[i]).collect();
}

/// A foot at the front for the lowest part, and a central point for each of the others.
pub(super) fn choose_examples(cloud: &mut Cloud) {
    let mut members = vec![Vec::new(); cloud.parts.len()];
    for &i in &cloud.arranged {
        members[cloud.part_of[i]].push(i);
    }
    for (index, (part, members)) in cloud.parts.iter_mut().zip(members).enumerate() {
        let frame = Frame::around(members.iter().map(|&i| cloud.points[i]));
        let target = if index == 0 { [-1.0, -1.0, -20.0] } else { frame.centre };
        part.example = nearest(&cloud.points, members.into_iter(), target);
    }
}
