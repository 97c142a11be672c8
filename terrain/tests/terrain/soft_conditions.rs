//! Conditions that ease in, those that read the lie of the land, and painted masks.

use serde_json::{Value, json};
use spawnite_protocol::{
    Code,
    map_file::Family,
    questions::{MaskQuestion, Question},
};
use spawnite_terrain::{Engine, Map, Stroke, questions};

use crate::support::*;

/// Hundredths for every cell, north row first.
fn weights(map: &Map, mask: Value) -> Vec<Vec<u8>> {
    let asked = json!({"where": mask, "samples": 1024});
    let asked = MaskQuestion::read(asked.as_object().unwrap().clone()).unwrap();
    questions::mask(map, &asked, source()).unwrap().weights
}

/// In the cell south-east of a point, on a map of 1 m cells.
fn weight(map: &Map, mask: Value, x: i32, z: i32) -> u8 {
    let at = point(map, x, z);
    weights(map, mask)[at.row][at.column]
}

/// Its height is half its x.
fn ramp() -> Map {
    by_hand(&shaped(64, |x, _| x / 2.0), json!({"sea": -99}))
}

fn with_rules(map: &Map, rules: Value) -> Map {
    edit(map, json!({"tool": "fields", "set": {"ground": {"rules": rules}}}))
}

#[test]
fn a_pair_eases_from_none_to_full_in_either_order_and_below_is_the_rest() {
    let map = ramp();
    let above = weights(&map, json!({"above": [-4.75, 5.25]}));
    assert_eq!([22, 27, 32, 37, 42].map(|column| above[9][column]), [0, 16, 50, 84, 100]);
    assert_eq!(weights(&map, json!({"above": [5.25, -4.75]})), above);
    assert_eq!(weights(&map, json!({"above": [3, 3]})), weights(&map, json!({"above": 3})));
    let [above, below] = ["above", "below"].map(|key| weights(&map, json!({key: [-2, 2, 4]})).concat());
    assert!(above.iter().zip(below).all(|(above, below)| (above + below).abs_diff(100) <= 1));
    assert_eq!(weight(&map, json!({"steeperThan": [16.565, 36.565]}), 0, 0), 50);
}

#[test]
fn a_third_number_moves_the_edge_by_up_to_so_much() {
    let edges = |mask| -> Vec<usize> {
        weights(&ramp(), mask).iter().map(|row| row.iter().filter(|&&it| it == 0).count()).collect()
    };
    let rough = edges(json!({"above": [0, 0, 3]}));
    let (least, most) = (rough.iter().min().unwrap(), rough.iter().max().unwrap());
    assert!(*least >= 26 && *most <= 38 && most - least >= 4, "{rough:?}");
    assert_ne!(edges(json!({"above": [0, 0, 3], "edgeScale": 40})), rough);
}

#[test]
fn a_soft_rule_blends_into_what_follows_it_with_no_seam() {
    let rules = json!([
        {"above": [4, 12], "material": "snow"},
        {"above": [-10, 8], "material": "rock"},
        {"overlay": "dirt", "blend": 0.3, "below": [-8, 0]},
    ]);
    let map = with_rules(&ramp(), rules);
    assert_eq!([look(&map, -30, 0), look(&map, 30, 0)], ["grass (dirt 30%)", "snow"]);
    let share = |x: i32, name: &str| {
        let cell = sample(&map, f64::from(x) + 0.5, 0.5);
        f64::from(u8::from(cell.material == name)) * (1.0 - cell.blend)
            + f64::from(u8::from(cell.overlay.as_deref() == Some(name))) * cell.blend
    };
    for name in ["grass", "dirt", "rock", "snow"] {
        assert!((-32..31).all(|x| (share(x, name) - share(x + 1, name)).abs() < 0.13), "{name}");
    }
    assert!((share(-3, "rock") - 0.5).abs() < 0.06);
}

