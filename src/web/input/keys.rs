//! The keyboard: undo, and the keys of a plot.

use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

use super::Intent;
use super::pointer::{arrow_change, probe_change, view_changes};
use crate::plot::panels::PickMode;
use crate::plot::{Hit, Targets, bidi};
use crate::scene::Scene;
use crate::session::HistoryAction;
use crate::settings::{Change, Need};
use crate::web::dom;
use crate::web::panel::PanelView;
use crate::web::renderer::Renderer;

const DEGREES_PER_KEY: f64 = 10.0;
const PROBE_STEP: f64 = 0.05;
const ARROW_PIXELS: f64 = 12.0;

/// Takes the keys for undo and redo. The browser's own, which would change a field behind the
/// figure's back, is left to free text.
pub fn history_action(event: &Event) -> Option<HistoryAction> {
    let action = match event.type_().as_str() {
        "keydown" => {
            let event = dom::cast_if_has::<KeyboardEvent>(event, "key")?;
            let is_chord = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
            match event.key().to_ascii_lowercase().as_str() {
                "z" if is_chord && !event.shift_key() => HistoryAction::Undo,
                "z" if is_chord => HistoryAction::Redo,
                "y" if is_chord && !event.meta_key() => HistoryAction::Redo,
                _ => return None,
            }
        }
        // From a menu, a shaken phone, or keys that were pressed outside the figure.
        "beforeinput" => match dom::property(event, "inputType").as_string()?.as_str() {
            "historyUndo" => HistoryAction::Undo,
            "historyRedo" => HistoryAction::Redo,
            _ => return None,
        },
        _ => return None,
    };
    if dom::closest::<Element>(event, "textarea, [type=url]").is_some() {
        return None;
    }
    event.prevent_default();
    event.stop_propagation();
    dom::closest::<Element>(event, ":focus").map(|_| action)
}

pub fn on_key(event: &Event, renderer: &Renderer, scene: &Scene) -> Option<Intent> {
    let event = dom::cast_if_has::<KeyboardEvent>(event, "key")?;
    let key = event.key();
    // A notebook runs its cell on Shift+Enter.
    let is_shortcut = event.ctrl_key()
        || event.meta_key()
        || event.alt_key()
        || (event.shift_key() && key == "Enter");
    if is_shortcut || key == "Tab" {
        return None;
    }
    // Hosts cannot see which control inside the shadow root has focus, and would turn the page.
    let takes_key = if key == " " || key == "Enter" {
        "input, select, textarea, button, summary"
    } else {
        "input, select, textarea"
    };
    if key == "Escape" || dom::closest::<Element>(event, takes_key).is_some() {
        event.stop_propagation();
    }
    if key == "Escape" {
        // The way to hand the arrow keys back to the host.
        let _ = dom::closest::<HtmlElement>(event, "*").map(|focused| focused.blur());
        return None;
    }
    let panel = renderer.panel_of(event)?;
    let (settings, targets) = (&scene.settings, panel.targets());
    let (picks, n) = (panel.picks(scene), scene.queries.len() as isize);
    let only_turns = picks == PickMode::View || !scene.has(Need::Attention);
    if only_turns && !targets.orbits() {
        return None;
    }
    let (right, down) = match key.as_str() {
        "ArrowLeft" => (-1, 0),
        "ArrowRight" => (1, 0),
        "ArrowUp" => (0, -1),
        "ArrowDown" => (0, 1),
        "PageUp" => (0, -(n / 10).max(1)),
        "PageDown" => (0, (n / 10).max(1)),
        "Home" => (0, -n),
        "End" => (0, n),
        _ => return None,
    };
    event.prevent_default();
    event.stop_propagation();
    let changes = if (event.shift_key() || only_turns) && targets.orbits() {
        let by = |steps: isize| steps.signum() as f64 * DEGREES_PER_KEY;
        view_changes([settings.yaw - by(right), settings.pitch + by(down)]).into()
    } else if let Some((plane, q)) =
        targets.plane().and_then(|plane| Some((plane, scene.query.q()?)))
    {
        let [x, y] = plane.towards(plane.place([q[0], q[1]]));
        let by = |steps: isize| steps.signum() as f64 * ARROW_PIXELS;
        vec![arrow_change(plane.vector([x + by(right), y + by(down)]))]
    } else if picks == PickMode::Head {
        scene.dataset.pick_head(next_head(targets, scene, &key, [right, down])?)
    } else if let Some(probe) = settings.probe
        && let Some(camera) = renderer.panels().iter().find_map(|it| it.targets().cloud_camera())
    {
        let by = |steps: isize| steps.signum() as f64 * PROBE_STEP * camera.zoom;
        let in_depth = key.starts_with("Page");
        let shift = if in_depth { [0.0, 0.0, by(down)] } else { [by(right), by(down), 0.0] };
        vec![probe_change(camera.moved(probe, shift))]
    } else if right != 0 && picks == PickMode::Pair {
        vec![scene.pick_other(scene.keys.step(scene.other, right))]
    } else if matches!(picks, PickMode::Words | PickMode::Places)
        && (!targets.orbits() || scene.shows_column())
    {
        vec![next_token(panel, scene, event, [right, down])]
    } else if matches!(key.as_str(), "ArrowUp" | "ArrowDown")
        && scene.is_self_attention()
        && targets.orbits()
        && let Some(point) = targets.neighbour(scene, scene.query.index, down > 0)
    {
        vec![scene.pick_query(point)]
    } else {
        // A shape's list runs upwards.
        let down = if targets.orbits() && key.starts_with("Page") { -down } else { down };
        vec![scene.pick_query(scene.queries.step(scene.query.index, right + down))]
    };
    Some(Intent::Change(changes))
}

fn next_head(targets: &Targets, scene: &Scene, key: &str, by: [isize; 2]) -> Option<[usize; 2]> {
    let (layer, head) = scene.attention.head_index();
    let beside = targets.beside(Hit::Head { layer, head: head.unwrap_or(0) }, by);
    // A ranking need not have the head on show, and is then entered at its top.
    match beside.filter(|_| key != "Home" && key != "End").or(targets.end_button(key == "End"))? {
        Hit::Head { layer, head } => Some([layer, head]),
        _ => None,
    }
}

/// Moves the query or, in a column or with Shift, the key of a pair.
fn next_token(panel: &PanelView, scene: &Scene, event: &KeyboardEvent, by: [isize; 2]) -> Change {
    let moves_key = scene.shows_column() || (event.shift_key() && scene.has_pair());
    let (side, from) =
        if moves_key { (&scene.keys, scene.other) } else { (&scene.queries, scene.query.index) };
    let is_key = moves_key || scene.is_self_attention();
    let has_lines = scene.is_long_text() || side.grid.is_some();
    let is_by_line = has_lines && matches!(event.key().as_str(), "ArrowUp" | "ArrowDown");
    let beside =
        panel.targets().beside(if is_key { Hit::Point(from) } else { Hit::Query(from) }, by);
    let point = match beside.filter(|_| is_by_line) {
        Some(Hit::Point(point) | Hit::Query(point)) => point,
        _ if panel.picks(scene) == PickMode::Words && bidi::is_right_to_left(side) => {
            side.step(from, by[1] - by[0])
        }
        _ => side.step(from, by[0] + by[1]),
    };
    if moves_key { scene.pick_other(point) } else { scene.pick_query(point) }
}
