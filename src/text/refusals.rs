//! Why a setting was not taken.

messages! {
    unknown_setting(name, names) "There is no setting “{name}”. The settings are: {names}.",
        "沒有「{name}」這項設定。可用的設定有：{names}。";
    bad_value(name, value, allowed) "{name} cannot be “{value}”. Allowed: {allowed}.",
        "{name} 不能是「{value}」。可用的值：{allowed}。";
    not_an_object() "set() takes an object of settings.", "set() 的參數必須是設定物件。";
    keyword_or(keyword, allowed) "{keyword}, or {allowed}", "{keyword}，或 {allowed}";
    whole(low, high) "a whole number from {low} to {high}", "{low} 到 {high} 的整數";
    or_name(numbers) "{numbers}, a name or a part", "{numbers}、名稱或部位";
    degrees(limit) "degrees from −{limit} to {limit}", "−{limit} 到 {limit} 度";
    temperature(infinity) "a number from 0 up, or {infinity}", "0 以上的數字，或 {infinity}";
    text() "text", "文字";
    url() "a URL", "網址";
    list_of(allowed) "none, or a comma-separated list of {allowed}", "none，或以逗號分隔的 {allowed}";
    no_such_point(name, id, count) "{name} cannot be {id}: this cloud has points 1 to {count}.",
        "{name} 不能是 {id}：這份點雲只有第 1 到第 {count} 點。";
    is_a_stray(id) "Point {id} is far from the others, and was left out.", "第 {id} 點離其他點太遠，已略去。";
    no_such_member(name, id, count) "{name} cannot be {id}: there are only 1 to {count}.", "{name} 不能是 {id}：編號只有 1 到 {count}。";
    cut_link() "The data are missing. If this came as a link, it was cut: they follow its “#”. Ask for the whole link, or open a file.", "這張圖少了資料。如果你是用連結開啟的，表示連結被截斷了（資料在「#」之後）；請索取完整的連結，或自行開啟檔案。";
    stopped(steps, goal) "Training stopped at step {steps}, before step {goal}.", "訓練停在第 {steps} 步，還沒到第 {goal} 步。";
    no_file() "scene cannot be “file” until a file is loaded.", "還沒有載入檔案，scene 不能是「file」。";
    too_cold_for_signed() "Signed weights are S / (nT), which grows without bound as T nears 0. Raise the temperature, or choose another weighting.",
        "帶正負號的參考比例是 S / (nT)，T 接近 0 時會無限放大。請調高溫度，或改用別種加權方式。";
    matrix(columns) "numbers between −1e6 and 1e6, with commas between up to {columns} entries and semicolons between rows",
        "−1e6 到 1e6 的數字，每列最多 {columns} 個，以逗號分隔，各列之間用分號";
    position(reach) "x,y,z with each from −{reach} to {reach}", "x,y,z（各介於 −{reach} 到 {reach}）";
    vector() "x,y with each between −1e6 and 1e6", "x,y（各介於 −1e6 到 1e6）";
    bad_entry(text) "“{text}” is not a number between −1e6 and 1e6, so the entry keeps its last value.",
        "「{text}」不是 −1e6 到 1e6 之間的數字，這一格維持原值。";
    bad_field(label, text, allowed) "{label} cannot be “{text}”, so it keeps its value. Enter {allowed}.",
        "「{label}」不能是「{text}」，所以維持原值。請輸入 {allowed}。";
    empty_field(label, allowed) "{label} cannot be empty, so it keeps its value. Enter {allowed}.",
        "「{label}」不能空白，所以維持原值。請輸入 {allowed}。";
    ambiguous(text) "“{text}” is ambiguous: its comma could mark thousands or decimals. Leave the comma out, or use a point.",
        "「{text}」有兩種讀法：逗號可能是千分位，也可能是小數點。請拿掉逗號，或改用小數點。";
    entry_too_large() "Every entry must be a number between −1e6 and 1e6, so nothing was changed.", "每一格都必須是 −1e6 到 1e6 之間的數字，所以沒有更動。";
    nobody_called(name, word) "{name} cannot be “{word}”. No part or name here is called that, so give another, or a number.",
        "「{name}」不能是「{word}」：這裡沒有這個部位或名稱，請改用別的名稱或編號。";
    no_such_entry(name) "“{name}” has no such number to change here.", "「{name}」在這裡沒有這個數字可以改。";
    bad_shape(name, rows, columns) "{name} must have {rows} × {columns} entries here.", "這裡的 {name} 必須是 {rows} × {columns}。";
    two_or_three_heads() "heads must name two or three rules.", "heads 必須是兩種或三種規則。";
    hint(text) " [{text}]", " [{text}]";
    such_as(markup) "such as {markup}", "例如 {markup}";
    no_points_array() "arrays need “points”", "自訂陣列需要提供「points」";
    needs_three(name, hint) "“{name}” is the worked example, so it needs the shape “Three keys”{hint}.",
        "「{name}」是三個 key 的範例，形狀必須選「三個 key」{hint}。";
    not_in_three(name, hint) "“{name}” needs points with coordinates, which the shape “Three keys”{hint} does not have.",
        "「{name}」需要有座標的點，但「三個 key」{hint}沒有座標。";
    needs_coordinates(name, hint) "“{name}” needs places to draw, and there are none here{hint}.",
        "「{name}」需要座標才能畫，但這份資料沒有座標{hint}。";
    needs_plane(name, hint) "“{name}” needs queries and keys with two components, as the travel group has{hint}.",
        "「{name}」需要二維的 query 與 key，例如「旅伴」{hint}。";
    needs_values(name) "“{name}” needs values, and these arrays have no “v”.", "「{name}」需要 value，但這些陣列沒有「v」。";
    needs_one_head(name) "“{name}” follows one head’s computation, so it cannot show a mean of heads.",
        "「{name}」呈現的是單一 head 的計算，不能顯示多個 head 的平均。";
    needs_grid(name) "“{name}” needs the patches of a picture, and there is no “grid” here.",
        "「{name}」需要圖片的區塊，但這份資料沒有「grid」。";
    too_many_pairs(limit) "A key’s column takes every query’s row, which is done for up to {limit} pairs of them.",
        "要看一個 key 的整欄，得算出每位詢問者的那一列；query 與 key 的組合最多只能有 {limit} 組。";
    needs_self_attention(name) "“{name}” needs the queries to be the keys, and this is cross-attention.",
        "「{name}」只適用於 self-attention，這裡是 cross-attention。";
    needs_rules(name) "“{name}” works only on a point cloud under the fixed rules, where a value is a place.",
        "「{name}」只適用於套用固定規則的點雲，因為那裡的 value 就是座標。";
    needs_attention(name) "“{name}” shows attention, which this model lacks. Choose a Transformer or a Set Transformer.",
        "「{name}」畫的是 attention，但這個模型沒有。請改選 Transformer 或 Set Transformer。";
    needs_sentence(name, hint) "“{name}” needs a sentence.{hint}", "「{name}」需要一個句子。{hint}";
    not_for_sentences(name) "“{name}” does not work on a sentence.", "「{name}」不能用在句子上。";
    unknown_word(word, words) "The model has never seen “{word}”. It knows only: {words}.", "模型沒學過「{word}」。它只認得：{words}。";
    sentence_length(most) "A sentence needs 1 to {most} words.", "句子要有 1 到 {most} 個詞。";
    needs_cloud(name) "“{name}” needs a point cloud for the models to label.", "「{name}」需要點雲，模型才有東西可以標記。";
    needs_model(name, hint) "“{name}” needs a point cloud and a model{hint}.", "「{name}」需要點雲與模型{hint}。";
    needs_this_model(name, model, hint) "“{name}” needs a point cloud or a sentence, and the model “{model}”{hint}.",
        "「{name}」需要點雲或句子，而且模型要選「{model}」{hint}。";
    no_rivals() "At least one rival must be in the race.", "至少要留下一個模型。";
    too_many_points(limit, count) "A model labels up to {limit} points, and there are {count}. Show fewer points.",
        "模型最多能標記 {limit} 個點，這裡有 {count} 個。請減少點數。";
    fixed_by_model(name) "“{name}” cannot change under a model, which computes as it was trained to.",
        "「{name}」在使用模型時不能更改，因為模型只照訓練時的方式計算。";
    no_such_head(name, number, count) "{name} cannot be {number}: there are only {count} here.",
        "{name} 不能是 {number}：這裡只有 {count} 個。";
    left_out(name, number, numbers) "{name} cannot be {number}: this figure has only {numbers}.",
        "「{name}」不能是 {number}：這張圖只有 {numbers}。";
    kernel(cause) "Attention cannot be computed: {cause}.", "無法計算 attention：{cause}。";
}

impl From<crate::attention::Error> for super::Message {
    fn from(error: crate::attention::Error) -> Self {
        kernel(error.to_string())
    }
}