#[test]
fn a_soft_mask_leaves_no_step_however_long_the_brush_is_held() {
    let (map, mask) = (ramp(), json!({"above": [-5, 5]}));
    let held = json!({"tool": "flatten", "along": vec![[0, 0]; 40], "radius": 30, "falloff": 0, "level": 20});
    let whole = json!({"tool": "flatten", "all": true, "level": 20});
    let exact = json!({"tool": "set-heights", "origin": [-32, 0], "heights": [vec![20; 65]]});
    let layered = edit(&map, json!({"tool": "layer", "action": "add", "name": "top"}));
    let on_top = with(held.clone(), json!({"layer": "top"}));
    for (map, request) in [(&map, held), (&map, whole), (&map, exact), (&layered, on_top)] {
        let after = edit(map, with(request.clone(), json!({"where": mask})));
        let found = [-10, -5, 0, 10].map(|x| height(&after, x, 0));
        assert_eq!(found, [-5.0, 1.016, 10.0, 20.0], "{request}");
    }
}

#[test]
fn a_streamed_stroke_under_a_soft_mask_shows_and_gives_what_the_whole_one_does() {
    let (map, line) = (ramp(), [[-9.0, 0.0], [3.0, 2.0], [9.0, -4.0]]);
    let request = |points: &[[f64; 2]]| json!({"tool": "sculpt", "along": points, "radius": 9, "where": {"above": [-4, 4, 1]}});
    let mut stroke =
        Stroke::begin(&map, edits(&request(&line[..1])).unwrap().remove(0), Engine::default()).unwrap();
    for point in &line[1..] {
        stroke.extend(&[serde_json::from_value(json!(point)).unwrap()]).unwrap();
    }
    let whole = edit(&map, request(&line));
    assert_eq!(heights(stroke.preview()), heights(&whole));
    check_same(stroke.finish().unwrap().change.after(), &whole);
}

#[test]
fn a_tool_that_takes_cells_whole_takes_those_over_half_and_paint_mixes() {
    let soft =
        |tool: Value| edit(&ramp(), with(tool, json!({"all": true, "where": {"above": [-4.75, 5.25]}})));
    let cut = soft(json!({"tool": "holes"}));
    assert_eq!([-1.5, 2.5].map(|x| sample(&cut, x, 0).hole), [false, true]);
    assert_eq!(look(&soft(json!({"tool": "paint", "material": "snow"})), -4.5, 0), "grass (snow 16%)");
}

#[test]
fn a_soft_where_thins_a_kind_and_moves_none() {
    let grown = |mask: Value| {
        let scatter = json!({"grassTuft": 1, "kinds": {"grassTuft": {"where": mask}}});
        standing(&by_hand(&ramp(), json!({"scatter": scatter})), &[Family::Tuft])
    };
    let (all, thinned) = (grown(json!({})), grown(json!({"above": [-8, 8]})));
    assert!(thinned.iter().all(|it| all.contains(it)));
    let counts = [-32.0, -16.0, 0.0, 16.0]
        .map(|x| thinned.iter().filter(|it| (x..x + 16.0).contains(&it.spot.x)).count());
    assert!(
        counts[0] == 0 && (20..80).contains(&counts[1]) && (170..240).contains(&counts[2]) && counts[3] > 250,
        "{counts:?}"
    );
}

#[test]
fn facing_ridge_and_hollow_read_the_shape_of_the_ground() {
    let roof = shaped(64, |_, z| 8.0 - (z.abs() - 16.0).abs() / 2.0);
    let along = |mask: Value| [-24, -16, -8, 0, 8].map(|z| weight(&roof, mask.clone(), 0, z));
    assert_eq!(along(json!({"facing": {"toward": 0}})), [100, 0, 0, 100, 100]);
    assert_eq!(along(json!({"facing": {"toward": 90, "within": 80}})), [0; 5]);
    assert_eq!(along(json!({"facing": {"toward": 60}}))[0], 50);
    assert_eq!(along(json!({"ridge": 1})), [0, 100, 0, 0, 0]);
    assert_eq!(along(json!({"hollow": 1})), [0, 0, 0, 100, 0]);
    assert_eq!(along(json!({"hollow": 1, "around": 2})), [0; 5]);
    for nowhere in [json!({"ridge": 0.01}), json!({"hollow": 0.01})] {
        assert!(weights(&ramp(), nowhere).concat().iter().all(|&it| it == 0));
    }
    assert_eq!(weight(&flat(), json!({"facing": {"toward": 0, "within": 180}}), 0, 0), 0);
}

