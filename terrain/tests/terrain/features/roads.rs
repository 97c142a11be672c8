use serde_json::{Value, json};
use spawnite_protocol::{Code, NoticeCode, map_file::Family};
use spawnite_terrain::{Map, merge::Side, reads};

use super::{all, changed, feature, ground, walked_grade};
use crate::{
    merge::{branch, merge_files},
    routes::route,
    support::*,
};

fn hills(seed: u32) -> Map {
    let hills = json!({"amplitude": 22, "wavelength": 70, "detail": 0.5});
    map_of(json!({"size": 256, "seed": seed, "hills": hills}))
}

fn road(name: &str, along: Value) -> Value {
    json!({"tool": "road", "name": name, "along": along, "radius": 4, "maxGrade": 10})
}

fn hillside(size: i32) -> Map {
    shaped(size, |_, z| -z * 17_f64.to_radians().tan())
}

#[test]
fn two_crossing_roads_keep_their_grades_on_fifty_hilly_seeds() {
    for seed in 0..50 {
        let slant = f64::from(seed % 5) * 22.0;
        let both = [
            road("a", json!([[-120, -10], [0, 6], [120, 0]])),
            road("b", json!([[-slant, -120], [slant, 120]])),
        ];
        let map = all(&hills(seed), json!(both));
        for name in ["a", "b"] {
            let grade = walked_grade(&map, name);
            assert!(grade <= 10.0, "seed {seed}: {name} reaches {grade}°");
        }
    }
}

#[test]
fn a_road_meets_the_ground_at_its_ends_and_is_level_across() {
    let (before, along) = (hills(1), json!([[-100, 0], [100, 0]]));
    let map = edit(&before, road("a", along));
    for x in [-100, 100] {
        assert!((height(&map, x, 0) - height(&before, x, 0)).abs() < 0.05);
    }
    assert!((-95..95).all(|x| (-2..=2).all(|z| (height(&map, x, z) - height(&map, x, 0)).abs() < 0.04)));
    assert_eq!((edited(&map), look(&map, 0.5, 0.5)), (0, "dirt".into()));
}

#[test]
fn banks_run_out_at_their_slope_as_far_as_they_must() {
    let raised = json!({"tool": "road", "along": [[-20, 0], [20, 0]], "width": 4, "levels": [10, 10]});
    let map = edit(&flat(), raised.clone());
    let falls: Vec<f64> = (0..30).map(|z| height(&map, 0, z) - height(&map, 0, z + 1)).collect();
    assert!(falls.iter().all(|fall| (0.0..0.76).contains(fall)), "{falls:?}");
    assert_eq!([0, 30].map(|z| height(&map, 0, z)), [10.0, 0.0]);
    assert!(height(&map, 0, 14) > 2.0);
    assert_eq!(height(&edit(&flat(), with(raised, json!({"bankSlope": 60}))), 0, 14), 0.0);
}

#[test]
fn each_point_may_have_its_own_width_level_and_banking() {
    let along = json!({"tool": "road", "name": "a", "along": [[-24, 0], [0, 0], [24, 0]]});
    let map = edit(
        &flat(),
        with(along, json!({"widths": [2, 10, 2], "levels": [null, 3, null], "banking": [0, 10, 0]})),
    );
    assert!((height(&map, 0, 0) - 3.0).abs() < 0.03);
    assert!((height(&map, 0, -4) - height(&map, 0, 4) - 8.0 * 10_f64.to_radians().tan()).abs() < 0.03);
    assert_eq!([look(&map, 0.5, 3.5), look(&map, 22.5, 3.5)], ["dirt", "grass"]);

    let longer = changed(&map, "a", json!({"set": {"along": [[-24, 0], [0, 0], [8, 1], [24, 0]]}}));
    let entry = feature(&longer, "a").feature;
    assert_eq!(
        (entry.widths, entry.levels),
        (Some(vec![2.0, 10.0, 10.0, 2.0]), Some(vec![None, Some(3.0), None, None]))
    );
}

#[test]
fn a_closed_road_is_as_smooth_at_its_join_as_elsewhere() {
    let map = edit(&hills(2), road("ring", json!([[80, 0], [0, 80], [-80, 0], [0, -80], [80, 0]])));
    let line = feature(&map, "ring").centerline;
    let ([first, second], [before, last]) =
        ([line[0], line[1]], [line[line.len() - 2], line[line.len() - 1]]);
    assert_eq!(first, last);
    assert!((second[0] - before[0]).abs() < 0.01 && (second[2] + before[2]).abs() < 0.01);
    assert!((second[1] - 2.0 * first[1] + before[1]).abs() < 0.1);
    assert!(walked_grade(&map, "ring") <= 10.0);
}

