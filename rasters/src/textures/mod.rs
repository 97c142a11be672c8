//! Texture sets as they are downloaded, made into images that any browser draws.

mod decode;
mod encode;
mod files;
mod names;
mod normals;

use std::collections::BTreeMap;

use files::Files;
use names::Name;
pub use names::TextureRole;
use spawnite_protocol::{Problem, limits, map_file::NormalConvention, wording::quoted};

use crate::{InputFile, error::unreadable};

/// An image file as 8-bit sRGB.
pub fn read_colour_image(bytes: &[u8]) -> Result<image::RgbImage, Problem> {
    decode::decode(bytes, TextureRole::Colour).map(|decoded| decoded.pixels)
}

pub struct ImportedSet {
    /// In lower case, with hyphens between its words, and nothing that a path could not hold.
    pub name: String,
    /// The colour is first.
    pub textures: Vec<Texture>,
    /// The colour's mean, in sRGB.
    pub swatch: [u8; 3],
    /// None if neither the normal map's name nor its pixels tell, or there is none.
    pub convention: Option<NormalConvention>,
}

pub struct Texture {
    pub role: TextureRole,
    pub source: String,
    pub source_side: u32,
    pub extension: &'static str,
    pub size: [u32; 2],
    pub bytes: Vec<u8>,
}

pub struct TextureSets {
    pub sets: Vec<ImportedSet>,
    pub unused: Vec<String>,
}

/// The file chosen for each role, by its index.
type Choice = BTreeMap<TextureRole, (usize, Name)>;

/// Sorts files, and the contents of zips, into sets. `report` hears the share done, and may stop the work.
pub fn read_texture_sets(
    files: Vec<InputFile>,
    report: impl Fn(f32) -> Result<(), Problem>,
) -> Result<TextureSets, Problem> {
    let mut files = Files::list(files)?;
    let choices = choose(&files)?;
    let chosen: Vec<usize> = choices.values().flat_map(Choice::values).map(|(index, _)| *index).collect();
    let unused = files.names().enumerate().filter(|(index, _)| !chosen.contains(index));
    let unused = unused.map(|(_, name)| name.to_owned()).collect();
    let (mut sets, mut done) = (Vec::new(), 0.0);
    for (name, choice) in choices {
        let mut set = ImportedSet { name, textures: Vec::new(), swatch: [0; 3], convention: None };
        for (index, name) in choice.into_values() {
            report(done / chosen.len() as f32)?;
            let source = files.name(index).to_owned();
            let added = files.read(index).and_then(|bytes| set.add(&name, &source, bytes));
            added.map_err(|problem| problem.within(quoted(&source)))?;
            done += 1.0;
        }
        sets.push(set);
    }
    Ok(TextureSets { sets, unused })
}

impl ImportedSet {
    fn add(&mut self, name: &Name, source: &str, bytes: Vec<u8>) -> Result<(), Problem> {
        let decode::Decoded { pixels, ready_as } = decode::decode(&bytes, name.role)?;
        let source_side = pixels.width().max(pixels.height());
        let pixels = encode::reduced(pixels, limits::TEXTURE_PIXELS);
        match name.role {
            TextureRole::Colour => self.swatch = encode::mean_colour(&pixels),
            TextureRole::Normal => self.convention = name.convention.or_else(|| normals::convention(&pixels)),
            _ => {}
        }
        let (extension, bytes) = match ready_as.filter(|_| source_side <= limits::TEXTURE_PIXELS) {
            Some(extension) => (extension, bytes),
            None => ("jpg", encode::jpeg(&pixels)?),
        };
        let (source, size) = (source.into(), pixels.dimensions().into());
        self.textures.push(Texture { role: name.role, source, source_side, extension, size, bytes });
        Ok(())
    }
}

fn choose(files: &Files) -> Result<BTreeMap<String, Choice>, Problem> {
    let mut sets = BTreeMap::<String, Choice>::new();
    for index in 0..files.names().len() {
        let (file, archive) = (files.name(index), files.archive_name(index));
        let alone = || (files.names().len() == 1).then(|| Name::of_lone_image(file));
        let Some(name) = Name::read(file, archive).or_else(alone) else { continue };
        let choice = sets.entry(name.set.clone()).or_default();
        if choice.get(&name.role).is_none_or(|(_, held)| name.rank() < held.rank()) {
            choice.insert(name.role, (index, name));
        }
    }
    sets.retain(|_, choice| choice.contains_key(&TextureRole::Colour));
    for choice in sets.values_mut().filter(|choice| choice.contains_key(&TextureRole::Packed)) {
        // One file to load where there would be two.
        choice.retain(|role, _| !matches!(role, TextureRole::Roughness | TextureRole::Occlusion));
    }
    match sets.len() {
        0 => Err(unreadable(
            "no file is named as a colour map: bring the whole set, with an image such as rock_diff_2k.jpg or Rock_Color.png",
        )),
        many if many > limits::MATERIALS_IN_USE => Err(Problem::limit(format!(
            "the files hold {many} texture sets, over the limit of {}: bring fewer at a time",
            limits::MATERIALS_IN_USE
        ))),
        _ => Ok(sets),
    }
}
