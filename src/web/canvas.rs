//! A canvas as a plotters surface.
//!
//! plotters-canvas makes new strings for the colour and the font of every mark, and has no images.
//! Discs, blocks, lines, labels and images therefore go straight to the context.

use std::f64::consts::{FRAC_PI_2, TAU};

use js_sys::Array;
use plotters_backend::BackendCoord;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement, ImageData};

use super::dom;
use crate::plot::paint::{Font, Surface, UNITS_PER_PIXEL, paint};
use crate::plot::palette::Colour;
use crate::plot::{Align, Drawing, Image};

#[wasm_bindgen]
extern "C" {
    /// A 2D context, for setting a style from a JavaScript string. web-sys takes only a Rust
    /// string, which would be decoded on every call.
    type StyleSetters;
    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_fill(this: &StyleSetters, colour: &JsValue);
    #[wasm_bindgen(method, setter = strokeStyle)]
    fn set_stroke(this: &StyleSetters, colour: &JsValue);
}

/// Enough for a ramp and its rims.
const CACHED_COLOURS: usize = 2048;
const MAX_SHEETS: usize = 3;

pub struct Canvas {
    element: HtmlCanvasElement,
    context: Context,
    backend: CanvasBackend,
    /// The width and the height in device pixels, and the device pixel ratio.
    size: [f64; 3],
    /// The context's current state, where it is known.
    fill: Option<Colour>,
    font: Option<(f64, bool)>,
    align: Option<Align>,
    colours: ColourCache,
    /// Offscreen canvases for the latest image sizes, since resizing one costs more than filling it.
    sheets: Vec<([usize; 2], Sheet)>,
}

impl Canvas {
    pub fn new(element: HtmlCanvasElement) -> Option<Self> {
        Some(Self {
            context: context(&element)?,
            backend: CanvasBackend::with_canvas_object(element.clone())?,
            element,
            size: [0.0; 3],
            fill: None,
            font: None,
            align: None,
            colours: ColourCache(vec![None; CACHED_COLOURS]),
            sheets: Vec::new(),
        })
    }

    /// Paints `drawing`. `zoom` is the CSS pixels per pixel of the drawing.
    pub fn show(&mut self, drawing: &Drawing, zoom: f64, font: &str) {
        let ratio = drawing.ratio / zoom;
        let [width, height] =
            [drawing.area.width, drawing.area.height].map(|side| (side * drawing.ratio).round());
        if self.size != [width, height, ratio] {
            self.size = [width, height, ratio];
            resize(&self.element, width as u32, height as u32);
            // Exactly one canvas pixel per device pixel, also at a ratio of 1.5.
            dom::set_pixels(&self.element, &[("width", width / ratio), ("height", height / ratio)]);
        }
        // A phone may have reset the context to save memory, so no state is carried over.
        (self.fill, self.font, self.align) = (None, None, None);
        let unit = 1.0 / UNITS_PER_PIXEL;
        let _ = self.context.set_transform(unit, 0.0, 0.0, unit, 0.0, 0.0);
        self.context.set_text_baseline("middle");
        self.context.clear_rect(0.0, 0.0, width / unit, height / unit);
        paint(drawing, [0.0, 0.0], font, self);
    }

    fn fill_with(&mut self, colour: Colour) {
        if self.fill.replace(colour) != Some(colour) {
            self.context.unchecked_ref::<StyleSetters>().set_fill(self.colours.css(colour));
        }
    }
}

/// Colours as JavaScript strings, each in the slot that its hash picks.
struct ColourCache(Vec<Option<(Colour, JsValue)>>);

impl ColourCache {
    fn css(&mut self, colour: Colour) -> &JsValue {
        let hash = u32::from_le_bytes(colour.rgba()).wrapping_mul(0x9E37_79B1) >> 16;
        let slot = &mut self.0[hash as usize % CACHED_COLOURS];
        slot.take_if(|(held, _)| *held != colour);
        &slot.get_or_insert_with(|| (colour, colour.css().into())).1
    }
}

impl Surface for Canvas {
    type Backend = CanvasBackend;

    fn backend(&mut self) -> &mut CanvasBackend {
        self.fill = None;
        &mut self.backend
    }

