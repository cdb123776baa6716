//! Every control's name. Its markup is the `data-control` of that name in `www/element/figure.html`.

// A label here is for the author's menu, and a doc comment is the control's line in the reference.
labelled_choices! { Control {
    /// A button for each of up to 20 parts or 12 names, or a menu of many names, and the point's
    /// number unless each has a button.
    Query "query" ("Query", "詢問者"),
    /// A logarithmic slider with true 0 and ∞, and the number. A touch screen gets a button for ∞.
    Temperature "temperature" ("Temperature", "溫度"),
    /// A menu.
    Scene "scene" ("Shape", "形狀"),
    /// A menu.
    Rule "rule" ("Rule", "規則"),
    /// A number, and a button for `auto`.
    Points "points" ("Points", "點數"),
    /// A menu.
    Up "up" ("Up axis", "朝上的軸"),
    /// Opening and pasting a cloud or arrays. Dropping one works without it.
    File "file" ("Own file", "自己的檔案"),
    /// A number.
    Item "item" ("Item of a batch", "整批中的第幾份"),
    /// As `query`.
    Other "other" ("Second point", "第二個點"),
    /// A menu.
    Summary "summary" ("Attention or pooling", "讀取方式"),
    /// A menu.
    Score "score" ("Score", "分數"),
    /// A menu.
    Weighting "weighting" ("Weights", "加權方式"),
    /// Shuffle, unshuffle, and the seed.
    Shuffle "shuffle" ("Shuffle", "重排"),
    /// A menu.
    Extra "extra" ("Besides content", "額外資訊"),
    /// A menu.
    Forget "forget" ("Forget to move", "未跟著重排"),
    /// A slider.
    Turn "turn" ("Tip the shape", "傾斜形狀"),
    /// A checkbox.
    Probe "probe" ("Probe", "探針"),
    /// A checkbox for each rule.
    Heads "heads" ("Heads", "Heads"),
    /// A slider and the number.
    Dk "dk" ("Dimension", "維度"),
    /// A number.
    Layer "layer" ("Layer of the model", "模型的層"),
    /// A number, and a button for the mean.
    Head "head" ("Head", "Head"),
    /// A button for each.
    Direction "direction" ("Row or column", "看列或看欄"),
    /// A button for the special tokens or, where there are none, the first.
    Hide "hide" ("Hide special tokens", "隱藏特殊 token"),
    /// Saves what is on screen as HTML, PNG or SVG, or copies it as a link or an element.
    Share "share" ("Save or share", "儲存或分享"),
    /// Train or pause, skip ahead, one step, reset, and the steps. Without it, training shows its
    /// progress and a Stop button.
    Train "train" ("Training", "訓練"),
    /// A menu.
    Model "model" ("Model", "模型"),
    /// A checkbox for each model.
    Rivals "rivals" ("Rivals", "參賽模型"),
    /// A button for the next, and the number.
    Seed "seed" ("Seed", "亂數種子"),
    /// A button for the next, and the number.
    Room "room" ("Room", "房間"),
    /// A menu.
    Chairs "chairs" ("Chairs", "椅子數"),
    /// A field, and a button for each word.
    Sentence "sentence" ("Sentence", "句子"),
    /// A menu.
    Order "order" ("Word order", "詞序"),
    /// A slider.
    Seat "seat" ("Seat height", "椅面高度"),
    /// A menu.
    Lang "lang" ("Language", "語言"),
    /// A menu.
    Theme "theme" ("Theme", "外觀"),
}}
