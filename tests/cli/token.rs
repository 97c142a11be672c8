use serde_json::{Value, json};

use crate::{
    bridge::Bridge,
    game::{Game, Ran, SPAWNITE, SPAWNITED},
};

/// A game whose daemon needs a token, with its loopback address and the token.
fn guarded() -> (Game, String, String) {
    let game = Game::flat();
    Ran::of(&mut game.command(SPAWNITED, "start --detach --host 0.0.0.0 --port 0")).exits(0);
    let address: Value = serde_json::from_str(&game.read(".spawnite/daemon.json")).unwrap();
    let [url, token] = ["url", "token"].map(|key| address[key].as_str().unwrap().to_owned());
    assert!(url.starts_with("http://127.0.0.1:"), "{url}");
    (game, url, token)
}

#[test]
fn in_its_game_a_command_and_the_bridge_find_the_token_themselves() {
    let (game, url, token) = guarded();
    game.run("map terrain sculpt --at 0,0 --height 1").exits(0);
    game.run(&format!("map list --url {url}")).exits(0);
    Bridge::start(&game, "", "agent").call("map_undo", json!({ "revisions": [1] })).unwrap();
    assert_eq!(game.json("status")["link"], format!("{url}/?token={token}"));
    game.run("stop").exits(0).prints("stopped");
}

#[test]
fn from_elsewhere_the_token_comes_in_the_link_or_the_environment_and_no_error_shows_it() {
    let ((_game, url, token), elsewhere) = (guarded(), Game::empty());
    let list = format!("map list --url {url}");
    elsewhere.run(&list).exits(1).complains("needs its token").complains("SPAWNITE_TOKEN");
    elsewhere.run(&format!("{list}/?map=field&token={token}")).exits(0).prints("field");
    Ran::of(elsewhere.command(SPAWNITE, &list).env("SPAWNITE_TOKEN", &token)).exits(0).prints("field");
    for (line, code) in [
        (format!("{list}/?token={token}0"), 1),
        (format!("{list}/nowhere?token={token}"), 1),
        (format!("{list}/token={token}"), 2),
        (format!("{list}/?token={token} --game ."), 1),
        (format!("{list}/?token={token}").replace("http:", "ftp:"), 2),
    ] {
        let ran = elsewhere.run(&line).exits(code);
        assert!(!format!("{ran:?}").contains(&token), "{ran:?}");
    }
}
