//! Exports against the engines' own arithmetic, written out here from their source and manuals.

use exr::prelude::{ReadChannels, ReadLayers};
use proptest::prelude::*;
use serde_json::{Value, json};
use spawnite_protocol::exchange::Sidecar;
use spawnite_terrain::Map;

use crate::{
    exports::{export, typed},
    random::for_all,
    support::*,
};

/// Where Terrain3D's importer puts an image's first sample, in metres. None if it refuses.
fn terrain3d_corner(sidecar: &Sidecar) -> Option<[f64; 2]> {
    let [region, spacing] =
        ["Terrain3D Region Size", "Terrain3D Vertex Spacing"].map(|field| typed(sidecar, field)[0] as f32);
    let (position, image) = (typed(sidecar, "Import Position"), sidecar.image.as_ref().unwrap());
    let corner = [(position[0], image.width), (position[1], image.height)].map(|(metres, samples)| {
        let at = metres.trunc().clamp(-8192.0, 8192.0) as f32 / spacing.clamp(0.25, 100.0);
        (at.abs() <= 16.0 * region && at + samples as f32 <= 16.0 * region)
            .then(|| f64::from((at / region).floor() * region) * image.cell)
    });
    Some([corner[0]?, corner[1]?])
}

fn floats(exr: &[u8]) -> Vec<f32> {
    let image = exr::prelude::read()
        .no_deep_data()
        .largest_resolution_level()
        .all_channels()
        .first_valid_layer()
        .all_attributes();
    let image = image.from_buffered(std::io::Cursor::new(exr)).unwrap();
    let red = image.layer_data.channel_data.list.into_iter().find(|it| it.name.eq("R")).unwrap();
    red.sample_data.values_as_f32().collect()
}

#[test]
fn terrain3d_takes_a_map_of_every_size_and_puts_it_where_it_is() {
    let frames = (2..=8192_u32, prop::sample::select(vec![0.25, 0.3, 0.5, 1.0, 1.5]), -500..500);
    let sizes = [(8192, 1.0, 0), (8191, 1.0, 0), (2049, 1.0, 0), (4100, 1.0, 0)];
    let check = |(cells, cell, east): (u32, f64, i32)| {
        let size = (f64::from(cells) * cell * 1000.0).round() / 1000.0;
        let map = map_of(json!({"size": size, "cell": cell, "center": [east, 0]}));
        let options = serde_json::from_value(json!({})).unwrap();
        let control =
            spawnite_terrain::Export::new(&map, serde_json::from_value(json!("control")).unwrap(), &options);
        let sidecar = control.unwrap().sidecar(source()).unwrap();
        assert!(sidecar.warnings.is_empty(), "{:?}", sidecar.warnings);
        let (corner, image) = (terrain3d_corner(&sidecar).unwrap(), sidecar.image.unwrap());
        for (from, middle, samples) in
            [(corner[0], f64::from(east), image.width), (corner[1], 0.0, image.height)]
        {
            let to = from + samples as f64 * cell;
            assert!(from <= middle - size / 2.0 + 1e-6 && to >= middle + size / 2.0 - 1e-6, "{from} to {to}");
        }
    };
    sizes.into_iter().for_each(check);
    for_all(300, frames, check);
}

