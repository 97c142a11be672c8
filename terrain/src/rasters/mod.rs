//! Image files as samples, north row first, and samples as image files.

mod asc;
pub(crate) mod exr;
mod jpeg;
pub(crate) mod png;
mod raw;
mod relief;
mod terraces;
pub(crate) mod tiff;
mod voids;
mod web_tiles;

use rayon::prelude::*;
pub use relief::read_relief;
use spawnite_protocol::{
    Code, Problem, RemedyAction,
    exchange::{ByteOrder, Content, ImportFormat, ImportOptions},
    limits,
    wording::{name_of, quoted},
};
pub(crate) use terraces::smooth_terraces;
pub(crate) use voids::fill_voids;
use xxhash_rust::xxh3::xxh3_64;

/// From north to south. A degree from east to west is shorter away from the equator.
const METRES_IN_A_DEGREE: f64 = 111_320.0;
/// No format here packs bytes tighter than this, so a file that claims to has been cut short.
const TIGHTEST_PACKING: u64 = 4096;

pub(crate) enum Samples {
    /// From black, 0, to white, 65535.
    Levels(Vec<u16>),
    /// Not finite where there is no data.
    Metres(Vec<f32>),
    Colours(Vec<[u8; 4]>),
}

/// A file's samples, with what it says of them.
pub(crate) struct Decoded {
    pub format: ImportFormat,
    pub width: usize,
    pub height: usize,
    pub bits: u8,
    pub samples: Samples,
    /// Metres between samples.
    pub spacing: Option<f64>,
    pub byte_order: Option<ByteOrder>,
    /// The heights of black and white.
    pub range: Option<[f64; 2]>,
    /// A splat map's.
    pub materials: Option<Vec<String>>,
}

impl Decoded {
    fn new(format: ImportFormat, (width, height): (usize, usize), bits: u8, samples: Samples) -> Self {
        Self {
            format,
            width,
            height,
            bits,
            samples,
            spacing: None,
            byte_order: None,
            range: None,
            materials: None,
        }
    }

    /// Reads a file of any format that an import takes.
    pub fn read(bytes: &[u8], options: &ImportOptions) -> Result<Self, Problem> {
        let name = options.name.as_deref();
        let decoded = format_of(bytes, options).and_then(|format| match format {
            ImportFormat::Png => png::read(bytes),
            ImportFormat::Jpeg => jpeg::read(bytes),
            ImportFormat::Tiff => tiff::read(bytes),
            ImportFormat::Exr => exr::read(bytes),
            ImportFormat::R16 => raw::read_r16(bytes, options),
            ImportFormat::R32 => raw::read_r32(bytes, options),
            ImportFormat::Hgt => raw::read_hgt(bytes, options),
            ImportFormat::Asc => asc::read(bytes),
            ImportFormat::Terrarium | ImportFormat::TerrainRgb => {
                Err(damaged("a PNG or a TIFF", "it is neither"))
            }
        });
        let decoded = decoded.map_err(|problem| problem.within(name.map_or("the file".into(), quoted)))?;
        let wants_paint = matches!(options.content, Some(Content::Colours | Content::Splat));
        let tiles = options.format.filter(|format| web_tiles::is_one(*format));
        let tiles = tiles.or_else(|| {
            web_tiles::detect(&decoded, name).filter(|_| !wants_paint && options.format.is_none())
        });
        Ok(match tiles {
            Some(format) => web_tiles::decode(decoded, format),
            None => decoded,
        })
    }

    pub fn flip(&mut self) {
        fn flip<T>(samples: &mut [T], width: usize) {
            samples.reverse();
            samples.chunks_mut(width).for_each(<[T]>::reverse);
        }
        match &mut self.samples {
            Samples::Levels(samples) => flip(samples, self.width),
            Samples::Metres(samples) => flip(samples, self.width),
            Samples::Colours(samples) => flip(samples, self.width),
        }
    }
}

impl Samples {
    /// Pixels of one to four channels, each from 0 to 65535. Where every pixel is grey, they are levels.
    fn of_pixels(count: usize, channels: usize, value: impl Fn(usize) -> u16 + Sync) -> Self {
        let (pixels, part) = (
            || (0..count).into_par_iter().with_min_len(1 << 14),
            |pixel, channel| value(pixel * channels + channel),
        );
        if channels < 3
            || pixels().all(|pixel| part(pixel, 0) == part(pixel, 1) && part(pixel, 0) == part(pixel, 2))
        {
            return Self::Levels(pixels().map(|pixel| part(pixel, 0)).collect());
        }
        let byte =
            |pixel, channel| if channel < channels { (part(pixel, channel) >> 8) as u8 } else { u8::MAX };
        Self::Colours(pixels().map(|pixel| std::array::from_fn(|channel| byte(pixel, channel))).collect())
    }

    pub fn into_colours(self) -> Option<Vec<[u8; 4]>> {
        match self {
            Self::Colours(colours) => Some(colours),
            Self::Levels(levels) => Some(
                levels
                    .into_iter()
                    .map(|level| level.to_be_bytes()[0])
                    .map(|grey| [grey, grey, grey, u8::MAX])
                    .collect(),
            ),
            Self::Metres(_) => None,
        }
    }

    /// Colours count by their brightness.
    pub fn into_heights(self) -> Heights {
        let brightness = |[red, green, blue, _]: [u8; 4]| {
            ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) * 257 / 1000) as u16
        };
        match self {
            Self::Levels(levels) => Heights::Levels(levels),
            Self::Metres(metres) => Heights::Metres(metres),
            Self::Colours(colours) => Heights::Levels(colours.into_iter().map(brightness).collect()),
        }
    }
}

pub(crate) enum Heights {
    Levels(Vec<u16>),
    Metres(Vec<f32>),
}

