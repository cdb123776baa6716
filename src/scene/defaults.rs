//! The panels and the controls that suit a scene, where nobody has named any.

use super::{Need, Scene};
use crate::settings::{Control, Panel, SceneName};

fn chosen<T>(offers: impl IntoIterator<Item = (T, bool)>) -> Vec<T> {
    offers.into_iter().filter(|(_, suits)| *suits).map(|(it, _)| it).collect()
}

impl Scene {
    pub fn panels(&self) -> Vec<Panel> {
        use Panel::*;
        let suiting = || {
            if self.has(Need::Model) {
                let has_head = self.has(Need::Head);
                return chosen([
                    (Predictions, true),
                    (Cloud, has_head),
                    (Heatmap, has_head),
                    (Curves, true),
                    (Row, has_head),
                ]);
            }
            let Some(arrays) = self.subject.arrays() else {
                return vec![Cloud, Heatmap, Row, Output];
            };
            // The test takes the heatmap's place, so that its verdict is where the eye is.
            let matrix = if self.settings.shuffle.0 == 0 { Heatmap } else { Shuffle };
            chosen([
                (Overview, arrays.sizes.layers * arrays.sizes.heads > 1),
                (if self.has(Need::Places) { Cloud } else { Links }, true),
                (matrix, true),
                (Output, self.has(Need::Values)),
                (Row, true),
            ])
        };
        self.settings.panels.clone().unwrap_or_else(suiting)
    }

    pub fn controls(&self) -> Vec<Control> {
        self.settings.controls.clone().unwrap_or_else(|| self.suiting_controls())
    }

    pub fn suiting_controls(&self) -> Vec<Control> {
        use Control::*;
        let Some(arrays) = self.subject.arrays() else {
            let (has_head, has_model) = (self.has(Need::Head), self.has(Need::Model));
            let (is_room, trains) =
                (self.settings.scene == SceneName::Room, !self.learning.in_use().is_empty());
            return chosen([
                (Query, has_head),
                (Temperature, has_head),
                (Scene, true),
                (Rule, !has_model),
                (Points, true),
                (Up, true),
                (File, true),
                (Item, self.batch().len() > 1),
                (Train, trains),
                (Model, trains || is_room),
                (Seed, trains),
                (Room, is_room),
                (Chairs, trains || is_room),
            ]);
        };
        chosen([
            (Query, true),
            (Temperature, true),
            (Scene, true),
            (Up, self.has(Need::Places)),
            (File, true),
            (Shuffle, true),
            (Forget, self.has(Need::Values) || self.head.mask.is_some()),
            (Layer, arrays.sizes.layers > 1),
            (Head, arrays.sizes.heads > 1),
        ])
    }
}
