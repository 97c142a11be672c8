//! The materials that some surfaces use, with their textures' images.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;
use spawnite_protocol::Problem;

use super::{data::Data, faults::broken};
use crate::{Appearance, Image, ImageFormat, Surface, Texture, renumber_textures};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tables {
    materials: Vec<Value>,
    textures: Vec<Value>,
    samplers: Vec<Value>,
}

/// A texture whose image cannot be had is left out of its material.
pub fn dress(data: &Data, json: &[u8], mut surfaces: Vec<Surface>) -> Result<Appearance, Problem> {
    let tables: Tables = serde_json::from_slice(json).map_err(broken)?;
    let (mut materials, mut textures, mut images) = (Vec::new(), Vec::new(), Vec::new());
    let (mut material_numbers, mut image_numbers) = (HashMap::new(), HashMap::new());
    let mut image = |index: usize| {
        *image_numbers.entry(index).or_insert_with(|| {
            images.push(image_of(data, index)?);
            Some(images.len() - 1)
        })
    };
    let mut texture = |index: usize| {
        let (own, number) = (tables.textures.get(index)?, |value: &Value| Some(value.as_u64()? as usize));
        // A PNG or a JPEG first, since every importer reads those.
        let extensions =
            [ImageFormat::WebP, ImageFormat::Ktx2].into_iter().filter_map(ImageFormat::extension);
        let holders = [own].into_iter().chain(extensions.map(|name| &own["extensions"][name]));
        let image = holders.filter_map(|it| number(&it["source"])).find_map(&mut image)?;
        let sampler = number(&own["sampler"]).and_then(|it| tables.samplers.get(it));
        textures.push(Texture { image, sampler: sampler.filter(|it| it.is_object()).cloned() });
        Some(textures.len() - 1)
    };
    for surface in &mut surfaces {
        let Some(index) = surface.material else { continue };
        surface.material = *material_numbers.entry(index).or_insert_with(|| {
            let mut material = tables.materials.get(index).filter(|it| it.is_object())?.clone();
            // Others may point into tables that are not copied.
            if let Some(Value::Object(extensions)) = material.get_mut("extensions") {
                extensions.retain(|name, _| name.starts_with("KHR_materials_"));
            }
            renumber_textures(&mut material, &mut texture);
            materials.push(material);
            Some(materials.len() - 1)
        });
    }
    Ok(Appearance { surfaces, materials, textures, images })
}

fn image_of(data: &Data, index: usize) -> Option<Image> {
    let bytes = data.image(index)?;
    Some(Image { format: ImageFormat::of(&bytes)?, bytes })
}
