//! People, agents and git change map files behind the daemon's back.

use std::{
    fs::{self, File},
    io::Write,
    os::unix::fs::FileExt,
    thread,
    time::Duration,
};

use serde_json::json;

use crate::rig::{Daemon, Game, Socket, eventually, field_with_sea, raise};

/// No request is made, so only the daemon's own watching can bring this.
#[track_caller]
fn hears_of_sea(socket: &mut Socket, sea: i32) -> u64 {
    let delta = socket.next("delta");
    assert_eq!(delta["actor"], "file");
    assert_eq!(socket.mirror.map["sea"], sea);
    delta["revision"].as_u64().unwrap()
}

#[test]
fn three_saves_in_a_row_by_rename_are_all_seen_and_none_is_rewritten() {
    let game = Game::flat();
    let daemon = game.start();
    let mut socket = daemon.follow();
    for sea in 1..=3 {
        game.save("field", field_with_sea(sea));
        assert_eq!(hears_of_sea(&mut socket, sea), sea as u64);
    }
    assert_eq!(game.text("field"), field_with_sea(3));
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 4);
    assert_eq!(game.json("field")["revision"], 4);
}

#[test]
fn a_burst_of_saves_ends_at_the_last() {
    let game = Game::flat();
    let daemon = game.start();
    let mut socket = daemon.follow();
    (1..=200).for_each(|sea| game.write("field", field_with_sea(sea)));
    socket.until(|frame| frame["ops"][0]["value"] == 200);
    socket.assert_mirrors(&daemon, &game);
}

#[test]
fn a_truncate_and_a_slow_write_are_one_commit_and_no_edit_gets_between() {
    let game = Game::flat();
    let daemon = game.start();
    let mut socket = daemon.follow();
    let mut file = File::create(game.map_path("field")).unwrap();
    for piece in field_with_sea(5).trim_end().as_bytes().chunks(8) {
        daemon.edit(raise(0, 0)).refused(409, "file-invalid");
        assert_eq!(daemon.describe()["sea"], 0.0);
        thread::sleep(Duration::from_millis(30));
        file.write_all(piece).unwrap();
    }
    assert_eq!(hears_of_sea(&mut socket, 5), 1);
    assert_eq!(game.text("field"), field_with_sea(5).trim_end());
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 2);
}

#[test]
fn git_checkout_is_followed_both_ways_and_revisions_never_go_back() {
    let game = Game::flat();
    game.commit();
    let daemon = game.start();
    let mut socket = daemon.follow();
    game.git("checkout -q -b hill");
    (0..3).for_each(|_| drop(daemon.edit(raise(0, 0)).ok()));
    game.git("commit -q -a -m hill");
    socket.catch_up();

    for (branch, revision, height) in [("main", 4, 0.0), ("hill", 5, 3.0), ("main", 6, 0.0)] {
        game.git(&format!("checkout -q {branch}"));
        assert_eq!(socket.next("delta")["revision"], revision);
        assert_eq!(daemon.height(0, 0), height);
        socket.assert_mirrors(&daemon, &game);
        assert_eq!(game.git("status --porcelain"), "");
    }
}

#[test]
fn the_maps_folder_may_be_removed_and_restored_again_and_again() {
    let game = Game::flat();
    let daemon = game.start();
    let mut socket = daemon.follow();
    for sea in [1, 3] {
        fs::remove_dir_all(game.path("src")).unwrap();
        assert_eq!(socket.next("status")["problem"]["code"], "file-missing");
        daemon.edit(raise(0, 0)).refused(409, "file-missing");
        assert!(!game.path("src").exists());
        game.write("field", field_with_sea(sea));
        hears_of_sea(&mut socket, sea);
        game.save("field", field_with_sea(sea + 1));
        hears_of_sea(&mut socket, sea + 1);
    }
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 5);
}

#[test]
fn temporary_files_that_come_and_go_harm_nothing() {
    let game = Game::flat();
    let daemon = game.start();
    for round in 1..=20 {
        let names = ["4913", ".field.json.swp", "field.json~", ".#field.json", "field.tmp.json"];
        let paths = names.map(|name| game.path("src/maps").join(name));
        paths.iter().for_each(|path| fs::write(path, "{ half").unwrap());
        daemon.get("/maps").ok();
        paths.iter().for_each(|path| fs::remove_file(path).unwrap());
        assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], round);
    }
    eventually("only the real maps are listed", || {
        daemon.get("/maps").ok()["maps"].as_array().unwrap().len() == 3
    });
    daemon.get("/maps/field.tmp/check").refused(404, "unknown-map");
    assert!(Socket::try_open(&daemon, "/maps/field.tmp/ws", &[]).is_err());
}

