//! Edit layers, case by case.

use serde_json::{Value, json};
use spawnite_protocol::{Code, edit::OnBaseMove, layers::EditLayer};
use spawnite_terrain::{Map, MapFile, Patch, WriteSet, reads};

use crate::support::*;

pub fn act(action: &str, name: &str) -> Value {
    json!({"tool": "layer", "action": action, "name": name})
}

pub fn set(name: &str, key: &str, alpha: f64) -> Value {
    with(act("set", name), json!({key: alpha}))
}

pub fn raise(layer: &str, x: i32, height: f64) -> Value {
    json!({"tool": "sculpt", "rect": [[x, 0], [x + 2, 2]], "height": height, "layer": layer})
}

pub fn fill(layer: &str, x: i32, material: &str) -> Value {
    json!({"tool": "fill", "rect": [[x, 0], [x + 2, 2]], "material": material, "layer": layer})
}

#[track_caller]
pub fn after(map: &Map, edits: impl IntoIterator<Item = Value>) -> Map {
    edits.into_iter().fold(map.clone(), |map, request| edit(&map, request))
}

pub fn listed(map: &Map) -> Vec<EditLayer> {
    reads::layers(map, source()).layers
}

pub fn names(map: &Map) -> Vec<String> {
    listed(map).into_iter().skip(1).map(|layer| layer.name).collect()
}

/// Layer a, raised 1 m and sand at x = 0, under b, raised 2 m and dirt there.
pub fn two_layers() -> Map {
    let on = |layer, height, material| [act("add", layer), raise(layer, 0, height), fill(layer, 0, material)];
    after(&flat(), [on("a", 1.0, "sand"), on("b", 2.0, "dirt")].concat())
}

#[test]
fn the_file_holds_each_layer_under_an_id_and_nothing_once_they_have_gone() {
    let file = load("{\n  \"size\": 2\n}\n");
    let dab = json!({"tool": "sculpt", "at": [0, 0], "radius": 0.5, "height": 1.5, "layer": "Old road"});
    let layered = commit(&commit(&file, act("add", "Old road")), dab);
    let expected = r#"
    "layers": {
      "Old-road": {
        "name": "Old road",
        "order": 1,
        "visible": true,
        "locked": false,
        "heightAlpha": 1,
        "paintAlpha": 1,
        "height": [".*3", ". 1.5 .", ".*3"]
      }
    }
"#;
    check_says(&text(&layered), &[expected]);
    assert_eq!(findings(layered.map(), "unknown-key"), [""; 0]);
    assert_eq!(
        text(&commit(&layered, act("remove", "Old road"))),
        "{\n  \"size\": 2,\n  \"revision\": 3\n}\n"
    );
}

#[test]
fn a_layer_written_by_hand_needs_only_a_name_and_a_wrong_one_is_told_by_its_line() {
    let text = |layers: Value| format!("{:#}", json!({"size": 1, "terrain": {"layers": layers}}));
    let odd =
        json!({"a/b~": {"name": "x", "heightAlpha": 0.5, "height": ["0.005 0.007", "-0.005 ."], "note": 1}});
    let file = load(&text(odd));
    assert_eq!(heights(file.map()), [2, 4, -2, 0]);
    let painted = commit(&file, json!({"tool": "fill", "all": true, "material": "ice", "layer": "x"}));
    check_same(load(&crate::support::text(&painted)).map(), painted.map());
    let far = |name| json!({"name": name, "height": ["6000 .", ". ."]});
    for (layers, words) in [
        (json!({"a": {}}), "name"),
        (json!({"a": {"name": "x"}, "b": {"name": "x"}}), "already a layer \"x\""),
        (json!({"a": {"name": "bottom"}}), "give another name"),
        (json!({"a": {"name": "x", "paintAlpha": 2}}), "from 0 to 1"),
        (json!({"a".repeat(41): {"name": "x"}}), "shorten it"),
        (json!({"a": {"name": "x", "height": ["1", "1"]}}), "row 0 of terrain.layers.a.height"),
        (json!({"a": {"name": "x", "paint": ["0"]}}), "no index into a palette"),
        (json!({"a": far("x"), "b": far("y")}), "at 12000 m, past the limit"),
    ] {
        let refusal = MapFile::parse("a.json", text(layers).as_bytes(), &game("{}"), None).err().unwrap();
        check_says(&refusal.detail, &["a.json, line ", words]);
    }
}

