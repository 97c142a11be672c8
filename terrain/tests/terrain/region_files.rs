//! Region files hold whatever one file does.

use std::collections::BTreeMap;

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_protocol::Problem;
use spawnite_terrain::{
    MapFile, RegionList, RegionSource,
    merge::{Side, Sides, changes, merge},
    reads,
};

use crate::{
    random::for_all,
    sequences::{aimed, coast, requests},
    support::*,
};

/// A folder that is only ever given the changes.
#[derive(Clone, Default, PartialEq)]
pub struct Folder(BTreeMap<String, Vec<u8>>);

impl RegionSource for Folder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        Ok(self.0.get(name).cloned())
    }
}

impl Folder {
    pub fn of(file: &MapFile) -> Self {
        let mut folder = Self::default();
        folder.follow(None, file);
        folder
    }

    fn follow(&mut self, old: Option<&MapFile>, new: &MapFile) {
        let changes = RegionList::changes(old.and_then(MapFile::regions), new.regions());
        changes.removed.iter().for_each(|name| drop(self.0.remove(name).unwrap()));
        self.0.extend(changes.written.iter().map(|name| (name.clone(), new.region_file(name).unwrap())));
    }

    pub fn open(&self, main: &MapFile, earlier: Option<&MapFile>) -> Result<MapFile, Problem> {
        load_in(main.map().library(), &text(main)).with_regions("test.regions", self, earlier)
    }
}

#[track_caller]
pub fn check_alike(one: &MapFile, other: &MapFile) {
    let [one, other] = [one, other].map(|file| text(&file.in_one_file(false).unwrap()));
    assert_eq!(changes("test.json", Some(one.as_bytes()), Some(other.as_bytes())).unwrap(), [""; 0]);
}

/// Large enough to lie in nine regions.
pub fn astride(cells: usize, cell: f64) -> Value {
    with(coast(cells, cell), json!({ "size": (cells + 256) as f64 * cell }))
}

#[test]
fn after_any_edits_the_folder_loads_as_the_map_and_both_ways_round_give_the_same_bytes() {
    let cases = select(vec![(40, 1.0), (33, 0.3), (64, 1.5)]).prop_flat_map(|(cells, cell): (usize, f64)| {
        (Just(astride(cells, cell)), requests((cells + 256) as f64 * cell, cell, 6..7))
    });
    for_all(10, cases, |(fields, requests)| {
        let mut single = load(&format!("{fields:#}"));
        let mut file = single.in_regions().unwrap();
        let mut folder = Folder::of(&file);
        for request in requests {
            let Ok(done) = attempt(single.map(), &aimed(request, single.map())) else { continue };
            let (old, after) = (file.clone(), done.change.after());
            (single, file) = (saved(&single, after), saved(&file, after));
            folder.follow(Some(&old), &file);
            assert!(folder == Folder::of(&single.in_regions().unwrap()));
            for opened in [folder.open(&file, None).unwrap(), folder.open(&file, Some(&old)).unwrap()] {
                assert_eq!(opened.fingerprint(), file.fingerprint());
                check_alike(&opened, &single);
            }
        }
        assert!(
            reads::check(&folder.open(&file, None).unwrap()).iter().all(|it| it.code != "region-base-moved")
        );
        let moved = single.in_regions().unwrap();
        assert_eq!(
            text(&Folder::of(&moved).open(&moved, None).unwrap().in_one_file(false).unwrap()),
            text(&single)
        );
    });
}

#[test]
fn a_region_merges_as_the_whole_map_would() {
    let dab =
        (0..40, 0..40, 0..4, select(vec!["sand", "ice", "mud"])).prop_map(
            |(x, z, tool, material)| match tool {
                0 => json!({ "tool": "sculpt", "at": [x, z] }),
                1 => json!({ "tool": "reset", "at": [x, z] }),
                _ => json!({ "tool": "paint", "at": [x, z], "material": material, "strength": 0.6 }),
            },
        );
    let anchor = commit(&load(r#"{"size": 128}"#), json!({ "tool": "holes", "at": [-50, -50] }));
    for_all(30, (vec(vec(dab, 1..5), 3), any::<bool>()), |(work, keeps_ours)| {
        let after = |file: &MapFile, side: usize| {
            work[side].iter().fold(file.clone(), |file, it| commit(&file, it.clone()))
        };
        let ancestor = after(&anchor, 0);
        let files = Sides { ours: after(&ancestor, 1), theirs: after(&ancestor, 2), ancestor };
        let keep = if keeps_ours { Side::Ours } else { Side::Theirs };
        let whole =
            merge("test.json", files.as_ref().map(text).as_ref().map(String::as_bytes), keep).unwrap();
        let region = |file: &MapFile| file.in_regions().unwrap().region_file("x0_z0.json").unwrap();
        let alone =
            merge("test.regions/x0_z0.json", files.as_ref().map(region).as_ref().map(Vec::as_slice), keep)
                .unwrap();
        assert_eq!(alone.conflicts, whole.conflicts);
        assert!(alone.bytes == region(&load(str::from_utf8(&whole.bytes).unwrap())));
    });
}

#[test]
fn a_damaged_file_is_refused_by_name_or_read_as_other_samples() {
    let paint = json!({ "tool": "paint", "at": [0, 0], "material": "ice", "strength": 0.5 });
    let file = commit(&commit(&load(r#"{"size": 64}"#), paint), json!({ "tool": "sculpt", "at": [0, 0] }))
        .in_regions()
        .unwrap();
    let damage =
        (select(vec!["x0_z0.json", "index.txt"]), vec((any::<usize>(), any::<bool>(), any::<u8>()), 1..4));
    for_all(300, damage, |(name, damage)| {
        let mut folder = Folder::of(&file);
        let bytes = folder.0.get_mut(name).unwrap();
        for (at, is_in_the_head, byte) in damage {
            let at = at % if is_in_the_head { bytes.len().min(120) } else { bytes.len() };
            bytes[at] = byte % 128;
        }
        if let Err(problem) = folder.open(&file, None) {
            check_says(&problem.detail, &["test.regions"]);
        }
    });
}
