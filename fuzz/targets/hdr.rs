#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spawnite_fuzz::import(&[("a.bil", &[7; 1440]), ("a.hdr", bytes)], Default::default());
});