#[test]
fn terrain3d_s_heights_textures_and_holes_are_the_map_s_at_its_own_coordinates() {
    let hills = json!({"size": [100, 40], "center": [30, -7], "seed": 2, "hills": {"amplitude": 9, "wavelength": 30}});
    let map = edit(
        &map_of(hills),
        json!({"edits": [
            {"tool": "paint", "at": [20, -5], "radius": 12, "strength": 0.4, "material": "snow"},
            {"tool": "holes", "rect": [[50, -10], [54, -6]]},
        ]}),
    );
    let ((heights, of_heights), (control, sidecar)) = (
        export(&map, "exr", json!({"preset": "godot"})).unwrap(),
        export(&map, "control", json!({})).unwrap(),
    );
    let (corner, width) = (terrain3d_corner(&sidecar).unwrap(), sidecar.image.as_ref().unwrap().width);
    assert_eq!(terrain3d_corner(&of_heights), Some(corner));
    let (heights, control, mut blended) = (floats(&heights), floats(&control), 0);
    assert_eq!(heights.len(), control.len());
    for (index, (&own, bits)) in heights.iter().zip(control.iter().map(|it| it.to_bits())).enumerate() {
        let (x, z) = (corner[0] + (index % width) as f64, corner[1] + (index / width) as f64);
        let is_on_the_map = (-20.0..=80.0).contains(&x) && (-27.0..=13.0).contains(&z);
        let is_in_the_hole = (51.0..=53.0).contains(&x) && (-9.0..=-7.0).contains(&z);
        assert_eq!(bits >> 2 & 1 == 1, !is_on_the_map || is_in_the_hole, "at {x}, {z}");
        if is_on_the_map && x < 80.0 && z < 13.0 {
            assert!((f64::from(own) - height(&map, x, z)).abs() < 1e-4, "at {x}, {z}");
            let (cell, name) =
                (sample(&map, x + 0.5, z + 0.5), |id: u32| &sidecar.pages[0][id as usize & 31]);
            let overlay = cell.overlay.as_ref().unwrap_or(&cell.material);
            assert_eq!([name(bits >> 27), name(bits >> 22)], [&cell.material, overlay]);
            assert!((f64::from(bits >> 14 & 255) / 255.0 - cell.blend).abs() < 0.003);
            blended += usize::from(cell.blend > 0.0);
        }
    }
    assert!(blended > 100);
}

#[test]
fn a_map_past_an_engine_s_limits_is_warned_of() {
    for (fields, format, preset) in [
        (json!({"size": 6.4, "cell": 0.1}), "exr", "godot"),
        (json!({"size": 20_000, "cell": 100}), "exr", "godot"),
        (json!({"size": 64, "center": [40_000, 0]}), "control", "godot"),
        (json!({"size": 64}), "splat", "godot"),
        (json!({"size": [102_400, 200], "cell": 100}), "r16", "unity"),
    ] {
        let warnings = export(&map_of(fields.clone()), format, json!({"preset": preset})).unwrap().1.warnings;
        assert!(warnings.iter().any(|it| json!(it.code) == "engine-limit"), "{fields}");
    }
}

/// About an axis, by the same formula in either handedness.
fn turned(axis: usize, degrees: f64, mut point: [f64; 3]) -> [f64; 3] {
    let ((sine, cosine), one, other) = (degrees.to_radians().sin_cos(), (axis + 1) % 3, (axis + 2) % 3);
    (point[one], point[other]) =
        (point[one] * cosine - point[other] * sine, point[one] * sine + point[other] * cosine);
    point
}

fn numbers<const N: usize>(value: &Value, keys: [&str; N]) -> [f64; N] {
    keys.map(|key| value[key].as_f64().unwrap())
}

/// Where an engine draws a point of a glTF model, back in our axes and metres.
fn drawn(preset: &str, entry: &Value, [x, y, z]: [f64; 3]) -> [f64; 3] {
    let [position, scale] = ["position", "scale"].map(|key| numbers(&entry[key], ["x", "y", "z"]));
    let scaled = |point: [f64; 3]| [0, 1, 2].map(|axis| point[axis] * scale[axis]);
    let moved = |point: [f64; 3]| [0, 1, 2].map(|axis| point[axis] + position[axis]);
    if preset == "unity" {
        let [pitch, yaw, roll] = numbers(&entry["rotation"], ["x", "y", "z"]);
        let [x, y, z] = moved(turned(1, yaw, turned(0, pitch, turned(2, roll, scaled([-x, y, z])))));
        return [x, y, -z];
    }
    let [pitch, yaw, roll] = numbers(&entry["rotation"], ["pitch", "yaw", "roll"]);
    let imported = scaled([x, z, y].map(|metres| metres * 100.0));
    let [x, y, z] = moved(turned(2, yaw, turned(1, -pitch, turned(0, -roll, imported))));
    [x, z, y].map(|centimetres| centimetres / 100.0)
}

