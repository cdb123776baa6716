//! Every matrix up to A as numbers, with the query's path lit and the three W editable.

use super::Spec;
use crate::attention::Matrix;
use crate::cloud::FEW;
use crate::model::{Derivation, Score, Scoring, Weighting};
use crate::plot::View;
use crate::plot::notes::{Cell, Field, Note, Table, TableRow};
use crate::scene::{Need, Scene, Side};
use crate::text::{Message, lesson, number, panels};

pub const SPEC: Spec = Spec {
    plot_height: 0.0,
    ..Spec::new([lesson::steps_name, lesson::steps_title], |_, _| {}, notes, super::row_summary)
};

/// How many points of a larger cloud are listed.
const LISTED: usize = 6;
/// Of a matrix wider than this, the first `LISTED` columns are.
const MAX_COLUMNS: usize = 16;

/// The queries and the keys that have rows in the tables, in list order.
struct Listed<'a> {
    scene: &'a Scene,
    queries: Vec<usize>,
    keys: Vec<usize>,
}

fn notes(&View { scene, .. }: &View) -> Vec<Note> {
    let listed = Listed::new(scene);
    let (output, shown, count) = (&scene.row.output, listed.keys.len(), scene.len());
    let mut notes = Vec::new();
    if let Some(derivation) = &scene.head.derivation {
        notes.extend(listed.derivation(derivation));
        notes.extend(listed.q_k_v(["Q = H W_Q", "K = H W_K", "V = H W_V"]));
        notes.push(Note::Text(lesson::step_weigh()));
        notes.extend(listed.weighing());
        notes.push(Note::Text(lesson::step_read(number::vector(output))));
        notes.extend((shown < count).then(|| Note::Text(lesson::steps_sample(shown, count))));
    } else {
        let step =
            scene.head.q_and_k().map_or_else(lesson::step_logarithms, |_| lesson::step_compare());
        notes.push(Note::Text(lesson::step_given()));
        notes.extend(listed.q_k_v(["Q", "K", "V"]));
        notes.push(Note::Text(step));
        notes.extend(listed.weighing());
        notes.extend(
            scene.has(Need::Values).then(|| Note::Text(lesson::step_mix(number::abridged(output)))),
        );
        notes.extend((shown < count).then(|| Note::Text(lesson::keys_sample(shown, count))));
    }
    notes
}

pub fn omega_formula(weighting: Weighting) -> &'static str {
    match weighting {
        Weighting::Softmax => "ω = exp(S / T)",
        Weighting::Softplus => "ω = softplus(S / T)",
        Weighting::Signed => "ω = S / T",
    }
}

fn headings(words: impl IntoIterator<Item = Message>) -> Vec<Message> {
    [Message::default()].into_iter().chain(words).collect()
}

fn numbered(count: usize) -> Vec<Message> {
    (1..=count).map(|column| column.to_string().into()).collect()
}

fn decimals(numbers: &[f64]) -> Vec<String> {
    // A row that is small throughout would otherwise read as zeros.
    let print = if numbers.iter().all(|x| x.abs() < 0.005) {
        number::amount
    } else {
        |x| number::fixed(x, 2)
    };
    numbers.iter().map(|&x| if x == 0.0 { number::fixed(x, 2) } else { print(x) }).collect()
}

impl<'a> Listed<'a> {
    fn new(scene: &'a Scene) -> Self {
        let few = |side: &Side, is_wanted: &dyn Fn(usize) -> bool| -> Vec<usize> {
            side.order.iter().copied().filter(|&it| side.len() <= FEW || is_wanted(it)).collect()
        };
        let (top, is_self) = (scene.most_consulted(LISTED - 1), scene.is_self_attention());
        let keys = few(&scene.keys, &|key| (is_self && key == scene.query) || top.contains(&key));
        let queries =
            if is_self { keys.clone() } else { few(&scene.queries, &|it| it == scene.query) };
        Self { scene, queries, keys }
    }

