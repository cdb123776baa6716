//! Every panel's name, and what it needs of a scene. `plot::panels` draws them.

/// What a panel or a setting may need of a scene.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Need {
    /// Attention weights, which the models `alone`, `mean` and `max` lack.
    Attention,
    /// Keys that can be drawn as a shape.
    Coordinates,
    Values,
    /// Scores that lead to the weights, which a mean of heads lacks.
    OneHead,
    /// Keys that are the patches of a picture.
    Grid,
    /// Queries that are the keys, so that Aⱼᵢ exists beside Aᵢⱼ.
    SelfAttention,
    /// A cloud under the fixed rules, where each value and each output is a position.
    Rules,
    /// The lesson's three keys, whose scores and values can be edited.
    WorkedExample,
    /// Queries and keys with two components.
    Plane,
    /// Points or words that a model could label.
    Cloud,
    Sentence,
    Model,
    Transformer,
    SetTransformer,
}

/// Defines `Panel` from lines of the form `Variant "name" (label) [needs]`.
macro_rules! panels {
    ($($(#[doc = $doc:literal])+ $variant:ident $name:literal $label:tt [$($need:ident),*],)*) => {
        labelled_choices! { Panel { $($(#[doc = $doc])+ $variant $name $label,)* } }

        impl Panel {
            pub fn needs(self) -> &'static [Need] {
                match self { $(Self::$variant => &[$(Need::$need),*]),* }
            }
        }
    };
}

// A doc comment here is the panel's line in the reference.
panels! {
    /// The shape, with the query's weights on its points.
    Cloud "cloud" ("Point cloud", "點雲") [Coordinates, Attention],
    /// All of A. Beyond 256 points, a sample of the rows, and a column is the heaviest of its
    /// neighbours.
    Heatmap "heatmap" ("Heatmap", "Heatmap") [Attention],
    /// The query's row as bars. Beyond 256 points, a bar is the heaviest of its neighbours.
    Row "row" ("The query’s row", "詢問者的那一列") [Attention],
    /// The weighted sum: among the points, on a number line, or as rows of bars.
    Output "output" ("Weighted output", "加權輸出") [Values, Attention],
    /// Two queries under `summary`.
    Compare "compare" ("Two queries", "兩位詢問者") [Rules, Attention],
    /// All of Y. Beyond 2,048 points, on request.
    Outputs "outputs" ("All outputs", "所有輸出") [Rules, Attention],
    /// The points and A, over the matrices of `step`. The three W are editable, and what differs
    /// from the rule's own numbers is marked. Beyond 12 points, a few rows.
    Steps "steps" ("Step by step", "逐步計算") [Attention, OneHead],
    /// The worked example, editable.
    Hand "hand" ("Three keys by hand", "三個 key 手算") [WorkedExample, Attention],
    /// A with one pair followed, and the two defects. Up to 12 unnamed points, A and Y before
    /// beside after the shuffle, or else the `turn`, with what differs flagged. Own arrays get no verdict.
    Shuffle "shuffle" ("Shuffle test", "重排測試") [Attention],
    /// The row in list order, and the two defects.
    Pool "pool" ("Shuffled keys", "重排後的各個 key") [Attention],
    /// Aᵢⱼ beside Aⱼᵢ, with the neighbours of each point.
    Pair "pair" ("There and back", "雙向對照") [SelfAttention, Attention, OneHead],
    /// One query under each of `heads`.
    Heads "heads" ("Several heads", "多個 head") [Rules, Attention],
    /// The measured variance of q·k against d_k.
    Variance "variance" ("Variance of q·k", "q·k 的變異數") [],
    /// One random row, without and with the division by √d_k.
    Scaling "scaling" ("Scaled and unscaled row", "縮放前後的一列") [],
    /// The query joined to the keys by lines. Beyond 16 keys, the heaviest, or `text` if they have names.
    Links "links" ("Names joined by lines", "名稱連線") [Attention],
    /// The names as running text, shaded by weight. Beyond about 700 words, those round the query.
    Text "text" ("Running text", "文章") [Attention],
    /// The picture, with the weights on its patches.
    Image "image" ("Picture", "圖片") [Grid, Attention],
    /// The first eight heads by `rank`, for picking one.
    Ranking "ranking" ("Ranked heads", "Head 排行") [Attention],
    /// A small heatmap of every head, for picking one.
    Overview "overview" ("All heads", "所有 head") [Attention],
    /// The points by predicted part, with mistakes as crosses. For a sentence, each word's role, there and
    /// with the nouns swapped or else the list shuffled.
    Predictions "predictions" ("Predictions", "模型的回答") [Model],
    /// The same for each of `rivals`, which then train together. Until they do, the right labels.
    Race "race" ("Rival models", "模型對照") [Cloud],
    /// Held-out accuracy at T = 1 against the steps, for each model in use.
    Curves "curves" ("Accuracy curves", "答對率曲線") [],
    /// The query's vector through the whole block.
    Block "block" ("Transformer block", "Transformer block 圖解") [Transformer, Attention],
    /// Whom each inducing point reads.
    Inducing "inducing" ("Inducing points", "中介點") [SetTransformer, Attention],
    /// The sinusoids, and each word's place on them.
    Positions "positions" ("Positional encodings", "位置編碼") [Sentence],
    /// n² scores beside 2·8·n, and on request their times.
    Cost "cost" ("Cost", "計算成本") [],
    /// The keys as dots, the query as an arrow to drag, and each score as a projection. Beyond 12
    /// keys, the four heaviest are named.
    Plane "plane" ("Query and keys", "Query 與 key 的平面") [Plane, Attention],
}
