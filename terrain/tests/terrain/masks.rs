//! `where`, on every tool.

use serde_json::json;
use spawnite_protocol::map_file::Family;
use spawnite_terrain::Map;

use crate::support::*;

/// Wider than a tile. It rises gently to the east, through 0 at x = 0, and has edits of every sort.
fn slope() -> Map {
    let map = by_hand(
        &shaped(80, |x, z| x / 10.0 + (z / 2.0).fract().abs() / 50.0 - 0.05),
        json!({"scatter": densities(1.0), "sea": -9}),
    );
    let edits = json!([
        {"tool": "fill", "all": true, "material": "mud"},
        {"tool": "scatter", "all": true, "multiplier": 0.9},
    ]);
    edit(&map, json!({"edits": edits}))
}

/// All that is known of the ground on one side of x = 0.
fn side(map: &Map, is_east: bool) -> impl PartialEq + use<> {
    let points = points(map).filter(|point| (point.column > 40) == is_east).map(|point| map.offset(point));
    let samples =
        centres(map).filter(|(x, z)| (*x > 0.0) == is_east && z.abs() < 7.0).map(|(x, z)| sample(map, x, z));
    let cells = samples.map(|it| (it.painted.then(|| look_of(&it)), it.scatter));
    (points.collect::<Vec<_>>(), cells.collect::<Vec<_>>())
}

#[test]
fn a_mask_lets_each_tool_work_where_it_holds_and_nowhere_else() {
    let map = slope();
    let tools = [
        json!({"tool": "sculpt", "height": -9}),
        json!({"tool": "flatten", "level": -3}),
        json!({"tool": "fill", "level": -3}),
        json!({"tool": "smooth"}),
        json!({"tool": "paint", "material": "ice"}),
        json!({"tool": "paint", "clear": true}),
        json!({"tool": "fill", "material": "ice"}),
        json!({"tool": "scatter", "multiplier": 2}),
        json!({"tool": "scatter", "clear": true}),
        json!({"tool": "reset"}),
    ];
    let places = [json!({"along": [[-35, 0], [35, 3]]}), json!({"at": [0, 0], "invert": true})];
    for request in tools.iter().flat_map(|tool| places.clone().map(|place| with(tool.clone(), place))) {
        let masked = edit(&map, with(request.clone(), json!({"where": {"above": 0}})));
        assert!(side(&masked, false) == side(&map, false), "{request}");
        assert!(side(&masked, true) != side(&map, true), "{request}");
        // Smoothing reads the neighbours that the mask held still.
        assert!(
            request["tool"] == "smooth" || side(&masked, true) == side(&edit(&map, request.clone()), true),
            "{request}"
        );
    }
}

#[test]
fn a_mask_is_judged_on_the_ground_as_the_edit_found_it() {
    let held = json!({"tool": "sculpt", "along": vec![[0, 0]; 10], "where": {"below": 1}});
    assert_eq!(height(&edit(&flat(), held), 0, 0), 5.0);
    let batch = json!({"edits": [
        {"tool": "fill", "rect": [[0, 0], [4, 3]], "material": "sand"},
        {"tool": "fill", "all": true, "material": "ice", "where": {"material": "sand"}},
    ]});
    assert_eq!(cells(&edit(&flat(), batch)).iter().filter(|cell| cell.material == "ice").count(), 12);
}

#[test]
fn a_mask_holds_on_the_cells_that_a_rule_of_the_same_conditions_takes() {
    let coast = with(crate::sequences::coast(70, 1.0), json!({"paths": {}, "ground": {}}));
    let masks = [
        json!({"steeperThan": 20, "above": 1}),
        json!({"flatterThan": 20, "region": "beach"}),
        json!({"below": 0, "noise": {"scale": 6}}),
        json!({"deeperThan": 0.5, "shallowerThan": 2}),
        json!({"shoreWithin": 7}),
    ];
    for mask in masks {
        let icy = |map: &Map| cells(map).iter().map(|cell| cell.material == "ice").collect::<Vec<_>>();
        let rule = with(mask.clone(), json!({"material": "ice"}));
        let ruled = icy(&map_of(with(coast.clone(), json!({"ground": {"rules": [rule]}}))));
        let filled = edit(
            &map_of(coast.clone()),
            json!({"tool": "fill", "all": true, "material": "ice", "where": mask}),
        );
        assert!(ruled.contains(&true) && icy(&filled) == ruled, "{mask}");
    }
}

#[test]
fn erasing_growing_back_and_set_heights_keep_to_a_mask() {
    let (map, east) = (slope(), json!({"where": {"above": 0}}));
    let erase = json!({"tool": "scatter", "all": true, "erase": true});
    let those =
        |is_east| standing(&map, &Family::ALL).into_iter().filter(move |it| (it.spot.x >= 0.0) == is_east);
    assert!(those(false).eq(standing(&edit(&map, with(erase.clone(), east.clone())), &Family::ALL)));
    let more = json!({"tool": "scatter", "all": true, "multiplier": 2, "strength": 0.001});
    assert!(those(true).eq(standing(&edit(&edit(&map, erase), with(more, east.clone())), &Family::ALL)));
    let set = edit(&map, with(json!({"tool": "set-heights", "origin": [0, 0], "heights": [[7, 7]]}), east));
    assert_eq!([height(&set, 0, 0), height(&set, 1, 0)], [-0.05, 7.0]);
}

#[test]
fn a_mask_that_holds_nowhere_changes_nothing_and_says_why() {
    for tool in
        [json!({"tool": "sculpt"}), json!({"tool": "flatten"}), json!({"tool": "paint", "material": "ice"})]
    {
        let done = outcome(&flat(), with(tool, json!({"at": [0, 0], "where": {"deeperThan": 0}})));
        assert!(done.change.is_empty());
        check_says(&done.summary, &["changed nothing", "mask"]);
    }
}
