//! Requirements: what each measures, and how they follow edits and merges.

use serde_json::{Value, json};
use spawnite_protocol::{Code, requirements::Verdict};
use spawnite_terrain::{Map, merge::Side, requirements};

use crate::{
    merge::{branch, merge_files},
    support::*,
};

fn level() -> Map {
    let map = map_of(json!({"size": 96, "props": {
        "spawn": {"kind": "marker", "position": [-40, 0]}, "camp": {"kind": "marker", "position": [-20, 30]},
        "castle": {"kind": "box", "position": [30, 0], "scale": 6},
    }}));
    let pad = json!({"tool": "pad", "name": "yard", "at": [20, -30], "radius": 6, "level": 2});
    edit(&map, json!({"edits": [pad, {"tool": "road", "name": "lane", "along": [[-30, -30], "yard"]}]}))
}

fn require(map: &Map, name: &str, entry: Value) -> Map {
    edit(map, json!({"tool": "requirement", "name": name, "set": entry}))
}

fn verdicts(map: &Map) -> Vec<Verdict> {
    requirements::list(map, source()).requirements
}

fn wall(north: i32, south: i32) -> Value {
    json!({"tool": "flatten", "rect": [[-2, north], [2, south]], "level": 9})
}

#[test]
fn each_measure_holds_within_its_bounds_and_fails_beyond_them() {
    let (map, walk) = (level(), json!({"from": "spawn", "to": "castle"}));
    let (yard, most, least) =
        (json!({"places": ["yard"]}), |it: f64| json!({"max": it}), |it: f64| json!({"min": it}));
    for (question, asked, measure, good, bad, words) in [
        ("route", walk.clone(), "reachable", json!(true), json!(false), "there must be none"),
        ("route", walk.clone(), "length", most(70.0), most(60.0), "must be at most 60"),
        (
            "route",
            json!({"from": "lane.start", "to": "yard"}),
            "grade",
            most(40.0),
            most(1.0),
            "has a grade at",
        ),
        (
            "route",
            json!({"pairs": [["spawn", "castle"], ["camp", "castle"]]}),
            "spread",
            most(15.0),
            most(5.0),
            "spread is",
        ),
        (
            "sight",
            json!({"among": ["spawn", "camp", "castle"]}),
            "visible",
            json!(true),
            json!(false),
            "can be seen",
        ),
        ("profile", json!({"path": "lane"}), "grade", most(22.0), most(1.0), "The grade at"),
        ("profile", json!({"path": "lane"}), "length", least(49.0), least(60.0), "must be at least 60"),
        ("stats", yard.clone(), "relief", most(0.0), least(0.1), "In \"yard\", the rise"),
        ("stats", yard.clone(), "height", json!({"min": 2, "max": 2}), most(1.9), "is 2 m"),
        ("stats", json!({"at": "yard", "radius": 12}), "slope", most(45.0), most(5.0), "the slope at"),
        (
            "stats",
            json!({"at": "castle", "radius": 9}),
            "walkable",
            least(0.7),
            least(0.95),
            "walkable share",
        ),
        ("stats", yard.clone(), "wet", most(0.0), least(0.5), "under water is 0"),
        ("stats", yard, "area", least(100.0), least(150.0), "112 m²"),
        (
            "find",
            json!({"size": 8, "where": {"above": 1.99}, "apart": 30}),
            "count",
            json!(1),
            least(2.0),
            "is 1",
        ),
        ("viewshed", json!({"from": "spawn"}), "share", least(0.8), most(0.5), "share in sight"),
        ("passage", walk, "width", least(10.0), least(70.0), "must be at least 70 m"),
    ] {
        let judged = |bounds: &Value| {
            verdicts(&require(&map, "it", json!({question: asked, measure: bounds}))).remove(0)
        };
        let (good, bad) = (judged(&good), judged(&bad));
        assert!(good.holds && !bad.holds && !bad.at.is_empty(), "{question} {measure}: {good:?} {bad:?}");
        check_says(&bad.text, &[words]);
    }
}

#[test]
fn the_ways_in_are_counted_and_open_ground_is_not_one_way() {
    let open = require(&flat(), "gates", json!({"entrances": {"into": [0, 0], "radius": 15}, "count": 1}));
    let walled =
        edit(&open, json!({"tool": "holes", "at": [0, 0], "ring": 15, "arc": [20, 340], "radius": 2}));
    let breached = edit(&walled, json!({"tool": "holes", "clear": true, "rect": [[-2, 10], [2, 20]]}));
    assert_eq!([&open, &walled, &breached].map(|map| verdicts(map)[0].holds), [false, true, false]);
    assert_eq!(verdicts(&breached)[0].at.len(), 2);
}

#[test]
fn only_the_change_that_breaks_one_is_blamed_and_check_offers_the_fix() {
    let map =
        require(&level(), "escape", json!({"route": {"from": "spawn", "to": [40, 12]}, "reachable": true}));
    let cut = edit(&edit(&map, json!({"tool": "feature", "name": "lane", "remove": true})), wall(-99, 99));
    let (tally, told) = requirements::broken(&cut, &[&map]);
    assert!(tally.met == 0 && tally.failed == ["escape"] && told[0].at.unwrap().x.abs() < 4.0);
    check_says(&told.messages(), &["this broke requirement \"escape\"", "cannot be reached from \"spawn\""]);
    let later = edit(&cut, json!({"tool": "sculpt", "at": [30, 30]}));
    assert_eq!(requirements::broken(&later, &[&cut]), (tally, Vec::new()));

    let file = load(&cut.to_json(usize::MAX).unwrap().to_string());
    let finding =
        spawnite_terrain::reads::check(&file).into_iter().find(|it| it.code == "requirement-failed");
    assert!(verdicts(&edit(&cut, finding.unwrap().fix.unwrap().into()))[0].holds);
}

