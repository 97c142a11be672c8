use std::{net::TcpListener, thread};

use crate::game::{Game, Ran, SPAWNITE};

#[test]
fn status_and_stop_start_no_daemon() {
    let game = Game::flat();
    game.run("status").exits(1).prints("no daemon runs");
    assert_eq!(game.run("status --json").exits(1).json()["code"], "no-daemon");
    game.run("stop").exits(0).prints("no daemon runs");
    assert!(!game.has(".spawnite"));
}

#[test]
fn one_daemon_serves_every_command_until_it_is_stopped() {
    let game = Game::flat();
    let url = game.url();
    let first = game.json("status");
    assert_eq!(first["game"], game.path().to_str().unwrap());
    game.run("map terrain flatten --at 0,0 --level 1").exits(0);
    game.run("status").exits(0).prints(&url).prints(&format!("pid {}", first["pid"]));

    game.run("stop").exits(0).prints("stopped");
    assert!(!game.has(".spawnite/daemon.json"));
    game.run("status").exits(1);
    assert_eq!(game.height("0,0"), 1.0);
    assert_ne!(game.json("status")["pid"], first["pid"]);
}

#[test]
fn commands_that_race_to_start_the_daemon_all_land() {
    let game = Game::flat();
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| game.run("map terrain sculpt --at 0,0 --height 1").exits(0));
        }
    });
    assert_eq!(game.height("0,0"), 6.0);
}

#[test]
fn a_copied_address_never_sends_an_edit_to_the_other_game() {
    let (original, copy) = (Game::flat(), Game::flat());
    original.url();
    copy.write(".spawnite/daemon.json", original.read(".spawnite/daemon.json"));
    copy.run("stop").exits(0).prints("no daemon runs");
    copy.run("map terrain flatten --at 0,0 --level 5").exits(0);
    original.run("status").exits(0);
    assert_eq!([original.height("0,0"), copy.height("0,0")], [0.0, 5.0]);
}

#[test]
fn a_dead_daemons_address_and_a_broken_one_are_passed_over() {
    let game = Game::flat();
    game.url();
    for left_behind in [game.read(".spawnite/daemon.json"), "{ \"url\": ".into()] {
        game.run("stop").exits(0);
        game.write(".spawnite/daemon.json", left_behind);
        assert_eq!(game.height("0,0"), 0.0);
    }
}

#[test]
fn the_game_is_found_upward_or_named_by_folder_or_address() {
    let (game, elsewhere) = (Game::flat(), Game::empty());
    let raise = "map terrain sculpt --at 0,0 --height 1";
    Ran::of(game.command(SPAWNITE, raise).current_dir(game.path().join("src/maps"))).exits(0);
    Ran::of(elsewhere.command(SPAWNITE, raise).arg("--game").arg(game.path().join("src/.."))).exits(0);
    elsewhere.run(&format!("{raise} --url {}/", game.url())).exits(0);
    elsewhere.run(&format!("{raise} --url {} --game .", game.url())).exits(1).complains("leave out");
    elsewhere.run(&format!("{raise} --game misspelt")).exits(1).complains("misspelt is no game");
    assert_eq!(game.height("0,0"), 3.0);
    assert!(!elsewhere.has(".spawnite") && !elsewhere.has("misspelt"));
}

#[test]
fn an_address_where_no_daemon_answers_starts_none() {
    let game = Game::flat();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let line = format!("map list --json --url {}", listener.local_addr().unwrap());
    thread::spawn(move || listener.incoming().for_each(drop));
    assert_eq!(game.run(&line).exits(1).json()["code"], "no-daemon");
    assert!(!game.has(".spawnite"));
}

#[test]
fn a_daemon_that_cannot_start_says_why() {
    let game = Game::flat();
    game.write(".spawnite", "a file where the folder should be");
    game.run("map list").exits(1).complains("no daemon answers").complains("File exists");
}

#[test]
fn a_proxy_in_the_environment_is_not_used() {
    let game = Game::flat();
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", proxy.local_addr().unwrap());
    let mut command = game.command(SPAWNITE, "map list");
    command
        .env("ALL_PROXY", &address)
        .env("http_proxy", &address)
        .env_remove("NO_PROXY")
        .env_remove("no_proxy");
    Ran::of(&mut command).exits(0);
    proxy.set_nonblocking(true).unwrap();
    assert!(proxy.accept().is_err());
}