#[test]
fn a_grade_may_be_given_in_percent() {
    let map = edit(
        &hills(3),
        json!({"tool": "road", "name": "a", "along": [[-120, 0], [120, 0]], "maxGradePercent": 8}),
    );
    assert!((4.0..=4.58).contains(&walked_grade(&map, "a")));
}

#[test]
fn a_road_crosses_a_river_on_a_bridge_that_carries_a_route_or_else_by_a_ford() {
    let river =
        edit(&flat(), json!({"tool": "river", "along": [[0, -40], [0, 40]], "radius": 6, "depth": 2}));
    let walk = |map: &Map| route(map, json!({"from": [-25, 0], "to": [25, 0]})).reachable;
    let map = edit(&river, road("a", json!([[-28, 0], [28, 0]])));
    assert_eq!((walk(&river), walk(&map)), (false, true));
    let fix = route(&river, json!({"from": [-25, 0], "to": [25, 0]})).fix.unwrap();
    assert!(walk(&edit(&river, fix.into())));
    assert_eq!((feature(&map, "a").bridges.len(), sample(&map, 0, 0).depth), (1, sample(&river, 0, 0).depth));

    let forded = changed(&map, "a", json!({"set": {"crossing": "ford"}}));
    assert!(walk(&forded) && feature(&forded, "a").bridges.is_empty());
    assert!((0.1..0.4).contains(&sample(&forded, 0, 0).depth));
}

#[test]
fn a_deep_gap_is_bridged_and_left_as_it_is() {
    let gorge = shaped(128, |x, _| (x.abs() * 2.0 - 30.0).min(0.0));
    let map = edit(&gorge, road("a", json!([[-60, 0], [60, 0]])));
    let it = feature(&map, "a");
    assert!(it.bridges.len() == 1 && it.cut < 0.5 && height(&map, 0, 0) == -30.0, "{}", it.text);
}

#[test]
fn a_planned_road_climbs_a_steep_hillside_with_little_cut_or_fill() {
    let climb = json!({"tool": "road", "name": "a", "along": [[0, 90], [0, -90]], "maxGrade": 7});
    let land = hillside(256);
    check_refused(&land, climb.clone(), Code::TooSteep, &["add plan", "17°"]);
    let map = edit(&land, with(climb, json!({"plan": true})));
    let (it, grade) = (feature(&map, "a"), walked_grade(&map, "a"));
    assert!(grade <= 7.0 && it.cut < 5.0 && it.fill < 5.0, "{grade}°: {}", it.text);
    let along = it.feature.along.unwrap();
    assert!(along.len() < 30 && (along[0].z, along[along.len() - 1].z) == (90.0, -90.0), "{along:?}");
}

#[test]
fn a_plan_passes_its_waypoints_and_keeps_off_what_it_avoids() {
    let plan = |avoid| json!({"tool": "road", "name": "a", "along": [[-100, 0], [60, 40], [110, 0]], "plan": true, "avoid": avoid});
    let land = map_of(json!({"size": 256}));
    let it = feature(&edit(&land, plan(json!([[-20, 20, 30]]))), "a");
    assert!(it.centerline.iter().all(|&[x, _, z]| (x + 20.0).hypot(z - 20.0) > 32.5));
    assert!(it.centerline.iter().any(|&[x, _, z]| (x, z) == (60.0, 40.0)) && it.length < 260.0);
    check_refused(
        &land,
        plan(json!([[0, -200, 9, 200]])),
        Code::TooSteep,
        &["no line", "(60, 40)", "avoid less"],
    );
}

#[test]
fn a_road_refits_only_near_ground_that_changes() {
    let map = edit(&map_of(json!({"size": 256})), road("a", json!([[-120, 0], [120, 0]])));
    let done = outcome(&map, json!({"tool": "sculpt", "at": [-60, 0], "radius": 10, "height": 4}));
    let after = done.change.after();
    assert!(height(after, -60, 0) > 1.0 && walked_grade(after, "a") <= 10.0);
    assert!((0..=120).all(|x| height(after, x, 0) == 0.0));
    assert_eq!(
        (done.warnings[0].code, &done.warnings[0].names[..]),
        (NoticeCode::FeatureHolds, &["a".into()][..])
    );
    assert_eq!(offset(after, -60, 0), Some(4.0));
}

#[test]
fn a_road_that_can_no_longer_keep_its_grade_is_reported_and_planned_again() {
    let map = edit(
        &hillside(256),
        json!({"tool": "road", "name": "a", "along": [[-100, 50], [100, -50]], "maxGrade": 9}),
    );
    let done = outcome(&map, json!({"tool": "scale", "all": true, "factor": 1.5, "level": 0}));
    assert!(done.warnings.iter().any(|it| it.code == NoticeCode::RoadTooSteep && it.names == ["a"]));
    let steep = done.change.after();
    let found = reads::check(&load(&steep.to_json(usize::MAX).unwrap().to_string()));
    let fix = found.into_iter().find(|it| it.code == "steep-road").unwrap().fix.unwrap();
    let mended = edit(steep, fix.into());
    assert!(findings(&mended, "steep-road").is_empty() && walked_grade(&mended, "a") <= 9.0);
}

