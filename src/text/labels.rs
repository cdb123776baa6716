//! The settings that a reader can type or be refused, as their controls are labelled.

use super::Message;

const LABELS: [[&str; 3]; 18] = [
    ["item", "Cloud", "第幾份"],
    ["query", "Query", "詢問者"],
    ["other", "Second point", "第二個點"],
    ["temperature", "Temperature", "溫度"],
    ["points", "Points", "點數"],
    ["shuffle", "Seed of the shuffle", "重排的亂數種子"],
    ["dk", "Dimension", "維度"],
    ["layer", "Layer", "層"],
    ["head", "Head", "Head"],
    ["trained", "Steps", "步數"],
    ["seed", "Seed of the training", "訓練的亂數種子"],
    ["room", "Room: number", "房間的編號"],
    ["probe", "Ask from outside the cloud", "由點雲之外的探針發問"],
    ["turn", "Tip the shape", "傾斜形狀"],
    ["score", "Score", "分數"],
    ["weighting", "Weights", "加權方式"],
    ["extra", "Besides content", "額外資訊"],
    ["forget", "Forget to move", "未跟著重排"],
];

pub fn of(setting: &str) -> Option<Message> {
    let [_, english, chinese] = LABELS.iter().find(|it| it[0] == setting)?;
    Some(Message::new((*english).into(), (*chinese).into()))
}

messages! {
    temperatures() "a number from 0 up, or ∞", "0 以上的數字，或 ∞";
}

#[cfg(test)]
#[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
fn the_markup_has_the_same_labels() {
    for [_, english, chinese] in LABELS.into_iter().filter(|it| it[1] != it[2]) {
        assert!(
            include_str!("../../www/element/figure.html")
                .contains(&format!("[[{english}|{chinese}]]")),
            "{english}"
        );
    }
}
