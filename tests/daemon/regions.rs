//! Maps whose grids are in region files.

use std::{fs, os::unix::fs::MetadataExt};

use serde_json::{Value, json};

use crate::{
    rig::{Daemon, Game, raise, with},
    undo::undo,
};

pub const FOLDER: &str = "src/maps/field.regions";

pub fn store(daemon: &Daemon, storage: &str) -> Value {
    daemon.post("/maps/field/storage", json!({ "storage": storage })).ok()
}

/// 600 m, with a raised point in each of three regions.
pub fn stored() -> (Game, Daemon) {
    let game = Game::with_field("{\n  \"size\": 600,\n  \"sea\": 0\n}\n");
    let daemon = game.start();
    [-200, 0, 200].into_iter().for_each(|x| drop(daemon.edit(raise(x, 0)).ok()));
    store(&daemon, "regions");
    (game, daemon)
}

pub fn profile(daemon: &Daemon) -> [f64; 3] {
    [-200, 0, 200].map(|x| daemon.height(x, 0))
}

/// Each of the maps' files, with a number that changes when it is replaced.
fn identities(game: &Game) -> Vec<(String, (u64, i64))> {
    let identity = |file: &str| fs::metadata(game.path(file)).map(|it| (it.ino(), it.mtime_nsec())).unwrap();
    game.files("src/maps")
        .into_iter()
        .map(|file| (identity(&file), file))
        .map(|(id, file)| (file, id))
        .collect()
}

fn written_by(game: &Game, work: impl FnOnce()) -> Vec<String> {
    let before = identities(game);
    work();
    let written = identities(game).into_iter().filter(|file| !before.contains(file));
    written.map(|(file, _)| file.rsplit('/').next().unwrap().into()).collect()
}

#[test]
fn a_commit_writes_only_the_files_that_it_touches() {
    let (game, daemon) = stored();
    let written = |edit: Value| written_by(&game, || drop(daemon.edit(edit).ok()));
    assert_eq!(written(raise(5, 5)), ["x0_z0.json"]);
    assert_eq!(written(json!({ "tool": "paint", "at": [200, 0], "material": "snow" })), ["x1_z0.json"]);
    assert_eq!(written(json!({ "tool": "sculpt", "at": [128, 0] })), ["x0_z0.json", "x1_z0.json"]);
    assert_eq!(written(raise(0, 200)), ["index.txt", "x0_z1.json"]);
    assert_eq!(
        written(json!({ "tool": "place", "props": [{ "kind": "box", "at": [0, 0] }] })),
        ["field.json"]
    );
    assert_eq!(written(json!({ "tool": "resize", "extend": { "west": 10 } })), ["field.json"]);
    daemon.edit(json!({ "tool": "reset", "at": [0, 200] })).ok();
    assert!(!game.path(&format!("{FOLDER}/x0_z1.json")).exists());
}

#[test]
fn moving_the_grids_out_and_back_gives_the_same_bytes_and_keeps_drafts_and_undo() {
    let game = Game::with_field("{\r\n\t\"size\": 600, // metres\r\n\t\"sea\": 0\r\n}");
    let daemon = game.start();
    for edit in [
        json!({ "tool": "layer", "action": "add", "name": "top" }),
        json!({ "tool": "paint", "at": [128, 128], "material": "snow", "strength": 0.5, "layer": "top" }),
        json!({ "tool": "paint", "at": [-250, 0], "material": "ice" }),
        json!({ "tool": "scatter", "at": [0, 0], "family": "tree", "multiplier": 2 }),
        with(raise(300, 300), json!({ "actor": "ana" })),
    ] {
        daemon.edit(edit).ok();
    }
    daemon.edit(with(raise(0, 0), json!({ "draft": "bo" }))).ok();
    let (before, values) = (game.text("field"), daemon.heights());
    assert_eq!(store(&daemon, "regions")["regions"], 5);
    daemon.stop();

    let daemon = game.start();
    assert!(daemon.heights() == values && daemon.revision() == 5);
    assert_eq!(store(&daemon, "file")["storage"], "file");
    assert_eq!(game.text("field"), before);
    assert_eq!(game.files("src/maps"), ["src/maps/field.json"]);

    store(&daemon, "regions");
    undo(&daemon, "ana").ok();
    daemon.post("/maps/field/drafts/bo/save", json!({})).ok();
    assert_eq!([daemon.height(300, 300), daemon.height(0, 0)], [0.0, 1.0]);
}

