//! Maps that are no square round the origin. Each is held against the same ground in a larger, centred square.

use proptest::sample::select;
use serde_json::{Value, json};
use spawnite_protocol::{Code, map_file::Family};
use spawnite_terrain::{Map, MapFile, reads};

use crate::{
    exports::{export, typed},
    pictures::see,
    random::for_all,
    routes::route,
    sequences::{aimed, coast, requests},
    support::*,
    undo::Followed,
};

/// From -10 to 130 in x and from -90 to -20 in z, so that it does not even hold the origin.
fn wide(more: Value) -> Map {
    map_of(with(json!({"size": [140, 70], "center": [60, -55]}), more))
}

#[test]
fn a_rectangle_has_the_ground_that_a_square_round_it_has() {
    let work = json!({"edits": [
        {"tool": "sculpt", "along": [[0, -60], [120, -40]], "radius": 7},
        {"tool": "flatten", "polygon": [[20, -80], [50, -75], [30, -50]], "fade": 3, "level": 2},
        {"tool": "noise", "rect": [[70, -80], [110, -30]], "amplitude": 3},
        {"tool": "smooth", "at": [90, -50], "radius": 12, "reach": 3},
        {"tool": "stamp", "stamp": "mountain", "at": [60, -55], "radius": 15},
        {"tool": "erode", "at": [60, -55], "radius": 15},
        {"tool": "road", "along": [[5, -35], [60, -30], [115, -70]], "radius": 3},
        {"tool": "paint", "at": [100, -60], "radius": 9, "material": "ice", "where": {"flatterThan": 20}},
        {"tool": "holes", "at": [10, -70], "radius": 3},
    ]});
    let square = edit(&map_of(with(coast(140, 1.0), json!({"size": 320}))), work.clone());
    for (size, center) in [([140, 70], [60, -55]), ([140, 200], [60, -20])] {
        let map = edit(&map_of(with(coast(140, 1.0), json!({"size": size, "center": center}))), work.clone());
        for (x, z) in (-10..=130).flat_map(|x| (-90..=-20).map(move |z| (x, z))) {
            assert_eq!(height(&map, x, z), height(&square, x, z), "at {x}, {z}");
        }
        // The shore's reach ends at the map's edge.
        let is_inland = |x: f64, z: f64| (-2.0..122.0).contains(&x) && (-82.0..-28.0).contains(&z);
        for (x, z) in centres(&map).filter(|&(x, z)| is_inland(x, z)).step_by(7) {
            assert_eq!(json!(sample(&map, x, z)), json!(sample(&square, x, z)));
        }
        let [ours, theirs] = [&map, &square].map(|map| {
            let inland = standing(map, &Family::ALL).into_iter().filter(|it| is_inland(it.spot.x, it.spot.z));
            inland.map(|it| json!(it).to_string()).collect::<std::collections::BTreeSet<_>>()
        });
        assert!(ours.len() > 200 && ours == theirs);
    }
}

#[test]
fn any_edits_of_a_rectangle_are_stored_sent_and_undone_to_the_byte() {
    let shapes = select(vec![
        ([70, 9], [0.0, 0.0]),
        ([5, 130], [1.5, 40.0]),
        ([66, 33], [-20.0, 0.25]),
        ([1, 3], [0.5, 0.5]),
    ]);
    for_all(60, (shapes, requests(60.0, 1.0, 1..8)), |((size, center), requests)| {
        let mut followed = Followed::of(&with(coast(60, 1.0), json!({"size": size, "center": center})));
        let mut steps = Vec::new();
        for request in requests {
            let request = aimed(request, followed.0.map());
            if let Some(done) = attempt(followed.0.map(), &request).ok().filter(|it| !it.change.is_empty()) {
                steps.push(followed.take(&done.change));
            }
        }
        let fresh = load(&text(&followed.0));
        check_same(fresh.map(), followed.0.map());
        let read =
            |file: &MapFile| json!([reads::describe(file.map(), source(), Vec::new()), reads::check(file)]);
        assert_eq!(read(&fresh), read(&followed.0));
        let undone = followed.unwind(steps);
        followed.unwind(undone);
    });
}

