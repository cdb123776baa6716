//! Several models side by side, each labelling the same points or words.

mod rooms;
mod sentences;

use super::{PickMode, Spec};
use crate::plot::{View, roles};
use crate::scene::models::racing;
use crate::settings::Need;
use crate::text::learning;

fn has_words(view: &View) -> bool {
    view.scene.has(Need::Sentence)
}

pub const SPEC: Spec = Spec {
    columns: 3,
    picks: PickMode::View,
    fitted_height: |view, width| {
        Some(if has_words(view) {
            sentences::height(view, width)
        } else {
            rooms::height(view, width)
        })
    },
    ..Spec::new(
        learning::race_title,
        |view, drawing| {
            if has_words(view) {
                sentences::draw(view, drawing)
            } else {
                rooms::draw(view, drawing)
            }
        },
        |view| {
            if has_words(view) {
                roles::notes(view, &racing(&view.scene.settings))
            } else {
                rooms::notes(view)
            }
        },
        |view| {
            if has_words(view) {
                roles::summary(view, &racing(&view.scene.settings))
            } else {
                rooms::summary(view)
            }
        },
    )
};
