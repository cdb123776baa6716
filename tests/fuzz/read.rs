//! Every reader: the content picks which. docs/formats.md gives the command.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| point_attention::fuzz_read(bytes));
