//! The ground's colours as a PNG, a texel to a cell.

use std::io::Write;

use rayon::prelude::*;

use super::Piece;
use crate::{
    Map,
    grid::{TILE, TileIndex},
    progress::Steps,
    surface::Shown,
};

/// Takes one step for each row of tiles, and holds only that row uncompressed.
pub fn encode(map: &Map, steps: &Steps) -> Piece {
    let size = map.grid_spec().cell_count();
    let write = || -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size.columns as u32, size.rows as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        for row in 0..size.in_tiles().rows {
            steps.advance();
            stream.write_all(texels(map, row).as_flattened())?;
        }
        stream.finish()?;
        writer.finish()?;
        Ok(bytes)
    };
    write().expect("memory takes every write").into()
}

/// The colours of one row of tiles.
fn texels(map: &Map, row: usize) -> Vec<[u8; 3]> {
    let (size, catalogue) = (map.grid_spec().cell_count(), &map.evaluator.catalogue);
    let tiles: Vec<_> = (0..size.in_tiles().columns)
        .into_par_iter()
        .map(|column| map.shown(TileIndex { row, column }))
        .collect();
    let swatches: Vec<[u8; 3]> = catalogue.iter().map(|(id, _)| catalogue.swatch(id)).collect();
    let colour = |cell: &Shown| -> [u8; 3] {
        let (blend, [base, overlay]) =
            (u16::from(cell.blend), [cell.material, cell.overlay].map(|id| swatches[usize::from(id.0)]));
        std::array::from_fn(|part| {
            ((u16::from(base[part]) * (100 - blend) + u16::from(overlay[part]) * blend + 50) / 100) as u8
        })
    };
    let mut texels = vec![[0; 3]; size.columns * TILE.min(size.rows - row * TILE)];
    for (line, texels) in texels.chunks_mut(size.columns).enumerate() {
        for (texels, tile) in texels.chunks_mut(TILE).zip(&tiles) {
            for (texel, cell) in texels.iter_mut().zip(&tile[line]) {
                *texel = if cell.blend == 0 { swatches[usize::from(cell.material.0)] } else { colour(cell) };
            }
        }
    }
    texels
}
