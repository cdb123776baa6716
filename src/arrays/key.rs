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
    QScale,
    KScale,
    VScale,
    RoundingError,
    Title,
    ItemNumbers,
    LayerNumbers,
    HeadNumbers,
    Image,
    Grid,
}

/// Each key's name, in the enum's order.
pub const KEYS: [(Key, &str); 26] = [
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
    (Key::QScale, "q_scale"),
    (Key::KScale, "k_scale"),
    (Key::VScale, "v_scale"),
    (Key::RoundingError, "rounding_error"),
    (Key::Title, "title"),
    (Key::ItemNumbers, "item_numbers"),
    (Key::LayerNumbers, "layer_numbers"),
    (Key::HeadNumbers, "head_numbers"),
    (Key::Image, "image"),
    (Key::Grid, "grid"),
];

pub const MASKS: [Key; 3] = [Key::Mask, Key::PaddingMask, Key::AttentionMask];
/// Each array that may be quantised, and the factors of its rows.
pub const SCALED: [(Key, Key); 3] =
    [(Key::Q, Key::QScale), (Key::K, Key::KScale), (Key::V, Key::VScale)];
/// What the entries along each axis of a `HeadIndex` are called, where some were left out.
pub const NUMBERS: [Key; 3] = [Key::ItemNumbers, Key::LayerNumbers, Key::HeadNumbers];

/// Words that occur in the names of libraries' arguments that change attention weights.
const WEIGHT_CHANGING: &str = "mask causal padding bias alibi scale scaling window softcap soft_cap sink seqlen seq_length valid_len score_mod";

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        KEYS.iter().find(|(_, known)| *known == name).map(|(key, _)| *key)
    }

    pub fn name(self) -> &'static str {
        KEYS[self as usize].1
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Axes | Self::Names | Self::Labels | Self::QueryNames | Self::Title)
    }

    /// For `q_scale` and its like, the array that they scale.
    pub fn scaled(self) -> Option<Self> {
        SCALED.iter().find(|(_, scale)| *scale == self).map(|(array, _)| *array)
    }
}

/// Whether leaving out an array with this unknown name could give wrong weights.
pub fn may_change_weights(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    WEIGHT_CHANGING.split(' ').any(|part| name.contains(part))
}
