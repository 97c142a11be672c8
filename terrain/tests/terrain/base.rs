//! The ground before any edit: hills, regions, paths and the rim.

use proptest::{collection::vec, prelude::*};
use serde_json::{Value, json};
use spawnite_protocol::socket::GroundView;
use spawnite_terrain::{Map, reads::GroundFeed};

use crate::{random, random::for_all, support::*};

fn land(more: Value) -> Map {
    map_of(with(json!({"seed": 3, "size": 100, "hills": {"amplitude": 12, "wavelength": 40}}), more))
}

/// The largest rise from any point to the next, in millimetres.
fn steepest(map: &Map) -> u32 {
    let (heights, side) = (heights(map), map.grid_spec().cell_count().columns + 1);
    let rises = points(map).filter(|&point| point.row > 0 && point.column > 0).map(|point| {
        let index = point.row * side + point.column;
        heights[index].abs_diff(heights[index - 1]).max(heights[index].abs_diff(heights[index - side]))
    });
    rises.max().unwrap()
}

#[test]
fn a_map_with_nothing_but_a_size_is_level_at_zero() {
    let paths = json!({"road": {"points": [[0, 0], [9, 9], [0, 20]], "halfWidth": 2, "fade": 2}});
    for more in
        [json!({}), json!({"hills": {}}), json!({"hills": {"amplitude": 0, "detail": 1}, "paths": paths})]
    {
        assert_eq!(heights(&map_of(with(json!({"size": 64}), more))), [0; 65 * 65]);
    }
}

#[test]
fn hills_never_exceed_their_amplitude_even_under_a_path() {
    for_all(
        60,
        (any::<i64>(), 0.01..2000.0, 0.1..60.0, 0.0..=1.0),
        |(seed, amplitude, wavelength, detail): (_, f64, f64, f64)| {
            let hills = json!({"amplitude": amplitude, "wavelength": wavelength, "detail": detail});
            let zigzag: Vec<[i32; 2]> = (-9..9).map(|n| [n * 5, n % 2 * 9]).collect();
            let paths = json!({"road": {"points": zigzag, "halfWidth": 9}});
            let furthest = heights(&land(json!({"seed": seed, "hills": hills, "paths": paths})))
                .into_iter()
                .map(i32::abs)
                .max();
            assert!(f64::from(furthest.unwrap()) <= amplitude * 500.0 + 0.5);
        },
    );
}

#[test]
fn hills_are_centred_on_zero_and_use_most_of_their_amplitude() {
    for seed in 0..4 {
        let heights = heights(&land(json!({"seed": seed, "size": 1000, "cell": 5})));
        let mean = heights.iter().map(|&height| f64::from(height)).sum::<f64>() / heights.len() as f64;
        let span = heights.iter().max().unwrap() - heights.iter().min().unwrap();
        assert!(mean.abs() < 600.0 && span > 9000, "a mean of {mean} and a span of {span}");
    }
}

#[test]
fn hills_follow_the_seed_and_the_world_position_alone() {
    let (small, large) = (land(json!({})), land(json!({"size": 150, "cell": 0.5})));
    for (x, z) in [(0, 0), (-50, 50), (17, -33), (14, 13)] {
        assert_eq!(height(&small, x, z), height(&large, x, z));
    }
    assert_ne!(heights(&small), heights(&land(json!({"seed": 4}))));
}

#[test]
fn detail_makes_hills_rougher() {
    let roughness = |detail| {
        let heights = heights(&land(json!({"hills": {"amplitude": 12, "wavelength": 40, "detail": detail}})));
        heights[..101].windows(3).map(|three| (three[0] - 2 * three[1] + three[2]).abs()).sum::<i32>()
    };
    assert!(roughness(1.0) > 2 * roughness(0.0));
}

