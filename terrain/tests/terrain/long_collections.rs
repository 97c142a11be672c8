//! Maps with many props, regions and erased spots. An edit writes, stores and sends only the entries that it changed.

use std::sync::LazyLock;

use proptest::{collection::vec, prelude::*};
use serde_json::{Value, json};
use spawnite_protocol::{
    Revision,
    socket::{GroundChannel, GroundView},
};
use spawnite_terrain::{
    Map, Patch, WriteSet,
    reads::{GroundFeed, GroundFrame},
};

use crate::{
    random::for_all,
    support::*,
    undo::{Followed, stored},
};

const PROPS: usize = 200;

/// A wood whose northern half is erased.
static CROWDED: LazyLock<Map> = LazyLock::new(|| {
    let spot = |number: usize| [number % 20 * 4, number / 20 * 4].map(|it| it as i32 - 40);
    let prop = |number| (format!("p{number}"), json!({"kind": "box", "position": spot(number)}));
    let region = |number| (format!("r{number}"), json!({"center": spot(number), "radius": 1}));
    let (props, regions): (Value, Value) = ((0..PROPS).map(prop).collect(), (0..70).map(region).collect());
    let wood = map_of(json!({"size": 192, "scatter": {"treeRound": 1}, "regions": regions, "props": props}));
    edit(&wood, json!({"tool": "scatter", "erase": true, "family": "tree", "rect": [[-96, -96], [96, 0]]}))
});

fn request() -> BoxedStrategy<Value> {
    let at = [-64..64, -64..64];
    let name =
        || prop_oneof![0..PROPS, 62..66_usize, PROPS - 2..PROPS, 0..2_usize].prop_map(|it| format!("p{it}"));
    let trees = |action: &'static str| {
        (at.clone(), 3..40).prop_map(move |(at, radius)| {
            json!({"tool": "scatter", "family": "tree", action: true, "at": at, "radius": radius})
        })
    };
    prop_oneof![
        (name(), at.clone())
            .prop_map(|(name, at)| json!({"tool": "place", "props": [{"name": name, "position": at}]})),
        at.clone().prop_map(|at| json!({"tool": "place", "props": [{"kind": "cone", "position": at}]})),
        proptest::collection::btree_set(name(), 1..9)
            .prop_map(|names| json!({"tool": "place", "remove": names})),
        (0..70)
            .prop_map(|number| json!({"tool": "fields", "set": {"regions": {format!("r{number}"): null}}})),
        at.clone().prop_map(|at| json!({"tool": "sculpt", "at": at, "radius": 3})),
        trees("erase"),
        trees("clear"),
    ]
    .boxed()
}

#[test]
fn edits_among_many_entries_write_the_text_that_a_whole_rewrite_would_and_undo_to_the_byte() {
    assert!(block(&CROWDED)["erased"]["tree"].as_array().unwrap().len() > 150);
    for_all(25, vec(request(), 1..8), |requests| {
        let mut file = Followed::of(&CROWDED.fields());
        let mut steps = Vec::new();
        for request in &requests {
            let Ok(done) = attempt(file.0.map(), request) else { continue };
            steps.push(file.take(&done.change));
            let whole = load("{\n    \"size\": 1\n}\n").rewritten(file.0.map(), Revision(1)).unwrap();
            assert!(text(&file.0) == text(&whole), "after {request}");
            assert_eq!(load(&text(&file.0)).fingerprint(), file.0.fingerprint());
        }
        let undone = file.unwind(steps);
        file.unwind(undone);
    });
}

