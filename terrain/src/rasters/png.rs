use std::io::Cursor;

use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Limits, Transformations};
use spawnite_protocol::{Problem, exchange::ImportFormat};

use super::{Decoded, Samples, check_claim, damaged, unwritten};

/// Text chunks, holding JSON, by which our own files come back as they left.
pub const RANGE_KEY: &str = "spawnite:range";
pub const MATERIALS_KEY: &str = "spawnite:materials";
/// For a row and the chunks beside the pixels.
const DECODER_BYTES: usize = 64 << 20;

pub(super) fn read(bytes: &[u8]) -> Result<Decoded, Problem> {
    let refusal = |error| damaged("a whole PNG", error);
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: DECODER_BYTES });
    decoder.set_transformations(Transformations::EXPAND);
    let header = decoder.read_header_info().map_err(refusal)?;
    let shape =
        check_claim(header.width.into(), header.height.into(), header.bits_per_pixel() as u64, bytes)?;
    let mut reader = decoder.read_info().map_err(refusal)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let spec = reader.next_frame(&mut pixels).map_err(refusal)?;
    reader.finish().map_err(refusal)?;

    let (count, channels) = (shape.0 * shape.1, spec.color_type.samples());
    let note =
        |key| reader.info().utf8_text.iter().find(|it| it.keyword == key && !it.compressed)?.get_text().ok();
    let materials = note(MATERIALS_KEY).and_then(|text| serde_json::from_str(&text).ok());
    let (bits, samples) = match spec.bit_depth {
        // A splat map's weights may happen to be grey.
        BitDepth::Eight if materials.is_some() && channels == 4 => {
            (8, Samples::Colours(pixels.as_chunks().0.into()))
        }
        BitDepth::Sixteen => {
            let pairs = pixels.as_chunks().0;
            (16, Samples::of_pixels(count, channels, |at| u16::from_be_bytes(pairs[at])))
        }
        _ => (8, Samples::of_pixels(count, channels, |at| u16::from(pixels[at]) * 257)),
    };
    Ok(Decoded {
        range: note(RANGE_KEY).and_then(|text| serde_json::from_str(&text).ok()),
        materials,
        ..Decoded::new(ImportFormat::Png, shape, bits, samples)
    })
}

/// A text chunk's key and its JSON.
pub type Note = (&'static str, serde_json::Value);

pub fn write_levels(width: usize, levels: &[u16], note: Option<Note>) -> Result<Vec<u8>, Problem> {
    let bytes: Vec<u8> = levels.iter().flat_map(|level| level.to_be_bytes()).collect();
    write((width, levels.len() / width), (ColorType::Grayscale, BitDepth::Sixteen), &bytes, note)
}

/// An image of one channel or of four.
pub fn write_bytes(
    (width, height): (usize, usize),
    bytes: &[u8],
    note: Option<Note>,
) -> Result<Vec<u8>, Problem> {
    let colour = if bytes.len() == width * height { ColorType::Grayscale } else { ColorType::Rgba };
    write((width, height), (colour, BitDepth::Eight), bytes, note)
}

fn write(
    (width, height): (usize, usize),
    (colour, depth): (ColorType, BitDepth),
    bytes: &[u8],
    note: Option<Note>,
) -> Result<Vec<u8>, Problem> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    // The low bytes of heights are noise, which a slower search would not pack any better.
    encoder.set_compression(if depth == BitDepth::Sixteen {
        Compression::Fast
    } else {
        Compression::Balanced
    });
    if let Some((key, json)) = note {
        encoder.add_itxt_chunk(key.into(), json.to_string()).map_err(unwritten)?;
    }
    let mut writer = encoder.write_header().map_err(unwritten)?;
    writer.write_image_data(bytes).and_then(|()| writer.finish()).map_err(unwritten)?;
    Ok(file)
}
