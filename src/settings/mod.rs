//! Every setting, in one table. One `set` serves attributes, URLs, controls and scripts.

#[macro_use]
mod value;
mod numbers;
mod typed;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::attention::{Matrix, Temperature};
use crate::cloud::Up;
use crate::cloud::read::MAX_CLOUDS;
use crate::model::learner::MAX_STEPS;
use crate::model::network::Model;
use crate::model::rooms::MAX_CHAIRS;
use crate::model::rules::Rule;
use crate::model::scaling::MAX_DK;
use crate::model::{Score, Weighting};
use crate::text::{Message, files, refusals};
pub use numbers::{Arrow, MAX_ENTRY, PROBE_REACH, Probe, parse_entry};
pub use typed::{is_ambiguous, typed_number};
pub use value::{Choice, Degrees, OrNone, Value, Whole};

spellings! {
    Rule { Height "height", Nearby "nearby", Mirror "mirror", Random "random" }
    Model { Alone "alone", Mean "mean", Max "max", Attention "attention", Induced "induced" }
    Up { Z "z", Y "y", X "x", MinusZ "-z", MinusY "-y", MinusX "-x" }
    Score { Dot "dot", Distance "distance" }
    Weighting { Softmax "softmax", Softplus "softplus", Signed "signed" }
}

choices! {
    SceneName { Chair "chair", Table "table", Few "few", Crowd "crowd", Three "three", Travel "travel", Room "room", File "file" }
    /// Information besides content.
    Extra { None "none", Position "position", Causal "causal" }
    /// What a shuffle fails to move with the points.
    Forget { Nothing "nothing", Values "values", Extra "extra" }
    /// The layer that the panel `compare` draws.
    Pooling { Attention "attention", Max "max", Mean "mean", Constant "constant" }
    /// What the panel `steps` shows.
    Step {
        All "all", Features "features", Queries "queries", Keys "keys", Values "values",
        Scores "scores", Weights "weights", Output "output",
    }
    Panel {
        Cloud "cloud", Heatmap "heatmap", Row "row", Output "output", Compare "compare",
        Outputs "outputs", Steps "steps", Hand "hand", Shuffle "shuffle", Pool "pool", Pair "pair",
        Heads "heads", Variance "variance", Scaling "scaling", Links "links",
        Overview "overview",
        Predictions "predictions", Race "race", Curves "curves", Block "block",
        Inducing "inducing", Cost "cost", Plane "plane",
    }
    Control {
        Query "query", Temperature "temperature", Scene "scene", Rule "rule", Points "points",
        Up "up", File "file", Item "item", Other "other", Summary "summary", Score "score",
        Weighting "weighting", Shuffle "shuffle", Extra "extra", Forget "forget", Turn "turn",
        Probe "probe", Heads "heads", Dk "dk", Layer "layer", Head "head", Train "train", Model "model", Rivals "rivals",
        Seed "seed", Room "room", Chairs "chairs", Seat "seat", Lang "lang", Theme "theme",
    }
    Lang { Auto "auto", Chinese "zh-TW", English "en" }
    Theme { Auto "auto", Light "light", Dark "dark" }
}

/// A count of points, or a point's identity.
pub type PointNumber = Whole<1, { crate::cloud::MAX_SHOWN as u32 }>;
pub type HeadNumber = Whole<1, { crate::arrays::MAX_HEADS }>;

/// A model computes as it was trained to, so these must keep their defaults.
pub const NOT_FOR_MODELS: [&str; 5] = ["probe", "score", "weighting", "extra", "forget"];

macro_rules! settings {
    ($($name:ident: $kind:ty = $default:literal,)*) => {
        #[derive(Clone, PartialEq)]
        pub struct Settings { $(pub $name: $kind),* }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: Value::parse($default).expect("defaults parse")),* }
            }
        }

        /// In the order that they are applied: later ones may depend on earlier ones.
        pub const SETTINGS: &[Setting] = &[$(Setting {
            name: stringify!($name),
            default: $default,
            numeric: <$kind>::NUMERIC,
            allowed: <$kind>::allowed,
            get: |settings| settings.$name.text(),
            set: |settings, text| Value::parse(text).map(|value| settings.$name = value),
        }),*];
    };
}

