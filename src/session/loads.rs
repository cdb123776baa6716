//! A load under way, and the changes that wait for it.

use std::cell::OnceCell;
use std::rc::Rc;

use percent_encoding::percent_decode_str;

use super::{Actor, Session};
use crate::scene::{File, Scene, Shared};
use crate::settings::{Change, Need, Refusal, SceneName, Setting, changes_setting};
use crate::text::{Message, files};

/// Tells loads apart. Only the latest counts.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct LoadId(u32);

pub struct Fetch {
    pub id: LoadId,
    pub url: String,
}

/// Filled when a load ends, if the changes that waited for it do not fit the file.
pub type PendingError = Rc<OnceCell<Refusal>>;

/// What is left to do after a script's changes.
pub enum SetOutcome {
    Done,
    Fetch(Fetch),
    /// Some of them wait for the load under way.
    Waiting(PendingError),
}

pub struct Load {
    id: LoadId,
    name: Message,
    progress: f64,
    actor: Actor,
    /// Changes that apply together with the file. If they are refused, the load fails.
    with: Vec<Change>,
    /// Changes that wait for the file. As many of the markup's as fit apply first, then each script's.
    pub(super) from_markup: Vec<Change>,
    from_scripts: Vec<(Vec<Change>, PendingError)>,
}

/// Whether a change means something only once the file is there.
pub fn waits_for_file(change: &Change) -> bool {
    match change {
        // The chair that stands in during the load would refuse these panels.
        Change::Panels(Some(panels)) => {
            let mut needs = panels.iter().flat_map(|panel| panel.needs());
            needs.any(|need| matches!(need, Need::Plane | Need::Grid))
        }
        // A query that came after it would end it.
        Change::Probe(_) => true,
        _ => change.setting().properties().indexes_data,
    }
}

fn ends_load(changes: &[Change]) -> bool {
    changes_setting(changes, Setting::Scene) || changes_setting(changes, Setting::Src)
}

/// The new URL, if `src` changes to one. Emptying `src` adds a change back to the chair.
pub fn url_to_fetch(changes: &mut Vec<Change>, scene: &Scene) -> Option<String> {
    let current = &scene.settings;
    let url = match changes.iter().rfind(|change| change.setting() == Setting::Src)? {
        Change::Src(url) => url.clone(),
        _ => String::new(),
    };
    let had_source = !current.src.is_empty() || scene.is_missing();
    if url.is_empty() && had_source && !changes_setting(changes, Setting::Scene) {
        changes.push(Change::Scene(SceneName::Chair));
    }
    (!url.is_empty() && url != current.src).then_some(url)
}

fn file_name(url: &str) -> Message {
    // Quarto, for one, writes the file itself into `src`.
    if url.starts_with("data:") || url.starts_with("blob:") {
        return files::unnamed();
    }
    let path = url.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    let name = percent_decode_str(path.rsplit('/').next().unwrap_or(path));
    files::excerpt(&name.decode_utf8_lossy()).into()
}

impl Session {
    /// The file's name, and how much of it is read.
    pub fn loading(&self) -> Option<(&Message, f64)> {
        self.load.as_ref().map(|load| (&load.name, load.progress))
    }

    /// Whether the shape on show only stands in for the markup's own data, which is on its way.
    pub fn awaits_markup_data(&self) -> bool {
        self.scene.file.is_none() && self.load.as_ref().is_some_and(|it| it.actor == Actor::Markup)
    }

    pub fn load_id(&self) -> Option<LoadId> {
        self.load.as_ref().map(|load| load.id)
    }

    pub fn begin_load(&mut self, name: Message, with: Vec<Change>, actor: Actor) -> LoadId {
        let id = LoadId(self.last_load_id.0.wrapping_add(1));
        let (from_markup, from_scripts) = (Vec::new(), Vec::new());
        self.load = Some(Load { id, name, progress: 0.0, actor, with, from_markup, from_scripts });
        self.last_load_id = id;
        id
    }

    pub(super) fn begin_fetch(&mut self, url: String, with: Vec<Change>, actor: Actor) -> Fetch {
        Fetch { id: self.begin_load(file_name(&url), with, actor), url }
    }

    /// Cancels a load that the reader began. Returns whether there was one.
    pub(super) fn cancel_readers_load(&mut self) -> bool {
        self.load.take_if(|load| load.actor == Actor::Reader).is_some()
    }

    pub fn report_progress(&mut self, id: LoadId, progress: f64) {
        if let Some(load) = self.load.as_mut().filter(|load| load.id == id) {
            load.progress = progress;
        }
    }

