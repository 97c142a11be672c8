use std::{collections::HashMap, sync::Arc};

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_protocol::{NoticeCode, exchange::ExportOptions, limits, map_file::Family};
use spawnite_terrain::{Compiler, Map, Piece};

use crate::{exports::export, random::for_all, support::*};

struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn of(map: &Map, options: Value) -> Self {
        Self::read(&export(map, "glb", with(json!({"texels": 1}), options)).unwrap().0)
    }

    fn read(file: &[u8]) -> Self {
        let end = 20 + u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
        Self { json: serde_json::from_slice(&file[20..end]).unwrap(), buffer: file[end + 8..].into() }
    }

    fn entry(&self, table: &str, index: &Value) -> &Value {
        &self.json[table][number(index)]
    }

    fn view(&self, index: &Value) -> &[u8] {
        let view = self.entry("bufferViews", index);
        &self.buffer[number(&view["byteOffset"])..][..number(&view["byteLength"])]
    }

    fn group(&self, name: &str) -> Vec<&Value> {
        let group = self.json["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).unwrap();
        group["children"].as_array().unwrap().iter().map(|child| self.entry("nodes", child)).collect()
    }

    fn instances(&self, kind: &str) -> Vec<&Value> {
        let children = self.group(kind).into_iter().flat_map(|chunk| chunk["children"].as_array().unwrap());
        children.map(|child| self.entry("nodes", child)).collect()
    }

    fn floats<const N: usize>(&self, accessor: &Value) -> Vec<[f32; N]> {
        let bytes = self.view(&self.entry("accessors", accessor)["bufferView"]);
        Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes)).as_chunks().0.into()
    }

    /// Of a node that is no chunk.
    fn points(&self, node: &Value) -> Vec<[f32; 3]> {
        self.floats(&self.entry("meshes", &node["mesh"])["primitives"][0]["attributes"]["POSITION"])
    }

    /// The colour of the cell whose north-west corner is at a spot, found as an importer would find it.
    fn colour(&self, x: f32, z: f32) -> [u8; 3] {
        let of_chunk = |node: &Value| {
            let primitive = &self.entry("meshes", &node["mesh"])["primitives"][0];
            let vertices = self.floats::<8>(&primitive["attributes"]["POSITION"]);
            let at = |x, z| vertices.iter().find(|it| (it[0], it[2]) == (x, z));
            let (near, far) = at(x, z).zip(at(x + 1.0, z + 1.0))?;
            let texture =
                &self.entry("materials", &primitive["material"])["pbrMetallicRoughness"]["baseColorTexture"];
            let image = self.entry("images", &self.entry("textures", &texture["index"])["source"]);
            let image = image::load_from_memory(self.view(&image["bufferView"])).unwrap().into_rgb8();
            let [u, v] = [6, 7].map(|part| (near[part] + far[part]) / 2.0);
            Some(image[((u * image.width() as f32) as u32, (v * image.height() as f32) as u32)].0)
        };
        self.group("ground").into_iter().find_map(of_chunk).unwrap()
    }

    /// Each chunk's triangles, as vertices of a position, a normal and a place in its texture.
    fn triangles(&self) -> Vec<[[f32; 8]; 3]> {
        let of_chunk = |node: &Value| {
            let primitive = &self.entry("meshes", &node["mesh"])["primitives"][0];
            let [vertices, indices] = [&primitive["attributes"]["POSITION"], &primitive["indices"]]
                .map(|it| self.view(&self.entry("accessors", it)["bufferView"]));
            let vertex = |index: &[u8; 2]| {
                std::array::from_fn(|part| {
                    f32::from_le_bytes(
                        vertices.as_chunks().0[usize::from(u16::from_le_bytes(*index)) * 8 + part],
                    )
                })
            };
            indices
                .as_chunks()
                .0
                .chunks(3)
                .map(|three| std::array::from_fn(|corner| vertex(&three[corner])))
                .collect::<Vec<_>>()
        };
        self.group("ground").into_iter().flat_map(of_chunk).collect()
    }
}

