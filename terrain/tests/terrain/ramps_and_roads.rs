use proptest::collection::vec;
use serde_json::{Value, json};
use spawnite_protocol::{Code, map_file::Family};

use crate::{
    random::{self, for_all},
    strokes::{begin, check_matches, line},
    support::*,
};

fn ramp(more: Value) -> Value {
    with(json!({"tool": "ramp", "along": [[-5, 0], [5, 0]], "radius": 4, "from": 1, "to": 3}), more)
}

#[test]
fn a_ramp_is_an_even_grade_that_includes_its_ends_and_changes_nothing_past_them() {
    let map = edit(&flat(), ramp(json!({})));
    check_profile(&map, -7, ". . 1 1.2 1.4 1.6 1.8 2 2.2 2.4 2.6 2.8 3 . .");
    assert_eq!([-4, -3, -2, 0, 2, 3, 4].map(|z| height(&map, 5, z)), [0.0, 1.5, 3.0, 3.0, 3.0, 1.5, 0.0]);
    assert_eq!(edited(&map), 11 * 7);
}

#[test]
fn a_ramp_with_a_short_first_leg_is_still_square() {
    let map = edit(&flat(), ramp(json!({"along": [[-5, 0], [-4, 0], [5, 0]]})));
    check_offsets(&map, &offsets(&edit(&flat(), ramp(json!({})))));
}

#[test]
fn a_ramp_runs_from_the_ground_at_one_end_to_the_ground_at_the_other() {
    let hills = hilly(64, 1.0);
    let map = edit(&hills, json!({"tool": "ramp", "along": [[-20, -20], [20, 20]]}));
    let [from, to] = [-20, 20].map(|end| height(&hills, end, end));
    for step in -20..=20_i32 {
        let expected = from + (to - from) * f64::from(step + 20) / 40.0;
        assert!((height(&map, step, step) - expected).abs() < 0.001, "at {step}");
        assert!(
            step.abs() == 20 || (height(&map, step + 1, step - 1) - expected).abs() < 0.001,
            "beside {step}"
        );
    }
}

#[test]
fn a_bent_ramp_climbs_by_its_length_and_has_no_step_inside_the_bend() {
    let map =
        edit(&flat(), ramp(json!({"along": [[-20, 0], [0, 0], [0, 20]], "from": 0, "to": 4, "falloff": 0})));
    assert_eq!([height(&map, -10, 0), height(&map, 0, 0), height(&map, 0, 10)], [1.0, 2.0, 3.0]);
    assert!((height(&map, -3, 2) - height(&map, -2, 3)).abs() < 0.45);
}

#[test]
fn a_line_tool_needs_a_line_with_two_ends() {
    let coinciding = ramp(json!({"along": [[3, 4], [3, 4]]}));
    check_refused(&flat(), coinciding, Code::InvalidRequest, &["both ends", "(3, 4)"]);
    check_refused(
        &flat(),
        ramp(json!({"along": [[3, 4], [9, 9], [3, 4]]})),
        Code::InvalidRequest,
        &["both ends"],
    );
    for tool in ["ramp", "road", "river"] {
        for place in
            [json!({"at": [0, 0]}), json!({"all": true}), json!({"along": [[0, 0], [9, 0]], "invert": true})]
        {
            check_refused(
                &flat(),
                with(json!({"tool": tool}), place),
                Code::InvalidRequest,
                &[tool, "along"],
            );
        }
        assert!(attempt(&flat(), &json!({"tool": tool, "along": [[1, 1], [1, 1]]})).is_err());
        check_refused(&flat(), json!({"tool": tool, "along": [[90, 0], [99, 0]]}), Code::OutsideMap, &[]);
    }
}

#[test]
fn drawing_on_a_line_tool_lays_it_afresh() {
    let map = hilly(100, 1.0);
    for tool in [
        json!({"tool": "ramp"}),
        json!({"tool": "road", "bake": true, "maxGrade": 45}),
        json!({"tool": "river", "bake": true}),
    ] {
        let mut stroke = begin(&map, with(tool.clone(), json!({"along": [[-30, 0], [-10, 20]]})));
        stroke.extend(&line(json!([[10, 5]]))).unwrap();
        stroke.extend(&line(json!([[35, 30]]))).unwrap();
        check_matches(&stroke, &map, with(tool, json!({"along": [[-30, 0], [-10, 20], [10, 5], [35, 30]]})));
    }
}

#[test]
fn a_straight_road_never_passes_its_grade_or_says_that_it_cannot_be_done() {
    let (map, laid) = (hilly(100, 1.0), std::cell::Cell::new(0));
    for_all(60, (vec(random::spot(80.0, 1.0), 2), 2.0..25.0), |(ends, degrees): (Vec<[f64; 2]>, f64)| {
        let length = (ends[1][0] - ends[0][0]).hypot(ends[1][1] - ends[0][1]);
        match attempt(&map, &json!({"tool": "road", "bake": true, "along": ends, "maxGrade": degrees})) {
            Err(problem) => assert!(problem.code == Code::TooSteep || length == 0.0, "{problem}"),
            Ok(done) => {
                let at = |metres: f64| {
                    let [x, z] =
                        [0, 1].map(|axis| ends[0][axis] + (ends[1][axis] - ends[0][axis]) * metres / length);
                    sample(done.change.after(), x, z).height
                };
                for metres in (0..length as u32).map(f64::from) {
                    assert!((at(metres + 1.0) - at(metres)).abs() <= degrees.to_radians().tan() + 0.003);
                }
                laid.set(laid.get() + 1);
            }
        }
    });
    assert!((20..60).contains(&laid.get()), "{}", laid.get());
}

