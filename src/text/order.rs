//! The text about sentences and the order of their words.

messages! {
    doer() "doer", "動作者";
    receiver() "receiver", "承受者";
    other() "other", "其他";
    none() "No order", "不給順序";
    causal() "Causal mask", "因果遮罩";
    distance() "Distance bias", "距離偏置";
    sinusoid() "Sinusoids", "正弦位置編碼";
    none_tag() "no order", "不給順序";
    causal_tag() "causal", "因果遮罩";
    distance_tag() "distance", "距離偏置";
    sinusoid_tag() "sinusoids", "正弦編碼";
    none_how() "the words alone", "只有詞本身";
    causal_how() "no later words", "看不到後面的詞";
    distance_how() "far words score less", "越遠扣分越多";
    sinusoid_how() "added to each word", "加在每個詞上";

    task_note() "These are the right roles. Once training starts, the picture shows the model’s own answers.",
        "圖中是正確答案。開始訓練後，這裡會顯示模型自己的回答。";
    swapped_note() "Under the sentence is the same one with its nouns swapped. Each noun has its likeliest role, with the probability, and ✗ if that is wrong. Grey words are neither.",
        "句子下方是把兩個名詞對調後的句子。名詞底下標著機率最高的角色，答錯的打 ✗；灰色的詞既不是動作者，也不是承受者。";
    alone_note() "Each noun has its likeliest role, with the probability. Grey words are neither.",
        "名詞底下標著機率最高的角色；灰色的詞既不是動作者，也不是承受者。";
    shuffled_note() "Under the sentence is the shuffled list. The small numbers are the positions, from 0, that go with the words, and ◤ marks a role that has changed.",
        "句子下方是重排後的名單。右上角的數字是每個詞帶著的位置（從 0 算起），角色改變的詞標有 ◤。";
    ungrammatical() "This is not a sentence of the toy grammar. The model answers anyway, and nothing is marked wrong.",
        "這不是這套簡易文法裡的句子。模型照樣會回答，但不判定對錯。";
    answer(word, role, probability) "{word} {role} {probability}", "{word}：{role} {probability}";
    right_role(word, role) "{word} {role}", "{word}是{role}";
    swapped() "With the nouns swapped", "名詞對調後";
    shuffled() "Shuffled", "重排後";
    reading(name, answers) "{name}: {answers}.", "{name}：{answers}。";
    curves_note(count) "Nouns right in {count} test sentences, at T\u{A0}=\u{A0}1. Guessing gets 50%.",
        "{count} 個測試句中名詞的答對率（T\u{A0}=\u{A0}1）；亂猜是 50%。";
    held_out(count, list) "Nouns right in {count} test sentences, at T = 1: {list}.", "{count} 個測試句的名詞答對率（T = 1）：{list}。";

    positions_title() "What is added to each word?", "每個詞加上了什麼？";
    positions_note(count) "Each column is a sine (solid) and a cosine (dashed), each pair slower than the last. A word gets the {count} numbers on its line. Positions count from 0.",
        "每一欄是一組 sin（實線）與 cos（虛線），越往右變化越慢。每個詞會加上自己那一列的 {count} 個數字；位置從 0 算起。";
    positions_summary(word, position, numbers) "At position {position}, {word} gets {numbers}.", "{word}在位置 {position}，加上的是 {numbers}。";
    positions_unused() "This model does not add them.", "目前這個模型沒有加上它們。";
}
