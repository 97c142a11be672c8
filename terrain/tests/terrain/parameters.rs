//! Each parameter of each tool is honoured or refused, never ignored.

use serde_json::{Value, json};
use spawnite_protocol::{
    Code,
    edit::{ToolInfo, layer_fields, place_fields, tools},
    map_file::Family,
};
use spawnite_terrain::Map;

use crate::support::*;

/// Steep hills with scatter, a lake, props, and edits of every kind on three layers.
fn worked_map() -> Map {
    let map = map_of(json!({
        "size": 48, "seed": 5, "hills": {"amplitude": 14, "wavelength": 20, "detail": 1}, "sea": -30,
        "scatter": densities(1.0), "ground": {"steepAbove": 90}, "materials": {"ice": {"tile": 7}},
        "regions": {"camp": {"center": [0, 0], "radius": 9}},
        "props": {"well": {"kind": "box", "position": [22, 22]}, "post": {"kind": "marker", "position": [20, 22]},
            "cart": {"kind": "box", "position": [9, 9], "group": "yard"},
            "sign": {"kind": "box", "position": [1, 9], "properties": {"b": 1}}},
        "paths": {"track": {"points": [[-90, 90], [-80, 90]], "halfWidth": 1}},
        "views": {"top": {"eye": [0, 9, 9], "target": [0, 0, 0]}},
        "requirements": {"view": {"sight": {"from": "well", "to": "post"}}},
    }));
    let mut edits = vec![
        json!({"tool": "layer", "action": "add", "name": "a"}),
        json!({"tool": "layer", "action": "add", "name": "b"}),
        json!({"tool": "scatter", "all": true, "multiplier": 1.5}),
        json!({"tool": "scatter", "rect": [[-24, -24], [-6, 24]], "erase": true}),
        json!({"tool": "holes", "rect": [[-24, 2], [24, 7]]}),
        json!({"tool": "flatten", "rect": [[12, -22], [22, -12]], "level": 4}),
        json!({"tool": "flatten", "rect": [[15, -19], [19, -15]], "level": 1}),
        json!({"tool": "lake", "at": [17, -17], "level": 2, "name": "pond"}),
        json!({"tool": "pad", "at": [-20, 20], "radius": 1, "name": "step"}),
        json!({"tool": "pad", "at": [-20, -20], "radius": 1, "name": "yard"}),
    ];
    for (layer, material) in [("bottom", "dirt"), ("a", "ice"), ("b", "mud")] {
        edits.push(json!({"tool": "sculpt", "all": true, "height": 0.1, "layer": layer}));
        edits.push(
            json!({"tool": "paint", "all": true, "material": material, "strength": 0.7, "layer": layer}),
        );
    }
    edit(&map, json!({"edits": edits}))
}

