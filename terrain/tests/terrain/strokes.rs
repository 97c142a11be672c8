//! A stroke that arrives point by point, while others commit beneath it.

use proptest::{collection::vec, prelude::*};
use serde_json::{Value, json};
use spawnite_protocol::{Code, StrokePoint};
use spawnite_terrain::{Drag, Engine, Map, Stroke};

use crate::{random, random::for_all, support::*};

pub fn begin(map: &Map, request: Value) -> Stroke {
    Stroke::begin(map, edits(&request).unwrap().remove(0), Engine::default()).unwrap()
}

pub fn line(points: Value) -> Vec<StrokePoint> {
    serde_json::from_value(points).unwrap()
}

/// Checks that a stroke has come to what the whole edit makes of a map.
#[track_caller]
pub fn check_matches(stroke: &Stroke, map: &Map, whole: Value) {
    match (stroke.finish(), attempt(map, &whole)) {
        (Ok(streamed), Ok(whole)) => {
            check_same(streamed.change.after(), whole.change.after());
            check_offsets(stroke.preview(), &offsets(whole.change.after()));
            assert_eq!(
                (streamed.change.changed(), streamed.summary),
                (whole.change.changed(), whole.summary)
            );
        }
        (streamed, whole) => assert_eq!(streamed.err(), whole.err()),
    }
}

fn edited_hills() -> Map {
    edit(&hilly(140, 1.0), json!({"tool": "sculpt", "rect": [[-70, -30], [40, 70]], "fade": 9, "height": 3}))
}

fn strokes() -> impl Strategy<Value = (Value, Vec<[f64; 3]>)> {
    (
        (random::tool(1.0), random::brush(60.0, 1.0))
            .prop_map(|(tool, brush)| random::fitted(with(tool, brush))),
        random::line(140.0, 1.0),
    )
}

#[test]
fn a_stroke_streamed_in_any_split_is_the_stroke_sent_whole() {
    let map = edited_hills();
    for_all(200, (strokes(), 1..4_usize, 1..4_usize), |((tool, points), first, rest)| {
        let (start, others) = points.split_at(first.min(points.len()));
        let mut stroke = begin(&map, with(tool.clone(), json!({"along": start})));
        stroke.extend(&[]).unwrap();
        others.chunks(rest).for_each(|chunk| stroke.extend(&line(json!(chunk))).unwrap());
        check_matches(&stroke, &map, with(tool, json!({"along": points})));
    });
}

#[test]
fn a_stroke_moved_over_commits_is_the_stroke_drawn_after_them() {
    let commit = (random::tool(1.0), random::brush(20.0, 1.0), random::spot(50.0, 1.0));
    let starts = [hilly(140, 1.0), edited_hills()];
    for_all(200, (strokes(), vec(commit, 5), 0..2_usize), |((tool, points), commits, start)| {
        let mut map = starts[start].clone();
        let mut stroke = begin(&map, with(tool.clone(), json!({"at": points[0]})));
        for (index, (other, brush, [x, z])) in commits.into_iter().enumerate().take(points.len()) {
            // Near enough to share the stroke's tiles, and sometimes its points.
            let at = [points[index][0] + x, points[index][1] + z];
            if let Ok(done) = attempt(&map, &with(random::fitted(with(other, brush)), json!({"at": at}))) {
                map = done.change.after().clone();
            }
            stroke.rebase(&map).unwrap();
            stroke.extend(&line(json!(points.get(index + 1..index + 2).unwrap_or_default()))).unwrap();
        }
        check_matches(&stroke, &map, with(tool, json!({"along": points})));
    });
}

#[test]
fn a_smoothing_stroke_sees_a_commit_at_the_very_end_of_its_reach() {
    let (map, request) = (edited_hills(), json!({"tool": "smooth", "at": [0, 0], "radius": 3, "reach": 9}));
    for x in 9..16 {
        let spiked = edit(&map, json!({"tool": "sculpt", "at": [x, 0], "radius": 0.1, "height": 500}));
        let mut stroke = begin(&map, request.clone());
        stroke.rebase(&spiked).unwrap();
        check_matches(&stroke, &spiked, request.clone());
    }
}

#[test]
fn a_flatten_begun_off_the_map_sees_a_commit_to_the_edge_that_it_levels_to() {
    let map = edited_hills();
    let raised = edit(&map, json!({"tool": "sculpt", "at": [70, 0], "height": 5}));
    let mut stroke = begin(&map, json!({"tool": "flatten", "at": [100, 0]}));
    stroke.rebase(&raised).unwrap();
    stroke.extend(&line(json!([[50, 0]]))).unwrap();
    check_matches(&stroke, &raised, json!({"tool": "flatten", "along": [[100, 0], [50, 0]]}));
}

#[test]
fn a_stroke_follows_a_reset_of_the_map_and_a_hand_edit() {
    let (map, request) = (edited_hills(), json!({"tool": "flatten", "at": [60, -60], "level": 2}));
    let cleared = edit(&map, json!({"tool": "reset", "all": true}));
    for newer in [
        by_hand(&cleared, json!({"seed": 9})),
        cleared,
        by_hand(&map, json!({"sea": 1})),
        by_hand(&map, json!({})),
    ] {
        let mut stroke = begin(&map, request.clone());
        stroke.rebase(&newer).unwrap();
        check_matches(&stroke, &newer, request.clone());
    }
}

#[test]
fn a_stroke_cannot_be_moved_onto_a_base_that_moved_and_stays_as_it_was() {
    let (map, request) = (edited_hills(), json!({"tool": "sculpt", "at": [60, -60]}));
    let mut stroke = begin(&map, request.clone());
    assert_eq!(stroke.rebase(&by_hand(&map, json!({"seed": 9}))).unwrap_err().code, Code::BaseMoved);
    assert_eq!(stroke.rebase(&by_hand(&map, json!({"size": 70}))).unwrap_err().code, Code::GridMismatch);
    check_matches(&stroke, &map, request);
}

