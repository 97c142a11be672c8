//! The questions, by GET and by POST.

use serde_json::json;

use crate::rig::Game;

#[test]
fn each_question_answers_alike_by_get_and_post_and_sees_a_draft() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(json!({ "tool": "flatten", "rect": [[-1, -99], [1, 99]], "level": 4, "draft": "ana" })).ok();
    for (name, query, body) in [
        (
            "route",
            "from=-9,0&to=9,0&maxSlope=30&avoid=0,5,2:-3,-3,3,-2",
            json!({ "from": [-9, 0], "to": [9, 0], "maxSlope": 30, "avoid": [[0, 5, 2], [-3, -3, 3, -2]] }),
        ),
        ("profile", "along=-9,0:9,0&count=3", json!({ "along": [[-9, 0], [9, 0]], "count": 3 })),
        (
            "mask",
            "where=%7B%22above%22:%5B-1,1%5D%7D&samples=4",
            json!({ "where": { "above": [-1, 1] }, "samples": 4 }),
        ),
        ("sight", "from=-9,0&to=9,0&toHeight=0.5", json!({ "from": [-9, 0], "to": [9, 0], "toHeight": 0.5 })),
        ("stats", "at=0,0&where=%7B%22above%22:-1%7D", json!({ "at": [0, 0], "where": { "above": -1 } })),
        ("viewshed", "from=-9,0&radius=20", json!({ "from": [-9, 0], "radius": 20 })),
        ("passage", "from=-9,0&to=9,0", json!({ "from": [-9, 0], "to": [9, 0] })),
        (
            "entrances",
            "into=0,0&radius=5&maxSlope=30&width=9",
            json!({ "into": [0, 0], "radius": 5, "maxSlope": 30, "width": 9 }),
        ),
        ("find", "best=highest&size=2&dry=false", json!({ "best": "highest", "size": 2, "dry": false })),
    ] {
        let (saved, drafted) =
            (daemon.read(&format!("{name}?{query}")), daemon.read(&format!("{name}?{query}&draft=ana")));
        assert_eq!(daemon.post(&format!("/maps/field/{name}"), &body).ok(), saved);
        assert_eq!(daemon.post(&format!("/maps/field/{name}?draft=ana"), &body).ok(), drafted);
        assert!(saved["map"] == "field" && saved["text"] != drafted["text"], "{saved}");
        daemon
            .get(&format!("/maps/field/{name}?{query}&form=1"))
            .refused(400, "invalid-request")
            .says("form");
    }
    daemon.get("/maps/field/route?from=4,here&to=0,0").refused(400, "invalid-request").says("write x,z");
    daemon.get("/maps/field/route?from=here&to=0,0").refused(400, "invalid-request").says("named \"here\"");
}

#[test]
fn the_fixes_of_route_and_check_are_edits_to_send_as_they_are() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(json!({ "tool": "flatten", "rect": [[-1, -99], [1, 99]], "level": 2 })).ok();
    let blocked = daemon.read("route?from=-9,0&to=9,0");
    assert_eq!((&blocked["reachable"], &blocked["length"]), (&json!(false), &json!(null)));
    daemon.edit(blocked["fix"].clone()).ok();
    assert_eq!(daemon.read("route?from=-9,0&to=9,0")["reachable"], true);

    daemon.edit(json!({ "tool": "place", "props": [{ "kind": "box", "position": [9, 5, 9] }] })).ok();
    let report = daemon.read("check");
    assert!(report["ok"] == true && report["text"].as_str().unwrap().contains("fix: {\"tool\":\"place\""));
    daemon.edit(report["problems"][0]["fix"].clone()).ok();
    assert_eq!(daemon.read("check")["problems"], json!([]));
}
