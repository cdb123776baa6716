//! The visible panels as one SVG, with their titles and notes set as text.

use plotters::prelude::{DrawingBackend, SVGBackend};

use super::View;
use super::drawing::{Align, Drawing, Image, Rect, is_wide, text_width};
use super::notes::{Note, Table};
use super::paint::{Surface, UNITS_PER_PIXEL, paint};
use super::panels::{specs, summary};
use crate::text::{Message, escape};

const PANEL_WIDTH: f64 = 440.0;
const GAP: f64 = 24.0;
const LINE: f64 = 19.0;
const NOTE_SIZE: f64 = 13.0;
/// Of the images inside, so that they stay sharp when the SVG is enlarged.
const RATIO: f64 = 2.0;

struct Sheet<'a> {
    backend: SVGBackend<'a>,
    images: String,
    encode: &'a dyn Fn(&Image) -> String,
}

impl<'a> Surface for Sheet<'a> {
    type Backend = SVGBackend<'a>;
    /// plotters-svg divides every font size by this.
    const FONT_SCALE: f64 = 1.24;

    fn backend(&mut self) -> &mut SVGBackend<'a> {
        &mut self.backend
    }

    fn image(&mut self, [(x, y), (right, bottom)]: [(i32, i32); 2], image: &Image) {
        // Many SVG editors smooth an image whatever it asks for, so the cells are made large.
        let times = (512 / image.width.max(image.height)).max(1);
        let (width, height) = (image.width * times, image.height * times);
        let pixel = |at: usize| image.pixels[at / width / times * image.width + at % width / times];
        let address = (self.encode)(&Image {
            width,
            height,
            pixels: (0..width * height).map(pixel).collect(),
        });
        self.images += &format!(
            "<image x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"{}\" preserveAspectRatio=\"none\" image-rendering=\"pixelated\" href=\"{address}\"/>\n",
            right - x,
            bottom - y,
        );
    }
}

/// `encode` turns an image into a data URL.
pub fn to_svg(view: &View, encode: &dyn Fn(&Image) -> String) -> String {
    // Each goes into the shortest column, and flat plots come last, to fill what is left.
    let (tall, flat): (Vec<_>, Vec<_>) =
        specs(view.scene).partition(|spec| spec.plot_height > 200.0);
    let mut bottoms = vec![GAP; tall.len().clamp(1, 3)];
    let width = GAP + bottoms.len() as f64 * (PANEL_WIDTH + GAP);
    let mut plots = Vec::new();
    let mut page = Page { view, text: Drawing::new(width, 0.0, RATIO), x: 0.0, y: GAP };
    for spec in tall.into_iter().chain(flat) {
        let column = (0..bottoms.len()).min_by_key(|&c| bottoms[c] as u32).unwrap_or(0);
        (page.x, page.y) = (GAP + column as f64 * (PANEL_WIDTH + GAP), bottoms[column]);
        page.line((spec.title)().get(view.language), 16.0);
        let height = (spec.fitted_height)(view, PANEL_WIDTH).unwrap_or(spec.plot_height);
        let mut plot = Drawing::new(PANEL_WIDTH, height, RATIO);
        (spec.draw)(view, &mut plot);
        plots.push((plot, [page.x, page.y + 4.0]));
        page.y += height + 8.0;
        (spec.notes)(view).iter().for_each(|note| page.note(note));
        bottoms[column] = page.y + GAP;
    }
    page.y = crate::attention::maximum(&bottoms);
    // The controls are not in the picture, so the temperature is stated.
    let summary = summary(view);
    page.x = GAP;
    page.paragraph(&summary, width - 2.0 * GAP);
    let height = page.y + GAP;
    plots.push((page.text, [0.0, 0.0]));

    let [wide, tall] = [width, height].map(|css| (css * RATIO * UNITS_PER_PIXEL) as u32);
    let mut marks = String::new();
    let mut sheet = Sheet {
        backend: SVGBackend::with_string(&mut marks, (wide, tall)),
        images: String::new(),
        encode,
    };
    plots.iter().for_each(|(plot, origin)| paint(plot, *origin, &view.palette.font, &mut sheet));
    let _ = sheet.backend.present();
    let images = std::mem::take(&mut sheet.images);
    drop(sheet);
    let (background, title) = (view.palette.background.css(), escape(summary.get(view.language)));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {wide} {tall}\" role=\"img\" xml:lang=\"{}\">\n<title>{title}</title>\n<rect width=\"{wide}\" height=\"{tall}\" fill=\"{background}\"/>\n{images}{marks}</svg>\n",
        view.language.tag(),
    )
}

/// Sets text downwards from a cursor.
struct Page<'a> {
    view: &'a View<'a>,
    text: Drawing,
    x: f64,
    y: f64,
}

impl Page<'_> {
    fn line(&mut self, text: &str, size: f64) {
        self.text.sized_label(
            [self.x, self.y + LINE / 2.0],
            text,
            size,
            Align::Left,
            self.view.palette.text,
        );
        self.y += LINE;
    }

    fn note(&mut self, note: &Note) {
        match note {
            Note::Text(message) => self.paragraph(message, PANEL_WIDTH),
            Note::Table(table) => self.table(table),
            Note::Hint(_) | Note::Button(..) | Note::Progress(..) | Note::Tabs(..) => {}
        }
    }

    fn paragraph(&mut self, message: &Message, width: f64) {
        let mut line = String::new();
        for word in message.get(self.view.language).split_inclusive(|c| c == ' ' || is_wide(c)) {
            let closes = word.starts_with(['，', '。', '、', '；', '：', '）', '」']);
            if !closes
                && text_width(&line, NOTE_SIZE) + text_width(word, NOTE_SIZE) > width - NOTE_SIZE
            {
                self.line(&std::mem::take(&mut line), NOTE_SIZE);
            }
            line += word;
        }
        self.line(&line, NOTE_SIZE);
    }

    fn table(&mut self, table: &Table) {
        let (language, palette) = (self.view.language, self.view.palette);
        if !table.caption.is_empty() {
            self.line(table.caption, NOTE_SIZE);
        }
        let mut rows =
            vec![(false, table.head.iter().map(|it| it.text.get(language)).collect::<Vec<_>>())];
        for row in &table.rows {
            let cells = [&row.heading].into_iter().chain(&row.cells);
            rows.push((row.lit, cells.map(|it| it.text.get(language)).collect()));
        }
        let widest = |c: usize| {
            rows.iter()
                .filter_map(|row| row.1.get(c))
                .map(|it| text_width(it, 1.0))
                .fold(0.0, f64::max)
        };
        let ems: Vec<f64> = (0..table.head.len()).map(|c| widest(c) + 1.0).collect();
        let em = (PANEL_WIDTH - 8.0) / ems.iter().sum::<f64>();
        for (lit, cells) in &rows {
            if *lit {
                let band = Rect::new(self.x, self.y, PANEL_WIDTH, LINE);
                self.text.block(band, palette.background.towards(palette.accent, 0.12));
            }
            let mut right = self.x + 4.0;
            for (c, (cell, width)) in cells.iter().zip(&ems).enumerate() {
                right += width * em;
                let (x, align) =
                    if c == 0 { (self.x + 4.0, Align::Left) } else { (right, Align::Right) };
                self.text.sized_label(
                    [x, self.y + LINE / 2.0],
                    cell,
                    em.min(NOTE_SIZE),
                    align,
                    palette.text,
                );
            }
            self.y += LINE;
        }
        self.y += 6.0;
    }
}