#[test]
fn a_flatten_on_any_layer_comes_out_level_and_spares_the_others() {
    let ground =
        after(&hilly(40, 1.0), [act("add", "a"), act("add", "b"), raise("a", 0, 3.0), raise("b", 1, 1.0)]);
    for (order, layer) in ["bottom", "a", "b"].into_iter().enumerate() {
        let map = edit(&ground, json!({"tool": "flatten", "all": true, "level": 2, "layer": layer}));
        assert!(heights(&map).iter().all(|&height| height == 2000));
        let cleared = |map: &Map| heights(&edit(map, act("clear", layer)));
        assert!(cleared(&map) == cleared(&ground) && listed(&map)[order].points == 41 * 41);
    }
    let exact = json!({"tool": "set-heights", "origin": [1, 1], "heights": [[7]], "layer": "a"});
    let map = edit(&ground, exact);
    assert_eq!((height(&map, 1, 1), listed(&map)[0].points), (7.0, 0));
}

#[test]
fn a_locked_or_hidden_layer_refuses_and_says_so_but_not_what_is_not_layered() {
    for (action, words) in [("lock", ["\"a\" is locked", "unlock"]), ("hide", ["\"a\" is hidden", "show"])] {
        let map = edit(&two_layers(), act(action, "a"));
        let exact = json!({"tool": "set-heights", "origin": [0, 0], "heights": [[1]], "layer": "a"});
        let reset = json!({"tool": "reset", "all": true, "layer": "a"});
        for request in [
            raise("a", 0, 1.0),
            fill("a", 0, "ice"),
            exact,
            reset,
            act("collapse", "a"),
            act("collapse", "b"),
        ] {
            check_refused(&map, request, Code::LayerLocked, &words);
        }
        assert!(sample(&edit(&map, json!({"tool": "holes", "all": true})), 0, 0).hole);
    }
    let locked = edit(&two_layers(), act("lock", "a"));
    for action in ["remove", "clear"] {
        check_refused(&locked, act(action, "a"), Code::LayerLocked, &["locked"]);
    }
}

#[test]
fn an_alpha_scales_the_movement_and_the_answer_warns_of_it() {
    let map = after(&two_layers(), [set("b", "heightAlpha", 0.25), set("b", "paintAlpha", 0.3)]);
    assert_eq!((height(&map, 1, 1), look(&map, 1, 1)), (1.5, "sand (dirt 30%)".into()));
    let done = outcome(&map, raise("b", 9, 4.0));
    assert_eq!(done.summary, "raised 9 points by up to 1 m near (10, 1) on layer \"b\"");
    check_says(&done.warnings.messages(), &["heightAlpha of 0.25"]);
    assert_eq!(height(&edit(done.change.after(), set("b", "heightAlpha", -1.0)), 10, 1), -4.0);
    check_says(&outcome(&map, fill("b", 9, "ice")).warnings.messages(), &["paintAlpha of 0.3"]);
    assert_eq!(outcome(&map, raise("a", 9, 4.0)).warnings, []);
}

#[test]
fn the_upper_paint_shows_and_painting_beneath_it_warns() {
    let map = two_layers();
    let moved = edit(&map, with(act("move", "b"), json!({"order": 1})));
    assert_eq!([&map, &moved].map(|map| look(map, 1, 1)), ["dirt", "sand"]);
    assert_eq!((names(&moved), heights(&moved)), (vec!["b".into(), "a".into()], heights(&map)));
    assert_eq!(
        look(&edit(&map, with(fill("b", 0, ""), json!({"material": null, "clear": true}))), 1, 1),
        "sand"
    );
    check_says(&outcome(&map, fill("a", 1, "ice")).warnings.messages(), &["layer \"b\" lies over"]);
    assert_eq!(outcome(&map, fill("a", 2, "ice")).warnings, []);
    let mixed = json!({"tool": "paint", "all": true, "strength": 0.3, "material": "ice", "layer": "c"});
    assert_eq!(look(&after(&map, [act("add", "c"), mixed]), 1, 1), "dirt (ice 30%)");
}

