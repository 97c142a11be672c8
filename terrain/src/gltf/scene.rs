//! Puts the compiled parts together as one scene: the ground, the scatter and the props.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;
use serde_json::{Value, json};
use spawnite_protocol::Problem;

use super::{
    Compiled, Part, bounds_of, chunk,
    document::{Document, VERTICES},
    float_bytes, solids,
};
use crate::{fitted, pose::Pose};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const GROUND_MATERIAL: usize = 0;
const SOLID_MATERIAL: usize = 1;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const CLAMP_TO_EDGE: u32 = 33071;

#[derive(Serialize)]
struct Mesh<'a> {
    name: &'a str,
    primitives: [Primitive; 1],
}

#[derive(Serialize)]
struct Primitive {
    attributes: BTreeMap<&'static str, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    indices: Option<usize>,
    material: usize,
}

#[derive(Serialize)]
struct Node<'a> {
    name: &'a str,
    mesh: usize,
}

struct Scene<'a> {
    parts: &'a Compiled,
    document: Document,
    /// The mesh of each kind that has been asked for.
    solids: BTreeMap<String, Option<usize>>,
}

/// `is_turned` turns it all half round.
pub fn assemble(parts: &Compiled, is_turned: bool) -> Result<Vec<Part>, Problem> {
    let (mut scene, spec) =
        (Scene { parts, document: Document::default(), solids: BTreeMap::new() }, parts.map.grid_spec());
    let atlas = scene.document.view([Part::Kept(parts.atlas.clone())], None, None);
    let mut groups = vec![("ground", scene.ground()), ("scatter", scene.scatter()), ("props", scene.props())];
    groups.extend(Some(("bridges", scene.bridges())).filter(|(_, nodes)| !nodes.is_empty()));
    groups.extend(scene.data().into_iter().filter(|(_, nodes)| !nodes.is_empty()));
    let is_instanced = !groups[1].1.is_empty();
    let mut group = |(name, children): (&str, Vec<usize>)| {
        let mut node = json!({ "name": name });
        if !children.is_empty() {
            node["children"] = children.into();
        }
        if is_turned {
            node["rotation"] = json!([0, 1, 0, 0]);
        }
        scene.document.node(&node)
    };
    let mut rest = json!({
        "asset": { "version": "2.0", "generator": "spawnited" },
        "scene": 0,
        "scenes": [{
            "nodes": groups.into_iter().map(&mut group).collect::<Vec<_>>(),
            "extras": { "size": spec.size(), "cell": spec.cell(), "sea": parts.map.sea().metres() },
        }],
        "materials": [
            { "name": "ground", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } },
            { "name": "solid", "pbrMetallicRoughness": { "metallicFactor": 0 } },
        ],
        "textures": [{ "sampler": 0, "source": 0 }],
        "samplers": [{ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE }],
        "images": [{ "name": "atlas", "bufferView": atlas, "mimeType": "image/png" }],
    });
    spec.center().into_iter().for_each(|center| rest["scenes"][0]["extras"]["center"] = json!(center));
    add_extras(&mut rest["scenes"][0], json!({ "properties": parts.map.document.properties }));
    if is_instanced {
        rest["extensionsUsed"] = json!([INSTANCING]);
    }
    scene.document.finish(rest)
}

