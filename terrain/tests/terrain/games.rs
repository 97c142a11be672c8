//! Real games' maps, where a checkout has them beside it.

use std::{fs, io::Write, path::Path};

use serde_json::json;
use spawnite_terrain::{MapFile, reads::check};

use crate::support::*;

fn game_map(game: &str, map: &str) -> Option<(String, MapFile)> {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/games");
    if !games.exists() {
        // Past the test runner's capture, so that it is seen.
        std::io::stderr()
            .write_all(format!("skipped {game}: the sample games are absent\n").as_bytes())
            .unwrap();
        return None;
    }
    let source = fs::read_to_string(games.join(format!("{game}/src/maps/{map}.json"))).unwrap();
    Some((source.clone(), load(&source)))
}

#[test]
fn every_game_loads_without_findings_and_keeps_its_bytes_through_writes() {
    let maps = [
        ("depthfield", "depthfield"),
        ("hack-and-slash", "town"),
        ("holdfast", "holdfast"),
        ("mmorpg", "meadow"),
    ];
    for (source, file) in maps.into_iter().filter_map(|(game, map)| game_map(game, map)) {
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

#[test]
fn depthfield_is_level_at_zero() {
    let Some((_, file)) = game_map("depthfield", "depthfield") else { return };
    assert_eq!(heights(file.map()), [0; 65 * 65]);
}

#[test]
fn the_meadow_is_level_in_its_middle_and_hilly_beyond() {
    let Some((_, file)) = game_map("mmorpg", "meadow") else { return };
    assert_eq!([height(file.map(), 0, 0), height(file.map(), -10, 5)], [0.0; 2]);
    assert!(heights(file.map()).into_iter().min() < Some(-1000));
}
