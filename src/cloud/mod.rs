//! Points with identities: built-in shapes and users' files.

mod creases;
mod csv;
mod members;
pub mod read;
mod sample;
pub mod shapes;
mod silhouette;
mod source;

pub use members::Name;
pub use silhouette::Silhouette;
pub use source::Source;

use crate::text::{Message, panels};

pub type Point = [f64; 3];

/// The most points that a figure shows.
pub const MAX_SHOWN: usize = 100_000;
/// Up to this many points, cells and bars carry their numbers.
pub const FEW: usize = 12;

/// The members of a set. A member's identity is its index here, plus 1.
#[derive(Clone, Default)]
pub struct Cloud {
    /// Centred and scaled, with z up. Empty where the members have no places, as words do not.
    pub points: Vec<Point>,
    /// Each point's index into `parts`. Parts name axes and shares; attention never sees them.
    pub part_of: Vec<usize>,
    pub parts: Vec<Part>,
    /// Each point is a part of its own, named by a letter or a digit.
    pub lettered: bool,
    /// Empty where the members go by their numbers.
    pub names: Vec<Name>,
    /// The points in the order that shows the most structure in a heatmap.
    pub arranged: Vec<usize>,
    /// Lines that help the eye see the shape.
    pub outline: Vec<[Point; 2]>,
    pub notices: Vec<Message>,
}

#[derive(Clone)]
pub struct Part {
    /// As a file or a script spells it. `None` for the height bands of an unlabelled cloud.
    pub label: Option<String>,
    pub name: Message,
    /// A typical point, offered as a one-click query.
    pub example: usize,
}

impl Cloud {
    pub fn len(&self) -> usize {
        self.part_of.len()
    }

    pub fn part(&self, point: usize) -> &Part {
        &self.parts[self.part_of[point]]
    }

    /// Rolled about the y axis, which tips a chair onto its side.
    pub fn tipped(&self, degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let mut tipped = self.clone();
        for [x, _, z] in tipped.points.iter_mut().chain(tipped.outline.as_flattened_mut()) {
            (*x, *z) = (cos * *x + sin * *z, cos * *z - sin * *x);
        }
        tipped
    }

    pub fn has_places(&self) -> bool {
        !self.points.is_empty()
    }

    pub fn is_named(&self) -> bool {
        !self.names.is_empty()
    }

    /// False where all the members are in one nameless part.
    pub fn has_parts(&self) -> bool {
        !self.parts[0].name.english.is_empty()
    }

    /// "cat", "B" or "17".
    pub fn tag(&self, point: usize) -> Message {
        match self.names.get(point) {
            Some(name) => name.shown.clone(),
            None if self.lettered => self.part(point).name.clone(),
            None => (point + 1).to_string().into(),
        }
    }

    /// "“cat”", "point B" or "point 17 (leg)".
    pub fn describe(&self, point: usize) -> Message {
        let tag = &self.tag(point);
        let alone = match (self.is_named(), self.has_places()) {
            _ if self.lettered => return panels::lettered_point(tag),
            (true, _) => panels::quoted(tag),
            (false, true) => panels::point(tag),
            (false, false) => panels::numbered(tag),
        };
        if self.has_parts() { panels::point_in_part(&alone, &self.part(point).name) } else { alone }
    }
}

/// The centring and scaling that make a cloud's longest half-extent 1.
#[derive(Clone, Copy)]
pub struct Frame {
    pub centre: Point,
    pub half_extent: f64,
}

impl Frame {
    pub fn around(points: impl Iterator<Item = Point>) -> Self {
        let (mut low, mut high) = ([f64::MAX; 3], [f64::MIN; 3]);
        for point in points {
            for axis in 0..3 {
                low[axis] = if point[axis] < low[axis] { point[axis] } else { low[axis] };
                high[axis] = if point[axis] > high[axis] { point[axis] } else { high[axis] };
            }
        }
        // Halving first keeps coordinates near f64's limit from overflowing.
        let half_extent = (0..3).map(|axis| high[axis] / 2.0 - low[axis] / 2.0).fold(0.0, f64::max);
        Self {
            centre: [0, 1, 2].map(|axis| low[axis] / 2.0 + high[axis] / 2.0),
            half_extent: if half_extent > 0.0 { half_extent } else { 1.0 },
        }
    }

    #[inline]
    pub fn apply(&self, [x, y, z]: Point) -> Point {
        let (centre, half) = (self.centre, self.half_extent);
        [(x - centre[0]) / half, (y - centre[1]) / half, (z - centre[2]) / half]
    }
}

#[inline]
fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
fn squared_length([x, y, z]: Point) -> f64 {
    x * x + y * y + z * z
}

/// Perpendicular to the triangle, and twice its area long.
fn normal([a, b, c]: [Point; 3]) -> Point {
    let (u, v) = (minus(b, a), minus(c, a));
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

/// Of `candidates`, the one nearest `target`.
fn nearest(points: &[Point], candidates: impl Iterator<Item = usize>, target: Point) -> usize {
    let distance = |&i: &usize| squared_length(minus(points[i], target));
    candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}

pub fn upright([x, y, z]: Point, y_is_up: bool) -> Point {
    if y_is_up { [x, -z, y] } else { [x, y, z] }
}
