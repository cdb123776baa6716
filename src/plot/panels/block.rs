//! One point's vector, followed through a Transformer block to its probabilities.

use super::{PickMode, Spec};
use crate::cloud::room::class_name;
use crate::model::network::{Network, Tensor, WIDTH};
use crate::model::task::Class;
use crate::plot::drawing::Image;
use crate::plot::notes::Note;
use crate::plot::palette::Role;
use crate::plot::scale::WeightScale;
use crate::plot::typography::label_width;
use crate::plot::{Align, Drawing, Rect, View};
use crate::scene::Scene;
use crate::text::{Message, learning, number, panels};

pub const SPEC: Spec = Spec {
    columns: 2,
    picks: PickMode::Nothing,
    fitted_height: |view, width| Some(Diagram::new(view, width)?.height()),
    ..Spec::new(learning::block_title, draw, notes, summary)
};

/// The room on the left for the residual paths.
const GUTTER: f64 = 30.0;
/// The x of the residual stream's line.
const STREAM_X: f64 = 10.0;
const BRANCH_TITLE: f64 = 22.0;
const BAR_HEIGHT: f64 = 17.0;
/// One fixed scale serves every strip, so that a sum can be read off its terms, and a number that
/// stays keeps its colour.
const ACTIVATION_SCALE: WeightScale = WeightScale { cap: 4.0, uniform: 0.0, signed: true };

