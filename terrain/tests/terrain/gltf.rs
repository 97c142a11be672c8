use std::{collections::HashMap, sync::Arc};

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_protocol::map_file::Family;
use spawnite_terrain::{Compiler, Map};

use crate::{random::for_all, support::*};

struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn of(map: &Map) -> Self {
        let file = Compiler::default().compile(map).unwrap().concat();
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

    /// Each chunk's triangles, as vertices of a position, a normal and a place in the atlas.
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
    let (triangles, mut seen) = (Glb::of(&map).triangles(), HashMap::new());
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
fn the_atlas_has_each_cells_colour_and_the_scatter_is_all_there() {
    let map = edit(&coast(), json!({"tool": "fill", "rect": [[62, 60], [63, 61]], "material": "snow"}));
    let glb = Glb::of(&map);
    let mut decoder = png::Decoder::new(std::io::Cursor::new(glb.view(&glb.json["images"][0]["bufferView"])));
    decoder.ignore_checksums(false);
    let (mut reader, mut texels) = (decoder.read_info().unwrap(), vec![0; 136 * 136 * 3]);
    reader.next_frame(&mut texels).and_then(|_| reader.finish()).unwrap();
    let snowy: Vec<usize> = texels
        .chunks(3)
        .enumerate()
        .filter(|(_, texel)| *texel == [0xee, 0xf3, 0xf7])
        .map(|(at, _)| at)
        .collect();
    assert_eq!(snowy, [128 * 136 + 130]);
    let count = |node: &Value| {
        number(
            &glb.entry("accessors", &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"])["count"],
        )
    };
    assert_eq!(
        glb.group("scatter").into_iter().map(count).sum::<usize>(),
        standing(&map, &Family::ALL).len()
    );
}

#[test]
fn an_edit_rebuilds_only_the_chunks_whose_vertices_it_changed() {
    let (map, mut compiler) = (map_of(json!({"size": 192})), Compiler::default());
    for (x, rebuilt) in [(0, 1), (-30, 1), (-31, 2), (-32, 2), (-33, 2), (-34, 1)] {
        let before = compiler.compile(&map).unwrap();
        let after = compiler
            .compile(&edit(&map, json!({"tool": "sculpt", "at": [x, 0], "radius": 0.1, "height": 0.1})))
            .unwrap();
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
                compiler.compile(&map).unwrap().concat()
                    == Compiler::default().compile(&map).unwrap().concat()
            );
        }
    });
}

#[test]
fn a_compiler_with_no_room_to_keep_its_parts_gives_the_same_bytes() {
    let (map, mut compiler) = (coast(), Compiler::keeping(0));
    for map in [map.clone(), edit(&map, json!({"tool": "sculpt", "at": [0, 0], "radius": 9, "height": 3}))] {
        let (length, pieces) = compiler.stream(&map, false).unwrap();
        let pieces: Vec<_> = pieces.collect();
        let unshared: usize =
            pieces.iter().filter(|it| std::sync::Arc::strong_count(it) == 1).map(|it| it.len()).sum();
        assert!(2 * unshared > length, "the compiler kept {} of {length} bytes", length - unshared);
        let bytes = pieces.concat();
        assert!(bytes.len() == length && bytes == Compiler::default().compile(&map).unwrap().concat());
    }
}