impl Scene<'_> {
    fn ground(&mut self) -> Vec<usize> {
        let (document, mut shared) = (&mut self.document, BTreeMap::new());
        let node_of = |chunk: &Arc<chunk::Chunk>| {
            let view =
                document.view([chunk.vertices.clone()], Some(VERTICES), Some(size_of::<chunk::Vertex>()));
            let attributes = BTreeMap::from([
                ("POSITION", document.floats(view, 0, 3, Some(chunk.bounds))),
                ("NORMAL", document.floats(view, 3, 3, None)),
                ("TEXCOORD_0", document.floats(view, 6, 2, None)),
            ]);
            let indices =
                *shared.entry(chunk.indices.as_ptr()).or_insert_with(|| document.indices(&chunk.indices));
            let name = &format!("chunk_{}_{}", chunk.index.column, chunk.index.row);
            let mesh = document.mesh(&Mesh {
                name,
                primitives: [Primitive { attributes, indices: Some(indices), material: GROUND_MATERIAL }],
            });
            document.node(&Node { name, mesh })
        };
        self.parts.chunks.iter().filter(|chunk| !chunk.indices.is_empty()).map(node_of).collect()
    }

    /// A node for each kind, so that each is one draw call.
    fn scatter(&mut self) -> Vec<usize> {
        let (kinds, tiles) = (&self.parts.map.evaluator.scatter.planting.kinds, &self.parts.instances);
        let standing = kinds
            .iter()
            .enumerate()
            .filter(|(number, _)| tiles.iter().any(|tile| tile.0[*number][0].length() > 0));
        let node_of = |(number, kind): (usize, &crate::scatter::Kind)| {
            let [translation, rotation, scale] = [(0, 3), (1, 4), (2, 3)].map(|(attribute, parts)| {
                let view = self.document.view(
                    tiles.iter().map(|tile| tile.0[number][attribute].clone()),
                    None,
                    None,
                );
                self.document.floats(view, 0, parts, None)
            });
            let mesh =
                self.solid(if kind.model.is_some() { solids::usual_kind(kind.family) } else { &kind.name });
            self.document.node(&json!({
                "name": kind.name,
                "mesh": mesh,
                "extensions": { INSTANCING: { "attributes": { "TRANSLATION": translation, "ROTATION": rotation, "SCALE": scale } } },
                "extras": { "family": kind.family, "model": kind.model },
            }))
        };
        standing.map(node_of).collect()
    }

    /// A game's model is a node with no mesh, which says what belongs there.
    fn props(&mut self) -> Vec<usize> {
        let props = self.parts.map.standing_props();
        let node_of = |prop: spawnite_protocol::surface::StandingProp| {
            let within_a_float = |value: f64| value.clamp(-1e30, 1e30);
            let mut node = json!({
                "name": prop.name,
                "translation": prop.position.map(within_a_float),
                "rotation": Pose::of(&prop).quaternion().map(|part| part as f32),
                "scale": prop.scales().map(within_a_float),
                "extras": { "kind": prop.kind, "model": prop.model },
            });
            let own = json!({ "group": prop.group, "line": prop.line, "properties": prop.properties });
            add_extras(&mut node, own);
            if let Some(mesh) = prop.kind.and_then(|kind| self.solid(&kind)) {
                node["mesh"] = mesh.into();
            }
            self.document.node(&node)
        };
        props.into_iter().map(node_of).collect()
    }

    /// Regions, paths and features, as nodes with no mesh whose extras are their entries.
    fn data(&mut self) -> [(&'static str, Vec<usize>); 3] {
        let (map, document) = (&self.parts.map, &mut self.document);
        let mut node = |name: &str, entry: Value| document.node(&json!({ "name": name, "extras": entry }));
        let entry = |table: &str, name: &str| map.json()[table][name].to_value();
        let regions =
            map.document.shown_regions().map(|(name, _)| node(name, entry("regions", name))).collect();
        let paths = map.document.shown_paths().map(|(name, _)| node(name, entry("paths", name))).collect();
        let features = fitted::shown(map).iter().map(|it| node(&it.name, json!(it))).collect();
        [("regions", regions), ("paths", paths), ("features", features)]
    }

    /// A node for each, with its road's name.
    fn bridges(&mut self) -> Vec<usize> {
        let mut nodes = Vec::new();
        for (road, _) in self.parts.map.fit().into_iter().flat_map(|fit| fit.roads()) {
            let (name, sections) = (&road.layout.name, road.sections().collect::<Vec<_>>());
            for [first, last] in road.bridges() {
                let mesh = mesh_of(&mut self.document, name, &solids::bridge(&sections[first..=last]));
                nodes.push(self.document.node(&Node { name, mesh }));
            }
        }
        nodes
    }

    fn solid(&mut self, name: &str) -> Option<usize> {
        let document = &mut self.document;
        *self
            .solids
            .entry(name.into())
            .or_insert_with(|| Some(mesh_of(document, name, &solids::solid(name)?)))
    }
}

/// Those that are not null.
fn add_extras(owner: &mut Value, extras: Value) {
    let given = extras.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    given.for_each(|(key, value)| owner["extras"][key] = value.clone());
}

fn mesh_of(document: &mut Document, name: &str, vertices: &[solids::Vertex]) -> usize {
    let view =
        document.view([Part::Kept(float_bytes(vertices))], Some(VERTICES), Some(size_of::<solids::Vertex>()));
    let bounds = bounds_of(vertices.iter().map(|&[x, y, z, ..]| [x, y, z]));
    let attributes = BTreeMap::from([
        ("POSITION", document.floats(view, 0, 3, Some(bounds))),
        ("NORMAL", document.floats(view, 3, 3, None)),
        ("COLOR_0", document.floats(view, 6, 3, None)),
    ]);
    document
        .mesh(&Mesh { name, primitives: [Primitive { attributes, indices: None, material: SOLID_MATERIAL }] })
}
