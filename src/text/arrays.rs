//! The messages about a user's own arrays: errors first, then notices.

messages! {
    in_array(name, cause) "array “{name}”: {cause}", "陣列「{name}」：{cause}";
    no_attention(found) "it has neither “q” and “k” nor “weights” (it has: {found}); rename the arrays",
        "找不到「q」與「k」，也沒有「weights」（現有的是：{found}）；請更改陣列的名稱";
    not_understood(name) "“{name}” is not a known key, and ignoring it could give wrong weights; give it as “mask” (true where a query may consult a key, or additive), “key_padding_mask” (true for padding), “is_causal”, “bias” or “scale”, or leave it out",
        "不認得「{name}」，但略過它可能算出錯誤的參考比例；請改用「mask」（true 表示可以參考，或用加法遮罩）、「key_padding_mask」（true 表示 padding）、「is_causal」、「bias」或「scale」，不需要的話請移除";
    lacks(present, absent) "it has “{present}” but no “{absent}”", "有「{present}」，卻沒有「{absent}」";
    both_kinds() "“weights” stands in place of “q” and “k”, so give one or the other",
        "「weights」是用來取代「q」與「k」的，請擇一提供";
    empty(name) "“{name}” is empty", "「{name}」是空的";
    too_deep(name) "“{name}” has too many axes; at most a batch, layers, heads, rows and columns",
        "「{name}」的維度太多，最多只能有 batch、層、head、列、欄";
    bad_axes(text, needed) "“axes” cannot be “{text}”; here it needs the words “{needed}”, and may have “batch”, “layer” and “head”, each once",
        "「axes」不能是「{text}」；這裡必須有「{needed}」，也可以加上「batch」、「layer」、「head」，每個字只能出現一次";
    ragged(name, place, found, expected) "“{name}” is ragged: {place} has length {found}, and those before it {expected}",
        "「{name}」各列長短不一：{place} 的長度是 {found}，前面的都是 {expected}";
    uneven_depth(name, place) "“{name}” is ragged: lists and single entries are mixed, at {place}",
        "「{name}」的結構不整齊：{place} 把清單與單一數值混在同一層";
    not_a_number(place, what) "{place} is {what}, not a number", "{place} 是 {what}，不是數字";
    not_a_name(place, what) "{place} is {what}, not a string", "{place} 是 {what}，不是字串";
    holds_text(name) "“{name}” holds text, not numbers", "「{name}」裡面是文字，不是數字";
    bad_shape(name, shape, wanted) "“{name}” has the shape {shape}, but must be {wanted}",
        "「{name}」的形狀是 {shape}，但應該是{wanted}";
    with_heads(shape) "{shape}, perhaps with heads, or layers and heads, in front", " {shape}，前面可以再加上 head，或層與 head";
    as_axes_say(count) "of {count} axes, as “axes” says", "「axes」所列的 {count} 個維度";
    points_shape() "(n, 2) or (n, 3), or their transpose, perhaps with a batch in front", " (n, 2)、(n, 3) 或它們的轉置，前面可以再加上 batch";
    flat_list() "a flat list, or one for each item of a batch", "一維的清單，或 batch 裡每份各一個清單";
    picture(limit) "(height, width) or (height, width, 3), or have its channels first, perhaps with a batch in front, and have at most {limit} pixels a side",
        " (高, 寬) 或 (高, 寬, 3)，色彩通道也可以放在最前面，前面還可以加上 batch；每邊最多 {limit} 像素";
    bad_grid(keys) "“grid” must be the rows and the columns of patches, which are at most the {keys} [[key|keys]]",
        "「grid」必須是區塊的列數與欄數，而且區塊總數不能超過 {keys} 個 key";
    one_value() "a single value", "單一的值";
    mismatch(name, shape, other, other_shape, rule) "the shape {shape} of “{name}” does not fit the shape {other_shape} of “{other}”: {rule}",
        "「{name}」的形狀 {shape} 與「{other}」的 {other_shape} 對不上：{rule}";
    same_width() "queries and keys must have one width", "query 與 key 的寬度必須相同";
    same_heads() "their numbers of layers and heads must be equal, or 1", "層數與 head 數必須相同，或其中一方是 1";
    same_batch() "their batches must be of one size, or of 1", "batch 的大小必須相同，或其中一方是 1";
    grouped_heads() "the number of key heads must divide the number of query heads", "query 的 head 數必須是 key 的 head 數的整數倍";
    after_assuming(cause, assumption) "{cause}. {assumption}", "{cause}。{assumption}";
    one_per_key(count) "it needs {count}, one for each key", "{count} 個 key 必須各有一筆";
    one_per_row() "it needs one number for each row", "每一列必須各有一個數字";
    bad_numbers(name, count, limit) "“{name}” must be {count} [[whole number|rising whole numbers]], from 1 to {limit}",
        "「{name}」必須是 {count} 個由小到大的整數，介於 1 到 {limit}";
    one_per_query(count) "it needs {count}, one for each query", "{count} 個 query 必須各有一筆";
    mask_shape(queries, keys) "it needs {queries} [[row|rows]], one a query, of {keys} [[entry|entries]], one a key",
        "應該有 {queries} 列（每個 query 一列）、{keys} 欄（每個 key 一欄）";
    too_large(name, limit) "one head of “{name}” has more than the limit of {limit} numbers",
        "「{name}」單一 head 的數字超過 {limit} 個的上限";
    too_many_heads(name, limit) "“{name}” has more than the limit of {limit} heads in all", "「{name}」的 head 總數超過 {limit} 個的上限";
    too_many_items(name, limit) "“{name}” has more than the limit of {limit} items in its batch", "「{name}」的 batch 超過 {limit} 份的上限";
    too_long(name, length, limit) "“{name}” has an axis of length {length}, beyond the limit of {limit}",
        "「{name}」有一個維度的長度是 {length}，超過 {limit} 的上限";
    too_wide(name, shape, limit) "“{name}” has the shape {shape}, beyond the limit of {limit} components a token",
        "「{name}」的形狀是 {shape}，超過每個 token {limit} 個分量的上限";
    too_many_bytes(name, limit) "with “{name}”, the arrays take more than the limit of {limit} MB; give fewer layers or tokens, or half precision",
        "加上「{name}」之後，陣列超過 {limit} MB 的上限；請減少層數或 token 數，或改用半精度";
    too_much_text(name, limit) "“{name}” has more than the limit of {limit} MB of text", "「{name}」的文字超過 {limit} MB 的上限";
    threw(place, error) "reading {place} threw an error ({error})", "讀取 {place} 時發生錯誤（{error}）";
    not_finite(place, entry) "{place} is {entry}, and every number must be finite", "{place} 是 {entry}，但所有數字都必須是有限值";
    huge(place, entry) "{place} is {entry}, beyond the limit of ±1e15", "{place} 是 {entry}，超過 ±1e15 的上限";
    negative(place, entry) "{place} is negative ({entry}); give weights after the softmax, not scores",
        "{place} 是負數（{entry}）；請提供 softmax 之後的參考比例，而不是分數";
    bad_mask(place, entry) "{place} is {entry}, but a mask holds either true and false, or else 0 and −∞ (or −1e4 and below); give other numbers as “bias”",
        "{place} 是 {entry}；遮罩只能由 true 與 false 組成，或由 0 與 −∞（−1e4 以下也可以）組成；其他數值請放進「bias」";
    not_a_flag(place, entry) "{place} is {entry}, not true or false", "{place} 是 {entry}，不是 true 或 false";
    all_masked(name) "“{name}” masks every key; it may be inverted", "「{name}」把所有的 key 都遮住了，可能是 true 與 false 弄反了";
    inverted(name) "“{name}” looks inverted: it lets each query consult only later keys. Here true means “may consult”, so give ~{name}",
        "「{name}」看起來是反的：每個 query 只能參考排在它後面的 key。這裡的 true 表示「可以參考」，請改用 ~{name}";
    causal_is_ambiguous(queries, keys) "“is_causal” has two meanings for {queries} [[query|queries]] and {keys} [[key|keys]]; set extra=causal to line the last query up with the last key, or give a “mask”",
        "query 有 {queries} 個、key 有 {keys} 個時，「is_causal」有兩種解讀；要讓最後一個 query 對齊最後一個 key，請設定 extra=causal，否則請提供「mask」";
    not_alone() "This head would not open rightly alone: it has no weights, or its mask looks inverted. Share all the heads instead.",
        "這個 head 單獨分享會無法正確開啟：它沒有任何參考比例，或它的遮罩看起來是反的。請改為分享所有的 head。";
    no_weight() "“weights” holds nothing but zeros and NaN", "「weights」裡只有 0 與 NaN";
    bad_json(line, column) "it is not valid JSON at line {line}, column {column}", "第 {line} 行第 {column} 個字元不是正確的 JSON";
    json_ends_early() "the JSON ends early", "JSON 還沒結束就中斷了";

    ignored(names) "Not used: {names}.", "未使用的陣列：{names}。";
    already_in_weights(name) "“{name}” is not used, since given weights already include it.", "給定的參考比例已經包含「{name}」的效果，所以不再套用。";
    read_as(name, shape, reading) "The shape {shape} of “{name}” was read as {reading}; if that is wrong, give “axes”",
        "「{name}」的形狀 {shape} 已視為 {reading}；如果不對，請用「axes」指明";
    assumed(assumption) "{assumption}.", "{assumption}。";
    rounded() "Some numbers were rounded, to keep the figure small.", "為了縮小檔案，部分數字經過捨入。";
    rounded_by(error) "The numbers were rounded, to keep the figure small. At T\u{A0}=\u{A0}1, no weight moved by more than {error}.",
        "為了縮小檔案，數字經過捨入；T\u{A0}=\u{A0}1 時，參考比例的誤差不超過 {error}。";
    altered(settings) "The weights on show are computed with {settings}.", "圖中的參考比例已套用 {settings}。";
    items(count) "{count} [[batch item|batch items]]", "{count} 份資料";
    layers(count) "{count} [[layer|layers]]", "{count} 層";
    heads(count) "{count} [[head|heads]]", "{count} 個 head";
    tokens(count) "{count} [[token|tokens]]", "{count} 個 token";
    components(count) "{count} [[component|components]]", "{count} 個分量";
    queries(count) "{count} [[query|queries]]", "{count} 個 query";
    keys(count) "{count} [[key|keys]]", "{count} 個 key";
    rows_sum_to(sum) "Each row of weights sums to {sum}, and is shown as given.", "每一列參考比例的總和都是 {sum}，圖中照原樣顯示。";
    uneven_rows(lowest, highest) "The rows of weights sum to between {lowest} and {highest}, and are shown as given.",
        "各列參考比例的總和介於 {lowest} 與 {highest} 之間，圖中照原樣顯示。";
    columns_sum_to_one() "The columns of weights sum to 1, and the rows do not, as in slot attention. They are shown as given.",
        "總和為 1 的是每一欄，而不是每一列（slot attention 就是如此），圖中照原樣顯示。";
    empty_rows(count) "Rows of zeros or NaN, which are shown as empty: {count}.", "有 {count} 列全是 0 或 NaN，圖中留白。";
}
