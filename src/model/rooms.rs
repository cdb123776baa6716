//! The task: rooms of chairs, in which every point is to be labelled leg, seat or back.
//!
//! A room is a lattice of points. Training and testing see a random part of it.

use std::f64::consts::TAU;

use crate::random::Random;

type Point = [f64; 3];

pub const MAX_CHAIRS: usize = 3;
/// It gives each piece of one, two or three chairs whole rows.
pub const LATTICE_POINTS: usize = 216;
pub const SAMPLED_POINTS: usize = 120;
/// Of a seat above the floor, and of a back above its seat.
pub const HEIGHTS: [f64; 2] = [0.35, 1.3];
const HALF_WIDTHS: [f64; 2] = [0.35, 0.55];
const MAX_LEAN: f64 = 0.25;
const FLOOR: f64 = 1.6;
const LEAST_DISTANCE: f64 = 1.7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece {
    Leg,
    Seat,
    Back,
}

impl Piece {
    pub const ALL: [Self; 3] = [Self::Leg, Self::Seat, Self::Back];

    pub fn label(self) -> &'static str {
        ["leg", "seat", "back"][self as usize]
    }
}

/// Each has rooms of its own, so that no model is tested on, or shown, a room that it learned from.
#[derive(Clone, Copy)]
pub enum Purpose {
    Training { seed: u32, step: u32 },
    Testing { room: u32 },
    Showing { room: u32 },
    FirstWeights { seed: u32 },
}

impl Purpose {
    pub fn random(self) -> Random {
        let (kind, number) = match self {
            Self::Testing { room } => (0, room),
            Self::Showing { room } => (1, room),
            Self::FirstWeights { seed } => (2, seed),
            Self::Training { seed, step } => (3 + step, seed),
        };
        Random::new(crate::random::mix(u64::from(kind) << 32 | u64::from(number)))
    }
}

#[derive(Clone, Copy)]
pub struct Chair {
    pub place: [f64; 2],
    /// The sine and the cosine of its yaw.
    pub facing: (f64, f64),
    half: [f64; 2],
    pub seat: f64,
    pub back: f64,
    lean: f64,
}

impl Chair {
    /// Places that are too close are all drawn again, so that no chair is favoured.
    pub fn several(count: usize, random: &mut Random) -> Vec<Self> {
        let mut between = |[low, high]: [f64; 2]| low + (high - low) * random.uniform();
        let mut places: Vec<[f64; 2]> = Vec::new();
        while places.len() < count {
            let [x, y] = [(); 2].map(|()| between([-FLOOR, FLOOR]));
            let is_close =
                |[a, b]: &[f64; 2]| (a - x).powi(2) + (b - y).powi(2) < LEAST_DISTANCE.powi(2);
            if places.iter().any(is_close) { places.clear() } else { places.push([x, y]) }
        }
        let chair = |place| Self {
            place,
            facing: between([0.0, TAU]).sin_cos(),
            half: [(); 2].map(|()| between(HALF_WIDTHS)),
            seat: between(HEIGHTS),
            back: between(HEIGHTS),
            lean: between([0.0, MAX_LEAN]),
        };
        places.into_iter().map(chair).collect()
    }

    /// `across` and `behind` run from −1 to 1 over the seat. `up` is 0 at the floor, 1 at the seat
    /// and 2 at the top.
    pub fn at(&self, across: f64, behind: f64, up: f64) -> Point {
        let (above, (sin, cos)) = (if up > 1.0 { up - 1.0 } else { 0.0 }, self.facing);
        let (x, y) = (across * self.half[0], behind * self.half[1] + above * self.lean);
        let z = (up - above) * self.seat + above * self.back;
        [self.place[0] + cos * x - sin * y, self.place[1] + sin * x + cos * y, z]
    }

    /// Adds `count` points on one piece.
    pub fn lattice(&self, piece: Piece, count: usize, points: &mut Vec<Point>) {
        let rows = match piece {
            Piece::Leg => count.div_ceil(4),
            _ => count.isqrt(),
        };
        let spread =
            |i: usize, of: usize| (2.0 * i as f64 + 1.0 - of as f64) / (of.max(2) - 1) as f64;
        for row in 0..rows {
            let in_row = (row + 1) * count / rows - row * count / rows;
            points.extend((0..in_row).map(|i| match piece {
                Piece::Leg => self.at(spread(i % 2, 2), spread(i / 2, 2), row as f64 / rows as f64),
                Piece::Seat => self.at(spread(i, in_row), spread(row, rows), 1.0),
                Piece::Back => {
                    self.at(spread(i, in_row), 1.0, 1.0 + (row + 1) as f64 / rows as f64)
                }
            }));
        }
    }
}

/// Points, chair after chair and piece after piece.
#[derive(Default)]
pub struct Room {
    pub points: Vec<Point>,
    pub pieces: Vec<Piece>,
    /// Each point's chair.
    pub owners: Vec<usize>,
}

impl Room {
    /// Becomes a lattice of `count` points, with as many on each piece as on any other.
    pub fn furnish(&mut self, chairs: &[Chair], count: usize) {
        self.points.clear();
        self.pieces.clear();
        self.owners.clear();
        let all = chairs.len() * Piece::ALL.len();
        for index in 0..all {
            let (owner, piece) = (index / Piece::ALL.len(), Piece::ALL[index % Piece::ALL.len()]);
            let end = ((index + 1) * count).div_ceil(all);
            chairs[owner].lattice(piece, end - self.points.len(), &mut self.points);
            self.pieces.resize(end, piece);
            self.owners.resize(end, owner);
        }
    }

    /// Becomes `SAMPLED_POINTS` of a new room's lattice, centred and scaled, with each piece's share kept.
    pub fn sample(&mut self, chairs: usize, random: &mut Random) {
        self.furnish(&Chair::several(chairs, random), LATTICE_POINTS);
        let frame = super::Frame::around(self.points.iter().copied());
        let (pieces, mut kept) = (chairs * Piece::ALL.len(), 0);
        let each = LATTICE_POINTS / pieces;
        for i in 0..LATTICE_POINTS {
            let wanted = (i / each + 1) * SAMPLED_POINTS / pieces - kept;
            if random.below(each - i % each) < wanted {
                self.points[kept] = frame.apply(self.points[i]);
                (self.pieces[kept], self.owners[kept]) = (self.pieces[i], self.owners[i]);
                kept += 1;
            }
        }
        self.points.truncate(kept);
        self.pieces.truncate(kept);
        self.owners.truncate(kept);
    }
}