    fn disc(&mut self, (x, y): BackendCoord, radius: u32, colour: Colour) {
        self.fill_with(colour);
        self.context.begin_path();
        let _ = self.context.arc(x.into(), y.into(), radius.into(), 0.0, TAU);
        self.context.fill();
    }

    fn fill_rect(&mut self, corners: [BackendCoord; 2], colour: Colour) {
        self.fill_with(colour);
        let [x, y, width, height] = xywh(corners);
        self.context.fill_rect(x, y, width, height);
    }

    fn line(&mut self, points: Vec<BackendCoord>, width: u32, colour: Colour) {
        let context = &self.context;
        context.unchecked_ref::<StyleSetters>().set_stroke(self.colours.css(colour));
        context.set_line_width(width.into());
        context.begin_path();
        points.into_iter().for_each(|(x, y)| context.line_to(x.into(), y.into()));
        context.stroke();
    }

    fn dashed_line(
        &mut self,
        points: Vec<BackendCoord>,
        [dash, gap]: [u32; 2],
        width: u32,
        colour: Colour,
    ) {
        let _ = self.context.set_line_dash(&Array::of2(&dash.into(), &gap.into()));
        self.line(points, width, colour);
        let _ = self.context.set_line_dash(&Array::new());
    }

    fn label(
        &mut self,
        (x, y): BackendCoord,
        text: &str,
        font: Font,
        align: Align,
        colour: Colour,
    ) {
        self.fill_with(colour);
        let (context, Font { family, size, bold }) = (&self.context, font);
        if self.font.replace((size, bold)) != Some((size, bold)) {
            context.set_font(&format!("{} {size}px {family}", if bold { 700 } else { 400 }));
        }
        if self.align.replace(align) != Some(align) {
            context.set_text_align(match align {
                Align::Left => "left",
                Align::Centre | Align::Upwards => "center",
                Align::Right | Align::Hanging => "right",
            });
        }
        if matches!(align, Align::Upwards | Align::Hanging) {
            context.save();
            let _ = context.rotate(-FRAC_PI_2);
            let _ = context.fill_text(text, (-y).into(), x.into());
            context.restore();
        } else {
            let _ = context.fill_text(text, x.into(), y.into());
        }
    }

    fn image(&mut self, corners: [BackendCoord; 2], image: &Image) {
        let size = [image.width, image.height];
        let found = self.sheets.iter().position(|(held, _)| *held == size);
        let reused = found.or((self.sheets.len() == MAX_SHEETS).then_some(0));
        let Some(sheet) = reused.map(|at| self.sheets.remove(at).1).or_else(Sheet::new) else {
            return;
        };
        sheet.put(image);
        let ([x, y, width, height], context) = (xywh(corners), &self.context);
        // Shrinking without smoothing would drop whole rows.
        context.set_image_smoothing_enabled(width / UNITS_PER_PIXEL < image.width as f64 - 1.0);
        let _ = context.draw_image_with_html_canvas_element_and_dw_and_dh(
            &sheet.canvas,
            x,
            y,
            width,
            height,
        );
        self.sheets.push((size, sheet));
    }
}

/// An offscreen canvas that holds an image.
pub struct Sheet {
    pub canvas: HtmlCanvasElement,
    pub context: Context,
}

impl Sheet {
    pub fn new() -> Option<Self> {
        let canvas = dom::document().create_element("canvas").ok()?.unchecked_into();
        Some(Self { context: context(&canvas)?, canvas })
    }

    pub fn put(&self, image: &Image) {
        resize(&self.canvas, image.width as u32, image.height as u32);
        let pixels = Clamped(image.pixels.as_flattened());
        if let Ok(data) = ImageData::new_with_u8_clamped_array(pixels, image.width as u32) {
            let _ = self.context.put_image_data(&data, 0.0, 0.0);
        }
    }
}

fn context(canvas: &HtmlCanvasElement) -> Option<Context> {
    canvas.get_context("2d").ok()?.map(JsCast::unchecked_into)
}

fn resize(canvas: &HtmlCanvasElement, width: u32, height: u32) {
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
}

fn xywh([(left, top), (right, bottom)]: [BackendCoord; 2]) -> [f64; 4] {
    [left, top, right - left, bottom - top].map(f64::from)
}
