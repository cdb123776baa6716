//! The words and numbers under a picture. They stay text, so they can be read out and copied.

use crate::text::{Language, Message, escape};

pub enum Note {
    Text(Message),
    Table(Table),
}

#[derive(Default)]
pub struct Table {
    pub head: Vec<Message>,
    pub rows: Vec<TableRow>,
}

#[derive(Default)]
pub struct TableRow {
    /// The first is the row's heading.
    pub cells: Vec<Message>,
    /// On the query's path.
    pub lit: bool,
}

impl TableRow {
    pub fn new(heading: Message, cells: impl IntoIterator<Item = String>) -> Self {
        let cells = [heading].into_iter().chain(cells.into_iter().map(Message::from)).collect();
        Self { cells, ..Self::default() }
    }

    pub fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }
}

/// Escaped, with subscript letters as markup: phones lack fonts for some of them.
pub fn rich_text(text: &str) -> String {
    let mut html = String::new();
    for c in escape(text).chars() {
        match "ᵢⱼₖ".chars().position(|subscript| subscript == c) {
            Some(at) => html.extend(["<sub>", &"ijk"[at..=at], "</sub>"]),
            None => html.push(c),
        }
    }
    html.replace("</sub><sub>", "")
}

pub fn to_html(notes: &[Note], language: Language) -> String {
    let text = |message: &Message| rich_text(message.get(language));
    let mut html = String::new();
    for note in notes {
        match note {
            Note::Text(message) => html.extend(["<p>", &text(message), "</p>"]),
            Note::Table(table) => {
                html += "<div class=table><table><tr>";
                for heading in table.head.iter().map(text) {
                    let open = if heading.is_empty() { "<td>" } else { "<th scope=col>" };
                    html.extend([open, &heading]);
                }
                for row in &table.rows {
                    html += if row.lit { "<tr class=lit>" } else { "<tr>" };
                    html.extend(["<th scope=row>", &text(&row.cells[0])]);
                    for cell in &row.cells[1..] {
                        html.extend(["<td>", &text(cell)]);
                    }
                }
                html += "</table></div>";
            }
        }
    }
    html
}