/// A request for each way of using each tool, without its place.
fn uses(map: &Map) -> Value {
    let tree = standing(map, &[Family::Tree])[0].spot;
    // `onBaseMove` matters only where the base moves, which the tests of groups try.
    let settled = |own: Value| with(own, json!({"onBaseMove": "keep-heights"}));
    let of_objects = json!({
        "line": [{"along": [[0, 0], [9, 3]]}, {"along": [[0, 0], [9, 3]], "kind": "fence"}, {"at": [0, 0], "ring": 5, "smooth": true}],
        "transform": [settled(json!({"props": ["well"], "move": [-1, 0]})), settled(json!({"props": ["well"], "turn": 9}))],
        "remove": [settled(json!({"props": ["well"]}))],
        "group": [settled(json!({"props": ["well"]}))],
        "paste": [settled(json!({"entries": {"props": {"a": {"kind": "box", "at": [0, 0]}}}}))],
        "region": [settled(json!({"name": "camp", "set": {"radius": 3}}))],
        "path": [settled(json!({"name": "track", "set": {"fade": 3}}))],
        "view": [{"name": "top", "set": {"fov": 30}}],
        "requirement": [{"name": "view", "set": {"visible": false}}],
        "properties": [{"props": ["sign"], "set": {"a": 1}}],
    });
    with(
        of_objects,
        json!({
            "sculpt": [{"height": 2}, {"height": 2, "clay": true}],
            "smooth": [{}, {"reach": 2}],
            "flatten": [{}], "ramp": [{}], "erode": [{}], "hydro": [{}], "noise": [{}], "terrace": [{}],
            "stamp": [{}, {"stamp": "crater"}, {"stamp": "mesa"}, {"stamp": "dune"}, {"stamp": "volcano", "mode": "set"}],
            "copy": [{"to": [3, -2]}],
            "road": [{"maxGrade": 40}, {"maxGrade": 40, "bake": true}], "river": [{}, {"bake": true}], "pad": [{}],
            "scale": [{"factor": 1.3}],
            "feature": [{"name": "yard", "move": [1, 0]}, {"name": "yard", "remove": true}, {"name": "yard", "bake": true}],
            "paint": [{"material": "sand"}, {"clear": true}],
            "fill": [{"material": "sand"}, {"clear": true}, {"level": 1}],
            "scatter": [{"multiplier": 0.5}, {"erase": true}, {"clear": true}],
            "holes": [{}, {"clear": true}],
            "biome": [{"name": "desert"}], "mask": [{"name": "burnt"}],
            "reset": [{}],
            "sea": [{"level": 1}, {"clear": true}],
            "lake": [{"at": [17, -17]}, {"name": "pond", "clear": true}],
            "drainage": [{}],
            "generate": [{}, {"style": "island"}],
            "regenerate": [{}],
            "resize": [{"size": 46}, {"extend": {"west": -20}}],
            "set-heights": [{"origin": [0, 0], "heights": [[1, 2], [3, 4]]}],
            "layer": [
                {"action": "add"}, {"action": "duplicate", "name": "a"}, {"action": "move", "name": "a", "order": 2},
                {"action": "set", "name": "a", "heightAlpha": 0.5}, {"action": "hide", "name": "a"},
            ],
            "fields": [{"set": {"seed": 6}}],
            "material": [{"name": "ice", "bumps": 2}, {"name": "ice", "remove": true, "replaceWith": "sand"}],
            "place": [{"props": [{"kind": "box", "at": [1, 1]}]}],
            "make-editable": [{"family": "tree", "spot": tree}],
            "keep-heights": [{}], "move-with-ground": [{}], "resample": [{}],
        }),
    )
}