enum Content<'a> {
    /// A vector on the residual stream.
    Stream(&'a [f32]),
    /// The residual stream after a branch was added to it.
    Sum(&'a [f32]),
    Branch(&'a [f32]),
    /// A vector in a branch, labelled in its role's colour.
    WithRole(Role, &'a [f32]),
    /// The query's row of A.
    Weights,
    /// The title of a branch that has so many rows.
    Title(usize),
    Probabilities(&'a [f32]),
}

struct Diagram<'a> {
    rows: Vec<(Message, Content<'a>)>,
    /// The width of the labels beside the strips, or 0 where they stand above them.
    label_width: f64,
    width: f64,
}

impl<'a> Diagram<'a> {
    fn new(view: &View<'a>, width: f64) -> Option<Self> {
        use Content::*;
        let scene = view.scene;
        let network: &Network = scene.models.network()?;
        let (head, slot) = (network.mix.head()?, scene.keys.slot_of[scene.query.index]);
        let of = |tensor: &'a Tensor| tensor.value.row(slot);
        let rows = vec![
            (learning::features(), Stream(of(&network.h))),
            (learning::embedded(), Stream(of(&network.embed.y))),
            (learning::attention_branch(), Title(5)),
            (learning::normalised(), Branch(of(&network.mix_norm.y))),
            (learning::its_query(), WithRole(Role::Query, of(&head.q.y))),
            (learning::its_weights(scene.len()), Weights),
            (learning::its_summary(), WithRole(Role::Value, of(&head.context))),
            (learning::attention_out(), Branch(of(&head.out.y))),
            (learning::first_sum(), Sum(of(&network.mix_residual.y))),
            (learning::mlp_branch(), Title(3)),
            (learning::normalised(), Branch(of(&network.mlp_norm.y))),
            (learning::hidden(), Branch(of(&network.mlp.hidden))),
            (learning::mlp_out(), Branch(of(&network.mlp.out.y))),
            (learning::second_sum(), Sum(of(&network.mlp_residual.y))),
            (learning::normalised(), Stream(of(&network.last_norm.y))),
            (learning::probabilities(), Probabilities(network.classifier.probabilities.row(slot))),
        ];
        Some(Self { rows, label_width: if width >= 600.0 { 176.0 } else { 0.0 }, width })
    }

    /// The room above a strip, and the strip's height.
    fn spacing(&self) -> [f64; 2] {
        if self.label_width > 0.0 { [8.0, 22.0] } else { [17.0, 11.0] }
    }

    fn height_of(&self, content: &Content) -> f64 {
        let [above, strip] = self.spacing();
        match content {
            Content::Title(_) => BRANCH_TITLE + 4.0,
            Content::Probabilities(all) => above + all.len() as f64 * BAR_HEIGHT + 4.0,
            Content::Sum(_) => above + strip + 10.0,
            _ => above + strip,
        }
    }

    fn height(&self) -> f64 {
        self.rows.iter().map(|(_, content)| self.height_of(content)).sum()
    }
}

fn draw(view: &View, drawing: &mut Drawing) {
    let Some(diagram) = Diagram::new(view, drawing.area.width) else { return };
    let (palette, [above, strip_height]) = (view.palette, diagram.spacing());
    let left = GUTTER + 8.0 + diagram.label_width;
    let (mut top, mut fork, mut sums) = (0.0, 0.0, Vec::new());
    for (name, content) in &diagram.rows {
        let name = name.get(view.language);
        let bottom = top + diagram.height_of(content);
        let mut strip = Rect::new(
            left,
            bottom - strip_height,
            (diagram.width - left - 8.0).max(1.0),
            strip_height,
        );
        match content {
            Content::Title(rows) => {
                let height = BRANCH_TITLE + *rows as f64 * (above + strip_height) + 6.0;
                let area = Rect::new(GUTTER, top + 6.0, (diagram.width - GUTTER).max(1.0), height);
                drawing.fill_rect(area, palette.grey(0.05));
                drawing.stroke_rect(area.expand(-1.0), 1.0, palette.grey(0.2));
                let at = [GUTTER + 8.0, top + 18.0];
                drawing.bold_label(at, name, 13.0, Align::Left, palette.text);
                draw_branch_arrows(
                    view,
                    drawing,
                    area,
                    bottom + *rows as f64 * (above + strip_height) - strip_height / 2.0,
                );
                top = bottom;
                continue;
            }
            Content::Stream(numbers) | Content::Sum(numbers) => {
                draw_cells(view, drawing, strip, numbers);
                let y = strip.centre()[1];
                if matches!(content, Content::Sum(_)) {
                    draw_residual(view, drawing, fork, y);
                    sums.push(y);
                }
                fork = y;
            }
            Content::Branch(numbers) | Content::WithRole(_, numbers) => {
                draw_cells(view, drawing, strip, numbers)
            }
            Content::Weights => draw_weights(view, drawing, strip),
            Content::Probabilities(probabilities) => {
                strip.y = top + above + 4.0;
                draw_probabilities(view, drawing, strip, probabilities);
            }
        }
        let y = if diagram.label_width > 0.0 { strip.centre()[1] } else { strip.y - 7.5 };
        let colour = match content {
            Content::WithRole(role, _) => palette.of(*role),
            Content::Branch(_) | Content::Weights => palette.muted(),
            _ => palette.text,
        };
        drawing.label([GUTTER + 8.0, y], name, Align::Left, colour);
        top = bottom;
    }
    for y in sums {
        draw_plus(view, drawing, y);
    }
}

/// Draws the arrows from the stream into a branch's box, and from its last strip back.
fn draw_branch_arrows(view: &View, drawing: &mut Drawing, area: Rect, last: f64) {
    let colour = view.palette.grey(0.55);
    let entry = area.y + 12.0;
    drawing.line(vec![[STREAM_X, entry], [area.x, entry]], 1.5, colour);
    drawing.line(
        vec![[area.x - 5.0, entry - 4.0], [area.x, entry], [area.x - 5.0, entry + 4.0]],
        1.5,
        colour,
    );
    let sum = area.bottom() + 12.0;
    drawing.line(
        vec![
            [area.x, last],
            [area.x - 7.0, last],
            [area.x - 7.0, sum],
            [STREAM_X + 3.0, sum + 8.0],
        ],
        1.5,
        colour,
    );
}

/// Draws the residual connection that runs past a branch to the sum.
fn draw_residual(view: &View, drawing: &mut Drawing, from: f64, to: f64) {
    let path = vec![[GUTTER + 2.0, from], [STREAM_X, from], [STREAM_X, to], [GUTTER + 2.0, to]];
    drawing.line(path, 2.5, view.palette.accent);
}

fn draw_plus(&View { palette, .. }: &View, drawing: &mut Drawing, y: f64) {
    drawing.disc([STREAM_X, y], 9.0, palette.accent);
    drawing.fill_rect(Rect::new(STREAM_X - 5.0, y - 1.0, 10.0, 2.0), palette.background);
    drawing.fill_rect(Rect::new(STREAM_X - 1.0, y - 5.0, 2.0, 10.0), palette.background);
}

fn draw_cells(view: &View, drawing: &mut Drawing, strip: Rect, numbers: &[f32]) {
    let (palette, width) = (view.palette, strip.width / numbers.len().max(WIDTH) as f64);
    for (i, x) in numbers.iter().map(|&x| f64::from(x)).enumerate() {
        let cell =
            Rect::new(strip.x + i as f64 * width, strip.y, (width - 1.0).max(0.5), strip.height);
        let level = ACTIVATION_SCALE.level(x);
        drawing.fill_rect(cell, palette.ramp(level));
        let [across, down] = cell.centre();
        if width >= 25.0 && strip.height > 16.0 {
            let text = number::fixed(x, usize::from(x.abs() < 9.95));
            let size = (width / 2.9).min(12.0);
            drawing.sized_label([across, down], &text, size, Align::Centre, palette.text_on(level));
        } else if x < 0.0 {
            drawing
                .fill_rect(Rect::new(across - 3.0, down - 0.5, 6.0, 1.2), palette.text_on(level));
        }
    }
}

fn draw_weights(view: &View, drawing: &mut Drawing, strip: Rect) {
    let (scene, scale) = (view.scene, WeightScale::of(view.scene));
    let strip = strip.inset(0.0, 1.0, 0.0, 0.0);
    let width = scene.len().min(drawing.resolution(strip)[0]);
    let shade =
        |cell: Option<f32>| view.palette.ramp(scale.level(cell.unwrap_or(0.0).into())).rgba();
    let pixels = scene.query.shown_row().cells(width).map(shade).collect();
    drawing.image(strip, Image { width, height: 1, pixels });
}

fn classes(scene: &Scene) -> &'static [Class] {
    scene.models.selected().map_or(&[], |learner| learner.recipe.task.classes())
}

fn draw_probabilities(view: &View, drawing: &mut Drawing, area: Rect, probabilities: &[f32]) {
    let classes = classes(view.scene);
    let widths = classes.iter().map(|&it| label_width(class_name(it).get(view.language)));
    let (palette, left) = (view.palette, area.x + widths.fold(32.0, f64::max) + 8.0);
    for ((&class, &p), colour) in classes.iter().zip(probabilities).zip(palette.class_colours()) {
        let y = area.y + BAR_HEIGHT * (class.index() as f64 + 0.5);
        let length = (f64::from(p) * (area.right() - left - 44.0)).max(1.0);
        drawing.label([area.x, y], class_name(class).get(view.language), Align::Left, palette.text);
        drawing.fill_rect(Rect::new(left, y - 6.0, length, 12.0), colour);
        let at = [left + length + 5.0, y];
        drawing.bold_label(at, &number::percent(p.into()), 12.0, Align::Left, palette.text);
    }
}

fn summary(&View { scene, .. }: &View) -> Message {
    let network = scene.models.network();
    let of = network
        .map(|it| it.classifier.probabilities.row(scene.keys.slot_of[scene.query.index]))
        .unwrap_or_default();
    let share = |&class: &Class| {
        panels::named_number(&class_name(class), number::percent(of[class.index()].into()))
    };
    learning::block_summary(
        &scene.query.describe(),
        &Message::list(classes(scene).iter().map(share)),
    )
}

fn notes(view: &View) -> Vec<Note> {
    vec![
        Note::Text(summary(view)),
        Note::Text(learning::block_note(number::short(ACTIVATION_SCALE.cap, 0))),
    ]
}
