//! Whatever a reader and a script do, and several things at once, is done or refused.

use std::collections::BTreeMap;

use wasm_bindgen_test::wasm_bindgen_test;

use super::mounted;
use crate::pace::{Pace, finish};
use crate::random::Random;
use crate::scene::File;
use crate::session::{Actor, HistoryAction, Try};
use crate::settings::{Change, Choice, Setting};

/// The settings that change which points there are, or that name one of them.
const SETTINGS: &str = "scene model points up turn query other item chairs room probe arrow \
    shuffle sentence layer head direction hide panels";

#[wasm_bindgen_test(unsupported = test)]
fn several_changes_at_once_never_trap() {
    let values: BTreeMap<String, Vec<String>> =
        serde_json::from_str(include_str!("../../../tests/fixtures/walk.json")).unwrap();
    let names = Vec::from_iter(SETTINGS.split_whitespace());
    let mut files = crate::arrays::tests::samples();
    files.extend((1..9).map(|rows| "1 2 3\n4 0 3\n0 1 1\n".repeat(rows).into()));
    let mut taken = 0;
    for seed in 0..600 {
        let (mut random, mut session) = (Random::new(seed), mounted("query=2 other=3"));
        for _ in 0..12 {
            let steps = Vec::from_iter((0..=random.below(3)).map(|_| {
                let setting = Setting::named(names[random.below(names.len())]).unwrap();
                let examples = setting.domain().examples();
                let choices = values.get(setting.as_str()).unwrap_or(&examples);
                (setting.as_str().to_string(), choices[random.below(choices.len())].clone())
            }));
            let changes = steps.iter().flat_map(|(name, text)| Change::parse(name, text));
            let (changes, before) = (Vec::from_iter(changes), session.scene.clone());
            match random.below(12) {
                0 | 1 => {
                    let (id, bytes) = (session.begin(), &files[random.below(files.len())]);
                    let file =
                        finish(File::read(bytes, None, Default::default(), &Pace::default()));
                    drop(session.finish_load(id, file));
                }
                2 => session.undo_or_redo(HistoryAction::Undo),
                3 => drop(session.press(&Try::default())),
                4 => session.preview(&changes),
                5 | 6 => drop(session.apply(&changes, Actor::Script)),
                7 | 8 => Try::parse(&steps).iter().for_each(|it| drop(session.press(it))),
                _ => session.act(&changes),
            }
            let scene = &session.scene;
            assert!(scene.query.index < scene.queries.len() && scene.other < scene.len());
            taken += usize::from(scene.settings != before.settings);
        }
    }
    assert!(taken > 1000, "{taken}");
}
