//! Host and Origin. Every request here goes to the test's own daemon; only its headers name others.

use crate::rig::{Daemon, Game, Reply, Socket, raise};

fn edit_with(daemon: &Daemon, header: (&str, &str)) -> Reply {
    daemon.request("POST", "/maps/field/terrain", &[header], &raise(0, 0).to_string())
}

#[track_caller]
fn assert_kept_out(daemon: &Daemon, header: (&'static str, &str)) {
    edit_with(daemon, header).refused(403, "forbidden");
    for (method, path) in
        [("GET", "/"), ("GET", "/maps"), ("GET", "/docs/"), ("OPTIONS", "/maps"), ("POST", "/stop")]
    {
        let reply = daemon.request(method, path, &[header], "");
        reply.refused(403, "forbidden");
        assert_eq!(reply.header("access-control-allow-origin"), "");
    }
    Socket::try_open(daemon, "/maps/field/ws", &[header]).err().unwrap().refused(403, "forbidden");
}

#[track_caller]
fn assert_let_in(daemon: &Daemon, header: (&'static str, &str)) {
    edit_with(daemon, header).ok();
    Socket::try_open(daemon, "/maps/field/ws", &[header]).ok().unwrap().next("snapshot");
}

#[test]
fn only_the_daemons_own_host_and_origin_are_let_in() {
    let game = Game::flat();
    let daemon = game.start();
    let port = daemon.host.rsplit(':').next().unwrap();
    let foreign = [
        "other.invalid:PORT",
        "localhost.other.invalid:PORT",
        "localhost:PORT.other.invalid",
        "localhost:1",
        "localhost",
    ];
    for host in foreign.map(|host| host.replace("PORT", port)) {
        assert_kept_out(&daemon, ("host", &host));
        assert_kept_out(&daemon, ("origin", &format!("http://{host}")));
    }
    for origin in ["null", "", &format!("https://localhost:{port}")] {
        assert_kept_out(&daemon, ("origin", origin));
    }
    assert_eq!(daemon.revision(), 0);

    for host in ["localhost", "LocalHost", "127.0.0.1", "[::1]"].map(|name| format!("{name}:{port}")) {
        assert_let_in(&daemon, ("host", &host));
        assert_let_in(&daemon, ("origin", &format!("http://{host}")));
    }
}

#[test]
fn an_allowed_origin_is_let_in_and_may_read_the_replies() {
    let game = Game::flat();
    let flags = "start --allow-origin http://localhost:5173/ --allow-origin HTTPS://Game.invalid:443";
    let daemon = Daemon::start(&game, game.command(flags));
    for origin in ["http://localhost:5173", "https://game.invalid"] {
        assert_let_in(&daemon, ("origin", origin));
        let asks = [
            ("origin", origin),
            ("access-control-request-method", "POST"),
            ("access-control-request-headers", "content-type"),
        ];
        let preflight = daemon.request("OPTIONS", "/maps/field/terrain", &asks, "");
        assert_eq!(preflight.header("access-control-allow-headers"), "content-type");
        let [export, refusal] =
            ["/maps/field/export/r32", "/maps/none"].map(|path| daemon.request("GET", path, &asks[..1], ""));
        assert!(export.header("access-control-expose-headers").contains("spawnite-revision"));
        for reply in [preflight, export, refusal] {
            assert_eq!(reply.header("access-control-allow-origin"), origin);
        }
    }
    assert_kept_out(&daemon, ("origin", "http://localhost:5174"));
    assert_kept_out(&daemon, ("host", "localhost:5173"));
}

#[test]
fn a_wildcard_or_a_page_is_no_origin() {
    let game = Game::flat();
    for origin in ["*", "http://*.game.invalid", "localhost:5173", "http://localhost:5173/editor", "null"] {
        let mut daemon = Daemon::spawn(game.command(&format!("start --allow-origin {origin}")));
        assert_eq!(daemon.exit().code(), Some(2));
        assert!(daemon.output().contains("an origin is"));
    }
}

#[test]
fn no_other_page_may_frame_a_page_that_can_edit() {
    let game = Game::flat();
    let daemon = game.start();
    for path in ["/", "/docs/"] {
        assert!(
            daemon.get(path).header("content-security-policy").contains("frame-ancestors 'self'"),
            "{path}"
        );
    }
}
