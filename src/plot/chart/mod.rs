//! plotters charts inside a `Drawing`, in the figure's style.
//!
//! A panel calls [`draw`] with a plotting area and two ranges, and then uses plotters' mesh and
//! series as usual. Lengths that go to plotters go through [`units`].

mod backend;
pub mod categories;
mod range;
#[cfg(test)]
mod tests;

use std::convert::Infallible;

pub use backend::units;
use backend::{from_backend, to_backend};
use plotters::chart::MeshStyle;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;
pub use range::Linear;

use super::drawing::{Drawing, Rect, Xy};
use super::palette::{Colour, Palette};
use super::typography::TEXT_SIZE;

/// plotters sets a label twice this far from its axis.
const TICK_LENGTH: f64 = 3.0;

pub type Chart<'a, X = Linear, Y = Linear> = ChartContext<'a, &'a mut Drawing, Cartesian2d<X, Y>>;
type Mesh<'a, 'b, X, Y> = MeshStyle<'a, 'b, X, Y, &'a mut Drawing>;
pub type Result<T = ()> = std::result::Result<T, DrawingAreaErrorKind<Infallible>>;

/// Builds a chart whose plotting area is `area`, and lets `contents` draw on it. `label_areas` are
/// the sides that have an axis, each with the room for its labels.
pub fn draw<'a, X: AsRangedCoord, Y: AsRangedCoord, T>(
    drawing: &'a mut Drawing,
    area: Rect,
    label_areas: &[(LabelAreaPosition, f64)],
    (x, y): (X, Y),
    contents: impl FnOnce(&mut Chart<'a, X::CoordDescType, Y::CoordDescType>) -> Result<T>,
) -> T {
    let mut room = [0.0; 4];
    for &(side, size) in label_areas {
        room[side as usize] = size;
    }
    let [top, bottom, left, right] = room;
    let outer = area.at_least(0.0).inset(-top, -right, -bottom, -left);
    // plotters leaves the last row and column of units out of its ranges.
    let size = (units(outer.width) + 1, units(outer.height) + 1);
    let root = drawing.into_drawing_area().shrink(to_backend([outer.x, outer.y]), size);
    let mut builder = ChartBuilder::on(&root);
    for &(side, size) in label_areas {
        builder.set_label_area_size(side, units(size));
    }
    let result = builder.build_cartesian_2d(x, y).and_then(|mut chart| contents(&mut chart));
    result.expect("recording a mark cannot fail")
}

/// A chart's map from data to the drawing's pixels, for annotations and for picking.
pub struct Coordinates(Cartesian2d<Linear, Linear>);

impl Coordinates {
    pub fn of(chart: &Chart) -> Self {
        Self(chart.as_coord_spec().clone())
    }

    pub fn to_pixels(&self, x: f64, y: f64) -> Xy {
        from_backend(self.0.translate(&(x, y)))
    }
}

pub fn font(size: f64, colour: Colour) -> TextStyle<'static> {
    FontDesc::new(FontFamily::SansSerif, units(size).into(), FontStyle::Normal).color(&colour)
}

/// Both axes and a full grid.
pub fn mesh<'a, 'b, X, Y>(chart: &'b mut Chart<'a, X, Y>, palette: &Palette) -> Mesh<'a, 'b, X, Y>
where
    X: Ranged + ValueFormatter<X::ValueType>,
    Y: Ranged + ValueFormatter<Y::ValueType>,
{
    let mut mesh = chart.configure_mesh();
    mesh.bold_line_style(palette.grey(0.1))
        .light_line_style(TRANSPARENT)
        .axis_style(palette.grey(0.5))
        .set_all_tick_mark_size(units(TICK_LENGTH))
        .label_style(font(TEXT_SIZE, palette.muted()))
        .axis_desc_style(font(TEXT_SIZE, palette.text));
    mesh
}

/// The horizontal axis alone: its line, ticks and labels.
pub fn x_axis<'a, 'b, X, Y>(chart: &'b mut Chart<'a, X, Y>, palette: &Palette) -> Mesh<'a, 'b, X, Y>
where
    X: Ranged + ValueFormatter<X::ValueType>,
    Y: Ranged + ValueFormatter<Y::ValueType>,
{
    let mut mesh = mesh(chart, palette);
    mesh.disable_mesh().disable_y_axis();
    mesh
}

/// Horizontal grid lines with their labels, and no axis line.
pub fn y_grid<'a, 'b, X, Y>(chart: &'b mut Chart<'a, X, Y>, palette: &Palette) -> Mesh<'a, 'b, X, Y>
where
    X: Ranged + ValueFormatter<X::ValueType>,
    Y: Ranged + ValueFormatter<Y::ValueType>,
{
    let mut mesh = mesh(chart, palette);
    mesh.disable_x_mesh().disable_x_axis().axis_style(TRANSPARENT);
    mesh
}

/// Tick marks and labels along one side of a picture that has an edge of its own, such as a
/// heatmap. The marks are the grid lines of a thin chart, since plotters draws its ticks only
/// together with an axis line.
pub struct Ticks {
    pub side: LabelAreaPosition,
    /// The marks' length. At 0 there are only labels.
    pub length: f64,
    pub colour: Colour,
    /// From the end of a mark to its label.
    pub gap: f64,
    pub font: TextStyle<'static>,
}

impl Ticks {
    pub fn new(side: LabelAreaPosition, length: f64, gap: f64, palette: &Palette) -> Self {
        let font = font(TEXT_SIZE, palette.muted());
        Self { side, length, colour: palette.grey(0.5), gap, font }
    }

    /// `range` runs from left to right, or from bottom to top.
    pub fn draw(&self, drawing: &mut Drawing, area: Rect, range: Linear) {
        let (length, across) = (self.length, Linear::new(0.0, 1.0));
        let (strip, ranges) = match self.side {
            LabelAreaPosition::Top => {
                (Rect { y: area.y - length, height: length, ..area }, (range, across))
            }
            LabelAreaPosition::Bottom => {
                (Rect { y: area.bottom(), height: length, ..area }, (range, across))
            }
            LabelAreaPosition::Left => {
                (Rect { x: area.x - length, width: length, ..area }, (across, range))
            }
            LabelAreaPosition::Right => {
                (Rect { x: area.right(), width: length, ..area }, (across, range))
            }
        };
        draw(drawing, strip, &[(self.side, TEXT_SIZE)], ranges, |chart| {
            let mut mesh = chart.configure_mesh();
            if length == 0.0 {
                mesh.disable_mesh();
            }
            mesh.bold_line_style(self.colour)
                .axis_style(TRANSPARENT)
                .set_all_tick_mark_size(units(self.gap / 2.0))
                .label_style(self.font.clone())
                .draw()
        });
    }
}
