//! What check finds of walking and of props, and that every fix clears its problem.

use serde_json::{Value, json};
use spawnite_protocol::{map_file::Family, reads::Finding};
use spawnite_terrain::{Map, reads};

use crate::support::*;

fn check(map: &Map) -> Vec<Finding> {
    reads::check(&load_in(map.library(), &map.to_json(usize::MAX).unwrap().to_string()))
}

/// Checks that the map has just one problem, and none after its fix. Gives the mended map.
#[track_caller]
fn mend(map: &Map, code: &str, words: &[&str]) -> Map {
    let found = check(map);
    assert_eq!(Vec::from_iter(found.iter().map(|it| &*it.code)), [code], "{found:?}");
    check_says(&found[0].detail, words);
    let mended = edit(map, found[0].fix.clone().unwrap_or_else(|| panic!("no fix: {found:?}")).into());
    assert_eq!(check(&mended), [], "after {found:?}");
    mended
}

fn lane(points: Value) -> Value {
    json!({"paths": {"lane": {"points": points, "halfWidth": 1.5}}})
}

#[test]
fn a_path_over_a_step_is_too_steep_until_it_is_ramped() {
    let steps = shaped(64, |x, _| 4.0 * (x / 20.0).floor() + 8.0);
    mend(
        &by_hand(&steps, lane(json!([[-15, 3], [2, 0], [15, 9]]))),
        "steep-path",
        &["\"lane\" reaches 74.9°", "at (-0.43"],
    );
    mend(&by_hand(&steps, lane(json!([[-28, -20], [28, 20]]))), "steep-path", &["2 more places"]);
    mend(&by_hand(&steps, lane(json!([[-2, 0], [1, 0]]))), "steep-path", &[]);
    assert_eq!(check(&by_hand(&shaped(64, |x, _| x + 32.0), lane(json!([[-20, 0], [20, 0]])))), []);
}

#[test]
fn a_region_on_a_mesa_behind_a_wall_or_over_the_water_is_cut_off_until_it_is_joined() {
    let camp = json!({"regions": {"camp": {"center": [10, 10], "radius": 7}}});
    let raised = |inside: f64, ring: f64| {
        let ground = move |x: f64, z: f64| match (x - 10.0).hypot(z - 10.0) {
            ..7.0 => inside,
            ..10.0 => ring,
            _ => 0.0,
        };
        by_hand(&shaped(64, ground), camp.clone())
    };
    mend(&raised(6.0, 6.0), "cut-off", &["region \"camp\"", "a slope of"]);
    mend(&raised(0.0, 4.0), "cut-off", &["a slope of"]);
    mend(&by_hand(&raised(0.0, -0.7), json!({"sea": -0.1})), "cut-off", &["the sea"]);
    assert_eq!(check(&raised(0.3, 0.3)), []);
}

#[test]
fn the_only_island_and_a_bay_are_not_cut_off() {
    let regions = json!({"isle": {"center": [0, 0], "radius": 8}, "bay": {"center": [22, 22], "radius": 6}});
    let island = shaped(64, |x, z| 3.0 - x.hypot(z) / 4.0);
    assert_eq!(check(&by_hand(&island, json!({"sea": 0, "regions": regions}))), []);
}

#[test]
fn a_pen_is_found_on_a_map_too_large_to_flood() {
    let map = map_of(
        json!({"size": 4096, "regions": {"pen": {"center": [900, 0], "radius": 5}, "plain": {"center": [0, 0], "radius": 800}}}),
    );
    let raise = json!({"tool": "sculpt", "at": [900, 0], "radius": 8, "height": 5, "falloff": 0});
    let found = reads::check(&commit(&load(&map.to_json(usize::MAX).unwrap().to_string()), raise));
    assert!(matches!(&found[..], [Finding { code, fix: Some(_), .. }] if code == "cut-off"), "{found:?}");
}

#[test]
fn a_fixed_prop_floats_or_is_buried_unless_something_holds_it() {
    let placed = |props: Value| map_of(json!({"size": 32, "props": props}));
    let crate_at = |y: f64| json!({"kind": "box", "position": [3, y, 4]});
    mend(
        &placed(json!({"a": crate_at(2.0)})),
        "floating-prop",
        &["\"a\" floats 2 m above the ground at (3, 4)"],
    );
    mend(&placed(json!({"a": crate_at(-0.9)})), "buried-prop", &["sunk 0.9 m"]);
    for props in [
        json!({"a": crate_at(0.1), "b": crate_at(1.1), "c": crate_at(2.1)}),
        json!({"a": crate_at(-0.5)}),
        json!({"a": {"kind": "marker", "position": [0, 9, 0]}}),
    ] {
        assert_eq!(check(&placed(props)), []);
    }
    assert_eq!(check(&by_hand(&placed(json!({"boat": crate_at(2.0)})), json!({"sea": 2}))), []);
}

