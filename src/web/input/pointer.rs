//! Mouse, pen and touch on a plot: a tap picks, a drag turns, hovering marks.

use web_sys::{Element, Event, PointerEvent};

use super::Intent;
use crate::cloud::Point;
use crate::plot::Hit;
use crate::plot::panels::PickMode;
use crate::scene::Scene;
use crate::settings::{Change, MAX_ENTRY, PROBE_REACH};
use crate::web::dom;
use crate::web::panel::PanelView;
use crate::web::renderer::Renderer;

const DEGREES_PER_PIXEL: f64 = 0.5;

#[derive(Clone, Copy)]
struct Gesture {
    pointer: i32,
    from: [f64; 2],
    view: [f64; 2],
    /// Where the probe was, if that is what is being dragged.
    probe: Option<Point>,
    /// It then goes on picking there, even if the panel has shapes too.
    began_on_matrix: bool,
    dragging: bool,
}

/// A pointer event in a panel's own pixels.
struct PanelEvent<'a> {
    event: &'a PointerEvent,
    panel: &'a PanelView,
    at: [f64; 2],
    by_finger: bool,
}

pub fn view_changes([yaw, pitch]: [f64; 2]) -> [Change; 2] {
    let yaw = (yaw + 180.0).rem_euclid(360.0) - 180.0;
    let tidy = |degrees: f64| (degrees * 10.0).round() / 10.0;
    [Change::Yaw(tidy(yaw)), Change::Pitch(tidy(pitch.clamp(-90.0, 90.0)))]
}

pub fn probe_change(position: Point) -> Change {
    let tidy = |x: f64| (x.clamp(-PROBE_REACH, PROBE_REACH) * 1000.0).round() / 1000.0;
    Change::Probe(Some(position.map(tidy)))
}

pub fn arrow_change(q: [f64; 2]) -> Change {
    Change::Arrow(Some(q.map(|x| x.clamp(-MAX_ENTRY, MAX_ENTRY))))
}

impl<'a> PanelEvent<'a> {
    fn of(event: &'a Event, renderer: &'a Renderer) -> Option<Self> {
        let panel = renderer.panel_of(event)?;
        let event = dom::cast_if_has::<PointerEvent>(event, "pointerId")?;
        // web-sys rounds these to whole pixels, and a heatmap's rows can be thinner.
        let client = |name: &str| dom::property(event, name).as_f64().unwrap_or_default();
        let at = panel.place_of(["clientX", "clientY"].map(client));
        Some(Self { event, panel, at, by_finger: event.pointer_type() == "touch" })
    }

    fn hit(&self, scene: &Scene) -> Option<Hit> {
        self.panel.hit(scene, self.at, if self.by_finger { 28.0 } else { 18.0 })
    }

    fn pick(&self, scene: &Scene) -> Option<Intent> {
        Some(Intent::Change(match (self.hit(scene)?, self.panel.picks(scene)) {
            (_, PickMode::Nothing) => return None,
            (Hit::Vector(q), _) => vec![arrow_change(q)],
            (Hit::Other(point), _) => vec![scene.pick_other(point)],
            (Hit::Cell { row, column, .. }, PickMode::Pair) => {
                vec![scene.pick_query(row), scene.pick_other(column)]
            }
            (Hit::Head { layer, head }, _) => scene.dataset.pick_head([layer, head]),
            (Hit::Point(key), picks) if picks_key(scene, picks, key) => vec![scene.pick_other(key)],
            (Hit::Point(_), _) if !scene.is_self_attention() => return None,
            (Hit::Point(point) | Hit::Query(point) | Hit::Cell { row: point, .. }, _) => {
                vec![match scene.query.point() {
                    Some(_) => scene.pick_query(point),
                    None => probe_change(scene.keys.points[point]),
                }]
            }
        }))
    }
}

/// Whether a click on a key makes it the second of a pair, and not the query.
fn picks_key(scene: &Scene, picks: PickMode, key: usize) -> bool {
    let is_second_word =
        picks == PickMode::Words && scene.awaits_other() && key != scene.query.index;
    let is_no_query = scene.has_pair() && !scene.is_self_attention();
    matches!(picks, PickMode::Words | PickMode::Places)
        && (scene.shows_column() || is_no_query || is_second_word)
}

