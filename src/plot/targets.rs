//! What is where in a drawing, for picking and for hover marks.

use super::camera::Camera;
use super::drawing::{Rect, Xy};
use super::plane::Plane;
use crate::attention::variants::distance;
use crate::cloud::Point;
use crate::scene::Scene;
use crate::scene::bins::{Cell, ShownRow};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hit {
    /// A key. In self-attention it is a query too.
    Point(usize),
    /// A query that is no key.
    Query(usize),
    /// A head of a layer, both counted from 0.
    Head { layer: usize, head: usize },
    /// The second point of a pair.
    Other(usize),
    /// A vector in the plane of the keys.
    Vector(Xy),
    /// A cell of the heatmap, with its heaviest key and that key's weight, or `None` if it is masked.
    Cell { row: usize, column: usize, weight: Option<f64> },
}

pub enum Target {
    /// The cloud's points. Large clouds are projected again on demand instead of stored.
    Cloud(Camera),
    /// The values, where they are points in space.
    Values(Camera),
    /// The values again, for picking the second point of a pair.
    Others(Camera),
    Plane(Plane),
    /// A shape that can be turned, but in which nothing can be picked.
    OrbitOnly,
    /// Areas that each stand for a run of keys, with one key of that run.
    Bins(Vec<(Rect, usize)>),
    /// Keys with an area each. Some keys may have none.
    Keys(Vec<(Rect, usize)>),
    /// Areas that can be picked but are never highlighted.
    Buttons(Vec<(Rect, Hit)>),
    Cells {
        area: Rect,
        rows: Vec<usize>,
        columns: Vec<usize>,
        weights: Vec<Cell>,
    },
}

#[derive(Default)]
pub struct Targets(pub Vec<Target>);

/// Where to mark a hovered point.
pub struct Highlight {
    pub area: Rect,
    pub round: bool,
}

/// Where a key is in a shape's space.
type PositionOf = fn(&Scene, usize) -> Point;

impl Target {
    /// The camera of a shape whose points can be picked, and where they are.
    fn shape(&self) -> Option<(&Camera, PositionOf)> {
        match self {
            Self::Cloud(camera) => Some((camera, |scene, key| scene.keys.points[key])),
            Self::Values(camera) | Self::Others(camera) => {
                Some((camera, |scene, key| scene.attention.value_position(key)))
            }
            _ => None,
        }
    }
}

impl Targets {
    pub fn push(&mut self, target: Target) {
        self.0.push(target);
    }

    pub fn extend(&mut self, targets: impl IntoIterator<Item = Target>) {
        self.0.extend(targets);
    }

    /// What is at `at`. A point counts if it is within `reach`.
    pub fn hit(&self, scene: &Scene, at: Xy, reach: f64) -> Option<Hit> {
        let nearest = |target: &Target| {
            let (camera, position_of) = target.shape().filter(|it| it.0.area.contains(at))?;
            let (mut best_cost, mut best) = (reach * reach, None);
            for point in (0..scene.len()).filter(|&it| !scene.keys.is_hidden(it)) {
                let position = position_of(scene, point);
                let [x, y] = camera.project(position);
                // Of two dots on top of each other, the one in front wins.
                let cost = (x - at[0]).powi(2) + (y - at[1]).powi(2) - camera.nearness(position);
                if cost < best_cost {
                    (best_cost, best) = (cost, Some(point));
                }
            }
            best
        };
        self.0.iter().find_map(|target| match target {
            Target::Cloud(_) | Target::Values(_) => nearest(target).map(Hit::Point),
            Target::Others(_) => nearest(target).map(Hit::Other),
            Target::Bins(areas) | Target::Keys(areas) => areas
                .iter()
                .find(|(area, _)| area.contains(at))
                .map(|&(_, point)| Hit::Point(point)),
            Target::Plane(plane) => Some(Hit::Vector(plane.vector(at))),
            Target::OrbitOnly => None,
            Target::Buttons(buttons) => {
                buttons.iter().find(|(area, _)| area.contains(at)).map(|&(_, hit)| hit)
            }
            Target::Cells { area, .. } if !area.contains(at) => None,
            Target::Cells { area, rows, columns, weights } => {
                let cell = |share: f64, of: usize| ((share * of as f64) as usize).min(of - 1);
                let i = cell((at[1] - area.y) / area.height, rows.len());
                let j = cell((at[0] - area.x) / area.width, columns.len());
                let (row, weight) = (rows[i], weights[i * columns.len() + j].map(f64::from));
                if columns.len() == scene.keys.shown_len() {
                    return Some(Hit::Cell { row, column: columns[j], weight });
                }
                // The picture keeps a bin's largest weight, but not whose it is.
                let weights = &scene.query.row_of(Some(row)).ok()?.weights;
                let exact = ShownRow { keys: &scene.keys, weights, masked: &[] };
                let column = exact.heaviest(j, columns.len());
                Some(Hit::Cell { row, column, weight: weight.and(exact.weight(column)) })
            }
        })
    }

