use serde_json::json;
use spawnite_protocol::Code;
use spawnite_terrain::Map;

use super::{all, feature};
use crate::support::*;

/// A valley that falls to the east, into the sea, with a lake in a hollow halfway.
fn valley() -> Map {
    let ground = |x: f64, z: f64| 8.0 - x * 0.1 + z.abs() * 0.15 - 7.0 * (-(x * x + z * z) / 500.0).exp();
    all(
        &shaped(200, ground),
        json!([{"tool": "sea", "level": 0}, {"tool": "lake", "at": [3, 0], "name": "tarn"}]),
    )
}

fn surface(map: &Map, x: f64, z: f64) -> f64 {
    let it = sample(map, x, z);
    assert!(it.depth > 0.0, "{}", it.text);
    it.height + it.depth
}

#[test]
fn a_river_runs_through_a_lake_to_the_sea_unbroken_and_the_lake_keeps_its_level() {
    let before = valley();
    let map = edit(
        &before,
        json!({"tool": "river", "name": "brook", "along": [[-90, 0], [0, 0], [95, 0]], "radius": 3}),
    );
    let levels: Vec<f64> = (-90..=98).map(|x| surface(&map, x.into(), 0.0)).collect();
    assert!(levels.windows(2).all(|it| (-0.002..0.4).contains(&(it[0] - it[1]))), "{levels:?}");
    assert_eq!((surface(&map, 3.0, 8.0), levels[levels.len() - 1]), (surface(&before, 3.0, 8.0), 0.0));
    assert_eq!([3.0, -60.0].map(|x| sample(&map, x, 0).water.unwrap()), ["tarn", "brook"]);
    assert!(findings(&map, "lake-spills").is_empty());
    check_refused(
        &map,
        json!({"tool": "feature", "name": "brook", "bake": true}),
        Code::WouldSpill,
        &["drain a lake"],
    );
}

#[test]
fn water_never_stands_over_the_ground_beside_it() {
    let map = edit(
        &hilly(128, 1.0),
        json!({"tool": "river", "name": "a", "along": [[-50, -30], [0, 10], [50, 0]]}),
    );
    let it = feature(&map, "a");
    for (ends, width) in it.centerline.windows(2).zip(&it.centerline_widths) {
        let ([x, y, z], [to_x, to_y, to_z]) = (ends[0], ends[1]);
        let scale = (width / 2.0 + 1.5) / (to_x - x).hypot(to_z - z);
        assert!(to_y <= y);
        for side in [scale, -scale] {
            let bank = sample(&map, x - (to_z - z) * side, z + (to_x - x) * side);
            assert!(bank.depth < 0.05, "{}", bank.text);
        }
    }
}

#[test]
fn a_river_widens_downstream_unless_each_point_has_its_own_size() {
    let river = json!({"tool": "river", "name": "a", "along": [[-25, 0], [25, 0]]});
    let ends = |map: &Map| {
        let widths = feature(map, "a").centerline_widths;
        [widths[0], widths[widths.len() - 1]]
    };
    assert_eq!(ends(&edit(&flat(), with(river.clone(), json!({"width": 10})))), [6.0, 10.0]);
    let own = edit(&flat(), with(river, json!({"widths": [8, 4], "depths": [1, 3]})));
    assert_eq!(ends(&own), [8.0, 4.0]);
    assert!(
        (sample(&own, -25, 0).depth - 1.0).abs() < 0.05 && (sample(&own, 25, 0).depth - 3.0).abs() < 0.05
    );
}

#[test]
fn a_tributary_joins_at_the_height_of_its_river_whichever_was_made_first() {
    let land = shaped(128, |x, z| 10.0 - x * 0.05 + z.abs() * 0.2);
    let main = json!({"tool": "river", "name": "main", "along": [[-60, 0], [60, 0]], "depth": 2});
    let side = json!({"tool": "river", "name": "side", "along": [[-10, -50], [0, 0]], "radius": 2});
    for both in [json!([main, side]), json!([side, main])] {
        let map = all(&land, both);
        let mouth = feature(&map, "side").centerline.pop().unwrap();
        assert!((mouth[1] - surface(&map, 0.0, 3.0)).abs() < 0.05);
        assert!((0..50).all(|step| sample(&map, f64::from(step) * -0.2, -step).depth > 0.0));
    }
}

#[test]
fn a_steep_reach_is_a_fall_where_the_water_is_quick() {
    let cliff = shaped(64, |x, _| (-x * 3.0).clamp(0.0, 12.0));
    let it = feature(&edit(&cliff, json!({"tool": "river", "name": "a", "along": [[-28, 0], [28, 0]]})), "a");
    let [[top, foot]] = it.falls[..] else { panic!("{}", it.text) };
    assert!(it.centerline[top][1] - it.centerline[foot][1] > 9.0 && it.speeds[top] > 4.0 * it.speeds[0]);
}

#[test]
fn a_planned_river_follows_the_ground_through_a_lake_to_the_sea() {
    let map =
        edit(&valley(), json!({"tool": "river", "name": "a", "at": [-85, 30], "plan": true, "radius": 3}));
    let it = feature(&map, "a");
    assert!(it.cut < 2.5 && it.feature.along.unwrap().len() < 12, "{}", it.text);
    assert_eq!(it.centerline.last().unwrap()[1], 0.0);
    assert!(it.centerline.iter().any(|&[x, _, z]| sample(&map, x, z).water.as_deref() == Some("tarn")));
}

#[test]
fn a_river_rises_with_the_ground() {
    let map = edit(&flat(), json!({"tool": "river", "name": "a", "along": [[-25, 0], [25, 0]]}));
    let raised = edit(&map, json!({"tool": "sculpt", "all": true, "height": 20}));
    assert!((surface(&raised, 0.0, 0.0) - surface(&map, 0.0, 0.0) - 20.0).abs() < 0.002);
}
