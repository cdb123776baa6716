//! A toy grammar of English and Chinese: somebody does something to somebody else.

use super::task::Class;
use crate::random::Random;

pub const MAX_WORDS: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Noun,
    Verb,
    /// "chased". Chinese verbs have one form.
    Participle,
    Size,
    Colour,
    Opener,
    Article,
    Is,
    /// "by" and 被.
    By,
}

use Kind::*;

/// Each kind's English words and its Chinese ones. Their order numbers the rows of the embedding.
const WORDS: [(Kind, &[&str], &[&str]); 9] = [
    (
        Noun,
        &["cat", "dog", "bird", "fish", "rabbit", "tiger", "monkey", "mouse"],
        &["貓", "狗", "鳥", "魚", "兔子", "老虎", "猴子", "老鼠"],
    ),
    (Verb, &["chases", "bites", "finds", "sees"], &["追", "咬", "找到", "看見"]),
    (Participle, &["chased", "bitten", "found", "seen"], &[]),
    (Size, &["small", "big"], &["小", "大"]),
    (Colour, &["black", "white"], &["黑", "白"]),
    (Opener, &["today", "now"], &["今天", "現在"]),
    (Article, &["the"], &[]),
    (Is, &["is"], &[]),
    (By, &["by"], &["被"]),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Word {
    /// Its index in `VOCABULARY`.
    pub index: usize,
    pub text: &'static str,
    kind: Kind,
}

impl Word {
    pub fn is_noun(self) -> bool {
        self.kind == Noun
    }

    pub fn is_chinese(self) -> bool {
        !self.text.is_ascii()
    }
}

pub static VOCABULARY: std::sync::LazyLock<Vec<Word>> = std::sync::LazyLock::new(|| {
    let of_kind = |&(kind, english, chinese): &(Kind, &[&'static str], &[&'static str])| {
        [english, chinese].concat().into_iter().map(move |text| (kind, text))
    };
    let all = WORDS.iter().flat_map(of_kind).enumerate();
    all.map(|(index, (kind, text))| Word { index, text, kind }).collect()
});

/// A sentence with two different nouns. Each language and each voice is equally likely.
pub fn random_sentence(random: &mut Random) -> Vec<Word> {
    let [is_chinese, is_passive] = [(); 2].map(|()| random.below(2) == 0);
    let pattern: &[Kind] = match (is_chinese, is_passive) {
        (true, false) => &[Opener, Size, Colour, Noun, Verb, Size, Colour, Noun],
        (true, true) => &[Opener, Size, Colour, Noun, By, Size, Colour, Noun, Verb],
        (false, false) => &[Opener, Article, Size, Colour, Noun, Verb, Article, Size, Colour, Noun],
        (false, true) => {
            &[Opener, Article, Size, Colour, Noun, Is, Participle, By, Article, Size, Colour, Noun]
        }
    };
    let mut sentence: Vec<Word> = Vec::new();
    for &kind in pattern {
        if matches!(kind, Opener | Size | Colour) && random.below(2) == 0 {
            continue;
        }
        let fits = |word: &&Word| {
            word.kind == kind
                && word.is_chinese() == is_chinese
                && (kind != Noun || !sentence.contains(word))
        };
        let choices = || VOCABULARY.iter().filter(fits);
        let word = choices().nth(random.below(choices().count())).copied();
        sentence.extend(word);
    }
    sentence
}

/// Each word's role, if the nouns and the verb stand as they do in the grammar.
pub fn roles(words: &[Word]) -> Option<Vec<Class>> {
    let is_chinese = words.first()?.is_chinese();
    let skeleton = words.iter().map(|word| word.kind);
    let skeleton =
        Vec::from_iter(skeleton.filter(|it| !matches!(it, Opener | Article | Size | Colour)));
    let mut noun_roles = match skeleton[..] {
        _ if words.iter().any(|word| word.is_chinese() != is_chinese) => return None,
        [Noun, Verb, Noun] => [Class::Doer, Class::Receiver].into_iter(),
        [Noun, Is, Participle, By, Noun] => [Class::Receiver, Class::Doer].into_iter(),
        [Noun, By, Noun, Verb] if is_chinese => [Class::Receiver, Class::Doer].into_iter(),
        _ => return None,
    };
    words
        .iter()
        .map(|word| if word.is_noun() { noun_roles.next() } else { Some(Class::Other) })
        .collect()
}

/// Tokenises a text. Chinese needs no spaces, and punctuation and case are ignored. The error is
/// the first unknown word.
pub fn words_of(text: &str) -> Result<Vec<Word>, String> {
    let (text, mut words) = (text.to_lowercase(), Vec::new());
    let is_latin = |c: char| c.is_ascii_alphanumeric() || ('\u{C0}'..'\u{250}').contains(&c);
    let is_separator =
        |c: char| c.is_whitespace() || c.is_ascii_punctuation() || "，。、！？「」“”".contains(c);
    let known = |rest: &str| {
        let is_whole =
            |word: &&Word| word.is_chinese() || !rest[word.text.len()..].starts_with(is_latin);
        VOCABULARY.iter().filter(|word| rest.starts_with(word.text)).find(is_whole)
    };
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let Some(&word) = known(rest) else {
            let is_over = |&(at, c): &(usize, char)| {
                is_separator(c) || (!is_latin(c) && known(&rest[at..]).is_some())
            };
            let end = rest.char_indices().find(is_over).map_or(rest.len(), |(at, _)| at);
            return Err(rest[..end].into());
        };
        words.push(word);
        rest = rest[word.text.len()..].trim_start_matches(is_separator);
    }
    Ok(words)
}

/// The inverse of `words_of`.
pub fn text_of(words: &[Word]) -> String {
    let texts = Vec::from_iter(words.iter().map(|word| word.text));
    texts.join(if words.iter().all(|word| word.is_chinese()) { "" } else { " " })
}
