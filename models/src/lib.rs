//! A game's glTF models as triangles, in metres. It opens no file itself.

mod affine;
mod appearance;
mod gltf;
mod mesh;
mod tree;

pub use affine::{Affine, Point};
pub use appearance::{Appearance, Image, ImageFormat, Shading, Surface, Texture, renumber_textures};
pub use gltf::{Gltf, MOST_BYTES, MOST_TRIANGLES, ReadSideFile, SideFile, side_path};
pub use mesh::{Bounds, Mesh, RayHit};
