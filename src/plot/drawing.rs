//! A picture as a list of marks. Its pixels are nominal: on a page, they grow with the font.

use super::Targets;
use super::palette::Colour;

pub type Xy = [f64; 2];

pub const TEXT_SIZE: f64 = 12.0;
pub const SMALLEST_TEXT_SIZE: f64 = 8.5;
/// The font size of the text around a picture, in that picture's pixels.
pub const EM: f64 = 13.0;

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

    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }

    pub fn centre(&self) -> Xy {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    pub fn contains(&self, [x, y]: Xy) -> bool {
        (self.x..=self.right()).contains(&x) && (self.y..=self.bottom()).contains(&y)
    }

    /// Never less than a pixel, so that what divides by a size stays finite.
    pub fn inset(&self, top: f64, right: f64, bottom: f64, left: f64) -> Self {
        let (width, height) = (self.width - left - right, self.height - top - bottom);
        Self::new(self.x + left, self.y + top, width.max(1.0), height.max(1.0))
    }

    pub fn grown(&self, by: f64) -> Self {
        self.inset(-by, -by, -by, -by)
    }

    pub fn overlap(&self, other: &Self) -> f64 {
        let across = self.right().min(other.right()) - self.x.max(other.x);
        let down = self.bottom().min(other.bottom()) - self.y.max(other.y);
        across.max(0.0) * down.max(0.0)
    }

    /// One of `count` equal columns.
    pub fn column(&self, index: usize, count: usize) -> Self {
        let width = self.width / count as f64;
        Self { x: self.x + index as f64 * width, width, ..*self }
    }

    pub fn row(&self, index: usize, count: usize) -> Self {
        let height = self.height / count as f64;
        Self { y: self.y + index as f64 * height, height, ..*self }
    }

    /// The nearest place inside.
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
    /// Reading upwards, and ending at its place.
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
        through: Vec<Xy>,
        width: f64,
        dashed: bool,
    },
    /// Snapped to device pixels.
    Block(Rect),
    Polygon(Vec<Xy>),
    Label {
        at: Xy,
        text: String,
        size: f64,
        align: Align,
        bold: bool,
    },
    /// Stretched without smoothing.
    Image(Rect, Image),
}

pub struct Drawing {
    pub area: Rect,
    /// Device pixels a pixel.
    pub ratio: f64,
    pub marks: Vec<(Mark, Colour)>,
    /// The inverse of the picture, so that picking always matches it.
    pub targets: Targets,
    /// Where a probe or an arrow can be taken hold of.
    pub handle: Option<Xy>,
    /// What labels should keep clear of.
    pub taken: Vec<Rect>,
}

impl Drawing {
    pub fn new(width: f64, height: f64, ratio: f64) -> Self {
        let area = Rect::new(0.0, 0.0, width, height);
        Self {
            area,
            ratio,
            marks: Vec::new(),
            targets: Targets::default(),
            handle: None,
            taken: Vec::new(),
        }
    }

    pub fn disc(&mut self, at: Xy, radius: f64, colour: Colour) {
        self.marks.push((Mark::Disc { at, radius }, colour));
    }

    pub fn ring(&mut self, at: Xy, radius: f64, width: f64, colour: Colour) {
        self.marks.push((Mark::Ring { at, radius, width }, colour));
    }

    pub fn line(&mut self, through: Vec<Xy>, width: f64, colour: Colour) {
        self.marks.push((Mark::Line { through, width, dashed: false }, colour));
    }

    pub fn dashes(&mut self, through: Vec<Xy>, width: f64, colour: Colour) {
        self.marks.push((Mark::Line { through, width, dashed: true }, colour));
    }

    pub fn block(&mut self, rect: Rect, colour: Colour) {
        self.marks.push((Mark::Block(rect), colour));
    }

    /// A border just outside `rect`.
    pub fn frame(&mut self, rect: Rect, width: f64, colour: Colour) {
        let outer = rect.grown(width);
        for y in [outer.y, rect.bottom()] {
            self.block(Rect::new(outer.x, y, outer.width, width), colour);
        }
        for x in [outer.x, rect.right()] {
            self.block(Rect::new(x, outer.y, width, outer.height), colour);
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
        let length = (x - from[0]).hypot(y - from[1]);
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

    /// Bold, on a halo that keeps it legible over other marks.
    pub fn callout(&mut self, [x, y]: Xy, text: &str, align: Align, colour: Colour, halo: Colour) {
        let around = [[-1.4, 0.0], [1.4, 0.0], [0.0, -1.4], [0.0, 1.4]].map(|by| (by, halo));
        for ([dx, dy], colour) in around.into_iter().chain([([0.0, 0.0], colour)]) {
            self.bold_label([x + dx, y + dy], text, 14.0, align, colour);
        }
    }

    /// Under a narrow column, down from `at`. Chinese stands upright.
    pub fn hanging_label(&mut self, [x, y]: Xy, text: &str, colour: Colour) {
        if text.chars().all(|c| is_wide(c) || c == '…') {
            self.vertical_label(
                [x, y + 6.5 * text.chars().count() as f64],
                text,
                TEXT_SIZE,
                colour,
            );
        } else {
            self.label([x, y], text, Align::Hanging, colour);
        }
    }

    /// Along a vertical axis. Chinese stands upright, one character under another.
    pub fn vertical_label(&mut self, [x, y]: Xy, text: &str, size: f64, colour: Colour) {
        if !text.starts_with(is_wide) {
            return self.sized_label([x, y], text, size, Align::Upwards, colour);
        }
        let characters: Vec<char> = text.chars().filter(|&c| c != ' ').collect();
        for (i, c) in characters.iter().enumerate() {
            let down = (i as f64 - (characters.len() - 1) as f64 / 2.0) * (size + 1.0);
            self.sized_label([x, y + down], &c.to_string(), size, Align::Centre, colour);
        }
    }
}

pub fn is_wide(c: char) -> bool {
    c >= '\u{2E80}'
}

/// An estimate that holds for a wide font too. plotters can measure text only by putting it into
/// the host's document.
pub fn text_width(text: &str, size: f64) -> f64 {
    let ems = |c: char| match c {
        'm' | 'w' | 'M' | 'W' | '…' | '@' | '%' => 1.0,
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | '.' | ',' | '\'' | '[' | ']' | '₀'..='₉' => {
            0.42
        }
        '(' | ')' | 'ᵢ' | 'ⱼ' => 0.4,
        'A'..='Z' | '#' => 0.76,
        '−' | '×' | '+' | '=' | '≥' | '≤' | '→' | '∞' => 0.84,
        _ if is_wide(c) => 1.04,
        _ => 0.64,
    };
    size * text.chars().map(ems).sum::<f64>()
}

pub fn name_width(text: &str) -> f64 {
    text_width(text, TEXT_SIZE)
}

/// The size at which a name fits, unless that is too small to read.
pub fn size_within(text: &str, width: f64) -> Option<f64> {
    Some(TEXT_SIZE.min(width / text_width(text, 1.0))).filter(|&size| size >= SMALLEST_TEXT_SIZE)
}

/// Cut to fit. The subscript that tells repeated words apart stays.
pub fn shortened(name: &str, width: f64) -> String {
    let word = name.trim_end_matches(|c| ('₀'..='₉').contains(&c));
    let cuts =
        word.char_indices().rev().map(|(at, _)| format!("{}…{}", &word[..at], &name[word.len()..]));
    let mut forms = std::iter::once(name.to_string()).chain(cuts);
    forms.find(|form| name_width(form) <= width).unwrap_or_else(|| "…".into())
}
