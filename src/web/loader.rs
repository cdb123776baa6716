//! Gets a file's bytes and reads them between frames, for one load at a time.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Poll, Waker};

use js_sys::{Object, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ReadableStreamDefaultReader, Response};

use super::file_buffer::FileBuffer;
use super::slices::between_frames;
use super::{dom, objects};
use crate::pace::Pace;
use crate::packed::{MAX_FILE, check_size};
use crate::scene::File;
use crate::session::LoadId;
use crate::text::{Message, files};

/// This many bytes are copied between two pauses.
const CHUNK: u32 = 1 << 22;

pub enum DataSource {
    Url(String),
    /// Chosen, dropped or pasted by the reader.
    Files {
        file: web_sys::File,
        /// Its `.seg` file.
        labels: Option<web_sys::File>,
        /// The names of other files that came with it, and are not read.
        ignored: Vec<Message>,
    },
    Bytes(Result<FileBuffer, Message>),
    /// Too many bytes to copy in one step.
    LargeBytes(Uint8Array),
    /// Arrays by their keys.
    Object(Object),
}

impl DataSource {
    /// A script's bytes. All but a large file are copied at once, so that it may reuse its buffer.
    pub fn of_bytes(data: &JsValue) -> Self {
        match data.dyn_ref::<Uint8Array>() {
            Some(bytes) if bytes.length() as usize > MAX_FILE => Self::LargeBytes(bytes.clone()),
            _ => Self::Bytes(FileBuffer::of(data)),
        }
    }
}

type Reading = Pin<Box<dyn Future<Output = Result<File, Message>>>>;

#[derive(Default)]
struct Slot {
    reading: Option<Reading>,
    waker: Option<Waker>,
}

/// Owns a load's future, and with it the bytes. Dropping it aborts the load and frees them at once.
pub struct Loader {
    pub id: LoadId,
    slot: Rc<RefCell<Slot>>,
}

impl Loader {
    /// `report` is given the progress, from 0 to 1. The future gives `None` if the loader is
    /// dropped first.
    pub fn start(
        id: LoadId,
        source: DataSource,
        name: Message,
        report: impl Fn(f64) + 'static,
    ) -> (Self, impl Future<Output = Option<Result<File, Message>>>) {
        let reading: Reading = Box::pin(read(source, name, report));
        let slot = Rc::new(RefCell::new(Slot { reading: Some(reading), waker: None }));
        let loader = Self { id, slot: slot.clone() };
        let result = poll_fn(move |context| {
            let Slot { reading, waker } = &mut *slot.borrow_mut();
            *waker = Some(context.waker().clone());
            reading.as_mut().map_or(Poll::Ready(None), |it| it.as_mut().poll(context).map(Some))
        });
        (loader, result)
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        if let Ok(Slot { waker: Some(waker), .. }) =
            self.slot.try_borrow_mut().map(|mut it| std::mem::take(&mut *it))
        {
            waker.wake();
        }
    }
}

/// A response's stream. Dropping it cancels the download.
struct Download(ReadableStreamDefaultReader);

impl Drop for Download {
    fn drop(&mut self) {
        drop(JsFuture::from(self.0.cancel()));
    }
}

async fn fetch(url: &str, report: impl Fn(f64)) -> Result<FileBuffer, Message> {
    let window = dom::window();
    let on_disk = window.location().protocol().is_ok_and(|protocol| protocol == "file:");
    let from_disk = url.starts_with("file:") || (on_disk && !url.contains(':'));
    let failed = |_| if from_disk { files::fetch_from_disk() } else { files::fetch_failed() };
    let response: Response =
        JsFuture::from(window.fetch_with_str(url)).await.map_err(failed)?.into();
    if !response.ok() {
        return Err(files::http_status(u64::from(response.status())));
    }
    let mut bytes = FileBuffer::default();
    let Some(body) = response.body() else { return Ok(bytes) };
    let download = Download(body.get_reader().unchecked_into());
    let length = response.headers().get("content-length").ok().flatten();
    let length = length.and_then(|text| text.parse::<f64>().ok()).unwrap_or(0.0);
    check_size(&[], length)?;
    loop {
        let received = bytes.as_slice().len() as f64;
        report(if length > 0.0 { (received / length).min(1.0) } else { 0.0 });
        let chunk =
            dom::property(&JsFuture::from(download.0.read()).await.map_err(failed)?, "value");
        if chunk.is_undefined() {
            return Ok(bytes);
        }
        bytes.append(&chunk)?;
        bytes.reserve(length)?;
    }
}

async fn open(file: &web_sys::File) -> Result<FileBuffer, Message> {
    let mut bytes = FileBuffer::default();
    loop {
        let start = bytes.as_slice().len() as f64;
        let slice = file.slice_with_f64_and_f64(start, start + f64::from(CHUNK));
        let buffer = JsFuture::from(slice.map_err(|_| files::unreadable())?.array_buffer()).await;
        let chunk = Uint8Array::new(&buffer.map_err(|_| files::unreadable())?);
        bytes.append(&chunk)?;
        bytes.reserve(file.size())?;
        if chunk.length() < CHUNK {
            return Ok(bytes);
        }
    }
}

async fn copy(data: &Uint8Array, pace: &Pace) -> Result<FileBuffer, Message> {
    let (mut bytes, length) = (FileBuffer::default(), data.length());
    for start in (0..length).step_by(CHUNK as usize) {
        // The script may have given its buffer away meanwhile.
        if data.length() != length {
            return Err(files::ends_early());
        }
        bytes.append(&data.subarray(start, start.saturating_add(CHUNK)))?;
        bytes.reserve(length.into())?;
        pace.step(start as usize, length as usize).await;
    }
    Ok(bytes)
}

async fn read(source: DataSource, name: Message, report: impl Fn(f64)) -> Result<File, Message> {
    let pace = Pace::default();
    let on_pause = || report(pace.progress());
    let (mut seg_file, mut unread) = (None, Vec::new());
    let bytes = match source {
        DataSource::Url(url) => fetch(&url, &report).await,
        DataSource::Files { file, labels, ignored } => {
            if let Some(labels) = labels {
                let failed = |cause| files::cannot_read(files::excerpt(&labels.name()), &cause);
                seg_file = Some(open(&labels).await.map_err(failed)?);
            }
            unread = ignored;
            open(&file).await
        }
        DataSource::Bytes(bytes) => bytes,
        DataSource::LargeBytes(data) => between_frames(copy(&data, &pace), on_pause).await,
        DataSource::Object(object) => {
            let arrays = between_frames(objects::read(&object, &pace), on_pause).await;
            return File::of_arrays(name, arrays);
        }
    };
    let bytes = bytes.map_err(|cause| files::cannot_read(&name, &cause))?;
    let seg_bytes = seg_file.as_ref().map(FileBuffer::as_slice);
    let file =
        between_frames(File::read(bytes.as_slice(), seg_bytes, name, &pace), on_pause).await?;
    if unread.is_empty() {
        return Ok(file);
    }
    Ok(file.with_notice(&files::not_read(&Message::list(unread))))
}
