//! The six kinds of place, inverted, faded and off the map.

use serde_json::{Value, json};
use spawnite_protocol::Code;
use spawnite_terrain::Map;

use crate::support::*;

fn with_regions() -> Map {
    map_of(json!({"size": 64, "regions": {
        "beach": {"center": [2, 0], "radius": 3, "fade": 4},
        "yard": {"center": [0, 0], "radius": 5},
        "abroad": {"center": [90, 0], "radius": 20, "fade": 10},
    }}))
}

fn raise(place: Value) -> Value {
    with(json!({"tool": "sculpt", "height": 3.2}), place)
}

/// The place's weights, times 3.2 m.
fn weights(place: Value) -> Map {
    edit(&with_regions(), raise(place))
}

#[test]
fn a_rect_includes_its_edges_and_takes_its_corners_in_any_order() {
    let map = weights(json!({"rect": [[-1, -2], [3, 4]]}));
    assert_eq!(edited(&map), 5 * 7);
    check_profile(&map, -2, ". 3.2 3.2 3.2 3.2 3.2 .");
    for corners in [json!([[3, 4], [-1, -2]]), json!([[3, -2], [-1, 4]]), json!([[-1.9, 4.9], [3.5, -2.1]])] {
        check_same(&weights(json!({"rect": corners})), &map);
    }
    assert_eq!(edited(&weights(json!({"rect": [[1, 1], [1, 1]]}))), 1);
}

#[test]
fn edges_that_binary_cannot_hold_still_include_their_points() {
    let map = map_of(json!({"size": 6.4, "cell": 0.1}));
    assert_eq!(edited(&edit(&map, raise(json!({"rect": [[-0.3, 0.1], [0.7, 0.3]]})))), 11 * 3);
    assert_eq!(edited(&edit(&map, raise(json!({"polygon": [[0.1, 0.1], [0.7, 0.1], [0.1, 0.7]]})))), 28);
}

#[test]
fn a_rect_eases_out_over_its_fade_with_round_corners() {
    let map = weights(json!({"rect": [[-9, -9], [0, 0]], "fade": 4}));
    check_profile(&map, 0, "3.2 2.7 1.6 0.5 .");
    let map = weights(json!({"rect": [[-9, -9], [0, 0]], "fade": 10}));
    assert_eq!((offset(&map, 3, 4), offset(&map, 6, 8)), (Some(1.6), None));
}

#[test]
fn a_polygon_with_a_rects_corners_is_that_rect() {
    for fade in [0.0, 3.5] {
        let rect = weights(json!({"rect": [[-5, -3], [40, 7]], "fade": fade}));
        let mut corners = vec![[-5, -3], [40, -3], [40, 7], [-5, 7]];
        check_same(&weights(json!({"polygon": corners, "fade": fade})), &rect);
        corners.reverse();
        corners.push(corners[0]);
        check_same(&weights(json!({"polygon": corners, "fade": fade})), &rect);
    }
}

#[test]
fn a_polygon_includes_its_slanted_edges_and_leaves_out_its_hollows() {
    assert_eq!(edited(&weights(json!({"polygon": [[0, -4], [4, 0], [0, 4], [-4, 0]]}))), 41);
    let cup = json!([[0, -3], [1, -3], [1, 2], [4, 2], [4, -3], [5, -3], [5, 3], [0, 3]]);
    check_profile(&weights(json!({"polygon": cup})), -1, ". 3.2 3.2 . . 3.2 3.2 .");
}

#[test]
fn a_region_brings_its_own_weight() {
    check_profile(&weights(json!({"region": "beach"})), 4, "3.2 3.2 2.7 1.6 0.5 .");
    assert_eq!(edited(&weights(json!({"region": "yard"}))), 81);
}

#[test]
fn an_unknown_region_is_refused_with_the_nearest_name() {
    let words = ["\"baech\"", "did you mean \"beach\"?"];
    check_refused(&with_regions(), raise(json!({"region": "baech"})), Code::UnknownRegion, &words);
    check_refused(&flat(), raise(json!({"region": "beach"})), Code::UnknownRegion, &["there are none"]);
}

#[test]
fn all_is_every_point_scaled_by_the_strength() {
    assert_eq!(offsets(&weights(json!({"all": true, "strength": 0.5}))), [Some(1600); 65 * 65]);
}

