//! What check finds under water, and under edits.

use serde_json::json;

use crate::support::*;

#[test]
fn check_names_each_view_path_and_grounded_prop_under_water() {
    let road = |x: f64| json!({"points": [[x, -9], [x, 9]], "halfWidth": 1});
    let view = |x: f64| json!({"eye": [0, 9, 0], "target": [x, 0, 0]});
    let map = map_of(json!({
        "size": 32,
        "views": {"pond": view(-9.0), "dry": view(9.0)},
        "paths": {"ford": road(-9.0), "bank": road(-3.5), "high": road(9.0)},
        "props": {
            "wreck": {"kind": "box", "at": [-9, 0]},
            "buoy": {"kind": "box", "at": [-9, -2, 0]},
            "hut": {"kind": "box", "at": [9, 0]},
        },
    }));
    assert_eq!(findings(&map, "under-water"), [""; 0]);
    let found = findings(
        &edit(&map, json!({"tool": "flatten", "rect": [[-12, -3], [-5, 3]], "level": -3})),
        "under-water",
    );
    assert_eq!(found.len(), 4, "{found:?}");
    for (finding, words) in found.iter().zip([
        "view \"pond\" is 2 m",
        "path \"ford\" is 2 m",
        "path \"bank\" is 0.5 m",
        "prop \"wreck\" is 2 m",
    ]) {
        check_says(finding, &[words]);
    }
}

#[test]
fn check_names_each_edited_area_whose_base_changed() {
    let pad = |x: i32| json!({"tool": "flatten", "rect": [[x - 1, -1], [x + 1, 1]], "level": 2});
    let map = edit(&hilly(64, 1.0), json!({"edits": [pad(-20), pad(20)]}));
    check_says(
        &findings(&by_hand(&map, json!({"seed": 9})), "base-moved")[0],
        &["9 points near (-20, 0)", "9 points near (20, 0)"],
    );
    check_says(&findings(&by_hand(&map, json!({"cell": 2})), "grid-mismatch")[0], &["resample"]);
}

#[test]
fn a_flood_of_findings_is_cut_short_and_counted() {
    let props: serde_json::Value =
        (0..99).map(|it| (format!("post-{it}"), json!({"kind": "box", "at": [0, 0]}))).collect();
    let found = findings(&map_of(json!({"size": 8, "sea": 1, "props": props})), "under-water");
    assert_eq!((found.len(), &*found[20]), (21, "and 79 more of this sort"));
}

#[test]
fn check_names_the_keys_that_moved_the_base_under_the_edits_and_no_others() {
    let region = |x| json!({"center": [x, 0], "radius": 4, "hills": {}});
    let map = edit(&hilly(64, 1.0), json!({"tool": "flatten", "rect": [[-9, -9], [9, 9]], "level": 2}));
    let hills = json!({"amplitude": 40, "wavelength": 25.0, "detail": 1});
    let moved =
        by_hand(&map, json!({"hills": hills, "rim": 2, "regions": {"far": region(25), "camp": region(0)}}));
    let told = "It moved because hills.amplitude went from 30 to 40 and regions.camp was added.";
    check_says(&findings(&moved, "base-moved")[0], &[told]);
}

#[test]
fn check_tells_of_the_walls_that_keeping_heights_would_leave_and_then_that_it_has() {
    let hills = |amplitude| json!({"size": 64, "seed": 5, "sea": -99, "hills": {"amplitude": amplitude, "wavelength": 60}});
    let square = json!({"tool": "flatten", "rect": [[-6, -6], [6, 6]], "fade": 4});
    let map = edit(&map_of(hills(4)), square);
    assert_eq!(findings(&map, "steep-edge"), [""; 0]);
    let risen = by_hand(&map, hills(40));
    check_says(&findings(&risen, "base-moved")[0], &["Keeping the heights leaves a wall of up to"]);
    let kept = edit(&risen, json!({"tool": "keep-heights"}));
    check_says(&findings(&kept, "steep-edge")[0], &["edited ground ends in a wall of up to", "m high, at ("]);
    assert_eq!(findings(&edit(&risen, json!({"tool": "move-with-ground"})), "steep-edge"), [""; 0]);

    let block = json!({"tool": "sculpt", "rect": [[-6, -6], [6, 6]], "height": 5});
    assert_eq!(findings(&edit(&map_of(hills(4)), block), "steep-edge"), [""; 0]);
}

#[test]
fn ground_with_a_spawn_is_not_cut_off_by_the_scenery_round_it() {
    let pit = edit(
        &map_of(json!({"size": 96, "sea": -20})),
        json!({"edits": [
            {"tool": "flatten", "rect": [[-15, -15], [15, 15]], "level": -9},
            {"tool": "region", "name": "floor", "set": {"center": [0, 0], "radius": 10}},
        ]}),
    );
    assert_eq!(findings(&pit, "cut-off").len(), 1);
    let spawn =
        json!({"tool": "place", "props": [{"name": "red-spawn", "kind": "marker", "position": [3, 3]}]});
    assert_eq!(findings(&edit(&pit, spawn), "cut-off"), [""; 0]);

    let offers_a_ramp = |map: &spawnite_terrain::Map| {
        let found = spawnite_terrain::reads::check(&load(&map.to_json(usize::MAX).unwrap().to_string()));
        found.into_iter().find(|it| it.code == "cut-off").unwrap().fix.is_some()
    };
    let sealed =
        json!({"tool": "requirement", "name": "sealed", "set": {"entrances": {"into": "floor"}, "count": 0}});
    assert!(offers_a_ramp(&pit) && !offers_a_ramp(&edit(&pit, sealed)));
}

#[test]
fn check_finds_an_area_that_no_build_can_publish() {
    let publishing = |rect| findings(&by_hand(&flat(), json!({"publish": {"rect": rect}})), "outside-map");
    check_says(&publishing([[900, 0], [990, 90]])[0], &["publish"]);
    assert_eq!(publishing([[0, 0], [9, 9]]), [""; 0]);
}
