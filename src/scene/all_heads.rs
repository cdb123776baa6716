//! Shared by the jobs that go through every head: the overview and the ranking.

use super::attention_map::{HeadInputs, HeadOptions};
use super::dataset::DataKind;
use super::jobs::Freshness;
use super::{AttentionMap, Scene};

/// One head's map, without V. `index` counts through the heads of all layers. `None` if memory
/// runs out.
pub fn attention_map(scene: &Scene, index: usize) -> Option<AttentionMap> {
    let (shown, [_, heads]) = (&scene.attention, scene.dataset.grid());
    let inputs = match &scene.dataset.kind {
        DataKind::Arrays { arrays, item } => {
            HeadInputs::Arrays(arrays.clone(), [*item, index / heads, index % heads])
        }
        _ => shown.inputs.clone(),
    };
    // An arrow belongs to the head on show alone.
    let arrow = shown.options.arrow.filter(|_| inputs == shown.inputs);
    let options = HeadOptions { arrow, has_values: false, ..shown.options };
    AttentionMap::new(inputs, options, [shown.queries.clone(), shown.keys.clone()]).ok()
}

pub fn freshness(then: &Scene, now: &Scene) -> Freshness {
    let (before, after) = (&then.attention, &now.attention);
    // Arrays stay the same whichever of their heads is chosen.
    let same_inputs = now.dataset.arrays().is_some() || before.inputs == after.inputs;
    let same_lists = before.queries == after.queries && before.keys == after.keys;
    let is_unrelated = then.dataset.value != now.dataset.value;
    let is_stale = !same_inputs || !same_lists || before.options != after.options;
    Freshness::between(then, now, is_unrelated, is_stale)
}
