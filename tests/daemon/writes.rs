//! What a write does to the file. Each step's failure is tested in daemon/src/maps/tests.rs.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    process::Command,
    thread,
};

use serde_json::json;
use tempfile::TempDir;

use crate::rig::{Daemon, Game, SPAWNITED, field_with_sea, raise};

#[test]
fn git_diff_shows_only_the_revision_and_the_rows_touched() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(raise(-20, -20)).ok();
    game.commit();
    daemon.edit(json!({ "tool": "sculpt", "at": [12, 10], "radius": 6, "strength": 0.5 })).ok();
    assert_eq!(game.git("diff --numstat"), "12\t12\tsrc/maps/field.json\n");
    assert_eq!(game.git("ls-files"), "src/maps/field.json\n");
}

#[test]
fn a_write_keeps_the_files_permissions() {
    let game = Game::flat();
    let daemon = game.start();
    for mode in [0o600, 0o664, 0o755] {
        fs::set_permissions(game.map_path("field"), Permissions::from_mode(mode)).unwrap();
        daemon.edit(raise(0, 0)).ok();
        assert_eq!(fs::metadata(game.map_path("field")).unwrap().permissions().mode() & 0o7777, mode);
    }
    assert_eq!(daemon.revision(), 3);
}

#[test]
fn a_linked_map_is_written_through_its_link_and_followed_where_it_lives() {
    // Where there is a /dev/shm it is another filesystem, which no rename from .spawnite/ can reach.
    for elsewhere in [TempDir::new(), TempDir::new_in("/dev/shm")].into_iter().flatten() {
        let (game, real) = (Game::empty(), elsewhere.path().join("real.json"));
        fs::write(&real, field_with_sea(0)).unwrap();
        fs::create_dir_all(game.path("src/maps")).unwrap();
        symlink(&real, game.path("link.json")).unwrap();
        symlink("../../link.json", game.map_path("field")).unwrap();
        let daemon = game.start();
        let mut socket = daemon.follow();

        daemon.edit(raise(0, 0)).ok();
        assert!(game.map_path("field").is_symlink() && game.path("link.json").is_symlink());
        assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 1);
        let written = fs::read_to_string(&real).unwrap();
        assert!(written.contains("\"revision\": 1"));
        fs::write(&real, written.replace("\"sea\": 0", "\"sea\": 4")).unwrap();
        socket.until(|frame| frame["actor"] == "file");
        socket.assert_mirrors(&daemon, &game);
    }
}

#[test]
fn a_file_over_the_systems_size_limit_fails_its_write_and_nothing_else() {
    let game = Game::with_field("{ \"size\": 600 }\n");
    // 2000 blocks are 1 or 2 MB, by the shell: room for the history and 601² dots, and not for as many heights.
    let mut command = Command::new("sh");
    command
        .args(["-c", "ulimit -f 2000 && exec \"$0\" start --game . --port 0", SPAWNITED])
        .current_dir(game.root());
    let daemon = Daemon::start(&game, command);
    daemon.edit(raise(0, 0)).ok();
    let (text, files, mut socket) = (game.text("field"), game.files(""), daemon.follow());

    let too_much = json!({ "tool": "flatten", "all": true, "level": 123.456 });
    daemon.edit(too_much.clone()).refused(507, "write-failed").says("src/maps/field.json");
    assert_eq!((game.text("field"), game.files("")), (text, files));
    assert_eq!((daemon.revision(), daemon.height(0, 0)), (1, 1.0));

    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 2);
    socket.assert_mirrors(&daemon, &game);
    assert_eq!(socket.revisions_seen(), [2]);
}

#[test]
fn a_program_reading_the_file_never_sees_half_of_it() {
    let game = Game::flat();
    let daemon = game.start();
    thread::scope(|scope| {
        let editing = scope.spawn(|| (0..100).for_each(|_| drop(daemon.edit(raise(0, 0)).ok())));
        while !editing.is_finished() {
            assert_eq!(game.json("field")["size"], 64);
        }
    });
}

#[test]
fn an_answered_edit_outlives_a_kill() {
    let game = Game::flat();
    for round in 1..=5 {
        let answer = game.start().edit(raise(0, 0)).ok();
        assert!(answer["revision"] == round && game.json("field")["revision"] == round, "{answer}");
    }
    assert_eq!(game.start().height(0, 0), 5.0);
}
