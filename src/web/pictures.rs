//! The visible panels as one picture, for a file.

use web_sys::HtmlCanvasElement;

use super::canvas::{Canvas, Sheet};
use crate::plot::poster::{Poster, to_svg};
use crate::plot::{Image, View};

pub fn svg(view: &View) -> String {
    let encode = |image: &Image| {
        let sheet = Sheet::new().inspect(|sheet| sheet.put(image));
        sheet.and_then(|sheet| sheet.canvas.to_data_url().ok()).unwrap_or_default()
    };
    to_svg(view, &encode)
}

/// Painted directly. Going through the SVG would need a content policy that allows such images.
pub fn canvas(view: &View) -> Option<HtmlCanvasElement> {
    let (element, poster) = (Sheet::new()?.canvas, Poster::new(view));
    let mut canvas = Canvas::new(element.clone())?;
    canvas.show(&poster.background, 1.0, &view.palette.font);
    poster.paint(&view.palette.font, &mut canvas);
    Some(element)
}