#[derive(Default)]
pub struct Pointer(Option<Gesture>);

impl Pointer {
    pub fn on_event(
        &mut self,
        event: &Event,
        renderer: &Renderer,
        scene: &Scene,
    ) -> Option<Intent> {
        let on_panel = || PanelEvent::of(event, renderer);
        match event.type_().as_str() {
            "pointerdown" => self.on_down(&on_panel()?, scene),
            "pointermove" => return self.on_move(&on_panel()?, renderer, scene),
            "pointerout" => hover(renderer, None),
            kind @ ("pointerup" | "pointercancel") => {
                let gesture = self.0.take()?;
                if kind == "pointerup" && !gesture.dragging {
                    return on_panel()?.pick(scene);
                }
                let has_orbited = gesture.view != [scene.settings.yaw, scene.settings.pitch];
                return has_orbited.then_some(Intent::EndOrbit);
            }
            _ => {}
        }
        None
    }

    fn on_down(&mut self, on_panel: &PanelEvent, scene: &Scene) {
        let PanelEvent { event, panel, .. } = on_panel;
        if !event.is_primary() || event.button() != 0 {
            return;
        }
        let _ = panel.plot.set_pointer_capture(event.pointer_id());
        let is_on_handle = dom::closest::<Element>(event, ".handle").is_some();
        self.0 = Some(Gesture {
            pointer: event.pointer_id(),
            from: on_panel.at,
            view: [scene.settings.yaw, scene.settings.pitch],
            probe: scene.settings.probe.filter(|_| is_on_handle),
            began_on_matrix: matches!(on_panel.hit(scene), Some(Hit::Cell { .. })),
            dragging: is_on_handle,
        });
    }

    fn on_move(
        &mut self,
        on_panel: &PanelEvent,
        renderer: &Renderer,
        scene: &Scene,
    ) -> Option<Intent> {
        let pointer = on_panel.event.pointer_id();
        let Some(gesture) = self.0.as_mut().filter(|gesture| gesture.pointer == pointer) else {
            let hit = on_panel.hit(scene).filter(|_| !on_panel.by_finger);
            hover(renderer, hit.map(|hit| (on_panel.panel, hit)));
            return None;
        };
        let [dx, dy] = [0, 1].map(|axis| on_panel.at[axis] - gesture.from[axis]);
        // A finger that sets off vertically is scrolling the page.
        gesture.dragging |=
            if on_panel.by_finger { dx.abs() > dy.abs().max(8.0) } else { dx.hypot(dy) > 4.0 };
        let Gesture { dragging, view: [yaw, pitch], probe, began_on_matrix, .. } = *gesture;
        if let Some((probe, camera)) = probe.zip(on_panel.panel.targets().cloud_camera()) {
            Some(Intent::Change(vec![probe_change(camera.moved(probe, [dx, dy, 0.0]))]))
        } else if dragging && !began_on_matrix && on_panel.panel.targets().orbits() {
            hover(renderer, None);
            let rate = DEGREES_PER_PIXEL * on_panel.panel.zoom();
            Some(Intent::Orbit(view_changes([yaw - dx * rate, pitch + dy * rate]).into()))
        } else if dragging && on_panel.panel.picks(scene) != PickMode::Words {
            // Not among words, where each one that the drag crossed would become one of a pair.
            on_panel.pick(scene)
        } else {
            None
        }
    }
}

fn hover(renderer: &Renderer, found: Option<(&PanelView, Hit)>) {
    let point = found.and_then(|(_, hit)| match hit {
        Hit::Point(key) | Hit::Other(key) | Hit::Cell { column: key, .. } => Some(key),
        Hit::Query(_) | Hit::Head { .. } | Hit::Vector(_) => None,
    });
    renderer.panels().iter().for_each(|panel| panel.mark(point));
    if let Some((panel, hit)) = found {
        panel.show_tooltip(hit, renderer.language());
    }
}
