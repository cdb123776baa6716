//! What the lesson's own scripts need for links and for the author's menu. It is not public.

use serde::Serialize;

use crate::plot::panels::{check_panel, spec};
use crate::scene::Scene;
use crate::settings::{Choice, Panel, SETTINGS, SceneName};
use crate::text::files;

/// `www/element/backstage.ts` explains the fields.
#[derive(Serialize)]
pub struct Authoring {
    /// The settings that differ from their defaults, as text.
    changed: Vec<(&'static str, String)>,
    panels: Vec<Offer>,

    inline: bool,
    sample: Option<String>,
    cross: bool,
    other: usize,
}

#[derive(Serialize)]
struct Offer {
    name: &'static str,
    /// In English and in Chinese.
    words: [String; 2],
    drawable: bool,
}

impl Authoring {
    pub fn of(scene: &Scene) -> Self {
        // Which point is the default depends on the scene, so the query is always written.
        let settings = scene.settings_on_show();
        let texts = SETTINGS.iter().map(|setting| (setting, (setting.get)(&settings)));
        let changed = texts.filter(|(setting, text)| text != setting.default);
        let offer = |&panel: &Panel| {
            let words = (spec(panel).name)();
            let drawable = check_panel(scene, panel).is_ok();
            Offer {
                name: panel.word(),
                words: [words.english.clone(), words.chinese.clone()],
                drawable,
            }
        };
        Self {
            changed: changed.map(|(setting, text)| (setting.name, text)).collect(),
            panels: Panel::ALL.iter().map(offer).collect(),
            inline: scene.settings.scene == SceneName::File
                && scene.source.as_ref().is_some_and(|it| *it.name() == files::inline()),
            sample: scene.keys.sample_of.map(|it| it.notice(scene.len()).english.clone()),
            cross: !scene.is_self_attention(),
            other: scene.other + 1,
        }
    }
}
