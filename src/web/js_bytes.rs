//! Files that are written and read in JavaScript's memory. A copy in wasm's would take as long
//! again, and that memory never shrinks.

use std::io::{self, Read, Seek, SeekFrom, Write};

use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::JsCast;

use crate::packed::Buffer;
use crate::text::{Message, files};

pub struct Cursor {
    bytes: Uint8Array,
    position: u32,
}

impl Cursor {
    pub fn new(bytes: Uint8Array) -> Self {
        Self { bytes, position: 0 }
    }

    /// Moves past `length` bytes, or as many as are left, and gives them.
    fn advance(&mut self, length: usize) -> Uint8Array {
        let passed = self.bytes.subarray(self.position, self.position + length as u32);
        self.position += passed.length();
        passed
    }
}

impl Buffer for Uint8Array {
    type Writer = Cursor;

    fn writer(size: usize) -> Result<Cursor, Message> {
        // Unlike `new_with_length`, this catches the error when there is no memory.
        let constructor = Self::new_with_length(0).constructor();
        let bytes = Reflect::construct(&constructor, &Array::of1(&size.into()));
        Ok(Cursor::new(bytes.map_err(|_| files::out_of_memory())?.unchecked_into()))
    }

    fn written(writer: Cursor) -> Self {
        writer.bytes
    }
}

impl Read for Cursor {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let data = self.advance(into.len());
        data.copy_to(&mut into[..data.length() as usize]);
        Ok(data.length() as usize)
    }
}

impl Write for Cursor {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        let room = self.advance(data.len());
        room.copy_from(&data[..room.length() as usize]);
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
