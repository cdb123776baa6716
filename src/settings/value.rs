//! The kinds of value that a setting can have, each read from and written as text.

use super::typed_number;
use crate::attention::Temperature;
use crate::text::{Message, number, refusals};

pub trait Value: Sized {
    /// Whether scripts get it as a number.
    const NUMERIC: bool = false;
    fn parse(text: &str) -> Option<Self>;
    fn text(&self) -> String;
    fn allowed() -> Message;
}

pub trait Choice: Copy + 'static {
    const ALL: &[Self];
    fn word(self) -> &'static str;
}

/// An enum whose variants are spelled as the given words.
macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident $word:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub enum $name { $($variant),* }

        spellings! { $name { $($variant $word),* } }
    )*};
}

/// The words for an enum that exists already.
macro_rules! spellings {
    ($($name:ident { $($variant:ident $word:literal),* $(,)? })*) => {$(
        impl Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),* }
            }
        }

        impl Value for $name {
            fn parse(text: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|it| it.word().eq_ignore_ascii_case(text))
            }

            fn text(&self) -> String {
                self.word().into()
            }

            fn allowed() -> Message {
                Message::verbatim(&[$($word),*].join(", "))
            }
        }
    )*};
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Whole<const LOW: u32, const HIGH: u32>(pub u32);

impl<const LOW: u32, const HIGH: u32> Value for Whole<LOW, HIGH> {
    const NUMERIC: bool = true;

    fn parse(text: &str) -> Option<Self> {
        let in_range = |x: &f64| x.fract() == 0.0 && (LOW.into()..=HIGH.into()).contains(x);
        typed_number(text).filter(in_range).map(|x| Self(x as u32))
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn allowed() -> Message {
        refusals::whole(LOW as usize, HIGH as usize)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Degrees<const LIMIT: u32>(pub f64);

impl<const LIMIT: u32> Value for Degrees<LIMIT> {
    const NUMERIC: bool = true;

    fn parse(text: &str) -> Option<Self> {
        typed_number(text).filter(|x| x.abs() <= LIMIT.into()).map(Self)
    }

    fn text(&self) -> String {
        number::exact(self.0)
    }

    fn allowed() -> Message {
        refusals::degrees(LIMIT as usize)
    }
}

impl Value for Temperature {
    const NUMERIC: bool = true;

    fn parse(text: &str) -> Option<Self> {
        Self::new(typed_number(text)?).ok()
    }

    fn text(&self) -> String {
        number::exact(self.get())
    }

    fn allowed() -> Message {
        refusals::temperature()
    }
}

impl Value for String {
    fn parse(text: &str) -> Option<Self> {
        Some(text.into())
    }

    fn text(&self) -> String {
        self.clone()
    }

    fn allowed() -> Message {
        refusals::url()
    }
}

/// `auto` leaves the choice to the scene.
impl<T: Value> Value for Option<T> {
    const NUMERIC: bool = T::NUMERIC;

    fn parse(text: &str) -> Option<Self> {
        if ["auto", "自動"].contains(&super::typed::plain(text).to_ascii_lowercase().as_str()) {
            Some(None)
        } else {
            T::parse(text).map(Some)
        }
    }

    fn text(&self) -> String {
        self.as_ref().map_or("auto".into(), T::text)
    }

    fn allowed() -> Message {
        refusals::auto_or(&T::allowed())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct OrNone<T>(pub Option<T>);

impl<T: Value> Value for OrNone<T> {
    fn parse(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("none") {
            Some(Self(None))
        } else {
            T::parse(text).map(Some).map(Self)
        }
    }
    fn text(&self) -> String {
        self.0.as_ref().map_or("none".into(), T::text)
    }
    fn allowed() -> Message {
        Message::verbatim(&format!("none, {}", T::allowed().english))
    }
}

impl<T: Value + PartialEq> Value for Vec<T> {
    fn parse(text: &str) -> Option<Self> {
        let mut items = Vec::new();
        for word in text.split([',', ' ']).filter(|word| !word.is_empty() && *word != "none") {
            let item = T::parse(word)?;
            if !items.contains(&item) {
                items.push(item);
            }
        }
        Some(items)
    }

    fn text(&self) -> String {
        let words: Vec<String> = self.iter().map(T::text).collect();
        if words.is_empty() { "none".into() } else { words.join(",") }
    }

    fn allowed() -> Message {
        refusals::list_of(&T::allowed())
    }
}
