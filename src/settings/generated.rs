//! Generates the reference's tables, TypeScript's types and Python's keywords from the declarations.
//!
//! Each goes between two marker lines in a committed file. The tests fail if that text is stale,
//! and `make generate` rewrites it.

use std::path::Path;

use super::syntax::Domain;
use super::{Choice, Control, Need, Panel, Setting, Settings};

fn check_or_rewrite(file: &str, section: &str, lines: Vec<String>) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let committed = std::fs::read_to_string(&path).unwrap();
    let mut fresh: Vec<&str> = committed.lines().collect();
    let line_of = |marker: String| fresh.iter().position(|line| line.contains(&marker)).unwrap();
    let between = line_of(format!("Generated {section}:")) + 1
        ..line_of(format!("End of generated {section}"));
    fresh.splice(between, lines.iter().map(String::as_str));
    let fresh = fresh.join("\n") + "\n";
    if std::env::var_os("GENERATE").is_some() {
        std::fs::write(path, fresh).unwrap();
    } else {
        assert!(fresh == committed, "the {section} in {file} are stale: run `make generate`");
    }
}

fn code_list(words: impl IntoIterator<Item = &'static str>) -> String {
    words.into_iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}

fn markdown_table(head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let line = |cells: String| format!("| {cells} |").replace("|  |", "| |");
    let mut lines = vec![String::new(), line(head.join(" | "))];
    lines.push(line(vec!["---"; head.len()].join(" | ")));
    lines.extend(rows.map(|cells| line(cells.join(" | "))));
    lines.push(String::new());
    lines
}

fn documented_values(domain: &Domain) -> String {
    match domain {
        Domain::Words(words) => code_list(words.clone()),
        Domain::List(words) if *words == Panel::words() || *words == Control::words() => {
            "`none`, or a list from the table below".into()
        }
        Domain::List(words) => format!("`none`, or a list of {}", code_list(words.clone())),
        Domain::Counts(words) => {
            format!("`none`, or a list such as `{}:500,{}:200`", words[0], words[1])
        }
        Domain::Matrix => "a matrix".into(),
        Domain::KeywordOr(keyword, domain) => match **domain {
            Domain::Words(_) | Domain::List(_) => {
                format!("`{keyword}`, {}", documented_values(domain))
            }
            _ => format!("`{keyword}`, or {}", documented_values(domain)),
        },
        domain => domain.describe().english().to_owned(),
    }
}

fn documented_need(need: &Need) -> &'static str {
    match need {
        Need::Attention => "attention",
        Need::Coordinates => "coordinates",
        Need::Values => "V",
        Need::OneHead => "one head",
        Need::Grid => "`grid`",
        Need::SelfAttention => "queries that are the keys",
        Need::Rules => "rules",
        Need::WorkedExample => "`scene=three`",
        Need::Plane => "d_k = 2",
        Need::Cloud => "a cloud or a sentence",
        Need::Sentence => "`scene=sentence`",
        Need::Model => "a model",
        Need::Transformer => "`model=attention`",
        Need::SetTransformer => "`model=induced`",
    }
}

#[test]
fn the_reference_is_up_to_date() {
    let settings = Setting::all().map(|setting| {
        let default = Settings::default().text(setting);
        vec![
            code_list([setting.as_str()]),
            if default.is_empty() { default } else { format!("`{default}`") },
            documented_values(&setting.domain()),
            setting.doc().into(),
            code_list(setting.properties().resets.iter().map(|reset| reset.as_str())),
        ]
    });
    let head = ["Name", "Default", "Values", "Meaning", "Resets"];
    check_or_rewrite("docs/reference.md", "settings", markdown_table(&head, settings));

    let panels = Panel::ALL.iter().map(|panel| {
        let needs: Vec<&str> = panel.needs().iter().map(documented_need).collect();
        vec![code_list([panel.as_str()]), panel.doc().into(), needs.join(", ")]
    });
    let head = ["Name", "Shows", "Needs"];
    check_or_rewrite("docs/reference.md", "panels", markdown_table(&head, panels));

    let controls = Control::ALL
        .iter()
        .map(|control| vec![code_list([control.as_str()]), control.doc().into()]);
    check_or_rewrite("docs/reference.md", "controls", markdown_table(&["Name", "Is"], controls));
}

fn quoted(words: &[&str], separator: &str) -> String {
    words.iter().map(|word| format!("{word:?}")).collect::<Vec<_>>().join(separator)
}

fn typescript_type(domain: &Domain) -> String {
    match domain {
        Domain::Whole(low, high) if high - low < 3 => {
            (*low..=*high).map(|number| number.to_string()).collect::<Vec<_>>().join(" | ")
        }
        Domain::Whole(..) | Domain::Degrees(_) => "number".into(),
        // Scripts read it back as a number. `SettingChanges` takes any text.
        Domain::OrName(domain) => typescript_type(domain),
        Domain::Temperature => "number | \"inf\"".into(),
        Domain::Words(words) => quoted(words, " | "),
        Domain::KeywordOr(keyword, domain) => match typescript_type(domain).as_str() {
            "string" => "string".into(),
            value => format!("{keyword:?} | {value}"),
        },
        _ => "string".into(),
    }
}

/// `[text](target)` becomes `text`, since the targets are relative to docs/.
fn without_links(markdown: &str) -> String {
    let mut pieces = markdown.split("](");
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |text, piece| text + piece.split_once(')').unwrap().1).replace('[', "")
}

#[test]
fn the_typescript_types_are_up_to_date() {
    let members = Setting::all().flat_map(|setting| {
        [
            format!("  /** {} */", without_links(setting.doc())),
            format!("  {}: {};", setting.as_str(), typescript_type(&setting.domain())),
        ]
    });
    check_or_rewrite("www/element/types.ts", "settings", members.collect());
}

fn python_type(domain: &Domain) -> String {
    match domain {
        Domain::Whole(..) => "int".into(),
        Domain::OrName(_) => "str | int".into(),
        Domain::Degrees(_) => "float".into(),
        Domain::Temperature => "float | Literal[\"inf\"]".into(),
        Domain::Url | Domain::Text | Domain::Counts(_) => "str".into(),
        Domain::Words(words) => format!("Literal[{}]", quoted(words, ", ")),
        Domain::List(words) => format!("str | Sequence[Literal[{}]]", quoted(words, ", ")),
        Domain::Matrix | Domain::Position | Domain::Vector => "str | ArrayLike".into(),
        Domain::KeywordOr(keyword, domain) => match python_type(domain) {
            value if value.starts_with("str") => value,
            value => match value.strip_prefix("Literal[") {
                Some(words) => format!("Literal[{keyword:?}, {words}"),
                None => format!("Literal[{keyword:?}] | {value}"),
            },
        },
    }
}

#[test]
fn the_python_keywords_are_up_to_date() {
    // `show` declares `points` itself, since it is also the name of an array.
    let keywords = Setting::all().filter(|&setting| setting != Setting::Points).map(|setting| {
        format!("    {}: {} | None", setting.as_str(), python_type(&setting.domain()))
    });
    check_or_rewrite("python/src/point_attention/_settings.py", "settings", keywords.collect());
}
