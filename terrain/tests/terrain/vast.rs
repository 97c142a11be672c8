//! Large and vast maps: what is estimated is near the truth and says so, and what is too much is refused at once.

use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Spot,
    map_file::Family,
    maps::NewMap,
    questions::{RouteQuestion, StatsQuestion},
    reads::Description,
};
use spawnite_terrain::{
    Map, MapFile, questions,
    reads::{self, GroundFeed, GroundFrame},
};

use crate::support::*;

fn island(size: i32) -> Map {
    let request = json!({ "name": "test", "size": size, "style": "island", "seed": 4 });
    MapFile::fresh(&NewMap::read(serde_json::from_value(request).unwrap()).unwrap(), &Default::default())
        .unwrap()
        .map()
        .clone()
}

fn told(map: &Map) -> Description {
    reads::describe(map, source(), Vec::new())
}

fn feed(view: Value, map: &Map) -> GroundFeed {
    let mut feed = GroundFeed::default();
    feed.watch(vec![serde_json::from_value(view).unwrap()], Some(map.grid_spec())).unwrap();
    feed
}

fn binary(frames: Vec<GroundFrame>) -> Vec<Vec<u8>> {
    frames
        .into_iter()
        .filter_map(|frame| if let GroundFrame::Binary(bytes) = frame { Some(bytes) } else { None })
        .collect()
}

#[test]
fn the_estimates_of_a_map_just_too_large_to_count_are_near_the_counts_of_one_that_is_not() {
    let counted = island(2048);
    let (exact, rough) =
        (told(&counted), told(&edit(&counted, json!({ "tool": "resize", "extend": { "east": 4 } }))));
    assert!(
        !exact.estimated
            && rough.estimated
            && rough.text.contains("estimated")
            && !exact.text.contains("estimate")
    );
    let near = |what: &str, exact: f64, rough: f64, slack: f64| {
        assert!((exact - rough).abs() <= slack, "{what}: {rough} for {exact}")
    };
    near("lowest", exact.lowest, rough.lowest, 0.5);
    near("highest", exact.highest, rough.highest, 0.5);
    near("water", exact.water.share, rough.water.share, 0.01);
    near("shoreline", exact.water.shoreline, rough.water.shoreline, 0.15 * exact.water.shoreline);
    near("cover", exact.cover.share, rough.cover.share, 0.03);
    exact.materials.iter().for_each(|(name, share)| {
        near(name, *share, rough.materials.get(name).copied().unwrap_or(0.0), 0.04)
    });
    for family in Family::ALL {
        near(
            family.name(),
            exact.scatter[&family] as f64,
            rough.scatter[&family] as f64,
            0.15 * exact.scatter[&family] as f64,
        );
    }
}

#[test]
fn the_forest_has_about_the_trees_that_stand_and_follows_an_edit() {
    let map = island(512);
    let trees = |frames: &[Vec<u8>]| {
        let texels = frames.iter().flat_map(|frame| frame[12..].chunks(4));
        texels.map(|texel| f64::from(u16::from_le_bytes([texel[0], texel[1]])) * 16.0 / 1e4).sum::<f64>()
    };
    let mut feed = feed(json!({ "level": 2, "channels": ["forest"] }), &map);
    let (expected, standing) =
        (trees(&binary(feed.catch_up(&map))), standing(&map, &[Family::Tree]).len() as f64);
    assert!(standing > 300.0 && (expected / standing - 1.0).abs() < 0.15, "{expected} for {standing}");

    let felled = edit(&map, json!({ "tool": "scatter", "all": true, "family": "tree", "multiplier": 0 }));
    let frames = binary(feed.catch_up(&felled));
    assert!(!frames.is_empty() && trees(&frames) == 0.0);
}

#[test]
fn the_search_for_a_large_maps_default_sea_finds_the_lowest_point() {
    for land in [
        json!({ "hills": { "amplitude": 90, "wavelength": 30 } }),
        json!({ "landscape": { "style": "mountains", "featureSize": 90, "relief": 60 } }),
    ] {
        let map = map_of(with(json!({ "size": 2100 }), land));
        let lowest = heights(&map).into_iter().min().unwrap();
        assert_eq!(map.sea().0, lowest - 1000);
    }
}

#[test]
fn coarse_ground_shows_paint_and_holes_and_the_last_point_has_a_place_in_a_header() {
    let map = map_of(json!({ "size": 65536 }));
    let mut coarse = feed(json!({ "level": 10, "channels": ["materials"] }), &map);
    assert_eq!(binary(coarse.catch_up(&map)).len(), 1);
    let edits = [
        json!({ "tool": "fill", "at": [0, 0], "material": "ice" }),
        json!({ "tool": "holes", "at": [1024, 0] }),
    ];
    let frames = binary(coarse.catch_up(&edit(&map, json!({ "edits": edits }))));
    let ice =
        reads::materials(&map, source()).materials.iter().position(|it| it.name == "ice").unwrap() as u8;
    assert_eq!(
        (&frames[0][4..12], frames[0][12], frames[0][19]),
        (&[32, 0, 32, 0, 2, 0, 1, 0][..], ice, 255)
    );

    let mut corner = feed(json!({ "level": 0, "rect": [[32768, 32768], [32768, 32768]] }), &map);
    assert_eq!(binary(corner.catch_up(&map)).last().unwrap()[..12], [1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 1, 0]);
}

#[test]
fn work_on_all_of_a_vast_map_is_refused_with_its_cost_and_work_on_a_part_is_done() {
    let map = map_of(json!({ "size": 65536 }));
    for place in [
        json!({ "all": true }),
        json!({ "at": [0, 0], "invert": true }),
        json!({ "along": [[-9000, -9000], [9000, 9000]] }),
    ] {
        check_refused(
            &map,
            with(json!({ "tool": "smooth" }), place),
            Code::Limit,
            &["GiB", "8192 × 8192", "smaller place"],
        );
    }
    let everywhere: StatsQuestion =
        serde_json::from_value(json!({ "rect": [[-32768, -32768], [32768, 32768]] })).unwrap();
    assert_eq!(questions::stats(&map, &everywhere, source()).unwrap_err().code, Code::Limit);

    let route = |from: Spot, to: Spot| {
        let asked: RouteQuestion = serde_json::from_value(json!({ "from": from, "to": to })).unwrap();
        questions::route(&map, &asked, source())
    };
    assert_eq!(
        route(Spot::new(-30000.0, -30000.0), Spot::new(30000.0, 30000.0)).unwrap_err().code,
        Code::Limit
    );
    assert_eq!(route(Spot::new(32768.0, 32768.0), Spot::new(32768.0, 32668.0)).unwrap().length, Some(100.0));
    let three = [1, 2, 3].map(|seed| json!({ "tool": "fields", "set": { "seed": seed } }));
    assert_eq!(edit(&map, json!({ "edits": three })).fields()["seed"], 3);
}

#[test]
fn drainage_lays_a_stream_that_is_longer_than_a_river_may_be_as_several() {
    let map = map_of(json!({ "size": [96000, 4000], "cell": 8, "rim": 1200, "sea": -50 }));
    let ramp =
        json!({ "tool": "ramp", "along": [[-48000, 0], [48000, 0]], "radius": 900, "from": -2, "to": -40 });
    let done = outcome(&edit(&map, ramp), json!({ "tool": "drainage", "rivers": 1, "lakes": 0 }));
    check_says(&done.summary, &["added 2 rivers"]);
}
