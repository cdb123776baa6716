//! NumPy's NPZ: a ZIP archive with one NPY file for each array.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::npy::Npy;
use super::{Buffer, read_to_end, with_capacity, write_all};
use crate::pace::{Pace, finish};
use crate::text::{Message, files};

pub const MAGIC: &[u8] = b"PK\x03\x04";

pub struct Npz<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
}

impl<'a> Npz<'a> {
    /// `None` unless the bytes are a whole ZIP with an NPY file in it.
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        if !bytes.starts_with(MAGIC) {
            return None;
        }
        let archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
        let has_array = archive.file_names_raw().any(|name| name.ends_with(b".npy"));
        has_array.then_some(Self { archive })
    }

    /// The arrays' names, in the order that `read` counts them.
    pub fn names(&self) -> Vec<String> {
        let name = |file| String::from_utf8_lossy(file).trim_end_matches(".npy").to_owned();
        self.archive.file_names_raw().map(name).collect()
    }

    /// The size that the archive declares for one array's NPY file. `read` unpacks no more.
    pub fn size(&mut self, index: usize) -> u64 {
        self.archive.by_index_raw(index).map_or(0, |file| file.size())
    }

    /// An array's shape, without unpacking its data. Empty if its header cannot be read.
    pub fn shape(&mut self, index: usize) -> Vec<u64> {
        let mut start = Vec::new();
        if let Ok(file) = self.archive.by_index(index) {
            // `read` reports any damage.
            let _ = file.take(4096).read_to_end(&mut start);
        }
        Npy::parse(&start).map(|npy| npy.shape).unwrap_or_default()
    }

    /// Unpacks one array's NPY file. The caller has checked its `size`.
    pub async fn read(&mut self, index: usize, pace: &Pace) -> Result<Vec<u8>, Message> {
        let size = self.size(index) as usize;
        let file = self.archive.by_index(index).map_err(|_| files::broken_archive())?;
        let mut npy = with_capacity(size)?;
        let report = |_: &_, bytes: &[u8]| {
            pace.reached(bytes.len(), size);
            bytes.len() <= size
        };
        match read_to_end(file, &mut npy, pace, report).await.map_err(|error| error.kind()) {
            Ok(()) => Ok(npy),
            Err(ErrorKind::InvalidData) => Err(files::bad_checksum()),
            Err(ErrorKind::Unsupported) => Err(files::unknown_compression()),
            Err(_) => Err(files::corrupt()),
        }
    }
}

/// An NPY file, as its header and its data.
pub type NpyParts<'a> = (Vec<u8>, Cow<'a, [u8]>);

/// An uncompressed archive, as `np.savez` writes, from each array's name and NPY file.
pub fn write<B: Buffer>(arrays: &[(&str, NpyParts)]) -> Result<B, Message> {
    finish(write_paced(arrays, &Pace::default()))
}

pub async fn write_paced<B: Buffer>(
    arrays: &[(&str, NpyParts<'_>)],
    pace: &Pace,
) -> Result<B, Message> {
    // A member has two headers, of 30 and 46 bytes, each with its name. The last record has 22.
    let size = |(name, (header, data)): &(&str, NpyParts)| {
        30 + 46 + 2 * (name.len() + ".npy".len()) + header.len() + data.len()
    };
    let writer = B::writer(arrays.iter().map(size).sum::<usize>() + 22)?;
    let write_members = async || -> ZipResult<B> {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut archive = ZipWriter::new(writer);
        for (name, (header, data)) in arrays {
            archive.start_file(format!("{name}.npy"), options)?;
            archive.write_all(header)?;
            write_all(&mut archive, data, pace).await?;
        }
        archive.finish().map(B::written)
    };
    // The names differ, so only the memory can fail.
    write_members().await.map_err(|_| files::out_of_memory())
}
