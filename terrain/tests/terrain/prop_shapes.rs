//! Props by their triangles: walked on, seen through and pictured.

use std::sync::Arc;

use serde_json::{Value, json};
use spawnite_protocol::questions::{Cause, RouteAnswer};
use spawnite_terrain::{
    Library, Map, ModelSource,
    models::{Bounds, Mesh},
    questions,
};

use crate::{pictures::see, questions::ask, routes::route, support::*};

/// The boxes that a model is made of.
fn boxes_of(model: &str) -> Vec<Bounds> {
    let steps = |count: u32, rise: f64, from: f64, run: f64, half: f64| {
        let step =
            move |n: f64| [[from + run * n, 0.0, -half], [from + run * (n + 1.0), rise * (n + 1.0), half]];
        (0..count).map(move |n| step(n.into()))
    };
    match model {
        // 20 m long and 2 m between its rails.
        "bridge" => vec![
            [[-10.0, -0.2, -1.1], [10.0, 0.1, 1.1]],
            [[-10.0, 0.9, -1.1], [10.0, 1.0, -1.0]],
            [[-10.0, 0.9, 1.0], [10.0, 1.0, 1.1]],
        ],
        "plank" => vec![[[-6.0, -0.1, -0.3], [6.0, 0.1, 0.3]]],
        // They climb east, to 4 m at the origin.
        "stairs" => steps(20, 0.2, -6.0, 0.3, 1.0).collect(),
        "ladder" => steps(8, 0.5, -6.0, 0.75, 1.0).collect(),
        "gate" => vec![
            [[-1.0, 0.0, -40.0], [1.0, 4.0, 9.0]],
            [[-1.0, 0.0, 12.0], [1.0, 4.0, 40.0]],
            [[-1.0, 2.5, 9.0], [1.0, 4.0, 12.0]],
        ],
        "yard" => {
            [[-6.0, -6.0, 6.0, -5.7], [-6.0, 5.7, 6.0, 6.0], [-6.0, -6.0, -5.7, 6.0], [5.7, -6.0, 6.0, 6.0]]
                .map(|[west, north, east, south]| [[west, 0.0, north], [east, 3.0, south]])
                .into()
        }
        _ => vec![[[-4.0, 0.0, -4.0], [4.0, 6.0, 4.0]]],
    }
}

struct Boxes;

impl ModelSource for Boxes {
    fn version(&self) -> Option<&str> {
        None
    }

    fn bounds(&self, name: &str) -> Option<Bounds> {
        Some(self.mesh(name, false)?.bounds)
    }

    fn mesh(&self, name: &str, _: bool) -> Option<Arc<Mesh>> {
        const FACES: [[u32; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        for ends in boxes_of(name) {
            let faces = FACES.map(|face| face.map(|it| it + points.len() as u32));
            triangles.extend(faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]));
            points.extend(
                (0..8_usize).map(|corner| [0, 1, 2].map(|axis| ends[corner >> axis & 1][axis] as f32)),
            );
        }
        let colours = vec![[220, 0, 0]; triangles.len()];
        Some(Arc::new(Mesh::new(points, triangles, colours)))
    }

    fn problem(&self, _: &str) -> Option<String> {
        None
    }
}

fn furnished(map: &Map, fields: Value) -> Map {
    let names = ["bridge", "plank", "stairs", "ladder", "gate", "yard", "keep"].map(String::from);
    let library = Library::default().with_models(names.into()).with_model_files(Arc::new(Boxes));
    by_hand(map, fields).with_library(&Arc::new(library)).unwrap()
}

fn with_one(map: &Map, prop: Value) -> Map {
    furnished(map, json!({"props": {"it": prop}}))
}

fn across(map: &Map) -> RouteAnswer {
    route(map, json!({"from": [-20, 0], "to": [20, 0]}))
}

fn gorge() -> Map {
    by_hand(&shaped(64, |x, _| if x.abs() < 5.0 { -6.0 } else { 0.0 }), json!({"sea": -3}))
}

