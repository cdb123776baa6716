//! A task: rooms of chairs, in which every point is to be labelled leg, seat or back.
//!
//! A room is a lattice of points. Training and testing see a random part of it.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::network::Input;
use super::rules::{FEATURES, features_of};
use super::task::{Class, Example, Task};
use super::{Normalisation, Point};
use crate::attention::Matrix;
use crate::random::Random;

pub const MAX_CHAIRS: usize = 3;
/// Points in a whole room. They divide evenly among the legs, seats and backs of 1 to 3 chairs.
pub const LATTICE_POINTS: usize = 216;
/// Points in a room for training or testing.
const SAMPLED_POINTS: usize = 120;
/// The range of a seat's height above the floor, and of a back's above its seat.
pub const HEIGHTS: [f64; 2] = [0.35, 1.3];
const HALF_WIDTHS: [f64; 2] = [0.35, 0.55];
const MAX_LEAN: f64 = 0.25;
/// A chair's x and y are within ± this.
const MAX_OFFSET: f64 = 1.6;
/// Between the centres of two chairs.
const MIN_DISTANCE: f64 = 1.7;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rooms {
    pub chairs: usize,
}

impl Rooms {
    pub fn input(points: &[Point]) -> Input {
        let mut features = Matrix::empty();
        features.reset(points.len(), FEATURES);
        for (i, &point) in points.iter().enumerate() {
            features.row_mut(i).copy_from_slice(&features_of(point).map(|x| x as f32));
        }
        Input { features, encodings: None, bias: None }
    }
}

impl Task for Rooms {
    fn features(&self) -> usize {
        FEATURES
    }

    fn classes(&self) -> &'static [Class] {
        &Class::PARTS
    }

    fn batch_size(&self) -> usize {
        4
    }

    fn test_size(&self) -> u32 {
        100
    }

    fn sample(&self, random: &mut Random) -> Example {
        let room = Room::sample(self.chairs, random);
        let targets = room.classes.into_iter().map(Class::index).collect();
        Example { input: Self::input(&room.points), targets }
    }
}

#[derive(Clone, Copy)]
pub struct Chair {
    /// The x and y of its centre.
    pub place: [f64; 2],
    /// The sine and the cosine of its yaw.
    pub facing: (f64, f64),
    half_widths: [f64; 2],
    /// The seat's height above the floor.
    pub seat: f64,
    /// The back's height above the seat.
    pub back: f64,
    /// How far the top of the back is behind the seat.
    lean: f64,
}

impl Chair {
    /// Random chairs. If two are too close, all positions are drawn again, so that the chairs stay
    /// identically distributed.
    pub fn several(count: usize, random: &mut Random) -> Vec<Self> {
        let mut between = |[low, high]: [f64; 2]| low + (high - low) * random.uniform();
        let mut positions: Vec<[f64; 2]> = Vec::new();
        while positions.len() < count {
            let (x, y) = (between([-MAX_OFFSET, MAX_OFFSET]), between([-MAX_OFFSET, MAX_OFFSET]));
            let is_close =
                |[a, b]: &[f64; 2]| (a - x).powi(2) + (b - y).powi(2) < MIN_DISTANCE.powi(2);
            if positions.iter().any(is_close) { positions.clear() } else { positions.push([x, y]) }
        }
        let chair = |place| Self {
            place,
            facing: between([0.0, TAU]).sin_cos(),
            half_widths: [between(HALF_WIDTHS), between(HALF_WIDTHS)],
            seat: between(HEIGHTS),
            back: between(HEIGHTS),
            lean: between([0.0, MAX_LEAN]),
        };
        positions.into_iter().map(chair).collect()
    }

    /// A point of the chair, in room coordinates. `across` and `behind` run from −1 to 1 over the
    /// seat. `up` is 0 at the floor, 1 at the seat and 2 at the top.
    pub fn at(&self, across: f64, behind: f64, up: f64) -> Point {
        let (sin, cos) = self.facing;
        let above = (up - 1.0).max(0.0);
        let (x, y) =
            (across * self.half_widths[0], behind * self.half_widths[1] + above * self.lean);
        let z = (up - above) * self.seat + above * self.back;
        [self.place[0] + cos * x - sin * y, self.place[1] + sin * x + cos * y, z]
    }

    /// Appends a grid of `count` points on the legs, the seat or the back.
    fn lattice(&self, label: Class, count: usize, points: &mut Vec<Point>) {
        let rows = match label {
            Class::Leg => count.div_ceil(4),
            _ => count.isqrt(),
        };
        for row in 0..rows {
            let in_row = (row + 1) * count / rows - row * count / rows;
            points.extend((0..in_row).map(|i| match label {
                Class::Leg => {
                    self.at(linspace(i % 2, 2), linspace(i / 2, 2), row as f64 / rows as f64)
                }
                Class::Seat => self.at(linspace(i, in_row), linspace(row, rows), 1.0),
                _ => self.at(linspace(i, in_row), 1.0, 1.0 + (row + 1) as f64 / rows as f64),
            }));
        }
    }
}

/// The i-th of `count` evenly spaced numbers from −1 to 1. A single one is 0.
pub fn linspace(i: usize, count: usize) -> f64 {
    (2.0 * i as f64 + 1.0 - count as f64) / (count.max(2) - 1) as f64
}

/// Labelled points, ordered by chair and then by label.
#[derive(Default)]
pub struct Room {
    pub points: Vec<Point>,
    pub classes: Vec<Class>,
    /// The index of each point's chair.
    pub chair_of: Vec<usize>,
}

impl Room {
    /// A lattice of `count` points, shared evenly among chairs and labels.
    pub fn lattice(chairs: &[Chair], count: usize) -> Self {
        let mut room = Self::default();
        let groups = chairs.len() * Class::PARTS.len();
        for group in 0..groups {
            let chair = group / Class::PARTS.len();
            let label = Class::PARTS[group % Class::PARTS.len()];
            let end = ((group + 1) * count).div_ceil(groups);
            chairs[chair].lattice(label, end - room.points.len(), &mut room.points);
            room.classes.resize(end, label);
            room.chair_of.resize(end, chair);
        }
        room
    }

    /// `SAMPLED_POINTS` of a random room's lattice, centred and scaled. The sample is stratified:
    /// each chair's legs, seat and back keep their share.
    pub fn sample(chairs: usize, random: &mut Random) -> Self {
        let mut room = Self::lattice(&Chair::several(chairs, random), LATTICE_POINTS);
        let normalisation = Normalisation::around(room.points.iter().copied());
        let groups = chairs * Class::PARTS.len();
        let group_size = LATTICE_POINTS / groups;
        let mut kept = 0;
        // Selection sampling: keep a point with the chance `needed / remaining` in its group.
        for i in 0..LATTICE_POINTS {
            let needed = (i / group_size + 1) * SAMPLED_POINTS / groups - kept;
            let remaining = group_size - i % group_size;
            if random.below(remaining) < needed {
                room.points[kept] = normalisation.apply(room.points[i]);
                room.classes[kept] = room.classes[i];
                room.chair_of[kept] = room.chair_of[i];
                kept += 1;
            }
        }
        room.points.truncate(kept);
        room.classes.truncate(kept);
        room.chair_of.truncate(kept);
        room
    }
}
