//! Enums whose variants users write as words.

pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &[Self];

    fn as_str(self) -> &'static str;

    /// Ignores case, as HTML does in an attribute's keywords.
    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.as_str().eq_ignore_ascii_case(word))
    }

    fn words() -> Vec<&'static str> {
        Self::ALL.iter().map(|choice| choice.as_str()).collect()
    }
}

/// Implements `Choice` for enums that are defined elsewhere.
macro_rules! impl_choice {
    ($($name:ident { $($variant:ident $word:expr),* $(,)? })*) => {$(
        impl $crate::settings::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word),* }
            }
        }
    )*};
}

/// Defines enums and implements `Choice` for them.
macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident $word:expr),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub enum $name { $($variant),* }

        impl_choice! { $name { $($variant $word),* } }
    )*};
}

/// Like `choices!`, with a label in both languages and a line for the reference on each variant.
macro_rules! labelled_choices {
    ($name:ident {
        $($(#[doc = $doc:literal])+ $variant:ident $word:literal ($english:literal, $chinese:literal),)*
    }) => {
        choices! { $name { $($variant $word),* } }

        impl $name {
            pub fn label(self) -> $crate::text::Message {
                let (english, chinese) = match self { $(Self::$variant => ($english, $chinese)),* };
                $crate::text::Message::new(english.into(), chinese.into())
            }

            #[cfg(all(test, not(target_arch = "wasm32")))]
            pub fn doc(self) -> &'static str {
                match self { $(Self::$variant => concat!($($doc),+).trim()),* }
            }
        }
    };
}
