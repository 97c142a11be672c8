use serde_json::{Value, json};
use spawnite_protocol::{Code, map_file::Family};
use spawnite_terrain::{Map, reads};

use crate::{random::for_all, support::*};

/// A plateau at 5 m, with two square pits 3 m deep. A notch at 4 m leads from the western one off the map.
fn pits(fields: Value) -> Map {
    let dig = |rect: Value, level| json!({"tool": "flatten", "rect": rect, "level": level});
    let edits = [
        dig(json!([[-70, -70], [70, 70]]), 5.0),
        dig(json!([[-20, -5], [-10, 5]]), 2.0),
        dig(json!([[10, -5], [20, 5]]), 2.0),
        dig(json!([[-70, 0], [-21, 0]]), 3.0),
        dig(json!([[-30, 0], [-30, 0]]), 4.0),
    ];
    edit(&map_of(with(json!({"size": 140}), fields)), json!({"edits": edits}))
}

fn pond(level: f64) -> Value {
    json!({"tool": "lake", "at": [-15, 0], "level": level, "name": "pond"})
}

fn water(map: &Map, x: impl Into<f64>, z: impl Into<f64>) -> (f64, Option<String>) {
    let spot = sample(map, x, z);
    (spot.depth, spot.water)
}

#[test]
fn a_lake_floods_its_own_hollow_and_no_other() {
    let map = edit(&pits(json!({})), pond(3.5));
    assert_eq!(map.fields()["waters"], json!({"pond": {"at": [-15, 0], "level": 3.5}}));
    assert_eq!(
        [water(&map, -12, 4), water(&map, -25, 0)],
        [(1.5, Some("pond".into())), (0.5, Some("pond".into()))]
    );
    assert_eq!(
        [water(&map, 15, 0), water(&map, -35, 0), water(&map, -9, 0)],
        [(0.0, None), (0.0, None), (0.0, None)]
    );
    assert_eq!(water(&map, -9.75, 0).0, 0.75, "the shore lies between points");
    check_says(&reads::describe(&map, source(), Vec::new()).text, &["pond, a lake of 130 m² at 3.5 m"]);
}

#[test]
fn a_lake_that_would_spill_is_refused_with_the_place_of_the_leak() {
    let map = pits(json!({}));
    check_refused(&map, pond(4.001), Code::WouldSpill, &["(-30, 0)", "a level up to 4 m"]);
    assert_eq!(water(&edit(&map, pond(4.0)), -15, 0).0, 2.0);
    check_refused(&map, pond(2.0), Code::InvalidRequest, &["dry", "higher level"]);
    check_refused(&flat(), pond(1.0), Code::WouldSpill, &["no hollow"]);
    check_refused(&flat(), json!({"tool": "lake", "at": [0, 0]}), Code::WouldSpill, &["dig a hollow"]);
    check_refused(&map, json!({"tool": "lake", "at": [99, 0]}), Code::OutsideMap, &[]);
}

#[test]
fn a_lake_with_no_level_fills_to_just_under_its_brim_even_from_its_bank() {
    for at in [[-15, 0], [-9, 0]] {
        let done = outcome(&pits(json!({})), json!({"tool": "lake", "at": at}));
        assert_eq!(water(done.change.after(), -15, 0), (1.9, Some(done.names[0].clone())));
    }
}

#[test]
fn a_lake_is_changed_by_its_name_or_a_spot_in_it_and_drained_by_its_name() {
    let (dry, full) = (pits(json!({})), edit(&pits(json!({})), pond(3.5)));
    for which in [json!({"name": "pond"}), json!({"at": [-11, 1]})] {
        let lowered = edit(&full, with(json!({"tool": "lake", "level": 3}), which));
        assert_eq!(water(&lowered, -15, 0), (1.0, Some("pond".into())));
    }
    check_same(&edit(&full, json!({"tool": "lake", "name": "pond", "clear": true})), &dry);
    check_refused(
        &full,
        json!({"tool": "lake", "name": "pnod", "clear": true}),
        Code::UnknownWater,
        &["pond"],
    );
}

#[test]
fn a_lake_follows_the_ground_into_a_new_channel_and_down_to_a_breach() {
    let map = edit(&pits(json!({})), pond(3.5));
    let joined = edit(&map, json!({"tool": "flatten", "rect": [[-10, 0], [10, 0]], "level": 3}));
    assert_eq!(water(&joined, 15, 0).0, 1.5);
    assert!(findings(&joined, "lake-spills").is_empty());
    let breached = edit(&map, json!({"tool": "flatten", "rect": [[-30, 0], [-30, 0]], "level": 3.2}));
    assert_eq!(water(&breached, -15, 0).0, 1.2);
    check_says(&findings(&breached, "lake-spills")[0], &["\"pond\"", "(-30, 0)", "3.2 m instead of 3.5 m"]);
    let buried = edit(&map, json!({"tool": "flatten", "at": [-15, 0], "level": 9}));
    check_says(&findings(&buried, "dry-water")[0], &["\"pond\" is dry"]);
    assert_eq!(water(&map, 15, 0).0, 0.0, "an older snapshot keeps its own shore");
}