    /// A row for each listed query, with the one that asks lit, or else for each listed key.
    fn table(
        &self,
        caption: &'static str,
        m: &Matrix,
        names: &[Message],
        of_queries: bool,
    ) -> Note {
        let scene = self.scene;
        let (side, points) =
            if of_queries { (&scene.queries, &self.queries) } else { (&scene.keys, &self.keys) };
        let width = if m.cols() > MAX_COLUMNS { LISTED } else { m.cols() };
        let more = (width < m.cols()).then(|| "…".to_string());
        let line = |&point: &usize| {
            let cells =
                decimals(&m.row(side.slot_of[point])[..width]).into_iter().chain(more.clone());
            TableRow::new(side.tag(point), cells)
                .lit(of_queries && Some(point) == scene.querying_point())
        };
        let names = if names.is_empty() { numbered(width) } else { names.to_vec() };
        let head = headings(names.into_iter().chain(more.clone().map(Message::from)));
        Note::Table(Table { caption, head, rows: points.iter().map(line).collect() })
    }

    fn derivation(&self, Derivation { h, w }: &Derivation) -> Vec<Note> {
        let features: &[&str] = match self.scene.has(Need::ThreeKeys) {
            true => &["h₁", "h₂", "h₃"],
            false => &["x", "y", "z", "x²", "y²", "z²", "1"],
        };
        let editable = |caption: &'static str, setting, w: &Matrix| {
            let line = |(r, name): (usize, &&str)| {
                let cell = |(c, &value): (usize, &f64)| {
                    let label = lesson::entry(caption, *name, c + 1);
                    Cell::editable(value, Field { setting, entry: r * w.cols() + c, label })
                };
                TableRow::new(Message::verbatim(name), w.row(r).iter().enumerate().map(cell))
            };
            let rows = features.iter().enumerate().map(line).collect();
            Note::Table(Table { caption, head: headings(numbered(w.cols())), rows })
        };
        let names: Vec<Message> = features.iter().map(|name| Message::verbatim(name)).collect();
        vec![
            Note::Text(lesson::step_features()),
            self.table("H", h, &names, true),
            editable("W_Q", "wq", &w.wq),
            editable("W_K", "wk", &w.wk),
            editable("W_V", "wv", &w.wv),
            Note::Hint(lesson::entry_hint()),
            Note::Button(lesson::reset_matrices(), "reset-matrices"),
            Note::Text(lesson::step_project()),
        ]
    }

    /// Those that the head has.
    fn q_k_v(&self, captions: [&'static str; 3]) -> Vec<Note> {
        let (head, columns) = (&self.scene.head, &self.scene.subject.columns);
        let mut tables = Vec::new();
        if let Some([q, k]) = head.q_and_k() {
            tables.push(self.table(captions[0], q, &columns.key, true));
            tables.push(self.table(captions[1], k, &columns.key, false));
        }
        tables.extend(head.v.as_ref().map(|v| self.table(captions[2], v, &columns.value, false)));
        tables
    }

    /// S, ω with its denominators, and A.
    fn weighing(&self) -> Vec<Note> {
        let scene = self.scene;
        let score = match scene.head.scoring {
            Scoring::Compared { by: Score::Dot, .. } => "S = Q Kᵀ / √d_k",
            Scoring::Compared { by: Score::Distance, .. } => "Sᵢⱼ = −‖qᵢ − kⱼ‖",
            Scoring::Given(_) => "S = ln(weights)",
        };
        let head = || headings(self.keys.iter().map(|&key| scene.keys.tag(key)));
        let mut tables = [score, omega_formula(scene.head.weighting), "A"].map(|caption| Table {
            caption,
            head: head(),
            rows: Vec::new(),
        });
        tables[1].head.push(lesson::denominator());
        let mut rescaled = false;
        // A probe has no row among the points, so it gets one of its own, first.
        let probe = scene.settings.probe.0.map(|_| None);
        for asker in probe.into_iter().chain(self.queries.iter().copied().map(Some)) {
            let Ok(row) = scene.row_of(asker) else { continue };
            let pick = |all: &[f64]| {
                self.keys.iter().map(|&key| all[scene.keys.slot_of[key]]).collect::<Vec<_>>()
            };
            let omega = scene.omega(&row);
            rescaled |= omega.rescaled;
            let omega = [pick(&omega.numerators), vec![omega.denominator]].concat();
            let name = asker.map_or_else(panels::probe, |point| scene.queries.tag(point));
            let is_lit = asker == scene.querying_point();
            for (table, numbers) in
                tables.iter_mut().zip([pick(&row.scores), omega, pick(&row.weights)])
            {
                table.rows.push(TableRow::new(name.clone(), decimals(&numbers)).lit(is_lit));
            }
        }
        let remark = rescaled.then(|| Note::Text(lesson::rescaled()));
        tables.into_iter().map(Note::Table).chain(remark).collect()
    }
}
