//! Every setting, declared once.
//!
//! A doc comment here is the setting's line in the reference. After an edit, `make generate`
//! rewrites the reference's tables, TypeScript's types and Python's keywords.

use super::setting::Properties;
use super::syntax::{
    Counts, Degrees, Domain, Entries, NonNegative, NumberOrName, PointRef, Position, Syntax, Text,
    Whole, Word, Words, auto_or, mean_or, none_or,
};
use super::{Choice, Control, Panel, Refusal};
use crate::arrays::{MAX_HEADS, MAX_ITEMS};
use crate::attention::{Matrix, Temperature};
use crate::cloud::{MAX_SHOWN, Point, Up};
use crate::model::learner::{LearnerId, MAX_STEPS};
use crate::model::network::Model;
use crate::model::rooms::MAX_CHAIRS;
use crate::model::rules::Rule;
use crate::model::scaling::MAX_DK;
use crate::model::sentences::Order;
use crate::model::{Score, Weighting};

/// A count of points, or a point's number.
const POINT: Whole = Whole(1, MAX_SHOWN as u32);
const SEED: Whole = Whole(0, u32::MAX);

// Markup that does not work as a whole is applied in this order, so later ones may depend on
// earlier ones.
settings! {
    /// `few` is six lettered points, `crowd` five close together and one apart, `three` the worked
    /// example, `travel` the travel group, `room` a room of chairs, `sentence` a sentence, `file` the last file loaded.
    Scene scene: SceneName = SceneName::Chair => Word,
    { resets: &[Query, Other, Layer, Head, Arrow, Rank, Direction, Hide] }

    /// A [cloud](formats.md) or a file of [arrays](arrays.md) to fetch and show.
    Src src: String = String::new() => Text(Domain::Url),
    { survives_restart: true }

    /// Which of a batch of [clouds](formats.md) or of [arrays](arrays.md) is on show.
    Item item: u32 = 1 => Whole(1, MAX_ITEMS),
    { label: Some(("Item", "第幾份")), resets: &[Query, Other, Arrow], indexes_data: true }

    /// `auto` is 127 for the chair, 120 for the table, 216 for a room, and up to 1,024 from a file.
    /// Other scenes ignore it.
    Points points: Option<u32> = None => auto_or(POINT),
    { label: Some(("Points", "點數")), resets: &[Query, Other, Arrow], is_costly: true }

    /// A file's vertical axis.
    Up up: Up = Up::Z => Word,
    { label: Some(("Up", "朝上的軸")), resets: &[Query, Other] }

    /// Which room is on show.
    Room room: u32 = 1 => Whole(1, u32::MAX),
    { label: Some(("Room: number", "房間的編號")), resets: &[Seat] }

    /// In the room on show, and in training.
    Chairs chairs: u32 = 3 => Whole(1, MAX_CHAIRS as u32),
    { label: Some(("Chairs", "椅子數")), resets: &[Ahead], affects_training: true }

    /// The first chair's seat height, in percent of that chair's height.
    Seat seat: Option<u32> = None => auto_or(Whole(22, 78)),
    { label: Some(("Seat height", "椅面高度")) }

    /// The sentence on show, of up to 12 [words](learning.md#sentences). Chinese needs no spaces.
    Sentence sentence: String = String::from("貓追狗") => Text(Domain::Text),
    { label: Some(("Sentence", "句子")), resets: &[Query, Other] }

    /// How a sentence's model [learns the order](learning.md#sentences) of its words.
    Order order: Order = Order::None => Word,
    { label: Some(("Word order", "詞序")), affects_training: true }

    /// A [model](learning.md) in place of the fixed rules. Arrays ignore it, and a sentence takes `none`
    /// for `attention`.
    Model model: Option<Model> = None => none_or(Word),
    { label: Some(("Model", "模型")), resets: &[Arrow], affects_training: true }

    /// The models of the panel `race`. There must be one at least. On a sentence, the four orders race.
    Rivals rivals: Vec<Model> = vec![Model::Alone, Model::Max, Model::Attention] => Words,
    { label: Some(("Rivals", "參賽模型")), affects_training: true }

    /// The first weights and the training examples.
    Seed seed: u32 = 1 => SEED,
    { label: Some(("Seed of the training", "訓練的亂數種子")), resets: &[Ahead], affects_training: true, is_costly: true }

    /// The steps to train for. Read back, it is the steps that the slowest model has taken.
    Trained trained: u32 = 0 => Whole(0, MAX_STEPS),
    { label: Some(("Steps", "步數")), affects_training: true, is_costly: true }

    /// The steps of models, or of orders, that are further than `trained`, as when a race is paused while new rivals
    /// catch up. Giving `trained` alone levels them.
    Ahead ahead: Vec<(LearnerId, u32)> = Vec::new() => Counts(Whole(0, MAX_STEPS)),
    { affects_training: true }

    /// Which layer of [own arrays](arrays.md) is on show.
    Layer layer: u32 = 1 => Whole(1, MAX_HEADS),
    { label: Some(("Layer", "層")), resets: &[Arrow], indexes_data: true }

    /// Which of the layer's heads. `mean` is the mean of their weights at the current T.
    Head head: Option<u32> = Some(1) => mean_or(Whole(1, MAX_HEADS)),
    { label: Some(("Head", "Head")), resets: &[Arrow], indexes_data: true }

    /// What `ranking` orders the heads by: the weight from `query` to `other`, the mean weight on the
    /// previous, the next or the same token, or over how many keys a row spreads.
    Rank rank: Rank = Rank::Pair => Word,
    { indexes_data: true }

    /// `column` shades `text`, `links`, `image` and `cloud` by each query's weight on `other`, for up
    /// to 2²⁴ pairs. In self-attention, `other` is then the query unless it is given.
    Direction direction: Direction = Direction::Row => Word,
    { indexes_data: true }

    /// Leaves [special tokens](arrays.md#finding-a-head), or those and the first, out of the pictures
    /// and scales of own arrays. No weight changes.
    Hide hide: Hide = Hide::None => Word,
    { indexes_data: true }

    /// The fixed [W_Q and W_K](architecture.md#rules). `three`, arrays and models ignore it.
    Rule rule: Rule = Rule::Height => Word,
    { label: Some(("Rule", "規則")), resets: &[Wq, Wk, Arrow] }

    /// q·k / √d_k, or −‖q − k‖.
    Score score: Score = Score::Dot => Word,
    { label: Some(("Score", "分數")), fixed_by_model: true }

    /// `signed` is S / (nT), unnormalised, and needs T ≥ 1e-6.
    Weighting weighting: Weighting = Weighting::Softmax => Word,
    { label: Some(("Weights", "加權方式")), fixed_by_model: true }

    /// W_Q, one row a feature: x, y, z, x², y², z², 1. `three` has three features.
    Wq wq: Option<Matrix> = None => auto_or(Entries),
    { resets: &[Arrow] }

    /// W_K. Given with `wq`, it may have any d_k.
    Wk wk: Option<Matrix> = None => auto_or(Entries),
    { resets: &[Arrow] }

    /// W_V: 7 × 3, or 3 × 1 for `three`.
    Wv wv: Option<Matrix> = None => auto_or(Entries),

    /// The three keys of `three`, which are the first query's scores. `ln 2` is a number.
    Scores scores: Option<Matrix> = None => auto_or(Entries),

    /// The three values of `three`.
    Values values: Option<Matrix> = None => auto_or(Entries),

    /// The querying point's identity, which follows it through a shuffle. A name or a part reads back
    /// as its number. `auto` is a leg or a low point; among names or under a mask, the first query that
    /// may consult the most keys.
    Query query: Option<PointRef> = None => auto_or(NumberOrName(POINT)),
    { label: Some(("Query", "詢問者")), indexes_data: true }

    /// The second point of `compare`, `pair`, `shuffle` and `ranking`.
    Other other: Option<PointRef> = None => auto_or(NumberOrName(POINT)),
    { label: Some(("Second point", "第二個點")), indexes_data: true }

    /// A query that is not one of the points.
    Probe probe: Option<Point> = None => none_or(Position),
    {
        label: Some(("Ask from outside the cloud", "由點雲之外的探針發問")),
        resets: &[Arrow],
        fixed_by_model: true,
    }

    /// A q in place of the query's own, where d_k is 2.
    Arrow arrow: Option<[f64; 2]> = None => auto_or(Entries),
    { indexes_data: true }

    /// Scores are divided by it. 0 splits ties evenly.
    Temperature temperature: Temperature = Temperature::ONE => NonNegative,
    { label: Some(("Temperature", "溫度")) }

    /// The seed of a permutation. 0 is the original order.
    Shuffle shuffle: u32 = 0 => SEED,
    { label: Some(("Seed of the shuffle", "重排的亂數種子")) }

    /// `position` takes 8 × (distance in the numbering) / n off each score. `causal` hides later
    /// points, with the last query level with the last key. `nearest` hides all but each point's ⌈√n⌉
    /// nearest and any that tie with them, under the fixed rules.
    Extra extra: Extra = Extra::None => Word,
    { label: Some(("Besides content", "額外資訊")), fixed_by_model: true }

    /// What a shuffle fails to move with the points. `extra` includes a given mask or bias, and a
    /// sentence's positions.
    Forget forget: Forget = Forget::Nothing => Word,
    { label: Some(("Forget to move", "未跟著重排")), fixed_by_model: true }

    /// Rotates the points themselves about y, and so changes H.
    Turn turn: f64 = 0.0 => Degrees(180),
    { label: Some(("Tip the shape", "傾斜形狀")) }

    /// The layer that `compare` draws. `constant` is ½ own value + ½ mean.
    Summary summary: Pooling = Pooling::Attention => Word,
    { label: Some(("Read by", "讀取方式")) }

    /// The rules of the panel `heads`. There must be two or three.
    Heads heads: Vec<Rule> = vec![Rule::Height, Rule::Nearby, Rule::Mirror] => Words,
    { label: Some(("Heads", "Heads")) }

    /// d_k in `variance` and `scaling`.
    Dk dk: u32 = 64 => Whole(1, MAX_DK),
    { label: Some(("Dimension", "維度")) }

    /// What `steps` shows. With `all` they stand side by side where there is room. A step that the
    /// head lacks gives way to the next.
    Step step: Step = Step::All => Word,

    /// The camera, round the vertical.
    Yaw yaw: f64 = 32.0 => Degrees(180),

    /// The camera, above the horizon.
    Pitch pitch: f64 = 18.0 => Degrees(90),

    /// Shown in the order given, though a narrow figure may move a result up to its control.
    /// `auto` is `cloud,heatmap,row,output` for a cloud, with a model its predictions, attention and
    /// curve, and for arrays [what suits them](arrays.md#what-is-drawn).
    Panels panels: Option<Vec<Panel>> = None => auto_or(Words),
    { affects_training: true, survives_restart: true }

    /// `auto` is `query,temperature,scene,rule,points,up,file` for a cloud.
    Controls controls: Option<Vec<Control>> = None => auto_or(Words),
    { survives_restart: true }

    /// `auto` is the page's language, else the browser's, else English.
    Lang lang: Lang = Lang::Auto => Word,
    { label: Some(("Language", "語言")), survives_restart: true }

    /// `auto` follows the [host's switch](embedding.md#themes), else the system.
    Theme theme: Theme = Theme::Auto => Word,
    { label: Some(("Theme", "外觀")), survives_restart: true }
}

