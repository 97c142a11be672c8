//! The built-in materials, the entries that change them, and the material tool on a map.

use serde_json::{Value, json};
use spawnite_protocol::Code;
use spawnite_terrain::{Map, MapFile, reads};

use crate::support::*;

const BUILT_IN: &str =
    "grass dry-grass dirt mud gravel sand snow ice rock cliff stone shallow-bed deep-bed grid";

/// A material's resolved settings.
fn settings(map: &Map, name: &str) -> Value {
    json!(reads::materials(map, source()).materials.into_iter().find(|it| it.name == name))
}

#[track_caller]
fn check_settings(map: &Map, name: &str, expected: Value) {
    assert_eq!(settings(map, name), with(settings(map, name), expected));
}

fn defining(materials: Value) -> Map {
    map_of(json!({"size": 8, "materials": materials}))
}

fn tool(name: &str, more: Value) -> Value {
    with(json!({"tool": "material", "name": name}), more)
}

#[test]
fn fourteen_are_built_in_and_all_start_dry() {
    let list = reads::materials(&flat(), source());
    assert_eq!(list.materials.iter().map(|it| &*it.name).collect::<Vec<_>>().join(" "), BUILT_IN);
    assert_eq!(json!(list.set), "stylised");
    for material in &list.materials {
        assert!(!material.wet && material.tint_amount == 1.0 && (4.0..=64.0).contains(&material.sharpness));
        assert_eq!(material.cover.is_some(), material.name.ends_with("grass"));
    }
    let straw = settings(&flat(), "dry-grass")["swatch"].clone();
    let cover = json!({"kind": "grass", "density": 1.0, "height": 0.32, "colour": straw, "sway": true});
    check_settings(&flat(), "dry-grass", json!({"family": "grass", "cover": cover, "rotate": true}));
    check_settings(&flat(), "sand", json!({"rotate": false}));
}

#[test]
fn a_map_overrides_the_game_field_by_field() {
    let game = game(
        r##"{"set": "flat", "materials": {
        "grass": {"tint": "#8fbf5a", "tile": 3, "cover": {"density": 2, "height": 1}},
        "lava": {"from": "rock", "wet": true}}}"##,
    );
    let own = json!({"size": 8, "materials": {"grass": {"tile": 7, "cover": {"height": 0.5}}, "lava": {"bumps": 2}}});
    let file = load_in(&game, &own.to_string());
    check_settings(file.map(), "grass", json!({"tint": "#8fbf5a", "tile": 7.0}));
    check_settings(file.map(), "lava", json!({"from": "rock", "wet": true, "bumps": 2.0}));
    let cover = &settings(file.map(), "grass")["cover"];
    assert_eq!([&cover["density"], &cover["height"]], [2.0, 0.5]);
    assert_eq!(json!(reads::materials(file.map(), source()).set), "flat");
}

#[test]
fn a_material_inherits_down_its_chain_and_joins_its_built_ins_family() {
    let map = defining(json!({
        "c": {"from": "b", "tile": 9}, "b": {"from": "dry-grass", "tile": 2, "wet": true}, "dry-grass": {"bumps": 0},
    }));
    let expected = json!({"from": "b", "builtIn": "dry-grass", "family": "grass", "tile": 9.0, "wet": true, "bumps": 0.0});
    check_settings(&map, "c", expected);
    check_settings(&map, "dry-grass", json!({"wet": false}));
}

#[test]
fn the_tool_writes_every_field_of_an_entry_and_each_takes_effect() {
    let entry = json!({
        "from": "rock", "tint": "#ff8000", "tintAmount": 0.5, "tile": 2.5, "bumps": 1.5, "sharpness": 40.5,
        "hexTiling": true, "rotate": false, "wet": true, "texture": "textures/lava.png",
        "animate": {"scroll": [0.05, 0.5], "frames": 4, "frameTime": 0.25},
        "cover": {"kind": "grass", "density": 0.5, "height": 0.1, "colour": "#102030", "sway": false},
    });
    let done = outcome(&flat(), tool("lava", entry.clone()));
    assert_eq!((&done.change.after().fields()["materials"]["lava"], &*done.names[0]), (&entry, "lava"));
    check_settings(done.change.after(), "lava", entry);
}

#[test]
fn a_tint_multiplies_the_swatch_and_the_blades_by_its_amount() {
    let parts = |amount: f64| {
        let grass = settings(&defining(json!({"grass": {"tint": "#ff0000", "tintAmount": amount}})), "grass");
        assert_eq!(grass["cover"]["colour"], grass["swatch"]);
        u32::from_str_radix(&grass["swatch"].as_str().unwrap()[1..], 16).unwrap().to_be_bytes()
    };
    let [_, red, green, blue] = parts(0.0);
    assert_eq!([parts(1.0), parts(0.5)], [[0, red, 0, 0], [0, red, green.div_ceil(2), blue.div_ceil(2)]]);
}

