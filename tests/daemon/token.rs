//! Beyond loopback every request needs the token. These tests still connect through 127.0.0.1 alone.

use std::{fs, io::Write, os::unix::fs::PermissionsExt};

use crate::rig::{Daemon, Game, Reply, Socket, eventually, raise};

const START: &str = "start --game . --host 0.0.0.0 --port 0";

fn token_of(game: &Game) -> String {
    game.address()["token"].as_str().unwrap().into()
}

fn start(game: &Game, flags: &str) -> (Daemon, String) {
    let daemon = Daemon::start(game, game.command(&format!("{START} {flags}")));
    assert!(daemon.host.starts_with("127.0.0.1:"));
    (daemon, token_of(game))
}

/// As a browser opens a page, but with no redirect followed.
fn browse(daemon: &Daemon, path: &str) -> Reply {
    let mut stream = daemon.connect();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {}\r\nAccept: text/html\r\n\r\n", daemon.host).unwrap();
    Reply::read(stream).unwrap()
}

#[test]
fn with_no_token_or_a_wrong_one_every_route_is_refused() {
    let game = Game::flat();
    let (daemon, token) = start(&game, "");
    for path in ["/", "/health", "/docs", "/openapi.yaml", "/maps", "/maps/field/history", "/nowhere"] {
        let reply = daemon.get(path);
        reply.refused(401, "unauthorized").says("Bearer");
        assert_eq!(reply.header("www-authenticate"), "Bearer");
    }
    daemon.post("/stop", "").refused(401, "unauthorized");
    assert_eq!(daemon.request("OPTIONS", "/maps/field", &[], "").text(), "");
    assert_eq!(Socket::try_open(&daemon, "/maps/field/ws", &[]).err().unwrap().status, 401);
    let (port, edit) = (daemon.host.rsplit(':').next().unwrap(), raise(0, 0).to_string());
    for wrong in ["", &token[1..], &token[..31], &format!("{token}0"), &"0".repeat(32)] {
        let (bearer, cookie) = (format!("Bearer {wrong}"), format!("spawnite-{port}={wrong}"));
        let headers = [("authorization", bearer.trim()), ("cookie", &cookie)];
        let reply = daemon.request("POST", &format!("/maps/field/terrain?token={wrong}"), &headers, &edit);
        reply.refused(401, "unauthorized");
        assert!(!reply.text().contains(&token));
    }
    assert!(!game.text("field").contains("terrain"));
}

#[test]
fn the_token_is_taken_as_a_bearer_in_the_query_and_as_the_links_cookie() {
    let game = Game::flat();
    let (daemon, token) = start(&game, "");
    let opened = browse(&daemon, &format!("/?map=field&token={token}"));
    assert_eq!((opened.status, opened.header("location")), (303, "/?map=field"));
    let (cookie, attributes) = opened.header("set-cookie").split_once(';').unwrap();
    assert!(attributes.contains("HttpOnly") && attributes.contains("SameSite"));

    let (bearer, cookies) = (format!("bearer {token}"), format!("theme=dark; {cookie}"));
    for header in [("authorization", &*bearer), ("cookie", &cookies)] {
        daemon.request("POST", "/maps/field/terrain", &[header], &raise(0, 0).to_string()).ok();
        Socket::try_open(&daemon, "/maps/field/ws", &[header]).ok().unwrap().next("snapshot");
    }
    assert_eq!(daemon.get(&format!("/maps/field/query?token={token}&at=0,0")).ok()["height"], 2.0);
    Socket::open(&daemon, &format!("/maps/field/ws?grids=none&token={token}")).next("snapshot");
}

#[test]
fn the_token_lets_no_foreign_page_in_and_an_allowed_origin_is_matched_exactly() {
    let game = Game::flat();
    let (daemon, token) = start(&game, "--allow-origin http://game.invalid:5173");
    let path = format!("/maps/field?token={token}");
    let from = |origin| daemon.request("GET", &path, &[("origin", origin)], "");
    assert_eq!(
        from("http://game.invalid:5173").header("access-control-allow-origin"),
        "http://game.invalid:5173"
    );
    for origin in [
        "https://game.invalid:5173",
        "http://game.invalid",
        "http://game.invalid:51730",
        "http://my.game.invalid:5173",
        "http://game.invalid:5173.other.invalid",
        "null",
    ] {
        from(origin).refused(403, "forbidden");
    }
    // Another machine names this one by an address. Only the header says so here.
    let port = daemon.host.rsplit(':').next().unwrap();
    let (address, name) = (format!("192.0.2.1:{port}"), format!("game.invalid:{port}"));
    daemon.request("GET", &path, &[("host", &address), ("origin", &format!("http://{address}"))], "").ok();
    daemon.request("GET", &path, &[("host", &name)], "").refused(403, "forbidden");
}

#[test]
fn start_prints_the_link_and_its_qr_code_and_the_token_is_private_and_outlives_a_restart() {
    let game = Game::flat();
    let (daemon, token) = start(&game, "");
    eventually("the QR code is printed", || {
        daemon.output().lines().filter(|it| it.contains('█')).count() > 14
    });
    let port = daemon.host.rsplit(':').next().unwrap();
    assert!(daemon.output().contains(&format!(":{port}/?token={token}")) && token.len() >= 32);
    for file in [".spawnite/token", ".spawnite/daemon.json"] {
        assert_eq!(fs::metadata(game.path(file)).unwrap().permissions().mode() & 0o777, 0o600);
    }
    daemon.stop();
    assert_eq!(start(&game, "").1, token);
    fs::remove_file(game.path(".spawnite/token")).unwrap();
    assert_ne!(start(&game, "").1, token);

    let daemon = game.start();
    assert!(game.address().get("token").is_none() && daemon.get("/maps").status == 200);
}

#[test]
fn the_token_stays_out_of_the_most_talkative_log_and_the_commands_find_it_themselves() {
    let game = Game::flat();
    let started = game.command(&format!("{START} --detach")).env("SPAWNITE_LOG", "trace").output().unwrap();
    let (token, url) = (token_of(&game), game.address()["url"].as_str().unwrap().to_owned());
    assert!(String::from_utf8(started.stdout).unwrap().contains(&format!("?token={token}")));
    let host = url.strip_prefix("http://").unwrap();
    for (path, header) in [
        (format!("/?token={token}"), "Accept: text/html".into()),
        (format!("/nowhere?token={token}"), "Accept: */*".into()),
        ("/maps".into(), format!("Authorization: Bearer {token}")),
    ] {
        let mut stream = std::net::TcpStream::connect(host).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\n{header}\r\n\r\n").unwrap();
        let reply = Reply::read(stream).unwrap();
        assert!(reply.status != 401 && !reply.text().contains(&token));
    }
    tungstenite::connect(format!("ws://{host}/maps/field/ws?token={token}")).unwrap().0.read().unwrap();
    for line in ["status", "map describe", "stop"] {
        let output = game.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
    }
    let log = fs::read_to_string(game.path(".spawnite/daemon.log")).unwrap();
    assert!(log.contains("/nowhere") && !log.contains(&token));
}
