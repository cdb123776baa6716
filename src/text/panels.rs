//! The text of the main figure's panels.

use super::Message;
use super::message::Argument;

pub(super) fn ends_in_digit(name: &Message) -> bool {
    name.english().ends_with(|c: char| c.is_ascii_digit())
}

/// "leg 80%", but "part 4: 80%", so that two numbers never run together.
pub fn named_number(name: &Message, number: impl Argument) -> Message {
    if ends_in_digit(name) { with_colon(name, number) } else { spaced(name, number) }
}

messages! {
    leg() "leg", "椅腳";
    seat() "seat", "椅面";
    back() "back", "椅背";
    table_leg() "leg", "桌腳";
    table_top() "top", "桌面";
    low() "low", "底部";
    middle() "middle", "中段";
    high() "high", "頂部";
    numbered_part(number) "part {number}", "部位 {number}";
    unlabelled() "unlabelled", "未標記";
    point(id) "point {id}", "第 {id} 點";
    lettered_point(letter) "point {letter}", "「{letter}」這一點";
    patch(place) "patch {place}", "區塊 {place} ";
    quoted(name) "“{name}”", "「{name}」";
    numbered(id) "no.\u{A0}{id}", "第 {id} 號";
    point_in_part(point, part) "{point} ({part})", "{point}（{part}）";

    class_of_chair(chair, class) "{chair}, {class}", "{chair}的{class}";
    cloud_title() "Who asks?", "誰在問？";
    cloud_note(point) "The query is {point}.", "詢問者是{point}。";
    cloud_hint() "Pick any point, or drag to turn the shape.", "點選任一點可更換詢問者，拖曳可旋轉。";
    cloud_cross_hint() "Diamonds are the queries: pick one, or drag to turn the shape.", "菱形是詢問者，點選可切換；拖曳可旋轉。";
    sampled_queries(shown, count) "The diamonds are {shown} of the {count} queries.", "菱形是 {count} 位詢問者中的 {shown} 位。";
    flat_hint() "Pick any point.", "點選任一點可更換詢問者。";
    flat_cross_hint() "Diamonds are the queries: pick one.", "菱形是詢問者，點選可切換。";
    orbit_hint() "Drag to turn the shape.", "拖曳可旋轉。";
    probe() "probe", "探針";
    probe_at(place) "the probe at {place}", "位於 {place} 的探針";
    probe_hint() "Drag it, or use the arrow keys.", "可以拖曳它，或用方向鍵移動。";
    weighted_output() "weighted output", "加權輸出";
    heatmap_title() "Whom does it consult?", "它參考誰？";
    heatmap_note() "Each row is one query. Colour shows the weight Aᵢⱼ.", "每列是一位詢問者，顏色代表參考比例 Aᵢⱼ。";
    sampled_rows(shown, count) "A sample of {shown} [[row|rows]], out of {count}.", "從 {count} 列中抽樣顯示 {shown} 列。";
    binned_keys(count, columns) "The {count} keys share {columns} [[column, which shows|columns, each showing]] its largest weight.",
        "{count} 個 key 併成 {columns} 欄，每欄顯示其中最大的參考比例。";
    sorted_by_part() "The keys are sorted by part and place, not as given.", "Key 依部位與位置排列，不是原本的順序。";
    plane_bias() "The scores also include the bias.", "分數另外加上了 bias。";
    hatching() "Hatched cells are masked.", "斜線表示被遮罩擋住。";
    grey_cells() "Grey is masked.", "灰色表示被遮罩擋住。";
    crosses() "Crosses are masked.", "打叉的點被遮罩擋住了。";
    pale_dots() "Pale dots are masked.", "淡色的點被遮罩擋住了。";
    undo() "Undo", "復原";
    redo() "Redo", "重做";
    masked() "masked", "被遮住";
    masked_keys(count, total) "Masked for this query: {count} of {total} [[key|keys]].", "這位詢問者的 {total} 個 key 中，有 {count} 個被遮住。";
    empty_row() "This row is empty: the query consults nothing.", "這一列是空的：這位詢問者沒有參考任何對象。";
    zeros_stay(count) "Weights given as exactly 0 stay 0 at any T, though they may only have been too small to store ({count} here).",
        "有 {count} 個參考比例給定為 0，不論溫度多高都維持 0；它們原本也可能只是小到存不下。";
    item(number, count) "Item {number} of {count}.", "第 {number} 份（共 {count} 份）。";
    lone_item(number) "Item {number} of the batch.", "Batch 的第 {number} 份。";
    query_point_axis() "querying point i", "詢問者 i";
    key_point_axis() "consulted point j", "被參考的點 j";
    query_axis() "query i", "詢問者 i";
    key_axis() "key j", "被參考者 j";
    row_title() "Its row of weights", "詢問者這一列的參考比例";
    row_note(sum, spread, count) "The weights sum to {sum}, spread over about {spread} of {count} [[point|points]].",
        "總和是 {sum}，大約分給了 {spread} 個點（共 {count} 個）。";
    row_note_keys(sum, spread, count) "The weights sum to {sum}, spread over about {spread} of {count} [[key|keys]].",
        "總和是 {sum}，大約分給了 {spread} 個 key（共 {count} 個）。";
    row_note_signed(sum) "These weights sum to {sum}; nothing makes them sum to 1.",
        "總和是 {sum}；這種做法不要求總和等於 1。";
    share_on(part, share) "{share} on {part}", "{part}（{share}）";
    shares(list) "Shares: {list}.", "各部分占比：{list}。";
    spaced(name, number) "{name} {number}", "{name} {number}";
    with_colon(name, number) "{name}: {number}", "{name}：{number}";
    output_title() "What does it read?", "它讀到什麼？";
    output_note() "The output yᵢ mixes the values. The dashes that end at\u{A0}◇ trace it from T\u{A0}=\u{A0}0 to\u{A0}∞.",
        "輸出 yᵢ 是各個 value 的加權平均；連到 ◇ 的虛線是 T 從 0 到 ∞ 時它走過的軌跡。";
    vectors_note(width) "Each value is {width} numbers, drawn as bars. Weighted and added, they make the output yᵢ.",
        "每個 value 有 {width} 個分量，畫成一排長條；乘上參考比例再相加，就是輸出 yᵢ。";
    scalars_note() "Each value is one number. Weighted and added, they make the output yᵢ.",
        "每個 value 是一個數字；乘上參考比例再相加，就是輸出 yᵢ。";
    first_components(count) "Only the first {count} are drawn.", "這裡只畫出前 {count} 個分量。";
    value_in(unit) "value vⱼ ({unit})", "value vⱼ（{unit}）";
    others(count) "{count}\u{A0}more", "其餘\u{A0}{count}\u{A0}個";
    output_note_signed() "With negative weights, yᵢ need not stay among the values.",
        "參考比例可以是負的，所以 yᵢ 不一定落在各個 value 之間。";
    output_outside() "yᵢ lies beyond every value: no weighted average could reach it.",
        "yᵢ 跑到所有 value 的範圍之外，任何加權平均都到不了這裡。";
    mean() "mean (T = ∞)", "平均（T = ∞）";
    off_chart() "yᵢ is off the chart", "yᵢ 超出圖外";
    weight() "weight", "參考比例";

    more(count) "{count}\u{A0}more", "另\u{A0}{count}\u{A0}點";
    links_title() "Who asks whom?", "誰問誰？";
    links_note(query) "The query is {query}. A heavier line is a larger weight.", "詢問者是{query}；線越粗，參考比例越高。";
    links_hint() "Pick a name to ask from it.", "點選名稱，就能改由它發問。";
    links_pair_hint() "Pick a query on the left, and a key on the right.", "在左邊點選詢問者，在右邊點選被參考者。";
    links_cross_hint() "Pick a query to ask from it.", "點選其他詢問者，就能改由它發問。";
    links_sample(shown, count) "Of {count}, the {shown} with the most weight [[is|are]] shown.", "{count} 個之中，只顯示參考比例最高的 {shown} 個。";
    plane_title() "Which keys lie its way?", "哪些 key 和 query 同方向？";
    plane_note(q) "q = {q}. The farther along the arrow a key’s shadow falls, the higher its score (grey).",
        "q = {q}。Key 的投影越靠箭頭前方，分數（灰字）越高。";
    plane_distances(q) "q = {q}. The nearer a key is to the arrow’s tip, the higher its score (grey).",
        "q = {q}。Key 離箭頭尖端越近，分數（灰字）越高。";
    plane_weights() "Halos show the weights.", "光暈的大小代表參考比例。";
    plane_hint() "Drag the arrow’s tip.", "試著拖曳箭頭的尖端。";
    arrow_at(q) "the arrow to {q}", "指向 {q} 的箭頭";
    arrow_keys(title) "{title} Arrow keys move the query’s tip.", "{title} 方向鍵可移動箭頭的尖端。";
    overview_title() "Which head?", "看哪一個 head？";
    overview_summary(count) "Heads in all: {count}.", "共有 {count} 個 head。";
    overview_hint() "Each small picture is one head’s A. Pick one to look at it.", "每張小圖是一個 head 的 A，點選就能細看。";
    layer_axis() "layer", "層";
    head_axis() "head", "head";
    layer_and_head(layer, head) "Layer {layer}, head {head}", "第 {layer} 層，head {head}";
    head_alone(head) "Head {head}", "Head {head}";
    layer_and_mean(layer, count) "Layer {layer}, mean of {count} heads", "第 {layer} 層，{count} 個 head 的平均";
    mean_alone(count) "Mean of {count} heads", "{count} 個 head 的平均";
    sentence(text) "{text}.", "{text}。";
    padding_left_out(count) "The pictures leave out {count} points of padding.", "圖中略去了 {count} 個補齊用的 padding 點。";
    hidden_queries(names) "Hidden queries: {names}.", "已隱藏的詢問者：{names}。";
    row_is_hidden(query) "The row of {query} is hidden.", "{query}那一列已隱藏。";
    hidden(names, query, weight) "Hidden: {names}, with {weight} of the weight from {query}. No weight has changed.",
        "已隱藏 {names}，在{query}的參考比例中占 {weight}。所有比例都沒有改變。";
    head_keys(title) "{title} Arrow keys change the head.", "{title} 方向鍵可切換 head。";
    hover(point, weight) "{point}: weight {weight}", "{point}：參考比例 {weight}";
    hover_cell(row, column, weight) "{row} → {column}: {weight}", "{row} → {column}：{weight}";
    t_in_softmax() "Scores are divided by T: near 0 the best match takes all, and at ∞ all count equally.",
        "分數先除以 T：接近 0 只看最高分，∞ 則一視同仁。";
    t_in_softplus() "Scores are divided by T: near 0 only the positive ones count, or else the best, and at ∞ all count equally.",
        "分數先除以 T：接近 0 只看正的分數（都不是正的就看最高分），∞ 則一視同仁。";
    t_in_signed() "Scores are divided by T, which here only scales the weights: at ∞ all are 0.",
        "分數先除以 T：這裡 T 只會等比例縮放參考比例，∞ 時全部變成 0。";
    query_summary(point, temperature) "Query: {point}. Temperature {temperature}.", "詢問者：{point}。溫度 {temperature}。";
    weights_summary(top) "Strongest weights: {top}.", "影響最大的是：{top}。";
    output_summary(output) "Weighted output: {output}.", "加權輸出：{output}。";
    view_keys(title) "{title} Arrow keys turn the shapes.", "{title} 方向鍵可旋轉形狀。";
    pair_keys(title) "{title} Up and down change the query; left and right change the second point.",
        "{title} 上下鍵切換詢問者，左右鍵切換第二個點。";
    plot_keys(title) "{title} Arrow keys change the query.", "{title} 方向鍵可切換詢問者。";
    probe_keys(title) "{title} Arrow keys move the probe.", "{title} 方向鍵可移動探針。";
    turn_keys() "Shift and an arrow key turn the shape.", "Shift 加方向鍵可旋轉形狀。";
}
