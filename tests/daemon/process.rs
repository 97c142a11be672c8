//! Starting, finding and stopping the daemon.

use std::{fs, net::TcpListener};

use serde_json::json;
use tungstenite::{Message, protocol::frame::coding::CloseCode};

use crate::rig::{Daemon, Game, Reply, eventually, raise};

#[test]
fn start_says_where_it_listens_and_stop_takes_that_back() {
    let game = Game::flat();
    let mut daemon = game.start();
    let health = daemon.get("/health").ok();
    let url = format!("http://{}", daemon.host);
    assert_eq!(
        game.address(),
        json!({ "url": url, "pid": daemon.pid(), "version": env!("CARGO_PKG_VERSION") })
    );
    assert!(health["pid"] == daemon.pid() && health["game"] == game.root().to_str().unwrap(), "{health}");

    eventually("it greets", || daemon.output().contains("Stop"));
    let greeting = daemon.output();
    let (address, body) = greeting.split_once("curl ").unwrap().1.split_once(" -d '").unwrap();
    let path = address.strip_prefix(&url.replace("127.0.0.1", "localhost")).unwrap();
    assert_eq!(daemon.post(path, body.split('\'').next().unwrap()).ok()["map"], "field");

    let mut socket = daemon.follow();
    assert!(game.command("stop").output().unwrap().status.success());
    assert!(matches!(socket.wire.read(), Ok(Message::Close(Some(frame))) if frame.code == CloseCode::Away));
    assert!(daemon.exit().success() && game.address().is_null());
}

#[test]
fn a_second_start_says_where_the_first_is_and_a_dead_ones_lock_is_taken_over() {
    let game = Game::flat();
    let first = game.start();
    for line in ["start", "start --detach"] {
        let mut second = Daemon::spawn(game.command(line));
        assert_eq!(second.exit().code(), Some(1));
        assert!(second.output().contains(&first.host), "{}", second.output());
    }
    assert_eq!(game.address()["pid"], first.pid());
    first.edit(raise(0, 0)).ok();

    drop(first);
    assert!(game.address().is_object());
    assert_eq!(game.start().edit(raise(0, 0)).ok()["revision"], 2);
}

#[test]
fn of_daemons_started_together_one_stays() {
    let game = Game::flat();
    let mut daemons = [(); 5].map(|()| Daemon::spawn(game.command("start")));
    eventually("four have left", || daemons.iter_mut().map(Daemon::has_exited).filter(|&it| it).count() == 4);
    let survivor = daemons.iter_mut().position(|daemon| !daemon.has_exited()).unwrap();
    eventually("the last one listens", || game.address()["pid"] == daemons[survivor].pid());
}

#[test]
fn a_daemon_whose_lock_was_cleaned_away_and_taken_exits() {
    let game = Game::flat();
    let mut first = game.start();
    first.edit(raise(0, 0)).ok();
    first.signal("STOP");
    eventually("the folder is gone", || fs::remove_dir_all(game.path(".spawnite")).is_ok());
    let second = game.start();
    first.signal("CONT");
    assert_eq!(first.exit().code(), Some(1));
    assert_eq!(game.address()["pid"], second.pid());
    assert_eq!(second.edit(raise(0, 0)).ok()["revision"], 2);
}

#[test]
fn a_daemon_whose_game_is_deleted_exits_and_does_not_make_it_again() {
    let game = Game::flat();
    let (root, mut daemon) = (game.root(), game.start());
    daemon.edit(raise(0, 0)).ok();
    eventually("the game is gone", || fs::remove_dir_all(&root).is_ok());
    assert_eq!(daemon.exit().code(), Some(1));
    assert!(!root.exists());
}

#[test]
fn a_detached_daemon_listens_once_start_returns_and_keeps_its_flags() {
    let game = Game::flat();
    let started = game.command("start --detach --allow-origin http://localhost:5173").output().unwrap();
    assert!(started.status.success());
    let url = game.address()["url"].as_str().unwrap().to_owned();
    assert!(String::from_utf8(started.stdout).unwrap().contains(url.rsplit(':').next().unwrap()));
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let edit = agent.post(format!("{url}/maps/field/terrain")).header("origin", "http://localhost:5173");
    edit.send(raise(0, 0).to_string()).unwrap();
    assert!(fs::read_to_string(game.path(".spawnite/daemon.log")).unwrap().contains("raised 1 point"));
}