/// For each field, a value that is not its default, and that no request above has.
fn other_value(tool: &str, field: &str) -> Value {
    let values = [
        json!({
            "at": [16, -16], "along": [[-9, -6], [9, 8]], "rect": [[-9, -9], [2, 4]], "polygon": [[0, 0], [9, 0], [0, 9]],
            "region": "camp", "all": true, "invert": true, "fade": 4, "radius": 17, "strength": 0.4, "falloff": 0.9,
            "shape": "square", "where": {"above": 900}, "layer": "a", "ring": 8, "arc": [0, 90], "curve": true, "rough": 3,
        }),
        json!({
            "height": 3, "lower": true, "clay": true, "reach": 4, "level": 3, "direction": "raise", "from": 3, "to": 3,
            "talus": 10, "passes": 3, "seed": 9, "amplitude": 2, "scale": 7, "octaves": 1, "ridged": true, "step": 3,
            "sharpness": 0.2, "stamp": "mountain", "yaw": 40, "mode": "max", "mirror": true, "maxGrade": 15, "depth": 2,
        }),
        json!({
            "material": "snow", "name": "b", "clear": true, "family": "rock", "multiplier": 2, "erase": true,
            "style": "ridge", "relief": 9, "featureSize": 9, "center": [4, 4], "clearing": {"radius": 1},
            "extend": {"east": 4}, "size": 50, "cell": 2, "crop": true, "origin": [1, 1], "heights": [[9]], "expected": [[9, 9], [9, 9]],
            "action": "lock", "newName": "c", "order": 1, "heightAlpha": 0.2, "paintAlpha": 0.2,
        }),
        json!({
            "set": {"sea": 3}, "onBaseMove": "keep-heights", "tint": "#f00", "tintAmount": 0.5, "tile": 3, "bumps": 0,
            "hexTiling": true, "rotate": false, "wet": true, "animate": {"frames": 2}, "texture": "a.png", "cover": {},
            "duplicate": true, "reset": true, "remove": true, "replaceWith": "snow", "game": true, "textureSet": "flat",
            "props": [{"kind": "cone", "at": [2, 2]}], "spot": [0, 0],
        }),
        json!({
            "normalTexture": "n.png", "normalConvention": "directx", "heightTexture": "h.png", "roughnessTexture": "r.png",
            "occlusionTexture": "o.png", "swatch": "#123456",
        }),
        json!({
            "maxGradePercent": 90, "width": 3, "widths": [2, 4], "levels": [null, 1], "banking": [0, 5], "depths": [1, 2],
            "bankSlope": 50, "bankMaterial": "mud", "crossing": "ford", "plan": true, "turnRadius": 4, "avoid": [[0, 0, 2]], "bake": true,
            "valleySize": 7, "amount": 0.4, "hardness": 0.1, "rivers": 0, "lakes": 0, "sketch": [{"kind": "sea", "side": "east"}],
            "factor": 2, "move": [2, 2],
        }),
        json!({
            "smooth": true, "beside": "yard", "side": "left", "offset": 2, "model": "palm", "kind": "wall", "spacing": 3,
            "joined": false, "group": "farm", "properties": {"a": 2}, "regions": ["camp"], "paths": ["track"],
            "features": ["yard"], "views": ["top"], "groups": ["yard"], "lift": 1, "turn": 30, "about": [20, 20],
            "hidden": true, "ungroup": true, "ofMap": true, "replace": true,
            "entries": {"props": {"b": {"kind": "cone", "at": [0, 0]}}},
        }),
    ];
    match (tool, field) {
        ("biome", "name") => json!("marsh"),
        ("drainage", "width") => json!(200),
        ("mask", "value") => json!(0.4),
        ("scatter", "kind") => json!("treeTall"),
        ("transform" | "remove" | "group" | "properties", "props") => json!(["post"]),
        ("copy", "to") => json!([5, 5]),
        ("place", "remove") => json!(["well"]),
        ("material", "sharpness") => json!(9),
        ("material", "from") => json!("rock"),
        _ => values
            .iter()
            .find_map(|it| it.get(field))
            .unwrap_or_else(|| panic!("give {field} a value"))
            .clone(),
    }
}

fn requests(tool: &ToolInfo, uses: &Value) -> Vec<Value> {
    let places = match tool.name {
        _ if !tool.takes_place => vec![json!({})],
        "ramp" | "road" | "river" => vec![json!({"along": [[-14, -3], [14, 1]]})],
        "pad" => vec![json!({"at": [1, 1]}), json!({"rect": [[-12, -9], [10, 5]]})],
        _ => vec![json!({"along": [[-9, -3], [8, 1]], "radius": 9}), json!({"rect": [[-12, -9], [10, 5]]})],
    };
    let uses = uses[tool.name].as_array().unwrap_or_else(|| panic!("give {} a use", tool.name));
    let placed = uses.iter().flat_map(|it| places.iter().map(|place| with(it.clone(), place.clone())));
    placed.map(|it| with(it, json!({"tool": tool.name}))).collect()
}

#[test]
fn every_parameter_of_every_tool_changes_the_result_or_is_refused() {
    let (map, mut ignored) = (worked_map(), Vec::new());
    let uses = uses(&map);
    let result = |request: &Value| attempt(&map, request).map(|done| done.change.after().to_json(usize::MAX));
    for (tool, request) in
        tools().iter().flat_map(|tool| requests(tool, &uses).into_iter().map(move |it| (tool, it)))
    {
        let plain = result(&request);
        // These two wait to be told what to do with the edits.
        assert!(plain.is_ok() || ["resize", "fields"].contains(&tool.name), "{request}: {plain:?}");
        for field in tool.fields.iter().chain(place_fields()).chain(layer_fields()) {
            let value = other_value(tool.name, &field.name);
            let is_the_same =
                request[&field.name] == value || (field.name == "stamp" && request["stamp"].is_null());
            // The curve through two points is straight. The tests of natural places bend longer lines.
            let is_the_same = is_the_same || (field.name == "curve" && request["along"].is_array());
            let varied = with(request.clone(), json!({&field.name: value}));
            if !is_the_same && plain.is_ok() && result(&varied) == plain {
                ignored.push(format!("{} in {varied}", field.name));
            }
        }
    }
    assert_eq!(ignored, [""; 0]);
}

