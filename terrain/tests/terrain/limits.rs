//! Were a limit on work to fail, its test would run for hours rather than pass.

use serde_json::json;
use spawnite_protocol::Code;
use spawnite_terrain::MapFile;

use crate::support::*;

#[test]
fn a_request_of_more_than_ten_billion_visits_is_refused_before_any_of_it_runs() {
    let largest = map_of(json!({"size": 8192}));
    let zigzag: Vec<[i32; 2]> = (0..10_000).map(|n| [n % 2 * 8000 - 4000; 2]).collect();
    let requests = [
        json!({"tool": "sculpt", "along": vec![[0, 0]; 2400], "radius": 1024, "strength": 0.001}),
        json!({"tool": "smooth", "along": vec![[0, 0]; 10_000], "radius": 1, "reach": 1024}),
        json!({"tool": "sculpt", "along": zigzag, "radius": 1000, "height": 1}),
        json!({"tool": "flatten", "polygon": zigzag, "fade": 1000}),
        json!({"tool": "flatten", "along": [[-1e300, 0], [1e300, 0]]}),
        json!({"tool": "sculpt", "along": [[-4000, 0], [4000, 0]], "radius": 1e-9}),
        json!({"tool": "reset", "along": [[-4000, 0], [4000, 0]], "radius": 1e-9}),
        json!({"edits": vec![json!({"tool": "smooth", "all": true}); 150]}),
        json!({"edits": vec![json!({"tool": "smooth", "at": [0, 0], "invert": true}); 150]}),
    ];
    for request in requests {
        check_refused(&largest, request, Code::Limit, &["1e10", "split"]);
    }
}

#[test]
fn a_large_brush_on_a_small_map_costs_only_the_map() {
    let request = json!({"tool": "flatten", "along": vec![[0, 0]; 2400], "radius": 1024, "level": 1});
    assert_eq!(heights(&edit(&flat(), request)), [1000; 65 * 65]);
}

#[test]
fn ground_may_reach_ten_kilometres_and_not_a_millimetre_more() {
    for lower in [false, true] {
        let sculpt = |height| json!({"tool": "sculpt", "at": [3, 4], "height": height, "lower": lower});
        let map = edit(&flat(), sculpt(10_000.0));
        assert_eq!(height(&map, 3, 4).abs(), 10_000.0);
        check_refused(&map, sculpt(0.001), Code::Limit, &["10000.001 m", "±10000 m"]);
    }
}

#[test]
fn the_limit_is_on_the_ground_with_its_base() {
    let walled = map_of(json!({"size": 64, "rim": 8}));
    let sculpt = |at| json!({"tool": "sculpt", "at": at, "radius": 1, "height": 9997});
    assert_eq!(height(&edit(&walled, sculpt([0, 0])), 0, 0), 9997.0);
    check_refused(&walled, sculpt([32, 0]), Code::Limit, &["(32, 0)", "10001 m"]);
}

#[test]
fn thousands_of_dabs_cannot_wrap_round_to_a_height_within_the_limit() {
    // 41,943 dabs of 102.4 m are 2³² mm, to within 5 m.
    let legs = 41_943 / 8;
    let along: Vec<[i32; 2]> = (0..=legs).map(|n| [n % 2 * 2046 - 1023, 0]).collect();
    for lower in [false, true] {
        let request = json!({"tool": "sculpt", "along": along, "radius": 1024, "falloff": 0, "lower": lower});
        check_refused(&map_of(json!({"size": 1})), request, Code::Limit, &["±10000 m"]);
    }
}

#[test]
fn a_map_has_65536_cells_a_side_at_most() {
    for fields in [json!({"size": 65537}), json!({"size": 700, "cell": 0.01}), json!({"size": 1e300})] {
        let problem = MapFile::parse("big.json", fields.to_string().as_bytes(), &Default::default(), None)
            .err()
            .unwrap();
        check_says(&problem.detail, &["big.json", "65536", "larger cell"]);
    }
}

#[test]
fn the_far_corner_of_the_largest_map_is_as_exact_as_its_middle() {
    let largest = map_of(json!({"size": 65536}));
    let map = edit(&largest, json!({"tool": "sculpt", "at": [32762, 32768], "radius": 6, "strength": 0.5}));
    let found = [32765, 32766, 32767, 32768].map(|x| offset(&map, x, 32768));
    assert_eq!(found, [Some(0.3), Some(0.222), Some(0.078), None]);
}

#[test]
fn a_batch_is_costed_on_the_grid_and_the_regions_that_each_edit_will_meet() {
    let map = map_of(json!({"size": 64, "regions": {"camp": {"center": [0, 0], "radius": 1}}}));
    let grown = json!({"tool": "fields", "set": {"regions": {"camp": {"radius": 9000}}}});
    let batches = [
        (vec![json!({"tool": "resize", "size": 8192})], json!({"tool": "smooth", "all": true})),
        (vec![json!({"tool": "resize", "cell": 0.01})], json!({"tool": "erode", "all": true})),
        (vec![json!({"tool": "fields", "set": {"size": 8192}})], json!({"tool": "noise", "all": true})),
        (vec![json!({"tool": "resize", "size": 8192}), grown], json!({"tool": "smooth", "region": "camp"})),
    ];
    for (first, then) in batches {
        check_refused(&map, json!({"edits": ([first, vec![then; 200]].concat())}), Code::Limit, &["1e10"]);
    }
}

#[test]
fn a_mask_costs_all_the_ground_that_it_searches_for_water() {
    let map = map_of(json!({"size": 1024, "sea": 1}));
    let paint = json!({"tool": "paint", "material": "sand", "where": {"shoreWithin": 256}});
    let batch = |place| json!({"edits": vec![with(paint.clone(), place); 1000]});
    check_refused(&map, batch(json!({"all": true})), Code::Limit, &["1e10", "mask"]);
    let one_tile = json!({"edits": vec![with(paint.clone(), json!({"at": [30, 30]})); 3]});
    assert!(attempt(&map, &one_tile).is_ok());
}
