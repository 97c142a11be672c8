#![no_main]

use spawnite_protocol::exchange::{ImportFormat, ImportOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spawnite_fuzz::import(
        &[("a", bytes)],
        ImportOptions { format: Some(ImportFormat::Asc), ..Default::default() },
    );
});
