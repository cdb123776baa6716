//! The visible panels as one still picture, with their titles and notes set as text.

mod page;
mod svg;

use std::ops::Range;

pub use svg::to_svg;

use super::View;
use super::drawing::Drawing;
use super::notes::Note;
use super::paint::{Surface, paint};
use super::panels::{Spec, specs, summary, summary_parts};
use crate::scene::caption;
use crate::scene::notices::notices;
use crate::text::Message;
use page::{COLUMN, GAP, Page, span};

/// The pixel ratio of its images, so that they stay sharp when it is enlarged.
const RATIO: f64 = 2.0;
const MAX_COLUMNS: usize = 3;
/// A plot that is lower than this goes under the panel before it.
const FLAT: f64 = 200.0;

pub struct Poster {
    /// As large as the whole.
    pub background: Drawing,
    /// Each with its top left corner, and the text last.
    drawings: Vec<(Drawing, [f64; 2])>,
    /// What a screen reader says of it.
    description: Message,
}

impl Poster {
    /// The panels keep their order, from left to right and then down.
    pub fn new(view: &View) -> Self {
        let all: Vec<&Spec> = specs(view.scene).collect();
        let (stacks, count) = arrange(&all);
        let (mut drawings, mut page) = (Vec::new(), Page::new(view, RATIO));
        (page.x, page.y) = (GAP, GAP);
        let heading = caption::heading(view.scene);
        if view.scene.has_own_arrays() && !heading.is_empty() {
            page.paragraph(&heading, span(count));
            page.y += GAP / 2.0;
        }
        let mut parts = [summary_parts(view), notices(view.scene)].concat();
        let description = summary(view).followed_by(notices(view.scene));
        let (mut top, mut bottom) = (page.y, page.y);
        for Stack { panels, columns } in stacks {
            if columns.start == 0 {
                top = bottom;
            }
            page.y = top;
            for spec in panels {
                page.x = GAP + columns.start as f64 * (COLUMN + GAP);
                let notes = (spec.notes)(view);
                parts.retain(|part| {
                    !notes.iter().any(|it| matches!(it, Note::Text(text) if text == part))
                });
                drawings.push(set_panel(view, &mut page, spec, &notes, columns.len()));
            }
            bottom = bottom.max(page.y);
        }
        // The controls and the notices are not in the picture, so the caption has what they say,
        // unless a note has said it.
        (page.x, page.y) = (GAP, bottom);
        page.paragraph(&Message::sentences(parts), span(count));
        let mut background = Drawing::new(span(count) + 2.0 * GAP, (page.y + GAP).ceil(), RATIO);
        background.fill_rect(background.area, view.palette.background);
        drawings.push((page.text, [0.0, 0.0]));
        Self { background, drawings, description }
    }

    /// All but the background.
    pub fn paint(&self, font: &str, surface: &mut impl Surface) {
        self.drawings.iter().for_each(|(drawing, origin)| paint(drawing, *origin, font, surface));
    }
}

/// Panels that stand one under another, and the columns that they take.
struct Stack<'a> {
    panels: &'a [&'static Spec],
    columns: Range<usize>,
}

/// The stacks in reading order, and the number of columns.
fn arrange<'a>(all: &'a [&'static Spec]) -> (Vec<Stack<'a>>, usize) {
    let groups = || all.chunk_by(|_, next| next.plot_height < FLAT);
    let width = |panels: &[&Spec]| panels.iter().map(|spec| spec.columns).fold(1, usize::max);
    let count = groups().map(width).sum::<usize>().clamp(1, MAX_COLUMNS);
    let (mut stacks, mut end) = (Vec::new(), 0);
    for panels in groups() {
        let start = if end + width(panels) > count { 0 } else { end };
        end = start + width(panels);
        stacks.push(Stack { panels, columns: start..end });
    }
    // Where the last row has room left, its flat plots stand there instead.
    if let Some(last) = stacks.last_mut().filter(|last| end < count && last.panels.len() > 1) {
        let (first, flat) = last.panels.split_at(1);
        last.panels = first;
        stacks.push(Stack { panels: flat, columns: end..count });
    }
    (stacks, count)
}

/// Sets a panel's title and notes at the cursor, and returns its plot.
fn set_panel(
    view: &View,
    page: &mut Page,
    spec: &Spec,
    notes: &[Note],
    columns: usize,
) -> (Drawing, [f64; 2]) {
    page.title(&(spec.title)());
    let height = (spec.fitted_height)(view, span(columns)).unwrap_or(spec.plot_height);
    let (mut plot, origin) = (Drawing::new(span(columns), height, RATIO), [page.x, page.y + 4.0]);
    // At its own size and a pixel ratio of 1, a viewer would drop cells that are any finer.
    plot.cell_ratio = 1.0;
    (spec.draw)(view, &mut plot);
    page.y += height + 8.0;
    page.notes(notes, columns);
    page.y += GAP;
    (plot, origin)
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;
    use crate::plot::drawing::Mark;
    use crate::plot::panels::spec;
    use crate::plot::tests::palette;
    use crate::scene::tests::scene;
    use crate::settings::Panel::*;
    use crate::text::Language;

    #[wasm_bindgen_test(unsupported = test)]
    fn the_caption_does_not_repeat_a_note() {
        let (scene, jobs) = (scene("scene=room panels=race"), Default::default());
        let palette = palette();
        let poster = Poster::new(&View::still(&scene, &jobs, Language::English, &palette));
        let marks = poster.drawings.iter().flat_map(|(drawing, _)| &drawing.marks);
        let labels = marks.filter_map(|(mark, _)| match mark {
            Mark::Label { text, .. } => Some(text.as_str()),
            _ => None,
        });
        assert_eq!(labels.filter(|it| it.contains("These are the right")).count(), 1);
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn a_flat_plot_goes_under_its_neighbour_unless_that_leaves_a_row_half_empty() {
        let columns = |panels: &[_]| {
            let all = Vec::from_iter(panels.iter().copied().map(spec));
            Vec::from_iter(arrange(&all).0.into_iter().map(|stack| stack.columns))
        };
        assert_eq!(columns(&[Cloud, Heatmap, Row, Output]), [0..1, 1..2, 2..3]);
        let text = columns(&[Text, Ranking, Overview, Heatmap, Output, Row]);
        assert_eq!(text, [0..3, 0..1, 1..2, 2..3, 0..1, 1..3]);
    }
}
