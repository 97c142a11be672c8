//! Every refusal is problem details, and changes nothing.

use serde_json::json;

use crate::rig::{Game, Socket, field_with_sea, raise, with};

const MAP_ROUTES: [(&str, &str); 7] = [
    ("GET", ""),
    ("GET", "/query?at=0,0"),
    ("POST", "/query"),
    ("GET", "/check"),
    ("GET", "/export/r32"),
    ("POST", "/terrain"),
    ("GET", "/ws"),
];

#[test]
fn an_unknown_map_is_refused_on_every_route_with_the_name_that_was_meant() {
    let game = Game::flat();
    let daemon = game.start();
    for (method, route) in MAP_ROUTES {
        daemon
            .request(method, &format!("/maps/feild{route}"), &[], "")
            .refused(404, "unknown-map")
            .says("\"field\"");
    }
    Socket::try_open(&daemon, "/maps/feild/ws", &[]).err().unwrap().refused(404, "unknown-map");
}

#[test]
fn an_unknown_route_and_a_wrong_method_are_problems_too() {
    let game = Game::flat();
    let daemon = game.start();
    for path in
        ["/nowhere", "/maps/field/nothing", "/maps/field/export/doc", "/assets/none.js", "/docs/none.js"]
    {
        daemon.get(path).refused(404, "not-found");
    }
    let wrong = [
        ("GET", "/maps/field/terrain", "POST"),
        ("PUT", "/maps", "POST"),
        ("POST", "/maps/field/check", "GET"),
        ("POST", "/health", "GET"),
        ("POST", "/openapi.yaml", "GET"),
        ("GET", "/stop", "POST"),
    ];
    for (method, path, allowed) in wrong {
        let reply = daemon.request(method, path, &[], if method == "GET" { "" } else { "{}" });
        reply.refused(405, "method-not-allowed");
        assert!(reply.header("allow").contains(allowed));
    }
    daemon.get("/maps/field/ws").refused(400, "invalid-request").says("WebSocket");
}

#[test]
fn an_unknown_query_parameter_is_refused_on_every_route() {
    let game = Game::flat();
    let daemon = game.start();
    let of_map = MAP_ROUTES.map(|(method, route)| (method, format!("/maps/field{route}")));
    let others = [("GET", "/maps"), ("POST", "/maps"), ("GET", "/health"), ("POST", "/stop")];
    for (method, path) in of_map.into_iter().chain(others.map(|(method, path)| (method, path.into()))) {
        let path = format!("{path}{}dryRun=true", if path.contains('?') { '&' } else { '?' });
        let body = if method == "POST" { raise(0, 0).to_string() } else { String::new() };
        daemon.request(method, &path, &[], &body).refused(400, "invalid-request").says("dryRun");
    }
    assert_eq!(daemon.revision(), 0);
}

#[test]
fn a_bad_parameter_or_body_is_refused_with_its_cause() {
    let game = Game::flat();
    let daemon = game.start();
    for query in ["", "?at=", "?at=1", "?at=a,b", "?at=NaN,0", "?at=inf,0", "?at=0,0&at=1,1", "?at=%ff"] {
        daemon.get(&format!("/maps/field/query{query}")).refused(400, "invalid-request");
    }
    daemon.get("/maps/field/query?at=33,0").refused(422, "outside-map").says("32");
    for query in ["since=-1", "since=soon", "grids=some", "actor=", "actor=a%0Ab"] {
        let refused = Socket::try_open(&daemon, &format!("/maps/field/ws?{query}"), &[]).err().unwrap();
        refused.refused(400, "invalid-request").says(query.split('=').next().unwrap());
    }
    for path in ["/maps", "/maps/field/terrain", "/maps/field/query"] {
        for body in ["", "{", "[]", "null", "{}", "{tool:sculpt}", "{\"at\":1e999}", "\0"] {
            daemon.post(path, body).refused(400, "invalid-request");
        }
    }
    daemon
        .post("/maps", json!({ "name": "new", "sise": 8 }))
        .refused(400, "invalid-request")
        .says("\"size\"");
    daemon
        .post("/maps/field/query", json!({ "pionts": [] }))
        .refused(400, "invalid-request")
        .says("\"points\"");
    let edits = [
        (json!({ "radious": 3 }), "\"radius\""),
        (json!({ "tool": "scuplt" }), "\"sculpt\""),
        (json!({ "radius": "3" }), "radius"),
        (json!({ "strength": 0 }), "strength"),
        (json!({ "all": true }), "one place"),
        (json!({ "revision": -1 }), "revision"),
        (json!({ "actor": "two\nlines" }), "actor"),
    ];
    for (fault, cause) in edits {
        daemon.edit(with(raise(0, 0), fault)).refused(400, "invalid-request").says(cause);
    }
    daemon.edit(raise(99, 0)).refused(422, "outside-map").says("32");
    daemon.edit(json!({ "tool": "smooth", "region": "beach" })).refused(422, "unknown-region");
    assert_eq!(
        (game.files("src"), game.text("field")),
        (vec!["src/maps/field.json".into()], field_with_sea(0))
    );
}

#[test]
fn a_maps_name_never_reaches_a_file_outside_the_maps_folder() {
    let game = Game::flat();
    std::fs::write(game.path("src/outside.json"), field_with_sea(0)).unwrap();
    game.write("materials", "{ \"size\": 8 }");
    game.write(".hidden", "{ \"size\": 8 }");
    let daemon = game.start();
    let (before, whole, long) = (game.files("src"), game.path("src/outside"), "n".repeat(300));
    let names = [
        "../outside",
        "..\\outside",
        whole.to_str().unwrap(),
        "..",
        "materials",
        ".hidden",
        "field\0",
        &long,
    ];
    for name in names {
        let encoded: String = name.bytes().map(|byte| format!("%{byte:02X}")).collect();
        for (method, route) in MAP_ROUTES {
            daemon.request(method, &format!("/maps/{encoded}{route}"), &[], "").refused(404, "unknown-map");
        }
        daemon.post("/maps", json!({ "name": name })).refused(400, "invalid-request");
        daemon.post("/maps", json!({ "name": "copy", "from": name })).refused(404, "unknown-map");
    }
    for name in ["", "con", "LPT1.old", "a:b", "what?", " padded", "field.json", "two\nlines"] {
        daemon.post("/maps", json!({ "name": name })).refused(400, "invalid-request");
    }
    daemon.get("/maps/%FF").refused(400, "invalid-request");
    for path in [
        "/src/outside.json",
        "/../src/outside.json",
        "/assets/..%2F..%2Fpackage.json",
        "/docs/../../Cargo.toml",
    ] {
        daemon.get(path).refused(404, "not-found");
    }
    assert_eq!(game.files("src"), before);
}