/// With coarse textures, which are quick to bake.
fn compile(compiler: &mut Compiler, map: &Map) -> Vec<Piece> {
    let options = ExportOptions { texels: Some(1), ..ExportOptions::default() };
    let (length, pieces) = compiler.stream(map, &options, &|_| None).unwrap();
    let pieces: Vec<Piece> = pieces.collect();
    assert_eq!(pieces.iter().map(|it| it.len()).sum::<usize>(), length);
    pieces
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// Three chunks a side, the last of them narrow.
fn coast() -> Map {
    let rules = json!([{"shoreWithin": 3, "material": "sand"}]);
    map_of(
        json!({"size": 136, "sea": -3, "hills": {"amplitude": 14, "detail": 1}, "scatter": densities(0.4), "ground": {"rules": rules}}),
    )
}

#[test]
fn chunks_face_up_share_their_edges_exactly_and_leave_out_holes() {
    let map = edit(&coast(), json!({"tool": "holes", "rect": [[-6, -6], [-2, -2]]}));
    let (triangles, mut seen) = (Glb::of(&map, json!({})).triangles(), HashMap::new());
    assert_eq!(triangles.len(), 2 * (136 * 136 - 16));
    for [a, b, c] in &triangles {
        assert_eq!((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]), 1.0);
        assert!(
            [a, b, c]
                .iter()
                .all(|one| [a, b, c].iter().all(|other| (one[0] - other[0]) * (one[2] - other[2]) <= 0.0))
        );
        assert!(![a, b, c].iter().any(|it| (it[0], it[2]) == (-4.0, -4.0)));
        for vertex in [a, b, c] {
            assert_eq!(*seen.entry((vertex[0] as i32, vertex[2] as i32)).or_insert(vertex), vertex);
        }
    }
    let (at, seam) = (|x: i32, z: i32| height(&map, x, z), seen[&(60, -4)]);
    assert_eq!(seam[1], at(60, -4) as f32);
    assert!((f64::from(seam[3] / seam[4]) - (at(59, -4) - at(61, -4)) / 2.0).abs() < 1e-6);
}

#[test]
fn the_ground_shows_paint_where_it_is_and_has_detail_within_a_cell() {
    let map = map_of(json!({"size": [136, 72], "sea": -20}));
    let map = edit(&map, json!({"tool": "fill", "rect": [[58, 26], [63, 31]], "material": "snow"}));
    for texels in [3, 8] {
        let glb = Glb::of(&map, json!({"texels": texels}));
        let is_snow = |(x, z)| glb.colour(x, z).iter().all(|&part| part > 180);
        let spots = [(59.0, 27.0), (61.0, 29.0), (56.0, 27.0), (64.0, 29.0), (60.0, 24.0), (60.0, 32.0)];
        assert_eq!(spots.map(is_snow), [true, true, false, false, false, false], "at {texels}");
    }
    let glb = Glb::of(
        &edit(&flat(), json!({"tool": "fill", "all": true, "material": "gravel"})),
        json!({"texels": 16}),
    );
    let image = image::load_from_memory(glb.view(&glb.json["images"][0]["bufferView"])).unwrap().into_luma8();
    let cell = Vec::from_iter((0..256).map(|at| image[(at % 16, at / 16)][0]));
    assert!(cell.iter().max().unwrap() - cell.iter().min().unwrap() > 25, "{cell:?}");
}

#[test]
fn the_ground_takes_the_games_own_texture_and_follows_its_file() {
    let map = edit(&flat(), json!({"tool": "material", "name": "grass", "texture": "lawn.png"}));
    let (mut compiler, options) =
        (Compiler::default(), ExportOptions { texels: Some(2), ..Default::default() });
    for channel in [0, 2] {
        let mut png = std::io::Cursor::new(Vec::new());
        let colour = image::Rgb(std::array::from_fn(|part| if part == channel { 200 } else { 0 }));
        image::RgbImage::from_pixel(3, 5, colour).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let files = |path: &str| (path == "lawn.png").then(|| png.get_ref().clone());
        let file = compiler.stream(&map, &options, &files).unwrap().1.collect::<Vec<_>>().concat();
        assert_eq!(Glb::read(&file).colour(0.0, 0.0).map(|part| part > 100), colour.0.map(|part| part > 0));
    }
    let warnings = export(&map, "glb", json!({"texels": 1})).unwrap().1.warnings;
    assert_eq!(Vec::from_iter(warnings.iter().map(|it| it.code)), [NoticeCode::MissingTexture]);
}

