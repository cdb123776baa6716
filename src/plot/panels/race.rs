//! The rivals side by side, each labelling the same points.

use super::{Picks, SIDEWAYS_WIDTH, Spec};
use crate::model::network::Model;
use crate::plot::drawing::{SMALLEST_TEXT_SIZE, TEXT_SIZE, name_width, size_within, text_width};
use crate::plot::labelled::{self, LEGEND_HEIGHT, colour_of, contender};
use crate::plot::targets::Target;
use crate::plot::{Align, Drawing, Rect, View};
use crate::scene::Need;
use crate::scene::learning::Labelling;
use crate::text::{Message, learning, number};

pub const SPEC: Spec = Spec {
    columns: 3,
    needs: &[Need::Cloud],
    shows_head: false,
    picks: Picks::View,
    fitted_height: |view, width| Some(Grid::new(view, width).height()),
    ..Spec::new([learning::race_name, learning::race_title], draw, labelled::notes, summary)
};

/// Above a picture: the name and the accuracy, then the paper.
const HEADING: f64 = 44.0;
/// With this much width each, all share one row, which leaves a screen room for their curves.
const NARROWEST: f64 = 190.0;

struct Grid {
    count: usize,
    across: usize,
    cell: [f64; 2],
    /// A phone gives each wide room a row, with its heading beside it.
    in_rows: bool,
}

impl Grid {
    fn new(view: &View, width: f64) -> Self {
        let (scene, count) = (view.scene, view.scene.settings.rivals.len());
        let is_wide = !scene.keys.pieces.is_empty() && scene.settings.chairs.0 > 1;
        let in_rows = is_wide && width < SIDEWAYS_WIDTH;
        let across = if in_rows {
            1
        } else if width >= NARROWEST * count as f64 {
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
            (false, true) => HEADING + (0.54 * wide).min(300.0),
            (false, false) => HEADING + (1.3 * wide).min((0.36 * width).clamp(230.0, 340.0)),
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

fn labellings(&View { scene, .. }: &View) -> Vec<Labelling> {
    scene.settings.rivals.iter().filter_map(|&model| scene.labelling(model)).collect()
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (grid, palette, all) =
        (Grid::new(view, drawing.area.width), view.palette, labellings(view));
    let width = |it: &Labelling| name_width(contender(it.model).name.get(view.language));
    let longest = all.iter().map(width).fold(1.0, f64::max);
    for (index, labelling) in all.iter().enumerate() {
        let (cell, who) = (grid.cell(index).grown(-4.0), contender(labelling.model));
        let (name, after) = (who.name.get(view.language), who.after.get(view.language));
        let (share, colour) = (
            labelling.accuracy().map(number::accuracy).unwrap_or_default(),
            colour_of(labelling.model, palette),
        );
        let is_own = labelling.model == Model::Attention;
        drawing.frame(
            cell,
            1.0,
            if is_own { palette.background.towards(colour, 0.6) } else { palette.grey(0.16) },
        );
        let cell = cell.inset(1.0, 2.0, 2.0, 8.0);
        let room = if grid.in_rows { 0.39 * cell.width } else { cell.width - 8.0 };
        let size = (TEXT_SIZE * room / (1.12 * longest)).clamp(9.0, 14.0);
        drawing.bold_label([cell.x, cell.y + 15.0], name, size, Align::Left, palette.text);
        let share_size = (cell.width / 9.5).clamp(14.0, 26.0);
        let beside = if grid.in_rows { 0.0 } else { 1.12 * text_width("100%", share_size) };
        let size = size_within(after, room - beside).unwrap_or(SMALLEST_TEXT_SIZE);
        drawing.sized_label([cell.x, cell.y + 33.0], after, size, Align::Left, palette.muted());
        let (at, align, picture) = match grid.in_rows {
            true => ([cell.x, cell.y + 62.0], Align::Left, cell.inset(2.0, 0.0, 0.0, room)),
            false => {
                let y = cell.y + if cell.width > 240.0 { 24.0 } else { 38.0 };
                ([cell.right() - 8.0, y], Align::Right, cell.inset(HEADING, 6.0, 0.0, 0.0))
            }
        };
        drawing.bold_label(at, &share, share_size, align, colour);
        labelled::draw(view, drawing, picture, labelling);
    }
    labelled::legend(view, drawing, all.iter().any(|it| it.truth.is_some()));
    drawing.targets.0.push(Target::Scenery);
}

fn summary(view: &View) -> Message {
    labelled::summary(view.scene, &labellings(view))
}
