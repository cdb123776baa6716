//! Settings that hold several numbers: edited matrices, the probe's place and the arrow.

use super::typed::{plain, typed_number};
use super::value::Value;
use crate::attention::Matrix;
use crate::cloud::Point;
use crate::text::{Message, number, refusals};

/// Small enough that no score or output can overflow, even in `f32`.
pub const MAX_ENTRY: f64 = 1e6;
const MAX_ROW: usize = 16;
/// The probe stays this close to the centre, along each axis.
pub const PROBE_REACH: f64 = 1.5;

pub fn parse_entry(text: &str) -> Option<f64> {
    typed_number(text).filter(|entry| entry.abs() <= MAX_ENTRY)
}

fn row_text(row: &[f64]) -> String {
    row.iter().map(|&x| number::exact(x)).collect::<Vec<_>>().join(",")
}

/// Commas between entries, semicolons between rows.
impl Value for Matrix {
    fn parse(text: &str) -> Option<Self> {
        let row = |text: &str| text.split(',').map(parse_entry).collect::<Option<Vec<_>>>();
        let rows = plain(text).split(';').map(row).collect::<Option<Vec<_>>>()?;
        let cols = rows[0].len();
        let is_grid = cols <= MAX_ROW && rows.iter().all(|row| row.len() == cols);
        Self::new(rows.concat(), cols).ok().filter(|_| is_grid)
    }

    fn text(&self) -> String {
        self.iter_rows().map(row_text).collect::<Vec<_>>().join(";")
    }

    fn allowed() -> Message {
        refusals::matrix(MAX_ROW)
    }
}

/// A query that is not one of the points.
#[derive(Clone, Copy, PartialEq)]
pub struct Probe(pub Option<Point>);

impl Value for Probe {
    fn parse(text: &str) -> Option<Self> {
        if text == "none" {
            return Some(Self(None));
        }
        let place = Point::try_from(Matrix::parse(text)?.as_slice()).ok()?;
        place.iter().all(|x| x.abs() <= PROBE_REACH).then_some(Self(Some(place)))
    }

    fn text(&self) -> String {
        self.0.map_or("none".into(), |place| row_text(&place))
    }

    fn allowed() -> Message {
        refusals::probe(number::exact(PROBE_REACH))
    }
}

/// A q with two components, in place of the query's own.
#[derive(Clone, Copy, PartialEq)]
pub struct Arrow(pub [f64; 2]);

impl Value for Arrow {
    fn parse(text: &str) -> Option<Self> {
        Matrix::parse(text)?.as_slice().try_into().ok().map(Self)
    }

    fn text(&self) -> String {
        row_text(&self.0)
    }

    fn allowed() -> Message {
        refusals::arrow()
    }
}
