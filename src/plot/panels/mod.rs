//! One file a panel. A new one needs its words, its name in `settings::Panel`, and two lines here.

mod cloud;
mod compare;
mod hand;
mod heads;
mod heatmap;
mod output;
mod outputs;
mod pair;
mod pool;
mod row;
mod scaling;
mod shuffle;
mod steps;
mod variance;

use super::notes::Note;
use super::{Drawing, View};
use crate::scene::jobs::Work;
use crate::scene::sweep::HEATMAP;
use crate::scene::{Need, Scene};
use crate::settings::{Choice, Panel};
use crate::text::{Message, number, panels};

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
    }
}

pub struct Spec {
    /// In an author's menu.
    pub name: fn() -> Message,
    pub title: fn() -> Message,
    pub draw: fn(&View, &mut Drawing),
    pub notes: fn(&View) -> Vec<Note>,
    /// What it shows, in a sentence: spoken by screen readers, and the caption of a still picture.
    pub summary: fn(&View) -> Message,
    pub needs: &'static [Need],
    /// Long work whose result it shows.
    pub work: Option<&'static Work>,
    /// It shows a shape, round which dragging moves the camera.
    pub orbits: bool,
    /// Points can be picked in it.
    pub picks: bool,
    /// It is about two points, so a cell picks both.
    pub pairs: bool,
    /// It draws several readings side by side.
    pub multiples: bool,
    /// In pixels, where no style sheet decides. 0 for a panel of text alone.
    pub plot_height: f64,
}

impl Spec {
    const fn new(
        [name, title]: [fn() -> Message; 2],
        draw: fn(&View, &mut Drawing),
        notes: fn(&View) -> Vec<Note>,
        summary: fn(&View) -> Message,
    ) -> Self {
        Self {
            name,
            title,
            draw,
            notes,
            summary,
            needs: &[],
            work: None,
            orbits: false,
            picks: true,
            pairs: false,
            multiples: false,
            plot_height: 300.0,
        }
    }

    /// Its rows and columns glide in a shuffle.
    pub fn shows_matrix(&self) -> bool {
        self.work.is_some_and(|work| std::ptr::eq(work, &HEATMAP))
    }
}

pub fn specs(scene: &Scene) -> impl Iterator<Item = &'static Spec> {
    scene.panels().into_iter().map(spec)
}

pub fn work(scene: &Scene) -> Vec<&'static Work> {
    specs(scene).filter_map(|spec| spec.work).collect()
}

pub fn check_panel(scene: &Scene, panel: Panel) -> Result<(), Message> {
    scene.require(spec(panel).needs, panel.word())
}

/// The one check that refuses a panel that cannot be drawn.
pub fn check(scene: &Scene) -> Result<(), Message> {
    scene.panels().into_iter().try_for_each(|panel| check_panel(scene, panel))
}

/// What the panels on show say, each thing once.
pub fn summary(view: &View) -> Message {
    let mut sentences = Vec::new();
    for sentence in specs(view.scene).map(|spec| (spec.summary)(view)) {
        if !sentences.contains(&sentence) && !sentence.english.is_empty() {
            sentences.push(sentence);
        }
    }
    if sentences.is_empty() { query_summary(view) } else { Message::sentences(sentences) }
}

/// The summary of a panel that shows the query's own row.
fn query_summary(&View { scene, .. }: &View) -> Message {
    let top = scene.most_consulted(3).iter().map(|&point| {
        panels::named_number(&scene.keys.describe(point), number::significant(scene.weight(point)))
    });
    panels::summary(
        &scene.describe_query(),
        number::significant(scene.settings.temperature.get()),
        &Message::list(top),
        number::vector(&scene.row.output),
    )
}
