//! The keyboard on a plot.

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

use super::dom;
use super::figure::Figure;
use super::pointer::{probe_change, view_changes};
use crate::plot::panels::Picks;
use crate::scene::{Need, Side};
use crate::settings::change;

const DEGREES_PER_KEY: f64 = 10.0;
const PROBE_STEP: f64 = 0.05;

impl Figure {
    pub fn on_key(&mut self, event: &Event) {
        let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
        let key = event.key();
        if event.ctrl_key() || event.meta_key() || event.alt_key() || key == "Tab" {
            return;
        }
        // Hosts cannot see which control inside the shadow root has focus, and would turn the page.
        let takes_key = if key == " " || key == "Enter" {
            "input, select, textarea, button, summary"
        } else {
            "input, select, textarea, .table"
        };
        if key == "Escape" || dom::closest::<Element>(event, takes_key).is_some() {
            event.stop_propagation();
        }
        if key == "Escape" {
            // The way to hand the arrow keys back to the host.
            let _ = dom::closest::<HtmlElement>(event, "*").map(|focused| focused.blur());
            return;
        }
        let Some(panel) = self.panel_of(event) else { return };
        let (scene, settings) = (&self.scene, &self.scene.settings);
        let (picks, n) = (self.panels[panel].spec.picks, scene.queries.len() as isize);
        let (right, down) = match key.as_str() {
            "ArrowLeft" => (-1, 0),
            "ArrowRight" => (1, 0),
            "ArrowUp" => (0, -1),
            "ArrowDown" => (0, 1),
            "PageUp" => (0, -(n / 10).max(1)),
            "PageDown" => (0, (n / 10).max(1)),
            "Home" => (0, -n),
            "End" => (0, n),
            _ => return,
        };
        event.prevent_default();
        event.stop_propagation();
        let step = |side: &Side, point: usize, by: isize| {
            let (order, place) = (side.shown_order(), side.shown_places()[point]);
            (order[place.saturating_add_signed(by).min(order.len() - 1)] + 1).to_string()
        };
        let changes = if (event.shift_key() || picks == Picks::View || !scene.has(Need::Head))
            && self.panels[panel].orbits()
        {
            let by = |steps: isize| steps.signum() as f64 * DEGREES_PER_KEY;
            view_changes([settings.yaw.0 - by(right), settings.pitch.0 + by(down)]).into()
        } else if picks == Picks::Head {
            let [layers, heads] = scene.subject.grid();
            let moved = |from: u32, by: isize, count: usize| {
                (from as isize + by).clamp(1, count as isize).to_string()
            };
            let across = if layers == 1 { right + down } else { right };
            vec![
                change("layer", moved(settings.layer.0, down, layers)),
                change("head", moved(settings.head.0, across, heads)),
            ]
        } else if let Some(probe) = settings.probe.0 {
            let Some(camera) = self.panels.iter().find_map(|panel| panel.cloud_camera()) else {
                return;
            };
            let by = |steps: isize| steps.signum() as f64 * PROBE_STEP * camera.zoom;
            let in_depth = key.starts_with("Page");
            let shift = if in_depth { [0.0, 0.0, by(down)] } else { [by(right), by(down), 0.0] };
            vec![probe_change(camera.moved(probe, shift))]
        } else if right != 0 && picks == Picks::Pair {
            vec![change("other", step(&scene.keys, scene.other, right))]
        } else {
            vec![change("query", step(&scene.queries, scene.query, right + down))]
        };
        self.typing = None;
        self.apply_for_reader(&changes);
    }
}
