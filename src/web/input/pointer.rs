//! Mouse, pen and touch on a plot: a tap picks, a drag turns, hovering marks.

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, PointerEvent};

use super::dom;
use super::figure::Figure;
use crate::cloud::Point;
use crate::plot::Hit;
use crate::plot::panels::{Picks, describe_head};
use crate::settings::{Change, PROBE_REACH, Probe, Value, change};
use crate::text::{number, panels};

const DEGREES_PER_PIXEL: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Gesture {
    pointer: i32,
    from: [f64; 2],
    view: [f64; 2],
    /// Where the probe was, if that is what is being dragged.
    probe: Option<Point>,
    dragging: bool,
}

/// A pointer event in a panel's own pixels.
struct Touch<'a> {
    event: &'a PointerEvent,
    panel: usize,
    at: [f64; 2],
    by_finger: bool,
}

pub fn view_changes([yaw, pitch]: [f64; 2]) -> [Change; 2] {
    let yaw = (yaw + 180.0).rem_euclid(360.0) - 180.0;
    [
        change("yaw", format!("{yaw:.1}")),
        change("pitch", format!("{:.1}", pitch.clamp(-90.0, 90.0))),
    ]
}

pub fn probe_change(place: Point) -> Change {
    let tidy = |x: f64| (x.clamp(-PROBE_REACH, PROBE_REACH) * 1000.0).round() / 1000.0;
    change("probe", Probe(Some(place.map(tidy))).text())
}

impl Figure {
    pub fn panel_of(&self, event: &Event) -> Option<usize> {
        let plot: Element = dom::closest(event, ".plot")?;
        self.panels.iter().position(|panel| *panel.plot == plot)
    }

    fn touch<'a>(&self, event: &'a Event) -> Option<Touch<'a>> {
        let panel = self.panel_of(event)?;
        let event: &PointerEvent = event.dyn_ref()?;
        let view = &self.panels[panel];
        let (area, scale) = (view.plot.get_bounding_client_rect(), view.magnification());
        // web-sys rounds these to whole pixels, and a heatmap's rows can be thinner.
        let client = |name: &str| dom::property(event, name).as_f64().unwrap_or_default();
        let at = [(client("clientX") - area.x()) / scale, (client("clientY") - area.y()) / scale];
        Some(Touch { event, panel, at, by_finger: event.pointer_type() == "touch" })
    }

    fn hit(&self, touch: &Touch) -> Option<Hit> {
        self.panels[touch.panel].hit(
            &self.scene,
            touch.at,
            if touch.by_finger { 28.0 } else { 18.0 },
        )
    }

    pub fn on_pointer_down(&mut self, event: &Event) {
        let Some(touch) = self.touch(event) else { return };
        if touch.event.is_primary() && touch.event.button() == 0 {
            let _ = self.panels[touch.panel].plot.set_pointer_capture(touch.event.pointer_id());
            let view = [self.scene.settings.yaw.0, self.scene.settings.pitch.0];
            let pointer = touch.event.pointer_id();
            let probe = self
                .scene
                .settings
                .probe
                .0
                .filter(|_| dom::closest::<Element>(event, ".handle").is_some());
            self.gesture =
                Some(Gesture { pointer, from: touch.at, view, probe, dragging: probe.is_some() });
        }
    }

    pub fn on_pointer_move(&mut self, event: &Event) {
        let Some(touch) = self.touch(event) else { return };
        let Some(gesture) =
            self.gesture.as_mut().filter(|it| it.pointer == touch.event.pointer_id())
        else {
            return self.hover(
                self.hit(&touch).filter(|_| !touch.by_finger).map(|hit| (touch.panel, hit)),
            );
        };
        let [dx, dy] = [0, 1].map(|axis| touch.at[axis] - gesture.from[axis]);
        // A finger that sets off vertically is scrolling the page.
        gesture.dragging |=
            if touch.by_finger { dx.abs() > dy.abs().max(8.0) } else { dx.hypot(dy) > 4.0 };
        let Gesture { dragging, view: [yaw, pitch], probe, .. } = *gesture;
        if let Some((probe, camera)) = probe.zip(self.panels[touch.panel].cloud_camera()) {
            self.apply_for_reader(&[probe_change(camera.moved(probe, [dx, dy, 0.0]))]);
        } else if dragging && self.panels[touch.panel].orbits() {
            self.hover(None);
            let _ = self.apply(&view_changes([
                yaw - dx * DEGREES_PER_PIXEL,
                pitch + dy * DEGREES_PER_PIXEL,
            ]));
        } else if dragging {
            self.pick(&touch);
        }
    }

    pub fn on_pointer_up(&mut self, event: &Event) {
        let (Some(gesture), Some(touch)) = (self.gesture.take(), self.touch(event)) else { return };
        if !gesture.dragging {
            self.pick(&touch);
        }
        self.reader_acted |=
            gesture.view != [self.scene.settings.yaw.0, self.scene.settings.pitch.0];
    }

    pub fn on_pointer_cancel(&mut self, _: &Event) {
        self.reader_acted |= self.gesture.take().is_some_and(|gesture| gesture.dragging);
    }

    fn pick(&mut self, touch: &Touch) {
        let name = |setting: &str, point: usize| change(setting, (point + 1).to_string());
        let changes = match self.hit(touch) {
            None => return,
            Some(Hit::Other(point)) => vec![name("other", point)],
            Some(Hit::Cell { row, column, .. })
                if self.panels[touch.panel].spec.picks == Picks::Pair =>
            {
                vec![name("query", row), name("other", column)]
            }
            Some(Hit::Head { layer, head }) => vec![name("layer", layer), name("head", head)],
            Some(Hit::Point(_)) if !self.scene.is_self_attention() => return,
            Some(Hit::Point(point) | Hit::Query(point) | Hit::Cell { row: point, .. }) => {
                vec![match self.scene.querying_point() {
                    Some(_) => name("query", point),
                    None => probe_change(self.scene.keys.points[point]),
                }]
            }
        };
        self.typing = None;
        self.apply_for_reader(&changes);
    }

    pub fn hover(&self, found: Option<(usize, Hit)>) {
        let point = found.and_then(|(_, hit)| match hit {
            Hit::Point(key) | Hit::Other(key) | Hit::Cell { column: key, .. } => Some(key),
            Hit::Query(_) | Hit::Head { .. } => None,
        });
        self.panels.iter().for_each(|panel| panel.mark(point));
        let Some((panel, hit)) = found else { return };
        let name = |point: usize| self.scene.keys.describe(point);
        let text = match hit {
            Hit::Query(query) => self.scene.queries.describe(query),
            Hit::Head { layer, head } => describe_head(&self.scene, layer, head),
            // These panels draw other weights than the query's own row.
            Hit::Other(point) => name(point),
            Hit::Point(point) if self.panels[panel].spec.multiples => name(point),
            Hit::Point(point) => {
                panels::hover(&name(point), number::significant(self.scene.weight(point)))
            }
            Hit::Cell { row, column, weight } => panels::hover_cell(
                &self.scene.queries.describe(row),
                &name(column),
                number::fixed(weight, 3),
            ),
        };
        self.panels[panel].explain(text.get(self.language));
    }
}
