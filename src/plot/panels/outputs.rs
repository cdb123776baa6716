//! All of Y at once. As T grows, it collapses to the mean.

use super::{Needs, Spec};
use crate::attention::variants::distance;
use crate::cloud::Point;
use crate::plot::camera::Camera;
use crate::plot::notes::Note;
use crate::plot::scatter::{Scatter, output_marker};
use crate::plot::{Drawing, View};
use crate::scene::sweep::outputs_need_asking;
use crate::text::{lesson, number};

pub const SPEC: Spec =
    Spec { turns: true, needs: Needs::Outputs, ..Spec::new(lesson::outputs_title, draw, notes) };

fn outputs(view: &View) -> Vec<Point> {
    let all = view.jobs.outputs.finished.iter().flat_map(|sweep| sweep.outputs.as_chunks::<3>().0);
    all.map(|y| y.map(f64::from)).collect()
}

fn draw(view: &View, drawing: &mut Drawing) {
    let scene = view.scene;
    let camera = Camera::for_values(scene, drawing.area.grown(-4.0));
    let scatter = Scatter { view: *view, camera };
    scatter.value_outline(drawing);
    scatter.plain_dots(drawing, scene.values(), 0.6, view.palette.grey(0.25));
    scatter.plain_dots(drawing, &outputs(view), 1.1, view.palette.ramp(0.8));
    if let Ok(output) = Point::try_from(&scene.row.output[..]) {
        output_marker(view, drawing, camera.area.grown(-8.0).clamp(camera.place(output)), "yᵢ");
    }
}

fn notes(view: &View) -> Vec<Note> {
    let (scene, job, outputs) = (view.scene, &view.jobs.outputs, outputs(view));
    let mut notes = Vec::new();
    if !outputs.is_empty() {
        let n = outputs.len() as f64;
        let centre = [0, 1, 2].map(|axis| outputs.iter().map(|y| y[axis]).sum::<f64>() / n);
        let spread = (outputs.iter().map(|y| distance(y, &centre).powi(2)).sum::<f64>() / n).sqrt();
        notes.push(Note::Text(lesson::outputs_note(number::fixed(spread, 3))));
    }
    if outputs_need_asking(scene) && !job.is_current(scene) {
        notes.push(Note::Text(lesson::outputs_on_request(scene.len())));
        match job.progress() {
            Some(share) => notes.extend([
                Note::Button(lesson::cancel(), "cancel"),
                Note::Progress(lesson::computing(), share),
            ]),
            None => notes.push(Note::Button(lesson::compute(), "compute")),
        }
    }
    notes
}
