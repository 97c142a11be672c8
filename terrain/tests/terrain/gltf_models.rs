//! A game's glTF files, read as triangles.

use proptest::prelude::*;
use serde_json::{Value, json};
use spawnite_protocol::{Code, Problem};
use spawnite_terrain::models::{Bounds, Gltf, Mesh, side_path};

use crate::support::{check_says, with};

/// One shape in three forms, as clients/ts/scripts/test-models.mjs writes them.
const COMPRESSED: [&[u8]; 3] = [
    include_bytes!("../../../tests/models/draco.glb"),
    include_bytes!("../../../tests/models/meshopt.glb"),
    include_bytes!("../../../tests/models/ktx2.glb"),
];

fn read(bytes: &[u8], side_file: &[u8]) -> Result<Mesh, Problem> {
    Gltf::parse(bytes)?.mesh(&|_| Ok(side_file.into()), true)
}

/// One triangle, from the origin to 2 m east and 1 m up. Each of `more_data` is one more accessor of floats.
fn triangle(more: Value, more_data: &[(&str, &[f32])]) -> Result<Mesh, Problem> {
    let (mut bytes, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    let corners: (&str, &[f32]) = ("VEC3", &[0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    for (kind, values) in [&[corners], more_data].concat() {
        let count = values.len() / if kind == "MAT4" { 16 } else { kind[3..].parse().unwrap() };
        accessors
            .push(json!({"bufferView": views.len(), "componentType": 5126, "type": kind, "count": count}));
        views.push(json!({"buffer": 0, "byteOffset": bytes.len(), "byteLength": 4 * values.len()}));
        bytes.extend(values.iter().flat_map(|it| it.to_le_bytes()));
    }
    let gltf = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": accessors, "bufferViews": views, "buffers": [{"uri": "it.bin", "byteLength": bytes.len()}],
    });
    read(with(gltf, more).to_string().as_bytes(), &bytes)
}

#[track_caller]
fn check_bounds(mesh: Result<Mesh, Problem>, expected: Bounds) {
    let bounds = mesh.unwrap().bounds;
    let is_near =
        bounds.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(is_near, "{bounds:?}");
}

#[test]
fn compressed_and_quantised_meshes_keep_their_shape() {
    for bytes in COMPRESSED {
        check_bounds(read(bytes, &[]), [[-1.0, 0.0, -0.5], [1.0, 2.0, 0.5]]);
        let mesh = read(bytes, &[]).unwrap();
        let top = |x| mesh.hit([x, 5.0, 0.1], [0.0, -1.0, 0.0]).map(|hit| (5.0 - hit.distance).round());
        assert_eq!([top(-0.5), top(0.5), top(1.5)], [Some(2.0), Some(1.0), None]);
    }
    assert_eq!(
        read(COMPRESSED[0], &[]).unwrap().mean_colour().map(|it| it.map(|part| part / 128)),
        Some([1, 0, 0])
    );
}

#[test]
fn nodes_instances_skins_and_morphs_all_move_the_bounds() {
    let quarter = std::f64::consts::FRAC_1_SQRT_2;
    let nodes = json!([
        {"children": [1], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1]},
        {"mesh": 0, "rotation": [0, quarter, 0, quarter], "scale": [3, 2, 1], "translation": [0, 1, 0]},
        {"mesh": 0, "translation": [99, 0, 0]},
    ]);
    check_bounds(triangle(json!({"nodes": nodes}), &[]), [[10.0, 1.0, -6.0], [10.0, 3.0, 0.0]]);

    let instanced =
        json!([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}]);
    let places: &[f32] = &[0.0, 0.0, -4.0, 1.0, 0.0, 4.0];
    check_bounds(
        triangle(json!({"nodes": instanced}), &[("VEC3", places)]),
        [[0.0, 0.0, -4.0], [3.0, 1.0, 4.0]],
    );

    let morphed = json!([{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]}], "weights": [0.5]}]);
    check_bounds(triangle(json!({"meshes": morphed}), &[("VEC3", &[2.0; 9])]), [[1.0; 3], [3.0, 2.0, 1.0]]);

    let skinned = json!({
        "nodes": [{"mesh": 0, "skin": 0, "children": [1]}, {"translation": [0, 5, 0]}],
        "skins": [{"joints": [1], "inverseBindMatrices": 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
    });
    let bind = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -2.0, 0.0, 1.0];
    let skin: [(&str, &[f32]); 3] = [("VEC4", &[0.0; 12]), ("VEC4", &[0.25; 12]), ("MAT4", &bind)];
    check_bounds(triangle(skinned, &skin), [[0.0, 3.0, 0.0], [2.0, 4.0, 0.0]]);
}

