//! A file on its way, and the changes that wait for it.

use std::cell::OnceCell;
use std::rc::Rc;

use super::carry::names;
use super::markup::apply_what_fits;
use super::{By, Session};
use crate::scene::{File, Scene, Shared};
use crate::settings::{Change, Choice, SceneName, Settings, change};
use crate::text::{Message, files};

/// A load counts only while it holds the latest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ticket(u32);

pub struct Fetch(pub Ticket, pub String);

/// Filled if changes that waited for a load did not fit it.
pub type Verdict = Rc<OnceCell<Message>>;

pub enum Outcome {
    Done,
    Fetch(Fetch),
    Waiting(Verdict),
}

pub struct Load {
    ticket: Ticket,
    name: Message,
    progress: f64,
    by: By,
    /// They apply together with the file, or the load fails.
    with: Vec<Change>,
    /// Afterwards, as many of these as fit, and then each script's.
    pub(super) from_markup: Vec<Change>,
    from_scripts: Vec<(Vec<Change>, Verdict)>,
}

/// These mean something only once the file is there. So does a plane, which the chair lacks.
pub fn awaits_file((name, text): &Change) -> bool {
    let has_plane = name == "panels" && text.as_ref().is_some_and(|it| it.contains("plane"));
    has_plane || ["item", "query", "other", "layer", "head", "arrow"].contains(&name.as_str())
}

fn ends_load(changes: &[Change]) -> bool {
    names(changes, "scene") || names(changes, "src")
}

/// The address to fetch, if `src` changes to one. An empty `src` goes back to the chair.
pub fn new_address(changes: &mut Vec<Change>, current: &Settings) -> Option<String> {
    let (_, text) = changes.iter().rfind(|(name, _)| name == "src")?;
    let address = text.as_deref().unwrap_or_default().trim().to_string();
    if address.is_empty() && !current.src.is_empty() && !names(changes, "scene") {
        changes.push(change("scene", SceneName::Chair.word()));
    }
    (!address.is_empty() && address != current.src).then_some(address)
}

impl Session {
    /// The file's name, and how much of it is read.
    pub fn loading(&self) -> Option<(&Message, f64)> {
        self.load.as_ref().map(|load| (&load.name, load.progress))
    }

    pub fn ticket(&self) -> Option<Ticket> {
        self.load.as_ref().map(|load| load.ticket)
    }

    pub fn begin_load(&mut self, name: Message, with: Vec<Change>, by: By) -> Ticket {
        self.tickets = self.tickets.wrapping_add(1);
        let (ticket, from_markup, from_scripts) = (Ticket(self.tickets), Vec::new(), Vec::new());
        self.load = Some(Load { ticket, name, progress: 0.0, by, with, from_markup, from_scripts });
        ticket
    }

    pub(super) fn begin_fetch(&mut self, address: String, with: Vec<Change>, by: By) -> Fetch {
        let path = address.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
        let name = files::excerpt(path.rsplit('/').next().unwrap_or(path)).into();
        Fetch(self.begin_load(name, with, by), address)
    }

    pub fn report(&mut self, ticket: Ticket, progress: f64) {
        if let Some(load) = self.load.as_mut().filter(|load| load.ticket == ticket) {
            load.progress = progress;
        }
    }

    /// A later change overrules what was waiting for the load, or the load itself.
    pub(super) fn overrule_load(&mut self, later: &[Change]) {
        self.load.take_if(|_| ends_load(later));
        let Some(Load { with, from_markup, from_scripts, .. }) = &mut self.load else { return };
        for waiting in from_scripts.iter_mut().map(|it| &mut it.0).chain([with, from_markup]) {
            waiting.retain(|(name, _)| !names(later, name));
        }
    }

    /// A script's changes.
    pub fn set(&mut self, mut changes: Vec<Change>) -> Result<Outcome, Message> {
        self.scene.settings.with(&changes)?;
        if let Some(address) = new_address(&mut changes, &self.scene.settings) {
            return Ok(Outcome::Fetch(self.begin_fetch(address, changes, By::Script)));
        }
        let waits = self.load.is_some() && !ends_load(&changes);
        let later: Vec<Change> = changes.extract_if(.., |it| waits && awaits_file(it)).collect();
        self.apply(&changes, By::Script)?;
        let Some(load) = self.load.as_mut().filter(|_| !later.is_empty()) else {
            return Ok(Outcome::Done);
        };
        let verdict = Verdict::default();
        load.from_scripts.push((later, verdict.clone()));
        Ok(Outcome::Waiting(verdict))
    }

    /// Fails with the error that is also shown. A load that was overtaken changes nothing.
    pub fn finish_load(
        &mut self,
        ticket: Ticket,
        file: Result<File, Message>,
    ) -> Result<(), Message> {
        let Some(load) = self.load.take_if(|load| load.ticket == ticket) else { return Ok(()) };
        if load.by == By::Script {
            self.memory.problems.clear();
        }
        let outcome = file.and_then(|file| self.scene_of(Shared::new(file), &load)).map(|scene| {
            if load.by == By::Reader {
                self.memory.problems.clear();
            }
            let fitted = apply_what_fits(
                &scene,
                &load.from_markup,
                &self.memory.carry,
                &mut self.memory.problems,
            );
            self.take(fitted.unwrap_or(scene), &load.with, load.by);
        });
        for (changes, verdict) in &load.from_scripts {
            let _ = self.apply(changes, By::Script).map_err(|reason| verdict.set(reason));
        }
        outcome.inspect_err(|reason| match load.by {
            By::Markup => self.memory.problems.push(reason.clone()),
            _ => self.refuse(reason.clone()),
        })
    }

    /// In markup, panels that do not suit the file are reported and give way to ones that do.
    fn scene_of(&mut self, file: Shared<File>, load: &Load) -> Result<Scene, Message> {
        // Any three numbers on the clipboard are a point.
        if load.name == files::pasted()
            && file.clouds().first().is_some_and(|it| it.total == Some(1))
        {
            return Err(files::cannot_read(&load.name, &files::one_point()));
        }
        let mut changes = self.memory.carry.for_new_file(&load.with);
        // Links, markup and scripts mean the axis that they name, or z.
        let usual_up = file.clouds().first().and_then(|it| it.usual_up);
        if let Some(up) =
            usual_up.filter(|_| load.by == By::Reader && self.memory.carry.authored[1].is_none())
        {
            changes.push(change("up", up.word()));
        }
        self.scene.with_source(file.clone(), &changes).or_else(|reason| match load.by {
            By::Reader => Err(super::wording::for_reader(&self.scene, &[], &reason)),
            By::Script => Err(reason),
            By::Markup => {
                changes.push(("panels".into(), None));
                let scene = self.scene.with_source(file, &changes).map_err(|_| reason.clone())?;
                self.memory.problems.push(reason);
                Ok(scene)
            }
        })
    }
}
