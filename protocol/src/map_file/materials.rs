use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// `src/maps/materials.json`: the look that a game's maps share.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, ToSchema)]
pub struct SharedMaterials {
    /// Where an editor finds this schema.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    #[serde(default)]
    pub set: TextureSet,
    #[serde(default)]
    pub materials: IndexMap<String, MaterialEntry>,
}

/// Which textures the built-in materials draw with. flat draws plain colours and loads none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum TextureSet {
    #[default]
    Stylised,
    Photographed,
    Flat,
}

/// Changes a built-in material, or with `from` makes a new one. What it leaves out is inherited.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct MaterialEntry {
    /// The material that a new one is made from.
    pub from: Option<String>,
    /// A colour that multiplies the material's, as #rrggbb.
    pub tint: Option<String>,
    /// How much of the tint applies, from 0 to 1.
    #[schema(minimum = 0, maximum = 1)]
    pub tint_amount: Option<f64>,
    /// The metres that one repeat of the texture covers.
    #[schema(exclusive_minimum = 0, maximum = 10000)]
    pub tile: Option<f64>,
    /// The strength of its bumps, from 0 to 2.
    #[schema(minimum = 0, maximum = 2)]
    pub bumps: Option<f64>,
    /// How crisp its seams are, from 4 to 64.
    #[schema(minimum = 4, maximum = 64)]
    pub sharpness: Option<f64>,
    /// Break up a repeat that shows.
    pub hex_tiling: Option<bool>,
    /// Turn the texture a random way in each cell.
    pub rotate: Option<bool>,
    /// Darken and shine it, and play rain ripples on it.
    pub wet: Option<bool>,
    pub animate: Option<Animation>,
    /// A colour texture of the game's own, by its path under the public folder.
    pub texture: Option<String>,
    /// A normal map, by its path under the public folder.
    pub normal_texture: Option<String>,
    /// Which way the normal map's green points.
    #[schema(default = "opengl")]
    pub normal_convention: Option<NormalConvention>,
    /// A grey height map, which decides what shows at a seam.
    pub height_texture: Option<String>,
    /// A roughness map: grey, or the green of a packed one.
    pub roughness_texture: Option<String>,
    /// An ambient occlusion map: grey, or the red of a packed one.
    pub occlusion_texture: Option<String>,
    /// Its plain colour before the tint, as #rrggbb, for pictures and exports that draw no texture.
    pub swatch: Option<String>,
    pub cover: Option<CoverEntry>,
}

/// The fields of an entry that name an image under the public folder.
pub const TEXTURE_FIELDS: [&str; 5] =
    ["texture", "normalTexture", "heightTexture", "roughnessTexture", "occlusionTexture"];

impl MaterialEntry {
    /// In the order of [`TEXTURE_FIELDS`].
    pub fn textures(&self) -> [&Option<String>; 5] {
        [
            &self.texture,
            &self.normal_texture,
            &self.height_texture,
            &self.roughness_texture,
            &self.occlusion_texture,
        ]
    }
}

/// A normal map's green points up the image in opengl, and down it in directx.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum NormalConvention {
    Opengl,
    Directx,
}

/// Moves the texture: by scroll, or by frames with frameTime.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Animation {
    /// Repeats a second along x and z.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(min_items = 2, max_items = 2, nullable = false)]
    pub scroll: Option<[f64; 2]>,
    /// How many frames are stacked down the texture.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 256, nullable = false)]
    pub frames: Option<u32>,
    /// Seconds for each frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(exclusive_minimum = 0, nullable = false)]
    pub frame_time: Option<f64>,
}

/// What the material grows. {} is grass with every default.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, ToSchema)]
pub struct CoverEntry {
    pub kind: Option<CoverKind>,
    /// How thick it grows, from 0 to 2.
    #[schema(default = 1, minimum = 0, maximum = 2)]
    pub density: Option<f64>,
    /// The tallest blade, in metres.
    #[schema(default = 0.32, exclusive_minimum = 0, maximum = 100)]
    pub height: Option<f64>,
    /// The blades' colour as #rrggbb. Left out, the material's tinted swatch.
    pub colour: Option<String>,
    /// Whether the blades sway in the wind.
    #[schema(default = true)]
    pub sway: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum CoverKind {
    #[default]
    Grass,
}