    /// A later change overrules what was waiting for the load, or the load itself.
    pub(super) fn supersede_load(&mut self, later: &[Change]) {
        self.load.take_if(|_| ends_load(later));
        let Some(Load { with, from_markup, from_scripts, .. }) = &mut self.load else { return };
        let from_scripts = from_scripts.iter_mut().map(|(changes, _)| changes);
        for waiting in from_scripts.chain([with, from_markup]) {
            waiting.retain(|change| !changes_setting(later, change.setting()));
        }
    }

    /// Applies a script's changes, except those that must wait for a load.
    pub fn set(&mut self, mut changes: Vec<Change>) -> Result<SetOutcome, Refusal> {
        if let Some(url) = url_to_fetch(&mut changes, &self.scene) {
            return Ok(SetOutcome::Fetch(self.begin_fetch(url, changes, Actor::Script)));
        }
        let is_loading = self.load.is_some() && !ends_load(&changes);
        let waiting: Vec<Change> =
            changes.extract_if(.., |change| is_loading && waits_for_file(change)).collect();
        self.apply(&changes, Actor::Script)?;
        let Some(load) = self.load.as_mut().filter(|_| !waiting.is_empty()) else {
            return Ok(SetOutcome::Done);
        };
        let error = PendingError::default();
        load.from_scripts.push((waiting, error.clone()));
        Ok(SetOutcome::Waiting(error))
    }

    /// Fails with the error that is also shown. A load that was overtaken changes nothing.
    pub fn finish_load(&mut self, id: LoadId, file: Result<File, Message>) -> Result<(), Message> {
        let Some(load) = self.load.take_if(|load| load.id == id) else { return Ok(()) };
        if load.actor == Actor::Script {
            self.markup.errors.clear();
        }
        let opened = file.map_err(Refusal::from).and_then(|file| self.show_file(file, &load));
        let opened = opened.map_err(|refusal| self.explain(&refusal, load.actor));
        if opened.is_err() && load.actor == Actor::Markup {
            self.show_missing(load.name.clone());
        }
        for (changes, error) in &load.from_scripts {
            if let Err(refusal) = self.apply(changes, Actor::Script) {
                error.get_or_init(|| refusal);
            }
        }
        opened.inspect_err(|message| match load.actor {
            Actor::Markup => self.markup.errors.push(message.clone()),
            Actor::Reader | Actor::Script => self.refusal = Some(message.clone()),
        })
    }

    /// Empties a figure whose markup names data that failed, unless it has had a file before.
    pub(super) fn show_missing(&mut self, name: Message) {
        if self.scene.file.is_none()
            && let Ok(scene) = self.scene.with_file(Shared::new(File::Missing(name)), &[])
        {
            self.scene = Shared::new(scene);
        }
    }

    fn show_file(&mut self, file: File, load: &Load) -> Result<(), Refusal> {
        let scene = self.scene_of(Shared::new(file), load)?;
        if load.actor == Actor::Reader {
            self.markup.errors.clear();
        }
        if load.actor == Actor::Markup {
            self.markup_file = scene.file.clone();
        }
        if load.name == files::inline() {
            self.sampling.forget_points_equal_to(scene.batch().first().and_then(|it| it.total));
        }
        let scene = self.apply_what_fits(&scene, &load.from_markup).unwrap_or(scene);
        // The load is an undo step of its own, even if it ends in the middle of a gesture.
        self.end_gesture();
        self.commit(scene, &load.with, load.actor);
        self.end_gesture();
        Ok(())
    }

    fn scene_of(&mut self, file: Shared<File>, load: &Load) -> Result<Scene, Refusal> {
        let cloud = file.clouds().first();
        // A single pasted point is refused, since any three numbers on the clipboard would be one.
        if load.name == files::pasted() && cloud.is_some_and(|cloud| cloud.total == Some(1)) {
            return Err(files::cannot_read(&load.name, &files::one_point()).into());
        }
        let authored = self.sampling.authored;
        let mut changes = authored.followed_by(&load.with);
        // Only a reader's file is stood up: links, markup and scripts mean the axis they name, or z.
        if load.actor == Actor::Reader && authored.up.is_none() {
            changes.extend(cloud.and_then(|cloud| cloud.usual_up).map(Change::Up));
        }
        match self.scene.with_file(file.clone(), &changes) {
            // In markup, panels that do not suit the file are reported and give way to ones that do.
            Err(refusal) if load.actor == Actor::Markup => {
                changes.push(Change::Reset(Setting::Panels));
                let scene = self.scene.with_file(file, &changes).map_err(|_| refusal.clone())?;
                self.markup.errors.push(refusal.for_author());
                Ok(scene)
            }
            result => result,
        }
    }
}
