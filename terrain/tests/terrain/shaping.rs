//! Noise, terraces and clay.

use proptest::prelude::*;
use serde_json::{Value, json};
use spawnite_protocol::Code;

use crate::{random::for_all, support::*};

fn noise(more: Value) -> Value {
    with(json!({"tool": "noise", "amplitude": 3, "scale": 9}), more)
}

#[test]
fn noise_never_passes_its_amplitude_and_uses_most_of_it() {
    let map = hilly(150, 1.0);
    for_all(
        40,
        (0.002..50.0, 0.1..20.0, 1..=12_u32, any::<bool>(), any::<i64>()),
        |(amplitude, scale, octaves, ridged, seed)| {
            let (amplitude, scale, octaves): (f64, f64, u32) = (amplitude, scale, octaves);
            let request = json!({"all": true, "amplitude": amplitude, "scale": scale, "octaves": octaves, "ridged": ridged, "seed": seed});
            let moves: Vec<f64> = offsets(&edit(&map, noise(request)))
                .into_iter()
                .map(|it| f64::from(it.unwrap()) / 1000.0)
                .collect();
            let (least, most) =
                moves.iter().fold((0.0_f64, 0.0_f64), |(least, most), &it| (least.min(it), most.max(it)));
            assert!(
                least >= -amplitude && most <= amplitude && most - least > amplitude,
                "{least} to {most}"
            );
        },
    );
}

#[test]
fn noise_is_fixed_to_the_map_so_strokes_and_areas_meet_without_a_seam() {
    let map = map_of(json!({"size": 150}));
    let whole = edit(&map, noise(json!({"all": true})));
    let halves = [json!([[-75, -75], [10, 75]]), json!([[11, -75], [75, 75]])]
        .map(|rect| noise(json!({"rect": rect})));
    check_offsets(&edit(&map, json!({"edits": halves})), &offsets(&whole));

    let crossed = edit(&map, noise(json!({"along": [[-30, 0], [30, 0], [-30, 0], [0, 30]], "radius": 8})));
    assert!(
        (-30..=30).all(|x| height(&crossed, x, 1) == height(&whole, x, 1)),
        "a stroke takes each point once"
    );
    let other = edit(&map_of(json!({"size": 40, "cell": 0.5})), noise(json!({"all": true, "octaves": 3})));
    let coarse = edit(&map, noise(json!({"all": true, "octaves": 3})));
    assert!((-20..=20).all(|x| height(&other, x, 7) == height(&coarse, x, 7)), "on any grid");
}

#[test]
fn noise_has_no_crease_at_a_tiles_edge_or_along_its_lattice() {
    let map = edit(
        &map_of(json!({"size": 200})),
        noise(json!({"all": true, "amplitude": 100, "scale": 60, "octaves": 1})),
    );
    let bend =
        |x: i32, z: i32| (height(&map, x - 1, z) - 2.0 * height(&map, x, z) + height(&map, x + 1, z)).abs();
    assert!((-99..=99).all(|x| (-99..=99).all(|z| bend(x, z) < 1.0)));
}

#[test]
fn terraces_have_level_treads_at_whole_steps_and_a_held_brush_keeps_their_sharpness() {
    let slope = shaped(32, |x, _| x / 5.0);
    let terrace = json!({"tool": "terrace", "step": 2, "sharpness": 0.6});
    let profile = "-2 -2 -2 -2 -1.5 -1 -0.5 0 0 0 0 0 0 0 0.5 1 1.5 2 2 2 2";
    check_profile(&edit(&slope, with(terrace.clone(), json!({"all": true}))), -10, profile);
    check_profile(
        &edit(&slope, with(terrace.clone(), json!({"along": vec![[0, 0]; 9], "radius": 30}))),
        -10,
        profile,
    );
    let sheer = edit(&slope, with(terrace.clone(), json!({"all": true, "sharpness": 1})));
    assert!(heights(&sheer).iter().all(|height| height % 2000 == 0));
    assert!(outcome(&slope, with(terrace, json!({"all": true, "sharpness": 0}))).change.is_empty());
}

#[test]
fn clay_fills_up_to_a_plane_and_leaves_what_stands_above_it() {
    let slope = shaped(32, |x, _| x / 2.0);
    let clay = json!({"tool": "sculpt", "clay": true, "along": vec![[0, 0]; 20], "radius": 10, "falloff": 0});
    check_profile(&edit(&slope, clay.clone()), -3, "1 1 1 1 1 1 1.5 2");
    check_profile(
        &edit(&slope, with(clay, json!({"lower": true, "height": 0.5}))),
        -3,
        "-1.5 -1 -0.5 -0.5 -0.5",
    );
}

#[test]
fn no_tool_pushes_a_height_past_the_limit() {
    let level = |level| edit(&flat(), json!({"tool": "fill", "all": true, "level": level}));
    let refused = [
        (9999.9, noise(json!({"all": true}))),
        (9999.9, json!({"tool": "terrace", "all": true, "step": 6000})),
        (9999.9, json!({"tool": "stamp", "at": [0, 0]})),
        (0.0, json!({"tool": "stamp", "at": [0, 0], "mode": "set", "level": 9000, "height": 20000})),
        (9999.9, json!({"tool": "copy", "at": [0, 0], "to": [9, 9], "height": 1})),
        (9999.9, json!({"tool": "sculpt", "at": [0, 0], "clay": true})),
        (-9999.9, json!({"tool": "river", "bake": true, "along": [[0, 0], [9, 9]]})),
    ];
    for (metres, request) in refused {
        check_refused(&level(metres), request, Code::Limit, &["±10000 m"]);
    }
    let cliff = shaped(16, |x, _| x.signum() * 10_000.0);
    for tool in ["erode", "hydro"] {
        match attempt(&cliff, &json!({"tool": tool, "all": true})) {
            Ok(done) => assert!(heights(done.change.after()).iter().all(|height| height.abs() <= 10_000_000)),
            Err(problem) => assert_eq!(problem.code, Code::Limit),
        }
    }
}

#[test]
fn on_an_upper_layer_each_landscape_tool_gives_the_same_ground_and_hiding_the_layer_takes_it_off() {
    let start = edit(&hilly(64, 1.0), json!({"tool": "sculpt", "at": [0, 0], "radius": 20, "height": 6}));
    let layered = edit(&start, json!({"tool": "layer", "action": "add", "name": "top"}));
    let tools = ["ramp", "erode", "hydro", "noise", "terrace", "stamp", "road", "river"]
        .map(|tool| json!({"tool": tool}));
    for tool in tools
        .into_iter()
        .chain([json!({"tool": "copy", "to": [3, 9]}), json!({"tool": "sculpt", "clay": true})])
    {
        let mut request = with(tool, json!({"along": [[-15, 0], [15, 3]], "radius": 7}));
        (request["tool"] == "road").then(|| request["maxGrade"] = 50.into());
        let map = edit(&layered, with(request.clone(), json!({"layer": "top"})));
        assert!(
            heights(&map) == heights(&edit(&start, request.clone())) && heights(&map) != heights(&start),
            "{request}"
        );
        let hidden = edit(&map, json!({"tool": "layer", "action": "hide", "name": "top"}));
        assert!(heights(&hidden) == heights(&start), "{request}");
    }
}
