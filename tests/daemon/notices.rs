//! Warnings and refusals carry codes and fields, so no client has to read their English.

use serde_json::{Value, json};

use crate::rig::{Game, raise, with};

fn codes(answer: &Value) -> Vec<&str> {
    let notices = answer["notices"].as_array().unwrap();
    assert_eq!(json!(notices.iter().map(|it| &it["message"]).collect::<Vec<_>>()), answer["warnings"]);
    notices.iter().map(|it| it["code"].as_str().unwrap()).collect()
}

#[test]
fn each_warning_has_a_notice_with_its_code_fields_and_remedy() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(json!({ "tool": "sea", "clear": true })).ok();
    let dug = daemon.edit(with(raise(3, 4), json!({ "height": -5, "dryRun": true }))).ok();
    assert_eq!(codes(&dug), ["under-sea", "dry-run"]);
    let notice = &dug["notices"][0];
    assert_eq!((&notice["at"], &notice["metres"]), (&json!([3.0, 4.0]), &json!(-1.0)));
    assert_eq!(notice["remedy"]["action"], "set-sea");

    game.save("field", "{ half");
    assert_eq!(codes(&daemon.describe()), ["last-loaded"]);
    assert_eq!(codes(&daemon.read("query?at=0,0")), ["last-loaded"]);
}

#[test]
fn an_edit_that_changes_nothing_is_marked_unchanged() {
    let game = Game::flat();
    let daemon = game.start();
    for draft in [json!("mine"), Value::Null] {
        let edit = json!({ "tool": "sea", "level": 2, "draft": draft });
        assert_eq!(daemon.edit(edit.clone()).ok().get("unchanged"), None);
        assert_eq!(daemon.edit(edit).ok()["unchanged"], true);
    }
}

#[test]
fn a_refusal_names_the_parameter_at_fault() {
    let game = Game::flat();
    let daemon = game.start();
    for (request, status, parameter) in [
        (json!({ "name": "a/b" }), 400, "name"),
        (json!({ "name": "field" }), 409, "name"),
        (json!({ "size": 10.5 }), 400, "size"),
        (json!({ "size": 100_000 }), 422, "size"),
        (json!({ "cell": 5000 }), 400, "cell"),
        (json!({ "seed": 0.5 }), 400, "seed"),
        (json!({ "style": "hills", "relief": -1 }), 400, "relief"),
        (json!({ "style": "hills", "clearing": { "radius": -1 } }), 400, "clearing.radius"),
    ] {
        let problem = daemon.post("/maps", with(json!({ "name": "isle" }), request)).json(status);
        assert_eq!(problem["parameter"], parameter, "{problem}");
    }
}

#[test]
fn a_raw_file_that_is_no_square_is_refused_with_the_sizes_that_it_could_have() {
    let game = Game::flat();
    let daemon = game.start();
    let path = "/maps/field/import?format=r16&name=strip.r16";
    let problem = daemon.post(path, "ab".repeat(48)).json(422);
    assert_eq!(
        (&problem["sizes"], &problem["remedy"]["name"]),
        (&json!([[8, 6], [12, 4], [16, 3]]), &json!("width"))
    );
    let lead = format!("{}: it holds 48 samples", problem["within"].as_str().unwrap());
    assert!(problem["detail"].as_str().unwrap().starts_with(&lead), "{problem}");
}
