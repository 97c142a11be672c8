//! What can be seen from a spot.

use serde_json::json;
use spawnite_terrain::questions::{sight, viewshed};

use crate::{questions::ask, random::for_all, support::*};

#[test]
fn the_share_in_sight_is_that_of_the_single_lines() {
    let map = hilly(64, 1.0);
    for_all(6, (-20.0..20.0, -20.0..20.0, 2..30), |(x, z, eye): (f64, f64, i32)| {
        let from = json!({"from": [x, z], "fromHeight": eye});
        let targets = (-32..=32).step_by(2).flat_map(|z| (-32..=32).step_by(2).map(move |x| [x, z]));
        let seen: Vec<bool> = targets
            .map(|to| ask(sight, &map, with(from.clone(), json!({"to": to}))).unwrap().visible)
            .collect();
        let share = seen.iter().filter(|it| **it).count() as f64 / seen.len() as f64;
        let answer = ask(viewshed, &map, from).unwrap();
        assert!((answer.share - share).abs() < 0.04, "{share}: {}", answer.text);
    });
}

#[test]
fn a_wall_hides_the_ground_and_the_things_behind_it() {
    let map = map_of(json!({"size": 64, "props": {
        "eye": {"kind": "marker", "position": [-16, 0]}, "near": {"kind": "marker", "position": [-16, 20]},
        "far": {"kind": "marker", "position": [16, 0]}, "wall": {"kind": "box", "position": [0, 0], "scale": [1, 9, 64]},
    }}));
    let answer = ask(viewshed, &map, json!({"from": "eye"})).unwrap();
    assert!((answer.share - 0.5).abs() < 0.03, "{}", answer.text);
    assert_eq!(
        (answer.seen, answer.hidden),
        (vec!["wall".to_owned(), "near".into()], vec!["far".to_owned()])
    );
    assert!(answer.rows.iter().all(|row| row.starts_with("###") && row.ends_with("...")), "{}", answer.text);
}
