//! A model with all that draws it, to be written into another glTF.

use serde_json::Value;

/// In its rest pose, and with no compression.
#[derive(Default)]
pub struct Appearance {
    pub surfaces: Vec<Surface>,
    /// As glTF has them. Each texture's `index` is into `textures`.
    pub materials: Vec<Value>,
    pub textures: Vec<Texture>,
    pub images: Vec<Image>,
}

impl Appearance {
    /// One surface, in a material that has no texture.
    pub fn of(surface: Surface, material: Value) -> Self {
        let surfaces = vec![Surface { material: Some(0), ..surface }];
        Self { surfaces, materials: vec![material], ..Self::default() }
    }
}

/// Triangles of one material, anticlockwise from outside.
#[derive(Default)]
pub struct Surface {
    pub points: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    pub shading: Shading,
    pub material: Option<usize>,
}

/// Each list is empty, or has a value for every point.
#[derive(Default)]
pub struct Shading {
    pub normals: Vec<[f32; 3]>,
    pub tangents: Vec<[f32; 4]>,
    /// Linear, with alpha.
    pub colours: Vec<[f32; 4]>,
    /// Each set of texture coordinates.
    pub coordinates: Vec<Vec<[f32; 2]>>,
}

pub struct Texture {
    pub image: usize,
    /// As glTF has it.
    pub sampler: Option<Value>,
}

pub struct Image {
    pub bytes: Vec<u8>,
    pub format: ImageFormat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Jpeg,
    WebP,
    Ktx2,
}

impl ImageFormat {
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        Some(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xd8, ..] => Self::Jpeg,
            [b'R', b'I', b'F', b'F', ..] => Self::WebP,
            [0xab, b'K', b'T', b'X', ..] => Self::Ktx2,
            _ => return None,
        })
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
            Self::WebP => "image/webp",
            Self::Ktx2 => "image/ktx2",
        }
    }

    /// The glTF extension through which a texture names such an image, if it needs one.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Png | Self::Jpeg => None,
            Self::WebP => Some("EXT_texture_webp"),
            Self::Ktx2 => Some("KHR_texture_basisu"),
        }
    }
}

/// Gives each texture of a material another index, or takes the texture out where `renumber` has none for it.
pub fn renumber_textures(material: &mut Value, renumber: &mut dyn FnMut(usize) -> Option<usize>) {
    let Some(keys) = material.as_object_mut() else { return };
    keys.retain(|key, value| {
        if key == "extras" {
            return true;
        } else if !key.ends_with("Texture") {
            renumber_textures(value, renumber);
            return true;
        }
        let index = value["index"].as_u64().and_then(|index| renumber(index as usize));
        index.inspect(|&index| value["index"] = index.into()).is_some()
    });
}