#[test]
fn an_edit_that_names_a_layer_leaves_the_others_alone_or_is_refused() {
    let map = worked_map();
    let others = |map: &Map| {
        let block = block(map);
        [&block["height"], &block["paint"], &block["layers"]["b"]].map(Value::clone)
    };
    let uses = uses(&map);
    for (tool, request) in
        tools().iter().flat_map(|tool| requests(tool, &uses).into_iter().map(move |it| (tool, it)))
    {
        let request = with(request, json!({"layer": "a"}));
        if tool.takes_layer {
            let after = edit(&map, request.clone());
            assert!(others(&after) == others(&map), "{request}");
            let has_a_feature =
                after.json()["features"].members().any(|(_, it)| it["layer"].as_str() == Some("a"));
            assert!(has_a_feature || block(&after)["layers"]["a"] != block(&map)["layers"]["a"], "{request}");
        } else {
            check_refused(&map, request, Code::InvalidRequest, &["leave layer out"]);
        }
    }
    check_refused(&map, json!({"tool": "generate", "layer": "bottom"}), Code::InvalidRequest, &["whole map"]);
}

#[test]
fn a_field_that_is_given_its_default_is_as_good_as_left_out() {
    let plain = json!({"tool": "holes", "rect": [[0, 0], [4, 4]]});
    let defaults = json!({"radius": 5, "strength": 1, "falloff": 0.5, "shape": "circle", "layer": "bottom"});
    check_same(&edit(&flat(), with(plain.clone(), defaults)), &edit(&flat(), plain));
}

#[test]
fn a_height_among_a_roads_points_is_refused() {
    let road = json!({"tool": "road", "along": [[0, 0, 0.5], [20, 0]]});
    check_refused(&flat(), road, Code::InvalidRequest, &["third number"]);
}

#[test]
fn regenerating_one_layer_waits_for_a_base_that_moved_under_the_others() {
    let moved = by_hand(&worked_map(), json!({"seed": 6}));
    check_refused(&moved, json!({"tool": "regenerate", "layer": "a"}), Code::BaseMoved, &[]);
}

#[test]
fn generate_says_what_it_drops() {
    let ruled = by_hand(&worked_map(), json!({"ground": {"rules": [{"above": 3, "material": "snow"}]}}));
    let told = outcome(&ruled, json!({"tool": "generate", "style": "island"})).warnings.messages();
    let edits = "drops 2401 sculpted points and 2304 painted cells, on \"bottom\", \"a\" and \"b\"";
    check_says(&told, &[edits, "1 ground rule", "sea from -30 m to 0 m"]);
    assert_eq!(outcome(&flat(), json!({"tool": "generate"})).warnings, []);
}

#[test]
fn hills_are_refused_on_a_recipe_unless_it_goes_with_them() {
    let map = edit(&hilly(64, 1.0), json!({"tool": "generate"}));
    let set = |set: Value| json!({"tool": "fields", "set": set});
    check_refused(&map, set(json!({"hills": {"amplitude": 3}})), Code::InvalidRequest, &["landscape.relief"]);
    assert_ne!(
        heights(&edit(&map, set(json!({"hills": {"amplitude": 3}, "landscape": null})))),
        heights(&map)
    );
    assert_eq!(edit(&map, set(json!({"hills": null}))).fields().get("hills"), None);
    check_says(&outcome(&map, set(json!({"seed": 77}))).warnings[0].message, &["landscape.seed"]);
}
