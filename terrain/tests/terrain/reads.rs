//! Query, describe, check, the export and the ground that clients draw.

use std::collections::BTreeMap;

use proptest::collection::vec;
use serde_json::json;
use spawnite_protocol::{Code, Spot, socket::GroundView};
use spawnite_terrain::{
    Map, Point,
    reads::{GroundFeed, GroundFrame, check, describe, query},
};

use crate::{random, random::for_all, support::*};

fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four))
}

/// A client's heights, by level, column and row.
#[derive(Default)]
pub struct HeldGround(BTreeMap<[usize; 3], f32>);

impl HeldGround {
    /// Returns how many heights the frames held.
    pub fn take(&mut self, frames: Vec<GroundFrame>) -> usize {
        let frames = frames
            .into_iter()
            .filter_map(|spec| if let GroundFrame::Binary(bytes) = spec { Some(bytes) } else { None });
        let mut taken = 0;
        for spec in frames.filter(|spec| spec[0] == 1) {
            let [column, row, width, height] =
                [4, 6, 8, 10].map(|at| usize::from(u16::from_le_bytes([spec[at], spec[at + 1]])));
            assert_eq!(spec.len(), 12 + 4 * width * height);
            for (index, metres) in floats(&spec[12..]).enumerate() {
                self.0.insert([spec[1].into(), column + index % width, row + index / width], metres);
            }
            taken += width * height;
        }
        taken
    }

    /// Checks each height against the map's own, and returns how many there are.
    pub fn check(&self, map: &Map) -> usize {
        for (&[level, column, row], &metres) in &self.0 {
            let [column, row] =
                [column, row].map(|sample| (sample << level).min(map.grid_spec().cell_count().columns));
            let expected = map.height(Point { column, row }).unwrap().metres() as f32;
            assert_eq!(metres, expected, "level {level}, column {column}, row {row}");
        }
        self.0.len()
    }
}

fn feed(map: &Map, levels: &[u8]) -> GroundFeed {
    let mut feed = GroundFeed::default();
    feed.watch(
        levels.iter().map(|&level| GroundView { level, rect: None, channels: None }).collect(),
        Some(map.grid_spec()),
    )
    .unwrap();
    feed
}

#[test]
fn a_client_that_takes_the_ground_feed_holds_the_maps_heights() {
    for_all(20, vec(random::edit(75.0, 1.0), 4), |requests| {
        let mut map = hilly(75, 1.0);
        let (mut feed, mut held) = (feed(&map, &[0, 1, 3]), HeldGround::default());
        for request in requests {
            map = attempt(&map, &request).map_or(map, |done| done.change.after().clone());
            held.take(feed.catch_up(&map));
            assert_eq!(held.check(&map), 76 * 76 + 39 * 39 + 11 * 11);
        }
        let reseeded = by_hand(&map, json!({"seed": 77}));
        held.take(feed.catch_up(&reseeded));
        held.check(&reseeded);
    });
}

#[test]
fn the_ground_feed_sends_only_what_changed() {
    let map = hilly(200, 1.0);
    let (mut feed, mut held) = (feed(&map, &[0]), HeldGround::default());
    assert_eq!(held.take(feed.catch_up(&map)), 201 * 201);
    assert_eq!(held.take(feed.catch_up(&map)), 0);
    assert_eq!(
        held.take(feed.catch_up(&edit(&map, json!({"tool": "sculpt", "at": [0, 0], "radius": 6})))),
        121
    );
}

#[test]
fn height_is_bilinear_between_points() {
    let map = edit(&flat(), json!({"tool": "sculpt", "at": [1, 1], "radius": 0.1, "height": 8}));
    let sample = query(&map, Spot::new(0.25, 0.5)).unwrap();
    assert_eq!((sample.height, sample.base, sample.edited), (1.0, 0.0, true));
    assert!(!query(&map, Spot::new(0.0, 0.5)).unwrap().edited);
}

#[test]
fn slope_is_in_degrees_even_in_a_corner() {
    let map = shaped(8, |x, z| 0.6 * x - 0.8 * z);
    for (x, z) in [(0.0, 0.0), (1.3, -2.7), (4.0, 4.0), (-4.0, 0.0)] {
        assert_eq!(query(&map, Spot::new(x, z)).unwrap().slope, 45.0);
    }
}

#[test]
fn depth_is_the_sea_over_the_ground() {
    let dug = edit(&flat(), json!({"tool": "flatten", "at": [0, 0], "level": -3}));
    let depths = |map: &Map| [0.0, 20.0].map(|x| query(map, Spot::new(x, 0.0)).unwrap().depth);
    assert_eq!(depths(&dug), [2.0, 0.0]);
    assert_eq!(depths(&by_hand(&dug, json!({"sea": 0.5}))), [3.5, 0.5]);
}

#[test]
fn a_query_off_the_map_is_refused_with_its_extent() {
    let problem = query(&flat(), Spot::new(32.001, 0.0)).unwrap_err();
    assert_eq!(problem.code, Code::OutsideMap);
    check_says(&problem.detail, &["-32 to 32"]);
}

#[test]
fn describe_lists_each_edited_area_largest_first() {
    let map = edit(
        &map_of(json!({"size": 128})),
        json!({"edits": [
            {"tool": "sculpt", "at": [30, -30], "radius": 6, "lower": true},
            {"tool": "flatten", "rect": [[-6, -6], [6, 6]], "level": 2},
        ]}),
    );
    let told = describe(&map, crate::support::source(), Vec::new());
    assert_eq!((told.edited_points, told.lowest, told.highest, told.sea), (278, -0.6, 2.0, -1.0));
    assert_eq!(told.areas.iter().map(|area| area.count).collect::<Vec<_>>(), [169, 109]);
    assert_eq!(told.areas[1].bounds, [Spot::new(25.0, -35.0), Spot::new(35.0, -25.0)]);
    check_says(&told.text, &["12 m square flattened to 2 m", "lowered by up to 0.6 m"]);
}

#[test]
fn check_names_a_key_of_scatter_that_stands_where_it_does_nothing() {
    let told = |on_map, in_region| {
        let camp = json!({"center": [0, 0], "radius": 2, "scatter": in_region});
        findings(&map_of(json!({"size": 8, "scatter": on_map, "regions": {"camp": camp}})), "unsupported-key")
    };
    let (clearing, kinds) =
        (json!({"clearing": 1}), json!({"kinds": {"palm": {"model": "palm", "family": "tree"}}}));
    assert_eq!(told(&kinds, &clearing), [""; 0]);
    let swapped = told(&clearing, &kinds);
    check_says(&swapped[0], &["scatter.clearing", "in a region"]);
    check_says(&swapped[1], &["regions.camp.scatter.kinds", "the map's"]);
}

#[test]
fn check_names_a_near_miss_of_a_known_key_and_lets_other_keys_be() {
    let fields = json!({"size": 8, "hils": {}, "music": "x", "paths": {"a": {"points": [], "halfWidth": 1, "fdae": 2}}});
    let findings = check(&load(&fields.to_string()));
    assert_eq!(findings.iter().map(|finding| &*finding.code).collect::<Vec<_>>(), ["unknown-key"; 2]);
    check_says(&findings[0].detail, &["\"hils\"", "\"hills\""]);
    check_says(&findings[1].detail, &["\"fdae\"", "paths.a", "\"fade\""]);
}
