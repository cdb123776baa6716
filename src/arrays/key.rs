//! The names under which arrays are given.

use serde::{Deserialize, Serialize};

macro_rules! keys {
    ($($key:ident $name:literal,)*) => {
        /// The arrays that a file or an object may hold.
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        pub enum Key { $($key),* }

        /// Each key with its name, in the enum's order.
        pub const KEYS: &[(Key, &str)] = &[$((Key::$key, $name)),*];
    };
}

keys! {
    Q "q", K "k", V "v", Weights "weights", Axes "axes", Scale "scale", Bias "bias", Mask "mask",
    PaddingMask "key_padding_mask", AttentionMask "attention_mask", IsCausal "is_causal",
    Points "points", Names "names", Labels "labels", QueryNames "query_names",
    QueryPoints "query_points", QScale "q_scale", KScale "k_scale", VScale "v_scale",
    RoundingError "rounding_error", Title "title", ItemNumbers "item_numbers",
    LayerNumbers "layer_numbers", HeadNumbers "head_numbers", Image "image", Grid "grid",
}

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
