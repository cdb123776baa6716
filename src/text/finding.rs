//! The text of the panels and the controls for finding a head, and for reading it on the data.

use super::Message;
use super::panels::{ends_in_digit, with_colon};

/// A name and its weight. A colon keeps two numbers from running together.
pub fn weighed(name: &Message, weight: String) -> Message {
    if ends_in_digit(name) { with_colon(name, weight) } else { adjacent(name, weight) }
}

messages! {
    text_title() "Its attention, on the text", "在文字上看 attention";
    image_title() "Its attention, on the picture", "在圖片上看 attention";
    adjacent(name, weight) "{name} {weight}", "{name}{weight}";
    consults(query, list) "From {query}, the most weight goes to {list}.", "{query}參考最多的是：{list}。";
    consults_nothing(query) "From {query}, no weight goes to anything on show.", "{query}沒有參考圖中的任何對象。";
    consulted_by(key, list) "To {key}, the most weight comes from {list}.", "參考{key}最多的是：{list}。";
    not_consulted(key) "Nothing on show gives {key} any weight.", "圖中沒有任何對象參考{key}。";
    text_page(shown, count, rest) "These are {shown} of {count} tokens. The weights of the others sum to {rest}.",
        "這裡顯示 {count} 個 token 中的 {shown} 個，其餘的參考比例合計 {rest}。";
    text_sides() "The queries are above the line, and the keys below.", "橫線上方是詢問者，下方是被參考者。";
    grey_words() "Grey words are masked.", "灰色的字被遮罩擋住了。";
    patch_legend() "A patch goes by its (row, column). The colours are fitted to these weights.",
        "區塊以（列, 欄）表示；色階依這一組參考比例調整。";
    diamond_legend() "Diamonds are the queries. The colours are fitted to these weights.",
        "菱形是詢問者；色階依這一組參考比例調整。";
    diamond_sample(shown, count) "Of {count}, the heaviest and a sample of {shown} are drawn.",
        "{count} 位之中，畫出參考比例最高的，以及抽樣的 {shown} 位。";
    pick_word() "Pick a word to ask from it.", "點選一個字，就由它發問。";
    pick_second() "Now pick a second word, to rank the heads by the weight on it.",
        "再點選第二個字，就能依它得到的參考比例排出各個 head。";
    pick_each_side() "Pick a query, and a key.", "詢問者與被參考者都可以點選。";
    pick_patch() "Pick a patch to ask from it.", "點選一個區塊，就由它發問。";
    pick_key() "Pick another, to see who consults it.", "點選另一個，看看誰在參考它。";

    ranking_title() "Which head does it most?", "哪個 head 最明顯？";
    rank_by() "Rank by", "排序依據";
    pair() "Pair", "這一對";
    previous() "Previous", "前一個";
    next() "Next", "下一個";
    same() "Same", "自己";
    spread() "Spread", "分散";
    by_pair(query, key) "By the weight from {query} to {key}.", "依{query}給{key}的參考比例排序。";
    by_previous() "By the mean weight on the previous token.", "依給前一個 token 的平均參考比例排序。";
    by_next() "By the mean weight on the next token.", "依給下一個 token 的平均參考比例排序。";
    by_same() "By the mean weight that a query gives itself.", "依詢問者給自己的平均參考比例排序。";
    by_spread() "By how many keys a row spreads over, on average.", "依每一列平均分散到幾個 key 排序。";
    without_padding() "Padding does not count.", "補齊用的 padding 不列入計算。";
    without_hidden() "Hidden tokens do not count as queries.", "平均時不計入隱藏的詢問者。";
    first(head, value) "First: {head}, with {value}.", "第一名：{head}（{value}）。";
    place(place, value) "This head is number {place}, with {value}.", "目前的 head 是第 {place} 名（{value}）。";
    all_tie(value) "All the heads tie, at {value}.", "所有 head 都一樣，是 {value}。";
    pair_masked() "That key is masked for that query, so no head gives it any weight.",
        "這個 key 被遮罩擋住了，沒有任何 head 能讓這位詢問者參考它。";
    pick_by_column() "For another key, press “Who consults” and pick it.", "想換被參考的對象，請按「誰參考…」再點選。";
    pick_ranked_key() "For another key, pick it in the picture.", "想換被參考的對象，直接在圖上點選。";
    second_keys() "With Shift, they change the second of the pair.", "加按 Shift 可切換被參考的那一個。";
    new_pair() "Pick another pair", "改選另一對";

    row_of(query) "Whom {query} consults", "{query}參考誰";
    column_of(key) "Who consults {key}", "誰參考{key}";
    mean() "Mean", "平均";
    hide_special() "Hide special tokens", "隱藏特殊 token";
    hide_first() "Hide the first token", "隱藏第一個 token";
}