#[test]
fn a_region_blends_toward_its_own_hills_over_its_fade() {
    let plain = land(json!({}));
    let map = land(
        json!({"regions": {"lawn": {"center": [5, 0], "radius": 10, "fade": 8, "hills": {"amplitude": 0}}}}),
    );
    for (x, weight) in [(5, 1.0), (-5, 1.0), (15, 1.0), (17, 0.84375), (19, 0.5), (23, 0.0), (40, 0.0)] {
        assert!((height(&map, x, 0) - height(&plain, x, 0) * (1.0 - weight)).abs() <= 0.001, "at {x}");
    }
}

#[test]
fn a_later_region_lies_over_an_earlier_and_one_without_hills_shapes_nothing() {
    let region = |hills| json!({"center": [0, 0], "radius": 200, "hills": hills});
    let (level, steep) = (region(json!({"amplitude": 0})), region(json!({"amplitude": 50})));
    assert_eq!(heights(&land(json!({"regions": {"z": steep, "a": level}}))), [0; 101 * 101]);
    assert_eq!(
        heights(&land(json!({"regions": {"z": level, "a": steep, "m": region(Value::Null)}}))),
        heights(&land(json!({"hills": {"amplitude": 50}})))
    );
}

#[test]
fn a_path_is_level_across_at_the_height_of_its_line_and_eases_out() {
    let plain = land(json!({}));
    let map = land(
        json!({"paths": {"road": {"points": [[-40, 0], [3, 0], [3, 0], [40, 0]], "halfWidth": 3, "fade": 4}}}),
    );
    for x in -40..=40 {
        let level = height(&plain, x, 0);
        for (z, weight) in [(-3, 1.0), (0, 1.0), (2, 1.0), (3, 1.0), (5, 0.5), (-7, 0.0)] {
            let expected = level * weight + height(&plain, x, z) * (1.0 - weight);
            assert!((height(&map, x, z) - expected).abs() <= 0.0011, "at {x}, {z}");
        }
    }
}

#[test]
fn a_path_stays_level_across_up_to_a_bend() {
    let map =
        land(json!({"paths": {"road": {"points": [[-40, 0], [0, 0], [0, 40]], "halfWidth": 2, "fade": 3}}}));
    for along in 4..40 {
        assert_eq!(height(&map, -along, 2), height(&map, -along, -2), "{along} m before");
        assert_eq!(height(&map, 2, along), height(&map, -2, along), "{along} m after");
    }
}

#[test]
fn a_ring_is_as_level_where_it_closes_as_at_its_other_bends() {
    let ring = |points| land(json!({"paths": {"road": {"points": points, "halfWidth": 2, "fade": 3}}}));
    let one = ring(json!([[-20, -20], [20, -20], [20, 20], [-20, 20], [-20, -20]]));
    let other = ring(json!([[20, 20], [20, -20], [-20, -20], [-20, 20], [20, 20]]));
    assert!(heights(&one).into_iter().zip(heights(&other)).all(|(one, other)| one.abs_diff(other) <= 1));
}

#[test]
fn a_path_has_no_steps_at_its_bends() {
    let ring: Vec<[f64; 2]> = (0..=12)
        .map(|n| f64::from(n % 12 * 30).to_radians())
        .map(|turn| [turn.cos() * 3.0, turn.sin() * 3.0])
        .collect();
    let lines = [
        json!([[-9, 0], [0, 0], [9, 3]]),
        json!([[-9, 0], [0, 0], [0, 9]]),
        json!([[-9, -2], [3, 0], [-9, 2]]),
        json!([[-9, 0], [3, 0], [-9, 0]]),
        json!([[-9, -1], [2, -1], [2, 1], [-9, 1]]),
        json!([[-3, -3], [3, -3], [3, 3], [-3, 3], [-3, -3]]),
        json!([[-5, -5], [4, 4], [4, -4], [-5, 5]]),
        json!([[-9, 0], [0, 0], [1, 0], [1, 9]]),
        json!([[-9, -1], [0, -1], [0, 1], [9, 1]]),
        json!([[-4, 0], [-3, 2], [-2, 0], [-1, 2], [0, 0], [1, 2], [2, 0]]),
        json!(ring),
        json!([[1, 1]]),
    ];
    for (seed, line) in lines.into_iter().enumerate() {
        // A step keeps its height as the cells shrink, while a slope's rise shrinks with them.
        let hills = json!({"amplitude": 120, "wavelength": 40});
        let paths = json!({"road": {"points": line, "halfWidth": 2, "fade": 3}});
        let road =
            |cell| land(json!({"seed": seed, "size": 10, "cell": cell, "hills": hills, "paths": paths}));
        let (coarse, fine) = (steepest(&road(0.1)), steepest(&road(0.025)));
        assert!(fine * 3 <= coarse, "{line} rises {coarse} mm in a cell, and {fine} in a quarter of one");
    }
}

