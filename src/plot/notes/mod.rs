//! The words and numbers under a picture. They stay text, so they can be read out and copied.

mod html;

pub use html::{progress_html, rich_text, to_html};

use super::palette::Role;
use crate::settings::{Action, Setting};
use crate::text::{Message, number};

pub enum Note {
    Text(Message),
    /// How to use the panel, which a still picture leaves out.
    Hint(Message),
    Table(Table),
    /// A button's label and its action.
    Button(Message, Action),
    Progress(Message, f64),
    /// A setting, the label of the row of tabs, and a tab for each value.
    Tabs(Setting, Message, Vec<Tab>),
    /// Notes that stay together wherever the layout puts them.
    Group(Vec<Note>),
}

pub struct Tab {
    pub value: &'static str,
    /// A formula, as in a caption. It stands alone where the name has no room.
    pub symbol: &'static str,
    pub name: Message,
    pub is_current: bool,
    pub is_changed: bool,
}

#[derive(Default)]
pub struct Table {
    /// A formula, in which `_` puts the next letter in subscript.
    pub caption: &'static str,
    /// The role whose hue tints the cells.
    pub role: Option<Role>,
    pub head: Vec<Cell>,
    pub rows: Vec<TableRow>,
}

pub struct TableRow {
    pub heading: Cell,
    pub cells: Vec<Cell>,
    /// Whether the row belongs to the current query.
    pub is_highlighted: bool,
}

#[derive(Default)]
pub struct Cell {
    pub text: Message,
    pub field: Option<Field>,
    pub role: Option<Role>,
    /// The number that tints the cell, relative to the largest in its table.
    pub number: Option<f64>,
    pub is_changed: bool,
}

/// An editable entry of a setting that holds a matrix.
pub struct Field {
    pub setting: Setting,
    pub entry: usize,
    pub label: Message,
}

impl<T: Into<Message>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Cell {
    pub fn editable(value: f64, field: Field) -> Self {
        Self { field: Some(field), ..number::editable(value).into() }
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role: Some(role), ..self }
    }

    pub fn tinted(self, number: f64) -> Self {
        Self { number: Some(number), ..self }
    }
}

impl TableRow {
    pub fn new(heading: impl Into<Cell>, cells: impl IntoIterator<Item: Into<Cell>>) -> Self {
        Self {
            heading: heading.into(),
            cells: cells.into_iter().map(Into::into).collect(),
            is_highlighted: false,
        }
    }

    pub fn highlighted(self, is_highlighted: bool) -> Self {
        Self { is_highlighted, ..self }
    }
}

impl Table {
    /// Returns a function that gives a cell's tint from −1 to 1, if it has a finite number.
    pub fn levels(&self) -> impl Fn(&Cell) -> Option<f64> + use<> {
        let size = |cell: &Cell| cell.number.filter(|it| it.is_finite());
        let sizes = self.rows.iter().flat_map(|row| &row.cells).filter_map(size);
        let largest = sizes.fold(f64::MIN_POSITIVE, |largest, x| x.abs().max(largest));
        move |cell| size(cell).map(|x| (x.abs() / largest).sqrt().copysign(x))
    }
}

impl Note {
    pub fn table(head: Vec<Message>, rows: Vec<TableRow>) -> Self {
        Self::Table(Table {
            head: head.into_iter().map(Cell::from).collect(),
            rows,
            ..Table::default()
        })
    }
}

/// A formula's letters, each with whether it is a subscript and the role that it stands for.
pub fn symbols(formula: &str) -> impl Iterator<Item = (char, bool, Option<Role>)> {
    let before = std::iter::once(' ').chain(formula.chars());
    formula.chars().zip(before).filter(|&(letter, _)| letter != '_').map(|(letter, before)| {
        let role = match (letter, before) {
            ('Q', _) | ('q', '‖') => Some(Role::Query),
            ('K', _) | ('k', ' ') => Some(Role::Key),
            ('V', _) | ('v', ' ') => Some(Role::Value),
            _ => None,
        };
        (letter, before == '_', role)
    })
}
