//! Odd values under every key of a map's fields and of every tool.

use serde_json::{Value, json};
use spawnite_protocol::map_file::Family;
use spawnite_terrain::{MapFile, reads};

use crate::{sequences::coast, support::*};

/// The JSON with each value in turn swapped for each odd one.
fn spoilt(json: &Value) -> Vec<Value> {
    let odd = json!([null, 0, -1, 1000, 1e-300, 1e300, -1e300, i64::MAX, "", "grass", [], {}, [[], {}]]);
    let mut all = odd.as_array().unwrap().clone();
    let keys: Vec<String> = match json {
        Value::Object(object) => object.keys().map(|key| format!("/{key}")).collect(),
        Value::Array(items) => (0..items.len()).map(|index| format!("/{index}")).collect(),
        _ => Vec::new(),
    };
    for key in keys {
        all.extend(spoilt(json.pointer(&key).unwrap()).into_iter().map(|value| {
            let mut copy = json.clone();
            *copy.pointer_mut(&key).unwrap() = value;
            copy
        }));
    }
    all
}

fn read_all(file: &MapFile) {
    reads::check(file);
    assert!(reads::describe(file.map(), source(), Vec::new()).text.len() < 3000);
    drop((reads::scatter(file.map(), &Family::ALL, None, source()), reads::props(file.map(), source())));
}

#[test]
fn whatever_fields_load_can_be_read_and_edited() {
    let waters = json!({"pond": {"at": [0, 0], "level": 1}, "brook": {"points": [[0, 1, 0], [3, 0, 3]], "halfWidth": 2}});
    let clearing = json!({"center": [1, 1], "radius": 1, "height": 1});
    let landscape = json!({"style": "island", "seed": 1, "relief": 9, "featureSize": 6, "center": [0, 1], "clearing": clearing});
    let more = json!({"waters": waters, "landscape": landscape, "views": {"a": {"eye": [0, 1, 0], "target": [1, 0, 1]}}, "terrain": {"erased": {"tree": [[1, 2]]}}});
    let batch = json!({"edits": [
        {"tool": "paint", "at": [0, 0], "material": "ice", "strength": 0.4, "where": {"region": "beach"}},
        {"tool": "scatter", "all": true, "multiplier": 2},
        {"tool": "scatter", "at": [0, 0], "erase": true},
    ]});
    let (game, mut loaded) = (game("{}"), 0);
    for fields in spoilt(&with(coast(6, 2.0), more)).into_iter().filter(|fields| fields["size"] != 1000) {
        let Ok(file) = MapFile::parse("isle.json", fields.to_string().as_bytes(), &game, None) else {
            continue;
        };
        read_all(&file);
        if let Ok(done) = attempt(file.map(), &batch) {
            check_same(load(&text(&saved(&file, done.change.after()))).map(), done.change.after());
        }
        loaded += 1;
    }
    assert!(loaded > 200);
}

