#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spawnite_fuzz::import(&[("a.r8", &[1, 2, 3, 4]), ("a.wld", bytes)], Default::default());
});
