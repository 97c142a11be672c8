//! Real games' maps, where a checkout has them beside it.

use std::{fs, path::Path};

use serde_json::{Value, json};
use spawnite_terrain::{MapFile, reads::check};

use crate::{jsonc::tokens, sequences::aimed, support::*};

const MAPS: [(&str, &str); 4] = [
    ("depthfield", "depthfield"),
    ("hack-and-slash", "town"),
    ("holdfast", "holdfast"),
    ("mmorpg", "meadow"),
];

fn game_file(game: &str, map: &str) -> String {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/games");
    fs::read_to_string(games.join(format!("{game}/src/maps/{map}.json"))).unwrap()
}

fn game_map(game: &str, map: &str) -> (String, MapFile) {
    let source = game_file(game, map);
    (source.clone(), load(&source))
}

#[needs::shared("games")]
#[test]
fn every_game_loads_without_findings_and_keeps_its_bytes_through_writes() {
    for (source, file) in MAPS.map(|(game, map)| game_map(game, map)) {
        assert_eq!((text(&file), check(&file)), (source.clone(), vec![]));
        let fields = source.strip_suffix("\n}\n").unwrap();
        let sculpted = commit(&file, json!({"tool": "sculpt", "at": [3, 4]}));
        assert!(
            text(&sculpted).starts_with(&format!("{fields},\n    \"revision\": 1,\n    \"terrain\": {{\n"))
        );
        check_same(load(&text(&sculpted)).map(), sculpted.map());
        let restored = commit(&sculpted, json!({"tool": "reset", "all": true}));
        assert_eq!(text(&restored), format!("{fields},\n    \"revision\": 2\n}}\n"));
    }
}

#[needs::shared("games")]
#[test]
fn every_game_keeps_each_of_its_own_tokens_through_one_edit_of_each_kind() {
    for (source, mut file) in MAPS.map(|(game, map)| game_map(game, map)) {
        for request in one_of_each_kind() {
            let request = aimed(request, file.map());
            let done = outcome(file.map(), request.clone());
            assert!(!done.change.is_empty(), "{request}");
            file = saved(&file, done.change.after());
            let written = text(&file);
            let mut kept = tokens(&written).into_iter();
            let lost = tokens(&source).into_iter().find(|&token| !kept.any(|it| it == token));
            assert_eq!(lost, None, "{request}");
            check_same(load(&written).map(), file.map());
        }
    }
}

/// Each adds to the file, and none changes a value that a game wrote.
fn one_of_each_kind() -> Vec<Value> {
    let grove =
        json!({"center": [20, 20], "radius": 9, "fade": 2, "material": "mud", "scatter": densities(1.0)});
    let rules =
        json!([{"shoreWithin": 2, "material": "sand"}, {"above": 8, "overlay": "snow", "blend": 0.4}]);
    let trail = json!({"points": [[-9, 0], [0, 9]], "halfWidth": 1});
    vec![
        json!({"tool": "fields", "set": {"regions": {"grove": grove}, "ground": {"rules": rules}}}),
        json!({"tool": "flatten", "region": "grove", "level": 1}),
        json!({"tool": "sculpt", "at": [3, 4]}),
        json!({"tool": "smooth", "at": [3, 4]}),
        json!({"tool": "set-heights", "origin": [0, 0], "heights": [[1, 2]]}),
        json!({"tool": "material", "name": "lava", "from": "rock", "animate": {"scroll": [0.05, 0]}}),
        json!({"tool": "paint", "along": [[0, 0], [20, 0]], "material": "lava"}),
        json!({"tool": "fill", "rect": [[0, 0], [4, 3]], "material": "ice"}),
        json!({"tool": "scatter", "at": [-9, 8], "family": ["tree", "tuft"], "multiplier": 0.5}),
        json!({"tool": "make-editable", "family": "tree", "spot": [20, 20]}),
        json!({"tool": "scatter", "at": [20, 20], "erase": true}),
        json!({"tool": "sea", "level": -0.5}),
        json!({"tool": "place", "props": [{"model": "villager", "at": [1, 2]}, {"kind": "box", "at": [1, 2, 3]}]}),
        json!({"tool": "fields", "set": {"paths": {"trail": trail}}, "onBaseMove": "keep-heights"}),
        json!({"tool": "material", "name": "lava", "remove": true, "replaceWith": "ice"}),
        json!({"tool": "place", "remove": ["villager"]}),
        json!({"tool": "reset", "all": true}),
    ]
}

#[needs::shared("games")]
#[test]
fn holdfasts_look_grows_grass_on_its_roads_and_keeps_its_bytes_through_an_edit() {
    let [map, look] = ["holdfast", "materials"].map(|name| game_file("holdfast", name));
    let file = load_in(&game(&look), &map);
    assert_eq!(check(&file), vec![]);
    let road = sample(file.map(), 9.9, 9.9);
    assert_eq!((&*road.material, road.cover), ("stone", 1.0));
    let written = crate::shared_materials::edited(Some(&look), json!({"name": "dirt", "wet": true})).unwrap();
    assert_eq!(written, look.replacen("{} }", "{}, \"wet\": true }", 1));
}

#[needs::shared("games")]
#[test]
fn depthfield_is_level_at_zero() {
    let (_, file) = game_map("depthfield", "depthfield");
    assert_eq!(heights(file.map()), [0; 65 * 65]);
}

#[needs::shared("games")]
#[test]
fn the_meadow_is_level_in_its_middle_and_hilly_beyond() {
    let (_, file) = game_map("mmorpg", "meadow");
    assert_eq!([height(file.map(), 0, 0), height(file.map(), -10, 5)], [0.0; 2]);
    assert!(heights(file.map()).into_iter().min() < Some(-1000));
}
