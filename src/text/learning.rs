//! The text of the panels about trained models, and of their notices.

messages! {
    low_chair() "low chair", "矮椅";
    middle_chair() "mid chair", "中等高度的椅子";
    tall_chair() "tall chair", "高椅";
    inducing_point(number) "I{number}", "I{number}";

    alone() "Each point alone", "只看自己";
    mean() "Shared mean", "共用平均值";
    max() "Shared maximum", "共用最大值";
    attention() "Its own summary", "各讀各的摘要";
    induced() "Induced summary", "透過 8 個中介點";
    no_summary() "no summary", "沒有摘要";
    alone_tag() "alone", "只看自己";
    mean_tag() "mean", "平均值";
    max_tag() "max", "最大值";
    attention_tag() "attention", "attention";
    induced_tag() "induced", "中介點";
    mistake() "mistake", "答錯";
    right(share) "{share} right", "答對 {share}";

    predictions_title() "What does it answer?", "它怎麼回答？";
    race_title() "Which model gets it right?", "哪個模型答得準？";
    task() "The task: label every point", "任務：替每個點標出部位";
    task_note(models) "These are the right labels. Once training starts, the picture shows the answers of each model: {models}.",
        "圖中是正確答案。開始訓練後，這裡會顯示各模型的回答：{models}。";
    accuracy_here(list) "Right on the points shown: {list}.", "圖中各點的答對率：{list}。";
    counts(model, list) "{model}: {list}.", "{model}：{list}。";
    no_truth() "These points are not labelled leg, seat and back, so no answer is marked wrong.", "這些點沒有椅腳、椅面、椅背的標籤，所以不判定對錯。";
    unmoved(same, count) "Shuffled and rerun: {same} of {count} [[answer stays|answers stay]].", "重排後重算，{count} 個答案中有 {same} 個不變。";
    steps_taken(steps) "Training steps: {steps}.", "已訓練 {steps} 步。";
    steps_of(models, steps) "Training steps of {models}: {steps}.", "{models}：已訓練 {steps} 步。";
    untrained() "Not trained yet: the parameters are random.", "還沒訓練，參數都是亂數。";

    curves_title() "Accuracy on the test set", "測試集上的答對率";
    steps_axis() "training steps", "訓練步數";
    curves_empty() "The curves appear as it trains.", "開始訓練後，曲線會畫在這裡。";
    curves_note(rooms) "Measured on {rooms} held-out rooms, at T\u{A0}=\u{A0}1.", "在 {rooms} 個測試房間上測量（T\u{A0}=\u{A0}1）。";
    held_out(rooms, list) "On {rooms} held-out rooms, at T = 1: {list}.", "{rooms} 個測試房間（T = 1）：{list}。";
    parameters(list) "Parameters: {list}.", "參數量：{list}。";

    block_title() "One point, through the whole block", "跟著一個點，走完整個 block";
    features() "features h", "feature h";
    embedded() "embedded as x", "嵌入成向量 x";
    attention_branch() "Attention: consult the others", "Attention：參考其他點";
    mlp_branch() "MLP: think it over alone", "MLP：自己消化";
    normalised() "layer normalisation", "層正規化（LN）";
    its_query() "its query q", "它的 query q";
    its_weights(count) "its {count} [[weight|weights]]", "它的 {count} 個參考比例";
    its_summary() "its summary, Σ A v", "它讀到的摘要 Σ A v";
    attention_out() "projected", "輸出投影";
    first_sum() "x + attention", "x + attention";
    hidden() "32 hidden units, ReLU", "32 個隱藏單元，ReLU";
    mlp_out() "back to 16", "縮回 16 維";
    second_sum() "x + attention + MLP", "x + attention + MLP";
    probabilities() "probabilities", "各個答案的機率";
    block_note(largest) "Each cell is one number. Blue is positive, pink (marked −) is negative, and the colour stops deepening at ±{largest}. The lines into each plus sign are the residual paths.", "每一格是一個數字：藍色為正，桃紅色（標有負號）為負，達到 ±{largest} 以後顏色就不再加深。連到加號的線是殘差路徑。";
    block_summary(point, list) "For {point}: {list}.", "{point}：{list}。";

    inducing_title() "Whom does each of the eight read?", "八個中介點各自參考誰？";
    inducing_note() "Each one’s query is a parameter, the same in every room. Larger, bluer dots have more weight.", "每個中介點的 query 本身就是參數，到哪個房間都一樣。圓點越大、越藍，參考比例越高。";
    inducing_hint() "Pick one, or drag to turn the room.", "點一下可選取，拖曳可旋轉。";

    cost_title() "What does it cost?", "計算量有多大？";
    scores_axis() "scores", "分數的個數";
    time_axis() "milliseconds, on this device", "毫秒（在這台裝置上）";
    points_axis() "points n", "點數 n";
    all_pairs() "n² scores", "n² 個分數";
    through_eight() "2·8·n scores", "2·8·n 個分數";
    milliseconds() "ms", "毫秒";
    measure() "Measure on this device", "在這台裝置上測量";
    measuring() "Measuring", "測量中";
    cost_note() "The times are for scores, softmax and weighted sums at width 16. The rest of a block grows with n in both.", "時間只計分數、softmax 與加權總和（寬度 16）；block 的其餘部分，兩者都與 n 成正比。";
    cost_summary(n, times) "At {n} points, all pairs make {times} times as many scores.", "{n} 個點時，兩兩比較要算的分數是中介點做法的 {times} 倍。";
    time_summary(times) "They took {times} times as long.", "實際花的時間則是 {times} 倍。";

    not_used() "The model labels point clouds, so it is not used here.", "模型只能標記點雲，這裡用不到。";
    never_seen() "The model learns from rooms of chairs only, so its answers here may be wrong.", "模型只學過擺著椅子的房間，在這裡不保證答對。";
    not_trained_on() "The model is only tested on your points. It trains on generated rooms of chairs, never on your points or their labels, so its answers here may be wrong.", "你的點雲只用來測試。模型一律用自動產生的椅子房間訓練，不會學你的點或標籤，所以在這裡不保證答對。";
    diverged(model, steps) "The loss of “{model}” is no longer finite, so its training has stopped. It keeps the weights of step {steps}.", "「{model}」的 loss 不再是有限值，訓練已停止，保留第 {steps} 步的參數。";
}