#[test]
fn the_scatter_is_the_same_as_nodes_and_instanced() {
    let map = coast();
    let [nodes, instanced] = [false, true].map(|instanced| Glb::of(&map, json!({"instanced": instanced})));
    assert_eq!(nodes.json["extensionsUsed"], Value::Null);
    let mut count = 0;
    for (kind, twin) in nodes.group("scatter").into_iter().zip(instanced.group("scatter")) {
        let copies = nodes.instances(kind["name"].as_str().unwrap());
        let listed = |key: &str| -> Vec<f32> {
            copies
                .iter()
                .flat_map(|it| serde_json::from_value::<Vec<f32>>(it[key].clone()).unwrap())
                .collect()
        };
        for key in ["translation", "rotation", "scale"] {
            let accessor = &twin["extensions"]["EXT_mesh_gpu_instancing"]["attributes"][key.to_uppercase()];
            assert!(listed(key) == instanced.floats::<1>(accessor).concat(), "{key} of {}", kind["name"]);
        }
        assert_eq!(nodes.points(copies[0]), instanced.points(twin));
        count += copies.len();
    }
    assert_eq!(count, standing(&map, &Family::ALL).len());
}

#[test]
fn past_the_limit_of_nodes_the_commonest_kind_is_instanced_with_a_warning() {
    let scatter = json!({"treeRound": 0.05, "grassTuft": 1, "kinds": {"grassTuft": {"spacing": 0.5}}});
    let map = map_of(json!({"size": 384, "sea": -20, "scatter": scatter}));
    let (file, sidecar) = export(&map, "glb", json!({"texels": 1})).unwrap();
    check_says(&sidecar.warnings[0].message, &["so grassTuft will", "Godot"]);
    let glb = Glb::read(&file);
    assert_eq!(glb.instances("treeRound").len(), standing(&map, &[Family::Tree]).len());
    let scales = &glb.group("scatter")[1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"];
    assert!(number(&glb.entry("accessors", scales)["count"]) > limits::GLTF_NODES);
    assert_eq!(glb.json["extensionsUsed"], json!(["EXT_mesh_gpu_instancing"]));
}

#[test]
fn options_that_cannot_be_honoured_are_refused() {
    let refusal = |map: &Map, format, options| export(map, format, options).unwrap_err().detail;
    check_says(
        &refusal(&map_of(json!({"size": 2048})), "glb", json!({"texels": 9})),
        &["texels to 8 or less"],
    );
    check_says(&refusal(&flat(), "r32", json!({"instanced": true})), &["for glb"]);
}

#[test]
fn water_lies_at_its_level_and_a_bridge_reaches_the_bed() {
    let dry = map_of(json!({"size": 64, "sea": -20}));
    assert!(
        !Glb::of(&dry, json!({})).json["nodes"].as_array().unwrap().iter().any(|it| it["name"] == "water")
    );
    let (coast, glb) = (coast(), Glb::of(&coast(), json!({})));
    let sea = glb.points(glb.group("water")[0]);
    let panes = sea.as_chunks::<4>().0;
    let area: f32 = panes.iter().map(|it| (it[2][0] - it[0][0]) * (it[2][2] - it[0][2])).sum();
    let is_wet = |&(x, z): &(f64, f64)| {
        [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)]
            .iter()
            .any(|(east, south)| height(&coast, x + east, z + south) < -3.0)
    };
    assert_eq!(area as usize, centres(&coast).filter(is_wet).count());
    assert!(sea.iter().all(|it| it[1] == -3.0));

    let river = json!({"tool": "river", "along": [[0, -40], [0, 40]], "widths": [22, 22], "depth": 2});
    let road = json!({"tool": "road", "name": "lane", "along": [[-24, 0], [24, 0]], "width": 5});
    let map = edit(&dry, json!({"edits": [river, road]}));
    let (glb, bed) = (Glb::of(&map, json!({})), height(&map, 0, 15));
    let level = (bed + sample(&map, 0, 15).depth) as f32;
    let water = glb.points(glb.group("water")[0]);
    let panes = water.as_chunks::<4>().0.iter();
    let over = Vec::from_iter(panes.filter(|it| it[0][0] <= 0.0 && it[2][0] > 0.0 && it[0][2] == 15.0));
    assert!(over.len() == 1 && (over[0][0][1] - level).abs() < 0.01, "{over:?} at {level}");
    let bridge = glb.points(glb.group("bridges")[0]);
    assert!(bridge.iter().any(|it| f64::from(it[1]) < bed) && bridge.iter().all(|it| it[2].abs() < 3.0));
}

