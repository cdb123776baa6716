//! Each step's words and matrices, with the query's path marked and the three W editable.

use crate::attention::Matrix;
use crate::model::{Operand, Score, Scoring, Weighting};
use crate::plot::notes::{Cell, Field, Note, Table, TableRow};
use crate::plot::palette::Role;
use crate::plot::panels::output::sum_table;
use crate::scene::{Scene, TABLE_POINTS};
use crate::settings::{Need, Setting, Step};
use crate::text::{Message, lesson, number, panels};

/// A matrix wider than this shows only its first `TABLE_POINTS` columns.
const MAX_COLUMNS: usize = 16;

/// Builds a scene's tables. It holds the queries and the keys that get rows, in list order.
pub struct StepTables<'a> {
    scene: &'a Scene,
    queries: Vec<usize>,
    keys: Vec<usize>,
}

pub fn omega_formula(weighting: Weighting) -> &'static str {
    match weighting {
        Weighting::Softmax => "ω = exp(S\u{A0}/\u{A0}T)",
        Weighting::Softplus => "ω = softplus(S\u{A0}/\u{A0}T)",
        Weighting::Signed => "ω = S\u{A0}/\u{A0}T",
    }
}

fn headings(words: Vec<Message>) -> Vec<Cell> {
    [Message::default()].into_iter().chain(words).map(Cell::from).collect()
}

fn numbered(count: usize) -> Vec<Message> {
    (1..=count).map(|column| column.to_string().into()).collect()
}

/// A table's rows, all in one notation.
fn decimals(rows: &[Vec<f64>]) -> impl Iterator<Item = Vec<Cell>> {
    // A row that is small throughout would otherwise read as zeros.
    let is_small =
        |row: &Vec<f64>| row.iter().all(|x| x.abs() < 0.005) && row.iter().any(|&x| x != 0.0);
    let print = if rows.iter().any(is_small) { number::amount } else { |x| number::fixed(x, 2) };
    rows.iter().map(move |row| row.iter().map(|&x| Cell::from(print(x)).tinted(x)).collect())
}

