use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::text::number;

#[wasm_bindgen_test(unsupported = test)]
fn every_value_reads_back_from_its_own_text() {
    let texts: std::collections::BTreeMap<String, Vec<String>> =
        serde_json::from_str(include_str!("../../tests/fixtures/walk.json")).unwrap();
    let others = texts.iter().flat_map(|(name, texts)| {
        texts.iter().filter_map(move |text| Change::parse(name, text).ok())
    });
    let defaults = Setting::all().map(|setting| Settings::default().get(setting));
    for change in defaults.chain(others) {
        let (setting, mut settings) = (change.setting(), Settings::default());
        settings.assign(change.clone());
        let text = settings.text(setting);
        assert!(setting.parse(&text) == Ok(change), "{setting:?} = {text}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_change_resets_what_it_outdates_unless_that_is_given_too() {
    let picked = Settings::default().with(&[
        Change::Query(Some(PointRef::Number(5))),
        Change::Other(Some(PointRef::Number(6))),
    ]);
    let table =
        picked.with(&[Change::Scene(SceneName::Table), Change::Other(Some(PointRef::Number(6)))]);
    assert_eq!((table.query, table.other), (None, Some(PointRef::Number(6))));
    assert_eq!(picked.with(&[Change::Scene(SceneName::Chair)]).query, Some(PointRef::Number(5)));
    let probing = picked.with(&[Change::Probe(Some([0.0; 3]))]);
    assert_eq!(probing.with(&[Change::Query(Some(PointRef::Number(5)))]).probe, None);
}

#[wasm_bindgen_test(unsupported = test)]
fn one_refusal_has_a_sentence_for_authors_and_one_for_readers() {
    let refusal = Refusal::Unmet(Requester::Panel(Panel::Race), Need::Model);
    assert_eq!(
        refusal.for_author().english(),
        "“race” needs a point cloud and a model [such as model=attention]."
    );
    assert_eq!(refusal.for_reader(|_| None).chinese(), "「模型對照」需要點雲與模型。");
    // What a user typed stays as it is, even if it looks like a hint.
    let typed = Setting::Temperature.parse("a [b]").err().unwrap();
    assert!(typed.for_reader(|_| None).english().starts_with("Temperature cannot be “a [b]”"));
}

#[wasm_bindgen_test(unsupported = test)]
fn numbers_are_read_as_people_type_them() {
    let half = ["0,5", "０。５", "1/2", "１／２", "0,500", " .5 ", "1,5/3"].map(parse_number);
    assert_eq!(half, [Some(0.5); 7]);
    let ln_2 = std::f64::consts::LN_2;
    assert_eq!(["-ln 2", "−log(2)", "ln(1/2)"].map(parse_number), [Some(-ln_2); 3]);
    assert_eq!(["1,000,000", "1,000.5"].map(parse_number), [Some(1e6), Some(1000.5)]);
    assert_eq!(
        ["1,000", "1/0", "ln -1", "ln 2/3", "nan", "1,2,3", ""].map(parse_number),
        [None; 7]
    );
    let mixed = ["½", "1½", "−2 ¾", "-¼", "ln ½"].map(parse_number);
    assert_eq!(mixed, [0.5, 1.5, -2.75, -0.25, -ln_2].map(Some));
    assert_eq!(["1.5½", "½½", "--½"].map(parse_number), [None; 3]);
    let shown = [123456.0, 0.0002, -ln_2, 1.0 / 3.0, 0.123456789].map(number::editable);
    assert_eq!(shown, ["123456", "0.0002", "−ln 2", "1/3", "0.123456789"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_whole_number_may_be_grouped_as_the_page_prints_it() {
    for text in ["1,000", "１，０００", "1000,0"] {
        assert!(matches!(Setting::Trained.parse(text), Ok(Change::Trained(1000))), "{text}");
    }
    for text in ["1,5", "½", "inf", "999,000"] {
        let refusal = Setting::Trained.parse(text).err().unwrap();
        for message in [refusal.for_author(), refusal.for_reader(|_| None)] {
            assert!(message.english().contains("whole number"), "{text}");
            assert!(!message.english().contains("ambiguous"), "{text}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_reference_gives_every_custom_property() {
    let styles = concat!(
        include_str!("../../www/element/theme.css"),
        include_str!("../../www/element/controls.css"),
        include_str!("../../www/element/controls-fitting.css"),
        include_str!("../../www/element/panels.css"),
    );
    let names_after = |text: &'static str, start, end| -> std::collections::BTreeSet<&str> {
        text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
    };
    let documented = names_after(include_str!("../../docs/reference.md"), "\n| `--pa-", '`');
    assert_eq!(documented, names_after(styles, "var(--pa-", ','));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_list_may_wrap_and_a_name_may_look_like_a_logarithm() {
    let parse = |setting: Setting, text| setting.parse(text).unwrap();
    assert!(parse(Setting::Panels, "cloud,\n\trow") == parse(Setting::Panels, "cloud,row"));
    assert!(parse(Setting::Panels, "NONE") == parse(Setting::Panels, "none"));
    assert!(parse(Setting::Query, "log2") == Change::Query(Some(PointRef::Name("log2".into()))));
}
