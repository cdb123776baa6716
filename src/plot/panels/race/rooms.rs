//! The race on a cloud.

use crate::model::learner::LearnerId;
use crate::model::network::Model;
use crate::plot::learners::{model_colour, model_names};
use crate::plot::notes::Note;
use crate::plot::panels::{SIDEWAYS_WIDTH, Spec};
use crate::plot::segmentation::{self, LEGEND_HEIGHT};
use crate::plot::targets::Target;
use crate::plot::typography::{
    SMALLEST_TEXT_SIZE, TEXT_SIZE, font_size_to_fit, label_width, text_width,
};
use crate::plot::{Align, Drawing, Rect, View};
use crate::scene::Scene;
use crate::scene::models::{Prediction, racing};
use crate::text::{Message, learning, number};

pub const SPEC: Spec = Spec {
    fitted_height: |view, width| Some(height(view, width)),
    ..Spec::new(learning::race_title, draw, notes, summary)
};

/// The room above a picture for the name and the accuracy, and under them the paper.
const HEADING_HEIGHT: f64 = 44.0;
/// With this much width each, all models fit in one row, which leaves room for their curves.
const MIN_CELL_WIDTH: f64 = 190.0;

struct Grid {
    count: usize,
    across: usize,
    cell: [f64; 2],
    /// On a phone, each wide room gets a row, with its heading beside it.
    in_rows: bool,
}

impl Grid {
    fn new(view: &View, width: f64) -> Self {
        let (scene, count) = (view.scene, view.scene.settings.rivals.len());
        let is_wide = !scene.keys.classes.is_empty() && scene.settings.chairs > 1;
        let in_rows = is_wide && width < SIDEWAYS_WIDTH;
        let across = if in_rows {
            1
        } else if width >= MIN_CELL_WIDTH * count as f64 {
            count
        } else if count == 4 || width < SIDEWAYS_WIDTH {
            count.min(2)
        } else {
            count.min(3)
        };
        let wide = width / across as f64;
        let tall = match (in_rows, is_wide) {
            // Five rows take no more of the screen than four.
            (true, _) => (1.28 * wide / count.max(4) as f64).max(88.0),
            (false, true) => HEADING_HEIGHT + (0.54 * wide).min(300.0),
            // A phone on its side must have room for the controls too.
            (false, false) => {
                HEADING_HEIGHT + (1.3 * wide).min((0.4 * width - 120.0).clamp(170.0, 340.0))
            }
        };
        Self { count, across, cell: [wide, tall.floor()], in_rows }
    }

    fn height(&self) -> f64 {
        self.count.div_ceil(self.across) as f64 * self.cell[1] + LEGEND_HEIGHT
    }

    fn cell(&self, index: usize) -> Rect {
        let ([width, height], row) = (self.cell, index / self.across);
        // A short last row is centred.
        let missing = ((row + 1) * self.across).saturating_sub(self.count) as f64;
        let x = ((index % self.across) as f64 + missing / 2.0) * width;
        Rect::new(x, row as f64 * height, width, height)
    }
}

fn height(view: &View, width: f64) -> f64 {
    Grid::new(view, width).height()
}

fn predictions(&View { scene, .. }: &View) -> Vec<Prediction> {
    racing(&scene.settings).into_iter().filter_map(|rival| scene.models.prediction(rival)).collect()
}

/// The right answers, until training starts. Before that the models' own are a muddle.
fn task(&View { scene, .. }: &View) -> Option<Prediction> {
    let classes = scene.keys.truth().filter(|_| !scene.models.has_started())?;
    Some(Prediction { id: LearnerId::Model(Model::Alone), classes, truth: None })
}

fn task_note(scene: &Scene) -> Message {
    learning::task_note(&Message::list(
        racing(&scene.settings).into_iter().map(|it| model_names(it).tag),
    ))
}

fn draw(view: &View, drawing: &mut Drawing) {
    drawing.targets.push(Target::OrbitOnly);
    if let Some(task) = task(view) {
        let (heading, at) = (learning::task(), [drawing.area.centre()[0], 14.0]);
        drawing.bold_label(at, heading.get(view.language), 14.0, Align::Centre, view.palette.text);
        segmentation::draw(view, drawing, drawing.area.inset(28.0, 4.0, LEGEND_HEIGHT, 4.0), &task);
        return segmentation::legend(view, drawing, false);
    }
    let (grid, palette, all) =
        (Grid::new(view, drawing.area.width), view.palette, predictions(view));
    let width = |it: &Prediction| label_width(model_names(it.id).name.get(view.language));
    let longest = all.iter().map(width).fold(1.0, f64::max);
    for (index, prediction) in all.iter().enumerate() {
        let (cell, names) = (grid.cell(index).expand(-4.0), model_names(prediction.id));
        let (name, paper) = (names.name.get(view.language), names.detail.get(view.language));
        let (accuracy, colour) = (
            prediction.accuracy().map(number::accuracy).unwrap_or_default(),
            model_colour(prediction.id, palette),
        );
        let is_attention = prediction.id == LearnerId::Model(Model::Attention);
        drawing.stroke_rect(
            cell,
            1.0,
            if is_attention { palette.tint(colour, 0.6) } else { palette.grey(0.16) },
        );
        let cell = cell.inset(1.0, 2.0, 2.0, 8.0);
        let room = if grid.in_rows { 0.39 * cell.width } else { cell.width - 8.0 };
        let size = (TEXT_SIZE * room / (1.12 * longest)).clamp(9.0, 14.0);
        drawing.bold_label([cell.x, cell.y + 15.0], name, size, Align::Left, palette.text);
        let accuracy_size = (cell.width / 9.5).clamp(14.0, 26.0);
        let beside = if grid.in_rows { 0.0 } else { 1.12 * text_width("100%", accuracy_size) };
        let size = font_size_to_fit(paper, room - beside).unwrap_or(SMALLEST_TEXT_SIZE);
        drawing.sized_label([cell.x, cell.y + 33.0], paper, size, Align::Left, palette.muted());
        let (at, align, picture) = match grid.in_rows {
            true => ([cell.x, cell.y + 62.0], Align::Left, cell.inset(2.0, 0.0, 0.0, room)),
            false => {
                let y = cell.y + if cell.width > 240.0 { 24.0 } else { 38.0 };
                ([cell.right() - 8.0, y], Align::Right, cell.inset(HEADING_HEIGHT, 6.0, 0.0, 0.0))
            }
        };
        drawing.bold_label(at, &accuracy, accuracy_size, align, colour);
        segmentation::draw(view, drawing, picture, prediction);
    }
    segmentation::legend(view, drawing, all.iter().any(|it| it.truth.is_some()));
}

fn notes(view: &View) -> Vec<Note> {
    match task(view) {
        Some(_) => vec![Note::Text(task_note(view.scene))],
        None => segmentation::notes(view, &racing(&view.scene.settings)),
    }
}

fn summary(view: &View) -> Message {
    match task(view) {
        Some(_) => task_note(view.scene),
        None => segmentation::summary(view.scene, &predictions(view)),
    }
}
