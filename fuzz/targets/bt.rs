#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spawnite_fuzz::import(&[("a.bt", bytes)], Default::default());
});
