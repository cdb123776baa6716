//! One file a panel. A new one also needs a line in `settings/panels.rs`, and two here.

mod block;
mod cloud;
mod compare;
mod cost;
mod curves;
mod hand;
mod heads;
mod heatmap;
mod image;
mod inducing;
mod links;
mod output;
mod outputs;
mod overview;
mod pair;
mod plane;
mod pool;
mod positions;
mod predictions;
mod race;
mod ranking;
mod row;
mod scaling;
mod shuffle;
mod steps;
mod text;
mod variance;

use super::notes::Note;
use super::{Drawing, View, masked};
use crate::scene::jobs::JobSpec;
use crate::scene::sweep::HEATMAP;
use crate::scene::{Scene, caption};
use crate::settings::{Need, Panel};
use crate::text::{Message, finding, number, panels};

/// The width of a small phone on its side, which has too little height for stacked pictures.
const SIDEWAYS_WIDTH: f64 = 490.0;

pub fn spec(panel: Panel) -> &'static Spec {
    match panel {
        Panel::Cloud => &cloud::SPEC,
        Panel::Heatmap => &heatmap::SPEC,
        Panel::Row => &row::SPEC,
        Panel::Output => &output::SPEC,
        Panel::Compare => &compare::SPEC,
        Panel::Outputs => &outputs::SPEC,
        Panel::Steps => &steps::SPEC,
        Panel::Hand => &hand::SPEC,
        Panel::Shuffle => &shuffle::SPEC,
        Panel::Pool => &pool::SPEC,
        Panel::Pair => &pair::SPEC,
        Panel::Heads => &heads::SPEC,
        Panel::Variance => &variance::SPEC,
        Panel::Scaling => &scaling::SPEC,
        Panel::Links => &links::SPEC,
        Panel::Text => &text::SPEC,
        Panel::Image => &image::SPEC,
        Panel::Ranking => &ranking::SPEC,
        Panel::Overview => &overview::SPEC,
        Panel::Predictions => &predictions::SPEC,
        Panel::Race => &race::SPEC,
        Panel::Curves => &curves::SPEC,
        Panel::Block => &block::SPEC,
        Panel::Inducing => &inducing::SPEC,
        Panel::Positions => &positions::SPEC,
        Panel::Cost => &cost::SPEC,
        Panel::Plane => &plane::SPEC,
    }
}

pub struct Spec {
    pub title: fn() -> Message,
    pub draw: fn(&View, &mut Drawing),
    pub notes: fn(&View) -> Vec<Note>,
    /// What it shows, in a sentence: spoken by screen readers, and the caption of a still picture.
    pub summary: fn(&View) -> Message,
    /// What a screen reader hears besides, since the picture or the notes show it to the eye.
    pub spoken: fn(&View) -> Option<Message>,
    /// A long job whose result it shows.
    pub job: Option<&'static JobSpec>,
    pub picks: PickMode,
    /// It draws several readings side by side.
    pub multiples: bool,
    /// In pixels, where no style sheet decides.
    pub plot_height: f64,
    /// How many of a still picture's three columns it takes.
    pub columns: usize,
    /// The height that its content needs at a given width, if that overrules the style sheet.
    pub fitted_height: fn(&View, f64) -> Option<f64>,
}

/// What a click or an arrow key chooses in a panel.
#[derive(Clone, Copy, PartialEq)]
pub enum PickMode {
    Nothing,
    /// The camera alone.
    View,
    Query,
    /// The query, or the key whose column is shown.
    Places,
    /// The same, and after a first word the second of a pair.
    Words,
    /// The query and the second point.
    Pair,
    Head,
    /// The query's q.
    Arrow,
}

impl Spec {
    const fn new(
        title: fn() -> Message,
        draw: fn(&View, &mut Drawing),
        notes: fn(&View) -> Vec<Note>,
        summary: fn(&View) -> Message,
    ) -> Self {
        Self {
            title,
            draw,
            notes,
            summary,
            spoken: |_| None,
            job: None,
            picks: PickMode::Query,
            multiples: false,
            plot_height: 300.0,
            columns: 1,
            fitted_height: |_, _| None,
        }
    }

    /// Its rows and columns glide in a shuffle.
    pub fn shows_matrix(&self) -> bool {
        self.job.is_some_and(|job| std::ptr::eq(job, &HEATMAP))
    }
}

pub fn specs(scene: &Scene) -> impl Iterator<Item = &'static Spec> {
    scene.panels().into_iter().map(spec)
}

pub fn jobs(scene: &Scene) -> Vec<&'static JobSpec> {
    specs(scene).filter_map(|spec| spec.job).collect()
}

pub fn summary(view: &View) -> Message {
    let mut spoken = Vec::from_iter(specs(view.scene).filter_map(|spec| (spec.spoken)(view)));
    spoken.dedup();
    Message::sentences(summary_parts(view)).followed_by(spoken)
}

/// The query and the temperature, then each panel's summary, without repeats.
pub(super) fn summary_parts(view: &View) -> Vec<Message> {
    let is_blank = view.scene.panels().is_empty() && view.scene.has(Need::Attention);
    let has_query = is_blank
        || view.scene.panels().iter().any(|panel| panel.needs().contains(&Need::Attention));
    let mut sentences = Vec::from_iter(has_query.then(|| query_summary(view.scene)));
    for sentence in specs(view.scene).map(|spec| (spec.summary)(view)) {
        if !sentences.iter().any(|it| it.english().contains(sentence.english())) {
            sentences.retain(|it| !sentence.english().contains(it.english()));
            sentences.push(sentence);
        }
    }
    sentences
}

/// Names the source, the item, the head, the query and the temperature, which an export has no controls to show.
fn query_summary(scene: &Scene) -> Message {
    let temperature = number::significant(scene.settings.temperature.get());
    let query = panels::query_summary(&scene.query.describe(), temperature);
    Message::sentences(
        Some(caption::heading(scene)).filter(|it| !it.is_empty()).into_iter().chain([query]),
    )
}

/// The summary of a panel that shows the query's own row.
pub(super) fn row_summary(&View { scene, .. }: &View) -> Message {
    let has_weight = |&&key: &&usize| scene.query.weight(key) != 0.0;
    let top = scene.query.top_keys(3).iter().filter(has_weight).map(|&point| {
        panels::named_number(
            &scene.keys.describe(point),
            number::significant(scene.query.weight(point)),
        )
    });
    let (top, output) = (Message::list(top), number::abridged(&scene.query.row.output));
    let output = scene.has(Need::Values).then(|| panels::output_summary(output));
    let weights = match top.is_empty() {
        _ if scene.query.is_empty() => panels::empty_row(),
        true => finding::consults_nothing(&scene.query.describe()),
        false => panels::weights_summary(&top),
    };
    weights.followed_by(masked::count(scene)).followed_by(output)
}
