//! As much of ZIP as NumPy's archives use.

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};

use super::MAX_UNPACKED;
use crate::pace::Pace;
use crate::text::{Message, arrays, files};

pub const MAGIC: &[u8] = b"PK\x03\x04";
const DIRECTORY: &[u8] = b"PK\x01\x02";
const END: &[u8] = b"PK\x05\x06";
const STORED: usize = 0;
const DEFLATED: usize = 8;
const CHUNK: usize = 1 << 16;

pub struct Entry<'a> {
    pub name: String,
    method: usize,
    checksum: u32,
    packed: &'a [u8],
}

/// A little-endian number. One beyond `usize` points outside any file anyway.
fn field(bytes: &[u8], at: usize, size: usize) -> Option<usize> {
    let bytes = bytes.get(at..)?.get(..size)?;
    bytes.iter().rev().try_fold(0usize, |sum, &byte| sum.checked_mul(256)?.checked_add(byte.into()))
}

/// From the directory at the end, since a writer that streams leaves the other sizes blank.
pub fn entries(file: &[u8]) -> Option<Vec<Entry<'_>>> {
    let end = &file[file.windows(END.len()).rposition(|it| it == END)?..];
    let mut record = file.get(field(end, 16, 4)?..)?;
    let mut entries = Vec::new();
    for _ in 0..field(end, 10, 2)? {
        let local = file.get(field(record.strip_prefix(DIRECTORY)?, 38, 4)?..)?;
        let data = local.get(30 + field(local, 26, 2)? + field(local, 28, 2)?..)?;
        let name = record.get(46..46 + field(record, 28, 2)?)?;
        entries.push(Entry {
            name: String::from_utf8_lossy(name).into(),
            method: field(record, 10, 2)?,
            checksum: field(record, 16, 4)? as u32,
            packed: data.get(..field(record, 20, 4)?)?,
        });
        record = record.get(46 + name.len() + field(record, 30, 2)? + field(record, 32, 2)?..)?;
    }
    Some(entries)
}

impl Entry<'_> {
    /// Grows with what really comes out, up to `room` bytes. The stated size is never read.
    pub async fn unpack(&self, room: usize, pace: &Pace) -> Result<Vec<u8>, Message> {
        let mut state = InflateState::new_boxed(DataFormat::Raw);
        let (mut rest, mut bytes, mut chunk) = (self.packed, Vec::new(), vec![0; CHUNK]);
        let mut checksum = 0;
        loop {
            let (read, fresh, is_last) = match self.method {
                STORED => (rest.len().min(CHUNK), &rest[..rest.len().min(CHUNK)], rest.is_empty()),
                DEFLATED => {
                    let step = inflate(&mut state, rest, &mut chunk, MZFlush::None);
                    let is_last = step.status.map_err(|_| files::corrupt())? == MZStatus::StreamEnd;
                    (step.bytes_consumed, &chunk[..step.bytes_written], is_last)
                }
                _ => return Err(arrays::unknown_compression()),
            };
            if bytes.len() + fresh.len() > room || bytes.try_reserve(fresh.len()).is_err() {
                return Err(files::unpacks_too_large(MAX_UNPACKED >> 20));
            }
            bytes.extend_from_slice(fresh);
            (rest, checksum) = (&rest[read..], crc32(checksum, fresh));
            if is_last {
                return if checksum == self.checksum { Ok(bytes) } else { Err(arrays::damaged()) };
            }
            pace.step(self.packed.len() - rest.len(), self.packed.len()).await;
        }
    }
}

/// An archive of stored files.
pub fn write(files: impl Iterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let (mut archive, mut directory, mut count) = (Vec::new(), Vec::new(), 0u16);
    let long = |number: usize| (number as u32).to_le_bytes();
    for (name, bytes) in files {
        // Version 2.0, no flags, stored, on the first day that ZIP can name.
        let format = [20, 0, 0, 0, 0, 0, 0, 0, 33, 0];
        let (checksum, size) = (crc32(0, &bytes).to_le_bytes(), long(bytes.len()));
        let shared = [&format[..], &checksum, &size, &size, &long(name.len())].concat();
        let place = long(archive.len());
        directory
            .extend([DIRECTORY, &[20, 0], &shared, &[0; 10], &place, name.as_bytes()].concat());
        archive.extend([MAGIC, &shared, name.as_bytes(), &bytes].concat());
        count += 1;
    }
    let (count, size, place) = (count.to_le_bytes(), long(directory.len()), long(archive.len()));
    archive.extend([&directory, END, &[0; 4], &count, &count, &size, &place, &[0; 2]].concat());
    archive
}

fn crc32(so_far: u32, bytes: &[u8]) -> u32 {
    static TABLE: std::sync::LazyLock<[u32; 256]> = std::sync::LazyLock::new(|| {
        let shift = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0xEDB8_8320 } else { 0 };
        std::array::from_fn(|byte| (0..8).fold(byte as u32, shift))
    });
    let table = &*TABLE;
    !bytes.iter().fold(!so_far, |crc, &byte| table[usize::from(crc as u8 ^ byte)] ^ crc >> 8)
}
