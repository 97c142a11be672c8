//! Map tiles that spell each height in red, green and blue.

use std::f64::consts::TAU;

use spawnite_protocol::{
    Problem,
    exchange::{Content, ImportFormat, ImportOptions},
};

use crate::{
    error::unreadable,
    geo::{
        crs::{Crs, Projection, WGS84},
        placement::Placement,
        units::METRE,
    },
    samples::{Samples, grey},
    tile::{Body, Tile},
};

/// Terrarium's red from the deepest trench to the highest peak.
const EARTH: std::ops::RangeInclusive<u8> = 85..=162;
/// The red of a Terrarium tile that lies within 256 m of height, from the shelf to the high plains.
const LOWLAND: std::ops::RangeInclusive<u8> = 126..=140;

pub fn is_one(format: ImportFormat) -> bool {
    matches!(format, ImportFormat::Terrarium | ImportFormat::TerrainRgb)
}

fn metres(format: ImportFormat, [red, green, blue, alpha]: [u8; 4]) -> f32 {
    let whole = f64::from(u32::from_be_bytes([0, red, green, blue]));
    match format {
        _ if alpha == 0 || whole == 0.0 => f32::NAN,
        ImportFormat::Terrarium => (whole / 256.0 - 32768.0) as f32,
        _ => (whole / 10.0 - 10_000.0) as f32,
    }
}

/// Tells such a tile from a picture: its red keeps to the Earth's heights, and steps only where its green wraps.
fn detect(tile: &Tile, name: &str) -> Option<ImportFormat> {
    let Body::Decoded(Samples::Colours(colours)) = &tile.body else { return None };
    let name = name.to_lowercase().replace(['-', '_'], "");
    let named = [("terrarium", ImportFormat::Terrarium), ("terrainrgb", ImportFormat::TerrainRgb)];
    if let Some((_, format)) = named.into_iter().find(|(word, _)| name.contains(word)) {
        return Some(format);
    }
    let is_known = |colour: &&[u8; 4]| colour[3] != 0 && colour[..3] != [0; 3];
    let reds = || colours.iter().filter(is_known).map(|colour| colour[0]);
    let (least, most) = (reds().min()?, reds().max()?);
    if tile.is_lossy || tile.materials.is_some() {
        return None;
    }
    if least >= 1 && most <= 2 {
        return Some(ImportFormat::TerrainRgb);
    }
    let pairs = colours.chunks(tile.size[0]).flat_map(|row| row.windows(2));
    let steps = pairs.filter(|pair| pair[0][0].abs_diff(pair[1][0]) == 1);
    let wraps = |pair: &[[u8; 4]]| {
        (pair[0][0] < pair[1][0]) == (pair[0][1] > pair[1][1]) && pair[0][1].abs_diff(pair[1][1]) > 64
    };
    let (all, wrapped) =
        steps.fold((0, 0), |(all, wrapped), pair| (all + 1, wrapped + usize::from(wraps(pair))));
    let is_terrarium = if least == most {
        LOWLAND.contains(&least)
    } else {
        EARTH.contains(&least) && EARTH.contains(&most) && wrapped * 2 > all
    };
    is_terrarium.then_some(ImportFormat::Terrarium)
}

/// Turns a picture into heights if it is such a tile.
pub(super) fn decode(tile: Tile, name: &str, options: &ImportOptions) -> Result<Tile, Problem> {
    let format = match (options.format, options.content) {
        (Some(format), _) => is_one(format).then_some(format),
        (None, Some(Content::Colours | Content::Splat)) => None,
        (None, _) => detect(&tile, name),
    };
    let heights = match (format, &tile.body) {
        (Some(_), _) if tile.is_lossy && tile.format == ImportFormat::Webp => {
            return Err(unreadable(
                "it is a lossy WebP, which has ruined its heights: download it lossless, or as a PNG",
            ));
        }
        (Some(format), Body::Decoded(Samples::Colours(colours))) => {
            colours.iter().map(|&it| metres(format, it)).collect()
        }
        (Some(format), Body::Decoded(Samples::Levels(levels))) => {
            levels.iter().map(|&it| metres(format, grey(it))).collect()
        }
        _ => return Ok(tile),
    };
    let (placement, crs) = match tile.placement {
        None => (placement_of(name, tile.size), Some(Ok(Crs::new(Projection::WebMercator, METRE)))),
        own => (own, tile.crs),
    };
    let body = Body::Decoded(Samples::Heights(heights));
    let band_unit = Some("m".into());
    Ok(Tile { placement, crs, band_unit, ..Tile::new(format.unwrap_or(tile.format), tile.size, 24, body) })
}

/// From the zoom, the column and the row at the end of a name, as in `12/654/1583.png` or `dem-12-654-1583@2x.webp`.
fn placement_of(name: &str, [width, height]: [usize; 2]) -> Option<Placement> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).split('@').next()?;
    let mut numbers = stem.rsplit(['/', '\\', '-', '_', '.']).map(|part| part.parse::<u32>().ok());
    let [row, column, zoom] = [numbers.next()??, numbers.next()??, numbers.next()??];
    let tiles =
        1_u32.checked_shl(zoom).filter(|&tiles| zoom <= 24 && column.max(row) < tiles && width == height)?;
    // Some services add a border from the neighbours, as in 514 or 516 pixels.
    let inner = 1 << width.ilog2();
    let border = Some(width - inner).filter(|extra| [0, 2, 4].contains(extra))? / 2;
    let (world, first) = (TAU * WGS84.radius, 0.5 - border as f64);
    let (side, step) = (world / f64::from(tiles), world / f64::from(tiles) / inner as f64);
    let [x, y] = [column, row].map(|index| f64::from(index) * side + first * step - world / 2.0);
    Some(Placement::north_up(Some([x, -y]), [step; 2]))
}
