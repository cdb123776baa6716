use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::pace::{Pace, finish};
use crate::scene::File;
use crate::scene::tests::{changes, scene};

fn pairs(text: &str) -> Vec<(String, String)> {
    changes(text).into_iter().map(|(name, text)| (name, text.unwrap())).collect()
}

fn session(attributes: &str) -> Session {
    let mut session = Session::new(scene(""), Memory::default());
    session.follow_markup(pairs(attributes), false);
    session
}

fn file(rows: usize) -> Result<File, Message> {
    let text: String = (0..rows).map(|i| format!("{} {} {i}\n", i % 7, i % 11)).collect();
    finish(File::read(text.as_bytes(), None, Message::default(), &Pace::default()))
}

impl Session {
    fn begin(&mut self) -> Ticket {
        self.begin_load(Message::default(), Vec::new(), By::Reader)
    }

    fn open(&mut self, rows: usize) {
        let ticket = self.begin();
        self.finish_load(ticket, file(rows)).unwrap();
    }

    fn press(&mut self, steps: &str) -> Option<bool> {
        let attempt = Try::new(pairs(steps));
        self.attempt(&attempt);
        attempt.is_on(&self.scene)
    }

    fn text(&self, name: &str) -> String {
        (crate::settings::find(name).unwrap().get)(&self.scene.settled_settings())
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_latest_load_wins_and_a_scene_overtakes_it() {
    let mut it = session("");
    let [first, second] = [it.begin(), it.begin()];
    it.finish_load(second, file(9)).unwrap();
    it.finish_load(first, file(20)).unwrap();
    assert_eq!(it.scene.len(), 9);
    let third = it.begin();
    it.act(&changes("scene=few"));
    assert_eq!(
        (it.ticket(), it.finish_load(third, Err(Message::default())), it.scene.len()),
        (None, Ok(()), 6)
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_query_waits_for_the_file_and_the_last_one_counts() {
    let mut it = session("src=a.xyz query=500 temperature=2");
    assert_eq!((it.text("temperature"), it.scene.len()), ("2".into(), 127));
    let verdicts = ["query=550", "other=601"].map(|text| match it.set(changes(text)) {
        Ok(Outcome::Waiting(verdict)) => verdict,
        _ => panic!("{text} did not wait"),
    });
    it.finish_load(it.ticket().unwrap(), file(600)).unwrap();
    assert_eq!(
        (it.text("query"), verdicts.map(|it| it.get().is_some())),
        ("550".into(), [false, true])
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_readers_points_and_up_stay_with_their_cloud_and_an_authors_hold() {
    let mut it = session("");
    it.open(2000);
    it.act(&changes("points=500 up=y"));
    it.act(&changes("scene=chair"));
    assert_eq!((it.scene.len(), it.text("up")), (127, "z".into()));
    it.act(&changes("scene=file"));
    assert_eq!((it.scene.len(), it.text("up")), (500, "y".into()));
    it.open(2000);
    assert_eq!((it.scene.len(), it.text("up")), (1024, "z".into()));

    let mut it = session("points=50");
    it.set(changes("up=y")).ok().unwrap();
    it.act(&changes("points=60"));
    it.open(2000);
    assert_eq!((it.scene.len(), it.text("up")), (50, "y".into()));
}

#[wasm_bindgen_test(unsupported = test)]
fn standing_a_sample_up_keeps_the_picked_point() {
    let mut it = session("");
    it.open(2000);
    it.act(&changes("query=700"));
    let [x, y, z] = it.scene.keys.points[699];
    it.act(&changes("up=y"));
    assert_eq!(it.scene.keys.points[it.scene.query], [x, -z, y]);
    it.act(&changes("up=z"));
    assert_eq!(it.text("query"), "700");

    let mut it = session("query=117");
    it.act(&changes("points=500"));
    assert_eq!(it.scene.keys.label(it.scene.query), Some("back"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_refused_entry_leaves_no_preview_behind() {
    let mut it = session("query=117");
    for typed in ["query=2", "query=20", "query=200"] {
        it.preview(&changes(typed));
    }
    it.end_preview();
    it.act(&changes("query=200"));
    assert_eq!(it.text("query"), "117");
    assert_eq!(
        it.refusal().unwrap().chinese,
        "「詢問者」不能是「200」，所以維持原值。請輸入 1 到 127 的整數。"
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_reader_hears_of_labels_and_never_of_settings() {
    let mut it = session("scene=three panels=hand");
    it.act(&changes("scene=chair"));
    assert_eq!(
        it.refusal().unwrap().english,
        "“Three keys by hand” is the worked example, so it needs the shape “Three keys”."
    );
    it.act(&changes("temperature=1,000"));
    assert!(it.refusal().unwrap().english.contains("ambiguous"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_try_changes_what_it_names_and_goes_off_again() {
    let mut it = session("temperature=2");
    it.act(&changes("query=9 yaw=0 shuffle=5 temperature=0.3"));
    assert_eq!(it.press("shuffle>=1 forget=values"), Some(true));
    assert_eq!(it.press("shuffle+=1"), None);
    assert_eq!(["query", "shuffle", "forget"].map(|name| it.text(name)), ["9", "6", "values"]);
    assert_eq!(it.press("shuffle>=1 forget=values"), Some(false));
    assert_eq!(
        [it.press("temperature=inf"), it.press("temperature=inf")],
        [Some(true), Some(false)]
    );
    assert_eq!([it.press("wv[3,3]=2"), it.press("wv[3,3]=2")], [Some(true), Some(false)]);
    assert_eq!((it.text("temperature"), it.scene.entry("wv", [2, 2])), ("0.3".into(), Some(1.0)));
    it.press("wv[3,3]*=-3 extra?=causal shuffle?=1");
    assert_eq!(
        (it.scene.entry("wv", [2, 2]), it.text("extra"), it.text("shuffle")),
        (Some(-3.0), "causal".into(), "6".into())
    );
    assert_eq!(
        (it.press("query=椅背"), it.text("query")),
        (Some(true), (it.scene.keys.parts[2].example + 1).to_string())
    );
    it.press("");
    assert!(it.scene.settings == session("temperature=2").scene.settings);
    it.press("query=arm");
    assert!(it.refusal().unwrap().english.contains("“arm”"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_try_that_goes_off_gives_back_the_readers_work_and_lights_no_other() {
    let mut it = session("scene=travel");
    it.act(&changes("arrow=-1,-1 temperature=3"));
    for steps in ["query=airport", "temperature=0", "temperature=inf"] {
        assert_eq!(it.press(steps), Some(true));
    }
    assert_eq!(it.text("arrow"), "auto");
    assert_eq!([it.press("temperature=inf"), it.press("query=airport")], [Some(false); 2]);
    assert_eq!(["arrow", "temperature"].map(|name| it.text(name)), ["-1,-1", "3"]);

    it.press("query=airport");
    it.act(&changes("arrow=2,1"));
    assert_eq!([it.press("query=airport"), it.press("query=airport")], [Some(true), Some(false)]);
    assert_eq!(it.text("arrow"), "2,1");

    it.press("temperature=0");
    it.act(&changes("temperature=5"));
    it.press("temperature=inf");
    it.press("temperature=inf");
    assert_eq!(it.text("temperature"), "5");
    it.press("temperature=inf");
    assert_eq!([it.press("temperature=5"), it.press("temperature=5")], [Some(true), Some(false)]);
}

#[wasm_bindgen_test(unsupported = test)]
fn numbers_are_read_as_people_type_them() {
    use crate::settings::typed_number;
    let half = ["0,5", "０。５", "1/2", "１／２", "0,500", " .5 ", "1,5/3"].map(typed_number);
    assert_eq!(half, [Some(0.5); 7]);
    let ln_2 = std::f64::consts::LN_2;
    assert_eq!(["-ln 2", "−log(2)", "ln(1/2)"].map(typed_number), [Some(-ln_2); 3]);
    assert_eq!(["1,000,000", "1,000.5"].map(typed_number), [Some(1e6), Some(1000.5)]);
    assert_eq!(
        ["1,000", "1/0", "ln -1", "ln 2/3", "nan", "1,2,3", ""].map(typed_number),
        [None; 7]
    );
    let shown =
        [123456.0, 0.0002, -ln_2, 1.0 / 3.0, 0.123456789].map(crate::text::number::editable);
    assert_eq!(shown, ["123456", "0.0002", "−ln 2", "1/3", "0.123456789"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_try_goes_off_with_what_it_needs() {
    let (mut it, forget) = (session("scene=few"), "extra?=causal forget=extra");
    assert_eq!([it.press(forget), it.press(forget)], [Some(true), Some(false)]);
    assert_eq!(it.text("extra"), "none");
    for expected in [["none", "nothing"], ["none", "values"]] {
        assert_eq!(it.press(forget), Some(true));
        it.act(&changes(if expected[1] == "values" { "forget=values" } else { "query=2" }));
        assert_eq!(it.press("extra=causal"), Some(false));
        assert_eq!(["extra", "forget"].map(|name| it.text(name)), expected);
    }
}
