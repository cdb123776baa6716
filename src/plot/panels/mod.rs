//! One file a panel.

mod cloud;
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
    pub needs: Needs,
}

/// The job whose result a panel shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Nothing,
    Heatmap,
}

pub fn spec(panel: Panel) -> &'static Spec {
    match panel {
        Panel::Cloud => &cloud::SPEC,
        Panel::Heatmap => &heatmap::SPEC,
        Panel::Row => &row::SPEC,
        Panel::Output => &output::SPEC,
    }
}

/// The figure in a sentence, for screen readers.
pub fn summary(scene: &Scene) -> Message {
    let top = scene.most_consulted(3).into_iter().map(|point| {
        panels::named_number(&scene.cloud.describe(point), number::significant(scene.weight(point)))
    });
    panels::summary(
        &scene.cloud.describe(scene.query),
        number::significant(scene.settings.temperature.get()),
        &Message::list(top),
        number::vector(&scene.row.output),
    )
}