/// A heightmap's image.
pub struct Raster {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) heights: Heights,
    /// Its lowest and its highest sample.
    pub(crate) span: [f64; 2],
    /// A hash of its file.
    pub(crate) identity: u64,
}

impl Raster {
    /// Reads a file that a map names.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let decoded = Decoded::read(bytes, &ImportOptions { name: Some(name.into()), ..Default::default() })?;
        let mut heights = decoded.samples.into_heights();
        if let Heights::Metres(metres) = &mut heights {
            fill_voids(metres, decoded.width)?;
        }
        Ok(Self::new(decoded.width, decoded.height, heights, xxh3_64(bytes)))
    }

    pub(crate) fn new(width: usize, height: usize, heights: Heights, identity: u64) -> Self {
        let span = match &heights {
            Heights::Levels(levels) => levels
                .iter()
                .fold([u16::MAX, 0], |[low, high], &it| [low.min(it), high.max(it)])
                .map(f64::from),
            Heights::Metres(metres) => metres
                .iter()
                .fold([f32::MAX, f32::MIN], |[low, high], &it| [low.min(it), high.max(it)])
                .map(f64::from),
        };
        Self { width, height, heights, span, identity }
    }

    pub(crate) fn is_in_metres(&self) -> bool {
        matches!(self.heights, Heights::Metres(_))
    }

    pub(crate) fn sample(&self, column: usize, row: usize) -> f64 {
        match &self.heights {
            Heights::Levels(levels) => levels[row * self.width + column].into(),
            Heights::Metres(metres) => metres[row * self.width + column].into(),
        }
    }
}

/// A header outranks a name, unless the user names a format that has none.
fn format_of(bytes: &[u8], options: &ImportOptions) -> Result<ImportFormat, Problem> {
    if bytes.is_empty() {
        let problem = Problem::new(Code::UnreadableImage, "it is empty");
        return Err(problem.remedy_for(RemedyAction::SetParameter, "file", "send the image's bytes"));
    }
    let by_header = match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ImportFormat::Png),
        [0x76, 0x2f, 0x31, 0x01, ..] => Some(ImportFormat::Exr),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(ImportFormat::Tiff),
        _ => asc::has_header(bytes).then_some(ImportFormat::Asc),
    };
    let extension = options
        .name
        .as_deref()
        .and_then(|name| name.rsplit_once('.'))
        .map(|(_, end)| end.to_ascii_lowercase());
    let by_name = match extension.as_deref() {
        Some("png") => Some(ImportFormat::Png),
        Some("tif" | "tiff") => Some(ImportFormat::Tiff),
        Some("exr") => Some(ImportFormat::Exr),
        Some("raw" | "r16") => Some(ImportFormat::R16),
        Some("r32") => Some(ImportFormat::R32),
        Some("hgt") => Some(ImportFormat::Hgt),
        Some("asc") => Some(ImportFormat::Asc),
        _ => None,
    };
    // Three bytes are too few to tell a JPEG from a RAW file's first samples.
    let is_raw = matches!(by_name, Some(ImportFormat::R16 | ImportFormat::R32 | ImportFormat::Hgt));
    let as_jpeg = (!is_raw && bytes.starts_with(&[0xff, 0xd8, 0xff])).then_some(ImportFormat::Jpeg);
    let named = options.format.filter(|format| !web_tiles::is_one(*format));
    named.or(by_header).or(as_jpeg).or(by_name).or(options.format).ok_or_else(|| {
        const CAUSE: &str = "its format is not known";
        let unknown = |fix| Problem::new(Code::UnreadableImage, format!("{CAUSE}: {fix}"));
        match bytes {
            [b'P', b'K', ..] | [0x1f, 0x8b, ..] => unknown("unpack it first"),
            _ if bytes.starts_with(b"version https://git-lfs") => {
                unknown("it is a pointer, so run `git lfs pull`")
            }
            _ => Problem::new(Code::UnreadableImage, CAUSE).remedy_for(
                RemedyAction::SetParameter,
                "format",
                &format!(
                    "save it as PNG, EXR or TIFF, or give format as {}, r32 or hgt",
                    name_of(&ImportFormat::R16)
                ),
            ),
        }
    })
}

/// Refuses what a header claims, before any room is made for it.
fn check_claim(width: u64, height: u64, bits_per_pixel: u64, file: &[u8]) -> Result<(usize, usize), Problem> {
    let samples = width.saturating_mul(height);
    if samples > limits::IMPORT_SAMPLES as u64
        || samples.saturating_mul(bits_per_pixel) > limits::IMPORT_SAMPLES as u64 * 128
    {
        let side = limits::IMPORT_SAMPLES.isqrt();
        Err(Problem::limit(format!(
            "it is {width} × {height} samples, over the limit of {side} × {side}: scale it down or crop it"
        )))
    } else if samples == 0 {
        Err(Problem::new(Code::UnreadableImage, "it has no samples: give another file"))
    } else if samples * bits_per_pixel / 8 / TIGHTEST_PACKING > file.len() as u64 {
        Err(damaged("whole", format!("it claims {width} × {height} samples in {} bytes", file.len())))
    } else {
        Ok((width as usize, height as usize))
    }
}

fn damaged(expected: &str, cause: impl std::fmt::Display) -> Problem {
    let cause = cause.to_string();
    let cause = cause.trim().trim_end_matches('.');
    Problem::new(
        Code::UnreadableImage,
        format!("it is not {expected} ({cause}): it may be cut short, so download or save it again"),
    )
}

/// An encoder refused samples that we made.
fn unwritten(cause: impl std::fmt::Display) -> Problem {
    Problem::new(Code::Internal, format!("the image could not be encoded ({cause}): please report this"))
}
