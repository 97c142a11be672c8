//! A client that applies each change's ops and patches holds the file's values.

use proptest::{collection::vec, sample::select};
use serde_json::{Value, json};
use spawnite_protocol::socket::{GridPatch, PatchOp};
use spawnite_terrain::{Change, Map};

use crate::{
    file_writes::{requests, starts},
    jsonc::{respelt, samples, values},
    random::{self, for_all},
    support::*,
};

/// A client's copy of the file.
pub struct Mirror(Value);

impl Mirror {
    /// As a large snapshot arrives: the fields, then the grids as patches.
    pub fn of(map: &Map) -> Self {
        let mut mirror = Self(map.fields());
        map.patches().for_each(|patch| mirror.patch(patch));
        mirror
    }

    pub fn follow(&mut self, change: &Change) {
        change.grid_ops().into_iter().chain(change.field_ops()).for_each(|op| self.op(op));
        change.patches().for_each(|patch| self.patch(patch));
    }

    fn owner(&mut self, pointer: &str) -> (&mut serde_json::Map<String, Value>, String) {
        let (owner, key) = pointer.rsplit_once('/').unwrap();
        let owner = self.0.pointer_mut(owner).unwrap().as_object_mut().unwrap();
        (owner, key.replace("~1", "/").replace("~0", "~"))
    }

    fn op(&mut self, op: PatchOp) {
        let (PatchOp::Add { path, .. } | PatchOp::Replace { path, .. } | PatchOp::Remove { path }) = &op;
        let (owner, key) = path.rsplit_once('/').unwrap();
        if let Some(Value::Array(list)) = self.0.pointer_mut(owner) {
            let index = key.parse().unwrap();
            return match op {
                PatchOp::Add { value, .. } => list.insert(index, value),
                PatchOp::Replace { value, .. } => list[index] = value,
                PatchOp::Remove { .. } => drop(list.remove(index)),
            };
        }
        match op {
            PatchOp::Add { path, value } => {
                let (owner, key) = self.owner(&path);
                owner.insert(key, value);
            }
            PatchOp::Replace { path, value } => *self.0.pointer_mut(&path).unwrap() = value,
            PatchOp::Remove { path } => {
                let (owner, key) = self.owner(&path);
                owner.shift_remove(&key).unwrap();
            }
        }
    }

    fn patch(&mut self, patch: GridPatch) {
        let value = |key| self.0["terrain"].get(key).unwrap_or(&self.0[key]);
        let [columns, rows] = [0, 1].map(|axis| {
            let metres = value("size").get(axis).unwrap_or(value("size")).as_f64().unwrap();
            (metres / value("cell").as_f64().unwrap_or(1.0)).round() as usize
                + usize::from(patch.grid.ends_with("/height"))
        });
        let (owner, key) = self.owner(&patch.grid);
        let grid = owner.entry(key).or_insert_with(|| json!(vec![format!(".*{columns}"); rows]));
        for (index, row) in patch.rows.iter().enumerate() {
            let (held, new) = (&mut grid[patch.row + index], samples(row).unwrap());
            let mut row = samples(held.as_str().unwrap()).unwrap();
            row[patch.column..][..new.len()].clone_from_slice(&new);
            *held = row.join(" ").into();
        }
    }

    #[track_caller]
    pub fn check(&self, file: &str) {
        let (held, expected) = (respelt(self.0.clone()), values(file));
        assert_eq!(held, expected);
        let order = |json: &Value| {
            json["regions"].as_object().map(|regions| regions.keys().cloned().collect::<Vec<_>>())
        };
        assert_eq!(order(&held), order(&expected));
    }
}

fn check_followed(source: &str, requests: Vec<Value>) {
    let mut file = load(source);
    let mut mirror = Mirror::of(file.map());
    mirror.check(source);
    for request in requests {
        let Ok(done) = attempt(file.map(), &request) else { continue };
        mirror.follow(&done.change);
        file = saved(&file, done.change.after());
        mirror.check(&text(&file));
    }
}

#[test]
fn a_mirror_follows_edits_one_by_one_and_in_batches() {
    for_all(200, (select(starts()), requests()), |(source, requests)| {
        check_followed(&source, vec![json!({"edits": requests})]);
        check_followed(&source, requests);
    });
}

#[test]
fn a_mirror_follows_edits_across_tiles() {
    for_all(12, vec(random::edit(130.0, 1.0), 4), |requests| check_followed(r#"{"size": 130}"#, requests));
}

#[test]
fn a_mirror_follows_any_hand_edit() {
    let regions = |names: &[&str]| {
        let regions: Value =
            names.iter().map(|&name| (name, json!({"center": [0, 0], "radius": 1}))).collect();
        json!({"size": 2, "regions": regions}).to_string()
    };
    let mut files = starts();
    files.extend([&["a", "b"][..], &["b", "a"], &["c", "a", "b"], &["a", "c", "b"], &["b"]].map(regions));
    files.push(files[1].replace("0.001", ".").replace("\"tree\"", "\"rock\"").replace("1.5 2", "2 2"));
    files.push(r#"{"size": 1, "terrain": {"height": [". .", ". ."]}}"#.into());
    files.push(r#"{"size": 1, "terrain": {"size": 1, "cell": 0.5}}"#.into());
    for (before, after) in files.iter().flat_map(|before| files.iter().map(move |after| (before, after))) {
        let change = Change::between(load(before).map(), load(after).map());
        let mut mirror = Mirror(values(before));
        mirror.follow(&change);
        mirror.check(after);
        let [before, after] = [before, after].map(|file| values(file).to_string());
        assert_eq!(change.is_empty(), before == after);
    }
}

#[test]
fn a_delta_holds_only_the_rectangle_that_was_written() {
    let dab = |at| json!({"tool": "sculpt", "at": at, "radius": 1.2, "falloff": 0, "height": 0.3});
    let change = outcome(&edit(&flat(), dab([20, 20])), dab([0, -2])).change;
    assert_eq!((change.grid_ops(), change.field_ops()), (vec![], vec![]));
    let rows = [". 0.3 .", "0.3 0.3 0.3", ". 0.3 ."].map(String::from).into();
    let expected = GridPatch { grid: "/terrain/height".into(), row: 29, column: 31, rows };
    assert_eq!(change.patches().collect::<Vec<_>>(), [expected]);
}

#[test]
fn no_patch_comes_near_the_size_of_a_frame() {
    let request = json!({"tool": "sculpt", "rect": [[-1100, 0], [1100, 70]], "height": -9999.999});
    let patches: Vec<GridPatch> = outcome(&map_of(json!({"size": 2200})), request).change.patches().collect();
    assert_eq!(patches.iter().map(|patch| patch.rows.len()).sum::<usize>(), 71);
    assert!(patches.iter().all(|patch| patch.rows.concat().len() < 1 << 19));
}
