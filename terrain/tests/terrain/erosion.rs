use serde_json::{Value, json};
use spawnite_protocol::Code;
use spawnite_terrain::{Engine, Map, Progress, run, run_watched};

use crate::{
    random::{self, for_all},
    sequences::{coast, mask},
    support::*,
};

fn erode(more: Value) -> Value {
    with(json!({"tool": "erode", "all": true}), more)
}

fn volume(map: &Map) -> i64 {
    heights(map).into_iter().map(i64::from).sum()
}

fn spike(map: &Map, metres: f64) -> Map {
    edit(map, json!({"tool": "set-heights", "origin": [0, 0], "heights": [[metres]]}))
}

#[test]
fn a_pass_gives_each_lower_neighbour_at_least_a_sixteenth_of_its_excess_by_its_distance() {
    let map = edit(&spike(&flat(), 10.0), erode(json!({"talus": 45, "passes": 1})));
    let (straight, diagonal) = (height(&map, 1, 0), height(&map, 1, 1));
    assert!(straight >= 9.0 / 16.0 && diagonal >= (10.0 - 2_f64.sqrt()) / 16.0 && diagonal < straight);
    assert_eq!((height(&map, 2, 0), volume(&map)), (0.0, 10_000));
}

#[test]
fn erode_conserves_volume_in_any_place_under_any_mask() {
    let (map, moved) = (map_of(coast(70, 1.0)), std::cell::Cell::new(0));
    for_all(
        120,
        (random::place(70.0, 1.0), mask(1.0), 0.0..20.0, 1..5_u32),
        |(place, mask, talus, passes): (_, _, f64, u32)| {
            let request = with(with(place, mask), json!({"tool": "erode", "talus": talus, "passes": passes}));
            let Ok(done) = attempt(&map, &request) else { return };
            assert_eq!(volume(done.change.after()), volume(&map));
            moved.set(moved.get() + usize::from(heights(done.change.after()) != heights(&map)));
        },
    );
    assert!(moved.get() > 50, "{}", moved.get());
}

#[test]
fn a_slope_just_under_the_talus_does_not_move_whichever_way_it_faces() {
    for bearing in [0.0_f64, 22.5, 45.0, 90.0, 200.0] {
        let plane = |degrees: f64| {
            let (sine, cosine) = bearing.to_radians().sin_cos();
            shaped(20, move |x, z| (x * cosine + z * sine) * degrees.to_radians().tan())
        };
        assert!(outcome(&plane(29.9), erode(json!({"talus": 30}))).change.is_empty(), "{bearing}");
        assert!(!outcome(&plane(34.0), erode(json!({"talus": 30}))).change.is_empty(), "{bearing}");
    }
}

#[test]
fn a_cliff_comes_to_rest_at_the_talus_at_any_cell_size() {
    for cell in [0.5, 1.0, 2.0] {
        let cliff = json!({"tool": "fill", "rect": [[0, -20], [20, 20]], "level": 6});
        let map = edit(
            &edit(&map_of(json!({"size": 40, "cell": cell})), cliff),
            erode(json!({"talus": 30, "passes": 2000})),
        );
        let slope = ((height(&map, 2, 0) - height(&map, -2, 0)) / 4.0).atan().to_degrees();
        assert!((slope - 30.0).abs() < 0.5, "{slope}° at {cell} m");
    }
}

#[test]
fn symmetric_ground_stays_symmetric() {
    let cone = shaped(140, |x, z| (60.0 - 2.0 * x.hypot(z)).max(0.0) + (x * z / 9.0).cos());
    for place in [json!({"all": true}), json!({"at": [0, 0], "radius": 25, "strength": 0.7})] {
        for tool in [json!({"tool": "erode", "passes": 20}), json!({"tool": "smooth", "reach": 3})] {
            let map = edit(&cone, with(tool, place.clone()));
            assert_ne!(heights(&map), heights(&cone));
            for (x, z) in (0..=70).flat_map(|x| (0..=x).map(move |z| (x, z))) {
                assert_eq!(
                    [(-x, z), (x, -z), (z, x)].map(|(x, z)| height(&map, x, z)),
                    [height(&map, x, z); 3]
                );
            }
        }
    }
}

#[test]
fn a_held_brush_is_one_pass_a_dab() {
    let map = spike(&flat(), 10.0);
    let brush = json!({"tool": "erode", "radius": 9, "falloff": 0});
    let held = edit(&map, with(brush.clone(), json!({"along": [[0, 0], [0, 0], [0, 0]]})));
    assert_eq!(heights(&held), heights(&edit(&map, with(brush, json!({"at": [0, 0], "passes": 3})))));
    assert_eq!(heights(&held), heights(&edit(&map, erode(json!({"passes": 3})))));
}

