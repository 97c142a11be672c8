//! The fields tool and the sea, and what becomes of the edits when the map changes beneath them.

use serde_json::{Value, json};
use spawnite_protocol::{Code, map_file::Family};
use spawnite_terrain::{Map, reads};

use crate::{sample::EDITED, scatter::wood, support::*};

fn set(patch: Value) -> Value {
    json!({"tool": "fields", "set": patch})
}

fn plaza() -> Map {
    edit(&hilly(64, 1.0), json!({"tool": "flatten", "rect": [[-6, -6], [6, 6]], "level": 2}))
}

#[test]
fn fields_adds_changes_and_removes_keys_and_leaves_the_other_bytes() {
    let request = set(
        json!({"ground": {"steepAbove": 50.0}, "materials": {"grass": {"tile": null}}, "music": {"track": "b"}}),
    );
    let expected =
        EDITED.replace(": 40", ": 50").replace(", \"tile\": 2.5", "").replace(r#"a \"calm\" // day"#, "b");
    assert_eq!(text(&commit(&load(EDITED), request)), expected.replace(": 14,", ": 15,"));
    let camp = json!({"center": [0, 0], "radius": 8, "material": "dirt"});
    let done = outcome(&flat(), set(json!({"regions": {"camp": camp}})));
    assert_eq!(look(done.change.after(), 0, 0), "dirt");
    assert_eq!(
        json!(reads::fields(done.change.after(), source()).fields),
        json!({"size": 64, "regions": {"camp": camp}})
    );
    assert!(outcome(&flat(), set(json!({"size": 64.0, "rim": null}))).change.is_empty());
}

#[test]
fn fields_that_would_not_load_or_are_misspelt_are_refused() {
    let ruled = json!({"ground": {"rules": [{"region": "camp", "material": "sand"}]}, "materials": {"lava": {"from": "ice"}},
        "regions": {"camp": {"center": [0, 0], "radius": 8}}});
    let map = edit(&edit(&flat(), set(ruled)), json!({"tool": "fill", "all": true, "material": "lava"}));
    for (patch, code, words) in [
        (json!({"hils": {}}), Code::InvalidRequest, "did you mean \"hills\""),
        (json!({"regions": {"camp": {"raduis": 3}}}), Code::InvalidRequest, "did you mean \"radius\""),
        (json!({"regions": {"pit": {"radius": 3}}}), Code::InvalidRequest, "\"center\" is missing"),
        (json!({"regions": {"camp": null}}), Code::UnknownRegion, "ground.rules[0]"),
        (json!({"materials": null}), Code::UnknownMaterial, "painted"),
        (json!({"props": {"a": {"model": "plam", "at": [0, 0]}}}), Code::UnknownModel, "\"palm\""),
        (json!({"size": null}), Code::InvalidRequest, "\"size\" is missing"),
        (json!({"size": 70000}), Code::Limit, "65536"),
        (json!({"terrain": null}), Code::InvalidRequest, "daemon alone"),
    ] {
        check_refused(&map, set(patch), code, &[words]);
    }
}

#[test]
fn moving_the_base_under_edits_needs_a_choice_and_settles_it_at_once() {
    let (map, reseed) = (plaza(), set(json!({"seed": 9})));
    check_refused(
        &map,
        reseed.clone(),
        Code::BaseMoved,
        &["169 edited points", "onBaseMove", "keep-heights"],
    );
    for choice in ["keep-heights", "move-with-ground"] {
        let settled = edit(&map, with(reseed.clone(), json!({"onBaseMove": choice})));
        check_same(&settled, &edit(&by_hand(&map, json!({"seed": 9})), json!({"tool": choice})));
        assert_eq!((settled.obstacle(), height(&settled, 3, 3) == 2.0), (None, choice == "keep-heights"));
    }
}

#[test]
fn a_base_that_moves_away_from_the_edits_or_under_paint_alone_needs_no_choice() {
    let far =
        edit(&plaza(), set(json!({"regions": {"pit": {"center": [25, 25], "radius": 4, "hills": {}}}})));
    assert_eq!((&block(&far)["base"]["regions"], height(&far, 25, 25)), (&far.fields()["regions"], 0.0));
    let painted = edit(&hilly(64, 1.0), json!({"tool": "fill", "all": true, "material": "ice"}));
    assert_eq!(edit(&painted, set(json!({"seed": 9}))).obstacle(), None);
}

#[test]
fn a_new_size_under_edits_warns_and_waits_for_resample_which_may_share_its_batch() {
    let resize = set(json!({"size": 96}));
    assert!(outcome(&flat(), resize.clone()).warnings.is_empty());
    let done = outcome(&plaza(), resize.clone());
    check_says(&done.warnings.messages(), &["resample"]);
    check_refused(
        done.change.after(),
        json!({"tool": "fill", "all": true, "material": "ice"}),
        Code::GridMismatch,
        &[],
    );
    let both = outcome(&plaza(), json!({"edits": [resize, {"tool": "resample"}]}));
    assert_eq!(
        (both.warnings.len(), edited(both.change.after()), height(both.change.after(), 6, 6)),
        (0, 169, 2.0)
    );
}

#[test]
fn resample_carries_every_grid_and_the_erased_spots() {
    let edits = json!([
        {"tool": "paint", "at": [3, 3], "radius": 9, "strength": 0.8, "material": "sand"},
        {"tool": "scatter", "at": [-3, 3], "radius": 12, "multiplier": 2},
        {"tool": "scatter", "at": [9, -9], "radius": 9, "erase": true},
    ]);
    let map = edit(&wood(40, json!({"cell": 1})), json!({"edits": edits}));
    let onto = |map: &Map, spec| outcome(map, json!({"edits": [set(spec), {"tool": "resample"}]}));
    let finer = onto(&map, json!({"cell": 0.5})).change.after().clone();
    for ((x, z), cell) in centres(&finer).zip(cells(&finer)) {
        assert_eq!(cell.text, sample(&map, x, z).text);
    }
    assert_eq!(standing(&finer, &Family::ALL), standing(&map, &Family::ALL));
    check_same(onto(&finer, json!({"cell": 1})).change.after(), &map);

    let corner = edit(
        &flat(),
        json!({"tool": "paint", "rect": [[28, 29], [32, 32]], "strength": 0.3, "material": "ice"}),
    );
    let cropped = onto(&corner, json!({"size": 32}));
    assert_eq!(block(cropped.change.after()), Value::Null);
    check_says(&cropped.warnings.messages(), &["12 edited samples"]);
}

#[test]
fn the_sea_is_written_beside_the_block_and_its_default_never_is() {
    let file = load("{\n    \"size\": 8,\n    \"revision\": 1\n}\n");
    assert!(outcome(file.map(), json!({"tool": "sea", "clear": true})).change.is_empty());
    let flooded = commit(&file, json!({"tool": "sea", "level": 1.2504}));
    assert_eq!(text(&flooded), "{\n    \"size\": 8,\n    \"sea\": 1.25,\n    \"revision\": 2\n}\n");
    assert_eq!(sample(flooded.map(), 0, 0).depth, 1.25);
    let drained = commit(&flooded, json!({"tool": "sea", "clear": true}));
    assert_eq!((text(&drained), drained.map().sea().0), (text(&file).replace('1', "3"), -1000));
}

#[test]
fn while_the_base_has_moved_only_writes_to_the_terrain_are_refused() {
    let map = by_hand(&plaza(), json!({"seed": 9}));
    for request in [
        json!({"tool": "paint", "at": [20, 20], "material": "ice"}),
        json!({"tool": "scatter", "at": [20, 20], "erase": true}),
        json!({"tool": "set-heights", "origin": [20, 20], "heights": [[1]]}),
        json!({"tool": "make-editable", "family": "tree", "spot": [20, 20]}),
    ] {
        check_refused(&map, request, Code::BaseMoved, &["keep-heights"]);
    }
    for request in [
        json!({"tool": "sea", "level": 1}),
        json!({"tool": "material", "name": "ice", "wet": true}),
        json!({"tool": "place", "props": [{"kind": "box", "at": [0, 0]}]}),
        set(json!({"ground": {"base": "sand"}})),
    ] {
        assert_eq!(block(&edit(&map, request)), block(&map));
    }
    check_same(&edit(&map, set(json!({"seed": 5}))), &plaza());
}

#[test]
fn the_schema_of_a_map_stands_alone_and_requires_only_its_size() {
    let schema = spawnite_terrain::map_schema();
    assert_eq!(schema["required"], json!(["size"]));
    assert!(!schema.to_string().contains("$ref"));
    let rule = &schema["properties"]["ground"]["properties"]["rules"]["items"]["properties"];
    assert_eq!([&rule["blend"]["maximum"], &rule["steeperThan"]["anyOf"][0]["maximum"]], [1, 90]);
}