#[test]
fn grids_that_outgrow_their_file_move_out_and_the_edit_says_so_unless_they_are_to_be_kept() {
    let game = Game::with_field(r#"{ "size": 1700, "sea": 0 }"#);
    let daemon = game.start();
    assert_eq!(daemon.edit(raise(0, 0)).ok()["warnings"], json!([]));
    let answer = daemon.edit(json!({ "tool": "flatten", "all": true, "level": 12.345 })).ok();
    assert_eq!(answer["notices"][0]["code"], "region-files", "{answer}");
    assert!(game.text("field").len() < 500);

    assert!(store(&daemon, "file")["text"].as_str().unwrap().contains("The next edit moves them"));
    daemon.post("/maps/field/storage", json!({ "storage": "file", "keep": true })).ok();
    daemon.edit(raise(0, 0)).ok();
    assert_eq!((game.files("src/maps").len(), daemon.height(0, 0)), (1, 13.345));
    daemon
        .edit(json!({ "tool": "fields", "set": { "regionFiles": true } }))
        .refused(400, "invalid-request")
        .says("storage");
}

#[test]
fn a_missing_or_damaged_region_is_named_and_stops_edits_until_it_is_back() {
    let (game, daemon) = stored();
    let (file, text) = (format!("{FOLDER}/x1_z0.json"), game.region_text("x1_z0"));
    let faults: [(&dyn Fn(), &str); 5] = [
        (&|| fs::remove_file(game.path(&file)).unwrap(), "lacks x1_z0.json"),
        (&|| game.put(&file, &text[..text.len() / 2]), "x1_z0.json, line"),
        (&|| game.put(&file, &text.replacen(".*256", ".*255", 1)), "has 255 values"),
        (&|| game.put(&file, &game.region_text("x0_z0")), "x1_z0.json was made for"),
        (&|| game.put(&file, ""), "x1_z0.json, line 1"),
    ];
    for (fault, words) in faults {
        fault();
        assert!(daemon.findings()[0].contains(words), "{:?}", daemon.findings());
        daemon.edit(raise(0, 0)).refused(409, "file-invalid").says(words);
        assert_eq!(profile(&daemon), [1.0; 3]);
        game.as_if_killed()
            .start()
            .get("/maps/field/query?at=200,0")
            .refused(409, "file-invalid")
            .says(words);
        game.put(&file, &text);
        assert_eq!(daemon.findings(), [""; 0]);
    }

    fs::remove_dir_all(game.path(FOLDER)).unwrap();
    assert!(daemon.findings()[0].contains("index.txt is missing"));
    store(&daemon, "regions");
    assert_eq!((game.region_text("x1_z0"), daemon.revision()), (text, 3));
}

#[test]
fn a_region_as_people_save_it_reads_the_same_and_a_hand_edit_is_a_commit_that_can_be_undone() {
    let (game, daemon) = stored();
    let (file, text) = (format!("{FOLDER}/x1_z0.json"), game.region_text("x1_z0"));
    game.put(
        &file,
        &format!("\u{feff}// mine\r\n{}", text.replace('\n', "\r\n").replace("\"\r\n  }", "\",\r\n  }")),
    );
    assert_eq!((daemon.findings().len(), daemon.revision()), (0, 3));

    let mut sorted: Value = serde_json::from_str(&text).unwrap();
    sorted.sort_all_objects();
    game.put(&file, &sorted.to_string());
    assert_eq!((daemon.findings().len(), daemon.revision()), (0, 3));

    // Saved in place, and an edit of the same region follows at once.
    game.put(&file, &text.replace(" 1 ", " 7 "));
    daemon.edit(raise(201, 0)).ok();
    assert_eq!([daemon.height(200, 0), daemon.height(201, 0)], [7.0, 1.0]);
    undo(&daemon, "file").ok();
    assert_eq!(profile(&daemon), [1.0; 3]);

    daemon.stop();
    game.put(&file, &game.region_text("x1_z0").replace(" 1 1 ", " 4 1 "));
    let daemon = game.start();
    assert_eq!(daemon.height(200, 0), 4.0);
    undo(&daemon, "file").ok();
    assert_eq!(profile(&daemon), [1.0; 3]);
}

#[test]
fn a_checkout_is_followed_and_a_file_that_git_leaves_behind_is_ignored_named_and_never_lost() {
    let (game, daemon) = stored();
    game.commit();
    daemon.edit(raise(0, 0)).ok();
    daemon.edit(raise(0, 200)).ok();
    game.git("reset -q --hard");
    assert!(
        daemon.findings()[0].starts_with("warning unlisted-regions: src/maps/field.regions/ has x0_z1.json")
    );
    assert_eq!([daemon.height(0, 0), daemon.height(0, 200)], [1.0, 0.0]);

    let left = game.region_text("x0_z1");
    daemon.edit(raise(5, 200)).ok();
    assert_eq!([daemon.height(0, 200), daemon.height(5, 200)], [0.0, 1.0]);
    let binned = game.files(".spawnite/bin");
    assert_eq!(fs::read_to_string(game.path(&binned[0])).unwrap(), left);
}

#[test]
fn the_folder_follows_a_copy_a_rename_and_a_delete() {
    let (game, daemon) = stored();
    let height = |map: &str| daemon.get(&format!("/maps/{map}/query?at=200,0")).ok()["height"].clone();
    daemon.post("/maps", json!({ "name": "copy", "from": "field" })).json(201);
    daemon.request("PATCH", "/maps/field", &[], r#"{"name":"vale"}"#).ok();
    assert_eq!([height("copy"), height("vale")], [1.0, 1.0]);
    assert!(!game.path(FOLDER).exists());

    let deleted = daemon.request("DELETE", "/maps/vale", &[], "").ok();
    assert!(game.files("src/maps").iter().all(|file| file.contains("copy")));
    for (key, to) in [("regions", "src/maps/vale.regions"), ("bin", "src/maps/vale.json")] {
        fs::rename(game.path(deleted[key].as_str().unwrap()), game.path(to)).unwrap();
    }
    assert_eq!(height("vale"), 1.0);
}

#[test]
fn a_material_that_only_a_region_of_a_closed_map_paints_with_cannot_leave_the_game() {
    let (game, daemon) = stored();
    daemon.edit(json!({ "tool": "material", "name": "lava", "from": "rock", "game": true })).ok();
    daemon.edit(json!({ "tool": "paint", "at": [200, 0], "material": "lava" })).ok();
    daemon.stop();
    game.write("other", r#"{ "size": 8 }"#);
    let removal = json!({ "tool": "material", "name": "lava", "remove": true, "game": true });
    game.start().post("/maps/other/terrain", removal).refused(409, "material-in-use").says("field");
}

#[test]
fn a_vast_map_is_edited_at_its_corners_and_keeps_its_ground_with_every_tile_paged_out() {
    let game = Game::with_field(r#"{ "size": 65536, "sea": 0 }"#);
    let start = || {
        let mut command = game.command("start --game .");
        command.env("SPAWNITE_TILE_MIB", "0");
        Daemon::start(&game, command)
    };
    let (daemon, corners) = (start(), [(-32768, -32768), (32768, 32768), (32768, -32768)]);
    corners.into_iter().for_each(|(x, z)| drop(daemon.edit(raise(x, z)).ok()));
    assert_eq!(game.files(FOLDER).len(), 5);
    daemon.edit(json!({ "tool": "smooth", "all": true })).refused(422, "limit").says("GiB");
    daemon.get("/maps/field/export/r32").refused(422, "limit").says("8192 × 8192");
    daemon.stop();

    let daemon = start();
    assert_eq!(corners.map(|(x, z)| daemon.height(x, z)), [1.0; 3]);
    let described = daemon.describe();
    assert_eq!(
        [&described["estimated"], &described["editedPoints"], &described["highest"]],
        [&json!(true), &json!(3), &json!(1.0)]
    );
    let maps = fs::read_to_string(format!("/proc/{}/maps", daemon.pid()));
    assert!(
        maps.is_err()
            || maps.unwrap().lines().any(|line| line.contains(".spawnite") && line.ends_with("(deleted)"))
    );
}

#[test]
fn writing_back_a_damaged_region_keeps_the_newer_work_in_the_others() {
    let (game, daemon) = stored();
    let (lost, newer) = (game.region_text("x0_z0"), game.region_text("x1_z0").replace(" 1 ", " 7 "));
    fs::remove_file(game.path(&format!("{FOLDER}/x0_z0.json"))).unwrap();
    game.put(&format!("{FOLDER}/x1_z0.json"), &newer);
    game.change(|map| map["sea"] = (-4).into());
    assert!(store(&daemon, "regions")["text"].as_str().unwrap().contains("Wrote back x0_z0.json,"));
    assert_eq!([game.region_text("x0_z0"), game.region_text("x1_z0")], [lost, newer]);
    assert_eq!((profile(&daemon), &game.json("field")["sea"]), ([1.0, 1.0, 7.0], &json!(-4)));
}

#[test]
fn a_region_that_never_loaded_cannot_be_written_back_and_nothing_else_is() {
    let (game, daemon) = stored();
    let index = fs::read_to_string(game.path(&format!("{FOLDER}/index.txt"))).unwrap();
    game.put(&format!("{FOLDER}/index.txt"), &index.replace("# z1\n", "x0_z1.json\n"));
    game.put(&format!("{FOLDER}/x1_z0.json"), &game.region_text("x1_z0").replace(" 1 ", " 7 "));
    let before = identities(&game);
    daemon
        .post("/maps/field/storage", json!({ "storage": "regions" }))
        .refused(409, "file-invalid")
        .says("x0_z1.json");
    assert_eq!(identities(&game), before);
}