#[test]
fn a_hand_edit_of_the_same_length_between_two_strokes_is_never_overwritten() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(raise(0, 0)).ok();
    let sea_at = game.text("field").find("\"sea\": ").unwrap() + "\"sea\": ".len();
    for round in 1..=90_u8 {
        let (sea, file) = (round % 9 + 1, File::options().write(true).open(game.map_path("field")).unwrap());
        let modified = file.metadata().unwrap().modified().unwrap();
        file.write_all_at(&[b'0' + sea], sea_at as u64).unwrap();
        if round % 10 == 0 {
            // As `cp -p` and rsync do. The time of the last change moves in ticks.
            thread::sleep(Duration::from_millis(20));
            file.set_modified(modified).unwrap();
        }
        assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 1 + 2 * u64::from(round));
        assert_eq!(game.json("field")["sea"], sea);
    }
    assert_eq!(daemon.height(0, 0), 91.0);
}

#[test]
fn a_files_own_revision_stands_when_it_is_the_larger() {
    let game = Game::flat();
    let daemon = game.start();
    assert_eq!(daemon.revision(), 0);
    for (own, served) in [(40, 40), (7, 41), (41, 42)] {
        game.save("field", json!({ "size": 64, "sea": served, "revision": own }).to_string());
        eventually("the save is seen", || daemon.revision() == served);
    }
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 43);
}

#[test]
fn a_save_that_changes_no_value_takes_no_revision_and_its_layout_is_kept() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(raise(0, 0)).ok();
    game.save("field", game.text("field").replace("    ", "\t"));
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 2);
    assert!(!game.text("field").contains("    "));
}

#[test]
fn an_edit_made_while_stopped_takes_a_revision_and_a_plain_restart_takes_none() {
    let game = Game::flat();
    game.start().edit(raise(0, 0)).ok();
    assert_eq!(game.start().revision(), 1);

    game.change(|map| map["sea"] = json!(2));
    let text = game.text("field");
    for _ in 0..2 {
        assert_eq!(game.start().revision(), 2);
    }
    assert_eq!(game.text("field"), text);

    game.save("field", field_with_sea(0));
    assert_eq!(game.start().edit(raise(0, 0)).ok()["revision"], 4);
}

#[test]
fn git_clean_under_a_running_daemon_costs_only_the_epoch() {
    let game = Game::flat();
    game.commit();
    let daemon = game.start();
    let mut socket = daemon.follow();
    daemon.edit(raise(0, 0)).ok();
    clean(&game);
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 2);
    socket.assert_mirrors(&daemon, &game);

    eventually("the address is back", || game.address()["pid"] == daemon.pid());
    eventually("the folder ignores itself", || game.git("status --porcelain") == " M src/maps/field.json\n");
    assert_ne!(daemon.follow().mirror.epoch, socket.mirror.epoch);
    assert!(!Daemon::spawn(game.command("start")).exit().success());
}

#[test]
fn a_revision_served_after_git_clean_outlives_a_restart() {
    let game = Game::flat();
    game.commit();
    let daemon = game.start();
    assert_eq!(daemon.revision(), 0);
    game.save("field", field_with_sea(1));
    eventually("the save is seen", || daemon.revision() == 1);
    thread::sleep(Duration::from_millis(30));
    daemon.edit(json!({ "tool": "reset", "all": true })).ok();
    clean(&game);
    eventually("the address is back", || game.address()["pid"] == daemon.pid());
    daemon.stop();
    assert_eq!(game.start().revision(), 1);
}

/// Git gives up on a folder that fills again as it empties it, which a daemon retaking its lock can cause.
fn clean(game: &Game) {
    let epoch = || fs::read(game.path(".spawnite/epoch")).ok();
    let before = epoch();
    eventually("the folder is cleaned", || game.try_git("clean -xfdq").status.success() && epoch() != before);
}
