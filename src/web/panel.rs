//! One panel's elements, and what was last drawn in them.

use std::rc::Rc;

use web_sys::{Element, HtmlElement};

use super::canvas::Canvas;
use super::dom;
use super::patch::PatchedElement;
use crate::plot::palette::Palette;
use crate::plot::panels::{PickMode, Spec, spec};
use crate::plot::{Drawing, EM, Hit, Targets, View, notes, tooltip};
use crate::scene::jobs::{Finished, Job};
use crate::scene::{Scene, Shared};
use crate::settings::{Choice, Need, Panel, Settings};
use crate::text::{Language, Message, escape, finding, panels, pick_language};

const MARKUP: &str = include_str!("../../www/element/panel.html");
/// A canvas has no more device pixels a CSS pixel than this.
const MAX_RATIO: f64 = 4.0;
const PRINT_RATIO: f64 = 3.0;
/// A picture is held in memory that all figures share, and browsers limit a canvas too.
const MAX_SIDE: i32 = 4096;
const MAX_PIXELS: f64 = 8e6;

/// In a drawing's pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    width: f64,
    height: f64,
    ratio: f64,
    /// CSS pixels to one of the drawing's.
    zoom: f64,
    notes_width: f64,
}

/// The inputs of what is on show. A panel is redrawn only when they differ.
struct Shown {
    scene: Shared<Scene>,
    result: Option<Shared<Finished>>,
    /// Of the panel's job, and of a shuffle.
    progress: [Option<f64>; 2],
    size: Size,
    palette: Rc<Palette>,
    targets: Targets,
}

/// What the arrow keys could move in a plot.
#[derive(Clone, Copy, PartialEq)]
struct Steerable {
    has_shape: bool,
    has_probe: bool,
    has_head: bool,
}

pub struct PanelView {
    panel: Panel,
    spec: &'static Spec,
    section: Element,
    pub plot: HtmlElement,
    canvas: Canvas,
    notes: PatchedElement,
    overlay: Element,
    handle: HtmlElement,
    shown: Option<Shown>,
    has_stale_notes: bool,
    /// What the plot's spoken label was written for.
    described: Option<Steerable>,
    fitted_height: Option<f64>,
}

impl PanelView {
    pub fn build_all(root: &Element, panels: &[Panel], language: Language) -> Vec<Self> {
        let Some(container) = dom::find::<Element>(root, ".panels") else { return Vec::new() };
        let markup = |panel: &Panel| {
            let title = (spec(*panel).title)();
            pick_language(MARKUP, language)
                .replace("{name}", panel.as_str())
                .replace("{label}", &escape(title.get(language)))
                .replace("{title}", &notes::rich_text(title.get(language)))
        };
        container.set_inner_html(&panels.iter().map(markup).collect::<String>());
        let names: Vec<&str> = panels.iter().map(|panel| panel.as_str()).collect();
        dom::set_attribute(&container, "data-panels", Some(&names.join(" ")));
        let view = |(&panel, section): (&Panel, Element)| {
            let plot: HtmlElement = dom::find(&section, ".plot")?;

            if spec(panel).picks == PickMode::Nothing {
                dom::set_attribute(&plot, "role", Some("img"));
                dom::set_attribute(&plot, "tabindex", None);
            }
            Some(Self {
                panel,
                spec: spec(panel),
                plot,
                canvas: Canvas::new(dom::find(&section, "canvas")?)?,
                notes: PatchedElement::find(&section, ".notes")?,
                overlay: dom::find(&section, ".overlay")?,
                handle: dom::find(&section, ".handle")?,
                section,
                shown: None,
                has_stale_notes: false,
                described: None,
                fitted_height: None,
            })
        };
        panels.iter().zip(dom::find_all(&container, "[data-panel]")).filter_map(view).collect()
    }

    /// How much a CSS transform, such as a slide deck's, magnifies the plot.
    fn magnification(&self) -> f64 {
        let scale =
            self.plot.get_bounding_client_rect().width() / f64::from(self.plot.offset_width());
        if scale > 0.0 && scale.is_finite() && (scale - 1.0).abs() > 0.01 { scale } else { 1.0 }
    }

    /// CSS pixels to one of the drawing's.
    pub fn zoom(&self) -> f64 {
        self.shown.as_ref().map_or(1.0, |shown| shown.size.zoom)
    }