fn objects(map: &Map, preset: &str) -> Value {
    serde_json::from_slice(&export(map, "objects", json!({"preset": preset})).unwrap().0).unwrap()
}

#[test]
fn unity_and_unreal_draw_a_model_where_we_do() {
    let angle = || prop_oneof![(-4..=4).prop_map(|quarters| f64::from(quarters) * 90.0), -400.0..400.0];
    for_all(200, [angle(), angle(), angle()], |[yaw, pitch, roll]| {
        let prop = json!({"kind": "box", "position": [3, 7, -5], "yaw": yaw, "pitch": pitch, "roll": roll, "scale": [1, 2, 3]});
        let map = map_of(json!({"size": 16, "props": {"it": prop}}));
        let [x, y, z] = turned(1, yaw, turned(0, pitch, turned(2, roll, [0.5, 2.0, -0.75])));
        for preset in ["unity", "unreal"] {
            let theirs = drawn(preset, &objects(&map, preset)["props"][0], [0.5, 1.0, -0.25]);
            let apart = [theirs[0] - x - 3.0, theirs[1] - y - 7.0, theirs[2] - z + 5.0];
            assert!(apart.iter().all(|it| it.abs() < 0.002), "{preset}: {apart:?}");
        }
    });
}

#[test]
fn the_scatter_and_all_that_is_named_come_in_the_engine_s_axes_too() {
    let fields = json!({
        "size": 64, "sea": -2, "scatter": {"treeTall": 1},
        "regions": {"camp": {"center": [4, 6], "radius": 3, "properties": {"team": "red"}}},
        "paths": {"track": {"points": [[-9, 20], [9, 20]], "halfWidth": 1}},
    });
    let map = edit(
        &map_of(fields),
        json!({"tool": "line", "name": "rail", "along": [[1, 2], [1, 9]], "height": 3}),
    );
    let (ours, unreal) = (objects(&map, "godot"), objects(&map, "unreal"));
    let at = |value: &Value| numbers(value, ["x", "y", "z"]);
    let (tree, all) = (&ours["scatter"][0], ours["scatter"].as_array().unwrap().len());
    assert_eq!(unreal["scatter"].as_array().unwrap().len(), all);
    let [x, _, z] = drawn("unreal", &unreal["scatter"][0], [0.0; 3]);
    assert!((x - tree["spot"][0].as_f64().unwrap()).hypot(z - tree["spot"][1].as_f64().unwrap()) < 1e-6);
    let camp = &unreal["regions"][0];
    assert_eq!(
        (at(&camp["center"]), &camp["radius"], &camp["properties"]["team"]),
        ([400.0, 600.0, 0.0], &json!(300.0), &json!("red"))
    );
    assert_eq!(
        [at(&unreal["paths"][0]["points"][0]), at(&unreal["features"][0]["points"][0])],
        [[-900.0, 2000.0, 0.0], [100.0, 200.0, 300.0]]
    );
    assert_eq!(
        (at(&objects(&map, "unity")["regions"][0]["center"]), unreal["sea"].as_f64()),
        ([4.0, 0.0, -6.0], Some(-200.0))
    );
}

#[test]
fn a_glb_for_unity_is_turned_onto_its_raw() {
    let rotations = |options: Value| {
        let bytes = export(&flat(), "glb", options).unwrap().0;
        let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        let json: Value = serde_json::from_slice(&bytes[20..20 + length]).unwrap();
        let roots = json["scenes"][0]["nodes"].as_array().unwrap().iter();
        Vec::from_iter(roots.map(|root| json["nodes"][root.as_u64().unwrap() as usize]["rotation"].clone()))
    };
    assert_eq!(rotations(json!({"preset": "unity"})), vec![json!([0, 1, 0, 0]); 3]);
    assert_eq!(rotations(json!({"preset": "unreal"})), vec![Value::Null; 3]);
}
