//! The room on show. Published notes depend on these exact points.

use super::parts::choose_examples;
use super::{Cloud, Normalisation, Part, nearest};
use crate::model::rooms::{Chair, HEIGHTS, Room};
use crate::model::task::{Class, Split};
use crate::text::{Message, learning, order, panels};

/// The direction from left to right in the default view, in degrees.
const ACROSS: f64 = 32.0;
/// How far apart neighbouring chairs stand in that direction.
const CLEAR_DISTANCES: std::ops::Range<f64> = 1.4..2.0;
/// docs/learning.md says how room 1 was chosen.
const FIRST_ROOM: u32 = 10_297;

pub fn class_name(class: Class) -> Message {
    match class {
        Class::Leg => panels::leg(),
        Class::Seat => panels::seat(),
        Class::Back => panels::back(),
        Class::Doer => order::doer(),
        Class::Receiver => order::receiver(),
        Class::Other => order::other(),
    }
}

/// Room `number`, with `count` chairs and `n` points. `seat` is the first chair's seat height, as
/// a share of that chair's height.
pub fn room(number: u32, count: usize, seat: Option<f64>, n: usize) -> Cloud {
    let mut chairs = unoccluded_chairs(number, count);
    if let Some(share) = seat {
        let height = HEIGHTS[0] + HEIGHTS[1];
        (chairs[0].seat, chairs[0].back) = (share * height, (1.0 - share) * height);
    }
    let Room { points, classes, chair_of } = Room::lattice(&chairs, n);
    // With one chair, its classes are the parts. With more, the chairs are.
    let part_of = if count == 1 { classes.iter().map(|it| it.index()).collect() } else { chair_of };
    let name = |part: usize| match count {
        1 => class_name(Class::PARTS[part]),
        _ => chair_name(&chairs, part),
    };
    let part = |part| Part { label: None, name: name(part), example: 0 };
    let mut cloud = Cloud {
        parts: (0..=part_of[n - 1]).map(part).collect(),
        outline: chairs.iter().take_while(|_| n > 9 * count).flat_map(outline).collect(),
        arranged: (0..n).collect(),
        points,
        classes,
        part_of,
        ..Cloud::default()
    };
    choose_examples(&mut cloud);
    for (index, chair) in chairs.iter().enumerate().take(cloud.parts.len()).filter(|_| count > 1) {
        // Low on a back, or high on a leg: where height alone is most likely to mislead.
        let up = if chair.seat < (HEIGHTS[0] + HEIGHTS[1]) / 2.0 { 1.5 } else { 0.6 };
        let own = (0..n).filter(|&i| cloud.part_of[i] == index);
        cloud.parts[index].example = nearest(&cloud.points, own, chair.at(0.3, 1.0, up));
    }
    let normalisation = Normalisation::around(cloud.points.iter().copied());
    cloud.transformed(|point| normalisation.apply(point))
}

/// The first of this number's rooms in which no chair hides another, from left to right, with each
/// chair turned so that its seat and its four legs show.
fn unoccluded_chairs(number: u32, count: usize) -> Vec<Chair> {
    let mut random = Split::Demo { number: number.wrapping_add(FIRST_ROOM) }.random();
    let (sin, cos) = ACROSS.to_radians().sin_cos();
    let across = |chair: &Chair| cos * chair.place[0] + sin * chair.place[1];
    let is_clear = |chairs: &[Chair]| {
        chairs.windows(2).all(|it| CLEAR_DISTANCES.contains(&(across(&it[1]) - across(&it[0]))))
    };
    let mut chairs: Vec<Chair> = Vec::new();
    while chairs.is_empty() || !is_clear(&chairs) {
        chairs.clear();
        for chair in Chair::several(count, &mut random) {
            chairs.insert(chairs.partition_point(|it| across(it) < across(&chair)), chair);
        }
    }
    for chair in &mut chairs {
        let aside = (16.0 + 16.0 * random.uniform()).copysign(random.uniform() - 0.5);
        chair.facing = (ACROSS + aside).to_radians().sin_cos();
    }
    chairs
}

fn chair_name(chairs: &[Chair], index: usize) -> Message {
    match chairs.iter().filter(|other| other.seat < chairs[index].seat).count() {
        0 => learning::low_chair(),
        lower if lower + 1 == chairs.len() => learning::tall_chair(),
        _ => learning::middle_chair(),
    }
}

fn outline(chair: &Chair) -> Vec<[super::Point; 2]> {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let at = |corner: usize, up| chair.at(corners[corner % 4][0], corners[corner % 4][1], up);
    let mut lines =
        vec![[at(2, 1.0), at(2, 2.0)], [at(2, 2.0), at(3, 2.0)], [at(3, 2.0), at(3, 1.0)]];
    lines.extend((0..4).flat_map(|i| [[at(i, 0.0), at(i, 1.0)], [at(i, 1.0), at(i + 1, 1.0)]]));
    lines
}
