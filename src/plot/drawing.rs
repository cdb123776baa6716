//! A picture as a list of marks, which tests can inspect and any surface can paint. Its pixels are
//! nominal: on a page, they grow with the font.

use std::ops::Range;

use super::Targets;
use super::palette::Colour;
use super::typography::{TEXT_SIZE, is_wide};

pub type Xy = [f64; 2];

/// The font size of the text around a picture, in that picture's pixels.
pub const EM: f64 = 13.0;
/// A shorter bar is left out, since it would be painted a whole pixel long.
pub const MIN_BAR_LENGTH: f64 = 0.25;

pub fn distance([x0, y0]: Xy, [x1, y1]: Xy) -> f64 {
    (x1 - x0).hypot(y1 - y0)
}

/// The point `length` from `from` on the line towards `to`, which must be another point.
pub fn step_towards(from: Xy, to: Xy, length: f64) -> Xy {
    lerp(from, to, length / distance(from, to))
}

/// The point that is `from` at `t` = 0 and `to` at `t` = 1.
pub fn lerp([x0, y0]: Xy, [x1, y1]: Xy, t: f64) -> Xy {
    [x0 + (x1 - x0) * t, y0 + (y1 - y0) * t]
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub fn around([x, y]: Xy, radius: f64) -> Self {
        Self::new(x - radius, y - radius, 2.0 * radius, 2.0 * radius)
    }

    /// The rectangle with these opposite corners.
    pub fn between([x0, y0]: Xy, [x1, y1]: Xy) -> Self {
        Self::new(x0.min(x1), y0.min(y1), (x1 - x0).abs(), (y1 - y0).abs())
    }

    /// With the same top left corner, and no side shorter than `size`.
    pub fn at_least(&self, size: f64) -> Self {
        Self { width: self.width.max(size), height: self.height.max(size), ..*self }
    }

    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }

    pub fn centre(&self) -> Xy {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    /// The smallest rectangle that holds all the points.
    pub fn bounding(points: impl IntoIterator<Item = Xy>) -> Self {
        let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
        for [x, y] in points {
            low = [low[0].min(x), low[1].min(y)];
            high = [high[0].max(x), high[1].max(y)];
        }
        Self::between(low, high)
    }

    pub fn contains(&self, [x, y]: Xy) -> bool {
        (self.x..=self.right()).contains(&x) && (self.y..=self.bottom()).contains(&y)
    }

    /// Shrunk by a margin on each side, but never below a pixel, so that dividing by a size is safe.
    pub fn inset(&self, top: f64, right: f64, bottom: f64, left: f64) -> Self {
        let (width, height) = (self.width - left - right, self.height - top - bottom);
        Self::new(self.x + left, self.y + top, width.max(1.0), height.max(1.0))
    }

    /// Grown on all sides, or shrunk if `by` is negative.
    pub fn expand(&self, by: f64) -> Self {
        self.inset(-by, -by, -by, -by)
    }

    /// The area of the intersection.
    pub fn overlap(&self, other: &Self) -> f64 {
        let across = self.right().min(other.right()) - self.x.max(other.x);
        let down = self.bottom().min(other.bottom()) - self.y.max(other.y);
        across.max(0.0) * down.max(0.0)
    }

    /// One of `count` equal columns.
    pub fn column(&self, index: usize, count: usize) -> Self {
        self.columns(index..index + 1, count)
    }

    pub fn columns(&self, range: Range<usize>, count: usize) -> Self {
        let step = self.width / count as f64;
        Self { x: self.x + range.start as f64 * step, width: range.len() as f64 * step, ..*self }
    }

    /// One of `count` equal rows.
    pub fn row(&self, index: usize, count: usize) -> Self {
        self.rows(index..index + 1, count)
    }

    pub fn rows(&self, range: Range<usize>, count: usize) -> Self {
        let step = self.height / count as f64;
        Self { y: self.y + range.start as f64 * step, height: range.len() as f64 * step, ..*self }
    }

    /// The nearest point inside.
    pub fn clamp(&self, [x, y]: Xy) -> Xy {
        [x.max(self.x).min(self.right()), y.max(self.y).min(self.bottom())]
    }
}

pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and reading upwards.
    Upwards,
    /// Reading upwards, and ending at its position.
    Hanging,
}

pub enum Mark {
    Disc {
        at: Xy,
        radius: f64,
    },
    Ring {
        at: Xy,
        radius: f64,
        width: f64,
    },
    Line {
        points: Vec<Xy>,
        width: f64,
        dashed: bool,
    },
    /// A filled rectangle, snapped to device pixels.
    Rect(Rect),
    Polygon(Vec<Xy>),
    Label {
        at: Xy,
        text: String,
        size: f64,
        align: Align,
        bold: bool,
    },
    /// An image, stretched without smoothing.
    Image(Rect, Image),
}

#[derive(Default)]
pub struct Drawing {
    pub area: Rect,
    /// Device pixels per pixel of the drawing.
    pub ratio: f64,
    /// The most heatmap cells to a pixel of the drawing: `ratio` on a screen, and 1 in an export.
    pub cell_ratio: f64,
    pub marks: Vec<(Mark, Colour)>,
    /// What is where, for picking. It is made with the marks, so that the two always match.
    pub targets: Targets,
    /// Where a probe or an arrow can be dragged.
    pub handle: Option<Xy>,
    /// What labels should keep clear of.
    pub obstacles: Vec<Rect>,
    /// The obstacles that are labels. Covering one is far worse than covering a dot.
    pub(super) placed_labels: Vec<Rect>,
}

