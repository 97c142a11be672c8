#![no_main]

use spawnite_protocol::exchange::ImportOptions;

// Three bytes choose the options, and the rest is the file.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[choice, width, height], file)) = bytes.split_first_chunk() else { return };
    let name = ["a.raw", "a.r32", "N00E000.hgt"][usize::from(choice % 3)];
    let [width, height] = [width, height].map(|side| (side < 128).then_some(side.into()));
    spawnite_fuzz::import(
        &[(name, file)],
        ImportOptions { width, height, flip: choice > 127, ..Default::default() },
    );
});