    /// From the window to the drawing.
    pub fn place_of(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let area = self.plot.get_bounding_client_rect();
        let scale = self.magnification() * self.zoom();
        [(x - area.x()) / scale, (y - area.y()) / scale]
    }

    pub fn measure(&self, printing: bool) -> Size {
        let font = dom::computed(&self.plot, "font-size")
            .and_then(|size| size.strip_suffix("px")?.parse::<f64>().ok());
        let zoom = font.unwrap_or(EM).max(1.0) / EM;
        let ratio = dom::window().device_pixel_ratio() * self.magnification();
        let ratio = if printing { PRINT_RATIO } else { ratio.clamp(0.5, MAX_RATIO) };
        let [width, height, notes_width] = [
            self.plot.client_width(),
            self.plot.client_height(),
            self.notes.element.client_width(),
        ]
        .map(|css| drawn_length(css, zoom));
        Size {
            width,
            height,
            ratio: (ratio * zoom).min((MAX_PIXELS / (width * height)).sqrt()),
            zoom,
            notes_width,
        }
    }

    pub fn paint(&mut self, view: &View, scene: &Shared<Scene>, palette: &Rc<Palette>, size: Size) {
        let job = self.spec.job.and_then(|job| view.jobs.get(job));
        let has_begun = |job: &&Job| job.finished.is_some() || job.progress().is_some();
        let stale = job.filter(has_begun).is_some_and(|job| !job.is_current(scene));
        dom::set_flag(&self.section, "data-stale", stale);
        let result = job.and_then(|job| job.finished.clone());
        let motion = view.motion.filter(|_| self.spec.shows_matrix());
        let is_on_demand = self.spec.job.is_some_and(|job| (job.is_on_demand)(scene));
        let progress = [
            job.and_then(Job::progress).filter(|_| is_on_demand || result.is_none()),
            motion.map(|motion| motion.progress),
        ];
        let old = self.shown.as_ref();
        let same_data =
            old.is_some_and(|old| old.result == result && same_but_for_camera(&old.scene, scene));
        let same_picture = old.is_some_and(|old| {
            let view_of = |scene: &Scene| (scene.settings.yaw, scene.settings.pitch);
            (old.size, &old.palette, old.progress[1]) == (size, palette, progress[1])
                && (!old.targets.orbits() || view_of(&old.scene) == view_of(scene))
        });
        self.has_stale_notes |= !same_data
            || old.is_some_and(|old| {
                (old.progress[0], old.size.notes_width) != (progress[0], size.notes_width)
            });
        if !(same_data && same_picture) {
            let fitted = (self.spec.fitted_height)(view, size.width).map(f64::ceil);
            let height = self.fit(fitted, size.zoom).unwrap_or(size.height);
            let mut drawing = Drawing::new(size.width, height, size.ratio);
            if size.width >= 1.0 && height >= 1.0 {
                (self.spec.draw)(view, &mut drawing);
                self.canvas.show(&drawing, size.zoom, &palette.font);
            }
            let Drawing { targets, handle, .. } = drawing;
            let (scene, palette) = (scene.clone(), palette.clone());
            let keys = Steerable {
                has_shape: targets.orbits(),
                has_probe: scene.query.point().is_none(),
                has_head: scene.has(Need::Attention),
            };
            if self.described.replace(keys) != Some(keys) {
                dom::set_flag(&self.section, "data-orbits", targets.orbits());
                dom::set_attribute(
                    &self.plot,
                    "aria-label",
                    Some(spoken_label(self.spec, keys).get(view.language)),
                );
            }
            dom::set_flag(&self.handle, "hidden", handle.is_none());
            if let Some([x, y]) = handle {
                dom::set_drawing_pixels(&self.handle, &[("left", x), ("top", y)]);
            }
            self.shown = Some(Shown { scene, result, progress, size, palette, targets });
            self.mark(None);
        } else if let Some(shown) = &mut self.shown {
            shown.progress = progress;
        }
    }

    /// Gives the plot this height, or hands it back to the style sheet. Returns the height, unless
    /// it is the one that was measured.
    fn fit(&mut self, height: Option<f64>, zoom: f64) -> Option<f64> {
        if std::mem::replace(&mut self.fitted_height, height) == height {
            return height;
        }
        let css = height.map(|height| format!("{}em", height / EM)).unwrap_or_default();
        let _ = self.plot.style().set_property("height", &css);
        height.or_else(|| Some(drawn_length(self.plot.client_height(), zoom)))
    }

