//! Points with identities: built-in shapes and users' files.

mod creases;
mod csv;
mod members;
mod parts;
pub mod read;
pub mod room;
mod sample;
pub mod shapes;
mod silhouette;
mod source;
mod strays;
mod up;

pub use members::{Grid, Name, SHORT_TEXT};
pub use silhouette::Silhouette;
pub use source::Source;
pub use strays::Strays;
pub use up::Up;

pub use crate::model::{Normalisation, Point};
use serde::{Deserialize, Serialize};

use crate::model::grammar::Word;
use crate::model::task::Class;
use crate::random::mix;
use crate::text::{Message, files, panels};

/// The most points that a figure shows.
pub const MAX_SHOWN: usize = 100_000;
/// Up to this many points, cells and bars carry their numbers.
pub const FEW: usize = 12;

/// A set of points, words or tokens, here called its members. Code knows a member by its index, and
/// users by its `number`.
#[derive(Clone, Default)]
pub struct Cloud {
    /// Centred and scaled, with z up. Empty for members without coordinates, such as words.
    pub points: Vec<Point>,
    /// The members' numbers, ascending, if left-out strays make gaps in them. Otherwise empty.
    pub numbers: Vec<u32>,
    /// The points came with two coordinates, and lie in the plane y = 0.
    pub is_flat: bool,
    /// Each point's index into `parts`. Parts name axes and shares; attention never sees them.
    pub part_of: Vec<usize>,
    pub parts: Vec<Part>,
    /// In a room or a sentence, each member's label. Empty where the parts have the labels.
    pub classes: Vec<Class>,
    /// Empty unless the members are a sentence that our models can read.
    pub words: Vec<Word>,
    /// Each point is a part of its own, named by a letter or a digit.
    pub lettered: bool,
    /// Empty where the members go by their numbers.
    pub names: Vec<Name>,
    pub grid: Option<Grid>,
    /// Padding that has no position of its own, rising. Pictures leave it out.
    pub filler: Vec<usize>,
    /// The points in the order that shows the most structure in a heatmap.
    pub arranged: Vec<usize>,
    /// Lines that help the eye see the shape.
    pub outline: Vec<[Point; 2]>,
    pub sample_of: Option<Population>,
    pub strays: Option<Strays>,
    pub notices: Vec<Message>,
}

/// What a sample was drawn from.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Population {
    Points(usize),
    Surface,
}

impl Population {
    pub fn notice(self, shown: usize) -> Message {
        match self {
            Self::Points(total) => files::thinned(shown, total),
            Self::Surface => files::sampled(shown),
        }
    }
}

#[derive(Clone)]
pub struct Part {
    /// Its label, as a file or a script spells it. `None` for an unlabelled cloud's height bands.
    pub label: Option<String>,
    pub name: Message,
    /// A typical point, offered as a one-click query.
    pub example: usize,
}

impl Cloud {
    pub fn len(&self) -> usize {
        self.part_of.len()
    }

    /// A point's identity, counted from 1. If not thinned, its place among the rows read.
    pub fn number(&self, point: usize) -> u32 {
        self.numbers.get(point).copied().unwrap_or(point as u32 + 1)
    }

    pub fn last_number(&self) -> usize {
        self.number(self.len() - 1) as usize
    }

    /// The inverse of `number`, up to `last_number`. `None` for a stray's.
    pub fn point_numbered(&self, number: u32) -> Option<usize> {
        if self.numbers.is_empty() {
            Some(number as usize - 1)
        } else {
            self.numbers.binary_search(&number).ok()
        }
    }

    pub fn part(&self, point: usize) -> &Part {
        &self.parts[self.part_of[point]]
    }

    /// A point's label, as a file or a script spells it.
    pub fn label(&self, point: usize) -> Option<&str> {
        self.classes.get(point).map(|class| class.label()).or(self.part(point).label.as_deref())
    }

    /// The ground truth for a model, if every label is one of its classes.
    pub fn truth(&self) -> Option<Vec<Class>> {
        let classes = if self.words.is_empty() { Class::PARTS } else { Class::ROLES };
        let class = |label| classes.into_iter().find(|it| it.label().eq_ignore_ascii_case(label));
        (0..self.len()).map(|point| class(self.label(point)?)).collect()
    }

    /// A copy rotated about the y axis, which tips a chair onto its side.
    pub fn rotated(&self, degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        self.clone().transformed(|[x, y, z]| [cos * x + sin * z, y, cos * z - sin * x])
    }

    /// Maps the points and the outline alike.
    fn transformed(mut self, transform: impl Fn(Point) -> Point) -> Self {
        for point in self.points.iter_mut().chain(self.outline.as_flattened_mut()) {
            *point = transform(*point);
        }
        self
    }

    pub fn has_coordinates(&self) -> bool {
        !self.points.is_empty()
    }

    pub fn is_named(&self) -> bool {
        !self.names.is_empty()
    }

    /// Whether a `tag` is more than a number or a letter.
    pub fn has_long_tags(&self) -> bool {
        self.is_named() || self.grid.is_some()
    }

    /// False where all the members are in one nameless part.
    pub fn has_parts(&self) -> bool {
        !self.parts[0].name.is_empty()
    }

    /// A member's short name: "cat", "B", "17", or a patch's row and column.
    pub fn tag(&self, point: usize) -> Message {
        match self.names.get(point) {
            Some(name) => name.shown.clone(),
            None if self.lettered => self.part(point).name.clone(),
            None => match self.grid.map(|grid| grid.place(point)) {
                Some(Some([row, column])) => format!("({}, {})", row + 1, column + 1).into(),
                Some(None) if point == 0 => Message::verbatim("[CLS]"),
                Some(None) => format!("[{}]", point + 1).into(),
                None => self.number(point).to_string().into(),
            },
        }
    }

    /// A member as a sentence names it: "“cat”", "point B" or "point 17 (leg)".
    pub fn describe(&self, point: usize) -> Message {
        let tag = &self.tag(point);
        if self.lettered {
            return panels::lettered_point(tag);
        }
        let alone = match self.grid {
            _ if self.is_named() => panels::quoted(tag),
            Some(grid) if point >= grid.front => panels::patch(tag),
            Some(_) => panels::quoted(tag),
            None if self.has_coordinates() => panels::point(tag),
            None => panels::numbered(tag),
        };
        let part = &self.part(point).name;
        let class = self.classes.get(point).map(|&it| room::class_name(it));
        match class.filter(|class| class != part && self.has_parts()) {
            Some(class) => panels::point_in_part(&alone, &panels::class_of_chair(part, &class)),
            None if self.has_parts() => panels::point_in_part(&alone, part),
            None => alone,
        }
    }
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn squared_length([x, y, z]: Point) -> f64 {
    x * x + y * y + z * z
}

/// Hashes a point's coordinates. Adding 0 makes −0 hash as 0 does.
fn hash_point(seed: u64, point: Point) -> u64 {
    point.iter().fold(seed, |hash, x| mix(hash ^ (x + 0.0).to_bits()))
}

/// A triangle's normal, whose length is twice the triangle's area.
fn normal([a, b, c]: [Point; 3]) -> Point {
    let (u, v) = (minus(b, a), minus(c, a));
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

/// Of `candidates`, the one nearest `target`.
pub fn nearest(points: &[Point], candidates: impl Iterator<Item = usize>, target: Point) -> usize {
    let distance = |&i: &usize| squared_length(minus(points[i], target));
    candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}