#[test]
fn comments_among_many_entries_stay() {
    let plain = text(&Followed::of(&CROWDED.fields()).0);
    let commented = plain
        .replace("\"p7\": {", "// the well\n        \"p7\": {")
        .replace("\"p150\": {", "\"p150\": { // the gate");
    let moved = json!({"tool": "place", "props": [{"name": "p100", "yaw": 5}], "remove": ["p8"]});
    let written =
        text(&commit(&commit(&load(&commented), moved), json!({"tool": "place", "remove": ["p199"]})));
    assert!(written.contains("// the well\n        \"p7\"") && written.contains("\"p150\": { // the gate"));
    assert_eq!(load(&written).map().fields()["props"].as_object().unwrap().len(), PROPS - 2);
}

#[test]
fn moving_one_prop_sends_that_prop_alone() {
    let mut feed = GroundFeed::default();
    feed.watch(
        vec![GroundView { level: 0, rect: None, channels: Some(vec![GroundChannel::PropChanges]) }],
        None,
    )
    .unwrap();
    feed.catch_up(&CROWDED);
    let mut sent = |map: &Map| -> Vec<Value> {
        let frames = feed.catch_up(map).into_iter();
        frames
            .map(|frame| if let GroundFrame::Text(frame) = frame { json!(frame) } else { Value::Null })
            .collect()
    };
    let moved =
        outcome(&CROWDED, json!({"tool": "place", "props": [{"name": "p9", "position": [1, 2]}]})).change;
    assert_eq!(
        json!(moved.field_ops()),
        json!([{"op": "replace", "path": "/props/p9/position", "value": [1, 2]}])
    );
    let prop = json!({"name": "p9", "kind": "box", "position": [1.0, 0.0, 2.0], "grounded": true, "yaw": 0.0, "scale": 1.0});
    assert_eq!(
        sent(moved.after()),
        [json!({"type": "ground-prop-changes", "changed": [prop], "removed": []})]
    );

    let raised = edit(moved.after(), json!({"tool": "sculpt", "at": [1, 2], "radius": 1, "height": 2}));
    let changed = sent(&raised)[0]["changed"].take();
    assert_eq!((changed.as_array().unwrap().len(), &changed[0]["position"]), (1, &json!([1.0, 2.0, 2.0])));
    assert!(sent(&edit(&raised, json!({"tool": "sculpt", "at": [60, 60], "radius": 2}))).is_empty());
}

#[test]
fn erasing_among_many_erased_sends_and_stores_only_the_new_spots() {
    let erase = json!({"tool": "scatter", "erase": true, "family": "tree", "at": [0, 30], "radius": 8});
    let change = outcome(&CROWDED, erase.clone()).change;
    assert!(change.changed().instances > 0);
    assert_eq!(change.field_ops().len(), change.changed().instances);
    let first = edit(
        &map_of(with(CROWDED.fields(), json!({"terrain": null}))),
        json!({"tool": "sculpt", "at": [0, 0]}),
    );
    let among_none = Patch::of(&outcome(&first, erase).change).to_bytes().len();
    assert!(Patch::of(&change).to_bytes().len() <= among_none + 20);
}

#[test]
fn two_keys_of_scatter_or_of_ground_do_not_conflict_and_are_undone_apart() {
    let set = |map: &Map, set: Value| outcome(map, json!({"tool": "fields", "set": set})).change;
    let palm = json!({"scatter": {"kinds": {"palm": {"model": "palm", "family": "tree"}}}});
    let first = set(&flat(), with(palm, json!({"ground": {"base": "sand"}})));
    let second = set(first.after(), json!({"scatter": {"rockFlat": 0.5}, "ground": {"steep": "cliff"}}));
    assert!(WriteSet::of(&first).meeting(&WriteSet::of(&second)).is_empty());
    let undone = stored(&first).undo(second.after()).unwrap();
    assert_eq!(
        undone.after().fields(),
        json!({"size": 64, "ground": {"steep": "cliff"}, "scatter": {"rockFlat": 0.5}})
    );

    let third = set(second.after(), json!({"ground": {"base": "mud"}}));
    assert_eq!(WriteSet::of(&first).meeting(&WriteSet::of(&third)).footprint().entries, ["ground.base"]);
}
