use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, codecs::jpeg::JpegDecoder};
use spawnite_protocol::{Problem, exchange::ImportFormat};

use crate::{
    error::{check_whole, damaged},
    tile::Tile,
};

const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

pub(super) fn read(bytes: &[u8]) -> Result<Tile, Problem> {
    let refusal = |error| damaged("a whole JPEG", error);
    let decoder = JpegDecoder::new(Cursor::new(bytes)).map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    let size = check_whole(width.into(), height.into(), 8, bytes.len() as u64)?;
    check_end(bytes)?;
    let pixels = DynamicImage::from_decoder(decoder).map_err(refusal)?.into_rgb8().into_raw();
    Ok(Tile {
        is_lossy: true,
        ..Tile::of_pixels(ImportFormat::Jpeg, size, 8, 3, |at| u16::from(pixels[at]) * 257)
    })
}

/// The decoder would paint what is missing grey.
pub fn check_end(bytes: &[u8]) -> Result<(), Problem> {
    if memchr::memmem::rfind(bytes, &END_OF_IMAGE) < memchr::memmem::rfind(bytes, &START_OF_SCAN) {
        return Err(damaged("a whole JPEG", "it has no end"));
    }
    Ok(())
}
