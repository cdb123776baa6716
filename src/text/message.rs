//! Text in both languages, and the macro that declares it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    /// Any Chinese tag gets the one Chinese there is.
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag.split(['-', '_']).next()?.to_ascii_lowercase().as_str() {
            "en" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }

    pub fn tag(self) -> &'static str {
        self.choose("en", "zh-TW")
    }

    fn choose<T>(self, english: T, chinese: T) -> T {
        if self == Self::English { english } else { chinese }
    }
}

/// Plain text in both languages, so that one already on screen can follow the language switch.
/// It is one pointer, since it is the error of most `Result`s and is often cloned.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Message(Rc<[String; 2]>);

impl Message {
    pub fn new(english: String, chinese: String) -> Self {
        Self(Rc::new([english, chinese]))
    }

    pub fn get(&self, language: Language) -> &str {
        &self.0[language.choose(0, 1)]
    }

    pub fn english(&self) -> &str {
        self.get(Language::English)
    }

    pub fn chinese(&self) -> &str {
        self.get(Language::Chinese)
    }

    pub fn is_empty(&self) -> bool {
        self.english().is_empty()
    }

    /// Numbers, symbols and users' own words, which no language changes.
    pub fn verbatim(text: &str) -> Self {
        Self::new(text.into(), text.into())
    }

    pub fn list(items: impl IntoIterator<Item = Message>) -> Self {
        Self::joined(items.into_iter().collect(), [", ", "、"])
    }

    pub fn sentences(items: impl IntoIterator<Item = Message>) -> Self {
        Self::joined(items.into_iter().collect(), [" ", ""])
    }

    /// This sentence, and then any others.
    pub fn followed_by(self, others: impl IntoIterator<Item = Message>) -> Self {
        Self::sentences([self].into_iter().chain(others))
    }

    fn joined(items: Vec<Message>, between: [&str; 2]) -> Self {
        let join = |language: Language| {
            let texts: Vec<&str> = items.iter().map(|item| item.get(language)).collect();
            texts.join(language.choose(between[0], between[1]))
        };
        Self::new(join(Language::English), join(Language::Chinese))
    }

    /// Fills in two templates. `{name}` is an argument, and `[[key|keys]]` agrees with the argument
    /// before it. Arguments are not searched in turn, so users' text stays as it is.
    pub(super) fn fill(english: &str, chinese: &str, arguments: &[(&str, &dyn Argument)]) -> Self {
        let fill = |template: &str, language: Language| {
            let mut pieces = template.split('{');
            let mut text = String::from(pieces.next().unwrap_or_default());
            for (name, after) in pieces.filter_map(|piece| piece.split_once('}')) {
                let argument = arguments.iter().find(|it| it.0 == name);
                let value = argument.expect("checked by `messages!`").1.text(language);
                text += &value;
                text += &pick_alternatives(after, value == "1");
            }
            text
        };
        Self::new(fill(english, Language::English), fill(chinese, Language::Chinese))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::verbatim(&text)
    }
}

pub trait Argument {
    fn text(&self, language: Language) -> String;
}

impl Argument for &Message {
    fn text(&self, language: Language) -> String {
        self.get(language).into()
    }
}

impl Argument for &str {
    fn text(&self, _: Language) -> String {
        (*self).into()
    }
}

impl Argument for String {
    fn text(&self, _: Language) -> String {
        self.clone()
    }
}

impl Argument for usize {
    fn text(&self, _: Language) -> String {
        super::number::count(*self)
    }
}

impl Argument for u64 {
    fn text(&self, _: Language) -> String {
        self.to_string()
    }
}

/// One function a message. A missing language, or a placeholder that one language lacks,
/// does not compile.
macro_rules! messages {
    ($($name:ident($($argument:ident),*) $english:literal, $chinese:literal;)*) => {$(
        pub fn $name($($argument: impl super::message::Argument),*) -> super::Message {
            let _ = format_args!($english, $($argument = ""),*);
            let _ = format_args!($chinese, $($argument = ""),*);
            super::Message::fill($english, $chinese, &[$((stringify!($argument), &$argument)),*])
        }
    )*};
}

/// Markup holds its strings as `[[English|中文]]`.
pub fn pick_language(markup: &str, language: Language) -> String {
    pick_alternatives(markup, language == Language::English)
}

/// Replaces each `[[first|second]]` with one of the two.
fn pick_alternatives(text: &str, is_first: bool) -> String {
    let mut pieces = text.split("[[");
    let mut text = String::from(pieces.next().unwrap_or_default());
    for (pair, after) in pieces.filter_map(|piece| piece.split_once("]]")) {
        let (first, second) = pair.split_once('|').unwrap_or((pair, pair));
        text.extend([if is_first { first } else { second }, after]);
    }
    text
}

/// Makes text safe inside HTML or XML, quoted attributes included.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            _ => safe.push(c),
        }
    }
    safe
}

/// The inverse of `escape`.
pub fn unescape(html: &str) -> String {
    html.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

#[cfg(test)]
mod tests {
    use crate::text::{arrays, panels};

    #[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
    fn a_noun_agrees_with_the_count_before_it() {
        let shape = |queries: usize, keys: usize| arrays::mask_shape(queries, keys);
        assert_eq!(shape(1, 12).english(), "it needs 1 row, one a query, of 12 entries, one a key");
        assert_eq!(shape(0, 1).english(), "it needs 0 rows, one a query, of 1 entry, one a key");
    }

    #[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
    fn an_argument_is_never_read_as_a_template() {
        let text = panels::spaced("{number}", "[[a|b]]");
        assert_eq!([text.english(), text.chinese()], ["{number} [[a|b]]"; 2]);
    }
}
