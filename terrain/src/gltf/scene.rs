//! Puts the compiled parts together as one scene.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use serde_json::{Value, json};
use spawnite_models::{Appearance, ImageFormat};
use spawnite_protocol::{
    Problem,
    exchange::{ExportOptions, Preset},
    reads::WaterSummary,
    surface::StandingProp,
};

use super::{
    Compiled, Part, Piece, bridge, chunk,
    document::{Document, Mesh, Primitive, VERTICES},
    meshes::{Meshes, usual_kind},
    plan, water,
};
use crate::{fitted, pose::Pose, progress::checkpoint, reads};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const CLAMP_TO_EDGE: u32 = 33071;

#[derive(Serialize)]
struct Node<'a> {
    name: &'a str,
    mesh: usize,
}

#[derive(Serialize)]
struct Instance {
    name: String,
    mesh: usize,
    translation: [f32; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
}

struct Scene<'a> {
    parts: &'a Compiled,
    options: &'a ExportOptions,
    document: Document,
    meshes: Meshes,
}

pub fn assemble(parts: &Compiled, options: &ExportOptions) -> Result<Vec<Part>, Problem> {
    let (map, spec) = (&parts.map, parts.map.grid_spec());
    let mut scene = Scene { parts, options, document: Document::default(), meshes: Meshes::default() };
    let mut groups = vec![("ground", scene.ground()), ("scatter", scene.scatter()), ("props", scene.props())];
    let others = [("water", scene.water()), ("bridges", scene.bridges())].into_iter().chain(scene.data());
    groups.extend(others.filter(|(_, nodes)| !nodes.is_empty()));

    let mut root =
        json!({ "extras": { "size": spec.size(), "cell": spec.cell(), "sea": map.sea().metres() } });
    add_extras(&mut root, json!({ "center": spec.center(), "properties": map.document.properties }));
    let group = |(name, children): (&str, Vec<usize>)| {
        let mut node = json!({ "name": name });
        if !children.is_empty() {
            node["children"] = children.into();
        }
        // Most importers drop a scene's own.
        if name == "ground" {
            node["extras"] = root["extras"].clone();
        }
        // Unity's importers mirror x, where its terrain mirrors z. The two differ by half a turn.
        if options.preset == Some(Preset::Unity) {
            node["rotation"] = json!([0, 1, 0, 0]);
        }
        scene.document.node(&node)
    };
    root["nodes"] = groups.into_iter().map(group).collect::<Vec<_>>().into();
    let asset = json!({ "version": "2.0", "generator": "spawnited" });
    scene.document.finish(json!({ "asset": asset, "scene": 0, "scenes": [root] }))
}