#[test]
fn reset_takes_every_unlocked_layer_unless_one_is_named() {
    let map = after(&two_layers(), [raise("bottom", 0, 4.0), json!({"tool": "holes", "all": true})]);
    let left = |map: &Map, layer: Value| {
        let done = outcome(map, json!({"tool": "reset", "all": true, "layer": layer}));
        let cell = sample(done.change.after(), 1, 1);
        (cell.height, cell.material, cell.hole, done.warnings.messages().contains("layer \"a\""))
    };
    assert_eq!(left(&map, Value::Null), (0.0, "grass".into(), false, false));
    assert_eq!(left(&edit(&map, act("lock", "a")), Value::Null), (1.0, "sand".into(), false, true));
    assert_eq!(left(&map, json!("b")), (5.0, "sand".into(), true, false));
    assert_eq!(left(&map, json!("bottom")), (3.0, "dirt".into(), false, false));
}

#[test]
fn a_new_layer_takes_a_free_name_and_a_duplicate_lies_just_above_its_source() {
    let add = json!({"tool": "layer", "action": "add", "order": 1});
    assert_eq!(names(&after(&two_layers(), [add.clone(), add])), ["layer-2", "layer", "a", "b"]);
    let done = outcome(&edit(&two_layers(), act("lock", "a")), act("duplicate", "a"));
    assert_eq!((&done.names, height(done.change.after(), 1, 1)), (&vec!["a-2".to_owned()], 4.0));
    let told: Vec<String> = listed(done.change.after()).into_iter().map(|layer| layer.text).collect();
    assert_eq!(
        told,
        [
            "bottom (empty)",
            "a (9 points, 4 cells, locked)",
            "a-2 (9 points, 4 cells)",
            "b (9 points, 4 cells)"
        ]
    );
    check_says(&reads::describe(done.change.after(), source(), Vec::new()).text, &[&told[1..].join(", ")]);
}

