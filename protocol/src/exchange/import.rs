use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{
    Problem, Revision, Size,
    edit::{EditAnswer, EditOptions, OnBaseMove},
    fields::fields_of,
    json::Object,
    map_file::Fit,
    query,
};

/// Files that describe the file of the same stem: its layout, its coordinate system, or its position.
pub const SIDECAR_EXTENSIONS: [&str; 7] = ["hdr", "prj", "tfw", "tifw", "pgw", "jgw", "wld"];
/// A form's part of this name holds the name of a hard link in [`LINKS_FOLDER`], in place of the file's bytes.
pub const LINKED_PART: &str = "linked";
/// In the state folder.
pub const LINKS_FOLDER: &str = "imports";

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
    /// Multiply the heights by this.
    #[schema(exclusive_minimum = 0, maximum = 1000)]
    pub exaggerate: Option<f64>,
    /// The part to take: its first column and row from the north-west, then its width and height, in samples.
    #[param(value_type = Option<String>)]
    pub crop: Option<[u32; 4]>,
    /// The unit of the file's heights. Left out, found from the file.
    #[param(inline)]
    pub height_unit: Option<LengthUnit>,
    /// The unit of the file's coordinates. Left out, found from the file.
    #[param(inline)]
    pub ground_unit: Option<GroundUnit>,
    /// Degrees north of the middle of a file in degrees that does not say where it lies.
    #[schema(minimum = -89.9, maximum = 89.9)]
    pub latitude: Option<f64>,
    /// A text file's decimal mark. Left out, found from the file.
    #[param(inline)]
    pub decimal: Option<DecimalMark>,
    /// Make it the whole base, so that regions, paths and the rim shape nothing.
    #[serde(default)]
    pub baked: bool,
    /// Smooth away an 8-bit image's terraces.
    #[serde(default)]
    pub smooth: bool,
    /// How an image of another shape meets the map. Given for a new map, it makes that square.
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
    /// A new map's metres along its longer side, or [width, depth]. A survey's heights shrink with it.
    #[schema(value_type = Option<Size>)]
    #[param(value_type = Option<String>)]
    pub size: Option<ImportSize>,
    /// A new map's metres between points. A survey keeps its true size. Left out, as the file says, or 1.
    #[schema(minimum = 0.01, maximum = 1000)]
    pub cell: Option<f64>,
    /// What becomes of sculpted points if this moves the base under them. Without it, such an import is refused.
    #[param(inline)]
    pub on_base_move: Option<OnBaseMove>,
}

impl ImportOptions {
    /// Reads a query string's values. The hash of the files is part of what tells a retry from another request.
    pub fn read(query: Object, files_hash: u64) -> Result<(Self, EditOptions), Problem> {
        let query = query::typed(query, &[&fields_of::<Self>(), EditOptions::fields()].concat());
        EditOptions::read_beside(&format!("import {files_hash:x}"), query)
    }
}

/// Unlike a map's size, one number here is no square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImportSize {
    LongerSide(f64),
    Exactly(Size),
}

impl<'de> Deserialize<'de> for ImportSize {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let size = Size::deserialize(&value).map_err(serde::de::Error::custom)?;
        Ok(if value.is_array() { Self::Exactly(size) } else { Self::LongerSide(size.width) })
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
    /// Lay paint, or make a material, in this draft. Heights are always committed.
    pub draft: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ImportFormat {
    Png,
    Jpeg,
    Webp,
    R8,
    R16,
    R32,
    Exr,
    Tiff,
    Hgt,
    Asc,
    Xyz,
    Bil,
    Bt,
    Terragen,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LengthUnit {
    Metres,
    Feet,
    UsFeet,
    Decimetres,
    Centimetres,
    Millimetres,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum GroundUnit {
    Metres,
    Feet,
    UsFeet,
    Degrees,
}

impl GroundUnit {
    /// None for degrees.
    pub fn length(self) -> Option<LengthUnit> {
        match self {
            Self::Metres => Some(LengthUnit::Metres),
            Self::Feet => Some(LengthUnit::Feet),
            Self::UsFeet => Some(LengthUnit::UsFeet),
            Self::Degrees => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum DecimalMark {
    Point,
    Comma,
}

/// One thing that an import did to a file's numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Conversion {
    pub kind: ConversionKind,
    pub text: String,
}

/// Later versions add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ConversionKind {
    Degrees,
    /// The file names no coordinate system, and its coordinates were taken as degrees.
    AssumedDegrees,
    /// Mercator's scale, or that of another projection that stretches with latitude.
    Projection,
    GroundUnit,
    HeightUnit,
    /// The file names no unit for heights, and they were taken in the unit of its distances.
    AssumedHeightUnit,
    ScaleAndOffset,
    OblongSamples,
    Flipped,
    Rotated,
    Joined,
    Reduced,
    HeightsScaled,
    /// How a client reads a kind that it does not know.
    #[serde(other)]
    Other,
}

/// What an import did, and what it found in the file.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ImportAnswer {
    #[serde(flatten)]
    pub edit: EditAnswer,
    /// Whether the import made the map.
    pub created: bool,
    /// The map's metres along a side.
    pub size: Size,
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
    /// Of the whole file, or of all the tiles together.
    pub width: usize,
    pub height: usize,
    /// How many files were joined.
    pub tiles: usize,
    /// The part that was taken: its first column and row, its width and its height.
    pub crop: [usize; 4],
    /// That part's true metres, east and south, if the file says.
    #[schema(required)]
    pub ground_size: Option<[f64; 2]>,
    /// True metres between its samples, east and south.
    #[schema(required)]
    pub spacing: Option<[f64; 2]>,
    /// The unit that its coordinates were read in.
    #[schema(required)]
    pub ground_unit: Option<String>,
    /// The unit that its heights were read in.
    #[schema(required)]
    pub height_unit: Option<String>,
    /// What size and exaggerate multiplied its heights by.
    pub height_scale: f64,
    pub conversions: Vec<Conversion>,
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
