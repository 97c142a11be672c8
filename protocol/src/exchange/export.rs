use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::ByteOrder;
use crate::{
    Notice, Problem, Revision, Size, Spot, Warnings,
    fields::{fields_of, schema_of},
    json::{self, Object},
    query,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    R32,
    R16,
    Png16,
    Exr,
    Tiff,
    Splat,
    Control,
    Glb,
    Objects,
}

impl ExportFormat {
    pub const ALL: [Self; 9] = [
        Self::R32,
        Self::R16,
        Self::Png16,
        Self::Exr,
        Self::Tiff,
        Self::Splat,
        Self::Control,
        Self::Glb,
        Self::Objects,
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Self::R32 => "r32",
            Self::R16 => "r16",
            Self::Png16 | Self::Splat => "png",
            Self::Exr | Self::Control => "exr",
            Self::Tiff => "tif",
            Self::Glb => "glb",
            Self::Objects => "json",
        }
    }

    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match &*extension.to_ascii_lowercase() {
            "r32" => Self::R32,
            "r16" | "raw" => Self::R16,
            "png" => Self::Png16,
            "exr" => Self::Exr,
            "tif" | "tiff" => Self::Tiff,
            "glb" => Self::Glb,
            "json" => Self::Objects,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Unity,
    Unreal,
    Godot,
}

impl Preset {
    /// Those that the engine imports, the best first.
    pub fn height_formats(self) -> &'static [ExportFormat] {
        match self {
            Self::Unity => &[ExportFormat::R16],
            Self::Unreal => &[ExportFormat::Png16, ExportFormat::R16],
            Self::Godot => &[ExportFormat::Exr, ExportFormat::R16],
        }
    }
}

/// How to write a map out.
#[derive(Clone, Debug, Default, Deserialize, ToSchema, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportOptions {
    /// Use this engine's sizes, axes and units.
    #[param(inline)]
    pub preset: Option<Preset>,
    /// The height of black in a 16-bit file. Left out, the lowest ground.
    #[schema(minimum = -10000, maximum = 10000)]
    pub min: Option<f64>,
    /// The height of white in a 16-bit file. Left out, the highest ground.
    #[schema(minimum = -10000, maximum = 10001)]
    pub max: Option<f64>,
    /// Which of several splat maps, from 1.
    #[schema(default = 1, minimum = 1)]
    pub page: Option<usize>,
    /// In a glb, write scatter with EXT_mesh_gpu_instancing: smaller, but Godot ignores it.
    pub instanced: Option<bool>,
    /// In a glb, the ground's texels along a cell. Left out, 2 to 16 by the map's size.
    #[schema(minimum = 1, maximum = 16)]
    pub texels: Option<usize>,
    /// Refuse unless the map is at exactly this revision.
    #[param(value_type = Option<u64>)]
    pub revision: Option<Revision>,
}

impl ExportOptions {
    /// Reads a query string's values.
    pub fn read(query: Object) -> Result<Self, Problem> {
        json::read_strictly(&query::typed(query, &fields_of::<Self>()).into(), &schema_of::<Self>())
    }
}

/// What an exported file does not say of itself.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Sidecar {
    pub map: String,
    pub revision: Revision,
    pub format: ExportFormat,
    #[schema(required)]
    pub preset: Option<Preset>,
    /// The extension that the file should have.
    pub extension: String,
    pub size: Size,
    /// The map's middle. Left out while that is the origin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub center: Option<Spot>,
    /// For an image.
    #[serde(flatten)]
    #[schema(value_type = SidecarImage)]
    pub image: Option<SidecarImage>,
    /// For splat maps: each one's materials, in the order of its channels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pages: Vec<Vec<String>>,
    /// For splat maps: those of the materials that draw with the game's own textures.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub materials: Vec<crate::surface::Material>,
    /// What to type into the engine's import dialog.
    pub settings: Vec<Setting>,
    /// What the file holds, in a phrase.
    pub text: String,
    #[serde(flatten, with = "Warnings")]
    #[schema(value_type = Warnings)]
    pub warnings: Vec<Notice>,
}

/// These are all left out of the sidecar of a file that is no image.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SidecarImage {
    #[schema(required = false)]
    pub width: usize,
    #[schema(required = false)]
    pub height: usize,
    /// Metres between samples.
    #[schema(required = false)]
    pub cell: f64,
    /// Metres between rows, where an engine's sizes make that differ from cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cell_depth: Option<f64>,
    /// Whether the first row is the south one.
    #[schema(required = false)]
    pub flip: bool,
    /// In a 16-bit file the height of 0, and in others the lowest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub min: Option<f64>,
    /// In a 16-bit file the height of 65535, and in others the highest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub max: Option<f64>,
    /// For a file with no header.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub byte_order: Option<ByteOrder>,
}

/// One field of an engine's import dialog.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Setting {
    pub name: String,
    pub value: String,
}
