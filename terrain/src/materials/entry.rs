//! One entry of `materials`: what makes it valid, and what it does to the material beneath it.

use spawnite_protocol::{
    Problem,
    json::Misfit,
    map_file::{Animation, MaterialEntry},
    surface::Material,
    wording::quoted,
};

use super::{built_in, colour::Colour};
use crate::library::check_public_path;

pub fn check(name: &str, entry: &MaterialEntry) -> Result<(), Misfit> {
    let at = |keys: &[&str], problem| Misfit::at(&[&["materials", name], keys].concat(), problem);
    crate::map::check_name("a material", name).map_err(|problem| at(&[], problem))?;
    if entry.from.is_some() && built_in::material(name).is_some() {
        let detail = format!(
            "{name} is built in, so it cannot be made from another: leave from out, or choose a new name"
        );
        return Err(at(&["from"], Problem::invalid(detail)));
    }
    let cover_colour = entry.cover.as_ref().and_then(|cover| cover.colour.as_ref());
    for (keys, colour) in [(&["tint"][..], entry.tint.as_ref()), (&["cover", "colour"], cover_colour)] {
        if let Some(colour) = colour.filter(|colour| Colour::parse(colour).is_none()) {
            return Err(at(
                keys,
                Problem::invalid(format!("{} is no colour: write one as \"#8fbf5a\"", quoted(colour))),
            ));
        }
    }
    entry.texture.as_deref().map_or(Ok(()), check_public_path).map_err(|problem| at(&["texture"], problem))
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
