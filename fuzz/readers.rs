//! Coverage-guided fuzzing of every parser. docs/testing.md has the command.
#![no_main]

#[path = "../tests/it/readers.rs"]
mod readers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    readers::read_every_way(bytes);
});
