//! A map with region files opens again from its cached tiles, and loads each when it is needed.

use std::fs;

use serde_json::json;

use crate::{
    regions::{FOLDER, profile, store, stored},
    rig::{Daemon, Game, eventually, raise, with},
    undo::undo,
};

const CACHE: &str = ".spawnite/tiles/field.tiles";

/// In place, so that a daemon that has it open reads the damage.
fn damage(game: &Game) {
    let mut bytes = fs::read(game.path(CACHE)).unwrap();
    let outline = u64::from_le_bytes(*bytes[bytes.len() - 16..].first_chunk().unwrap()) as usize;
    let tiles = bytes.len() - 16 - outline;
    bytes[..tiles].fill(7);
    fs::write(game.path(CACHE), bytes).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn reopening_reads_only_what_is_asked_for_and_what_has_changed() {
    let game = Game::with_field(r#"{ "size": 1536, "sea": 0 }"#);
    let daemon = game.start();
    store(&daemon, "regions");
    daemon.edit(json!({ "tool": "noise", "all": true })).ok();
    let expected = daemon.height(700, 700);
    daemon.stop();
    let on_disk: u64 = game.files(FOLDER).iter().map(|it| fs::metadata(game.path(it)).unwrap().len()).sum();
    let bytes_read = |daemon: &Daemon| {
        let counts = fs::read_to_string(format!("/proc/{}/io", daemon.pid())).unwrap();
        counts.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
    };
    for raised in [0.0, 1.0, 2.0] {
        let daemon = game.start();
        assert!((daemon.height(700, 700) - expected - raised).abs() < 1e-6);
        daemon.edit(raise(700, 700)).ok();
        assert!(bytes_read(&daemon) < on_disk / 4, "{} of {on_disk}", bytes_read(&daemon));
        daemon.stop();
    }

    // As after a pull.
    game.change(|map| map["sea"] = (-4).into());
    game.put(&format!("{FOLDER}/x0_z0.json"), &game.region_text("x0_z0").replacen(" 0.", " 7.", 9));
    let daemon = game.start();
    undo(&daemon, "file").ok();
    assert!(bytes_read(&daemon) < on_disk / 4, "{} of {on_disk}", bytes_read(&daemon));
    assert!(game.json("field")["sea"] == 0 && !game.region_text("x0_z0").contains(" 7."));
    daemon.stop();

    fs::remove_file(game.path(CACHE)).unwrap();
    let daemon = game.start();
    assert!((daemon.height(700, 700) - expected - 3.0).abs() < 1e-6 && bytes_read(&daemon) > on_disk);
}

#[test]
fn ground_that_was_never_loaded_outlives_its_files_for_undo_drafts_and_mending() {
    let (game, daemon) = stored();
    daemon.edit(with(raise(201, 0), json!({ "draft": "bo" }))).ok();
    daemon.stop();
    let (daemon, lost) = (game.start(), game.region_text("x-1_z0"));
    assert_eq!(daemon.height(0, 0), 1.0);
    fs::remove_file(game.path(CACHE)).unwrap();

    game.put(&format!("{FOLDER}/x1_z0.json"), &game.region_text("x1_z0").replace(" 1 ", " 7 "));
    eventually("the hand edit is loaded", || daemon.height(200, 0) == 7.0);
    undo(&daemon, "file").ok();
    daemon.post("/maps/field/drafts/bo/save", json!({})).ok();
    fs::remove_file(game.path(&format!("{FOLDER}/x-1_z0.json"))).unwrap();
    store(&daemon, "regions");
    assert_eq!((profile(&daemon), daemon.height(201, 0), game.region_text("x-1_z0")), ([1.0; 3], 1.0, lost));
    daemon.stop();
    assert!(game.path(CACHE).exists());
    assert_eq!(profile(&game.start()), [1.0; 3]);
}

#[test]
fn the_files_outrank_the_cache_whatever_happened_while_the_map_was_closed() {
    let (game, daemon) = stored();
    game.commit();
    daemon.edit(raise(0, 0)).ok();
    daemon.edit(json!({ "tool": "reset", "at": [200, 0] })).ok();
    daemon.edit(json!({ "tool": "paint", "at": [0, 200], "material": "ice" })).ok();
    daemon.stop();
    game.git("reset -q --hard");
    let daemon = game.start();
    assert_eq!(profile(&daemon), [1.0; 3]);
    assert_eq!(daemon.get("/maps/field/query?at=0,200").ok()["material"], "grass");
    daemon.stop();

    fs::remove_file(game.path(&format!("{FOLDER}/x1_z0.json"))).unwrap();
    game.start().get("/maps/field/query?at=0,0").refused(409, "file-invalid").says("lacks x1_z0.json");
}

#[test]
fn a_damaged_cache_costs_nothing_but_time() {
    let (game, daemon) = stored();
    daemon.stop();
    let cut_short = |game: &Game| {
        let bytes = fs::read(game.path(CACHE)).unwrap();
        fs::write(game.path(CACHE), &bytes[..bytes.len() - 5]).unwrap();
    };
    for harm in [damage, cut_short, |game: &Game| game.put(CACHE, "")] {
        harm(&game);
        let daemon = game.start();
        assert_eq!((profile(&daemon), daemon.revision()), ([1.0; 3], 3));
        daemon.stop();
    }

    // Neither the cache nor the file has the old ground now.
    let daemon = game.start();
    assert_eq!(daemon.height(0, 0), 1.0);
    damage(&game);
    game.put(&format!("{FOLDER}/x1_z0.json"), &game.region_text("x1_z0").replace(" 1 ", " 7 "));
    eventually("the damage is met", || daemon.output().contains("is damaged"));
    daemon.edit(raise(200, 0)).ok();
    assert_eq!(profile(&daemon), [1.0, 1.0, 8.0]);
}

#[test]
fn a_cache_goes_with_its_map() {
    let (game, daemon) = stored();
    daemon.stop();
    let daemon = game.start();
    daemon.request("PATCH", "/maps/field", &[], r#"{"name":"vale"}"#).ok();
    daemon.stop();
    assert_eq!(game.files(".spawnite/tiles"), [".spawnite/tiles/vale.tiles"]);
    let daemon = game.start();
    daemon.post("/maps/vale/storage", json!({ "storage": "file" })).ok();
    daemon.stop();
    assert_eq!(game.files(".spawnite/tiles"), [""; 0]);
}
