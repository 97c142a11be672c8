//! Each kind's own spacing, lean, depth, reach, collision, conditions and brush.

use serde_json::{Value, json};
use spawnite_protocol::{Code, map_file::Family, surface::Instance};
use spawnite_terrain::{Map, reads};

use crate::support::*;

fn wood(kinds: Value) -> Map {
    let kinds = with(json!({"palm": {"model": "palm", "family": "tree"}}), kinds);
    let scatter = with(densities(0.8), json!({"palm": 1, "kinds": kinds}));
    map_of(json!({"size": 128, "seed": 3, "hills": {"amplitude": 8}, "scatter": scatter}))
}

fn of_kind(map: &Map, kind: &str) -> Vec<Instance> {
    standing(map, &Family::ALL).into_iter().filter(|it| it.kind == kind).collect()
}

fn all_but(map: &Map, kinds: &[&str]) -> Vec<Instance> {
    standing(map, &Family::ALL).into_iter().filter(|it| !kinds.contains(&&*it.kind)).collect()
}

fn set_kinds(kinds: Value) -> Value {
    json!({"tool": "fields", "set": {"scatter": {"kinds": kinds}}})
}

#[test]
fn settings_at_their_defaults_move_nothing() {
    let spelt_out = wood(json!({
        "treeTall": {"spacing": 6, "align": 0, "sink": 0, "scale": [0.8, 1.25], "where": {}, "family": "tree"},
        "rockFlat": {"spacing": 11, "collision": "none", "drawDistance": 40},
    }));
    assert_eq!(standing(&spelt_out, &Family::ALL), standing(&wood(json!({})), &Family::ALL));
}

#[test]
fn spacing_sets_a_kinds_numbers_and_moves_no_other_built_in_kind() {
    let spaced = |spacing: f64| wood(json!({"treeRound": {"spacing": spacing}}));
    let (usual, sparse, dense) = (wood(json!({})), spaced(18.0), spaced(3.0));
    let count = |map: &Map| of_kind(map, "treeRound").len();
    assert!(count(&sparse) > 0 && count(&sparse) * 5 < count(&usual) && count(&dense) > count(&usual) * 3);
    for (map, gap) in [(&sparse, 2.0), (&dense, 1.0)] {
        assert_eq!(all_but(map, &["treeRound", "palm"]), all_but(&usual, &["treeRound", "palm"]));
        let trees = standing(map, &[Family::Tree]);
        for (one, other) in
            trees.iter().enumerate().flat_map(|(at, one)| trees[..at].iter().map(move |it| (one, it)))
        {
            assert!(
                (one.spot.x - other.spot.x).hypot(one.spot.z - other.spot.z) >= gap - 1e-9,
                "{one:?} {other:?}"
            );
        }
    }
}

#[test]
fn a_built_in_kind_keeps_just_the_instances_where_its_conditions_hold() {
    let (usual, high) = (wood(json!({})), wood(json!({"treeTall": {"where": {"above": 0.5}}})));
    let (before, after) = (of_kind(&usual, "treeTall"), of_kind(&high, "treeTall"));
    assert!(!after.is_empty() && after.len() < before.len());
    assert!(after.iter().all(|it| before.contains(it) && it.y > 0.2));
    assert!(before.iter().all(|it| after.contains(it) || it.y < 0.8));
    assert_eq!(all_but(&high, &["treeTall"]), all_but(&usual, &["treeTall"]));
}

/// Where the top of an instance points.
fn upright_of(it: &Instance) -> [f64; 3] {
    let [yaw, pitch, roll] = [Some(it.yaw), it.pitch, it.roll].map(|angle| angle.unwrap_or(0.0).to_radians());
    let (x, y, z) = (-roll.sin(), roll.cos() * pitch.cos(), roll.cos() * pitch.sin());
    [x * yaw.cos() + z * yaw.sin(), y, z * yaw.cos() - x * yaw.sin()]
}

fn hillside(entry: Value) -> Map {
    let scatter = json!({"rockFlat": 1, "kinds": {"rockFlat": entry}});
    by_hand(&shaped(64, |x, z| 0.3 * x - 0.4 * z), json!({"sea": -90, "scatter": scatter}))
}

#[test]
fn align_leans_an_instance_downhill_by_its_share_of_the_slope() {
    for align in [0.0, 0.5, 1.0] {
        let (aside, up) = (0.5_f64.atan() * align).sin_cos();
        let rocks = of_kind(&hillside(json!({"align": align})), "rockFlat");
        assert!(rocks.len() > 10);
        for rock in rocks {
            let mut pairs = upright_of(&rock).into_iter().zip([-0.6 * aside, up, 0.8 * aside]);
            assert!(pairs.all(|(found, wanted)| (found - wanted).abs() < 0.015), "{rock:?} at {align}");
        }
    }
}

