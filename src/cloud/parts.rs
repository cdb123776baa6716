//! Divides a cloud into parts, and orders its points by them.

use super::read::Labels;
use super::{Cloud, Normalisation, Part, Point, nearest};
use crate::sorting::argsort;
use crate::text::{files, panels};

/// Each point's part, and a part for each label. They run from lowest to highest, as the chair's do.
pub fn labelled_parts(points: &[Point], labels: Labels) -> (Vec<usize>, Vec<Part>) {
    let mut lowest = vec![f64::MAX; labels.names.len()];
    for (point, &label) in points.iter().zip(&labels.of_point) {
        lowest[label as usize] = lowest[label as usize].min(point[2]);
    }
    let order = argsort(lowest.iter().zip(&labels.names));
    let place = crate::random::inverse(&order);
    let part_of = labels.of_point.iter().map(|&label| place[label as usize]).collect();
    (part_of, order.iter().map(|&label| labelled_part(&labels.names[label])).collect())
}

pub fn labelled_part(label: &str) -> Part {
    let name = files::excerpt(label);
    let name = match name.parse::<i64>() {
        _ if name.is_empty() => panels::unlabelled(),
        Ok(_) => panels::numbered_part(name),
        Err(_) => name.into(),
    };
    Part { name, label: Some(label.into()), example: 0 }
}

/// The parts of a cloud without labels: the lowest sixth, where feet are, the highest third, and
/// the rest.
pub fn height_bands(points: &[Point]) -> (Vec<usize>, Vec<Part>) {
    let top = points.iter().map(|point| point[2]).fold(0.0, f64::max);
    let band = |p: &Point| usize::from(p[2] >= -top * 2.0 / 3.0) + usize::from(p[2] > top / 3.0);
    let used: Vec<usize> = (0..3).filter(|&b| points.iter().any(|p| band(p) == b)).collect();
    let names = [panels::low(), panels::middle(), panels::high()];
    let parts = used.iter().map(|&b| Part { label: None, name: names[b].clone(), example: 0 });
    (points.iter().map(|p| used.partition_point(|&b| b < band(p))).collect(), parts.collect())
}

/// The order for `Cloud::arranged`: by part, and then by z, y and x.
pub fn arrange(cloud: &Cloud) -> Vec<usize> {
    let key = |i: usize| (cloud.part_of[i], cloud.points.get(i).map(|&[x, y, z]| [z, y, x]));
    argsort((0..cloud.len()).map(key))
}

/// Sets each part's `example`: a front foot for the lowest part, and a central point for the others.
pub fn choose_examples(cloud: &mut Cloud) {
    let mut members = vec![Vec::new(); cloud.parts.len()];
    for &i in &cloud.arranged {
        members[cloud.part_of[i]].push(i);
    }
    for (index, (part, members)) in cloud.parts.iter_mut().zip(members).enumerate() {
        let normalisation = Normalisation::around(members.iter().map(|&i| cloud.points[i]));
        let target = if index == 0 { [-1.0, -1.0, -20.0] } else { normalisation.centre };
        part.example = nearest(&cloud.points, members.into_iter(), target);
    }
}