impl Scene<'_> {
    /// Godot gives a collider to a node whose name has this ending, and takes the ending off.
    fn solid(&self, name: &str) -> String {
        format!("{name}{}", if self.options.preset == Some(Preset::Godot) { "-col" } else { "" })
    }

    fn ground(&mut self) -> Vec<usize> {
        let (mut shared, mut materials, mut nodes) = (HashMap::new(), HashMap::new(), Vec::new());
        for chunk in self.parts.chunks.iter().filter(|chunk| !chunk.indices.is_empty()) {
            let page = self.parts.pages.holding(chunk.index);
            let material = *materials.entry(page).or_insert_with(|| self.ground_material(page));
            let document = &mut self.document;
            let view =
                document.view([chunk.vertices.clone()], Some(VERTICES), Some(size_of::<chunk::Vertex>()));
            let attributes = BTreeMap::from([
                ("POSITION".into(), document.floats(view, 0, 3, Some(chunk.bounds))),
                ("NORMAL".into(), document.floats(view, 3, 3, None)),
                ("TEXCOORD_0".into(), document.floats(view, 6, 2, None)),
            ]);
            let indices =
                *shared.entry(chunk.indices.as_ptr()).or_insert_with(|| document.indices(&chunk.indices, 2));
            let name = &format!("chunk_{}_{}", chunk.index.column, chunk.index.row);
            let primitives = vec![Primitive { attributes, indices, material: Some(material) }];
            let mesh = document.mesh(&Mesh { name, primitives });
            let name = &self.solid(name);
            nodes.push(self.document.node(&Node { name, mesh }));
        }
        nodes
    }

    fn ground_material(&mut self, page: usize) -> usize {
        let (document, name) = (&mut self.document, format!("ground_{page}"));
        let source = document.image(Some(&name), Piece::clone(&self.parts.images[page]), ImageFormat::Jpeg);
        let sampler = document.sampler(
            &json!({ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE }),
        );
        let index = document.texture(&json!({ "sampler": sampler, "source": source }));
        document.material(
            &json!({ "name": name, "pbrMetallicRoughness": { "baseColorTexture": { "index": index }, "metallicFactor": 0 } }),
        )
    }

    /// A node for each kind.
    fn scatter(&mut self) -> Vec<usize> {
        let Compiled { map, instances, .. } = self.parts;
        let kinds = &map.evaluator.scatter.planting.kinds;
        let counts: Vec<usize> =
            (0..kinds.len()).map(|kind| instances.iter().map(|it| it.count(kind)).sum()).collect();
        let (instanced, mut nodes) = (plan::instanced(&counts, self.options), Vec::new());
        for (number, kind) in kinds.iter().enumerate().filter(|(number, _)| counts[*number] > 0) {
            let own = self.mesh_of(kind.model.as_deref(), Some(&kind.name));
            let Some(mesh) = own.or_else(|| self.mesh_of(None, Some(usual_kind(kind.family)))) else {
                continue;
            };
            let mut node =
                json!({ "name": kind.name, "extras": { "family": kind.family, "model": kind.model } });
            if instanced[number] {
                node["mesh"] = mesh.into();
                node["extensions"] = json!({ INSTANCING: { "attributes": self.attributes(number) } });
                self.document.declare_extensions(&node);
            } else {
                node["children"] = self.instances(number, &kind.name, mesh).into();
            }
            nodes.push(self.document.node(&node));
        }
        nodes
    }

    fn attributes(&mut self, kind: usize) -> Value {
        let [translation, rotation, scale] = [(0, 3), (1, 4), (2, 3)].map(|(attribute, parts)| {
            let pieces = self.parts.instances.iter().map(|tile| tile.0[kind][attribute].clone());
            let view = self.document.view(pieces, None, None);
            self.document.floats(view, 0, parts, None)
        });
        json!({ "TRANSLATION": translation, "ROTATION": rotation, "SCALE": scale })
    }

    /// A group for each chunk that has any, and no name twice. Godot's time to import grows as the square
    /// of a node's children, and of the nodes that share a name.
    fn instances(&mut self, kind: usize, name: &str, mesh: usize) -> Vec<usize> {
        let Compiled { map, chunks, instances, .. } = self.parts;
        let (mut groups, mut number) = (Vec::new(), 0);
        for (chunk, tile) in chunks.iter().zip(instances).filter(|(_, tile)| tile.count(kind) > 0) {
            checkpoint();
            let mut children = Vec::new();
            for (translation, rotation, scale) in tile.poses(map, kind) {
                let name = format!("{name}_{number}");
                children.push(self.document.node(&Instance { name, mesh, translation, rotation, scale }));
                number += 1;
            }
            let name = format!("{name}_chunk_{}_{}", chunk.index.column, chunk.index.row);
            groups.push(self.document.node(&json!({ "name": name, "children": children })));
        }
        groups
    }

    /// That of a model, or with none of a built-in kind.
    fn mesh_of(&mut self, model: Option<&str>, kind: Option<&str>) -> Option<usize> {
        match model {
            Some(model) => self.meshes.of_model(&mut self.document, &self.parts.map, model),
            None => self.meshes.of_kind(&mut self.document, kind?),
        }
    }

    fn props(&mut self) -> Vec<usize> {
        let map = &self.parts.map;
        let kinds = &map.evaluator.scatter.planting.kinds;
        let node_of = |prop: StandingProp| {
            let within_a_float = |value: f64| value.clamp(-1e30, 1e30);
            let mut node = json!({
                "name": prop.name,
                "translation": prop.position.map(within_a_float),
                "rotation": Pose::of(&prop).quaternion().map(|part| part as f32),
                "scale": prop.scales().map(within_a_float),
                "extras": { "kind": prop.kind, "model": prop.model },
            });
            add_extras(
                &mut node,
                json!({ "group": prop.group, "line": prop.line, "properties": prop.properties }),
            );
            if let Some(mesh) = self.mesh_of(map.model_of(&prop), prop.kind.as_deref()) {
                node["mesh"] = mesh.into();
                if !kinds.iter().any(|kind| Some(&kind.name) == prop.kind.as_ref()) {
                    node["name"] = self.solid(&prop.name).into();
                }
            }
            self.document.node(&node)
        };
        map.standing_props().into_iter().map(node_of).collect()
    }

    fn water(&mut self) -> Vec<usize> {
        let surfaces = water::surfaces(self.parts).into_iter();
        surfaces.filter_map(|(name, look)| self.standing(name, name, look)).collect()
    }

    /// A node for each, with its road's name.
    fn bridges(&mut self) -> Vec<usize> {
        let (map, mut nodes) = (&self.parts.map, Vec::new());
        for (road, _) in map.fit().into_iter().flat_map(|fit| fit.roads()) {
            let (name, sections) = (&road.layout.name, road.sections().collect::<Vec<_>>());
            for [first, last] in road.bridges() {
                let look = bridge::bridge(map, name, &sections[first..=last]);
                nodes.extend(self.standing(&self.solid(name), name, look));
            }
        }
        nodes
    }

    /// A node with a mesh of its own, unless that is empty.
    fn standing(&mut self, name: &str, mesh_name: &str, look: Appearance) -> Option<usize> {
        let mesh = self.meshes.add(&mut self.document, mesh_name, look)?;
        Some(self.document.node(&Node { name, mesh }))
    }

    /// Regions, paths, features and waters, as nodes with no mesh whose extras are their entries.
    fn data(&mut self) -> [(&'static str, Vec<usize>); 4] {
        let (map, document) = (&self.parts.map, &mut self.document);
        let mut node = |name: &str, entry: Value| document.node(&json!({ "name": name, "extras": entry }));
        let entry = |table: &str, name: &str| map.json()[table][name].to_value();
        let regions =
            map.document.shown_regions().map(|(name, _)| node(name, entry("regions", name))).collect();
        let paths = map.document.shown_paths().map(|(name, _)| node(name, entry("paths", name))).collect();
        let features = fitted::shown(map).iter().map(|it| node(&it.name, json!(it))).collect();
        let water = |it: WaterSummary| {
            node(&it.name, json!({ "isLake": it.is_lake, "at": it.at, "level": it.level }))
        };
        let waters =
            reads::water_summaries(map).into_iter().filter(|it| map.document.waters.contains_key(&it.name));
        [
            ("regions", regions),
            ("paths", paths),
            ("features", features),
            ("waters", waters.map(water).collect()),
        ]
    }
}

/// Those that are not null.
fn add_extras(owner: &mut Value, extras: Value) {
    let given = extras.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    given.for_each(|(key, value)| owner["extras"][key] = value.clone());
}