#[test]
fn rain_gathers_in_a_valley_and_drops_its_load_at_the_foot_of_a_slope() {
    let valley = shaped(128, |x, z| x.abs() * 0.4 - z * 0.05);
    let level = |map: &Map, key: &str, x| weight(map, json!({key: [0, 1]}), x, 20);
    assert!(level(&valley, "flow", 0) > 80 && level(&valley, "flow", 20) < 5);
    let [floor, side, crest] = [0, 20, 63].map(|x| level(&valley, "wetness", x));
    assert!(floor > 80 && (5..45).contains(&side) && crest < 5, "{floor} {side} {crest}");
    let foot = shaped(128, |x, _| if x < 0.0 { -x * 0.6 } else { -x * 0.02 });
    assert_eq!([-20, 4, 60].map(|x| level(&foot, "sediment", x) > 50), [false, true, false]);
}

#[test]
fn drainage_after_edits_is_what_a_fresh_load_gives() {
    let rules = json!([
        {"flow": [0, 1], "material": "mud"},
        {"sediment": [0, 1], "material": "sand"},
        {"wetness": [0, 1], "overlay": "dirt", "blend": 1},
    ]);
    let mut map = with_rules(&hilly(290, 1.0), rules);
    let shown = |map: &Map| Vec::from_iter(centres(map).step_by(7).map(|(x, z)| look(map, x, z)));
    let mut before = shown(&map);
    for request in [
        json!({"tool": "sculpt", "at": [111, 111], "radius": 7, "height": -9}),
        json!({"tool": "road", "along": [[-140, -20], [-60, -10]], "maxGrade": 60}),
        json!({"tool": "flatten", "rect": [[100, 130], [145, 145]], "level": 30}),
    ] {
        map = edit(&map, request.clone());
        let fresh = by_hand(&map, json!({}));
        let now = shown(&map);
        assert!(now != before && now == shown(&fresh), "{request}");
        assert!(weights(&map, json!({"flow": [0, 1]})) == weights(&fresh, json!({"flow": [0, 1]})));
        before = now;
    }
}

#[test]
fn near_measures_from_the_edge_of_a_path_or_a_feature() {
    let paths = json!({"lane": {"points": [[-30, -20], [30, -20]], "halfWidth": 1.5}});
    let yard = json!({"tool": "pad", "name": "yard", "rect": [[-10, 10], [10, 20]]});
    let map = edit(&map_of(json!({"size": 160, "paths": paths})), yard);
    let lane = json!({"near": {"path": "lane", "within": [2, 10]}});
    assert_eq!([-20, -17, -13, -9].map(|z| weight(&map, lane.clone(), 0, z)), [100, 100, 50, 0]);
    let yard = json!({"near": {"feature": "yard", "within": 3.5}});
    assert_eq!([0, 13, 14].map(|x| weight(&map, yard.clone(), x, 15)), [100, 100, 0]);
}

#[test]
fn not_any_and_a_list_of_materials_combine() {
    let map =
        with_rules(&ramp(), json!([{"above": 8, "material": "snow"}, {"below": -8, "material": "sand"}]));
    let across = |mask: Value| [-20, 0, 20].map(|x| weight(&map, mask.clone(), x, 0));
    assert_eq!(across(json!({"material": ["snow", "sand"]})), [100, 0, 100]);
    assert_eq!(across(json!({"not": {"material": "snow"}})), [100, 100, 0]);
    assert_eq!(across(json!({"any": [{"material": "sand"}, {"above": [-4.75, 5.25]}]})), [100, 50, 100]);
    assert_eq!(across(json!({"below": 5, "not": {"any": [{"below": -5}, {"above": 99}]}})), [0, 100, 0]);
}

