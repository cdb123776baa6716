//! The tokens as running text, shaded by weight.

use super::{PickMode, Spec};
use crate::plot::drawing::Align;
use crate::plot::notes::Note;
use crate::plot::paragraph::{self, LEADING, Token};
use crate::plot::scale::WeightScale;
use crate::plot::shading::{self, Shading, brief};
use crate::plot::targets::Target;
use crate::plot::typography::text_width;
use crate::plot::{Drawing, Hit, Rect, View, masked};
use crate::scene::Sequence;
use crate::scene::column::COLUMN;
use crate::text::{Message, finding, number};

pub const SPEC: Spec = Spec {
    job: Some(&COLUMN),
    picks: PickMode::Words,
    columns: 3,
    fitted_height: |view, width| Some(bottom(&paragraphs(view, width)[1]) + 4.0),
    ..Spec::new(finding::text_title, draw, notes, shading::summary)
};

const NUMBER_SIZE: f64 = 10.0;
/// Between the queries and the keys of cross-attention.
const GAP: f64 = 9.0;

/// The points in their order, or the page of them that has `centre`. Hidden ones keep their places.
fn page(side: &Sequence, centre: usize, length: usize) -> &[usize] {
    let start = (side.slot_of[centre] / length * length).min(side.len().saturating_sub(length));
    &side.order[start..side.len().min(start + length)]
}

/// The queries, unless they are the keys, and the keys.
fn pages<'a>(&View { scene, language, .. }: &View<'a>) -> [&'a [usize]; 2] {
    let (query, is_self) = (scene.query.index, scene.is_self_attention());
    let centre = match () {
        _ if scene.shows_column() => scene.other,
        _ if is_self => query,
        _ => scene.query.top_keys(1).first().copied().unwrap_or(0),
    };
    let length = |side| paragraph::capacity(side, language) / if is_self { 1 } else { 2 };
    let queries = if is_self { &[] } else { page(&scene.queries, query, length(&scene.queries)) };
    [queries, page(&scene.keys, centre, length(&scene.keys))]
}

fn bottom(tokens: &[Token]) -> f64 {
    tokens.last().map_or(0.0, |last| last.area.bottom())
}

fn paragraphs(view: &View, width: f64) -> [Vec<Token>; 2] {
    let (scene, [queries, keys]) = (view.scene, pages(view));
    let queries = paragraph::set(&scene.queries, queries, view.language, width, 1.0);
    let top = if queries.is_empty() { 1.0 } else { bottom(&queries) + 2.0 * GAP };
    let keys = paragraph::set(&scene.keys, keys, view.language, width, top);
    [queries, keys]
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, shading) = (view.scene, view.palette, Shading::of(view));
    let [own_queries, keys] = paragraphs(view, drawing.area.width);
    let queries = if own_queries.is_empty() { &keys } else { &own_queries };
    let (shaded, plain) = if shading.is_column { (queries, &keys) } else { (&keys, queries) };
    draw_shaded(view, drawing, &shading, shaded);
    if !own_queries.is_empty() {
        for Token { text, size, area, .. } in plain {
            drawing.sized_label(area.centre(), text, *size, Align::Centre, palette.text);
        }
        let rule = Rect::new(0.0, bottom(queries) + GAP, drawing.area.width, 1.0);
        drawing.fill_rect(rule, palette.grey(0.2));
    }
    let area_of = |tokens: &[Token], point| Some(tokens.iter().find(|it| it.point == point)?.area);
    if let Some(area) = area_of(&keys, scene.other).filter(|_| scene.shows_other()) {
        drawing.stroke_rect(area.expand(-0.5), 1.5, palette.text);
    }
    if let Some(area) = area_of(queries, scene.query.index).filter(|_| !shading.is_column) {
        drawing.stroke_rect(area.expand(-0.5), 2.0, palette.accent);
    }
    print_weights(view, drawing, &shading, shaded);
    // A finger need not be exact: the gaps belong to the nearest token.
    let reach = |token: &Token| token.area.inset(-LEADING / 2.0, -2.0, -LEADING / 2.0, 0.0);
    let queries = own_queries.iter().map(|token| (reach(token), Hit::Query(token.point)));
    let keys = keys.iter().map(|token| (reach(token), token.point));
    drawing.targets.extend([Target::Buttons(queries.collect()), Target::Keys(keys.collect())]);
}

fn draw_shaded(view: &View, drawing: &mut Drawing, shading: &Shading, tokens: &[Token]) {
    let (palette, scale) = (view.palette, WeightScale::of(view.scene));
    for &Token { point, ref text, size, area, .. } in tokens {
        let ink = match shading.weights[point].map(|weight| scale.level(weight)) {
            _ if shading.side.is_hidden(point) => palette.grey(0.4),
            Some(level) => {
                drawing.fill_rect(area, palette.ramp(level));
                palette.text_on(level)
            }
            None => {
                // Hatching would drown the words, of which half may be masked.
                drawing.fill_rect(area, masked::grey(palette).lerp(palette.background, 0.6));
                palette.grey(0.55)
            }
        };
        drawing.sized_label(area.centre(), text, size, Align::Centre, ink);
    }
}

/// Over the heaviest tokens. A number that would touch a heavier one's is left to the note.
fn print_weights(view: &View, drawing: &mut Drawing, shading: &Shading, tokens: &[Token]) {
    let mut printed: Vec<Rect> = Vec::new();
    for (point, weight) in shading.heaviest() {
        let Some(Token { area, .. }) = tokens.iter().find(|it| it.point == point) else { continue };
        let (text, right) = (brief(weight), drawing.area.right());
        let width = text_width(&text, NUMBER_SIZE) + 4.0;
        let left = (area.centre()[0] - width / 2.0).min(right - width).max(0.0);
        let room = Rect::new(left, area.y - LEADING - 1.0, width, NUMBER_SIZE);
        if printed.iter().all(|other| other.overlap(&room) == 0.0) {
            drawing.bold_label(room.centre(), &text, NUMBER_SIZE, Align::Centre, view.palette.text);
            printed.push(room);
        }
    }
}

pub fn notes(view: &View) -> Vec<Note> {
    let (scene, shading, [queries, keys]) = (view.scene, Shading::of(view), pages(view));
    let shaded = if shading.is_column && !queries.is_empty() { queries } else { keys };
    let mut caveats = Vec::new();
    if shaded.len() < shading.side.len() {
        let sum = |points: &[usize]| points.iter().flat_map(|&it| shading.weights[it]).sum::<f64>();
        let rest = number::weight(sum(&shading.side.order) - sum(shaded));
        caveats.push(finding::text_page(shaded.len(), shading.side.len(), rest));
    }
    let is_grey =
        |&point: &usize| shading.weights[point].is_none() && !shading.side.is_hidden(point);
    caveats.extend((!queries.is_empty()).then(finding::text_sides));
    caveats.extend(shaded.iter().any(is_grey).then(finding::grey_words));
    let hint = match () {
        _ if shading.is_column => finding::pick_key(),
        _ if !queries.is_empty() => finding::pick_each_side(),
        _ if scene.awaits_other() => finding::pick_second(),
        _ => finding::pick_word(),
    };
    let caveats = (!caveats.is_empty()).then(|| Note::Text(Message::sentences(caveats)));
    [shading.note()].into_iter().chain(caveats).chain([Note::Hint(hint)]).collect()
}
