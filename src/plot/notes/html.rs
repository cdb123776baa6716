//! Notes as markup. Users' text is escaped here.

use std::ops::Range;

use super::{Cell, Field, Note, Tab, Table, symbols};
use crate::plot::palette::Role;
use crate::plot::typography::{is_wide, text_width};
use crate::settings::Choice;
use crate::text::{Language, Message, escape};

/// These follow `panels.css`, and are in a drawing's pixels.
const TABLE_TEXT: f64 = 11.7;
const CELL_PADDING: f64 = 4.0;
const FIELD_WIDTH: f64 = 46.0;
const WIDEST_HEADING: f64 = 84.0;
const TINT_STEPS: f64 = 5.0;

/// Escapes text, and turns subscript letters into markup, since phones lack fonts for some of them.
pub fn rich_text(text: &str) -> String {
    let html = escape(text).replace('ᵢ', "<sub>i</sub>").replace('ⱼ', "<sub>j</sub>");
    html.replace('ₖ', "<sub>k</sub>").replace("</sub><sub>", "")
}

/// The notes as HTML. A table that is wider than `room` continues underneath.
pub fn to_html(notes: &[Note], language: Language, room: f64) -> String {
    let text = |message: &Message| rich_text(message.get(language));
    let html = |note: &Note| match note {
        Note::Text(message) => format!("<p>{}</p>", text(message)),
        Note::Hint(message) => format!("<p class=hint>{}</p>", text(message)),
        Note::Table(table) => {
            let kind = if table.caption.is_empty() { "" } else { " matrix" };
            let tables: String = column_groups(table, language, room)
                .into_iter()
                .map(|it| table_html(table, it, language))
                .collect();
            format!("<div class='table{kind}{}'>{tables}</div>", class_of(table.role))
        }
        Note::Button(label, action) => {
            let action = action.as_str();
            format!("<button type=button part={action} data-does={action}>{}</button>", text(label))
        }
        Note::Progress(label, share) => progress_html(label, *share, language),
        Note::Tabs(setting, label, tabs) => {
            let tabs: String =
                tabs.iter().map(|tab| tab_html(setting.as_str(), tab, language)).collect();
            format!("<div class=tabs role=group aria-label='{}'>{tabs}</div>", text(label))
        }
        Note::Group(notes) => format!("<div class=group>{}</div>", to_html(notes, language, room)),
    };
    notes.iter().map(html).collect()
}

pub fn progress_html(label: &Message, share: f64, language: Language) -> String {
    format!("<label>{} <progress value={share:.3}></progress></label>", escape(label.get(language)))
}

fn class_of(role: Option<Role>) -> &'static str {
    match role {
        None => "",
        Some(Role::Query) => " query",
        Some(Role::Key) => " key",
        Some(Role::Value) => " value",
    }
}

fn formula_html(formula: &str) -> String {
    let symbol = |(letter, is_subscript, role): (char, bool, Option<Role>)| {
        let (tag, letter) =
            (if is_subscript { "sub" } else { "b" }, rich_text(&letter.to_string()));
        if is_subscript || role.is_some() {
            format!("<{tag} class='{}'>{letter}</{tag}>", class_of(role))
        } else {
            letter
        }
    };
    symbols(formula).map(symbol).collect()
}

fn tab_html(setting: &str, tab: &Tab, language: Language) -> String {
    format!(
        "<button type=button data-sets={setting} value={} aria-pressed={} class='{}'><span>{}</span> {}</button>",
        tab.value,
        tab.is_current,
        if tab.is_changed { "changed" } else { "" },
        escape(tab.name.get(language)),
        formula_html(tab.symbol)
    )
}

/// The least width of a cell's text, which wraps at spaces, and in Chinese anywhere.
fn widest_word(text: &str) -> f64 {
    text.split(|c| c == ' ' || is_wide(c))
        .map(|word| text_width(word, TABLE_TEXT))
        .fold(TABLE_TEXT, f64::max)
}

/// Splits the columns into groups of about equal size that each fit beside the rows' headings.
fn column_groups(table: &Table, language: Language, room: f64) -> Vec<Range<usize>> {
    let min_width = |cell: &Cell, is_bold: bool| {
        let widest = widest_word(cell.text.get(language)) * if is_bold { 1.1 } else { 1.0 };
        // A field's text must not count, or typing could move it to another group.
        CELL_PADDING + if cell.field.is_some() { FIELD_WIDTH } else { widest }
    };
    let mut widths: Vec<f64> =
        table.head.iter().map(|it| min_width(it, false).min(WIDEST_HEADING)).collect();
    for row in &table.rows {
        widths[0] = widths[0]
            .max(min_width(&row.heading, row.is_highlighted).min(WIDEST_HEADING) + CELL_PADDING);
        for (width, cell) in widths[1..].iter_mut().zip(&row.cells) {
            *width = width.max(min_width(cell, row.is_highlighted && table.caption.is_empty()));
        }
    }
    let (headings, columns) = (widths[0], &widths[1..]);
    let fits =
        |&size: &usize| columns.chunks(size).all(|it| headings + it.iter().sum::<f64>() <= room);
    let size =
        (1..columns.len()).map(|count| columns.len().div_ceil(count)).find(fits).unwrap_or(1);
    (0..columns.len()).step_by(size).map(|from| from..columns.len().min(from + size)).collect()
}

fn table_html(table: &Table, columns: Range<usize>, language: Language) -> String {
    let level_of = table.levels();
    let cell_html = |tag: &str, cell: &Cell| {
        let text = cell.text.get(language);
        let tint = level_of(cell).map(|level| {
            format!(
                " tint{}{}",
                (level.abs() * TINT_STEPS).round() as u8,
                if level < 0.0 { " negative" } else { "" }
            )
        });
        let classes = [
            class_of(cell.role),
            &tint.unwrap_or_default(),
            if cell.is_changed { " changed" } else { "" },
            if widest_word(text) > WIDEST_HEADING { " long" } else { "" },
        ]
        .concat();
        let content = match &cell.field {
            None => rich_text(text),
            Some(Field { setting, entry, label }) => format!(
                "<input type=text autocomplete=off data-sets={} data-entry={entry} {}value=\"{}\" aria-label=\"{}\">",
                setting.as_str(),
                if text.chars().count() > 4 { "data-long " } else { "" },
                escape(text),
                escape(label.get(language))
            ),
        };
        // A heading with no text would be read out as one.
        format!("<{} class='{classes}'>{content}", if text.is_empty() { "td" } else { tag })
    };
    let mut html = String::from("<table>");
    if columns.start == 0 && !table.caption.is_empty() {
        html.extend(["<caption>", &formula_html(table.caption), "</caption>"]);
    }
    html += "<tr>";
    html.extend(
        table.head[..1]
            .iter()
            .chain(&table.head[1..][columns.clone()])
            .map(|it| cell_html("th scope=col", it)),
    );
    for row in &table.rows {
        html.extend([
            if row.is_highlighted { "<tr class=lit>" } else { "<tr>" },
            &cell_html("th scope=row", &row.heading),
        ]);
        html.extend(
            row.cells.iter().take(columns.end).skip(columns.start).map(|it| cell_html("td", it)),
        );
    }
    html + "</table>"
}