#[test]
fn a_lake_counts_as_water_for_rules_masks_scatter_and_check() {
    let rules = json!([{"deeperThan": 1, "material": "deep-bed"}, {"shoreWithin": 3, "flatterThan": 9, "material": "sand"}]);
    let props = json!({"boat": {"kind": "box", "position": [-15, 0]}});
    let dry = pits(json!({"ground": {"rules": rules}, "scatter": densities(1.0), "props": props}));
    let map = edit(&dry, pond(3.5));
    assert_eq!(
        [(-15, 0), (-8, 0), (-4, 0), (15, 0)].map(|(x, z)| look(&map, x, z)),
        ["deep-bed", "sand", "grass", "grass"]
    );
    assert_eq!(
        [&dry, &map].map(|it| sample(
            &edit(it, json!({"tool": "fill", "all": true, "material": "grass"})),
            -15,
            0
        )
        .cover),
        [1.0, 0.0]
    );
    let drowned =
        |of| standing(of, &Family::ALL).iter().filter(|it| water(&map, it.spot.x, it.spot.z).0 > 0.0).count();
    assert!(drowned(&dry) > 3 && drowned(&map) == 0);
    check_says(&findings(&map, "under-water")[0], &["\"boat\" is 1.5 m under water", "lower \"pond\""]);
    let painted =
        edit(&map, json!({"tool": "fill", "all": true, "material": "ice", "where": {"deeperThan": 0}}));
    assert_eq!([look(&painted, -15, 0), look(&painted, 15, 0)], ["ice", "grass"]);
}

#[test]
fn a_river_never_runs_uphill_and_its_water_falls_with_its_bed() {
    let hills = hilly(100, 1.0);
    for_all(25, (-40..40, 2.5..8.0), |(z, radius): (i32, f64)| {
        let river = json!({"tool": "river", "bake": true, "along": [[-40, z], [40, z]], "radius": radius, "depth": 1.5, "name": "brook"});
        let map = edit(&by_hand(&hills, json!({"sea": -99})), river);
        let spots: Vec<_> = (-40..=40).map(|x| sample(&map, x, z)).collect();
        assert!(spots.windows(2).all(|pair| pair[1].height <= pair[0].height));
        assert!(
            spots.iter().all(|it| (it.depth - 1.5).abs() < 0.003 && it.water.as_deref() == Some("brook"))
        );
        assert!(
            spots.iter().all(|it| it.material == "shallow-bed") && findings(&map, "dry-water").is_empty()
        );
    });
}

#[test]
fn a_river_across_a_slope_stays_under_its_lower_bank() {
    let slope = by_hand(&shaped(64, |x, z| z / 4.0 - x / 20.0), json!({"sea": -99}));
    let done = outcome(
        &slope,
        json!({"tool": "river", "bake": true, "along": [[-25, 0], [0, 6], [25, 0]], "radius": 4}),
    );
    assert_eq!(done.names, ["river@-25,0"]);
    let wet: Vec<_> = cells(done.change.after()).into_iter().filter(|it| it.depth > 0.0).collect();
    assert!(wet.len() > 150);
    for cell in wet {
        let beside = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
        let beside = beside.map(|(x, z)| sample(done.change.after(), cell.at.x + x, cell.at.z + z));
        assert!(
            beside.iter().all(|it| it.depth > 0.0 || it.height > cell.height + cell.depth - 0.3),
            "{}",
            cell.text
        );
    }
}

#[test]
fn a_river_drawn_uphill_warns_and_one_that_is_buried_is_found() {
    let done = outcome(
        &shaped(64, |x, _| x / 4.0),
        json!({"tool": "river", "bake": true, "along": [[-25, 0], [25, 0]]}),
    );
    check_says(&done.warnings[0].message, &["rises by", "source"]);
    let dammed = edit(done.change.after(), json!({"tool": "flatten", "at": [0, 0], "level": 3}));
    check_says(&findings(&dammed, "dry-water")[0], &["runs under the ground"]);
}

#[test]
fn a_lake_takes_the_place_of_one_under_its_spot_but_never_a_river_s_name() {
    let brook = |name| json!({"tool": "river", "bake": true, "along": [[0, 30], [20, 30]], "radius": 3, "name": name});
    let map = edit(&edit(&pits(json!({})), pond(3.5)), brook("brook"));
    let done = outcome(&map, with(pond(3.0), json!({"name": "mere"})));
    check_says(&done.summary, &["in place of \"pond\""]);
    assert_eq!(water(done.change.after(), -15, 0), (1.0, Some("mere".into())));
    check_refused(&map, brook("pond"), Code::InvalidRequest, &["is a lake", "another name"]);
    check_refused(&map, with(pond(3.0), json!({"name": "brook"})), Code::InvalidRequest, &["is a river"]);
}

#[test]
fn a_river_too_narrow_for_the_cells_names_the_radius_that_it_needs() {
    let river = |radius| json!({"tool": "river", "bake": true, "along": [[0, 0], [20, 7]], "radius": radius});
    let plain = by_hand(&flat(), json!({"sea": -5}));
    check_says(&outcome(&plain, river(0.6)).warnings[0].message, &["too narrow", "1.5 m"]);
    assert!(outcome(&plain, river(1.5)).warnings.is_empty());
}

#[test]
fn a_resize_names_the_waters_that_it_leaves_off_the_map() {
    let brook =
        json!({"tool": "river", "bake": true, "along": [[0, 0], [0, 30]], "radius": 3, "name": "brook"});
    let map = edit(&edit(&pits(json!({})), pond(3.5)), brook);
    let named = |size| {
        let told = outcome(&map, json!({"tool": "resize", "size": size, "crop": true})).warnings.messages();
        ["pond", "brook"].map(|name| told.contains(name))
    };
    assert_eq!([100, 60, 40, 20].map(named), [[false, false], [false, false], [true, true], [true, true]]);
}
