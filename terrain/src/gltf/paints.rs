//! How each material looks from above, at the size of the ground's texels.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use image::{RgbImage, imageops};
use spawnite_protocol::{map_file::TextureSet, surface::Material, wording::name_of};
use spawnite_rasters::read_colour_image;
use xxhash_rust::xxh3::xxh3_128;

use super::colour::{self, Linear};
use crate::{
    Map,
    materials::{Colour, MaterialId},
    noise::{fraction, split},
};

/// Gives a file of the game's public folder, by its path there.
pub type PublicFiles<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// A rock face mixes in a copy of its texture this many times the size, as in the renderer.
const CRAGS: f64 = 5.3;
/// What is left of the colour of a wet material, and of the grid's on its lines.
const DARKENED: f32 = 0.6;

/// The game's images that the materials in use are baked from, by path.
pub struct OwnImages(BTreeMap<String, Option<Vec<u8>>>);

impl OwnImages {
    pub fn read(map: &Map, files: PublicFiles) -> Self {
        let is_shown = map.library().shared_materials.set != TextureSet::Flat;
        let materials = map.materials_in_use().into_iter().map(|id| map.evaluator.catalogue.get(id));
        let paths = materials.filter(|_| is_shown).flat_map(|it| [&it.texture, &it.height_texture]).flatten();
        Self(paths.map(|path| (path.clone(), files(path))).collect())
    }

    pub fn unreadable(&self) -> impl Iterator<Item = &String> {
        self.0.keys().filter(|path| self.image(path).is_none())
    }

    fn image(&self, path: &str) -> Option<RgbImage> {
        read_colour_image(self.0.get(path)?.as_ref()?).ok()
    }
}

/// All that the paints follow from.
#[derive(PartialEq)]
struct Inputs {
    materials: Vec<Material>,
    set: TextureSet,
    /// Metres along a texel.
    texel: f64,
    own_images: Vec<Option<u128>>,
}

/// Each is made when it is first asked for.
pub struct Paints {
    inputs: Inputs,
    own: OwnImages,
    made: Vec<OnceLock<Paint>>,
}

impl PartialEq for Paints {
    fn eq(&self, other: &Self) -> bool {
        self.inputs == other.inputs
    }
}

impl Paints {
    pub fn new(map: &Map, texels: usize, files: PublicFiles) -> Self {
        let own = OwnImages::read(map, files);
        let inputs = Inputs {
            materials: map.evaluator.catalogue.iter().map(|(_, material)| material.clone()).collect(),
            set: map.library().shared_materials.set,
            texel: map.grid_spec().cell() / texels as f64,
            own_images: own.0.values().map(|bytes| bytes.as_deref().map(xxh3_128)).collect(),
        };
        Self { made: inputs.materials.iter().map(|_| OnceLock::new()).collect(), inputs, own }
    }

    pub fn get(&self, MaterialId(id): MaterialId) -> &Paint {
        self.made[usize::from(id)].get_or_init(|| self.make(&self.inputs.materials[usize::from(id)]))
    }

    fn make(&self, material: &Material) -> Paint {
        let (texel, images) = (self.inputs.texel, self.images(material));
        let parsed = |text: &str| Colour::parse(text).unwrap_or(Colour([255; 3]));
        // A swatch comes tinted.
        let tint = match images {
            Some(_) => Colour([255; 3]).tinted(parsed(&material.tint), material.tint_amount),
            None => parsed(&material.swatch),
        };
        let is_craggy = material.texture.is_none() && ["rock", "cliff"].contains(&&*material.built_in);
        let scales = if is_craggy { &[1.0, CRAGS][..] } else { &[1.0] };
        let repeats = images.iter().flat_map(|(colours, heights)| {
            scales
                .iter()
                .map(move |scale| Repeat::new(colours, heights.as_deref(), material.tile * scale, texel))
        });
        // From afar every height averages out, and a sharp seam would erase the smaller share.
        let nearness = ((0.45 - texel) / 0.4).clamp(0.0, 1.0);
        let sharpness = if images.is_some() { material.sharpness } else { 5.0 };
        Paint {
            tint: colour::linear(tint.0).map(|part| if material.wet { part * DARKENED } else { part }),
            repeats: repeats.collect(),
            is_turned: material.rotate,
            is_shifted: material.rotate || material.hex_tiling,
            grid: (material.built_in == "grid").then_some([material.tile, texel]),
            sharpness: (3.0 + (sharpness - 3.0) * nearness * nearness) as f32,
            is_craggy,
        }
    }

    /// Its colours, and its heights in blue. None for a plain colour.
    fn images(&self, material: &Material) -> Option<(Arc<RgbImage>, Option<Arc<RgbImage>>)> {
        let (name, look) = (&material.built_in, name_of(&self.inputs.set));
        let built_in = |ending: &str| built_in_image(format!("textures/{name}/{name}-{look}{ending}.webp"));
        let heights = material.height_texture.as_ref().and_then(|path| self.own.image(path)).map(Arc::new);
        let Some(path) = &material.texture else {
            return Some((built_in("")?, heights.or_else(|| built_in("-detail"))));
        };
        let (all, frames) = (self.own.image(path)?, material.animate.as_ref().and_then(|it| it.frames));
        let height = all.height() / frames.unwrap_or(1).max(1);
        Some((Arc::new(imageops::crop_imm(&all, 0, 0, all.width(), height.max(1)).to_image()), heights))
    }
}

