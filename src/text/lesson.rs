//! The text of the panels that test the lesson's claims.

messages! {
    compare_title() "Two queries, side by side", "兩位詢問者並排比較";
    compare_summary(layer, first, other, second) "With {layer}, the query reads {first}, and {other} reads {second}.",
        "讀取方式：{layer}。詢問者讀到 {first}，{other}讀到 {second}。";
    layer() "layer", "讀取方式";
    attention() "attention", "attention";
    max_pool() "max pool (PointNet)", "max pool（PointNet）";
    mean_pool() "mean pool", "平均";
    constant() "constant weights", "固定參考比例";
    attention_note() "Attention computes each query’s weights from content.", "Attention 依內容替每位詢問者算出參考比例。";
    max_pool_note() "Each coordinate’s maximum comes from the large squares, whoever asks.",
        "不管誰來問，各座標的最大值都來自圖中較大的方塊。";
    mean_pool_note() "Every point counts 1/n, whoever asks, as at T = ∞.", "不管誰來問，每個點都占 1/n，和 T = ∞ 時一樣。";
    constant_note() "Half is the query’s own value and half is the mean: it cannot choose among the others.",
        "一半取自己的 value，一半取平均，無法挑選要參考哪些點。";
    probe_constant_note() "A probe has no value of its own, so it reads the mean.", "探針沒有自己的 value，所以只讀到平均。";

    outputs_title() "All of attention’s outputs", "Attention 的所有輸出";
    outputs_note(spread) "Each large dot is one point’s output. Their spread (RMS distance from their centre) is {spread}.",
        "每個大點是一位詢問者的輸出；它們與中心的均方根距離是 {spread}。";
    outputs_outdated() "The pale dots are out of date: they were computed before the last change.", "淡色的點是變更設定之前算的，尚未更新。";
    outputs_pending() "The outputs have not been computed yet.", "還沒算出全部的輸出。";
    outputs_on_request(count) "All outputs take {count} × {count} scores, so they are computed on request.",
        "全部的輸出需要 {count} × {count} 個分數，所以按下按鈕才會計算。";
    compute() "Compute all outputs", "計算全部輸出";
    cancel() "Cancel", "取消";
    computing() "Computing…", "計算中…";

    steps_name() "Step by step", "逐步計算";
    steps_title() "Every step to the output", "一步一步算到輸出";
    steps_points() "the points", "各點的位置";
    steps_weights() "the weights A", "參考比例 A";
    steps_values() "the values and yᵢ", "value 與輸出 yᵢ";
    all_steps() "all", "全部";
    features() "features", "feature";
    output() "output", "輸出";
    step_features() "Each point has a row of features: its coordinates, their squares and a 1.",
        "每個點有一列 feature：三個座標、座標的平方，再加上常數 1。";
    step_three_features() "Each of the three has a row of features.", "三個點各有一列 feature。";
    step_queries() "A query says what its point looks for.", "Query 表示這個點想找什麼。";
    step_keys() "A key is what the queries are compared with.", "Key 是供別人比對的線索。";
    step_values() "A value is what its point hands over.", "Value 是這個點交出去的內容。";
    step_shared() "One matrix, which you can edit, makes them all.",
        "所有點共用同一個矩陣，裡面的數字可以修改。";
    step_compare() "Each query is compared with each key. The better they match, the higher the score.",
        "每個 query 都和每個 key 比對，越相符分數越高。";
    step_logarithms() "The scores are the logarithms of the given weights.",
        "分數是已知參考比例的對數。";
    step_weights() "ω turns a score into a positive number. Divided by its row’s sum Σ, that is a weight.",
        "ω 把分數變成正數，再除以整列的總和 Σ，就是參考比例。";
    step_given_weights() "ω turns a score into a positive number. Each key gets the share ω / Σ of the sum that its row was given.",
        "ω 把分數變成正數；每個 key 依 ω / Σ 的比例，分得這一列原本的總和。";
    step_signed() "Here ω is the score over T, and a weight is ω divided by n, the number of keys.",
        "這裡的 ω 就是分數除以 T，再除以 key 的個數 n 便得到參考比例。";
    step_output() "The query’s row of A mixes the values.", "用詢問者那一列的參考比例，把各個 value 加權相加。";
    no_edits() "Edit Q, K or V’s matrix to see what changes.", "改改看 Q、K、V 的投影矩陣，哪些數字會跟著變？";
    edit_changed(matrix, changed) "◤\u{A0}The edit to {matrix}’s matrix changed only {changed}.",
        "◤\u{A0}改動 {matrix} 的投影矩陣，只影響了 {changed}。";
    steps_sample(shown, count) "Only {shown} of the {count} points are listed. Denominators cover them all.",
        "這裡只列出 {count} 個點中的 {shown} 個；分母仍包含全部的點。";
    keys_sample(shown, count) "Only {shown} of the {count} keys are listed. Denominators cover them all.",
        "這裡只列出 {count} 個 key 中的 {shown} 個；分母仍包含全部的 key。";
    rescaled() "Here ω is too large or too small to print, so each row is divided by its largest entry. That cancels in A.",
        "這裡的 ω 大到或小到無法顯示，所以每一列都先除以該列的最大值；這不影響 A。";
    denominator() "denominator", "分母";
    entry(matrix, row, column) "{matrix}, row {row}, column {column}", "{matrix}：{row} 這一列的第 {column} 欄";
    reset_matrices() "Reset the matrices", "還原矩陣";

    hand_title() "Where does the output fall?", "輸出會落在哪裡？";
    scores_spoken(list) "Scores: {list}.", "分數：{list}。";
    score() "score", "分數";
    sum() "sum", "總和";
    weighted_value() "weight × value", "參考比例 × value";
    value_read() "value read here", "實際讀到的 value";
    signed_divisor() "Signed weights are ω divided by n = 3, not by its sum.", "帶正負號的參考比例是 ω 除以 n = 3，而不是除以總和。";
    entry_hint() "Type 0.5, 1/2 or −ln 2. A typed log also means ln.", "可以輸入 0.5、1/2 或 −ln 2；輸入 log 也視為 ln。";
    of_key(quantity, key) "{quantity} {key}", "{quantity} {key}";
    reset_numbers() "Reset the numbers", "還原數字";

    shuffle_title() "Do the weights follow along?", "參考比例會跟著一起重排嗎？";
    unshuffled_summary() "The list is in its original order.", "名單尚未重排。";
    holds_summary() "After the shuffle, everything has followed its point.", "重排之後，所有結果都跟著原來的點走。";
    outputs_broken_summary() "After the shuffle, the weights have followed their points, but the outputs have changed.",
        "重排之後，參考比例跟著原來的點走，輸出卻變了。";
    weights_broken_summary() "After the shuffle, the weights have changed.", "重排之後，參考比例變了。";
    turn_holds_summary() "Tipping has not changed the weights.", "傾斜之後，參考比例沒有變。";
    turn_changes_summary() "Tipping has changed the weights.", "傾斜之後，參考比例變了。";
    pair_moved(from, to, old, new, weight) "The marked pair, {from} → {to}, went from cell {old} to cell {new}. Its weight there is {weight}.",
        "標出的這一對（{from} → {to}）從 {old} 這一格移到 {new}，那一格的參考比例是 {weight}。";
    pair_unmoved(from, to, cell, weight) "The marked pair, {from} → {to}, is in cell {cell}. Its weight is {weight}.",
        "標出的這一對（{from} → {to}）位於 {cell} 這一格，參考比例是 {weight}。";
    recomputed() "recomputed", "重新計算";
    largest_gap() "largest gap", "最大差距";
    verdict() "verdict", "結論";
    weights_defect() "A(PH) − P A Pᵀ", "A(PH) − P A Pᵀ";
    output_defect() "Y(PH) − P Y", "Y(PH) − P Y";
    cross_weights_defect() "A(PK) − A Pᵀ", "A(PK) − A Pᵀ";
    cross_output_defect() "Y(PK, PV) − Y", "Y(PK, PV) − Y";
    values_stayed() "The cause: the values did not move with their points.", "原因：value 沒有跟著各自的點重排。";
    mask_stayed() "The cause: the mask did not move.", "原因：遮罩沒有跟著重排。";
    causal_stayed() "The cause: the causal mask stays in place, as in a language model, and so tells the order.",
        "原因：因果遮罩留在原位（語言模型也是如此），所以分得出順序。";
    positions_stayed() "The cause: the positions did not move.", "原因：位置沒有跟著重排。";
    flags() "◤ marks what has changed.", "◤ 表示有變動。";
    only_reordered() "A shuffle only reorders the given arrays, so it tests nothing about the model: for that, run the model on the shuffled input.",
        "重排只是搬動給定的陣列，檢驗不了模型本身；想知道順序有沒有影響，得把重排後的輸入再送進模型算一次。";
    values_left() "The values were left in their old places.", "Value 留在原位，沒有跟著重排。";
    extra_left() "Any mask, bias or positions were left in their old places.", "遮罩、bias 與序號留在原位，沒有跟著重排。";
    turned_defect() "A(tipped) − A", "A(傾斜後) − A";
    holds() "✓\u{A0}holds", "✓\u{A0}成立";
    broken() "✗\u{A0}broken", "✗\u{A0}不成立";
    changed() "✗\u{A0}changed", "✗\u{A0}改變了";
    before() "original list", "原本的名單";
    upright() "upright", "傾斜之前";
    tipped() "tipped, recomputed", "傾斜後重新計算";
    rows_move() "1. rows move: P A", "① 先搬各列：P A";
    columns_move() "2. then columns: P A Pᵀ", "② 再搬各欄：P A Pᵀ";
    after() "shuffled, recomputed", "重排後重新計算";
    not_shuffled() "not shuffled yet", "尚未重排";
    defect_sample(rows, count) "Measured on {rows} of the {count} rows.", "以 {count} 列中的 {rows} 列量測。";

    pool_title() "Does the order matter?", "名單的順序有影響嗎？";
    probe_weights_defect() "weights", "各點的參考比例";
    probe_output_defect() "the output", "輸出";
    list_starts(points) "The list begins {points}…", "名單開頭是 {points}…";

    pair_title() "Aᵢⱼ beside Aⱼᵢ", "Aᵢⱼ 與 Aⱼᵢ 對照";
    pair_summary(there, back) "The weights are {there} and {back}.", "兩個方向的參考比例是 {there}，以及 {back}。";
    arrow(from, to) "{from} → {to}", "{from} → {to}";
    given_sum() "given sum", "原本的總和";
    ratio() "ratio", "比值";
    scores_differ() "Numerators: the two scores differ.", "分子：兩個方向的分數不同。";
    scores_equal() "Numerators: the two scores are equal.", "分子：兩個方向的分數相同。";
    scores_hidden() "Numerators: equal. The two scores differ, but that no longer counts at this temperature.", "分子：相同。兩個方向的分數雖然不同，在這個溫度下已經沒有影響。";
    denominators_differ() "Denominators: the two rows have different totals.", "分母：兩列的總和不同。";
    denominators_equal() "Denominators: the two rows have equal totals.", "分母：兩列的總和相同。";
    denominators_count() "Denominators: both are the number of keys.", "分母：兩邊都是 key 的個數。";
    pair_too_cold() "At this temperature, ω is too large or too small to print.",
        "在這個溫度下，ω 大到或小到無法顯示。";

    heads_title() "One query, several heads", "同一位詢問者，多個 head";
    heads_summary(list) "Each head’s output: {list}.", "各 head 的輸出：{list}。";
    head(number, rule) "head {number}: {rule}", "head {number}：{rule}";
    concatenated(count, numbers) "Concatenated, the query reads {count} numbers: {numbers}.",
        "串接之後，詢問者共讀到 {count} 個數字：{numbers}。";
    height() "height", "高度相近";
    nearby() "nearby", "距離相近";
    mirror() "mirror", "左右鏡像";
    random() "random", "隨機矩陣";

    variance_title() "The variance of q·k", "q·k 的變異數";
    variance_note(samples, dk, raw, scaled) "Over {samples} random pairs at dₖ = {dk}, the variance is {raw}. Divided by √dₖ, it is {scaled}.",
        "dₖ = {dk} 時，{samples} 組隨機 q、k 量到的變異數是 {raw}；除以 √dₖ 後是 {scaled}。";
    scaling_title() "One row of softmax", "同一列的 softmax";
    without_scaling() "without scaling", "不除以 √dₖ";
    with_scaling() "divided by √dₖ", "除以 √dₖ";
    scaling_note(count, raw, scaled) "Of {count} keys, about {raw} share the weight without scaling, and about {scaled} with it.",
        "{count} 個 key 之中，參考比例在不縮放時大約集中在 {raw} 個上，縮放後大約是 {scaled} 個。";
}
