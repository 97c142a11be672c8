//! `spawnite build`.

use std::{collections::BTreeMap, fs};

use serde_json::Value;

use crate::game::Game;

type Files = BTreeMap<String, Vec<u8>>;

fn published(game: &Game) -> Files {
    let paths = fs::read_dir(game.path().join("public/terrain")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().into(), fs::read(path).unwrap())).collect()
}

/// The files that the manifest leads to. It panics if one is missing.
fn named(files: &Files) -> Files {
    let json = |name: &str| serde_json::from_slice::<Value>(&files[name]).unwrap();
    let of_map = |index: &Value| {
        let layers = json(index.as_str().unwrap())["layers"].clone();
        let runs = layers.as_array().unwrap().iter().flat_map(|layer| layer["runs"].as_array().unwrap());
        let parts = runs.flat_map(|run| &run.as_array().unwrap()[2..]);
        let files = parts.map(|name| Value::from(format!("{}.bin", name.as_str().unwrap())));
        Vec::from_iter(files.chain([index.clone()]))
    };
    let names: Vec<Value> =
        json("manifest.json")["maps"].as_object().unwrap().values().flat_map(of_map).collect();
    names.iter().map(|name| name.as_str().unwrap()).map(|name| (name.into(), files[name].clone())).collect()
}

#[test]
fn the_same_maps_give_the_same_files_and_no_daemon_is_left() {
    let (game, other) = (Game::flat(), Game::empty());
    other.write("src/maps/field.json", game.read("src/maps/field.json").replace('\n', "\r\n"));
    game.run("build").exits(0).prints("built field into public/terrain");
    game.run("status").exits(1);
    other.run("build").exits(0);
    assert_eq!(published(&game), published(&other));
    assert_eq!(game.json("build")["written"], 0);
}

#[test]
fn an_edit_adds_only_its_own_parts_and_the_build_before_last_is_swept() {
    let game = Game::empty();
    game.run("add map wide --size 520").exits(0);
    game.write("public/terrain/mine.json", "{}");
    let builds = [1, 2, 3].map(|level| {
        game.run(&format!("map terrain flatten --at -60,-60 --radius 40 --level 0.{level}")).exits(0);
        (game.json("build")["written"].clone(), named(&published(&game)))
    });
    // A part at each of the four levels, and the index.
    assert_eq!([&builds[1].0, &builds[2].0], [5, 5]);
    let mut expected: Vec<&str> = builds[1]
        .1
        .keys()
        .chain(builds[2].1.keys())
        .map(String::as_str)
        .chain(["manifest.json", "mine.json"])
        .collect();
    expected.sort();
    expected.dedup();
    assert_eq!(Vec::from_iter(published(&game).keys()), expected);
}

#[test]
fn a_failed_build_leaves_the_last_one_as_it_was() {
    let game = Game::flat();
    game.run("build").exits(0);
    let before = published(&game);
    game.run("map terrain sculpt --at 0,0").exits(0);
    game.write("src/maps/later.json", "{ \"size\": ");
    game.run("build").exits(1).complains("later.json");
    assert_eq!(published(&game), before);
}

#[test]
fn a_build_whose_client_is_killed_leaves_a_whole_one() {
    let game = Game::flat();
    game.run("build").exits(0);
    let before = published(&game);
    game.run("add map wide --size 4096 --style hills").exits(0);
    let mut build = game.command(crate::game::SPAWNITE, "build").spawn().unwrap();
    let count = || fs::read_dir(game.path().join("public/terrain")).unwrap().count();
    let comes_to = |is_so: &dyn Fn(usize) -> bool| {
        (0..6000).any(|_| {
            is_so(count()) || {
                std::thread::sleep(std::time::Duration::from_millis(10));
                false
            }
        })
    };
    assert!(comes_to(&|count| count > before.len()));
    build.kill().and_then(|()| build.wait()).unwrap();
    game.run("map delete wide").exits(0);
    // Builds take turns, so this one starts once the other has given up.
    assert_eq!(game.json("build")["removed"], 0);
    assert_eq!(published(&game), before);
}