#[test]
fn a_wrong_entry_names_its_line_and_is_refused_from_the_tool_too() {
    let mut cases = vec![
        ("lava", json!({"tile": 2}), "from"),
        ("grsas", json!({"tile": 2}), "did you mean \"grass\""),
        ("lava", json!({"from": "rokc"}), "did you mean \"rock\"? The choices are grass"),
        ("lava", json!({"from": "lava"}), "cycle"),
        ("sand", json!({"from": "rock"}), "built in"),
        ("sand", json!({"tint": "red"}), "no colour"),
        ("sand", json!({"tintAmount": 1.1}), "0 to 1"),
        ("sand", json!({"tile": 0}), "above 0"),
        ("sand", json!({"bumps": 2.1}), "0 to 2"),
        ("sand", json!({"sharpness": 3}), "4 to 64"),
        ("sand", json!({"wet": "yes"}), "true or false"),
        ("sand", json!({"cover": {"density": 3}}), "0 to 2"),
        ("sand", json!({"cover": {"kind": "moss"}}), "grass"),
        ("sand", json!({"animate": {"frames": 0}}), "frames"),
        (" ", json!({"from": "rock"}), "cannot name"),
    ];
    let paths =
        ["../a.png", "a/../../b.png", "a\\..\\b.png", "C:/a.png", "data:a", "%2e%2e/a.png", "a//b.png", ""];
    cases.extend(paths.map(|path| ("sand", json!({"texture": path}), "public folder")));
    for (name, entry, words) in cases {
        let file = format!("{{\"size\": 8, \"materials\": {{\n\"dirt\": {{}},\n\"{name}\": {entry}\n}}}}");
        let in_map = MapFile::parse("isle.json", file.as_bytes(), &game("{}"), None).err().unwrap();
        check_says(&in_map.detail, &["isle.json, line 3,", words]);
        check_says(
            &game("{}").with_shared_materials(Some(file.as_bytes())).unwrap_err().detail,
            &["materials.json, line 3,", words],
        );
        check_says(&attempt(&flat(), &tool(name, entry)).err().unwrap().detail, &[words]);
    }
}

#[test]
fn a_cycle_is_spelt_out() {
    let map = defining(json!({"a": {"from": "rock"}, "b": {"from": "a"}, "c": {"from": "b"}}));
    check_refused(&map, tool("a", json!({"from": "c"})), Code::InvalidRequest, &["a from c from b from a"]);
}

#[test]
fn a_duplicate_takes_the_next_free_name_and_leaves_its_source_alone() {
    let mut map = edit(&flat(), tool("rock", json!({"tile": 9})));
    for (from, name) in [("rock", "rock-2"), ("rock", "rock-3"), ("rock-2", "rock-4")] {
        let done = outcome(&map, tool(from, json!({"duplicate": true, "wet": true})));
        map = done.change.after().clone();
        assert_eq!(done.names, [name]);
        assert_eq!(map.fields()["materials"][name], json!({"from": "built-in:rock", "tile": 9, "wet": true}));
    }
    check_settings(&map, "rock-4", json!({"tile": 9.0}));
    check_settings(&map, "rock", json!({"wet": false}));
}