#[test]
fn layers_keep_their_places_however_often_one_is_put_between_two() {
    let mut map = after(&flat(), ["a", "b", "c"].map(|name| act("add", name)));
    for _ in 0..80 {
        let mut expected = names(&map);
        map = edit(&map, with(act("move", &expected[2]), json!({"order": 2})));
        expected.swap(1, 2);
        assert_eq!(names(&map), expected);
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_the_way_out() {
    let map = two_layers();
    for (request, code, words) in [
        (raise("aa", 0, 1.0), Code::UnknownLayer, "did you mean \"a\""),
        (json!({"tool": "regenerate", "layer": "c"}), Code::UnknownLayer, "Add the layer"),
        (act("add", "a"), Code::InvalidRequest, "already a layer"),
        (act("add", " "), Code::InvalidRequest, "cannot name a layer"),
        (with(act("rename", "a"), json!({"newName": "b"})), Code::InvalidRequest, "already a layer"),
        (act("rename", "a"), Code::InvalidRequest, "needs newName"),
        (with(act("hide", "a"), json!({"order": 1})), Code::InvalidRequest, "takes no order"),
        (with(act("move", "a"), json!({"order": 3})), Code::InvalidRequest, "from 1 to 2"),
        (set("a", "heightAlpha", 1.5), Code::InvalidRequest, "from -1 to 1"),
        (act("remove", "bottom"), Code::InvalidRequest, "cleared or duplicated"),
        (json!({"edits": vec![act("duplicate", "a"); 31]}), Code::Limit, "32 layers at most"),
    ] {
        check_refused(&map, request, code, &[words]);
    }
    for request in
        [act("show", "a"), with(act("move", "a"), json!({"order": 1})), set("a", "paintAlpha", 1.0)]
    {
        assert!(outcome(&map, request).change.is_empty());
    }
}

#[test]
fn no_layer_takes_the_ground_past_the_limit_or_holds_more_than_a_file_may() {
    let map = after(&two_layers(), [raise("a", 0, -9000.0), raise("b", 0, 18_000.0)]);
    for request in [act("hide", "a"), act("remove", "a"), act("duplicate", "b"), set("a", "heightAlpha", 0.5)]
    {
        check_refused(&map, request, Code::Limit, &["heights stay within"]);
    }
    let unseen = edit(&two_layers(), set("a", "heightAlpha", 0.0));
    check_refused(
        &unseen,
        json!({"edits": vec![raise("a", 0, 9000.0); 300]}),
        Code::Limit,
        &["edits[2]", "20000"],
    );
}

#[test]
fn keep_heights_corrects_the_bottom_layer_under_a_hidden_one_too() {
    let ground = after(&hilly(20, 1.0), [act("add", "a"), raise("a", 0, 3.0)]);
    let moved = by_hand(&edit(&ground, act("hide", "a")), json!({"seed": 6}));
    check_refused(&moved, act("show", "a"), Code::BaseMoved, &["9 edited points"]);
    let kept = after(&moved, [json!({"tool": "keep-heights"}), act("show", "a")]);
    assert_eq!(height(&kept, 1, 1), height(&ground, 1, 1));
    assert_eq!(block(&kept)["layers"], block(&ground)["layers"]);
}

#[test]
fn unsaved_work_on_a_layer_keeps_its_heights_over_a_moved_base() {
    let ground = edit(&hilly(20, 1.0), act("add", "a"));
    let drawn = outcome(&ground, raise("a", 0, 3.0)).change;
    let record = Patch::over(&ground, drawn.after(), WriteSet::of(&drawn));
    let moved = edit(&ground, json!({"tool": "fields", "set": {"seed": 6}}));
    assert_eq!(record.base_moved(&moved).footprint().points, 9);
    let height_with = |choice| height(record.apply_to(&moved, choice).unwrap().after(), 1, 1);
    assert_eq!(height_with(OnBaseMove::KeepHeights), height(drawn.after(), 1, 1));
    assert_eq!(height_with(OnBaseMove::MoveWithGround), height(&edit(&moved, raise("a", 0, 3.0)), 1, 1));
}

#[test]
fn a_resample_and_the_removal_of_a_material_reach_every_layer() {
    let hidden = edit(&two_layers(), act("hide", "b"));
    let finer = json!({"edits": [{"tool": "fields", "set": {"cell": 0.5}}, {"tool": "resample"}]});
    let removal = json!({"tool": "material", "name": "dirt", "remove": true, "replaceWith": "mud"});
    let map = after(&hidden, [finer, removal, act("show", "b")]);
    assert_eq!((height(&map, 1.5, 0.5), look(&map, 1, 1), listed(&map)[2].cells), (3.0, "mud".into(), 16));
}

#[test]
fn work_conflicts_on_one_layer_alone_or_with_its_removal() {
    let map = two_layers();
    let meets = |one: &Value, other: &Value| {
        let [one, other] = [one, other].map(|request| WriteSet::of(&outcome(&map, request.clone()).change));
        assert_eq!(one.meeting(&other).is_empty(), other.meeting(&one).is_empty());
        !one.meeting(&other).is_empty()
    };
    let (far, hide) = (raise("a", 9, 1.0), act("hide", "a"));
    for (one, other, expected) in [
        (&far, raise("a", 9, 2.0), true),
        (&far, raise("b", 9, 2.0), false),
        (&far, hide.clone(), false),
        (&far, act("remove", "a"), true),
        (&far, act("remove", "b"), false),
        (&hide, act("lock", "a"), false),
        (&hide, act("collapse", "a"), true),
        (&act("add", "c"), act("add", "d"), false),
    ] {
        assert_eq!(meets(one, &other), expected, "{one} and {other}");
    }
}

#[test]
fn a_layer_takes_memory_for_the_tiles_that_it_touched_alone() {
    let large = edit(&map_of(json!({"size": 4096})), act("add", "a"));
    assert_eq!(large.sample_bytes(), 0);
    assert_eq!(edit(&large, raise("a", 9, 1.0)).sample_bytes(), 64 * 64 * 4);
}

#[test]
fn a_dab_on_a_layer_or_a_hole_adds_little_to_the_file_and_rows_of_dots_still_load() {
    let work = [
        act("add", "a"),
        raise("a", 0, 1.0),
        fill("a", 0, "sand"),
        json!({"tool": "holes", "at": [9, 9], "radius": 2}),
    ];
    let file = commit(&load("{\"size\": 1024}"), json!({"edits": work}));
    assert!(file.byte_count() < 100_000, "{}", file.byte_count());
    assert_eq!(height(load(&text(&file)).map(), 1, 1), 1.0);

    let small = commit(&load("{\"size\": 32}"), json!({"edits": work}));
    let dots = small.map().to_json(usize::MAX).unwrap().to_string();
    assert!(text(&small).contains("\".*33\"") && !dots.contains('*'));
    let rewritten = commit(&load(&dots), raise("a", 4, 2.0));
    check_same(load(&text(&rewritten)).map(), &edit(small.map(), raise("a", 4, 2.0)));
}
