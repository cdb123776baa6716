//! The weights on the picture whose patches the keys are.

use super::{PickMode, Spec};
use crate::arrays::Picture;
use crate::cloud::Grid;
use crate::plot::drawing::{Align, Image};
use crate::plot::matrix::colour_bar;
use crate::plot::notes::Note;
use crate::plot::palette::Colour;
use crate::plot::scale::WeightScale;
use crate::plot::shading::{self, Shading, brief};
use crate::plot::targets::Target;
use crate::plot::typography::{ellipsize, label_width};
use crate::plot::{Drawing, Rect, View, masked};
use crate::scene::Scene;
use crate::scene::bins::shrink;
use crate::scene::column::COLUMN;
use crate::text::finding;

pub const SPEC: Spec = Spec {
    job: Some(&COLUMN),
    picks: PickMode::Places,
    columns: 2,
    fitted_height: |view, width| Some(Layout::new(view.scene, width)?.shaded.bottom() + BAR_HEIGHT),
    ..Spec::new(finding::image_title, draw, notes, shading::summary)
};

const TALLEST: f64 = 440.0;
/// From this width, the plain picture stands beside the shaded one.
const ROOM_FOR_TWO: f64 = 520.0;
const GAP: f64 = 10.0;
const BAR_HEIGHT: f64 = 36.0;
const CHIP: [f64; 2] = [104.0, 22.0];
/// More tokens than this in front of the patches get no chips.
const MAX_CHIPS: usize = 24;
/// How much of the picture shows through the heaviest patch.
const TRANSLUCENCY: f64 = 0.15;

struct Layout {
    grid: Grid,
    /// For the tokens in front of the patches.
    chips: Vec<Rect>,
    plain: Option<Rect>,
    shaded: Rect,
}

impl Layout {
    fn new(scene: &Scene, width: f64) -> Option<Self> {
        let (grid, picture) = (scene.keys.grid?, scene.dataset.picture());
        let [across, down] = picture.map_or([grid.columns, grid.rows], |it| [it.width, it.height]);
        let per_line = ((width - 4.0) / (CHIP[0] + 4.0)).max(1.0) as usize;
        let chip = |index: usize| {
            let [x, y] = [index % per_line, index / per_line].map(|it| it as f64);
            Rect::new(3.0 + x * (CHIP[0] + 4.0), 3.0 + y * (CHIP[1] + 5.0), CHIP[0], CHIP[1])
        };
        let chips: Vec<Rect> = (0..grid.front.min(MAX_CHIPS)).map(chip).collect();
        let top = chips.last().map_or(3.0, |last| last.bottom() + 7.0);
        let are_two = picture.is_some() && width >= ROOM_FOR_TWO;
        let room = if are_two { (width - 6.0 - GAP) / 2.0 } else { width - 6.0 };
        let zoom = (room.max(1.0) / across as f64).min(TALLEST / down as f64);
        let first = Rect::new(3.0, top, zoom * across as f64, zoom * down as f64).at_least(1.0);
        let shaded = if are_two { Rect { x: first.right() + GAP, ..first } } else { first };
        Some(Self { grid, chips, plain: are_two.then_some(first), shaded })
    }

    /// Where a key is in one of the pictures, or else its chip.
    fn area(&self, picture: Rect, key: usize) -> Option<Rect> {
        match self.grid.place(key) {
            Some([row, column]) => {
                Some(picture.row(row, self.grid.rows).column(column, self.grid.columns))
            }
            None => self.chips.get(key).copied(),
        }
    }
}