#[test]
fn a_triangle_takes_the_colour_of_its_place_in_its_texture() {
    let image = image::RgbImage::from_fn(2, 1, |x, _| image::Rgb([0, 200 * x as u8, 0]));
    let mut png = std::io::Cursor::new(Vec::new());
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let gltf = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "a%20b.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3},
            {"bufferView": 0, "byteOffset": 9, "componentType": 5121, "normalized": true, "type": "VEC2", "count": 3},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 15}], "buffers": [{"uri": "it.bin", "byteLength": 15}],
    });
    let buffer = [[0, 0, 0, 2, 0, 0, 0, 1, 0].as_slice(), &[200; 6]].concat();
    let side_file = |name: &str| Ok(if name == "a b.png" { png.get_ref().clone() } else { buffer.clone() });
    let mesh = Gltf::parse(gltf.to_string().as_bytes()).unwrap().mesh(&side_file, true).unwrap();
    assert_eq!(mesh.colours, [[0, 200, 0]]);
}

#[test]
fn a_file_that_is_wrong_or_too_large_is_refused_with_the_cause_and_the_fix() {
    let sparse =
        json!({"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}});
    let zeros = |count: u64| json!({"componentType": 5126, "type": "VEC3", "count": count, "sparse": sparse});
    let copies = json!({
        "scenes": [{"nodes": Vec::from_iter(0..30)}], "nodes": vec![json!({"mesh": 0}); 30], "accessors": [zeros(300_000)],
    });
    for (more, code, words) in [
        (
            json!({"nodes": [{"mesh": 0, "children": [0]}]}),
            Code::InvalidRequest,
            "node 0 is in its scene twice",
        ),
        (json!({"nodes": [{"mesh": 7}]}), Code::InvalidRequest, "no mesh 7"),
        (json!({"nodes": [{}]}), Code::InvalidRequest, "holds no mesh"),
        (json!({"nodes": [{"mesh": 0, "scale": [1e300, 1, 1]}]}), Code::InvalidRequest, "1000 km"),
        (json!({"asset": {"version": "1.0"}}), Code::InvalidRequest, "export it again"),
        (json!({"buffers": [{"uri": "it.bin", "byteLength": 99}]}), Code::InvalidRequest, "cut short"),
        (json!({"buffers": [{"byteLength": 1_u64 << 40}]}), Problem::limit("").code, "256 MiB"),
        (json!({"accessors": [zeros(1 << 40)]}), Problem::limit("").code, "6000000 vertices"),
        (copies, Problem::limit("").code, "2000000 triangles"),
    ] {
        let problem = triangle(more, &[]).unwrap_err();
        assert_eq!(problem.code, code, "{problem}");
        check_says(&problem.detail, &[words]);
    }
    check_says(
        &read(b"version https://git-lfs.github.com/spec/v1", &[]).unwrap_err().detail,
        &["git lfs pull"],
    );
}

#[test]
fn a_side_file_is_found_from_its_model_and_never_outside() {
    let inside = ["it.bin", "./t/../it.bin", "../it.bin", "/t/it.bin"]
        .map(|name| side_path("a/m.gltf", name).unwrap());
    assert_eq!(inside, ["a/it.bin", "a/it.bin", "it.bin", "t/it.bin"]);
    for name in ["../../it.bin", "/../it.bin", "https://example.invalid/it.bin", "//host/it.bin", "C:/it.bin"]
    {
        assert_eq!(side_path("a/m.gltf", name), None, "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: proptest::test_runner::RngSeed::Fixed(18), ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_sound_mesh(
        which in 0..3_usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), b'0'..=b'9']), 1..4),
    ) {
        let mut bytes = COMPRESSED[which].to_vec();
        damage.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        match read(&bytes, &[]) {
            Ok(mesh) => {
                prop_assert!(mesh.triangles.as_flattened().iter().all(|&it| (it as usize) < mesh.points.len()));
                prop_assert!(mesh.bounds.as_flattened().iter().all(|it| it.is_finite()));
            }
            // These words are for a decoder that panicked.
            Err(problem) => prop_assert!(!problem.detail.contains("cannot be decoded"), "{problem}"),
        }
    }
}