#[test]
fn a_painted_mask_drives_rules_and_edits_and_is_kept_in_the_file() {
    let ruled = with_rules(&flat(), json!([{"mask": "burnt", "material": "dirt"}]));
    check_says(&findings(&ruled, "unknown-mask")[0], &["burnt"]);
    let paint = json!({"tool": "mask", "name": "burnt", "rect": [[0, 0], [9, 9]]});
    let file = commit(&load(&ruled.fields().to_string()), with(paint.clone(), json!({"value": 0.3})));
    let map = load(&text(&file)).map().clone();
    assert_eq!([look(&map, 4, 4), look(&map, -4, 4)], ["grass (dirt 30%)", "grass"]);
    check_says(&sample(&map, 4, 4).text, &["mask burnt 30%"]);
    assert_eq!(findings(&map, "unknown-mask"), [""; 0]);
    let raise = |name| json!({"tool": "sculpt", "all": true, "height": 10, "where": {"mask": name}});
    assert_eq!([4, -4].map(|x| height(&edit(&map, raise("burnt")), x, 4)), [3.0, 0.0]);
    check_refused(&map, raise("brunt"), Code::UnknownMask, &["\"burnt\"?"]);
    check_same(&edit(&map, with(paint, json!({"clear": true}))), &ruled);
}

#[test]
fn a_material_is_replaced_inside_lists_and_nested_conditions() {
    let kinds = json!({"treeTall": {"where": {"any": [{"not": {"material": ["lava", "ice"]}}]}}});
    let map =
        map_of(json!({"size": 8, "materials": {"lava": {"from": "rock"}}, "scatter": {"kinds": kinds}}));
    let remove = json!({"tool": "material", "name": "lava", "remove": true});
    check_refused(&map, remove.clone(), Code::MaterialInUse, &["replaceWith"]);
    let after = edit(&map, with(remove, json!({"replaceWith": "sand"}))).fields();
    assert_eq!(
        after["scatter"]["kinds"]["treeTall"]["where"],
        json!({"any": [{"not": {"material": ["sand", "ice"]}}]})
    );
}

#[test]
fn a_wrong_condition_is_refused_with_its_fix() {
    let refused = |mask: Value, code, words: &[&str]| {
        check_refused(&flat(), json!({"tool": "smooth", "all": true, "where": mask}), code, words);
    };
    let invalid = Code::InvalidRequest;
    refused(json!({"above": [1]}), invalid, &["where.above", "[22, 28]"]);
    refused(json!({"above": [1, 2, -1]}), invalid, &["roughness"]);
    refused(json!({"above": "high"}), invalid, &["where.above must be a number"]);
    refused(json!({"steeperThan": [10, 95]}), invalid, &["from 0 to 90"]);
    refused(json!({"any": [{}, {"not": {"abve": 1}}]}), invalid, &["where.any[1]", "\"above\"?"]);
    refused(json!({"not": {"flow": 2}}), invalid, &["where.not", "from 0 to 1"]);
    refused(json!({"near": {"within": 3}}), invalid, &["feature or path"]);
    refused(json!({"near": {"feature": "lane", "within": 3}}), Code::UnknownFeature, &["where.near"]);
    refused(json!({"ridge": 1, "around": 65}), Code::Limit, &["64 m at most"]);
    refused(json!({"shoreWithin": [1, 250, 9]}), Code::Limit, &["256 m at most"]);
    refused(json!({"any": vec![json!({"above": 1}); 40]}), Code::Limit, &["64"]);
    let circular = json!([{"not": {"material": "snow"}, "material": "sand"}]);
    let set = json!({"tool": "fields", "set": {"ground": {"rules": circular}}});
    check_refused(&flat(), set, invalid, &["ground.rules[0]", "take material out"]);
}

#[test]
fn a_rule_follows_a_feature_s_new_name_at_any_depth() {
    let map = edit(&flat(), json!({"tool": "pad", "name": "yard", "at": [0, 0], "radius": 2}));
    let rules = json!([{"any": [{"near": {"feature": "yard", "within": 5}}], "material": "sand"}]);
    let map = edit(&with_rules(&map, rules), json!({"tool": "feature", "name": "yard", "newName": "court"}));
    assert_eq!([look(&map, 0.5, 5.5), look(&map, 0.5, 15.5)], ["sand", "grass"]);
}