#[test]
fn a_duplicate_looks_like_its_source_and_does_not_follow_it() {
    let library = game(r##"{"materials": {"grass": {"tint": "#8f8", "cover": {"height": 1}}}}"##);
    let materials =
        json!({"moss": {"from": "grass", "animate": {"frames": 4}, "cover": {"colour": "#123456"}}});
    let map = load_in(&library, &json!({"size": 8, "materials": materials}).to_string()).map().clone();
    for source in ["grass", "moss", "rock"] {
        let (copy, map) = (format!("{source}-2"), edit(&map, tool(source, json!({"duplicate": true}))));
        let made = settings(&map, &copy);
        let apart = json!({"name": copy, "from": made["builtIn"], "inUse": false});
        assert_eq!(made, with(settings(&map, source), apart));
        let changes = json!({"tint": "#f00", "texture": "a.png", "animate": {"scroll": [1, 0]}, "cover": {"density": 2}});
        let changed = edit(&map, tool(source, changes));
        assert_eq!(settings(&changed, &copy), made);
        let removed = edit(&changed, tool(source, json!({"remove": true, "replaceWith": "ice"})));
        assert_eq!(settings(&removed, &copy), made);
        assert_eq!(settings(&map.with_library(&game("{}")).unwrap(), &copy), made);
    }
}

#[test]
fn refining_keeps_the_other_fields_and_reset_keeps_only_from() {
    let map = defining(json!({"lava": {"from": "rock", "tile": 2}, "sand": {"cover": {"height": 1}}}));
    let refined = edit(&map, tool("sand", json!({"cover": {"sway": false}})));
    assert_eq!(refined.fields()["materials"]["sand"], json!({"cover": {"height": 1, "sway": false}}));
    let reset = ["lava", "sand"].iter().fold(map, |map, name| edit(&map, tool(name, json!({"reset": true}))));
    assert_eq!(reset.fields()["materials"], json!({"lava": {"from": "rock"}}));
    assert!(outcome(&reset, tool("sand", json!({"reset": true}))).change.is_empty());
}

#[test]
fn removing_a_material_puts_another_wherever_it_stood_and_its_children_keep_their_look() {
    let map = map_of(json!({
        "size": 16, "materials": {"lava": {"from": "rock", "wet": true}, "crust": {"from": "lava", "tile": 9}},
        "regions": {"pit": {"center": [-6, -6], "radius": 2, "material": "lava"}},
        "paths": {"flow": {"points": [[7, -8], [7, 8]], "halfWidth": 1, "surface": "lava"}},
        "ground": {"steep": "lava", "rules": [{"noise": {"scale": 3}, "overlay": "lava"}]},
        "scatter": {"kinds": {"palm": {"model": "palm", "family": "tree", "where": {"material": "lava"}}}},
    }));
    let map = edit(&map, json!({"tool": "paint", "at": [0, 0], "material": "lava"}));
    check_refused(&map, tool("lava", json!({"remove": true})), Code::MaterialInUse, &["replaceWith"]);
    let after = edit(&map, tool("lava", json!({"remove": true, "replaceWith": "ice"})));
    for (before, after) in cells(&map).iter().zip(cells(&after)) {
        assert_eq!(look_of(before).replace("lava", "ice"), look_of(&after));
    }
    assert!(!json!(reads::fields(&after, source())).to_string().contains("lava"));
    assert_eq!(settings(&after, "crust"), with(settings(&map, "crust"), json!({"from": "rock"})));
}

#[test]
fn removing_a_material_that_stands_by_default_names_its_heir_in_the_fields() {
    let map = edit(&flat(), tool("grass", json!({"remove": true, "replaceWith": "sand"})));
    assert_eq!((look(&map, 0, 0), &settings(&map, "grass")["inUse"]), ("sand".into(), &json!(false)));
}

#[test]
fn sixteen_may_be_in_use_and_a_seventeenth_only_in_place_of_another() {
    let fill =
        |(x, name): (i32, &str)| json!({"tool": "fill", "rect": [[x, 0], [x + 1, 1]], "material": name});
    let map = map_of(
        json!({"size": 64, "materials": {"a": {"from": "ice"}, "b": {"from": "ice"}, "c": {"from": "ice"}}}),
    );
    let full = edit(
        &map,
        json!({"edits": (0..).zip(BUILT_IN.split(' ').chain(["a", "b"])).map(fill).collect::<Value>()}),
    );
    check_refused(&full, fill((20, "c")), Code::Limit, &["16 materials", "remove one"]);
    let rule = json!({"tool": "fields", "set": {"ground": {"rules": [{"above": 99, "material": "c"}]}}});
    check_refused(&full, rule, Code::Limit, &["16 materials"]);
    assert_eq!(look(&edit(&full, fill((15, "c"))), 15.5, 0.5), "c");
    assert_eq!(look(&edit(&full, json!({"edits": [fill((20, "c")), fill((15, "a"))]})), 20.5, 0.5), "c");

    let over = by_hand(&full, json!({"ground": {"base": "c"}}));
    check_says(&findings(&over, "limit")[0], &["makes 17"]);
    assert_eq!(findings(&edit(&over, fill((15, "a"))), "limit"), [""; 0]);
}

#[test]
fn a_game_cannot_drop_a_material_that_a_map_is_painted_with() {
    let file = load_in(&game(r#"{"materials": {"lava": {"from": "rock"}}}"#), r#"{"size": 8}"#);
    let painted = commit(&file, json!({"tool": "fill", "all": true, "material": "lava"}));
    check_says(
        &painted.with_library(&game("{}")).err().unwrap().detail,
        &["painted", "\"lava\"", "Define it again"],
    );
    assert!(file.with_library(&game("{}")).is_ok());
}
