use serde_json::{Value, json};
use spawnite_terrain::questions::stats;

use crate::{questions::ask, support::*};

#[test]
fn the_figures_under_a_mask_keep_within_it_and_opposite_masks_share_out_the_map() {
    let map = edit(&hilly(64, 1.0), json!({"tool": "noise", "all": true, "scale": 2, "amplitude": 2}));
    let under = |mask: Value| ask(stats, &map, json!({"where": mask})).unwrap();
    let (flat, steep) = (under(json!({"flatterThan": 45})), under(json!({"steeperThan": 45})));
    assert!((44.0..=45.0).contains(&flat.steepest.value), "{}", flat.text);
    assert_eq!((flat.walkable, steep.walkable, flat.area + steep.area), (1.0, 0.0, 4096.0));
    let (high, low) = (under(json!({"above": 2.0001})), under(json!({"below": 2.0001})));
    assert!((2.0..2.1).contains(&high.lowest.value) && (1.9..=2.0).contains(&low.highest.value));
    assert_eq!(high.area + low.area, 4096.0);
}

#[test]
fn a_radius_beside_an_area_is_refused() {
    let problem = ask(stats, &flat(), json!({"rect": [[0, 0], [9, 9]], "radius": 20})).unwrap_err();
    check_says(&problem.detail, &["radius", "at or along"]);
}