#[test]
fn an_edit_rebuilds_only_the_chunks_whose_vertices_it_changed() {
    let (map, mut compiler) = (map_of(json!({"size": 192})), Compiler::default());
    for (x, rebuilt) in [(0, 1), (-30, 1), (-31, 2), (-32, 2), (-33, 2), (-34, 1)] {
        let before = compile(&mut compiler, &map);
        let dab = json!({"tool": "sculpt", "at": [x, 0], "radius": 0.1, "height": 0.1});
        let after = compile(&mut compiler, &edit(&map, dab));
        let is_new_mesh = |piece: &&Arc<[u8]>| {
            piece.len() == 65 * 65 * 32 && !before.iter().any(|old| Arc::ptr_eq(old, piece))
        };
        assert_eq!(after.iter().filter(is_new_mesh).count(), rebuilt, "at {x}");
    }
}

#[test]
fn a_recompile_gives_the_bytes_of_a_fresh_one() {
    let tools = vec![
        json!({"tool": "sculpt", "height": 3}),
        json!({"tool": "sculpt", "height": 9, "lower": true}),
        json!({"tool": "paint", "material": "snow"}),
        json!({"tool": "holes"}),
        json!({"tool": "scatter", "erase": true}),
        json!({"tool": "reset"}),
    ];
    let near_a_seam = || (select(vec![-4, 60]), -5..=5).prop_map(|(seam, off): (i32, i32)| seam + off);
    let dab = (select(tools), near_a_seam(), near_a_seam(), 1..5)
        .prop_map(|(tool, x, z, radius)| with(tool, json!({"at": [x, z], "radius": radius})));
    let whole = select(vec![
        json!({"tool": "sea", "level": 1}),
        json!({"tool": "material", "name": "grass", "tint": "#ff0000"}),
    ]);
    for_all(8, vec(prop_oneof![6 => dab, 1 => whole], 6), |requests| {
        let (mut map, mut compiler) = (coast(), Compiler::default());
        for request in requests {
            map = edit(&map, request);
            assert!(
                compile(&mut compiler, &map).concat() == compile(&mut Compiler::default(), &map).concat()
            );
        }
    });
}

#[test]
fn a_compiler_with_no_room_to_keep_its_parts_gives_the_same_bytes() {
    let (map, mut compiler) = (coast(), Compiler::keeping(0));
    for map in [map.clone(), edit(&map, json!({"tool": "sculpt", "at": [0, 0], "radius": 9, "height": 3}))] {
        let options = ExportOptions { texels: Some(1), instanced: Some(true), ..ExportOptions::default() };
        let (length, pieces) = compiler.stream(&map, &options, &|_| None).unwrap();
        let pieces: Vec<_> = pieces.collect();
        let unshared: usize =
            pieces.iter().filter(|it| std::sync::Arc::strong_count(it) == 1).map(|it| it.len()).sum();
        assert!(2 * unshared > length, "the compiler kept {} of {length} bytes", length - unshared);
        let bytes = pieces.concat();
        assert!(
            bytes.len() == length
                && bytes == export(&map, "glb", json!({"texels": 1, "instanced": true})).unwrap().0
        );
        assert!(compile(&mut compiler, &map).concat() == compile(&mut Compiler::default(), &map).concat());
    }
}

#[test]
fn paint_beside_the_edge_of_a_texture_bakes_both_sides_again_and_no_more() {
    let (map, mut compiler) = (map_of(json!({"size": [1088, 16], "sea": -20})), Compiler::default());
    // The first texture ends at x = -32.
    for (x, baked) in [(-40, 1), (-33, 2), (-32, 2), (-24, 1)] {
        let before = compile(&mut compiler, &map);
        let painted = edit(&map, json!({"tool": "fill", "rect": [[x, 0], [x + 1, 1]], "material": "snow"}));
        let after = compile(&mut compiler, &painted);
        let is_new = |it: &&Piece| {
            it.starts_with(&[0xff, 0xd8, 0xff]) && !before.iter().any(|old| Arc::ptr_eq(old, it))
        };
        assert!((baked..=2).contains(&after.iter().filter(is_new).count()), "at {x}");
        assert!(after.concat() == compile(&mut Compiler::default(), &painted).concat(), "at {x}");
    }
}