#[test]
fn sink_follows_the_scale_and_an_editable_instance_stays_as_it_stood() {
    let map = hillside(json!({"sink": 0.4, "align": 1}));
    let rocks = of_kind(&map, "rockFlat");
    for rock in &rocks {
        assert!(
            (0.3 * rock.spot.x - 0.4 * rock.spot.z - 0.4 * rock.scale - rock.y).abs() < 0.002,
            "{rock:?}"
        );
    }
    let rock = rocks.iter().find(|it| it.pitch.is_some() && it.roll.is_some()).unwrap();
    let edited = edit(&map, json!({"tool": "make-editable", "family": "rock", "spot": rock.spot}));
    let prop = &edited.fields()["props"]["rock1"];
    assert_eq!(prop["position"][1].as_f64(), Some(rock.y));
}

#[test]
fn a_kinds_brush_leaves_the_rest_of_its_family_and_is_kept_in_the_file() {
    let map = wood(json!({}));
    let west = json!({"tool": "scatter", "rect": [[-64, -64], [0, 64]], "kind": "treeTall"});
    let file = load(&map.to_json(usize::MAX).unwrap().to_string());
    let thinned = load(&text(&commit(&file, with(west.clone(), json!({"multiplier": 0}))))).map().clone();
    let east: Vec<Instance> = of_kind(&map, "treeTall").into_iter().filter(|it| it.spot.x > 0.0).collect();
    assert_eq!(of_kind(&thinned, "treeTall"), east);
    assert_eq!(all_but(&thinned, &["treeTall"]), all_but(&map, &["treeTall"]));
    check_says(&sample(&thinned, -9, 0).text, &["treeTall ×0"]);
    assert_eq!(block(&thinned)["kinds"]["treeTall"].as_array().unwrap().len(), 128);

    let doubled = edit(&map, with(west.clone(), json!({"multiplier": 2})));
    assert!(of_kind(&doubled, "treeTall").len() * 10 > of_kind(&map, "treeTall").len() * 13);
    let halved =
        edit(&doubled, json!({"tool": "scatter", "rect": west["rect"], "family": "tree", "multiplier": 0.5}));
    assert_eq!(of_kind(&halved, "treeTall"), of_kind(&map, "treeTall"));

    let all = json!({"tool": "scatter", "all": true, "clear": true});
    check_same(&edit(&thinned, with(all.clone(), json!({"family": "rock"}))), &thinned);
    for undoing in [with(west, json!({"clear": true})), all, json!({"tool": "reset", "all": true})] {
        check_same(&edit(&thinned, undoing), &map);
    }
}

#[test]
fn erasing_and_growing_back_go_by_kind() {
    let map = wood(json!({}));
    let erased =
        edit(&map, json!({"tool": "scatter", "all": true, "kind": ["palm", "treeTall"], "erase": true}));
    assert_eq!(standing(&erased, &Family::ALL), all_but(&map, &["palm", "treeTall"]));
    let back = outcome(&erased, json!({"tool": "scatter", "all": true, "kind": "palm", "clear": true}));
    check_says(&back.summary, &["palm instances back"]);
    assert_eq!(standing(back.change.after(), &Family::ALL), all_but(&map, &["treeTall"]));
}

#[test]
fn describe_tells_of_a_kinds_multipliers() {
    let thin = json!({"tool": "scatter", "rect": [[0, 0], [9, 9]], "kind": "palm", "multiplier": 0.5});
    let file = load(&edit(&wood(json!({})), thin).to_json(usize::MAX).unwrap().to_string());
    check_says(&reads::describe(file.map(), source(), Vec::new()).text, &["palm painted ×0.5 over 81 cells"]);
}

#[test]
fn a_wrong_kind_is_refused_with_its_fix() {
    let map = wood(json!({}));
    let brush = |more| with(json!({"tool": "scatter", "all": true, "multiplier": 0}), more);
    let long = "p".repeat(41);
    let invalid = Code::InvalidRequest;
    check_refused(&map, brush(json!({"kind": "treeTal"})), Code::UnknownKind, &["treeTall"]);
    check_refused(&map, brush(json!({"kind": "palm", "family": "tree"})), invalid, &["not both"]);
    check_refused(&map, set_kinds(json!({"treeTal": {"sink": 1}})), invalid, &["model", "\"treeTall\"?"]);
    check_refused(&map, set_kinds(json!({"fern": {"model": "palm"}})), invalid, &["family"]);
    check_refused(&map, set_kinds(json!({"treeTall": {"family": "rock"}})), invalid, &["leave family out"]);
    check_refused(&map, set_kinds(json!({"palm": {"align": 2}})), invalid, &["from 0 to 1"]);
    check_refused(&map, set_kinds(json!({"palm": {"collision": "hul"}})), invalid, &["hull"]);
    check_refused(&map, set_kinds(json!({"palm": {"spacing": 0.2}})), Code::Limit, &["0.5 m or more"]);
    let named = wood(json!({&long: {"model": "palm", "family": "bush"}}));
    check_refused(&named, brush(json!({"kind": long})), Code::Limit, &["40 bytes"]);
}
