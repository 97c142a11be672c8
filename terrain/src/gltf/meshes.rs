//! Writes models into a document, with their materials and images.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};
use spawnite_models::{Appearance, Gltf, Image, Shading, Surface, Texture, renumber_textures};
use spawnite_protocol::map_file::Family;
use xxhash_rust::xxh3::xxh3_128;

use super::{
    Part, bounds_of,
    document::{Document, Mesh, Primitive, VERTICES},
    float_bytes,
};
use crate::Map;

/// Each model is written once, when it is first asked for, and so is each image.
#[derive(Default)]
pub struct Meshes {
    kinds: HashMap<String, Option<usize>>,
    models: HashMap<String, Option<usize>>,
    /// By the hash of their bytes, since a kit's models often share one.
    images: HashMap<u128, usize>,
}

/// The built-in kind that stands in for a game's own whose file cannot be read.
pub fn usual_kind(family: Family) -> &'static str {
    ["treeRound", "bushRound", "rockBoulder", "grassTuft"][family as usize]
}

impl Meshes {
    /// That of a built-in kind or shape. A marker is a place and no more.
    pub fn of_kind(&mut self, document: &mut Document, kind: &str) -> Option<usize> {
        if !self.kinds.contains_key(kind) {
            let file = spawnite_built_in::file(&format!("models/{kind}.glb")).filter(|_| kind != "marker");
            let look = file.and_then(|file| Gltf::parse(file).ok()?.appearance(&|_| Ok(Vec::new())).ok());
            let mesh = look.and_then(|look| self.add(document, kind, look));
            self.kinds.insert(kind.into(), mesh);
        }
        self.kinds[kind]
    }

    pub fn of_model(&mut self, document: &mut Document, map: &Map, model: &str) -> Option<usize> {
        if !self.models.contains_key(model) {
            let mesh = map.library().appearance_of(model).and_then(|look| self.add(document, model, look));
            self.models.insert(model.into(), mesh);
        }
        self.models[model]
    }

    /// None for one that has no triangle.
    pub fn add(&mut self, document: &mut Document, name: &str, look: Appearance) -> Option<usize> {
        let Appearance { mut surfaces, materials, textures, images } = look;
        surfaces.retain(|surface| !surface.triangles.is_empty());
        surfaces.first()?;
        let textures: Vec<usize> =
            textures.iter().map(|it| self.texture(document, it, &images[it.image])).collect();
        let enter = |mut material: Value| {
            renumber_textures(&mut material, &mut |own| textures.get(own).copied());
            document.material(&material)
        };
        let materials: Vec<usize> = materials.into_iter().map(enter).collect();
        let primitives =
            surfaces.iter().map(|it| primitive(document, it, it.material.map(|own| materials[own])));
        let primitives = primitives.collect();
        Some(document.mesh(&Mesh { name, primitives }))
    }

    fn texture(&mut self, document: &mut Document, texture: &Texture, image: &Image) -> usize {
        let enter = || document.image(None, image.bytes[..].into(), image.format);
        let source = *self.images.entry(xxh3_128(&image.bytes)).or_insert_with(enter);
        let mut entry = match image.format.extension() {
            Some(extension) => json!({ "extensions": { extension: { "source": source } } }),
            None => json!({ "source": source }),
        };
        if let Some(sampler) = &texture.sampler {
            entry["sampler"] = document.sampler(sampler).into();
        }
        document.texture(&entry)
    }
}

fn primitive(document: &mut Document, surface: &Surface, material: Option<usize>) -> Primitive {
    let Shading { normals, tangents, colours, coordinates } = &surface.shading;
    let own = [
        ("POSITION", attribute(document, &surface.points, Some(bounds_of(surface.points.iter().copied())))),
        ("NORMAL", attribute(document, normals, None)),
        ("TANGENT", attribute(document, tangents, None)),
        ("COLOR_0", attribute(document, colours, None)),
    ];
    let mut attributes: BTreeMap<_, _> =
        own.into_iter().filter_map(|(name, it)| Some((name.into(), it?))).collect();
    for (set, places) in coordinates.iter().enumerate() {
        attributes.extend(attribute(document, places, None).map(|it| (format!("TEXCOORD_{set}").into(), it)));
    }
    let corners = surface.triangles.as_flattened().iter().flat_map(|corner| corner.to_le_bytes());
    Primitive { attributes, indices: document.indices(&corners.collect(), 4), material }
}

fn attribute<const N: usize>(
    document: &mut Document,
    values: &[[f32; N]],
    bounds: Option<[[f32; 3]; 2]>,
) -> Option<usize> {
    values.first()?;
    let view = document.view([Part::Kept(float_bytes(values))], Some(VERTICES), None);
    Some(document.floats(view, 0, N, bounds))
}
