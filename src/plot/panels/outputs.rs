//! All of Y at once. As T grows, it collapses to the mean.

use super::Spec;
use crate::attention::variants::distance;
use crate::cloud::Point;
use crate::plot::camera::Camera;
use crate::plot::notes::Note;
use crate::plot::scatter::{Scatter, output_marker};
use crate::plot::targets::Target;
use crate::plot::{Drawing, View};
use crate::scene::sweep::{OUTPUTS, Sweep};
use crate::settings::Action;
use crate::text::{Message, lesson, number};

pub const SPEC: Spec =
    Spec { job: Some(&OUTPUTS), ..Spec::new(lesson::outputs_title, draw, notes, summary) };

fn outputs(view: &View) -> Vec<Point> {
    let all = view
        .jobs
        .result::<Sweep>(&OUTPUTS)
        .into_iter()
        .flat_map(|sweep| sweep.outputs.as_chunks::<3>().0);
    all.map(|y| y.map(f64::from)).collect()
}

/// Whether the outputs are stale. In a large cloud, old ones stay until the reader asks for new.
fn is_outdated(&View { scene, jobs, .. }: &View) -> bool {
    (OUTPUTS.is_on_demand)(scene) && jobs.get(&OUTPUTS).is_some_and(|job| !job.is_current(scene))
}

fn draw(view: &View, drawing: &mut Drawing) {
    let scene = view.scene;
    let camera = Camera::for_values(scene, drawing.area.expand(-4.0));
    let scatter = Scatter { view: *view, camera };
    scatter.value_outline(drawing);
    scatter.plain_dots(drawing, scene.attention.value_positions(), 0.7, view.palette.grey(0.35));
    scatter.plain_dots(
        drawing,
        &outputs(view),
        1.1,
        view.palette.tint(view.palette.accent, if is_outdated(view) { 0.3 } else { 0.7 }),
    );
    if let Ok(output) = Point::try_from(&scene.query.row.output[..]) {
        output_marker(view, drawing, &camera, scatter.inside(camera.project(output)), "yᵢ");
    }
    drawing.targets.push(Target::OrbitOnly);
}

fn summary(view: &View) -> Message {
    let outputs = outputs(view);
    if outputs.is_empty() {
        return lesson::outputs_pending();
    }
    if is_outdated(view) {
        return lesson::outputs_outdated();
    }
    let n = outputs.len() as f64;
    let centre = [0, 1, 2].map(|axis| outputs.iter().map(|y| y[axis]).sum::<f64>() / n);
    let spread = (outputs.iter().map(|y| distance(y, &centre).powi(2)).sum::<f64>() / n).sqrt();
    lesson::outputs_note(number::fixed(spread, 3))
}

fn notes(view: &View) -> Vec<Note> {
    let (scene, mut notes) = (view.scene, vec![Note::Text(summary(view))]);

    if let Some(job) = view.jobs.get(&OUTPUTS).filter(|_| is_outdated(view)) {
        notes.push(Note::Text(lesson::outputs_on_request(scene.len())));
        match job.progress() {
            Some(share) => notes.extend([
                Note::Button(lesson::cancel(), Action::Cancel),
                Note::Progress(lesson::computing(), share),
            ]),
            None => notes.push(Note::Button(lesson::compute(), Action::Compute)),
        }
    }
    notes
}