#[test]
fn a_road_meets_a_pad_at_its_level_and_leaves_it_level() {
    let pad = json!({"tool": "pad", "name": "yard", "rect": [[-12, -12], [12, 12]]});
    let map = all(&hills(4), json!([road("a", json!([[-120, 30], [0, 0]])), pad]));
    let level = feature(&map, "yard").centerline[0][1];
    assert!((-12..=12).all(|x| (-12..=12).all(|z| (height(&map, x, z) - level).abs() < 0.05)));
    assert!(walked_grade(&map, "a") <= 10.0 && (ground(&map, 0.0, 0.0) - level).abs() < 0.002);
}

#[test]
fn no_tree_stands_on_a_road_and_they_are_back_when_it_goes() {
    let wood = map_of(json!({"size": 64, "scatter": densities(1.0)}));
    let map = edit(&wood, road("a", json!([[-32, 0], [32, 0]])));
    let on_it = |map: &Map| standing(map, &Family::ALL).iter().filter(|it| it.spot.z.abs() < 2.0).count();
    assert!(on_it(&wood) > 20 && on_it(&map) == 0);
    assert_eq!(
        standing(&changed(&map, "a", json!({"remove": true})), &Family::ALL),
        standing(&wood, &Family::ALL)
    );
}

#[test]
fn a_road_moved_on_one_branch_keeps_its_grade_over_a_hill_raised_on_another() {
    let start = commit(&load(r#"{"size": 256}"#), road("a", json!([[-120, 0], [120, 0]])));
    let ours = branch(&start, &[json!({"tool": "feature", "name": "a", "move": [0, 40]})]);
    let hill = json!({"tool": "sculpt", "at": [0, 40], "radius": 25, "height": 12});
    let theirs =
        branch(&start, &[hill, json!({"tool": "feature", "name": "a", "set": {"material": "stone"}})]);
    let (file, merged) = merge_files([&start, &ours, &theirs], Side::Ours);
    assert!(merged.conflicts.is_empty());
    assert!(height(file.map(), 0, 40) > 4.0 && walked_grade(file.map(), "a") <= 10.0);
    assert_eq!(look(file.map(), 0.5, 40.5), "stone");
}

#[test]
fn a_ford_goes_down_to_the_water_or_else_is_a_bridge_and_never_a_dam() {
    let river = json!({"tool": "river", "along": [[0, -64], [0, 64]]});
    let ford = with(road("a", json!([[-60, 0], [60, 0]])), json!({"crossing": "ford"}));
    for (depth, bridges) in [(3.0, 0), (22.0, 1)] {
        let land = shaped(128, |x, _| (x.abs() * 2.0 - 12.0).clamp(0.0, depth));
        let map = all(&land, json!([river, ford]));
        assert!(sample(&map, 0, 0).depth > 0.1, "{}", sample(&map, 0, 0).text);
        assert_eq!(feature(&map, "a").bridges.len(), bridges);
    }
}

#[test]
fn banks_leave_a_cliff_beside_them_standing() {
    let cliff = shaped(128, |x, _| (x.abs() * 3.0 - 18.0).clamp(0.0, 24.0));
    let beside_it = [
        json!({"tool": "river", "along": [[0, -64], [0, 64]]}),
        json!({"tool": "road", "along": [[3, -60], [3, 60]]}),
        json!({"tool": "pad", "at": [0, 0]}),
        json!({"tool": "road", "along": [[18, -60], [18, 60]]}),
    ];
    for request in beside_it {
        let moved = heights(&edit(&cliff, request.clone()))
            .into_iter()
            .zip(heights(&cliff))
            .map(|it| (it.0 - it.1).abs());
        assert!(moved.max().unwrap() < 4000, "{request}");
    }
}

#[test]
fn a_new_branch_through_a_hill_leaves_the_old_road_where_it_is() {
    let hill = json!({"tool": "flatten", "rect": [[-12, -50], [12, -14]], "level": 40});
    let highway = road("highway", json!([[-60, -30], [-40, 10], [0, 20], [40, 10], [60, -30]]));
    let before = all(&map_of(json!({"size": 160})), json!([hill, highway]));
    let after = edit(&before, with(road("cut", json!([[-60, -30], [60, -30]])), json!({"bankSlope": 84})));
    let levels = |map| feature(map, "highway").centerline.into_iter().map(|at| at[1]);
    let moved = levels(&before).zip(levels(&after)).map(|(was, now)| (was - now).abs()).fold(0.0, f64::max);
    assert!(moved < 0.5 && walked_grade(&after, "cut") <= 10.0, "{moved}");
}

#[test]
fn a_causeway_fills_the_water_and_a_ford_keeps_the_levels_it_is_given() {
    let sound = edit(
        &map_of(json!({"size": 96, "sea": -1})),
        json!({"tool": "flatten", "rect": [[-20, -48], [20, 48]], "level": -4}),
    );
    let across = |more| edit(&sound, with(road("mole", json!([[-40, 0], [0, 0], [40, 0]])), more));
    assert_eq!(feature(&across(json!({})), "mole").bridges.len(), 1);
    let mole = across(json!({"crossing": "causeway"}));
    assert!(feature(&mole, "mole").bridges.is_empty() && (-30..30).all(|x| sample(&mole, x, 0).depth == 0.0));
    assert!((-3.0..-1.0).contains(&height(&mole, 0, 6)), "its bank runs on under the water");
    assert_eq!(
        [look(&mole, 0.5, 0.5), look(&mole, 0.5, 4.5), look(&mole, 0.5, -5.5)],
        ["dirt", "rock", "rock"]
    );
    let high = across(json!({"crossing": "ford", "levels": [0, 0, 0]}));
    assert!(feature(&high, "mole").centerline.iter().all(|at| at[1] == 0.0));
}

#[test]
fn a_bank_material_covers_what_the_banks_move_and_follows_a_bake_and_a_removal() {
    let wooded =
        map_of(json!({"size": 64, "scatter": {"treeRound": 1}, "materials": {"slag": {"from": "gravel"}}}));
    for (raised, top) in [
        (json!({"tool": "road", "along": [[-40, 0], [40, 0]], "width": 8, "levels": [4, 4]}), "dirt"),
        (json!({"tool": "pad", "rect": [[-32, -4], [32, 4]], "level": -4}), "grass"),
    ] {
        let map = edit(&wooded, with(raised, json!({"name": "it", "bankMaterial": "slag"})));
        let across = |map: &Map| [-20.5, -7.5, -2.5, 2.5, 7.5, 20.5].map(|z| look(map, 0.5, z));
        let expected = |bank| ["grass", bank, top, top, bank, "grass"];
        assert_eq!(across(&map), expected("slag"));
        let trees =
            |map: &Map| standing(map, &[Family::Tree]).iter().filter(|it| it.spot.z.abs() < 9.0).count();
        assert!(trees(&wooded) > 0 && trees(&map) == 0);
        assert_eq!(
            across(&edit(&map, json!({"tool": "feature", "name": "it", "bake": true}))),
            expected("slag")
        );
        let removal = json!({"tool": "material", "name": "slag", "remove": true});
        check_refused(&map, removal.clone(), Code::MaterialInUse, &["replaceWith"]);
        assert_eq!(across(&edit(&map, with(removal, json!({"replaceWith": "mud"})))), expected("mud"));
    }
}

#[test]
fn a_planned_road_goes_round_a_house() {
    let house = json!({"tool": "place", "props": [{"kind": "house", "position": [0, 0]}]});
    let map = all(
        &map_of(json!({"size": 128})),
        json!([house, {"tool": "road", "name": "lane", "along": [[-50, 0], [50, 0]], "width": 4, "plan": true}]),
    );
    assert!(feature(&map, "lane").centerline.iter().all(|[x, _, z]| x.abs() > 6.0 || z.abs() > 5.0));
}

#[test]
fn a_planned_road_goes_round_a_fence_unless_its_end_is_fenced_in() {
    let paddock = json!({"tool": "line", "kind": "fence", "at": [0, 0], "ring": 15});
    let fenced = edit(&map_of(json!({"size": 128})), paddock);
    let lane = |end: i32| {
        let lane =
            json!({"tool": "road", "name": "lane", "along": [[-50, 0], [end, 0]], "width": 4, "plan": true});
        feature(&edit(&fenced, lane), "lane").centerline
    };
    assert!(lane(50).iter().all(|[x, _, z]| x.hypot(*z) > 17.0));
    assert!(lane(0).iter().all(|[_, _, z]| z.abs() < 2.0));
}

#[test]
fn a_road_that_two_pads_make_too_steep_says_so() {
    let pad =
        |x: i32, level: i32| json!({"tool": "pad", "rect": [[x - 13, -9], [x + 13, 9]], "level": level});
    let map = all(&flat(), json!([pad(-16, 0), pad(16, 3)]));
    check_refused(&map, road("lane", json!([[-20, 0], [20, 0]])), Code::TooSteep, &["touches a pad"]);
}