#[test]
fn a_path_with_no_points_shapes_nothing() {
    assert_eq!(
        heights(&land(json!({"paths": {"road": {"points": [], "halfWidth": 2}}}))),
        heights(&land(json!({})))
    );
}

#[test]
fn the_rim_eases_up_to_half_its_width_at_the_edge() {
    let map = map_of(json!({"size": 64, "rim": 8}));
    assert_eq!([0, 24, 26, 28, 30, 32].map(|x| height(&map, x, 0)), [0.0, 0.0, 0.625, 2.0, 3.375, 4.0]);
    for along in -32..=32 {
        assert_eq!(
            [(along, -32), (along, 32), (-32, along), (32, along)].map(|(x, z)| height(&map, x, z)),
            [4.0; 4]
        );
    }
    assert_eq!(heights(&map).into_iter().max(), Some(4000));
}

#[test]
fn the_rim_stands_on_top_of_hills_regions_and_paths() {
    let paths = json!({"out": {"points": [[0, 0], [60, 0]], "halfWidth": 2}});
    let (open, closed) = (land(json!({"paths": paths})), land(json!({"paths": paths, "rim": 10})));
    assert!((height(&closed, 50, 1) - height(&open, 50, 1) - 5.0).abs() < 1e-9);
}

#[test]
fn the_default_sea_lies_a_metre_below_the_base_whatever_is_dug() {
    let map = land(json!({"rim": 500}));
    let dug = edit(&map, json!({"tool": "flatten", "at": [0, 0], "level": -90}));
    assert_eq!(dug.sea().0, heights(&map).into_iter().min().unwrap() - 1000);
    assert_eq!(land(json!({"sea": 1.25})).sea().0, 1250);
}

#[test]
fn a_height_is_the_same_whichever_tile_or_level_of_detail_it_is_baked_for() {
    let region = (random::spot(150.0, 1.0), 0.0..30.0, 0.0..20.0).prop_map(|(center, radius, fade): (_, f64, f64)| {
        json!({"center": center, "radius": radius, "fade": fade, "hills": {"amplitude": 60, "wavelength": 9}})
    });
    let path = (vec(random::spot(150.0, 1.0), 1..7), 0.0..9.0, 0.0..9.0).prop_map(
        |(points, half, fade): (_, f64, f64)| json!({"points": points, "halfWidth": half, "fade": fade}),
    );
    for_all(25, (vec(region, 3), vec(path, 2)), |(regions, paths)| {
        let map = land(json!({
            "size": 149, "rim": 6,
            "regions": {"a": regions[0], "b": regions[1], "c": regions[2]}, "paths": {"a": paths[0], "b": paths[1]},
        }));
        let mut feed = GroundFeed::default();
        feed.watch(
            [1, 2, 5].map(|level| GroundView { level, rect: None, channels: None }).into(),
            Some(map.grid_spec()),
        )
        .unwrap();
        let mut held = crate::reads::HeldGround::default();
        held.take(feed.catch_up(&map));
        assert_eq!(held.check(&map), 76 * 76 + 39 * 39 + 6 * 6);
    });
}
