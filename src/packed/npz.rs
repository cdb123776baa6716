//! NumPy's NPZ: a ZIP archive with one NPY file for each array.

use std::io::{Cursor, ErrorKind, Write};

use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{MAX_UNPACKED, read_to_end};
use crate::pace::Pace;
use crate::text::{Message, files};

pub const MAGIC: &[u8] = b"PK\x03\x04";

pub struct Npz<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be unpacked.
    pub(super) budget: usize,
}

impl<'a> Npz<'a> {
    /// `None` unless the bytes are a whole ZIP with an NPY file in it.
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        if !bytes.starts_with(MAGIC) {
            return None;
        }
        let archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
        let has_array = archive.file_names_raw().any(|name| name.ends_with(b".npy"));
        has_array.then_some(Self { archive, budget: MAX_UNPACKED })
    }

    /// The arrays' names, in the order that `read` counts them.
    pub fn names(&self) -> Vec<String> {
        let name = |file| String::from_utf8_lossy(file).trim_end_matches(".npy").to_owned();
        self.archive.file_names_raw().map(name).collect()
    }

    /// Unpacks one array's NPY file.
    pub async fn read(&mut self, index: usize, pace: &Pace) -> Result<Vec<u8>, Message> {
        let file = self.archive.by_index(index).map_err(|error| match error {
            ZipError::CompressionMethodNotSupported(_) => files::unknown_compression(),
            _ => files::broken_archive(),
        })?;
        let size = file.size() as usize;
        let npy = read_to_end(file, self.budget, pace, |_, done| pace.reached(done, size));
        let npy = npy.await.map_err(|error| match error.kind() {
            ErrorKind::OutOfMemory => files::unpacks_too_large(MAX_UNPACKED >> 20),
            ErrorKind::InvalidData => files::bad_checksum(),
            _ => files::corrupt(),
        })?;
        self.budget -= npy.len();
        Ok(npy)
    }
}

/// An uncompressed archive, as `np.savez` writes, from each array's name and NPY file.
pub fn write<'a>(arrays: impl IntoIterator<Item = (&'a str, Vec<u8>)>) -> Vec<u8> {
    let write_all = || -> ZipResult<Vec<u8>> {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, npy) in arrays {
            archive.start_file(format!("{name}.npy"), options)?;
            archive.write_all(&npy)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write_all().expect("the names differ, and writing to memory does not fail")
}
