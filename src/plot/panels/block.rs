//! One point's vector, followed through a Transformer block to its probabilities.

use super::{Picks, Spec};
use crate::cloud::room::piece_name;
use crate::model::network::{Model, Network, Tensor, WIDTH};
use crate::model::rooms::Piece;
use crate::plot::drawing::Image;
use crate::plot::notes::Note;
use crate::plot::palette::Role;
use crate::plot::scale::Scale;
use crate::plot::{Align, Drawing, Rect, View};
use crate::scene::Need;
use crate::text::{Message, learning, number, panels};

pub const SPEC: Spec = Spec {
    columns: 2,
    needs: &[Need::Transformer],
    picks: Picks::Nothing,
    fitted_height: |view, width| Some(Diagram::new(view, width)?.height()),
    ..Spec::new([learning::block_name, learning::block_title], draw, notes, summary)
};

/// On the left, for the residual paths.
const GUTTER: f64 = 30.0;
const BRANCH_TITLE: f64 = 22.0;
const BAR: f64 = 17.0;
/// One fixed scale serves every strip, so that a sum can be read off its terms, and a number that
/// stays keeps its colour.
const STRIPS: Scale = Scale { cap: 4.0, even: 0.0, signed: true };

enum Content<'a> {
    /// On the residual stream. The flag marks a sum.
    Stream(&'a [f32], bool),
    Branch(&'a [f32]),
    /// In a branch, and named in its role's colour.
    Playing(Role, &'a [f32]),
    /// The query's row of A.
    Weights,
    /// Opens a branch of so many rows.
    Title(usize),
    Probabilities([f32; 3]),
}

struct Diagram<'a> {
    rows: Vec<(Message, Content<'a>)>,
    /// Of the names beside the strips, or 0 where they stand above them.
    names: f64,
    width: f64,
}

impl<'a> Diagram<'a> {
    fn new(view: &View<'a>, width: f64) -> Option<Self> {
        use Content::*;
        let scene = view.scene;
        let network: &Network = scene.learning.network(Model::Attention)?;
        let (head, slot) = (network.mix.head()?, scene.keys.slot_of[scene.query]);
        let of = |tensor: &'a Tensor| tensor.value.row(slot);
        let rows = vec![
            (learning::features(), Stream(of(&network.h), false)),
            (learning::embedded(), Stream(of(&network.embed.y), false)),
            (learning::attention_branch(), Title(5)),
            (learning::normalised(), Branch(of(&network.mix_norm.y))),
            (learning::its_query(), Playing(Role::Query, of(&head.q.y))),
            (learning::its_weights(scene.len()), Weights),
            (learning::its_summary(), Playing(Role::Value, of(&head.read))),
            (learning::attention_out(), Branch(of(&head.out.y))),
            (learning::first_sum(), Stream(of(&network.mixed.y), true)),
            (learning::mlp_branch(), Title(3)),
            (learning::normalised(), Branch(of(&network.mlp_norm.y))),
            (learning::hidden(), Branch(of(&network.mlp.hidden))),
            (learning::mlp_out(), Branch(of(&network.mlp.out.y))),
            (learning::second_sum(), Stream(of(&network.refined.y), true)),
            (learning::normalised(), Stream(of(&network.last_norm.y), false)),
            (learning::probabilities(), Probabilities(network.verdict.probabilities[slot])),
        ];
        Some(Self { rows, names: if width >= 600.0 { 176.0 } else { 0.0 }, width })
    }

    /// The room above a strip, and the strip's height.
    fn spacing(&self) -> [f64; 2] {
        if self.names > 0.0 { [8.0, 22.0] } else { [17.0, 11.0] }
    }

    fn height_of(&self, content: &Content) -> f64 {
        let [above, strip] = self.spacing();
        match content {
            Content::Title(_) => BRANCH_TITLE + 4.0,
            Content::Probabilities(_) => above + 3.0 * BAR + 4.0,
            Content::Stream(_, true) => above + strip + 10.0,
            _ => above + strip,
        }
    }

    fn height(&self) -> f64 {
        self.rows.iter().map(|(_, content)| self.height_of(content)).sum()
    }
}

fn draw(view: &View, drawing: &mut Drawing) {
    let Some(diagram) = Diagram::new(view, drawing.area.width) else { return };
    let (palette, [above, tall]) = (view.palette, diagram.spacing());
    let left = GUTTER + 8.0 + diagram.names;
    let (mut top, mut fork, mut sums) = (0.0, 0.0, Vec::new());
    for (name, content) in &diagram.rows {
        let name = name.get(view.language);
        let bottom = top + diagram.height_of(content);
        let mut strip = Rect::new(left, bottom - tall, (diagram.width - left - 8.0).max(1.0), tall);
        match content {
            Content::Title(rows) => {
                let height = BRANCH_TITLE + *rows as f64 * (above + tall) + 6.0;
                let area = Rect::new(GUTTER, top + 6.0, (diagram.width - GUTTER).max(1.0), height);
                drawing.block(area, palette.grey(0.05));
                drawing.frame(area.grown(-1.0), 1.0, palette.grey(0.2));
                drawing.bold_label(
                    [GUTTER + 8.0, top + 18.0],
                    name,
                    13.0,
                    Align::Left,
                    palette.text,
                );
                branch_arrows(
                    view,
                    drawing,
                    area,
                    bottom + *rows as f64 * (above + tall) - tall / 2.0,
                );
                top = bottom;
                continue;
            }
            Content::Stream(numbers, is_sum) => {
                cells(view, drawing, strip, numbers);
                let y = strip.centre()[1];
                if *is_sum {
                    residual(view, drawing, fork, y);
                    sums.push(y);
                }
                fork = y;
            }
            Content::Branch(numbers) | Content::Playing(_, numbers) => {
                cells(view, drawing, strip, numbers)
            }
            Content::Weights => weights(view, drawing, strip),
            Content::Probabilities(of) => {
                strip.y = top + above + 4.0;
                probabilities(view, drawing, strip, of);
            }
        }
        let y = if diagram.names > 0.0 { strip.centre()[1] } else { strip.y - 7.5 };
        let colour = match content {
            Content::Playing(role, _) => palette.of(*role),
            Content::Branch(_) | Content::Weights => palette.muted(),
            _ => palette.text,
        };
        drawing.label([GUTTER + 8.0, y], name, Align::Left, colour);
        top = bottom;
    }
    sums.into_iter().for_each(|y| plus(view, drawing, y));
}

const STREAM: f64 = 10.0;

/// From the stream into a branch's box, and from its last strip back.
fn branch_arrows(view: &View, drawing: &mut Drawing, area: Rect, last: f64) {
    let colour = view.palette.grey(0.55);
    let entry = area.y + 12.0;
    drawing.line(vec![[STREAM, entry], [area.x, entry]], 1.5, colour);
    drawing.line(
        vec![[area.x - 5.0, entry - 4.0], [area.x, entry], [area.x - 5.0, entry + 4.0]],
        1.5,
        colour,
    );
    let sum = area.bottom() + 12.0;
    drawing.line(
        vec![[area.x, last], [area.x - 7.0, last], [area.x - 7.0, sum], [STREAM + 3.0, sum + 8.0]],
        1.5,
        colour,
    );
}

/// Down the stream, past a branch, to the sum.
fn residual(view: &View, drawing: &mut Drawing, from: f64, to: f64) {
    let path = vec![[GUTTER + 2.0, from], [STREAM, from], [STREAM, to], [GUTTER + 2.0, to]];
    drawing.line(path, 2.5, view.palette.accent);
}

fn plus(&View { palette, .. }: &View, drawing: &mut Drawing, y: f64) {
    drawing.disc([STREAM, y], 9.0, palette.accent);
    drawing.block(Rect::new(STREAM - 5.0, y - 1.0, 10.0, 2.0), palette.background);
    drawing.block(Rect::new(STREAM - 1.0, y - 5.0, 2.0, 10.0), palette.background);
}

fn cells(view: &View, drawing: &mut Drawing, strip: Rect, numbers: &[f32]) {
    let (palette, width) = (view.palette, strip.width / numbers.len().max(WIDTH) as f64);
    for (i, x) in numbers.iter().map(|&x| f64::from(x)).enumerate() {
        let cell =
            Rect::new(strip.x + i as f64 * width, strip.y, (width - 1.0).max(0.5), strip.height);
        let level = STRIPS.level(x);
        drawing.block(cell, palette.ramp(level));
        let [across, down] = cell.centre();
        if width >= 25.0 && strip.height > 16.0 {
            let text = number::fixed(x, usize::from(x.abs() < 9.95));
            drawing.sized_label(
                [across, down],
                &text,
                (width / 2.9).min(12.0),
                Align::Centre,
                palette.text_on(level),
            );
        } else if x < 0.0 {
            drawing.block(Rect::new(across - 3.0, down - 0.5, 6.0, 1.2), palette.text_on(level));
        }
    }
}

fn weights(view: &View, drawing: &mut Drawing, strip: Rect) {
    let (scene, scale) = (view.scene, Scale::of(view.scene));
    let shade = |&key: &usize| view.palette.ramp(scale.level(scene.weight(key))).opaque();
    let pixels = scene.keys.shown_order().iter().map(shade).collect();
    drawing.image(strip.inset(0.0, 1.0, 0.0, 0.0), Image { width: scene.len(), height: 1, pixels });
}

fn probabilities(view: &View, drawing: &mut Drawing, area: Rect, of: &[f32; 3]) {
    let (palette, left) = (view.palette, area.x + 40.0);
    for ((piece, &p), colour) in Piece::ALL.into_iter().zip(of).zip(palette.pieces()) {
        let y = area.y + BAR * (piece as usize as f64 + 0.5);
        let length = (f64::from(p) * (area.width - 84.0)).max(1.0);
        drawing.label([area.x, y], piece_name(piece).get(view.language), Align::Left, palette.text);
        drawing.block(Rect::new(left, y - 6.0, length, 12.0), colour);
        drawing.bold_label(
            [left + length + 5.0, y],
            &number::percent(p.into()),
            12.0,
            Align::Left,
            palette.text,
        );
    }
}

fn summary(&View { scene, .. }: &View) -> Message {
    let network = scene.learning.network(Model::Attention);
    let of = network
        .map(|it| it.verdict.probabilities[scene.keys.slot_of[scene.query]])
        .unwrap_or_default();
    let share = |piece: Piece| {
        panels::named_number(&piece_name(piece), number::percent(of[piece as usize].into()))
    };
    learning::block_summary(&scene.describe_query(), &Message::list(Piece::ALL.map(share)))
}

fn notes(view: &View) -> Vec<Note> {
    vec![Note::Text(summary(view)), Note::Text(learning::block_note(number::short(STRIPS.cap, 0)))]
}
