//! What blocks a walk, and what the answer says of it.

use std::sync::Arc;

use serde_json::{Value, json};
use spawnite_protocol::questions::{Cause, RouteAnswer};
use spawnite_terrain::{Library, Map, questions};

use crate::{questions::ask, support::*};

#[track_caller]
pub fn route(map: &Map, asked: Value) -> RouteAnswer {
    ask(questions::route, map, asked).unwrap()
}

fn across(map: &Map, more: Value) -> RouteAnswer {
    route(map, with(json!({"from": [-20, 0], "to": [20, 0]}), more))
}

/// Checks that one thing blocks the way, and that the edit offered opens it. None is offered for a prop or a hole.
#[track_caller]
fn check_blocked(map: &Map, more: Value, cause: Cause, words: &[&str]) -> RouteAnswer {
    let answer = across(map, more.clone());
    assert_eq!(Vec::from_iter(answer.barriers.iter().map(|it| it.cause)), [cause], "{}", answer.text);
    assert!(!answer.reachable && answer.length.is_none() && answer.points.is_empty());
    check_says(&answer.text, words);
    if matches!(cause, Cause::Prop | Cause::Hole) {
        assert_eq!(answer.fix, None);
        return answer;
    }
    let fix = answer.fix.clone().unwrap_or_else(|| panic!("no fix: {}", answer.text));
    assert!(across(&edit(map, fix.into()), more).reachable, "{}", answer.text);
    answer
}

#[test]
fn open_ground_is_crossed_in_one_leg_measured_over_the_ground() {
    let answer = across(&shaped(64, |x, _| 0.75 * (x + 32.0)), json!({}));
    assert_eq!((answer.length, answer.points.len()), (Some(50.0), 2));
    check_says(&answer.text, &["a walk of 50 m", "climbs 30 m", "36.9° (75%)", "[[-20,0],[20,0]]"]);
    assert_eq!(route(&flat(), json!({"from": [32, 32], "to": [32, 32]})).length, Some(0.0));
}

#[test]
fn a_slope_of_just_the_limit_is_walked_and_a_steeper_one_is_not() {
    let map = shaped(64, |x, _| x.clamp(0.0, 5.0));
    assert!(across(&map, json!({})).reachable);
    check_blocked(
        &map,
        json!({"maxSlope": 44}),
        Cause::Slope,
        &["a slope of 45°", "at 0 m", "at 5 m", "ramp"],
    );
}

#[test]
fn a_cliff_is_broken_where_it_is_lowest() {
    let map = shaped(64, |x, z| if x.abs() < 2.0 { 3.0 + (z - 18.0).abs() } else { 0.0 });
    let answer = route(&map, json!({"from": [-20, 0], "to": [20, 0]}));
    assert!((answer.barriers[0].at.z - 18.0).abs() < 2.0, "{}", answer.text);
    check_blocked(&map, json!({}), Cause::Slope, &[]);
}

#[test]
fn the_sea_and_a_river_are_waded_up_to_a_depth() {
    let strait = by_hand(&shaped(64, |x, _| (x.abs() / 4.0).min(2.0)), json!({"sea": 1}));
    check_blocked(&strait, json!({}), Cause::Water, &["deep (the sea)"]);
    check_says(&across(&strait, json!({"wade": 1})).text, &["can be reached", "It wades 0.88 m"]);

    let river = json!({"tool": "river", "bake": true, "along": [[0, -32], [0, 32]], "radius": 6, "name": "brook", "falloff": 1});
    let map = edit(&flat(), river);
    let answer = check_blocked(&map, json!({}), Cause::Water, &["\"brook\""]);
    assert_eq!(answer.barriers[0].name.as_deref(), Some("brook"));
    assert!(across(&map, json!({"wade": 1})).reachable);
}

#[test]
fn a_pit_under_the_default_sea_is_deep_water() {
    check_blocked(&shaped(64, |x, _| (x.abs() / 2.0 - 3.0).min(0.0)), json!({}), Cause::Water, &["the sea"]);
}

#[test]
fn nobody_squeezes_between_two_holes_that_meet_at_a_corner() {
    let hole = |it: i32| json!({"tool": "holes", "rect": [[it, it], [it + 1, it + 1]]});
    let map = edit(&flat(), json!({"edits": (-32..32).map(hole).collect::<Value>()}));
    check_blocked(&map, json!({"from": [-5, 5], "to": [5, -5]}), Cause::Hole, &["a hole"]);
}

fn wall(prop: Value) -> Value {
    (0..16)
        .map(|it| {
            (format!("wall-{it}"), with(json!({"position": [0, it * 4 - 30], "scale": 4}), prop.clone()))
        })
        .collect()
}