#[test]
fn a_place_and_its_inverse_add_up_to_one_everywhere() {
    let places = [
        json!({"at": [3.3, 30], "radius": 7}),
        json!({"at": [0.4, 0.4], "radius": 0.1}),
        json!({"along": [[-40, 3], [0, 0], [9, 31]], "shape": "square"}),
        json!({"rect": [[-5, -5], [5, 5]], "fade": 3}),
        json!({"polygon": [[0, 0], [40, 3], [9, 20]], "fade": 2.5}),
        json!({"region": "beach"}),
        json!({"all": true}),
    ];
    for place in places {
        let (inside, outside) =
            (weights(place.clone()), weights(with(place.clone(), json!({"invert": true}))));
        for (inside, outside) in heights(&inside).into_iter().zip(heights(&outside)) {
            assert!((inside + outside).abs_diff(3200) <= 1, "{place}: {inside} + {outside}");
        }
    }
}

#[test]
fn inverting_leaves_the_inside_untouched() {
    check_profile(
        &weights(json!({"rect": [[-9, -9], [0, 9]], "fade": 4, "invert": true})),
        -1,
        ". . 0.5 1.6 2.7 3.2",
    );
}

#[test]
fn every_tool_takes_every_place() {
    let rough = edit(&by_hand(&hilly(64, 1.0), with_regions().fields()), raise(json!({"all": true})));
    let places = [
        json!({"at": [2, 0]}),
        json!({"along": [[0, 0], [5, 0]]}),
        json!({"rect": [[-3, -3], [5, 3]]}),
        json!({"polygon": [[-5, -5], [9, 0], [-5, 5]]}),
        json!({"region": "beach"}),
    ];
    let tools = [
        raise(json!({})),
        json!({"tool": "smooth"}),
        json!({"tool": "flatten", "level": 99}),
        json!({"tool": "reset"}),
    ];
    let spiked = edit(
        &rough,
        json!({"edits": [
            raise(json!({"at": [2, 0], "radius": 0.1})), raise(json!({"at": [20, 20], "radius": 0.1})),
        ]}),
    );
    for (tool, place) in tools.iter().flat_map(|tool| places.iter().map(move |place| (tool, place))) {
        for invert in [false, true] {
            let map = edit(&spiked, with(with(tool.clone(), place.clone()), json!({"invert": invert})));
            let moved = [(2, 0), (20, 20)].map(|(x, z)| offset(&map, x, z) != offset(&spiked, x, z));
            assert_eq!(moved, [!invert, invert], "{tool} {place}");
        }
    }
}

#[test]
fn a_place_partly_off_the_map_is_clipped() {
    let dab = |at| edited(&edit(&flat(), json!({"tool": "sculpt", "at": at, "radius": 6})));
    assert_eq!([[32, 0], [-32, -32], [37, 0]].map(dab), [60, 33, 7]);
    assert_eq!(edited(&weights(json!({"rect": [[30, 30], [1e9, 1e300]]}))), 9);
    assert_eq!(edited(&weights(json!({"rect": [[32, 32], [40, 40]]}))), 1);
    assert_eq!(edited(&weights(json!({"polygon": [[-900, -500], [900, -500], [0, 900]]}))), 65 * 65);
    check_profile(&weights(json!({"rect": [[34, -5], [50, 5]], "fade": 4})), 30, ". 0.5 1.6");
}

#[test]
fn a_stroke_may_cross_the_map_from_outside_to_outside() {
    let stroke = json!({"tool": "flatten", "along": [[-500, 0], [500, 0]], "radius": 1, "level": 1});
    assert_eq!(edited(&edit(&flat(), stroke)), 65);
}

#[test]
fn a_place_wholly_off_the_map_is_refused_with_the_maps_extent() {
    let places = [
        json!({"at": [38, 0], "radius": 6}),
        json!({"at": [37, 37], "radius": 6}),
        json!({"at": [38, 0], "radius": 6, "shape": "square"}),
        json!({"at": [32.4, 0], "radius": 0.1}),
        json!({"at": [1e300, -1e300]}),
        json!({"along": [[20, 70], [70, 20]]}),
        json!({"rect": [[33, 0], [40, 5]]}),
        json!({"rect": [[36, 0], [40, 5]], "fade": 4}),
        json!({"polygon": [[20, 70], [70, 20], [70, 70]]}),
        json!({"region": "abroad"}),
        json!({"rect": [[33, 0], [40, 5]], "invert": true}),
    ];
    for place in places {
        for tool in [
            raise(json!({})),
            json!({"tool": "smooth"}),
            json!({"tool": "flatten"}),
            json!({"tool": "reset"}),
        ] {
            check_refused(&with_regions(), with(tool, place.clone()), Code::OutsideMap, &["-32 to 32"]);
        }
    }
}
