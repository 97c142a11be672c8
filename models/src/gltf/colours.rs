//! One colour for each triangle, from its material, its texture and its corners.

use std::{array::from_fn, collections::HashMap, io::Cursor};

use image::{GenericImageView, ImageReader, Limits, RgbaImage};

use super::{
    data::Data,
    faults::MOST_BYTES,
    schema::{Pbr, Primitive, TextureUse},
};

/// Images are kept this small. Palettes of flat colours stay apart at this size.
const SIDE: u32 = 128;
/// The pixels decoded for one model. Later images count as grey.
const MOST_PIXELS: u64 = 1 << 27;
const MOST_IMAGES: usize = 1024;
/// What stands for an image that cannot be read here, such as a KTX2. It is linear.
const GREY: [f32; 3] = [0.35; 3];
/// Where a triangle's texture is sampled, as shares of its corners.
const SAMPLES: [[f32; 3]; 4] = [[0.34, 0.33, 0.33], [0.7, 0.15, 0.15], [0.15, 0.7, 0.15], [0.15, 0.15, 0.7]];

pub struct Palette<'a> {
    data: &'a Data<'a>,
    images: HashMap<usize, Option<RgbaImage>>,
    pixels: u64,
}

impl<'a> Palette<'a> {
    pub fn new(data: &'a Data) -> Self {
        Self { data, images: HashMap::new(), pixels: 0 }
    }

    /// The name of the attribute that places a primitive's texture.
    pub fn coordinates_of(&self, primitive: &Primitive) -> String {
        let texture = self.material_of(primitive).and_then(|it| it.base_color_texture.as_ref());
        format!("TEXCOORD_{}", texture.map_or(0, |it| it.tex_coord))
    }

    pub fn colours(
        &mut self,
        primitive: &Primitive,
        triangles: &[[u32; 3]],
        places: Option<Vec<[f32; 2]>>,
        tints: Option<Vec<[f32; 3]>>,
    ) -> Vec<[u8; 3]> {
        let material = self.material_of(primitive);
        let factor = material.and_then(|it| it.base_color_factor).unwrap_or([1.0; 4]);
        let texture = material.and_then(|it| it.base_color_texture.as_ref());
        let image = texture.and_then(|it| self.image(it.index));
        let colour = |corners: &[u32; 3]| {
            let texel = match (texture, image.zip(places.as_ref())) {
                (None, _) => [1.0; 3],
                (Some(_), None) => GREY,
                (Some(texture), Some((image, places))) => {
                    sample(image, corners.map(|it| placed(texture, places[it as usize])))
                }
            };
            from_fn(|part| {
                let tint =
                    tints.as_ref().map_or(3.0, |all| corners.iter().map(|&it| all[it as usize][part]).sum());
                (libm::powf(factor[part] * texel[part] * tint / 3.0, 1.0 / 2.2) * 255.0).round() as u8
            })
        };
        triangles.iter().map(colour).collect()
    }

    fn material_of(&self, primitive: &Primitive) -> Option<&'a Pbr> {
        Some(&self.data.root.materials.get(primitive.material?)?.pbr_metallic_roughness)
    }

    fn image(&mut self, texture: usize) -> Option<&RgbaImage> {
        let index = self.data.root.textures.get(texture)?.source?;
        if !self.images.contains_key(&index) && self.images.len() < MOST_IMAGES {
            let image = self.decode(index);
            self.images.insert(index, image);
        }
        self.images.get(&index)?.as_ref()
    }

    fn decode(&mut self, index: usize) -> Option<RgbaImage> {
        let bytes = (self.pixels < MOST_PIXELS).then(|| self.data.image(index))??;
        let (mut reader, mut limits) =
            (ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?, Limits::default());
        limits.max_alloc = Some(MOST_BYTES as u64);
        reader.limits(limits);
        let image = reader.decode().ok().filter(|it| it.width() > 0 && it.height() > 0)?;
        self.pixels += u64::from(image.width()) * u64::from(image.height());
        let nearest =
            |at: u32, length: u32| (u64::from(2 * at + 1) * u64::from(length) / u64::from(2 * SIDE)) as u32;
        Some(RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            image.get_pixel(nearest(x, image.width()), nearest(y, image.height()))
        }))
    }
}

fn placed(texture: &TextureUse, [u, v]: [f32; 2]) -> [f32; 2] {
    let transform = &texture.extensions.transform;
    let ([wide, high], (sine, cosine)) =
        (transform.scale.unwrap_or([1.0; 2]), libm::sincosf(transform.rotation));
    let (u, v) = (u * wide, v * high);
    [transform.offset[0] + cosine * u + sine * v, transform.offset[1] + cosine * v - sine * u]
}

/// The linear mean over a triangle. What is see-through hardly counts.
fn sample(image: &RgbaImage, corners: [[f32; 2]; 3]) -> [f32; 3] {
    let (mut sums, mut total) = ([0.0; 3], 0.0);
    for shares in SAMPLES {
        let [x, y] = from_fn(|axis| {
            let place: f32 = (0..3).map(|corner| shares[corner] * corners[corner][axis]).sum();
            (((place - place.floor()) * SIDE as f32) as u32).min(SIDE - 1)
        });
        let pixel = image.get_pixel(x, y).0.map(|it| f32::from(it) / 255.0);
        let cover = pixel[3] + 0.001;
        (sums, total) = (from_fn(|part| sums[part] + cover * pixel[part]), total + cover);
    }
    sums.map(|sum: f32| libm::powf(sum / total, 2.2))
}
