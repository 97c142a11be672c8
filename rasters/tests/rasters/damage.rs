//! Files that are cut short, damaged, or claim a vast size.

use proptest::{collection::vec, prelude::any};
use serde_json::json;
use spawnite_protocol::Code;

use crate::support::*;

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for name in SLOPES.into_iter().chain(VOIDED).chain(["tile.webp"]) {
        for tenths in [1, 3, 7, 9] {
            let mut files = fixture(name);
            let length = files[0].1.len() * tenths / 10;
            files[0].1.truncate(length);
            let problem =
                try_read(&files, json!({}), None).err().unwrap_or_else(|| panic!("{name} at {length}"));
            assert!(problem.code == Code::UnreadableImage && problem.detail.contains(name), "{problem}");
        }
    }
}

#[test]
fn a_damaged_file_never_panics() {
    for name in SLOPES.into_iter().chain(VOIDED).chain(["tile.webp"]) {
        let files = fixture(name);
        for_all(40, (0..files.len(), vec((0..600_usize, any::<u8>()), 1..4)), |(which, damage)| {
            let mut files = files.clone();
            let length = files[which].1.len();
            damage.into_iter().for_each(|(at, byte)| files[which].1[at % length] = byte);
            if let Ok(read) = try_read(&files, json!({"crop": [1, 1, 17, 17]}), None) {
                assert!(read.values.iter().all(|metres| metres.is_finite()));
            }
        });
    }
}

#[test]
fn a_header_that_claims_a_vast_size_is_refused_before_any_sample_is_read() {
    let patched = |name, at: usize, bytes: &[u8]| {
        let mut files = fixture(name);
        files[0].1[at..at + bytes.len()].copy_from_slice(bytes);
        files
    };
    for files in [
        file("a.asc", "ncols 100000 nrows 100000 1 2 3"),
        file("a.asc", "ncols 4e18 nrows 4e18 1"),
        [file("a.bil", [0; 8]), file("a.hdr", "ncols 90000\nnrows 90000\nnbits 8")].concat(),
        patched("terrain.bt", 10, &[0, 0, 1, 0, 0, 0, 1, 0]),
        file("a.ter", *b"TERRAGENTERRAIN SIZE\xff\xff\0\0ALTW\x01\0\0\0\0\0\0\0"),
        // The value of the first tag, which is the width.
        patched("zstd.tif", 18, &[255, 255])
            .into_iter()
            .map(|(name, bytes)| (name, bytes[..300].into()))
            .collect(),
        patched("plain.tif", 18, &[255, 255]),
    ] {
        let problem = open(&files, json!({})).err().unwrap();
        assert!(matches!(problem.code, Code::Limit | Code::UnreadableImage), "{problem}");
    }
}
