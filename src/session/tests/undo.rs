//! Undo and redo.

use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::random::Random;
use crate::scene::tests::train;

/// One gesture of a reader's, picked at random.
fn act_at_random(session: &mut Session, random: &mut Random) {
    const TRIES: [&str; 6] = [
        "",
        "shuffle+=1",
        "temperature=inf",
        "wv[3,3]*=2",
        "query=back",
        "extra?=causal forget=extra",
    ];
    let settings: Vec<_> = Setting::all()
        .filter(|it| ![Setting::Src, Setting::Lang, Setting::Theme, Setting::Points].contains(it))
        .collect();
    let mut change = || {
        let setting = settings[random.below(settings.len())];
        let examples = setting.domain().examples();
        Vec::from_iter(setting.parse(&examples[random.below(examples.len())]))
    };
    let (first, second) = (change(), change());
    session.end_gesture();
    match random.below(8) {
        0 => {
            let id = session.begin();
            let _ = session.finish_load(id, file(3 + random.below(40)));
        }
        1 | 2 => drop(session.click(TRIES[random.below(TRIES.len())])),
        3 => session.preview(&first),
        4 => [first, second].iter().for_each(|it| session.act(it)),
        _ => session.act(&first),
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn undoing_any_actions_retraces_them_to_the_start_and_redoing_them_to_the_end() {
    for seed in 0..40 {
        let (mut session, mut random) = (mounted("query=9 temperature=2"), Random::new(seed));
        let state = |session: &Session| {
            let scene = &session.scene;
            (scene.settings.clone(), scene.file.clone(), scene.query.row.weights.clone())
        };
        let mut visited = vec![state(&session)];
        for _ in 0..25 {
            session.end_preview();
            let steps = session.history.len();
            act_at_random(&mut session, &mut random);
            if session.history.len() > steps {
                visited.push(state(&session));
            }
        }
        assert!(visited.len() > 5, "seed {seed}");
        for expected in visited.iter().rev().skip(1).chain(&visited[..1]) {
            session.undo_or_redo(HistoryAction::Undo);
            assert!(state(&session) == *expected, "seed {seed}");
        }
        for expected in &visited[1..] {
            session.undo_or_redo(HistoryAction::Redo);
            assert!(state(&session) == *expected, "seed {seed}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn undo_is_offered_for_lost_work_and_never_reaches_past_a_script() {
    let mut session = mounted("");
    let mut offer_after = |text: &str| {
        session.end_gesture();
        session.act(&changes(text));
        session.offered_action()
    };
    let identity = "wv=1,0,0;0,1,0;0,0,2;0,0,0;0,0,0;0,0,0;0,0,0";
    assert_eq!([identity, "query=5"].map(&mut offer_after), [None, None]);
    assert_eq!(offer_after("scene=three"), Some(HistoryAction::Undo));
    session.act(&changes("lang=en"));
    session.undo_or_redo(HistoryAction::Undo);
    assert_eq!(
        (session.offered_action(), session.wv_entry()),
        (Some(HistoryAction::Redo), Some(2.0))
    );
    assert_eq!(session.text("lang"), "en");

    session.set(changes("theme=dark")).ok().unwrap();
    assert_eq!(session.offered_action(), Some(HistoryAction::Redo));
    session.set(changes("temperature=3")).ok().unwrap();
    session.undo_or_redo(HistoryAction::Undo);
    assert_eq!((session.offered_action(), session.text("query")), (None, "5".into()));

    // A file on its way is cancelled, and nothing else is undone.
    session.act(&changes("query=6"));
    session.begin();
    session.undo_or_redo(HistoryAction::Undo);
    assert_eq!((session.load_id(), session.text("query")), (None, "6".into()));
}

#[wasm_bindgen_test(unsupported = test)]
fn trained_weights_come_back_with_undo_and_from_a_saved_session() {
    let mut session = Session::new(train(scene("scene=room model=max trained=3")));
    session.act(&changes("trained=0"));
    assert_eq!((session.scene.steps(), session.offered_action()), (0, Some(HistoryAction::Undo)));
    session.undo_or_redo(HistoryAction::Undo);
    for session in [&session, &through_bytes(&session)] {
        assert_eq!((session.scene.steps(), session.scene.models.is_training()), (3, false));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn starting_over_brings_back_the_authors_file_and_undo_the_readers() {
    let mut session = mounted("src=a.xyz query=25");
    session.finish_load(session.load_id().unwrap(), file(30)).unwrap();
    let mut session = through_bytes(&session);
    session.open(9);
    let mut session = through_bytes(&session);
    session.click("");
    assert_eq!(
        (session.scene.len(), session.text("query"), session.text("src")),
        (30, "25".into(), "a.xyz".into())
    );
    session.undo_or_redo(HistoryAction::Undo);
    assert_eq!(session.scene.len(), 9);
}

#[wasm_bindgen_test(unsupported = test)]
fn undo_outlasts_a_translation_and_offers_back_what_it_discards() {
    let mut session = mounted("scene=sentence sentence=狗被貓追");
    session.act(&changes("temperature=3 query=4"));
    session.click("");
    session.translate("貓追狗".into());
    assert_eq!(session.offered_action(), Some(HistoryAction::Undo));
    session.undo_or_redo(HistoryAction::Undo);
    assert_eq!(["temperature", "sentence"].map(|name| session.text(name)), ["3", "貓追狗"]);

    let mut session = mounted("scene=three");
    session.act(&changes("scores=1,2,3"));
    session.undo_or_redo(HistoryAction::Undo);
    assert_eq!(session.offered_action(), Some(HistoryAction::Redo));
}
