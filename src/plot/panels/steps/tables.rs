//! Each step's words and matrices, with the query's path marked and the three W editable.

use crate::attention::Matrix;
use crate::model::{Operand, Score, Scoring, Weighting};
use crate::plot::notes::{Cell, Field, Note, Table, TableRow};
use crate::plot::palette::Role;
use crate::plot::panels::output::sum_table;
use crate::scene::{Scene, TABULATED};
use crate::settings::{Need, Setting, Step};
use crate::text::{Message, lesson, number, panels};

/// A matrix wider than this shows only its first `TABULATED` columns.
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

fn decimals(numbers: &[f64]) -> Vec<Cell> {
    // A row that is small throughout would otherwise read as zeros.
    let is_small = numbers.iter().all(|x| x.abs() < 0.005);
    let print = |x: f64| if is_small && x != 0.0 { number::amount(x) } else { number::fixed(x, 2) };
    numbers.iter().map(|&x| Cell::from(print(x)).tinted(x)).collect()
}

impl<'a> StepTables<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let [queries, keys] = scene.tabulated();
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
        let (q_and_k, w) = (head.q_and_k(), head.derivation.as_ref().map(|it| &it.w));
        let mut notes = Vec::new();
        let mut projected = |role: Role, text: Message, m: Option<&Operand>, w: Option<&Matrix>| {
            let Some(m) = m else { return };
            let (given, derived, caption, setting) = match role {
                Role::Query => ("Q", "Q = H W_Q", "W_Q", Setting::Wq),
                Role::Key => ("K", "K = H W_K", "W_K", Setting::Wk),
                Role::Value => ("V", "V = H W_V", "W_V", Setting::Wv),
            };
            let columns = &scene.dataset.columns;
            let names = if role == Role::Value { &columns.value } else { &columns.key };
            notes.push(Note::Text(Message::sentences(
                [text].into_iter().chain(w.map(|_| lesson::step_shared())),
            )));
            notes.extend(w.map(|w| self.editable(caption, setting, w, role)));
            notes.push(self.table(if w.is_some() { derived } else { given }, m, names, Some(role)));
        };
        match step {
            Step::All => {}
            Step::Features => {
                let text = if scene.has(Need::WorkedExample) {
                    lesson::step_three_features
                } else {
                    lesson::step_features
                };
                notes.extend(head.derivation.iter().flat_map(|it| {
                    [
                        Note::Text(text()),
                        self.table("H", &Operand::Held(it.h.clone()), &self.features(), None),
                    ]
                }));
            }
            Step::Queries => projected(
                Role::Query,
                lesson::step_queries(),
                q_and_k.map(|it| it[0]),
                w.map(|it| &it.wq),
            ),
            Step::Keys => projected(
                Role::Key,
                lesson::step_keys(),
                q_and_k.map(|it| it[1]),
                w.map(|it| &it.wk),
            ),
            Step::Values => {
                projected(Role::Value, lesson::step_values(), head.v.as_ref(), w.map(|it| &it.wv))
            }
            Step::Scores | Step::Weights => return self.score_and_weight_notes(step),
            Step::Output if head.v.is_none() => {}
            Step::Output => notes.extend([Note::Text(lesson::step_output()), sum_table(scene)]),
        }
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
        let width = if m.cols() > MAX_COLUMNS { TABULATED } else { m.cols() };
        let more = || (width < m.cols()).then(|| Cell::from(Message::verbatim("…")));
        let line = |&point: &usize| {
            let mut cells = decimals(&m.row(side.slot_of[point])[..width]);
            cells.extend(more());
            TableRow::new(side.tag(point), cells)
                .highlighted(of_queries && Some(point) == scene.query.point())
        };
        let mut head = headings(if names.is_empty() { numbered(width) } else { names.to_vec() });
        head.extend(more());
        Note::Table(Table { caption, role, head, rows: points.iter().map(line).collect() })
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
        let head = || headings(self.keys.iter().map(|&key| scene.keys.tag(key)).collect());
        let mut tables = [score, omega_formula(scene.attention.head.weighting), "A"]
            .map(|caption| Table { caption, head: head(), ..Table::default() });
        tables[1].head.push(Message::verbatim("Σ").into());
        let mut rescaled = false;
        // A probe has no row among the points, so it gets one of its own, first.
        let probe = scene.settings.probe.map(|_| None);
        for query in probe.into_iter().chain(self.queries.iter().copied().map(Some)) {
            let Ok(row) = scene.query.row_of(query) else { continue };
            let pick = |all: &[f64]| {
                decimals(
                    &self.keys.iter().map(|&key| all[scene.keys.slot_of[key]]).collect::<Vec<_>>(),
                )
            };
            let omega = scene.query.omega(&row);
            rescaled |= omega.rescaled;
            let mut omegas = pick(&omega.numerators);
            omegas.extend(decimals(&[omega.denominator]).into_iter().map(|it| Cell::from(it.text)));
            let name = query.map_or_else(panels::probe, |point| scene.queries.tag(point));
            for (table, cells) in
                tables.iter_mut().zip([pick(&row.scores), omegas, pick(&row.weights)])
            {
                table.rows.push(TableRow {
                    heading: name.clone().into(),
                    cells,
                    is_highlighted: query == scene.query.point(),
                });
            }
        }
        let [scores, omegas, weights] = tables.map(Note::Table);
        if step == Step::Scores {
            return vec![Note::Text(compared), scores];
        }
        let text = if scene.attention.is_signed() {
            lesson::step_signed()
        } else if scene.attention.head.q_and_k().is_none() {
            lesson::step_given_weights()
        } else {
            lesson::step_weights()
        };
        [Note::Text(text), omegas, weights]
            .into_iter()
            .chain(rescaled.then(|| Note::Text(lesson::rescaled())))
            .collect()
    }
}
