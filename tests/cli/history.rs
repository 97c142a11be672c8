use serde_json::json;

use crate::{bridge::Bridge, game::Game};

fn raise(game: &Game, at: &str, actor: &str) {
    game.run(&format!("map terrain sculpt --at {at} --radius 3 --height 1 --actor {actor}")).exits(0);
}

#[test]
fn undo_takes_back_ones_own_edit_alone_and_redo_brings_it_back_after_a_restart() {
    let game = Game::flat();
    raise(&game, "0,0", "cli");
    raise(&game, "20,0", "other");
    game.run("map undo --dry-run").exits(0).prints("field, dry run");
    assert_eq!(game.height("0,0"), 1.0);
    game.run("map undo").exits(0).prints("field, revision 3");
    assert_eq!([game.height("0,0"), game.height("20,0")], [0.0, 1.0]);
    game.run("map undo").exits(1).complains("nothing to undo");
    game.run("stop").exits(0);
    game.run("map redo").exits(0).prints("revision 4");
    assert_eq!(game.height("0,0"), 1.0);
}

#[test]
fn an_undo_under_anothers_work_is_refused_unless_forced() {
    let game = Game::flat();
    raise(&game, "0,0", "cli");
    raise(&game, "0,0", "other");
    game.run("map undo").exits(1).complains("other");
    game.run("map undo --force").exits(0).complains("overwrote");
    assert_eq!(game.height("0,0"), 0.0);
}

#[test]
fn chosen_revisions_are_undone_together_and_the_history_says_so_a_page_at_a_time() {
    let game = Game::flat();
    for (at, actor) in [("0,0", "a&b"), ("10,0", "cli"), ("20,0", "a&b")] {
        raise(&game, at, actor);
    }
    game.run("map undo --revisions 1,x").exits(2).complains("whole numbers");
    game.run("map undo --revisions 1,3").exits(0).prints("revision 4");
    assert_eq!(["0,0", "10,0", "20,0"].map(|at| game.height(at)), [0.0, 1.0, 0.0]);
    let page = game.run("map history --actor-only a&b --limit 1").exits(0);
    page.prints("\n3 ").prints("a&b: raised").prints("(undone by 4)").prints("give --before 3");
    let commits = game.json("map history --actor-only a&b --before 3")["commits"].take();
    assert_eq!((commits.as_array().unwrap().len(), &commits[0]["revision"]), (1, &json!(1)));
}

#[test]
fn who_lists_each_socket_with_its_cursor() {
    let game = Game::flat();
    game.run("map who").exits(0).prints("nobody");
    let mut follower = game.follow("field");
    follower.send(&json!({ "type": "cursor", "at": [3, -4], "tool": "smooth", "radius": 6 }));
    follower.next("presence");
    game.run("map who").exits(0).prints("1 connected\nws, at 3,-4, with smooth, radius 6 m");
}

#[test]
fn an_agent_undoes_and_redoes_its_own_work_and_reads_the_history() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    bridge.call("edit_terrain", json!({ "tool": "sculpt", "at": [0, 0], "height": 1 })).unwrap();
    raise(&game, "20,0", "cli");
    bridge.call("map_undo", json!({ "redo": false })).unwrap();
    assert_eq!([game.height("0,0"), game.height("20,0")], [0.0, 1.0]);
    bridge.call("map_undo", json!({ "redo": true })).unwrap();
    bridge.call("map_undo", json!({ "revisions": [2] })).unwrap();
    assert_eq!([game.height("0,0"), game.height("20,0")], [1.0, 0.0]);
    let told = bridge.call("map_history", json!({ "actorOnly": "cli" })).unwrap();
    assert!(told.lines().count() == 2 && told.ends_with("(undone by 5)"), "{told}");
    assert!(bridge.call("map_undo", json!({ "redo": "yes" })).unwrap_err().contains("redo"));
}