    pub fn picks(&self, scene: &Scene) -> PickMode {
        let is_text = self.panel == Panel::Links && scene.is_long_text();
        if is_text { PickMode::Words } else { self.spec.picks }
    }

    /// What is where in the picture on show.
    pub fn targets(&self) -> &Targets {
        const NONE: &Targets = &Targets(Vec::new());
        self.shown.as_ref().map_or(NONE, |shown| &shown.targets)
    }

    pub fn has_stale_notes(&self) -> bool {
        self.has_stale_notes
    }

    pub fn write_notes(&mut self, view: &View, typing: Option<&Element>) {
        self.has_stale_notes = false;
        let notes_width = self.shown.as_ref().map_or(f64::MAX, |shown| shown.size.notes_width);
        self.notes.show(notes::to_html(&(self.spec.notes)(view), view.language, notes_width));
        super::controls::restore_fields(&self.notes.element, typing);
    }

    /// Only while the picture is of this cloud: a frame may still be pending.
    pub fn hit(&self, scene: &Scene, at: [f64; 2], reach: f64) -> Option<Hit> {
        let shown =
            self.shown.as_ref().filter(|shown| shown.scene.keys.cloud == scene.keys.cloud)?;
        shown.targets.hit(&shown.scene, at, reach)
    }

    /// Marks are elements over the canvas, so hovering repaints nothing.
    pub fn mark(&self, point: Option<usize>) {
        let highlights = match (&self.shown, point) {
            (Some(shown), Some(point)) if point < shown.scene.len() => {
                shown.targets.highlights(&shown.scene, point)
            }
            _ => Vec::new(),
        };
        if highlights.is_empty() && !self.overlay.has_child_nodes() {
            return;
        }
        let shape =
            |round: bool| if round { "<i class='mark round'></i>" } else { "<i class=mark></i>" };
        self.overlay
            .set_inner_html(&highlights.iter().map(|mark| shape(mark.round)).collect::<String>());
        for (element, highlight) in dom::find_all(&self.overlay, ".mark").iter().zip(highlights) {
            let area = highlight.area;
            let sides =
                [("left", area.x), ("top", area.y), ("width", area.width), ("height", area.height)];
            dom::set_drawing_pixels(element, &sides);
        }
    }

    /// Goes away with the next `mark`.
    pub fn show_tooltip(&self, hit: Hit, language: Language) {
        let Some(Shown { scene, result, .. }) = &self.shown else { return };
        let column = result.as_ref().and_then(|it| it.result());
        if let Some(text) = tooltip::text(scene, self.spec, column, hit) {
            let html = format!("<p class=tip>{}</p>", escape(text.get(language)));
            let _ = self.overlay.insert_adjacent_html("beforeend", &html);
        }
    }
}

fn drawn_length(css: i32, zoom: f64) -> f64 {
    f64::from(css.min(MAX_SIDE)) / zoom
}

/// The title, and the keys that really do something there.
fn spoken_label(spec: &Spec, Steerable { has_shape, has_probe, has_head }: Steerable) -> Message {
    let title = &(spec.title)();
    let keys = match spec.picks {
        PickMode::Nothing => return title.clone(),
        picks if picks == PickMode::View || !has_head => {
            return if has_shape { panels::view_keys(title) } else { title.clone() };
        }
        PickMode::Head => panels::head_keys(title),
        PickMode::Arrow => panels::arrow_keys(title),
        _ if has_probe => panels::probe_keys(title),
        PickMode::Pair => panels::pair_keys(title),
        PickMode::Words => Message::sentences([panels::plot_keys(title), finding::second_keys()]),
        _ => panels::plot_keys(title),
    };
    keys.followed_by(has_shape.then(panels::turn_keys))
}

fn same_but_for_camera(a: &Scene, b: &Scene) -> bool {
    let without_camera =
        |scene: &Scene| Settings { yaw: 0.0, pitch: 0.0, ..scene.settings.clone() };
    a.keys.cloud == b.keys.cloud
        && a.models.in_use() == b.models.in_use()
        && without_camera(a) == without_camera(b)
}
