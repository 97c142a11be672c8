//! A glTF file's tables and its one buffer. Entries are kept as text, and the buffer as shared pieces,
//! since a recompile has a few milliseconds for all of it.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use indexmap::IndexSet;
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};
use spawnite_models::ImageFormat;
use spawnite_protocol::{Problem, RemedyAction};

use super::{Part, Piece};

pub const VERTICES: u32 = 34962;
pub const INDICES: u32 = 34963;
const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;

type Table = Vec<Box<RawValue>>;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Document {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Table,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    meshes: Table,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    accessors: Vec<Accessor>,
    buffer_views: Vec<View>,
    #[serde(skip_serializing_if = "IndexSet::is_empty")]
    materials: IndexSet<Value>,
    #[serde(skip_serializing_if = "IndexSet::is_empty")]
    textures: IndexSet<Value>,
    #[serde(skip_serializing_if = "IndexSet::is_empty")]
    samplers: IndexSet<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    images: Table,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    extensions_used: BTreeSet<String>,
    #[serde(skip)]
    pieces: Vec<Part>,
    #[serde(skip)]
    length: usize,
}

#[derive(Serialize)]
pub struct Mesh<'a> {
    pub name: &'a str,
    pub primitives: Vec<Primitive>,
}

#[derive(Serialize)]
pub struct Primitive {
    pub attributes: BTreeMap<Cow<'static, str>, usize>,
    pub indices: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub material: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View {
    buffer: u8,
    byte_offset: usize,
    byte_length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    byte_stride: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Accessor {
    buffer_view: usize,
    byte_offset: usize,
    component_type: u32,
    count: usize,
    #[serde(rename = "type")]
    shape: &'static str,
    /// As doubles, since a reader compares them with the floats exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<[f64; 3]>,
}

impl Document {
    /// Adds pieces to the buffer, and gives the view of them.
    pub fn view(
        &mut self,
        pieces: impl IntoIterator<Item = Part>,
        target: Option<u32>,
        byte_stride: Option<usize>,
    ) -> usize {
        let byte_offset = self.length;
        for piece in pieces.into_iter().filter(|piece| piece.length() > 0) {
            self.length += piece.length();
            self.pieces.push(piece);
        }
        self.buffer_views.push(View {
            buffer: 0,
            byte_offset,
            byte_length: self.length - byte_offset,
            byte_stride,
            target,
        });
        let padding = self.length.next_multiple_of(4) - self.length;
        self.pieces.extend((padding > 0).then(|| Part::Kept(vec![0; padding].into())));
        self.length += padding;
        self.buffer_views.len() - 1
    }

    /// An accessor of `parts` floats that start `first` floats into each record of a view.
    pub fn floats(
        &mut self,
        view: usize,
        first: usize,
        parts: usize,
        bounds: Option<[[f32; 3]; 2]>,
    ) -> usize {
        let View { byte_length, byte_stride, .. } = self.buffer_views[view];
        let [min, max] = [0, 1].map(|corner| Some(bounds?[corner].map(f64::from)));
        let (count, shape) =
            (byte_length / byte_stride.unwrap_or(parts * 4), ["SCALAR", "VEC2", "VEC3", "VEC4"][parts - 1]);
        self.accessors.push(Accessor {
            buffer_view: view,
            byte_offset: first * 4,
            component_type: FLOAT,
            count,
            shape,
            min,
            max,
        });
        self.accessors.len() - 1
    }

    /// Each takes 2 bytes, or 4.
    pub fn indices(&mut self, indices: &Piece, bytes_each: usize) -> usize {
        let (buffer_view, count) =
            (self.view([Part::Kept(indices.clone())], Some(INDICES), None), indices.len() / bytes_each);
        self.accessors.push(Accessor {
            buffer_view,
            byte_offset: 0,
            component_type: if bytes_each == 2 { UNSIGNED_SHORT } else { UNSIGNED_INT },
            count,
            shape: "SCALAR",
            min: None,
            max: None,
        });
        self.accessors.len() - 1
    }

    pub fn mesh(&mut self, mesh: &Mesh) -> usize {
        enter(&mut self.meshes, mesh)
    }

    pub fn node(&mut self, node: &impl Serialize) -> usize {
        enter(&mut self.nodes, node)
    }

    /// Equal ones are entered once, and so are textures and samplers.
    pub fn material(&mut self, material: &Value) -> usize {
        self.declare_extensions(material);
        self.materials.insert_full(material.clone()).0
    }

    pub fn texture(&mut self, texture: &Value) -> usize {
        self.declare_extensions(texture);
        self.textures.insert_full(texture.clone()).0
    }

    pub fn sampler(&mut self, sampler: &Value) -> usize {
        self.declare_extensions(sampler);
        self.samplers.insert_full(sampler.clone()).0
    }

    /// Godot names the file that it extracts after the image.
    pub fn image(&mut self, name: Option<&str>, bytes: Piece, format: ImageFormat) -> usize {
        let view = self.view([Part::Kept(bytes)], None, None);
        let name = name.map_or_else(|| format!("image_{}", self.images.len()), Into::into);
        enter(&mut self.images, &json!({ "name": name, "bufferView": view, "mimeType": format.media_type() }))
    }

    /// Those that an entry uses, at any depth.
    pub fn declare_extensions(&mut self, entry: &Value) {
        for (key, value) in entry.as_object().into_iter().flatten().filter(|(key, _)| *key != "extras") {
            let names =
                value.as_object().filter(|_| key == "extensions").into_iter().flat_map(|it| it.keys());
            self.extensions_used.extend(names.cloned());
            self.declare_extensions(value);
        }
    }

    /// The file. `rest` has the top-level keys that this does not keep.
    pub fn finish(mut self, mut rest: Value) -> Result<Vec<Part>, Problem> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            rest: Value,
            #[serde(flatten)]
            tables: &'a Document,
        }
        // A buffer may not be empty, though a map may be all holes.
        if self.length == 0 {
            self.view([Part::Kept([0; 4].into())], None, None);
        }
        rest["buffers"] = json!([{ "byteLength": self.length }]);
        let mut json = serde_json::to_vec(&Whole { rest, tables: &self }).expect("the tables are JSON");
        json.resize(json.len().next_multiple_of(4), b' ');
        let too_large = |_| {
            Problem::limit("the glTF would be over its limit of 4 GiB")
                .remedy(RemedyAction::Build, "thin the scatter, or build the maps")
        };
        let (whole, word) =
            (u32::try_from(28 + json.len() + self.length).map_err(too_large)?, |it: usize| {
                (it as u32).to_le_bytes()
            });
        let head = [
            b"glTF",
            &word(2),
            &whole.to_le_bytes(),
            &word(json.len()),
            b"JSON",
            &json[..],
            &word(self.length),
            b"BIN\0",
        ]
        .concat();
        Ok([Part::Kept(head.into())].into_iter().chain(self.pieces).collect())
    }
}

fn enter(table: &mut Table, entry: &impl Serialize) -> usize {
    table.push(serde_json::value::to_raw_value(entry).expect("an entry is JSON"));
    table.len() - 1
}
