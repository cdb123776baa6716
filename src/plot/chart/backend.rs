//! A `Drawing` as a plotters backend: what a chart draws is recorded as marks.

use std::convert::Infallible;

use plotters::prelude::{Color, DrawingBackend};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingErrorKind, FontStyle,
    FontTransform,
};

use crate::plot::drawing::{Align, Drawing, Rect, Xy};
use crate::plot::palette::Colour;
use crate::plot::typography::text_width;

/// plotters counts in integers and a drawing's pixels are fractional, so a chart is laid out on a
/// grid this much finer.
const UNITS_PER_PIXEL: f64 = 1024.0;

/// A length in a drawing's pixels, in plotters' units.
pub fn units(pixels: f64) -> u32 {
    (pixels * UNITS_PER_PIXEL).round() as u32
}

pub fn to_backend([x, y]: Xy) -> BackendCoord {
    ((x * UNITS_PER_PIXEL).round() as i32, (y * UNITS_PER_PIXEL).round() as i32)
}

pub fn from_backend((x, y): BackendCoord) -> Xy {
    [pixels(x), pixels(y)]
}

fn pixels(units: impl Into<f64>) -> f64 {
    units.into() / UNITS_PER_PIXEL
}

impl Color for Colour {
    fn to_backend_color(&self) -> BackendColor {
        BackendColor { alpha: 1.0, rgb: self.0.into() }
    }
}

/// Marks are opaque, so a transparent style leaves its mark out.
fn visible(colour: BackendColor) -> Option<Colour> {
    (colour.alpha > 0.0).then(|| Colour(colour.rgb.into()))
}

type Result<T = ()> = std::result::Result<T, DrawingErrorKind<Infallible>>;

impl DrawingBackend for &mut Drawing {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (units(self.area.width), units(self.area.height))
    }

    fn ensure_prepared(&mut self) -> Result {
        Ok(())
    }

    fn present(&mut self) -> Result {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Result {
        self.draw_line(at, at, &colour)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Result {
        self.draw_path([from, to], style)
    }

    /// A horizontal or vertical line of plotters' default width is a hairline. It is recorded as a
    /// rectangle one pixel thick, which stays sharp on any screen.
    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Result {
        let Some(colour) = visible(style.color()) else { return Ok(()) };
        let points: Vec<Xy> = path.into_iter().map(from_backend).collect();
        match points[..] {
            [from, to] if style.stroke_width() == 1 && (from[0] == to[0] || from[1] == to[1]) => {
                self.fill_rect(Rect::between(from, to).at_least(1.0), colour);
            }
            _ => self.line(points, pixels(style.stroke_width()), colour),
        }
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        top_left: BackendCoord,
        bottom_right: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Result {
        let rect = Rect::between(from_backend(top_left), from_backend(bottom_right));
        match visible(style.color()) {
            Some(colour) if fill => self.fill_rect(rect, colour),
            Some(colour) => self.stroke_rect(rect, pixels(style.stroke_width()), colour),
            None => {}
        }
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Result {
        let (centre, radius) = (from_backend(centre), pixels(radius));
        match visible(style.color()) {
            Some(colour) if fill => self.disc(centre, radius, colour),
            Some(colour) => self.ring(centre, radius, pixels(style.stroke_width()), colour),
            None => {}
        }
        Ok(())
    }

    /// Text that would stick out of the picture is moved in. `Rotate90` gives a tick label that
    /// hangs from its tick, and `Rotate270` the title of a vertical axis.
    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        at: BackendCoord,
    ) -> Result {
        let Some(colour) = visible(style.color()).filter(|_| !text.is_empty()) else {
            return Ok(());
        };
        let ([x, y], size) = (from_backend(at), pixels(style.size()));
        let width = text_width(text, size);
        let to_middle = match style.anchor().v_pos {
            VPos::Top => size / 2.0,
            VPos::Center => 0.0,
            VPos::Bottom => -size / 2.0,
        };
        let (align, left, right) = match style.anchor().h_pos {
            HPos::Left => (Align::Left, 0.0, width),
            HPos::Center => (Align::Centre, width / 2.0, width / 2.0),
            HPos::Right => (Align::Right, width, 0.0),
        };
        match style.transform() {
            FontTransform::Rotate90 => self.hanging_label([x, y], text, colour),
            FontTransform::Rotate270 => {
                let at = self.area.inset(left, 0.0, right, 0.0).clamp([x + to_middle, y]);
                self.vertical_label(at, text, size, colour);
            }
            FontTransform::None | FontTransform::Rotate180 => {
                let inside = self.area.inset(size / 2.0, right, size / 2.0, left);
                let at = inside.clamp([x, y + to_middle]);
                match style.style() {
                    FontStyle::Bold => self.bold_label(at, text, size, align, colour),
                    _ => self.sized_label(at, text, size, align, colour),
                }
            }
        }
        Ok(())
    }

    /// plotters' own measure would put the text into the host page's document.
    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Result<(u32, u32)> {
        Ok((text_width(text, style.size()) as u32, style.size() as u32))
    }
}
