//! The ground's colours, a texel to a cell, as a PNG whose bands are compressed apart. An edit then
//! compresses only its own band again, which no encoder offers.

use std::{io::Write, sync::Arc};

use flate2::{Compression, Crc, write::DeflateEncoder};

use super::Piece;
use crate::{
    Map,
    grid::{TILE, TileIndex},
    surface::Shown,
};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const EIGHT_BIT_RGB: [u8; 5] = [8, 2, 0, 0, 0];
const UNFILTERED: u8 = 0;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const ADLER_BASE: u64 = 65521;

/// The rows of a band, all within one row of tiles.
pub const BAND_ROWS: usize = TILE / 4;

pub struct Band {
    chunk: Piece,
    checksum: u32,
    length: u64,
}

impl Band {
    pub fn of(map: &Map, number: usize) -> Self {
        let (top, row) = (number * BAND_ROWS, number * BAND_ROWS / TILE);
        let (side, catalogue) = (map.grid_spec().cells_per_side(), &map.plan.catalogue);
        let tiles: Vec<_> =
            (0..side.div_ceil(TILE)).map(|column| map.shown(TileIndex { row, column })).collect();
        let swatches: Vec<[u8; 3]> = catalogue.iter().map(|(id, _)| catalogue.swatch(id)).collect();
        let colour = |cell: &Shown| -> [u8; 3] {
            let (blend, [base, overlay]) =
                (u16::from(cell.blend), [cell.material, cell.overlay].map(|id| swatches[usize::from(id.0)]));
            std::array::from_fn(|part| {
                ((u16::from(base[part]) * (100 - blend) + u16::from(overlay[part]) * blend + 50) / 100) as u8
            })
        };
        let mut rows = vec![UNFILTERED; (1 + 3 * side) * BAND_ROWS.min(side - top)];
        for (line, bytes) in rows.chunks_mut(1 + 3 * side).enumerate() {
            for (texels, tile) in bytes[1..].as_chunks_mut::<3>().0.chunks_mut(TILE).zip(&tiles) {
                for (texel, cell) in texels.iter_mut().zip(&tile[top % TILE + line]) {
                    *texel =
                        if cell.blend == 0 { swatches[usize::from(cell.material.0)] } else { colour(cell) };
                }
            }
        }
        // A flush ends on a whole byte and leaves the stream open, so the next band can follow.
        let mut deflated = DeflateEncoder::new(Vec::new(), Compression::fast());
        deflated.write_all(&rows).and_then(|()| deflated.flush()).expect("memory takes every write");
        Self {
            chunk: chunk(b"IDAT", deflated.get_ref()).into(),
            checksum: adler2::adler32_slice(&rows),
            length: rows.len() as u64,
        }
    }
}

pub fn pieces(side: usize, bands: &[Arc<Band>]) -> Vec<Piece> {
    let side = (side as u32).to_be_bytes();
    let head = [
        SIGNATURE,
        &chunk(b"IHDR", &[&side[..], &side, &EIGHT_BIT_RGB].concat()),
        &chunk(b"IDAT", &ZLIB_HEADER),
    ]
    .concat();
    let checksum = bands.iter().fold(1, |before, band| joined_checksum(before, band));
    let tail =
        [chunk(b"IDAT", &[&LAST_BLOCK[..], &checksum.to_be_bytes()].concat()), chunk(b"IEND", &[])].concat();
    [head.into()]
        .into_iter()
        .chain(bands.iter().map(|band| band.chunk.clone()))
        .chain([tail.into()])
        .collect()
}

/// The Adler-32 of some bytes and then a band's.
fn joined_checksum(before: u32, band: &Band) -> u32 {
    let halves = |checksum: u32| (u64::from(checksum & 0xffff), u64::from(checksum >> 16));
    let ((sum, sums), (own_sum, own_sums)) = (halves(before), halves(band.checksum));
    let carried = sum + ADLER_BASE - 1;
    ((((sums + own_sums + band.length * carried) % ADLER_BASE) << 16) | ((carried + own_sum) % ADLER_BASE))
        as u32
}

fn chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let mut crc = Crc::new();
    crc.update(kind);
    crc.update(data);
    [&(data.len() as u32).to_be_bytes()[..], kind, data, &crc.sum().to_be_bytes()].concat()
}
