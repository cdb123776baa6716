//! The words and numbers under a picture. They stay text, so they can be read out and copied.

use crate::text::{Language, Message, escape, number};

pub enum Note {
    Text(Message),
    /// How to use the panel, which a still picture leaves out.
    Hint(Message),
    Table(Table),
    /// With what a click does.
    Button(Message, &'static str),
    Progress(Message, f64),
}

#[derive(Default)]
pub struct Table {
    /// A formula, in which `_` puts the next letter in subscript.
    pub caption: &'static str,
    pub head: Vec<Message>,
    pub rows: Vec<TableRow>,
}

pub struct TableRow {
    pub heading: Message,
    pub cells: Vec<Cell>,
    /// On the query's path.
    pub lit: bool,
}

pub struct Cell {
    pub text: Message,
    pub field: Option<Field>,
}

/// An editable entry of a setting that holds a matrix.
pub struct Field {
    pub setting: &'static str,
    pub entry: usize,
    pub label: Message,
}

impl<T: Into<Message>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), field: None }
    }
}

impl Cell {
    pub fn editable(value: f64, field: Field) -> Self {
        Self { text: number::editable(value).into(), field: Some(field) }
    }
}

impl TableRow {
    pub fn new(heading: Message, cells: impl IntoIterator<Item: Into<Cell>>) -> Self {
        Self { heading, cells: cells.into_iter().map(Into::into).collect(), lit: false }
    }

    pub fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }
}

impl Note {
    pub fn table(head: Vec<Message>, rows: Vec<TableRow>) -> Self {
        Self::Table(Table { caption: "", head, rows })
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
    let html = |note: &Note| match note {
        Note::Text(message) => format!("<p>{}</p>", text(message)),
        Note::Hint(message) => format!("<p class=hint>{}</p>", text(message)),
        Note::Table(table) => table_html(table, language),
        Note::Button(label, action) => {
            format!("<button type=button data-does={action}>{}</button>", text(label))
        }
        Note::Progress(label, share) => progress_html(label, *share, language),
    };
    notes.iter().map(html).collect()
}

pub fn progress_html(label: &Message, share: f64, language: Language) -> String {
    format!("<label>{} <progress value={share:.3}></progress></label>", escape(label.get(language)))
}

fn table_html(table: &Table, language: Language) -> String {
    let text = |message: &Message| rich_text(message.get(language));
    // A table may be wider than a phone, and the keyboard must be able to scroll it.
    let mut html = String::new();
    if table.caption.is_empty() {
        html += "<div class=table tabindex=0><table>";
    } else {
        html += "<div class='table matrix' tabindex=0><table><caption>";
        for (index, piece) in table.caption.split('_').enumerate() {
            let (subscript, rest) = piece.split_at(usize::from(index > 0));
            html.extend(["<sub>", subscript, "</sub>", &rich_text(rest)]);
        }
        html += "</caption>";
    }
    html += "<tr>";
    for heading in table.head.iter().map(text) {
        html.extend([if heading.is_empty() { "<td>" } else { "<th scope=col>" }, &heading]);
    }
    for row in &table.rows {
        html.extend([
            if row.lit { "<tr class=lit>" } else { "<tr>" },
            "<th scope=row>",
            &text(&row.heading),
        ]);
        for cell in &row.cells {
            html += &match &cell.field {
                None => format!("<td>{}", text(&cell.text)),
                Some(Field { setting, entry, label }) => format!(
                    "<td><input type=text autocomplete=off data-sets={setting} data-entry={entry} value=\"{}\" aria-label=\"{}\">",
                    escape(cell.text.get(language)),
                    escape(label.get(language)),
                ),
            };
        }
    }
    html + "</table></div>"
}