impl<'a> StepTables<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let [queries, keys] = scene.table_points();
        Self { scene, queries, keys }
    }

    /// The tables of the same points in another scene.
    pub fn of<'b>(&self, scene: &'b Scene) -> StepTables<'b> {
        StepTables { scene, queries: self.queries.clone(), keys: self.keys.clone() }
    }

    pub fn sample(&self) -> Option<Message> {
        let (shown, count) = (self.keys.len(), self.scene.len());
        let text = if self.scene.keys.has_coordinates() {
            lesson::steps_sample
        } else {
            lesson::keys_sample
        };
        (shown < count).then(|| text(shown, count))
    }

    /// A step's text and tables. It is empty for a step that the head lacks.
    pub fn notes(&self, step: Step) -> Vec<Note> {
        let (scene, head) = (self.scene, &self.scene.attention.head);
        match step {
            Step::All => Vec::new(),
            Step::Features => {
                let text = if scene.has(Need::WorkedExample) {
                    lesson::step_three_features
                } else {
                    lesson::step_features
                };
                Vec::from_iter(head.derivation.iter().flat_map(|it| {
                    [
                        Note::Text(text()),
                        self.table("H", &Operand::Held(it.h.clone()), &self.features(), None),
                    ]
                }))
            }
            Step::Queries => self.projection_notes(Role::Query),
            Step::Keys => self.projection_notes(Role::Key),
            Step::Values => self.projection_notes(Role::Value),
            Step::Scores | Step::Weights => self.score_and_weight_notes(step),
            Step::Output if head.v.is_none() => Vec::new(),
            Step::Output => vec![Note::Text(lesson::step_output()), sum_table(scene)],
        }
    }

    fn projection_notes(&self, role: Role) -> Vec<Note> {
        let (head, columns) = (&self.scene.attention.head, &self.scene.dataset.columns);
        let (w, q_and_k) = (head.derivation.as_ref().map(|it| &it.w), head.q_and_k());
        let (text, matrix, w) = match role {
            Role::Query => (lesson::step_queries(), q_and_k.map(|it| it[0]), w.map(|it| &it.wq)),
            Role::Key => (lesson::step_keys(), q_and_k.map(|it| it[1]), w.map(|it| &it.wk)),
            Role::Value => (lesson::step_values(), head.v.as_ref(), w.map(|it| &it.wv)),
        };
        let (given, derived, caption, setting, names) = match role {
            Role::Query => ("Q", "Q = H W_Q", "W_Q", Setting::Wq, &columns.key),
            Role::Key => ("K", "K = H W_K", "W_K", Setting::Wk, &columns.key),
            Role::Value => ("V", "V = H W_V", "W_V", Setting::Wv, &columns.value),
        };
        let Some(matrix) = matrix else { return Vec::new() };
        let mut notes = vec![Note::Text(text.followed_by(w.map(|_| lesson::step_shared())))];
        notes.extend(w.map(|w| self.editable(caption, setting, w, role)));
        notes.push(self.table(
            if w.is_some() { derived } else { given },
            matrix,
            names,
            Some(role),
        ));
        notes
    }

    fn features(&self) -> Vec<Message> {
        let names: &[&str] = match self.scene.has(Need::WorkedExample) {
            true => &["h₁", "h₂", "h₃"],
            false => &["x", "y", "z", "x²", "y²", "z²", "1"],
        };
        names.iter().map(|name| Message::verbatim(name)).collect()
    }

    /// A table of `m` with a row for each listed key or query. The current query's is highlighted.
    fn table(
        &self,
        caption: &'static str,
        m: &Operand,
        names: &[Message],
        role: Option<Role>,
    ) -> Note {
        let (scene, of_queries) = (self.scene, matches!(role, None | Some(Role::Query)));
        let (side, points) =
            if of_queries { (&scene.queries, &self.queries) } else { (&scene.keys, &self.keys) };
        let width = if m.cols() > MAX_COLUMNS { TABLE_POINTS } else { m.cols() };
        let more = || (width < m.cols()).then(|| Cell::from(Message::verbatim("…")));
        let numbers =
            Vec::from_iter(points.iter().map(|&it| m.row(side.slot_of[it])[..width].into()));
        let line = |(&point, cells): (&usize, Vec<Cell>)| {
            TableRow::new(side.tag(point), cells.into_iter().chain(more()))
                .highlighted(of_queries && Some(point) == scene.query.point())
        };
        let mut head = headings(if names.is_empty() { numbered(width) } else { names.to_vec() });
        head.extend(more());
        let rows = points.iter().zip(decimals(&numbers)).map(line).collect();
        Note::Table(Table { caption, role, head, rows })
    }

    fn editable(&self, caption: &'static str, setting: Setting, w: &Matrix, role: Role) -> Note {
        let line = |(r, name): (usize, Message)| {
            let cell = |(c, &value): (usize, &f64)| {
                let label = lesson::entry(caption, &name, c + 1);
                Cell::editable(value, Field { setting, entry: r * w.cols() + c, label })
                    .tinted(value)
            };
            TableRow::new(name.clone(), w.row(r).iter().enumerate().map(cell))
        };
        let rows = self.features().into_iter().enumerate().map(line).collect();
        Note::Table(Table { caption, role: Some(role), head: headings(numbered(w.cols())), rows })
    }

    /// The table of S, or else those of ω with its denominators and of A.
    fn score_and_weight_notes(&self, step: Step) -> Vec<Note> {
        let scene = self.scene;
        let has_bias = scene.dataset.has_given_bias();
        let (score, compared) = match scene.attention.head.scoring {
            Scoring::QueryKey { by: Score::Dot, .. } => {
                let formula = match (scene.attention.head.scale, has_bias) {
                    (None, false) => "S = Q Kᵀ / √d_k",
                    (None, true) => "S = Q Kᵀ / √d_k + bias",
                    (Some(_), false) => "S = scale × Q Kᵀ",
                    (Some(_), true) => "S = scale × Q Kᵀ + bias",
                };
                (formula, lesson::step_compare())
            }
            Scoring::QueryKey { by: Score::Distance, .. } => {
                ("Sᵢⱼ = −‖qᵢ − kⱼ‖", lesson::step_compare())
            }
            Scoring::Weights(_) | Scoring::Mean(_) => {
                ("S = ln(weights)", lesson::step_logarithms())
            }
        };
        // A probe has no row among the points, so it gets one of its own, first.
        let probe = scene.settings.probe.map(|_| None);
        let (queries, rows): (Vec<_>, Vec<_>) = (probe.into_iter())
            .chain(self.queries.iter().copied().map(Some))
            .filter_map(|query| Some((query, scene.query.row_of(query).ok()?)))
            .unzip();
        let table = |caption, rows: Vec<&Vec<f64>>| {
            let listed = |all: &Vec<f64>| {
                self.keys.iter().map(|&key| all[scene.keys.slot_of[key]]).collect()
            };
            let numbers: Vec<_> = rows.into_iter().map(listed).collect();
            let line = |(&query, cells): (&Option<usize>, Vec<Cell>)| {
                let name = query.map_or_else(panels::probe, |point| scene.queries.tag(point));
                TableRow::new(name, cells).highlighted(query == scene.query.point())
            };
            let head = headings(self.keys.iter().map(|&key| scene.keys.tag(key)).collect());
            let rows = queries.iter().zip(decimals(&numbers)).map(line).collect();
            Table { caption, role: None, head, rows }
        };
        if step == Step::Scores {
            let scores = table(score, rows.iter().map(|row| &row.scores).collect());
            return vec![Note::Text(compared), Note::Table(scores)];
        }
        let omegas = scene.query.omegas(&Vec::from_iter(&rows));
        let formula = omega_formula(scene.attention.head.weighting);
        let mut numerators = table(formula, omegas.iter().map(|it| &it.numerators).collect());
        let sums: Vec<_> = omegas.iter().map(|it| vec![it.denominator]).collect();
        let divisor = if scene.attention.is_signed() { "n" } else { "Σ" };
        numerators.head.push(Message::verbatim(divisor).into());
        for (row, sum) in numerators.rows.iter_mut().zip(decimals(&sums).flatten()) {
            row.cells.push(sum.text.into());
        }
        let weights = table("A", rows.iter().map(|row| &row.weights).collect());
        let text = if scene.attention.is_signed() {
            lesson::step_signed()
        } else if scene.attention.head.q_and_k().is_none() {
            lesson::step_given_weights()
        } else {
            lesson::step_weights()
        };
        [Note::Text(text), Note::Table(numerators), Note::Table(weights)]
            .into_iter()
            .chain(omegas.iter().any(|it| it.rescaled).then(|| Note::Text(lesson::rescaled())))
            .collect()
    }
}
