//! The panels and the controls that suit a scene, where nobody has named any.

use super::{Need, Scene};
use crate::settings::{Control, Panel};

fn chosen<T>(offers: impl IntoIterator<Item = (T, bool)>) -> Vec<T> {
    offers.into_iter().filter(|(_, suits)| *suits).map(|(it, _)| it).collect()
}

impl Scene {
    pub fn panels(&self) -> Vec<Panel> {
        use Panel::*;
        let suiting = || {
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
        use Control::*;
        let suiting = || {
            let Some(arrays) = self.subject.arrays() else {
                return vec![Query, Temperature, Scene, Rule, Points, Up, File];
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
        };
        self.settings.controls.clone().unwrap_or_else(suiting)
    }
}
