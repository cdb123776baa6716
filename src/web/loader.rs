//! Getting a file's bytes and reading them between frames. The latest load wins.

use std::mem::take;
use std::pin::{Pin, pin};
use std::task::Poll;

use js_sys::{Object, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{File, ReadableStreamDefaultReader, Response};

use super::attributes::apply_what_fits;
use super::figure::{Figure, Handle};
use super::{dom, objects};
use crate::cloud::read::check_size;
use crate::pace::{Pace, resume};
use crate::scene::{self, Scene, Shared};
use crate::settings::Change;
use crate::text::{Message, files};

/// Milliseconds of reading between two chances for the page to respond.
const READ_SLICE: f64 = 12.0;

pub enum Origin {
    Address(String),
    File(File),
    Bytes(Result<Vec<u8>, Message>, Message),
    /// Arrays by their keys.
    Object(Object, Message),
}

#[derive(Clone, Copy, PartialEq)]
pub enum By {
    Reader,
    Script,
    Markup,
}

pub struct Request {
    pub origin: Origin,
    /// Settings to apply together with the new cloud.
    pub changes: Vec<Change>,
    pub by: By,
}

#[derive(Default)]
pub struct Loading {
    /// A load goes on only while it holds the latest ticket.
    ticket: u32,
    /// The file's name, and how much of it is read.
    pub active: Option<(Message, f64)>,
    /// What comes with the new cloud: all or nothing, and then what fits.
    changes: Vec<Change>,
    pub from_markup: Vec<Change>,
}

impl Loading {
    pub fn is_active(&self) -> bool {
        self.active.is_some()
    }

    pub fn cancel(&mut self) {
        self.ticket += 1;
        self.active = None;
        self.changes.clear();
        self.from_markup.clear();
    }

    /// A later change overrules what was waiting for the load, or the load itself.
    pub fn overrule_with(&mut self, later: &[Change]) {
        let is_set = |name: &str| later.iter().any(|(other, _)| other == name);
        if ends_load(later) {
            self.cancel();
        }
        self.changes.retain(|(name, _)| !is_set(name));
        self.from_markup.retain(|(name, _)| !is_set(name));
    }
}

/// Choosing what to show overtakes a load.
pub fn ends_load(changes: &[Change]) -> bool {
    changes.iter().any(|(name, _)| name == "scene" || name == "src")
}

/// Checks the size before copying anything into wasm memory.
pub fn bytes_of(data: &JsValue) -> Result<Vec<u8>, Message> {
    if !data.is_instance_of::<Uint8Array>() && !js_sys::ArrayBuffer::is_view(data) {
        return Err(files::not_bytes());
    }
    let bytes: &Uint8Array = data.unchecked_ref();
    check_size(bytes.length().into())?;
    Ok(bytes.to_vec())
}

/// Says how far the load is, and whether it is still wanted.
type Report<'a> = &'a dyn Fn(f64) -> bool;

async fn fetch(address: &str, report: Report<'_>) -> Result<Vec<u8>, Message> {
    let window = dom::window();
    let on_disk = window.location().protocol().is_ok_and(|protocol| protocol == "file:");
    let from_disk = address.starts_with("file:") || (on_disk && !address.contains(':'));
    let failed = |_| if from_disk { files::fetch_from_disk() } else { files::fetch_failed() };
    let response: Response =
        JsFuture::from(window.fetch_with_str(address)).await.map_err(failed)?.into();
    if !response.ok() {
        return Err(files::http_status(u64::from(response.status())));
    }
    let Some(body) = response.body() else { return Ok(Vec::new()) };
    let length = response.headers().get("content-length").ok().flatten();
    let length = length.and_then(|text| text.parse().ok()).unwrap_or(0.0);
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    let mut bytes = Vec::new();
    let outcome = loop {
        let size = check_size(f64::max(length, bytes.len() as f64));
        if size.is_err()
            || !report(
                (bytes.len() as f64 / f64::max(length, 1.0)).min(1.0) * f64::from(length > 0.0),
            )
        {
            break size;
        }
        let chunk = dom::property(&JsFuture::from(reader.read()).await.map_err(failed)?, "value");
        if chunk.is_undefined() {
            return Ok(bytes);
        }
        bytes.extend(bytes_of(&chunk)?);
    };
    let _ = JsFuture::from(reader.cancel()).await;
    outcome.map(|()| Vec::new())
}

async fn open(file: &File) -> Result<Vec<u8>, Message> {
    check_size(file.size())?;
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| files::unreadable())?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

async fn next_task() {
    let mut wait = |resolve, _| drop(dom::window().set_timeout_with_callback(&resolve));
    let _ = JsFuture::from(Promise::new(&mut wait)).await;
}

/// `None` once the load is no longer wanted.
async fn read(
    origin: Origin,
    name: Message,
    report: Report<'_>,
) -> Option<Result<scene::File, Message>> {
    let pace = Pace::default();
    let bytes = match origin {
        Origin::Address(address) => fetch(&address, report).await,
        Origin::File(file) => open(&file).await,
        Origin::Bytes(bytes, _) => bytes,
        Origin::Object(object, _) => {
            let arrays = between_frames(pin!(objects::read(&object, &pace)), &pace, report).await?;
            return Some(scene::File::of_arrays(name, arrays));
        }
    };
    match bytes {
        Ok(bytes) => {
            between_frames(pin!(scene::File::read(&bytes, name, &pace)), &pace, report).await
        }
        Err(cause) => Some(Err(files::cannot_read(&name, &cause))),
    }
}

async fn between_frames<T>(
    mut reading: Pin<&mut dyn Future<Output = T>>,
    pace: &Pace,
    report: Report<'_>,
) -> Option<T> {
    while report(pace.progress()) {
        // A background tab's timers fire once a second, and it has no frames to protect.
        let deadline = dom::now() + if dom::document().hidden() { 1000.0 } else { READ_SLICE };
        while dom::now() < deadline {
            if let Poll::Ready(source) = resume(reading.as_mut()) {
                return Some(source);
            }
        }
        next_task().await;
    }
    None
}

async fn load(
    handle: Handle,
    ticket: u32,
    name: Message,
    origin: Origin,
    by: By,
) -> Result<(), JsValue> {
    let report = |progress: f64| {
        let wanted = handle.with(|figure| {
            let wanted = figure.loading.ticket == ticket;
            if let Some(active) = figure.loading.active.as_mut().filter(|_| wanted) {
                active.1 = progress;
                figure.update_messages();
            }
            wanted
        });
        wanted == Some(true)
    };
    let Some(source) = read(origin, name, &report).await.filter(|_| report(1.0)) else {
        return Ok(());
    };
    handle.with(|figure| figure.finish_load(source, by)).unwrap_or(Ok(()))
}

impl Figure {
    /// Fails with the error that the figure also shows. A load that is overtaken just ends.
    pub fn load(&mut self, request: Request) -> impl Future<Output = Result<(), JsValue>> + use<> {
        let name = match &request.origin {
            Origin::Address(address) => {
                let path = address.split(['?', '#']).next().unwrap_or(address);
                files::excerpt(path.trim_end_matches('/').rsplit('/').next().unwrap_or(path)).into()
            }
            Origin::File(file) => files::excerpt(&file.name()).into(),
            Origin::Bytes(_, name) | Origin::Object(_, name) => name.clone(),
        };
        self.loading.cancel();
        self.loading.changes = request.changes;
        self.loading.active = Some((name.clone(), 0.0));
        self.update_messages();
        load(self.handle.clone(), self.loading.ticket, name, request.origin, request.by)
    }

    pub fn load_unattended(&mut self, request: Request) {
        let load = self.load(request);
        spawn_local(async { drop(load.await) });
    }

    /// In markup, panels that do not suit the file are reported and give way to ones that do.
    fn scene_of(
        &mut self,
        file: Shared<scene::File>,
        mut changes: Vec<Change>,
        by: By,
    ) -> Result<Scene, Message> {
        self.scene.with_source(file.clone(), &changes).or_else(|refusal| {
            changes.push(("panels".into(), None));
            let fallback = self.scene.with_source(file, &changes).ok().filter(|_| by == By::Markup);
            self.errors.extend(fallback.is_some().then(|| refusal.clone()));
            fallback.ok_or(refusal)
        })
    }

    fn finish_load(&mut self, source: Result<scene::File, Message>, by: By) -> Result<(), JsValue> {
        let (changes, from_markup) =
            (take(&mut self.loading.changes), take(&mut self.loading.from_markup));
        self.loading.active = None;
        if by != By::Markup {
            self.errors.clear();
        }
        let scene = source.and_then(|file| self.scene_of(Shared::new(file), changes, by));
        let scene = scene
            .map(|scene| apply_what_fits(&scene, &from_markup, &mut self.errors).unwrap_or(scene));
        match scene {
            Ok(scene) => {
                self.show(scene);
                self.reader_acted = by == By::Reader;
                Ok(())
            }
            Err(error) => {
                let thrown = self.error(&error);
                if by == By::Reader {
                    self.refuse(error);
                } else {
                    self.errors.push(error);
                    self.update_messages();
                }
                self.draw();
                Err(thrown)
            }
        }
    }
}