#[test]
fn a_build_stays_inside_the_game_and_off_what_is_not_its_own() {
    let game = Game::flat();
    game.write("public/manifest.json", r#"{ "name": "My game" }"#);
    game.run("build --out public").exits(1).complains("not a build's");
    game.run("build --out ../elsewhere").exits(1).complains("inside the game");
    for sources in ["src/maps", "SRC/Maps/built", ".GIT"] {
        game.run(&format!("build --out {sources}")).exits(1).complains("sources");
    }
    game.run("build --out public/nul").exits(1).complains("Windows");
    game.run("map terrain sculpt --at 0,0 --draft mine").exits(0);
    game.run("build --out dist/ground").exits(0).complains("unsaved");
    assert!(game.has("dist/ground/manifest.json"));
    Game::empty().run("build").exits(1).complains("no map of its own");
}

/// The places of the parts of the ground at a level.
fn ground_of(game: &Game, map: &str, level: u8) -> Vec<[u64; 2]> {
    let json =
        |name: &str| serde_json::from_str::<Value>(&game.read(&format!("public/terrain/{name}"))).unwrap();
    let index = json(json("manifest.json")["maps"][map].as_str().unwrap());
    let mut layers = index["layers"].as_array().unwrap().iter();
    let layer = layers.find(|layer| layer["channel"] == "ground" && layer["level"] == level).unwrap();
    let places = layer["runs"].as_array().unwrap().iter().flat_map(|run| {
        let [column, row] = [0, 1].map(|axis| run[axis].as_u64().unwrap());
        (0..run.as_array().unwrap().len() as u64 - 2).map(move |step| [column + step, row])
    });
    places.collect()
}

#[test]
fn only_the_chosen_area_is_in_full_detail() {
    let game = Game::empty();
    let regions = r#"{ "camp": { "center": [-448, -64], "radius": 70 }, "gate": { "polygon": [[440, 60], [450, 60], [450, 70]] } }"#;
    game.write("src/maps/strip.json", format!(r#"{{ "size": [2048, 256], "regions": {regions} }}"#));
    game.run("map terrain fields --set {\"publish\":{\"regions\":[\"cmap\"]}}").exits(1).complains("camp");
    game.run("map terrain fields --set {\"publish\":{\"rect\":[0,0]}}").exits(1).complains("publish");
    game.run("map terrain fields --set {\"publish\":{\"rect\":[[5000,0],[6000,9]]}}").exits(0);
    game.run("build").exits(1).complains("off the map");
    game.run("map terrain fields --set {\"publish\":{\"rect\":[[128,-128],[0,0]],\"regions\":[\"camp\",\"gate\"]}}").exits(0);
    assert_eq!(game.json("build")["detail"]["strip"], 6.0 / 32.0);
    assert_eq!(ground_of(&game, "strip", 0), [[3, 0], [4, 0], [5, 0], [8, 0], [4, 1], [11, 1]]);
    assert_eq!(ground_of(&game, "strip", 4), [[0, 0]]);
}

#[test]
fn a_vast_map_is_refused_until_it_has_an_area_that_is_not_too_large() {
    let game = Game::empty();
    game.write("src/maps/world.json", r#"{ "size": 65536, "sea": -1 }"#);
    game.run("build").exits(1).complains("where players can go").complains("[[-1000, -1000], [1000, 1000]]");
    game.run("map terrain fields --set {\"publish\":{\"rect\":[[0,0],[20000,20000]]}}").exits(0);
    game.run("build --dry-run").exits(1).complains("choose a smaller one");
    assert!(!game.has("public/terrain"));
}

#[test]
fn a_dry_run_writes_nothing_and_comes_near_to_the_build() {
    let game = Game::empty();
    game.run("add map hills --size 768,512 --style hills").exits(0);
    let estimate = game.json("build --dry-run");
    assert!(!game.has("public/terrain") && estimate["seconds"].as_f64() > Some(0.0));
    let built = game.json("build");
    for key in ["files", "bytes"] {
        let ratio = estimate[key].as_f64().unwrap() / built[key].as_f64().unwrap();
        assert!((0.8..1.25).contains(&ratio), "{estimate} {built}");
    }
}

#[test]
fn a_key_of_the_game_s_own_called_publish_is_ignored() {
    let game = Game::empty();
    game.write("src/maps/field.json", r#"{ "size": 8, "publish": true }"#);
    assert_eq!(game.json("build")["detail"]["field"], 1.0);
}
