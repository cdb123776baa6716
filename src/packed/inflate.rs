//! DEFLATE between frames, with the checksum that ZIP and gzip share.

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};

use super::MAX_UNPACKED;
use crate::pace::Pace;
use crate::text::{Message, arrays, files};

const CHUNK: usize = 1 << 16;

/// Grows with what really comes out, up to `room` bytes. No stated size is ever read.
pub async fn unpack(
    packed: &[u8],
    is_deflated: bool,
    expected: u32,
    room: usize,
    pace: &Pace,
) -> Result<Vec<u8>, Message> {
    let mut state = InflateState::new_boxed(DataFormat::Raw);
    let (mut rest, mut bytes, mut chunk) = (packed, Vec::new(), vec![0; CHUNK]);
    let mut checksum = 0;
    loop {
        let (read, fresh, is_last) = if is_deflated {
            let step = inflate(&mut state, rest, &mut chunk, MZFlush::None);
            let is_last = step.status.map_err(|_| files::corrupt())? == MZStatus::StreamEnd;
            (step.bytes_consumed, &chunk[..step.bytes_written], is_last)
        } else {
            (rest.len().min(CHUNK), &rest[..rest.len().min(CHUNK)], rest.is_empty())
        };
        if bytes.len() + fresh.len() > room || bytes.try_reserve(fresh.len()).is_err() {
            return Err(files::unpacks_too_large(MAX_UNPACKED >> 20));
        }
        bytes.extend_from_slice(fresh);
        (rest, checksum) = (&rest[read..], crc32(checksum, fresh));
        if is_last {
            return if checksum == expected { Ok(bytes) } else { Err(arrays::damaged()) };
        }
        pace.step(packed.len() - rest.len(), packed.len()).await;
    }
}

pub fn crc32(so_far: u32, bytes: &[u8]) -> u32 {
    static TABLE: std::sync::LazyLock<[u32; 256]> = std::sync::LazyLock::new(|| {
        let shift = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0xEDB8_8320 } else { 0 };
        std::array::from_fn(|byte| (0..8).fold(byte as u32, shift))
    });
    let table = &*TABLE;
    !bytes.iter().fold(!so_far, |crc, &byte| table[usize::from(crc as u8 ^ byte)] ^ crc >> 8)
}
