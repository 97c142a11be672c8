//! What the landscape tools need of the daemon: progress, cancelling, previews, stamps and sketches.

use std::{fs, thread};

use serde_json::{Value, json};

use crate::rig::*;

/// Minutes of work, were it left to run.
fn long_erosion() -> Value {
    json!({ "tool": "hydro", "all": true, "passes": 100_000, "id": "rain", "actor": "ada" })
}

fn hills() -> Game {
    Game::with_field(r#"{ "size": 256, "hills": { "amplitude": 30 } }"#)
}

fn work(daemon: &Daemon) -> Value {
    daemon.get("/work").ok()["work"].take()
}

fn wait_for_progress(daemon: &Daemon) {
    eventually("the erosion is under way", || work(daemon)[0]["done"].as_f64() > Some(0.0));
}

#[test]
fn an_erosion_tells_its_progress_and_is_cancelled_by_its_id_with_the_file_unchanged() {
    let game = hills();
    let (daemon, before) = (game.start(), game.text("field"));
    thread::scope(|scope| {
        let erosion = scope.spawn(|| daemon.edit(long_erosion()));
        wait_for_progress(&daemon);
        let listed = &work(&daemon)[0];
        assert_eq!([&listed["id"], &listed["map"], &listed["actor"]], ["rain", "field", "ada"]);
        daemon.request("DELETE", "/work/rain", &[], "").ok();
        erosion.join().unwrap().refused(409, "cancelled");
    });
    assert_eq!((game.text("field"), work(&daemon)), (before, json!([])));
    daemon.request("DELETE", "/work/rain", &[], "").refused(404, "not-found").says("rain");
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 1);
}

#[test]
fn hanging_up_cancels_an_erosion() {
    let game = hills();
    let (daemon, body) = (game.start(), long_erosion().to_string());
    let connection =
        daemon.send("/maps/field/terrain", &format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    wait_for_progress(&daemon);
    drop(connection);
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 1);
}

fn middle(socket: &Socket) -> f32 {
    socket.ground[&0][socket.ground[&0].len() / 2]
}

#[test]
fn a_preview_shows_on_its_own_socket_over_later_commits_until_it_is_replaced_dropped_or_applied() {
    let game = Game::flat();
    let daemon = game.start();
    let (mut ours, mut theirs) = (daemon.follow(), daemon.follow());
    ours.watch_all(0);
    theirs.watch_all(0);
    let hill = |height| json!({ "tool": "sculpt", "at": [0, 0], "height": height });
    let answer = ours.ask(json!({ "type": "preview", "edit": hill(3) }), "answer");
    assert_eq!((middle(&ours), middle(theirs.catch_up()), daemon.revision()), (3.0, 0.0, 0));
    assert!(answer["answer"]["summary"].as_str().unwrap().contains("3 m"));
    ours.ask(json!({ "type": "preview", "edit": hill(5) }), "answer");
    daemon.edit(hill(1)).ok();
    assert_eq!(middle(ours.catch_up()), 6.0);

    ours.ask(json!({ "type": "preview", "edit": { "tool": "ramp", "along": [[0, 0], [0, 0]] } }), "error");
    assert_eq!(middle(&ours), 1.0, "a refused preview leaves none");
    ours.ask(json!({ "type": "preview", "edit": hill(5) }), "answer");
    ours.ask(json!({ "type": "preview" }), "ground");
    assert_eq!(middle(&ours), 1.0);
    ours.ask(json!({ "type": "preview", "edit": hill(5) }), "answer");
    ours.ask(json!({ "type": "edit", "edit": hill(5) }), "answer");
    assert_eq!((middle(&ours), daemon.height(0, 0)), (6.0, 6.0));
}

#[test]
fn a_game_s_own_image_is_listed_and_stamped_by_its_path_or_its_name() {
    let game = Game::flat();
    game.put("stamps/broken.png", "not an image");
    let ramp = image::ImageBuffer::from_fn(2, 2, |x, _| image::Luma([30_000 + 256 * x as u16]));
    ramp.save(game.path("stamps/tilt.png")).unwrap();
    image::GrayImage::new(4098, 1).save(game.path("wide.png")).unwrap();
    let daemon = game.start();
    assert_eq!(daemon.get("/stamps").ok()["own"], json!(["stamps/broken.png", "stamps/tilt.png"]));

    let stamp = |name| {
        daemon.edit(json!({ "tool": "stamp", "stamp": name, "rect": [[0, 0], [8, 8]], "height": 655.35 }))
    };
    stamp("stamps/tilt.png").ok();
    assert_eq!([0, 4, 8].map(|x| daemon.height(x, 3)), [300.0, 301.28, 302.56], "all 16 bits count");
    stamp("tilt").ok();
    assert_eq!(daemon.height(0, 0), 600.0);
    stamp("broken").refused(400, "invalid-request").says("cannot be read");
    stamp("wide.png").refused(422, "limit").says("4097");
    stamp("stamps/tlit.png").refused(422, "unknown-stamp").says("stamps/tilt.png");
    stamp("../tilt.png").refused(400, "invalid-request").says("outside the game");
}

#[test]
fn two_drafts_each_save_their_own_lake() {
    let game = Game::with_field(r#"{ "size": 64, "sea": -9 }"#);
    let daemon = game.start();
    for (draft, x) in [("west", -15), ("east", 15)] {
        let edits =
            json!([{ "tool": "sculpt", "at": [x, 0], "height": -2 }, { "tool": "lake", "at": [x, 0] }]);
        daemon.edit(json!({ "edits": edits, "draft": draft })).ok();
    }
    for draft in ["west", "east"] {
        daemon.post(&format!("/maps/field/drafts/{draft}/save"), json!({})).ok();
    }
    assert_eq!([-15, 15].map(|x| daemon.read(&format!("query?at={x},0"))["depth"].take()), [1.9, 1.9]);
}

#[test]
fn a_new_map_is_sketched_and_costed_before_it_is_added() {
    let game = Game::empty();
    let (daemon, island) = (game.start(), json!({ "name": "isle", "size": 512, "style": "island" }));
    let sketch = daemon.post("/sketch", &island).ok();
    let costed = daemon.post("/maps", with(island.clone(), json!({ "dryRun": true }))).ok();
    assert!(fs::metadata(game.map_path("isle")).is_err());
    let added = daemon.post("/maps", &island).json(201);
    assert!(
        sketch["facts"] == costed["facts"]
            && costed["facts"] == added["facts"]
            && added["facts"]["points"] == 513 * 513
    );
    assert_eq!(game.json("isle")["landscape"]["style"], "island");
    daemon.post("/sketch", with(island, json!({ "size": 70000 }))).refused(422, "limit");
}
