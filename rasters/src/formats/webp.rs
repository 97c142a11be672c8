use std::io::Cursor;

use image_webp::WebPDecoder;
use spawnite_protocol::{Problem, exchange::ImportFormat};

use crate::{
    error::{check_whole, damaged},
    tile::Tile,
};

pub(super) fn read(bytes: &[u8]) -> Result<Tile, Problem> {
    let refusal = |error| damaged("a whole WebP", error);
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(refusal)?;
    let stated = bytes.get(4..).and_then(<[u8]>::first_chunk).map_or(0, |length| u32::from_le_bytes(*length));
    if (bytes.len() as u64) < u64::from(stated) + 8 {
        return Err(damaged("a whole WebP", "it is shorter than its header says"));
    }
    let (width, height) = decoder.dimensions();
    // A tile of open sea packs into a few bytes, so small pictures are not held to their length.
    let size = check_whole(width.into(), height.into(), 32, (bytes.len() as u64).max(4096))?;
    let mut pixels = vec![0; decoder.output_buffer_size().unwrap_or_default()];
    decoder.read_image(&mut pixels).map_err(refusal)?;
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let tile = Tile::of_pixels(ImportFormat::Webp, size, 8, channels, |at| u16::from(pixels[at]) * 257);
    Ok(Tile { is_lossy: decoder.is_lossy(), ..tile })
}
