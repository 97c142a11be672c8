//! An image's strips or tiles, decoded a row at a time.

use std::{
    io::{self, BufReader, Read},
    ops::Range,
};

use spawnite_protocol::{Problem, exchange::ByteOrder, limits};
use tiff::tags::Tag;

use super::{
    Tiff,
    codecs::{self, Codec},
    refusal, unsupported,
};
use crate::{
    error::{TIGHTEST_PACKING, damaged},
    formats::binary::SampleType,
    source::InputFile,
    window::{Sink, Window},
};

const MAX_BANDS: usize = 64;
const SEPARATE_PLANES: u16 = 2;
const HORIZONTAL_PREDICTOR: u16 = 2;
const FLOAT_PREDICTOR: u16 = 3;
const LERC_PARAMETERS: Tag = Tag::Unknown(50674);
/// The most samples of a mask that are held at once.
const MAX_STRIP_SAMPLES: usize = 32 << 20;

#[derive(Clone)]
pub struct Chunks {
    /// None for the single bits of a mask.
    pub sample: Option<SampleType>,
    pub bands: usize,
    size: [usize; 2],
    chunk_size: [usize; 2],
    is_tiled: bool,
    is_planar: bool,
    order: ByteOrder,
    predictor: u16,
    codec: Option<Codec>,
    /// Each chunk's offset and length. A sparse file gives a length of 0 for a chunk with no data.
    extents: Vec<(u64, u64)>,
}

impl Chunks {
    /// Reads the current directory, and refuses a file that is too short for it.
    pub fn new(tiff: &mut Tiff, file_length: u64) -> Result<Self, Problem> {
        let mut first = |tag, default: u16| {
            let values = tiff.find_tag_unsigned_vec::<u16>(tag).map_err(refusal)?;
            Ok::<_, Problem>(values.and_then(|values| values.first().copied()).unwrap_or(default))
        };
        let sample = sample_type(first(Tag::BitsPerSample, 1)?, first(Tag::SampleFormat, 1)?)?;
        let (bands, predictor) = (usize::from(first(Tag::SamplesPerPixel, 1)?), first(Tag::Predictor, 1)?);
        let (compression, is_planar) =
            (first(Tag::Compression, 1)?, first(Tag::PlanarConfiguration, 1)? == SEPARATE_PLANES);
        let lerc = tiff.get_tag_u32_vec(LERC_PARAMETERS).unwrap_or_default();
        let tags = match tiff.get_chunk_type() {
            tiff::decoder::ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
            tiff::decoder::ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
        };
        let [offsets, lengths] = tags.map(|tag| tiff.get_tag_u64_vec(tag).map_err(refusal));
        let size = <[u32; 2]>::from(tiff.dimensions().map_err(refusal)?).map(|side| side as usize);
        let mut chunk_size = <[u32; 2]>::from(tiff.chunk_dimensions()).map(|side| side as usize);
        if tags[0] == Tag::StripOffsets {
            chunk_size[1] = chunk_size[1].min(size[1]);
        }
        if bands > MAX_BANDS || chunk_size.iter().any(|side| !(1..=limits::SURVEY_SIDE).contains(side)) {
            return Err(unsupported(format!(
                "it has {bands} bands in tiles of {} × {}",
                chunk_size[0], chunk_size[1]
            )));
        }
        let chunks = Self {
            sample,
            bands,
            size,
            chunk_size,
            is_tiled: tags[0] == Tag::TileOffsets,
            is_planar: is_planar && bands > 1,
            order: if tiff.byte_order() == tiff::tags::ByteOrder::BigEndian {
                ByteOrder::Big
            } else {
                ByteOrder::Little
            },
            predictor,
            codec: Codec::new(compression, lerc.get(1).copied()),
            extents: offsets?.into_iter().zip(lengths?).collect(),
        };
        chunks.check_extents(file_length).map(|()| chunks)
    }

    fn check_extents(&self, file_length: u64) -> Result<(), Problem> {
        let [across, down] = self.counts();
        if self.extents.len() < across * down * if self.is_planar { self.bands } else { 1 } {
            return Err(damaged("a whole TIFF", "it lists too few strips or tiles"));
        }
        for (index, &(offset, length)) in self.extents.iter().enumerate().filter(|(_, extent)| extent.1 > 0) {
            let rows = self.chunk_size[1].min(self.size[1] - index / across % down * self.chunk_size[1]);
            let decoded =
                self.row_bytes() as u64 * if self.is_tiled { self.chunk_size[1] } else { rows } as u64;
            // Some writers overstate the length of the last strip.
            let needed = if self.codec == Some(Codec::None) { decoded } else { length };
            let is_too_tight =
                self.codec.is_some_and(Codec::has_bounded_ratio) && decoded / TIGHTEST_PACKING > length;
            if offset.saturating_add(needed) > file_length || is_too_tight {
                let [width, height] = self.size;
                return Err(damaged(
                    "a whole TIFF",
                    format!("it claims {width} × {height} samples in {file_length} bytes"),
                ));
            }
        }
        Ok(())
    }

    pub fn is_decodable(&self) -> bool {
        self.codec.is_some()
    }

    /// Whether the tiff crate cannot decode it.
    pub fn needs_own_decoder(&self) -> bool {
        self.is_decodable() && (self.is_planar || matches!(self.codec, Some(Codec::Zstd | Codec::Lerc(_))))
            || self.extents.iter().any(|extent| extent.1 == 0)
    }

    /// Maps that were stored on an uncompressed sparse file have the bytes at its offsets as their ground.
    pub fn read_sparse_as_data(&mut self, file_length: u64) {
        if self.codec == Some(Codec::None) {
            self.extents.iter_mut().for_each(|(_, length)| *length = file_length);
        }
    }