#[test]
fn a_road_too_short_for_its_climb_says_how_long_it_must_be_and_a_switchback_climbs_it() {
    let slope = shaped(100, |_, z| -z / 4.0);
    let road =
        |along: Value| json!({"tool": "road", "bake": true, "along": along, "radius": 4, "maxGrade": 8});
    check_refused(
        &slope,
        road(json!([[0, 20], [0, -20]])),
        Code::TooSteep,
        &["10 m", "71.2 m", "40 m long", "14°"],
    );
    let done = outcome(&slope, road(json!([[-30, 20], [25, 12], [32, 2], [25, -6], [-30, -20]])));
    assert_eq!([(-30, 20), (-30, -20)].map(|(x, z)| height(done.change.after(), x, z)), [-5.0, 5.0]);
    check_says(&done.summary, &["m of road"]);
}

#[test]
fn a_road_that_crosses_itself_at_another_height_is_refused_with_the_place() {
    let slope = shaped(100, |x, _| x / 5.0);
    let along = json!([[-45, 0], [10, 0], [25, -20], [5, -30], [-5, 0], [10, 30], [45, 30]]);
    check_refused(
        &slope,
        json!({"tool": "road", "bake": true, "along": along, "maxGrade": 6.5}),
        Code::TooSteep,
        &["cross"],
    );
}

#[test]
fn a_road_curves_through_its_points_surfaced_and_clear_of_scatter() {
    let wood = map_of(json!({"size": 100, "scatter": densities(1.0)}));
    let road =
        json!({"tool": "road", "bake": true, "along": [[-40, -20], [0, 20], [40, -20]], "material": "stone"});
    let map = edit(&wood, road);
    assert_eq!([(-40, -20), (0, 20), (40, -20), (-17, 8)].map(|(x, z)| look(&map, x, z)), ["stone"; 4]);
    assert_eq!(look(&map, -17, 0), "grass", "the chord is not the road");
    let on_the_road = |of| {
        standing(of, &Family::ALL)
            .into_iter()
            .filter(|it| look(&map, it.spot.x, it.spot.z) == "stone")
            .count()
    };
    assert!(on_the_road(&wood) > 20);
    assert_eq!(on_the_road(&map), 0);
}

#[test]
fn a_road_spoilt_by_its_mask_or_its_narrowness_says_which() {
    let map = edit(&flat(), json!({"tool": "flatten", "rect": [[4, -20], [8, 20]], "level": 3}));
    let road = |more| with(json!({"tool": "road", "bake": true, "along": [[-15, -4], [25, 7]]}), more);
    check_refused(&map, road(json!({"radius": 5, "where": {"below": 1}})), Code::TooSteep, &["mask"]);
    check_refused(&map, road(json!({"radius": 0.6})), Code::TooSteep, &["a radius of 3 m"]);
    edit(&map, road(json!({"radius": 3})));
}

#[test]
fn a_road_that_goes_under_water_warns() {
    let dip = json!({"tool": "flatten", "rect": [[-10, -10], [10, 10]], "level": -3});
    let road = |z| json!({"tool": "road", "bake": true, "along": [[-28, z], [28, z]], "radius": 4});
    let bay = edit(&map_of(json!({"size": 64, "sea": -1})), dip.clone());
    let lake = edit(&edit(&flat(), dip), json!({"tool": "lake", "at": [0, 0], "level": -1}));
    for map in [bay, lake] {
        check_says(&outcome(&map, road(0)).warnings[0].message, &["under water"]);
        assert!(outcome(&map, road(22)).warnings.is_empty());
    }
}

#[test]
fn a_road_says_where_it_cuts_deepest_and_leaves_its_banks_to_the_rules() {
    let ridge = shaped(128, |x, _| (12.0 - (x - 20.0).abs() * 0.4).max(0.0));
    let done = outcome(
        &ridge,
        json!({"tool": "road", "bake": true, "along": [[-60, 0], [60, 0]], "radius": 4, "maxGrade": 3}),
    );
    check_says(&done.summary, &["with a cut of ", " m at (20, 0)", "between (-60, 0) and (60, 0)"]);
    check_says(&done.warnings.messages(), &["sheer banks"]);
    let painted: Vec<_> = cells(done.change.after()).into_iter().filter(|cell| cell.painted).collect();
    assert!(painted.len() > 400 && painted.iter().all(|cell| cell.material == "dirt"));
    assert!(!painted.iter().any(|cell| cell.slope > 55.0 && cell.overlay.as_deref() == Some("grass")));
}
