//! The built-in scenes. Published notes depend on these exact points.

use super::{Cloud, Normalisation, Part, Point, nearest};
use crate::model::rooms::linspace;
use crate::text::{Message, panels};

pub const CHAIR_POINTS: usize = 127;
pub const TABLE_POINTS: usize = 120;
/// Point names in English and Chinese. They are lower case, since capitals name matrices.
const LETTERS: [&str; 2] = ["abcdef", "甲乙丙丁戊己"];

pub fn chair(n: usize) -> Cloud {
    const HALF: f64 = 0.46;
    let (in_legs, in_back) = ((n * 36).div_ceil(CHAIR_POINTS), n * 42 / CHAIR_POINTS);
    let leaning = |x: f64, z: f64| [x, HALF + 0.16 * z, z];
    let mut shape = ShapeBuilder::default();
    shape.legs(in_legs, [HALF, HALF], [-1.0, -0.12], 0.0, panels::leg());
    let seat = |u: f64, v: f64| [HALF * u, HALF * v, 0.0];
    shape.grid(n - in_legs - in_back, 1.0, &seat, ("seat", panels::seat()), [0.0, 0.0]);
    let back = |u: f64, v: f64| leaning(HALF * u, 0.62 + 0.38 * v);
    shape.grid(in_back, 7.0 / 6.0, &back, ("back", panels::back()), [0.0, 0.6]);
    shape.0.outline.extend([-HALF, HALF].map(|x| [leaning(x, 0.0), leaning(x, 0.24)]));
    shape.finish()
}

pub fn table(n: usize) -> Cloud {
    let in_legs = (n * 36).div_ceil(TABLE_POINTS);
    let mut shape = ShapeBuilder::default();
    shape.legs(in_legs, [0.82, 0.5], [-0.62, 0.46], 0.62, panels::table_leg());
    let top = |u: f64, v: f64| [u, 0.6 * v, 0.62];
    shape.grid(n - in_legs, 12.0 / 7.0, &top, ("top", panels::table_top()), [0.0, 0.0]);
    shape.finish()
}

/// Six points to follow by hand, close enough in height that most weights matter.
pub fn few() -> Cloud {
    let points = [
        [-1.0, 0.0, -0.4],
        [-0.4, -0.4, -0.3],
        [-0.6, 0.1, 0.1],
        [0.3, -0.2, -0.1],
        [0.1, 0.4, 0.4],
        [1.0, 0.0, 0.3],
    ];
    lettered(&points, LETTERS)
}

/// Five points with many neighbours, and one with few.
pub fn crowd() -> Cloud {
    let places =
        [[-0.42, 0.5], [-0.84, 0.2], [-0.84, -0.2], [-0.42, -0.5], [-0.16, 0.0], [0.84, 0.0]];
    lettered(&places.map(|[x, z]| [x, 0.0, z]), LETTERS)
}

/// Places to draw the worked example's three keys. Its features are not these coordinates.
pub fn three() -> Cloud {
    lettered(&[[-1.0, 0.0, 0.0], [0.0, 0.0, 0.0], [1.0, 0.0, 0.0]], ["123"; 2])
}

fn lettered(points: &[Point], [english, chinese]: [&str; 2]) -> Cloud {
    let part = |(example, (letter, character)): (usize, (char, char))| Part {
        label: Some(letter.to_ascii_uppercase().into()),
        name: Message::new(letter.into(), character.into()),
        example,
    };
    Cloud {
        points: points.to_vec(),
        part_of: (0..points.len()).collect(),
        parts: english.chars().zip(chinese.chars()).enumerate().map(part).collect(),
        lettered: true,
        arranged: (0..points.len()).collect(),
        ..Cloud::default()
    }
}

/// Builds a cloud one part at a time.
#[derive(Default)]
struct ShapeBuilder(Cloud);

impl ShapeBuilder {
    /// Four legs at (±x, ±y), with `n` points from `foot` to `top`. Their outline goes up to `to`.
    fn legs(&mut self, n: usize, [x, y]: [f64; 2], [foot, top]: [f64; 2], to: f64, name: Message) {
        let corners = [[-x, -y], [x, -y], [-x, y], [x, y]];
        for (leg, [x, y]) in corners.into_iter().enumerate() {
            let count = (n + 3 - leg) / 4;
            // Once a line is crowded, the points wind round a thin cylinder.
            let radius = if count > 24 { 0.035 } else { 0.0 };
            for i in 0..count {
                let (sin, cos) = (i as f64 * 2.399_963).sin_cos();
                let z = foot + (top - foot) * i as f64 / (count.max(2) - 1) as f64;
                self.0.points.push([x + radius * cos, y + radius * sin, z]);
            }
            self.0.outline.push([[x, y, foot], [x, y, to]]);
        }
        self.end_part(("leg", name), [-x, -y, foot + 0.25 * (top - foot)]);
    }

    /// A grid of `n` points over −1 ≤ u, v ≤ 1, about `aspect` times as wide as tall. Its
    /// example is the point nearest `[u, v]`.
    fn grid(
        &mut self,
        n: usize,
        aspect: f64,
        place: &dyn Fn(f64, f64) -> Point,
        names: (&str, Message),
        [u, v]: [f64; 2],
    ) {
        let rows = ((n as f64 / aspect).sqrt().round() as usize).max(1);
        for row in 0..rows {
            let count = (row + 1) * n / rows - row * n / rows;
            self.0
                .points
                .extend((0..count).map(|i| place(linspace(i, count), linspace(row, rows))));
        }
        let corners = [place(-1.0, -1.0), place(1.0, -1.0), place(1.0, 1.0), place(-1.0, 1.0)];
        self.0.outline.extend((0..4).map(|i| [corners[i], corners[(i + 1) % 4]]));
        self.end_part(names, place(u, v));
    }

    /// Makes a part of the points added since the last part.
    fn end_part(&mut self, (label, name): (&str, Message), typical: Point) {
        let cloud = &mut self.0;
        let members = cloud.part_of.len()..cloud.points.len();
        if !members.is_empty() {
            let example = nearest(&cloud.points, members, typical);
            cloud.part_of.resize(cloud.points.len(), cloud.parts.len());
            cloud.parts.push(Part { label: Some(label.into()), name, example });
        }
    }

    fn finish(self) -> Cloud {
        let mut cloud = self.0;
        let normalisation = Normalisation::around(cloud.outline.iter().flatten().copied());
        cloud.arranged = (0..cloud.len()).collect();
        cloud.transformed(|point| normalisation.apply(point))
    }
}