/// Rows of a vision model differ so much that a scale for all would leave most of them blank.
/// This one fits the patches in the query's row at T = 1, so that it still shows what T does.
fn scale_of(scene: &Scene, shading: &Shading, grid: Grid) -> WeightScale {
    let peak = match shading.is_column {
        true => shading.weights[grid.front..].iter().flatten().copied().reduce(f64::max),
        false => scene.attention.row_peak(scene.query.index, grid.front),
    };
    WeightScale::of(scene).up_to(peak.unwrap_or_default().abs().max(3.0 / scene.len() as f64))
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, shading) = (view.scene, view.palette, Shading::of_keys(view));
    let Some(layout) = Layout::new(scene, drawing.area.width) else { return };
    let (scale, area) = (scale_of(scene, &shading, layout.grid), layout.shaded);
    if let Some(picture) = scene.dataset.picture() {
        if let Some(plain) = layout.plain {
            drawing.image(plain, recoloured(picture, |colour| colour));
        }
        drawing.image(area, recoloured(picture, |colour| faded(colour, palette.background)));
    }
    draw_patches(view, drawing, &layout, &shading, scale);
    for (key, &chip) in layout.chips.iter().enumerate() {
        let level =
            shading.weights[key].filter(|_| !scene.keys.is_hidden(key)).map(|it| scale.level(it));
        drawing.fill_rect(chip, level.map_or(palette.grey(0.06), |it| palette.ramp(it)));
        let ink = level.map_or(palette.muted(), |it| palette.text_on(it));
        let (weight, [_, y]) = (shading.weights[key].map(brief).unwrap_or_default(), chip.centre());
        let name = ellipsize(
            scene.keys.tag(key).get(view.language),
            CHIP[0] - 14.0 - label_width(&weight),
        );
        drawing.label([chip.x + 5.0, y], &name, Align::Left, ink);
        drawing.label([chip.right() - 5.0, y], &weight, Align::Right, ink);
    }
    let pictures = || layout.plain.into_iter().chain([area]);
    let query = (scene.is_self_attention() && !shading.is_column).then_some(scene.query.index);
    let other = scene.shows_other().then_some(scene.other);
    for (key, colour) in [(other, palette.text), (query, palette.accent)] {
        for marked in pictures().filter_map(|picture| layout.area(picture, key?)) {
            drawing.stroke_rect(marked.expand(-1.0), 4.0, palette.background);
            drawing.stroke_rect(marked, 2.0, colour);
        }
    }
    let bar = Rect::new(area.x + 6.0, area.bottom() + 8.0, (area.width - 30.0).max(120.0), 8.0);
    colour_bar(view, drawing, bar, scale);
    let layout = &layout;
    let keys =
        |picture| (0..scene.len()).filter_map(move |key| Some((layout.area(picture, key)?, key)));
    drawing.targets.extend(pictures().rev().map(|picture| Target::Keys(keys(picture).collect())));
}

fn recoloured(picture: &Picture, recolour: impl Fn(Colour) -> Colour) -> Image {
    let pixel = |&[red, green, blue, _]: &[u8; 4]| recolour(Colour([red, green, blue])).rgba();
    let pixels = picture.pixels.iter().map(pixel).collect();
    Image { width: picture.width, height: picture.height, pixels }
}

/// Nearly grey, and nearer the background, so that no colour of the picture passes for weight.
fn faded(Colour(channels): Colour, Colour(background): Colour) -> Colour {
    let [red, green, blue] = channels.map(u16::from);
    let grey = (red + 2 * green + blue) / 4;
    Colour(std::array::from_fn(|it| {
        ((2 * u16::from(channels[it]) + 8 * grey + 6 * u16::from(background[it])) / 16) as u8
    }))
}

fn draw_patches(
    view: &View,
    drawing: &mut Drawing,
    layout: &Layout,
    shading: &Shading,
    scale: WeightScale,
) {
    let (palette, area, has_picture) =
        (view.palette, layout.shaded, view.scene.dataset.picture().is_some());
    let cells = Vec::from_iter(
        shading.weights[layout.grid.front..].iter().map(|it| it.map(|it| it as f32)),
    );
    let (cells, width) = shrink(&cells, layout.grid.columns, drawing.resolution(area));
    let pixel = |cell: &Option<f32>| {
        let level = cell.map(|weight| scale.level(weight.into()));
        let [red, green, blue, _] =
            level.map_or(masked::grey(palette), |it| palette.ramp(it)).rgba();
        let opacity = level.map_or(1.0, |it| (1.5 * it.abs()).min(1.0)) * (1.0 - TRANSLUCENCY);
        [red, green, blue, if has_picture { (255.0 * opacity) as u8 } else { 255 }]
    };
    drawing.image(
        area,
        Image { width, height: cells.len() / width, pixels: cells.iter().map(pixel).collect() },
    );
    drawing.stroke_rect(area, 1.0, palette.grey(0.3));
}

fn notes(view: &View) -> Vec<Note> {
    let (scene, shading) = (view.scene, Shading::of_keys(view));
    let masked = shading.weights.contains(&None).then(crate::text::panels::grey_cells);
    let hint = match () {
        _ if scene.shows_column() => Some(finding::pick_key()),
        _ => scene.is_self_attention().then(finding::pick_patch),
    };
    let legend = finding::patch_legend().followed_by(masked);
    let column = Shading::cross_column_note(view).into_iter();
    column.chain([shading.note(), Note::Text(legend)]).chain(hint.map(Note::Hint)).collect()
}