pub struct Paint {
    tint: Linear,
    /// They are averaged.
    repeats: Vec<Repeat>,
    is_turned: bool,
    is_shifted: bool,
    /// Metres between the grid's lines, and across one.
    grid: Option<[f64; 2]>,
    pub sharpness: f32,
    pub is_craggy: bool,
}

/// How a cell turns and shifts the textures that it may.
#[derive(Clone, Copy)]
pub struct Shuffle {
    heading: [f64; 2],
    shift: [f64; 2],
}

impl Shuffle {
    pub fn new(hash: u64) -> Self {
        let [turn, x, z] = [0, 21, 42].map(|bits| fraction(hash.rotate_left(bits)));
        Self { heading: libm::sincos(turn * std::f64::consts::TAU).into(), shift: [x, z] }
    }
}

impl Paint {
    pub fn is_natural(&self) -> bool {
        self.grid.is_none()
    }

    /// The linear colour and the height, from 0 to 1, at a spot in metres.
    pub fn at(&self, [x, z]: [f64; 2], Shuffle { heading, shift }: Shuffle) -> (Linear, f32) {
        let [red, green, blue, height] = match &self.repeats[..] {
            [] => [1.0, 1.0, 1.0, 0.5],
            [small, larger @ ..] => {
                let [sine, cosine] = if self.is_turned { heading } else { [0.0, 1.0] };
                let shift = if self.is_shifted { shift } else { [0.0; 2] };
                let own = small.at([x * cosine - z * sine, x * sine + z * cosine], shift);
                // Aslant, so that the two never line up.
                let large = larger.first().map(|it| it.at([0.8 * x - 0.6 * z, 0.6 * x + 0.8 * z], [0.0; 2]));
                large.map_or(own, |large| mixed(own, large, 0.5))
            }
        };
        let is_on_a_line =
            self.grid.is_some_and(|[apart, wide]| [x, z].iter().any(|it| split(it / apart).1 * apart < wide));
        let shade = if is_on_a_line { DARKENED } else { 1.0 };
        ([red * self.tint[0] * shade, green * self.tint[1] * shade, blue * self.tint[2] * shade], height)
    }
}

/// One repeat of a texture, shrunk so that a texel of the ground skips none of its own.
struct Repeat {
    side: usize,
    per_metre: f64,
    /// Linear colour, and height.
    texels: Vec<[f32; 4]>,
}

impl Repeat {
    fn new(colours: &RgbImage, heights: Option<&RgbImage>, metres: f64, texel: f64) -> Self {
        let side = ((metres / texel).round() as u32).clamp(1, colours.width().min(1024));
        let shrunk = |image: &RgbImage| imageops::thumbnail(image, side, side);
        let (colours, heights) = (shrunk(colours), heights.map(shrunk));
        let texels = colours.enumerate_pixels().map(|(x, y, pixel)| {
            let [red, green, blue] = colour::linear(pixel.0);
            [red, green, blue, heights.as_ref().map_or(0.5, |it| f32::from(it[(x, y)][2]) / 255.0)]
        });
        Self { side: side as usize, per_metre: 1.0 / metres, texels: texels.collect() }
    }

    fn at(&self, spot: [f64; 2], shift: [f64; 2]) -> [f32; 4] {
        let (west, east, across) = self.between(spot[0] * self.per_metre + shift[0]);
        let (north, south, down) = self.between(spot[1] * self.per_metre + shift[1]);
        let (north, south) = (&self.texels[north * self.side..], &self.texels[south * self.side..]);
        mixed(mixed(north[west], north[east], across), mixed(south[west], south[east], across), down)
    }

    /// The texels on each side of a place, which is in repeats, and the second's share.
    #[inline(always)]
    fn between(&self, place: f64) -> (usize, usize, f32) {
        let (whole, rest) = split(split(place).1 * self.side as f64);
        let first = (whole as usize).min(self.side - 1);
        (first, if first + 1 == self.side { 0 } else { first + 1 }, rest as f32)
    }
}

#[inline(always)]
fn mixed(one: [f32; 4], other: [f32; 4], share: f32) -> [f32; 4] {
    let mix = |part: usize| one[part] + (other[part] - one[part]) * share;
    [mix(0), mix(1), mix(2), mix(3)]
}

/// Each is decoded once, since that takes longer than baking a small map.
fn built_in_image(path: String) -> Option<Arc<RgbImage>> {
    static DECODED: Mutex<BTreeMap<String, Arc<RgbImage>>> = Mutex::new(BTreeMap::new());
    let decoded = || DECODED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(image) = decoded().get(&path) {
        return Some(Arc::clone(image));
    }
    let image = Arc::new(read_colour_image(spawnite_built_in::file(&path)?).ok()?);
    decoded().insert(path, Arc::clone(&image));
    Some(image)
}
