//! As much of Python's literal syntax as an NPY header uses.

const MAX_DEPTH: usize = 8;

pub enum Literal<'a> {
    /// A string's content, a number, or a word such as `True`.
    Atom(&'a str),
    /// A list or a tuple, or a dictionary as key, value, key, value…
    Items(Vec<Literal<'a>>),
}

impl<'a> Literal<'a> {
    pub fn parse(mut text: &'a str) -> Option<Self> {
        Self::take(&mut text, 0)
    }

    /// Parses one literal off the front of `text`.
    fn take(text: &mut &'a str, depth: usize) -> Option<Self> {
        *text = text.trim_start();
        if depth < MAX_DEPTH
            && let Some(inside) = text.strip_prefix(['(', '[', '{'])
        {
            *text = inside;
            let mut items = Vec::new();
            loop {
                *text = text.trim_start_matches([' ', ',', ':', '\n']);
                if let Some(after) = text.strip_prefix([')', ']', '}']) {
                    *text = after;
                    return Some(Self::Items(items));
                }
                items.push(Self::take(text, depth + 1)?);
            }
        }
        let (atom, after) = match text.chars().next()? {
            quote @ ('\'' | '"') => text[1..].split_once(quote)?,
            'A'..='Z' | 'a'..='z' | '0'..='9' => {
                text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric())?)
            }
            _ => return None,
        };
        *text = after;
        Some(Self::Atom(atom))
    }

    pub fn atom(&self) -> Option<&'a str> {
        if let Self::Atom(atom) = self { Some(atom) } else { None }
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Self::Items(items) = self { Some(items) } else { None }
    }

    /// A dictionary's value for `key`.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.items()?.chunks_exact(2).find(|pair| pair[0].atom() == Some(key)).map(|pair| &pair[1])
    }

    /// A tuple of sizes. Python 2 wrote them with an L.
    pub fn shape(&self) -> Option<Vec<u64>> {
        self.items()?.iter().map(|size| size.atom()?.trim_end_matches('L').parse().ok()).collect()
    }
}