#[test]
fn a_bridge_joins_two_banks_at_any_angle_and_the_walk_keeps_to_its_deck() {
    let gorge = gorge();
    assert!(!across(&gorge).reachable);
    for step in 0..24 {
        let (yaw, z) = (f64::from(step) * 4.0 - 46.0, 12.0 + f64::from(step) * 0.137);
        let map = with_one(&gorge, json!({"model": "bridge", "position": [0.3, 0, z], "yaw": yaw}));
        let answer = across(&map);
        assert!(answer.reachable, "at {yaw}°: {}", answer.text);
        assert!(
            answer.climb.unwrap().up < 0.3 && !answer.text.contains("wades"),
            "at {yaw}°: {}",
            answer.text
        );
        for leg in answer.points.windows(2).filter(|leg| leg[0].x < 0.3 && leg[1].x >= 0.3) {
            let crossing = leg[0].z + (leg[1].z - leg[0].z) * (0.3 - leg[0].x) / (leg[1].x - leg[0].x);
            assert!((crossing - z).abs() * yaw.to_radians().cos() < 1.6, "at {yaw}°: {}", answer.text);
        }
    }
}

#[test]
fn a_bridge_that_is_too_high_too_short_or_drowned_joins_nothing() {
    for more in
        [json!({"position": [0, 0.6, 0]}), json!({"position": [8, 0, 0]}), json!({"position": [0, -4, 0]})]
    {
        assert!(
            !across(&with_one(&gorge(), with(json!({"model": "bridge"}), more.clone()))).reachable,
            "{more}"
        );
    }
}

#[test]
fn a_bridge_narrower_than_a_cell_is_crossed_and_so_is_a_plank_over_a_hole() {
    let coarse = map_of(json!({"size": 64, "cell": 4}));
    for ground in [coarse, flat()] {
        let cut = edit(&ground, json!({"tool": "holes", "rect": [[-4, -32], [4, 32]]}));
        assert!(!across(&cut).reachable);
        let plank = json!({"model": "plank", "position": [0, 0, 8.5]});
        for prop in [json!({"model": "bridge", "position": [0, 0, 8]}), plank] {
            let answer = across(&with_one(&cut, prop));
            assert!(answer.reachable, "{}", answer.text);
        }
    }
}

#[test]
fn stairs_and_a_ramp_lead_up_a_cliff_but_tall_steps_and_a_steep_ramp_do_not() {
    let cliff = shaped(64, |x, _| if x >= 0.0 { 4.0 } else { 0.0 });
    let ramp = json!({"kind": "ramp", "position": [-2, 0, 10], "yaw": -90, "scale": 4});
    let gently = json!({"from": [-20, 0], "to": [20, 0], "maxSlope": 40});
    assert!(!route(&with_one(&cliff, ramp.clone()), gently).reachable);
    for (prop, is_climbed) in [
        (json!({"model": "stairs", "position": [0, 0, 10]}), true),
        (json!({"model": "stairs", "position": [0.4, 0, 10.3], "yaw": 20}), true),
        (ramp, true),
        (json!({"model": "ladder", "position": [0, 0, 10]}), false),
    ] {
        let answer = across(&with_one(&cliff, prop.clone()));
        assert_eq!(answer.reachable, is_climbed, "{prop}: {}", answer.text);
        assert!(answer.climb.is_none_or(|climb| (climb.up - 4.0).abs() < 0.3), "{prop}: {}", answer.text);
    }
}

#[test]
fn stairs_are_entered_at_their_foot_and_not_from_the_side() {
    let map = with_one(&flat(), json!({"model": "stairs", "position": [0, 0]}));
    let answer = route(&map, json!({"from": [-0.5, 4], "to": [-0.5, 0.5]}));
    assert!(answer.length.unwrap() > 10.0 && answer.points.iter().any(|it| it.x <= -5.0), "{}", answer.text);
}

