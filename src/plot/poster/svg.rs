//! A poster as SVG.

use plotters::prelude::{DrawingBackend, SVGBackend};

use super::{Poster, RATIO};
use crate::plot::View;
use crate::plot::drawing::Image;
use crate::plot::paint::{Surface, UNITS_PER_PIXEL};
use crate::text::escape;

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

/// `encode` turns an image into a data URL.
pub fn to_svg(view: &View, encode: &dyn Fn(&Image) -> String) -> String {
    let poster = Poster::new(view);
    let (width, height) = (poster.background.area.width, poster.background.area.height);
    let [units_wide, units_tall] =
        [width, height].map(|css| (css * RATIO * UNITS_PER_PIXEL) as u32);
    let mut marks = String::new();
    let mut surface = SvgSurface {
        backend: SVGBackend::with_string(&mut marks, (units_wide, units_tall)),
        images: Vec::new(),
        encode,
    };
    poster.paint(&view.palette.font, &mut surface);
    let _ = surface.backend.present();
    let mut images = std::mem::take(&mut surface.images).into_iter();
    drop(surface);
    let in_place = |line: &str| {
        if line.starts_with(PLACEHOLDER) { images.next().unwrap_or_default() } else { line.into() }
    };
    let marks: String = marks.split_inclusive('\n').map(in_place).collect();
    let (background, title) =
        (view.palette.background.css(), escape(poster.description.get(view.language)));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {units_wide} {units_tall}\" role=\"img\" xml:lang=\"{}\">\n<title>{title}</title>\n<rect width=\"{units_wide}\" height=\"{units_tall}\" fill=\"{background}\"/>\n{marks}</svg>\n",
        view.language.tag(),
    )
}
