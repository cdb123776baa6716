use wasm_bindgen_test::wasm_bindgen_test;

use super::{file, mounted};
use crate::random::Random;
use crate::scene::tests::changes;

#[wasm_bindgen_test(unsupported = test)]
fn a_try_changes_what_it_names_and_goes_off_again() {
    let mut session = mounted("temperature=2");
    session.act(&changes("query=9 yaw=0 shuffle=5 temperature=0.3"));
    assert_eq!(session.click("shuffle>=1 forget=values"), Some(true));
    assert_eq!(session.click("shuffle+=1"), None);
    assert_eq!(["query", "shuffle", "forget"].map(|name| session.text(name)), ["9", "6", "values"]);
    assert_eq!(session.click("shuffle>=1 forget=values"), Some(false));
    assert_eq!(
        [session.click("temperature=inf"), session.click("temperature=inf")],
        [Some(true), Some(false)]
    );
    assert_eq!([session.click("wv[3,3]=2"), session.click("wv[3,3]=2")], [Some(true), Some(false)]);
    assert_eq!((session.text("temperature"), session.wv_entry()), ("0.3".into(), Some(1.0)));
    session.click("wv[3,3]*=-3 extra?=causal shuffle?=1");
    assert_eq!(
        (session.wv_entry(), session.text("extra"), session.text("shuffle")),
        (Some(-3.0), "causal".into(), "6".into())
    );
    assert_eq!(
        (session.click("query=椅背"), session.text("query")),
        (Some(true), (session.scene.keys.parts[2].example + 1).to_string())
    );
    session.click("");
    assert!(session.scene.settings == mounted("temperature=2").scene.settings);
    session.click("query=arm");
    assert!(session.refusal().unwrap().english().contains("“arm”"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_try_that_goes_off_gives_back_the_readers_work_and_lights_no_other() {
    let mut session = mounted("scene=travel");
    session.act(&changes("arrow=-1,-1 temperature=3"));
    for steps in ["query=airport", "temperature=0", "temperature=inf"] {
        assert_eq!(session.click(steps), Some(true));
    }
    assert_eq!(session.text("arrow"), "auto");
    assert_eq!(
        [session.click("temperature=inf"), session.click("query=airport")],
        [Some(false); 2]
    );
    assert_eq!(["arrow", "temperature"].map(|name| session.text(name)), ["-1,-1", "3"]);

    session.click("query=airport");
    session.act(&changes("arrow=2,1"));
    assert_eq!(
        [session.click("query=airport"), session.click("query=airport")],
        [Some(true), Some(false)]
    );
    assert_eq!(session.text("arrow"), "2,1");

    session.click("temperature=0");
    session.act(&changes("temperature=5"));
    session.click("temperature=inf");
    session.click("temperature=inf");
    assert_eq!(session.text("temperature"), "5");
    session.click("temperature=inf");
    assert_eq!(
        [session.click("temperature=5"), session.click("temperature=5")],
        [Some(true), Some(false)]
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_try_goes_off_with_what_it_needs() {
    let (mut session, forget) = (mounted("scene=few"), "extra?=causal forget=extra");
    assert_eq!([session.click(forget), session.click(forget)], [Some(true), Some(false)]);
    assert_eq!(session.text("extra"), "none");
    for expected in [["none", "nothing"], ["none", "values"]] {
        assert_eq!(session.click(forget), Some(true));
        session.act(&changes(if expected[1] == "values" { "forget=values" } else { "query=2" }));
        assert_eq!(session.click("extra=causal"), Some(false));
        assert_eq!(["extra", "forget"].map(|name| session.text(name)), expected);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_try_that_a_copy_opens_with_can_be_switched_off() {
    let mut copy = mounted("scene=few temperature=0");
    assert_eq!(copy.click("temperature=0"), Some(false));
    assert_eq!(copy.text("temperature"), "1");
    assert_eq!(copy.click("temperature=0"), Some(true));
    let mut copy = mounted("scene=few temperature=3");
    assert_eq!(copy.click("scene=few temperature=3"), Some(false));
    assert_eq!([copy.text("scene"), copy.text("temperature")], ["few", "1"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_trys_edits_build_on_its_values_and_on_each_other() {
    for (scene, steps) in [
        ("three", "scores[1]=5 scores[2]=7"),
        ("chair", "scene=three scores[3]=10"),
        ("few", "rule=nearby wq[3,3]=-1.3 wk[1,1]*=2 wq[1,1]=2"),
    ] {
        let [mut at_once, mut in_turn] = [(); 2].map(|()| mounted(&format!("scene={scene}")));
        assert_eq!(at_once.click(steps), Some(true), "{steps}");
        for step in steps.split(' ') {
            in_turn.click(step);
        }
        assert!(at_once.scene.settings == in_turn.scene.settings, "{steps}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_try_that_goes_on_and_off_leaves_the_settings_as_they_were() {
    let steps = "wq[3,3]=-1.3 wq[1,1]=2 wk[2,2]=4 wv[3,3]=2 rule=nearby rule=mirror score=distance \
        temperature=3 query=2 query=5 probe=0,0,1 scene=crowd scene=table points=40 turn=30";
    let steps = Vec::from_iter(steps.split_whitespace());
    for seed in 0..2000 {
        let (mut random, mut session) = (Random::new(seed), mounted(""));
        let mut button = || {
            let mut chosen =
                Vec::from_iter((0..=random.below(3)).map(|_| random.below(steps.len())));
            chosen.sort_unstable();
            chosen.dedup_by_key(|it| steps[*it].split('=').next());
            Vec::from_iter(chosen.into_iter().map(|it| steps[it])).join(" ")
        };
        // As if the reader had set these by hand.
        let (earlier, button) = (button(), button());
        session.click(&earlier);
        session.replaced = Default::default();
        let before = session.scene.settings.clone();
        if session.click(&button) == Some(true) && session.click(&button) == Some(false) {
            let changed = Vec::from_iter(before.differences(&session.scene.settings));
            assert_eq!(changed, [], "{earlier}, then {button}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_try_brings_back_no_number_of_a_point_that_was_numbered_afresh() {
    let mut session = mounted("query=100");
    session.act(&changes("query=70"));
    session.click("query=back");
    session.act(&changes("points=40"));
    assert_eq!((session.click("query=back"), session.refusal()), (Some(false), None));

    let mut session = mounted("");
    session.open(200);
    session.act(&changes("query=150"));
    session.click("points=20");
    let spot = session.scene.keys.points[session.scene.query.index];
    for steps in ["up=y", "points=20", "up=y"] {
        session.click(steps);
    }
    let picked = session.scene.keys.points[session.scene.query.index];
    assert!((0..3).all(|axis| (picked[axis] - spot[axis]).abs() < 0.15), "{picked:?} {spot:?}");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_try_fetches_its_source_and_goes_off_to_the_authors_data() {
    for (markup, size, src) in [("src=a.xyz query=3", 30, "a.xyz"), ("scene=few query=3", 6, "")] {
        let mut session = mounted(markup);
        if let Some(id) = session.load_id() {
            session.finish_load(id, file(30)).unwrap();
        }
        session.act(&changes("temperature=3"));
        let steps = "src=b.xyz query=40 temperature=0";
        session.click(steps);
        session.finish_load(session.load_id().unwrap(), file(50)).unwrap();
        assert_eq!((session.scene.len(), session.text("query")), (50, "40".into()));
        assert_eq!(session.click(steps), Some(false));
        assert_eq!(session.scene.len(), size);
        assert_eq!(["query", "temperature", "src"].map(|name| session.text(name)), ["3", "3", src]);
        session.click("scene=table");
        session.click("");
        assert_eq!((session.scene.len(), session.text("src")), (size, src.into()));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_readers_query_comes_back_with_its_numbering() {
    for presses in [
        "scene=table scene=crowd scene=crowd",
        "query=back scene=table scene=table query=back",
        "scene=table points=40 points=40 scene=table",
    ] {
        let mut session = mounted("");
        session.act(&changes("query=70"));
        for steps in presses.split(' ') {
            session.click(steps);
        }
        assert_eq!(session.text("query"), "70", "{presses}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_try_for_the_source_on_show_loses_nothing() {
    let mut session = mounted("src=a.xyz");
    session.finish_load(session.load_id().unwrap(), file(30)).unwrap();
    session.act(&changes("points=20 query=9"));
    assert_eq!(session.click("src=a.xyz"), Some(true));
    assert_eq!(["points", "query"].map(|name| session.text(name)), ["20", "9"]);
    assert_eq!([session.click("src="), session.click("src=")], [Some(true), Some(false)]);
}