#[test]
fn a_wall_of_solid_props_blocks_the_way_but_markers_bushes_and_scatter_do_not() {
    let walled = |prop| map_of(json!({"size": 64, "props": wall(prop), "scatter": densities(1.0)}));
    for prop in [json!({"kind": "box"}), json!({"kind": "box", "yaw": 45}), json!({"kind": "cylinder"})] {
        check_blocked(&walled(prop), json!({}), Cause::Prop, &["prop \"wall-"]);
    }
    for kind in ["marker", "bushRound"] {
        assert_eq!(across(&walled(json!({"kind": kind})), json!({})).length, Some(40.0));
    }
}

#[test]
fn a_model_takes_up_its_bounds_and_is_walked_under_or_stepped_over() {
    let fenced = |bottom: f64, top: f64, yaw: f64| {
        let manifest = json!({"fence": {"path": "fence.glb", "bounds": {"min": [-0.1, bottom, -40], "max": [0.1, top, 40]}}});
        let library = Library::default()
            .with_manifest(&Library::read_manifest(manifest.to_string().as_bytes()).unwrap());
        let map = json!({"size": 64, "props": {"fence": {"model": "fence", "position": [0, 5], "yaw": yaw}}});
        across(load_in(&Arc::new(library), &map.to_string()).map(), json!({})).reachable
    };
    assert_eq!(
        [fenced(0.0, 1.0, 0.0), fenced(0.0, 0.2, 0.0), fenced(2.0, 3.0, 0.0), fenced(0.0, 1.0, 90.0)],
        [false, true, true, true]
    );
}

#[test]
fn avoiding_both_gates_proves_that_there_is_no_third() {
    let mut props = wall(json!({"kind": "box"}));
    for gate in ["wall-2", "wall-12"] {
        props.as_object_mut().unwrap().shift_remove(gate);
    }
    let map = map_of(json!({"size": 64, "props": props}));
    let gate_taken = |avoid| across(&map, json!({"avoid": avoid})).points[1].z.round();
    assert_eq!([gate_taken(json!([])), gate_taken(json!([[0, 18, 3]]))], [16.0, -20.0]);
    check_blocked(
        &map,
        json!({"avoid": [[0, 18, 3], [-1, -25, 1, -19]]}),
        Cause::Prop,
        &["except over the avoided ground"],
    );

    for (avoid, words) in
        [(json!([[5, -32, 5, 32]]), "closes every way"), (json!([[20, 0, 2]]), "The goal is on the avoided")]
    {
        let answer = across(&map, json!({"avoid": avoid}));
        assert_eq!((answer.barriers[0].cause, answer.fix.is_some()), (Cause::Avoided, false));
        check_says(&answer.text, &[words]);
    }
}

#[test]
fn a_goal_that_cannot_be_stood_on_gets_a_spot_beside_it() {
    let map = map_of(
        json!({"size": 64, "props": {"tower": {"kind": "cylinder", "position": [20, 0], "scale": 4}}}),
    );
    let answer = across(&map, json!({}));
    check_says(&answer.text, &["cannot stand at the goal: try ("]);
    assert!(answer.barriers[0].before.is_some_and(|it| (it.x - 20.0).hypot(it.z) < 3.0), "{}", answer.text);
    assert_eq!((answer.barriers[0].cause, &answer.fix), (Cause::Prop, &None), "the tower stays");
    assert!(across(&map, json!({"to": answer.barriers[0].before})).reachable);
}

#[test]
fn a_long_way_round_many_walls_has_few_points_and_is_nearly_taut() {
    let wall = |it: i32| {
        let (x, gap) = (it * 100 - 550, if it % 2 == 0 { 1 } else { -1 });
        json!({"tool": "holes", "rect": [[x, -600 * gap], [x + 2, 590 * gap]]})
    };
    // It takes over a million points, so the search lets go of the tiles behind it.
    let map = edit(&map_of(json!({"size": 1200})), json!({"edits": (0..12).map(wall).collect::<Value>()}));
    let answer = route(&map, json!({"from": [-560, 590], "to": [560, -590]}));
    let shortest = 10.0 + 11.0 * 1180_f64.hypot(98.0) + 12.0 * 2.0 + 8.0;
    assert!((shortest..1.005 * shortest).contains(&answer.length.unwrap()), "{}", answer.text);
    assert!(answer.points.len() <= 26, "{}", answer.text);
}