choices! {
    SceneName {
        Chair "chair", Table "table", Few "few", Crowd "crowd", Three "three", Travel "travel",
        Room "room", Sentence "sentence", File "file",
    }
    /// What the scores know besides content.
    Extra { None "none", Position "position", Causal "causal", Nearest "nearest" }
    /// What a shuffle fails to move with the points.
    Forget { Nothing "nothing", Values "values", Extra "extra" }
    /// The layer that the panel `compare` draws.
    Pooling { Attention "attention", Max "max", Mean "mean", Constant "constant" }
    /// What the panel `steps` shows.
    Step {
        All "all", Features "features", Queries "queries", Keys "keys", Values "values",
        Scores "scores", Weights "weights", Output "output",
    }
    /// What heads are ranked by.
    Rank { Pair "pair", Previous "previous", Next "next", Same "same", Spread "spread" }
    /// Whether pictures show the query's row of A, or a key's column.
    Direction { Row "row", Column "column" }
    /// Which tokens pictures leave out.
    Hide { None "none", Special "special", First "first" }
    Lang { Auto "auto", Chinese "zh-TW", English "en" }
    Theme { Auto "auto", Light "light", Dark "dark" }
}

impl_choice! {
    Rule { Height "height", Nearby "nearby", Mirror "mirror", Random "random" }
    Model { Alone "alone", Mean "mean", Max "max", Attention "attention", Induced "induced" }
    Order { None "none", Causal "causal", Distance "distance", Sinusoid "sinusoid" }
    Up { Z "z", Y "y", X "x", MinusZ "-z", MinusY "-y", MinusX "-x" }
    Score { Dot "dot", Distance "distance" }
    Weighting { Softmax "softmax", Softplus "softplus", Signed "signed" }
}

impl Choice for LearnerId {
    const ALL: &[Self] = &[
        Self::Model(Model::Alone),
        Self::Model(Model::Mean),
        Self::Model(Model::Max),
        Self::Model(Model::Attention),
        Self::Model(Model::Induced),
        Self::Order(Order::None),
        Self::Order(Order::Causal),
        Self::Order(Order::Distance),
        Self::Order(Order::Sinusoid),
    ];

    fn as_str(self) -> &'static str {
        match self {
            Self::Model(model) => model.as_str(),
            Self::Order(order) => order.as_str(),
        }
    }
}
