use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{
    Problem, Revision,
    edit::{EditAnswer, EditOptions, OnBaseMove},
    fields::fields_of,
    json::Object,
    map_file::Fit,
    query,
};

/// How to take a file in.
#[derive(Clone, Debug, Default, Deserialize, ToSchema, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// The file's name, whose extension tells a format that has no header.
    pub name: Option<String>,
    /// Left out, found from the file.
    #[param(inline)]
    pub format: Option<ImportFormat>,
    /// What the file holds. Left out, found from the file.
    #[serde(rename = "as")]
    #[param(inline)]
    pub content: Option<Content>,
    /// The height of black; for a file in metres, of its lowest point.
    #[schema(minimum = -10000, maximum = 10000)]
    pub min: Option<f64>,
    /// The height of white; for a file in metres, of its highest point.
    #[schema(minimum = -10000, maximum = 10000)]
    pub max: Option<f64>,
    /// Make it the whole base, so that regions, paths and the rim shape nothing.
    #[serde(default)]
    pub baked: bool,
    /// Smooth away an 8-bit image's terraces.
    #[serde(default)]
    pub smooth: bool,
    /// How an image that is not square meets the map.
    #[schema(default = "stretch")]
    #[param(inline)]
    pub fit: Option<Fit>,
    /// Samples in a row of a RAW file that is not square.
    #[schema(minimum = 1)]
    pub width: Option<u32>,
    /// Rows of a RAW file that is not square.
    #[schema(minimum = 1)]
    pub height: Option<u32>,
    /// A RAW file's. Left out, found from the file.
    #[param(inline)]
    pub byte_order: Option<ByteOrder>,
    /// The file's first row is the south one, as Unity writes it.
    #[serde(default)]
    pub flip: bool,
    /// A splat map's materials for red, green, blue and alpha; or those that colours may become.
    #[param(value_type = Option<String>)]
    pub materials: Option<Vec<String>>,
    /// The edit layer that takes the paint.
    pub layer: Option<String>,
    /// A new map's metres along a side. Left out, a point for each sample.
    #[schema(exclusive_minimum = 0)]
    pub size: Option<f64>,
    /// A new map's metres between points. Left out, as the file says, or 1.
    #[schema(minimum = 0.01, maximum = 1000)]
    pub cell: Option<f64>,
    /// What becomes of sculpted points if this moves the base under them. Without it, such an import is refused.
    #[param(inline)]
    pub on_base_move: Option<OnBaseMove>,
}

impl ImportOptions {
    /// Reads a query string's values. The file is part of what tells a retry from another request.
    pub fn read(query: Object, file: &[u8]) -> Result<(Self, EditOptions), Problem> {
        let query = query::typed(query, &[&fields_of::<Self>(), EditOptions::fields()].concat());
        EditOptions::read_beside(&format!("import {:x}", xxhash_rust::xxh3::xxh3_64(file)), query)
    }
}

/// The options of any edit, as an import takes them.
#[derive(IntoParams)]
#[into_params(parameter_in = Query, rename_all = "camelCase")]
pub struct ImportEditOptions {
    /// Refuse unless the map is at exactly this revision.
    #[param(value_type = Option<u64>)]
    pub revision: Option<Revision>,
    /// Whose history it joins.
    pub actor: Option<String>,
    /// Answer with a preview, and change nothing.
    pub dry_run: Option<bool>,
    /// Makes a retry safe.
    pub id: Option<String>,
    /// Lay paint in this draft. Heights are always committed.
    pub draft: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ImportFormat {
    Png,
    Jpeg,
    R16,
    R32,
    Exr,
    Tiff,
    Hgt,
    Asc,
    Terrarium,
    TerrainRgb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    Heights,
    Colours,
    Splat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ByteOrder {
    Little,
    Big,
}

/// What an import did, and what it found in the file.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ImportAnswer {
    #[serde(flatten)]
    pub edit: EditAnswer,
    /// Whether the import made the map.
    pub created: bool,
    /// The map's metres along a side.
    pub size: crate::Size,
    pub cell: f64,
    pub file: ImportedFile,
    /// With dryRun: the ground as it would be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub preview: Option<crate::maps::Sketch>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImportedFile {
    pub format: ImportFormat,
    #[serde(rename = "as")]
    pub content: Content,
    pub width: usize,
    pub height: usize,
    /// Of each sample.
    pub bits: u8,
    /// Whether it holds metres, and so needs no min and max.
    pub in_metres: bool,
    /// The range that its heights were given.
    #[schema(required)]
    pub min: Option<f64>,
    #[schema(required)]
    pub max: Option<f64>,
    /// A RAW file's.
    #[schema(required)]
    pub byte_order: Option<ByteOrder>,
    /// Samples with no data, which were filled from their neighbours.
    pub filled: usize,
    /// Those that it paints with. A splat map's are in the order of its channels.
    pub materials: Vec<String>,
    /// Its heights' copy, beside the map.
    #[schema(required)]
    pub stored_as: Option<String>,
}