#[test]
fn the_largest_map_answers_for_a_short_walk_and_for_a_pen() {
    let map = map_of(json!({"size": 8192, "hills": {"amplitude": 6}}));
    let map = edit(&map, json!({"tool": "sculpt", "at": [20, 0], "radius": 6, "height": 8, "falloff": 0}));
    assert!(across(&map, json!({"to": [40, 0]})).reachable);
    check_blocked(&map, json!({}), Cause::Slope, &[]);
}

#[test]
fn a_drop_is_told_as_a_way_down_but_not_up_or_through_a_wall() {
    let ways = |map: &Map| {
        [(30, 0), (0, 30)].map(|(from, to)| route(map, json!({"from": [from, 0], "to": [to, 0]})))
    };
    let bowl = shaped(64, |x, z| if x.hypot(z) < 10.0 { 0.0 } else { 6.0 });
    let [inward, outward] = ways(&bowl);
    let fall = inward.fall.unwrap();
    assert!(!inward.reachable && fall.height == 6.0 && fall.from.x.hypot(fall.from.z) > 10.0, "{fall:?}");
    check_says(&inward.text, &["can fall or slide gets there, down 6 m"]);
    assert_eq!(outward.fall, None);

    let mesa = shaped(64, |x, z| if x.hypot(z) < 10.0 { 6.0 } else { 0.0 });
    assert_eq!(ways(&mesa).map(|it| it.fall.map(|fall| fall.height)), [None, Some(6.0)]);
    let walled = shaped(64, |x, z| if (10.0..14.0).contains(&x.hypot(z)) { 6.0 } else { 0.0 });
    assert_eq!(ways(&walled).map(|it| it.fall), [None, None]);
}

#[test]
fn a_river_is_forded_and_never_dammed() {
    for (radius, depth, falloff, mouth) in
        [(6, 1.0, 1.0, 0), (6, 1.4, 0.5, 9), (5, 3.0, 0.2, -14), (2, 0.6, 0.5, 0)]
    {
        let river = json!({"tool": "river", "bake": true, "along": [[0, -32], [mouth, 32]], "radius": radius, "depth": depth, "falloff": falloff});
        let map = edit(&map_of(json!({"size": 64, "sea": -9})), river);
        let answer = across(&map, json!({}));
        let forded = edit(&map, answer.fix.unwrap_or_else(|| panic!("{}", answer.text)).into());
        check_says(&across(&forded, json!({})).text, &["can be reached", "It wades"]);
        assert_eq!(findings(&forded, "dry-water"), [""; 0]);
    }
}

#[test]
fn a_boat_needs_its_draught_and_passes_under_a_bridge() {
    let dig = |west: i32, east: i32, level: i32| json!({"tool": "flatten", "rect": [[west, -5], [east, 5]], "level": level});
    let canal = edit(
        &map_of(json!({"size": 64, "sea": -1})),
        json!({"edits": [
            dig(-30, 30, -5), dig(8, 12, -3), {"tool": "road", "along": [[-8, -25], [-8, 25]], "width": 3},
        ]}),
    );
    assert_eq!(across(&canal, json!({"draught": 1.5})).length, Some(40.0));
    let landing = edit(
        &canal,
        json!({"tool": "place", "props": [{"name": "quay", "kind": "marker", "position": [20, 8]}]}),
    );
    assert!(across(&landing, json!({"draught": 1.5, "to": "quay"})).reachable);
    let channel = |draught: f64| {
        ask(questions::passage, &canal, json!({"from": [-20, 0], "to": [20, 0], "draught": draught}))
            .unwrap()
            .width
    };
    assert_eq!([channel(1.5), channel(2.5)], [10.0, 0.0]);
    let aground = across(&canal, json!({"draught": 2.5}));
    assert_eq!(Vec::from_iter(aground.barriers.iter().map(|it| it.cause)), [Cause::Shallow]);
    check_says(&aground.text, &["in water 2.5 m deep", "water 2 m deep"]);
    check_says(
        &across(&canal, json!({"draught": 1, "to": [20, 20]})).text,
        &["A boat cannot float at the goal"],
    );
}

#[test]
fn a_boat_of_any_width_comes_alongside_a_dock_on_open_water() {
    let props = json!({"dock": {"kind": "marker", "position": [88, 0]}, "shed": {"kind": "house", "position": [0, -86]}});
    let lake = json!({"tool": "sculpt", "at": [0, 0], "radius": 80, "falloff": 0.1, "height": -6});
    let map = edit(&map_of(json!({"size": 256, "sea": -1, "props": props})), lake);
    let answer =
        ask(questions::passage, &map, json!({"from": [-30, 0], "to": "dock", "draught": 1})).unwrap();
    assert_eq!((answer.width, answer.at), (64.0, None));
    assert!(route(&map, json!({"from": "dock", "to": "shed", "draught": 1})).reachable);
}
