//! Typesets titles, paragraphs and tables as marks, downwards from a cursor.

use crate::plot::View;
use crate::plot::drawing::{Align, Drawing, Rect};
use crate::plot::notes::{Cell, Note, Table, symbols};
use crate::plot::typography::{is_wide, text_width};
use crate::text::Message;

pub const COLUMN: f64 = 440.0;
pub const GAP: f64 = 24.0;
const LINE_HEIGHT: f64 = 19.0;
/// The side of the triangle that marks a changed cell.
const MARK: f64 = 6.0;
const NOTE_SIZE: f64 = 13.0;

/// The width of so many columns with the gaps between them.
pub fn span(columns: usize) -> f64 {
    columns as f64 * (COLUMN + GAP) - GAP
}

pub struct Page<'a> {
    view: &'a View<'a>,
    pub text: Drawing,
    pub x: f64,
    pub y: f64,
}

impl<'a> Page<'a> {
    pub fn new(view: &'a View<'a>, ratio: f64) -> Self {
        Self { view, text: Drawing::new(0.0, 0.0, ratio), x: 0.0, y: 0.0 }
    }

    fn line(&mut self, text: &str, size: f64) {
        let at = [self.x, self.y + LINE_HEIGHT / 2.0];
        self.text.sized_label(at, text, size, Align::Left, self.view.palette.text);
        self.y += LINE_HEIGHT;
    }

    pub fn title(&mut self, title: &Message) {
        let (at, text) = ([self.x, self.y + LINE_HEIGHT / 2.0], title.get(self.view.language));
        self.text.bold_label(at, text, 15.0, Align::Left, self.view.palette.text);
        self.y += LINE_HEIGHT;
    }

    /// Sets notes in columns of about equal height. A table stays with the text that leads to it.
    pub fn notes(&mut self, notes: &[Note], columns: usize) {
        let blocks = || {
            notes.chunk_by(|a, b| {
                !matches!((a, b), (Note::Table(_), Note::Text(_)) | (Note::Group(_), _))
            })
        };
        let width = if blocks().count() > 1 { COLUMN } else { span(columns) };
        let height = |notes: &[Note]| {
            let mut draft = Page::new(self.view, 1.0);
            draft.group(notes, width);
            draft.y
        };
        let (top, share) = (self.y, height(notes) / columns as f64);
        let heights: Vec<f64> = blocks().map(height).collect();
        let (mut done, mut column, mut bottom) = (0.0, 1, top);
        for (block, height) in blocks().zip(heights) {
            if done > 0.0 && done + height / 2.0 > share * column as f64 && column < columns {
                (self.x, self.y, column) = (self.x + COLUMN + GAP, top, column + 1);
            }
            self.group(block, width);
            (done, bottom) = (done + height, bottom.max(self.y));
        }
        self.y = bottom;
    }

    fn group(&mut self, notes: &[Note], width: f64) {
        for note in notes {
            match note {
                Note::Text(message) => self.paragraph(message, width),
                Note::Table(table) => self.table(table),
                Note::Group(notes) => self.group(notes, width),
                Note::Hint(_) | Note::Button(..) | Note::Progress(..) | Note::Tabs(..) => {}
            }
        }
    }

    pub fn paragraph(&mut self, message: &Message, width: f64) {
        let mut line = String::new();
        for word in message.get(self.view.language).split_inclusive(|c| c == ' ' || is_wide(c)) {
            let closes = word.starts_with(['，', '。', '、', '；', '：', '）', '」']);
            if !closes
                && text_width(&line, NOTE_SIZE) + text_width(word, NOTE_SIZE) > width - NOTE_SIZE
            {
                self.line(&std::mem::take(&mut line), NOTE_SIZE);
            }
            line += word;
        }
        self.line(&line, NOTE_SIZE);
    }

    /// Sets a formula letter by letter, since plotters has no subscripts.
    fn formula(&mut self, formula: &str) {
        let (palette, mut x) = (self.view.palette, self.x);
        for (letter, is_subscript, role) in symbols(formula) {
            let (size, drop) = if is_subscript { (10.0, 4.0) } else { (NOTE_SIZE, 0.0) };
            let (letter, colour) =
                (letter.to_string(), role.map_or(palette.text, |it| palette.of(it)));
            let width = 1.08 * text_width(&letter, size);
            let at = [x + width / 2.0, self.y + LINE_HEIGHT / 2.0 + drop];
            self.text.bold_label(at, &letter, size, Align::Centre, colour);
            x += width;
        }
        self.y += LINE_HEIGHT;
    }

    fn table(&mut self, table: &Table) {
        let (language, palette) = (self.view.language, self.view.palette);
        if !table.caption.is_empty() {
            self.formula(table.caption);
        }
        let mut rows: Vec<(bool, Vec<&Cell>)> = vec![(false, table.head.iter().collect())];
        for row in &table.rows {
            rows.push((row.is_highlighted, [&row.heading].into_iter().chain(&row.cells).collect()));
        }
        let mut ems = vec![0.0; table.head.len()];
        for (_, cells) in &rows {
            for (widest, cell) in ems.iter_mut().zip(cells) {
                *widest = f64::max(*widest, text_width(cell.text.get(language), 1.0) + 1.0);
            }
        }
        let (em, level_of) = (COLUMN / ems.iter().sum::<f64>(), table.levels());
        let hue = table.role.map_or(palette.weight, |role| palette.of(role));
        for (is_highlighted, cells) in &rows {
            let band = Rect::new(self.x, self.y, COLUMN, LINE_HEIGHT);
            if *is_highlighted {
                self.text.fill_rect(band, palette.tint(palette.accent, 0.12));
            }
            let mut left = self.x;
            for (column, (cell, width)) in cells.iter().zip(&ems).enumerate() {
                let area = Rect::new(left, self.y, width * em, LINE_HEIGHT);
                if let Some(level) = level_of(cell) {
                    let hue = if level < 0.0 { palette.negative } else { hue };
                    self.text.fill_rect(area, palette.tint(hue, 0.42 * level.abs()));
                }
                if cell.is_changed {
                    let [x, y] = [area.x + 4.0, area.y + 1.0];
                    self.text.polygon(vec![[x, y], [x + MARK, y], [x, y + MARK]], palette.text);
                }
                let (x, align) = if column == 0 {
                    (left + 4.0, Align::Left)
                } else {
                    (area.right() - 4.0, Align::Right)
                };
                let colour = cell.role.map_or(palette.text, |role| palette.of(role));
                let (at, size) = ([x, area.centre()[1]], em.min(NOTE_SIZE));
                self.text.sized_label(at, cell.text.get(language), size, align, colour);
                left = area.right();
            }
            self.y += LINE_HEIGHT;
        }
        self.y += 10.0;
    }
}
