//! What a declaration in `table.rs` turns into, and how changes are applied.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Change, Choice, Refusal, SceneName, Setting, Settings};
use crate::model::learner::LearnerId;
use crate::model::network::Model;
use crate::text::Message;

/// The optional parts of a setting's declaration.
pub struct Properties {
    /// Its name beside its control and in a reader's refusals, in English and in Chinese.
    pub label: Option<(&'static str, &'static str)>,
    /// These go back to their defaults when it changes, unless they are given too.
    pub resets: &'static [Setting],
    /// It points into the data on show: a new file resets it, and it waits for a load under way.
    pub indexes_data: bool,
    /// It may start, stop or redirect training, so `set` waits for that.
    pub affects_training: bool,
    /// A model computes as it was trained to, so with a model it must keep its default.
    pub fixed_by_model: bool,
    /// It starts long work, so half-typed text is not previewed.
    pub is_costly: bool,
    /// Starting over leaves it alone, since it sets up the figure and is no part of an experiment.
    pub survives_restart: bool,
}

impl Properties {
    pub const NONE: Self = Self {
        label: None,
        resets: &[],
        indexes_data: false,
        affects_training: false,
        fixed_by_model: false,
        is_costly: false,
        survives_restart: false,
    };
}

/// Defines `Settings`, `Setting` and `Change` from lines of the form
/// `Variant field: Type = default => syntax, { properties }`.
macro_rules! settings {
    ($(
        $(#[doc = $doc:literal])+
        $variant:ident $field:ident: $type:ty = $default:expr => $syntax:expr,
        $({ $($property:ident: $value:expr),* $(,)? })?
    )*) => {
        /// The value of every setting.
        #[derive(Clone, PartialEq)]
        pub struct Settings { $($(#[doc = $doc])+ pub $field: $type),* }

        choices! {
            /// A setting's name.
            Setting { $($variant stringify!($field)),* }
        }

        /// A new value for one setting.
        #[derive(Clone, PartialEq)]
        pub enum Change {
            $($variant($type),)*
            /// Back to the default.
            Reset(Setting),
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl Settings {
            /// The change that gives a setting the value that it has here.
            pub fn get(&self, setting: Setting) -> Change {
                match setting { $(Setting::$variant => Change::$variant(self.$field.clone())),* }
            }

            /// A setting's value as an attribute would have it.
            pub fn text(&self, setting: Setting) -> String {
                match setting { $(Setting::$variant => $syntax.print(&self.$field)),* }
            }

            /// Makes this change alone, and resets nothing.
            pub fn assign(&mut self, change: Change) {
                match change {
                    $(Change::$variant(value) => self.$field = value,)*
                    Change::Reset(setting) => self.assign(Self::default().get(setting)),
                }
            }
        }

        impl Setting {
            pub fn parse(self, text: &str) -> Result<Change, Refusal> {
                let text = text.trim();
                let change = match self { $(Self::$variant => $syntax.parse(text).map(Change::$variant)),* };
                change.ok_or_else(|| Refusal::BadValue(self, text.into()))
            }

            pub fn domain(self) -> Domain {
                match self { $(Self::$variant => Syntax::<$type>::domain(&$syntax)),* }
            }

            pub fn properties(self) -> Properties {
                use Setting::*;
                match self { $($variant => Properties { $($($property: $value,)*)? ..Properties::NONE }),* }
            }

            #[cfg(all(test, not(target_arch = "wasm32")))]
            pub fn doc(self) -> &'static str {
                match self { $(Self::$variant => concat!($($doc),+).trim()),* }
            }
        }

        impl Change {
            pub fn setting(&self) -> Setting {
                match self {
                    $(Self::$variant(_) => Setting::$variant,)*
                    Self::Reset(setting) => *setting,
                }
            }
        }
    };
}

impl Setting {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    /// Unlike a value's word, the name is case-sensitive, as a key of `set` is.
    pub fn named(name: &str) -> Result<Self, Refusal> {
        let found = Self::all().find(|setting| setting.as_str() == name);
        found.ok_or_else(|| Refusal::UnknownSetting(name.into()))
    }

    pub fn label(self) -> Option<Message> {
        let (english, chinese) = self.properties().label?;
        Some(Message::new(english.into(), chinese.into()))
    }
}

impl Change {
    pub fn parse(name: &str, text: &str) -> Result<Self, Refusal> {
        Setting::named(name)?.parse(text)
    }

    /// The new value, as an attribute would have it.
    pub fn text(&self) -> String {
        let mut settings = Settings::default();
        settings.assign(self.clone());
        settings.text(self.setting())
    }
}

pub fn changes_setting(changes: &[Change], setting: Setting) -> bool {
    changes.iter().any(|change| change.setting() == setting)
}

impl Settings {
    /// Makes the changes. What they make meaningless goes back to its default.
    pub fn with(&self, changes: &[Change]) -> Self {
        let mut next = self.clone();
        for change in changes {
            next.assign(change.clone());
        }
        let declared = self.differences(&next).flat_map(|setting| setting.properties().resets);
        let mut outdated: Vec<Setting> = declared.copied().collect();
        outdated.extend(conditional_resets(self, &next, changes));
        for setting in outdated.into_iter().filter(|&setting| !changes_setting(changes, setting)) {
            next.assign(Change::Reset(setting));
        }
        if next.scene != SceneName::File {
            next.src.clear();
        }
        next
    }

    /// The settings whose values are not the same in both.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Setting> {
        Setting::all().filter(|&setting| self.get(setting) != other.get(setting))
    }

    /// The steps that a model is to be trained for.
    pub fn goal(&self, id: LearnerId) -> u32 {
        let own = self.ahead.iter().filter(|(it, _)| *it == id).map(|&(_, steps)| steps);
        own.fold(self.trained, u32::max)
    }

    pub fn is_default(&self, setting: Setting) -> bool {
        self.get(setting) == Self::default().get(setting)
    }
}

/// The resets that depend on the values, and not only on which setting changed.
fn conditional_resets(old: &Settings, new: &Settings, changes: &[Change]) -> Vec<Setting> {
    use Setting::*;
    let mut outdated = Vec::new();
    // Picking a query ends a probe or an arrow, even if that point was the query already.
    if changes.iter().any(|change| matches!(change, Change::Query(_))) {
        outdated.extend([Probe, Arrow]);
    }
    if changes_setting(changes, Trained) {
        outdated.push(Ahead);
    }
    if new.arrow != old.arrow && new.arrow.is_some() {
        outdated.push(Probe);
    }
    let changes_task = (new.scene == SceneName::Sentence) != (old.scene == SceneName::Sentence);
    outdated.extend(changes_task.then_some(Turn));
    if changes_task || (new.model != old.model && new.model.is_some()) {
        outdated.extend(Setting::all().filter(|setting| setting.properties().fixed_by_model));
    }
    // A Set Transformer's queries are not the points.
    if (new.model == Some(self::Model::Induced)) != (old.model == Some(self::Model::Induced)) {
        outdated.push(Query);
    }
    if new.scene == SceneName::Travel && old.scene != SceneName::Travel {
        outdated.extend([Probe, Turn]);
    }
    // The worked example has other features, so no matrix fits both it and a shape.
    if (new.scene == SceneName::Three) != (old.scene == SceneName::Three) {
        outdated.extend([Wq, Wk, Wv]);
    }
    outdated
}

/// As scripts see them: finite numbers as numbers, and all else as text.
impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        #[serde(untagged)]
        enum Value {
            Number(f64),
            Text(String),
        }
        // As a struct and not a map, so that the names' JavaScript strings are made only once.
        let mut fields = serializer.serialize_struct("Settings", Setting::all().count())?;
        for setting in Setting::all() {
            let text = self.text(setting);
            let value = match text.parse::<f64>() {
                Ok(x) if x.is_finite() && setting.domain().is_numeric() => Value::Number(x),
                _ => Value::Text(text),
            };
            fields.serialize_field(setting.as_str(), &value)?;
        }
        fields.end()
    }
}

/// For `#[serde(with)]`: each setting's text, in order. Unlike the form above, it can be read back.
pub mod as_texts {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Setting, Settings};

    pub fn serialize<S: Serializer>(settings: &Settings, to: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(Setting::all().map(|setting| settings.text(setting))).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Settings, D::Error> {
        let mut settings = Settings::default();
        for (setting, text) in Setting::all().zip(Vec::<String>::deserialize(from)?) {
            settings.assign(setting.parse(&text).map_err(|_| D::Error::custom(text))?);
        }
        Ok(settings)
    }
}
