//! Files written straight into JavaScript's memory. A copy in wasm's would double the pause, and
//! that memory never shrinks.

use std::io::{self, Seek, SeekFrom, Write};

use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::JsCast;

use crate::packed::Buffer;
use crate::text::{Message, files};

pub struct Cursor {
    bytes: Uint8Array,
    position: u32,
}

impl Buffer for Uint8Array {
    type Writer = Cursor;

    fn writer(size: usize) -> Result<Cursor, Message> {
        // Unlike `new_with_length`, this catches the error when there is no memory.
        let constructor = Self::new_with_length(0).constructor();
        let bytes = Reflect::construct(&constructor, &Array::of1(&size.into()));
        Ok(Cursor {
            bytes: bytes.map_err(|_| files::out_of_memory())?.unchecked_into(),
            position: 0,
        })
    }

    fn written(writer: Cursor) -> Self {
        writer.bytes
    }
}

impl Write for Cursor {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        let room = self.bytes.subarray(self.position, self.position + data.len() as u32);
        room.copy_from(&data[..room.length() as usize]);
        self.position += room.length();
        Ok(room.length() as usize)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(offset) => offset as u32,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset as i32),
            SeekFrom::End(offset) => self.bytes.length().saturating_add_signed(offset as i32),
        };
        Ok(self.position.into())
    }
}