#[test]
fn a_stroke_cannot_record_a_new_base_under_edits_that_git_brought_back() {
    let dab = |at| json!({"tool": "sculpt", "at": at});
    let one = edit(&flat(), dab([0, 0]));
    let [one, both] = [&one, &edit(&one, dab([30, 30]))].map(|map| by_hand(map, json!({"rim": 8})));
    assert_eq!(begin(&one, dab([-9, -9])).rebase(&both).unwrap_err().code, Code::BaseMoved);
}

#[test]
fn a_refused_extension_leaves_the_stroke_as_it_was() {
    let map = edit(&flat(), json!({"tool": "flatten", "rect": [[20, -5], [30, 5]], "level": 10_000}));
    for tool in [json!({"tool": "sculpt"}), json!({"tool": "sculpt", "height": 1})] {
        let mut stroke = begin(&map, with(tool.clone(), json!({"at": [0, 0], "radius": 0.5})));
        stroke.extend(&line(json!([[3, 0]]))).unwrap();
        for too_much in [json!([[9, 9], [25, 0]]), json!([[1e11, 0]]), json!(vec![[3, 0]; 9999])] {
            assert_eq!(stroke.extend(&line(too_much)).unwrap_err().code, Code::Limit);
        }
        stroke.extend(&line(json!([[3, 7]]))).unwrap();
        check_matches(&stroke, &map, with(tool, json!({"along": [[0, 0], [3, 0], [3, 7]], "radius": 0.5})));
    }
}

#[test]
fn only_a_brush_can_be_drawn_on() {
    for place in [json!({"all": true}), json!({"at": [0, 0], "invert": true})] {
        let mut stroke = begin(&flat(), with(json!({"tool": "smooth"}), place));
        check_says(&stroke.extend(&line(json!([[1, 1]]))).unwrap_err().detail, &["at or along"]);
    }
    let resample = edits(&json!({"tool": "resample"})).unwrap().remove(0);
    assert_eq!(Stroke::begin(&flat(), resample, Engine::default()).err().unwrap().code, Code::InvalidRequest);
}

#[test]
fn a_drag_that_switches_tools_over_commits_is_the_batch_of_its_parts() {
    let part = |request: Value| edits(&request).unwrap().remove(0);
    let mut drag =
        Drag::begin(&edited_hills(), part(json!({"tool": "sculpt", "at": [0, 0]})), Engine::default())
            .unwrap();
    drag.extend(&line(json!([[9, 0]]))).unwrap();
    drag.switch(part(json!({"tool": "smooth", "at": [9, 0]}))).unwrap();
    assert!(drag.switch(part(json!({"tool": "paint", "at": [0, 0], "material": "snad"}))).is_err());
    let map = edit(&edited_hills(), json!({"tool": "flatten", "at": [5, 2], "level": 9}));
    drag.rebase(&map).unwrap();
    drag.extend(&line(json!([[0, 3]]))).unwrap();
    drag.switch(part(json!({"tool": "sculpt", "at": [0, 3], "lower": true}))).unwrap();
    let batch = json!({"edits": [
        {"tool": "sculpt", "along": [[0, 0], [9, 0]]},
        {"tool": "smooth", "along": [[9, 0], [0, 3]]},
        {"tool": "sculpt", "at": [0, 3], "lower": true},
    ]});
    let done = drag.finish().unwrap();
    check_same(done.change.before(), &map);
    check_same(done.change.after(), &edit(&map, batch));
    check_says(&done.summary, &["3 parts"]);
}

#[test]
fn a_stroke_reaches_its_last_point_streamed_or_sent_whole() {
    let brush = json!({"tool": "flatten", "radius": 8, "falloff": 0.2, "level": 5});
    let whole = with(brush.clone(), json!({"along": [[-10, -18], [0.3, -18], [11, -18]]}));
    let map = edit(&flat(), whole.clone());
    assert_eq!([-18, -16, 17, 19].map(|x| height(&map, x, -18)), [0.0, 5.0, 5.0, 0.0]);
    let mut stroke = begin(&flat(), with(brush, json!({"at": [-10, -18]})));
    for x in [0.3, 11.0] {
        stroke.extend(&line(json!([[x, -18]]))).unwrap();
        assert_eq!(height(stroke.preview(), x + 6.0, -18), 5.0);
    }
    check_matches(&stroke, &flat(), whole);
}

#[test]
fn every_brush_reaches_as_far_past_its_last_point_as_before_its_first() {
    for tool in ["sculpt", "smooth", "flatten", "terrace", "erode", "hydro", "noise"] {
        let stroke = json!({"tool": tool, "along": [[-10, 0], [11, 0]], "radius": 8});
        let [west, east] = outcome(&hilly(64, 1.0), stroke).change.changed().bounds.unwrap();
        assert_eq!([west.x, east.x], [-17.0, 18.0], "{tool}");
    }
    let thin = json!({"tool": "paint", "along": [[0.5, 0.5], [3.01, 0.5]], "radius": 0.3, "material": "ice"});
    assert_eq!(look(&edit(&flat(), thin), 3.5, 0.5), "ice");
}

#[test]
fn a_click_that_slips_sculpts_hardly_more_than_one_dab() {
    let slipped = edit(&flat(), json!({"tool": "sculpt", "along": [[0, 0], [0.02, 0]], "radius": 8}));
    assert_eq!(height(&slipped, 0, 0), 0.808);
}