#[test]
fn a_centred_square_is_stored_and_answered_with_one_number_and_no_center() {
    let map =
        edit(&map_of(json!({"size": [8, 8], "center": [0, 0]})), json!({"tool": "sculpt", "at": [0, 0]}));
    assert_eq!((&block(&map)["size"], block(&map).get("center")), (&json!(8), None));
    let described = json!(reads::describe(&map, source(), Vec::new()));
    assert_eq!((&described["size"], described.get("center")), (&json!(8.0), None));

    let described = json!(reads::describe(&wide(json!({})), source(), Vec::new()));
    assert_eq!([&described["size"], &described["center"]], [&json!([140.0, 70.0]), &json!([60.0, -55.0])]);
    check_says(
        described["text"].as_str().unwrap(),
        &["from -10 to 130 in x (east), and -90 to -20 in z (south)"],
    );
}

#[test]
fn a_wrong_shape_or_a_spot_off_it_is_refused_with_the_fix() {
    let set = |set| json!({"tool": "fields", "set": set});
    check_refused(&flat(), set(json!({"size": [64, 10.5]})), Code::InvalidRequest, &["such as size 64 × 11"]);
    check_refused(&flat(), set(json!({"size": [64, 70000]})), Code::Limit, &["65536"]);
    check_refused(&flat(), set(json!({"size": [64]})), Code::InvalidRequest, &["[width, depth]"]);
    check_refused(&flat(), set(json!({"size": [64, -1]})), Code::InvalidRequest, &["size[1]", "above 0"]);
    check_refused(&flat(), set(json!({"center": [1e9, 0]})), Code::Limit, &["center"]);
    check_refused(
        &wide(json!({})),
        json!({"tool": "sculpt", "at": [0, 40]}),
        Code::OutsideMap,
        &["-90 to -20 in z"],
    );
}

#[test]
fn the_rim_and_a_recipe_follow_a_rectangle() {
    let map = wide(json!({"rim": 10}));
    let heights =
        [(-10, -55), (130, -55), (60, -90), (60, -20), (60, -55), (0, -55)].map(|(x, z)| height(&map, x, z));
    assert_eq!(heights, [5.0, 5.0, 5.0, 5.0, 0.0, 0.0]);
    let island = edit(&wide(json!({})), json!({"tool": "generate", "style": "island"}));
    assert!(
        height(&island, 60, -55) > 0.0 && height(&island, 60, -20) < 0.0 && height(&island, 130, -55) < 0.0
    );
}

#[test]
fn a_route_and_a_lake_reach_the_far_end_of_a_rectangle() {
    for (size, far) in [([200, 20], [95, 0]), ([20, 200], [0, 95])] {
        let map = map_of(json!({"size": size}));
        assert_eq!(route(&map, json!({"from": far.map(|it| -it), "to": far})).length, Some(190.0));
        let dug = edit(&map, json!({"tool": "sculpt", "at": far, "radius": 4, "height": -0.9}));
        assert!(sample(&edit(&dug, json!({"tool": "lake", "at": far})), far[0], far[1]).depth > 0.5);
    }
}

fn marked() -> Map {
    let fill = json!({"tool": "fill", "rect": [[110, -90], [130, -70]], "material": "snow"});
    edit(
        &wide(json!({})),
        json!({"edits": [fill, {"tool": "set-heights", "origin": [130, -90], "heights": [[7]]}]}),
    )
}

