//! What the pointer is over, in words. A weight is the one that the picture shows there.

use super::Hit;
use super::panels::Spec;
use crate::scene::Scene;
use crate::scene::column::Column;
use crate::text::{Message, number, panels};

/// `column` is the result of the panel's job, if that is a column.
pub fn text(scene: &Scene, spec: &Spec, column: Option<&Column>, hit: Hit) -> Option<Message> {
    let column = column.map(|it| &it.0).filter(|weights| !weights.is_empty());
    let key_name = |key: usize| scene.keys.describe(key);
    let entry = |query: usize, key: usize, weight: Option<f64>| {
        let weight = weight.map_or_else(panels::masked, |it| number::weight(it).into());
        panels::hover_cell(&scene.queries.describe(query), &key_name(key), &weight)
    };
    let is_self = scene.is_self_attention();
    Some(match (hit, column) {
        (Hit::Vector(_), _) => return None,
        (Hit::Head { layer, head }, _) => scene.dataset.describe_head((layer, Some(head))),
        (Hit::Cell { row, column, weight }, _) => entry(row, column, weight),
        (Hit::Query(query), Some(column)) => entry(query, scene.other, *column.get(query)?),
        (Hit::Point(query), Some(column)) if is_self => {
            entry(query, scene.other, *column.get(query)?)
        }
        (Hit::Query(query), None) => scene.queries.describe(query),
        (Hit::Point(key), None) if !spec.multiples => match scene.query.shown_row().weight(key) {
            Some(weight) => panels::hover(&key_name(key), number::significant(weight)),
            None => panels::with_colon(&key_name(key), &panels::masked()),
        },
        (Hit::Point(key) | Hit::Other(key), _) => key_name(key),
    })
}
