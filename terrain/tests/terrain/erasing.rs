//! Taking instances out by their spots, growing them back, and making props of them.

use serde_json::{Value, json};
use spawnite_protocol::{
    Code,
    map_file::Family::{self, *},
};
use spawnite_terrain::{Map, reads};

use crate::{scatter::wood, support::*};

fn brush(more: Value) -> Value {
    with(json!({"tool": "scatter", "at": [-3, 8], "radius": 15, "family": "tree"}), more)
}

fn felled() -> Map {
    edit(&wood(80, json!({})), brush(json!({"erase": true})))
}

fn spots(map: &Map) -> Vec<Value> {
    map.fields()["terrain"]["erased"]["tree"].as_array().cloned().unwrap_or_default()
}

fn with_spots(map: &Map, spots: Vec<Value>) -> Map {
    by_hand(map, json!({"terrain": {"erased": {"tree": spots}}}))
}

fn sculpt() -> Value {
    json!({"tool": "sculpt", "at": [35, -35], "radius": 1})
}

#[test]
fn erase_takes_each_instance_inside_the_brush_by_its_own_spot() {
    let map = wood(80, json!({}));
    let (inside, outside): (Vec<_>, Vec<_>) = standing(&map, &Family::ALL)
        .into_iter()
        .partition(|it| [Tree, Tuft].contains(&it.family) && (it.spot.x + 3.0).hypot(it.spot.z - 8.0) < 15.0);
    let done = outcome(&map, brush(json!({"erase": true, "family": ["tree", "tuft"]})));
    assert_eq!(standing(done.change.after(), &Family::ALL), outside);
    assert_eq!((done.change.changed().instances, done.change.changed().cells), (inside.len(), 0));
    check_says(&done.summary, &[&format!("erased {} ", inside.len())]);
    assert!(block(done.change.after()).as_object().unwrap().keys().eq(["size", "cell", "base", "erased"]));
    let trees = inside.iter().filter(|it| it.family == Tree).map(|it| json!(it.spot));
    assert_eq!(crate::jsonc::respelt(spots(done.change.after()).into()), trees.collect::<Value>());
}

#[test]
fn the_smallest_brush_or_rect_on_a_spot_takes_that_one_instance() {
    let map = wood(130, json!({}));
    for bush in standing(&map, &[Bush]) {
        for place in [
            json!({"at": bush.spot, "radius": 0.01}),
            json!({"at": null, "radius": null, "rect": [bush.spot, bush.spot]}),
        ] {
            let request = with(brush(json!({"erase": true, "family": "bush"})), place);
            assert_eq!(outcome(&map, request).change.changed().instances, 1, "{bush:?}");
        }
    }
}

#[test]
fn more_and_clear_and_reset_grow_erased_ones_back_and_thinning_does_not() {
    assert!(spots(&felled()).len() > 5);
    assert!(outcome(&felled(), brush(json!({"erase": true}))).change.is_empty());
    assert_eq!(block(&edit(&felled(), brush(json!({"clear": true})))), Value::Null);
    assert_eq!(block(&edit(&felled(), json!({"tool": "reset", "at": [-3, 8], "radius": 15}))), Value::Null);
    assert_eq!(spots(&edit(&felled(), brush(json!({"multiplier": 2})))).len(), 0);
    for request in [
        json!({"multiplier": 1}),
        json!({"clear": true, "family": "bush"}),
        json!({"clear": true, "invert": true, "falloff": 0}),
    ] {
        assert_eq!(spots(&edit(&felled(), brush(request))), spots(&felled()));
    }
}

#[test]
fn stale_spots_are_counted_by_check_and_dropped_by_the_next_write_to_the_terrain() {
    let map = with_spots(&felled(), [spots(&felled()), vec![json!([1, 2]), json!([900, 0])]].concat());
    check_says(&findings(&map, "stale-spots")[0], &["2 erased tree spots", "next write"]);
    assert_eq!(spots(&edit(&map, json!({"tool": "sea", "level": -3}))), spots(&map));
    let written = edit(&map, sculpt());
    assert_eq!((spots(&written), findings(&written, "stale-spots").len()), (spots(&felled()), 0));
}

#[test]
fn spots_of_which_none_names_an_instance_are_kept_until_they_are_cleared() {
    let foreign = vec![json!([-22.413725, 20.130154]), json!([-18.024917, 24.502381])];
    let map = edit(&with_spots(&wood(80, json!({})), foreign.clone()), sculpt());
    assert_eq!(spots(&map), foreign);
    check_says(&findings(&map, "stale-spots")[0], &["2 erased tree spots", "another engine's"]);
    assert_eq!(
        spots(&edit(&map, json!({"tool": "scatter", "all": true, "family": "tree", "clear": true}))).len(),
        0
    );

    let erased = outcome(&map, brush(json!({"erase": true})));
    assert_eq!(spots(erased.change.after()), spots(&felled()));
    check_says(&erased.warnings.messages(), &["2 erased tree spots", "dropped"]);
}

#[test]
fn erased_spots_outlive_another_seed_that_is_put_back() {
    let reseed = |map: &Map, seed| edit(map, json!({"tool": "fields", "set": {"seed": seed}}));
    assert_eq!(spots(&reseed(&edit(&reseed(&felled(), 4), sculpt()), 3)), spots(&felled()));
}

#[test]
fn make_editable_swaps_an_instance_for_a_prop_that_looks_the_same() {
    let mut map = wood(80, json!({"hills": {"amplitude": 4}}));
    let trees = standing(&map, &[Tree]);
    for (index, name) in ["tree1", "tree2"].into_iter().enumerate() {
        let tree = &trees[index];
        let done = outcome(&map, json!({"tool": "make-editable", "family": "tree", "spot": tree.spot}));
        map = done.change.after().clone();
        assert_eq!((done.names, &standing(&map, &[Tree])[..]), (vec![name.into()], &trees[index + 1..]));
        let expected = json!({"name": name, "kind": tree.kind, "position": [tree.spot.x, tree.y, tree.spot.z],
            "grounded": true, "yaw": tree.yaw, "scale": tree.scale});
        assert_eq!(json!(reads::props(&map, source()).props[index]), expected);
    }
    let again = json!({"tool": "make-editable", "family": "tree", "spot": trees[0].spot});
    check_refused(&map, again.clone(), Code::UnknownInstance, &["the nearest is at"]);
    check_refused(&flat(), with(again, json!({"spot": [0, 0]})), Code::UnknownInstance, &["no tree stands"]);
}

#[test]
fn erased_trees_stay_erased_through_a_flood_and_a_thinning() {
    let hills = json!({"amplitude": 6});
    let wood = crate::support::map_of(json!({"size": 64, "hills": hills, "scatter": {"treeRound": 1}}));
    let erased = edit(&wood, json!({"tool": "scatter", "all": true, "family": "tree", "erase": true}));
    let passing = [
        json!({"tool": "sea", "level": 0}),
        json!({"tool": "scatter", "all": true, "family": "tree", "multiplier": 0.5}),
        json!({"tool": "sea", "clear": true}),
        json!({"tool": "scatter", "all": true, "family": "tree", "multiplier": 1}),
    ];
    let after = passing.into_iter().fold(erased.clone(), |map, request| edit(&map, request));
    assert!(spots(&erased).len() > 20);
    assert_eq!(spots(&after), spots(&erased));
}