settings! {
    scene: SceneName = "chair",
    src: String = "",
    item: Whole<1, MAX_CLOUDS> = "1",
    points: Option<PointNumber> = "auto",
    up: Up = "z",
    room: Whole<1, { u32::MAX }> = "1",
    chairs: Whole<1, { MAX_CHAIRS as u32 }> = "3",
    seat: Option<Whole<22, 78>> = "auto",
    model: OrNone<Model> = "none",
    rivals: Vec<Model> = "alone,max,attention",
    seed: Whole<0, { u32::MAX }> = "1",
    trained: Whole<0, MAX_STEPS> = "0",
    layer: HeadNumber = "1",
    head: HeadNumber = "1",
    rule: Rule = "height",
    score: Score = "dot",
    weighting: Weighting = "softmax",
    wq: Option<Matrix> = "auto",
    wk: Option<Matrix> = "auto",
    wv: Option<Matrix> = "auto",
    scores: Option<Matrix> = "auto",
    values: Option<Matrix> = "auto",
    query: Option<PointNumber> = "auto",
    other: Option<PointNumber> = "auto",
    probe: Probe = "none",
    arrow: Option<Arrow> = "auto",
    temperature: Temperature = "1",
    shuffle: Whole<0, { u32::MAX }> = "0",
    extra: Extra = "none",
    forget: Forget = "nothing",
    turn: Degrees<180> = "0",
    summary: Pooling = "attention",
    heads: Vec<Rule> = "height,nearby,mirror",
    dk: Whole<1, MAX_DK> = "64",
    step: Step = "all",
    yaw: Degrees<180> = "32",
    pitch: Degrees<90> = "18",
    panels: Option<Vec<Panel>> = "auto",
    controls: Option<Vec<Control>> = "auto",
    lang: Lang = "auto",
    theme: Theme = "auto",
}

pub struct Setting {
    pub name: &'static str,
    pub default: &'static str,
    numeric: bool,
    pub allowed: fn() -> Message,
    pub get: fn(&Settings) -> String,
    set: fn(&mut Settings, &str) -> Option<()>,
}

/// A setting's name and its new text. `None` restores the default.
pub type Change = (String, Option<String>);

pub fn change(name: &str, text: impl Into<String>) -> Change {
    (name.into(), Some(text.into()))
}

pub fn find(name: &str) -> Result<&'static Setting, Message> {
    SETTINGS.iter().find(|setting| setting.name == name).ok_or_else(|| {
        let names: Vec<&str> = SETTINGS.iter().map(|setting| setting.name).collect();
        refusals::unknown_setting(files::excerpt(name), names.join(", "))
    })
}

impl Settings {
    pub fn set(&mut self, name: &str, text: Option<&str>) -> Result<(), Message> {
        let setting = find(name)?;
        let text = text.unwrap_or(setting.default).trim();
        (setting.set)(self, text).ok_or_else(|| {
            let hint = (setting.numeric && is_ambiguous(text))
                .then(|| refusals::ambiguous(files::excerpt(text)));
            let refusal = refusals::bad_value(name, files::excerpt(text), &(setting.allowed)());
            Message::sentences([refusal].into_iter().chain(hint))
        })
    }

    /// Applies all the changes or none. What they make meaningless goes back to its default.
    pub fn with(&self, changes: &[Change]) -> Result<Self, Message> {
        let mut next = self.clone();
        for (name, text) in changes {
            next.set(name, text.as_deref())?;
        }
        let mut outdated = Vec::new();
        if (next.scene, next.item, next.points, next.up)
            != (self.scene, self.item, self.points, self.up)
        {
            outdated.extend(["query", "other"]);
        }
        // A Set Transformer's queries are not the points.
        if (next.model.0 == Some(Model::Induced)) != (self.model.0 == Some(Model::Induced)) {
            outdated.push("query");
        }
        if next.model != self.model && next.model.0.is_some() {
            outdated.extend(NOT_FOR_MODELS);
        }
        if next.room != self.room {
            outdated.push("seat");
        }
        if next.scene != self.scene {
            outdated.extend(["layer", "head"]);
        }
        if next.scene == SceneName::Travel && self.scene != SceneName::Travel {
            outdated.extend(["probe", "turn"]);
        }
        let gives =
            |wanted: &str| changes.iter().any(|(name, text)| name == wanted && text.is_some());
        if gives("query") || (next.arrow != self.arrow && next.arrow.is_some()) {
            outdated.push("probe");
        }
        // An arrow stands for one query of one head.
        let head =
            |it: &Self| (it.scene, it.points, it.layer, it.head, it.rule, it.model, it.probe);
        if gives("query")
            || head(&next) != head(self)
            || (&next.wq, &next.wk) != (&self.wq, &self.wk)
        {
            outdated.push("arrow");
        }
        // A rule is nothing but its W_Q and W_K, and the worked example has other features.
        if next.rule != self.rule {
            outdated.extend(["wq", "wk"]);
        }
        if (next.scene == SceneName::Three) != (self.scene == SceneName::Three) {
            outdated.extend(["wq", "wk", "wv"]);
        }
        if next.scene != SceneName::File {
            next.src.clear();
        }
        for name in outdated.into_iter().filter(|&name| changes.iter().all(|(n, _)| n != name)) {
            next.set(name, None)?;
        }
        Ok(next)
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(SETTINGS.len()))?;
        for setting in SETTINGS {
            let text = (setting.get)(self);
            match text.parse::<f64>().ok().filter(|x| setting.numeric && x.is_finite()) {
                Some(number) => map.serialize_entry(setting.name, &number)?,
                None => map.serialize_entry(setting.name, &text)?,
            }
        }
        map.end()
    }
}

#[cfg(test)]
mod tests;
