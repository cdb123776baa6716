//! One file a panel.

mod cloud;
mod compare;
mod hand;
mod heads;
mod outputs;
mod pair;
mod pool;
mod scaling;
mod shuffle;
mod steps;
mod variance;

mod heatmap;
mod output;
mod row;

use super::notes::Note;
use super::{Drawing, View};
use crate::scene::Scene;
use crate::settings::Panel;
use crate::text::{Message, number, panels};

pub struct Spec {
    pub title: fn() -> Message,
    pub draw: fn(&View, &mut Drawing),
    pub notes: fn(&View) -> Vec<Note>,
    /// It shows a shape, which dragging turns.
    pub turns: bool,
    /// Points can be picked in it.
    pub picks: bool,
    /// It is about two points, so a cell picks both.
    pub pairs: bool,
    /// It draws several readings side by side.
    pub multiples: bool,
    pub needs: Needs,
    /// In pixels, where no style sheet decides. 0 for a panel of text alone.
    pub plot_height: f64,
}

impl Spec {
    const fn new(
        title: fn() -> Message,
        draw: fn(&View, &mut Drawing),
        notes: fn(&View) -> Vec<Note>,
    ) -> Self {
        Self {
            title,
            draw,
            notes,
            turns: false,
            picks: true,
            pairs: false,
            multiples: false,
            needs: Needs::Nothing,
            plot_height: 300.0,
        }
    }
}

/// The job whose result a panel shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Nothing,
    Heatmap,
    Outputs,
}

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

/// The figure in a sentence, for screen readers.
pub fn summary(scene: &Scene) -> Message {
    let shown = &scene.settings.panels;
    if !shown.is_empty() && shown.iter().all(|&panel| !spec(panel).picks) {
        return variance::measurement(scene);
    }
    let top = scene.most_consulted(3).iter().map(|&point| {
        panels::named_number(&scene.cloud.describe(point), number::significant(scene.weight(point)))
    });
    panels::summary(
        &scene.describe_query(),
        number::significant(scene.settings.temperature.get()),
        &Message::list(top),
        number::vector(&scene.row.output),
    )
}
