//! The cloud, coloured by the model's predictions.

use super::Spec;
use crate::plot::notes::Note;
use crate::plot::segmentation::{self, LEGEND_HEIGHT, model_colour};
use crate::plot::targets::Target;
use crate::plot::{Align, Drawing, View};
use crate::scene::models::Labelling;
use crate::settings::Need;
use crate::text::{Message, learning, number};

pub const SPEC: Spec = Spec::new(learning::predictions_title, draw, notes, summary);

fn labelling(view: &View) -> Option<Labelling> {
    view.scene.models.labelling(view.scene.dataset.model?)
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette) = (view.scene, view.palette);
    let Some(labelling) = labelling(view) else { return };
    let heading = match labelling.accuracy() {
        Some(share) => learning::right(number::accuracy(share)),
        None => Message::default(),
    };
    let colour = model_colour(labelling.model, palette);
    drawing.bold_label([0.0, 14.0], heading.get(view.language), 20.0, Align::Left, colour);
    let area = drawing.area.inset(28.0, 4.0, LEGEND_HEIGHT, 4.0);
    let scatter = segmentation::draw(view, drawing, area, &labelling);
    segmentation::legend(view, drawing, labelling.truth.is_some());
    if scene.has(Need::Transformer) {
        scatter.query_ring(drawing, scatter.camera.project(scene.keys.points[scene.query.index]));
        drawing.targets.0.push(Target::Cloud(scatter.camera));
    } else {
        drawing.targets.0.push(Target::OrbitOnly);
    }
}

fn summary(view: &View) -> Message {
    segmentation::summary(view.scene, labelling(view).as_slice())
}

fn notes(view: &View) -> Vec<Note> {
    let (scene, mut notes) =
        (view.scene, segmentation::notes(view, view.scene.dataset.model.as_slice()));
    let unmoved =
        (scene.settings.shuffle != 0).then(|| scene.models.unchanged_by_shuffle()).flatten();
    notes.extend(unmoved.map(|count| Note::Text(learning::unmoved(count, scene.len()))));
    notes
}
