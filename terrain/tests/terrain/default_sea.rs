//! The edit that first digs under a sea that nobody set says so.

use serde_json::{Value, json};
use spawnite_terrain::{Map, Outcome};

use crate::{
    strokes::{begin, line},
    support::*,
};

fn says_so(done: &Outcome) -> bool {
    done.warnings.iter().any(|warning| warning.code == spawnite_protocol::NoticeCode::UnderSea)
}

fn dig(at: [i32; 2], metres: f64) -> Value {
    json!({"tool": "sculpt", "at": at, "height": -metres})
}

#[test]
fn only_the_first_edit_to_go_under_says_so() {
    let mut map = map_of(json!({"size": 256}));
    let digs = [([3, 4], 1.0, false), ([3, 4], 0.001, true), ([3, 4], 5.0, false), ([99, 99], 5.0, false)];
    for (at, metres, expected) in digs {
        let done = outcome(&map, dig(at, metres));
        assert_eq!(says_so(&done), expected, "{metres} m at {at:?}");
        map = done.change.after().clone();
    }
    let spike = json!({"tool": "set-heights", "origin": [3, 4], "heights": [[-2]]});
    check_says(&outcome(&flat(), spike).warnings[0].message, &["(3, 4)", "-1 m"]);
}

#[test]
fn any_tool_a_batch_and_a_stroke_say_so() {
    let requests = [
        json!({"tool": "flatten", "all": true, "level": -3}),
        json!({"tool": "stamp", "at": [0, 0], "radius": 20, "stamp": "crater"}),
        json!({"tool": "river", "along": [[-20, 0], [20, 0]], "depth": 2}),
        json!({"edits": [dig([0, 0], 0.6), dig([0, 0], 0.6)]}),
        json!({"edits": [
            {"tool": "layer", "action": "add", "name": "a"}, {"tool": "sculpt", "at": [0, 0], "height": 3, "layer": "a"},
            {"tool": "layer", "action": "set", "name": "a", "heightAlpha": -1},
        ]}),
    ];
    for request in requests {
        assert!(says_so(&outcome(&flat(), request.clone())), "{request}");
    }
    let mut stroke = begin(&flat(), json!({"tool": "sculpt", "at": [0, 0], "lower": true}));
    assert!(!says_so(&stroke.finish().unwrap()));
    stroke.extend(&line(json!([[0, 0], [0, 0]]))).unwrap();
    assert!(says_so(&stroke.finish().unwrap()));
}

#[test]
fn a_pit_in_high_ground_and_one_under_a_sea_that_was_set_pass_unremarked() {
    let level = |map: &Map, level: f64| outcome(map, json!({"tool": "flatten", "all": true, "level": level}));
    let hills = hilly(100, 1.0);
    let sea = hills.sea().metres();
    assert_eq!([sea, sea - 0.001].map(|it| says_so(&level(&hills, it))), [false, true]);
    assert!(!says_so(&level(&by_hand(&hills, json!({"sea": sea})), sea - 5.0)));
}
