//! The guide: each of its calls runs, and builds what it says.

use serde_json::{Value, json};

use super::{assert_sound, can_walk, ground, number};
use crate::{bridge::Bridge, game::Game};

/// Runs the calls of these sections, in a new game.
fn follow(topics: &[&str], check: impl FnOnce(&mut Bridge)) {
    let game = Game::empty();
    let mut bridge = Bridge::start(&game, "", "agent");
    for topic in topics {
        let section = bridge.call("read_guide", json!({ "topic": topic })).unwrap();
        for line in section.split("```").skip(1).step_by(2).flat_map(|block| block.trim().lines()) {
            let (tool, arguments) = line.split_once(' ').unwrap();
            let told = bridge.call(tool, serde_json::from_str(arguments).unwrap()).expect(line);
            assert!(!told.contains("warning"), "{line}: {told}");
        }
    }
    check(&mut bridge);
}

#[test]
fn every_section_with_calls_is_tried_here() {
    let game = Game::empty();
    let mut bridge = Bridge::start(&game, "", "agent");
    let guide = bridge.call("read_guide", json!({})).unwrap();
    for section in guide.split("\n## ").filter(|section| section.contains("```")) {
        let topic = section.split_whitespace().next().unwrap().to_lowercase();
        assert!(include_str!("guide.rs").contains(&format!("\"{topic}\"")), "{topic}");
    }
    assert!(bridge.call("read_guide", json!({ "topic": "pnod" })).unwrap_err().contains("pond"));
    let lost = bridge.ask("resources/read", json!({ "uri": "spawnite://guid" }));
    assert!(lost["message"].as_str().unwrap().contains("spawnite://guide"), "{lost}");
    assert!(!game.has(".spawnite"), "the guide needs no daemon");
}

#[test]
fn the_wood_grows_in_its_region_alone() {
    follow(&["fields"], |bridge| {
        let mut trees = |rect| bridge.call("map_scatter", json!({ "family": "tree", "rect": rect })).unwrap();
        assert!(trees([[5, -35], [35, -5]]).contains("treeTall"));
        assert!(trees([[-64, 20], [64, 64]]).contains("no scatter"));
        assert_sound(bridge);
    });
}

#[test]
fn the_island_has_sea_all_round_and_sand_before_its_grass() {
    follow(&["island"], |bridge| {
        for (x, z) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let mut inward: Vec<Value> = (0..32)
                .rev()
                .map(|step| ground(bridge, [x * step * 3, z * step * 3])["material"].take())
                .collect();
            inward.dedup();
            assert_eq!(inward, ["deep-bed", "shallow-bed", "sand", "grass"]);
        }
        assert_sound(bridge);
    });
}

#[test]
fn the_lookout_is_level_and_can_be_walked_to() {
    follow(&["lookout"], |bridge| {
        let top = ground(bridge, [1, 1]);
        assert!(number(&top["height"]) > 13.9 && number(&top["slope"]) < 2.0, "{top}");
        assert!(can_walk(bridge, json!({ "from": [-10, 50], "to": [0, 0], "maxSlope": 20 })));
        assert_sound(bridge);
    });
}

#[test]
fn the_pond_holds_its_water() {
    follow(&["pond"], |bridge| {
        assert_eq!(ground(bridge, [10, 5])["water"], "pond");
        assert_eq!(ground(bridge, [22, 5])["depth"], 0.0);
        assert_sound(bridge);
    });
}

#[test]
fn the_village_is_level_and_its_road_is_under_ten_percent() {
    follow(&["village", "road"], |bridge| {
        assert_eq!([[-17, -31], [5, -12]].map(|at| ground(bridge, at)["height"].take()), [20.0, 20.0]);
        let road = bridge.answer("map_route", json!({ "from": [-65, 50], "to": [0, -20], "maxSlope": 8 }));
        assert!(number(&road["length"]) > 140.0, "{road}");
        assert_sound(bridge);
    });
}

#[test]
fn the_arena_has_exactly_two_ways_in() {
    follow(&["arena"], |bridge| {
        assert_eq!(ground(bridge, [0, 26])["height"], 6.0);
        let (west, east) = ([-27, 0, 6], [27, 0, 6]);
        for (closed, is_open) in [(vec![west], true), (vec![east], true), (vec![west, east], false)] {
            assert_eq!(can_walk(bridge, json!({ "from": [0, 42], "to": [0, 0], "avoid": closed })), is_open);
        }
        assert_sound(bridge);
    });
}

#[test]
fn the_canyon_has_a_river_far_below_its_rim() {
    follow(&["canyon"], |bridge| {
        let (bed, rim) = (ground(bridge, [5, 16]), ground(bridge, [5, 50]));
        assert!(
            bed["water"] == "river" && number(&rim["height"]) - number(&bed["height"]) > 18.0,
            "{bed} {rim}"
        );
        assert_sound(bridge);
    });
}

#[test]
fn the_mountain_has_snow_on_top() {
    follow(&["mountain"], |bridge| {
        assert!(number(&ground(bridge, [0, 0])["height"]) > 30.0);
        assert!(bridge.call("map_describe", json!({})).unwrap().contains("snow"));
        assert_sound(bridge);
    });
}

#[test]
fn the_requirements_hold_until_the_road_goes() {
    follow(&["requirements"], |bridge| {
        assert_sound(bridge);
        let told = bridge
            .call("edit_terrain", json!({ "tool": "feature", "name": "lane", "remove": true }))
            .unwrap();
        assert!(told.contains("requirements: 2 met, and failing: carts") && told.contains("broke"), "{told}");
    });
}

#[test]
fn the_sketched_valley_has_a_river_by_its_hamlet() {
    follow(&["valley"], |bridge| {
        assert!(number(&bridge.answer("map_profile", json!({ "path": "beck" }))["distance"]) > 400.0);
        assert_sound(bridge);
    });
}

#[test]
fn the_two_halves_are_alike() {
    follow(&["symmetry"], |bridge| {
        for [x, z] in [[40, 10], [12, -50], [60, 33]] {
            assert_eq!(ground(bridge, [x, z])["height"], ground(bridge, [-x, -z])["height"]);
        }
        assert_sound(bridge);
    });
}
