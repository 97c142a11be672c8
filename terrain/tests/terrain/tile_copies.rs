//! A map that is opened from a copy of its tiles loads only those that are read, and is the same map.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use proptest::{prelude::*, sample::select};
use serde_json::json;
use spawnite_protocol::Problem;
use spawnite_terrain::{Change, MapFile, Outline, Patch, RegionSource, TileCopy, TileSource, questions};

use crate::{
    questions::ask,
    random::for_all,
    region_files::{Folder, astride, check_alike},
    sequences::{aimed, requests},
    support::*,
};

/// A copy's bytes, and the files that it was made of.
#[derive(Default)]
struct Store {
    bytes: Vec<u8>,
    folder: Folder,
    reads: AtomicUsize,
}

impl TileSource for Store {
    fn read(&self, start: u64, length: usize) -> Option<Vec<u8>> {
        self.reads.fetch_add(1, Relaxed);
        Some(self.bytes.get(start as usize..)?.get(..length)?.into())
    }

    fn note_damage(&self) -> Box<dyn RegionSource> {
        Box::new(self.folder.clone())
    }

    fn note_loss(&self) {}
}

/// It gives the index alone, so a region that is read is missed.
struct Unchanged<'a>(&'a Folder);

impl RegionSource for Unchanged<'_> {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        Ok(self.0.read(name)?.filter(|_| name == "index.txt"))
    }

    fn is_unchanged(&self, _name: &str) -> bool {
        true
    }
}

fn copied(file: &MapFile, after: Option<(&TileCopy, &Store)>) -> (Outline, Store) {
    let mut bytes = after.map(|(_, store)| store.bytes.clone()).unwrap_or_default();
    let after = after.map(|(copy, _)| (copy, bytes.len() as u64));
    let outline = file.regions().unwrap().copy_tiles(file.map(), after, &mut bytes).unwrap();
    (outline, Store { bytes, folder: Folder::of(file), ..Store::default() })
}

fn opened(main: &str, outline: Outline, store: &Arc<Store>) -> Result<(MapFile, TileCopy), Problem> {
    let (earlier, copy) = load(main).with_copy(outline, store.clone()).unwrap();
    Ok((load(main).with_regions("test.regions", &Unchanged(&store.folder), Some(&earlier))?, copy))
}

#[test]
fn a_map_that_is_closed_and_opened_between_any_edits_stays_the_map() {
    let cases = select(vec![(0, 1.0), (33, 0.3)]).prop_flat_map(|(cells, cell): (usize, f64)| {
        (Just(astride(cells, cell)), requests((cells + 256) as f64 * cell, cell, 6..7))
    });
    for_all(8, cases, |(fields, requests)| {
        let mut single = load(&format!("{fields:#}"));
        let (mut file, mut kept) = (single.in_regions().unwrap(), None::<(TileCopy, Arc<Store>)>);
        for request in requests {
            let request = aimed(request, single.map());
            let Ok(done) = attempt(single.map(), &request) else { continue };
            (single, file) = (saved(&single, done.change.after()), commit(&file, request));
            let after = kept.as_ref().map(|(copy, store)| (copy, &**store));
            let (outline, store) = copied(&file, after.filter(|it| it.0.suits(file.map(), 0)));
            let store = Arc::new(store);
            let (reopened, copy) = opened(&text(&file), outline, &store).unwrap();
            assert_eq!(reopened.fingerprint(), file.fingerprint());
            (file, kept) = (reopened, Some((copy, store)));
        }
        check_alike(&file, &single);
        assert!(heights(file.map()) == heights(single.map()));
    });
}

/// Every tile has heights on two layers, and paint.
fn busy(size: usize) -> MapFile {
    let rules = json!([{"material": "mud", "flow": 0.6}]);
    let edits = json!([
        {"tool": "noise", "all": true, "amplitude": 3},
        {"tool": "layer", "action": "add", "name": "top", "heightAlpha": 0.5},
        {"tool": "noise", "all": true, "layer": "top", "seed": 2},
        {"tool": "fill", "all": true, "material": "sand"},
        {"tool": "stamp", "stamp": "mesa", "name": "butte", "at": [90, 90], "radius": 20},
        {"tool": "road", "along": [[-20, 20], [30, 25]]},
    ]);
    let bare =
        load(&json!({"size": size, "hills": {"amplitude": 9}, "ground": {"rules": rules}}).to_string());
    commit(&bare.in_regions().unwrap(), json!({"edits": edits}))
}

#[test]
fn opening_loads_no_tile_and_work_in_one_place_loads_as_many_on_a_map_of_any_size() {
    let loads = |size| {
        let file = busy(size);
        let (outline, store) = copied(&file, None);
        let store = Arc::new(store);
        let (lazy, copy) = opened(&text(&file), outline, &store).unwrap();
        assert_eq!(store.reads.load(Relaxed), 0);

        let work = |file: &MapFile| {
            let after = commit(file, json!({"tool": "sculpt", "at": [0, 0], "layer": "top"}));
            let after = commit(&after, json!({"tool": "paint", "at": [0, 0], "material": "ice"}));
            let undone = Patch::of(&Change::between(file.map(), after.map())).undo(after.map()).unwrap();
            let area =
                ask(questions::stats, undone.after(), json!({"at": [0, 0], "radius": 30})).unwrap().text;
            (after.fingerprint(), area, after)
        };
        let (done, expected) = (work(&lazy), work(&file));
        assert_eq!((done.0, done.1), (expected.0, expected.1));
        let mut added = Vec::new();
        done.2.regions().unwrap().copy_tiles(done.2.map(), Some((&copy, 0)), &mut added).unwrap();
        assert!(added.len() < 200_000, "{}", added.len());
        store.reads.load(Relaxed)
    };
    let (small, large) = (loads(1024), loads(1536));
    // Threads may both load a tile.
    assert!(small < 17 * 17 && large < small * 3 / 2, "{small} and {large}");
}

#[test]
fn damaged_tiles_are_read_from_the_regions_instead() {
    let file = busy(300);
    let (outline, mut store) = copied(&file, None);
    store.bytes.truncate(store.bytes.len() * 3 / 4);
    store.bytes.iter_mut().step_by(30_000).for_each(|byte| *byte ^= 1);
    check_alike(&opened(&text(&file), outline, &Arc::new(store)).unwrap().0, &file);
}

#[test]
fn ground_that_a_hand_edit_takes_past_the_limit_is_refused_as_when_the_regions_are_read() {
    let edits = json!([
        {"tool": "layer", "action": "add", "name": "top", "heightAlpha": 0.5},
        {"tool": "sculpt", "at": [0, 0], "height": 3000, "layer": "top"},
        {"tool": "sculpt", "at": [0, 0], "height": 8000},
    ]);
    let file = commit(&load(r#"{"size": 64}"#).in_regions().unwrap(), json!({"edits": edits}));
    let (main, (outline, store)) = (text(&file).replace("0.5", "1"), copied(&file, None));
    let refusal = load(&main).with_regions("test.regions", &store.folder, None).err().unwrap();
    check_says(&refusal.detail, &["past the limit"]);
    assert_eq!(opened(&main, outline, &Arc::new(store)).err(), Some(refusal));
}
