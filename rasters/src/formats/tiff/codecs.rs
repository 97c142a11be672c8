//! TIFF's compressions as streams, and its predictors.

use std::io::{self, BufRead, Read};

use spawnite_protocol::exchange::ByteOrder;

/// LERC decodes a chunk whole, to 8 bytes a sample.
const MAX_LERC_SAMPLES: usize = 4096 * 4096;
const MAX_ZSTD_WINDOW: u64 = 128 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
    /// With the code of what is wrapped round it: nothing, Deflate or Zstandard.
    Lerc(u32),
}

impl Codec {
    pub fn new(compression: u16, lerc_wrapping: Option<u32>) -> Option<Self> {
        Some(match compression {
            1 => Self::None,
            5 => Self::Lzw,
            8 | 32946 => Self::Deflate,
            32773 => Self::PackBits,
            34887 => Self::Lerc(lerc_wrapping.unwrap_or(0)),
            50000 => Self::Zstd,
            _ => return None,
        })
    }

    /// The others pack level ground of any size into a few bytes.
    pub fn has_bounded_ratio(self) -> bool {
        matches!(self, Self::Lzw | Self::Deflate | Self::PackBits)
    }

    /// For LERC, this gives the block.
    pub fn decoder<'a>(self, source: impl BufRead + 'a) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::Deflate | Self::Lerc(1) => Box::new(flate2::bufread::ZlibDecoder::new(source)),
            Self::Zstd | Self::Lerc(2) => {
                let decoder =
                    ruzstd::decoding::StreamingDecoder::new_with_max_window_size(source, MAX_ZSTD_WINDOW);
                Box::new(decoder.map_err(io::Error::other)?)
            }
            Self::None | Self::Lerc(_) => Box::new(source),
            Self::PackBits => Box::new(PackBits { source, run: Default::default() }),
            Self::Lzw => {
                let options = weezl::decode::Configuration::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
                Box::new(Lzw { source, decoder: options.with_yield_on_full_buffer(true).build() })
            }
        })
    }
}

struct Lzw<R> {
    source: R,
    decoder: weezl::decode::Decoder,
}

impl<R: BufRead> Read for Lzw<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let step = self.decoder.decode_bytes(self.source.fill_buf()?, out);
            self.source.consume(step.consumed_in);
            let can_go_on = matches!(step.status.map_err(io::Error::other)?, weezl::LzwStatus::Ok);
            if step.consumed_out > 0 || !can_go_on {
                return Ok(step.consumed_out);
            }
        }
    }
}

struct PackBits<R> {
    source: R,
    run: std::collections::VecDeque<u8>,
}

impl<R: Read> Read for PackBits<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut bytes = [0; 128];
        while self.run.is_empty() {
            self.source.read_exact(&mut bytes[..1])?;
            let (literal, repeats) = match usize::from(bytes[0]) {
                count @ ..128 => (count + 1, 1),
                128 => continue,
                count => (1, 257 - count),
            };
            self.source.read_exact(&mut bytes[..literal])?;
            self.run.extend(bytes[..literal].iter().cycle().take(literal * repeats));
        }
        self.run.read(out)
    }
}

pub struct LercBlock {
    decoded: lerc_reader::DecodedF64,
    channels: usize,
}

impl LercBlock {
    pub fn decode(source: &mut dyn Read, [width, height]: [usize; 2], channels: usize) -> io::Result<Self> {
        if width * height * channels > MAX_LERC_SAMPLES {
            return Err(io::Error::other(format!(
                "its LERC blocks are {width} × {height}, too large to decode"
            )));
        }
        let mut bytes = Vec::new();
        source.take((width * height * channels * 9 + 4096) as u64).read_to_end(&mut bytes)?;
        let info = lerc_reader::inspect_first(&bytes).map_err(io::Error::other)?;
        if info.width as usize != width || info.height as usize > height || info.depth as usize > channels {
            return Err(io::Error::other("a LERC block is not of its tile's size"));
        }
        let decoded = lerc_reader::decode_first_to_f64(&bytes).map_err(io::Error::other)?;
        Ok(Self { channels: info.depth as usize, decoded })
    }

    /// NaN where the block's mask has no data. An alpha band is stored as that mask.
    pub fn value(&self, pixel: usize, channel: usize) -> Option<f32> {
        let has_data = self.decoded.mask.as_ref().map_or(Some(true), |mask| Some(*mask.get(pixel)? != 0))?;
        Some(match (channel < self.channels, has_data) {
            (true, true) => *self.decoded.pixels.get(pixel * self.channels + channel)? as f32,
            (true, false) => f32::NAN,
            (false, _) => f32::from(u8::from(has_data) * u8::MAX),
        })
    }
}

/// Each sample was stored as its difference from the one to its left. Gives the order of the result's bytes.
pub fn undo_differences(row: &mut [u8], sample_bytes: usize, channels: usize, order: ByteOrder) -> ByteOrder {
    fn sum<const N: usize>(row: &mut [u8], channels: usize) {
        let samples = row.as_chunks_mut::<N>().0;
        let wide = |bytes: [u8; N]| {
            u64::from_le_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)))
        };
        for at in channels..samples.len() {
            let total = wide(samples[at]).wrapping_add(wide(samples[at - channels])).to_le_bytes();
            samples[at].copy_from_slice(&total[..N]);
        }
    }
    if order == ByteOrder::Big {
        row.chunks_mut(sample_bytes).for_each(<[u8]>::reverse);
    }
    match sample_bytes {
        1 => sum::<1>(row, channels),
        2 => sum::<2>(row, channels),
        4 => sum::<4>(row, channels),
        _ => sum::<8>(row, channels),
    }
    ByteOrder::Little
}

/// The row was stored as all its samples' first bytes, then all their second, and so on, each as a difference.
pub fn undo_float_differences(row: &mut [u8], sample_bytes: usize, channels: usize) -> ByteOrder {
    let mut planes = row.to_vec();
    undo_differences(&mut planes, 1, channels, ByteOrder::Little);
    for (place, plane) in planes.chunks(row.len() / sample_bytes).enumerate() {
        row[place..].iter_mut().step_by(sample_bytes).zip(plane).for_each(|(byte, stored)| *byte = *stored);
    }
    ByteOrder::Big
}
