//! The whole computation, a step at a time, under a picture of its result.

mod tables;

use tables::StepTables;
pub use tables::omega_formula;

use super::Spec;
use crate::plot::notes::{Note, Tab, Table};
use crate::plot::scatter::Scatter;
use crate::plot::targets::Target;
use crate::plot::{Align, Camera, Drawing, Rect, View, matrix};
use crate::scene::Scene;
use crate::scene::sweep::HEATMAP;
use crate::settings::{Action, Change, Choice, Need, Setting, Step};
use crate::text::{Message, lesson};

pub const SPEC: Spec = Spec {
    job: Some(&HEATMAP),
    plot_height: 260.0,
    columns: 3,
    ..Spec::new(lesson::steps_title, draw, notes, super::row_summary)
};

/// A narrower picture has room for one shape beside A, or stacked with it, and the step decides which.
const MIN_WIDTH_FOR_TWO_SHAPES: f64 = 520.0;
const MATRICES: [(Setting, &str); 3] = [(Setting::Wq, "Q"), (Setting::Wk, "K"), (Setting::Wv, "V")];

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, whole) = (view.scene, drawing.area);
    let is_wide = whole.width >= MIN_WIDTH_FOR_TWO_SHAPES;
    let has_values = scene.has(Need::Rules)
        && (is_wide || matches!(scene.settings.step, Step::Values | Step::Output | Step::All));
    let has_keys = scene.has(Need::Coordinates) && (is_wide || !has_values);
    let count = 1 + usize::from(has_keys) + usize::from(has_values);
    let titled = |drawing: &mut Drawing, index: usize, title: Message| -> Rect {
        let area = match whole.width >= whole.height {
            true => whole.column(index, count),
            // What the step's matrix changes goes on top, which comes into view first.
            false => whole.row(count - 1 - index, count),
        };
        let at = [area.centre()[0], area.y + 9.0];
        drawing.label(at, title.get(view.language), Align::Centre, view.palette.muted());
        area.inset(18.0, 2.0, 0.0, 2.0)
    };
    if has_keys {
        let camera = Camera::for_keys(scene, titled(drawing, 0, lesson::steps_points()));
        let scatter = Scatter { view: *view, camera };
        scatter.draw_shading(drawing, false);
        scatter.draw_names(drawing, &scene.keys.points, &scene.keys.arranged);
        drawing.targets.push(Target::Cloud(camera));
    }
    let area = titled(drawing, usize::from(has_keys), lesson::steps_weights());
    if let Some(cells) = matrix::draw_bare(view, drawing, area) {
        cells.mark_query(view, drawing);
        drawing.targets.push(cells.into_target());
    }
    if has_values {
        let camera = Camera::for_values(scene, titled(drawing, count - 1, lesson::steps_values()));
        let scatter = Scatter { view: *view, camera };
        scatter.draw_values(drawing, &scene.query.row);
        scatter.draw_output(drawing, &scene.query.row);
        drawing.targets.push(Target::Values(camera));
    }
}

/// A step's symbol and name.
fn names(step: Step) -> (&'static str, Message) {
    match step {
        Step::All => ("", lesson::all_steps()),
        Step::Features => ("H", lesson::features()),
        Step::Queries => ("Q", Message::verbatim("query")),
        Step::Keys => ("K", Message::verbatim("key")),
        Step::Values => ("V", Message::verbatim("value")),
        Step::Scores => ("S", lesson::score()),
        Step::Weights => ("A", crate::text::panels::weight()),
        Step::Output => ("yᵢ", lesson::output()),
    }
}

