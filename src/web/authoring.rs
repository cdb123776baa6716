//! What the lessons' own scripts need for links and for the author's menu. It is not public.

use serde::Serialize;

use crate::scene::{ExportData, caption, share};
use crate::session::Session;
use crate::settings::{Choice, Control, Need, Panel, SceneName, Setting, Settings};
use crate::text::{Message, files};

/// `www/element/internal-api.ts` explains the fields.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Authoring {
    changed: Vec<(&'static str, String)>,
    resumed: Vec<(&'static str, String)>,
    of_file: Vec<&'static str>,
    panels: Vec<MenuItem>,
    controls: Vec<MenuItem>,
    inline: bool,
    sample: Option<String>,
    cross: bool,
    own_arrays: bool,
    is_one_head: bool,
    fits_snippet: bool,
    has_other_heads: bool,
    heading: [String; 2],
}

#[derive(Serialize)]
struct MenuItem {
    name: &'static str,
    words: [String; 2],
    available: bool,
}

impl MenuItem {
    fn new(choice: impl Choice, label: Message, available: bool) -> Self {
        Self { name: choice.as_str(), words: both_languages(&label), available }
    }
}

fn both_languages(message: &Message) -> [String; 2] {
    [message.english(), message.chinese()].map(String::from)
}

impl Authoring {
    pub fn of(session: &Session) -> Self {
        let scene = session.scene();
        let written: Vec<_> = Setting::all().map(|it| session.markup().as_written(it)).collect();
        let written = Settings::default().with(&written);
        let with_text = |setting: Setting| (setting.as_str(), scene.settings.text(setting));
        // Which point is the default depends on the scene, so the query is always written.
        let settings = scene.settings_on_show();
        let changed = Setting::all().filter(|&setting| !settings.is_default(setting));
        let of_file = Setting::all().filter(|setting| setting.properties().indexes_data);
        let panel = |&panel: &Panel| MenuItem::new(panel, panel.label(), scene.can_show(panel));
        let control = |&control: &Control| MenuItem::new(control, control.label(), true);
        Self {
            changed: changed.map(|setting| (setting.as_str(), settings.text(setting))).collect(),
            resumed: scene.settings.differences(&written).map(with_text).collect(),
            of_file: of_file.chain([Setting::Points, Setting::Up]).map(Choice::as_str).collect(),
            panels: Panel::ALL.iter().map(panel).collect(),
            controls: Control::ALL.iter().map(control).collect(),
            inline: settings.scene == SceneName::File
                && scene.file.as_ref().is_some_and(|file| *file.name() == files::inline()),
            sample: scene.keys.sample_of.map(|whole| whole.notice(scene.len()).english().into()),
            cross: !scene.is_self_attention(),
            own_arrays: scene.has_own_arrays(),
            is_one_head: scene.has(Need::OneHead),
            fits_snippet: ExportData::fits(scene),
            has_other_heads: share::has_other_heads(scene),
            heading: both_languages(&caption::heading(scene)),
        }
    }
}
