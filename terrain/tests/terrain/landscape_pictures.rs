//! How the land looks from afar, in a perspective.

use serde_json::json;

use crate::{
    pictures::see,
    support::{edit, shaped},
};

fn light(colour: [u8; 3]) -> i32 {
    colour.map(i32::from).iter().sum()
}

#[test]
fn the_sea_lies_only_past_an_edge_that_is_under_it() {
    let is_sea_toward = |heights: fn(f64, f64) -> f64, x: i32| {
        let map = edit(&shaped(64, heights), json!({"tool": "sea", "level": -1}));
        let [_, green, blue] = see(&map, json!({"eye": [0, 60, 0], "target": [x, 0, 0]})).toward(0.5, 0.5);
        blue > green
    };
    let coast = |x: f64, _| -x / 8.0;
    let ditch = |x: f64, z: f64| if x > 0.0 && z.abs() < 2.0 { -3.0 } else { 0.0 };
    assert_eq!(
        [is_sea_toward(coast, 90), is_sea_toward(coast, -90), is_sea_toward(ditch, 90)],
        [true, false, false]
    );
}

#[test]
fn level_ground_is_darker_in_a_valley_and_in_a_far_ridges_shadow() {
    let underfoot = |heights: fn(f64, f64) -> f64| {
        let map = edit(&shaped(512, heights), json!({"tool": "fill", "all": true, "material": "sand"}));
        light(see(&map, json!({"eye": [0, 4], "target": [0, 0], "labels": false})).toward(0.5, 0.5))
    };
    let open = underfoot(|_, _| 0.0);
    // Too gentle to cast a shadow.
    assert!(underfoot(|x, _| 0.4 * (x.abs() - 4.0).max(0.0)) < open - 20);
    // The sun is in the south-west, and this lies beyond the finest ring of ground.
    assert!(underfoot(|x, _| if x < -230.0 { 400.0 } else { 0.0 }) < open - 100);
}