fn notes(view: &View) -> Vec<Note> {
    let scene = view.scene;
    let tables = StepTables::new(scene);
    let unedited = without_edits(scene, &MATRICES.map(|it| it.0));
    let mut steps = Vec::new();
    for &step in Step::ALL {
        let mut notes = tables.notes(step);
        let is_changed = unedited.as_ref().is_some_and(|it| {
            mark_changes(&mut notes, tables.of(it).notes(step)).ends_with(&[true])
        });
        if !notes.is_empty() {
            steps.push((step, notes, is_changed));
        }
    }
    // A head may lack a step, and then the next one stands in.
    let wanted = scene.settings.step;
    let next = steps.iter().map(|it| it.0).find(|&it| it as u8 >= wanted as u8);
    let current = if wanted == Step::All { wanted } else { next.unwrap_or(Step::Weights) };
    let tab = |(step, is_changed): (Step, bool)| {
        let (symbol, name) = names(step);
        Tab { value: step.as_str(), symbol, name, is_current: step == current, is_changed }
    };
    let tabs = steps.iter().map(|it| (it.0, it.2)).chain([(Step::All, false)]).map(tab).collect();
    let status = scene.attention.head.derivation.as_ref().map(|_| effects(scene, &tables));
    let mut notes = vec![Note::Tabs(Setting::Step, lesson::steps_name(), tabs)];
    notes.extend(status.map(Note::Hint));
    let shown = steps.into_iter().filter(|it| [Step::All, it.0].contains(&current));
    notes.extend(shown.map(|it| Note::Group(it.1)));
    notes.extend(tables.sample().map(Note::Text));
    notes.extend(matrix::caveats_note(view));
    if scene.attention.head.derivation.is_some()
        && matches!(current, Step::All | Step::Queries | Step::Keys | Step::Values)
    {
        notes.push(Note::Hint(lesson::entry_hint()));
        notes.extend(
            unedited.map(|_| Note::Button(lesson::reset_matrices(), Action::ResetMatrices)),
        );
    }
    notes
}

/// The scene with these matrices reset to the rule's own, if any of them was edited.
fn without_edits(scene: &Scene, matrices: &[Setting]) -> Option<Scene> {
    let mut changes: Vec<Change> = matrices.iter().copied().map(Change::Reset).collect();
    // A panel may need what an edit gave, as `plane` needs d_k = 2.
    changes.push(Change::Panels(Some(Vec::new())));
    scene
        .attention
        .head
        .derivation
        .as_ref()
        .and_then(|_| scene.with(&changes).ok())
        .filter(|_| matrices.iter().any(|&matrix| !scene.settings.is_default(matrix)))
}

/// Says which steps each edited matrix has changed by itself.
fn effects(scene: &Scene, tables: &StepTables) -> Message {
    let mut sentences = Vec::new();
    for (setting, symbol) in MATRICES {
        let Some(without) = without_edits(scene, &[setting]) else { continue };
        let changed = |&step: &Step| {
            match mark_changes(&mut tables.notes(step), tables.of(&without).notes(step))[..] {
                [.., true] => Some(names(step).0),
                // The same number was added to a whole row of scores.
                [true, false] if step == Step::Weights => Some("ω"),
                _ => None,
            }
        };
        let changed = Message::list(Step::ALL.iter().filter_map(changed).map(Message::verbatim));
        sentences.extend((!changed.is_empty()).then(|| lesson::edit_changed(symbol, &changed)));
    }
    if sentences.is_empty() { lesson::no_edits() } else { Message::sentences(sentences) }
}

/// Flags the cells that differ from `before`, and returns whether each table has any. The last
/// table is the step's result.
fn mark_changes(notes: &mut [Note], mut before: Vec<Note>) -> Vec<bool> {
    fn tables_in(notes: &mut [Note]) -> impl Iterator<Item = &mut Table> {
        notes
            .iter_mut()
            .filter_map(|it| if let Note::Table(table) = it { Some(table) } else { None })
    }
    let mut differ = Vec::new();
    for (table, old) in tables_in(notes).zip(tables_in(&mut before)) {
        let mut any = false;
        for (place, row) in table.rows.iter_mut().enumerate() {
            // The sum lists its terms by weight, so a row may have moved.
            let mut rows = old.rows.get(place).into_iter().chain(&old.rows);
            let old = rows.find(|it| it.heading.text == row.heading.text);
            for (column, cell) in row.cells.iter_mut().enumerate() {
                let old = old.and_then(|it| it.cells.get(column));
                cell.is_changed = old.is_none_or(|old| match cell.number.zip(old.number) {
                    Some((now, was)) => (now - was).abs() > 1e-12 * now.abs().max(was.abs()),
                    None => cell.text != old.text,
                });
                any |= cell.is_changed;
            }
        }
        differ.push(any);
    }
    differ
}
