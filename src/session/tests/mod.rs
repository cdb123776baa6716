mod tries;
mod undo;
mod walk;

use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::pace::{Pace, finish};
use crate::scene::tests::{changes, scene};
use crate::scene::{EditableMatrix, File};
use crate::settings::Setting;

fn pairs(text: &str) -> Vec<(String, String)> {
    let pairs = text.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.map(|(name, value)| (name.into(), value.into())).collect()
}

fn mounted(attributes: &str) -> Session {
    let mut session = Session::new(scene(""));
    session.follow_markup(Attributes { written: pairs(attributes), resumed: Vec::new() }, false);
    session
}

fn file(rows: usize) -> Result<File, Message> {
    let text: String = (0..rows).map(|i| format!("{} {} {i}\n", i % 7, i % 11)).collect();
    finish(File::read(text.as_bytes(), None, Message::default(), &Pace::default()))
}

impl Session {
    fn begin(&mut self) -> LoadId {
        self.begin_load(Message::default(), Vec::new(), Actor::Reader)
    }

    fn open(&mut self, rows: usize) {
        let id = self.begin();
        self.finish_load(id, file(rows)).unwrap();
    }

    fn click(&mut self, steps: &str) -> Option<bool> {
        let button = Try::parse(&pairs(steps)).unwrap();
        self.press(&button);
        button.is_on(&self.scene)
    }

    fn wv_entry(&self) -> Option<f64> {
        EditableMatrix::of(&self.scene, Setting::Wv)?.get([2, 2])
    }

    fn text(&self, name: &str) -> String {
        self.scene.resolved_settings().text(Setting::named(name).unwrap())
    }
}

fn through_bytes(session: &Session) -> Session {
    let pace = Pace::default();
    let bytes: Vec<u8> = finish(session.save().write(&pace)).unwrap();
    Session::restore(finish(Saved::read(&bytes[..], &pace)).unwrap()).unwrap()
}