    /// The point of a shape that is drawn nearest above or below this one, for the arrow keys.
    pub fn neighbour(&self, scene: &Scene, point: usize, downwards: bool) -> Option<usize> {
        let (camera, position_of) = self.0.iter().find_map(Target::shape)?;
        let place = |point: usize| position_of(scene, point);
        let from = camera.project(place(point));
        let (mut best_cost, mut best) = (f64::MAX, point);
        for other in (0..scene.len()).filter(|&it| !scene.keys.is_hidden(it)) {
            let [x, y] = camera.project(place(other));
            let ahead = if downwards { y - from[1] } else { from[1] - y };
            let cost =
                distance(&place(other), &place(point)) + 2.0 * (x - from[0]).abs() / camera.zoom;
            if ahead > 0.5 && cost < best_cost {
                (best_cost, best) = (cost, other);
            }
        }
        Some(best)
    }

    /// What lies nearest to `from` in a direction, among names and buttons, for the arrow keys.
    pub fn beside(&self, from: Hit, towards: [isize; 2]) -> Option<Hit> {
        let [right, down] = towards.map(|steps| steps.signum() as f64);
        let areas: Vec<(Rect, Hit)> = self.0.iter().find_map(|target| {
            let areas = match target {
                Target::Buttons(buttons) => buttons.clone(),
                Target::Keys(names) => {
                    names.iter().map(|&(area, key)| (area, Hit::Point(key))).collect()
                }
                _ => return None,
            };
            Some(areas).filter(|areas| areas.iter().any(|(_, hit)| *hit == from))
        })?;
        let [x, y] = areas.iter().find(|(_, hit)| *hit == from)?.0.centre();
        let cost = |&(area, hit): &(Rect, Hit)| {
            let [dx, dy] = [area.centre()[0] - x, area.centre()[1] - y];
            let (ahead, aside) = (dx * right + dy * down, (dx * down + dy * right).abs());
            // The next line wins over any further one, but a row is never left sideways.
            (ahead > 0.5 && (right == 0.0 || aside < 0.5))
                .then_some(((ahead as u32, aside as u32), hit))
        };
        Some(
            areas
                .iter()
                .filter_map(cost)
                .min_by_key(|(cost, _)| *cost)
                .map_or(from, |(_, hit)| hit),
        )
    }

    /// The first button, or the last.
    pub fn end_button(&self, is_last: bool) -> Option<Hit> {
        let [Target::Buttons(buttons)] = &self.0[..] else { return None };
        Some(if is_last { buttons.last() } else { buttons.first() }?.1)
    }

    /// Whether it has a shape that can be turned.
    pub fn orbits(&self) -> bool {
        self.0.iter().any(|target| match target {
            Target::Cloud(camera) => !camera.is_fixed,
            _ => matches!(target, Target::Values(_) | Target::Others(_) | Target::OrbitOnly),
        })
    }

    /// The view of the cloud itself, in which a probe is moved.
    pub fn cloud_camera(&self) -> Option<Camera> {
        self.0.iter().find_map(|target| {
            if let Target::Cloud(camera) = target { Some(*camera) } else { None }
        })
    }

    pub fn plane(&self) -> Option<Plane> {
        self.0
            .iter()
            .find_map(|target| if let Target::Plane(plane) = target { Some(*plane) } else { None })
    }

    pub fn highlights(&self, scene: &Scene, point: usize) -> Vec<Highlight> {
        let ring = |at: Xy| Some(Highlight { area: Rect::around(at, 9.0), round: true });
        let square = |area: Rect| Some(Highlight { area, round: false });
        let highlight = |target: &Target| match target {
            Target::Cloud(_) | Target::Values(_) | Target::Others(_) => {
                let (camera, position_of) = target.shape()?;
                ring(camera.project(position_of(scene, point)))
            }
            Target::Bins(areas) => {
                square(areas[scene.keys.closest(areas.iter().map(|a| a.1), point)?].0)
            }
            Target::Keys(areas) => square(areas.iter().find(|(_, key)| *key == point)?.0),
            Target::Buttons(_) | Target::Plane(_) | Target::OrbitOnly => None,
            Target::Cells { area, columns, .. } => {
                let j = scene.keys.closest(columns.iter().copied(), point)?;
                square(area.column(j, columns.len()))
            }
        };
        let is_binned = |target: &&Target| matches!(target, Target::Bins(_) | Target::Cells { .. });
        let shown = self.0.iter().filter(|it| !(is_binned(it) && scene.keys.is_hidden(point)));
        shown.filter_map(highlight).collect()
    }
}
