//! A module for each format. Each opens a file as a [`Tile`].

pub mod asc;
mod bil;
mod binary;
mod bt;
pub mod detect;
pub mod exr;
pub mod jpeg;
mod numbers;
pub mod png;
mod raw;
mod terragen;
pub mod tiff;
pub mod web_tiles;
mod webp;
mod xyz;

use spawnite_protocol::{
    Problem,
    exchange::{ImportFormat, ImportOptions},
};

use crate::{
    error::{damaged, unreadable},
    geo::{crs::Crs, placement::Placement},
    source::{InputFile, Sidecars},
    tile::{Body, Tile},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Import,
    /// As the base of a stored map, whose ground may never change.
    Stored,
}

pub fn open(
    mut file: InputFile,
    sidecars: &Sidecars,
    options: &ImportOptions,
    reading: Reading,
) -> Result<Tile, Problem> {
    let name = file.name.clone().unwrap_or_default();
    let mut tile = match detect::format_of(&mut file, sidecars.header.is_some(), options)? {
        ImportFormat::Png => png::open(file),
        ImportFormat::Jpeg => jpeg::read(&file.all_bytes()?),
        ImportFormat::Webp => webp::read(&file.all_bytes()?),
        ImportFormat::Exr => exr::read(&file.all_bytes()?),
        ImportFormat::Tiff => tiff::open(file, sidecars.world.is_some(), reading),
        ImportFormat::R8 => raw::open_r8(file, options),
        ImportFormat::R16 => raw::open_r16(file, options),
        ImportFormat::R32 => raw::open_r32(file, options),
        ImportFormat::Hgt => raw::open_hgt(file, options),
        ImportFormat::Asc => asc::open(file, options),
        ImportFormat::Xyz => xyz::open(file, options),
        ImportFormat::Bil => bil::open(file, sidecars.header.as_deref(), options),
        ImportFormat::Bt => bt::open(file, sidecars.projection.as_deref()),
        ImportFormat::Terragen => terragen::open(file),
        ImportFormat::Terrarium | ImportFormat::TerrainRgb => {
            Err(damaged("a PNG, a WebP or a TIFF", "it is none"))
        }
    }?;
    if let Some(world) = sidecars.world.as_deref().filter(|_| tile.placement.is_none()) {
        let placement = Placement::from_world_file(world);
        tile.placement =
            Some(placement.ok_or_else(|| unreadable("its world file is not six numbers: mend it"))?);
    }
    // The usual mark for a void, which many files use and do not declare.
    if reading == Reading::Import && matches!(tile.body, Body::Heights(_)) {
        tile.no_data = tile.no_data.or(Some(-9999.0));
    }
    tile.crs = tile.crs.or_else(|| sidecars.projection.as_deref().map(Crs::from_prj));
    web_tiles::decode(tile, &name, options)
}
