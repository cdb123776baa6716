//! The panels and the controls that suit a scene: what `auto` stands for.

use super::Scene;
use crate::arrays::Key;
use crate::settings::{Control, Need, Panel, SceneName};

/// The controls that are of use while there is no data.
pub const WITHOUT_DATA: [Control; 4] =
    [Control::Scene, Control::File, Control::Lang, Control::Theme];

fn filter_enabled<T>(candidates: impl IntoIterator<Item = (T, bool)>) -> Vec<T> {
    candidates.into_iter().filter(|(_, enabled)| *enabled).map(|(item, _)| item).collect()
}

pub fn panels(scene: &Scene) -> Vec<Panel> {
    use Panel::*;
    if scene.has(Need::Model) {
        return match scene.has(Need::Attention) {
            true if scene.has(Need::Sentence) => vec![Predictions, Heatmap, Curves],
            true => vec![Predictions, Cloud, Heatmap, Curves, Row],
            false => vec![Predictions, Curves],
        };
    }
    if scene.has(Need::Cloud) {
        return vec![Cloud, Heatmap, Row, Output];
    }
    // The test takes the heatmap's place, so that its result is where the eye is.
    let matrix = if scene.settings.shuffle == 0 { Heatmap } else { Shuffle };
    let main_panel = if scene.has(Need::Grid) {
        Image
    } else if scene.has(Need::Coordinates) {
        Cloud
    } else if scene.is_long_text() {
        Text
    } else {
        Links
    };
    let has_heads = scene.dataset.grid() != [1, 1];
    filter_enabled([
        (main_panel, true),
        (Ranking, has_heads),
        (Overview, has_heads),
        (matrix, true),
        (Output, scene.has(Need::Values)),
        (Row, true),
    ])
}

pub fn controls(scene: &Scene) -> Vec<Control> {
    use Control::*;
    if let Some(arrays) = scene.dataset.arrays() {
        let ([layers, heads], is_own) = (scene.dataset.grid(), scene.has_own_arrays());
        let can_hide = scene.keys.hideable().is_some() && scene.len() > 2;
        return filter_enabled([
            (Query, true),
            (Temperature, true),
            (Scene, true),
            (Up, scene.has(Need::Coordinates) && !scene.keys.is_flat),
            (File, true),
            (Shuffle, true),
            (Forget, arrays.has(Key::V) || arrays.has_bias()),
            (Item, scene.batch_size() > 1),
            (Layer, layers > 1),
            (Head, heads > 1),
            (Direction, is_own && scene.queries.len() > 1 && scene.can_show_column()),
            // A column is the usual way to pick the key that heads are ranked by.
            (Other, is_own && layers * heads > 1 && !scene.can_show_column()),
            (Hide, is_own && can_hide),
            (Share, is_own),
        ]);
    }
    if scene.has(Need::Sentence) {
        let attends = scene.has(Need::Attention);
        return filter_enabled([
            (Query, attends),
            (Temperature, attends),
            (Scene, true),
            (Train, true),
            // Another model came along from a room, and only this menu leads back.
            (Model, !scene.has(Need::Transformer)),
            (Seed, true),
            (Sentence, true),
            (Order, true),
        ]);
    }
    let is_room = scene.settings.scene == SceneName::Room;
    let trains = !scene.models.in_use().is_empty();
    filter_enabled([
        (Query, scene.has(Need::Attention)),
        (Temperature, scene.has(Need::Attention)),
        (Scene, true),
        (Rule, !scene.has(Need::Model)),
        (Points, true),
        (Up, true),
        (File, true),
        (Item, scene.batch_size() > 1),
        (Train, trains),
        (Model, trains || is_room),
        (Seed, trains),
        (Room, is_room),
        (Chairs, trains || is_room),
    ])
}
