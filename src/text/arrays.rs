//! The messages about a user's own arrays: errors first, then notices.

messages! {
    own() "the arrays", "這些陣列";
    in_array(name, cause) "array “{name}”: {cause}", "陣列「{name}」：{cause}";
    no_attention(found, keys) "it has neither “q” and “k” nor “weights” (it has: {found}; the keys are {keys})",
        "找不到「q」與「k」，也沒有「weights」（現有的是：{found}；可用的名稱有 {keys}）";
    lacks(present, absent) "it has “{present}” but no “{absent}”", "有「{present}」，卻沒有「{absent}」";
    both_kinds() "“weights” stands in place of “q” and “k”, so give one or the other",
        "「weights」是用來取代「q」與「k」的，請擇一提供";
    empty(name) "“{name}” is empty", "「{name}」是空的";
    too_deep(name) "“{name}” has too many axes; at most layers, heads, rows and columns",
        "「{name}」的維度太多，最多只能有層、head、列、欄";
    ragged(name, place, found, expected) "“{name}” is ragged: {place} has length {found}, and those before it {expected}",
        "「{name}」各列長短不一：{place} 的長度是 {found}，前面的都是 {expected}";
    uneven_depth(name, place) "“{name}” is ragged: lists and single entries are mixed, at {place}",
        "「{name}」的結構不整齊：{place} 把清單與單一數值混在同一層";
    not_a_number(place, what) "{place} is {what}, not a number", "{place} 是 {what}，不是數字";
    not_a_name(place, what) "{place} is {what}, not a string", "{place} 是 {what}，不是字串";
    long_name(place, limit) "{place} is longer than the limit of {limit} characters", "{place} 超過 {limit} 個字的上限";
    holds_text(name) "“{name}” holds text, not numbers", "「{name}」裡面是文字，不是數字";
    bad_shape(name, shape, wanted) "“{name}” has the shape {shape}, but must be {wanted}",
        "「{name}」的形狀是 {shape}，但應該是{wanted}";
    with_heads(shape) "{shape}, perhaps with heads, or layers and heads, in front", " {shape}，前面可以再加上 head，或層與 head";
    points_shape() "(n, 2) or (n, 3)", " (n, 2) 或 (n, 3)";
    flat_list() "a flat list", "一維的清單";
    mismatch(name, shape, other, other_shape, rule) "the shape {shape} of “{name}” does not fit the shape {other_shape} of “{other}”: {rule}",
        "「{name}」的形狀 {shape} 與「{other}」的 {other_shape} 對不上：{rule}";
    same_width() "queries and keys must have one width", "query 與 key 的寬度必須相同";
    same_heads() "their numbers of layers and heads must be equal, or 1", "層數與 head 數必須相同，或其中一方是 1";
    one_per_key(count) "it needs one for each of the {count} keys", "{count} 個 key 必須各有一筆";
    one_per_query(count) "it needs one for each of the {count} queries", "{count} 個 query 必須各有一筆";
    mask_shape(queries, keys) "it needs {queries} rows, one a query, of {keys} entries, one a key",
        "應該有 {queries} 列（每個 query 一列）、{keys} 欄（每個 key 一欄）";
    too_large(name, limit) "one head of “{name}” has more than the limit of {limit} numbers",
        "「{name}」單一 head 的數字超過 {limit} 個的上限";
    too_many_heads(name, limit) "“{name}” has more than the limit of {limit} heads in all", "「{name}」的 head 總數超過 {limit} 個的上限";
    too_long(name, shape, limit) "“{name}” has the shape {shape}, beyond the limit of {limit} queries or keys",
        "「{name}」的形狀是 {shape}，超過 {limit} 個 query 或 key 的上限";
    not_finite(place, entry) "{place} is {entry}, and every number must be finite", "{place} 是 {entry}，但所有數字都必須是有限值";
    huge(place, entry) "{place} is {entry}, beyond the limit of ±1e15", "{place} 是 {entry}，超過 ±1e15 的上限";
    negative(place, entry) "{place} is negative ({entry}); give weights after the softmax, not scores",
        "{place} 是負數（{entry}）；請提供 softmax 之後的參考比例，而不是分數";
    bad_mask(place, entry) "{place} is {entry}, but a mask holds true for “may consult” and false for the rest",
        "{place} 是 {entry}；遮罩只能用 true 表示「可以參考」，其餘用 false";
    fully_masked(place) "the row mask{place} is fully masked, which leaves its query nothing to consult",
        "mask{place} 整列都被遮住，這個 query 沒有任何對象可以參考";
    all_zero(place) "the row weights{place} is all zero or masked, which leaves its query nothing to consult",
        "weights{place} 整列不是 0 就是被遮住，這個 query 沒有任何對象可以參考";
    bad_json(line, column) "it is not valid JSON at line {line}, column {column}", "第 {line} 行第 {column} 個字元不是正確的 JSON";
    json_ends_early() "the JSON ends early", "JSON 還沒結束就中斷了";

    ignored(names) "Not used: {names}.", "未使用的陣列：{names}。";
    uneven_rows(count, place, sum) "Rows of “weights” that do not sum to 1: {count} (weights{place} sums to {sum}). Each row is divided by its sum.",
        "「weights」有 {count} 列的總和不是 1（weights{place} 的總和是 {sum}），圖中已將每列除以該列的總和。";
}
