//! Several models side by side, each labelling the same points or words.

mod rooms;
mod sentences;

use super::{PickMode, Spec};
use crate::plot::{View, roles};
use crate::settings::Need;
use crate::text::learning;

pub const SPEC: Spec = Spec {
    columns: 3,
    picks: PickMode::View,
    spoken: roles::spoken,
    fitted_height: |view, width| (variant(view).fitted_height)(view, width),
    ..Spec::new(
        learning::race_title,
        |view, drawing| (variant(view).draw)(view, drawing),
        |view| (variant(view).notes)(view),
        |view| (variant(view).summary)(view),
    )
};

fn variant(view: &View) -> Spec {
    if view.scene.has(Need::Sentence) { sentences::SPEC } else { rooms::SPEC }
}
