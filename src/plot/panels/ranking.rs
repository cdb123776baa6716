//! The heads that do most of one thing, as bars.

use super::{PickMode, Spec};
use crate::plot::drawing::{Align, MIN_BAR_LENGTH};
use crate::plot::notes::{Note, Tab};
use crate::plot::targets::Target;
use crate::plot::typography::label_width;
use crate::plot::{Drawing, Hit, Rect, View};
use crate::scene::Scene;
use crate::scene::ranking::{RANKING, Ranking};
use crate::settings::{Action, Choice, Control, Rank, Setting};
use crate::text::{Message, finding, number, panels};

pub const SPEC: Spec = Spec {
    job: Some(&RANKING),
    picks: PickMode::Head,
    spoken,
    fitted_height: |view, _| {
        Some(
            ROW_HEIGHT * view.scene.dataset.grid().iter().product::<usize>().min(SHOWN) as f64
                + 4.0,
        )
    },
    ..Spec::new(finding::ranking_title, draw, notes, summary)
};

const SHOWN: usize = 8;
const ROW_HEIGHT: f64 = 27.0;
const NUMBER_WIDTH: f64 = 62.0;

fn printed(by: Rank, value: f64) -> String {
    if by == Rank::Spread { number::fixed(value, 1) } else { number::weight(value) }
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, whole) = (view.scene, view.palette, drawing.area.expand(-2.0));
    let Some(Ranking { by, heads, .. }) = view.jobs.result(&RANKING) else { return };
    let name = |[layer, head]: [usize; 2]| scene.dataset.describe_head((layer, Some(head)));
    let left = label_width(name(scene.dataset.grid().map(|it| it - 1)).get(view.language)) + 14.0;
    // Weights are on one scale for any pair, unless all are too small to be seen on it.
    let full = match (by, heads.first().map_or(1.0, |&(_, highest)| highest)) {
        (Rank::Spread, _) => scene.len() as f64,
        (_, highest) => [0.01, 0.1, 1.0].into_iter().find(|&it| it >= highest).unwrap_or(highest),
    };
    let mut buttons = Vec::new();
    for (place, &([layer, head], value)) in heads.iter().take(SHOWN).enumerate() {
        let row = Rect { y: whole.y + place as f64 * ROW_HEIGHT, height: ROW_HEIGHT, ..whole };
        let (track, [_, y]) = (row.inset(7.0, NUMBER_WIDTH, 7.0, left), row.centre());
        if scene.attention.head_index() == (layer, Some(head)) {
            drawing.fill_rect(row, palette.tint(palette.accent, 0.1));
            drawing.stroke_rect(row.expand(-1.0), 1.5, palette.accent);
        }
        let at = [row.x + 6.0, y];
        drawing.label(at, name([layer, head]).get(view.language), Align::Left, palette.text);
        drawing.fill_rect(track, palette.grey(0.07));
        let width = track.width * value / full;
        if width > MIN_BAR_LENGTH {
            drawing.fill_rect(Rect { width, ..track }, palette.weight);
        }
        drawing.label([row.right() - 5.0, y], &printed(*by, value), Align::Right, palette.text);
        buttons.push((row, Hit::Head { layer, head }));
    }
    drawing.targets.push(Target::Buttons(buttons));
}

/// What the heads are ranked by.
fn measure(scene: &Scene) -> Message {
    match scene.settings.rank {
        Rank::Pair => finding::by_pair(&scene.query.describe(), &scene.keys.describe(scene.other)),
        Rank::Previous => finding::by_previous(),
        Rank::Next => finding::by_next(),
        Rank::Same => finding::by_same(),
        Rank::Spread => finding::by_spread(),
    }
}

/// The first head, or else that there is no first.
fn winner(view: &View) -> Option<(Message, bool)> {
    let Ranking { by, heads, .. } = view.jobs.result(&RANKING)?;
    let (&([layer, head], highest), &(_, lowest)) = (heads.first()?, heads.last()?);
    let (value, is_tie) =
        (printed(*by, highest), heads.len() > 1 && highest - lowest <= 1e-12 * highest.abs());
    let is_masked =
        *by == Rank::Pair && view.scene.query.shown_row().weight(view.scene.other).is_none();
    let sentence = match is_tie {
        true if is_masked => finding::pair_masked(),
        true => finding::all_tie(value),
        false => finding::first(&view.scene.dataset.describe_head((layer, Some(head))), value),
    };
    Some((sentence, is_tie))
}

fn summary(view: &View) -> Message {
    measure(view.scene).followed_by(winner(view).map(|it| it.0))
}

/// Where the head on show is in the ranking.
fn spoken(view: &View) -> Option<Message> {
    let Ranking { by, heads, .. } = view.jobs.result(&RANKING)?;
    let (layer, head) = view.scene.attention.head_index();
    let place = heads.iter().position(|&(it, _)| Some(it) == head.map(|head| [layer, head]))?;
    Some(finding::place(place + 1, printed(*by, heads[place].1)))
}

fn notes(view: &View) -> Vec<Note> {
    let (scene, current) = (view.scene, view.scene.settings.rank);
    // Patches and points have no previous one.
    let is_sequence = scene.keys.grid.is_none() && !scene.keys.has_coordinates();
    let is_offered = |&&by: &&Rank| {
        by == current
            || (scene.can_rank(by) && (is_sequence || !matches!(by, Rank::Previous | Rank::Next)))
    };
    let tab = |&by: &Rank| {
        let name = match by {
            Rank::Pair => finding::pair(),
            Rank::Previous => finding::previous(),
            Rank::Next => finding::next(),
            Rank::Same => finding::same(),
            Rank::Spread => finding::spread(),
        };
        Tab { value: by.as_str(), symbol: "", name, is_current: by == current, is_changed: false }
    };
    let tabs = Rank::ALL.iter().filter(is_offered).map(tab).collect();
    let rows =
        view.jobs.result::<Ranking>(&RANKING).map(|it| it.rows).filter(|[used, all]| used < all);
    let sample = rows.map(|[used, all]| panels::sampled_rows(used, all));
    let padding =
        (current != Rank::Pair && !scene.dataset.padding.is_empty()).then(finding::without_padding);
    let hidden =
        (current != Rank::Pair && scene.queries.hides_tokens()).then(finding::without_hidden);
    let tie = winner(view).filter(|(_, is_tie)| *is_tie).map(|(sentence, _)| sentence);
    let mut notes = vec![
        Note::Tabs(Setting::Rank, finding::rank_by(), tabs),
        Note::Text(
            measure(scene)
                .followed_by(tie)
                .followed_by(padding)
                .followed_by(hidden)
                .followed_by(sample),
        ),
    ];
    notes.extend(match () {
        _ if current != Rank::Pair => None,
        _ if scene.settings.other.is_some() && scene.keys.is_named() => {
            Some(Note::Button(finding::new_pair(), Action::NewPair))
        }
        _ if is_sequence => None,
        _ if !scene.is_self_attention() => Some(Note::Hint(finding::pick_ranked_key())),
        _ => (scene.controls().contains(&Control::Direction))
            .then(|| Note::Hint(finding::pick_by_column())),
    });
    notes
}
