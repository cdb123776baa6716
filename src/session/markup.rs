//! Settings that come as attributes. A bad one is reported and the others still apply.

use serde::{Deserialize, Serialize};

use super::loads::{Fetch, LoadId, url_to_fetch, waits_for_file};
use super::{Actor, Replaced, Session};
use crate::scene::{Scene, Shared};
use crate::settings::{Change, Choice, PointRef, Refusal, SceneName, Setting};
use crate::text::{Message, files, refusals};

/// Settings by name, as text.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attributes {
    /// The author's settings. Starting over goes back to these.
    pub written: Vec<(String, String)>,
    /// A reader's earlier changes to them, from a lesson's URL.
    pub resumed: Vec<(String, String)>,
}

impl Attributes {
    fn all(&self) -> Vec<(String, String)> {
        [&self.written[..], &self.resumed].concat()
    }
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Markup {
    /// The attributes as they were last applied.
    pub attributes: Attributes,
    /// The data inside the element has been taken.
    pub has_read_inline: bool,
    /// Errors in the markup. They stay on show until a script or the markup changes something.
    pub errors: Vec<Message>,
}

impl Markup {
    /// A setting as the author wrote it, or else its default.
    pub fn as_written(&self, setting: Setting) -> Change {
        let attribute = self.attributes.written.iter().find(|(name, _)| name == setting.as_str());
        attribute.and_then(|(_, text)| setting.parse(text).ok()).unwrap_or(Change::Reset(setting))
    }
}

/// A load that the markup has begun.
pub enum MarkupLoad {
    Fetch(Fetch),
    Inline(LoadId),
}

fn is_named_pick(change: &Change) -> bool {
    matches!(
        change,
        Change::Query(Some(PointRef::Name(_))) | Change::Other(Some(PointRef::Name(_)))
    )
}

impl Session {
    /// Applies the attributes that differ from last time, so that the reader's own changes stay.
    pub fn follow_markup(
        &mut self,
        attributes: Attributes,
        has_inline: bool,
    ) -> Option<MarkupLoad> {
        let before = std::mem::replace(&mut self.markup.attributes, attributes).all();
        let attributes = self.markup.attributes.all();
        if attributes == before && !has_inline {
            return None;
        }
        self.markup.has_read_inline |= has_inline;
        self.markup.errors.clear();

        let is_removed = |name: &String| attributes.iter().all(|(other, _)| other != name);
        let removed = before.iter().map(|(name, _)| name).filter(|name| is_removed(name));
        let mut changes: Vec<Change> =
            removed.flat_map(|name| Setting::named(name)).map(Change::Reset).collect();
        let mut written = Vec::new();
        for attribute @ (name, text) in &attributes {
            match Change::parse(name, text) {
                Ok(change) => {
                    changes.extend((!before.contains(attribute)).then(|| change.clone()));
                    written.push(change);
                }
                Err(refusal) => self.markup.errors.push(refusal.for_author()),
            }
        }

        let named_picks = Vec::from_iter(written.iter().filter(|it| is_named_pick(it)).cloned());
        let started = if let Some(url) = url_to_fetch(&mut changes, &self.scene) {
            let with = vec![Change::Src(url.clone())];
            Some(MarkupLoad::Fetch(self.begin_fetch(url, with, Actor::Markup)))
        } else if has_inline {
            Some(MarkupLoad::Inline(self.begin_load(files::inline(), Vec::new(), Actor::Markup)))
        } else {
            None
        };
        if started.is_some() {
            // The load brings its own `src` and `scene`, and resets all that points into the data.
            changes.retain(|change| {
                change.setting() != Setting::Src
                    && *change != Change::Scene(SceneName::File)
                    && !waits_for_file(change)
            });
            changes.extend(written.into_iter().filter(waits_for_file));
        } else {
            self.supersede_load(&changes);
        }
        if let Some(load) = &mut self.load {
            load.from_markup.extend(changes.extract_if(.., |change| waits_for_file(change)));
        }
        // A link that has lost its fragment names a file, and brings none.
        let names_file = |change: &Change| *change == Change::Scene(SceneName::File);
        let is_truncated_link =
            self.load.is_none() && self.scene.file.is_none() && changes.iter().any(names_file);
        changes.retain(|change| {
            !(is_truncated_link && (names_file(change) || waits_for_file(change)))
        });
        if let Some(mut scene) = self.apply_what_fits(&self.scene.clone(), &changes) {
            // Other points make a number meaningless, but a name such as "back" still holds.
            for pick in named_picks {
                let setting = pick.setting();
                if scene.settings.is_default(setting) && !self.scene.settings.is_default(setting) {
                    scene = scene.with(&[pick]).unwrap_or(scene);
                }
            }
            self.commit(scene, &changes, Actor::Markup);
        }
        if is_truncated_link {
            self.markup.errors.push(refusals::cut_link());
            self.show_missing(files::inline());
        }
        started
    }

    /// Takes the attribute `sentence` in another language, which clears no undo and leaves a
    /// reader's own sentence alone.
    pub fn translate(&mut self, sentence: String) {
        let written = &mut self.markup.attributes.written;
        let Some((_, text)) = written.iter_mut().find(|it| it.0 == Setting::Sentence.as_str())
        else {
            return;
        };
        let (old, new) = (std::mem::replace(text, sentence.clone()), Change::Sentence(sentence));
        self.history.translate(&old, &new);
        if self.scene.settings.sentence == old
            && let Ok(scene) = self.scene.with(&[new])
        {
            self.scene = Shared::new(scene);
        }
    }

    /// Puts the settings back to what the markup says.
    pub(super) fn start_over(&mut self) -> Result<(), Refusal> {
        let settings = Setting::all().filter(|setting| !setting.properties().survives_restart);
        self.apply_to_markup_data(settings.map(|it| self.markup.as_written(it)).collect())?;
        self.mark_discarding();
        self.replaced = Replaced::default();
        Ok(())
    }

    /// Makes a reader's changes, and brings back the markup's own data if it has any.
    pub(super) fn apply_to_markup_data(&mut self, mut changes: Vec<Change>) -> Result<(), Refusal> {
        let src = self.markup.as_written(Setting::Src);
        let has_data = matches!(src, Change::Src(_)) || self.markup.has_read_inline;
        if has_data && self.scene.file.is_some() {
            changes.push(Change::Scene(SceneName::File));
        }
        let displaced =
            self.markup_file.clone().filter(|_| has_data && self.markup_file != self.scene.file);
        let Some(file) = displaced else { return self.apply(&changes, Actor::Reader) };
        changes.push(src);
        let scene = self.scene.with_file(file, &changes)?;
        self.supersede_load(&changes);
        self.commit(scene, &changes, Actor::Reader);
        Ok(())
    }

    /// Applies as many of the changes as go together, and reports each of the others.
    pub(super) fn apply_what_fits(&mut self, scene: &Scene, changes: &[Change]) -> Option<Scene> {
        let attempt = |changes: &[Change]| self.sampling.next_scene(scene, changes, Actor::Markup);
        if let Ok(scene) = attempt(changes) {
            return Some(scene);
        }
        // In the order of their declarations, since a later setting may depend on an earlier one.
        let mut sorted = changes.to_vec();
        sorted.sort_by_key(|change| change.setting() as usize);
        let mut accepted = Vec::new();
        for change in sorted {
            accepted.push(change);
            if let Err(refusal) = attempt(&accepted) {
                self.markup.errors.push(refusal.for_author());
                accepted.pop();
            }
        }
        attempt(&accepted).ok()
    }
}