#[test]
fn every_export_has_a_rectangles_shape_and_place() {
    let map = marked();
    let (bytes, sidecar) = export(&map, "r32", json!({})).unwrap();
    let metres: Vec<f32> = bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)).collect();
    assert_eq!((metres.len(), metres.iter().position(|&it| it == 7.0)), (141 * 71, Some(140)));
    assert_eq!(json!([sidecar.size, sidecar.center]), json!([[140.0, 70.0], [60.0, -55.0]]));

    let png = |format| image::load_from_memory(&export(&map, format, json!({})).unwrap().0).unwrap();
    assert_eq!(png("png16").into_luma16().dimensions(), (141, 71));
    let splat = png("splat").into_rgba8();
    assert!(
        splat.dimensions() == (140, 70)
            && splat[(130, 5)] != splat[(5, 5)]
            && splat[(130, 65)] == splat[(5, 5)]
    );

    let objects: Value = serde_json::from_slice(&export(&map, "objects", json!({})).unwrap().0).unwrap();
    assert_eq!([&objects["size"], &objects["center"]], [&json!([140, 70]), &json!([60, -55])]);

    let glb = export(&map, "glb", json!({})).unwrap().0;
    let scene: Value =
        serde_json::from_slice(&glb[20..][..u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize])
            .unwrap();
    let ends = |key: &str, axis: usize| {
        let meshes = scene["meshes"].as_array().unwrap().iter();
        let chunks = meshes.filter(|it| it["name"].as_str().unwrap().starts_with("chunk"));
        let positions = chunks.map(|it| it["primitives"][0]["attributes"]["POSITION"].as_u64().unwrap());
        Vec::from_iter(positions.filter_map(|it| scene["accessors"][it as usize][key][axis].as_f64()))
    };
    let bounds = [0, 2].map(|axis| {
        [ends("min", axis).into_iter().reduce(f64::min), ends("max", axis).into_iter().reduce(f64::max)]
    });
    assert_eq!(bounds, [[Some(-10.0), Some(130.0)], [Some(-90.0), Some(-20.0)]]);
}

#[test]
fn each_engines_settings_put_a_rectangle_at_its_true_size() {
    let settings = |preset, format| export(&marked(), format, json!({"preset": preset})).unwrap().1;
    let unity = settings("unity", "r16");
    assert_eq!(
        [typed(&unity, "Terrain Size"), typed(&unity, "Transform Position")],
        [[140.0, 7.0, 70.0], [-10.0, 0.0, 20.0]]
    );
    let unreal = settings("unreal", "png16");
    let (scale, samples) = (typed(&unreal, "Scale"), typed(&unreal, "Overall Resolution"));
    assert_eq!([0, 1].map(|axis| (scale[axis] * (samples[axis] - 1.0)).round()), [14_000.0, 7000.0]);
    assert_eq!((&typed(&unreal, "Location")[..2], samples), (&[6000.0, -5500.0][..], vec![253.0, 127.0]));
    assert_eq!(typed(&settings("godot", "r16"), "R16 Size"), [256.0, 128.0]);
}

#[test]
fn pictures_show_a_rectangle_where_it_lies() {
    let is_white = |colour: [u8; 3]| colour.iter().all(|&part| part > 180);
    for cell in [1.0, 0.1] {
        let map = edit(
            &wide(json!({"cell": cell})),
            json!({"tool": "fill", "rect": [[110, -90], [130, -70]], "material": "snow"}),
        );
        let seen = see(&map, json!({}));
        assert_eq!(
            [(121.0, -81.0), (121.0, -31.0), (1.0, -81.0)].map(|(x, z)| is_white(seen.at(x, z))),
            [true, false, false]
        );
    }
    assert!(is_white(see(&marked(), json!({"eye": [120, 15, -70], "target": [120, -80]})).toward(0.5, 0.5)));
}

#[test]
fn the_largest_radius_fade_and_reach_follow_the_cell() {
    type Request = fn(f64) -> Value;
    let requests: [(&str, Request); 6] = [
        ("radius", |radius| json!({"tool": "sculpt", "at": [0, 0], "radius": radius, "height": 1})),
        ("radius", |radius| json!({"tool": "road", "along": [[-4, 0], [4, 0]], "radius": radius})),
        ("radius", |radius| json!({"tool": "river", "along": [[-4, 0], [4, 0]], "radius": radius})),
        ("radius", |radius| json!({"tool": "scatter", "at": [0, 0], "erase": true, "radius": radius})),
        ("fade", |fade| json!({"tool": "smooth", "rect": [[0, 0], [1, 1]], "fade": fade})),
        ("reach", |reach| json!({"tool": "smooth", "at": [0, 0], "reach": reach})),
    ];
    for (cell, most) in [(1.0, 1024.0), (93.0, 23_808.0), (900.0, 230_400.0)] {
        let map = map_of(json!({"size": [16.0 * cell, 8.0 * cell], "cell": cell}));
        for (name, request) in requests {
            edit(&map, request(most));
            let said = format!("{name} is {} m", most + 0.0001);
            check_refused(&map, request(most + 0.0001), Code::Limit, &[&said, &format!("{most} m")]);
        }
    }
}