impl Drawing {
    pub fn new(width: f64, height: f64, ratio: f64) -> Self {
        let area = Rect::new(0.0, 0.0, width, height);
        Self { area, ratio, cell_ratio: ratio, ..Self::default() }
    }

    pub fn disc(&mut self, at: Xy, radius: f64, colour: Colour) {
        self.marks.push((Mark::Disc { at, radius }, colour));
    }

    pub fn ring(&mut self, at: Xy, radius: f64, width: f64, colour: Colour) {
        self.marks.push((Mark::Ring { at, radius, width }, colour));
    }

    pub fn line(&mut self, points: Vec<Xy>, width: f64, colour: Colour) {
        self.marks.push((Mark::Line { points, width, dashed: false }, colour));
    }

    pub fn dashed_line(&mut self, points: Vec<Xy>, width: f64, colour: Colour) {
        self.marks.push((Mark::Line { points, width, dashed: true }, colour));
    }

    pub fn fill_rect(&mut self, rect: Rect, colour: Colour) {
        self.marks.push((Mark::Rect(rect), colour));
    }

    /// Draws a border just outside `rect`.
    pub fn stroke_rect(&mut self, rect: Rect, width: f64, colour: Colour) {
        let outer = rect.expand(width);
        for y in [outer.y, rect.bottom()] {
            self.fill_rect(Rect::new(outer.x, y, outer.width, width), colour);
        }
        for x in [outer.x, rect.right()] {
            self.fill_rect(Rect::new(x, outer.y, width, outer.height), colour);
        }
    }

    pub fn diamond(&mut self, [x, y]: Xy, radius: f64, colour: Colour) {
        let corners = vec![[x, y - radius], [x + radius, y], [x, y + radius], [x - radius, y]];
        self.polygon(corners, colour);
    }

    pub fn polygon(&mut self, corners: Vec<Xy>, colour: Colour) {
        self.marks.push((Mark::Polygon(corners), colour));
    }

    pub fn arrow(&mut self, from: Xy, [x, y]: Xy, width: f64, colour: Colour) {
        let length = distance(from, [x, y]);
        if length < 1.0 {
            return;
        }
        let head = (3.0 * width + 4.0).min(length) / length;
        let [dx, dy] = [head * (x - from[0]), head * (y - from[1])];
        let [neck_x, neck_y] = [x - dx, y - dy];
        self.line(vec![from, [x - 0.9 * dx, y - 0.9 * dy]], width, colour);
        self.polygon(
            vec![
                [x, y],
                [neck_x - 0.45 * dy, neck_y + 0.45 * dx],
                [neck_x + 0.45 * dy, neck_y - 0.45 * dx],
            ],
            colour,
        );
    }

    pub fn cross(&mut self, [x, y]: Xy, reach: f64, width: f64, colour: Colour) {
        let (left, right, top, bottom) = (x - reach, x + reach, y - reach, y + reach);
        self.line(
            vec![[left, top], [right, bottom], [x, y], [right, top], [left, bottom]],
            width,
            colour,
        );
    }

    /// The most columns and rows that an image in `rect` can have without losing one.
    pub fn resolution(&self, rect: Rect) -> [usize; 2] {
        [rect.width, rect.height].map(|length| ((length * self.cell_ratio) as usize).max(1))
    }

    pub fn image(&mut self, rect: Rect, image: Image) {
        self.marks.push((Mark::Image(rect, image), Colour::default()));
    }

    pub fn label(&mut self, at: Xy, text: &str, align: Align, colour: Colour) {
        self.sized_label(at, text, TEXT_SIZE, align, colour);
    }

    pub fn sized_label(&mut self, at: Xy, text: &str, size: f64, align: Align, colour: Colour) {
        self.marks.push((Mark::Label { at, text: text.into(), size, align, bold: false }, colour));
    }

    pub fn bold_label(&mut self, at: Xy, text: &str, size: f64, align: Align, colour: Colour) {
        self.marks.push((Mark::Label { at, text: text.into(), size, align, bold: true }, colour));
    }

    /// Writes bold text with a halo, which keeps it legible over other marks.
    pub fn outlined_label(
        &mut self,
        [x, y]: Xy,
        text: &str,
        align: Align,
        colour: Colour,
        halo: Colour,
    ) {
        for [dx, dy] in [[-1.4, 0.0], [1.4, 0.0], [0.0, -1.4], [0.0, 1.4]] {
            self.bold_label([x + dx, y + dy], text, 14.0, align, halo);
        }
        self.bold_label([x, y], text, 14.0, align, colour);
    }

    /// Writes text that hangs down from a point, as under a narrow column. Chinese stands upright.
    pub fn hanging_label(&mut self, [x, y]: Xy, text: &str, colour: Colour) {
        if text.chars().all(|c| is_wide(c) || c == '…') {
            let at = [x, y + 6.5 * text.chars().count() as f64];
            self.vertical_label(at, text, TEXT_SIZE, colour);
        } else {
            self.label([x, y], text, Align::Hanging, colour);
        }
    }

    /// Writes text along a vertical axis. Chinese stands upright, one character under another.
    pub fn vertical_label(&mut self, [x, y]: Xy, text: &str, size: f64, colour: Colour) {
        if !text.starts_with(is_wide) {
            return self.sized_label([x, y], text, size, Align::Upwards, colour);
        }
        let characters: Vec<char> = text.chars().filter(|&c| c != ' ').collect();
        for (i, c) in characters.iter().enumerate() {
            let down = (i as f64 - (characters.len() - 1) as f64 / 2.0) * (size + 1.0);
            let at = [x, y + down];
            self.sized_label(at, &c.to_string().replace('…', "⋮"), size, Align::Centre, colour);
        }
    }
}
