//! A patch that has been stored and read back undoes its edit exactly, and the undo's patch redoes it.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
};

use proptest::{prelude::*, sample::select};
use serde_json::json;
use spawnite_protocol::{
    Revision,
    edit::{OnBaseMove, tools},
};
use spawnite_terrain::{Change, Map, MapFile, Patch, WriteSet};

use crate::{
    deltas::Mirror,
    jsonc::values,
    random::for_all,
    sequences::{aimed, coast, requests},
    support::*,
};

pub fn stored(change: &Change) -> Patch {
    let patch = Patch::of(change);
    Patch::from_bytes(WriteSet::from_bytes(&patch.write_set().to_bytes()).unwrap(), &patch.to_bytes())
        .unwrap()
}

/// A file at one unchanging revision, and a client that follows it.
pub struct Followed(pub MapFile, Mirror);

impl Followed {
    /// All of its text is the writer's own.
    pub fn of(fields: &serde_json::Value) -> Self {
        let seed = load("{\n    \"size\": 1\n}\n");
        let file = seed.rewritten(&map_of(with(json!({"size": 1}), fields.clone())), Revision(1)).unwrap();
        let mirror = Mirror::of(file.map());
        Self(file, mirror)
    }

    pub fn take(&mut self, change: &Change) -> (Patch, String) {
        let before = text(&self.0);
        self.0 = self.0.rewritten(change.after(), Revision(1)).unwrap();
        self.1.follow(change);
        self.1.check(&text(&self.0));
        (stored(change), before)
    }

    /// Reverses the steps, last first, and returns the steps that would reverse that.
    pub fn unwind(&mut self, steps: Vec<(Patch, String)>) -> Vec<(Patch, String)> {
        let reverse = |(patch, expected): (Patch, String)| {
            assert!(patch.written_values_changed(self.0.map()).is_empty(), "a false overlap");
            let step = self.take(&patch.undo(self.0.map()).unwrap());
            let found = text(&self.0);
            let line = found.lines().zip(expected.lines()).find(|(found, expected)| found != expected);
            assert!(values(&found) == values(&expected), "the values differ: {line:?}");
            assert!(found == expected, "the text differs: {line:?}");
            step
        };
        steps.into_iter().rev().map(reverse).collect()
    }
}

#[test]
fn any_edits_of_any_tools_are_undone_and_redone_to_the_byte() {
    let frames = select(vec![(2, 1.0), (12, 3.0), (33, 0.3), (70, 1.0)]);
    let cases = frames.prop_flat_map(|(cells, cell): (usize, f64)| {
        (Just(coast(cells, cell)), requests(cells as f64 * cell, cell, 1..10))
    });
    let tools_run = RefCell::new(BTreeSet::new());
    for_all(240, cases, |(fields, requests)| {
        let (mut followed, mut steps) = (Followed::of(&fields), Vec::new());
        for request in requests {
            let request = aimed(request, followed.0.map());
            if let Some(done) = attempt(followed.0.map(), &request).ok().filter(|it| !it.change.is_empty()) {
                let edits = request["edits"].as_array().cloned().unwrap_or(vec![request]);
                tools_run.borrow_mut().extend(edits.iter().map(|it| it["tool"].as_str().unwrap().to_owned()));
                steps.push(followed.take(&done.change));
            }
        }
        let undone = followed.unwind(steps);
        let redone = followed.unwind(undone);
        followed.unwind(redone);
    });
    let missed: Vec<&str> =
        tools().iter().map(|it| it.name).filter(|it| !tools_run.borrow().contains(*it)).collect();
    assert_eq!(missed, ["keep-heights", "move-with-ground"], "these two have a test of their own");
}

#[test]
fn settling_a_moved_base_is_undone_and_redone_to_the_byte() {
    let sculpted = edit(&hilly(20, 1.0), json!({"tool": "sculpt", "at": [0, 0]}));
    let moved = by_hand(&sculpted, json!({"seed": 6})).to_json(usize::MAX).unwrap();
    for tool in ["keep-heights", "move-with-ground"] {
        let mut followed = Followed::of(&moved);
        let step = followed.take(&outcome(followed.0.map(), json!({"tool": tool})).change);
        let undone = followed.unwind(vec![step]);
        followed.unwind(undone);
    }
}

#[test]
fn paint_comes_back_by_name_when_its_slot_has_gone_to_another_material() {
    let fill = |x: i32, material| json!({"tool": "fill", "rect": [[x, 0], [x + 2, 2]], "material": material});
    let cleared = outcome(&edit(&flat(), fill(0, "sand")), json!({"tool": "reset", "all": true})).change;
    let undone = stored(&cleared).undo(&edit(cleared.after(), fill(9, "dirt"))).unwrap();
    assert_eq!([0.5, 9.5].map(|x| look(undone.after(), x, 0.5)), ["sand", "dirt"]);
}

#[test]
fn damaged_bytes_are_refused() {
    let patch = Patch::of(&outcome(&flat(), json!({"tool": "sculpt", "at": [0, 0]})).change);
    let spoilt = |bytes: Vec<u8>| {
        (0..bytes.len()).flat_map(move |at| {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1;
            [flipped, bytes[..at].to_vec()]
        })
    };
    assert!(spoilt(patch.write_set().to_bytes()).all(|bytes| WriteSet::from_bytes(&bytes).is_none()));
    assert!(
        spoilt(patch.to_bytes()).all(|bytes| Patch::from_bytes(patch.write_set().clone(), &bytes).is_none())
    );
}

#[test]
fn a_drafts_records_joined_lay_the_same_map_as_one_by_one() {
    let frames = select(vec![(12, 3.0), (70, 1.0)]);
    let cases = frames.prop_flat_map(|(cells, cell): (usize, f64)| {
        let size = cells as f64 * cell;
        (Just(coast(cells, cell)), requests(size, cell, 0..3), requests(size, cell, 2..14))
    });
    let joins = Cell::new(0);
    for_all(120, cases, |(fields, earlier, steps)| {
        let run = |map: &Map, request| attempt(map, &aimed(request, map)).ok().map(|it| it.change);
        let committed = earlier.into_iter().fold(map_of(fields), |map, request| {
            run(&map, request).map_or(map, |change| change.after().clone())
        });
        let (mut shown, mut patches, mut joined) = (committed.clone(), Vec::new(), Vec::<Patch>::new());
        for request in steps {
            let Some(change) = run(&shown, request).filter(|it| !it.is_empty() && !it.moves_base_or_grid())
            else {
                continue;
            };
            let patch = Patch::over(&committed, change.after(), WriteSet::of(&change));
            match joined.last().and_then(|last| last.then(&patch)) {
                Some(both) => {
                    joins.set(joins.get() + 1);
                    joined.splice(joined.len() - 1.., [both]);
                }
                None => joined.push(patch.clone()),
            }
            patches.push(patch);
            shown = change.after().clone();
        }
        let lay = |patches: &[Patch]| {
            let laid = patches.iter().try_fold(committed.clone(), |map, patch| {
                patch.apply_to(&map, OnBaseMove::MoveWithGround).map(|it| it.after().clone())
            });
            laid.ok()
        };
        let Some(expected) = lay(&patches) else { return };
        let difference = WriteSet::of(&Change::between(&expected, &lay(&joined).unwrap()));
        assert!(difference.is_empty(), "they differ in {}", difference.footprint().text);
        assert!(joined.iter().all(|it| it.covered_values_changed(&committed).is_empty()), "a false conflict");
    });
    assert!(joins.get() > 100, "only {} patches were joined", joins.get());
}
