//! Every matrix from H to A as numbers, with the query's path lit and the three W editable.

use super::Spec;
use crate::attention::Matrix;
use crate::cloud::FEW;
use crate::model::{Derivation, Score, Weighting};
use crate::plot::View;
use crate::plot::notes::{Cell, Field, Note, Table, TableRow};
use crate::scene::Need;
use crate::scene::Scene;
use crate::text::{Message, lesson, number, panels};

pub const SPEC: Spec = Spec {
    plot_height: 0.0,
    ..Spec::new([lesson::steps_name, lesson::steps_title], |_, _| {}, notes, super::query_summary)
};

/// How many points of a larger cloud are listed.
const LISTED: usize = 6;

fn headings(words: impl IntoIterator<Item = String>) -> Vec<Message> {
    [String::new()].into_iter().chain(words).map(Message::from).collect()
}

fn numbered(count: usize) -> Vec<Message> {
    headings((1..=count).map(|column| column.to_string()))
}

/// A probe has no row among the points, so it gets one of its own, first.
fn askers(scene: &Scene, listed: &[usize]) -> Vec<Option<usize>> {
    let probe = scene.settings.probe.0.map(|_| None);
    probe.into_iter().chain(listed.iter().copied().map(Some)).collect()
}

fn row(scene: &Scene, point: Option<usize>, cells: Vec<String>) -> TableRow {
    let name = point.map_or_else(panels::probe, |point| scene.keys.tag(point).into());
    TableRow::new(name, cells).lit(point == scene.querying_point())
}

fn decimals(numbers: &[f64]) -> Vec<String> {
    numbers.iter().map(|&x| number::fixed(x, 2)).collect()
}

fn notes(view: &View) -> Vec<Note> {
    let scene = view.scene;
    let (Some(Derivation { h, w }), Some([q, k]), Some(v)) =
        (&scene.head.derivation, scene.head.q_and_k(), &scene.head.v)
    else {
        return Vec::new();
    };
    let mut listed = scene.keys.order.clone();
    if scene.len() > FEW {
        let top = scene.most_consulted(LISTED - 1);
        listed.retain(|point| *point == scene.query || top.contains(point));
    }
    let features: &[&str] = if scene.has(Need::ThreeKeys) {
        &["h₁", "h₂", "h₃"]
    } else {
        &["x", "y", "z", "x²", "y²", "z²", "1"]
    };
    let by_point = |caption, head, m: &Matrix, on_path: bool| {
        let line = |&point: &usize| {
            let line = row(scene, Some(point), decimals(m.row(scene.keys.slot_of[point])));
            TableRow { lit: line.lit && on_path, ..line }
        };
        Note::Table(Table { caption, head, rows: listed.iter().map(line).collect() })
    };
    let editable = |caption: &'static str, setting, w: &Matrix| {
        let line = |(r, name): (usize, &&str)| {
            let cell = |(c, &value): (usize, &f64)| {
                let label = lesson::entry(caption, *name, c + 1);
                Cell::editable(value, Field { setting, entry: r * w.cols() + c, label })
            };
            TableRow::new(Message::verbatim(name), w.row(r).iter().enumerate().map(cell))
        };
        Note::Table(Table {
            caption,
            head: numbered(w.cols()),
            rows: features.iter().enumerate().map(line).collect(),
        })
    };
    let mut notes = vec![
        Note::Text(lesson::step_features()),
        by_point("H", headings(features.iter().map(|name| name.to_string())), h, true),
        editable("W_Q", "wq", &w.wq),
        editable("W_K", "wk", &w.wk),
        editable("W_V", "wv", &w.wv),
        Note::Button(lesson::reset_matrices(), "reset-matrices"),
        Note::Text(lesson::step_project()),
        by_point("Q = H W_Q", numbered(q.cols()), q, true),
        by_point("K = H W_K", numbered(k.cols()), k, false),
        by_point("V = H W_V", numbered(v.cols()), v, false),
        Note::Text(lesson::step_weigh()),
    ];
    notes.extend(weighing(scene, &listed));
    notes.push(Note::Text(lesson::step_read(number::vector(&scene.row.output))));
    if listed.len() < scene.len() {
        notes.push(Note::Text(lesson::steps_sample(listed.len(), scene.len())));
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

/// S, ω with its denominators, and A.
fn weighing(scene: &Scene, listed: &[usize]) -> Vec<Note> {
    let settings = &scene.settings;
    let head = || headings(listed.iter().map(|&point| scene.keys.tag(point)));
    let score = if settings.score == Score::Dot {
        "S = Q Kᵀ / √d_k"
    } else {
        "Sᵢⱼ = −‖qᵢ − kⱼ‖"
    };
    let mut tables = [score, omega_formula(settings.weighting), "A"].map(|caption| Table {
        caption,
        head: head(),
        rows: Vec::new(),
    });
    tables[1].head.push(lesson::denominator());
    let mut rescaled = false;
    for asker in askers(scene, listed) {
        let Ok(read) = scene.row_of(asker) else { continue };
        let working = scene.omega(&read);
        let pick = |all: &[f64]| {
            listed.iter().map(|&point| all[scene.keys.slot_of[point]]).collect::<Vec<_>>()
        };
        let mut omega = pick(&working.numerators);
        omega.push(working.denominator);
        rescaled |= working.rescaled;
        for (table, numbers) in
            tables.iter_mut().zip([pick(&read.scores), omega, pick(&read.weights)])
        {
            table.rows.push(row(scene, asker, decimals(&numbers)));
        }
    }
    tables
        .into_iter()
        .map(Note::Table)
        .chain(rescaled.then(|| Note::Text(lesson::rescaled())))
        .collect()
}
