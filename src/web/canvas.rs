//! The canvas as a plotters surface, with the image primitive that plotters-canvas lacks.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement, ImageData};

use super::dom;
use crate::plot::paint::{Surface, UNITS_PER_PIXEL, paint};
use crate::plot::palette::Palette;
use crate::plot::{Drawing, Image};

struct Canvas {
    backend: CanvasBackend,
    context: Context,
}

impl Surface for Canvas {
    type Backend = CanvasBackend;

    fn backend(&mut self) -> &mut CanvasBackend {
        &mut self.backend
    }

    fn image(&mut self, [(left, top), (right, bottom)]: [(i32, i32); 2], image: &Image) {
        let Some(source) = holding(image) else { return };
        let [x, y, width, height] = [left, top, right - left, bottom - top].map(f64::from);
        // Shrinking without smoothing would drop whole rows.
        self.context
            .set_image_smoothing_enabled(width / UNITS_PER_PIXEL < image.width as f64 - 1.0);
        let _ = self
            .context
            .draw_image_with_html_canvas_element_and_dw_and_dh(&source, x, y, width, height);
    }
}

pub fn context(canvas: &HtmlCanvasElement) -> Option<Context> {
    canvas.get_context("2d").ok()?.map(JsCast::unchecked_into)
}

fn resize(canvas: &HtmlCanvasElement, width: u32, height: u32) {
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
}

thread_local! {
    /// Making a canvas costs more than filling one.
    static SCRATCH: Option<HtmlCanvasElement> = dom::document().create_element("canvas").ok().map(JsCast::unchecked_into);
}

/// A canvas outside the document, with `image` on it until the next call.
pub fn holding(image: &Image) -> Option<HtmlCanvasElement> {
    let canvas = SCRATCH.with(Clone::clone)?;
    resize(&canvas, image.width as u32, image.height as u32);
    let pixels = Clamped(image.pixels.as_flattened());
    let data = ImageData::new_with_u8_clamped_array(pixels, image.width as u32).ok()?;
    context(&canvas)?.put_image_data(&data, 0.0, 0.0).ok()?;
    Some(canvas)
}

pub fn show(canvas: &HtmlCanvasElement, drawing: &Drawing, palette: &Palette) -> Option<()> {
    let [width, height] =
        [drawing.area.width, drawing.area.height].map(|css| (css * drawing.ratio).round());
    resize(canvas, width as u32, height as u32);
    // Exactly one canvas pixel a device pixel, also at a ratio of 1.5.
    dom::set_pixels(
        canvas,
        &[("width", width / drawing.ratio), ("height", height / drawing.ratio)],
    );
    let context = context(canvas)?;
    let unit = 1.0 / UNITS_PER_PIXEL;
    context.set_transform(unit, 0.0, 0.0, unit, 0.0, 0.0).ok()?;
    context.clear_rect(0.0, 0.0, width / unit, height / unit);
    let backend = CanvasBackend::with_canvas_object(canvas.clone())?;
    paint(drawing, [0.0, 0.0], &palette.font, &mut Canvas { backend, context });
    Some(())
}
