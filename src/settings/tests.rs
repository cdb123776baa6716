//! Keeps the reference, the types and the markup true to the table of settings.

use wasm_bindgen_test::wasm_bindgen_test;

use super::*;

const REFERENCE: &str = include_str!("../../docs/reference.md");

/// The rows of the table under a heading, as cells without backticks.
fn table(heading: &str) -> Vec<Vec<String>> {
    let section = REFERENCE.split_once(&format!("\n## {heading}\n")).unwrap().1;
    let rows =
        section.split("\n## ").next().unwrap().lines().filter(|line| line.starts_with("| `"));
    rows.map(|row| row.split('|').skip(1).map(|cell| cell.trim().replace('`', "")).collect())
        .collect()
}

fn names(heading: &str) -> String {
    table(heading).iter().map(|row| row[0].as_str()).collect::<Vec<_>>().join(", ")
}

#[wasm_bindgen_test(unsupported = test)]
fn the_reference_gives_every_setting_with_its_default_and_its_values() {
    let documented: Vec<_> = table("Settings").into_iter().map(|row| row[..3].to_vec()).collect();
    let describe = |setting: &Setting| {
        let allowed = (setting.allowed)().english.clone();
        let is_listed_below = ["panels", "controls"].contains(&setting.name);
        let allowed = if is_listed_below {
            "auto, none, or a list from the table below".into()
        } else {
            allowed
        };
        vec![setting.name.into(), setting.default.into(), allowed]
    };
    assert_eq!(documented, SETTINGS.iter().map(describe).collect::<Vec<_>>());
    assert_eq!(names("Panels"), Panel::allowed().english);
    assert_eq!(names("Controls"), Control::allowed().english);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_types_and_the_markup_know_every_name() {
    for setting in SETTINGS {
        let declaration = format!("\n  {}: ", setting.name);
        assert!(
            include_str!("../../www/element/types.ts").contains(&declaration),
            "{}",
            setting.name
        );
    }
    let python = include_str!("../../python/src/point_attention/_settings.py");
    let in_python = python.split('"').skip(1).step_by(2).collect::<Vec<_>>().join(" ");
    let names: Vec<&str> = SETTINGS.iter().map(|setting| setting.name).collect();
    assert!(in_python.contains(&names.join(" ")), "{in_python}");
    let author_panel = include_str!("../../www/page/author-words.ts");
    for name in Control::allowed().english.split(", ") {
        let control = format!("data-control=\"{name}\"");
        assert!(include_str!("../../www/element/figure.html").contains(&control), "{name}");
        assert!(author_panel.contains(&format!("  {name}: [")), "{name}");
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
    let used = styles.split("var(--pa-").skip(1).map(|rest| rest.split(',').next().unwrap());
    let mut used: Vec<String> = used.map(|name| format!("--pa-{name}")).collect();
    used.sort();
    used.dedup();
    assert_eq!(names("CSS custom properties"), used.join(", "));
}
