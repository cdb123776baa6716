//! The cloud or the sentence, coloured by the model's predictions.

use super::Spec;
use crate::plot::learners::model_colour;
use crate::plot::notes::Note;
use crate::plot::roles::{self, SentenceLayout};
use crate::plot::segmentation::{self, LEGEND_HEIGHT};
use crate::plot::targets::Target;
use crate::plot::{Align, Drawing, View};
use crate::scene::models::{Prediction, chosen};
use crate::settings::Need;
use crate::text::{Message, learning, number};

pub const SPEC: Spec = Spec {
    fitted_height: |view, width| Some(sentence(view, width)?.height + 2.0 * MARGIN),
    spoken: roles::spoken,
    ..Spec::new(learning::predictions_title, draw, notes, summary)
};

/// Room for the query's outline.
const MARGIN: f64 = 3.0;

fn prediction(view: &View) -> Option<Prediction> {
    view.scene.models.prediction(chosen(&view.scene.settings)?)
}

fn sentence(view: &View, width: f64) -> Option<SentenceLayout> {
    let learner = view.scene.models.selected().filter(|_| view.scene.has(Need::Sentence))?;
    Some(SentenceLayout::new(view, learner, width - 2.0 * MARGIN))
}

fn draw_sentence(view: &View, drawing: &mut Drawing, roles: &SentenceLayout) {
    let (scene, places) = (view.scene, roles.draw(view, drawing, [MARGIN; 2]));
    if scene.has(Need::Attention) {
        for (area, _) in places.iter().filter(|(_, point)| *point == scene.query.index) {
            drawing.stroke_rect(area.expand(-0.5), 2.0, view.palette.accent);
        }
        drawing.targets.push(Target::Keys(places));
    }
}

fn draw(view: &View, drawing: &mut Drawing) {
    if let Some(roles) = sentence(view, drawing.area.width) {
        return draw_sentence(view, drawing, &roles);
    }
    let (scene, palette) = (view.scene, view.palette);
    let Some(prediction) = prediction(view) else { return };
    let heading = match prediction.accuracy() {
        Some(share) => learning::right(number::accuracy(share)),
        None => Message::default(),
    };
    let colour = model_colour(prediction.id, palette);
    drawing.bold_label([0.0, 14.0], heading.get(view.language), 20.0, Align::Left, colour);
    let area = drawing.area.inset(28.0, 4.0, LEGEND_HEIGHT, 4.0);
    let scatter = segmentation::draw(view, drawing, area, &prediction);
    segmentation::legend(view, drawing, prediction.truth.is_some());
    if scene.has(Need::Transformer) {
        scatter.query_ring(drawing, scatter.camera.project(scene.keys.points[scene.query.index]));
        drawing.targets.push(Target::Cloud(scatter.camera));
    } else {
        drawing.targets.push(Target::OrbitOnly);
    }
}

fn summary(view: &View) -> Message {
    match view.scene.has(Need::Sentence) {
        true => roles::summary(view, chosen(&view.scene.settings).as_slice()),
        false => segmentation::summary(view.scene, prediction(view).as_slice()),
    }
}

fn notes(view: &View) -> Vec<Note> {
    let (scene, of_task) = (
        view.scene,
        if view.scene.has(Need::Sentence) { roles::notes } else { segmentation::notes },
    );
    let mut notes = of_task(view, chosen(&scene.settings).as_slice());
    let unmoved =
        (scene.settings.shuffle != 0).then(|| scene.models.unchanged_by_shuffle()).flatten();
    notes.extend(unmoved.map(|count| Note::Text(learning::unmoved(count, scene.len()))));
    notes
}