    /// A window's rows in parts, each of whole chunks where those are small enough.
    pub fn strips(&self, window: &Window) -> impl Iterator<Item = Range<usize>> + use<> {
        let (rows, most) = (window.rows.clone(), (MAX_STRIP_SAMPLES / window.columns.len()).max(1));
        let step =
            if self.chunk_size[1] > most { most } else { most / self.chunk_size[1] * self.chunk_size[1] };
        (rows.start / step..rows.end.div_ceil(step))
            .map(move |it| rows.start.max(it * step)..rows.end.min((it + 1) * step))
    }

    pub fn read(
        &self,
        file: &mut InputFile,
        band: usize,
        window: &Window,
        sink: &mut Sink,
    ) -> Result<(), Problem> {
        let codec = self.codec.ok_or_else(|| unsupported("its compression is not known"))?;
        let ([width, height], [across, down]) = (self.chunk_size, self.counts());
        let (plane, channel) = if self.is_planar { (band, 0) } else { (0, band) };
        for y in window.rows.start / height..window.rows.end.div_ceil(height) {
            for x in window.columns.start / width..window.columns.end.div_ceil(width) {
                let (offset, length) = self.extents[(plane * down + y) * across + x];
                if length == 0 {
                    continue;
                }
                let chunk =
                    Window { columns: x * width..(x + 1) * width, rows: y * height..(y + 1) * height };
                let mut part = chunk.intersection(window);
                let mut first_row = chunk.rows.start;
                let mut source = if codec == Codec::None {
                    first_row = part.rows.start;
                    let skipped = (part.rows.start - chunk.rows.start) as u64 * self.row_bytes() as u64;
                    file.at(offset + skipped)?.take(u64::MAX)
                } else {
                    file.at(offset)?.take(length)
                };
                part.columns =
                    part.columns.start - chunk.columns.start..part.columns.end - chunk.columns.start;
                let mut sink =
                    |row, run: &mut [f32]| sink(chunk.columns.start + part.columns.start, row, run);
                let decoded = match codec {
                    Codec::Lerc(_) => {
                        self.read_lerc(codec, &mut source, first_row, &part, channel, &mut sink)
                    }
                    _ => self.read_rows(codec, &mut source, first_row, &part, channel, &mut sink),
                };
                decoded.map_err(|error| damaged("a whole TIFF", error))?;
            }
        }
        Ok(())
    }

    /// `part` has the chunk's columns and the image's rows.
    fn read_rows(
        &self,
        codec: Codec,
        source: &mut dyn Read,
        first_row: usize,
        part: &Window,
        channel: usize,
        sink: &mut dyn FnMut(usize, &mut [f32]),
    ) -> io::Result<()> {
        let mut rows = codec.decoder(BufReader::with_capacity(1 << 15, source))?;
        let (mut bytes, mut values) = (vec![0; self.row_bytes()], vec![0.0; part.columns.len()]);
        for row in first_row..part.rows.end {
            rows.read_exact(&mut bytes)?;
            if row < part.rows.start {
                continue;
            }
            if let Some(sample) = self.sample {
                let order = match self.predictor {
                    HORIZONTAL_PREDICTOR => {
                        codecs::undo_differences(&mut bytes, sample.bytes(), self.channels(), self.order)
                    }
                    FLOAT_PREDICTOR => {
                        codecs::undo_float_differences(&mut bytes, sample.bytes(), self.channels())
                    }
                    _ => self.order,
                };
                let start = (part.columns.start * self.channels() + channel) * sample.bytes();
                sample.decode(order, &bytes[start..], self.channels() * sample.bytes(), &mut values);
            } else {
                for (value, column) in values.iter_mut().zip(part.columns.clone()) {
                    *value = f32::from(bytes[column / 8] >> (7 - column % 8) & 1);
                }
            }
            sink(row, &mut values);
        }
        Ok(())
    }

    fn read_lerc(
        &self,
        codec: Codec,
        source: &mut dyn Read,
        first_row: usize,
        part: &Window,
        channel: usize,
        sink: &mut dyn FnMut(usize, &mut [f32]),
    ) -> io::Result<()> {
        let [width, height] = self.chunk_size;
        let block = codecs::LercBlock::decode(
            &mut codec.decoder(BufReader::new(source))?,
            [width, height],
            self.channels(),
        )?;
        for row in part.rows.clone() {
            let values =
                part.columns.clone().map(|column| block.value((row - first_row) * width + column, channel));
            sink(
                row,
                &mut values
                    .collect::<Option<Vec<_>>>()
                    .ok_or_else(|| io::Error::other("a LERC block is too small"))?,
            );
        }
        Ok(())
    }

    fn counts(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.size[axis].div_ceil(self.chunk_size[axis]))
    }

    /// The bands in one chunk.
    fn channels(&self) -> usize {
        if self.is_planar { 1 } else { self.bands }
    }

    fn row_bytes(&self) -> usize {
        let samples = self.chunk_size[0] * self.channels();
        self.sample.map_or(samples.div_ceil(8), |sample| samples * sample.bytes())
    }
}

fn sample_type(bits: u16, format: u16) -> Result<Option<SampleType>, Problem> {
    use SampleType::*;
    Ok(Some(match (bits, format) {
        (1, _) => return Ok(None),
        (8, 1) => U8,
        (8, 2) => I8,
        (16, 1) => U16,
        (16, 2) => I16,
        (16, 3) => F16,
        (32, 1) => U32,
        (32, 2) => I32,
        (32, 3) => F32,
        (64, 1) => U64,
        (64, 2) => I64,
        (64, 3) => F64,
        _ => return Err(unsupported(format!("its samples are of {bits} bits in format {format}"))),
    }))
}
