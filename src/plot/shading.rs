//! The weights that are drawn on the data themselves: the query's row of A, or one key's column.

use super::View;
use super::notes::Note;
use crate::scene::column::{COLUMN, Column};
use crate::scene::{Scene, Sequence, top_k};
use crate::text::{Message, finding, lesson, number};

/// So many of the heaviest get their weights printed.
const PRINTED: usize = 4;

pub struct Shading<'a> {
    scene: &'a Scene,
    /// Who is shaded: the keys for a row, and the queries for a column.
    pub side: &'a Sequence,
    pub is_column: bool,
    /// By point, and `None` where masked.
    pub weights: Vec<Option<f64>>,
    /// While the first column is being computed, how far that is.
    progress: Option<f64>,
}

impl<'a> Shading<'a> {
    pub fn of(view: &View<'a>) -> Self {
        let scene = view.scene;
        if !scene.shows_column() {
            return Self::row(scene);
        }
        let column = view.jobs.result::<Column>(&COLUMN).filter(|it| !it.0.is_empty());
        let progress = view.jobs.get(&COLUMN).and_then(|job| job.progress()).unwrap_or(0.0);
        Self {
            scene,
            side: &scene.queries,
            is_column: true,
            weights: column.map_or_else(|| vec![Some(0.0); scene.queries.len()], |it| it.0.clone()),
            progress: column.is_none().then_some(progress),
        }
    }

    /// For a picture of the keys alone, on which the queries of cross-attention have no place.
    pub fn of_keys(view: &View<'a>) -> Self {
        if view.scene.is_self_attention() { Self::of(view) } else { Self::row(view.scene) }
    }

    /// A column in words, where such a picture cannot show it.
    pub fn cross_column_note(view: &View<'a>) -> Option<Note> {
        let is_unseen = view.scene.shows_column() && !view.scene.is_self_attention();
        is_unseen.then(|| Self::of(view).note())
    }

    pub fn row(scene: &'a Scene) -> Self {
        let weights = (0..scene.len()).map(|key| scene.query.shown_row().weight(key)).collect();
        Self { scene, side: &scene.keys, is_column: false, weights, progress: None }
    }

    /// Up to `count` points on show with the largest weights, largest first.
    pub fn top(&self, count: usize) -> Vec<usize> {
        let size = |(point, weight): (usize, &Option<f64>)| {
            weight.filter(|_| !self.side.is_hidden(point)).map_or(0.0, f64::abs)
        };
        top_k(self.weights.iter().enumerate().map(size), count, 0.0)
    }

    /// The points whose weights are printed, with those weights.
    pub fn heaviest(&self) -> impl Iterator<Item = (usize, f64)> {
        self.top(PRINTED).into_iter().map(|point| (point, self.weights[point].unwrap_or_default()))
    }

    /// Names the heaviest, with their weights.
    pub fn sentence(&self) -> Message {
        let (scene, side) = (self.scene, self.side);
        let named =
            |(point, weight)| finding::weighed(&side.describe(point), number::weight(weight));
        let list = Message::list(self.heaviest().map(named));
        match (self.is_column, list.is_empty()) {
            (false, false) => finding::consults(&scene.query.describe(), &list),
            (false, true) => finding::consults_nothing(&scene.query.describe()),
            (true, false) => finding::consulted_by(&scene.keys.describe(scene.other), &list),
            (true, true) => finding::not_consulted(&scene.keys.describe(scene.other)),
        }
    }

    pub fn note(&self) -> Note {
        match self.progress {
            Some(share) => Note::Progress(lesson::computing(), share),
            None => Note::Text(self.sentence()),
        }
    }
}

/// A weight in few characters, for where it stands on a word or a patch.
pub fn brief(weight: f64) -> String {
    match weight.abs() {
        0.095.. => number::fixed(weight, 2),
        0.0005.. => number::fixed(weight, 3),
        _ => number::significant(weight),
    }
}

/// The summary of a panel that is shaded.
pub fn summary(view: &View) -> Message {
    match view.scene.shows_column() {
        true => Shading::of(view).sentence(),
        false => super::panels::row_summary(view),
    }
}