#[test]
fn an_idle_daemon_exits_but_not_while_a_socket_is_open() {
    let (watched, alone) = (Game::flat(), Game::flat());
    let mut kept = Daemon::start(&watched, watched.command("start --idle-exit 3"));
    let socket = kept.follow();
    // Started later and with longer to wait, this one is the clock.
    let mut idle = Daemon::spawn(alone.command("start --idle-exit 4"));
    assert!(idle.exit().success() && alone.address().is_null());
    assert!(!kept.has_exited());
    drop(socket);
    assert!(kept.exit().success());
}

#[test]
fn the_game_is_the_nearest_folder_upward_with_maps_unless_one_is_given() {
    let (game, bare) = (Game::flat(), Game::empty());
    let inner = game.path("src/scenes/town");
    fs::create_dir_all(&inner).unwrap();
    let mut upward = game.command("start");
    upward.current_dir(&inner);
    Daemon::start(&game, upward).describe();
    Daemon::start(&bare, bare.command("start")).get("/maps/field").refused(404, "unknown-map");

    let _given = Daemon::spawn(game.command("start --game src/scenes/town"));
    eventually("the given folder is the game", || inner.join(".spawnite/daemon.json").exists());
    let mut misspelt = Daemon::spawn(game.command("start --game nowhere"));
    assert_eq!(misspelt.exit().code(), Some(1));
    assert!(misspelt.output().contains("nowhere") && !game.path("nowhere").exists());
}

#[test]
fn a_port_that_was_asked_for_and_is_taken_is_an_error() {
    let (game, taken) = (Game::flat(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    for flag in ["", "--detach"] {
        let mut daemon = Daemon::spawn(game.command(&format!("start --port {port} {flag}")));
        assert_eq!(daemon.exit().code(), Some(1));
        assert!(
            daemon.output().contains(&format!(":{port}")) && game.address().is_null(),
            "{}",
            daemon.output()
        );
    }
}

#[test]
fn with_no_port_asked_for_each_daemon_takes_the_next_free_one() {
    let games = [Game::empty(), Game::empty()];
    let daemons = games.each_ref().map(|game| {
        let mut command = game.command("start");
        command.env_remove("SPAWNITE_PORT");
        Daemon::start(game, command)
    });
    let ports =
        daemons.each_ref().map(|daemon| daemon.host.rsplit(':').next().unwrap().parse::<u16>().unwrap());
    assert!(ports.iter().all(|port| (7433..7533).contains(port)) && ports[0] != ports[1], "{ports:?}");
}

#[test]
fn a_signal_finishes_the_queued_writes_and_answers_them() {
    for signal in ["TERM", "INT"] {
        let game = Game::with_field("{ \"size\": 256 }");
        let mut daemon = game.start();
        let mut socket = daemon.follow();
        let slow = json!({ "tool": "smooth", "along": vec![[60, 60]; 100], "radius": 50 });
        let body = json!({ "edits": [slow, raise(-100, -100)] }).to_string();
        let request = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let waiting = [(); 8].map(|()| daemon.send("/maps/field/terrain", &request));
        socket.next("delta");
        daemon.signal(signal);

        // One that had not reached the queue, or not finished in a second, is refused, and must then not have landed.
        let replies = waiting.into_iter().filter_map(Reply::read);
        let (landed, turned_away): (Vec<_>, Vec<_>) = replies.partition(|reply| reply.status == 200);
        for reply in turned_away {
            reply.refused(reply.status, if reply.status == 503 { "busy" } else { "cancelled" });
        }
        assert!(daemon.exit().success() && game.address().is_null());
        assert!(landed.len() > 1);
        assert_eq!(game.start().height(-100, -100), landed.len() as f64);
    }
}
