//! What the reads of materials, scatter, props and heights answer.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Notice, Revision, Spot, Warnings,
    map_file::{Animation, Collision, CoverKind, Family, NormalConvention, PropPad, PropScale, TextureSet},
};

/// Says which map an answer is of.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Source {
    pub map: String,
    pub revision: Revision,
    /// Set while a file is broken or missing, and this is the map as it last loaded.
    #[serde(flatten, with = "Warnings")]
    #[schema(value_type = Warnings)]
    pub warnings: Vec<Notice>,
}

/// Every material that a map can paint with.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct MaterialList {
    #[serde(flatten)]
    pub source: Source,
    pub set: TextureSet,
    pub materials: Vec<Material>,
}

/// A material with every setting resolved: the built-in's, then the game's, then the map's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Material {
    pub name: String,
    /// The material that it is made from, or null for a built-in.
    #[schema(required)]
    pub from: Option<String>,
    /// The built-in whose textures it draws with.
    pub built_in: String,
    /// The row that the editor shows it in.
    pub family: String,
    /// Its plain colour, tinted, as #rrggbb.
    pub swatch: String,
    pub tint: String,
    pub tint_amount: f64,
    pub tile: f64,
    pub bumps: f64,
    pub sharpness: f64,
    pub roughness: f64,
    pub hex_tiling: bool,
    pub rotate: bool,
    pub wet: bool,
    #[schema(required)]
    pub animate: Option<Animation>,
    /// A path under the game's public folder.
    #[schema(required)]
    pub texture: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub normal_texture: Option<String>,
    /// Left out, opengl.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub normal_convention: Option<NormalConvention>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub height_texture: Option<String>,
    /// Its green stands in place of `roughness`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub roughness_texture: Option<String>,
    /// Its red is read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub occlusion_texture: Option<String>,
    /// The swatch that an entry gave, before the tint.
    #[serde(skip)]
    pub given_swatch: Option<String>,
    #[schema(required)]
    pub cover: Option<Cover>,
    /// Whether the map's paint or fields name it. A map uses 16 at most.
    pub in_use: bool,
}

impl Material {
    /// The game's own images that it draws with, each once, as paths under the public folder with no first slash.
    pub fn textures(&self) -> Vec<&str> {
        let all = [
            &self.texture,
            &self.normal_texture,
            &self.height_texture,
            &self.roughness_texture,
            &self.occlusion_texture,
        ];
        let paths: indexmap::IndexSet<&str> =
            all.into_iter().flatten().map(|path| path.trim_start_matches('/')).collect();
        paths.into_iter().collect()
    }
}

/// What a material grows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Cover {
    pub kind: CoverKind,
    pub density: f64,
    pub height: f64,
    pub colour: String,
    pub sway: bool,
}

/// The scatter that stands.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ScatterList {
    #[serde(flatten)]
    pub source: Source,
    pub instances: Vec<Instance>,
}

/// One scattered tree, bush, rock or tuft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Instance {
    pub family: Family,
    pub kind: String,
    /// Exact: it names the instance among its family's.
    pub spot: Spot,
    /// The height of its foot, in metres: the ground's, less its kind's sink.
    pub y: f64,
    /// Degrees about the upright.
    pub yaw: f64,
    /// Degrees about x, before the yaw. Left out, 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub pitch: Option<f64>,
    /// Degrees about z, before the pitch. Left out, 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub roll: Option<f64>,
    pub scale: f64,
}

/// A kind of scatter that a map has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScatterKind {
    pub name: String,
    pub family: Family,
    /// The game's model, or null for a built-in kind.
    #[schema(required)]
    pub model: Option<String>,
    /// Metres from the eye past which it is not drawn. Left out, that goes by its family.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub draw_distance: Option<f64>,
    /// Only a build of version 0.1 leaves it out.
    #[schema(nullable = false)]
    pub collision: Option<Collision>,
}

/// A map's props, and what else could be placed.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PropList {
    #[serde(flatten)]
    pub source: Source,
    pub props: Vec<StandingProp>,
    /// The game's models.
    pub models: Vec<String>,
    /// The kinds of scatter and the shapes.
    pub kinds: Vec<String>,
}

/// The game's models.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ModelList {
    pub models: Vec<Model>,
}

/// A model that a prop or a kind of scatter can name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Model {
    pub name: String,
    /// Its file under the game's public folder, with no first slash.
    pub path: String,
    /// As src/models.json gives them, or else its file. Null if that cannot be read.
    #[schema(required)]
    pub bounds: Option<ModelBounds>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub idle: Option<Idle>,
    /// Differs once any of its files has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub version: Option<String>,
    /// What is wrong with its files, and the fix.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub problem: Option<String>,
    /// In a build, the file that has its triangles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub triangles: Option<String>,
}

/// The name of the animation that a model's props play, or false for none, as src/models.json gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum Idle {
    Named(String),
    Plays(bool),
}

/// Two opposite corners of the box round a model, each [x, y, z] in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ModelBounds {
    #[schema(min_items = 3, max_items = 3)]
    pub min: [f64; 3],
    #[schema(min_items = 3, max_items = 3)]
    pub max: [f64; 3],
}

/// A prop where it stands now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StandingProp {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub model: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub kind: Option<String>,
    /// [x, y, z].
    #[schema(min_items = 3, max_items = 3)]
    pub position: [f64; 3],
    /// Whether y is the ground's height, and follows it.
    pub grounded: bool,
    pub yaw: f64,
    /// Degrees about its own x axis, after yaw. With align, the slope's share is in it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub pitch: f64,
    /// The same about its own z axis, after pitch.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub roll: f64,
    pub scale: PropScale,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub align: bool,
    /// With align: its pitch and roll without the slope's share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(min_items = 2, max_items = 2, nullable = false)]
    pub own_tilt: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub pad: Option<PropPad>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub group: Option<String>,
    /// Its group is hidden. Only the list of props has such a one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>, nullable = false)]
    pub properties: Option<crate::json::Object>,
    /// The line that it is a copy along. The list of props leaves those out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub line: Option<String>,
}

impl StandingProp {
    pub fn scales(&self) -> [f64; 3] {
        self.scale.axes()
    }
}

fn is_zero(degrees: &f64) -> bool {
    *degrees == 0.0
}

/// A rectangle of heights, in the form that set-heights takes.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Heights {
    #[serde(flatten)]
    pub source: Source,
    /// The north-west point.
    pub origin: Spot,
    /// Metres between points.
    pub cell: f64,
    /// Rows of metres, north first.
    pub heights: Vec<Vec<f64>>,
}

/// A map's own fields, which the fields tool changes.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct FieldsAnswer {
    #[serde(flatten)]
    pub source: Source,
    /// The file's JSON without `revision` and `terrain`.
    #[schema(value_type = HashMap<String, serde_json::Value>)]
    pub fields: crate::json::Object,
}