#[test]
fn boxes_that_rise_a_step_at_a_time_are_climbed() {
    let cliff = shaped(64, |x, _| if x >= 0.0 { 1.5 } else { 0.0 });
    let steps = |rise: f64| -> Value {
        let step =
            |n: f64| json!({"kind": "box", "position": [-2.0 * n - 1.0, -0.5 - rise * n, 9], "scale": 2});
        (0..6).map(|n| (format!("step-{n}"), step(n.into()))).collect()
    };
    assert_eq!(
        [0.25, 0.5].map(|rise| across(&furnished(&cliff, json!({"props": steps(rise)}))).reachable),
        [true, false]
    );
}

#[test]
fn a_gate_is_walked_and_seen_through_and_its_wall_is_not() {
    let map = with_one(&flat(), json!({"model": "gate", "position": [0, 0]}));
    let answer = across(&map);
    assert!(
        answer.reachable && answer.points.iter().any(|it| (9.0..=12.0).contains(&it.z)),
        "{}",
        answer.text
    );
    let shut = route(&map, json!({"from": [-20, 0], "to": [20, 0], "avoid": [[-3, 8, 3, 13]]}));
    assert_eq!((shut.barriers[0].cause, shut.barriers[0].name.as_deref()), (Cause::Prop, Some("it")));
    let sees =
        |z: f64| ask(questions::sight, &map, json!({"from": [-20, z], "to": [20, z]})).unwrap().visible;
    assert_eq!([sees(10.5), sees(5.0)], [true, false]);
}

#[test]
fn a_walled_yard_can_be_stood_in_and_the_inside_of_a_solid_cannot() {
    let within = |model| {
        route(
            &with_one(&flat(), json!({"model": model, "position": [0, 0]})),
            json!({"from": [-2, 0], "to": [2, 1]}),
        )
    };
    assert_eq!([within("yard").reachable, within("keep").reachable], [true, false]);
    let yard = with_one(&flat(), json!({"model": "yard", "position": [0.4, 0], "yaw": 30}));
    assert!(!route(&yard, json!({"from": [-20, 0], "to": [0, 0]})).reachable);
}

#[test]
fn a_ravine_is_both_crossed_by_a_bridge_and_followed_under_it() {
    let ravine = shaped(64, |x, _| if x.abs() < 5.0 { -6.0 } else { 0.0 });
    let map =
        furnished(&ravine, json!({"sea": -20, "props": {"it": {"model": "bridge", "position": [0, 0, 0]}}}));
    assert!(across(&map).length.unwrap() < 40.1);
    assert_eq!(route(&map, json!({"from": [0, -20], "to": [0, 20]})).length, Some(40.0));
}

#[test]
fn pictures_show_a_models_own_shape_and_colour() {
    let is_red = |[red, green, blue]: [u8; 3]| red > 110 && green < 70 && blue < 70;
    let map = with_one(&flat(), json!({"model": "yard", "position": [0, 0], "scale": 3}));
    let above = see(&map, json!({}));
    assert_eq!([above.at(17.6, 5.0), above.at(9.0, 9.0)].map(is_red), [true, false]);

    let gate = with_one(&flat(), json!({"model": "gate", "position": [0, 0]}));
    let seen = see(&gate, json!({"eye": [-9, 1.2, 10.5], "target": [0, 1.2, 10.5]}));
    assert_eq!([seen.toward(0.5, 0.5), seen.toward(0.2, 0.45)].map(is_red), [false, true]);

    let wood = furnished(
        &flat(),
        json!({"scatter": {"keeps": 1, "kinds": {"keeps": {"model": "keep", "family": "tree"}}}}),
    );
    let [x, z] =
        [standing(&wood, &[spawnite_protocol::map_file::Family::Tree])[9].spot].map(|it| [it.x, it.z])[0];
    assert!(is_red(see(&wood, json!({})).at(x.clamp(-31.0, 31.0), z.clamp(-31.0, 31.0))));
}