#[wasm_bindgen_test(unsupported = test)]
fn a_fetched_file_goes_by_its_own_name() {
    for (src, name) in
        [("a/%E6%A4%85%201.csv?v", "椅 1.csv"), ("data:text/csv,x", "the loaded data")]
    {
        assert_eq!(mounted(&format!("src={src}")).loading().unwrap().0.english(), name);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_latest_load_wins_and_a_scene_overtakes_it() {
    let mut session = mounted("");
    let [first, second] = [session.begin(), session.begin()];
    session.finish_load(second, file(9)).unwrap();
    session.finish_load(first, file(20)).unwrap();
    assert_eq!(session.scene.len(), 9);
    let third = session.begin();
    session.act(&changes("scene=few"));
    assert_eq!(
        (
            session.load_id(),
            session.finish_load(third, Err(Message::default())),
            session.scene.len()
        ),
        (None, Ok(()), 6)
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_query_waits_for_the_file_and_the_last_one_counts() {
    let mut session = mounted("src=a.xyz query=500 temperature=2");
    assert_eq!((session.text("temperature"), session.scene.len()), ("2".into(), 127));
    let errors = ["query=550", "other=601"].map(|text| match session.set(changes(text)) {
        Ok(SetOutcome::Waiting(error)) => error,
        _ => panic!("{text} did not wait"),
    });
    session.finish_load(session.load_id().unwrap(), file(600)).unwrap();
    assert_eq!(
        (session.text("query"), errors.map(|error| error.get().is_some())),
        ("550".into(), [false, true])
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_readers_points_and_up_stay_with_their_cloud_and_an_authors_hold() {
    let mut session = mounted("");
    session.open(2000);
    session.act(&changes("points=500 up=y"));
    session.act(&changes("scene=chair"));
    assert_eq!((session.scene.len(), session.text("up")), (127, "z".into()));
    session.act(&changes("scene=file"));
    assert_eq!((session.scene.len(), session.text("up")), (500, "y".into()));
    session.open(2000);
    assert_eq!((session.scene.len(), session.text("up")), (1024, "z".into()));

    let mut session = mounted("points=50");
    session.set(changes("up=y")).ok().unwrap();
    session.act(&changes("points=60"));
    session.open(2000);
    assert_eq!((session.scene.len(), session.text("up")), (50, "y".into()));
}

#[wasm_bindgen_test(unsupported = test)]
fn standing_a_sample_up_keeps_the_picked_point() {
    let mut session = mounted("");
    session.open(2000);
    session.act(&changes("query=700"));
    let [x, y, z] = session.scene.keys.points[699];
    session.act(&changes("up=y"));
    assert_eq!(session.scene.keys.points[session.scene.query.index], [x, -z, y]);
    session.act(&changes("up=z"));
    assert_eq!(session.text("query"), "700");

    session.act(&changes("turn=90"));
    session.act(&changes("up=y"));
    assert_eq!(session.scene.dataset.keys.points[session.scene.query.index], [x, -z, y]);

    assert_eq!(mounted("query=5").click("model=induced points=64"), Some(true));

    let mut session = mounted("query=117");
    session.act(&changes("points=500"));
    assert_eq!(session.scene.keys.label(session.scene.query.index), Some("back"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_refused_entry_leaves_no_preview_behind() {
    let mut session = mounted("query=117");
    for typed in ["query=2", "query=20", "query=200"] {
        session.preview(&changes(typed));
    }
    session.end_preview();
    session.act(&changes("query=200"));
    assert_eq!(session.text("query"), "117");
    assert_eq!(
        session.refusal().unwrap().chinese(),
        "「詢問者」不能是「200」，所以維持原值。請輸入 1 到 127 的整數。"
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_reader_hears_of_labels_and_never_of_settings() {
    let mut session = mounted("scene=three panels=hand");
    session.act(&changes("scene=chair"));
    assert_eq!(
        session.refusal().unwrap().english(),
        "“Three keys by hand” is the worked example, so it needs the shape “Three keys”."
    );
    session.refuse(&Setting::Temperature.parse("1,000").err().unwrap());
    assert!(session.refusal().unwrap().english().contains("ambiguous"));
}

#[wasm_bindgen_test(unsupported = test)]
fn saved_arrays_come_back_to_the_bit() {
    for file in crate::arrays::tests::samples() {
        let session = Session::new(crate::scene::tests::scene_of_file(&file, ""));
        let npz = |it: &Session| it.scene.dataset.arrays().unwrap().to_npz::<Vec<u8>>().unwrap();
        assert!(npz(&through_bytes(&session)) == npz(&session));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_authors_arrays_are_saved_beside_the_readers() {
    let read = |json: &str| {
        finish(File::read(json.as_bytes(), None, Message::default(), &Pace::default()))
    };
    let mut session = mounted("src=a.json query=1");
    let authors = read(r#"{"weights": [[0.25, 0.75], [1, 0]]}"#);
    session.finish_load(session.load_id().unwrap(), authors).unwrap();
    let id = session.begin();
    session.finish_load(id, read(r#"{"weights": [[0.5, 0.5], [0.5, 0.5]]}"#)).unwrap();
    let mut session = through_bytes(&session);
    assert_eq!(session.scene.query.row.weights, [0.5, 0.5]);
    session.click("");
    assert_eq!(session.scene.query.row.weights, [0.25, 0.75]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_saved_session_comes_back_with_its_file_its_settings_and_its_markup() {
    let mut session = mounted("points=50 zoom=2");
    session.open(2000);
    session.act(&changes("query=7 up=y temperature=1/3"));
    let mut restored = through_bytes(&session);
    assert!(restored.scene.settings == session.scene.settings);
    assert_eq!(restored.scene.query.row.weights, session.scene.query.row.weights);
    assert_eq!(restored.markup.attributes, session.markup.attributes);
    restored.open(900);
    assert_eq!((restored.scene.len(), restored.text("up")), (50, "z".into()));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_bad_attribute_is_reported_and_the_others_apply() {
    let session = mounted("rule=x query=500 panels=hand temperature=2");
    let subjects =
        session.markup.errors.iter().map(|error| error.english().split(' ').next().unwrap());
    assert_eq!(subjects.collect::<Vec<_>>(), ["rule", "query", "“hand”"]);
    assert_eq!(session.text("temperature"), "2");
}

#[wasm_bindgen_test(unsupported = test)]
fn no_shape_stands_in_for_markups_data_that_failed() {
    let mut session = mounted("src=model.npz panels=cloud,row query=3 turn=20");
    assert!(session.awaits_markup_data());
    session.finish_load(session.load_id().unwrap(), file(0)).unwrap_err();
    for failed in [&session, &mounted("scene=file"), &through_bytes(&session)] {
        assert_eq!([failed.text("panels"), failed.text("controls")], ["none", "scene,file"]);
        assert_eq!(failed.markup.errors.len(), 1);
    }
    session.open(9);
    assert_eq!((session.scene.len(), session.text("panels")), (9, "cloud,row".into()));

    // A reader's or a script's failure leaves what was there.
    let mut session = mounted("");
    let id = session.begin();
    session.finish_load(id, file(0)).unwrap_err();
    assert_eq!(session.scene.len(), 127);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_query_that_is_written_by_name_outlasts_another_attribute() {
    let mut session = mounted("query=back");
    let mut write = |attributes| {
        session
            .follow_markup(Attributes { written: pairs(attributes), resumed: Vec::new() }, false);
        assert!(session.markup.errors.is_empty());
        session.scene.keys.label(session.scene.query.index).map(String::from)
    };
    assert_eq!(write("query=back points=500").unwrap(), "back");
    assert_eq!(write("query=back scene=few").unwrap(), "A");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_probe_and_a_query_in_markup_outlast_its_load() {
    let mut session = mounted("src=a.xyz probe=0,0,0.5 query=2");
    session.finish_load(session.load_id().unwrap(), file(30)).unwrap();
    assert_eq!(["probe", "query"].map(|name| session.text(name)), ["0,0,0.5", "2"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_size_of_a_copys_cloud_is_no_limit_on_other_clouds() {
    for (points, of_chair, of_next_file) in [(30, 127, 200), (20, 20, 20)] {
        let mut session = mounted("");
        let written = pairs(&format!("points={points}"));
        session.follow_markup(Attributes { written, resumed: Vec::new() }, true);
        session.finish_load(session.load_id().unwrap(), file(30)).unwrap();
        session.act(&changes("scene=chair"));
        assert_eq!(session.scene.len(), of_chair);
        session.act(&changes("scene=file"));
        assert_eq!(session.scene.len(), points);
        session.open(200);
        assert_eq!(session.scene.len(), of_next_file);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_readers_shuffle_ends_with_its_controls() {
    for (controls, expected) in
        [("auto", ["0", "nothing"]), ("scene,shuffle,forget", ["3", "values"])]
    {
        let mut session = mounted(&format!("scene=travel controls={controls}"));
        session.act(&changes("shuffle=3 forget=values"));
        session.act(&changes("scene=chair"));
        assert_eq!(["shuffle", "forget"].map(|name| session.text(name)), expected);
    }
}
