//! The reads of materials, scatter, props, heights and fields.

use serde_json::{Value, json};

use crate::rig::{COAST, Game, raise, with};

const READS: [&str; 5] = ["materials", "scatter", "props", "heights", "fields"];

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

#[test]
fn each_read_names_its_revision_refuses_a_stray_parameter_and_outlives_a_broken_file() {
    let game = Game::with_field(COAST);
    let daemon = game.start();
    daemon.edit(raise(0, 0)).ok();
    let answers = READS.map(|read| daemon.read(read));
    game.save("field", "{");
    daemon.read("check");
    for (read, whole) in READS.into_iter().zip(answers) {
        assert!(
            whole["map"] == "field" && whole["revision"] == 1 && whole["warnings"] == json!([]),
            "{read}"
        );
        let stale = daemon.read(read);
        assert!(stale["warnings"][0].as_str().unwrap().contains("field.json, line 1"), "{read}");
        assert!(with(stale, json!({ "warnings": [], "notices": [] })) == whole, "{read}");
        daemon.get(&format!("/maps/field/{read}?rectt=1")).refused(400, "invalid-request").says("rectt");
        daemon.get(&format!("/maps/feild/{read}")).refused(404, "unknown-map");
    }
}

#[test]
fn materials_lists_the_fourteen_built_ins_and_marks_those_in_use() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(json!({ "tool": "paint", "at": [0, 0], "material": "snow" })).ok();
    let list = daemon.read("materials");
    let used: Vec<_> =
        items(&list["materials"]).filter(|it| it["inUse"] == true).map(|it| &it["name"]).collect();
    assert_eq!(used, ["grass", "snow", "rock"]);
    assert!(items(&list["materials"]).count() == 14 && list["set"] == "stylised");
}

#[test]
fn scatter_by_family_and_rect_is_that_part_of_the_whole_list_which_describe_counts() {
    let game = Game::with_field(COAST);
    let daemon = game.start();
    let all = daemon.read("scatter")["instances"].clone();
    for (family, count) in daemon.describe()["scatter"].as_object().unwrap() {
        assert!(
            *count != 0 && *count == items(&all).filter(|it| it["family"] == *family).count(),
            "{family}"
        );
    }
    let is_asked_for = |it: &&Value| {
        let [x, z] = [0, 1].map(|axis| it["spot"][axis].as_f64().unwrap());
        (it["family"] == "tree" || it["family"] == "tuft") && x >= -10.5 && (-30.0..=30.0).contains(&z)
    };
    let part: Vec<Value> = items(&all).filter(is_asked_for).cloned().collect();
    assert!(
        part.len() > 20
            && daemon.read("scatter?family=tuft,tree&rect=99,30:-10.5,-30")["instances"] == json!(part)
    );
    daemon.get("/maps/field/scatter?family=tre").refused(422, "unknown-family").says("did you mean \"tree\"");
}

#[test]
fn a_grounded_prop_is_listed_on_the_ground_as_it_is_now_and_a_fixed_one_where_it_was_put() {
    let game = Game::flat();
    let daemon = game.start();
    let props =
        json!([{ "kind": "cone", "position": [3, 4], "yaw": 90 }, { "kind": "box", "position": [3, 7, 4] }]);
    daemon.edit(json!({ "edits": [{ "tool": "place", "props": props }, raise(3, 4)] })).ok();
    let listed = json!([
        { "name": "cone", "kind": "cone", "position": [3.0, 1.0, 4.0], "grounded": true, "yaw": 90.0, "scale": 1.0 },
        { "name": "box", "kind": "box", "position": [3.0, 7.0, 4.0], "grounded": false, "yaw": 0.0, "scale": 1.0 },
    ]);
    assert_eq!(daemon.read("props")["props"], listed);
}

#[test]
fn heights_are_the_exports_and_go_back_into_set_heights_as_they_came() {
    let game = Game::with_field(COAST);
    let daemon = game.start();
    let whole = daemon.read("heights");
    assert!(
        items(&whole["heights"]).flat_map(items).map(|it| it.as_f64().unwrap() as f32).eq(daemon.heights())
    );

    let part = daemon.read("heights?rect=2.5,-1:0.5,1");
    assert_eq!(part["origin"], json!([1.0, -1.0]));
    let new = json!([[1.5, 2.0], [-0.001, 4.0], [5.0, 6.0]]);
    let edit = json!({ "tool": "set-heights", "origin": part["origin"], "heights": new, "expected": part["heights"] });
    daemon.edit(edit.clone()).ok();
    assert_eq!(daemon.read("heights?rect=1,-1:2,1")["heights"], new);
    daemon.edit(edit).refused(409, "unexpected-heights").says("(1, -1)");
}

#[test]
fn fields_is_the_file_without_its_revision_and_its_terrain() {
    let game = Game::with_field(r#"{ "size": 8, "mine": [1] }"#);
    let daemon = game.start();
    daemon.edit(json!({ "edits": [raise(0, 0), { "tool": "sea", "level": -2 }] })).ok();
    assert_eq!(daemon.read("fields")["fields"], json!({ "size": 8, "mine": [1], "sea": -2 }));
}

#[test]
fn a_rect_that_is_malformed_off_the_map_or_too_full_is_refused_and_a_smaller_one_is_not() {
    let game = Game::with_field(r#"{ "size": 8192, "sea": -1, "scatter": { "grassTuft": 1 } }"#);
    let daemon = game.start();
    for read in ["scatter", "heights"] {
        let get = |query: &str| daemon.get(&format!("/maps/field/{read}{query}"));
        get("").refused(422, "limit").says("smaller");
        get("?rect=5000,0:6000,9").refused(422, "outside-map");
        for rect in ["1,2", "1,2:3", "a,b:c,d", "NaN,0:1,1", "0,0:inf,1"] {
            get(&format!("?rect={rect}")).refused(400, "invalid-request").says("-5,-5:5,5");
        }
    }
    daemon.get("/maps/field/heights?rect=0.2,0.2:0.8,0.8").refused(400, "invalid-request").says("widen");
    daemon.get("/maps/field/heights?rect=0,0:1024,1025").refused(422, "limit");
    assert_eq!(daemon.get("/maps/field/heights?rect=0,0:1024,1024").status, 200);
    // One tuft stands in each 2 m square.
    daemon.get("/maps/field/scatter?rect=0,0:640,640").refused(422, "limit");
    assert!(items(&daemon.read("scatter?rect=0,0:630,630")["instances"]).count() > 99_000);
}