/// A slope that falls to a plain at z = 0.
fn hillside() -> Map {
    shaped(120, |_, z| (-z * 0.5).max(0.0))
}

#[test]
fn rain_leaves_the_ground_under_water_alone_and_cuts_no_land_below_it() {
    let slope = shaped(60, |x, z| -z * 0.5 + (x / 3.0).sin());
    let bowl = shaped(60, |x, z| x.hypot(z) * 0.5);
    let shores = [
        (by_hand(&slope, json!({"sea": 2})), 2000),
        (slope, -1000),
        (edit(&bowl, json!({"tool": "lake", "at": [0, 0], "level": 6})), 6000),
    ];
    for (map, level) in shores {
        for place in [json!({"all": true}), json!({"along": [[-9, -3], [9, 3]], "radius": 25, "passes": 4})] {
            let after = edit(&map, with(json!({"tool": "hydro"}), place));
            assert_ne!(heights(&after), heights(&map));
            for (old, new) in heights(&map).into_iter().zip(heights(&after)) {
                assert!(if old < level { new == old } else { new >= level }, "{old} became {new}");
            }
        }
    }
}

#[test]
fn rain_has_a_seed_and_says_when_there_is_no_slope() {
    let seeded =
        |seed| heights(&edit(&hillside(), json!({"tool": "hydro", "all": true, "passes": 5, "seed": seed})));
    assert!(seeded(1) == seeded(1) && seeded(1) != seeded(2));
    check_says(&outcome(&flat(), json!({"tool": "hydro", "at": [0, 0]})).warnings[0].message, &["slope"]);
    check_says(&outcome(&flat(), erode(json!({}))).warnings[0].message, &["talus of 35°"]);
}

#[test]
fn every_landscape_tool_gives_the_same_bytes_on_any_instruction_set_and_thread_count() {
    let map = hilly(200, 1.0);
    let requests = [
        json!({"tool": "erode", "all": true, "talus": 20, "passes": 4}),
        json!({"tool": "erode", "along": [[-50, 0], [70, 30]], "radius": 40, "talus": 10}),
        json!({"tool": "hydro", "all": true, "passes": 5}),
        json!({"tool": "noise", "all": true, "octaves": 6, "strength": 0.8}),
        json!({"tool": "noise", "at": [3, 3], "radius": 80, "ridged": true, "amplitude": 9}),
        json!({"tool": "terrace", "along": [[-50, 0], [70, 30]], "radius": 40}),
        json!({"tool": "stamp", "at": [0, 9], "radius": 80, "stamp": "volcano", "mode": "max", "yaw": 31}),
        json!({"tool": "copy", "at": [0, 9], "radius": 60, "to": [30, -20], "yaw": 31}),
        json!({"tool": "ramp", "along": [[-90, 0], [0, 50], [70, 30]], "radius": 20}),
        json!({"tool": "road", "bake": true, "along": [[-90, 0], [0, 50], [70, 30]], "maxGrade": 30}),
        json!({"tool": "river", "bake": true, "along": [[-90, 0], [0, 50], [70, 30]]}),
    ];
    for request in requests {
        let expected = edit(&map, request.clone());
        for (engine, threads_from) in
            Engine::available().into_iter().flat_map(|it| [(it, 0), (it, usize::MAX)])
        {
            let done = run(&map, &edits(&request).unwrap(), engine.with_threads_from(threads_from)).unwrap();
            assert!(offsets(done.change.after()) == offsets(&expected), "{request} on {}", engine.name());
        }
    }
}

#[test]
fn progress_runs_to_the_end_and_a_cancelled_batch_is_refused() {
    let (map, progress) = (hilly(64, 1.0), Progress::default());
    let batch = edits(&json!({"edits": [{"tool": "sea", "level": 1}, erode(json!({}))]})).unwrap();
    assert!(run_watched(&map, &batch, Engine::default(), &progress).is_ok());
    assert_eq!(progress.done(), 1.0);
    progress.cancel();
    assert_eq!(run_watched(&map, &batch, Engine::default(), &progress).err().unwrap().code, Code::Cancelled);
}

#[test]
fn passes_count_toward_the_limit_on_a_request() {
    check_refused(&hilly(1024, 1.0), erode(json!({"passes": 100_000})), Code::Limit, &["passes"]);
    let stroke = json!({"tool": "hydro", "along": [[-400, 0], [400, 0]], "radius": 100, "passes": 100_000});
    check_refused(&hilly(1024, 1.0), stroke, Code::Limit, &["passes"]);
}
