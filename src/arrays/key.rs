//! The names under which arrays are given.

use serde::{Deserialize, Serialize};

/// The arrays that a file or an object may hold.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Key {
    Q,
    K,
    V,
    Weights,
    Axes,
    Scale,
    Bias,
    Mask,
    PaddingMask,
    AttentionMask,
    IsCausal,
    Points,
    Names,
    Labels,
    QueryNames,
    QueryPoints,
}

/// In the enum's order.
pub const KEYS: [(Key, &str); 16] = [
    (Key::Q, "q"),
    (Key::K, "k"),
    (Key::V, "v"),
    (Key::Weights, "weights"),
    (Key::Axes, "axes"),
    (Key::Scale, "scale"),
    (Key::Bias, "bias"),
    (Key::Mask, "mask"),
    (Key::PaddingMask, "key_padding_mask"),
    (Key::AttentionMask, "attention_mask"),
    (Key::IsCausal, "is_causal"),
    (Key::Points, "points"),
    (Key::Names, "names"),
    (Key::Labels, "labels"),
    (Key::QueryNames, "query_names"),
    (Key::QueryPoints, "query_points"),
];

pub const MASKS: [Key; 3] = [Key::Mask, Key::PaddingMask, Key::AttentionMask];

/// What the libraries' arguments that change attention weights have in their names.
const WEIGHT_CHANGING: &str = "mask causal padding bias alibi scale scaling window softcap soft_cap sink seqlen seq_length valid_len score_mod";

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        KEYS.iter().find(|(_, known)| *known == name).map(|(key, _)| *key)
    }

    pub fn name(self) -> &'static str {
        KEYS[self as usize].1
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Axes | Self::Names | Self::Labels | Self::QueryNames)
    }
}

/// Whether leaving out an array with this unknown name could give wrong weights.
pub fn may_change_weights(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    WEIGHT_CHANGING.split(' ').any(|part| name.contains(part))
}
