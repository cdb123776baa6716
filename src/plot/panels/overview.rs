//! A small heatmap of each head, by layer and head.

use plotters::prelude::{LabelAreaPosition, TRANSPARENT};

use super::{PickMode, Spec};
use crate::plot::chart::{self, Linear, units};
use crate::plot::drawing::{Align, Image};
use crate::plot::notes::Note;
use crate::plot::raster::Raster;
use crate::plot::targets::Target;
use crate::plot::{Drawing, Hit, Rect, View, masked};
use crate::scene::Scene;
use crate::scene::bins::{Cell, shrink};
use crate::scene::overview::{OVERVIEW, Thumbnails};
use crate::text::{Message, lesson, panels};

pub const SPEC: Spec = Spec {
    job: Some(&OVERVIEW),
    picks: PickMode::Head,
    fitted_height: |view, width| Some(Grid::new(view.scene, width).area.bottom() + 4.0),
    ..Spec::new(panels::overview_title, draw, notes, summary)
};

const LARGEST_TILE: f64 = 150.0;
/// The least and the most height that the tiles may take. More layers get more.
const TALLEST: [f64; 2] = [400.0, 640.0];

struct Grid {
    area: Rect,
    across: usize,
    down: usize,
    /// Whether each row is a layer, with numbers on the axes. Otherwise the heads wrap.
    is_layered: bool,
}

impl Grid {
    fn new(scene: &Scene, width: f64) -> Self {
        let [layers, heads] = scene.dataset.grid();
        let is_layered = layers > 1;
        let across =
            if is_layered || heads <= 3 { heads } else { (heads as f64).sqrt().ceil() as usize };
        let down = (layers * heads).div_ceil(across);
        let (left, top) = if is_layered { (36.0, 34.0) } else { (3.0, 3.0) };
        let tile = ((width - left - 3.0) / across as f64)
            .min((24.0 * down as f64).clamp(TALLEST[0], TALLEST[1]) / down as f64)
            .clamp(0.1, LARGEST_TILE);
        let area = Rect::new(left, top, tile * across as f64, tile * down as f64);
        Self { area, across, down, is_layered }
    }

    fn tile(&self, index: usize) -> Rect {
        let side = self.area.width / self.across as f64;
        let [x, y] = [index % self.across, index / self.across].map(|at| at as f64 * side);
        Rect::new(self.area.x + x, self.area.y + y, side, side)
    }

    /// The margin round each head's picture. Tiny tiles have none.
    fn gap(&self) -> f64 {
        match self.tile(0).width {
            ..6.0 => 0.0,
            side => side / 24.0 + 0.5,
        }
    }

    /// Draws all tiles as one image, since there may be thousands of heads.
    fn draw_tiles(&self, view: &View, drawing: &mut Drawing, thumbnails: &Thumbnails) {
        let mut raster = Raster::new(self.area, drawing.ratio);
        let (table, grey) = (&view.palette.tables().cells, masked::grey(view.palette));
        let cap = colour_cap(view.scene, thumbnails);
        let shade = |cell: &Cell| {
            cell.map_or(grey, |w| table.get(f64::from((w.abs() / cap).sqrt().copysign(w)))).rgba()
        };
        for (index, cells) in
            thumbnails.cells.chunks(thumbnails.rows * thumbnails.columns).enumerate()
        {
            let picture = self.tile(index).expand(-self.gap());
            let (cells, width) = shrink(cells, thumbnails.columns, drawing.resolution(picture));
            let pixels = cells.iter().map(shade).collect();
            raster.stretch(picture, &Image { width, height: cells.len() / width, pixels });
        }
        raster.add_to(drawing);
    }

