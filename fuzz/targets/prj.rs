#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spawnite_fuzz::import(
        &[("a.asc", b"ncols 2 nrows 2 xllcorner 9 yllcorner 9 cellsize 1 1 2 3 4"), ("a.prj", bytes)],
        Default::default(),
    );
});
