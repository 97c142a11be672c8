use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{
    Problem,
    edit::{EditAnswer, EditOptions},
    fields::fields_of,
    json::Object,
    map_file::NormalConvention,
    query,
};

/// How to make a material of a texture set.
#[derive(Clone, Debug, Default, Deserialize, ToSchema, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct TextureImportOptions {
    /// The file's name, if the body is one file.
    pub name: Option<String>,
    /// The material to make, or to give these textures to. Left out, a new one is named after the set.
    pub material: Option<String>,
    /// The material whose other settings a new one takes. Left out, dirt's.
    pub from: Option<String>,
    /// The metres that one repeat of the texture covers.
    #[schema(exclusive_minimum = 0, maximum = 10000)]
    pub tile: Option<f64>,
    /// Which way the normal map's green points. Left out, found from its name, or else from its pixels.
    #[param(inline)]
    pub normal_convention: Option<NormalConvention>,
    /// Write materials.json, which all the game's maps share, instead of this map.
    #[serde(default)]
    pub game: bool,
}

impl TextureImportOptions {
    /// Reads a query string's values. The hash of the files is part of what tells a retry from another request.
    pub fn read(query: Object, files_hash: u64) -> Result<(Self, EditOptions), Problem> {
        let query = query::typed(query, &[&fields_of::<Self>(), EditOptions::fields()].concat());
        EditOptions::read_beside(&format!("textures {files_hash:x}"), query)
    }
}

/// What an import of textures did, and what it took each file for.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct TextureImportAnswer {
    #[serde(flatten)]
    pub edit: EditAnswer,
    /// One for each set.
    pub materials: Vec<ImportedMaterial>,
    /// The images that were not needed, such as previews.
    pub unused: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ImportedMaterial {
    pub name: String,
    pub textures: Vec<ImportedTexture>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ImportedTexture {
    /// The name of the file that it was made from.
    pub source: String,
    /// Where it is kept, under the game's public folder.
    pub path: String,
    /// The fields of the material that name it. A packed map has two.
    pub fields: Vec<String>,
    /// As it is kept.
    pub width: u32,
    pub height: u32,
}
