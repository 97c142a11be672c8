use std::io::{BufRead, BufReader, Cursor, Seek};

use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Limits, Transformations};
use spawnite_protocol::{
    Problem,
    exchange::{ByteOrder, ImportFormat},
    limits,
};

use super::binary::{SampleType, Widened};
use crate::{
    error::{check_streamed, check_whole, damaged, unwritten},
    samples::Samples,
    source::InputFile,
    tile::{Body, Reader, Tile},
    window::{Sink, Window},
};

/// Text chunks, holding JSON, by which our own files come back as they left.
pub const RANGE_KEY: &str = "spawnite:range";
pub const MATERIALS_KEY: &str = "spawnite:materials";
/// For a row and the chunks beside the pixels.
const DECODER_BYTES: usize = 64 << 20;

fn refusal(error: png::DecodingError) -> Problem {
    damaged("a whole PNG", error)
}

fn decoder<R: BufRead + Seek>(source: R) -> Decoder<R> {
    let mut decoder = Decoder::new_with_limits(source, Limits { bytes: DECODER_BYTES });
    decoder.set_transformations(Transformations::EXPAND);
    decoder
}

pub(super) fn open(mut file: InputFile) -> Result<Tile, Problem> {
    let header = decoder(BufReader::new(file.at(0)?)).read_header_info().map_err(refusal)?.clone();
    let (width, height, bits) =
        (u64::from(header.width), u64::from(header.height), header.bits_per_pixel() as u64);
    if width * height <= limits::IMPORT_SAMPLES as u64
        || header.color_type != ColorType::Grayscale
        || header.interlaced
    {
        let size = check_whole(width, height, bits, file.length)?;
        return read_whole(file.all_bytes()?, size);
    }
    let size = check_streamed(width, height, bits, file.length)?;
    Ok(match bits {
        16 => Tile::new(ImportFormat::Png, size, 16, Body::Levels(Box::new(GreyRows(file, SampleType::U16)))),
        _ => {
            let levels = Widened(Box::new(GreyRows(file, SampleType::U8)));
            Tile::new(ImportFormat::Png, size, 8, Body::Levels(Box::new(levels)))
        }
    })
}

fn read_whole(bytes: Vec<u8>, size: [usize; 2]) -> Result<Tile, Problem> {
    let mut reader = decoder(Cursor::new(&bytes)).read_info().map_err(refusal)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(refusal)?;
    reader.finish().map_err(refusal)?;

    let (format, channels) = (ImportFormat::Png, frame.color_type.samples());
    let note =
        |key| reader.info().utf8_text.iter().find(|it| it.keyword == key && !it.compressed)?.get_text().ok();
    let materials = note(MATERIALS_KEY).and_then(|text| serde_json::from_str(&text).ok());
    let range = note(RANGE_KEY).and_then(|text| serde_json::from_str(&text).ok());
    let tile = match frame.bit_depth {
        // A splat map's weights may happen to be grey.
        BitDepth::Eight if materials.is_some() && channels == 4 => {
            Tile::new(format, size, 8, Body::Decoded(Samples::Colours(pixels.as_chunks().0.into())))
        }
        BitDepth::Sixteen => {
            let pairs = pixels.as_chunks().0;
            Tile::of_pixels(format, size, 16, channels, |at| u16::from_be_bytes(pairs[at]))
        }
        _ => Tile::of_pixels(format, size, 8, channels, |at| u16::from(pixels[at]) * 257),
    };
    drop(reader);
    let png = matches!(tile.body, Body::Decoded(Samples::Levels(_))).then_some(bytes);
    Ok(Tile { range, materials, png, ..tile })
}

/// A grey PNG that is too large to hold.
struct GreyRows(InputFile, SampleType);

impl Reader for GreyRows {
    fn read(&mut self, window: &Window, sink: &mut Sink) -> Result<(), Problem> {
        let mut reader = decoder(BufReader::new(self.0.at(0)?)).read_info().map_err(refusal)?;
        let stride = reader.output_color_type().0.samples() * self.1.bytes();
        let mut values = vec![0.0; window.columns.len()];
        for row in 0..window.rows.end {
            let bytes = reader.next_row().map_err(refusal)?;
            let bytes = bytes.as_ref().and_then(|bytes| bytes.data().get(window.columns.start * stride..));
            let bytes = bytes.ok_or_else(|| damaged("a whole PNG", format!("it has no row {row}")))?;
            if window.rows.contains(&row) {
                self.1.decode(ByteOrder::Big, bytes, stride, &mut values);
                sink(window.columns.start, row, &mut values);
            }
        }
        Ok(())
    }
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