#[test]
fn what_is_under_water_is_moved_or_raised_out_of_it() {
    let pond =
        edit(&flat(), json!({"tool": "sculpt", "at": [0, 0], "radius": 12, "height": -3, "falloff": 1}));
    for more in [
        json!({"props": {"hut": {"kind": "box", "at": [1, 0]}}}),
        json!({"views": {"pond": {"eye": [0, 9, 0], "target": [1, 0, 0]}}}),
        lane(json!([[-20, 0], [0, 1], [20, 9]])),
    ] {
        let map = edit(&pond, json!({"tool": "fields", "set": more, "onBaseMove": "keep-heights"}));
        mend(&map, "under-water", &[]);
    }
}

#[test]
fn a_spoilt_lake_or_river_is_lowered_or_dug_out() {
    let bowl = json!({"tool": "sculpt", "at": [0, 0], "radius": 12, "height": -0.9, "falloff": 1});
    let lake = edit(&flat(), json!({"edits": [bowl, {"tool": "lake", "at": [0, 0], "name": "pond"}]}));
    let breached = edit(
        &lake,
        json!({"tool": "flatten", "rect": [[0, -1], [32, 1]], "level": -0.5, "direction": "lower"}),
    );
    assert!(sample(&mend(&breached, "lake-spills", &[]), -1, 0).depth > 0.0);

    let river = edit(
        &flat(),
        json!({"tool": "river", "bake": true, "along": [[-25, 0], [0, 4], [25, 0]], "radius": 4}),
    );
    let dammed = edit(&river, json!({"tool": "flatten", "rect": [[-2, -9], [2, 9]], "level": 1}));
    assert!(sample(&mend(&dammed, "dry-water", &["under the ground"]), 0, 4).depth > 0.0);
}

#[test]
fn a_misspelt_name_or_key_is_spelt_right() {
    let mended = |more, code| mend(&map_of(with(json!({"size": 32}), more)), code, &[]).fields();
    let prop = |prop| json!({"props": {"a": with(json!({"at": [0, 0]}), prop)}});
    assert_eq!(mended(prop(json!({"model": "vilager"})), "unknown-model")["props"]["a"]["model"], "villager");
    assert_eq!(mended(prop(json!({"kind": "bx"})), "unknown-kind")["props"]["a"]["kind"], "box");
    assert_eq!(
        mended(prop(json!({"kind": "box", "at": [50, 3]})), "outside-map")["props"]["a"]["position"],
        json!([16, 3])
    );
    mended(json!({"scatter": {"kinds": {"palm": {"model": "plam", "family": "tree"}}}}), "unknown-model");
    assert_eq!(mended(json!({"hills": {"amplitde": 4}}), "unknown-key")["hills"], json!({"amplitude": 4}));
    let rules = json!({"ground": {"rules": [{"material": "sand", "belwo": 2}]}});
    assert_eq!(mended(rules, "unknown-key")["ground"]["rules"], json!([{"material": "sand", "below": 2}]));
}

#[test]
fn a_moved_base_a_changed_grid_and_stale_spots_each_have_their_edit() {
    let gentle = map_of(json!({"size": 64, "hills": {"amplitude": 1}}));
    let padded = edit(&gentle, json!({"tool": "flatten", "rect": [[0, 0], [4, 4]], "level": 0}));
    mend(&by_hand(&padded, json!({"seed": 9})), "base-moved", &[]);
    mend(&by_hand(&padded, json!({"cell": 2})), "grid-mismatch", &[]);

    let wood = map_of(json!({"size": 64, "scatter": densities(0.5)}));
    let tree = standing(&wood, &[Family::Tree])[0].spot;
    let erased = json!({"terrain": {"size": 64, "cell": 1, "erased": {"tree": [tree, [1.234, 5.678]]}}});
    mend(&by_hand(&wood, erased), "stale-spots", &[]);
}
