//! TIFF and GeoTIFF. The tiff crate reads the tags and decodes pictures. Heights are decoded in `chunks`, since that
//! crate reads neither masks, sparse tiles, LERC, nor part of a strip.

mod chunks;
mod codecs;
mod geo_keys;

use std::io::Cursor;

use chunks::Chunks;
use geo_keys::GeoTags;
use spawnite_protocol::{
    Problem,
    exchange::{ByteOrder, ImportFormat},
    limits,
};
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, DecodingResult, Limits},
    encoder::{TiffEncoder, colortype::Gray32Float},
    tags::Tag,
};

use super::{
    Reading,
    binary::{Layout, SampleType, Widened},
};
use crate::{
    error::{check_sides, check_whole, damaged, unreadable, unwritten},
    source::{InputFile, Source},
    tile::{Body, Reader, Tile},
    window::{Sink, Window},
};

type Tiff<'a> = Decoder<&'a mut dyn Source>;

const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
const RGB: u16 = 2;
const FULL_SIZE_MASK: u32 = 4;
/// Enough to list a million tiles.
const MAX_TAG_BYTES: usize = 48 << 20;
/// A mask comes before the overviews or after them.
const MAX_DIRECTORIES: usize = 64;

/// Unsigned samples are levels from black to white, except in a GeoTIFF, where they are heights.
pub(super) fn open(mut file: InputFile, has_world_file: bool, reading: Reading) -> Result<Tile, Problem> {
    let length = file.length;
    let mut room = Limits::default();
    room.decoding_buffer_size = MAX_TAG_BYTES;
    let mut tiff = Decoder::new(file.at(0)?).map_err(refusal)?.with_limits(room);
    let (width, height) = tiff.dimensions().map_err(refusal)?;
    let size = check_sides(width.into(), height.into())?;
    let tags = GeoTags::read(&mut tiff, reading)?;
    let colour = tiff.get_tag_unsigned(Tag::PhotometricInterpretation).map_err(refusal)?;
    let extra = tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).map_err(refusal)?.unwrap_or_default();
    let mut chunks = Chunks::new(&mut tiff, length)?;
    let Some(sample) = chunks.sample else { return Err(unsupported("its samples are single bits")) };
    let is_survey = tags.is_survey(reading) || has_world_file;
    let is_unsigned = matches!(sample, SampleType::U8 | SampleType::U16);

    let mut tile = if is_unsigned && chunks.bands >= 3 && (colour != BLACK_IS_ZERO || chunks.bands <= 4) {
        check_whole(
            width.into(),
            height.into(),
            u64::from(sample.bits()) * chunks.bands as u64,
            length.max(4096),
        )?;
        if colour == RGB && chunks.needs_own_decoder() {
            drop(tiff);
            picture_by_bands(&mut file, &chunks, size)?
        } else {
            picture(tiff, size, length)?
        }
    } else if ![WHITE_IS_ZERO, BLACK_IS_ZERO, RGB].contains(&colour) {
        return Err(unsupported("its pixels are neither grey nor RGB"));
    } else if colour == WHITE_IS_ZERO || !chunks.is_decodable() {
        check_whole(width.into(), height.into(), u64::from(sample.bits()) * chunks.bands as u64, length)?;
        whole_band(tiff, size, sample, is_unsigned && !is_survey, length)?
    } else {
        let mask = match reading {
            Reading::Stored => None,
            Reading::Import if extra.last().is_some_and(|kind| [1, 2].contains(kind)) && chunks.bands > 1 => {
                Some((chunks.clone(), chunks.bands - 1))
            }
            Reading::Import => find_mask(&mut tiff, (width, height), length)?.map(|mask| (mask, 0)),
        };
        drop(tiff);
        if reading == Reading::Stored {
            chunks.read_sparse_as_data(length);
        }
        let reader = Box::new(BandReader { file, chunks, mask });
        let body = match sample {
            SampleType::U8 if !is_survey => Body::Levels(Box::new(Widened(reader))),
            SampleType::U16 if !is_survey => Body::Levels(reader),
            _ => Body::Heights(reader),
        };
        Tile::new(ImportFormat::Tiff, size, sample.bits(), body)
    };
    tags.describe(&mut tile, reading);
    Ok(tile)
}

fn find_mask(tiff: &mut Tiff, size: (u32, u32), length: u64) -> Result<Option<Chunks>, Problem> {
    for _ in 0..MAX_DIRECTORIES {
        if !tiff.more_images() {
            break;
        }
        tiff.next_image().map_err(refusal)?;
        let kind = tiff.find_tag_unsigned(Tag::NewSubfileType).map_err(refusal)?;
        if kind == Some(FULL_SIZE_MASK) && tiff.dimensions().map_err(refusal)? == size {
            return Chunks::new(tiff, length).map(Some);
        }
    }
    Ok(None)
}

/// The first band, with a void wherever a mask's band is 0.
struct BandReader {
    file: InputFile,
    chunks: Chunks,
    mask: Option<(Chunks, usize)>,
}

