//! One entry of `materials`: what makes it valid, and what it does to the material beneath it.

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem,
    json::ValidationError,
    map_file::{Animation, MaterialEntry, TEXTURE_FIELDS},
    surface::Material,
    wording::quoted,
};

use super::{built_in, colour::Colour};
use crate::{check_public_path, units::json_number};

pub fn check(name: &str, entry: &MaterialEntry) -> Result<(), ValidationError> {
    let at = |keys: &[&str], problem| ValidationError::at(&[&["materials", name], keys].concat(), problem);
    crate::names::check_name("a material", name).map_err(|problem| at(&[], problem))?;
    if entry.from.is_some() && built_in::material(name).is_some() {
        let detail = format!(
            "{name} is built in, so it cannot be made from another: leave from out, or choose a new name"
        );
        return Err(at(&["from"], Problem::invalid(detail)));
    }
    let cover_colour = entry.cover.as_ref().and_then(|cover| cover.colour.as_ref());
    for (keys, colour) in [
        (&["tint"][..], entry.tint.as_ref()),
        (&["swatch"], entry.swatch.as_ref()),
        (&["cover", "colour"], cover_colour),
    ] {
        if let Some(colour) = colour.filter(|colour| Colour::parse(colour).is_none()) {
            return Err(at(
                keys,
                Problem::invalid(format!("{} is no colour: write one as \"#8fbf5a\"", quoted(colour))),
            ));
        }
    }
    TEXTURE_FIELDS.into_iter().zip(entry.textures()).try_for_each(|(field, path)| {
        path.as_deref().map_or(Ok(()), check_public_path).map_err(|problem| at(&[field], problem))
    })
}

/// Lays an entry's fields over a material.
pub fn apply(entry: &MaterialEntry, material: &mut Material) {
    fn take<T: Clone>(held: &mut T, given: &Option<T>) {
        if let Some(given) = given {
            held.clone_from(given);
        }
    }
    take(&mut material.tint, &entry.tint);
    take(&mut material.tint_amount, &entry.tint_amount);
    take(&mut material.tile, &entry.tile);
    take(&mut material.bumps, &entry.bumps);
    take(&mut material.sharpness, &entry.sharpness);
    take(&mut material.hex_tiling, &entry.hex_tiling);
    take(&mut material.rotate, &entry.rotate);
    take(&mut material.wet, &entry.wet);
    take(&mut material.texture, &entry.texture.clone().map(Some));
    take(&mut material.normal_texture, &entry.normal_texture.clone().map(Some));
    take(&mut material.normal_convention, &entry.normal_convention.map(Some));
    take(&mut material.height_texture, &entry.height_texture.clone().map(Some));
    take(&mut material.roughness_texture, &entry.roughness_texture.clone().map(Some));
    take(&mut material.occlusion_texture, &entry.occlusion_texture.clone().map(Some));
    take(&mut material.given_swatch, &entry.swatch.clone().map(Some));
    take(&mut material.swatch, &entry.swatch);
    if let Some(given) = entry.animate {
        let held = material.animate.unwrap_or_default();
        material.animate = Some(Animation {
            scroll: given.scroll.or(held.scroll),
            frames: given.frames.or(held.frames),
            frame_time: given.frame_time.or(held.frame_time),
        });
    }
    if let Some(given) = &entry.cover {
        let cover = material.cover.get_or_insert_with(built_in::plain_cover);
        take(&mut cover.kind, &given.kind);
        take(&mut cover.density, &given.density);
        take(&mut cover.height, &given.height);
        take(&mut cover.colour, &given.colour);
        take(&mut cover.sway, &given.sway);
    }
}

/// An entry that looks as a material does now, whatever becomes of the entries that it was made from.
pub fn copy_of(material: &Material) -> Value {
    let settings = |it: &Material| {
        let cover = it.cover.as_ref().map(|cover| {
            // A colour that was left out goes on following the tint.
            let colour = Some(&cover.colour).filter(|colour| !colour.is_empty() && **colour != it.swatch);
            json!({
                "density": json_number(cover.density), "height": json_number(cover.height), "colour": colour,
                "sway": cover.sway,
            })
        });
        json!({
            "tint": it.tint, "tintAmount": json_number(it.tint_amount), "tile": json_number(it.tile),
            "bumps": json_number(it.bumps), "sharpness": json_number(it.sharpness), "hexTiling": it.hex_tiling,
            "rotate": it.rotate, "wet": it.wet, "animate": it.animate, "texture": it.texture,
            "normalTexture": it.normal_texture, "normalConvention": it.normal_convention,
            "heightTexture": it.height_texture, "roughnessTexture": it.roughness_texture,
            "occlusionTexture": it.occlusion_texture, "swatch": it.given_swatch, "cover": cover,
        })
    };
    let plain = built_in::material(&material.built_in).as_ref().map(settings).unwrap_or_default();
    let mut entry = json!({ "from": format!("{}{}", built_in::UNCHANGED, material.built_in) });
    for (key, value) in settings(material).as_object_mut().into_iter().flatten() {
        if *value != plain[key] {
            value.as_object_mut().into_iter().for_each(|parts| parts.retain(|_, part| !part.is_null()));
            entry[key] = value.take();
        }
    }
    entry
}

/// Fills in what follows from the settings, once every entry has had its say.
pub fn finish(material: &mut Material) {
    if let Some((swatch, tint)) = Colour::parse(&material.swatch).zip(Colour::parse(&material.tint)) {
        (material.swatch, material.tint) =
            (swatch.tinted(tint, material.tint_amount).to_string(), tint.to_string());
    }
    if let Some(cover) = &mut material.cover {
        cover.colour =
            Colour::parse(&cover.colour).map_or_else(|| material.swatch.clone(), |colour| colour.to_string());
    }
    if let Some(Animation { frames: Some(_), frame_time, .. }) = &mut material.animate {
        frame_time.get_or_insert(0.1);
    }
}
