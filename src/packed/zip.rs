//! As much of ZIP as NumPy's archives use.

use super::inflate::{crc32, unpack};
use crate::pace::Pace;
use crate::text::{Message, arrays};

pub const MAGIC: &[u8] = b"PK\x03\x04";
const DIRECTORY: &[u8] = b"PK\x01\x02";
const END: &[u8] = b"PK\x05\x06";
const STORED: usize = 0;
const DEFLATED: usize = 8;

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
    pub async fn unpack(&self, room: usize, pace: &Pace) -> Result<Vec<u8>, Message> {
        if ![STORED, DEFLATED].contains(&self.method) {
            return Err(arrays::unknown_compression());
        }
        unpack(self.packed, self.method == DEFLATED, self.checksum, room, pace).await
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