impl Reader for BandReader {
    fn read(&mut self, window: &Window, sink: &mut Sink) -> Result<(), Problem> {
        let Some((mask, band)) = &self.mask else { return self.chunks.read(&mut self.file, 0, window, sink) };
        for rows in self.chunks.strips(window) {
            let (strip, width) = (Window { rows, ..window.clone() }, window.columns.len());
            let at =
                |column: usize, row: usize| (row - strip.rows.start) * width + column - strip.columns.start;
            let mut has_data = vec![false; strip.area()];
            mask.read(&mut self.file, *band, &strip, &mut |column, row, run| {
                has_data[at(column, row)..]
                    .iter_mut()
                    .zip(run)
                    .for_each(|(has_data, value)| *has_data = *value > 0.0);
            })?;
            self.chunks.read(&mut self.file, 0, &strip, &mut |column, row, run| {
                let voids =
                    run.iter_mut().zip(&has_data[at(column, row)..]).filter(|(_, has_data)| !**has_data);
                voids.for_each(|(void, _)| *void = f32::NAN);
                sink(column, row, run);
            })?;
        }
        Ok(())
    }
}

/// The samples of all channels, and the count of channels.
fn decode_whole(mut tiff: Tiff, size: [usize; 2], length: u64) -> Result<(DecodingResult, usize), Problem> {
    let channels = match tiff.colortype().map_err(refusal)? {
        ColorType::Gray(_) => 1,
        ColorType::GrayA(_) => 2,
        ColorType::RGB(_) => 3,
        ColorType::RGBA(_) => 4,
        ColorType::Multiband { num_samples: bands @ 1..=4, .. } => bands.into(),
        other => return Err(unsupported(format!("its pixels are {other:?}"))),
    };
    let mut room = Limits::default();
    (room.decoding_buffer_size, room.intermediate_buffer_size) =
        (limits::IMPORT_SAMPLES * 16, length as usize);
    let bytes_each = usize::from(tiff.colortype().map_err(refusal)?.bit_depth() / 8);
    let mut pixels = tiff.with_limits(room).read_image().map_err(refusal)?;
    if pixels.as_buffer(0).byte_len() != size[0] * size[1] * channels * bytes_each {
        return Err(unsupported("its channels lie in planes of their own"));
    }
    Ok((pixels, channels))
}

fn picture(tiff: Tiff, size: [usize; 2], length: u64) -> Result<Tile, Problem> {
    match decode_whole(tiff, size, length)? {
        (DecodingResult::U8(values), channels) => {
            Ok(Tile::of_pixels(ImportFormat::Tiff, size, 8, channels, |at| u16::from(values[at]) * 257))
        }
        (DecodingResult::U16(values), channels) => {
            Ok(Tile::of_pixels(ImportFormat::Tiff, size, 16, channels, |at| values[at]))
        }
        _ => Err(unsupported("its colours are not of 8 or 16 bits")),
    }
}

fn picture_by_bands(file: &mut InputFile, chunks: &Chunks, size: [usize; 2]) -> Result<Tile, Problem> {
    let (channels, bits) = (chunks.bands.min(4), chunks.sample.map_or(8, SampleType::bits));
    let mut values = vec![0; size[0] * size[1] * channels];
    for band in 0..channels {
        chunks.read(file, band, &Window::whole(size), &mut |column, row, run| {
            let pixels = values[(row * size[0] + column) * channels + band..].iter_mut().step_by(channels);
            pixels
                .zip(run)
                .for_each(|(pixel, value)| *pixel = (*value * if bits == 8 { 257.0 } else { 1.0 }) as u16);
        })?;
    }
    Ok(Tile::of_pixels(ImportFormat::Tiff, size, bits, channels, |at| values[at]))
}

/// For the rare grey files that only the tiff crate decodes: inverted ones, and those that hold a JPEG.
fn whole_band(
    tiff: Tiff,
    size: [usize; 2],
    sample: SampleType,
    is_levels: bool,
    length: u64,
) -> Result<Tile, Problem> {
    if is_levels {
        return picture(tiff, size, length);
    }
    let (mut pixels, channels) = decode_whole(tiff, size, length)?;
    let file = InputFile::from_bytes(None, pixels.as_buffer(0).as_bytes().into());
    let order = if cfg!(target_endian = "big") { ByteOrder::Big } else { ByteOrder::Little };
    let layout = Layout {
        sample_stride: sample.bytes() * channels,
        ..Layout::packed(sample, order, 0, size[0] * channels)
    };
    Ok(Tile::new(ImportFormat::Tiff, size, sample.bits(), Body::Heights(layout.open(file, size)?)))
}

fn refusal(error: TiffError) -> Problem {
    match error {
        TiffError::UnsupportedError(cause) => unsupported(cause),
        error => damaged("a whole TIFF", error),
    }
}

fn unsupported(cause: impl std::fmt::Display) -> Problem {
    let fix =
        "convert it with `gdal_translate -co COMPRESS=DEFLATE in.tif out.tif`, or save it in grey or RGB";
    unreadable(format!("this kind of TIFF is not read ({cause}): {fix}"))
}

/// 32-bit floats, uncompressed, since every program reads that.
pub fn write(width: usize, metres: &[f32]) -> Result<Vec<u8>, Problem> {
    let mut file = Cursor::new(Vec::new());
    let written = TiffEncoder::new(&mut file).and_then(|mut it| {
        it.write_image::<Gray32Float>(width as u32, (metres.len() / width) as u32, metres)
    });
    written.map_err(unwritten)?;
    Ok(file.into_inner())
}
