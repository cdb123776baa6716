//! Queries and keys with two components, drawn as they are. A score is a key's shadow on the arrow.

use super::{Picks, Spec};
use crate::cloud::FEW;
use crate::model::{Score, Scoring};
use crate::plot::drawing::{Align, Xy, name_width, shortened};
use crate::plot::notes::Note;
use crate::plot::number_line::ticks;
use crate::plot::scale::Scale;
use crate::plot::targets::Target;
use crate::plot::{Drawing, Plane, Rect, View};
use crate::scene::{Need, Scene, spread};
use crate::text::{Message, number, panels};

pub const SPEC: Spec = Spec {
    needs: &[Need::Plane],
    picks: Picks::Arrow,
    ..Spec::new([panels::plane_name, panels::plane_title], draw, notes, super::row_summary)
};

const MAX_DOTS: usize = 2048;
/// Of more than `FEW` keys, only the heaviest get a name and a shadow.
const NAMED: usize = 4;
const KEY_RADIUS: f64 = 5.0;

fn pair(row: &[f64]) -> Xy {
    [row[0], row[1]]
}

fn named(scene: &Scene) -> &[usize] {
    scene.most_consulted(if scene.len() <= FEW { FEW } else { NAMED })
}

fn is_dot_product(scene: &Scene) -> bool {
    matches!(scene.head.scoring, Scoring::Compared { by: Score::Dot, .. })
}

/// It holds the keys and the queries' own places, so that it stands still while the arrow moves.
fn fitted(scene: &Scene, area: Rect) -> Option<Plane> {
    let ([q, k], asking) = (scene.head.q_and_k()?, scene.queries.slot_of[scene.query]);
    let own =
        |(slot, row): (usize, &[f64])| scene.own_q.filter(|_| slot == asking).unwrap_or(pair(row));
    let (mut low, mut high) = ([0.0f64; 2], [0.0f64; 2]);
    for place in q.iter_rows().enumerate().map(own).chain(k.iter_rows().map(pair)) {
        (low, high) = ([0, 1].map(|c| low[c].min(place[c])), [0, 1].map(|c| high[c].max(place[c])));
    }
    let longest =
        Some((high[0] - low[0]).max(high[1] - low[1])).filter(|&it| it > 1e-30).unwrap_or(1.0);
    let span = |c: usize| high[c] - low[c] + 0.45 * longest;
    let zoom = (area.width / span(0)).min(area.height / span(1));
    // A little to the right, since a key at the origin has its name on the left.
    let [x, y] = area.inset(0.0, 0.0, 0.0, 20.0).centre();
    Some(Plane {
        area,
        zoom,
        origin: [x - zoom * (low[0] + high[0]) / 2.0, y + zoom * (low[1] + high[1]) / 2.0],
    })
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, scale) = (view.scene, view.palette, Scale::of(view.scene));
    let (Some(plane), Some([_, k]), Some(q)) =
        (fitted(scene, drawing.area.grown(-2.0)), scene.head.q_and_k(), scene.q())
    else {
        return;
    };
    let place_of = |key: usize| plane.place(pair(k.row(scene.keys.slot_of[key])));
    let radius_of = |key: usize| KEY_RADIUS + 17.0 * scale.level(scene.weight(key)).abs();
    let (origin, tip) = (plane.origin, plane.towards(plane.place(pair(&q))));
    grid(view, drawing, &plane);
    for &key in named(scene) {
        drawing.disc(
            place_of(key),
            radius_of(key),
            palette.ramp(0.25f64.copysign(scene.weight(key))),
        );
        drawing.taken.push(Rect::around(place_of(key), 0.9 * radius_of(key)));
    }
    let ends = shadows(view, drawing, &plane, tip, &place_of);
    drawing.take_line(origin, tip);
    drawing.taken.push(Rect::around(tip, 12.0));
    let small = if scene.len() <= FEW { KEY_RADIUS } else { 2.0 };
    for key in spread(scene.len(), MAX_DOTS) {
        drawing.disc(place_of(key), small, palette.key);
    }
    for &key in named(scene) {
        drawing.disc(place_of(key), KEY_RADIUS + 1.2, palette.background);
        drawing.disc(place_of(key), KEY_RADIUS, palette.key);
    }
    drawing.arrow(origin, tip, 4.0, palette.accent);

    name_axes(view, drawing, &plane);
    drawing.name_mark((tip, 12.0), "query", plane.area, palette.accent, palette);
    for &key in named(scene) {
        let name = shortened(scene.keys.tag(key).get(view.language), 80.0);
        let (mark, lines) =
            ((place_of(key), radius_of(key)), [name, number::percent(scene.weight(key))]);
        let room = drawing.room_near(
            mark.0,
            mark.1,
            [1.1 * name_width(&lines[0]).max(28.0), 29.0],
            plane.area,
        );
        drawing.lead_to(room, mark, palette);
        let [x, y] = room.centre();
        drawing.bold_label([x, y - 7.0], &lines[0], 12.5, Align::Centre, palette.key);
        drawing.label([x, y + 8.0], &lines[1], Align::Centre, palette.text);
    }
    for (at, score) in ends {
        let text = number::short(score, 1);
        let room = drawing.room_near(at, 4.0, [name_width(&text) + 2.0, 13.0], plane.area);
        drawing.lead_to(room, (at, 4.0), palette);
        drawing.label(room.centre(), &text, Align::Centre, palette.muted());
    }
    drawing.handle = Some(tip);
    drawing.targets.0.push(Target::Plane(plane));
}

