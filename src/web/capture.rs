//! The figure as a still picture: on paper, and as SVG.

use super::canvas::Sheet;
use super::figure::Figure;
use super::host;
use crate::plot::{Image, View, panels, svg};

impl Figure {
    /// Printing waits for no frame, so the picture is drawn here and now.
    pub fn set_printing(&mut self, printing: bool) {
        self.schedule.printing = printing;
        self.follow_host();
        self.draw();
        self.announce();
    }

    pub fn svg(&mut self) -> String {
        self.jobs.catch_up(&self.scene, &panels::work(&self.scene));
        let palette = host::palette(&self.root);
        let view = View::still(&self.scene, &self.jobs, self.language, &palette);
        let encode = |image: &Image| {
            let sheet = Sheet::new().inspect(|sheet| sheet.put(image));
            sheet.and_then(|it| it.canvas.to_data_url().ok()).unwrap_or_default()
        };
        svg::to_svg(&view, &encode)
    }
}