#[test]
fn one_follows_renames_and_fails_when_what_it_names_has_gone() {
    let map = require(&level(), "walks", json!({"route": {"among": ["spawn", "yard", "lane.start"]}}));
    let map = require(&map, "gentle", json!({"profile": {"path": "lane"}, "grade": {"max": 30}}));
    let area =
        |map: &Map, name, corners| require(map, name, json!({"stats": corners, "walkable": {"min": 0.5}}));
    let map = area(&map, "field", json!({"rect": ["spawn", "camp"]}));
    let map = area(&map, "wedge", json!({"polygon": ["spawn", "camp", [0, 0]]}));
    let renamed = edit(
        &map,
        json!({"edits": [
            {"tool": "place", "props": [{"name": "spawn", "newName": "start"}]},
            {"tool": "feature", "name": "lane", "newName": "drive"}, {"tool": "feature", "name": "yard", "newName": "court"},
            {"tool": "requirement", "name": "walks", "newName": "loop"},
        ]}),
    );
    assert_eq!(
        renamed.fields()["requirements"]["loop"]["route"]["among"],
        json!(["start", "court", "drive.start"])
    );
    assert!(verdicts(&renamed).iter().all(|it| it.holds));
    let gone = edit(&renamed, json!({"tool": "remove", "props": ["start"]}));
    check_says(&findings(&gone, "requirement-failed").concat(), &["\"loop\"", "unknown name \"start\""]);
}

#[test]
fn set_changes_a_part_and_another_question_replaces_the_whole() {
    let map = require(
        &level(),
        "it",
        json!({"route": {"from": "spawn", "to": "camp", "wade": 0}, "length": {"max": 9}}),
    );
    let entry = |map: &Map| map.fields()["requirements"]["it"].clone();
    let bulk = require(&map, "it", json!({"route": {"among": ["spawn", "camp"]}}));
    assert_eq!(entry(&bulk), json!({"route": {"wade": 0, "among": ["spawn", "camp"]}, "length": {"max": 9}}));
    let sight = json!({"sight": {"from": "spawn", "to": "camp"}});
    assert_eq!(entry(&require(&map, "it", sight.clone())), sight);
    check_same(&edit(&map, json!({"tool": "requirement", "name": "it", "remove": true})), &level());
}

#[test]
fn one_that_could_never_be_judged_is_refused_by_any_tool() {
    let walk = json!({"from": "spawn", "to": "camp"});
    for (entry, words) in [
        (json!({"reachable": true}), "asks one question"),
        (json!({"route": walk, "sight": walk}), "asks one question"),
        (json!({"route": walk, "lenght": {"max": 4}}), "did you mean \"length\""),
        (json!({"route": walk, "length": 400}), "such as {\"max\": 8}"),
        (json!({"route": walk, "visible": false}), "does not measure visible"),
        (json!({"route": walk, "reachable": false, "length": {"max": 4}}), "has no length"),
        (json!({"route": walk, "length": {"min": 5, "max": 4}}), "swap them"),
        (json!({"route": {"from": "spawn"}}), "\"to\" is missing"),
        (json!({"stats": {"all": true}}), "what stats must answer"),
        (json!({"stats": {"all": true}, "walkable": {"min": 80}}), "write 80% as 0.8"),
    ] {
        let by_fields = json!({"tool": "fields", "set": {"requirements": {"it": entry}}});
        for request in [json!({"tool": "requirement", "name": "it", "set": entry}), by_fields] {
            check_refused(&flat(), request, Code::InvalidRequest, &["requirements.it", words]);
        }
    }
}

#[test]
fn a_wrong_one_in_the_file_fails_check_and_a_games_own_data_is_kept_and_does_not() {
    let wrong = by_hand(&level(), json!({"requirements": {"it": {"rout": {"from": "spawn"}}}}));
    check_says(&findings(&wrong, "requirement-failed")[0], &["did you mean \"route\""]);
    for own in [json!({"level": 3, "key": {"colour": "red"}}), json!(["sword"]), json!("none")] {
        let map =
            edit(&by_hand(&level(), json!({"requirements": own})), json!({"tool": "sculpt", "at": [0, 0]}));
        assert_eq!(map.fields()["requirements"], own);
        assert!(
            findings(&map, "requirement-failed").is_empty() && !findings(&map, "unsupported-key").is_empty()
        );
    }
}

#[test]
fn both_branches_requirements_are_merged() {
    let start =
        load(r#"{"size": 64, "requirements": {"across": {"route": {"from": [-20, 0], "to": [20, 0]}}}}"#);
    let added =
        json!({"tool": "requirement", "name": "west", "set": {"route": {"from": [-20, 0], "to": [-20, 20]}}});
    let [ours, theirs] = [vec![wall(-99, 0)], vec![wall(1, 99), added]].map(|edits| branch(&start, &edits));
    let (file, merged) = merge_files([&start, &ours, &theirs], Side::Ours);
    assert_eq!(Vec::from_iter(verdicts(file.map()).iter().map(|it| it.holds)), [false, true]);
    assert!(merged.conflicts.is_empty());
}