    fn label_axes(&self, view: &View, drawing: &mut Drawing) {
        let every = (19.0 / self.tile(0).width).ceil() as usize;
        let [layers, heads] = view.scene.dataset.grid_numbers().map(|numbers| {
            let ticks = numbers.iter().enumerate().step_by(every);
            ticks.map(|(index, number)| (index as f64 + 0.5, number.to_string()))
        });
        let heads = Linear::new(0.0, self.across as f64).with_ticks(heads);
        let layers = Linear::new(self.down as f64, 0.0).with_ticks(layers);
        let label_areas = [
            (LabelAreaPosition::Top, self.area.y - 2.0),
            (LabelAreaPosition::Left, self.area.x - 1.0),
        ];
        chart::draw(drawing, self.area, &label_areas, (heads, layers), |chart| {
            chart::mesh(chart, view.palette)
                .disable_mesh()
                .axis_style(TRANSPARENT)
                .set_all_tick_mark_size(units(2.0))
                .x_desc(panels::head_axis().get(view.language))
                .y_desc(panels::layer_axis().get(view.language))
                .draw()
        });
    }
}

/// The weight with the strongest colour, which all heads share. Equal weights stay pale.
fn colour_cap(scene: &Scene, thumbnails: &Thumbnails) -> f32 {
    let least = (30.0 / scene.len() as f32).min(1.0);
    thumbnails
        .cells
        .iter()
        .flatten()
        .fold(least, |cap, weight| if weight.abs() > cap { weight.abs() } else { cap })
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, [layers, heads]) = (view.scene, view.palette, view.scene.dataset.grid());
    let grid = Grid::new(scene, drawing.area.width);
    if let Some(thumbnails) = view.jobs.result(&OVERVIEW) {
        grid.draw_tiles(view, drawing, thumbnails);
    }
    if grid.is_layered {
        grid.label_axes(view, drawing);
    } else if grid.tile(0).width > 40.0 {
        for head in 0..heads {
            let at = [grid.tile(head).right() - 8.0, grid.tile(head).y + 14.0];
            drawing.outlined_label(
                at,
                &scene.dataset.grid_numbers()[1][head].to_string(),
                Align::Right,
                palette.text,
                palette.background,
            );
        }
    }
    let (layer, head) = scene.attention.head_index();
    let [first, last] =
        head.map_or([0, heads - 1], |it| [it; 2]).map(|it| grid.tile(layer * heads + it));
    let chosen = Rect::between(
        [first.x, first.y],
        [if head.is_some() { last } else { grid.area }.right(), last.bottom()],
    );
    // The outline stays in the gap, and clear of the picture: a thin first key would merge with it.
    let outline = (2.0 * grid.gap() - 1.0).clamp(1.0, 3.0);
    drawing.stroke_rect(chosen.expand(1.0 - grid.gap()), outline, palette.accent);
    let button =
        |index| (grid.tile(index), Hit::Head { layer: index / heads, head: index % heads });
    drawing.targets.push(Target::Buttons((0..layers * heads).map(button).collect()));
}

fn summary(view: &View) -> Message {
    panels::overview_summary(view.scene.dataset.grid().iter().product::<usize>())
}

fn notes(view: &View) -> Vec<Note> {
    let scene = view.scene;
    let (m, n) = (scene.queries.shown_len(), scene.keys.shown_len());
    let thumbnails = view.jobs.result::<Thumbnails>(&OVERVIEW);
    let caveats = thumbnails.map(|it| {
        [
            (it.rows < m).then(|| panels::sampled_rows(it.rows, m)),
            (it.columns < n).then(|| panels::binned_keys(n, it.columns)),
            it.cells.contains(&None).then(panels::grey_cells),
        ]
    });
    let text = panels::sentence(&scene.dataset.describe_head(scene.attention.head_index()))
        .followed_by(caveats.into_iter().flatten().flatten());
    let [layers, heads] = scene.dataset.grid();
    let done = thumbnails.map_or(0, |it| it.cells.len() / (it.rows * it.columns));
    let last = match done as f64 / (layers * heads) as f64 {
        share @ ..1.0 => Note::Progress(lesson::computing(), share),
        _ => Note::Hint(panels::overview_hint()),
    };
    vec![Note::Text(text), last]
}
