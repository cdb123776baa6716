//! Refusals for a reader, who sees labels and has never heard of the settings behind them.

use crate::plot::panels::spec;
use crate::scene::Scene;
use crate::settings::{Change, Choice, Panel, SETTINGS, Settings, find, is_ambiguous};
use crate::text::{Language, Message, files, labels, refusals};

pub fn for_reader(scene: &Scene, changes: &[Change], reason: &Message) -> Message {
    match changes {
        [.., (name, Some(text))]
            if is_matrix(name) && Settings::default().set(name, Some(text)).is_err() =>
        {
            Some(refusals::entry_too_large())
        }
        [(name, Some(text))] => bad_field(scene, name, text),
        _ => None,
    }
    .unwrap_or_else(|| with_labels(reason))
}

fn is_matrix(name: &str) -> bool {
    ["wq", "wk", "wv", "scores", "values"].contains(&name)
}

/// Unless the text is fine in itself, and only clashes with something else.
fn bad_field(scene: &Scene, name: &str, text: &str) -> Option<Message> {
    let (label, shown) = (labels::of(name)?, files::excerpt(text.trim()));
    if is_ambiguous(text) {
        return Some(refusals::ambiguous(shown));
    }
    let [layers, heads] = scene.subject.grid();
    let counts = [
        ("query", scene.queries.len()),
        ("other", scene.len()),
        ("layer", layers),
        ("head", heads),
        ("item", scene.batch().len().max(1)),
    ];
    let allowed = match counts.into_iter().find(|it| it.0 == name) {
        Some((_, count)) => refusals::whole(1usize, count),
        None if Settings::default().set(name, Some(text)).is_ok() => return None,
        None if name == "temperature" => labels::temperatures(),
        None => (find(name).ok()?.allowed)(),
    };
    Some(if shown.is_empty() {
        refusals::empty_field(&label, &allowed)
    } else {
        refusals::bad_field(&label, shown, &allowed)
    })
}

fn with_labels(reason: &Message) -> Message {
    let panels = Panel::ALL.iter().map(|&panel| (panel.word(), (spec(panel).name)()));
    let settings = SETTINGS.iter().filter_map(|it| Some((it.name, labels::of(it.name)?)));
    let words: Vec<_> = panels.chain(settings).collect();
    let [english, chinese] = [(Language::English, ['“', '”']), (Language::Chinese, ['「', '」'])]
        .map(|(language, [open, close])| {
            let mut text = reason.get(language).to_string();
            // A refusal opens with the word that it is about, and puts hints for authors in brackets.
            for (word, label) in &words {
                if let Some(rest) = text.strip_prefix(&format!("{open}{word}{close}")) {
                    text = format!("{open}{}{close}{rest}", label.get(language));
                }
            }
            match text
                .split_once(" [")
                .and_then(|(before, rest)| Some((before, rest.split_once(']')?.1)))
            {
                Some((before, after)) => [before, after].concat(),
                None => text,
            }
        });
    Message::new(english, chinese)
}
