//! Mouse, pen and touch on a plot: a tap picks, a drag turns, hovering marks.

use web_sys::{Element, Event, PointerEvent};

use super::Intent;
use crate::cloud::Point;
use crate::plot::Hit;
use crate::plot::panels::{Picks, describe_head};
use crate::scene::Scene;
use crate::settings::{Arrow, Change, MAX_ENTRY, PROBE_REACH, Probe, Value, change};
use crate::text::{number, panels};
use crate::web::dom;
use crate::web::panel::PanelView;
use crate::web::stage::Stage;

const DEGREES_PER_PIXEL: f64 = 0.5;

#[derive(Clone, Copy)]
struct Gesture {
    pointer: i32,
    from: [f64; 2],
    view: [f64; 2],
    /// Where the probe was, if that is what is being dragged.
    probe: Option<Point>,
    /// It began on a matrix, so it goes on picking there even if the panel has shapes too.
    scrubs: bool,
    dragging: bool,
}

/// A pointer event in a panel's own pixels.
struct Touch<'a> {
    event: &'a PointerEvent,
    panel: &'a PanelView,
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

pub fn arrow_change(q: [f64; 2]) -> Change {
    change("arrow", Arrow(q.map(|x| x.clamp(-MAX_ENTRY, MAX_ENTRY))).text())
}

impl<'a> Touch<'a> {
    fn of(event: &'a Event, stage: &'a Stage) -> Option<Self> {
        let (panel, event) =
            (stage.panel_of(event)?, dom::having::<PointerEvent>(event, "pointerId")?);

        // web-sys rounds these to whole pixels, and a heatmap's rows can be thinner.
        let client = |name: &str| dom::property(event, name).as_f64().unwrap_or_default();
        let at = panel.place_of(["clientX", "clientY"].map(client));
        Some(Self { event, panel, at, by_finger: event.pointer_type() == "touch" })
    }

    fn hit(&self, scene: &Scene) -> Option<Hit> {
        self.panel.hit(scene, self.at, if self.by_finger { 28.0 } else { 18.0 })
    }

    fn pick(&self, scene: &Scene) -> Option<Intent> {
        let name = |setting: &str, point: usize| change(setting, (point + 1).to_string());
        Some(Intent::Change(match (self.hit(scene)?, self.panel.spec.picks) {
            (_, Picks::Nothing) => return None,
            (Hit::Vector(q), _) => vec![arrow_change(q)],
            (Hit::Other(point), _) => vec![name("other", point)],
            (Hit::Cell { row, column, .. }, Picks::Pair) => {
                vec![name("query", row), name("other", column)]
            }
            (Hit::Head { layer, head }, _) => vec![name("layer", layer), name("head", head)],
            (Hit::Point(_), _) if !scene.is_self_attention() => return None,
            (Hit::Point(point) | Hit::Query(point) | Hit::Cell { row: point, .. }, _) => {
                vec![match scene.querying_point() {
                    Some(_) => name("query", point),
                    None => probe_change(scene.keys.points[point]),
                }]
            }
        }))
    }
}

#[derive(Default)]
pub struct Pointer(Option<Gesture>);

impl Pointer {
    pub fn on_event(&mut self, event: &Event, stage: &Stage, scene: &Scene) -> Option<Intent> {
        let (kind, view) = (event.type_(), [scene.settings.yaw.0, scene.settings.pitch.0]);
        if kind == "pointerout" {
            hover(stage, scene, None);
        } else if kind == "pointerup" || kind == "pointercancel" {
            let gesture = self.0.take()?;
            let is_tap = !gesture.dragging && kind == "pointerup";
            return if is_tap {
                Touch::of(event, stage)?.pick(scene)
            } else {
                (gesture.view != view).then_some(Intent::Announce)
            };
        }
        let touch = Touch::of(event, stage)?;
        if kind == "pointerdown" && touch.event.is_primary() && touch.event.button() == 0 {
            let pointer = touch.event.pointer_id();
            let _ = touch.panel.plot.set_pointer_capture(pointer);
            let dragging = dom::closest::<Element>(event, ".handle").is_some();
            let (probe, scrubs) = (
                scene.settings.probe.0.filter(|_| dragging),
                matches!(touch.hit(scene), Some(Hit::Cell { .. })),
            );
            self.0 = Some(Gesture { pointer, from: touch.at, view, probe, scrubs, dragging });
        }
        (kind == "pointermove").then(|| self.on_move(&touch, stage, scene))?
    }

    fn on_move(&mut self, touch: &Touch, stage: &Stage, scene: &Scene) -> Option<Intent> {
        let Some(gesture) = self.0.as_mut().filter(|it| it.pointer == touch.event.pointer_id())
        else {
            hover(
                stage,
                scene,
                touch.hit(scene).filter(|_| !touch.by_finger).map(|hit| (touch.panel, hit)),
            );
            return None;
        };
        let [dx, dy] = [0, 1].map(|axis| touch.at[axis] - gesture.from[axis]);
        // A finger that sets off vertically is scrolling the page.
        gesture.dragging |=
            if touch.by_finger { dx.abs() > dy.abs().max(8.0) } else { dx.hypot(dy) > 4.0 };
        let Gesture { dragging, view: [yaw, pitch], probe, scrubs, .. } = *gesture;
        if let Some((probe, camera)) = probe.zip(touch.panel.cloud_camera()) {
            Some(Intent::Change(vec![probe_change(camera.moved(probe, [dx, dy, 0.0]))]))
        } else if dragging && !scrubs && touch.panel.orbits() {
            hover(stage, scene, None);
            let rate = DEGREES_PER_PIXEL * touch.panel.zoom();
            Some(Intent::Orbit(view_changes([yaw - dx * rate, pitch + dy * rate]).into()))
        } else {
            dragging.then(|| touch.pick(scene))?
        }
    }
}

fn hover(stage: &Stage, scene: &Scene, found: Option<(&PanelView, Hit)>) {
    let point = found.and_then(|(_, hit)| match hit {
        Hit::Point(key) | Hit::Other(key) | Hit::Cell { column: key, .. } => Some(key),
        Hit::Query(_) | Hit::Head { .. } | Hit::Vector(_) => None,
    });
    stage.panels().iter().for_each(|panel| panel.mark(point));
    let Some((panel, hit)) = found else { return };
    let name = |point: usize| scene.keys.describe(point);
    let text = match hit {
        Hit::Vector(_) => return,
        Hit::Query(query) => scene.queries.describe(query),
        Hit::Head { layer, head } => describe_head(scene, layer, head),
        // These panels draw other weights than the query's own row.
        Hit::Other(point) => name(point),
        Hit::Point(point) if panel.spec.multiples => name(point),
        Hit::Point(point) => panels::hover(&name(point), number::significant(scene.weight(point))),
        Hit::Cell { row, column, weight } => {
            panels::hover_cell(&scene.queries.describe(row), &name(column), number::weight(weight))
        }
    };
    panel.explain(text.get(stage.language()));
}
