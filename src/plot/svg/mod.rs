//! The visible panels as one SVG, with their titles and notes set as text.

mod page;

use plotters::prelude::{DrawingBackend, SVGBackend};

use super::View;
use super::drawing::{Drawing, Image};
use super::paint::{Surface, UNITS_PER_PIXEL, paint};
use super::panels::{Spec, specs, summary};
use crate::attention::maximum;
use crate::scene::notices::notices;
use crate::text::{Message, escape};
use page::{COLUMN, GAP, Page, span};

/// The pixel ratio of embedded images, so that they stay sharp when the SVG is enlarged.
const RATIO: f64 = 2.0;
/// How plotters writes the pixel that stands in for an image.
const PLACEHOLDER: &str = "<rect x=\"-1\" y=\"-1\" width=\"1\" ";

struct SvgSurface<'a> {
    backend: SVGBackend<'a>,
    images: Vec<String>,
    encode: &'a dyn Fn(&Image) -> String,
}

impl<'a> Surface for SvgSurface<'a> {
    type Backend = SVGBackend<'a>;
    /// plotters-svg divides every font size by this.
    const FONT_SCALE: f64 = 1.24;

    fn backend(&mut self) -> &mut SVGBackend<'a> {
        &mut self.backend
    }

    fn image(&mut self, [(x, y), (right, bottom)]: [(i32, i32); 2], image: &Image) {
        // Many SVG editors smooth an image whatever it asks for, so the cells are made large.
        let scale = (512 / image.width.max(image.height)).max(1);
        let (width, height) = (image.width * scale, image.height * scale);
        let pixel = |at: usize| image.pixels[at / width / scale * image.width + at % width / scale];
        let url = (self.encode)(&Image {
            width,
            height,
            pixels: (0..width * height).map(pixel).collect(),
        });
        // plotters cannot write this element, so a pixel outside the picture stands in for it.
        let _ = self.backend.draw_pixel(
            (-1, -1),
            plotters::style::Color::to_backend_color(&plotters::style::BLACK),
        );
        self.images.push(format!(
            "<image x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"{}\" preserveAspectRatio=\"none\" image-rendering=\"pixelated\" href=\"{url}\"/>\n",
            right - x,
            bottom - y, ));
    }
}

/// Returns each drawing with its top left corner, the text last, and the page's size.
fn lay_out(view: &View, caption: &Message) -> (Vec<(Drawing, [f64; 2])>, [f64; 2]) {
    // Each goes into the shortest column, and flat plots come last, to fill what is left.
    let mut all: Vec<&Spec> = specs(view.scene).collect();
    let flat: Vec<&Spec> = all.extract_if(.., |spec| spec.plot_height < 200.0).collect();
    let count = all
        .iter()
        .map(|spec| spec.columns)
        .sum::<usize>()
        .max((all.len() + flat.len()).min(2))
        .clamp(1, 3);
    let (mut plots, mut page) = (Vec::new(), Page::new(view, RATIO));
    (page.x, page.y) = (GAP, GAP);
    let heading = view.scene.heading();
    if view.scene.has_own_arrays() && !heading.english().is_empty() {
        page.paragraph(&heading, span(count));
        page.y += GAP / 2.0;
    }
    let mut bottoms = vec![page.y; count];
    for spec in all.into_iter().chain(flat) {
        let columns = spec.columns.min(count);
        let top = |first: usize| maximum(&bottoms[first..first + columns]);
        let first = (0..=count - columns).min_by_key(|&first| top(first) as u32).unwrap_or(0);
        (page.x, page.y) = (GAP + first as f64 * (COLUMN + GAP), top(first));
        page.title(&(spec.title)());
        let height = (spec.fitted_height)(view, span(columns)).unwrap_or(spec.plot_height);
        let mut plot = Drawing::new(span(columns), height, RATIO);
        // At its own size and a pixel ratio of 1, a viewer would drop cells that are any finer.
        plot.cell_ratio = 1.0;
        (spec.draw)(view, &mut plot);
        plots.push((plot, [page.x, page.y + 4.0]));
        page.y += height + 8.0;
        page.notes(&(spec.notes)(view), columns);
        bottoms[first..first + columns].fill(page.y + GAP);
    }
    (page.x, page.y) = (GAP, maximum(&bottoms));
    page.paragraph(caption, span(count));
    let size = [span(count) + 2.0 * GAP, (page.y + GAP).ceil()];
    plots.push((page.text, [0.0, 0.0]));
    (plots, size)
}

/// `encode` turns an image into a data URL.
pub fn to_svg(view: &View, encode: &dyn Fn(&Image) -> String) -> String {
    // The controls and the notices are not in the picture, so the caption has what they say.
    let summary = Message::sentences([summary(view)].into_iter().chain(notices(view.scene)));
    let (plots, [width, height]) = lay_out(view, &summary);
    let [units_wide, units_tall] =
        [width, height].map(|css| (css * RATIO * UNITS_PER_PIXEL) as u32);
    let mut marks = String::new();
    let mut surface = SvgSurface {
        backend: SVGBackend::with_string(&mut marks, (units_wide, units_tall)),
        images: Vec::new(),
        encode,
    };
    plots.iter().for_each(|(plot, origin)| paint(plot, *origin, &view.palette.font, &mut surface));
    let _ = surface.backend.present();
    let mut images = std::mem::take(&mut surface.images).into_iter();
    drop(surface);
    let in_place = |line: &str| {
        if line.starts_with(PLACEHOLDER) { images.next().unwrap_or_default() } else { line.into() }
    };
    let marks: String = marks.split_inclusive('\n').map(in_place).collect();
    let (background, title) = (view.palette.background.css(), escape(summary.get(view.language)));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {units_wide} {units_tall}\" role=\"img\" xml:lang=\"{}\">\n<title>{title}</title>\n<rect width=\"{units_wide}\" height=\"{units_tall}\" fill=\"{background}\"/>\n{marks}</svg>\n",
        view.language.tag(),
    )
}