fn grid(view: &View, drawing: &mut Drawing, plane: &Plane) {
    let (palette, area, [x0, y0]) = (view.palette, plane.area, plane.origin);
    let (low, high) = (plane.vector([area.x, area.bottom()]), plane.vector([area.right(), area.y]));
    for tick in ticks(low[0].min(low[1]), high[0].max(high[1]), 9) {
        let ([x, y], colour) =
            (plane.place([tick; 2]), palette.grey(if tick == 0.0 { 0.4 } else { 0.07 }));
        let lines = [Rect::new(x, area.y, 1.0, area.height), Rect::new(area.x, y, area.width, 1.0)];
        lines
            .into_iter()
            .filter(|it| area.contains(it.centre()))
            .for_each(|it| drawing.block(it, colour));
    }
    drawing.take_line([area.x, y0], [area.right(), y0]);
    drawing.take_line([x0, area.y], [x0, area.bottom()]);
}

fn name_axes(view: &View, drawing: &mut Drawing, plane: &Plane) {
    let (palette, area, [x0, y0]) = (view.palette, plane.area, plane.origin);
    for (name, end) in view.scene.subject.columns.key.iter().zip([[area.right(), y0], [x0, area.y]])
    {
        let name = name.get(view.language);
        let room = drawing.room_near(end, 3.0, [name_width(name) + 4.0, 14.0], area);
        drawing.label(room.centre(), name, Align::Centre, palette.muted());
    }
}

/// Dashes from each key to the arrow's line, or to its tip where the score is a distance. Returns
/// where to write each score that differs from its neighbours'.
fn shadows(
    view: &View,
    drawing: &mut Drawing,
    plane: &Plane,
    tip: Xy,
    place_of: &dyn Fn(usize) -> Xy,
) -> Vec<(Xy, f64)> {
    let (scene, palette, origin) = (view.scene, view.palette, plane.origin);
    let length = (tip[0] - origin[0]).hypot(tip[1] - origin[1]);
    let along = |by: f64| [0, 1].map(|c| origin[c] + by * (tip[c] - origin[c]) / length);
    let mut ends: Vec<(Xy, f64)> = Vec::new();
    if is_dot_product(scene) {
        if length < 1e-9 {
            return ends;
        }
        let line = [-1e4, 1e4].map(|by| plane.towards(along(by)));
        drawing.take_line(line[0], line[1]);
        drawing.line(line.into(), 1.2, palette.background.towards(palette.accent, 0.55));
    }
    for &key in named(scene) {
        let (from, score) = (place_of(key), scene.row.scores[scene.keys.slot_of[key]]);
        let reach =
            (0..2).map(|c| (from[c] - origin[c]) * (tip[c] - origin[c])).sum::<f64>() / length;
        let foot = if is_dot_product(scene) { along(reach) } else { tip };
        if score.is_finite() {
            drawing.dashes(vec![from, foot], 1.3, palette.key);
            drawing.ring(foot, 3.5, 1.5, palette.key);
            drawing.take_line(from, foot);
            let at = if is_dot_product(scene) {
                foot
            } else {
                [0, 1].map(|c| (from[c] + foot[c]) / 2.0)
            };
            if ends.iter().all(|(other, _)| (other[0] - at[0]).hypot(other[1] - at[1]) > 12.0) {
                ends.push((at, score));
            }
        }
    }
    ends
}

fn notes(&View { scene, .. }: &View) -> Vec<Note> {
    let q = number::vector(&scene.q().unwrap_or_default());
    let scores =
        if is_dot_product(scene) { panels::plane_note(q) } else { panels::plane_distances(q) };
    vec![
        Note::Text(Message::sentences([scores, panels::plane_weights()])),
        Note::Hint(panels::plane_hint()),
    ]
}
