#![no_main]

use spawnite_protocol::Problem;
use spawnite_terrain::{
    RegionSource,
    merge::{Side, Sides, changes, merge},
};

struct Folder<'a> {
    index: &'a [u8],
    region: &'a [u8],
}

impl RegionSource for Folder<'_> {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        Ok([("index.txt", self.index), ("x0_z0.json", self.region)].iter().find(|it| it.0 == name).map(|it| it.1.into()))
    }
}

const NAME: &str = "fuzz.regions/x0_z0.json";

// The first line is the index, with spaces for its line ends, and the rest a region, in which `@` stands for 255 untouched rows. What loads is written
// as it was read, and merges.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(end) = bytes.iter().position(|&byte| byte == b'\n') else { return };
    let rows = String::from_iter((-127..128).map(|z| format!(r#","-128,{z}":".*256""#)));
    let region = Vec::from_iter(bytes[end..].splitn(6, |&byte| byte == b'@')).join(rows.as_bytes());
    let main = br#"{"size": 300, "regionFiles": true, "terrain": {"layers": {"a": {"name": "a"}}}}"#;
    let open = |folder: &Folder| spawnite_fuzz::load(main).unwrap().with_regions("fuzz.regions", folder, None);
    drop(changes(NAME, None, Some(&region)));
    let index = Vec::from_iter(bytes[..end].iter().map(|&byte| if byte == b' ' { b'\n' } else { byte }));
    drop(merge("fuzz.regions/index.txt", Sides { ancestor: &[][..], ours: &index, theirs: &bytes[..end] }, Side::Ours));
    let Ok(file) = open(&Folder { index: &index, region: &region }) else { return };
    let Some((index, written)) = file.region_file("index.txt").zip(file.region_file("x0_z0.json")) else { return };
    assert_eq!(open(&Folder { index: &index, region: &written }).unwrap().fingerprint(), file.fingerprint());
    drop(merge(NAME, Sides { ancestor: &[][..], ours: &region, theirs: &written }, Side::Theirs));
});