#[test]
fn whatever_edit_is_taken_leaves_a_file_that_loads() {
    let mask = json!({"above": -9, "flatterThan": 80, "noise": {"scale": 3, "above": -0.5}, "shoreWithin": 9, "material": "sand"});
    let requests = [
        json!({"tool": "paint", "at": [0, 0], "radius": 3, "material": "ice", "where": mask}),
        json!({"tool": "scatter", "rect": [[-3, -3], [3, 3]], "fade": 1, "family": ["tree"], "multiplier": 2}),
        json!({"tool": "scatter", "along": [[-3, -3], [3, 3, 1]], "erase": true}),
        json!({"tool": "sea", "level": 1}),
        json!({"tool": "ramp", "along": [[-3, -3], [3, 3]], "radius": 3, "from": 1, "to": 2}),
        json!({"tool": "road", "along": [[-3, -3], [0, 1], [3, 3]], "radius": 3, "maxGrade": 50}),
        json!({"tool": "river", "along": [[-3, -3], [3, 3]], "radius": 3, "depth": 1, "name": "brook"}),
        json!({"tool": "road", "along": [[-3, -3], [0, 1], [3, 3]], "radius": 3, "maxGrade": 50, "bake": true}),
        json!({"tool": "river", "along": [[-3, -3], [3, 3]], "radius": 3, "depth": 1, "bake": true}),
        json!({"tool": "road", "along": [[-3, -3], [3, 3]], "widths": [2, 3], "levels": [1, 1], "banking": [0, 4], "bankSlope": 40}),
        json!({"tool": "road", "along": [[-3, -3], [3, 3]], "plan": true, "width": 1, "turnRadius": 2, "maxGradePercent": 90, "avoid": [[3, -3, 1]]}),
        json!({"tool": "river", "at": [1, 1], "plan": true, "width": 2}),
        json!({"tool": "pad", "polygon": [[0, 0], [3, 0], [0, 3]], "fade": 2, "level": 1}),
        json!({"tool": "stamp", "name": "peak", "at": [0, 0], "radius": 3, "height": 2}),
        json!({"tool": "scale", "at": [0, 0], "radius": 3, "factor": 2, "level": 1}),
        json!({"edits": [{"tool": "pad", "name": "a", "at": [0, 0], "radius": 2}, {"tool": "feature", "name": "a", "move": [1, 1], "order": 1}]}),
        json!({"tool": "erode", "at": [0, 0], "radius": 3, "talus": 1, "passes": 2}),
        json!({"tool": "hydro", "rect": [[-3, -3], [3, 3]], "passes": 2, "seed": 1}),
        json!({"tool": "noise", "at": [0, 0], "radius": 3, "amplitude": 1, "scale": 2, "octaves": 2, "seed": 1}),
        json!({"tool": "terrace", "at": [0, 0], "step": 1, "sharpness": 0.5}),
        json!({"tool": "stamp", "rect": [[-3, -3], [3, 3]], "height": 1, "yaw": 1, "mode": "set", "level": 1}),
        json!({"tool": "copy", "rect": [[-3, -3], [3, 3]], "to": [1, 1], "yaw": 1, "height": 1}),
        json!({"tool": "drainage", "rivers": 2, "lakes": 1, "width": 3}),
        json!({"tool": "hydro", "all": true, "valleySize": 7, "amount": 0.1, "hardness": 1}),
        json!({"tool": "lake", "at": [0, 0], "level": 1, "name": "pond"}),
        json!({"tool": "generate", "style": "island", "seed": 1, "relief": 9, "featureSize": 6, "center": [0, 1], "clearing": {"center": [1, 1], "radius": 1, "height": 1}}),
        json!({"tool": "resize", "cell": 3, "crop": true}),
        json!({"tool": "set-heights", "origin": [0, 0], "heights": [[1, 2]], "expected": [[null, null]]}),
        json!({"tool": "make-editable", "family": "tree", "spot": [0, 0]}),
        json!({"tool": "place", "props": [{"name": "well", "kind": "box", "at": [0, 1, 0], "yaw": 1, "scale": 1}], "remove": ["well"]}),
        json!({"tool": "material", "name": "lava", "from": "ice", "tile": 1, "animate": {"scroll": [1, 1], "frames": 2}, "cover": {"height": 1}}),
        json!({"tool": "material", "name": "sand", "remove": true, "replaceWith": "lava"}),
        json!({"tool": "fields", "onBaseMove": "keep-heights", "set": {"seed": 1, "rim": 1, "cell": 3, "hills": {"amplitude": 1}, "ground": {"rules": [{"material": "ice"}]}}}),
    ];
    let (file, mut taken) =
        (commit(&load(&format!("{:#}", coast(6, 2.0))), json!({"tool": "sculpt", "at": [0, 0]})), 0);
    for request in requests.iter().flat_map(spoilt).filter(Value::is_object) {
        let Ok(done) = attempt(file.map(), &request) else { continue };
        let reloaded = load(&text(&saved(&file, done.change.after())));
        check_same(reloaded.map(), done.change.after());
        read_all(&reloaded);
        taken += 1;
    }
    assert!(taken > 200);
}
