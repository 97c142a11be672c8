//! Edits that arrive while git is at work.

use std::{fs, thread, time::Duration};

use serde_json::json;

use crate::rig::{Daemon, Game, SPAWNITED, eventually, raise, with};

/// On `main`, which has raised (-9, -9), where `other` has raised (9, 9). A merge of the map says that it has
/// begun, and then takes `seconds`.
fn diverged(seconds: &str) -> (Game, Daemon) {
    let game = Game::flat();
    game.put(".gitattributes", "src/maps/*.json merge=slow\n");
    game.put(".gitignore", "merging\n");
    game.commit();
    let driver =
        format!("touch merging; sleep {seconds}; '{SPAWNITED}' git merge-driver %O %A %B %P %S %X %Y");
    let config = fs::read_to_string(game.path(".git/config")).unwrap();
    game.put(".git/config", &format!("{config}[merge \"slow\"]\ndriver = \"{driver}\"\n"));
    let daemon = game.start();
    for (switch, at) in [("switch -q -c other", 9), ("switch -q main", -9)] {
        game.git(switch);
        daemon.edit(raise(at, at)).ok();
        game.git("commit -q -a -m raised");
    }
    (game, daemon)
}

fn edit_during(game: &Game, daemon: &Daemon, line: &str) {
    thread::scope(|scope| {
        scope.spawn(|| game.git(line));
        eventually("git is merging", || game.path("merging").exists());
        daemon.edit(raise(0, 0)).ok();
    });
}

#[test]
fn an_edit_during_a_merge_lands_on_top_of_it_however_long_the_merge_takes() {
    for seconds in ["0.3", "3.5"] {
        let (game, daemon) = diverged(seconds);
        edit_during(&game, &daemon, "merge -q --no-edit other");
        daemon.read("check");
        eventually("the edit is in the merged map", || daemon.height(0, 0) == 1.0);
        daemon.stop();
        let daemon = game.start();
        assert_eq!([-9, 0, 9].map(|at| daemon.height(at, at)), [1.0; 3], "{seconds}");
        daemon.post("/maps/field/undo", "").ok();
        assert_eq!([-9, 0, 9].map(|at| daemon.height(at, at)), [1.0, 0.0, 1.0], "{seconds}");
    }
}

#[test]
fn an_edit_during_the_pop_of_a_stash_lands_on_top_of_it() {
    let (game, daemon) = diverged("0.3");
    daemon.edit(raise(5, 5)).ok();
    game.git("stash -q");
    game.git("switch -q other");
    edit_during(&game, &daemon, "stash pop -q");
    assert_eq!([0, 5, 9].map(|at| daemon.height(at, at)), [1.0; 3]);
}

#[test]
fn each_of_a_steady_stream_of_edits_is_in_the_map_or_in_a_stash() {
    let (game, daemon) = diverged("0");
    let stashing = thread::scope(|scope| {
        let stream =
            scope.spawn(|| (0..150).for_each(|it| drop(daemon.edit(raise(it % 15, 11 + it / 15)).ok())));
        let mut stashes = 0;
        while !stream.is_finished() {
            stashes += u32::from(game.try_git("stash -q").status.success());
            thread::sleep(Duration::from_millis(1100));
        }
        stashes
    });
    assert!(stashing > 0);
    daemon.stop();
    while !game.git("stash list").is_empty() {
        game.try_git("commit -q -a -m kept");
        game.git("stash pop -q");
    }
    let daemon = game.start();
    let lost: Vec<i32> = (0..150).filter(|it| daemon.height(it % 15, 11 + it / 15) != 1.0).collect();
    assert_eq!(lost, [0; 0]);
}

#[test]
fn a_lock_that_stays_stops_no_work_and_a_deliberate_reset_still_discards() {
    let (game, daemon) = diverged("0");
    for (is_locked, discard) in [(true, "reset -q --hard"), (false, "reset -q --hard"), (true, "restore src")]
    {
        if is_locked {
            game.put(".git/index.lock", "");
        }
        (0..20).for_each(|_| drop(daemon.edit(raise(0, 0)).ok()));
        assert_eq!(daemon.height(0, 0), 20.0);
        let _ = fs::remove_file(game.path(".git/index.lock"));
        game.git(discard);
        daemon.edit(json!({ "tool": "sea", "level": -1 })).ok();
        assert_eq!(daemon.height(0, 0), 0.0, "{discard}");
    }
}

#[test]
fn edits_that_a_slow_merge_overwrites_are_made_again_by_the_next_daemon_beside_their_namesakes() {
    let (game, daemon) = diverged("4");
    let work = |x| {
        let layer = json!({ "tool": "layer", "action": "add", "name": "hills" });
        let prop = json!({ "tool": "place", "props": [{ "kind": "box", "at": [x, 0] }] });
        for edit in [layer, with(raise(x, 0), json!({ "layer": "hills" })), prop] {
            daemon.edit(edit).ok();
        }
    };
    game.git("switch -q other");
    work(20);
    game.git("commit -q -a -m hills");
    game.git("switch -q main");
    thread::scope(|scope| {
        scope.spawn(|| game.git("merge -q --no-edit other"));
        eventually("git is merging", || game.path("merging").exists());
        work(-20);
        daemon.signal("TERM");
    });
    drop(daemon);

    let daemon = game.start();
    eventually("both hills stand", || [-20, 20].map(|x| daemon.height(x, 0)) == [1.0; 2]);
    assert_eq!(game.json("field")["props"].as_object().unwrap().len(), 2);
    daemon.stop();
    game.git("reset -q --hard");
    assert_eq!(game.start().height(-20, 0), 0.0);
}
