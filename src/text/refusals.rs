//! Why a setting was not taken.

messages! {
    unknown_setting(name, names) "There is no setting “{name}”. The settings are: {names}.",
        "沒有「{name}」這項設定。可用的設定有：{names}。";
    bad_value(name, value, allowed) "{name} cannot be “{value}”. Allowed: {allowed}.",
        "{name} 不能是「{value}」。可用的值：{allowed}。";
    not_an_object() "set() takes an object of settings.", "set() 的參數必須是設定物件。";
    auto_or(allowed) "auto, or {allowed}", "auto，或{allowed}";
    whole(low, high) "a whole number from {low} to {high}", " {low} 到 {high} 的整數";
    degrees(limit) "degrees from −{limit} to {limit}", "−{limit} 到 {limit} 度";
    temperature() "a number from 0 up, or inf", "0 以上的數字，或 inf";
    url() "a URL", "網址";
    list_of(allowed) "none, or a comma-separated list of {allowed}", "none，或以逗號分隔的 {allowed}";
    no_such_point(name, id, count) "{name} cannot be {id}: this cloud has points 1 to {count}.",
        "{name} 不能是 {id}：這份點雲只有第 1 到第 {count} 點。";
    no_file() "scene cannot be “file” until a file is loaded.", "還沒有載入檔案，scene 不能是「file」。";
    signed_needs_heat() "Signed weights are S / (nT), which grows without bound as T nears 0. Raise the temperature, or choose another weighting.",
        "帶正負號的權重是 S / (nT)，T 接近 0 時會無限放大。請調高溫度，或改用別種加權方式。";
    kernel(cause) "Attention cannot be computed: {cause}.", "無法計算 attention：{cause}。";
}

impl From<crate::attention::Error> for super::Message {
    fn from(error: crate::attention::Error) -> Self {
        kernel(error.to_string())
    }
}
