//! Levels that a model built from a one-line brief, with nothing but the tools. Its calls are replayed.

use serde_json::{Value, json};

use super::{assert_sound, can_walk, ground, number};
use crate::{bridge::Bridge, game::Game};

pub fn replay(bridge: &mut Bridge, calls: &str) -> Vec<String> {
    let call = |line: &str| {
        let (tool, arguments) = line.split_once(' ').unwrap();
        bridge.call(tool, serde_json::from_str(arguments).unwrap()).expect(line)
    };
    calls.lines().map(call).collect()
}

fn build(calls: &str, check: impl FnOnce(&mut Bridge)) {
    let game = Game::empty();
    let mut bridge = Bridge::start(&game, "", "builder");
    replay(&mut bridge, calls);
    check(&mut bridge);
    assert_sound(&mut bridge);
}

#[test]
fn an_island_with_a_beach_and_a_lookout_that_can_be_walked_to() {
    build(include_str!("briefs/island.txt"), |bridge| {
        let (beach, top) = (ground(bridge, [0, 46]), ground(bridge, [-10, -23]));
        assert!(
            beach["material"] == "sand" && beach["depth"] == 0.0 && top["height"] == 19.5,
            "{beach} {top}"
        );
        for at in [[90, 0], [-90, 0], [0, 90], [0, -90]] {
            assert!(number(&ground(bridge, at)["depth"]) > 0.5);
        }
        assert!(can_walk(bridge, json!({ "from": [0, 46], "to": [-10, -23], "maxSlope": 15 })));
        assert_eq!(bridge.answer("map_sight", json!({ "from": [-10, -23], "to": [0, 46] }))["visible"], true);
    });
}

#[test]
fn a_pond_at_a_spot_that_the_creator_sent_over_unsaved_work() {
    let game = Game::empty();
    for line in [
        "add map vale --size 128",
        "map terrain sculpt --at 30,-22 --radius 30 --falloff 1 --height 7 --draft mine --actor ada",
        "requests send pond --at 14,-6 --draft mine --actor ada",
    ] {
        game.run(line).exits(0);
    }
    let mut bridge = Bridge::start(&game, "", "builder");
    let told = replay(&mut bridge, include_str!("briefs/pond.txt"));
    assert!(
        told[3].contains("draft mine") && told[3].contains("7 m"),
        "the picture has the hill: {}",
        told[3]
    );
    assert!(!told.iter().any(|it| it.contains("conflict")), "{told:?}");
    assert_eq!(ground(&mut bridge, [14, -6])["depth"], 0.0, "the creator saves it");

    game.run("map draft save mine --actor ada").exits(0);
    let (pond, hill) = (ground(&mut bridge, [14, -6]), ground(&mut bridge, [30, -22]));
    assert!(
        pond["water"] == "pond" && number(&pond["depth"]) > 1.5 && hill["height"] == 7.0,
        "{pond} {hill}"
    );
    assert!(can_walk(&mut bridge, json!({ "from": [30, -22], "to": [8, 9], "maxSlope": 25, "wade": 0 })));
    assert_sound(&mut bridge);
}

#[test]
fn a_village_pad_on_a_hillside_with_a_road_under_ten_percent() {
    let calls = include_str!("briefs/village.txt");
    build(calls, |bridge| {
        let heights =
            [[64, -5], [54, 14], [78, 26], [64, 48]].map(|at| number(&ground(bridge, at)["height"]));
        assert!(heights[0] > 23.0 && heights[1..3] == [16.0; 2] && heights[3] < 10.0, "{heights:?}");
        assert!(can_walk(bridge, json!({ "from": [50, 92], "to": [64, 20], "maxSlope": 5.7 })));
        let road = calls.lines().find_map(|line| line.strip_prefix("map_profile ")).unwrap();
        let climb = bridge.answer("map_profile", serde_json::from_str(road).unwrap())["climb"].take();
        assert!(number(&climb["up"]) > 14.0 && number(&climb["steepest"]["percent"]) < 10.0, "{climb}");
    });
}

#[test]
fn an_arena_with_exactly_two_ways_in() {
    build(include_str!("briefs/arena.txt"), |bridge| {
        let entering = |avoid: Value| json!({ "from": [-55, 55], "to": [0, 0], "avoid": avoid });
        let (south, north_east) = ([0, 23, 6], [19, -17, 6]);
        assert!(
            can_walk(bridge, entering(json!([south]))) && can_walk(bridge, entering(json!([north_east])))
        );
        let shut = bridge.answer("map_route", entering(json!([south, north_east])));
        assert!(shut["reachable"] == false && shut["fall"].is_null(), "{shut}");
    });
}

#[test]
fn a_canyon_with_a_river_which_a_route_s_fix_fords() {
    build(include_str!("briefs/canyon.txt"), |bridge| {
        let (bed, rim) = (ground(bridge, [30, -2]), ground(bridge, [75, -10]));
        assert!(bed["water"] == "river" && number(&rim["height"]) - number(&bed["height"]) > 25.0);
        let river = bridge.answer("map_profile", json!({ "path": "river", "count": 2 }));
        assert!(number(&river["distance"]) > 240.0 && river["wet"].as_array().unwrap().len() == 1, "{river}");
        assert!(can_walk(bridge, json!({ "from": [88, 10], "to": [22, 28], "maxSlope": 25 })));

        let crossing = json!({ "from": [22, 28], "to": [8, 18] });
        let fix = bridge.answer("map_route", crossing.clone())["fix"].take();
        bridge.call("edit_terrain", fix).unwrap();
        assert!(can_walk(bridge, crossing));
    });
}
